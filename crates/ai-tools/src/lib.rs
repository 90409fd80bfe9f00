//! Tools that work on any behaviour tree or statechart.
//!
//! A [`Diary`] listens to one agent's ticks, and a [`Reason`] says from that why it acts:
//!
//! ```
//! use ai_bt::*;
//! use ai_tools::{Diary, Lang, PlainNames, Reason};
//! # struct Guard;
//! # impl Agent for Guard {
//! #     type Condition = &'static str;
//! #     type Action = &'static str;
//! #     fn check(&self, _: &&str) -> bool { true }
//! #     fn run(&mut self, _: &&str, _: &mut Turn) -> Status { Status::Running }
//! # }
//! # let (mut guard, dt) = (Guard, std::time::Duration::from_millis(100));
//!
//! let tree = Tree::new(priority([once("noise", act("search")), otherwise(act("patrol"))]))?;
//! let (mut state, mut diary) = (tree.spawn(), Diary::new(24));
//! diary.begin(0);
//! tree.tick_with(&mut state, &mut guard, &mut Turn::first(dt), &mut diary)?;
//!
//! let reasons = Reason::from_thoughts(&diary.recall(), &tree.outline());
//! assert_eq!(reasons[0].sentence("Bo", &PlainNames, Lang::En), "Bo runs search, because noise holds.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the default feature `files`, a `BrainFile` reads a tree or a chart without its game, and a
//! `Script` plays it.

#[cfg(feature = "write")]
#[doc(hidden)]
pub mod atomic;
#[cfg(feature = "files")]
mod brain_file;
#[cfg(feature = "files")]
mod bundle;
#[cfg(feature = "files")]
mod convert;
#[cfg(feature = "edit")]
#[doc(hidden)]
pub mod edit;
#[cfg(feature = "files")]
pub mod nav2;
#[cfg(feature = "files")]
mod rule_book;
#[cfg(feature = "files")]
mod script;
#[doc(hidden)]
pub mod strings;
#[cfg(feature = "files")]
mod untyped;
mod why;

pub use ai_core::Lang;
pub use why::{Diary, Phrasebook, PlainNames, Reason, Score, Step, Thought, Watched};
#[cfg(feature = "files")]
pub use {
    brain_file::BrainFile,
    convert::Twin,
    rule_book::RuleBook,
    script::{Script, TraceLine},
    untyped::UntypedBrain,
};
#[cfg(feature = "files")]
#[doc(hidden)]
pub use {bundle::Bundle, script::trace::Through};
