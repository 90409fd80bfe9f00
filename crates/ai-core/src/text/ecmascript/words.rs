//! ECMAScript's words, signs, comments and strings.

use std::{format, string::String, vec::Vec};

use super::{REFUSED, Reader};
use crate::text::script::is_word_char;

impl<'a> Reader<'a> {
    /// The rest, after any white space and comments.
    pub(super) fn peek(&mut self) -> &'a str {
        loop {
            let rest = self.text.rest.trim_start();
            let end =
                [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| rest.starts_with(start));
            self.text.rest = match end {
                Some((_, end)) => rest[2..].split_once(end).map_or("", |(_, rest)| rest),
                None => rest,
            };
            if end.is_none() {
                return rest;
            }
        }
    }

    pub(super) fn next_word(&mut self) -> &'a str {
        let rest = self.peek();
        &rest[..rest.find(|sign| sign != '$' && !is_word_char(sign)).unwrap_or(rest.len())]
    }

    pub(super) fn is_next(&mut self, token: &str) -> bool {
        match token.starts_with(char::is_alphabetic) {
            true => self.next_word() == token.trim(),
            false => self.peek().starts_with(token),
        }
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.is_next(token) && self.text.eat(token.trim())
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    /// The error where `what` was expected.
    pub(super) fn unexpected(&mut self, what: &str) -> String {
        let word = Some(self.next_word()).filter(|word| REFUSED.contains(word));
        let signs = ["=>", "`", "**", "??", "?.", "...", ","];
        match word.or_else(|| signs.into_iter().find(|sign| self.is_next(sign))) {
            Some("function" | "=>") => self.refuse("a function".into()),
            Some(other) => self.refuse(format!("`{other}`")),
            None => self.text.expected(what),
        }
    }

    pub(super) fn refuse(&mut self, what: String) -> String {
        self.is_refused = true;
        what
    }

    pub(super) fn is_on_a_new_line(&mut self) -> bool {
        let before = &self.all[..self.all.len() - self.peek().len()];
        before[before.trim_end().len()..].contains('\n') || before.trim_end().ends_with("*/")
    }

    pub(super) fn word(&mut self) -> Result<&'a str, String> {
        let word = self.next_word();
        self.text.rest = &self.text.rest[word.len()..];
        if word.is_empty() { Err(self.unexpected("a name or a value")) } else { Ok(word) }
    }

    pub(super) fn quoted(&mut self) -> Option<Result<String, String>> {
        let quote = self.peek().chars().next().filter(|first| matches!(first, '\'' | '"'))?;
        // In UTF-16, since two escapes may make one character.
        let (mut units, mut signs) = (Vec::new(), self.text.rest[1..].chars());
        while let Some(sign) = signs.next() {
            if sign == quote {
                self.text.rest = signs.as_str();
                return Some(Ok(String::from_utf16_lossy(&units)));
            }
            let escaped = if sign == '\\' { signs.next() } else { None };
            let digits =
                escaped.and_then(|own| [('x', 2), ('u', 4)].into_iter().find(|hex| hex.0 == own));
            if let Some((_, count)) = digits {
                let digits: String = signs.by_ref().take(count).collect();
                let Ok(unit) = u16::from_str_radix(&digits, 16) else {
                    return Some(Err(format!("`{digits}` is not the number of a character")));
                };
                units.push(unit);
                continue;
            }
            let control = "ntrbfv0"
                .chars()
                .zip("\n\t\r\x08\x0c\x0b\0".chars())
                .find(|own| Some(own.0) == escaped);
            units.extend(
                &*control.map_or(escaped.unwrap_or(sign), |own| own.1).encode_utf16(&mut [0; 2]),
            );
        }
        Some(Err(format!("the quote {quote} is never closed")))
    }
}
