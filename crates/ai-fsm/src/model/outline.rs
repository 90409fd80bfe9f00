//! A chart as something to draw.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Edge, EdgeKind, Form, Outline, Part, Shape, TriggerKind,
    data::{Dialect, Expr},
    engine::{name_of, nanos, nested, show_time},
};

use super::{Effect, Kind, Model, Stack, Trigger, transition::done_event};
use crate::{State, Transition};

impl<C: Debug, A: Debug, S: Debug, E: Debug> Model<C, A, S, E> {
    /// The chart as something to draw. It need not be one that can be built: a target that does not
    /// exist is left out.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Chart);
        outline.parts = nested::walk(&self.root).map(|row| row.part.part(row.parent)).collect();
        let numbers: BTreeMap<_, _> = self.states().map(State::name).zip(0..).skip(1).collect();
        let find = |states: &[S]| -> Vec<usize> {
            states.iter().filter_map(|state| numbers.get(&name_of(state)).copied()).collect()
        };
        let mut defaults = Vec::new();
        for (number, state) in self.states().enumerate() {
            let (any, own) = state.transitions.iter().partition::<Vec<_>, _>(|own| own.options.any);
            let edge =
                |own: &Transition<C, A, S, E>| own.edge(number, &state.name(), find(&own.targets));
            outline.edges.extend(any.into_iter().chain(own).map(edge));

            outline.parts[number].gate = find(state.gate.as_slice()).pop();
            let mut initial = find(&state.initial);
            if let Kind::History { .. } = state.kind {
                defaults.extend(
                    (!initial.is_empty()).then(|| Edge::new(number, initial, EdgeKind::Default)),
                );
                continue;
            }
            let first =
                state.children.iter().position(|own| !matches!(own.kind, Kind::History { .. }));
            let first = first.filter(|_| initial.is_empty() && state.kind == Kind::Plain);
            initial.extend(first.map(|histories| number + 1 + histories));
            for inner in initial {
                let child = outline.ancestry(inner).take_while(|&at| at != number).last();
                outline.parts[child.unwrap_or(inner)].initial = true;
            }
        }
        outline.edges.extend(defaults);
        for (number, state) in self.states().enumerate() {
            state.inner_brains().for_each(|inner| outline.nest(number, inner.outline()));
        }
        outline
    }
}

impl<C: Debug, A: Debug, S: Debug, E: Debug> State<C, A, S, E> {
    fn part(&self, parent: Option<usize>) -> Part {
        let (shape, note) = match self.kind {
            Kind::Plain => (Shape::State, None),
            Kind::Parallel => (Shape::Parallel, None),
            Kind::Final { fails } => (Shape::Final, fails.then(|| "fails".into())),
            Kind::History { deep } => (Shape::History, deep.then(|| "deep".into())),
        };
        let entry = performed(&self.on_enter).map(|actions| format!("enter / {actions}"));
        let exit = performed(&self.on_exit).map(|actions| format!("exit / {actions}"));
        let gate = self.gate.as_ref().map(|gate| format!("only in {}", name_of(gate)));
        let deferred: Vec<_> = self.deferred.iter().map(name_of).collect();
        let deferred = (!deferred.is_empty()).then(|| format!("defer {}", deferred.join(" ")));
        let file = self.brain.as_ref().map(|own| own.file.clone()).filter(|own| !own.is_empty());
        let details =
            [self.action.as_ref().map(name_of).or(file), entry, exit, deferred, gate, note];
        Part::new(
            parent,
            shape,
            self.name(),
            details.into_iter().flatten().collect::<Vec<_>>().join(", "),
        )
    }
}

impl<C: Debug, A: Debug, S: Debug, E: Debug> Transition<C, A, S, E> {
    fn edge(&self, from: usize, source: &str, to: Vec<usize>) -> Edge {
        let kind = match self.options.stack {
            Some(Stack::Push) => EdgeKind::Push,
            Some(Stack::Pop) => EdgeKind::Pop,
            None if self.options.any || from == 0 => EdgeKind::Any,
            None => EdgeKind::Plain,
        };
        let mut edge = Edge::new(from, to, kind);
        edge.next_tick = self.options.next_tick;
        edge.guard = self.guard_text();
        edge.test = (!self.guard.is_always()).then(|| self.guard.in_words(Dialect::Chart));
        edge.actions = performed(&self.effects).unwrap_or_default();
        (edge.trigger_kind, edge.trigger) = match &self.trigger {
            Trigger::Polled => (TriggerKind::Polled, String::new()),
            Trigger::Events(events) => {
                (TriggerKind::Event, events.iter().map(name_of).collect::<Vec<_>>().join(" "))
            }
            Trigger::Done => (TriggerKind::Event, done_event(source)),
            Trigger::Success => (TriggerKind::Result, "success".into()),
            Trigger::Failure => (TriggerKind::Result, "failure".into()),
            Trigger::Finish => (TriggerKind::Result, "finish".into()),
            Trigger::After(time) => {
                (TriggerKind::Timer, format!("after {}", show_time(nanos(*time))))
            }
        };
        edge
    }

    /// Empty if it has no guard.
    pub(crate) fn guard_text(&self) -> String {
        if self.guard.is_always() { String::new() } else { format!("{:#}", self.guard) }
    }
}

/// The actions and the scripts among `effects`. A drawing has no room for the rest.
fn performed<C: Debug, A: Debug, E>(effects: &[Effect<A, E, Expr<C>>]) -> Option<String> {
    let mut joint = " ";
    let mut words = Vec::new();
    for effect in Effect::unconditional(effects) {
        if let Effect::Perform(action) = effect {
            words.push(name_of(action));
        } else if let Effect::Script(script) = effect {
            words.push(script.text(Dialect::Chart));
            joint = "; ";
        }
    }
    (!words.is_empty()).then(|| words.join(joint))
}
