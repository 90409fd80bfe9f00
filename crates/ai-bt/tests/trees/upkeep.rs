//! Services, clean-ups that take time, resets, and utility that scores again.

use ai_bt::{model::Upkeep, *};

use crate::{Node, Stage, ms};

#[test]
fn a_service_starts_at_intervals_while_its_body_runs() {
    Stage::new(service(ms(200), act("scan"), act("walk"))).plays(&[
        ("+scan", "start scan, start walk"),
        ("+scan", "resume walk"),
        ("-scan", "start scan, resume walk"),
        ("", "resume walk"),
        ("", "start scan, resume walk"),
        ("+walk", "resume scan, resume walk, halt scan, Success"),
        ("", "start scan, start walk"),
    ]);
}

fn sitter() -> Node {
    priority([during("Alarm", act("run")), otherwise(with_clean_up(act("sit"), act("stand")))])
}

#[test]
fn a_clean_up_follows_its_body_and_keeps_that_ones_result() {
    Stage::new(sitter())
        .plays(&[("-sit", "start sit, start stand"), ("+stand", "resume stand, Failure")]);
}

#[test]
fn after_a_halt_nothing_starts_until_the_clean_up_has_ended() {
    Stage::new(sitter()).plays(&[
        ("", "start sit"),
        ("Alarm", "halt sit, start stand"),
        ("Alarm", "resume stand"),
        ("Alarm +stand", "resume stand"),
        ("Alarm", "start run"),
    ]);
}

#[test]
fn a_body_that_only_waited_for_its_last_clean_up_is_not_cleaned_up_again() {
    Stage::new(sitter()).plays(&[
        ("", "start sit"),
        ("Alarm", "halt sit, start stand"),
        ("+stand", "resume stand"),
        ("Alarm", "start run"),
    ]);
}

#[test]
fn a_root_that_has_finished_waits_for_its_clean_ups_also_across_a_patch() {
    let root = || timeout(ms(100), with_clean_up(act("sit"), act("stand")));
    let mut stage = Stage::new(root());
    stage.plays(&[("", "start sit, halt sit, start stand")]).patch(subtree("Rest", root()));
    stage.plays(&[("", "resume stand"), ("+stand", "resume stand, Failure")]);
}

#[test]
fn halting_the_whole_tree_gives_a_clean_up_one_turn() {
    let mut stage = Stage::new(sitter());
    assert_eq!(stage.plays(&[("", "start sit")]).halt(), "halt sit, start stand, halt stand");
    stage.plays(&[("", "start sit")]);
}

#[test]
fn a_catch_runs_after_a_failure_and_if_asked_after_a_halt() {
    Stage::new(try_catch([act("a"), act("b")], act("sorry"))).plays(&[
        ("+a +b", "start a, start b, Success"),
        ("-a", "start a, start sorry"),
        ("+sorry", "resume sorry, Failure"),
    ]);
    let mut stage =
        Stage::new(Node::new(Upkeep::TryCatch { on_halt: true }, [act("a"), act("sorry")]));
    assert_eq!(stage.plays(&[("+sorry", "start a")]).halt(), "halt a, start sorry");
}

#[test]
fn a_node_or_the_game_resets_a_cooldown_and_a_run_once() {
    let shout =
        fallback([cooldown(ms(9_000), act("shout")), run_once(perform("sigh"))]).named("voice");
    let mut stage = Stage::new(if_else(check("Slept"), reset("voice"), shout));
    let tires = [("+shout", "start shout, Success"), ("", "do sigh, Success"), ("", "Success")];
    stage.plays(&tires).plays(&[("Slept", "Success")]).plays(&tires);
    let found = ["voice", "legs"].map(|name| stage.tree.reset(&mut stage.state, name));
    assert_eq!(found, [Ok(true), Ok(false)]);
    stage.plays(&tires);
}

#[test]
fn reactive_utility_changes_its_mind_only_beyond_its_margin() {
    let choice = utility([("hunger", act("eat")), ("fear", act("hide"))]);
    let mut stage = Stage::new(reactive_utility(0.25, choice));
    for (hunger, fear, cue, calls) in [
        (0.5, 0.4, "", "start eat"),
        (0.5, 0.7, "", "resume eat"),
        (0.5, 0.8, "", "halt eat, start hide"),
        (0.5, 0.8, "-hide", "resume hide, start eat"),
        (0.5, 0.9, "", "resume eat"),
        (0.0, 0.0, "", "halt eat, Failure"),
    ] {
        stage.puppet.scores = [("hunger", hunger), ("fear", fear)].into();
        stage.plays(&[(cue, calls)]);
    }
}
