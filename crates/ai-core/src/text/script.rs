//! BehaviorTree.CPP's scripts as text: `ammo -= 1; mood := ammo < 3 ? 'wary' : 'bold'`.
//!
//! Lists, records, members and the game's conditions with parameters are added to that language.

use std::{format, string::String, vec, vec::Vec};

use super::{
    Leaf,
    expression::{Parser, parse_guard, refuse_misspelt_truth},
};
use crate::{
    Guard,
    data::{Dialect::Tree, Expr, Operand, Operator, Operator::*, Term, Value},
    limits,
};

pub(super) type Parsed = Result<Expr<Leaf>, String>;

/// The operators that stand between two operands. Of two that begin alike, the longer comes first.
const INFIX: [Operator; 16] = [
    Or, And, Equal, NotEqual, AtMost, Less, AtLeast, Greater, BitOr, BitXor, BitAnd, Add, Subtract,
    Join, Multiply, Divide,
];

/// Reads a script, or says what is wrong with it. A name without brackets is taken as a variable.
pub fn parse_script(text: &str) -> Parsed {
    let script = Parser::new(text).whole("an operator, `;` or the end", Parser::statements)?;
    script.fault().map(String::from).map_or(Ok(script), Err)
}

/// Reads a guard that may have expressions in it. In one that has none, a condition's name may
/// hold `-`, `.` and `:`.
pub fn parse_test(text: &str) -> Result<Guard<Leaf>, String> {
    parse_guard(text).or_else(|_| parse_script(text).map(Operand::holds))
}

pub(super) fn is_word_char(sign: char) -> bool {
    sign == '_' || sign.is_alphanumeric() || unicode_ident::is_xid_continue(sign)
}

impl<'a> Parser<'a> {
    fn statements(&mut self) -> Parsed {
        let mut all = vec![self.assignment(0)?];
        while self.eat(";") && !self.rest.trim().is_empty() {
            all.push(self.assignment(0)?);
        }
        Ok(if all.len() == 1 { all.remove(0) } else { Expr::apply(Statements, all) })
    }

    fn assignment(&mut self, depth: usize) -> Parsed {
        let place = self.choice(depth)?;
        if let Some(operator) =
            [Create, Assign].into_iter().find(|own| self.eat(own.syntax(Tree).0))
        {
            return Ok(Expr::apply(operator, [place, self.assignment(depth + 1)?]));
        }
        let mut updates = [Add, Subtract, Multiply, Divide].into_iter();
        let Some(update) = updates.find(|own| self.eat(&format!("{}=", own.syntax(Tree).0))) else {
            return Ok(place);
        };
        let value = Expr::apply(update, [self.copy(&place)?, self.assignment(depth + 1)?]);
        Ok(Expr::apply(Assign, [place, value]))
    }

    fn choice(&mut self, depth: usize) -> Parsed {
        let test = self.infix(0, depth)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let then = self.choice(depth + 1)?;
        self.expect(":")?;
        Ok(Expr::apply(Choose, [test, then, self.choice(depth + 1)?]))
    }

    /// Operands joined by the operators that bind more tightly than `above`.
    fn infix(&mut self, above: u8, depth: usize) -> Parsed {
        let mut left = self.operand(depth)?;
        // The right side of the last comparison, since `0 < x <= 3` is `0 < x && x <= 3`.
        let mut compared = None;
        while let Some(operator) = self.next_infix().filter(|own| own.syntax(Tree).1 > above) {
            self.eat(operator.syntax(Tree).0);
            let right = self.infix(operator.syntax(Tree).1, depth + 1)?;
            let goes_on = operator.compares() && self.next_infix().is_some_and(Operator::compares);
            let next = if goes_on { Some(self.copy(&right)?) } else { None };
            left = match core::mem::replace(&mut compared, next) {
                Some(middle) => Expr::apply(And, [left, Expr::apply(operator, [middle, right])]),
                None => Expr::apply(operator, [left, right]),
            };
        }
        Ok(left)
    }

    fn next_infix(&self) -> Option<Operator> {
        let rest = self.rest.trim_start();
        let is_next = |own: &Operator| rest.starts_with(own.syntax(Tree).0);
        let is_update = |own: &Operator| {
            !own.compares()
                && rest.as_bytes().get(1) == Some(&b'=')
                && own.syntax(Tree).0.len() == 1
        };
        INFIX.into_iter().find(is_next).filter(|own| !is_update(own))
    }

    /// Copies count towards the limit, or nesting them would double the script at each level.
    pub fn copy(&mut self, expr: &Expr<Leaf>) -> Parsed {
        let terms = expr.terms(crate::data::Usage::Read).count();
        self.spare =
            self.spare.checked_sub(terms).ok_or("it nests too many chained comparisons")?;
        Ok(expr.clone())
    }

    fn operand(&mut self, depth: usize) -> Parsed {
        if depth >= limits::DEPTH {
            return Err(format!("it is nested more than {} levels deep", limits::DEPTH));
        }
        self.count()?;
        if let Some(prefix) =
            [Negate, Complement, Not].into_iter().find(|own| self.eat(own.syntax(Tree).0))
        {
            let inner = self.operand(depth + 1)?;
            return Ok(match (prefix, inner.term()) {
                (Negate, Term::Value(Value::Number(number))) => (0.0 - number).into(),
                _ => Expr::apply(prefix, [inner]),
            });
        }
        let mut whole = self.atom(depth + 1)?;
        loop {
            let key = if self.eat("[") {
                let key = self.choice(depth + 1)?;
                self.expect("]").map(|()| key)?
            } else if !self.rest.starts_with("..") && self.eat(".") {
                self.name()?.into()
            } else {
                return Ok(whole);
            };
            whole = whole.member(key);
        }
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        if self.eat("(") {
            let inner = self.choice(depth)?;
            self.expect(")").map(|()| inner)
        } else if self.eat("[") {
            self.items(List, "]", |parser| Ok(vec![parser.choice(depth)?]))
        } else if self.eat("{") {
            self.items(Record, "}", |parser| {
                let key = parser.quoted().unwrap_or_else(|| parser.name())?;
                parser.expect(":").map_err(|why| why + "; a variable is written without braces")?;
                Ok(vec![key.into(), parser.choice(depth)?])
            })
        } else if let Some(text) = self.quoted() {
            text.map(Expr::from)
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            self.number().map(Expr::from)
        } else {
            let name = self.name()?;
            refuse_misspelt_truth(name)?;
            Ok(match name {
                "true" | "false" => (name == "true").into(),
                _ if self.rest.trim_start().starts_with('(') => {
                    Term::Game(self.parameters(name)?).into()
                }
                _ => Term::Variable(name.into()).into(),
            })
        }
    }

    fn items(
        &mut self,
        operator: Operator,
        close: &str,
        item: impl Fn(&mut Self) -> Result<Vec<Expr<Leaf>>, String>,
    ) -> Parsed {
        let mut operands = Vec::new();
        while !self.eat(close) {
            operands.extend(item(self)?);
            if !self.eat(",") && !self.rest.starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(Expr::apply(operator, operands))
    }

    /// Text between quotes. As in BehaviorTree.CPP, a backslash is a sign like any other.
    fn quoted(&mut self) -> Option<Result<&'a str, String>> {
        let quote = ["'", "\""].into_iter().find(|quote| self.eat(quote))?;
        let split = self.rest.split_once(quote);
        self.rest = split.map_or("", |(_, rest)| rest);
        Some(
            split.map(|(text, _)| text).ok_or_else(|| format!("the quote {quote} is never closed")),
        )
    }

    fn name(&mut self) -> Result<&'a str, String> {
        let rest = self.rest.trim_start();
        let start = usize::from(rest.starts_with(['@', '$']));
        let length = rest[start..].find(|own| !is_word_char(own)).unwrap_or(rest.len() - start);
        if length == 0 || rest[start..].starts_with(|first: char| first.is_ascii_digit()) {
            return Err(self.expected("a name or a value"));
        }
        let name;
        (name, self.rest) = rest.split_at(start + length);
        Ok(name)
    }

    pub fn number(&mut self) -> Result<f64, String> {
        let (bytes, is_hex) =
            (self.rest.as_bytes(), self.rest.get(1..2).is_some_and(|own| "xX".contains(own)));
        let belongs = |at: usize| match bytes[at] {
            b'.' => bytes.get(at + 1) != Some(&b'.'),
            b'+' | b'-' => !is_hex && at > 0 && matches!(bytes[at - 1], b'e' | b'E'),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        let text;
        (text, self.rest) =
            self.rest.split_at((0..bytes.len()).take_while(|&at| belongs(at)).count());
        let number = match text.get(2..).filter(|_| is_hex && text.starts_with('0')) {
            Some(digits) => u64::from_str_radix(digits, 16).ok().map(|whole| whole as f64),
            None => text.parse().ok().filter(|own: &f64| own.is_finite()),
        };
        number.ok_or_else(|| format!("`{text}` is not a number"))
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn a_script_reads_back_as_it_prints() {
        for (text, printed) in [
            ("a:=1+2*-b;c-=0x10;", "a := 1 + 2 * -b; c -= 16"),
            ("x=(a-b)-(c-d)", "x = a - b - (c - d)"),
            ("0<x<=3==y", "0 < x && x <= 3 && 3 == y"),
            ("(a<b)==c|d&~e", "(a < b) == c | d & ~e"),
            ("a?b:c?'it':\"it's\"", "a ? b : c ? 'it' : \"it's\""),
            ("1..@b..2.5e3", "1 .. @b .. 2500"),
            ("p.at[0] = {x: [1, 2,], 'a b': q.length}", "p.at[0] = {x: [1, 2], 'a b': q.length}"),
            ("!(饿 || Near(who={foe}) > 2)", "!(饿 || Near(who='{foe}') > 2)"),
        ] {
            assert_eq!(parse_script(text).unwrap().to_string(), printed);
            assert_eq!(parse_script(printed).unwrap().to_string(), printed);
        }
    }

    #[test]
    fn what_is_not_a_script_is_refused_with_the_cause() {
        let chained = (0..40).fold("x".to_string(), |inner, _| format!("(0 < {inner} < 1)"));
        for (text, cause) in [
            ("", "expected a name or a value, found the end"),
            ("a b", "found `b`"),
            ("1 := 2", "needs a variable on its left"),
            ("{x} < 3", "without braces"),
            ("3abc", "`3abc` is not a number"),
            ("1e999", "not a number"),
            ("a := 'b", "never closed"),
            ("a := True", "write `true`"),
            (&chained, "chained comparisons"),
            (&"(".repeat(10_000), "levels deep"),
            (&"-".repeat(10_000), "levels deep"),
            (&("1+".repeat(10_000) + "1"), "levels deep"),
        ] {
            assert!(parse_script(text).unwrap_err().contains(cause), "{cause}");
        }
    }
}
