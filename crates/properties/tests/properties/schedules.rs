//! A scheduled agent does what one does that is ticked in every frame.

use std::time::Duration;

use ai_bt::{data::Event, *};
use ai_core::engine::{Fingerprint, mix};
use properties::{EVENTS, Gambler, charts, nests, seeded, trees};
use proptest::prelude::*;

const FRAMES: u64 = 300;

/// Its facts change only when the test says, and how long an action takes depends on when it started.
#[derive(Clone, Default, Debug, PartialEq)]
struct Dozer {
    facts: u64,
    frame: u64,
    /// All but the turns in which an action only goes on.
    log: Vec<String>,
    /// The frame in which each running action started.
    started: std::collections::BTreeMap<Leaf, u64>,
}

impl Agent for Dozer {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        mix(self.facts ^ Fingerprint::of([condition.name()])).is_multiple_of(3)
    }

    fn run(&mut self, action: &Leaf, turn: &mut Turn) -> Status {
        if turn.is_first() {
            self.started.insert(action.clone(), self.frame);
        }
        let luck = mix(self.started[action] ^ Fingerprint::of([action.name()]));
        let length = Duration::from_millis([0, 70, 400, 900, 2500][luck as usize % 5]);
        let status = match turn.sleep_until(length) {
            Status::Success => (luck >> 32 & 3 > 0).into(),
            running => running,
        };
        if turn.is_first() || status != Status::Running {
            self.log.push(format!("{}: {action} {status:?} {turn:?}", self.frame));
        }
        status
    }

    fn halt(&mut self, action: &Leaf) {
        self.log.push(format!("{}: halt {action}", self.frame));
    }

    fn perform(&mut self, action: &Leaf) {
        self.log.push(format!("{}: do {action}", self.frame));
    }
}

/// Gives the number of turns that the scheduled agent had.
fn compare(
    brain: &impl Brain<Condition = Leaf, Action = Leaf, State = RunState>,
    seed: u64,
    is_checking: bool,
) -> u64 {
    let (dice, mut schedule, mut turns) = (Gambler::new(seed), Scheduler::new(), 0);
    let [mut plain, mut scheduled] = [(); 2].map(|()| (brain.spawn(), Dozer::default()));
    let number = schedule.add();
    schedule.set_checking(is_checking);
    for frame in 0..FRAMES {
        let (news, event) = (dice.roll(60), Event::<()>::new(EVENTS[dice.roll(EVENTS.len())]));
        for (state, dozer) in [&mut plain, &mut scheduled] {
            dozer.frame = frame;
            match news {
                0 => dozer.facts = mix(frame),
                1 => _ = brain.post_event(state, &event, ()),
                _ => {}
            }
        }
        (news < 2).then(|| schedule.wake(number));
        let dt = Duration::from_millis(if seed.is_multiple_of(2) {
            50
        } else {
            1 + dice.roll(90) as u64
        });
        brain.tick(&mut plain.0, &mut plain.1, dt).unwrap();
        schedule.begin_frame(dt);
        if schedule.next_due().is_some() || frame + 1 == FRAMES {
            schedule.tick(number, brain, &mut scheduled.0, &mut scheduled.1).unwrap();
            assert_eq!(scheduled.0, plain.0, "frame {frame}");
            turns += 1;
        }
        assert_eq!(std::mem::take(&mut scheduled.1.log), std::mem::take(&mut plain.1.log));
    }
    turns
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_scheduled_tree_does_the_same_at_the_same_times(root in trees(), seed: u64) {
        compare(&Tree::new(root).unwrap(), seed, seed % 5 == 0);
    }

    #[test]
    fn a_scheduled_chart_does_too(model in charts(), seed: u64) {
        compare(&model.build().unwrap(), seed, seed % 5 == 0);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn and_so_do_brains_inside_others(nest in nests(), seed: u64) {
        compare(&nest.build(), seed, seed % 5 == 0);
    }
}

#[test]
fn most_random_brains_sleep_for_most_of_the_time() {
    let turns: Vec<_> =
        properties::samples().iter().step_by(4).map(|brain| compare(brain, 2, false)).collect();
    assert!(turns.iter().filter(|&&own| own < FRAMES / 2).count() * 2 > turns.len(), "{turns:?}");
}
