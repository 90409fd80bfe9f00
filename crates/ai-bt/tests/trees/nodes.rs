//! What each node does.

use std::time::Duration;

use ai_bt::*;

use crate::{Puppet, Stage, ms};

#[test]
fn a_sequence_goes_on_from_its_running_child_through_all_that_finish() {
    Stage::new(sequence([check("Ready"), act("a"), act("b"), act("c")])).plays(&[
        ("", "Failure"),
        ("Ready", "start a"),
        ("+a +b", "resume a, start b, start c"),
        ("+c", "resume c, Success"),
        ("Ready -a", "start a, Failure"),
    ]);
}

#[test]
fn a_reactive_chain_keeps_a_child_that_it_reaches_again_and_halts_one_that_it_does_not() {
    Stage::new(reactive_fallback([act("a"), act("b")])).plays(&[
        ("-a", "start a, start b"),
        ("-a", "start a, resume b"),
        ("", "start a, halt b"),
        ("-a", "resume a, start b"),
        ("+a", "start a, halt b, Success"),
    ]);
}

#[test]
fn a_memory_sequence_keeps_its_place_after_a_failure_and_a_halt() {
    let mut stage = Stage::new(memory_sequence([act("a"), act("b"), act("c")]));
    stage.plays(&[("+a +b", "start a"), ("-b", "start b, Failure"), ("", "start b")]);
    assert_eq!(stage.halt(), "halt b");
    stage.plays(&[("", "start b"), ("+b +c", "resume b, start c, Success"), ("", "start a")]);
}

#[test]
fn if_else_decides_once_and_while_else_in_every_tick() {
    Stage::new(if_else(check("Go"), act("a"), act("b")))
        .plays(&[("Go", "start a"), ("", "resume a")]);
    Stage::new(while_else(check("Go"), act("a"), act("b")))
        .plays(&[("Go", "start a"), ("", "halt a, start b")]);
}

#[test]
fn parallel_nodes_end_at_their_thresholds_and_halt_the_rest() {
    let three = || [act("a"), act("b"), act("c")];
    Stage::new(parallel(three()))
        .plays(&[("+a", "start a, start b, start c"), ("-b", "resume b, halt c, Failure")]);
    Stage::new(race(three())).plays(&[("+b", "start a, start b, halt a, Success")]);
    Stage::new(quorum(2, 3, three())).plays(&[
        ("+a +c", "start a, start b, start c, halt b, Success"),
        ("-a -b", "start a, start b, Failure"),
    ]);
    Stage::new(parallel_all(2, three())).plays(&[
        ("-a -b", "start a, start b, start c"),
        ("+c", "resume c, Failure"),
        ("-a +b +c", "start a, start b, start c, Success"),
    ]);
}

#[test]
fn a_priority_halts_the_old_action_before_it_starts_the_new_one() {
    Stage::new(priority([once("Alarm", act("run")), otherwise(act("rest"))])).plays(&[
        ("", "start rest"),
        ("Alarm", "halt rest, start run"),
        ("", "resume run"),
        ("-run", "resume run, Failure"),
    ]);
}

#[test]
fn a_guard_aborts_lower_branches_its_own_or_both() {
    for (abort, takes_over, lets_go) in [
        (Abort::Nothing, "resume low", "resume high"),
        (Abort::Lower, "halt low, start high", "resume high"),
        (Abort::Own, "resume low", "halt high, start low"),
        (Abort::Both, "halt low, start high", "halt high, start low"),
    ] {
        let stage = Stage::new(priority([branch("Up", abort, act("high")), otherwise(act("low"))]));
        stage.clone().plays(&[("", "start low"), ("Up", takes_over)]);
        stage.clone().plays(&[("Up", "start high"), ("", lets_go)]);
    }
}

#[test]
fn an_outer_priority_is_asked_before_an_inner_one() {
    let inner = priority([once("B", act("b")), otherwise(act("c"))]);
    Stage::new(priority([once("A", act("a")), otherwise(inner)]))
        .plays(&[("", "start c"), ("A B", "halt c, start a")]);
}

#[test]
fn an_interrupt_goes_back_to_the_place_count_and_timer_that_it_suspended() {
    let body = sequence([repeat(2, act("bite")), wait(ms(300)), act("wash")]);
    Stage::new(interrupt(during("Seen", act("smile")), body)).plays(&[
        ("", "start bite"),
        ("+bite", "resume bite, start bite"),
        ("Seen", "start smile"),
        ("Seen +smile", "resume smile"),
        ("", ""),
        ("", "start wash"),
        ("Seen", "halt wash, start smile"),
        ("", "halt smile, start wash"),
    ]);
}

#[test]
fn an_interrupt_that_runs_to_its_end_returns_in_the_next_tick() {
    Stage::new(interrupt(once("Hello", act("talk")), act("walk"))).plays(&[
        ("", "start walk"),
        ("Hello", "halt walk, start talk"),
        ("+talk", "resume talk"),
        ("", "start walk"),
    ]);
}

#[test]
fn ten_ticks_of_a_tenth_end_a_wait_of_a_second() {
    let mut stage = Stage::new(delay(ms(1000), act("go")));
    stage.plays(&[("", ""); 9]).plays(&[("", "start go")]);
}

#[test]
fn timed_steps_do_not_drift_with_the_frame_rate() {
    let tree =
        Tree::new(repeat(None, sequence([wait(ms(70)), wait(ms(30)), perform("beat")]))).unwrap();
    for frame in [1, 7, 16, 100, 240, 1050] {
        let (mut state, mut puppet) = (tree.spawn(), Puppet::default());
        for _ in 0..8400 / frame {
            tree.tick(&mut state, &mut puppet, ms(frame)).unwrap();
        }
        assert_eq!(puppet.calls.len(), 84, "frames of {frame} ms");
    }
}

#[test]
fn a_timeout_halts_its_child_and_passes_on_the_rest_of_the_tick() {
    let root = fallback([timeout(ms(150), act("try")), delay(ms(50), act("give up"))]);
    Stage::new(root).plays(&[("", "start try"), ("", "resume try, halt try, start give up")]);
}

#[test]
fn a_cooldown_runs_on_elapsed_time_whether_or_not_its_branch_is_ticked() {
    let root = priority([during("Away", act("roam")), otherwise(cooldown(ms(300), act("shout")))]);
    let stage = Stage::new(root);
    let ticked =
        [("+shout", "start shout, Success"), ("", "Failure"), ("", "Failure"), ("", "start shout")];
    stage.clone().plays(&ticked);
    let unticked = [
        ticked[0],
        ("Away", "start roam"),
        ("Away", "resume roam"),
        ("", "halt roam, start shout"),
    ];
    stage.clone().plays(&unticked);
}

#[test]
fn a_cooldown_also_starts_when_its_child_is_halted() {
    let mut stage = Stage::new(cooldown(ms(200), act("shout")));
    stage.plays(&[("", "start shout")]).halt();
    stage.plays(&[("", "Failure"), ("", "Failure"), ("", "start shout")]);
}

#[test]
fn run_once_repeats_its_result_but_not_after_a_halt() {
    let mut stage = Stage::new(run_once(act("greet")));
    stage.plays(&[("", "start greet")]).halt();
    stage.plays(&[("-greet", "start greet, Failure"), ("+greet", "Failure")]);
}

#[test]
fn clean_up_runs_when_the_child_finishes_and_before_what_aborts_it() {
    let root = priority([once("Alarm", act("run")), otherwise(finally(act("cook"), "stove off"))]);
    Stage::new(root).plays(&[
        ("+cook", "start cook, do stove off, Success"),
        ("", "start cook"),
        ("Alarm", "halt cook, do stove off, start run"),
    ]);
}

#[test]
fn an_unlimited_loop_over_an_instant_child_yields() {
    Stage::new(repeat(None, act("a"))).plays(&[
        ("+a", "start a"),
        ("", "start a"),
        ("+a", "resume a, start a"),
    ]);
    Stage::new(retry(None, fail())).plays(&[("", ""), ("", "")]);
    Stage::new(repeat(None, wait(Duration::ZERO))).plays(&[("", "")]);
    Stage::new(keep_running(act("a"))).plays(&[
        ("", "start a"),
        ("+a", "resume a"),
        ("-a", "start a, Failure"),
    ]);
}

#[test]
fn a_tick_ends_however_little_time_each_round_takes() {
    let tree = Tree::new(repeat(None, sequence([wait(Duration::from_nanos(1)), perform("beat")])))
        .unwrap();
    let (mut puppet, mut refusals) = (Puppet::default(), 0);
    let mut observer =
        |note: Note<'_, _, _>| refusals += usize::from(matches!(note, Note::Refused { .. }));
    tree.tick_with(&mut tree.spawn(), &mut puppet, &mut Turn::first(Duration::MAX), &mut observer)
        .unwrap();
    assert_eq!((puppet.calls.len(), refusals), (1000, 1));
}

#[test]
fn a_utility_selector_tries_the_best_first_and_never_a_worthless_one() {
    let mut stage = Stage::new(utility([
        ("Thirst", act("drink")),
        ("Hunger", act("eat")),
        ("Fear", act("hide")),
    ]));
    stage.puppet.scores = [("Thirst", 0.2), ("Hunger", 0.9), ("Fear", f32::NAN)].into();
    stage.plays(&[("", "start eat"), ("-eat -drink", "resume eat, start drink, Failure")]);
}

#[test]
fn a_weighted_choice_follows_its_weights_and_its_seed() {
    let draws = |seed| {
        let mut stage = Stage::new(weighted([(3, act("a")), (0, act("never")), (1, act("b"))]));
        stage.state = stage.tree.spawn_seeded(seed);
        (0..4000).map(|_| stage.tick("+a +b +never")).collect::<Vec<_>>()
    };
    let count = |name: &str| draws(1).iter().filter(|calls| calls.starts_with(name)).count();
    assert!((2900..3100).contains(&count("start a")), "{}", count("start a"));
    assert_eq!(count("start a") + count("start b"), 4000);
    assert_eq!(draws(1), draws(1));
    assert_ne!(draws(1), draws(2));
}

#[test]
fn a_shuffle_runs_each_child_once_in_every_possible_order() {
    let mut stage = Stage::new(shuffled_sequence([act("a"), act("b"), act("c")]));
    let orders: std::collections::BTreeSet<_> = (0..100).map(|_| stage.tick("+a +b +c")).collect();
    assert_eq!(orders.len(), 6);
    assert!(orders.iter().all(|order| {
        ["start a", "start b", "start c"].iter().all(|call| order.matches(call).count() == 1)
    }));

    let mut wide = Stage::new(shuffled_fallback((0..70).map(|_| act("a"))));
    assert_eq!(wide.tick("-a").matches("start a").count(), 70);
}

#[test]
fn a_shuffle_too_wide_for_one_tick_goes_on_in_the_next() {
    let root = || shuffled_fallback((0..1500).map(|_| act("a")));
    let mut stage = Stage::new(root());
    assert_eq!(stage.tick("-a"), ["start a"; 1000].join(", "));
    assert_eq!(stage.tick("-a"), ["start a"; 500].join(", ") + ", Failure");

    let mut mind = Mind::new(Bonsai::new(Tree::new(root()).unwrap()).unwrap());
    for (status, calls) in [(Status::Running, 1000), (Status::Failure, 1500)] {
        let ticked = mind.tick(&mut stage.puppet, ms(100));
        assert_eq!((ticked, stage.puppet.calls.len()), (status, calls));
    }
}

#[test]
fn each_use_of_a_subtree_has_its_own_progress() {
    let knock = subtree("Knock", repeat(2, act("knock")));
    Stage::new(sequence([knock.clone(), knock])).plays(&[
        ("+knock", "start knock"),
        ("+knock", "start knock, start knock"),
        ("+knock", "start knock, Success"),
    ]);
}

#[test]
fn a_wrong_tree_is_an_error_when_it_is_built() {
    let build = |root: crate::Node| Tree::new(root).map(drop).unwrap_err().to_string();
    assert_eq!(
        build(quorum(3, 1, [act("a")])),
        "a parallel node needs 3 successes from 1 children"
    );
    assert_eq!(
        build(subtree("Vote", invert(quorum(2, 1, [])))),
        "in node `Vote`: a parallel node needs 2 successes from 0 children"
    );
    assert_eq!(
        build((0..1_000_000).fold(act("a"), |child, _| invert(child))),
        "the tree is more than 256 levels deep"
    );
    assert_eq!(
        build(sequence((0..60_000).map(|_| act("a")))),
        "the tree has more than 60000 nodes"
    );
}

#[test]
fn the_deepest_tree_runs_on_both_runners() {
    let tree = Tree::new((0..255).fold(act("a"), |child, _| parallel([child]))).unwrap();
    let (bonsai, mut puppet) = (Bonsai::new(tree.clone()).unwrap(), Puppet::default());
    tree.tick(&mut tree.spawn(), &mut puppet, ms(1)).unwrap();
    bonsai.tick(&mut bonsai.spawn(), &mut puppet, ms(1)).unwrap();
    assert_eq!(puppet.calls, ["start a", "start a"]);
}

#[test]
fn an_observer_hears_which_guard_decided_and_which_leaf_ran() {
    let tree =
        Tree::new(priority([once(is("Seen") & not("Brave"), act("hide")), otherwise(act("play"))]))
            .unwrap();
    let (outline, mut heard) = (tree.outline(), Vec::new());
    let mut observer = |note: Note<'_, _, _>| match note {
        Note::Checked { condition, value, .. } => heard.push(format!("{condition} {value}")),
        Note::Entered { part } => heard.push(outline.parts[part].label.clone()),
        _ => {}
    };
    let mut puppet = Puppet { cue: "Seen".into(), ..Puppet::default() };
    tree.tick_with(&mut tree.spawn(), &mut puppet, &mut Turn::first(ms(1)), &mut observer).unwrap();
    assert_eq!(heard, ["priority", "Seen true", "Brave false", "once", "hide"]);
}

#[test]
fn a_proof_gives_up_on_steps_that_are_few_but_long() {
    let tree: Tree<_, &str> = Tree::new(sequence((0..2000).map(|_| check("same")))).unwrap();
    let verdict = |most| verify::Verifier::new().most_states(most).verify(&tree, &tree).unwrap();
    assert!(matches!(verdict(5), verify::Verdict::<&str, _>::Undecided { states: 1, .. }));
    assert!(verdict(50).is_equal());
}
