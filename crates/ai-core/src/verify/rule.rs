//! Rules and assumptions as people write them.

use core::fmt;
use std::{format, string::String, vec::Vec};

use crate::{
    data::{Term, Usage},
    text::{
        Problem, Source,
        format::{Element, escape_value, parse_script},
        printable,
    },
};

/// The most ticks that `within` can allow, since a counterexample has that many.
const LONGEST_BOUND: usize = 1_000_000;
/// Rules and assumptions in one file.
const MOST_STATEMENTS: usize = 1_000;
/// Bytes in one of them.
const LONGEST_TEXT: usize = 4_096;

const FORMS: &str =
    "`never F`, `possibly F`, `always possibly F`, `F leads to G` or `F leads to G within N`";

/// What a rule says of its formulas, which are `F`s.
#[derive(Clone, Debug)]
pub(super) enum Claim<F> {
    Never(F),
    Possibly(F),
    AlwaysPossibly(F),
    /// With the ticks that may pass, if there is a bound.
    LeadsTo([F; 2], Option<usize>),
}

impl<'a> Claim<&'a str> {
    pub fn parse(rule: &'a str) -> Result<Self, String> {
        let after = |text: &'a str, word: &str| {
            let rest = text.trim_start().strip_prefix(word)?;
            (!rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')).then_some(rest)
        };
        refuse_long(rule)?;
        if let Some((cause, rest)) = split_at_word(rule, "leads") {
            let effect = after(rest, "to").ok_or("expected `to` after `leads`")?;
            let Some((effect, bound)) = split_at_word(effect, "within") else {
                return Ok(Self::LeadsTo([cause, effect], None));
            };
            let ticks = bound.trim().trim_end_matches("ticks").trim_end_matches("tick").trim_end();
            let ticks =
                ticks.parse().ok().filter(|&ticks| ticks <= LONGEST_BOUND).ok_or_else(|| {
                    format!(
                        "`within` takes a number of ticks from 0 to {LONGEST_BOUND}, not `{}`",
                        bound.trim()
                    )
                })?;
            Ok(Self::LeadsTo([cause, effect], Some(ticks)))
        } else if let Some(rest) = after(rule, "always") {
            let wrong = || format!("to say that it always holds, write `never !({})`", rest.trim());
            after(rest, "possibly").map(Self::AlwaysPossibly).ok_or_else(wrong)
        } else {
            (after(rule, "never").map(Self::Never))
                .or(after(rule, "possibly").map(Self::Possibly))
                .ok_or_else(|| format!("a rule is {FORMS}"))
        }
    }
}

pub(super) fn refuse_long(text: &str) -> Result<(), String> {
    if text.len() > LONGEST_TEXT {
        Err(format!("it is longer than {LONGEST_TEXT} bytes"))
    } else {
        Ok(())
    }
}

impl<F> Claim<F> {
    pub fn formulas(&self) -> &[F] {
        match self {
            Self::Never(own) | Self::Possibly(own) | Self::AlwaysPossibly(own) => {
                core::slice::from_ref(own)
            }
            Self::LeadsTo(both, _) => both,
        }
    }

    pub fn try_map<G, E>(self, mut convert: impl FnMut(F) -> Result<G, E>) -> Result<Claim<G>, E> {
        Ok(match self {
            Self::Never(own) => Claim::Never(convert(own)?),
            Self::Possibly(own) => Claim::Possibly(convert(own)?),
            Self::AlwaysPossibly(own) => Claim::AlwaysPossibly(convert(own)?),
            Self::LeadsTo([cause, effect], bound) => {
                Claim::LeadsTo([convert(cause)?, convert(effect)?], bound)
            }
        })
    }
}

/// What stands before and after the first `word` that is not in quotes.
fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_apart =
        |sign: Option<char>| sign.is_none_or(|own| own.is_whitespace() || "()!".contains(own));
    let mut quote = None;
    text.char_indices().find_map(|(at, sign)| {
        quote =
            if quote == Some(sign) { None } else { quote.or("'\"".contains(sign).then_some(sign)) };
        let (before, rest) = (&text[..at], text[at..].strip_prefix(word)?);
        let is_word = is_apart(before.chars().next_back()) && is_apart(rest.chars().next());
        (quote.is_none() && is_word).then_some((before, rest))
    })
}

/// A rule or an assumption cannot be read, names what the brain lacks, or contradicts others; or the
/// brain has a node that no proof covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    text: String,
    message: String,
}

impl RuleError {
    pub(super) fn new(text: &str, message: impl Into<String>) -> Self {
        Self { text: text.trim().into(), message: message.into() }
    }

    /// The rule or the assumption. Empty if the fault is the brain's.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// It as a problem in `source`, which holds these `statements`.
    pub fn in_file(&self, source: &Source, statements: &[Statement]) -> Problem {
        match statements.iter().find(|own| own.text.trim() == self.text) {
            Some(own) => source.problem(own.at, &self.message),
            None => Problem::in_file(source.path(), format!("{self}")),
        }
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.text.is_empty() {
            write!(out, "in `{:.200}`: ", printable(&self.text))?;
        }
        out.write_str(&printable(&self.message))
    }
}

impl core::error::Error for RuleError {}

/// A rule or an assumption in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// As it is written.
    pub text: String,
    /// Whether it is an assumption.
    pub is_assumption: bool,
    /// Its offset in the file.
    pub at: usize,
}

impl Statement {
    /// Those in a tree's file, as `<Rule that="..."/>` and `<Assume that="..."/>`, or in a chart's, as
    /// `<game:rule>` and `<game:assume>`. Any other file has one on each line, with `assume` before an
    /// assumption and `#` before a comment.
    pub fn all_in(source: &Source) -> Result<Vec<Self>, Problem> {
        let all = match source.text().trim_start().chars().next() {
            Some('<') => Self::in_xml(source)?,
            // A bonsai-bt tree has no place for any.
            Some('{' | '"') => Vec::new(),
            _ => Self::in_lines(source.text()),
        };
        match all.get(MOST_STATEMENTS) {
            Some(own) => Err(source.problem(
                own.at,
                format!("there are more than {MOST_STATEMENTS} rules and assumptions"),
            )),
            None => Ok(all),
        }
    }

    fn in_xml(source: &Source) -> Result<Vec<Self>, Problem> {
        let statement = |element: &Element| {
            let is_ours = element.namespace.as_deref() == Some("urn:sisters:game");
            let is_assumption = match (element.tag.rsplit(':').next()?, is_ours) {
                ("Rule", false) | ("rule", true) => false,
                ("Assume", false) | ("assume", true) => true,
                _ => return None,
            };
            let lacks =
                || source.problem(element.at, format!("`<{}>` needs a `that`", element.tag));
            let that = element.attribute("that").ok_or_else(lacks);
            Some(that.map(|own| Self { text: own.value.trim().into(), is_assumption, at: own.at }))
        };
        Element::parse(source)?.children.iter().filter_map(statement).collect()
    }

    fn in_lines(text: &str) -> Vec<Self> {
        let statement = |line: &str| {
            let (line, start) = (line.trim(), line.trim_start().as_ptr().addr());
            let assumed = split_at_word(line, "assume").filter(|own| own.0.is_empty());
            (!line.is_empty() && !line.starts_with('#')).then(|| Self {
                text: assumed.map_or(line, |own| own.1.trim()).into(),
                is_assumption: assumed.is_some(),
                at: start - text.as_ptr().addr(),
            })
        };
        text.split(['\n', '\r']).filter_map(statement).take(MOST_STATEMENTS + 1).collect()
    }

    /// A rule, or else an assumption, that stands in no file.
    pub fn new(text: impl Into<String>, is_assumption: bool) -> Self {
        Self { text: text.into(), is_assumption, at: 0 }
    }

    /// `file`, which is a tree or a chart as this project writes one, with `all` at its end.
    #[doc(hidden)]
    pub fn append(all: &[Self], file: &str) -> String {
        let (before, end) = file.split_at(file.rfind("</").unwrap_or(file.len()));
        let tags = if end.starts_with("</scxml") {
            ["game:rule", "game:assume"]
        } else {
            ["Rule", "Assume"]
        };
        let line = |own: &Self| {
            format!(
                "  <{} that=\"{}\"/>\n",
                tags[usize::from(own.is_assumption)],
                escape_value(&own.text, '"')
            )
        };
        [before, &all.iter().map(line).collect::<String>(), end].concat()
    }

    /// The names that it uses as conditions or as variables that are true or false.
    #[doc(hidden)]
    pub fn tested_names(&self) -> Vec<String> {
        let claim = if self.is_assumption {
            Ok(Claim::Never(&*self.text))
        } else {
            Claim::parse(&self.text)
        };
        let formulas = claim.iter().flat_map(Claim::formulas);
        let mut names = Vec::new();
        for formula in formulas.filter_map(|own| parse_script(own).ok()) {
            names.extend(formula.terms(Usage::Truth).filter_map(|term| match term {
                (Term::Variable(name), Usage::Truth) => Some(name.clone()),
                (Term::Game(leaf), _) => Some(leaf.name().into()),
                _ => None,
            }));
        }
        names
    }
}
