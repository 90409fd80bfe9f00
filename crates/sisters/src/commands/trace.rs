//! `sisters trace`: a tree or a chart, run on a script.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use ai_core::{
    Refusal, limits,
    text::{Problem, Source},
};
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

        // Lines that scroll by show progress enough, and a bar would get in among them.
        let bar = (!io::stdout().is_terminal()).then(|| progress(script.steps() as u64, "steps"));
        for (index, line) in brain.trace(&script).enumerate() {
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
        Ok(Verdict::Fine)
    }
}
