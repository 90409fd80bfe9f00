//! What a variable can hold.

use alloc::{collections::BTreeMap, string::String, sync::Arc};
use core::{
    fmt,
    hash::{Hash, Hasher},
    mem::discriminant,
    ops::Deref,
};

use crate::limits::{VALUE_BYTES, VALUE_DEPTH};

/// What a variable holds. To clone one never allocates.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Value {
    /// Nothing has been written yet. A chart's expressions call it `undefined`.
    #[default]
    Unset,
    /// A chart's `null`.
    Null,
    /// Counts as 1 or 0 where a number is wanted.
    Bool(bool),
    /// Whole numbers are exact up to 2<sup>53</sup>.
    Number(f64),
    /// Something of the game's, such as an entity. A brain can only keep it and compare it.
    Handle(u64),
    /// Text, or the name of an enum's variant.
    Text(SharedText),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name.
    Record(Arc<BTreeMap<String, Value>>),
}

/// The text in a [`Value`].
#[derive(Clone)]
pub struct SharedText(Storage);

#[derive(Clone)]
enum Storage {
    Static(&'static str),
    Counted(Arc<str>),
}

impl Deref for SharedText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Storage::Static(text) => text,
            Storage::Counted(text) => text,
        }
    }
}

impl fmt::Debug for SharedText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, out)
    }
}

impl Value {
    /// A copy of `text`.
    pub fn text(text: &str) -> Self {
        Self::Text(SharedText(Storage::Counted(text.into())))
    }

    /// The same without allocating, as for an enum's variant.
    pub const fn name(name: &'static str) -> Self {
        Self::Text(SharedText(Storage::Static(name)))
    }

    /// A record of these fields.
    pub fn record<K: Into<String>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::Record(Arc::new(fields.into_iter().map(|(key, own)| (key.into(), own)).collect()))
    }

    /// Whether it is anything but [`Unset`](Self::Unset).
    #[inline]
    pub fn is_set(&self) -> bool {
        !matches!(self, Self::Unset)
    }

    /// Its text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The field `name`, if it is a record that has one.
    pub fn field(&self, name: &str) -> Option<&Self> {
        if let Self::Record(fields) = self { fields.get(name) } else { None }
    }

    /// The number that it is or spells. Files give many numbers as text.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Bool(truth) => Some(u8::from(*truth).into()),
            Self::Text(text) => Self::spelt_by(text)?.as_number(),
            Self::Unset | Self::Null | Self::Handle(_) | Self::List(_) | Self::Record(_) => None,
        }
    }

    /// The number or the truth value that `text` spells.
    #[doc(hidden)]
    pub fn spelt_by(text: &str) -> Option<Self> {
        match text.trim() {
            "true" | "True" | "TRUE" => Some(Self::Bool(true)),
            "false" | "False" | "FALSE" => Some(Self::Bool(false)),
            text => text.parse().ok().filter(|own: &f64| own.is_finite()).map(Self::Number),
        }
    }

    /// Whether it counts as true: anything but 0, `false`, and what is empty or spells those.
    #[doc(hidden)]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Text(text) if text.is_empty() => false,
            Self::List(items) => !items.is_empty(),
            Self::Null => false,
            _ => self.is_set() && self.as_number() != Some(0.0),
        }
    }

    /// What sort of thing it is, for a message.
    pub(super) fn sort(&self) -> &'static str {
        match self {
            Self::Unset | Self::Null => "nothing",
            Self::Bool(_) | Self::Number(_) => "a number",
            Self::Handle(_) => "a handle",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
        }
    }

    /// Whether it is within the limits on size and depth. A list may hold one value many times, so
    /// this stops counting at the limit.
    #[doc(hidden)]
    pub fn is_within_limits(&self) -> bool {
        self.room_after(VALUE_BYTES, VALUE_DEPTH).is_some()
    }

    fn room_after(&self, room: usize, levels: usize) -> Option<usize> {
        match self {
            Self::Unset | Self::Null | Self::Bool(_) | Self::Number(_) | Self::Handle(_) => {
                Some(room)
            }
            Self::Text(text) => room.checked_sub(text.len()),
            Self::List(items) => items.iter().try_fold(room, |room, item| {
                item.room_after(room.checked_sub(8)?, levels.checked_sub(1)?)
            }),
            Self::Record(fields) => fields.iter().try_fold(room, |room, (key, field)| {
                field.room_after(room.checked_sub(8 + key.len())?, levels.checked_sub(1)?)
            }),
        }
    }

    /// The memory that it refers to, some of which it may share.
    pub(crate) fn heap_bytes(&self) -> usize {
        let whole = |inner: &Self| size_of::<Self>() + inner.heap_bytes();
        match self {
            Self::Text(SharedText(Storage::Counted(text))) => text.len(),
            Self::List(items) => items.iter().map(whole).sum(),
            Self::Record(fields) => fields.iter().map(|(key, own)| key.len() + whole(own)).sum(),
            _ => 0,
        }
    }
}

/// Exact, so that run states can be compared. A script's `==` is more lenient.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unset, Self::Unset) | (Self::Null, Self::Null) => true,
            (Self::Bool(one), Self::Bool(other)) => one == other,
            (Self::Number(one), Self::Number(other)) => one.to_bits() == other.to_bits(),
            (Self::Handle(one), Self::Handle(other)) => one == other,
            (Self::Text(one), Self::Text(other)) => **one == **other,
            (Self::List(one), Self::List(other)) => one == other,
            (Self::Record(one), Self::Record(other)) => one == other,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        discriminant(self).hash(hasher);
        match self {
            Self::Unset | Self::Null => {}
            Self::Bool(truth) => truth.hash(hasher),
            Self::Number(number) => number.to_bits().hash(hasher),
            Self::Handle(handle) => handle.hash(hasher),
            Self::Text(text) => str::hash(text, hasher),
            Self::List(items) => items.hash(hasher),
            Self::Record(fields) => fields.hash(hasher),
        }
    }
}
