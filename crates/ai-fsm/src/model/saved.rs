//! A state is serialised as a flat list, so that no format's limit on nesting refuses a deep chart.

use alloc::vec::Vec;

use ai_core::{Inner, data::Expr, engine::nested};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Effect, Invoke, Kind, Variable};
use crate::{State, Transition};

/// Makes the two forms of a row, which is a state with its depth and without its children.
macro_rules! rows {
    ($($(#[$reading:meta])? $field:ident: $type:ty,)*) => {
        #[derive(Serialize)]
        #[serde(rename = "State")]
        struct RowToWrite<'a, C, A, S, E> {
            depth: usize,
            $($field: &'a $type,)*
        }

        #[derive(Deserialize)]
        #[serde(rename = "State", deny_unknown_fields)]
        struct Row<C, A, S, E> {
            depth: usize,
            $($(#[$reading])? $field: $type,)*
        }

        impl<C, A, S, E> State<C, A, S, E> {
            fn row(&self, depth: usize) -> RowToWrite<'_, C, A, S, E> {
                RowToWrite { depth, $($field: &self.$field,)* }
            }

            fn from_row(row: Row<C, A, S, E>) -> (usize, Self) {
                (row.depth, Self { $($field: row.$field,)* children: Vec::new() })
            }
        }
    };
}

rows! {
    id: Option<S>,
    kind: Kind,
    action: Option<A>,
    on_enter: Vec<Effect<A, E, Expr<C>>>,
    on_exit: Vec<Effect<A, E, Expr<C>>>,
    initial: Vec<S>,
    on_initial: Vec<Effect<A, E, Expr<C>>>,
    gate: Option<S>,
    transitions: Vec<Transition<C, A, S, E>>,
    brain: Option<Inner<C, A>>,
    done_data: Option<Expr<C>>,
    #[serde(default = "Vec::new")]
    variables: Vec<Variable<C>>,
    #[serde(default = "Vec::new")]
    deferred: Vec<E>,
    #[serde(default = "Vec::new")]
    invokes: Vec<Invoke<C, A, E>>,
}

impl<C: Serialize, A: Serialize, S: Serialize, E: Serialize> Serialize for State<C, A, S, E> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let rows = nested::walk(self).map(|row| row.part.row(row.depth));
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
        let rows = Vec::deserialize(deserializer)?.into_iter().map(Self::from_row);
        nested::nest(rows).ok_or_else(|| {
            D::Error::custom("the depths of these states are not those of one chart")
        })
    }
}
