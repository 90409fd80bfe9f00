//! One step of a script, and the agent that plays it.

use std::{collections::BTreeMap, fmt, num::NonZeroU32, time::Duration};

use ai_core::{
    Agent, Status, Turn,
    data::{Context, Value},
    engine::{Chance, Chooser},
    text::{Leaf, format::parse_leaf},
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::Script;

/// In seconds.
const LONGEST_DT: f64 = 1e9;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub(super) struct Cue {
    #[serde(rename = "true", skip_serializing_if = "Names::is_empty")]
    pub holding: Names,
    /// Names that are conditions, for a file that does not say so. They do not hold in any case.
    #[serde(rename = "false", skip_serializing_if = "Names::is_empty")]
    pub not_holding: Names,
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub success: Names,
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub failure: Names,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The payload of `event`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "payload")]
    pub data: Option<Value>,
    /// The variables to write before the step.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, Value>,
    /// The values of the game's own variables, which are named as conditions are.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, Value>,
    /// How chance and the game's scores decide, in the order in which they are asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<usize>,
    /// The file to patch the brain to, in place of a tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reload: Option<String>,
    /// How many steps like this one it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<NonZeroU32>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dt: Option<f64>,
    /// In the first step: a chart starts in it, and not before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub start: bool,
}

fn payload<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(|own| Some(with_nulls(&own)))
}

/// JSON's `null` is read as unset, and a chart tells the two apart.
pub(super) fn with_nulls(value: &Value) -> Value {
    match value {
        Value::Unset => Value::Null,
        Value::List(items) => Value::List(items.iter().map(with_nulls).collect()),
        Value::Record(fields) => {
            Value::record(fields.iter().map(|(key, own)| (key, with_nulls(own))))
        }
        _ => value.clone(),
    }
}

/// A bare name stands for a leaf with any parameters, and `Go(to=door)` or `Go()` for exactly that
/// leaf. It is a sorted list, since a set for each of half a million steps would be far larger.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<String>")]
pub(super) struct Names(Box<[String]>);

impl From<Vec<String>> for Names {
    fn from(mut names: Vec<String>) -> Self {
        // Spaces, quotes and the order of parameters make no difference.
        for name in names.iter_mut().filter(|name| name.contains('(')) {
            if let Ok(leaf) = parse_leaf(name) {
                *name = exactly(&leaf);
            }
        }
        names.sort_unstable();
        names.dedup();
        Self(names.into())
    }
}

/// A name in a script, without any parameters.
pub(super) fn bare(name: &str) -> &str {
    name.split_once('(').map_or(name, |(name, _)| name)
}

/// The name that stands for `leaf` and no other.
pub(super) fn exactly(leaf: &Leaf) -> String {
    if leaf.parameters().next().is_none() { format!("{leaf}()") } else { leaf.to_string() }
}

impl Names {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn has(&self, name: &str) -> bool {
        self.0.binary_search_by(|own| own.as_str().cmp(name)).is_ok()
    }

    fn covers(&self, leaf: &Leaf) -> bool {
        !self.is_empty() && (self.has(leaf.name()) || self.has(&exactly(leaf)))
    }

    /// One of these that `other` also stands for.
    fn also_in(&self, other: &Self) -> Option<&str> {
        self.iter().find(|name| other.has(name) || other.has(bare(name)))
    }
}

impl Cue {
    pub fn dt(&self) -> Duration {
        self.dt.map_or(Script::DEFAULT_DT, Duration::from_secs_f64)
    }

    pub fn times(&self) -> usize {
        self.repeat.map_or(1, |times| times.get() as usize)
    }

    fn mistake(&self) -> Option<String> {
        if self.reload.is_some() && (self.event.is_some() || self.start) {
            return Some("`reload` needs a step of its own, without `event` or `start`".into());
        }
        if self.data.is_some() && self.event.is_none() {
            return Some("`data` is the payload of an event, and this step has no `event`".into());
        }
        if let Some(name) = self.holding.also_in(&self.not_holding) {
            return Some(format!("`{name}` cannot be both true and false in one step"));
        }
        let Self { success, failure, dt, .. } = self;
        if let Some(name) = success.also_in(failure).or_else(|| failure.also_in(success)) {
            return Some(format!("`{name}` cannot both succeed and fail in one step"));
        }
        let dt = dt.filter(|dt| !(0.0..=LONGEST_DT).contains(dt))?;
        Some(format!("`dt` must be from 0 to {LONGEST_DT:e} seconds, not {dt:?}"))
    }
}

impl Serialize for Cue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// By hand, since a derived struct is also read from an array, and so that a mistake is found while
/// the reader still knows its place in the file.
impl<'de> Deserialize<'de> for Cue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(CueVisitor)
    }
}

struct CueVisitor;

impl<'de> Visitor<'de> for CueVisitor {
    type Value = Cue;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"a step such as {"true": ["Hungry"]}"#)
    }

    fn visit_map<M: MapAccess<'de>>(self, keys: M) -> Result<Cue, M::Error> {
        let cue = Cue::deserialize(MapAccessDeserializer::new(keys))?;
        cue.mistake().map_or(Ok(cue), |mistake| Err(M::Error::custom(mistake)))
    }
}

/// The agent of one step.
pub(super) struct Player<'a> {
    pub cue: &'a Cue,
    /// The choices that are left, if the script makes any. Otherwise the dice and the conditions do.
    pub choices: Option<&'a [usize]>,
}

impl Player<'_> {
    fn given(&self, variable: &Leaf) -> Option<&Value> {
        let values = Some(&self.cue.values).filter(|own| !own.is_empty())?;
        values.get(&variable.to_string()).or(values.get(variable.name()))
    }
}

impl Agent for Player<'_> {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        self.given(condition).map_or(self.cue.holding.covers(condition), Value::is_true)
    }

    fn value(&self, variable: &Leaf, _: &Context<'_>) -> Value {
        self.given(variable).cloned().unwrap_or_else(|| Value::Bool(self.check(variable)))
    }

    fn run(&mut self, action: &Leaf, _: &mut Turn) -> Status {
        if self.cue.success.covers(action) {
            Status::Success
        } else if self.cue.failure.covers(action) {
            Status::Failure
        } else {
            Status::Running
        }
    }

    fn perform_with(&mut self, _: &Leaf, _: &mut Context<'_>) {}

    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        self.choices.map(|_| self as &mut dyn Chooser)
    }
}

impl Chooser for Player<'_> {
    fn choose(&mut self, _: Chance, options: &[usize]) -> usize {
        let wanted = self.choices.as_mut().and_then(|all| all.split_off_first());
        *wanted.filter(|own| options.contains(own)).unwrap_or(&options[0])
    }
}
