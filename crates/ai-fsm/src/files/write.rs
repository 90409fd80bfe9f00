//! A chart as SCXML.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::{
    Status,
    text::{
        CannotWrite,
        format::{Element, SECOND, Writable, is_identifier, unbind_for_guard, write_time},
    },
};

use super::{FAILURE, FINISH, GAME, SCXML, SUCCESS, TIMER, is_reserved};
use crate::{
    Name,
    program::{Edge, Effects, Program, ROOT},
    state::Kind,
    transition::{Effect, Stack, Test, Trigger},
};

pub(super) fn write<C, A>(program: &Program<C, A>) -> Result<String, CannotWrite>
where
    C: Writable,
    A: Writable,
{
    let size = |capacity: usize, default: usize| (capacity != default).then_some(capacity);
    let root = Element::new("scxml")
        .with("xmlns", SCXML)
        .with("xmlns:game", GAME)
        .with("version", "1.0")
        .with_some("game:stack-depth", size(program.stack.capacity, program.default_stack()))
        .with_some("game:queue-size", size(program.queue.capacity, program.default_queue()));
    Ok(Writer(program).fill(ROOT, root)?.to_document())
}

struct Writer<'a, C, A>(&'a Program<C, A>);

impl<C: Writable, A: Writable> Writer<'_, C, A> {
    fn state(&self, state: usize) -> Result<Element, CannotWrite> {
        let node = &self.0.nodes[state];
        let start = |tag| Ok(Element::new(tag).with("id", word(&node.name, "a state")?));
        let element = match node.kind {
            Kind::Plain => start("state")?,
            Kind::Parallel => start("parallel")?,
            Kind::Final(status) => start("final")?
                .with_some("game:result", (status == Status::Failure).then_some("failure")),
            Kind::History { deep } => {
                start("history")?.with("type", if deep { "deep" } else { "shallow" })
            }
        };
        let action = node.action.as_ref().map(unbind_for_guard).transpose()?;
        let gate = node.gate.map(|gate| &self.0.nodes[gate].name);
        self.fill(state, element.with_some("game:run", action).with_some("game:only-in", gate))
    }

    fn fill(&self, state: usize, mut element: Element) -> Result<Element, CannotWrite> {
        let (program, node) = (self.0, &self.0.nodes[state]);
        if let Some(targets) = self.list(&node.initial) {
            let transition = self
                .content(Element::new("transition").with("target", &targets), &node.on_initial)?;
            element = match node.kind {
                Kind::History { .. } => element.holding([transition]),
                _ if node.on_initial.is_empty() => element.with("initial", targets),
                _ => element.holding([Element::new("initial").holding([transition])]),
            };
        }
        for (tag, effects) in [("onentry", &node.on_enter), ("onexit", &node.on_exit)] {
            if !effects.is_empty() {
                element.children.push(self.content(Element::new(tag), effects)?);
            }
        }
        for edge in &program.edges[node.any.start..node.own.end] {
            element.children.push(self.transition(edge)?);
        }
        for child in program.all_children(state) {
            element.children.push(self.state(child)?);
        }
        Ok(element)
    }

    fn transition(&self, edge: &Edge<C, A>) -> Result<Element, CannotWrite> {
        let (event, after) = match &edge.trigger {
            Trigger::Polled | Trigger::Done => (None, None),
            Trigger::Result(None) => (Some(FINISH.into()), None),
            Trigger::Result(Some(Status::Success)) => (Some(SUCCESS.into()), None),
            Trigger::Result(Some(_)) => (Some(FAILURE.into()), None),
            Trigger::After(time) => (Some(TIMER.into()), Some(seconds(*time))),
            Trigger::Events(events) => {
                let events = events.iter().map(|&event| self.event(event));
                (Some(events.collect::<Result<Vec<_>, _>>()?.join(" ")), None)
            }
        };
        let guard = edge.guard.as_ref().try_map(&mut |test| match test {
            Test::Fact(condition) => {
                unbind_for_guard(condition).map(|leaf| Name::from(leaf.to_string()))
            }
            Test::In(state) => Ok(format!("In('{}')", self.0.nodes[*state].name).into()),
        })?;
        // SCXML wants at least one of an event, a guard and a target.
        let needs_guard = !guard.is_always() || (event.is_none() && edge.targets.is_empty());
        let marks = edge.marks;
        let flag = |on: bool| on.then_some(true);
        let element =
            Element::new(if edge.source == ROOT { "game:transition" } else { "transition" })
                .with_some("event", event)
                .with_some("game:after", after)
                .with_some("cond", needs_guard.then_some(guard))
                .with_some("target", self.list(&edge.targets))
                .with_some("type", (edge.domain == Some(edge.source)).then_some("internal"))
                .with_some(
                    "game:stack",
                    marks.stack.map(|stack| if stack == Stack::Push { "push" } else { "pop" }),
                )
                .with_some("game:any", flag(marks.any))
                .with_some("game:reenter", flag(marks.reenter))
                .with_some("game:next-tick", flag(marks.next_tick));
        self.content(element, &edge.effects)
    }

    fn content(&self, mut element: Element, effects: &Effects<A>) -> Result<Element, CannotWrite> {
        for effect in effects {
            element.children.push(match effect {
                Effect::Perform(action) => {
                    Element::new("game:perform").with("action", unbind_for_guard(action)?)
                }
                Effect::Raise(event) => Element::new("raise").with("event", self.event(*event)?),
                Effect::Send(event, delay) => Element::new("send")
                    .with("event", self.event(*event)?)
                    .with_some("delay", (*delay > 0).then(|| seconds(*delay))),
                Effect::Log(text) => Element::new("log").with("label", text),
            });
        }
        Ok(element)
    }

    fn event(&self, event: usize) -> Result<&str, CannotWrite> {
        match self.0.events.name(event) {
            "*" => Ok("*"),
            name if is_reserved(name) => Err(CannotWrite::new(format!(
                "a file keeps `{name}` for results and timers; rename the event"
            ))),
            name => word(name, "an event"),
        }
    }

    fn list(&self, states: &[usize]) -> Option<String> {
        let names: Vec<_> = states.iter().map(|&state| self.0.nodes[state].name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(" "))
    }
}

fn word<'a>(name: &'a str, what: &str) -> Result<&'a str, CannotWrite> {
    let refusal =
        || CannotWrite::new(format!("`{name}` cannot name {what} in SCXML: it must be one word"));
    Some(name).filter(|name| is_identifier(name)).ok_or_else(refusal)
}

fn seconds(nanos: u64) -> String {
    format!("{}s", write_time(nanos, SECOND))
}
