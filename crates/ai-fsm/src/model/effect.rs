//! What entries, exits and transitions do: SCXML's executable content.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::{fmt::Debug, time::Duration};

use ai_core::{
    data::Usage,
    engine::{name_of, nanos, show_time},
};

/// The target of an event that is raised.
pub(crate) const INTERNAL: &str = "#_internal";

/// Something that an entry, an exit or a transition does. It takes no time. In a model, `X` is an
/// [`Expr`](crate::data::Expr).
///
/// One that goes wrong raises `error.execution`, and those after it in its list are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Effect<A, E, X> {
    /// [`Transition::perform`](crate::Transition::perform)
    Perform(A),
    /// [`Transition::raise`](crate::Transition::raise)
    Raise(E),
    /// [`Transition::send`](crate::Transition::send)
    Send(E, Duration),
    /// [`Transition::log`](crate::Transition::log)
    Log(String),
    /// `<log>` with a label and a value
    LogValue(String, X),
    /// [`Transition::script`](crate::Transition::script), `<assign>` or `<script>`
    Script(X),
    /// A `<send>` that has more than an event and a delay
    Dispatch(Box<Dispatch<X>>),
    /// `<cancel>`: drops the waiting events that were sent with this id
    Cancel(X),
    /// `<if>`: does the effects of the first test that holds
    If(Vec<(X, Vec<Self>)>),
    /// `<foreach>`
    ForEach {
        /// The items
        list: X,
        /// The variable that each is written to
        item: X,
        /// The variable that its place is written to
        index: Option<X>,
        /// What is done for each
        body: Vec<Self>,
    },
    /// One of several `<onentry>` or `<onexit>`. An error in it stops nothing outside it
    Block(Vec<Self>),
}

/// An event to send, with all that SCXML's `<send>` can say of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dispatch<X> {
    /// Its name.
    pub event: X,
    /// Its payload.
    pub data: Option<X>,
    /// Text such as `'2s'`, or a number of milliseconds.
    pub delay: Option<X>,
    /// `'#_internal'`, `'#_parent'`, or `'#_'` and the id of an invoke. `None` is the chart itself.
    pub target: Option<X>,
    /// The type of its event processor, which must be SCXML's.
    pub processor: Option<X>,
    /// What a cancel calls it.
    pub id: Option<String>,
    /// The variable that gets an id which is made up for it.
    pub id_location: Option<X>,
}

impl<X> Dispatch<X> {
    /// One that sends `event` to the chart itself, at once.
    pub fn new(event: X) -> Self {
        Self {
            event,
            data: None,
            delay: None,
            target: None,
            processor: None,
            id: None,
            id_location: None,
        }
    }
}

/// What the actions, the events and the expressions of effects are to become.
pub(crate) trait Convert<A, E, X> {
    type Action;
    type Event;
    type Expr;

    fn action(&mut self, action: A) -> Self::Action;
    fn event(&mut self, event: E) -> Self::Event;
    fn expr(&mut self, expr: X, usage: Usage) -> Self::Expr;

    fn optional(&mut self, expr: Option<X>, usage: Usage) -> Option<Self::Expr> {
        expr.map(|own| self.expr(own, usage))
    }

    fn effects(
        &mut self,
        effects: Vec<Effect<A, E, X>>,
    ) -> Vec<Effect<Self::Action, Self::Event, Self::Expr>> {
        let convert = |effect| match effect {
            Effect::Perform(action) => Effect::Perform(self.action(action)),
            Effect::Raise(event) => Effect::Raise(self.event(event)),
            Effect::Send(event, delay) => Effect::Send(self.event(event), delay),
            Effect::Log(text) => Effect::Log(text),
            Effect::LogValue(label, value) => {
                Effect::LogValue(label, self.expr(value, Usage::Read))
            }
            Effect::Script(script) => Effect::Script(self.expr(script, Usage::Read)),
            Effect::Dispatch(own) => {
                let Dispatch { event, data, delay, target, processor, id, id_location } = *own;
                let [data, delay, target, processor] =
                    [data, delay, target, processor].map(|own| self.optional(own, Usage::Read));
                let (event, id_location) =
                    (self.expr(event, Usage::Read), self.optional(id_location, Usage::Create));
                Effect::Dispatch(Box::new(Dispatch {
                    event,
                    data,
                    delay,
                    target,
                    processor,
                    id,
                    id_location,
                }))
            }
            Effect::Cancel(id) => Effect::Cancel(self.expr(id, Usage::Read)),
            Effect::If(branches) => {
                let branch = |(test, body)| (self.expr(test, Usage::Truth), self.effects(body));
                Effect::If(branches.into_iter().map(branch).collect())
            }
            Effect::ForEach { list, item, index, body } => Effect::ForEach {
                list: self.expr(list, Usage::Read),
                item: self.expr(item, Usage::Create),
                index: self.optional(index, Usage::Create),
                body: self.effects(body),
            },
            Effect::Block(body) => Effect::Block(self.effects(body)),
        };
        effects.into_iter().map(convert).collect()
    }
}

impl<A, E, X> Effect<A, E, X> {
    /// The `effects` that are reached whatever the variables are.
    pub(crate) fn unconditional(effects: &[Self]) -> impl Iterator<Item = &Self> {
        effects.iter().flat_map(|own| {
            if let Self::Block(body) = own { body } else { core::slice::from_ref(own) }
        })
    }

    /// The actions that those perform.
    pub(crate) fn actions(effects: &[Self]) -> impl Iterator<Item = &A> {
        Self::unconditional(effects)
            .filter_map(|own| if let Self::Perform(action) = own { Some(action) } else { None })
    }

    /// Whether a chart without data can have it.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self, Self::Perform(_) | Self::Raise(_) | Self::Send(..) | Self::Log(_))
    }

    /// The `effects` in words, given those for an event and for an expression.
    pub(crate) fn words(
        effects: &[Self],
        event: &dyn Fn(&E) -> String,
        expr: &dyn Fn(&X) -> String,
    ) -> String
    where
        A: Debug,
    {
        let inside = |body: &[Self]| Self::words(body, event, expr);
        let part = |lead: &str, own: &Option<X>| {
            own.as_ref().map(|own| format!(" {lead} {}", expr(own))).unwrap_or_default()
        };
        let words = effects.iter().map(|effect| match effect {
            Self::Perform(action) => name_of(action),
            Self::Raise(own) => format!("raise {}", event(own)),
            Self::Send(own, delay) => {
                format!("send {} in {}", event(own), show_time(nanos(*delay)))
            }
            Self::Log(text) => format!("log {text:?}"),
            Self::LogValue(label, value) => format!("log {label:?} {}", expr(value)),
            Self::Script(script) => expr(script),
            Self::Dispatch(own) => {
                let Dispatch { event, data, delay, target, processor, id, id_location } = &**own;
                let parts = [
                    ("with", data),
                    ("in", delay),
                    ("to", target),
                    ("by", processor),
                    ("noted in", id_location),
                ];
                let id = id.as_ref().map(|id| format!(" as {id}")).unwrap_or_default();
                format!(
                    "send {}{}{id}",
                    expr(event),
                    parts.map(|(lead, own)| part(lead, own)).concat()
                )
            }
            Self::Cancel(id) => format!("cancel {}", expr(id)),
            Self::If(branches) => {
                let branch = |(test, body): &(X, Vec<Self>)| {
                    format!("if {} {{{}}}", expr(test), inside(body))
                };
                branches
                    .iter()
                    .map(branch)
                    .collect::<Vec<_>>()
                    .join(" else ")
                    .replace(" else if true {", " else {")
            }
            Self::ForEach { list, item, index, body } => {
                format!(
                    "for {}{} in {} {{{}}}",
                    expr(item),
                    part("at", index),
                    expr(list),
                    inside(body)
                )
            }
            Self::Block(body) => format!("{{{}}}", inside(body)),
        });
        words.collect::<Vec<_>>().join("; ")
    }
}
