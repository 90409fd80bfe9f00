//! Transitions, guards and executable content in an SCXML file.

use alloc::{format, vec::Vec};
use core::time::Duration;

use ai_core::{
    Guard,
    engine::Indexed,
    limits,
    text::{
        Leaf, Problem, Source,
        format::{
            Attribute, Element, MILLISECOND, SECOND, Table, parse_guard, parse_leaf, parse_time,
        },
    },
};

use super::{
    FAILURE, FINISH, SUCCESS, TIMER, is_reserved,
    read::{Reader, game, game_name, name, names},
};
use crate::{
    Name, Transition,
    model::{Effect, Options, Stack, Test, Trigger},
};

const TRANSITION: &[&str] = &[
    "event",
    "cond",
    "target",
    "type",
    "game:after",
    "game:stack",
    "game:any",
    "game:reenter",
    "game:next-tick",
];

/// What makes a `<send>` more than an event to the chart itself.
const SEND_OUT: &[&str] =
    &["eventexpr", "targetexpr", "typeexpr", "delayexpr", "idlocation", "namelist"];

const UNITS: [(&str, u64); 5] = [
    ("ms", MILLISECOND),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
    ("d", 86_400 * SECOND),
];

impl Reader<'_> {
    pub fn transition(
        &mut self,
        element: &Element,
    ) -> Result<Transition<Indexed, Indexed>, Problem> {
        self.only(element, TRANSITION);
        let flag = |key| {
            self.one_of(game(element, key), ["true", "false"]).map(|flag| flag == Some("true"))
        };
        let stack = self.one_of(game(element, "stack"), ["push", "pop"])?;
        let options = Options {
            stack: stack.map(|word| if word == "push" { Stack::Push } else { Stack::Pop }),
            any: flag("any")?,
            reenter: flag("reenter")?,
            next_tick: flag("next-tick")?,
            internal: self.one_of(element.attribute("type"), ["internal", "external"])?
                == Some("internal"),
        };
        let cond = element.attribute("cond").filter(|cond| !cond.value.trim().is_empty());
        Ok(Transition {
            trigger: self.trigger(element)?,
            guard: cond.map_or(Ok(Guard::always()), |cond| self.guard(cond))?,
            targets: names(element.get("target")),
            effects: self.effects(element)?,
            options,
        })
    }

    fn trigger(&mut self, element: &Element) -> Result<Trigger<Name>, Problem> {
        let events: Vec<_> = element.get("event").unwrap_or_default().split_whitespace().collect();
        let at = element.attribute("event").map_or(element.at, |event| event.at);
        self.events += events.len();
        if self.events > limits::CONDITIONS {
            let most = limits::CONDITIONS;
            return self.fail(at, format!("the chart's transitions name more than {most} events"));
        }
        match (events.as_slice(), game(element, "after")) {
            ([] | [TIMER], Some(after)) => self.time(after).map(Trigger::After),
            (_, Some(after)) => {
                self.fail(after.at, format!("a timed transition's event can only be `{TIMER}`"))
            }
            ([], _) => Ok(Trigger::Polled),
            _ if events.iter().any(|event| event.contains(',')) => {
                self.fail(at, "events are separated by spaces, not commas")
            }
            ([SUCCESS], _) => Ok(Trigger::Success),
            ([FAILURE], _) => Ok(Trigger::Failure),
            ([FINISH | "done.action.*"] | [SUCCESS, FAILURE] | [FAILURE, SUCCESS], _) => {
                Ok(Trigger::Finish)
            }
            ([event], _) if is_reserved(event) => {
                let problem = self.source.problem(at, format!("there is no event `{event}`"));
                Err(problem.suggesting(event, [SUCCESS, FAILURE, FINISH, TIMER]))
            }
            _ => match events.iter().find(|event| is_reserved(event)) {
                Some(event) => self.fail(at, format!("`{event}` needs a transition of its own")),
                None => Ok(Trigger::Events(events.into_iter().map(Name::from).collect())),
            },
        }
    }

    fn guard(&mut self, cond: &Attribute) -> Result<Guard<Test<Indexed, Name>>, Problem> {
        let guard = parse_guard(&cond.value).unwrap_or_else(|why| {
            let message = format!("this `cond` cannot be run: {why}");
            if self.has_scripts {
                self.unsupported(cond.at, message);
            } else {
                self.error(cond.at, message);
            }
            // It stands in the drawing as it was written.
            Guard::Is(Leaf::new(cond.value.trim(), []))
        });
        self.conditions += guard.conditions().count();
        if self.conditions > limits::CONDITIONS {
            let message =
                format!("the chart's guards have more than {} conditions", limits::CONDITIONS);
            return self.fail(cond.at, message);
        }
        guard.try_map(&mut |leaf| self.test(&leaf, cond))
    }

    /// One leaf of the guard `cond`: `In` and a state, or a condition of the game's.
    fn test(&mut self, leaf: &Leaf, cond: &Attribute) -> Result<Test<Indexed, Name>, Problem> {
        let is_quoted = |word: &str| {
            ["'", "\""].iter().any(|sign| cond.value.contains(&[sign, word, sign].concat()))
        };
        match (leaf.name(), leaf.parameters().collect::<Vec<_>>().as_slice()) {
            ("In", [("value", word)])
                if self.has_scripts && !self.names.contains(word) && !is_quoted(word) =>
            {
                self.unsupported(cond.at, format!("`In` with the variable `{word}` cannot be run"));
            }
            ("In", [("value", state)]) => return Ok(Test::In(Name::from(*state))),
            ("In", _) => return self.fail(cond.at, "`In` takes one state, as in In('Idle')"),
            (name, _) => _ = self.notes.conditions.insert(name.into()),
        }
        bind(self.source, self.condition_table, leaf, "condition", cond.at).map(Test::Condition)
    }

    pub fn action(&mut self, attribute: &Attribute) -> Result<Indexed, Problem> {
        let explain = |why| {
            self.source.problem(attribute.at, format!("cannot read `{}`: {why}", attribute.key))
        };
        let leaf = parse_leaf(&attribute.value).map_err(explain)?;
        bind(self.source, self.action_table, &leaf, "action", attribute.at)
    }

    /// The executable content inside `element`.
    pub fn effects(&mut self, element: &Element) -> Result<Vec<Effect<Indexed, Name>>, Problem> {
        let mut effects = Vec::new();
        for child in &element.children {
            match (name(child), game_name(child)) {
                (Some("raise"), _) => {
                    self.childless(child, &["event"]);
                    effects.push(Effect::Raise(self.event(child)?));
                }
                (Some("send"), _) => effects.extend(self.send(child)?),
                (Some("log"), _) => {
                    self.childless(child, &["label", "expr"]);
                    let words: Vec<_> =
                        ["label", "expr"].into_iter().filter_map(|key| child.get(key)).collect();
                    effects.push(Effect::Log(words.join(": ")));
                }
                (_, Some("perform")) => {
                    self.childless(child, &["action"]);
                    effects.push(Effect::Perform(self.action(self.needed(child, "action")?)?));
                }
                _ => self.stray(child, &["raise", "send", "log", "game:perform"]),
            }
        }
        Ok(effects)
    }

    /// Like [`only`](Self::only), for an element that holds no others.
    fn childless(&mut self, element: &Element, known: &[&str]) {
        self.only(element, known);
        element.children.iter().for_each(|child| self.stray(child, &[]));
    }

    fn send(&mut self, element: &Element) -> Result<Option<Effect<Indexed, Name>>, Problem> {
        let is_outward = |attribute: &&Attribute| match attribute.key.as_str() {
            "target" => attribute.value != "#_internal" || element.get("delay").is_some(),
            "type" => {
                attribute.value != "scxml" && !attribute.value.ends_with("#SCXMLEventProcessor")
            }
            key => SEND_OUT.contains(&key),
        };
        let outward =
            element.attributes.iter().find(is_outward).map(|own| format!("`{}`", own.key));
        let payload = || element.children.iter().find_map(name).map(|tag| format!("`<{tag}>`"));
        if let Some(what) = outward.or_else(payload) {
            self.unsupported(element.at, format!("`<send>` with {what} cannot be run"));
            return Ok(None);
        }
        self.childless(element, &["event", "delay", "id", "target", "type"]);
        let event = self.event(element)?;
        Ok(Some(match element.attribute("delay") {
            _ if element.get("target").is_some() => Effect::Raise(event),
            Some(delay) => Effect::Send(event, self.time(delay)?),
            None => Effect::Send(event, Duration::ZERO),
        }))
    }

    fn event(&self, element: &Element) -> Result<Name, Problem> {
        let Attribute { value, at, .. } = self.needed(element, "event")?;
        match value.split_whitespace().collect::<Vec<_>>()[..] {
            [event] => Ok(event.into()),
            _ => self.fail(*at, format!("`{value}` is not the name of one event")),
        }
    }

    fn needed<'e>(&self, element: &'e Element, key: &str) -> Result<&'e Attribute, Problem> {
        let missing =
            || self.source.problem(element.at, format!("`<{}>` needs `{key}`", element.tag));
        element.attribute(key).ok_or_else(missing)
    }

    fn time(&self, Attribute { key, value, at, .. }: &Attribute) -> Result<Duration, Problem> {
        let unit = |(suffix, unit)| parse_time(value.trim().strip_suffix(suffix)?, unit);
        match UNITS.into_iter().find_map(unit) {
            Some(nanos) => Ok(Duration::from_nanos(nanos)),
            None => {
                self.fail(*at, format!("`{key}` must be a time such as 2s or 500ms, not `{value}`"))
            }
        }
    }
}

fn bind(
    source: &Source,
    table: &mut dyn Table,
    leaf: &Leaf,
    what: &str,
    at: usize,
) -> Result<Indexed, Problem> {
    match table.bind(leaf, leaf) {
        Ok((bound, ports)) if ports.is_empty() => Ok(bound),
        Ok(_) => {
            Err(source.problem(at, format!("`{leaf}` names a variable, and a chart has none")))
        }
        Err(mismatch) => Err(mismatch.explain(what, leaf, |why| source.problem(at, why))),
    }
}
