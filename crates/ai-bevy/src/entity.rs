//! Entities in a brain's variables.

use ai_core::data::{Data, Value};
use bevy_ecs::entity::{Entity, EntityGeneration, EntityIndex};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// An entity as the value of a variable, a port or a payload: `Attack { who: Input<EntityHandle> }`.
///
/// It does not keep the entity alive, so an action looks it up with `Query::get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntityHandle(pub Entity);

impl EntityHandle {
    /// The generation above the index. Unlike `Entity::to_bits`, this makes `12v0` read as 12.
    pub(crate) fn number(self) -> u64 {
        u64::from(self.0.generation().to_bits()) << 32 | u64::from(self.0.index_u32())
    }

    fn from_number(number: u64) -> Option<Self> {
        let index = EntityIndex::from_raw_u32(number as u32)?;
        let generation = EntityGeneration::from_bits((number >> 32) as u32);
        Some(Self(Entity::from_index_and_generation(index, generation)))
    }
}

impl From<Entity> for EntityHandle {
    fn from(entity: Entity) -> Self {
        Self(entity)
    }
}

impl Data for EntityHandle {
    fn to_value(&self) -> Value {
        Value::Handle(self.number())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Handle(number) = value { Self::from_number(*number) } else { None }
    }
}

impl Serialize for EntityHandle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.number())
    }
}

impl<'de> Deserialize<'de> for EntityHandle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_number(u64::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("this is not the number of an entity"))
    }
}
