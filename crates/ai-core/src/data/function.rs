//! The part of ECMAScript's library that an expression can call.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    Data, DataError, Value,
    ecmascript::{self, are_identical, is_true, join, number, number_in, of_number, text},
    operator::within_limits,
};

macro_rules! functions {
    ($($variant:ident $name:literal)*) => {
        /// A function or a method of ECMAScript's. The first operand of a method is its object.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Function {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Function {
            /// Each with its name. That of a method begins with a dot.
            #[doc(hidden)]
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $name)),*];
        }
    };
}

functions! {
    In "In"  Null "null"  Nan "NaN"  Infinity "Infinity"
    Number "Number"  Text "String"  Boolean "Boolean"  ParseInt "parseInt"  ParseFloat "parseFloat"
    IsNan "isNaN"  IsFinite "isFinite"  IsList "Array.isArray"  Keys "Object.keys"
    Abs "Math.abs"  Sign "Math.sign"  Floor "Math.floor"  Ceil "Math.ceil"  Round "Math.round"
    Trunc "Math.trunc"  Min "Math.min"  Max "Math.max"  Sqrt "Math.sqrt"  Pow "Math.pow"
    Sin "Math.sin"  Cos "Math.cos"  Atan2 "Math.atan2"  Hypot "Math.hypot"  Random "Math.random"
    IndexOf ".indexOf"  Includes ".includes"  Slice ".slice"  Concat ".concat"  Join ".join"
    Push ".push"  Pop ".pop"  Shift ".shift"  Unshift ".unshift"  Splice ".splice"
    CharAt ".charAt"  Substring ".substring"  Substr ".substr"  StartsWith ".startsWith"
    EndsWith ".endsWith"  Upper ".toUpperCase"  Lower ".toLowerCase"  Trim ".trim"  Split ".split"
    Replace ".replace"  ToText ".toString"  ToFixed ".toFixed"  HasOwn ".hasOwnProperty"
}

/// The arguments of a call. Those that were left out are undefined.
#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Value]);

impl<'a> Arguments<'a> {
    fn get(self, place: usize) -> &'a Value {
        self.0.get(place).unwrap_or(&Value::Unset)
    }

    /// A whole number, or `default` if it is undefined.
    fn whole(self, place: usize, default: usize) -> isize {
        if self.get(place).is_set() { number(self.get(place)) as isize } else { default as isize }
    }

    /// A place among `len`, which counts from the end if it is negative.
    fn place(self, place: usize, default: usize, len: usize) -> usize {
        let own = self.whole(place, default);
        if own < 0 { len.saturating_add_signed(own) } else { len.min(own as usize) }
    }

    /// The first two as a start and an end.
    fn range(self, len: usize) -> Range<usize> {
        let start = self.place(0, 0, len);
        start..self.place(1, len, len).max(start)
    }

    /// The same as a start and a count.
    fn stretch(self, len: usize) -> Range<usize> {
        let start = self.place(0, 0, len);
        start..start + (self.whole(1, len).max(0) as usize).min(len - start)
    }
}

impl Function {
    pub(super) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(super) fn is_method(self) -> bool {
        self.name().starts_with('.')
    }

    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) fn changes_its_object(self) -> bool {
        matches!(self, Self::Push | Self::Pop | Self::Shift | Self::Unshift | Self::Splice)
    }

    /// Whether it is written without brackets. It is no [`Value`] in a model, since JSON would lose it.
    pub(crate) fn is_constant(self) -> bool {
        matches!(self, Self::Null | Self::Nan | Self::Infinity)
    }

    /// Its result, and what its object has become if it changes that. The evaluator answers `In` and
    /// `Random` itself.
    pub(super) fn call(self, all: &[Value]) -> Result<(Value, Option<Value>), DataError> {
        let mut changed = None;
        let result = match all {
            _ if !self.is_method() => self.of_values(Arguments(all)),
            [Value::List(items), rest @ ..] => self.of_list(items, Arguments(rest), &mut changed),
            [Value::Text(text), rest @ ..] => self.of_text(text, Arguments(rest)),
            _ => None,
        };
        let whole = Arguments(all).get(0);
        let result =
            result.or_else(|| self.of_any(whole, Arguments(all).get(1))).ok_or_else(|| {
                DataError::WrongType(format!(
                    "{} has no method `{}`",
                    whole.brief(),
                    &self.name()[1..]
                ))
            })?;
        let changed = changed.map(|items: Vec<_>| within_limits(Value::List(items.into())));
        Ok((within_limits(result)?, changed.transpose()?))
    }

    fn of_values(self, with: Arguments<'_>) -> Option<Value> {
        let (first, numbers) = (with.get(0), with.0.iter().map(number));
        let (x, y) = (number(first), number(with.get(1)));
        let pick = |start, is_better: fn(&f64, &f64) -> bool| {
            let better = |best: f64, own: f64| {
                if own.is_nan() || is_better(&own, &best) { own } else { best }
            };
            numbers.clone().fold(start, better)
        };
        Some(of_number(match self {
            Self::Null => return Some(Value::Null),
            Self::Text => return Some(with.0.first().map(text).unwrap_or_default().to_value()),
            Self::Boolean => return Some(is_true(first).to_value()),
            Self::IsNan => return Some(x.is_nan().to_value()),
            Self::IsFinite => return Some(x.is_finite().to_value()),
            Self::IsList => return Some(matches!(first, Value::List(_)).to_value()),
            Self::Keys => return Some(keys(first).to_value()),
            Self::Nan => f64::NAN,
            Self::Infinity => f64::INFINITY,
            Self::Number if with.0.is_empty() => 0.0,
            Self::Number => x,
            Self::ParseInt => parse_int(text(first).trim(), with.whole(1, 0)),
            Self::ParseFloat => parse_float(text(first).trim()),
            Self::Abs => x.abs(),
            Self::Sign if x == 0.0 => x,
            Self::Sign => x.signum(),
            Self::Floor => libm::floor(x),
            Self::Ceil => libm::ceil(x),
            Self::Round => libm::floor(x) + f64::from(x - libm::floor(x) >= 0.5),
            Self::Trunc => libm::trunc(x),
            Self::Min => pick(f64::INFINITY, f64::lt),
            Self::Max => pick(f64::NEG_INFINITY, f64::gt),
            Self::Sqrt => libm::sqrt(x),
            Self::Pow => libm::pow(x, y),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Atan2 => libm::atan2(x, y),
            Self::Hypot => numbers.fold(0.0, libm::hypot),
            _ => return None,
        }))
    }

    fn of_list(
        self,
        items: &[Value],
        with: Arguments<'_>,
        changed: &mut Option<Vec<Value>>,
    ) -> Option<Value> {
        let len = items.len();
        let found =
            || (with.place(1, 0, len)..len).find(|&at| are_identical(&items[at], with.get(0)));
        let (taken, added) = match self {
            Self::IndexOf => return Some(found().map_or(-1.0, |at| at as f64).to_value()),
            Self::Includes => {
                let is_nan = |own: &Value| matches!(own, Value::Number(own) if own.is_nan());
                let has_nan = is_nan(with.get(0)) && items.iter().any(is_nan);
                return Some((has_nan || found().is_some()).to_value());
            }
            Self::Slice => return Some(Value::List(items[with.range(len)].into())),
            Self::Join if with.get(0).is_set() => {
                return Some(join(items, &text(with.get(0))).to_value());
            }
            Self::Join => return Some(join(items, ",").to_value()),
            Self::Concat => {
                let more = with.0.iter().flat_map(|own| match own {
                    Value::List(items) => &**items,
                    one => core::slice::from_ref(one),
                });
                return Some(Value::List(items.iter().chain(more).cloned().collect()));
            }
            Self::Push => (len..len, with.0),
            Self::Unshift => (0..0, with.0),
            Self::Pop => (len.saturating_sub(1)..len, &[][..]),
            Self::Shift => (0..len.min(1), &[][..]),
            Self::Splice => (with.stretch(len), with.0.get(2..).unwrap_or_default()),
            _ => return None,
        };
        let new = changed.insert([&items[..taken.start], added, &items[taken.end..]].concat());
        Some(match self {
            Self::Push | Self::Unshift => new.len().to_value(),
            Self::Splice => Value::List(items[taken].into()),
            _ => items[taken].first().cloned().unwrap_or_default(),
        })
    }

    fn of_text(self, own: &str, with: Arguments<'_>) -> Option<Value> {
        let (first, len) = (text(with.get(0)), own.chars().count());
        let cut =
            |part: Range<usize>| own.chars().take(part.end).skip(part.start).collect::<String>();
        let clamped = |place, default| (with.whole(place, default).max(0) as usize).min(len);
        let found = || {
            let rest = cut(clamped(1, 0)..len);
            rest.find(&first).map(|at| clamped(1, 0) + rest[..at].chars().count())
        };
        Some(Value::text(&match self {
            Self::IndexOf => return Some(found().map_or(-1.0, |at| at as f64).to_value()),
            Self::Includes => return Some(found().is_some().to_value()),
            Self::StartsWith => {
                return Some(cut(clamped(1, 0)..len).starts_with(&first).to_value());
            }
            Self::EndsWith => return Some(cut(0..clamped(1, len)).ends_with(&first).to_value()),
            Self::Split if !with.get(0).is_set() => {
                return Some(Value::List([Value::text(own)].into()));
            }
            Self::Split => {
                let pieces =
                    own.split(&first).filter(|piece| !first.is_empty() || !piece.is_empty());
                return Some(Value::List(
                    pieces.take(with.whole(1, len + 1) as usize).map(Value::text).collect(),
                ));
            }
            Self::Slice => cut(with.range(len)),
            Self::Substr => cut(with.stretch(len)),
            Self::Substring => {
                cut(clamped(0, 0).min(clamped(1, len))..clamped(0, 0).max(clamped(1, len)))
            }
            Self::CharAt if with.whole(0, 0) < 0 => String::new(),
            Self::CharAt => cut(clamped(0, 0)..clamped(0, 0) + 1),
            Self::Concat => with.0.iter().fold(own.into(), |all: String, next| all + &text(next)),
            Self::Upper => own.to_uppercase(),
            Self::Lower => own.to_lowercase(),
            Self::Trim => own.trim().into(),
            Self::Replace => own.replacen(&first, &text(with.get(1)), 1),
            _ => return None,
        }))
    }

    fn of_any(self, whole: &Value, first: &Value) -> Option<Value> {
        match (self, whole) {
            (_, Value::Unset | Value::Null) => None,
            (Self::HasOwn, _) => Some(ecmascript::has(whole, first).unwrap_or(false).to_value()),
            (Self::ToText, _) if !first.is_set() || number(first) == 10.0 => {
                Some(text(whole).to_value())
            }
            (Self::ToFixed, &Value::Number(own)) => {
                // Rust rounds a half to the even digit, and ECMAScript away from zero.
                let away = if own < 0.0 { own.next_down() } else { own.next_up() };
                let digits = (number(first) as usize).min(100);
                let is_half = (own.abs() * libm::pow(2.0, digits as f64 + 1.0)) % 2.0 == 1.0;
                Some(format!("{:.digits$}", if is_half { away } else { own }).to_value())
            }
            _ => None,
        }
    }
}

fn keys(whole: &Value) -> Vec<String> {
    match whole {
        Value::Record(fields) => fields.keys().cloned().collect(),
        Value::List(items) => (0..items.len()).map(|place| format!("{place}")).collect(),
        _ => Vec::new(),
    }
}

fn parse_int(text: &str, radix: isize) -> f64 {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, radix) = match (digits.strip_prefix("0x").or(digits.strip_prefix("0X")), radix) {
        (Some(hex), 0 | 16) => (hex, 16),
        (_, 0) => (digits, 10),
        (_, 2..=36) => (digits, radix as u32),
        _ => return f64::NAN,
    };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix)).map(f64::from);
    digits.reduce(|all, digit| all * f64::from(radix) + digit).map_or(f64::NAN, |own| own * sign)
}

/// The longest number that `text` begins with.
fn parse_float(text: &str) -> f64 {
    let end = text.find(|sign| !"+-.eE0123456789Infity".contains(sign)).unwrap_or(text.len());
    (1..=end.min(400)).rev().find_map(|end| number_in(&text[..end])).unwrap_or(f64::NAN)
}
