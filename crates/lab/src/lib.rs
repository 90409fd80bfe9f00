//! Backends, lockstep, swapping and diagrams for any scene of Sisters.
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

mod any_game;
mod atomic;
mod backend;
mod brain_file;
mod brains;
mod catalogue;
mod cells;
pub mod diagram;
mod error;
mod game;
mod input;
mod lockstep;
mod parameter;
mod picture;
mod recording;
mod report;
mod save;
mod scene;
mod scene_info;
mod script;
mod setup;
mod sisters;
mod thought;
mod timeline;
mod trial;
mod untyped;
mod why;

pub use any_game::{AnyGame, Who};
pub use assets::{Lang, Phrase};
/// For the program and the viewer. Not part of the public API.
#[doc(hidden)]
pub use atomic::{check_writable, write_atomically};
pub use backend::Backend;
pub use brain_file::BrainFile;
pub use brains::Cast;
pub use catalogue::scenes;
pub use cells::{Cells, Glyph};
pub use error::Error;
pub use game::Game;
pub use input::{Control, Input, Key};
pub use lockstep::{Choice, Difference, Lockstep};
pub use parameter::Parameter;
#[doc(hidden)]
pub use picture::pen;
pub use picture::{Align, Color, Figure, Mark, Picture, Point, Rect, Stroke, text_width};
pub use recording::{Change, Recording};
pub use report::Report;
pub use save::Save;
pub use scene::{Activity, Gauge, Profile, Role, Scene, Term, View, Wording};
pub use scene_info::SceneInfo;
pub use script::{Script, TraceLine};
pub use setup::{AnySetup, Setup};
pub use sisters::Sisters;

pub use thought::{Step, Thought};
pub use timeline::{Breakpoint, Hit, LogLine, Sample, Stepped, Timeline};
pub use trial::{Outcome, Trial};
pub use untyped::UntypedBrain;
pub use why::Reason;

/// The code in the manual is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/trees.md")]
#[doc = include_str!("../../../docs/charts.md")]
#[doc = include_str!("../../../docs/files.md")]
#[doc = include_str!("../../../docs/proof.md")]
struct Manual;
