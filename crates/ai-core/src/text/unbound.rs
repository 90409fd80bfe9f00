//! Leaves that are read now and given to the game's types later, by generated code.

use core::fmt;
use std::{string::String, vec::Vec};

use serde::{Deserialize, Deserializer, de::Visitor};

use super::Leaf;

/// The name by which the reader of a file knows the type.
pub(super) const NAME: &str = "$unbound";

/// A leaf of a file. Unlike a [`Leaf`], it takes each of its ports to be one of the brain's variables.
#[derive(Clone)]
pub struct Unbound {
    /// With its keys followed out of its subtree.
    pub leaf: Leaf,
    /// As it stands in the file.
    pub local: Leaf,
}

impl fmt::Debug for Unbound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.local.fmt(out)
    }
}

impl<'de> Deserialize<'de> for Unbound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Both;

        impl<'de> Visitor<'de> for Both {
            type Value = Unbound;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a leaf of a file")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                both: D,
            ) -> Result<Unbound, D::Error> {
                let both: [(String, Vec<(String, String)>); 2] = Deserialize::deserialize(both)?;
                let [leaf, local] = both.map(|(name, parameters)| Leaf::new(name, parameters));
                Ok(Unbound { leaf, local })
            }
        }
        deserializer.deserialize_newtype_struct(NAME, Both)
    }
}
