//! Values and expressions, as a script writes them.

use alloc::{format, string::String};
use core::fmt::{self, Debug, Display, Formatter};

use super::{Expr, Operator, Term, Value};
use crate::engine::name_of;

/// Whether `text` can follow a dot, or stand before a field's colon.
fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|sign| sign.is_alphanumeric() || sign == '_')
}

fn list<T>(
    out: &mut Formatter<'_>,
    [open, joint, close]: [&str; 3],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    out.write_str(open)?;
    for (place, item) in items.into_iter().enumerate() {
        out.write_str(if place == 0 { "" } else { joint })?;
        write(out, item)?;
    }
    out.write_str(close)
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => out.write_str("unset"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Number(number) if *number != 0.0 && !(1e-7..1e21).contains(&number.abs()) => {
                write!(out, "{number:e}")
            }
            Self::Number(number) => write!(out, "{number}"),
            Self::Handle(handle) => write!(out, "#{handle}"),
            Self::Text(text) if text.contains('\'') => write!(out, "\"{}\"", &**text),
            Self::Text(text) => write!(out, "'{}'", &**text),
            Self::List(items) => {
                list(out, ["[", ", ", "]"], &**items, |out, own| write!(out, "{own}"))
            }
            Self::Record(fields) => list(out, ["{", ", ", "}"], &**fields, |out, (key, own)| {
                let key = if is_word(key) { key } else { &format!("{}", Self::text(key)) };
                write!(out, "{key}: {own}")
            }),
        }
    }
}

impl Value {
    /// Its text, cut to what a message or a panel has room for.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        let mut text = format!("{self}");
        if let Some((cut, _)) = text.char_indices().nth(40) {
            text.replace_range(cut.., "...");
        }
        text
    }
}

impl<C: Debug> Display for Expr<C> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.write(out, 0)
    }
}

impl<C: Debug> Expr<C> {
    /// In brackets, unless it binds at least as tightly as `wanted`.
    pub(crate) fn write(&self, out: &mut Formatter<'_>, wanted: u8) -> fmt::Result {
        use Operator::*;
        let operator = match self.term() {
            // A dot after a number would be read as part of it.
            Term::Value(value @ Value::Number(_)) if wanted == Member.syntax().1 => {
                return write!(out, "({value})");
            }
            Term::Value(value) => return write!(out, "{value}"),
            Term::Variable(name) => return out.write_str(name),
            Term::Game(condition) => return out.write_str(&name_of(condition)),
            Term::Invalid(_) => return out.write_str("?"),
            Term::Apply(operator) => *operator,
        };
        let ((sign, own), inner) = (operator.syntax(), Choose.syntax().1);
        if own < wanted {
            return write!(out, "({self})");
        }
        match (operator, self.operands()) {
            (List, items) => list(out, ["[", ", ", "]"], items, |out, own| own.write(out, inner)),
            (Record, fields) => list(out, ["{", ", ", "}"], fields.chunks(2), |out, field| {
                match field[0].as_word() {
                    Some(name) => write!(out, "{name}: ")?,
                    None => write!(out, "{}: ", field[0])?,
                }
                field[1].write(out, inner)
            }),
            (Member, [whole, key]) => whole.write(out, own).and_then(|()| match key.as_word() {
                Some(name) => write!(out, ".{name}"),
                None => write!(out, "[{key}]"),
            }),
            (Negate | Complement | Not, [only]) => {
                out.write_str(sign).and_then(|()| only.write(out, own))
            }
            (Statements, all) => list(out, ["", "; ", ""], all, |out, one| one.write(out, own)),
            (Create | Assign, [place, value]) => match (value.operator(), value.operands()) {
                (Some(update @ (Add | Subtract | Multiply | Divide)), [old, amount])
                    if operator == Assign && format!("{old}") == format!("{place}") =>
                {
                    write!(out, "{place} {}= ", update.syntax().0)?;
                    amount.write(out, own)
                }
                _ => write!(out, "{place} {sign} ").and_then(|()| value.write(out, own)),
            },
            (Choose, [test, then, or_else]) => {
                test.write(out, own + 1)?;
                out.write_str(" ? ").and_then(|()| then.write(out, own))?;
                out.write_str(" : ").and_then(|()| or_else.write(out, own))
            }
            (_, operands) => {
                let joint = format!(" {sign} ");
                list(out, ["", &joint, ""], operands.iter().enumerate(), |out, (place, operand)| {
                    // Comparisons that stand side by side would chain.
                    operand.write(out, own + u8::from(place > 0 || operator.compares()))
                })
            }
        }
    }

    fn as_word(&self) -> Option<&str> {
        let Term::Value(key) = self.term() else { return None };
        key.as_text().filter(|text| is_word(text))
    }
}
