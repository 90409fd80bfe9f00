//! Working out an expression for one agent.

use alloc::{format, string::String, vec::Vec};
use core::convert::Infallible;

use super::{
    Data, DataError, Dialect, Expr, Function, Operator, Term, Usage, Value, ecmascript,
    operator::{member, text, with_member, within_limits},
    short_cuts::{Comparison, Linear, number},
    vague::{self, Vague},
    variables::Variables,
};
use crate::{
    Note, Site,
    engine::{Ask, Chance, Host, Indexed, mix},
};

/// What a name has been resolved to.
#[derive(Clone, Debug)]
pub(crate) enum Place {
    Slot(usize),
    /// A condition's index and name.
    Game(usize, String),
}

/// An expression with its names resolved.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub code: Expr<Place>,
    text: String,
    #[cfg_attr(not(feature = "verify"), expect(dead_code))]
    pub usage: Usage,
    linear: Option<Linear>,
    comparison: Option<Comparison>,
    assignments: Option<Vec<(usize, Linear)>>,
}

/// A variable, and the keys that lead from it to a member.
type Path<'a> = (&'a Expr<Place>, Vec<Value>);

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
        let draws = |(term, _): (&Term<_>, _)| {
            matches!(term, Term::Apply(Operator::Call(Function::Random)))
        };
        if self.random.is_none() && code.terms(usage).any(draws) {
            self.random = Some(self.cell(0, "random", Value::Handle(0)));
        }
        let text = expr.text(self.dialect);
        // The short cut has a tree's rules for equal numbers, and for what is no number.
        let comparison = Comparison::of(&code).filter(|_| self.dialect == Dialect::Tree);
        self.expressions.push(Compiled { code, text, usage, linear, comparison, assignments });
        self.expressions.len() - 1
    }

    /// Compiles an expression in a guard, likewise.
    pub fn compile_test(&mut self, at: (usize, usize), test: &Expr<Indexed>) -> Ask {
        let index = self.compile(at, test, Usage::Truth);
        Ask::Expression(index, self.expressions[index].comparison)
    }

    /// The text of the expression `index`.
    pub fn text(&self, index: usize) -> &str {
        &self.expressions[index].text
    }

    /// The value of `expr`, if it needs no variable, no game and no chance.
    pub fn constant(&self, expr: &Expr<Indexed>) -> Option<Value> {
        let is_fixed = |(term, _): (&Term<_>, _)| match term {
            Term::Apply(Operator::Call(Function::In | Function::Random)) => false,
            term => matches!(term, Term::Value(_) | Term::Apply(_)),
        };
        let code = expr.terms(Usage::Read).all(is_fixed).then(|| expr.clone())?;
        let code = code.map(|_| Place::Slot(0));
        Evaluation::new(self, &mut crate::engine::Nobody::default(), Site::Part(0))
            .value(&code)
            .ok()
    }

    /// Whether the expression `index` of a guard is true. `None` once an error has been reported.
    pub fn test(&self, host: &mut dyn Host, site: Site, index: usize) -> Option<bool> {
        Evaluation::new(self, host, site).test(index).ok()
    }

    /// The value of the expression `index` as a score. It is 0 after an error. If only the highest
    /// score matters, a proof may take a range at either end.
    pub fn score(
        &self,
        host: &mut dyn Host,
        (site, index): (Site, usize),
        only_highest: bool,
    ) -> f32 {
        let score = Evaluation::new(self, host, site).judge(index, |own, code| {
            let value = if only_highest { own.value_or_end(code)? } else { own.value(code)? };
            let score =
                f32::from_value(&value).ok_or_else(|| DataError::expected("a number", &value))?;
            Ok((score, score > 0.0))
        });
        score.inspect(|&score| host.note(Note::ScoredBy { site, score })).unwrap_or(0.0)
    }

    /// The value of the expression `index`, which a choice is made by, so the observer hears of it.
    pub fn subject(&self, host: &mut dyn Host, site: Site, index: usize) -> Option<Value> {
        let mut evaluation = Evaluation::new(self, host, site);
        evaluation.judge(index, |own, code| own.value(code).map(|value| (value, true))).ok()
    }

    /// What `convert` makes of the value of the expression `index`, which must be `wanted`. `None`
    /// once an error has been reported.
    pub fn evaluate<T>(
        &self,
        host: &mut dyn Host,
        (site, index): (Site, usize),
        (wanted, convert): (&str, fn(&Value) -> Option<T>),
    ) -> Option<T> {
        Evaluation::new(self, host, site).convert(index, wanted, convert).ok()
    }

    /// The value of the expression `index`, if there is a short cut to it.
    #[inline(always)]
    pub fn quick_number(&self, values: &[Value], index: usize) -> Option<f64> {
        self.expressions[index].linear?.value(values).filter(|own| own.is_finite())
    }

    /// The same for a test.
    #[inline(always)]
    pub fn quick_test(&self, values: &[Value], index: usize) -> Option<bool> {
        let comparison = self.expressions[index].comparison.as_ref()?;
        Some(comparison.is_in_range(values)? == comparison.is_inside)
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
        Evaluation::new(self, host, site).write(index, value).is_ok()
    }

    /// Tells the observer of an `error` in `expression`.
    #[cold]
    pub fn report(&self, host: &mut dyn Host, site: Site, expression: &str, error: &DataError) {
        host.note(Note::Error { site, origin: self.origin(site), expression, error });
    }

    pub(crate) fn origin(&self, site: Site) -> &str {
        let origin = match site {
            Site::Part(part) => self.origins.get(part),
            Site::Edge(edge) => self.edge_origins.get(edge),
        };
        origin.map_or("", String::as_str)
    }
}

impl<C> Expr<C> {
    /// Whether it is true outside any brain, where `value_of` gives each condition or variable.
    /// `None` if one has no value, or if it cannot be worked out.
    #[doc(hidden)]
    pub fn holds_given(
        &self,
        value_of: &dyn Fn(Result<&C, &str>) -> Option<Value>,
    ) -> Option<bool> {
        let filled =
            self.replace(Usage::Truth, &mut |name, _| value_of(name).map(Term::Value).ok_or(()));
        Variables::default().constant(&filled.ok()?).map(|value| value.is_true())
    }
}

/// The working out of expressions at one site. Its public methods tell the observer of an error.
pub struct Evaluation<'a> {
    variables: &'a Variables,
    host: &'a mut dyn Host,
    site: Site,
    /// Answers `In`.
    pub is_in: &'a dyn Fn(&str) -> bool,
    /// Whether it has changed a variable that [is polled](super::variables::Slot::is_polled).
    pub has_changed: bool,
    /// The variables read so far, if anyone observes.
    read: Option<Vec<(String, Value)>>,
}

impl<'a> Evaluation<'a> {
    /// One for which no state is active.
    pub fn new(variables: &'a Variables, host: &'a mut dyn Host, site: Site) -> Self {
        let read = host.is_observed().then(Vec::new);
        Self { variables, host, site, is_in: &|_| false, has_changed: false, read }
    }

    /// Whether the expression `index` of a guard is true.
    pub fn test(&mut self, index: usize) -> Result<bool, DataError> {
        self.judge(index, |own, code| own.truth(code).map(|truth| (truth, truth)))
    }

    /// What `convert` makes of the value of the expression `index`, which must be `wanted`.
    pub fn convert<T>(
        &mut self,
        index: usize,
        wanted: &str,
        convert: fn(&Value) -> Option<T>,
    ) -> Result<T, DataError> {
        let code = &self.variables.expressions[index].code;
        let is_script =
            code.operator().is_some_and(|own| own.writes() || own == Operator::Statements);
        let value = if is_script { self.value_or_range(code) } else { self.value(code) };
        let value =
            value.and_then(|own| convert(&own).ok_or_else(|| DataError::expected(wanted, &own)));
        value.inspect_err(|error| self.report(index, error))
    }

    /// Writes `value` to the variable that the expression `index` is.
    pub fn write(&mut self, index: usize, value: Value) -> Result<(), DataError> {
        let written = self.assign(&self.variables.expressions[index].code, value);
        written.inspect_err(|error| self.report(index, error))
    }

    /// Does `work`, which gives a result and whether that counts as true, and tells the observer.
    fn judge<T>(
        &mut self,
        index: usize,
        work: impl FnOnce(&mut Self, &Expr<Place>) -> Judged<T>,
    ) -> Result<T, DataError> {
        let Compiled { code, text, .. } = &self.variables.expressions[index];
        let (result, value) = work(self, code).inspect_err(|error| self.report(index, error))?;
        let read = self.read.as_deref().unwrap_or_default();
        self.host.note(Note::Tested { site: self.site, test: text, value, read });
        Ok(result)
    }

    fn report(&mut self, index: usize, error: &DataError) {
        self.variables.report(self.host, self.site, self.variables.text(index), error);
    }

    fn is_lenient(&self) -> bool {
        self.variables.is_lenient
    }

    fn truth(&mut self, code: &Expr<Place>) -> Result<bool, DataError> {
        match code.term() {
            Term::Game(Place::Game(condition, _)) => Ok(self.host.check(self.site, *condition)),
            Term::Apply(operator @ (Operator::And | Operator::Or)) => {
                let decides = *operator == Operator::Or;
                for operand in code.operands() {
                    if self.truth(operand)? == decides {
                        return Ok(decides);
                    }
                }
                Ok(!decides)
            }
            _ if self.is_lenient() => self.value(code).map(|value| ecmascript::is_true(&value)),
            _ => self.value(code).map(|value| value.is_true()),
        }
    }

    #[inline]
    fn value(&mut self, code: &Expr<Place>) -> Result<Value, DataError> {
        self.value_or_range(code).and_then(|value| self.exactly(value))
    }

    /// Only a proof has [ranges](Vague).
    fn value_or_range(&mut self, code: &Expr<Place>) -> Result<Value, DataError> {
        use Operator::*;
        let operator = match code.term() {
            Term::Value(value) => return Ok(value.clone()),
            Term::Game(place) => return self.read(place),
            Term::Apply(operator) => *operator,
            Term::Variable(_) | Term::Invalid(_) => unreachable!("it would not have been compiled"),
        };
        let apply = match self.is_lenient() || operator.is_borrowed() {
            true => ecmascript::apply,
            false => Operator::apply,
        };
        match (operator, code.operands()) {
            (Statements, all) => {
                all.iter().try_fold(Value::Unset, |_, next| self.value_or_range(next))
            }
            (Create | Assign, [place, value]) => {
                let (path, value) = (self.path(place)?, self.value_or_range(value)?);
                if let (Assign, Term::Game(own @ Place::Slot(slot))) = (operator, place.term())
                    && !self.host.values()[*slot].is_set()
                    && self.variables.dialect == Dialect::Tree
                {
                    return self.read(own);
                }
                self.store(path, value.clone()).map(|()| value)
            }
            (Choose, [test, then, or_else]) => {
                let chosen = if self.truth(test)? { then } else { or_else };
                self.value_or_range(chosen)
            }
            (And | Or, _) if !self.is_lenient() => self.truth(code).map(Value::Bool),
            (Not, [only]) => self.truth(only).map(|truth| Value::Bool(!truth)),
            (List | Record, operands) => self.collect(operator, operands),
            (And | Or | Increment | Decrement | Call(_) | Fail, all) => {
                self.borrowed(operator, all)
            }
            (_, operands) => {
                let one = self.value_or_range(&operands[0])?;
                let other = operands.get(1).map(|own| self.value_or_range(own)).transpose()?;
                let both = [&one, other.as_ref().unwrap_or(&one)];
                match both.into_iter().find_map(|own| self.vague(own)) {
                    Some(vague) => self.apply_to_range(operator, both, vague),
                    None => apply(operator, both[0], both[1]),
                }
            }
        }
    }

    /// The operators of ECMAScript that do more than calculate with their operands' values.
    #[inline(never)]
    fn borrowed(&mut self, operator: Operator, all: &[Expr<Place>]) -> Result<Value, DataError> {
        use Operator::*;
        match operator {
            And | Or => {
                let mut last = Value::Unset;
                for operand in all {
                    last = self.value(operand)?;
                    if ecmascript::is_true(&last) == (operator == Or) {
                        break;
                    }
                }
                Ok(last)
            }
            Increment | Decrement => {
                let old = self.value_or_range(&all[0])?;
                let step = if operator == Increment { 1.0 } else { -1.0 };
                if let Some(vague) = self.vague(&old) {
                    let new = self.apply_to_range(Add, [&old, &Value::Number(step)], vague)?;
                    return self.assign(&all[0], new).map(|()| old);
                }
                let old = ecmascript::number(&old);
                self.assign(&all[0], ecmascript::of_number(old + step))?;
                Ok(ecmascript::of_number(old))
            }
            Call(Function::In) => {
                let state = self.values(all)?.first().map(ecmascript::text).unwrap_or_default();
                Ok(Value::Bool((self.is_in)(&state)))
            }
            Call(Function::Random) if let Some(chooser) = self.host.chooser() => {
                Ok(Value::Number([0.0, 1f64.next_down()][chooser.choose(Chance::Number, &[0, 1])]))
            }
            Call(Function::Random) => {
                let slot = self.variables.random.expect("compiling gave it a stream");
                let stream = &mut self.host.values()[slot];
                let old = if let Value::Handle(bits) = stream { *bits } else { 0 };
                let new = old.wrapping_add(0x9E37_79B9_7F4A_7C15);
                *stream = Value::Handle(new);
                Ok(Value::Number((mix(new) >> 11) as f64 / (1u64 << 53) as f64))
            }
            Call(function) => {
                let (result, changed) = function.call(&self.values(all)?)?;
                let changed = changed.filter(|_| all[0].is_place());
                changed.map_or(Ok(()), |new| self.assign(&all[0], new)).map(|()| result)
            }
            _ => Err(DataError::Invalid(ecmascript::text(&self.value(&all[0])?))),
        }
    }

    fn values(&mut self, all: &[Expr<Place>]) -> Result<Vec<Value>, DataError> {
        let (mut values, mut bytes) = (Vec::new(), 0);
        for operand in all {
            // Each may be within the limit, and all together far too much to hold.
            bytes += values.push_mut(self.value(operand)?).heap_bytes();
            if bytes > 4 * crate::limits::VALUE_BYTES {
                return Err(DataError::TooLarge);
            }
        }
        Ok(values)
    }

    #[inline(never)]
    fn collect(&mut self, operator: Operator, all: &[Expr<Place>]) -> Result<Value, DataError> {
        let values = self.values(all)?;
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
        let value = self.asked(value);
        if !value.is_set() && !self.is_lenient() {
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
    fn assign(&mut self, place: &Expr<Place>, value: Value) -> Result<(), DataError> {
        self.path(place).and_then(|path| self.store(path, value))
    }

    fn path<'e>(&mut self, mut place: &'e Expr<Place>) -> Result<Path<'e>, DataError> {
        let mut keys = Vec::new();
        while let (Some(Operator::Member), [whole, key]) = (place.operator(), place.operands()) {
            keys.push(key);
            place = whole;
        }
        let keys = keys.into_iter().rev().map(|key| self.value(key));
        Ok((place, keys.collect::<Result<_, _>>()?))
    }

    fn store(&mut self, (place, keys): Path<'_>, mut value: Value) -> Result<(), DataError> {
        // The only other place is one that fails.
        let Term::Game(place) = place.term() else { return self.value(place).map(drop) };
        if let Some((_, outer)) = keys.split_last() {
            let is_lenient = self.is_lenient();
            let member = if is_lenient { ecmascript::member } else { member };
            let with_member = if is_lenient { ecmascript::with_member } else { with_member };
            let mut wholes = alloc::vec![self.read(place).and_then(|own| self.exactly(own))?];
            value = self.exactly(value)?;
            for key in outer {
                wholes.push(member(&wholes[wholes.len() - 1], key)?);
            }
            for (whole, key) in wholes.into_iter().zip(&keys).rev() {
                value = with_member(whole, key, value)?;
            }
        }
        let (site, variable) = (self.site, name(self.variables, place));
        let told = self.read.is_some().then(|| value.clone());
        match place {
            &Place::Slot(slot) if self.host.chooser().is_some() => {
                self.store_in_proof(slot, value)?
            }
            &Place::Slot(slot) => {
                let (own, values) = (&self.variables.slots[slot], self.host.values());
                self.has_changed |= own.is_polled && values[slot] != value;
                self.variables.write(values, slot, value)?;
            }
            Place::Game(condition, _) if self.host.set_value(*condition, value) => {}
            Place::Game(..) => return Err(DataError::ReadOnly(variable.into())),
        }
        told.iter().for_each(|value| self.host.note(Note::Wrote { site, variable, value }));
        Ok(())
    }
}

/// What only a proof reaches.
impl Evaluation<'_> {
    #[inline]
    fn vague(&mut self, value: &Value) -> Option<Vague> {
        Vague::of(value).filter(|_| self.host.chooser().is_some())
    }

    /// `value`, or the game's if it stands for that.
    #[inline]
    fn asked(&mut self, value: Value) -> Value {
        match self.vague(&value).zip(self.host.chooser()) {
            Some((Vague::Unasked(variable), chooser)) => chooser.value_of(variable),
            _ => value,
        }
    }

    #[inline]
    fn exactly(&mut self, value: Value) -> Result<Value, DataError> {
        self.vague(&value).map_or(Ok(value), |vague| Err(self.too_vague(vague)))
    }

    #[cold]
    fn too_vague(&mut self, vague: Vague) -> DataError {
        self.host.chooser().into_iter().for_each(|own| own.needs_exactly(vague.variable()));
        DataError::Invalid(String::new())
    }

    #[cold]
    fn apply_to_range(
        &mut self,
        operator: Operator,
        operands: [&Value; 2],
        vague: Vague,
    ) -> Result<Value, DataError> {
        let chooser = self.host.chooser();
        let result =
            chooser.and_then(|own| vague::apply(operator, operands, (vague.variable(), own)));
        result.ok_or_else(|| self.too_vague(vague))
    }

    fn value_or_end(&mut self, code: &Expr<Place>) -> Result<Value, DataError> {
        let value = self.value_or_range(code)?;
        match self.vague(&value).zip(self.host.chooser()) {
            Some((Vague::Between(variable, ends), chooser)) => {
                let end = ends[usize::from(chooser.guess(variable))];
                Ok(Value::Number(end.clamp(f32::MIN.into(), f32::MAX.into())))
            }
            _ => self.exactly(value),
        }
    }

    /// A range is written, and written over, as the number that it stands for would be.
    fn store_in_proof(&mut self, slot: usize, new: Value) -> Result<(), DataError> {
        let old = self.host.values()[slot].clone();
        let old = self.asked(old);
        if let Some(vague @ Vague::Forgotten(_)) = Vague::of(&new) {
            return Err(self.too_vague(vague));
        }
        let vague = Vague::of(&new).or(Vague::of(&old)).zip(self.host.chooser());
        self.has_changed |= self.variables.slots[slot].is_polled
            && vague.map_or(old != new, |(vague, chooser)| !chooser.guess(vague.variable()));
        let as_number = |own: &Value| Vague::of(own).map_or(own.clone(), |_| Value::Number(0.0));
        let values = self.host.values();
        values[slot] = as_number(&old);
        self.variables.write(values, slot, as_number(&new)).inspect_err(|_| values[slot] = old)?;
        if Vague::of(&new).is_some() {
            values[slot] = new;
        }
        Ok(())
    }
}

fn name<'a>(variables: &'a Variables, place: &'a Place) -> &'a str {
    match place {
        Place::Slot(slot) => &variables.slots[*slot].name,
        Place::Game(_, name) => name,
    }
}
