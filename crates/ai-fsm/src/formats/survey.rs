//! What has to be known of a whole SCXML file before any of it is read: its states, its variables,
//! and which other names are the game's.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use ai_core::{
    Guard,
    data::{Term, Usage},
    engine::payload_name,
    text::{
        Leaf,
        format::{
            Element, Nesting, is_reserved_word, parse_expression, parse_guard, parse_statements,
        },
    },
};

use super::read::{game, name};
use crate::run::data::SYSTEM_VARIABLES;

/// The elements that need a data model.
pub(super) const SCRIPTED: [&str; 10] = [
    "datamodel",
    "script",
    "assign",
    "if",
    "foreach",
    "invoke",
    "cancel",
    "donedata",
    "param",
    "content",
];

/// What a file's `datamodel` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    /// None, or `null`. A name that is no variable is the game's, and a mistake is refused at once.
    Null,
    /// A name that nobody knows, or a syntax error, is an error when it is reached, as SCXML says.
    Ecmascript,
    /// Such as `xpath`. Only guards that are made of conditions can be run.
    Other,
}

pub(super) struct Survey<'a> {
    pub language: Language,
    /// The ids that the file gives its states.
    pub states: BTreeSet<&'a str>,
    /// The variables that `<data>`, scripts and loops declare.
    pub declared: BTreeSet<String>,
    /// The system variables, and the payloads of the events that it listens for.
    pub given: BTreeSet<String>,
    /// Every text that stands in an expression, and every piece of XML that is a value.
    pub texts: BTreeSet<String>,
    /// The game's conditions, if its type says which they are.
    pub variants: Option<&'static [&'static str]>,
    pub nesting: &'a Nesting,
}

/// The elements of the chart `root`, without those that are only values.
pub(super) fn elements(root: &Element) -> impl Iterator<Item = &Element> {
    let mut waiting = alloc::vec![root];
    core::iter::from_fn(move || {
        let holds_a_value =
            |own: &Element| matches!(name(own), Some("content" | "data" | "assign"));
        waiting
            .pop()
            .inspect(|own| waiting.extend(own.children.iter().filter(|_| !holds_a_value(own))))
    })
}

impl<'a> Survey<'a> {
    /// `text` is that of the file.
    pub fn new(
        root: &'a Element,
        text: &str,
        variants: Option<&'static [&'static str]>,
        nesting: &'a Nesting,
    ) -> Self {
        let has_scripts =
            || elements(root).any(|own| matches!(name(own), Some("datamodel" | "script")));
        let language = match root.get("datamodel").map(|own| own.trim().to_lowercase()).as_deref() {
            None if has_scripts() => Language::Ecmascript,
            None | Some("null") => Language::Null,
            Some("ecmascript" | "javascript" | "js") => Language::Ecmascript,
            Some(_) => Language::Other,
        };
        let (states, declared, texts) = Default::default();
        let given = SYSTEM_VARIABLES.map(String::from).into();
        let mut survey = Self { language, states, declared, given, texts, variants, nesting };
        elements(root).for_each(|element| survey.note(element, text));
        survey
    }

    fn note(&mut self, element: &'a Element, text: &str) {
        let word = |key| element.get(key).map(str::trim);
        let is_variable = |own: &&str| {
            parse_expression(own, &|_| false)
                .is_ok_and(|own| matches!(own.code.term(), Term::Variable(_)))
        };
        match name(element) {
            Some("state" | "parallel" | "final" | "history") => self.states.extend(word("id")),
            Some("data") => self.declared.extend(word("id").map(String::from)),
            Some("foreach") => {
                self.declared.extend(
                    ["item", "index"]
                        .into_iter()
                        .filter_map(word)
                        .filter(is_variable)
                        .map(String::from),
                );
            }
            Some("script") => self.note_script(&element.text),
            _ => self.given.extend(
                word("event")
                    .into_iter()
                    .flat_map(str::split_whitespace)
                    .map(|own| payload_name(own.trim_end_matches(['.', '*']))),
            ),
        }
        if matches!(name(element), Some("data" | "assign")) {
            self.texts.extend(element.children.iter().map(|own| text[own.at..own.end].into()));
            self.texts.insert(element.text.trim().into());
        }
        for attribute in element.attributes.iter().filter(|own| own.key.ends_with("expr")) {
            self.note_texts(
                parse_expression(&attribute.value, &|_| false).ok().iter().map(|own| &own.code),
            );
        }
    }

    pub fn note_script(&mut self, text: &str) {
        if let Ok(script) = parse_statements(text, &|_| true) {
            self.note_texts([&script.code]);
            self.declared.extend(script.declares);
        }
    }

    fn note_texts<'e>(&mut self, all: impl IntoIterator<Item = &'e ai_core::data::Expr<Leaf>>) {
        for (term, _) in all.into_iter().flat_map(|own| own.terms(Usage::Read)) {
            if let Term::Value(value) = term {
                self.texts.extend(value.as_text().map(String::from));
            }
        }
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.declared.contains(name)
            || self.given.contains(name)
            || self.nesting.variables.contains(name)
    }

    /// Whether the game or the script says that `name` is a condition.
    pub fn is_known_condition(&self, name: &str) -> bool {
        self.variants
            .map_or_else(|| self.nesting.conditions.contains(name), |all| all.contains(&name))
    }

    /// Whether it is one, or may be taken for one since nothing says otherwise.
    pub fn is_condition(&self, name: &str) -> bool {
        let is_open = self.language != Language::Ecmascript
            || (self.variants.is_none() && !self.nesting.knows_all_conditions);
        // A condition's name may have signs in it which are operators in an expression.
        let pieces: Vec<_> = name.split(['.', '-', ':']).collect();
        let is_ecmascript = is_reserved_word(pieces[0]) && self.language == Language::Ecmascript;
        self.is_known_condition(name)
            || (is_open && !is_ecmascript && !pieces.iter().any(|own| self.is_variable(own)))
    }

    /// `text` as a guard, if it is made only of conditions and `In`.
    pub fn plain_guard(&self, text: &str) -> Option<Guard<Leaf>> {
        let is_plain = |(leaf, _): (&Leaf, _)| match (leaf.name(), leaf.parameters().next()) {
            ("In", Some(("value", word))) => {
                let is_quoted =
                    ["'", "\""].iter().any(|sign| text.contains(&[sign, word, sign].concat()));
                is_quoted
                    || self.states.contains(word)
                    || (self.language == Language::Null && !self.is_variable(word))
            }
            (name, _) => name == "In" || self.is_condition(name),
        };
        parse_guard(text).ok().filter(|guard| guard.conditions().all(is_plain))
    }

    /// Whether the chart `root` has data. If not, it is read as it was before charts had any, so that
    /// its run states stay the same: a `log` is not worked out, and a `send` has no id.
    pub fn has_data(&self, root: &Element) -> bool {
        elements(root).any(|own| match name(own) {
            Some("datamodel") => false,
            Some(tag) if SCRIPTED.contains(&tag) || tag == "data" => true,
            Some("send") => !super::send::is_plain(own),
            _ => {
                let cond = own.get("cond").filter(|cond| !cond.trim().is_empty());
                cond.is_some_and(|cond| self.plain_guard(cond).is_none())
                    || game(own, "defer").or(game(own, "brain")).is_some()
            }
        })
    }
}
