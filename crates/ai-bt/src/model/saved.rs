//! A model is serialised as a flat list, so that no format's limit on nesting refuses a deep tree.

use alloc::{string::String, vec::Vec};

use ai_core::engine::nested;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Kind, Node};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct Row<K, N, S, V> {
    depth: usize,
    kind: K,
    name: N,
    settings: S,
    variables: V,
}

impl<C: Serialize, A: Serialize> Serialize for Node<C, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = nested::walk(self).map(|row| Row {
            depth: row.depth,
            kind: &row.part.kind,
            name: &row.part.name,
            settings: &row.part.settings,
            variables: &row.part.variables,
        });
        rows.collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, C: Deserialize<'de>, A: Deserialize<'de>> Deserialize<'de> for Node<C, A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Row<Kind<C, A>, String, _, _>>::deserialize(deserializer)?.into_iter();
        let node = |Row { depth, kind, name, settings, variables }| {
            (depth, Self { kind, name, children: Vec::new(), settings, variables })
        };
        nested::nest(rows.map(node))
            .ok_or_else(|| D::Error::custom("the depths of these nodes are not those of one tree"))
    }
}
