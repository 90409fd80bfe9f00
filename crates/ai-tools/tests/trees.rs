//! Nav2's nodes against their documentation, and reasons that name variables.
#![cfg(feature = "files")]

use std::time::Duration;

use ai_bt::{data::*, *};
use ai_tools::{Diary, Lang, PlainNames, Reason, Step, nav2::*};

type Node = ai_bt::Node<&'static str, &'static str>;

/// Does what its cue says: `Hungry` holds, `+A` succeeds and `-A` fails.
#[derive(Default)]
struct Puppet {
    cue: &'static str,
    calls: Vec<String>,
}

impl Agent for Puppet {
    type Condition = &'static str;
    type Action = &'static str;

    fn check(&self, word: &&str) -> bool {
        self.cue.split(' ').any(|own| own == *word)
    }

    fn run(&mut self, action: &&str, _: &mut Turn) -> Status {
        self.calls.push(action.to_string());
        let says = |sign| self.cue.split(' ').any(|own| own.strip_prefix(sign) == Some(action));
        if says('+') || says('-') { says('+').into() } else { Status::Running }
    }

    fn halt(&mut self, action: &&str) {
        self.calls.push(format!("halt {action}"));
    }
}

const TICK: Duration = Duration::from_millis(100);

/// Each cue, with the actions that are ticked and halted, and how the tree ended if it did.
#[track_caller]
fn plays(root: Node, script: &[(&'static str, &str)]) {
    let mut mind = Mind::new(Tree::new(root).unwrap());
    let tick = |&(cue, _): &(_, _)| {
        let mut puppet = Puppet { cue, calls: Vec::new() };
        let status = mind.tick(&mut puppet, TICK);
        puppet.calls.extend((status != Status::Running).then(|| format!("{status:?}")));
        puppet.calls.join(", ")
    };
    assert_eq!(
        Vec::from_iter(script.iter().map(tick)),
        Vec::from_iter(script.iter().map(|own| own.1))
    );
}

fn abc() -> [Node; 3] {
    ["A", "B", "C"].map(act)
}

#[test]
fn a_pipeline_ticks_earlier_children_again_and_halts_them_when_it_ends() {
    plays(
        pipeline_sequence().node(abc()),
        &[
            ("", "A"),
            ("+A", "A, B"),
            ("+B", "A, B, C"),
            ("+B +C", "A, B, C, halt A, Success"),
            ("+A", "A, B"),
            ("-A", "A, halt B, Failure"),
            ("", "A"),
        ],
    );
}

#[test]
fn a_recovery_is_tried_as_often_as_allowed_and_its_failure_ends_the_node() {
    plays(
        recovery_node().node([act("A"), act("B")]).with_port("number_of_retries", 2),
        &[
            ("-A", "A, B"),
            ("+B", "B, A"),
            ("+A", "A, Success"),
            ("-A +B", "A, B, A, B, A, Failure"),
            ("-A -B", "A, B, Failure"),
        ],
    );
}

#[test]
fn a_round_robin_goes_on_after_the_child_that_ended_last() {
    let start = [("", "A"), ("-A", "A, B"), ("+B", "B, Success"), ("", "C")];
    let wraps = [("-C", "C, A"), ("-A -B", "A, B, Failure")];
    plays(round_robin().node(abc()).with_port("wrap_around", true), &[&start[..], &wraps].concat());
    plays(round_robin().node(abc()), &[&start[..], &[("-C", "C, Failure"), ("", "A")]].concat());
}

#[test]
fn a_rate_controller_rests_after_each_success_until_its_pipeline_ends() {
    let plan = rate_controller().node([act("A")]).with_port("hz", 4);
    plays(
        pipeline_sequence().node([plan, act("B")]),
        &[
            ("+A", "A, B"),
            ("+A", "B"),
            ("+A", "B"),
            ("", "A, B"),
            ("+A +B", "A, B, Success"),
            ("", "A"),
        ],
    );
}

#[test]
fn a_diary_tells_a_skip_from_a_failure() {
    let tree = Tree::new(act("A").skip_if(not("Awake"))).unwrap();
    let (mut diary, turn) = (Diary::new(1), &mut Turn::first(TICK));
    tree.tick_with(&mut tree.spawn(), &mut Puppet::default(), turn, &mut diary).unwrap();
    assert!(matches!(
        diary.latest().steps[..],
        [Step::Checked { .. }, Step::Skipped { part: 0, .. }]
    ));
}

#[test]
fn a_reason_gives_the_values_of_the_variables_that_decided() {
    const AMMO: Var<u32> = Var::new("ammo");
    let why = |root: Node| {
        let tree = Tree::new(root.starting(AMMO, 2)).unwrap();
        let (mut diary, mut puppet) = (Diary::new(4), Puppet { cue: "-A", calls: Vec::new() });
        tree.tick_with(&mut tree.spawn(), &mut puppet, &mut Turn::first(TICK), &mut diary).unwrap();
        let reason = &Reason::from_thoughts(&diary.recall(), &tree.outline())[0];
        reason.sentence("Bo", &PlainNames, Lang::En).replace("Bo runs B, because ", "")
    };
    for (root, because) in [
        (
            priority([once(AMMO.below(3) & not("Seen"), act("B"))]),
            "ammo < 3 holds (ammo is 2) and Seen does not hold.",
        ),
        (act("B").skip_if(AMMO.above(5)), "ammo > 5 does not hold (ammo is 2)."),
        (fallback([act("C").fail_if(AMMO.below(3)), act("B")]), "ammo < 3 holds (ammo is 2)."),
        (fallback([fail().fail_if(AMMO.above(5)), act("B")]), "that is where the brain begins."),
        (switch(AMMO, [(1, act("C")), (2, act("B"))], idle()), "ammo is 2."),
        (utility_by([(AMMO.get(), act("B"))]), "ammo is 2."),
    ] {
        assert_eq!(why(root), because);
    }
}
