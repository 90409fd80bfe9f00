//! A chart as SCXML.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use ai_core::{
    engine::{Leaves, nanos},
    text::{
        CannotWrite, Leaf,
        format::{Element, SECOND, for_guard, is_identifier, write_time},
    },
};

use super::{FAILURE, FINISH, GAME, SCXML, SUCCESS, TIMER, is_reserved};
use crate::{
    Name,
    model::{Effect, Kind, Stack, Trigger, transition::done_event},
    run::Program,
};

type State = crate::State<Leaf, Leaf>;
type Written = Result<Element, CannotWrite>;

pub(super) fn write(program: &Program, leaves: &Leaves<Leaf, Leaf>) -> Result<String, CannotWrite> {
    let Leaves { conditions, actions, .. } = leaves;
    conditions.iter().chain(actions).try_for_each(|leaf| for_guard(leaf).map(drop))?;
    let model = program
        .model
        .clone()
        .map(|own| conditions[own.index].clone(), |own| actions[own.index].clone());
    let root = Element::new("scxml")
        .with("xmlns", SCXML)
        .with("xmlns:game", GAME)
        .with("version", "1.0")
        .with_some("game:stack-depth", model.stack_depth)
        .with_some("game:queue-size", model.queue_size);
    Ok(fill(&model.root, root)?.to_document())
}

fn state(state: &State) -> Written {
    let start = |tag| Ok(Element::new(tag).with("id", word(&state.name(), "a state")?));
    let element = match state.kind {
        Kind::Plain => start("state")?,
        Kind::Parallel => start("parallel")?,
        Kind::Final { fails } => {
            start("final")?.with_some("game:result", fails.then_some("failure"))
        }
        Kind::History { deep } => {
            start("history")?.with("type", if deep { "deep" } else { "shallow" })
        }
    };
    let (action, gate) = (state.action.as_ref(), state.gate.as_ref());
    fill(state, element.with_some("game:run", action).with_some("game:only-in", gate))
}

fn fill(own: &State, mut element: Element) -> Written {
    if let Some(targets) = list(&own.initial) {
        let way = content(Element::new("transition").with("target", &targets), &own.on_initial)?;
        element = match own.kind {
            Kind::History { .. } => element.holding([way]),
            _ if own.on_initial.is_empty() => element.with("initial", targets),
            _ => element.holding([Element::new("initial").holding([way])]),
        };
    }
    for (tag, effects) in [("onentry", &own.on_enter), ("onexit", &own.on_exit)] {
        if !effects.is_empty() {
            element.children.push(content(Element::new(tag), effects)?);
        }
    }
    let transitions = own.transitions.iter().map(|way| transition(own, way));
    let inner = transitions.chain(own.children.iter().map(state));
    Ok(element.holding(inner.collect::<Result<Vec<_>, _>>()?))
}

fn transition(source: &State, own: &crate::Transition<Leaf, Leaf>) -> Written {
    let (event, after) = match &own.trigger {
        Trigger::Polled => (None, None),
        Trigger::Done => (Some(done_event(&source.name())), None),
        Trigger::Finish => (Some(FINISH.into()), None),
        Trigger::Success => (Some(SUCCESS.into()), None),
        Trigger::Failure => (Some(FAILURE.into()), None),
        Trigger::After(time) => (Some(TIMER.into()), Some(seconds(*time))),
        Trigger::Events(all) => {
            (Some(all.iter().map(event).collect::<Result<Vec<_>, _>>()?.join(" ")), None)
        }
    };
    // SCXML wants at least one of an event, a guard and a target.
    let needs_guard = !own.guard.is_always() || (event.is_none() && own.targets.is_empty());
    let (options, flag) = (own.options, |on: bool| on.then_some(true));
    let stack = options.stack.map(|stack| if stack == Stack::Push { "push" } else { "pop" });
    let element = Element::new(if source.id.is_none() { "game:transition" } else { "transition" })
        .with_some("event", event)
        .with_some("game:after", after)
        .with_some("cond", needs_guard.then_some(&own.guard))
        .with_some("target", list(&own.targets))
        .with_some("type", options.internal.then_some("internal"))
        .with_some("game:stack", stack)
        .with_some("game:any", flag(options.any))
        .with_some("game:reenter", flag(options.reenter))
        .with_some("game:next-tick", flag(options.next_tick));
    content(element, &own.effects)
}

fn content(mut element: Element, effects: &[Effect<Leaf, Name>]) -> Written {
    for effect in effects {
        element.children.push(match effect {
            Effect::Perform(action) => Element::new("game:perform").with("action", action),
            Effect::Raise(own) => Element::new("raise").with("event", event(own)?),
            Effect::Send(own, delay) => Element::new("send")
                .with("event", event(own)?)
                .with_some("delay", (!delay.is_zero()).then(|| seconds(*delay))),
            Effect::Log(text) => Element::new("log").with("label", text),
        });
    }
    Ok(element)
}

fn event(event: &Name) -> Result<&str, CannotWrite> {
    match event.as_str() {
        "*" => Ok("*"),
        name if is_reserved(name) => {
            Err(CannotWrite::new(format!("a file keeps `{name}` for results; rename the event")))
        }
        name => word(name, "an event"),
    }
}

fn list(states: &[Name]) -> Option<String> {
    (!states.is_empty()).then(|| states.iter().map(Name::as_str).collect::<Vec<_>>().join(" "))
}

fn word<'a>(name: &'a str, what: &str) -> Result<&'a str, CannotWrite> {
    let refusal =
        || CannotWrite::new(format!("`{name}` cannot name {what} in SCXML: it must be one word"));
    Some(name).filter(|name| is_identifier(name)).ok_or_else(refusal)
}

fn seconds(time: Duration) -> String {
    format!("{}s", write_time(nanos(time), SECOND))
}
