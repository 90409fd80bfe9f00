#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

#[cfg(feature = "generate")]
#[doc(hidden)]
#[path = "generated/mod.rs"]
pub mod __generated;
#[cfg(feature = "bonsai")]
mod bonsai;
mod error;
#[cfg(feature = "files")]
mod formats;
#[cfg(feature = "generate")]
mod generate;
pub mod model;
mod nodes;
mod patch;
mod run;
#[cfg(feature = "sisters")]
pub mod sisters;
mod tree;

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
#[cfg(feature = "bonsai")]
pub use bonsai::{BadTime, Bonsai, BonsaiState, CannotLower};
pub use error::{BuildError, Fault};
#[cfg(feature = "files")]
#[doc(hidden)]
pub use formats::NodeType;
pub use model::Node;
pub use nodes::{
    chains::{async_fallback, async_sequence, delay, fallback, if_else, memory_sequence, sequence},
    conditions::{Outcome, precondition},
    custom::{CustomNode, CustomTick, Keep},
    decorators::{
        cooldown, cooldown_for, finally, force_failure, force_success, invert, run_once, subtree,
    },
    events::{on_event, on_event_if, wait_for_event, wait_for_event_if},
    leaves::{act, check, fail, idle, perform, run_brain, succeed, wait, wait_between, wait_for},
    loops::{forever, keep_running, repeat, retry},
    parallels::{parallel, parallel_all, quorum, race},
    picks::{
        reactive_utility, shuffled_fallback, shuffled_sequence, utility, utility_by, weighted,
    },
    priorities::{Abort, Branch, branch, during, once, otherwise, priority},
    reactive::{interrupt, reactive_fallback, reactive_sequence, timeout, while_else},
    scripts::{for_each, scoped, script, switch, unset, was_updated},
    settings::Setting,
    upkeep::{reset, service, try_catch, with_clean_up},
};
pub use patch::Blueprint;
pub use tree::{Tree, tree_format, tree_format_with};
#[cfg(feature = "files")]
pub use {
    ai_core::text::{CannotWrite, Leaf, Port, Problem, Source},
    formats::TreeFile,
};
