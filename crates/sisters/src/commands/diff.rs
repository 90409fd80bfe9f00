//! `sisters diff`: what an edit does to a brain, and what running agents would lose by it.

use std::path::PathBuf;

use ai_core::text::{Source, printable};
use clap::Args;
use lab::BrainFile;
use serde_json::json;

use crate::{
    error::{Error, Verdict},
    output::Output,
};

#[derive(Args)]
pub struct Diff {
    /// The tree or the chart that agents are running
    old: PathBuf,
    /// The edited one
    new: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let parse = |path| BrainFile::parse(&Source::read(path)?);
        let (old, new) = (parse(&self.old)?, parse(&self.new)?);
        let conditions = [old.conditions(), new.conditions()].concat();
        let (old, new) = (old.untyped(&conditions)?, new.untyped(&conditions)?);
        let patch = new.patch_from(&old).ok_or(Error::new(
            "one of these is a tree and the other a chart, so neither is an edit of the other\n \
             help: `sisters verify` tells whether they decide alike",
        ))?;
        let (edits, risks) = (patch.edits(), patch.risks());
        if self.json {
            out.json(&json!({"edits": edits, "risks": risks}))?;
        } else if edits.is_empty() {
            writeln!(out, "They are the same brain.");
        } else {
            edits.iter().for_each(|edit| writeln!(out, "{}", printable(&edit.to_string())));
            match risks.is_empty() {
                true => writeln!(out, "\nRunning agents lose nothing."),
                false => writeln!(out, "\nDepending on where it is, a running agent loses"),
            }
            risks.iter().for_each(|risk| writeln!(out, "  {}", printable(&risk.to_string())));
        }
        Ok(if edits.is_empty() { Verdict::Fine } else { Verdict::Different })
    }
}
