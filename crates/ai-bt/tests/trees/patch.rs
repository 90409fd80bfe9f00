//! Editing a tree while it runs.

use std::sync::Arc;

use ai_bt::*;
use serde::{Deserialize, Serialize};

use crate::{Node, Stage, ms};

impl Stage {
    /// Patches it to `root`, and checks the calls that this makes and then its losses.
    #[track_caller]
    fn becomes(&mut self, root: Node, expected: &str) -> &mut Self {
        let new = Tree::new(root).unwrap();
        let lost = new.patch_from(&self.tree.blueprint()).apply(&mut self.state, &mut self.puppet);
        let lost = lost.unwrap().into_iter().map(|loss| format!("{:?} {}", loss.kind, loss.id));
        let told: Vec<_> = self.puppet.calls.drain(..).chain(lost).collect();
        assert_eq!(told.join(", "), expected);
        self.tree = new;
        self
    }
}

fn after(root: Node, cues: &[&str]) -> Stage {
    let mut stage = Stage::new(root);
    cues.iter().for_each(|cue| _ = stage.tick(cue));
    stage
}

fn guard(dying: u64, resting: u64) -> Node {
    priority([
        once("Dead", sequence([wait(ms(dying)), act("despawn")])),
        otherwise(sequence([wait(ms(resting)), act("patrol")])),
    ])
}

#[test]
fn a_wait_of_the_same_length_in_another_branch_is_another_wait() {
    after(guard(100, 200), &[""]).becomes(guard(200, 200), "").plays(&[("", "start patrol")]);
    after(guard(100, 200), &[""])
        .becomes(guard(200, 100), "Progress /1/0/0")
        .plays(&[("", "start patrol")]);
}

#[test]
fn a_branch_that_takes_the_place_of_another_is_not_entered_without_its_guard() {
    let steps = |test, last| sequence([check(test), wait(ms(200)), act(last)]);
    let root = |first| fallback([first, act("idle")]);
    after(root(steps("Alive", "patrol")), &["Alive"])
        .becomes(root(steps("Dead", "despawn")), "Place /0/1")
        .plays(&[("Alive", "start idle")]);

    let root = |test, last| {
        priority([once(test, sequence([wait(ms(200)), act(last)])), otherwise(act("idle"))])
    };
    after(root("Alive", "patrol"), &["Alive"])
        .becomes(root("Dead", "despawn"), "Place /0/0/0")
        .plays(&[("Alive", "start idle")]);
}

#[test]
fn an_action_that_is_moved_into_another_branch_is_not_followed_there() {
    let (eat, sulk) = (|| act("eat").named("meal"), || act("sulk"));
    after(priority([once("Sad", sulk()), otherwise(eat())]), &[""])
        .becomes(
            priority([once("Sad", sequence([eat(), sulk()])), otherwise(act("nap"))]),
            "halt eat, Place meal",
        )
        .plays(&[("", "start nap")]);
    after(if_else(check("Sad"), sulk(), eat()), &[""])
        .becomes(if_else(check("Sad"), eat(), sulk()), "halt eat, Place meal")
        .plays(&[("", "start sulk")]);
}

#[test]
fn branches_can_be_reordered_and_their_guards_tuned() {
    let (flee, eat) =
        (|test| once(test, act("run")), || once("Hungry", sequence([act("run"), act("eat")])));
    after(priority([flee("Hurt"), eat()]), &["Hungry"])
        .becomes(priority([eat(), flee("Hurt")]), "")
        .plays(&[("+run", "resume run, start eat")]);
    after(priority([flee("Hurt"), eat()]), &["Hurt"])
        .becomes(priority([flee("Dying"), eat()]), "")
        .plays(&[("+run", "resume run, Success")]);
}

#[test]
fn a_changed_leaf_starts_again_in_its_place() {
    after(sequence([act("out(1)"), act("back(1)")]), &["+out(1)"])
        .becomes(sequence([act("out(2)"), act("back(2)")]), "halt back(1), Progress /1")
        .plays(&[("", "start back(2)")])
        .becomes(sequence([act("out(2)"), act("fly")]), "halt back(2), Progress /1")
        .plays(&[("", "start fly")]);
}

#[test]
fn steps_can_be_added_removed_wrapped_and_unwrapped_round_a_running_one() {
    after(sequence([act("a"), act("b"), act("c")]), &["+a"])
        .becomes(sequence([act("new"), act("a"), act("b")]), "")
        .becomes(
            sequence([act("a"), retry(2, timeout(ms(900), sequence([act("b"), act("d")])))]),
            "",
        )
        .becomes(
            priority([
                once("Hurt", act("flee")),
                otherwise(sequence([act("a"), act("b"), act("e")])),
            ]),
            "",
        )
        .plays(&[("+b", "resume b, start e")]);
}

#[test]
fn a_removed_part_cleans_up_once_and_its_nearest_ancestor_starts_again() {
    let meal = || finally(act("eat"), "unlock");
    let root = |inner: Vec<_>| sequence([act("wake"), repeat(2, sequence(inner))]);
    after(root(vec![act("cook"), meal()]), &["+wake +cook", "+eat", "+cook"])
        .becomes(root(vec![act("cook")]), "halt eat, do unlock, Place /1/0/1/0")
        .plays(&[("+cook", "start cook, Success")]);

    let mut stage = after(sequence([perform("lock"), meal()]), &[""]);
    stage.becomes(act("eat"), "do unlock").plays(&[("", "resume eat")]);
    assert_eq!(stage.halt(), "halt eat");
}

#[test]
fn cooldowns_results_counts_and_finished_children_outlast_an_edit_elsewhere() {
    let root = |last| {
        let rewards = parallel([act("gift"), repeat(3, act("wave"))]);
        let opening = [run_once(act("pay")), force_success(cooldown(ms(60_000), act("nuke")))];
        sequence(opening.into_iter().chain([rewards, act(last)]))
    };
    after(root("rest"), &["+pay +nuke +gift +wave", "+wave"])
        .becomes(root("nap"), "")
        .plays(&[("+wave +nap", "start wave, start nap, Success"), ("", "start gift, start wave")]);
}

#[test]
fn memory_that_has_no_node_any_more_is_reported() {
    after(fallback([cooldown(ms(900), act("nuke")), act("shoot")]), &["+nuke", ""])
        .becomes(fallback([act("nuke"), act("shoot")]), "Memory /0");
}

#[test]
fn a_memory_sequence_goes_on_with_the_next_child_that_is_left() {
    let root = |steps: &[_]| memory_sequence(steps.iter().copied().map(act));
    after(root(&["a", "b", "c"]), &["", "+a -b"])
        .becomes(root(&["new", "a", "c"]), "")
        .plays(&[("", "start c")]);
}

#[test]
fn a_parallel_node_whose_last_running_child_is_removed_ends_without_repeating_the_others() {
    after(sequence([parallel([act("pay"), act("walk")]), act("next")]), &["+pay"])
        .becomes(sequence([parallel([act("pay")]), act("next")]), "halt walk, Place /0/1")
        .plays(&[("", "start next")]);
}

#[test]
fn the_edits_and_their_risks_are_known_beforehand() {
    let old: Tree<&str, _> =
        Tree::new(sequence([act("a"), act("b"), wait(ms(100)), act("c"), run_once(act("d"))]))
            .unwrap();
    let new: Tree<&str, _> = Tree::new(sequence([
        act("c"),
        act("a"),
        act("b"),
        wait(ms(200)),
        invert(act("e")),
        act("f"),
    ]))
    .unwrap();
    let patch = new.patch_from(&old.blueprint());
    let edits = patch.edits().into_iter().map(|own| own.to_string());
    let told: Vec<_> = edits.chain(patch.risks().iter().map(Loss::to_string)).collect();
    let expected = "removed /4: run once|removed /4/0: d|moved /3 to /0: c|changed /3: wait 100 ms -> wait 200 ms|\
        added /4: invert|added /4/0: e|added /5: f|the progress of /2: wait 100 ms|the memory of /4: run once|\
        the place in /4/0: d";
    assert_eq!(told.join("|"), expected);
}

#[test]
fn a_state_of_another_tree_is_refused_and_a_mind_takes_only_the_right_brain() {
    let [old, new, other] = ["a", "b", "c"].map(|own| Arc::new(Tree::new(act(own)).unwrap()));
    let (patch, mut puppet) = (new.patch_from(&old.blueprint()), crate::Puppet::default());
    assert!(patch.apply(&mut other.spawn(), &mut puppet).is_err());
    let mut mind = Mind::shared(old);
    mind.tick(&mut puppet, ms(100));
    assert!(mind.patch(other, &patch, &mut puppet).is_err());
    mind.patch(new, &patch, &mut puppet).unwrap();
    mind.tick(&mut puppet, ms(100));
    assert_eq!(puppet.calls, ["start a", "halt a", "start b"]);
}

/// It once also had `Juggle { balls: u8 }` and `Bow`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Skill {
    Walk { speed: u8 },
    Sing,
    Tidy,
}

#[derive(Default)]
struct Player(Vec<String>);

impl Agent for Player {
    type Condition = ();
    type Action = Skill;

    fn check(&self, (): &()) -> bool {
        false
    }

    fn run(&mut self, action: &Skill, turn: &mut Turn) -> Status {
        self.0.push(format!("{action:?} at {:?}", turn.elapsed()));
        Status::Running
    }

    fn halt(&mut self, action: &Skill) {
        self.0.push(format!("halt {action:?}"));
    }

    fn perform(&mut self, action: &Skill) {
        self.0.push(format!("do {action:?}"));
    }
}

/// `parallel([Walk, finally(finally(Juggle, Bow), Tidy), Sing])` after 100 ms. Never replace these.
const BLUEPRINT_1: &str = include_str!("stored/blueprint-1.json");
const HANDOVER_1: &str = include_str!("stored/handover-1.json");

#[test]
fn a_save_is_patched_although_its_tree_is_gone_and_its_enum_has_lost_variants() {
    let (blueprint, mut state): (Blueprint<Skill>, RunState) =
        serde_json::from_str(BLUEPRINT_1).unwrap();
    let new = Tree::new(parallel([act(Skill::Walk { speed: 3 })])).unwrap();
    let mut player = Player::default();
    let lost = new.patch_from(&blueprint).apply(&mut state, &mut player).unwrap();
    new.tick(&mut state, &mut player, ms(100)).unwrap();
    assert_eq!(player.0, ["halt Sing", "do Tidy", "Walk { speed: 3 } at 100ms"]);
    let lost: Vec<_> = lost.iter().map(|loss| format!("{:?} {}", loss.kind, loss.id)).collect();
    assert_eq!(lost, ["Place /1/0/0", "Place /2", "UnknownAction /1/0/0", "UnknownAction /1/0"]);
}

#[test]
fn a_stored_handover_reports_the_actions_that_the_enum_has_lost() {
    let handover: Handover<Skill> = serde_json::from_str(HANDOVER_1).unwrap();
    assert_eq!(
        (handover.lost(), handover.places().len()),
        (&["Juggle".into(), "Bow".into()][..], 2)
    );
    let mut player = Player::default();
    let new = Tree::new(parallel([act(Skill::Walk { speed: 3 }), act(Skill::Sing)])).unwrap();
    assert_eq!(new.take_over(&handover, &mut player), new.spawn());
    assert_eq!(player.0, ["halt Walk { speed: 3 }", "halt Sing", "do Tidy"]);
}
