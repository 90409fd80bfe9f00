//! Guards as text: `Hungry && !(Near(who=elder) || In('Bed'))`.

use std::{format, string::String, vec, vec::Vec};

use super::{
    Leaf,
    leaf::{VALUE, is_name_char},
};
use crate::{Guard, limits};

/// Reads a guard, or says what is wrong with it.
pub fn parse_guard(text: &str) -> Result<Guard<Leaf>, String> {
    Parser::new(text).whole("`&&`, `||` or the end", |parser| parser.any(0))
}

/// Reads one name with its parameters.
pub fn parse_leaf(text: &str) -> Result<Leaf, String> {
    Parser::new(text).whole("the end", Parser::leaf)
}

pub(super) fn refuse_misspelt_truth(name: &str) -> Result<(), String> {
    match name {
        "True" | "TRUE" | "False" | "FALSE" => {
            Err(format!("write `{}`, not `{name}`", name.to_lowercase()))
        }
        "in" => Err("write `In`, not `in`".into()),
        _ => Ok(()),
    }
}

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    leaves: usize,
    /// How many more terms of a script may be copied.
    pub spare: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, leaves: 0, spare: text.len() }
    }

    /// `or_else` is what could have followed, for an error.
    pub fn whole<T>(
        mut self,
        or_else: &str,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let value = read(&mut self)?;
        if self.rest.trim().is_empty() { Ok(value) } else { Err(self.expected(or_else)) }
    }

    fn any(&mut self, depth: usize) -> Result<Guard<Leaf>, String> {
        self.joined("||", Guard::Any, |parser| parser.joined("&&", Guard::All, |p| p.term(depth)))
    }

    fn joined(
        &mut self,
        joint: &str,
        join: fn(Vec<Guard<Leaf>>) -> Guard<Leaf>,
        read: impl Fn(&mut Self) -> Result<Guard<Leaf>, String>,
    ) -> Result<Guard<Leaf>, String> {
        let mut guards = vec![read(self)?];
        while self.eat(joint) {
            guards.push(read(self)?);
        }
        Ok(if guards.len() == 1 { guards.remove(0) } else { join(guards) })
    }

    fn term(&mut self, depth: usize) -> Result<Guard<Leaf>, String> {
        if depth >= limits::DEPTH {
            return Err(format!("it is nested more than {} levels deep", limits::DEPTH));
        }
        if self.eat("!") {
            return Ok(!self.term(depth + 1)?);
        }
        if self.eat("(") {
            let guard = self.any(depth + 1)?;
            return if self.eat(")") { Ok(guard) } else { Err(self.expected("`)`")) };
        }
        let leaf = self.leaf()?;
        refuse_misspelt_truth(leaf.name())?;
        Ok(match leaf.name() {
            "true" => Guard::always(),
            "false" => Guard::Any(Vec::new()),
            _ => Guard::Is(leaf),
        })
    }

    fn leaf(&mut self) -> Result<Leaf, String> {
        self.count()?;
        let name = self.word().ok_or_else(|| self.expected("a name"))?;
        if name.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Err(format!("expected a name, found `{name}`"));
        }
        self.parameters(name)
    }

    /// The leaf `name`, with the parameters that follow in brackets, if any do.
    pub fn parameters(&mut self, name: &str) -> Result<Leaf, String> {
        let mut parameters: Vec<(String, String)> = Vec::new();
        if self.eat("(") && !self.eat(")") {
            loop {
                self.count()?;
                let first = self.value()?;
                parameters.push(if self.eat("=") {
                    (first, self.value()?)
                } else {
                    (VALUE.into(), first)
                });
                if self.eat(")") {
                    break;
                } else if !self.eat(",") {
                    return Err(self.expected("`,` or `)`"));
                }
            }
        }
        let leaf = Leaf::new(name, parameters);
        match leaf.parameters().zip(leaf.parameters().skip(1)).find(|(a, b)| a.0 == b.0) {
            Some(((key, _), _)) => Err(format!("`{name}` has the parameter `{key}` twice")),
            None => Ok(leaf.clone()),
        }
    }

    pub fn count(&mut self) -> Result<(), String> {
        self.leaves += 1;
        if self.leaves > limits::NODES {
            Err(format!("it has more than {} parts", limits::NODES))
        } else {
            Ok(())
        }
    }

    fn value(&mut self) -> Result<String, String> {
        if self.eat("{") {
            let (key, rest) = self.rest.split_once('}').ok_or("a `{` is never closed")?;
            self.rest = rest;
            return Ok(format!("{{{key}}}"));
        }
        let Some(quote) =
            ['\'', '"'].into_iter().find(|quote| self.eat(quote.encode_utf8(&mut [0])))
        else {
            return self.word().map(String::from).ok_or_else(|| self.expected("a value"));
        };
        let (mut value, mut chars) = (String::new(), self.rest.chars());
        while let Some(c) = chars.next() {
            if c == quote {
                self.rest = chars.as_str();
                return Ok(value);
            }
            value.extend(if c == '\\' { chars.next() } else { Some(c) });
        }
        Err(format!("the quote {quote} is never closed"))
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let (word, rest) = rest.split_at(rest.find(|c| !is_name_char(c)).unwrap_or(rest.len()));
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty())
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what}, found the end"),
            rest => {
                format!("expected {what}, found `{}`", rest.chars().take(20).collect::<String>())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn and_binds_tighter_than_or_and_a_guard_reads_back_as_it_prints() {
        for (text, printed) in [
            ("a||b&&!c", "a || (b && !c)"),
            ("!(a || b) && true", "!(a || b) && true"),
            ("!!饿 || false", "饿 || false"),
            ("Cafe\u{301}&&नमस्ते", "Cafe\u{301} && नमस्ते"),
            (r#"Near( who = "it's me", cells=-2.5 )"#, r"Near(cells=-2.5, who='it\'s me')"),
            ("Low(v={n}) && Near({@goal})", "Low(v='{n}') && Near('{@goal}')"),
            ("In('Bed') && Awake()", "In(Bed) && Awake"),
        ] {
            let guard = parse_guard(text).unwrap();
            assert_eq!(guard.to_string(), printed);
            assert_eq!(parse_guard(printed).unwrap(), guard);
        }
    }

    #[test]
    fn what_is_not_a_guard_is_refused_with_the_cause() {
        for (text, cause) in [
            ("", "expected a name, found the end"),
            ("a & b", "found `& b`"),
            ("x > 3", "found `> 3`"),
            ("1", "expected a name, found `1`"),
            ("(a", "expected `)`"),
            ("True", "write `true`"),
            ("in('A')", "write `In`"),
            ("a(b='c)", "never closed"),
            ("a(b={c)", "never closed"),
            ("a(1, 2)", "twice"),
            (&"(".repeat(100_000), "levels deep"),
        ] {
            assert!(parse_guard(text).unwrap_err().contains(cause), "{cause}");
        }
    }
}
