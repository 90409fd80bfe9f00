//! Backends, lockstep, swapping and saves for any scene of Sisters.
//!
//! A [`Scene`] is a world, and its [`Cast`] gives each role a tree and a chart. A [`Setup`] adds a
//! scenario, and starts a [`Game`] on any [`Backend`]. A [`Lockstep`] plays several side by side.
//! [`SceneInfo`], [`AnySetup`] and [`AnyGame`] are the same things with the scene's type erased.
//! A [`Timeline`] is a lockstep that can go back, and a [`Save`] is one in a file.
//!
//! ```
//! use lab::{Backend, Lockstep, Who};
//!
//! let house = lab::scenes()[0].open(None)?;
//! let mut sides = Lockstep::new(&*house, 7, &[Backend::Fsm, Backend::Bt])?;
//! for tick in 0..600 {
//!     if tick == 250 {
//!         sides.swap(0, Who::Everyone, Backend::BtCompiled)?;
//!     }
//!     sides.step();
//! }
//! assert_eq!(sides.difference(), None);
//! # Ok::<(), lab::Error>(())
//! ```

mod error;
mod game;
mod house;
mod report;
mod save;
mod scene;
mod timeline;

pub use ai_core::{Lang, Phrase};
pub use ai_draw::{Align, Color, Figure, Mark, Picture, Point, Rect, Stroke, diagram, text_width};
pub use ai_tools::{BrainFile, Reason, Script, Step, Thought, TraceLine, UntypedBrain};
pub use error::Error;
pub use game::{
    Game,
    any_game::{AnyGame, Who},
    backend::Backend,
    brains::Cast,
    lockstep::{Choice, Difference, Lockstep},
    recording::{Change, Recording},
    setup::{AnySetup, Setup},
    trial::{Outcome, Trial},
};
pub use house::{Sisters, cast::scenes};
pub use report::Report;
pub use save::Save;
pub use scene::{
    Activity, Gauge, Profile, Role, Scene, Term, View, Wording,
    cells::{Cells, Glyph},
    info::SceneInfo,
    input::{Control, Input, Key},
    parameter::Parameter,
};
pub use timeline::{Breakpoint, Hit, LogLine, Sample, Stepped, Timeline};
/// For the program, the viewer and the lessons. Not part of the public API.
#[doc(hidden)]
pub use {
    ai_tools::atomic::{check_writable, write_atomically},
    scene::pen,
};

/// The code in the manual is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/trees.md")]
#[doc = include_str!("../../../docs/data.md")]
#[doc = include_str!("../../../docs/charts.md")]
#[doc = include_str!("../../../docs/chart-data.md")]
#[doc = include_str!("../../../docs/events.md")]
#[doc = include_str!("../../../docs/nesting.md")]
#[doc = include_str!("../../../docs/model.md")]
#[doc = include_str!("../../../docs/patching.md")]
#[doc = include_str!("../../../docs/debugging.md")]
#[doc = include_str!("../../../docs/files.md")]
#[doc = include_str!("../../../docs/proof.md")]
#[doc = include_str!("../../../docs/convert.md")]
#[doc = include_str!("../../../docs/scheduling.md")]
struct Manual;
