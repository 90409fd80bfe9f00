//! What the commands that open a window share.

use std::{
    process,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use viewer::Stage;

use crate::{
    error::{BAD_INPUT, Error, Verdict},
    output::progress,
};

/// How long a display may take to open a window.
const PATIENCE: Duration = Duration::from_secs(15);
const HELP: &str = "`sisters run`, `compare` and `trace` need no window";

pub fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str, least| text.parse().ok().filter(|side| (least..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w, 640).zip(side(h, 360)));
    sides.ok_or("expected a width and a height from 640x360 to 8192x8192")
}

/// How a command ends whose window has.
pub fn verdict(outcome: Result<(), viewer::Error>) -> Result<Verdict, Error> {
    match outcome {
        Ok(()) => Ok(Verdict::Fine),
        Err(error @ viewer::Error::NoWindow(_)) => {
            Err(Error::new(format!("{error}\n help: {HELP}")))
        }
        Err(error) => Err(error.into()),
    }
}

/// Shows a bar while ticks are played, and then keeps an eye on the window until it is open.
pub fn follow_stages() -> impl FnMut(Stage) {
    let (mut bar, mut waiting) = (None, None);
    move |stage| match stage {
        Stage::Playing { tick, end, .. } => {
            let bar = bar.get_or_insert_with(|| progress(end, "ticks"));
            bar.set_length(end);
            bar.set_position(tick);
        }
        Stage::Opening => {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || give_up_unless_hung_up(&receiver));
            bar = None;
            waiting.replace(sender);
        }
        Stage::Open => drop(waiting.take()),
        _ => {}
    }
}

/// Xlib waits for ever on a display that takes the call and says nothing, and cannot be interrupted.
fn give_up_unless_hung_up(line: &Receiver<()>) {
    if line.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        let why = format!("the display does not answer within {} seconds", PATIENCE.as_secs());
        Error::new(format!("{}\n help: {HELP}", viewer::Error::NoWindow(why))).report();
        process::exit(BAD_INPUT.into());
    }
}
