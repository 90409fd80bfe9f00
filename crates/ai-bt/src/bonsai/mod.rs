//! bonsai-bt, both ways: its trees on our runner, and ours on its runtime.

mod convert;
mod hooks;
mod leaves;
mod lower;
mod runner;

pub use convert::BadTime;
#[cfg(feature = "files")]
pub(crate) use convert::convert;
pub use lower::CannotLower;
pub use runner::{Bonsai, BonsaiState};
