//! Between a [`Value`] and a Rust type.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use super::Value;
use crate::engine::nanos;

/// A type that a variable can hold. [`impl_data!`](super::impl_data) implements it for an enum or a
/// struct. For a handle, write it by hand:
///
/// ```
/// use ai_core::data::{Data, Value};
///
/// struct Entity(u64);
///
/// impl Data for Entity {
///     fn to_value(&self) -> Value {
///         Value::Handle(self.0)
///     }
///
///     fn from_value(value: &Value) -> Option<Self> {
///         if let Value::Handle(bits) = value { Some(Self(*bits)) } else { None }
///     }
/// }
/// ```
pub trait Data: Sized {
    /// The value that stands for it.
    fn to_value(&self) -> Value;

    /// `None` if `value` is not one of this type, as 2.5 and -1 are not of `u32`.
    fn from_value(value: &Value) -> Option<Self>;
}

/// Implements [`Data`] for an enum whose variants have no fields, or for a struct whose fields are
/// all `Data`. A script sees a variant as its name, and a struct as a record.
///
/// ```
/// use ai_core::data::{Data, impl_data};
///
/// enum Stance { Stand, Crouch }
/// struct Post { x: f32, stance: Stance }
/// impl_data!(enum Stance { Stand, Crouch });
/// impl_data!(struct Post { x, stance });
///
/// let post = Post { x: 2.0, stance: Stance::Crouch };
/// assert_eq!(post.to_value().to_string(), "{stance: 'Crouch', x: 2}");
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_data {
    (enum $name:ty { $($variant:ident),* $(,)? }) => {
        impl $crate::data::Data for $name {
            fn to_value(&self) -> $crate::data::Value {
                $crate::data::Value::name(match self {
                    $(Self::$variant => stringify!($variant),)*
                })
            }

            fn from_value(value: &$crate::data::Value) -> Option<Self> {
                match value.as_text()? {
                    $(stringify!($variant) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
    (struct $name:ty { $($field:ident),* $(,)? }) => {
        impl $crate::data::Data for $name {
            fn to_value(&self) -> $crate::data::Value {
                $crate::data::Value::record([
                    $((stringify!($field), $crate::data::Data::to_value(&self.$field)),)*
                ])
            }

            fn from_value(value: &$crate::data::Value) -> Option<Self> {
                Some(Self {
                    $($field: $crate::data::Data::from_value(value.field(stringify!($field))?)?,)*
                })
            }
        }
    };
}

macro_rules! numbers {
    ($is_whole:literal: $($number:ty),*) => {$(
        impl Data for $number {
            #[inline]
            fn to_value(&self) -> Value {
                Value::Number(*self as f64)
            }

            #[inline]
            fn from_value(value: &Value) -> Option<Self> {
                let number = value.as_number()?;
                let own = number as Self;
                (own as f64 == number || (!$is_whole && (own as f64).is_finite())).then_some(own)
            }
        }
    )*};
}

// A number cannot hold every 64-bit integer. Keep such a one as a handle.
numbers!(true: i8, i16, i32, u8, u16, u32, usize);
numbers!(false: f32, f64);

impl Data for bool {
    #[inline]
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }

    #[inline]
    fn from_value(value: &Value) -> Option<Self> {
        value.as_number().map(|number| number != 0.0)
    }
}

/// A number of milliseconds, as in files.
impl Data for Duration {
    fn to_value(&self) -> Value {
        Value::Number(nanos(*self) as f64 / 1e6)
    }

    fn from_value(value: &Value) -> Option<Self> {
        let milliseconds = value.as_number().filter(|&own| own >= 0.0)?;
        Some(Self::from_nanos((milliseconds * 1e6 + 0.5) as u64))
    }
}

/// A number reads as its digits.
impl Data for String {
    fn to_value(&self) -> Value {
        Value::text(self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        let digits = || value.as_number().map(|_| alloc::format!("{value}"));
        value.as_text().map(Self::from).or_else(digits)
    }
}

/// Text reads as values between semicolons, as BehaviorTree.CPP writes a list.
impl<T: Data> Data for Vec<T> {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::List(items) = value {
            return items.iter().map(T::from_value).collect();
        }
        let item = |text| T::from_value(&Value::spelt_by(text).unwrap_or(Value::text(text)));
        value.as_text()?.split_terminator(';').map(item).collect()
    }
}

/// `None` is [`Value::Unset`], so that it is no error to read such a variable before it is written.
impl<T: Data> Data for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Unset, T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Unset | Value::Null => Some(None),
            _ => T::from_value(value).map(Some),
        }
    }
}

/// The payload of an event that carries nothing.
impl Data for () {
    fn to_value(&self) -> Value {
        Value::Unset
    }

    fn from_value(_: &Value) -> Option<Self> {
        Some(())
    }
}

impl Data for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.is_set().then(|| value.clone())
    }
}
