//! A state is serialised as a flat list, so that no format's limit on nesting refuses a deep chart.

use alloc::vec::Vec;

use ai_core::{Inner, data::Expr, engine::nested};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Effect, Invoke, Kind, Variable};
use crate::{State, Transition};

/// A state without its children.
#[derive(Serialize, Deserialize)]
#[serde(remote = "State", rename = "State", deny_unknown_fields)]
struct Childless<C, A, S, E> {
    id: Option<S>,
    kind: Kind,
    action: Option<A>,
    brain: Option<Inner<C, A>>,
    on_enter: Vec<Effect<A, E, Expr<C>>>,
    on_exit: Vec<Effect<A, E, Expr<C>>>,
    initial: Vec<S>,
    on_initial: Vec<Effect<A, E, Expr<C>>>,
    gate: Option<S>,
    variables: Vec<Variable<C>>,
    deferred: Vec<E>,
    invokes: Vec<Invoke<C, A, E>>,
    done_data: Option<Expr<C>>,
    transitions: Vec<Transition<C, A, S, E>>,
    #[serde(skip, default = "Vec::new")]
    children: Vec<State<C, A, S, E>>,
}

#[derive(Serialize)]
#[serde(rename = "Row")]
struct RowToWrite<'a, C: Serialize, A: Serialize, S: Serialize, E: Serialize> {
    depth: usize,
    #[serde(with = "Childless")]
    state: &'a State<C, A, S, E>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(
    bound = "C: Deserialize<'de>, A: Deserialize<'de>, S: Deserialize<'de>, E: Deserialize<'de>"
)]
struct Row<C, A, S, E> {
    depth: usize,
    #[serde(with = "Childless")]
    state: State<C, A, S, E>,
}

impl<C: Serialize, A: Serialize, S: Serialize, E: Serialize> Serialize for State<C, A, S, E> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let rows = nested::walk(self).map(|row| RowToWrite { depth: row.depth, state: row.part });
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
        let rows =
            Vec::deserialize(deserializer)?.into_iter().map(|Row { depth, state }| (depth, state));
        nested::nest(rows).ok_or_else(|| {
            D::Error::custom("the depths of these states are not those of one chart")
        })
    }
}
