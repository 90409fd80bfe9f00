//! Events with payloads and brains inside brains, which take both engines.
#![cfg(feature = "files")]

mod events;
mod files;
mod hot_brain;
mod inner;

use std::time::Duration;

use ai_bt::data::{Context, Event, Var};
use ai_core::{Agent, AnyBrain, Brain, RunState, Status, Turn};

type Word = &'static str;
type Any = AnyBrain<Word, Word>;
type State = ai_fsm::State<Word, Word, Word, ai_fsm::Name>;

const HIT: Event<u32> = Event::new("hit");
const HEALTH: Var<i32> = Var::new("health");
const TICK: Duration = Duration::from_millis(100);

fn tree(root: ai_bt::Node<Word, Word>) -> Any {
    ai_bt::Tree::new(root).unwrap().into()
}

fn chart(states: impl IntoIterator<Item = State>) -> Any {
    ai_fsm::chart(states).build().unwrap().into()
}

/// Does what its cue says: `hurt` holds, `+walk` succeeds and `-walk` fails. It logs its calls.
struct Puppet(Word, Vec<String>);

impl Puppet {
    fn says(&self, word: &str) -> bool {
        self.0.split_whitespace().any(|own| own == word)
    }
}

impl Agent for Puppet {
    type Condition = Word;
    type Action = Word;

    fn check(&self, condition: &Word) -> bool {
        self.says(condition)
    }

    fn run(&mut self, action: &Word, turn: &mut Turn) -> Status {
        self.1.push(format!("{} {action}", if turn.is_first() { "start" } else { "resume" }));
        match (self.says(&format!("+{action}")), self.says(&format!("-{action}"))) {
            (false, false) => Status::Running,
            (succeeds, _) => succeeds.into(),
        }
    }

    fn halt(&mut self, action: &Word) {
        self.1.push(format!("halt {action}"));
    }

    fn perform_with(&mut self, action: &Word, _: &mut Context<'_>) {
        self.1.push(format!("do {action}"));
    }
}

/// A brain with one agent, who is saved and loaded before every tick.
struct Stage {
    brain: Any,
    state: RunState,
}

impl Stage {
    fn new(brain: Any) -> Self {
        Self { state: brain.spawn(), brain }
    }

    fn hit(&mut self, damage: u32) -> &mut Self {
        self.brain.post_event(&mut self.state, &HIT, damage).unwrap();
        self
    }

    fn health(&self) -> i32 {
        self.brain.variable(&self.state, &HEALTH).unwrap()
    }

    /// One tick, which must make these `calls`.
    #[track_caller]
    fn tick(&mut self, cue: Word, calls: &str) -> &mut Self {
        self.state = serde_json::from_str(&serde_json::to_string(&self.state).unwrap()).unwrap();
        let mut puppet = Puppet(cue, Vec::new());
        self.brain.tick(&mut self.state, &mut puppet, TICK).unwrap();
        assert_eq!(puppet.1.join(", "), calls);
        self
    }
}
