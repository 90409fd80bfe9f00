//! `sisters inspect`: the debugger.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::{
    Args, ValueEnum,
    builder::{OsStringValueParser, TypedValueParser},
};
use lab::Lang;
use viewer::{DebuggerOptions, Lens, Subject};

use crate::{
    error::{Error, Verdict},
    game_flags::{brain, languages, system_language},
    window::{follow_stages, size, verdict},
};

#[derive(Args)]
pub struct Inspect {
    /// A recording
    #[arg(required_unless_present = "connect", conflicts_with_all = ["connect", "brain"])]
    file: Option<PathBuf>,
    /// Attach to a running game: a port, a host, or both [default: 127.0.0.1:7744]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "127.0.0.1", value_parser = address)]
    connect: Option<SocketAddr>,
    /// Send this brain to the agents of a kind, and again whenever it is saved. May be repeated
    #[arg(long, value_name = "KIND=FILE", value_parser = OsStringValueParser::new().try_map(brain))]
    brain: Vec<(String, PathBuf)>,
    /// Begin with this agent: its name, or its kind and number as in guard#12
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Begin at this tick, and not at the last
    #[arg(long, value_name = "TICK")]
    at: Option<u64>,
    /// Begin with the heat view
    #[arg(long, value_name = "BY")]
    heat: Option<Heat>,
    /// Save one frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The size of the window
    #[arg(long, value_name = "WxH", default_value = "1600x900", value_parser = size)]
    size: (u16, u16),
    /// The language of the window. The default follows the system's
    #[arg(long, default_value = system_language(), value_parser = languages())]
    lang: Lang,
}

#[derive(Clone, Copy, ValueEnum)]
enum Heat {
    Runs,
    Time,
    Cpu,
}

/// Of a name's addresses it takes one for IPv4, since a game listens there unless it is told.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let found = if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let port = text.parse().or(Err("a port is a number from 1 to 65535"))?;
        Ok(vec![(Ipv4Addr::LOCALHOST, port).into()].into_iter())
    } else if text.contains(':') && text.parse::<IpAddr>().is_err() {
        text.to_socket_addrs()
    } else {
        (text, ai_debug::PORT).to_socket_addrs()
    };
    let found = found.map_err(|error| format!("expected a port, a host or HOST:PORT: {error}"))?;
    found
        .filter(|own| own.port() != 0)
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or("no game listens at port 0".into())
}

impl Inspect {
    pub fn run(self) -> Result<Verdict, Error> {
        let subject = self
            .connect
            .map_or_else(|| Subject::Recording(self.file.unwrap_or_default()), Subject::Game);
        let mut options = DebuggerOptions::new(subject);
        (options.brain_files, options.agent, options.at) = (self.brain, self.agent, self.at);
        (options.screenshot, options.size, options.lang) = (self.screenshot, self.size, self.lang);
        options.lens = match self.heat {
            None => Lens::Live,
            Some(Heat::Runs) => Lens::Runs,
            Some(Heat::Time) => Lens::Time,
            Some(Heat::Cpu) => Lens::Cpu,
        };
        options.on_stage = Box::new(follow_stages());
        verdict(viewer::inspect(options))
    }
}
