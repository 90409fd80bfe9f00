//! Pairing the states and transitions of an old chart with those of an edited one. This is done
//! once, for all agents.

use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};

use ai_core::{
    Edit, LossKind,
    engine::{self, Host, Item, LeftBehind, Pairs, name_of},
};

use super::items::ARROW;
use crate::{
    model::{name::is_made_up, transition::done_event},
    run::{
        Shape,
        program::{Node, Program},
    },
};

pub(crate) struct Plan {
    pub old: Program,
    pub new: Program,
    /// Of the states.
    pub pairs: Pairs,
    /// The old states, then its transitions, then its events.
    items: Vec<Item>,
    /// For each old state, the new one in which an agent who is in it can stay.
    pub places: Vec<Option<usize>>,
    /// For each old state, whether its new one runs the same action.
    pub keeps_action: Vec<bool>,
    /// The domains of the new chart's pushes.
    pub push_domains: BTreeSet<usize>,
}

impl Plan {
    pub fn new(old: &Program, new: &Program) -> Self {
        let (items, new_items) = (old.items(), new.items());
        let mut pairs = Pairs::new(old.nodes.len(), new.nodes.len());
        let mut pair_by = |key: &dyn Fn(&Program, &Known<'_>, usize) -> Option<String>| {
            let known = [
                Known::new(old, &items, &pairs.new, true),
                Known::new(new, &new_items, &pairs.old, false),
            ];
            let found = pairs.unique(|at| key(old, &known[0], at), |at| key(new, &known[1], at));
            for (one, other) in found {
                _ = old.is_history(one) == new.is_history(other) && pairs.add(one, other);
            }
        };
        let is_named = |program: &Program, state: usize| !is_made_up(&program.nodes[state].name);
        pair_by(&|program, _, at| is_named(program, at).then(|| program.nodes[at].name.clone()));
        pair_by(&|_, known, at| Some(known.surroundings(at)));
        pair_by(&|program, known, at| {
            (!is_named(program, at)).then(|| known.name(program.nodes[at].parent))
        });

        // Each new ancestor is one that the agent was in, or is new.
        let is_own = |state: usize, other: usize| {
            let was_in = |at: usize| pairs.old[at].is_none_or(|was| old.contains(was, state));
            new.ancestry(other).all(was_in)
        };
        let states = || (0..old.nodes.len()).map(|state| (state, pairs.new[state]));
        let action = |node: &Node| node.action.as_ref().map(name_of);
        let keeps_action = |(state, other): (usize, Option<usize>)| {
            other.is_some_and(|other| action(&old.nodes[state]) == action(&new.nodes[other]))
        };
        Self {
            places: states()
                .map(|(state, other)| other.filter(|&own| is_own(state, own)))
                .collect(),
            keeps_action: states().map(keeps_action).collect(),
            push_domains: new.pushes().filter_map(|edge| edge.domain).collect(),
            items,
            pairs,
            old: old.clone(),
            new: new.clone(),
        }
    }

    /// The item of an old event.
    pub fn event_item(&self, event: usize) -> usize {
        self.old.nodes.len() + self.old.edges.len() + event
    }

    /// The new history that goes on with the record of the old `history`.
    pub fn heir_of_history(&self, history: usize) -> Option<usize> {
        let parent = self.pairs.new[self.old.nodes[history].parent];
        self.pairs.new[history].filter(|&other| Some(self.new.nodes[other].parent) == parent)
    }
}

/// One chart, with the states that have been paired so far.
struct Known<'a> {
    program: &'a Program,
    items: &'a [Item],
    /// What each state goes by in both charts. Those with no partner yet all go by one name.
    names: Vec<Option<usize>>,
    /// The transitions that lead to each state.
    arrivals: Vec<Vec<usize>>,
}

impl<'a> Known<'a> {
    fn new(
        program: &'a Program,
        items: &'a [Item],
        partners: &[Option<usize>],
        is_old: bool,
    ) -> Self {
        let name = |(state, partner): (usize, &Option<usize>)| {
            partner.map(|other| if is_old { state } else { other })
        };
        let mut arrivals = vec![Vec::new(); partners.len()];
        for (number, edge) in program.edges.iter().enumerate() {
            edge.targets.iter().for_each(|&target| arrivals[target].push(number));
        }
        Self { program, items, names: partners.iter().enumerate().map(name).collect(), arrivals }
    }

    fn name(&self, state: usize) -> String {
        format!("{:?}", self.names[state])
    }

    /// A transition, without the names of states that have no partner yet.
    fn edge(&self, edge: usize) -> String {
        let own = &self.program.edges[edge];
        let text = &self.items[self.program.nodes.len() + edge].text;
        let cause = text.split_once(ARROW).map_or(text.as_str(), |(cause, _)| cause);
        let targets: Vec<_> = own.targets.iter().map(|&target| self.names[target]).collect();
        let own_name = &self.program.nodes[own.source].name;
        let cause = cause.replace(&done_event(own_name), "done");
        format!("{} {cause} {targets:?}", self.name(own.source))
    }

    /// All that there is to say of `state` but its name.
    fn surroundings(&self, state: usize) -> String {
        let node = &self.program.nodes[state];
        let edges = (node.any.start..node.own.end).chain(self.arrivals[state].iter().copied());
        let edges: Vec<_> = edges.map(|edge| self.edge(edge)).collect();
        let children: Vec<_> =
            self.program.all_children(state).map(|own| self.names[own]).collect();
        let is_initial = self.program.nodes[node.parent].initial.contains(&state);
        let work = (
            node.kind,
            &node.action,
            self.program.words_for(&node.on_enter),
            self.program.words_for(&node.on_exit),
        );
        format!("{} {is_initial} {work:?} {children:?} {edges:?}", self.name(node.parent))
    }
}

impl engine::Plan for Plan {
    fn partner(&self, part: usize) -> Option<usize> {
        *self.pairs.new.get(part)?
    }

    fn run_script(&self, part: usize, words: &mut [u32], host: &mut dyn Host) {
        self.old.run_exit(part, words, host);
    }

    fn parts(&self) -> &[Item] {
        &self.items
    }

    /// Transitions of paired states are paired by their whole text, or else by their cause and
    /// their targets, or else by either.
    fn edits(&self) -> Vec<Edit> {
        let (old, new, new_items) = (&self.old, &self.new, self.new.items());
        let known = [
            Known::new(old, &self.items, &self.pairs.new, true),
            Known::new(new, &new_items, &self.pairs.old, false),
        ];
        let [old_items, new_items] = [&known[0], &known[1]]
            .map(|own| &own.items[..own.program.nodes.len() + own.program.edges.len()]);
        let mut pairs = self.pairs.clone();
        pairs.new.resize(old_items.len(), None);
        pairs.old.resize(new_items.len(), None);
        let keys: [fn(&Known<'_>, usize) -> String; 4] = [
            |known, edge| known.edge(edge),
            |known, edge| {
                format!(
                    "{} {}",
                    known.edge(edge),
                    edge - known.program.nodes[known.program.edges[edge].source].any.start
                )
            },
            |known, edge| {
                format!(
                    "{:?}",
                    known.program.edges[edge]
                        .targets
                        .iter()
                        .map(|&own| known.names[own])
                        .collect::<Vec<_>>()
                )
            },
            |known, edge| {
                known.edge(edge).rsplit_once(" [").map_or(String::new(), |(cause, _)| cause.into())
            },
        ];
        for key in keys {
            let key = |known: &Known<'_>, item: usize| {
                let edge = item.checked_sub(known.program.nodes.len())?;
                Some((known.names[known.program.edges[edge].source]?, key(known, edge)))
            };
            let found = pairs.unique(|at| key(&known[0], at), |at| key(&known[1], at));
            found.into_iter().for_each(|(one, other)| _ = pairs.add(one, other));
        }
        pairs.edits(old_items, new_items)
    }

    fn risks(&self) -> Vec<(LossKind, usize)> {
        self.find_risks()
    }

    fn carry(&self, old: &[u32], new: &mut [u32]) -> LeftBehind {
        self.carry_agent(old, new)
    }

    fn arrive(&self, old: &[u32], new: &mut [u32], host: &mut dyn Host) {
        self.enter_new_states(old, new, host);
    }
}
