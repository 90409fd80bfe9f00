//! The walks through a tick in docs/architecture.md.

use std::time::Duration;

use ai_core::{Agent, Brain, RunState, Status, Turn};
use sim::{Fact, Skill};

struct Elder {
    tick: usize,
}

impl Agent for Elder {
    type Condition = Fact;
    type Action = Skill;

    fn check(&self, fact: &Fact) -> bool {
        self.tick == 4 && *fact == Fact::HeardNoise
    }

    fn run(&mut self, skill: &Skill, _: &mut Turn) -> Status {
        if self.tick == 2 && *skill == Skill::WalkToWaypoint {
            Status::Success
        } else {
            Status::Running
        }
    }
}

fn words(brain: impl Brain<Condition = Fact, Action = Skill, State = RunState>) -> [[u64; 2]; 4] {
    let mut state = brain.spawn();
    [1, 2, 3, 4].map(|tick| {
        brain.tick(&mut state, &mut Elder { tick }, Duration::from_millis(100)).unwrap();
        let saved = serde_json::to_value(&state).unwrap();
        [1, 2].map(|word| saved["words"][word].as_u64().unwrap())
    })
}

#[test]
fn the_words_in_the_manual_are_those_of_the_engines() {
    let rows = include_str!("../../../../docs/architecture.md")
        .lines()
        .filter(|row| row.ends_with(",001 |"));
    let number = |row: &str, from_end| {
        row.rsplit('|').nth(from_end).unwrap().trim().replace(',', "").parse::<u64>().unwrap()
    };
    let written: Vec<_> = rows.map(|row| [number(row, 2), number(row, 1)]).collect();
    assert_eq!(written, [words(ai_bt::sisters::elder()), words(ai_fsm::sisters::elder())].concat());
}
