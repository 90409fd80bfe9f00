//! The version of what is stored. It is written first, so that a later one can be told in any encoding.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// A version from 1 to `LATEST`.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Version<const LATEST: u32>(pub u32);

impl<'de, const LATEST: u32> Deserialize<'de> for Version<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            number if (1..=LATEST).contains(&number) => Ok(Self(number)),
            other => Err(D::Error::custom(format_args!(
                "this was saved in format {other}, and this version reads none after {LATEST}"
            ))),
        }
    }
}
