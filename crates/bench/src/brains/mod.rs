//! The workloads as trees and charts. The build script has this module too, and generates code from them.

pub mod large;
pub mod npc;
pub mod scripted;

use std::time::Duration;

/// One tick. bonsai counts it as 1.0, which keeps its floats exact.
pub const TICK: Duration = Duration::from_millis(100);

/// An action of one layer.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Deed {
    pub layer: u8,
    pub action: u8,
}
