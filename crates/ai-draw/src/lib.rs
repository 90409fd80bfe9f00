#![doc = include_str!("../README.md")]

pub mod diagram;
mod picture;
#[doc(hidden)]
pub mod strings;

pub use ai_core::Lang;
pub use picture::{Align, Color, Figure, Mark, Picture, Point, Rect, Stroke, text_width};
