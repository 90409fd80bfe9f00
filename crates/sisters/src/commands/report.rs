//! `sisters report`: the measured comparison of trees and charts.

use clap::{Args, ValueEnum};

use crate::{
    error::{Error, Verdict},
    game_flags::scenes,
    output::{Output, spinner},
};

#[derive(Args)]
pub struct Report {
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
    /// A plot of the edits for each change
    Svg,
}

impl Report {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let spinner = spinner("measuring and proving");
        let report = lab::Report::new(&scenes())?;
        drop(spinner);
        match if self.json { Format::Json } else { self.format } {
            Format::Text => write!(out, "{}", report.to_text()),
            Format::Markdown => write!(out, "{}", report.to_markdown()),
            Format::Json => out.json(&report)?,
            Format::Svg => write!(out, "{}", report.to_svg()),
        }
        Ok(Verdict::Fine)
    }
}
