//! Working out an expression for one agent.

use alloc::{format, string::String, vec::Vec};
use core::convert::Infallible;

use super::{
    Data, DataError, Expr, Operator, Term, Usage, Value,
    operator::{member, text, with_member, within_limits},
    short_cuts::{Comparison, Linear, number},
    variables::Variables,
};
use crate::{
    Note, Site,
    engine::{Ask, Host, Indexed},
};

/// What a name has been resolved to.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Slot(usize),
    /// A condition's index and name.
    Game(usize, String),
}

/// An expression with its names resolved.
#[derive(Clone, Debug)]
pub(super) struct Compiled {
    code: Expr<Place>,
    text: String,
    usage: Usage,
    linear: Option<Linear>,
    assignments: Option<Vec<(usize, Linear)>>,
}

/// A result, and whether that counts as true.
type Judged<T> = Result<(T, bool), DataError>;

impl Variables {
    /// Resolves the names of `expr`, which `part` uses in `scope`, and gives the expression's number.
    pub fn compile(
        &mut self,
        (part, scope): (usize, usize),
        expr: &Expr<Indexed>,
        usage: Usage,
    ) -> usize {
        let Ok(code) = expr.replace::<_, Infallible>(usage, &mut |term, usage| {
            Ok(Term::Game(match term {
                Ok(condition) => Place::Game(condition.index, format!("{condition:?}")),
                Err(name) => {
                    let slot = self.resolve(scope, name);
                    let own = &mut self.slots[slot];
                    own.is_written |= usage == Usage::Create;
                    own.reader = own.reader.or((usage != Usage::Create).then_some(part));
                    own.game.map_or(Place::Slot(slot), |index| Place::Game(index, name.into()))
                }
            }))
        });
        let (linear, assignments) = (Linear::of(&code), Linear::assignments(&code));
        self.expressions.push(Compiled {
            code,
            text: format!("{expr}"),
            usage,
            linear,
            assignments,
        });
        self.expressions.len() - 1
    }

    /// Compiles an expression in a guard, likewise.
    pub fn compile_test(&mut self, at: (usize, usize), test: &Expr<Indexed>) -> Ask {
        let index = self.compile(at, test, Usage::Truth);
        Ask::Expression(index, Comparison::of(&self.expressions[index].code))
    }

    /// A variable of the game's that some expression needs more of than its truth.
    pub fn games_value(&self) -> Option<&str> {
        let mut terms = self.expressions.iter().flat_map(|own| own.code.terms(own.usage));
        terms.find_map(|term| match term {
            (Term::Game(Place::Game(_, name)), Usage::Read | Usage::Update | Usage::Create) => {
                Some(name.as_str())
            }
            _ => None,
        })
    }

    /// Whether the expression `index` of a guard is true. `None` once an error has been reported.
    pub fn test(&self, host: &mut dyn Host, site: Site, index: usize) -> Option<bool> {
        self.judge(host, (site, index), |own, code| own.truth(code).map(|truth| (truth, truth)))
    }

    /// The value of the expression `index` as a score. It is 0 after an error.
    pub fn score(&self, host: &mut dyn Host, site: Site, index: usize) -> f32 {
        let score = self.judge(host, (site, index), |own, code| {
            let value = own.value(code)?;
            let score =
                f32::from_value(&value).ok_or_else(|| DataError::expected("a number", &value))?;
            Ok((score, score > 0.0))
        });
        score.unwrap_or(0.0)
    }

    /// The value of the expression `index`, which a choice is made by, so the observer hears of it.
    pub fn subject(&self, host: &mut dyn Host, site: Site, index: usize) -> Option<Value> {
        self.judge(host, (site, index), |own, code| own.value(code).map(|value| (value, true)))
    }

    /// Does `work`, which gives a result and whether that counts as true, and tells the observer.
    fn judge<T>(
        &self,
        host: &mut dyn Host,
        (site, index): (Site, usize),
        work: fn(&mut Evaluation<'_>, &Expr<Place>) -> Judged<T>,
    ) -> Option<T> {
        let Compiled { code, text, .. } = &self.expressions[index];
        let mut evaluation = Evaluation::new(self, host, site);
        let (result, read) = (work(&mut evaluation, code), evaluation.read.unwrap_or_default());
        let (result, value) = result.map_err(|error| self.report(host, site, text, &error)).ok()?;
        host.note(Note::Tested { site, test: text, value, read: &read });
        Some(result)
    }

    /// What `convert` makes of the value of the expression `index`, which must be `wanted`. `None`
    /// once an error has been reported.
    pub fn evaluate<T>(
        &self,
        host: &mut dyn Host,
        (site, index): (Site, usize),
        (wanted, convert): (&str, fn(&Value) -> Option<T>),
    ) -> Option<T> {
        let Compiled { code, text, .. } = &self.expressions[index];
        let value = Evaluation::new(self, host, site).value(code);
        let value =
            value.and_then(|own| convert(&own).ok_or_else(|| DataError::expected(wanted, &own)));
        value.map_err(|error| self.report(host, site, text, &error)).ok()
    }

    /// The value of the expression `index`, if there is a short cut to it.
    #[inline(always)]
    pub fn quick_number(&self, values: &[Value], index: usize) -> Option<f64> {
        self.expressions[index].linear?.value(values).filter(|own| own.is_finite())
    }

    /// Runs the script `index`. Says whether it ran to its end.
    #[inline(always)]
    pub fn run(&self, host: &mut (impl Host + ?Sized), site: Site, index: usize) -> bool {
        let (is_observed, values) = (host.is_observed(), host.values());
        let Compiled { assignments, text, .. } = &self.expressions[index];
        let is_numeric = |&(slot, from): &(usize, Linear)| {
            number(values, slot).is_some() && number(values, from.slot).is_some()
        };
        let Some(all) =
            assignments.as_ref().filter(|all| !is_observed && all.iter().all(is_numeric))
        else {
            return self.evaluate(host.as_dyn(), (site, index), ("", |_| Some(()))).is_some();
        };
        for &(slot, from) in all {
            let Some(new) = from.value(values).filter(|own| own.is_finite()) else {
                self.report(host.as_dyn(), site, text, &DataError::NotFinite);
                return false;
            };
            self.write_number(values, slot, new);
        }
        true
    }

    /// Whether the expression `index` is no more than a variable that is unset.
    pub fn is_unset(&self, values: &[Value], index: usize) -> bool {
        matches!(self.expressions[index].code.term(), Term::Game(Place::Slot(at)) if !values[*at].is_set())
    }

    /// Writes `value` to the variable that the expression `index` is. Says whether it could.
    pub fn assign(&self, host: &mut dyn Host, (site, index): (Site, usize), value: Value) -> bool {
        let Compiled { code, text, .. } = &self.expressions[index];
        let written = Evaluation::new(self, host, site).assign(code, value);
        written.map_err(|error| self.report(host, site, text, &error)).is_ok()
    }

    /// Tells the observer of an `error` in `expression`.
    #[cold]
    pub fn report(&self, host: &mut dyn Host, site: Site, expression: &str, error: &DataError) {
        host.note(Note::Error { site, origin: self.origin(site), expression, error });
    }

    pub(crate) fn origin(&self, site: Site) -> &str {
        let Site::Part(part) = site else { return "" };
        self.origins.get(part).map_or("", String::as_str)
    }
}

struct Evaluation<'a> {
    variables: &'a Variables,
    host: &'a mut dyn Host,
    site: Site,
    /// The variables read so far, if anyone observes.
    read: Option<Vec<(String, Value)>>,
}

impl<'a> Evaluation<'a> {
    fn new(variables: &'a Variables, host: &'a mut dyn Host, site: Site) -> Self {
        Self { variables, read: host.is_observed().then(Vec::new), host, site }
    }

    fn truth(&mut self, code: &Expr<Place>) -> Result<bool, DataError> {
        match code.term() {
            Term::Game(Place::Game(condition, _)) => Ok(self.host.check(self.site, *condition)),
            _ => self.value(code).map(|value| value.is_true()),
        }
    }

    fn value(&mut self, code: &Expr<Place>) -> Result<Value, DataError> {
        use Operator::*;
        let operator = match code.term() {
            Term::Value(value) => return Ok(value.clone()),
            Term::Game(place) => return self.read(place),
            Term::Apply(operator) => *operator,
            Term::Variable(_) | Term::Invalid(_) => unreachable!("it would not have been compiled"),
        };
        match (operator, code.operands()) {
            (Statements, all) => all.iter().try_fold(Value::Unset, |_, next| self.value(next)),
            (Create | Assign, [place, value]) => {
                let value = self.value(value)?;
                if let (Assign, Term::Game(own @ Place::Slot(slot))) = (operator, place.term())
                    && !self.host.values()[*slot].is_set()
                {
                    return self.read(own);
                }
                self.assign(place, value.clone()).map(|()| value)
            }
            (Choose, [test, then, or_else]) => {
                let chosen = if self.truth(test)? { then } else { or_else };
                self.value(chosen)
            }
            (And | Or, all) => {
                let decides = operator == Or;
                for operand in all {
                    if self.truth(operand)? == decides {
                        return Ok(Value::Bool(decides));
                    }
                }
                Ok(Value::Bool(!decides))
            }
            (Not, [only]) => self.truth(only).map(|truth| Value::Bool(!truth)),
            (List | Record, operands) => self.collect(operator, operands),
            (_, [only]) => self.value(only).and_then(|only| operator.apply(&only, &only)),
            (_, operands) => operator.apply(&self.value(&operands[0])?, &self.value(&operands[1])?),
        }
    }

    #[inline(never)]
    fn collect(&mut self, operator: Operator, all: &[Expr<Place>]) -> Result<Value, DataError> {
        let (mut values, mut bytes) = (Vec::new(), 0);
        for operand in all {
            // Each may be within the limit, and all together far too much to hold.
            bytes += values.push_mut(self.value(operand)?).heap_bytes();
            if bytes > 4 * crate::limits::VALUE_BYTES {
                return Err(DataError::TooLarge);
            }
        }
        within_limits(if operator == Operator::List {
            Value::List(values.into())
        } else {
            let fields = values.chunks(2).map(|field| Ok((text(&field[0])?, field[1].clone())));
            Value::record(fields.collect::<Result<Vec<_>, DataError>>()?)
        })
    }

    fn read(&mut self, place: &Place) -> Result<Value, DataError> {
        let value = match place {
            Place::Slot(slot) => self.host.values()[*slot].clone(),
            Place::Game(condition, _) => within_limits(self.host.value(self.site, *condition))?,
        };
        if !value.is_set() {
            return Err(DataError::Unset(name(self.variables, place).into()));
        }
        if let Some(read) = &mut self.read
            && read.len() < 8
            && read.iter().all(|(other, _)| other != name(self.variables, place))
        {
            read.push((name(self.variables, place).into(), value.clone()));
        }
        Ok(value)
    }

    /// `place` is a variable, or a member of one.
    fn assign(&mut self, mut place: &Expr<Place>, mut value: Value) -> Result<(), DataError> {
        let mut keys = Vec::new();
        while let [whole, key] = place.operands() {
            keys.push(self.value(key)?);
            place = whole;
        }
        let Term::Game(place) = place.term() else { unreachable!("it is a place") };
        if let Some((_, outer)) = keys.split_first() {
            let mut wholes = alloc::vec![self.read(place)?];
            for key in outer.iter().rev() {
                wholes.push(member(&wholes[wholes.len() - 1], key)?);
            }
            for (whole, key) in wholes.into_iter().rev().zip(&keys) {
                value = with_member(whole, key, value)?;
            }
        }
        let (site, variable) = (self.site, name(self.variables, place));
        let told = self.read.is_some().then(|| value.clone());
        match place {
            Place::Slot(slot) => self.variables.write(self.host.values(), *slot, value)?,
            Place::Game(condition, _) if self.host.set_value(*condition, value) => {}
            Place::Game(..) => return Err(DataError::ReadOnly(variable.into())),
        }
        told.iter().for_each(|value| self.host.note(Note::Wrote { site, variable, value }));
        Ok(())
    }
}

fn name<'a>(variables: &'a Variables, place: &'a Place) -> &'a str {
    match place {
        Place::Slot(slot) => &variables.slots[*slot].name,
        Place::Game(_, name) => name,
    }
}
