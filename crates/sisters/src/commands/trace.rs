//! `sisters trace`: a tree or a chart, run on a script.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use ai_core::{
    AnyBrain, Brain, Refusal, RunState, limits,
    text::{Leaf, Problem, Source},
};
use ai_debug::Recorder;
use ai_tools::Through;
use clap::Args;
use lab::{BrainFile, Script};

use crate::{
    error::{Error, Verdict},
    output::{Output, progress, warn},
};

#[derive(Args)]
pub struct Trace {
    /// A tree or a chart
    file: PathBuf,
    /// A JSON array of steps, such as [{"true": ["Hungry"], "success": ["Walk"]}, {"event": "noise"}]
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    /// The tree to run, if not the file's main one
    #[arg(long, value_name = "ID")]
    tree: Option<String>,
    /// Run unknown composites as sequences, unknown decorators as nothing, and absent subtrees as actions
    #[arg(long)]
    stand_ins: bool,
    /// Write a recording, for `sisters inspect`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// Makes each tick or event of a trace one frame of a recording, whose one agent is called after the file.
pub struct Recording {
    recorder: Recorder,
    kind: String,
}

impl Recording {
    /// One of the brain in `file`, which is written to `path`.
    pub fn new(file: &Path, path: &Path) -> Result<Self, Error> {
        let (recorder, kind) =
            (Recorder::new(), file.file_stem().unwrap_or_default().to_string_lossy());
        recorder.name(&kind, 0, &kind);
        recorder.write_to(path)?;
        Ok(Self { recorder, kind: kind.into_owned() })
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.recorder.flush()?)
    }
}

impl Through for Recording {
    fn next_step<'a>(
        &'a self,
        brain: &'a AnyBrain<Leaf, Leaf>,
    ) -> impl Brain<Condition = Leaf, Action = Leaf, State = RunState> + 'a {
        self.recorder.begin_frame();
        self.recorder.of(&self.kind, 0, brain)
    }
}

impl Trace {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let mut file = BrainFile::parse(&Source::read(&self.file)?)?;
        let script = Script::read(&Source::read(&self.script)?)?;
        match &mut file {
            BrainFile::Tree(file) if self.stand_ins => file.use_stand_ins().iter().for_each(warn),
            BrainFile::Chart(_) if self.tree.is_some() => {
                return Err(Problem::in_file(
                    &self.file,
                    "this is a chart, and `--tree` picks a tree",
                )
                .into());
            }
            _ => {}
        }
        let (brain, warnings) = file.for_script(&script, self.tree.as_deref())?;
        script.check_reloads(&brain)?;
        warnings.iter().chain(&script.warnings(&brain)).for_each(warn);

        let recording =
            self.record.as_ref().map(|path| Recording::new(&self.file, path)).transpose()?;
        let lines: Box<dyn Iterator<Item = _>> = match &recording {
            Some(recording) => Box::new(brain.trace_through(&script, recording)),
            None => Box::new(brain.trace(&script)),
        };

        // Lines that scroll by show progress enough, and a bar would get in among them.
        let bar = (!io::stdout().is_terminal()).then(|| progress(script.steps() as u64, "steps"));
        for (index, line) in lines.enumerate() {
            out.json(&line)?;
            bar.iter().for_each(|bar| bar.set_position(index as u64));
            // A tree only waits for the next tick, but a chart has dropped what it had left to do.
            if line.status.is_none() && line.refused.contains(&Refusal::TooManySteps) {
                let when = if index == 0 { "its start".into() } else { format!("step {index}") };
                let message = format!(
                    "{when} takes more than the limit of {} transitions",
                    limits::STEPS_PER_TICK
                );
                return Err(Problem::in_file(&self.file, message).into());
            }
        }
        recording.map(Recording::finish).transpose()?;
        Ok(Verdict::Fine)
    }
}
