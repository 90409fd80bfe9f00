//! Guards and expressions in an SCXML file, and what each name in them stands for.

use alloc::{format, string::String, vec::Vec};

use ai_core::{
    Guard,
    data::{Expr, Function, Operand, Operator, Term, Usage, Value},
    engine::Indexed,
    limits,
    text::{
        Leaf, Problem,
        format::{
            Attribute, Element, Flaw, Script, parse_expression, parse_guard, parse_leaf,
            parse_statements,
        },
        nearest,
    },
};

use super::{read::Reader, survey::Language};
use crate::{Name, model::Test};

pub(super) type Read = Result<Expr<Indexed>, Problem>;

/// Some text of the file, what it is called in a message, and its offset.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    pub what: &'a str,
    pub at: usize,
}

impl<'a> From<&'a Attribute> for Text<'a> {
    fn from(own: &'a Attribute) -> Self {
        Self { text: own.value.trim(), what: &own.key, at: own.at }
    }
}

/// The value that the text of an element is: JSON, or else that text with its spaces made single.
pub(super) fn literal(text: &str) -> Expr<Indexed> {
    let is_json = |(term, _): (&Term<Leaf>, _)| {
        matches!(
            term,
            Term::Value(_)
                | Term::Apply(Operator::List | Operator::Record | Operator::Call(Function::Null))
        )
    };
    let json = parse_expression(text, &|_| false)
        .ok()
        .filter(|own| own.code.terms(Usage::Read).all(is_json));
    let json = json.and_then(|own| own.code.try_map(&mut Err).ok());
    json.unwrap_or_else(|| text.split_whitespace().collect::<Vec<_>>().join(" ").into())
}

impl Reader<'_> {
    pub fn guard(&mut self, cond: &Attribute) -> Result<Guard<Test<Indexed, Name>>, Problem> {
        let guard = match self.survey.plain_guard(&cond.value) {
            Some(plain) => plain.try_map(&mut |leaf| self.test(&leaf, cond))?,
            None => self.condition(cond)?.holds().map(Test::Condition),
        };
        self.conditions += guard.conditions().count() + guard.tests().count();
        if self.conditions > limits::CONDITIONS {
            let message =
                format!("the chart's guards have more than {} conditions", limits::CONDITIONS);
            return self.fail(cond.at, message);
        }
        Ok(guard)
    }

    /// One leaf of the guard `cond`: `In` and a state, or a condition of the game's.
    fn test(&mut self, leaf: &Leaf, cond: &Attribute) -> Result<Test<Indexed, Name>, Problem> {
        match (leaf.name(), leaf.parameters().collect::<Vec<_>>().as_slice()) {
            ("In", [("value", state)]) => Ok(Test::In(Name::from(*state))),
            ("In", _) => self.fail(cond.at, "`In` takes one state, as in In('Idle')"),
            _ => self.leaf(leaf, true, cond.at).map(Test::Condition),
        }
    }

    pub fn action(&mut self, attribute: &Attribute) -> Result<Indexed, Problem> {
        let explain = |why| {
            self.source.problem(attribute.at, format!("cannot read `{}`: {why}", attribute.key))
        };
        let leaf = parse_leaf(&attribute.value).map_err(explain)?;
        self.leaf(&leaf, false, attribute.at)
    }

    /// Adds `leaf` to the game's conditions, or to its actions.
    fn leaf(&mut self, leaf: &Leaf, is_condition: bool, at: usize) -> Result<Indexed, Problem> {
        let (table, what) = match is_condition {
            true => (&mut self.condition_table, "condition"),
            false => (&mut self.action_table, "action"),
        };
        let locate = |why| self.source.problem(at, why);
        let (bound, ports) =
            table.bind(leaf, leaf).map_err(|why| why.explain(what, leaf, locate))?;
        for port in ports {
            if !port.is_output && !self.survey.is_variable(&port.variable) {
                let problem = locate(format!(
                    "`{leaf}` reads the variable `{}`, which no `<data>` declares",
                    port.variable
                ));
                return Err(problem
                    .suggesting(&port.variable, self.survey.declared.iter().map(String::as_str)));
            }
            self.variables.insert(port.variable, true);
        }
        Ok(bound)
    }

    /// The expression in the attribute `key` of `element`, if it has that.
    pub fn optional(
        &mut self,
        element: &Element,
        key: &str,
    ) -> Result<Option<Expr<Indexed>>, Problem> {
        element.attribute(key).map(|own| self.expression(own.into())).transpose()
    }

    pub fn expression(&mut self, text: Text<'_>) -> Read {
        let parsed = parse_expression(text.text, &|name| self.survey.is_known_condition(name));
        self.bind(parsed, text, Usage::Read)
    }

    /// The same for a `cond`, in which a name with brackets may be a condition that nobody has named.
    pub fn condition(&mut self, cond: &Attribute) -> Read {
        let mut parsed = parse_expression(&cond.value, &|_| true);
        // Its reason is the plainer one, for a file that has no expressions.
        if self.survey.language != Language::Ecmascript
            && let (Err(_), Err(why)) = (&parsed, parse_guard(&cond.value))
        {
            parsed = Err(Flaw::Syntax(why));
        }
        self.bind(parsed, cond.into(), Usage::Truth)
    }

    pub fn script(&mut self, text: Text<'_>) -> Read {
        let parsed = parse_statements(text.text, &|name| self.survey.is_known_condition(name));
        self.bind(parsed, text, Usage::Read)
    }

    /// An expression that is to be written to.
    pub fn location(&mut self, text: Text<'_>) -> Read {
        let parsed =
            parse_expression(text.text, &|_| false).and_then(|own| match own.code.is_place() {
                true => Ok(own),
                false => Err(Flaw::Syntax("it is no variable".into())),
            });
        self.bind(parsed, text, Usage::Update)
    }

    fn bind(&mut self, parsed: Result<Script, Flaw>, text: Text<'_>, usage: Usage) -> Read {
        let (Text { what, at, .. }, language) = (text, self.survey.language);
        let why = match parsed {
            _ if language == Language::Other => "its data model is not ECMAScript".into(),
            Ok(script) => return self.resolve(&script.code, usage, at),
            Err(Flaw::Refused(needs)) => format!("{needs} is not supported"),
            Err(Flaw::Syntax(why)) if language == Language::Ecmascript => {
                self.doubt(
                    self.source
                        .problem(at, format!("this `{what}` raises `error.execution`: {why}")),
                );
                return Ok(Expr::failing(&why, text.text));
            }
            Err(Flaw::Syntax(why)) => why,
        };
        let message = format!("this `{what}` cannot be run: {why}");
        if language == Language::Null {
            self.error(at, message)
        } else {
            self.unsupported(at, message)
        }
        // It stands in the drawing as it was written.
        Ok(Expr::failing(&why, text.text))
    }

    fn resolve(&mut self, expr: &Expr<Leaf>, usage: Usage, at: usize) -> Read {
        let operator = match expr.term() {
            Term::Variable(name) => return self.name(&Leaf::new(name, []), usage, at),
            Term::Game(leaf) if self.survey.variants.is_some() => {
                return Ok(Term::Game(self.leaf(leaf, true, at)?).into());
            }
            Term::Game(leaf) => return self.name(leaf, usage, at),
            Term::Apply(operator) => *operator,
            _ => return Ok(expr.clone().map(|_| unreachable!("it has no operands"))),
        };
        let survey = &self.survey;
        let is_unknown = |name: &str| !survey.is_variable(name) && !survey.is_condition(name);
        match (operator, expr.operands().first().map(Expr::term)) {
            (Operator::TypeOf, Some(Term::Variable(name))) if is_unknown(name) => {
                return Ok(Expr::apply(operator, [Value::Unset.into()]));
            }
            (Operator::Call(Function::In), Some(Term::Variable(name)))
                if survey.states.contains(&**name) && !survey.is_variable(name) =>
            {
                return Ok(Expr::apply(operator, [name.as_str().into()]));
            }
            (Operator::Call(Function::In), Some(Term::Value(Value::Text(name))))
                if !survey.states.contains(&**name) =>
            {
                let problem = self.source.problem(at, format!("there is no state `{}`", &**name));
                self.doubt(problem.suggesting(name, self.survey.states.iter().copied()));
            }
            _ => {}
        }
        let mut operands = Vec::new();
        for (place, operand) in expr.operands().iter().enumerate() {
            operands.push(self.resolve(operand, expr.usage_of(place, usage), at)?);
        }
        Ok(Expr::apply(operator, operands))
    }

    /// What a bare name, or one with parameters, stands for.
    fn name(&mut self, leaf: &Leaf, usage: Usage, at: usize) -> Read {
        let (name, survey) = (leaf.name(), &self.survey);
        let is_known = survey.is_known_condition(name);
        if !is_known && survey.is_variable(name) && leaf.parameters().next().is_none() {
            self.variables.entry(name.into()).or_insert(survey.nesting.variables.contains(name));
            return Ok(Term::Variable(name.into()).into());
        }
        let is_misspelt =
            survey.variants.and_then(|all| nearest(name, all.iter().copied())).is_some();
        let is_games = survey.is_condition(name) || is_misspelt;
        let near = nearest(name, survey.declared.iter().map(String::as_str));
        if !is_known
            && survey.language == Language::Ecmascript
            && (usage != Usage::Truth || near.is_some() || !is_games)
        {
            let why = format!(
                "`{name}` is not declared, so it raises `error.execution` unless it is the game's"
            );
            let problem = self.source.problem(at, why);
            self.doubt(
                near.iter()
                    .fold(problem, |own, near| own.with_help(format!("did you mean `{near}`?"))),
            );
        }
        match is_games {
            true => Ok(Term::Game(self.leaf(leaf, true, at)?).into()),
            false => Ok(Expr::failing(&format!("`{name}` is not declared"), &format!("{leaf}"))),
        }
    }
}
