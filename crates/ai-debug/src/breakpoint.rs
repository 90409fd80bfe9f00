//! Where to stop.

use std::fmt;

use ai_core::{
    Guard, Outline, Shape, Site, Status,
    data::{Term, Usage, Value},
    text::{Leaf, format::parse_test, nearest},
};
use ai_tools::Step;
use serde::{Deserialize, Serialize};

use crate::{limits, recording::track::Tick};

/// Something to stop a game for. It applies to every agent of its kind, watched or not, and names its
/// place in words, so that it outlives edits and restarts.
///
/// ```
/// let hurt = ai_debug::Breakpoint::at("guard", "Chase").only_if("ammo < 3 && !Cornered");
/// assert_eq!(hurt.to_string(), "Chase if ammo < 3 && !Cornered");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakpoint {
    /// The kind of agent.
    pub kind: String,
    /// The one agent of that kind, if not all.
    pub number: Option<u64>,
    /// The [name](Outline::name) of a node, a state or a transition, its first word, or the name that
    /// a tree's file gives it. The breakpoint
    /// is hit when an agent enters it; at a condition, when that holds. If this is empty, it is hit in
    /// the tick in which its own condition becomes true.
    pub place: String,
    /// Which of the sites with exactly that name, from 0, if not all.
    pub nth: Option<usize>,
    /// A guard as a tree's file writes one, or nothing. It may name the variables as that tick left
    /// them, and the conditions that the brain read in it. One that was not read is unknown, and stops
    /// nothing unless the rest of the guard decides.
    pub condition: String,
}

impl Breakpoint {
    /// For when an agent of this `kind` enters a [`place`](Self::place).
    pub fn at(kind: &str, place: &str) -> Self {
        let (kind, place) = (kind.into(), place.into());
        Self { kind, number: None, place, nth: None, condition: String::new() }
    }

    /// The same for one `site` of an outline, and none of its namesakes.
    pub fn at_site(kind: &str, outline: &Outline, site: Site) -> Self {
        let name = outline.name(site);
        Self { nth: outline.named(&name).position(|own| own == site), ..Self::at(kind, &name) }
    }

    /// For when a [`condition`](Self::condition) becomes true, wherever the agent is.
    pub fn when(kind: &str, condition: &str) -> Self {
        Self::at(kind, "").only_if(condition)
    }

    /// The same with a [`condition`](Self::condition).
    #[must_use]
    pub fn only_if(self, condition: &str) -> Self {
        Self { condition: condition.into(), ..self }
    }

    /// The same for only the agent with this `number`.
    #[must_use]
    pub fn only_for(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    /// Where it is in `outline`.
    pub fn sites(&self, outline: &Outline) -> Vec<Site> {
        let is_here = |&site: &Site| {
            let name = outline.name(site);
            let is_called = |part: usize| {
                [first_word(&name), &outline.parts[part].name].contains(&&*self.place)
            };
            name == self.place || matches!(site, Site::Part(part) if is_called(part))
        };
        match self.nth {
            _ if self.place.is_empty() => Vec::new(),
            Some(nth) => outline.named(&self.place).nth(nth).into_iter().collect(),
            None => outline.sites().filter(is_here).collect(),
        }
    }

    /// Resolves its names in a brain that has these `variables`, or says which it lacks.
    pub(crate) fn arm(
        &self,
        outline: &Outline,
        variables: &[(String, Value)],
    ) -> Result<Armed, String> {
        let sites = self.sites(outline);
        if self.place.is_empty() && self.condition.trim().is_empty() {
            return Err("a breakpoint needs a place or a condition".into());
        } else if sites.is_empty() && !self.place.is_empty() {
            let names: Vec<_> = outline.sites().map(|site| outline.name(site)).collect();
            let known = names.iter().flat_map(|name| [name, first_word(name)]);
            let known = known.chain(outline.parts.iter().map(|part| part.name.as_str()));
            return Err(unknown("node, state or transition", &self.place, known));
        }
        let guard = self.guard()?;
        let guards = outline.parts.iter().map(|own| &own.test);
        let guards = guards.chain(outline.edges.iter().map(|own| &own.test)).flatten();
        let words = guards.flat_map(Guard::conditions).flat_map(|own| own.0.split(ends_word));
        let known: Vec<&str> = words.chain(variables.iter().map(|own| &*own.0)).collect();
        match names_in(&guard)?.into_iter().find(|name| !known.contains(name)) {
            Some(name) => Err(unknown("variable or condition", name, known.iter().copied())),
            None => Ok(Armed { number: self.number, sites, guard }),
        }
    }

    fn guard(&self) -> Result<Guard<Leaf>, String> {
        match self.condition.trim() {
            "" => Ok(Guard::always()),
            text if text.len() > limits::TEXT => {
                Err(format!("the condition is longer than {} bytes", limits::TEXT))
            }
            text => parse_test(text),
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.place, self.condition.trim()) {
            (only, "") | ("", only) => out.write_str(only),
            (place, condition) => write!(out, "{place} if {condition}"),
        }
    }
}

fn ends_word(sign: char) -> bool {
    !sign.is_alphanumeric() && sign != '_'
}

/// `GoTo` of `GoTo { place: Kitchen }`.
pub(crate) fn first_word(name: &str) -> &str {
    name.split([' ', '(', '{']).next().unwrap_or(name)
}

fn unknown<'a>(sort: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
    format!("this brain has no {sort} `{name:.100}`{}", hint.unwrap_or_default())
}

fn names_in(guard: &Guard<Leaf>) -> Result<Vec<&str>, String> {
    let mut leaves: Vec<_> = guard.conditions().map(|own| own.0).collect();
    let mut names = Vec::new();
    for (term, usage) in guard.tests().flat_map(|test| test.terms(Usage::Truth)) {
        match (term, usage) {
            (_, Usage::Create | Usage::Update) => {
                return Err("a condition cannot assign; to compare, write `==`".into());
            }
            (Term::Variable(name), _) => names.push(&**name),
            (Term::Game(leaf), _) => leaves.push(leaf),
            _ => {}
        }
    }
    if let Some(leaf) = leaves.iter().find(|leaf| leaf.parameters().next().is_some()) {
        return Err(format!("name the condition `{}` without its parameters", leaf.name()));
    }
    Ok(names.into_iter().chain(leaves.into_iter().map(Leaf::name)).collect())
}

/// A breakpoint in one brain.
pub(crate) struct Armed {
    number: Option<u64>,
    /// None, if it has no place.
    sites: Vec<Site>,
    guard: Guard<Leaf>,
}

impl Armed {
    /// Whether one without a place must wait for its condition to be false before it is hit again.
    pub fn is_anywhere(&self) -> bool {
        self.sites.is_empty()
    }

    pub fn is_met(&self, number: u64, tick: &Tick, outline: &Outline) -> bool {
        let reaches = |site: &Site| {
            match *site {
            Site::Part(wanted) if outline.parts[wanted].shape == Shape::Condition => {
                tick.steps.iter().any(|step| {
                    matches!(*step, Step::Finished { part, status: Status::Success, .. } if part == wanted)
                })
            }
            _ => tick.entered.contains(site),
        }
        };
        self.number.is_none_or(|own| own == number)
            && (self.is_anywhere() || self.sites.iter().any(reaches))
            && holds(&self.guard, tick) == Some(true)
    }
}

/// `None` if that depends on something which `tick` does not tell.
fn holds(guard: &Guard<Leaf>, tick: &Tick) -> Option<bool> {
    let decided_by = |guards: &[Guard<Leaf>], decisive: bool| {
        let answers: Vec<_> = guards.iter().map(|own| holds(own, tick)).collect();
        let otherwise = || answers.iter().all(Option::is_some).then_some(!decisive);
        answers.contains(&Some(decisive)).then_some(decisive).or_else(otherwise)
    };
    let value = |name: Result<&Leaf, &str>| value_in(tick, name.map_or_else(|own| own, Leaf::name));
    match guard {
        Guard::Is(leaf) => ai_core::data::value_of(leaf.clone()).holds_given(&value),
        Guard::Test(test) => test.holds_given(&value),
        Guard::Not(guard) => holds(guard, tick).map(|truth| !truth),
        Guard::All(guards) => decided_by(guards, false),
        Guard::Any(guards) => decided_by(guards, true),
        _ => None,
    }
}

/// A variable of the brain's, one of the game's that an expression read, or a condition. A condition
/// with parameters holds if it held with any.
fn value_in(tick: &Tick, name: &str) -> Option<Value> {
    let read = tick.steps.iter().rev().flat_map(|step| match step {
        Step::Tested { read, .. } => &read[..],
        _ => &[],
    });
    let answers = tick.steps.iter().filter_map(|step| match step {
        Step::Checked { fact, value, .. } if first_word(fact) == name => Some(*value),
        _ => None,
    });
    let variable = tick.variables.iter().chain(read).find(|own| own.0 == name && own.1.is_set());
    variable.map(|own| own.1.clone()).or_else(|| answers.max().map(Value::Bool))
}
