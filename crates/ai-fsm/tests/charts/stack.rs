//! Push and pop.

use ai_fsm::*;

use crate::{Stage, ms};

#[test]
fn a_pop_returns_to_exactly_where_the_machine_was() {
    let hands =
        state("Hands").children([state("Fetch").go(on("got").to("Eat")), state("Eat").run("eat")]);
    let busy = parallel("Busy", [hands, state("Clock").go(after(ms(300)).to("Late"))]);
    Stage::new([
        busy.go(when("Seen").push("Smile")),
        state("Smile").go(when(not("Seen")).pop()),
        state("Late"),
    ])
    .plays(&[
        ("!got", "<Fetch, >Eat"),
        ("", "start eat"),
        ("Seen", "<Clock, halt eat, <Eat, <Hands, <Busy, >Smile"),
        ("Seen", ""),
        ("", "<Smile, >Busy, >Hands, >Eat, >Clock, start eat"),
        ("", "resume eat, <Clock, halt eat, <Eat, <Hands, <Busy, >Late"),
    ]);
}

fn menus() -> Builder<&'static str, &'static str, &'static str, &'static str> {
    Chart::builder([
        state("Game").go(on("open").push("Menu")).go(on("back").pop()),
        state("Menu").go(on("open").push("Menu")).go(on("back").pop()),
        state("Dead").go(on("back").pop_or("Game")),
    ])
    .any(on("die").to("Dead"))
}

#[test]
fn a_push_onto_a_full_stack_and_a_pop_from_an_empty_one_are_not_taken() {
    Stage::of(menus().stack_depth(2).build().unwrap()).plays(&[
        ("!open", "<Game, >Menu"),
        ("!open", "<Menu, >Menu"),
        ("!open", "StackFull"),
        ("!back", "<Menu, >Menu"),
        ("!back", "<Menu, >Game"),
        ("!back", "StackEmpty"),
    ]);
}

#[test]
fn an_any_state_transition_empties_the_stack() {
    let mut stage = Stage::of(menus().build().unwrap());
    stage.skip(&["!open", "!open"]);
    stage.plays(&[("!die", "<Menu, >Dead"), ("!back", "<Dead, >Game"), ("!back", "StackEmpty")]);
}

#[test]
fn regions_push_and_pop_on_their_own() {
    let region = |id, home, away| {
        state(id).children([state(home).go(on(away).push(away)), state(away).go(on(home).pop())])
    };
    Stage::new([parallel("P", [region("L", "L1", "L2"), region("R", "R1", "R2")])]).plays(&[
        ("!L2", "<L1, >L2"),
        ("!R2", "<R1, >R2"),
        ("!L1", "<L2, >L1"),
        ("!R1", "<R2, >R1"),
    ]);
}

#[test]
fn an_inner_push_outlasts_a_wider_push_but_not_an_ordinary_exit() {
    let inner = [state("A").go(on("in").push("B")), state("B").go(on("back").pop())];
    let outer = state("P").go(on("pause").push("Pause")).go(on("quit").to("Pause")).children(inner);
    let mut stage = Stage::new([outer, state("Pause").go(on("back").pop_or("B"))]);
    stage.step("!in");
    stage.clone().plays(&[
        ("!pause", "<B, <P, >Pause"),
        ("!back", "<Pause, >P, >B"),
        ("!back", "<B, >A"),
    ]);
    stage.plays(&[
        ("!quit", "<B, <P, >Pause"),
        ("!back", "<Pause, >P, >B"),
        ("!back", "StackEmpty"),
    ]);
}
