//! What `verify`, `prove` and `check --deep` share.

use std::{path::Path, time::Duration};

use ai_core::{
    text::{Problem, Source},
    verify::{Statement, Verifier},
};
use clap::Args;
use lab::{Script, check_writable, write_atomically};

use crate::error::Error;

#[derive(Args)]
pub struct ProofFlags {
    /// Allow only the ticks in which this holds: "!(Near && Far)", "!Failed('Walk')", "0 <= health <= 100"
    #[arg(long, value_name = "GUARD")]
    pub assume: Vec<String>,
    /// The tick length in seconds, such as 0.05 or 1/60 [default: 0.1, or the scene's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    dt: Option<Duration>,
    /// Answer "undecided" past this many states
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_states: usize,
    /// Assume that no event comes from outside
    #[arg(long)]
    pub no_events: bool,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let seconds =
        top.parse::<f64>().ok().zip(bottom.parse::<f64>().ok()).map(|(top, bottom)| top / bottom);
    let seconds = seconds.filter(|seconds| (1e-9..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, such as 0.1")
}

impl ProofFlags {
    pub fn dt(&self, of_scene: Option<Duration>) -> Duration {
        self.dt.or(of_scene).unwrap_or(Script::DEFAULT_DT)
    }

    /// Without the assumptions.
    pub fn verifier(&self, dt: Duration) -> Verifier {
        let verifier = Verifier::new().tick_length(dt).most_states(self.max_states);
        if self.no_events { verifier.without_events() } else { verifier }
    }

    pub fn assumptions(&self) -> Vec<Statement> {
        self.assume.iter().map(|own| Statement::new(own, true)).collect()
    }
}

/// Refuses a `--script` that cannot be written, before the proof begins.
pub fn check_script_path(path: &Path) -> Result<(), Error> {
    // `trace` reads from the same flag, so people will name a file that they mean to keep.
    if path.exists()
        && !(path.is_file() && Source::read(path).and_then(|old| Script::read(&old)).is_ok())
    {
        let message = "--script writes this file, and what is there is not a script";
        return Err(Problem::in_file(path, message).into());
    }
    Ok(check_writable(path)?)
}

/// `finding` is what the script shows, for an error.
pub fn write_script(path: &Path, script: &Script, finding: &str) -> Result<(), Error> {
    let text = serde_json::to_string_pretty(script)?;
    Source::decode(path, text.as_bytes()).and_then(|own| Script::read(&own)).map_err(|why| {
        let message =
            format!("{finding}, but `trace` could not replay the script: {}", why.message());
        Problem::in_file(path, message).with_help("a longer --dt makes it shorter")
    })?;
    Ok(write_atomically(path, text.as_bytes())?)
}
