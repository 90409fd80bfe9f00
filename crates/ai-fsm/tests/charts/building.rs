//! A wrong chart is an error when it is built.

use ai_fsm::*;

use crate::{Chart, State, ms};

#[test]
fn each_mistake_is_named_with_its_state() {
    let two = || [state("A"), state("B")];
    let cases: Vec<(Vec<State>, &str)> = vec![
        (vec![], "the chart has no states"),
        (vec![state("A"), state("A")], "in state `A`: another state has the same name"),
        (vec![state("A").go(on("x").to("Z"))], "in state `A`: there is no state `Z`"),
        (vec![state("A").go(on("x").if_in("Z"))], "in state `A`: there is no state `Z`"),
        (
            vec![state("P").initial("Q").children(two()), state("Q")],
            "in state `P`: it cannot start in `Q`, which is not inside it",
        ),
        (
            vec![state("P").go(on("x").to("A").to("B")).children(two())],
            "in state `P`: `A` and `B` cannot be active together",
        ),
        (
            vec![final_state("F").go(after(ms(1)))],
            "in state `F`: a final state has no children, action or transitions",
        ),
        (
            vec![parallel("P", [state("A"), final_state("F")])],
            "in state `F`: a final state belongs inside a region, not beside it",
        ),
        (
            vec![state("A"), history("H")],
            "in state `H`: a history belongs inside the state that it remembers",
        ),
        (
            vec![state("P").children([history("H")])],
            "in state `P`: a history needs other states beside it",
        ),
        (
            vec![state("P").children([
                history("H").initial("G"),
                deep_history("G").initial("H"),
                state("A"),
            ])],
            "in state `H`: this history leads only to histories, and never to a state",
        ),
        (vec![state("A").only_in("B"), state("B")], "in state `A`: only a region can have a gate"),
        (
            vec![parallel("P", [state("A").only_in("Q")]), state("Q")],
            "in state `A`: a gate must be a state in another region",
        ),
    ];
    for (states, message) in cases {
        assert_eq!(Chart::new(states).unwrap_err().to_string(), message);
    }
}

#[test]
fn what_goes_beyond_the_limits_is_refused() {
    let nested = |levels: u32| {
        let innermost = state::<(), (), u32, ()>(0);
        ai_fsm::Chart::new([(1..levels).fold(innermost, |inner, id| state(id).children([inner]))])
            .map(drop)
    };
    assert_eq!(nested(256), Ok(()));
    assert!(nested(300_000).unwrap_err().to_string().contains("256 levels"));
    let wide = ai_fsm::Chart::new((0..60_001).map(state::<(), (), u32, ()>));
    assert!(wide.unwrap_err().to_string().contains("60000 states"));
    let deep_stack =
        Chart::builder([state("A").go(on("x").push("A"))]).stack_depth(usize::MAX).build();
    assert!(deep_stack.unwrap_err().to_string().contains("4 MiB"));
}

#[test]
fn a_guard_that_is_too_deep_is_an_error_and_no_overflow() {
    let deep = (0..100_000).fold(is("a"), |inner, _| Guard::Any(vec![!inner, is("b")]));
    let error =
        crate::Chart::new([state("A").go(when::<&str, _, _, _>(deep).to("A"))]).unwrap_err();
    assert_eq!((error.fault(), error.name()), (&Fault::GuardTooDeep, "A"));
}
