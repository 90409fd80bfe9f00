//! The command line.

use std::{path::PathBuf, str::FromStr};

pub const USAGE: &str = "\
usage: boss [FLAGS]
  --brain FILE   The boss's brain, in place of the boss.scxml beside the source
  --headless     No window: an autopilot plays fight after fight, in real time
  --frames N     The same at full speed, for N frames
  --listen PORT  Lets the debugger attach. 0 picks a port
  --record FILE  Writes a recording for the debugger";

#[derive(Default)]
pub struct Options {
    pub brain: PathBuf,
    pub headless: bool,
    pub frames: Option<u64>,
    pub listen: Option<u16>,
    pub record: Option<PathBuf>,
    pub help: bool,
}

impl Options {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let brain = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/boss/boss.scxml").into();
        let mut options = Self { brain, ..Self::default() };
        while let Some(flag) = words.next() {
            match flag.as_str() {
                "--brain" => options.brain = value(&flag, "a file", words.next())?,
                "--headless" => options.headless = true,
                "--frames" => options.frames = Some(value(&flag, "a whole number", words.next())?),
                "--listen" => options.listen = Some(value(&flag, "a port", words.next())?),
                "--record" => options.record = Some(value(&flag, "a file", words.next())?),
                "--help" | "-h" => options.help = true,
                _ => return Err(format!("unknown flag `{flag}`\n{USAGE}")),
            }
        }
        Ok(options)
    }
}

fn value<T: FromStr>(flag: &str, wanted: &str, word: Option<String>) -> Result<T, String> {
    let word =
        word.filter(|word| !word.starts_with("--")).ok_or(format!("{flag} needs {wanted}"))?;
    word.parse().map_err(|_| format!("{flag} needs {wanted}, not `{word}`"))
}
