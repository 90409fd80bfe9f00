//! The same states over other conditions, actions, states and events.

use alloc::vec::Vec;
use core::{convert::Infallible, mem::take};

use ai_core::{
    Inner,
    data::{Expr, Usage},
};

use super::{Invoke, Test, Trigger, Variable, effect::Convert};
use crate::{State, Transition};

/// What each of the four types of a model is to become.
pub(crate) struct Mapping<'a, C, A, S, E, D, B, T, F> {
    pub condition: &'a mut dyn FnMut(C) -> D,
    pub action: &'a mut dyn FnMut(A) -> B,
    pub state: &'a mut dyn FnMut(S) -> T,
    pub event: &'a mut dyn FnMut(E) -> F,
}

impl<C, A, S, E, D, B, T, F> Convert<A, E, Expr<C>> for Mapping<'_, C, A, S, E, D, B, T, F> {
    type Action = B;
    type Event = F;
    type Expr = Expr<D>;

    fn action(&mut self, action: A) -> B {
        (self.action)(action)
    }

    fn event(&mut self, event: E) -> F {
        (self.event)(event)
    }

    fn expr(&mut self, expr: Expr<C>, _: Usage) -> Expr<D> {
        expr.map(&mut self.condition)
    }
}

impl<C, A, S, E, D, B, T, F> Mapping<'_, C, A, S, E, D, B, T, F> {
    /// `own` without its children.
    pub fn one_state(&mut self, mut own: State<C, A, S, E>) -> State<D, B, T, F> {
        let mut variable = |Variable { name, start, is_open }| Variable {
            name,
            start: self.optional(start, Usage::Read),
            is_open,
        };
        State {
            variables: own.variables.drain(..).map(&mut variable).collect(),
            id: own.id.take().map(&mut self.state),
            kind: own.kind,
            action: own.action.take().map(&mut self.action),
            brain: own.brain.take().map(|inner| self.inner(inner)),
            on_enter: self.effects(take(&mut own.on_enter)),
            on_exit: self.effects(take(&mut own.on_exit)),
            initial: own.initial.drain(..).map(&mut self.state).collect(),
            on_initial: self.effects(take(&mut own.on_initial)),
            gate: own.gate.take().map(&mut self.state),
            deferred: own.deferred.drain(..).map(&mut self.event).collect(),
            invokes: own.invokes.drain(..).map(|invoke| self.invoke(invoke)).collect(),
            done_data: self.optional(own.done_data.take(), Usage::Read),
            transitions: own.transitions.drain(..).map(|way| self.transition(way)).collect(),
            children: Vec::new(),
        }
    }

    fn inner(&mut self, inner: Inner<C, A>) -> Inner<D, B> {
        let Self { condition, action, .. } = self;
        let Ok(inner) =
            inner.try_map::<_, _, Infallible>(|own| Ok(condition(own)), |own| Ok(action(own)));
        inner
    }

    fn invoke(&mut self, own: Invoke<C, A, E>) -> Invoke<D, B, F> {
        let Invoke {
            charts,
            choice,
            processor,
            id,
            id_location,
            parameters,
            autoforward,
            finalize,
        } = own;
        let [choice, processor, id_location, parameters] =
            [choice, processor, id_location, parameters].map(|own| self.optional(own, Usage::Read));
        let charts = charts.into_iter().map(|(key, inner)| (key, self.inner(inner))).collect();
        Invoke {
            charts,
            choice,
            processor,
            id,
            id_location,
            parameters,
            autoforward,
            finalize: self.effects(finalize),
        }
    }

    fn transition(&mut self, own: Transition<C, A, S, E>) -> Transition<D, B, T, F> {
        let trigger = match own.trigger {
            Trigger::Polled => Trigger::Polled,
            Trigger::Events(all) => Trigger::Events(all.into_iter().map(&mut self.event).collect()),
            Trigger::Done => Trigger::Done,
            Trigger::Success => Trigger::Success,
            Trigger::Failure => Trigger::Failure,
            Trigger::Finish => Trigger::Finish,
            Trigger::After(time) => Trigger::After(time),
        };
        let guard = own.guard.map(|test| match test {
            Test::Condition(condition) => Test::Condition((self.condition)(condition)),
            Test::In(state) => Test::In((self.state)(state)),
        });
        let targets = own.targets.into_iter().map(&mut self.state).collect();
        Transition {
            trigger,
            guard,
            targets,
            effects: self.effects(own.effects),
            options: own.options,
        }
    }
}
