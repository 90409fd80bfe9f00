#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

#[cfg(feature = "generate")]
#[doc(hidden)]
#[path = "generated/mod.rs"]
pub mod __generated;
mod chart;
mod error;
#[cfg(feature = "files")]
mod formats;
#[cfg(feature = "generate")]
mod generate;
pub mod model;
mod patch;
#[doc(hidden)]
mod run;
#[cfg(feature = "sisters")]
pub mod sisters;

#[cfg(feature = "rayon")]
pub use ai_core::par_tick;
#[cfg(feature = "verify")]
pub use ai_core::verify;
pub use ai_core::{
    Agent, AnyBrain, Brain, Cause, Edge, EdgeKind, Edit, EditKind, Form, Format, Guard, Handover,
    HotBrain, Loss, LossKind, Mind, Note, Observer, Outline, Part, Patch, Phase, Place, PostError,
    Refusal, RunState, ScheduleError, Scheduler, Shape, Site, Status, Turn, WrongState, data, is,
    limits, not,
};
#[cfg(feature = "generate")]
pub use ai_core::{CannotGenerate, Generated, GeneratedState, Generator};
pub use chart::{Chart, chart, chart_format};
pub use error::{BuildError, Fault};
#[cfg(feature = "files")]
#[doc(hidden)]
pub use formats::{GAME, SCXML};
pub use model::{
    Model as Builder,
    name::Name,
    state::{State, deep_history, failed_state, final_state, history, parallel, state},
    transition::{
        Transition, after, always, on, on_done, on_event, on_failure, on_finish, on_success, when,
    },
};
pub use patch::Blueprint;
#[cfg(feature = "files")]
pub use {
    ai_core::text::{CannotWrite, Leaf, Port, Problem, Source},
    formats::{ChartFile, NoSuchName},
};
