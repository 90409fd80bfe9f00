#![doc = include_str!("../README.md")]

mod asset;
mod brains;
#[cfg(feature = "debug")]
mod debugger;
mod entity;
mod event;
mod loader;
mod plugin;
mod retry;
mod schedule;
mod state;
mod version;

pub use ai_core::{Agent, PostError, RunState, Status, Turn, data};
#[cfg(feature = "debug")]
pub use ai_debug as debug;
pub use asset::{BrainAsset, Leaf};
pub use brains::Brains;
#[cfg(feature = "debug")]
pub use debugger::{BrainDebugPlugin, BrainDebugger};
pub use entity::EntityHandle;
pub use event::BrainEvent;
pub use plugin::{BrainPlugin, BrainSystems};
pub use schedule::BrainSchedule;
pub use state::{BrainState, SavedBrainState};
pub use {ai_bt as bt, ai_fsm as fsm};
