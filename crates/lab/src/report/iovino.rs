//! An outside check of the metrics: the pick-and-place task of Iovino et al., whose counts can be
//! read off the drawings in the repository ethz-asl/bt_fsm_comparison.

use ai_bt::{Node, Tree, act, check, reactive_fallback, reactive_sequence};
use ai_core::{Brain, Outline};
use ai_fsm::{Chart, Name, on, state};
use serde::Serialize;

use super::{
    edits,
    measure::{Size, size},
};

/// One form of the task, before and after recharging is added.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Task {
    pub task: &'static str,
    pub form: &'static str,
    pub before: Size,
    pub after: Size,
    pub edits: usize,
}

type Word = &'static str;

pub(super) fn tasks() -> Vec<Task> {
    let task = |task, form, [before, after]: [Outline; 2]| Task {
        task,
        form,
        before: size(&before),
        after: size(&after),
        edits: edits::between(&before, &after),
    };
    let tree = |root| Tree::new(root).expect("it is well formed").outline();
    let steps = || (0..22).map(|_| unless("done", act("step")));
    let recharge = || unless("battery_ok", act("recharge"));
    let steps_and_recharge = reactive_sequence([recharge()].into_iter().chain(steps()));
    let machines = |steps| [false, true].map(|recharges| machine(steps, recharges));
    vec![
        task("fetch a cube", "tree", [fetch(), reactive_sequence([recharge(), fetch()])].map(tree)),
        task("fetch a cube", "flat", machines(4)),
        task("22 steps", "tree", [reactive_sequence(steps()), steps_and_recharge].map(tree)),
        task("22 steps", "flat", machines(22)),
    ]
}

fn unless(condition: Word, then: Node<Word, Word>) -> Node<Word, Word> {
    reactive_fallback([check(condition), then])
}

fn fetch() -> Node<Word, Word> {
    let pick = reactive_sequence([unless("at_cube", act("move")), act("pick")]);
    let deliver = [unless("in_hand", pick), unless("at_delivery", act("move")), act("place")];
    unless("delivered", reactive_sequence(deliver))
}

/// Each of `steps` states goes to itself, the next and IDLE, and IDLE goes to every state.
fn machine(steps: usize, recharges: bool) -> Outline {
    let names =
        (0..steps).map(|step| format!("step{step}")).chain(["SUCCESS".into(), "IDLE".into()]);
    let names: Vec<Name> = names.map(Name::from).collect();
    let (idle, recharge) = (&names[steps + 1], Name::from("RECHARGE"));
    let with = |id: &Name, targets: Vec<&Name>| {
        targets
            .into_iter()
            .fold(state(id.clone()), |state, to| state.go(on(to.clone()).to(to.clone())))
    };
    let or_recharge =
        |targets: Vec<_>| targets.into_iter().chain(recharges.then_some(&recharge)).collect();
    let states = (0..steps)
        .map(|step| with(&names[step], or_recharge(vec![&names[step], &names[step + 1], idle])));
    let others = [with(&names[steps], Vec::new()), with(idle, or_recharge(names.iter().collect()))];
    let recharging = recharges.then(|| with(&recharge, vec![&recharge, idle]));
    Chart::<Word, Word>::new(states.chain(others).chain(recharging))
        .expect("it is well formed")
        .outline()
}
