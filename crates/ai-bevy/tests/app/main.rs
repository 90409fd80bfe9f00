//! The plugin in a real `App`, with no window. One binary, since linking Bevy is slow.

mod agents;
#[cfg(feature = "debug")]
mod debugger;
mod events;
mod files;
mod game;
mod schedule;
mod time;
