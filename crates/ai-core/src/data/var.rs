//! Variables by name, and the ports through which leaves reach them.

use alloc::{borrow::Cow, string::String};
use core::{fmt, hash, marker::PhantomData};

use super::Value;

/// The name of a variable that holds a `T`. Make it a constant:
/// `const AMMO: Var<u32> = Var::new("ammo")`.
///
/// A name that begins with `@` is that variable of the main tree, also inside a subtree.
pub struct Var<T> {
    name: Cow<'static, str>,
    /// A digest of the name, by which a port finds its variable.
    key: u64,
    holds: PhantomData<fn() -> T>,
}

/// A field of an action that names the variable to write. In a file: `found="{target}"`.
pub type Output<T> = Var<T>;

/// A field of an action or a condition that is given either a value or the variable to read. In a
/// file: `speed="2"` or `speed="{pace}"`.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "$input"))]
pub enum Input<T> {
    /// The value itself.
    #[cfg_attr(feature = "serde", serde(rename = "$value"))]
    Value(T),
    /// The variable that holds it.
    #[cfg_attr(feature = "serde", serde(rename = "$read"))]
    Variable(Var<T>),
}

/// What a name is declared to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Binding<C> {
    /// A variable that starts with this value.
    Starts(Value),
    /// A variable that a port uses, or that the game sets. It starts unset, unless it is also
    /// declared with a value.
    Open,
    /// In a subtree, the variable that has this name outside it.
    Outer(String),
    /// The game's own variable.
    Game(C),
}

/// FNV-1a, which is simple enough for a constant.
pub(super) const fn key_of(name: &str) -> u64 {
    let (mut key, mut rest) = (0xCBF2_9CE4_8422_2325_u64, name.as_bytes());
    while let [byte, others @ ..] = rest {
        (key, rest) = ((key ^ *byte as u64).wrapping_mul(0x100_0000_01B3), others);
    }
    key
}

impl<T> Var<T> {
    /// The variable `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), key: key_of(name), holds: PhantomData }
    }

    /// The same, for a name that is known only when the program runs.
    pub fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { key: key_of(&name), name: name.into(), holds: PhantomData }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[inline]
    pub(super) fn key(&self) -> u64 {
        self.key
    }
}

impl<C> Binding<C> {
    /// The same binding over other conditions, or the error of `convert`.
    #[doc(hidden)]
    pub fn try_map<D, E>(self, convert: impl FnOnce(C) -> Result<D, E>) -> Result<Binding<D>, E> {
        Ok(match self {
            Self::Starts(value) => Binding::Starts(value),
            Self::Open => Binding::Open,
            Self::Outer(name) => Binding::Outer(name),
            Self::Game(condition) => Binding::Game(convert(condition)?),
        })
    }
}

impl<T> From<Var<T>> for Input<T> {
    fn from(variable: Var<T>) -> Self {
        Self::Variable(variable)
    }
}

impl<T> From<T> for Input<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

impl<T: fmt::Debug> fmt::Debug for Input<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(out),
            Self::Variable(variable) => variable.fmt(out),
        }
    }
}

// By hand, since deriving these would ask them of `T`.

impl<T> fmt::Debug for Var<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{{{}}}", self.name)
    }
}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), ..*self }
    }
}

impl<T> PartialEq for Var<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Eq for Var<T> {}

impl<T> hash::Hash for Var<T> {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
