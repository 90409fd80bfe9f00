//! Variables, values and expressions.
//!
//! A brain's own variables live in each agent's [`RunState`](crate::RunState). A [`Var`] names one,
//! and an [`Expr`] reads and writes them. An action or a condition reaches them through its ports,
//! with the [`Context`] that [`Agent::run_with`](crate::Agent::run_with) and its kin are given.
//!
//! An [`Event`] carries a payload, which the brain that hears it reads as a variable.
//!
//! The game's own variables stay in the game. Each is one of its conditions, whose
//! [`value`](crate::Agent::value) is read with [`value_of`].
//!
//! ```
//! use ai_core::{data::*, not};
//!
//! #[derive(Debug)]
//! enum Fact { Health, Cornered }
//! const AMMO: Var<u32> = Var::new("ammo");
//!
//! let retreat = (AMMO.below(3) | value_of(Fact::Health).at_most(20)) & not(Fact::Cornered);
//! assert_eq!(retreat.to_string(), "(ammo < 3 || Health <= 20) && !Cornered");
//! assert_eq!(AMMO.add::<Fact>(6).to_string(), "ammo += 6");
//! ```

mod build;
mod context;
mod convert;
#[doc(hidden)]
pub mod ecmascript;
mod error;
pub(crate) mod evaluate;
pub(crate) mod event;
mod expr;
mod function;
mod operator;
mod print;
#[cfg(feature = "serde")]
pub(crate) mod saved;
pub(crate) mod short_cuts;
pub(crate) mod vague;
mod value;
mod var;
pub(crate) mod variables;

pub use build::{Operand, value_of};
pub use context::Context;
pub use convert::Data;
pub use error::DataError;
pub use event::Event;
pub use expr::{Expr, Term};
pub use function::Function;
pub use operator::Operator;
pub use value::{SharedText, Value};
pub use var::{Binding, Input, Output, Var};
#[doc(hidden)]
pub use {expr::Usage, operator::Dialect};

#[doc(inline)]
pub use crate::__impl_data as impl_data;
