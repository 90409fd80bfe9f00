//! `sisters convert`: a tree as a chart, a chart as a tree, or either as Rust.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use ai_core::{
    AnyBrain, Form, Generator,
    generated::identifier,
    text::{Problem, Source, format::Unbound},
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
    /// For Rust: the name of the brain's type. By default it comes from the file's
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// For Rust: the game's enum of conditions
    #[arg(long, value_name = "PATH", default_value = "Condition")]
    condition_type: String,
    /// For Rust: the game's enum of actions
    #[arg(long, value_name = "PATH", default_value = "Action")]
    action_type: String,
    /// For Rust: a leaf that is a condition, where the file does not say so. May be given again
    #[arg(long, value_name = "NAME")]
    condition: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// SCXML
    Chart,
    /// BehaviorTree.CPP XML
    Tree,
    /// Code that needs no interpreter
    Rust,
}

impl Convert {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let source = Source::read(&self.file)?;
        if self.to == Target::Rust {
            write!(out, "{}", self.rust(&source)?);
            return Ok(Verdict::Fine);
        }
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

    fn rust(&self, source: &Source) -> Result<String, Problem> {
        let conditions = self.condition.iter().map(String::as_str);
        let brain: AnyBrain<Unbound, Unbound> = match BrainFile::parse(source)? {
            BrainFile::Tree(mut file) => {
                file.assume_conditions(conditions);
                file.tree()?.into()
            }
            BrainFile::Chart(mut file) => {
                file.assume_conditions(conditions);
                file.chart()?.into()
            }
            _ => return Err(Problem::in_file(&self.file, "this is neither a tree nor a chart")),
        };
        Generator::new(self.name.clone().unwrap_or_else(|| type_name(&self.file)))
            .with_types(&self.condition_type, &self.action_type)
            // No others can be read without the game.
            .with_custom_nodes("::ai_tools::nav2::all")
            .generate_untyped(&brain)
            .map_err(|why| Problem::in_file(&self.file, format!("cannot write it as Rust: {why}")))
    }
}

/// `NightGuard` for `night-guard.xml`.
fn type_name(file: &Path) -> String {
    let words = identifier(&file.file_stem().unwrap_or_default().to_string_lossy());
    let name: String = words.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    if name == "Self" { "Brain".into() } else { name }
}
