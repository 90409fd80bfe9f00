//! How a blueprint is stored.

use alloc::{string::String, vec::Vec};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned},
    ser,
};

use crate::version::Version;

/// The model names its leaves by their `Debug` text. Each action is also there as JSON text,
/// whatever the encoding round it, so that one which no longer reads spoils nothing else.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Blueprint", deny_unknown_fields)]
struct Saved<M> {
    format: Version<1>,
    model: M,
    actions: Vec<Option<String>>,
}

/// Writes the blueprint that has this `model` and these `actions`.
pub fn write<S: Serializer>(
    model: &impl Serialize,
    actions: &[Option<impl Serialize>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let actions = actions.iter().map(|own| own.as_ref().map(serde_json::to_string).transpose());
    let actions = actions.collect::<Result<_, _>>().map_err(ser::Error::custom)?;
    Saved { format: Version(1), model, actions }.serialize(serializer)
}

/// Reads a blueprint: what `compile` makes of its model, and those actions that the game still has.
pub fn read<'de, D, M, P, E, A>(
    deserializer: D,
    compile: impl FnOnce(M) -> Result<P, E>,
) -> Result<(P, Vec<Option<A>>), D::Error>
where
    D: Deserializer<'de>,
    M: Deserialize<'de>,
    E: core::fmt::Display,
    A: DeserializeOwned,
{
    let Saved { model, actions, .. } = Saved::deserialize(deserializer)?;
    let actions = actions.into_iter().map(|text| serde_json::from_str(&text?).ok());
    Ok((compile(model).map_err(de::Error::custom)?, actions.collect()))
}

/// A model as JSON, as an inner brain is stored.
pub fn to_json(model: &impl Serialize) -> Option<String> {
    serde_json::to_string(model).ok()
}

/// Undoes [`to_json`].
pub fn from_json<M: DeserializeOwned>(text: &str) -> Option<M> {
    serde_json::from_str(text).ok()
}
