//! TOML values that know where they stand in the file, so that any error can point there.
//!
//! The scenarios of every scene are read through this. It is not part of the API.

use std::ops::RangeInclusive;

use ai_core::text::{Problem, Source};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::lexer::TokenKind;

/// The parser takes about a kilobyte for a table and a hundred bytes for a token, so a file of
/// 16 MiB could take gigabytes. These limits keep any file under 500 MB.
const MAX_TABLES: u32 = 200_000;
const MAX_TOKENS: usize = 2_000_000;
/// A list takes a few hundred bytes. So many tokens make no more places than this, so only a file
/// that is wrong anyway meets this limit.
const MAX_LISTS: u32 = 400_000;

/// The value of `key`, or an item of it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
pub struct Table<'a> {
    whole: Value<'a>,
    entries: &'a DeTable<'a>,
}

/// One row of a drawing.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    source: &'a Source,
    start: usize,
}

/// Parses the file, and gives its top table to `read`. `if_too_long` is the help for a file that
/// lists too much.
pub fn read<T>(
    source: &Source,
    if_too_long: &str,
    read: impl FnOnce(Value<'_>) -> Result<T, Problem>,
) -> Result<T, Problem> {
    refuse_long_lists(source).map_err(|problem| problem.with_help(if_too_long))?;
    let table = DeTable::parse(source.text()).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let invalid = || source.problem(at, format!("this is not valid TOML: {}", error.message()));
        stray_sign(source, at).unwrap_or_else(invalid)
    })?;
    let value = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    read(Value { source, key: "", value: &value })
}

/// A sign outside quotes that is not ASCII, up to the end of the line that holds `error`. Word
/// processors and Chinese keyboards write these, and the parser's own message misleads about them.
fn stray_sign(source: &Source, error: usize) -> Option<Problem> {
    let text = source.text();
    let tokens = toml_parser::Source::new(text).lex();
    let (at, sign) = tokens
        .take_while(|token| token.kind() != TokenKind::Newline || token.span().start() < error)
        .filter(|token| token.kind() == TokenKind::Atom)
        .find_map(|token| {
            let (start, end) = (token.span().start(), token.span().end());
            let (at, sign) = text[start..end].char_indices().find(|(_, sign)| !sign.is_ascii())?;
            Some((start + at, sign))
        })?;
    let help = match sign {
        _ if sign.is_whitespace() => "it only looks like a space: type a plain one",
        '“' | '”' | '‘' | '’' => "type a straight quote, `\"`",
        _ if sign.is_alphabetic() => "keys are in English, and a name goes in quotes",
        _ => "type the plain ASCII sign, or delete it",
    };
    let message = format!("TOML allows {sign:?} only inside quotes or in a comment");
    Some(source.problem(at, message).with_help(help))
}

/// Counts tables, lists and tokens before anything is built of them. The map is one token.
fn refuse_long_lists(source: &Source) -> Result<(), Problem> {
    let (mut depth, mut in_value, mut tables, mut lists) = (0_u32, false, 0, 0);
    for (index, token) in toml_parser::Source::new(source.text()).lex().enumerate() {
        match token.kind() {
            TokenKind::Equals => in_value = true,
            TokenKind::Newline if depth == 0 => in_value = false,
            TokenKind::LeftCurlyBracket | TokenKind::Dot => tables += 1,
            TokenKind::LeftSquareBracket => {
                tables += u32::from(depth == 0 && !in_value);
                lists += u32::from(in_value);
                depth += 1;
            }
            TokenKind::RightSquareBracket => depth = depth.saturating_sub(1),
            TokenKind::Eof => break,
            _ => {}
        }
        let limit = if tables > MAX_TABLES {
            format!("{MAX_TABLES} tables")
        } else if lists > MAX_LISTS {
            format!("{MAX_LISTS} lists")
        } else if index >= MAX_TOKENS {
            format!("{MAX_TOKENS} words, signs and gaps")
        } else {
            continue;
        };
        let message = format!("this lists more than the limit of {limit}");
        return Err(source.problem(token.span().start(), message));
    }
    Ok(())
}

impl<'a> Value<'a> {
    pub fn problem(self, message: impl Into<String>) -> Problem {
        self.source.problem(self.value.span().start, message)
    }

    pub fn must_be(self, what: &str) -> Problem {
        self.problem(format!("`{}` must be {what}", self.key))
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// Any number, whole or not.
    pub fn decimal(self) -> Option<f64> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        self.integer().map(|whole| whole as f64).or_else(float)
    }

    pub fn boolean(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub fn number(self, range: RangeInclusive<u32>) -> Result<u32, Problem> {
        let number = self.integer().and_then(|number| u32::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        let items = self.value.get_ref().as_array()?;
        Some(items.iter().map(move |value| Self { value, ..self }))
    }

    /// The rows of a drawing. They are taken from the file itself and not from the parsed string, so
    /// that every symbol keeps its place. Space round a row, and blank lines round all, do not count.
    pub fn rows(self) -> Result<impl Iterator<Item = Row<'a>>, Problem> {
        let (source, span) = (self.source, self.value.span());
        let raw = &source.text()[span.clone()];
        let between = |quotes| raw.strip_prefix(quotes)?.strip_suffix(quotes);
        let drawing = between("'''").or_else(|| between("\"\"\""));
        let drawing =
            drawing.ok_or_else(|| self.must_be("rows of symbols between `'''` and `'''`"))?;
        let indent = |text: &str| text.len() - text.trim_start().len();
        let mut offset = span.start + "'''".len() + indent(drawing);
        Ok(drawing.trim().split_inclusive('\n').map(move |line| {
            let start = offset + indent(line.trim_end());
            offset += line.len();
            Row { text: line.trim(), source, start }
        }))
    }

    /// This value as a table, refusing the first key that is not one of `known`.
    pub fn table(self, known: &[&str]) -> Result<Table<'a>, Problem> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        let unknown = entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(Table { whole: self, entries });
        };
        let message = match self.key {
            "" => format!("a scenario has no key `{}`", key.get_ref()),
            table => format!("`{table}` has no key `{}` here", key.get_ref()),
        };
        let problem = self.source.problem(key.span().start, message);
        Err(problem.suggesting(key.get_ref(), known.iter().copied()))
    }
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &'a str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value { key, value, ..self.whole })
    }

    pub fn need(&self, key: &'a str) -> Result<Value<'a>, Problem> {
        let owner = if self.whole.key.is_empty() { "scenario" } else { self.whole.key };
        self.get(key).ok_or_else(|| self.whole.problem(format!("this {owner} has no `{key}`")))
    }

    pub fn number(&self, key: &'a str, range: RangeInclusive<u32>) -> Result<Option<u32>, Problem> {
        self.get(key).map(|value| value.number(range)).transpose()
    }

    /// Each `[[key]]`.
    pub fn repeated(&self, key: &'a str) -> Result<Vec<Value<'a>>, Problem> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        let help = || format!("begin each one with `[[{key}]]`, in double brackets");
        let items = value.items().ok_or_else(|| value.must_be("a list").with_help(help()))?;
        Ok(items.collect())
    }
}

impl Row<'_> {
    /// A problem at this byte of the row's text.
    pub fn problem(self, at: usize, message: String) -> Problem {
        self.source.problem(self.start + at, message)
    }
}
