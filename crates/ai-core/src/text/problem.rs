//! An error or a warning about a file.

use core::fmt;
use std::{
    boxed::Box,
    format,
    path::{Path, PathBuf},
    string::{String, ToString},
    vec::Vec,
};

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::engine::printable;

/// Characters shown on each side of the place, since a whole file may be one line.
const CONTEXT: usize = 70;
/// In bytes. A message quotes names, and a name in a file can be of any length.
const LONGEST_MESSAGE: usize = 1000;

/// Something wrong with a file. Displayed, it names the place, shows the line and offers help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Details {
    path: PathBuf,
    message: String,
    excerpt: Option<Excerpt>,
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Excerpt {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Problem {
    /// A problem with a file as a whole. For one at a place, see
    /// [`Source::problem`](super::Source::problem).
    pub fn in_file(path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        let (path, mut message) = (path.into(), message.into());
        if message.len() > LONGEST_MESSAGE {
            let tail = message.floor_char_boundary(message.len() - LONGEST_MESSAGE / 4);
            message.replace_range(message.floor_char_boundary(LONGEST_MESSAGE / 2)..tail, "...");
        }
        Self(Box::new(Details { path, message, excerpt: None, help: None }))
    }

    pub(super) fn at(mut self, line: usize, before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let start = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let after = after.chars().take(CONTEXT).collect();
        self.0.excerpt = Some(Excerpt { line, column, before: before[start..].into(), after });
        self
    }

    /// The same, with another name for its file.
    #[doc(hidden)]
    #[must_use]
    pub fn with_path(mut self, path: PathBuf) -> Self {
        self.0.path = path;
        self
    }

    /// Adds advice on how to mend it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the valid name nearest to `wrong` or, if none is near, lists a few valid ones.
    #[must_use]
    pub fn suggesting<'a>(self, wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let valid: Vec<&str> = valid.into_iter().collect();
        match nearest(wrong, valid.iter().copied()) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None if (1..=24).contains(&valid.len()) => {
                self.with_help(format!("expected one of: {}", valid.join(", ")))
            }
            None => self,
        }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The line and the column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { path, message, excerpt, help } = &*self.0;
        let (path, message) = (printable(&path.to_string_lossy()), printable(message));
        match excerpt {
            None => write!(out, "{path}: {message}")?,
            Some(Excerpt { line, column, before, after }) => {
                let (before, after) = (printable(before), printable(after));
                let (gutter, indent) = (line.to_string().len(), before.width());
                writeln!(out, "{path}:{line}:{column}: {message}")?;
                writeln!(out, " {line} | {before}{after}")?;
                write!(out, " {:gutter$} | {:indent$}^", "", "")?;
            }
        }
        help.iter().try_for_each(|help| write!(out, "\n help: {}", printable(help)))
    }
}

impl core::error::Error for Problem {}

/// The name in `valid` that `wrong` is most likely a slip for, if any is close.
pub fn nearest<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 100;
    let wrong = Some(wrong.to_lowercase()).filter(|wrong| wrong.len() <= LONGEST)?;
    let allowed = (wrong.chars().count() / 3).max(1);
    valid
        .into_iter()
        .filter(|name| (1..=LONGEST).contains(&name.len()))
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
