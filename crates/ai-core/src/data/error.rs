//! Why a variable cannot be read or written, or an expression worked out.

use alloc::{format, string::String};
use core::fmt;

use super::Value;
use crate::{WrongState, limits};

/// Why a variable cannot be read or written, or an expression worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataError {
    /// The brain has no variable of this name.
    NoSuchVariable(String),
    /// This variable has no value yet.
    Unset(String),
    /// This variable is a payload or a system variable, or the game does not let it be written.
    ReadOnly(String),
    /// A value is not of the type that is needed. The text says which, and where.
    WrongType(String),
    /// A list or a record has no such item or field.
    NoSuchMember(String),
    /// Something was divided by zero.
    DivisionByZero,
    /// A number is infinite, or is no number.
    NotFinite,
    /// A value is beyond [`limits::VALUE_BYTES`] or [`limits::VALUE_DEPTH`].
    TooLarge,
    /// A chart's expression is not valid ECMAScript, or names what is not declared. The text says which.
    Invalid(String),
    /// The run state is another brain's.
    WrongState,
}

impl DataError {
    /// `value` was given where `wanted` is needed.
    #[doc(hidden)]
    #[cold]
    pub fn expected(wanted: &str, value: &Value) -> Self {
        Self::WrongType(format!("expected {wanted}, found {}", value.brief()))
    }

    /// The variable `name` holds `value`, which cannot be read as a `T`.
    #[cold]
    pub(crate) fn unreadable<T>(name: &str, value: &Value) -> Self {
        if !value.is_set() {
            return Self::Unset(name.into());
        }
        let (found, wanted) = (value.brief(), core::any::type_name::<T>());
        Self::WrongType(format!("`{name}` is {found}, which is no `{wanted}`"))
    }
}

impl From<WrongState> for DataError {
    fn from(_: WrongState) -> Self {
        Self::WrongState
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchVariable(name) => write!(out, "the brain has no variable `{name}`"),
            Self::Unset(name) => write!(out, "`{name}` has no value yet"),
            Self::ReadOnly(name) => write!(out, "`{name}` cannot be set to that"),
            Self::WrongType(why) | Self::Invalid(why) => out.write_str(why),
            Self::NoSuchMember(key) => write!(out, "there is no item or field {key}"),
            Self::DivisionByZero => out.write_str("division by zero"),
            Self::NotFinite => out.write_str("the number is not finite"),
            Self::TooLarge => write!(
                out,
                "the value is beyond the limit of {} KiB and {} levels",
                limits::VALUE_BYTES >> 10,
                limits::VALUE_DEPTH
            ),
            Self::WrongState => WrongState.fmt(out),
        }
    }
}

impl core::error::Error for DataError {}
