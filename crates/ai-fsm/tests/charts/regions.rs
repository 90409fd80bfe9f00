//! Parallel states.

use ai_fsm::*;

use crate::{Puppet, Stage, ms};

fn region(id: &'static str, first: &'static str, second: &'static str) -> crate::State {
    state(id).children([state(first).go(on("x").to(second)), state(second)])
}

#[test]
fn an_event_reaches_every_region() {
    let mut stage = Stage::new([parallel("P", [region("L", "L1", "L2"), region("R", "R1", "R2")])]);
    stage.plays(&[("!x", "<R1, <L1, >L2, >R2")]);
    assert_eq!(stage.active(), ["P", "L", "L2", "R", "R2"]);
}

#[test]
fn an_event_stops_when_the_parallel_state_is_left_part_way() {
    let leaving = state("L").go(on("x").to("Out"));
    Stage::new([parallel("P", [leaving, region("R", "R1", "R2")]), state("Out")])
        .plays(&[("!x", "<R1, <R, <L, <P, >Out")]);
}

#[test]
fn later_regions_do_no_work_once_an_earlier_one_has_left() {
    let regions = [state("L").run("l").go(on_success().to("Out")), state("R").run("r")];
    Stage::new([parallel("P", regions), state("Out")])
        .plays(&[("", "start l, start r"), ("+l", "resume l, halt r, <R, <L, <P, >Out")]);
}

#[test]
fn a_parallel_state_is_done_when_every_region_is() {
    let region = |id, work, end| {
        state(id).children([state(work).run(work).go(on_success().to(end)), final_state(end)])
    };
    let both = parallel("P", [region("L", "wash", "Washed"), region("R", "dry", "Dried")]);
    let mut stage = Stage::new([both.go(on_done().to("Out")), state("Out")]);
    stage.plays(&[
        ("+wash", "start wash, <wash, >Washed, start dry"),
        ("+dry", "resume dry, <dry, >Dried, <Dried, <R, <Washed, <L, <P, >Out"),
    ]);
    assert_eq!(stage.causes.last().unwrap(), "done.state.P");
}

#[test]
fn a_guard_can_ask_about_another_region() {
    let follower =
        state("R").children([state("R1").go(always().if_in("L2").to("R2")), state("R2")]);
    Stage::new([parallel("P", [region("L", "L1", "L2"), follower])])
        .plays(&[("", ""), ("!x", "<L1, >L2, <R1, >R2")]);
}

#[test]
fn a_gated_region_is_halted_deaf_and_timeless_while_its_gate_is_shut() {
    let legs = state("Legs").children([
        state("Walk").go(when("Ladder").to("Climb")),
        state("Climb").go(when("Floor").to("Walk")),
    ]);
    let fire = state("Fire").run("fire").go(after(ms(200)).to("Empty")).go(on("drop").to("Empty"));
    let gun = state("Gun").only_in("Walk").children([fire, state("Empty")]);
    Stage::new([parallel("P", [legs, gun])]).plays(&[
        ("", "start fire"),
        ("Ladder", "<Walk, >Climb, halt fire"),
        ("!drop", ""),
        ("", ""),
        ("Floor", "<Climb, >Walk, start fire, halt fire, <Fire, >Empty"),
    ]);
}

#[test]
fn the_guards_round_several_regions_are_read_once_and_not_by_each() {
    let regions = ["A", "B", "C"].map(|id| state(id).go(when(id).to(id).next_tick()));
    let all = parallel("P", regions).any(when("alarm").to("Out")).go(when("bored").to("Out"));
    let mut stage = Stage::new([all, state("Out")]);
    let mut asked = Vec::new();
    let mut observer = |note: Note<'_, _, _>| {
        if let Note::Checked { condition, .. } = note {
            asked.push(*condition);
        }
    };
    let (puppet, turn) = (&mut Puppet(""), &mut Turn::first(ms(100)));
    stage.chart.tick_with(&mut stage.state, puppet, turn, &mut observer).unwrap();
    assert_eq!(asked, ["alarm", "A", "bored", "B", "C"]);
}

#[test]
fn parallel_states_that_exclude_each_other_share_their_run_state() {
    let both = |[id, left, right]: [_; 3]| parallel(id, [state(left), state(right)]);
    let all = [["A", "A1", "A2"], ["B", "B1", "B2"], ["C", "C1", "C2"], ["D", "D1", "D2"]];
    assert_eq!(Stage::new(all.map(both)).state.bytes(), 32);
}

fn ends_after(name: &'static str, time: u64) -> crate::State {
    let [busy, done] = ["Busy", "Done"].map(|own| &*format!("{name}{own}").leak());
    state(name).children([state(busy).go(after(ms(time)).to(done)), final_state(done)])
}

#[test]
fn a_parallel_state_is_done_also_if_its_last_region_to_end_is_parallel() {
    let inner = parallel("Inner", [parallel("Core", [ends_after("A", 150), ends_after("B", 50)])]);
    let mut stage = Stage::new([
        parallel("All", [inner, ends_after("C", 50)]).go(on_done().to("End")),
        state("End"),
    ]);
    stage.skip(&["", ""]);
    assert_eq!(stage.active(), ["End"]);
}

#[test]
fn what_waits_for_several_regions_starts_when_the_last_in_time_has_ended() {
    let joins = || [on_done(), always().if_in("ADone").if_in("BDone")];
    for (join, times) in
        joins().into_iter().flat_map(|join| [(join.clone(), [90, 10]), (join, [10, 90])])
    {
        let all = parallel("All", [ends_after("A", times[0]), ends_after("B", times[1])])
            .go(join.to("Rest"));
        let mut stage = Stage::new([all, state("Rest").go(after(ms(80)).to("Go")), state("Go")]);
        for expected in ["Rest", "Go"] {
            stage.step("");
            assert_eq!(stage.active(), [expected], "{times:?}");
        }
    }
}
