//! Values and expressions as a tree's script writes them, or with `{:#}` as ECMAScript does.

use alloc::{format, string::String};
use core::fmt::{self, Debug, Display, Formatter};

use super::{Dialect, Expr, Operator, Term, Value, ecmascript};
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

fn dialect(out: &Formatter<'_>) -> Dialect {
    if out.alternate() { Dialect::Chart } else { Dialect::Tree }
}

fn quote(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    if !out.alternate() {
        return if text.contains('\'') {
            write!(out, "\"{text}\"")
        } else {
            write!(out, "'{text}'")
        };
    }
    list(out, ["'", "", "'"], text.chars(), |out, sign| match sign {
        '\'' | '\\' | '\n' | '\t' => write!(out, "{}", sign.escape_default()),
        _ if sign.is_control() => write!(out, "\\u{:04x}", u32::from(sign)),
        _ => write!(out, "{sign}"),
    })
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset | Self::Number(_) if out.alternate() => {
                out.write_str(&ecmascript::text(self))
            }
            Self::Unset => out.write_str("unset"),
            Self::Null => out.write_str("null"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Number(number) if *number != 0.0 && !(1e-7..1e21).contains(&number.abs()) => {
                write!(out, "{number:e}")
            }
            Self::Number(number) => write!(out, "{number}"),
            Self::Handle(handle) => write!(out, "#{handle}"),
            Self::Text(text) => quote(out, text),
            Self::List(items) => {
                list(out, ["[", ", ", "]"], &**items, |out, own| Display::fmt(own, out))
            }
            Self::Record(fields) => list(out, ["{", ", ", "}"], &**fields, |out, (key, own)| {
                if is_word(key) { out.write_str(key) } else { quote(out, key) }?;
                out.write_str(": ").and_then(|()| Display::fmt(own, out))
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
    /// As a file of this `dialect` writes it.
    #[doc(hidden)]
    pub fn text(&self, dialect: Dialect) -> String {
        if dialect == Dialect::Tree { format!("{self}") } else { format!("{self:#}") }
    }

    /// In brackets, unless it binds at least as tightly as `wanted`.
    pub(crate) fn write(&self, out: &mut Formatter<'_>, wanted: u8) -> fmt::Result {
        use Operator::*;
        let dialect = dialect(out);
        let binding = |operator: Operator| operator.syntax(dialect).1;
        let operator = match self.term() {
            // A dot after a number would be read as part of it.
            Term::Value(Value::Number(_)) if wanted == binding(Member) => return self.bracket(out),
            Term::Value(value) => return Display::fmt(value, out),
            Term::Variable(name) => return out.write_str(name),
            Term::Game(condition) => return out.write_str(&name_of(condition)),
            Term::Invalid(_) => return out.write_str("?"),
            Term::Apply(Join) if dialect == Dialect::Chart => {
                return Self::arguments(out, "''.concat", self.operands());
            }
            Term::Apply(operator) => *operator,
        };
        let ((sign, own), inner) = (operator.syntax(dialect), binding(Choose));
        if own < wanted {
            return self.bracket(out);
        }
        match (operator, self.operands()) {
            (List, items) => list(out, ["[", ", ", "]"], items, |out, own| own.write(out, inner)),
            (Record, fields) => list(out, ["{", ", ", "}"], fields.chunks(2), |out, field| {
                match field[0].as_word() {
                    Some(name) => out.write_str(name),
                    None => field[0].write(out, 0),
                }?;
                out.write_str(": ").and_then(|()| field[1].write(out, inner))
            }),
            (Member, [whole, key]) => whole.write(out, own).and_then(|()| match key.as_word() {
                Some(name) => write!(out, ".{name}"),
                None => list(out, ["[", "", "]"], [key], |out, key| key.write(out, 0)),
            }),
            (Call(function), [whole, rest @ ..]) if function.is_method() => {
                whole.write(out, own).and_then(|()| Self::arguments(out, sign, rest))
            }
            (Call(function), _) if function.is_constant() => out.write_str(sign),
            (Call(_), all) => Self::arguments(out, sign, all),
            (Fail, [_, text]) if let Term::Value(Value::Text(text)) = text.term() => {
                out.write_str(text)
            }
            (Increment | Decrement, [only]) => {
                only.write(out, own).and_then(|()| out.write_str(sign))
            }
            (Negate | Complement | Not | Plus | TypeOf, [only]) => {
                // ECMAScript would read two signs in a row as one operator.
                let is_doubled = out.alternate()
                    && matches!(sign, "-" | "+")
                    && match only.term() {
                        Term::Value(Value::Number(number)) => *number < 0.0,
                        _ => only.operator() == Some(operator),
                    };
                out.write_str(sign)?;
                if is_doubled { only.bracket(out) } else { only.write(out, own) }
            }
            (Statements, all) => list(out, ["", "; ", ""], all, |out, one| one.write(out, own)),
            (Create | Assign, [place, value]) => {
                place.write(out, 0)?;
                match (value.operator(), value.operands()) {
                    (Some(update @ (Add | Subtract | Multiply | Divide)), [old, amount])
                        if sign == "=" && format!("{old}") == format!("{place}") =>
                    {
                        write!(out, " {}= ", update.syntax(dialect).0)?;
                        amount.write(out, own)
                    }
                    _ => write!(out, " {sign} ").and_then(|()| value.write(out, own)),
                }
            }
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

    fn bracket(&self, out: &mut Formatter<'_>) -> fmt::Result {
        list(out, ["(", "", ")"], [self], |out, own| own.write(out, 0))
    }

    fn arguments(out: &mut Formatter<'_>, function: &str, all: &[Self]) -> fmt::Result {
        out.write_str(function)?;
        list(out, ["(", ", ", ")"], all, |out, own| own.write(out, 1))
    }

    fn as_word(&self) -> Option<&str> {
        let Term::Value(key) = self.term() else { return None };
        key.as_text().filter(|text| is_word(text))
    }
}
