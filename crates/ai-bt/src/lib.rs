#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

#[cfg(feature = "bonsai")]
mod bonsai;
mod error;
#[cfg(feature = "files")]
mod files;
mod handover;
mod jumps;
mod kind;
mod node;
mod nodes;
mod program;
#[cfg(feature = "verify")]
mod provable;
mod run;
#[cfg(feature = "sisters")]
pub mod sisters;
mod tree;

#[cfg(feature = "rayon")]
pub use ai_core::par_tick;
#[cfg(feature = "verify")]
pub use ai_core::verify;
pub use ai_core::{
    Agent, Brain, Cause, Edge, EdgeKind, Form, Guard, Handover, Mind, Note, Observer, Outline,
    Part, Phase, Place, Refusal, RunState, Shape, Site, Status, Turn, WrongState, is, limits, not,
};
#[cfg(feature = "bonsai")]
pub use bonsai::{BadTime, Bonsai, BonsaiState, CannotLower};
pub use error::{BuildError, Fault};
pub use node::{Abort, Branch, Node};
pub use nodes::{
    act, branch, check, cooldown, delay, during, fail, fallback, finally, force_failure,
    force_success, forever, idle, if_else, interrupt, invert, keep_running, memory_sequence, once,
    otherwise, parallel, parallel_all, perform, priority, quorum, race, reactive_fallback,
    reactive_sequence, repeat, retry, run_once, sequence, shuffled_fallback, shuffled_sequence,
    subtree, succeed, timeout, utility, wait, weighted, while_else,
};
pub use tree::Tree;
#[cfg(feature = "files")]
pub use {
    ai_core::text::{CannotWrite, Leaf, Port, Problem, Source},
    files::TreeFile,
};
