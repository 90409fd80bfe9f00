//! The model of the chart.

use ai_core::{
    data::{Operand, Value, Var},
    text::Leaf,
};
use ai_fsm::{
    Builder, Chart, Name, always,
    model::{Effect, Stack, Test, Trigger},
    parallel, state,
};

use super::{
    decision::{Deed, Guard},
    layout::{Arrow, Layout, Memory, Naming, ROOT},
};
use crate::convert::names::Namer;

type State = ai_fsm::State<Leaf, Leaf>;

impl Layout<'_> {
    /// `variables` are the tree's own, as they start.
    pub fn model(&self, variables: &[(String, Value)]) -> Builder<Leaf, Leaf> {
        // The authors' names are given out first, so that they stay as they are.
        let (mut live, mut namer) = (self.live(), Namer::default());
        live.sort_by_key(|&own| std::cmp::Reverse(self.drafts[own].name.0));
        let mut names = vec![Name::from(""); self.drafts.len()];
        for draft in live.into_iter().filter(|&own| own != ROOT) {
            let (naming, name) = &self.drafts[draft].name;
            let is_word = *naming == Naming::Given && ai_core::text::format::is_identifier(name);
            names[draft] = if is_word { namer.as_it_is(name) } else { namer.unique(name) }.into();
        }
        let mut model = Chart::builder([]);
        model.root = self.state(ROOT, &names);
        model.root.id = None;
        let own = self.variables.iter().map(|((_, memory), name)| {
            let is_flag =
                matches!(memory, Memory::JustStarted | Memory::ScriptRan | Memory::CoolingDown);
            (name.clone(), if is_flag { Value::Bool(false) } else { Value::Number(0.0) })
        });
        for (name, value) in variables.iter().cloned().chain(own) {
            let variable = Var::<Value>::named(name);
            model = if value.is_set() {
                model.starting(variable, value)
            } else {
                model.declare(variable)
            };
        }
        let pushes =
            self.drafts.iter().flat_map(|own| &own.arrows).filter(|own| {
                own.decision.moves().iter().any(|own| own.stack == Some(Stack::Push))
            });
        model.stack_depth = Some(pushes.count()).filter(|&own| own > 1);
        model
    }

    fn state(&self, number: usize, names: &[Name]) -> State {
        let (draft, name) = (&self.drafts[number], names[number].clone());
        let children = draft.children.iter().map(|&own| self.state(own, names));
        let mut state = if draft.is_parallel {
            parallel(name, children)
        } else {
            state(name).children(children)
        };
        (state.action, state.brain) = (draft.action.clone(), draft.brain.clone());
        state.initial.extend(draft.initial.map(|own| names[own].clone()));
        state.on_exit = draft.on_exit.iter().map(effect).collect();
        let has_stack = self.drafts.iter().any(|own| own.is_frame);
        let is_shadowed = |arrow: &Arrow| {
            let competes = |own: &Arrow| {
                std::mem::discriminant(&own.trigger) == std::mem::discriminant(&arrow.trigger)
            };
            self.inside(number)[1..].iter().any(|&own| self.drafts[own].arrows.iter().any(competes))
        };
        for arrow in &draft.arrows {
            let ways = arrow.decision.flatten(Guard::always());
            let leads_inside =
                |target: Option<usize>| target.is_some_and(|own| self.contains(number, own));
            let is_any = arrow.is_any
                && (is_shadowed(arrow)
                    || (!draft.is_leaf
                        && (has_stack || ways.iter().any(|own| leads_inside(own.1.target)))));
            for (guard, way) in ways {
                let mut transition = always();
                transition.trigger = match &arrow.trigger {
                    Trigger::Events(all) => {
                        Trigger::Events(all.iter().map(|own| own.as_str().into()).collect())
                    }
                    Trigger::Success => Trigger::Success,
                    Trigger::Failure => Trigger::Failure,
                    Trigger::Finish => Trigger::Finish,
                    Trigger::After(time) => Trigger::After(*time),
                    _ => Trigger::Polled,
                };
                transition.guard = guard.map(Test::Condition);
                transition.targets.extend(way.target.map(|own| names[own].clone()));
                transition.effects = way.deeds.iter().map(effect).collect();
                let options = &mut transition.options;
                (options.any, options.next_tick, options.stack) =
                    (is_any, way.next_tick, way.stack);
                options.reenter = is_any
                    && way.target.is_some_and(|own| {
                        self.contains(number, own) || self.contains(own, number)
                    });
                state.transitions.push(transition);
            }
        }
        state
    }
}

fn effect(deed: &Deed) -> Effect<Leaf, Name, ai_core::data::Expr<Leaf>> {
    match deed {
        Deed::Perform(action) => Effect::Perform(action.clone()),
        Deed::Script(script) => Effect::Script(script.clone()),
        Deed::Set(name, value) => Effect::Script(Var::<Value>::named(name).set(value.clone())),
        Deed::Send(event, delay) => Effect::Send(event.as_str().into(), *delay),
        Deed::Count(name) => Effect::Script(Var::<Value>::named(name).add(1)),
    }
}
