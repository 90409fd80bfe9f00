//! What the model of a tree and the model of a chart have in common.

mod id;
pub mod nested;
mod outline;
#[cfg(feature = "serde")]
mod saved_guard;

pub use id::Id;
pub use outline::{Edge, EdgeKind, Form, Outline, Part, Shape, TriggerKind};
