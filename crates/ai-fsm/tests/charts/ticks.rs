//! Guards, results and timers: what happens in a tick, and in which order.

use ai_fsm::*;

use crate::{Puppet, Stage, ms};

#[test]
fn a_state_that_was_left_does_no_more_work_in_that_tick() {
    Stage::new([
        state("Walk").run("walk").on_exit("stop").go(when("Use").to("Hack").perform("beep")),
        state("Hack").on_enter("kneel").run("hack"),
    ])
    .plays(&[
        ("", "start walk"),
        ("Use", "halt walk, <Walk, do stop, do beep, >Hack, do kneel, start hack"),
    ]);
}

#[test]
fn a_parent_whose_action_leads_away_gives_its_child_no_turn() {
    let parent = state("P").run("p").go(on_success().to("Q")).children([state("C").run("c")]);
    Stage::new([parent, state("Q")])
        .plays(&[("", "start p, start c"), ("+p", "resume p, halt c, <C, <P, >Q")]);
}

#[test]
fn a_result_runs_the_next_action_in_the_same_tick_or_if_marked_in_the_next() {
    let mut stage = Stage::new([
        state("A").run("a").go(on_success().to("B")).go(on_failure().to("B").next_tick()),
        state("B").run("b").go(when("Back").to("A")),
    ]);
    stage.clone().plays(&[("+a", "start a, <A, >B, start b")]);
    stage.plays(&[("-a Back", "start a, <A, >B"), ("", "start b")]);
    assert_eq!(stage.causes, ["Result(Failure)"]);
}

#[test]
fn a_finished_actions_result_never_reaches_the_next_state() {
    Stage::new([
        state("A").run("a").go(on_success().to("B")),
        state("B").go(on_success().to("Wrong")).go(when("Go").to("C")),
        state("C").run("c").go(on_success().to("Wrong")),
        state("Wrong"),
    ])
    .plays(&[
        ("+a", "start a, <A, >B"),
        ("", ""),
        ("Go", "<B, >C, start c"),
        ("", "resume c"),
    ]);
}

#[test]
fn a_result_that_nothing_takes_starts_the_action_again_in_the_next_tick() {
    Stage::new([state("A").run("a").go(on_failure().to("B")), state("B")])
        .plays(&[("+a", "start a"), ("", "start a")]);
}

#[test]
fn a_result_goes_to_a_parent_unless_that_has_an_action_of_its_own() {
    let parent = state("P").go(on_failure().to("Q")).children([state("C").run("c")]);
    Stage::new([parent.clone(), state("Q")]).plays(&[("-c", "start c, <C, <P, >Q")]);
    Stage::new([parent.run("p"), state("Q")]).plays(&[("-c", "start p, start c")]);
}

#[test]
fn an_any_state_transition_does_not_reenter_its_own_target_unless_asked_to() {
    let stage = |any| {
        Stage::of(
            Chart::builder([state("Well"), state("Hurt").run("limp")]).any(any).build().unwrap(),
        )
    };
    stage(when("Hit").to("Hurt"))
        .plays(&[("Hit", "<Well, >Hurt, start limp"), ("Hit", "resume limp")]);
    stage(on("hit").to("Hurt")).plays(&[("!hit", "<Well, >Hurt"), ("!hit", "")]);
    stage(on("hit").to("Hurt").reenter())
        .plays(&[("!hit", "<Well, >Hurt"), ("!hit", "<Hurt, >Hurt")]);
}

#[test]
fn an_any_state_transition_wins_over_those_inside_and_leaves_its_owner_alone() {
    let owner = state("P").any(when("Go").to("C")).children([
        state("A").go(when("Go").to("B")),
        state("B"),
        state("C"),
    ]);
    Stage::new([owner]).plays(&[("Go", "<A, >C")]);
}

fn ring() -> [crate::State; 3] {
    [("A", "B"), ("B", "C"), ("C", "A")].map(|(id, next)| state(id).run(id).go(when(id).to(next)))
}

#[test]
fn a_ring_of_guards_ends_the_tick_is_reported_and_leaves_the_machine_usable() {
    Stage::new(ring()).plays(&[
        ("A B C", "<A, >B, <B, >C, <C, >A, ring A B C"),
        ("A B C", "<A, >B, <B, >C, <C, >A, ring A B C"),
        ("A", "<A, >B, start B"),
    ]);
}

#[test]
fn only_the_ring_is_reported_and_only_its_region_rests() {
    let lead_in = state("In").go(when("A").to("A"));
    let regions = [state("R").children([lead_in]).children(ring()), state("Other").run("hum")];
    Stage::new([parallel("P", regions)])
        .plays(&[("A B C", "<In, >A, <A, >B, <B, >C, <C, >A, ring A B C, start hum")]);
}

#[test]
fn a_ring_of_instant_results_stops_where_it_began() {
    Stage::new([
        state("A").run("a").go(on_success().to("B")),
        state("B").run("b").go(on_success().to("A")),
    ])
    .plays(&[("+a +b", "start a, <A, >B, start b, <B, >A, ring A B"), ("", "start a")]);
}

#[test]
fn a_polled_transition_with_no_target_is_taken_once_in_a_tick() {
    Stage::new([
        state("A").run("a").go(when("Cold").perform("shiver")).go(when("Go").to("B")),
        state("B"),
    ])
    .plays(&[("Cold", "do shiver, start a"), ("Cold Go", "do shiver, halt a, <A, >B")]);
}

#[test]
fn ten_ticks_of_a_tenth_end_a_wait_of_a_second() {
    let mut stage = Stage::new([state("A").go(after(ms(1000)).to("B")), state("B").run("b")]);
    stage.plays(&[("", ""); 9]).plays(&[("", "<A, >B, start b")]);
    assert_eq!(stage.causes, ["Timer"]);
}

#[test]
fn timed_states_do_not_drift_with_the_frame_rate() {
    let chart = crate::Chart::new([
        state("A").go(after(ms(70)).to("B")),
        state("B").go(after(ms(30)).to("A")),
    ])
    .unwrap();
    for frame in [1, 7, 16, 100, 240, 1050] {
        let (mut state, mut taken) = (chart.spawn(), 0);
        let mut count =
            |note: Note<'_, _, _>| taken += usize::from(matches!(note, Note::Took { .. }));
        for _ in 0..8400 / frame {
            chart
                .tick_with(&mut state, &mut Puppet(""), &mut Turn::first(ms(frame)), &mut count)
                .unwrap();
        }
        assert_eq!(taken, 2 * 84, "frames of {frame} ms");
    }
}

#[test]
fn a_parents_timer_runs_across_its_children_and_the_earliest_is_taken_first() {
    let children = [state("A").go(after(ms(100)).to("B")), state("B").run("b")];
    let parent = state("P")
        .go(after(ms(290)).to("Late"))
        .go(after(ms(250)).to("Early"))
        .go(after(ms(150)).perform("yawn"));
    Stage::new([parent.children(children), state("Early"), state("Late")]).plays(&[
        ("", "<A, >B, start b"),
        ("", "resume b, do yawn"),
        ("", "resume b, halt b, <B, <P, >Early"),
    ]);
}

#[test]
fn a_timed_transition_waits_for_its_guard() {
    Stage::new([state("A").go(after(ms(150)).when("Go").to("B")), state("B")]).plays(&[
        ("Go", ""),
        ("", ""),
        ("", ""),
        ("Go", "<A, >B"),
    ]);
}

#[test]
fn a_final_state_at_the_top_ends_the_chart_until_it_is_halted() {
    let start = state("A").run("a").go(on_success().to("Won")).go(on_failure().to("Lost"));
    let mut stage = Stage::new([start, final_state("Won"), failed_state("Lost")]);
    stage.plays(&[("-a", "start a, <A, >Lost, Failure"), ("", "Failure")]);
    stage.chart.halt(&mut stage.state, &mut Puppet("")).unwrap();
    stage.plays(&[("+a", ">A, start a, <A, >Won, Success")]);
}

#[test]
fn the_longest_time_never_passes_whether_or_not_the_chart_is_observed() {
    let never = std::time::Duration::MAX;
    let Stage { chart, state, .. } = Stage::new([state("A").go(after(never).to("B")), state("B")]);
    let (mut seen, mut unseen, agent) = (state.clone(), state, &mut crate::Puppet(""));
    chart.tick(&mut unseen, agent, never).unwrap();
    chart
        .tick_with(&mut seen, agent, &mut Turn::first(never), &mut |_: Note<'_, _, _>| {})
        .unwrap();
    assert_eq!((chart.is_in(&unseen, &"A"), &seen), (Ok(true), &unseen));
}
