//! The lab through its public API.

mod atomic;
mod diagrams;
mod formats;
mod lamp;
mod lockstep;
mod manual;
mod outlines;
mod saves;
mod scripts;
mod setup;
mod swaps;
mod timeline;
mod why;

use std::path::Path;

use lab::{Setup, Sisters};

const SCENARIOS: [&str; 2] = ["house", "classic"];

fn open(scenario: &str) -> Setup<Sisters> {
    Setup::open(Some(Path::new(scenario))).unwrap()
}
