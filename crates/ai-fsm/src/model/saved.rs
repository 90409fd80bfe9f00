//! A state is serialised as a flat list, so that no format's limit on nesting refuses a deep chart.

use alloc::vec::Vec;

use ai_core::engine::nested;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Kind;
use crate::State;

/// A state without its children. The types are references for writing, and values for reading.
#[derive(Serialize, Deserialize)]
#[serde(rename = "State", deny_unknown_fields)]
struct Row<Id, Action, Effects, Ids, Transitions> {
    depth: usize,
    id: Id,
    kind: Kind,
    action: Action,
    on_enter: Effects,
    on_exit: Effects,
    initial: Ids,
    on_initial: Effects,
    gate: Id,
    transitions: Transitions,
}

impl<C: Serialize, A: Serialize, S: Serialize, E: Serialize> Serialize for State<C, A, S, E> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let rows = nested::walk(self).map(|nested::Row { part, depth, .. }| {
            let Self {
                id,
                kind,
                action,
                on_enter,
                on_exit,
                initial,
                on_initial,
                gate,
                transitions,
                children: _,
            } = part;
            Row {
                depth,
                id,
                kind: *kind,
                action,
                on_enter,
                on_exit,
                initial,
                on_initial,
                gate,
                transitions,
            }
        });
        rows.collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, C, A, S, E> Deserialize<'de> for State<C, A, S, E>
where
    C: Deserialize<'de>,
    A: Deserialize<'de>,
    S: Deserialize<'de>,
    E: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::deserialize(deserializer)?.into_iter().map(|row: Row<_, _, _, _, _>| {
            let Row {
                depth,
                id,
                kind,
                action,
                on_enter,
                on_exit,
                initial,
                on_initial,
                gate,
                transitions,
            } = row;
            let children = Vec::new();
            (
                depth,
                Self {
                    id,
                    kind,
                    action,
                    on_enter,
                    on_exit,
                    initial,
                    on_initial,
                    gate,
                    transitions,
                    children,
                },
            )
        });
        nested::nest(rows).ok_or_else(|| {
            D::Error::custom("the depths of these states are not those of one chart")
        })
    }
}
