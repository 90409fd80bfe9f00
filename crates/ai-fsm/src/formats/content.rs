//! Transitions and executable content in an SCXML file.

use alloc::{format, string::String, vec, vec::Vec};

use ai_core::{
    Guard,
    data::{Expr, Operator, Value},
    engine::Indexed,
    limits,
    text::{
        Problem,
        format::{Attribute, Element, parse_expression},
    },
};

use super::{
    FAILURE, FINISH, SUCCESS, TIMER,
    expressions::Text,
    is_reserved,
    read::{Reader, game, game_name, name, names},
};
use crate::{
    Name, Transition,
    model::{Effect, Options, Stack, Trigger},
};

pub(super) type Content = Effect<Indexed, Name, Expr<Indexed>>;

/// The elements of executable content.
const CONTENT: &[&str] =
    &["raise", "send", "log", "assign", "script", "if", "foreach", "cancel", "game:perform"];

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
            effects: self.effects(&element.children)?,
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

    /// The executable content that `elements` are.
    pub fn effects(&mut self, elements: &[Element]) -> Result<Vec<Content>, Problem> {
        let mut effects = Vec::new();
        for child in elements {
            if !self.refuses(child) {
                effects.extend(self.effect(child)?);
            }
        }
        Ok(effects)
    }

    fn effect(&mut self, element: &Element) -> Result<Option<Content>, Problem> {
        Ok(Some(match (name(element), game_name(element)) {
            (Some("raise"), _) => {
                self.childless(element, &["event"]);
                Effect::Raise(self.event(element)?)
            }
            (Some("send"), _) => self.send(element)?,
            (Some("log"), _) => self.log(element)?,
            (Some("assign"), _) => {
                self.only_attributes(element, &["location", "expr"]);
                let location = self.location(self.needed(element, "location")?.into())?;
                let value = self.value(element)?.unwrap_or(Value::Unset.into());
                Effect::Script(Expr::apply(Operator::Assign, [location, value]))
            }
            (Some("script"), _) => return self.script_element(element),
            (Some("if"), _) => self.branches(element)?,
            (Some("foreach"), _) => {
                self.only(element, &["array", "item", "index"]);
                Effect::ForEach {
                    list: self.expression(self.needed(element, "array")?.into())?,
                    item: self.location(self.needed(element, "item")?.into())?,
                    index: element
                        .attribute("index")
                        .map(|own| self.location(own.into()))
                        .transpose()?,
                    body: self.effects(&element.children)?,
                }
            }
            (Some("cancel"), _) => {
                self.childless(element, &["sendid", "sendidexpr"]);
                let id = self.either(element, "sendid")?;
                Effect::Cancel(id.ok_or_else(|| self.lacks(element, "sendid"))?)
            }
            (_, Some("perform")) => {
                self.childless(element, &["action"]);
                Effect::Perform(self.action(self.needed(element, "action")?)?)
            }
            _ => {
                self.stray(element, CONTENT);
                return Ok(None);
            }
        }))
    }

    /// An expression that cannot be run is no reason to refuse the chart, and is logged as it stands.
    fn log(&mut self, element: &Element) -> Result<Content, Problem> {
        self.childless(element, &["label", "expr"]);
        let can_run =
            |own: &&Attribute| self.has_data && parse_expression(&own.value, &|_| false).is_ok();
        let Some(expr) = element.attribute("expr").filter(can_run) else {
            let words: Vec<_> =
                ["label", "expr"].into_iter().filter_map(|key| element.get(key)).collect();
            return Ok(Effect::Log(words.join(": ")));
        };
        Ok(Effect::LogValue(
            element.get("label").map(String::from).unwrap_or_default(),
            self.expression(expr.into())?,
        ))
    }

    pub fn script_element(&mut self, element: &Element) -> Result<Option<Content>, Problem> {
        self.only_attributes(element, &["src"]);
        element.children.iter().for_each(|child| self.stray(child, &[]));
        let file = element.attribute("src").and_then(|src| self.open(src));
        let text = file.as_ref().map_or(&*element.text, |own| own.text()).trim();
        let at = element.text_at.unwrap_or(element.at);
        (!text.is_empty())
            .then(|| self.script(Text { text, what: "<script>", at }).map(Effect::Script))
            .transpose()
    }

    /// An `<if>`, whose content is divided by `<elseif>` and `<else>`.
    fn branches(&mut self, element: &Element) -> Result<Content, Problem> {
        self.only(element, &["cond"]);
        let mut branches = vec![(self.condition(self.needed(element, "cond")?)?, Vec::new())];
        let mut has_else = false;
        for child in &element.children {
            let test = match name(child) {
                Some("elseif" | "else") if has_else => {
                    return self.fail(child.at, "no other branch can follow `<else>`");
                }
                Some("elseif") => {
                    self.childless(child, &["cond"]);
                    self.condition(self.needed(child, "cond")?)?
                }
                Some("else") => {
                    self.childless(child, &[]);
                    has_else = true;
                    true.into()
                }
                _ => {
                    let effects = self.effects(core::slice::from_ref(child))?;
                    branches
                        .last_mut()
                        .into_iter()
                        .zip([effects])
                        .for_each(|(own, more)| own.1.extend(more));
                    continue;
                }
            };
            branches.push((test, Vec::new()));
        }
        Ok(Effect::If(branches))
    }

    /// Like [`only`](Self::only), for an element that holds no others.
    pub fn childless(&mut self, element: &Element, known: &[&str]) {
        self.only(element, known);
        element.children.iter().for_each(|child| self.stray(child, &[]));
    }

    pub fn event(&self, element: &Element) -> Result<Name, Problem> {
        let Attribute { value, at, .. } = self.needed(element, "event")?;
        match value.split_whitespace().collect::<Vec<_>>()[..] {
            [event] => Ok(event.into()),
            _ => self.fail(*at, format!("`{value}` is not the name of one event")),
        }
    }

    pub fn needed<'e>(&self, element: &'e Element, key: &str) -> Result<&'e Attribute, Problem> {
        element.attribute(key).ok_or_else(|| self.lacks(element, key))
    }

    fn lacks(&self, element: &Element, key: &str) -> Problem {
        self.source.problem(element.at, format!("`<{}>` needs `{key}`", element.tag))
    }
}
