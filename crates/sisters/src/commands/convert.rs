//! `sisters convert`: a tree as a chart, or a chart as a tree.

use std::{path::PathBuf, time::Duration};

use ai_core::{
    Form,
    text::{Problem, Source},
};
use ai_tools::Twin;
use clap::{Args, ValueEnum};
use lab::BrainFile;

use crate::{
    error::{Error, Verdict},
    output::{Output, spinner, warn},
    proof_flags::seconds,
};

#[derive(Args)]
pub struct Convert {
    /// A tree or a chart
    file: PathBuf,
    /// The form to print it in
    #[arg(long, value_name = "FORM")]
    to: Target,
    /// The tick length in seconds at which the result is proved equal
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.1")]
    dt: Duration,
    /// Give up the proof past this many pairs of states
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    max_states: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// SCXML
    Chart,
    /// BehaviorTree.CPP XML
    Tree,
}

impl Convert {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let source = Source::read(&self.file)?;
        let is_tree = BrainFile::parse(&source)?.form() == Form::Tree;
        if is_tree == (self.to == Target::Tree) {
            let [form, other] = if is_tree { ["tree", "chart"] } else { ["chart", "tree"] };
            let problem = Problem::in_file(&self.file, format!("this is a {form} already"));
            return Err(problem.with_help(format!("did you mean `--to {other}`?")).into());
        }
        let twin = (spinner("converting"), Twin::of(&source, self.dt, self.max_states)?).1;
        for rule in &twin.dropped_rules {
            warn(&Problem::in_file(
                &self.file,
                format!(
                    "`{rule}` is left out, since it names what the result has under another name or not at all"
                ),
            ));
        }
        write!(out, "{}", twin.source.text());
        Ok(Verdict::Fine)
    }
}
