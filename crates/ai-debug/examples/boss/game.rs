//! One frame of the game, with or without a window. All calls to the brain and the debugger are here.

use std::{error::Error, time::Duration};

use ai_debug::Recorder;
use ai_fsm::{Brain, HotBrain, Phase, Problem, RunState, data::Event};

use crate::{
    arena::{Arena, Input},
    boss::{Action, Condition},
    options::Options,
};

/// Its payload is the damage.
const HIT: Event<u32> = Event::new("hit");

pub struct Game {
    pub arena: Arena,
    /// Why the brain's files could not be read, until they are mended.
    pub problem: Option<Problem>,
    brain: HotBrain<Condition, Action>,
    state: RunState,
    recorder: Recorder,
}

impl Game {
    pub fn new(options: &Options) -> Result<Self, Box<dyn Error>> {
        let brain =
            HotBrain::open(&options.brain, &[ai_fsm::chart_format(), ai_bt::tree_format()])?;
        let recorder = Recorder::new();
        recorder.name("boss", 0, "The Warden");
        if let Some(path) = &options.record {
            recorder.write_to(path)?;
        }
        if let Some(port) = options.listen {
            println!("listening on {}", recorder.listen(port)?);
        }
        Ok(Self { arena: Arena::new(), problem: None, state: brain.spawn(), brain, recorder })
    }

    pub fn restart(&mut self) {
        self.arena = Arena::new();
        self.state = self.brain.spawn();
    }

    pub fn frame(&mut self, input: Input, dt: Duration) -> Result<(), Box<dyn Error>> {
        self.reload();
        self.recorder.accept_edits("boss", &mut self.brain);
        if !self.recorder.begin_frame_unless_paused() {
            return Ok(());
        }
        let brain = self.recorder.of("boss", 0, &self.brain);
        if let Some(damage) = self.arena.step(input, dt.as_secs_f32()) {
            brain.post_event(&mut self.state, &HIT, damage)?;
        }
        brain.tick(&mut self.state, &mut self.arena, dt)?;
        Ok(())
    }

    /// A broken file is no reason to stop: the last good brain goes on.
    fn reload(&mut self) {
        let Some(result) = self.brain.reload() else { return };
        match &result {
            Ok(edits) => edits.iter().for_each(|edit| eprintln!("{edit}")),
            Err(problem) => eprintln!("{problem}"),
        }
        self.problem = result.err();
    }

    /// The states and nodes that he is in, outermost first.
    pub fn active(&self) -> Vec<String> {
        let parts = self.brain.outline().parts;
        let active = self.brain.active(&self.state).unwrap_or_default();
        let running = active.into_iter().filter(|(_, phase)| *phase == Phase::Running);
        let labels = running.filter_map(|(part, _)| Some(parts.get(part)?.label.clone()));
        // A chart's root has no name.
        labels.filter(|label| !label.is_empty()).collect()
    }

    /// Each of the brain's variables, as `poise = 80`.
    pub fn variables(&self) -> Vec<String> {
        let variables = self.brain.variables(&self.state).unwrap_or_default();
        variables.iter().map(|(name, value)| format!("{name} = {value}")).collect()
    }
}
