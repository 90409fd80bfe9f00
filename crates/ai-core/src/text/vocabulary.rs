//! The conditions and actions that a game offers, with the types of their parameters.

use std::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Leaf,
    bind::{bind, fields, type_of, variants},
};

/// What an editor can offer as leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// In the order of their enum.
    pub conditions: Vec<Signature>,
    /// Likewise.
    pub actions: Vec<Signature>,
}

/// One variant of a game's enum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// As a file spells it.
    pub name: String,
    /// Its fields.
    pub parameters: Vec<Parameter>,
}

/// A field of a variant, or an attribute of a built-in element.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    /// As a file spells it.
    pub name: String,
    /// What it holds.
    pub holds: Type,
    /// A valid value to begin with. `None` if it may be left out.
    pub start: Option<String>,
}

/// What a [`Parameter`] holds. The link stores a variant by its place, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    /// Any text.
    Text,
    /// A number with no fraction.
    Integer,
    /// Any number.
    Number,
    /// One of these words.
    Choice(Vec<String>),
    /// Values between semicolons, or JSON.
    List,
    /// A variable in braces, which is written.
    Output,
    /// The name of a variable.
    Variable,
    /// Conditions and expressions that are true or false.
    Guard,
    /// A script or an expression.
    Script,
    /// An action, with its parameters in brackets.
    Action,
    /// The names of events.
    Events,
    /// The ids of states.
    States,
    /// A whole number of milliseconds.
    Milliseconds,
    /// A number with a unit of time.
    Duration,
    /// The ID of a tree.
    Tree,
    /// The path of a file.
    File,
}

impl Type {
    /// One of `words`.
    pub fn choice(words: &[&str]) -> Self {
        Self::Choice(words.iter().map(|&word| word.into()).collect())
    }

    /// `true` or `false`.
    pub fn truth() -> Self {
        Self::choice(&["false", "true"])
    }
}

impl Parameter {
    /// One that may be left out.
    pub fn optional(name: &str, holds: Type) -> Self {
        Self { name: name.into(), holds, start: None }
    }

    /// One that must be given.
    pub fn required(name: &str, holds: Type, start: &str) -> Self {
        Self { start: Some(start.into()), ..Self::optional(name, holds) }
    }
}

impl Vocabulary {
    /// That of a game with the conditions `C` and the actions `A`. A type that is no enum offers nothing.
    pub fn of<C: DeserializeOwned, A: DeserializeOwned>() -> Self {
        Self { conditions: signatures::<C>(), actions: signatures::<A>() }
    }
}

impl Signature {
    /// It with a first value for each parameter that needs one.
    pub fn leaf(&self) -> Leaf {
        let start = |own: &Parameter| Some((own.name.clone(), own.start.clone()?));
        Leaf::new(&self.name, self.parameters.iter().filter_map(start))
    }
}

fn signatures<T: DeserializeOwned>() -> Vec<Signature> {
    variants::<T>().unwrap_or_default().iter().map(|name| signature::<T>(name)).collect()
}

fn signature<T: DeserializeOwned>(name: &str) -> Signature {
    let parameter = |field: &&str| {
        let holds = type_of::<T>(name, field);
        let start = match &holds {
            Type::Integer | Type::Number => "1".into(),
            Type::Choice(words) => words.first().cloned().unwrap_or_default(),
            Type::Output => format!("{{{field}}}"),
            _ => String::new(),
        };
        Parameter::required(field, holds, &start)
    };
    let parameters = fields::<T>(name).iter().map(parameter).collect();
    let mut signature = Signature { name: name.into(), parameters };
    // Serde tells of a field's default only by doing without the field.
    for place in 0..signature.parameters.len() {
        let start = signature.parameters[place].start.take();
        if bind::<T>(&signature.leaf()).is_err() {
            signature.parameters[place].start = start;
        }
    }
    signature
}
