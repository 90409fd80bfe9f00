//! The contract between a game and its brains.
//!
//! A game implements [`Agent`]: it answers conditions and runs actions. A behaviour tree
//! (`ai-bt`) or a statechart (`ai-fsm`) is a [`Brain`] that decides which action runs when. Both
//! engines re-export all that a game needs from here.
//!
//! What these pages do not show is shared by the crates of this workspace, and may change.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | Saving run states, handovers, blueprints and guards |
//! | `files` | The module `text`, for reading files. Needs `std` |
//! | `generate` | `Generator`, which writes a brain as Rust, and what that code needs to run |
//! | `rayon` | `par_tick`, which ticks a slice of agents on all cores. Needs `std` |
//! | `verify` | The module `verify`, which proves rules about a brain, and two brains equal. Needs `std` |
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

mod agent;
mod any_brain;
mod brain;
pub mod data;
#[doc(hidden)]
pub mod engine;
mod format;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "generate")]
#[doc(hidden)]
pub mod generated;
mod guard;
mod handover;
mod hot_brain;
mod inner;
mod language;
pub mod limits;
mod mind;
mod model;
mod observer;
#[cfg(feature = "rayon")]
mod parallel;
mod patch;
mod schedule;
mod state;
#[cfg(feature = "files")]
pub mod text;
#[cfg(feature = "verify")]
pub mod verify;
#[cfg(feature = "serde")]
mod version;

pub use agent::{Agent, Status, Turn};
pub use any_brain::AnyBrain;
pub use brain::Brain;
pub use format::Format;
pub use guard::{Guard, is, not};
pub use handover::{Handover, Phase, Place};
pub use hot_brain::HotBrain;
pub use inner::Inner;
pub use language::{Lang, Phrase};
pub use mind::Mind;
pub use model::{Edge, EdgeKind, Form, Id, Outline, Part, Shape, TriggerKind};
pub use observer::{Cause, Note, Observer, Refusal, Site};
#[cfg(feature = "rayon")]
pub use parallel::par_tick;
pub use patch::{Edit, EditKind, Loss, LossKind, Patch};
pub use schedule::{ScheduleError, Scheduler};
pub use state::{PostError, RunState, WrongState};
#[cfg(feature = "generate")]
pub use {
    generate::{CannotGenerate, Generator},
    generated::{Generated, GeneratedState},
};
