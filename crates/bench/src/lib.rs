//! Workloads, each written for several engines so that all make the same calls.

pub mod heap;
pub mod large;
pub mod npc;
pub mod patching;
mod population;
pub mod proving;
pub mod recording;
pub mod scripted;
mod world;

pub use population::{Contender, Population};
