//! Diagrams of any behaviour tree or statechart, laid out automatically.
//!
//! A [`Diagram`](diagram::Diagram) paints itself as a [`Picture`]: plain shapes that any renderer
//! can draw, or that become SVG. Nothing here needs a window.
//!
//! ```
//! use ai_bt::*;
//!
//! let guard = Tree::new(priority([once("noise", act("search")), otherwise(act("patrol"))]))?;
//! assert!(ai_draw::diagram::svg(&guard.outline()).contains(">patrol</text>"));
//! # Ok::<(), BuildError>(())
//! ```

pub mod diagram;
mod picture;
#[doc(hidden)]
pub mod strings;

pub use ai_core::Lang;
pub use picture::{Align, Color, Figure, Mark, Picture, Point, Rect, Stroke, text_width};
