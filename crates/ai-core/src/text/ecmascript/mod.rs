//! ECMAScript's expressions as text, and scripts that are made of them.
//!
//! Every name is read as a variable. `Near(who=elder)` is read as a condition of the game's, if it is one.

#[cfg(test)]
mod tests;
mod words;

use std::{format, string::String, vec, vec::Vec};

use super::{Leaf, expression::Parser, script::Parsed};
use crate::{
    data::{Dialect::Chart, Expr, Function, Operand, Operator, Operator::*, Term, Usage, Value},
    limits,
};

/// The operators that stand between two operands. Of two that begin alike, the longer comes first.
const INFIX: [Operator; 22] = [
    Or,
    And,
    Identical,
    NotIdentical,
    Equal,
    NotEqual,
    ShiftUnsigned,
    ShiftLeft,
    ShiftRight,
    AtMost,
    Less,
    AtLeast,
    Greater,
    Has,
    BitOr,
    BitXor,
    BitAnd,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
];

/// Valid ECMAScript that is beyond a script of assignments.
const REFUSED: [&str; 15] = [
    "function",
    "class",
    "new",
    "this",
    "delete",
    "void",
    "instanceof",
    "if",
    "for",
    "while",
    "do",
    "switch",
    "try",
    "throw",
    "with",
];
/// The other words that no variable can be called.
const KEYWORDS: [&str; 14] = [
    "break", "case", "catch", "const", "continue", "default", "else", "finally", "in", "let",
    "return", "typeof", "var", "import",
];
const CONSTANTS: [&str; 7] = ["true", "false", "null", "undefined", "NaN", "Infinity", "Math"];

const LIBRARIES: [&str; 7] = ["Math", "Number", "String", "Array", "Object", "JSON", "Date"];

/// Whether ECMAScript has its own meaning for `name`.
pub fn is_reserved_word(name: &str) -> bool {
    [&REFUSED[..], &KEYWORDS, &CONSTANTS].iter().any(|all| all.contains(&name))
}

/// Why some text is no expression that can be run.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is not ECMAScript, which SCXML makes an error when it is reached.
    Syntax(String),
    /// It may be ECMAScript, but needs this, which is not supported.
    Refused(String),
}

/// A script, and the variables that it declares.
#[derive(Debug)]
pub struct Script {
    /// Its statements.
    pub code: Expr<Leaf>,
    /// Those named after `var`, `let` or `const`, and those that it assigns to.
    pub declares: Vec<String>,
}

/// Says whether a name is that of one of the game's conditions.
type IsCondition<'a> = &'a dyn Fn(&str) -> bool;

/// Reads one expression.
pub fn parse_expression(text: &str, is_condition: IsCondition<'_>) -> Result<Script, Flaw> {
    read(text, is_condition, |reader| {
        let expr = reader.assignment(0)?;
        reader.eat(";");
        Ok(expr)
    })
}

/// Reads statements.
pub fn parse_statements(text: &str, is_condition: IsCondition<'_>) -> Result<Script, Flaw> {
    read(text, is_condition, |reader| reader.statements())
}

fn read(
    text: &str,
    is_condition: IsCondition<'_>,
    whole: fn(&mut Reader<'_>) -> Parsed,
) -> Result<Script, Flaw> {
    let mut reader = Reader {
        text: Parser::new(text),
        all: text,
        is_condition,
        declares: Vec::new(),
        is_refused: false,
    };
    let code = whole(&mut reader).and_then(|code| match reader.peek() {
        "" => Ok(code),
        _ => Err(reader.unexpected("an operator or the end")),
    });
    match code {
        Ok(code) => match code.fault().map(String::from) {
            Some(why) => Err(Flaw::Syntax(why)),
            None => Ok(Script { code, declares: reader.declares }),
        },
        Err(why) if reader.is_refused => Err(Flaw::Refused(why)),
        Err(why) => Err(Flaw::Syntax(why)),
    }
}

struct Reader<'a> {
    text: Parser<'a>,
    all: &'a str,
    is_condition: IsCondition<'a>,
    declares: Vec<String>,
    is_refused: bool,
}

impl Reader<'_> {
    fn statements(&mut self) -> Parsed {
        let mut all = Vec::new();
        while !self.peek().is_empty() {
            if self.eat(";") {
                continue;
            }
            let is_declaration = ["var", "let", "const"].into_iter().any(|word| self.eat(word));
            while {
                let statement = self.assignment(0)?;
                match statement.term() {
                    Term::Variable(name) if is_declaration => self.declares.push(name.clone()),
                    _ => all.push(statement),
                }
                self.eat(",")
            } {}
            if !self.is_on_a_new_line() && !self.peek().is_empty() {
                self.expect(";")?;
            }
        }
        Ok(match all.len() {
            0 => Value::Unset.into(),
            1 => all.remove(0),
            _ => Expr::apply(Statements, all),
        })
    }

    fn assignment(&mut self, depth: usize) -> Parsed {
        let place = self.choice(depth)?;
        if let Some(update) = INFIX.into_iter().find(|&own| self.is_update(own)) {
            self.eat(&format!("{}=", update.syntax(Chart).0));
            self.steady(&place)?;
            let value = Expr::apply(update, [self.text.copy(&place)?, self.assignment(depth + 1)?]);
            return Ok(Expr::apply(Assign, [place, value]));
        } else if self.is_next("=>") || !self.eat("=") {
            return Ok(place);
        }
        if let Term::Variable(name) = place.term() {
            self.declares.push(name.clone());
        }
        Ok(Expr::apply(Assign, [place, self.assignment(depth + 1)?]))
    }

    /// Refuses a `place` that is to be read and then written, if working it out twice could differ.
    fn steady(&mut self, place: &Expr<Leaf>) -> Result<(), String> {
        let varies = |(term, _): (&Term<Leaf>, _)| match term {
            Term::Apply(Call(own)) => *own == Function::Random || own.changes_its_object(),
            term => matches!(term, Term::Apply(Assign | Increment | Decrement)),
        };
        let what = "updating a member whose index changes a variable or is random";
        if place.terms(Usage::Read).any(varies) { Err(self.refuse(what.into())) } else { Ok(()) }
    }

    /// Whether `operator` is next, with an `=` that makes it an assignment.
    fn is_update(&mut self, operator: Operator) -> bool {
        let (sign, binding) = operator.syntax(Chart);
        let calculates = !matches!(operator, And | Or) && !(8..=9).contains(&binding);
        calculates && self.peek().strip_prefix(sign).is_some_and(|rest| rest.starts_with('='))
    }

    fn choice(&mut self, depth: usize) -> Parsed {
        let test = self.infix(0, depth)?;
        if self.is_next("??") || self.is_next("?.") || !self.eat("?") {
            return Ok(test);
        }
        let then = self.assignment(depth + 1)?;
        self.expect(":")?;
        Ok(Expr::apply(Choose, [test, then, self.assignment(depth + 1)?]))
    }

    /// Operands joined by the operators that bind more tightly than `above`.
    fn infix(&mut self, above: u8, depth: usize) -> Parsed {
        let mut left = self.operand(depth)?;
        while let Some(operator) = INFIX.into_iter().find(|own| self.is_next(own.syntax(Chart).0)) {
            let (sign, binding) = operator.syntax(Chart);
            if binding <= above
                || self.is_update(operator)
                || ["**", "++", "--"].iter().any(|own| self.is_next(own))
            {
                break;
            }
            self.eat(sign);
            left = Expr::apply(operator, [left, self.infix(binding, depth + 1)?]);
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Parsed {
        if depth >= limits::DEPTH {
            return Err(self.refuse(format!("more than {} levels of nesting", limits::DEPTH)));
        }
        self.text.count().map_err(|_| self.refuse(format!("more than {} parts", limits::NODES)))?;
        let prefixes = [Increment, Decrement, Negate, Plus, Complement, Not, TypeOf];
        if let Some(prefix) = prefixes.into_iter().find(|own| self.eat(own.syntax(Chart).0)) {
            let inner = self.operand(depth + 1)?;
            matches!(prefix, Increment | Decrement).then(|| self.steady(&inner)).transpose()?;
            return Ok(match (prefix, inner.term()) {
                (Negate, &Term::Value(Value::Number(number))) if number > 0.0 => (-number).into(),
                (Increment, _) => Expr::apply(prefix, [inner]) + 1,
                (Decrement, _) => Expr::apply(prefix, [inner]) - 1,
                _ => Expr::apply(prefix, [inner]),
            });
        }
        let mut whole = self.atom(depth + 1)?;
        loop {
            whole = if self.eat("[") {
                let key = self.assignment(depth + 1)?;
                self.expect("]").map(|()| whole.member(key))?
            } else if self.eat(".") {
                self.member(whole, depth + 1)?
            } else if self.is_next("(") {
                return Err(self.refuse("a function".into()));
            } else {
                let mut steps = [Increment, Decrement].into_iter();
                let step =
                    steps.find(|own| !self.is_on_a_new_line() && self.eat(own.syntax(Chart).0));
                step.map(|_| self.steady(&whole)).transpose()?;
                return Ok(step.into_iter().fold(whole, |whole, step| Expr::apply(step, [whole])));
            };
        }
    }

    /// What follows `whole` and a dot.
    fn member(&mut self, whole: Expr<Leaf>, depth: usize) -> Parsed {
        let name = self.word()?;
        let object = if let Term::Variable(object) = whole.term() { object.as_str() } else { "" };
        let full_name = format!("{object}.{name}");
        match (full_name.as_str(), self.is_next("(")) {
            ("Math.PI", false) => Ok(core::f64::consts::PI.into()),
            ("Math.E", false) => Ok(core::f64::consts::E.into()),
            (_, false) if LIBRARIES.contains(&object) => Err(self.refuse(format!("`{full_name}`"))),
            (_, false) => Ok(whole.member(name)),
            _ if name == "toString" && !self.peek()[1..].trim_start().starts_with(')') => {
                Err(self.refuse("`toString` with a radix".into()))
            }
            _ if !object.is_empty()
                && let Some(function) = function(&full_name) =>
            {
                self.call(function, None, depth)
            }
            _ if let Some(method) = function(&format!(".{name}")) => {
                (method.changes_its_object() && whole.is_place())
                    .then(|| self.steady(&whole))
                    .transpose()?;
                self.call(method, Some(whole), depth)
            }
            _ => Err(self.refuse(format!("the function `{}`", full_name.trim_start_matches('.')))),
        }
    }

    fn call(&mut self, function: Function, object: Option<Expr<Leaf>>, depth: usize) -> Parsed {
        self.expect("(")?;
        let arguments = self.items(")", |reader| Ok(vec![reader.assignment(depth)?]))?;
        Ok(Expr::apply(Call(function), object.into_iter().chain(arguments)))
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        let rest = self.peek();
        if self.eat("(") {
            if self.is_next(")") {
                return Err(self.refuse("a function".into()));
            }
            let inner = self.assignment(depth)?;
            self.expect(")").map(|()| inner)
        } else if self.eat("[") {
            Ok(Expr::apply(List, self.items("]", |reader| Ok(vec![reader.assignment(depth)?]))?))
        } else if self.eat("{") {
            let fields = self.items("}", |reader| {
                let key = reader.quoted().unwrap_or_else(|| reader.word().map(String::from))?;
                reader.expect(":")?;
                Ok(vec![key.into(), reader.assignment(depth)?])
            });
            Ok(Expr::apply(Record, fields?))
        } else if let Some(text) = self.quoted() {
            text.map(Expr::from)
        } else if let [b'0', b'0'..=b'9', ..] = rest.as_bytes() {
            Err(self.refuse("a number with a leading zero".into()))
        } else if rest.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit()) {
            self.text.number().map(Expr::from)
        } else if rest.starts_with('/') {
            Err(self.refuse("a regular expression".into()))
        } else {
            self.named(depth)
        }
    }

    fn named(&mut self, depth: usize) -> Parsed {
        if [&REFUSED[..], &KEYWORDS].iter().any(|all| all.contains(&self.next_word())) {
            return Err(self.unexpected("a name or a value"));
        }
        Ok(match (self.word()?, self.is_next("(")) {
            (name @ ("true" | "false"), _) => (name == "true").into(),
            ("undefined", _) => Value::Unset.into(),
            (name, is_call)
                if let Some(own) = function(name).filter(|own| own.is_constant() != is_call) =>
            {
                if is_call {
                    self.call(own, None, depth)?
                } else {
                    Expr::apply(Call(own), [])
                }
            }
            (name, false) => Term::Variable(name.into()).into(),
            (name, true) => {
                let leaf =
                    (self.is_condition)(name).then(|| self.text.parameters(name).ok()).flatten();
                Term::Game(leaf.ok_or_else(|| self.refuse(format!("the function `{name}`")))?)
                    .into()
            }
        })
    }

    fn items(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<Vec<Expr<Leaf>>, String>,
    ) -> Result<Vec<Expr<Leaf>>, String> {
        let mut operands = Vec::new();
        while !self.eat(close) {
            operands.extend(item(self)?);
            if !self.eat(",") && !self.is_next(close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(operands)
    }
}

fn function(name: &str) -> Option<Function> {
    Function::ALL.iter().find(|own| own.1 == name).map(|own| own.0)
}
