//! Reading an action of a stored handover, although the game's enum may have lost its variant.

use alloc::string::String;
use core::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeSeed, EnumAccess, Error, IgnoredAny, IntoDeserializer, VariantAccess, Visitor,
    },
};

/// The action, or else the name of the variant that is gone.
pub(super) struct Lenient<A>(pub Result<A, String>);

impl<'de, A: Deserialize<'de>> Deserialize<'de> for Lenient<A> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> Result<Self, D::Error> {
        // A binary encoding has only the variant's number, and cannot pass over what it holds.
        if !inner.is_human_readable() {
            return A::deserialize(inner).map(|action| Self(Ok(action)));
        }
        let mut gone = None;
        let action = A::deserialize(Watchful { inner, gone: &mut gone });
        gone.map_or_else(|| action.map(Ok), |name| Ok(Err(name))).map(Self)
    }
}

/// Passes everything on to `inner`, but looks at the name of a variant first.
struct Watchful<'a, D> {
    inner: D,
    gone: &'a mut Option<String>,
}

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Watchful<'_, D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let read = self.inner.deserialize_enum(name, variants, Variant { variants, visitor })?;
        read.map_err(|name| Error::unknown_variant(self.gone.insert(name), variants))
    }

    pass_on! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
    }
}

/// Gives a known variant to the enum's own `visitor`, and passes over any other.
struct Variant<V> {
    variants: &'static [&'static str],
    visitor: V,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Variant<V> {
    type Value = Result<V::Value, String>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(out)
    }

    fn visit_enum<E: EnumAccess<'de>>(self, data: E) -> Result<Self::Value, E::Error> {
        let (Name::Any(name), content) = data.variant()?;
        if self.variants.contains(&name.as_str()) {
            return self.visitor.visit_enum(Named(name, content)).map(Ok);
        }
        // This fails for a variant that holds nothing, and then there is nothing to pass over.
        _ = content.newtype_variant::<IgnoredAny>();
        Ok(Err(name))
    }
}

/// Some encodings write the name of a variant without quotes, so it cannot be read as a string.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum Name {
    Any(String),
}

/// A variant whose name has been read.
struct Named<C>(String, C);

impl<'de, C: VariantAccess<'de>> EnumAccess<'de> for Named<C> {
    type Error = C::Error;
    type Variant = C;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, C), C::Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}
