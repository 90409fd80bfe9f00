//! Checking the elements of an SCXML file, and noting what is wrong with them.

use alloc::{
    format,
    string::{String, ToString},
};

use ai_core::text::{
    Problem,
    format::{Attribute, Element},
    nearest,
};

use super::{
    GAME, MOST_FINDINGS,
    read::{Reader, game, game_name, name},
    survey::{Language, SCRIPTED},
};

/// The elements and attributes of our namespace.
const OURS: [&str; 13] = [
    "run",
    "only-in",
    "result",
    "after",
    "stack",
    "any",
    "reenter",
    "next-tick",
    "perform",
    "transition",
    "stack-depth",
    "queue-size",
    "strict",
];

impl Reader<'_> {
    /// Whether `element` needs a data model that is not ours. If so, it is reported.
    pub fn refuses(&mut self, element: &Element) -> bool {
        let tag = name(element)
            .filter(|tag| SCRIPTED.contains(tag) && self.survey.language == Language::Other);
        if let Some(tag) = tag {
            self.unsupported(
                element.at,
                format!("`<{tag}>` cannot be run: its data model is not ECMAScript"),
            );
            self.notes.undrawn.push((self.state, format!("<{tag}>")));
        }
        tag.is_some()
    }

    /// An element that has no meaning for us where it is. Editors' own elements are ignored.
    pub fn stray(&mut self, element: &Element, valid: &[&str]) {
        match name(element).or(game_name(element)) {
            Some(tag) => {
                let message = format!("`<{}>` does not belong here", element.tag);
                self.misnamed(element.at, message, tag, valid);
            }
            None => self.foreign(element.at, &element.tag, element.namespace.as_deref()),
        }
    }

    /// To ignore a name that was meant to be ours would drop an action unseen.
    fn foreign(&mut self, at: usize, name: &str, namespace: Option<&str>) {
        let (findings, fault) = match namespace.filter(|other| nearest(other, [GAME]).is_none()) {
            None => (&mut self.notes.errors, "is not declared as it should be"),
            Some(_) if name.strip_prefix("game:").is_some_and(|own| OURS.contains(&own)) => (
                &mut self.notes.errors,
                "stands for another namespace, and yet the name is one of ours",
            ),
            Some(_) if name.starts_with("game:") => {
                (&mut self.notes.doubts, "stands for another namespace than ours, so it is ignored")
            }
            Some(_) => return,
        };
        if findings.len() < MOST_FINDINGS {
            let problem = self.source.problem(at, format!("the prefix of `{name}` {fault}"));
            findings.push(problem.with_help(format!("ours is xmlns:game=\"{GAME}\" on `<scxml>`")));
        }
    }

    /// Reports every attribute of `element` that is not `known`, and any text in it.
    pub fn only(&mut self, element: &Element, known: &[&str]) {
        self.only_attributes(element, known);
        if let Some(at) = element.text_at {
            self.error(at, format!("`<{}>` holds text, where only elements can be", element.tag));
        }
    }

    /// The same for an element that may hold text.
    pub fn only_attributes(&mut self, element: &Element, known: &[&str]) {
        for attribute in &element.attributes {
            let key = match (attribute.namespace.as_deref(), attribute.key.split_once(':')) {
                (Some(GAME), Some((_, local))) => format!("game:{local}"),
                (_, None) => attribute.key.clone(),
                (_, Some(("xml", _))) => continue,
                (namespace, _) => {
                    self.foreign(attribute.at, &attribute.key, namespace);
                    continue;
                }
            };
            if !known.contains(&key.as_str()) {
                let ours = format!("game:{key}");
                let meant = if known.contains(&ours.as_str()) { ours } else { key };
                let message = format!("`<{}>` has no attribute `{}`", element.tag, attribute.key);
                self.misnamed(attribute.at, message, &meant, known);
            }
        }
    }

    pub fn one_of<const N: usize>(
        &self,
        attribute: Option<&Attribute>,
        valid: [&'static str; N],
    ) -> Result<Option<&'static str>, Problem> {
        let Some(Attribute { key, value, at, .. }) = attribute else { return Ok(None) };
        let wrong = || self.source.problem(*at, format!("`{key}` cannot be `{value}`"));
        let word = valid.into_iter().find(|&word| word == value.trim());
        word.map(Some).ok_or_else(|| wrong().suggesting(value, valid))
    }

    pub fn count(&self, element: &Element, key: &str) -> Result<Option<usize>, Problem> {
        let Some(Attribute { key, value, at, .. }) = game(element, key) else { return Ok(None) };
        let wrong = |_| self.fail(*at, format!("`{key}` must be a count, not `{value}`"));
        value.trim().parse().map(Some).or_else(wrong)
    }

    pub fn error(&mut self, at: usize, message: String) {
        self.misnamed(at, message, "", &[]);
    }

    /// An error that suggests which of the `valid` names was meant by `wrong`.
    fn misnamed(&mut self, at: usize, message: String, wrong: &str, valid: &[&str]) {
        if self.notes.errors.len() < MOST_FINDINGS {
            let problem = self.source.problem(at, message);
            self.notes.errors.push(problem.suggesting(wrong, valid.iter().copied()));
        }
    }

    pub fn unsupported(&mut self, at: usize, message: String) {
        self.cannot_run(self.source.problem(at, message));
    }

    pub fn cannot_run(&mut self, problem: Problem) {
        if self.notes.unsupported.len() < MOST_FINDINGS {
            self.notes.unsupported.push(problem);
        }
    }

    pub fn doubt(&mut self, problem: Problem) {
        if self.notes.doubts.len() < MOST_FINDINGS {
            self.notes.doubts.push(problem);
        }
    }

    /// A mistake after which there is no reading on.
    pub fn fail<T>(&self, at: usize, message: impl ToString) -> Result<T, Problem> {
        Err(self.source.problem(at, message.to_string()))
    }
}
