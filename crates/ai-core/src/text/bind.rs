//! Between a [`Leaf`] and the user's own enum, through serde.

use core::fmt;
use std::{format, vec::Vec};

use serde::{
    Deserializer, Serialize,
    de::{
        self, DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess,
        Visitor, value::MapDeserializer,
    },
    forward_to_deserialize_any,
};

use super::{
    CannotWrite, Leaf,
    leaf::VALUE,
    mismatch::Mismatch,
    parameter::{AsEnum, PortUse, Ports, Text},
    vocabulary::Type,
};
use crate::engine::{Indexed, Leaves};

/// What it takes to write a leaf, and to check that it reads back.
pub trait Writable: Serialize + DeserializeOwned + fmt::Debug {}

impl<T: Serialize + DeserializeOwned + fmt::Debug> Writable for T {}

/// A game's table of conditions or of actions, as the reader of a file fills it.
pub trait Table {
    /// Adds the game's value for `leaf`, and gives the variables that its ports use. Those are taken
    /// from `local`, which is the same leaf before its keys were followed out of its subtree.
    fn bind(&mut self, leaf: &Leaf, local: &Leaf) -> Result<(Indexed, Vec<PortUse>), Mismatch>;
    /// Forgets all but the first `len` that were added.
    fn truncate(&mut self, len: usize);
    /// The names of the variants of the game's type, if it is an enum.
    fn variants(&self) -> Option<&'static [&'static str]>;
    /// The parameters of the variant `name`.
    fn fields(&self, name: &str) -> &'static [&'static str];
    /// Whether that one of them is an output port.
    fn is_output(&self, name: &str, field: &str) -> bool;
}

impl<T: DeserializeOwned + fmt::Debug> Table for Vec<T> {
    fn bind(&mut self, leaf: &Leaf, local: &Leaf) -> Result<(Indexed, Vec<PortUse>), Mismatch> {
        let ports = Ports::of(local);
        let value = T::deserialize(Whole(leaf, &ports))?;
        Ok((Indexed::add(self, value), ports.used.into_inner()))
    }

    fn truncate(&mut self, len: usize) {
        Vec::truncate(self, len);
    }

    fn variants(&self) -> Option<&'static [&'static str]> {
        variants::<T>()
    }

    fn fields(&self, name: &str) -> &'static [&'static str] {
        fields::<T>(name)
    }

    fn is_output(&self, name: &str, field: &str) -> bool {
        type_of::<T>(name, field) == Type::Output
    }
}

impl<C: Writable, A: Writable> Leaves<C, A> {
    /// The same table as a file holds it.
    pub fn unbind(&self) -> Result<Leaves<Leaf, Leaf>, CannotWrite> {
        Ok(Leaves {
            conditions: self.conditions.iter().map(unbind).collect::<Result<_, _>>()?,
            actions: self.actions.iter().map(unbind).collect::<Result<_, _>>()?,
            ..Leaves::EMPTY
        })
    }
}

/// The user's value for `leaf`.
pub(super) fn bind<T: DeserializeOwned>(leaf: &Leaf) -> Result<T, Mismatch> {
    bind_local(leaf, leaf)
}

/// The same, with the variables that `local` names.
pub(crate) fn bind_local<T: DeserializeOwned>(leaf: &Leaf, local: &Leaf) -> Result<T, Mismatch> {
    T::deserialize(Whole(leaf, &Ports::of(local)))
}

/// The parameters of the variant `name` of `T`.
pub(super) fn fields<T: DeserializeOwned>(name: &str) -> &'static [&'static str] {
    let refusal = bind::<T>(&Leaf::new(name, [Default::default()])).err();
    let choices = refusal.filter(|why| why.parameter.is_some()).and_then(|why| why.choices);
    choices.map_or(&[], |(_, fields)| fields)
}

/// What one of them holds.
pub(super) fn type_of<T: DeserializeOwned>(name: &str, field: &str) -> Type {
    let leaf = &Leaf::new(name, [(field.into(), "1".into())]);
    let ports = Ports::of(leaf);
    // It lacks its other fields, but this one is asked for before that is noticed.
    _ = T::deserialize(Whole(leaf, &ports));
    ports.asked.into_inner().unwrap_or(Type::Text)
}

/// The leaf for the user's `value`, if that reads back as the same.
fn unbind<T: Writable>(value: &T) -> Result<Leaf, CannotWrite> {
    // By way of text, which keeps an `f32` as short as it was written.
    let json = serde_json::to_string(value).and_then(|text| serde_json::from_str(&text));
    let refuse = |why| CannotWrite::new(format!("a file cannot hold `{value:?}`: {why}"));
    let leaf = json.ok().and_then(Leaf::from_json);
    let leaf = leaf.ok_or_else(|| refuse("it is not an enum variant".into()))?;
    match bind::<T>(&leaf) {
        Ok(read) if format!("{read:?}") == format!("{value:?}") => Ok(leaf),
        Ok(read) => Err(refuse(format!("it would be read as `{read:?}`"))),
        Err(mismatch) => Err(refuse(format!("written as `{leaf}` it cannot be read: {mismatch}"))),
    }
}

/// `leaf`, if it reads back from a guard's syntax, in which attributes hold it.
pub fn for_guard(leaf: &Leaf) -> Result<&Leaf, CannotWrite> {
    let (name, read_back) = (leaf.name(), super::expression::parse_guard(&format!("{leaf}")));
    if read_back != Ok(crate::is(leaf.clone())) || name == "In" {
        return Err(CannotWrite::new(format!("`{name}` cannot be a name in a file; rename it")));
    }
    Ok(leaf)
}

/// The names of the variants of `T`, if it is an enum.
pub fn variants<T: DeserializeOwned>() -> Option<&'static [&'static str]> {
    bind::<T>(&Leaf::new("", [])).err()?.choices.map(|(_, valid)| valid)
}

/// A leaf, read as an enum variant.
#[derive(Clone, Copy)]
struct Whole<'a>(&'a Leaf, &'a Ports<'a>);

impl<'a> Whole<'a> {
    /// Refuses parameters other than `valid`, whatever the user's type would do with them.
    fn only(self, valid: &'static [&'static str]) -> Result<(), Mismatch> {
        match self.0.parameters().find(|(key, _)| !valid.contains(key)) {
            Some((key, _)) => Err(de::Error::unknown_field(key, valid)),
            None => Ok(()),
        }
    }

    fn value(self) -> Result<Text<'a>, Mismatch> {
        self.only(&[VALUE])?;
        let value = self.0.parameters().next().map(|(key, text)| Text { key, text, ports: self.1 });
        value.ok_or_else(|| de::Error::missing_field(VALUE))
    }

    fn fields<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_map(MapDeserializer::new(
            self.0.parameters().map(|(key, text)| (key, Text { key, text, ports: self.1 })),
        ))
    }
}

impl<'de> Deserializer<'de> for Whole<'_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        serde_json::to_value(self.0)
            .and_then(|json| json.deserialize_any(visitor))
            .map_err(de::Error::custom)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_enum(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if name != super::unbound::NAME {
            return self.deserialize_any(visitor);
        }
        let ports = self
            .0
            .parameters()
            .filter_map(|(key, text)| Text { key, text, ports: self.1 }.variable());
        let ports: Vec<_> =
            ports.map(|own| PortUse { variable: own.into(), is_output: true }).collect();
        self.1.used.borrow_mut().extend(ports);
        let both =
            [self.0, self.1.local].map(|own| (own.name(), own.parameters().collect::<Vec<_>>()));
        serde_json::to_value(both)
            .and_then(|both| visitor.visit_newtype_struct(both))
            .map_err(de::Error::custom)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> EnumAccess<'de> for Whole<'_> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mismatch> {
        seed.deserialize(self.0.name().into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> VariantAccess<'de> for Whole<'_> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<(), Mismatch> {
        self.only(&[])
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mismatch> {
        match self.value() {
            Ok(value) => seed.deserialize(value),
            Err(_) => seed.deserialize(Payload(self)),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.value()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.only(fields).and_then(|()| self.fields(visitor))
    }
}

/// What a newtype variant holds, where that is not one plain value: a struct, or nothing.
struct Payload<'a>(Whole<'a>);

impl<'de> Deserializer<'de> for Payload<'_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.0.value()?.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.only(&[]).is_ok() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.0.fields(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.0.struct_variant(fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        // An inner variant that carries something is written as one parameter of its name.
        match (self.0.0.parameters().next(), self.0.0.parameters().count()) {
            (Some((key, _)), 1) if variants.contains(&key) => self.0.fields(AsEnum(visitor)),
            _ => self.0.value()?.deserialize_enum(name, variants, visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct identifier ignored_any
    }
}
