//! One frame of the game, with or without a window. All calls to the brain and the debugger are here.

use std::{error::Error, path::PathBuf, time::Duration};

use ai_debug::Recorder;
use ai_fsm::{Brain, HotBrain, Phase, Problem, RunState, Source, data::Event};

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
    file: PathBuf,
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
        let (arena, file, state) = (Arena::new(), options.brain.clone(), brain.spawn());
        let game = Self { arena, problem: None, file, state, brain, recorder };
        game.watch_rules()?;
        Ok(game)
    }

    /// Those at the end of the brain's file.
    fn watch_rules(&self) -> Result<(), Problem> {
        self.recorder.watch_rules("boss", &self.brain, &Source::read(&self.file)?)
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
        self.recorder.take_breaches().iter().for_each(|breach| eprintln!("{breach}"));
        Ok(())
    }

    /// A broken file is no reason to stop: the last good brain goes on.
    fn reload(&mut self) {
        let Some(result) = self.brain.reload() else { return };
        result.iter().flatten().for_each(|edit| eprintln!("{edit}"));
        self.problem = result.and_then(|_| self.watch_rules()).err();
        self.problem.iter().for_each(|problem| eprintln!("{problem}"));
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
