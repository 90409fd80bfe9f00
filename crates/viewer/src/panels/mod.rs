//! The panels that the demo and the debugger share. They know no scene: an agent comes to them as an
//! `ai_debug::Moment`.

pub mod agent;
pub mod bars;
pub mod camera;
pub mod diagram;
pub mod overlays;
pub mod strip;
pub mod style;
pub mod widgets;
