//! Going on in another tree, by a handover.

use ai_bt::*;

use crate::{Node, Stage, ms};

fn reloaded(old: &Stage, root: Node) -> Stage {
    let mut new = Stage::new(root);
    new.state = new.tree.take_over(&old.tree.hand_over(&old.state).unwrap(), &mut new.puppet);
    new
}

#[test]
fn a_running_action_that_still_exists_goes_on() {
    let mut old = Stage::new(sequence([act("a"), act("b")]));
    old.tick("+a");
    reloaded(&old, parallel([act("new"), sequence([act("b"), act("c")])]))
        .plays(&[("+b", "start new, resume b, start c")]);
}

#[test]
fn an_action_with_no_match_is_halted_and_the_tree_starts_afresh() {
    let mut old = Stage::new(parallel([act("a"), act("b")]));
    old.tick("");
    reloaded(&old, sequence([act("new"), act("b")])).plays(&[("", "halt a, halt b, start new")]);
    reloaded(&old, sequence([act("a"), act("b")])).plays(&[("", "halt a, halt b, start a")]);
}

#[test]
fn equal_actions_are_told_apart_by_name_and_then_by_order() {
    let mut old = Stage::new(sequence([act("walk"), act("walk").named("home"), act("sleep")]));
    old.plays(&[("", "start walk")]);
    old.state = {
        let mut second = Stage::new(sequence([act("eat"), act("walk").named("home")]));
        second.tick("+eat");
        reloaded(&second, sequence([act("walk"), act("walk").named("home"), act("sleep")])).state
    };
    old.clone().plays(&[("+walk", "resume walk, start sleep")]);
    reloaded(&old, sequence([act("walk"), act("shop"), act("walk"), act("bath")]))
        .plays(&[("+walk", "resume walk, start bath")]);
}

#[test]
fn equal_actions_are_told_apart_by_their_named_ancestors_also_when_stored() {
    let errand = |name, last| sequence([act("walk"), act(last)]).named(name);
    let mut old = Stage::new(fallback([errand("shop", "buy"), errand("home", "sleep")]));
    old.tick("");
    let stored = serde_json::to_string(&old.tree.hand_over(&old.state).unwrap()).unwrap();
    assert_eq!(stored, include_str!("stored/handover-2.json").trim());
    let mut new = Stage::new(fallback([errand("home", "sleep"), errand("shop", "buy")]));
    new.state = new.tree.take_over(&serde_json::from_str(stored.leak()).unwrap(), &mut new.puppet);
    new.plays(&[("+walk", "resume walk, start buy")]);
}

#[test]
fn a_tree_starts_afresh_where_it_would_have_to_guess() {
    let guard = |dying| {
        let step = |time, last| sequence([wait(ms(time)), act(last)]);
        priority([once("Dead", step(dying, "despawn")), otherwise(step(200, "patrol"))])
    };
    let mut old = Stage::new(guard(100));
    old.tick("");
    reloaded(&old, guard(200)).plays(&[("", ""), ("", "start patrol")]);
}

#[test]
fn an_action_under_an_interrupt_that_has_had_no_tick_is_still_halted_once() {
    let mut first = Stage::new(parallel([act("smile"), act("walk")]));
    first.tick("");
    let second = reloaded(&first, interrupt(during("Watched", act("smile")), act("walk")));
    reloaded(&second, act("nap")).plays(&[("", "halt smile, halt walk, start nap")]);
}

#[test]
fn waits_and_timeouts_keep_their_time() {
    let mut old = Stage::new(parallel([wait(ms(900)).named("bell"), act("a")]));
    old.plays(&[("", "start a"), ("", "resume a")]);
    let root = parallel([
        sequence([wait(ms(300)).named("bell"), act("rung")]),
        force_success(timeout(ms(400), act("a")).named("patience")),
    ]);
    reloaded(&old, root)
        .plays(&[("", "start rung, resume a"), ("", "resume rung, resume a, halt a")]);
}

#[test]
fn a_suspended_action_is_started_again_on_return() {
    let root = |last| {
        interrupt(during("Seen", act("smile")), sequence([act("fetch"), act("eat"), act(last)]))
    };
    let mut old = Stage::new(root("wash"));
    old.plays(&[("+fetch", "start fetch, start eat"), ("Seen", "halt eat, start smile")]);
    reloaded(&old, root("nap"))
        .plays(&[("Seen", "resume smile"), ("+eat", "halt smile, start eat, start nap")]);
}

#[test]
fn a_timer_with_no_name_is_known_by_its_length() {
    let shot = || sequence([act("aim"), wait(ms(300)), act("shoot")]);
    let mut old = Stage::new(shot());
    old.plays(&[("+aim", "start aim")]);
    let bomb = || sequence([check("armed"), wait(ms(100)), act("explode")]);
    reloaded(&old, fallback([bomb(), shot()])).plays(&[("", ""), ("", "start shoot")]);
    reloaded(&old, bomb()).plays(&[("", "Failure")]);
}

#[test]
fn clean_ups_that_are_not_pending_in_the_new_tree_are_performed() {
    let root = |left, right| finally(parallel([finally(left, "1"), finally(right, "2")]), "3");
    let mut old = Stage::new(root(act("a"), idle()));
    old.tick("");
    reloaded(&old, act("b")).plays(&[("", "halt a, do 1, do 2, do 3, start b")]);
    reloaded(&old, finally(act("a"), "1")).plays(&[("", "do 2, do 3, resume a")]);

    let mut waiting = Stage::new(finally(idle(), "release"));
    waiting.tick("");
    reloaded(&waiting, sequence([idle(), perform("release")])).plays(&[("", "")]);
    reloaded(&waiting, act("b")).plays(&[("", "do release, start b")]);
}

#[test]
fn the_random_stream_goes_on_in_an_edited_tree() {
    let root = || shuffled_sequence(["a", "b", "c", "d", "e"].map(act));
    let mut old = Stage::new(root());
    old.state = old.tree.spawn_seeded(7);
    let mut new = reloaded(&old, force_success(root()));
    for _ in 0..3 {
        assert_eq!(new.tick("+a +b +c +d +e"), old.tick("+a +b +c +d +e"));
    }
}
