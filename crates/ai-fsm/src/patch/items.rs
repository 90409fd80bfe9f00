//! A chart's parts in words, for the report of an edit.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::engine::{Item, name_of};

use crate::{
    model::Kind,
    run::program::{Program, ROOT},
};

/// What stands between the cause of a transition and its targets.
pub(super) const ARROW: &str = " => ";

impl Program {
    /// Its states, transitions and events, as a report names them.
    pub(super) fn items(&self) -> Vec<Item> {
        let (outline, ids) = (self.outline(), self.model.ids());
        let names = |states: &[usize]| {
            states
                .iter()
                .map(|&state| self.nodes[state].name.as_str())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let listed = |words: &[(&str, &str)], joint| {
            let given = words.iter().filter(|(_, value)| !value.is_empty());
            given.map(|(lead, value)| format!("{lead}{value}")).collect::<Vec<_>>().join(joint)
        };
        let states = self.nodes.iter().enumerate().map(|(state, node)| {
            let kind = match node.kind {
                Kind::Plain if state == ROOT => "the chart",
                Kind::Plain => "state ",
                Kind::Parallel => "parallel state ",
                Kind::Final { fails: false } => "final state ",
                Kind::Final { fails: true } => "failed state ",
                Kind::History { deep: false } => "history ",
                Kind::History { deep: true } => "deep history ",
            };
            let size = |size: Option<usize>| {
                size.filter(|_| state == ROOT).map_or(String::new(), |own| own.to_string())
            };
            let words = [
                ("", &*format!("{kind}{}", node.name)),
                ("", &node.action.as_ref().map_or(String::new(), name_of)),
                ("enter / ", &self.words_for(&node.on_enter)),
                ("exit / ", &self.words_for(&node.on_exit)),
                ("starts in ", &names(&node.initial)),
                ("start / ", &self.words_for(&node.on_initial)),
                ("", &self.data_in_words(state)),
                ("only in ", &names(node.gate.as_slice())),
                ("stack of ", &size(self.model.stack_depth)),
                ("queue of ", &size(self.model.queue_size)),
            ];
            Item {
                parent: outline.parts[state].parent,
                id: ids[state].clone(),
                text: listed(&words, ", "),
            }
        });
        let edges =
            self.edges.iter().zip(&outline.edges).enumerate().map(|(number, (edge, drawn))| {
                let (options, flag) = (edge.options, |on: bool, word| if on { word } else { "" });
                let cause = [
                    ("", "transition"),
                    ("", flag(options.any, "from any state")),
                    ("on ", &drawn.trigger),
                    ("if ", &drawn.guard),
                    ("/ ", &self.words_for(&edge.effects)),
                    (
                        "",
                        &options
                            .stack
                            .map_or(String::new(), |own| format!("{own:?}").to_lowercase()),
                    ),
                    ("", flag(options.reenter, "reenter")),
                    ("", flag(options.next_tick, "next_tick")),
                    ("", flag(edge.domain == Some(edge.source) && !options.any, "internal")),
                ];
                let text =
                    listed(&[("", &listed(&cause, " ")), ("", &names(&edge.targets))], ARROW);
                let id = ids[edge.source].transition(number - self.nodes[edge.source].any.start);
                Item { parent: Some(edge.source), id, text }
            });
        let events = self.events.names().map(|name| Item {
            parent: None,
            id: name.into(),
            text: name.into(),
        });
        states.chain(edges).chain(events).collect()
    }
}
