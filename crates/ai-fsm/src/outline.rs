//! A chart as something to draw.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::Debug;

use ai_core::{
    EdgeKind, Form, Outline, Part, Shape, Status,
    engine::{name_of, show_time},
};

use crate::{
    Name,
    program::{Edge, Effects, Program, ROOT},
    state::Kind,
    transition::{Effect, Stack, Test, Trigger},
};

impl<C: Debug, A: Debug> Program<C, A> {
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Chart);
        outline.parts = (0..self.nodes.len()).map(|state| self.part(state)).collect();
        outline.edges = self.edges.iter().map(|edge| self.drawn(edge)).collect();
        for (state, node) in self.nodes.iter().enumerate() {
            if self.is_history(state) {
                let default = ai_core::Edge::new(state, node.initial.clone(), EdgeKind::Default);
                outline.edges.extend((!node.initial.is_empty()).then_some(default));
            } else {
                node.initial.iter().for_each(|&initial| {
                    let path = self.ancestry(initial).take_while(|&at| at != state);
                    outline.parts[path.last().unwrap_or(initial)].initial = true;
                });
            }
        }
        outline
    }

    fn part(&self, state: usize) -> Part {
        let node = &self.nodes[state];
        let (shape, note) = match node.kind {
            Kind::Plain => (Shape::State, None),
            Kind::Parallel => (Shape::Parallel, None),
            Kind::Final(status) => {
                (Shape::Final, (status == Status::Failure).then(|| "fails".into()))
            }
            Kind::History { deep } => (Shape::History, deep.then(|| "deep".into())),
        };
        let entry = performed(&node.on_enter).map(|actions| format!("enter / {actions}"));
        let exit = performed(&node.on_exit).map(|actions| format!("exit / {actions}"));
        let gate = node.gate.map(|gate| format!("only in {}", self.nodes[gate].name));
        let details: Vec<_> = [node.action.as_ref().map(name_of), entry, exit, gate, note]
            .into_iter()
            .flatten()
            .collect();
        Part::new(
            (state != ROOT).then_some(node.parent),
            shape,
            node.name.clone(),
            details.join(", "),
        )
    }

    fn drawn(&self, edge: &Edge<C, A>) -> ai_core::Edge {
        let kind = match edge.marks.stack {
            Some(Stack::Push) => EdgeKind::Push,
            Some(Stack::Pop) => EdgeKind::Pop,
            None if edge.marks.any => EdgeKind::Any,
            None => EdgeKind::Plain,
        };
        let mut drawn = ai_core::Edge::new(edge.source, edge.targets.clone(), kind);
        drawn.guard = self.guard_text(edge);
        drawn.actions = performed(&edge.effects).unwrap_or_default();
        drawn.trigger = match &edge.trigger {
            Trigger::Polled | Trigger::Done => String::new(),
            Trigger::Events(events) => self.event_list(events),
            Trigger::Result(Some(Status::Success)) => "success".into(),
            Trigger::Result(Some(_)) => "failure".into(),
            Trigger::Result(None) => "finish".into(),
            Trigger::After(time) => format!("after {}", show_time(*time)),
        };
        drawn
    }

    pub fn event_list(&self, events: &[usize]) -> String {
        events.iter().map(|&event| self.events.name(event)).collect::<Vec<_>>().join(" ")
    }

    pub fn guard_text(&self, edge: &Edge<C, A>) -> String {
        let name = |test: &Test<C, usize>| {
            Name::from(match test {
                Test::Fact(condition) => name_of(condition),
                Test::In(state) => format!("In('{}')", self.nodes[*state].name),
            })
        };
        if edge.guard.is_always() {
            String::new()
        } else {
            edge.guard.as_ref().map(name).to_string()
        }
    }
}

fn performed<A: Debug>(effects: &Effects<A>) -> Option<String> {
    let names: Vec<_> = effects.iter().filter_map(Effect::action).map(name_of).collect();
    (!names.is_empty()).then(|| names.join(" "))
}
