//! A recorder in a small game, its files, and its link.

mod bad_peers;
mod files;
mod link;
mod recorder;
mod rules;

use std::time::Duration;

use ai_bt::{Agent, Brain, HotBrain, RunState, Source, Status, Turn, data::Event};
use ai_debug::Recorder;
use serde::Deserialize;

const TICK: Duration = Duration::from_millis(100);
const ALARM: Event<u32> = Event::new("alarm");

const GUARD: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Guard"><Sequence>
  <Script code="chases := 0"/>
  <Repeat num_cycles="-1"><ReactiveFallback>
    <ReactiveSequence><SeesThief/><Sequence><Script code="chases += 1"/><Chase/></Sequence></ReactiveSequence>
    <ReactiveSequence><Hurt/><Flee/></ReactiveSequence>
    <Patrol/>
  </ReactiveFallback></Repeat>
</Sequence></BehaviorTree></root>"#;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Fact {
    SeesThief,
    Hurt,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Deed {
    Chase,
    Flee,
    Patrol,
    Nap,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Body {
    facts: Vec<Fact>,
    doing: Option<Deed>,
    turns: u64,
}

impl Agent for Body {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, fact: &Fact) -> bool {
        self.facts.contains(fact)
    }

    fn run(&mut self, deed: &Deed, _: &mut Turn) -> Status {
        (self.doing, self.turns) = (Some(*deed), self.turns + 1);
        Status::Running
    }
}

fn brain(text: &str) -> HotBrain<Fact, Deed> {
    let formats = [ai_bt::tree_format(), ai_fsm::chart_format()];
    let source = Source::new("guard.xml", text);
    HotBrain::new(ai_bt::AnyBrain::read(&source, &formats).unwrap()).with_formats(&formats)
}

struct Game {
    recorder: Recorder,
    brain: HotBrain<Fact, Deed>,
    guards: Vec<(RunState, Body)>,
}

impl Game {
    fn new(guards: usize) -> Self {
        Self::with(GUARD, guards)
    }

    fn with(text: &str, guards: usize) -> Self {
        let brain = brain(text);
        Self {
            recorder: Recorder::new(),
            guards: vec![(brain.spawn(), Body::default()); guards],
            brain,
        }
    }

    fn frame(&mut self) {
        self.recorder.accept_edits("guard", &mut self.brain);
        if self.recorder.begin_frame_unless_paused() {
            self.tick_all();
        }
    }

    fn tick_all(&mut self) {
        for (number, (state, body)) in (0..).zip(&mut self.guards) {
            self.recorder.of("guard", number, &self.brain).tick(state, body, TICK).unwrap();
        }
    }

    fn play(&mut self, frames: u64) {
        (0..frames).for_each(|_| self.frame());
    }

    /// Each guard sees the thief in two frames of every `period`, all at different times.
    fn play_busily(&mut self, frames: std::ops::Range<u64>, period: u64) {
        for frame in frames {
            for (number, (_, body)) in (0..).zip(&mut self.guards) {
                body.facts =
                    Vec::from_iter(((frame + number) % period < 2).then_some(Fact::SeesThief));
            }
            self.frame();
        }
    }

    fn tell(&mut self, guard: usize, facts: &[Fact]) {
        self.guards[guard].1.facts = facts.into();
    }

    fn why(&self, guard: u64) -> String {
        self.recorder.moment("guard", guard).unwrap().why()
    }
}

/// A seeded stream of numbers below `bound`.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut count = seed << 32;
    move |bound| {
        count += 1;
        (ai_core::engine::mix(count) % bound as u64) as usize
    }
}

/// `bytes` with a few changed. Each block keeps a right checksum, or it would be refused unread.
fn mutated(bytes: &[u8], seed: u64) -> Vec<u8> {
    let (mut bytes, mut roll) = (bytes.to_vec(), dice(seed));
    for _ in 0..=roll(3) {
        let at = 12 + roll(bytes.len() - 12);
        bytes[at] = [0, 1, 0xff, bytes[at].wrapping_add(1), roll(256) as u8][roll(5)];
    }
    let mut at = 12;
    while let Some(length) =
        bytes.get(at..at + 4).map(|own| u32::from_le_bytes(own.try_into().unwrap()))
        && let Some(contents) = bytes.get(at + 8..at + 8 + length as usize)
    {
        let checksum = crc32fast::hash(contents).to_le_bytes();
        bytes[at + 4..at + 8].copy_from_slice(&checksum);
        at += 8 + length as usize;
    }
    bytes
}
