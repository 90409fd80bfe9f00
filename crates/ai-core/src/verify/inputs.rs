//! The values that a proof tries for the game's variables and for payloads.
//!
//! A variable that is only ever compared with constants needs those, and one value between each two.
//! One that is calculated with needs all that it can be, so an assumption must give it a range.
//! Without one it gets a few samples and a [range](Vague) that stands for all the rest.

use std::{collections::BTreeMap, format, string::String, vec, vec::Vec};

use super::{
    formula::{Atom, Formula},
    subject::{Owner, Subject},
};
use crate::data::{
    Data, Expr, Function, Operator, Term, Usage, Value, evaluate::Place, vague::Vague,
};

/// The widest range in which every whole number is tried.
const WIDEST_RANGE: f64 = 1_000.0;
const SAMPLES: [f64; 5] = [0.0, 1.0, -1.0, 100.0, 10_000.0];

/// A variable of the game's, or one field of it.
pub(super) struct Input {
    pub variable: usize,
    /// The keys that lead to the field.
    pub path: Vec<String>,
    pub values: Vec<Value>,
    /// Whether the last value is a range that stands for all that the others leave out.
    pub has_rest: bool,
}

/// How expressions use an input.
#[derive(Clone, Default)]
struct Uses {
    compared_with: Vec<Value>,
    is_tested: bool,
    is_calculated_with: bool,
}

/// What a term names.
enum Root {
    Variable(usize),
    Condition(usize),
}

#[derive(Default)]
pub(super) struct Usages {
    uses: BTreeMap<(usize, Vec<String>), Uses>,
    /// The variables that some expression writes, and those that some expression reads.
    written: Vec<usize>,
    read: Vec<usize>,
    /// The uses of conditions that ask only whether they hold.
    tested: Vec<usize>,
    /// Whether `Math.random` is used for more than to compare it with a constant.
    pub calculates_with_dice: bool,
}

/// The term that `expr` is a field of, and the keys that lead from that.
fn field<T>(expr: &Expr<T>) -> (&Expr<T>, Vec<String>) {
    if let (Some(Operator::Member), [whole, key]) = (expr.operator(), expr.operands())
        && let Term::Value(Value::Text(key)) = key.term()
    {
        let (root, mut path) = field(whole);
        path.push((**key).into());
        return (root, path);
    }
    (expr, Vec::new())
}

impl Usages {
    pub fn of_brains(subject: &mut Subject<'_>) -> Self {
        let mut usages = Self::default();
        let sides = core::mem::take(&mut subject.sides);
        for (side, member) in
            sides.iter().flat_map(|side| side.members.iter().map(move |own| (side, own)))
        {
            let root = |place: &Place| match *place {
                Place::Slot(slot) => member.variables[slot].map(Root::Variable),
                Place::Game(own, _) => {
                    Some(Root::Condition(side.leaves.conditions[member.first_leaves[0] + own]))
                }
            };
            for own in member.engine.layout().variables.iter().flat_map(|own| &own.expressions) {
                usages.add(subject, &root, (&own.code, own.usage), None);
            }
        }
        subject.sides = sides;
        usages
    }

    pub fn add_formula(&mut self, subject: &mut Subject<'_>, formula: &Formula) {
        let root = |atom: &Atom| match atom {
            Atom::Variable(variable) => Some(Root::Variable(*variable)),
            Atom::Condition(all) => Some(Root::Condition(all[0])),
            _ => None,
        };
        self.add(subject, &root, (&formula.expr, Usage::Truth), None);
    }

    /// Notes what `expr` uses. It is itself compared with `constant`, if that is given.
    fn add<T>(
        &mut self,
        subject: &mut Subject<'_>,
        root_of: &dyn Fn(&T) -> Option<Root>,
        (expr, usage): (&Expr<T>, Usage),
        constant: Option<&Value>,
    ) {
        let (root, path) = field(expr);
        let Term::Game(name) = root.term() else {
            return self.add_operands(subject, root_of, (expr, usage));
        };
        let variable = match root_of(name) {
            Some(Root::Condition(own)) if usage == Usage::Truth && path.is_empty() => {
                return self.tested.push(own);
            }
            Some(Root::Condition(own)) => subject.outside_variable(Owner::Condition(own)),
            Some(Root::Variable(own)) => own,
            None => return,
        };
        if matches!(usage, Usage::Create | Usage::Update) {
            self.written.push(variable);
            // `x = 1` only needs `x` to have a value, and `x += 1` names it again.
            if path.is_empty() {
                return;
            }
        }
        self.read.push(variable);
        let uses = self.uses.entry((variable, path)).or_default();
        uses.compared_with.extend(constant.cloned());
        uses.is_tested |= usage == Usage::Truth;
        uses.is_calculated_with |= usage != Usage::Truth && constant.is_none();
    }

    fn add_operands<T>(
        &mut self,
        subject: &mut Subject<'_>,
        root_of: &dyn Fn(&T) -> Option<Root>,
        (expr, usage): (&Expr<T>, Usage),
    ) {
        use Operator::*;
        let Some(operator) = expr.operator() else { return };
        let compares = operator.compares() || matches!(operator, Identical | NotIdentical);
        for (place, operand) in expr.operands().iter().enumerate() {
            let other = expr.operands().get(place ^ 1).filter(|_| compares).map(Expr::term);
            let constant = if let Some(Term::Value(own)) = other { Some(own) } else { None };
            if operand.operator() == Some(Call(Function::Random)) {
                let is_order = matches!(operator, Less | AtMost | Greater | AtLeast);
                self.calculates_with_dice |= !is_order || constant.is_none();
                continue;
            }
            self.add(subject, root_of, (operand, expr.usage_of(place, usage)), constant);
            // These change their first operand by what it holds.
            if place == 0 && matches!(operator, Increment | Decrement) {
                self.add(subject, root_of, (operand, Usage::Read), None);
            }
        }
        self.calculates_with_dice |= operator == Call(Function::Random);
    }

    /// The brain's own variables that are read and never written, so that only the game could change them.
    pub fn fixed(&self, subject: &Subject<'_>) -> Vec<usize> {
        let starts_set = |variable| {
            subject.members().any(|member| {
                let slot = member.variables.iter().position(|&own| own == Some(variable));
                slot.is_some_and(|slot| member.engine.layout().slots()[slot].initial.is_set())
            })
        };
        let is_fixed = |own: &usize| {
            subject.owners[*own] == Owner::Brain
                && self.read.contains(own)
                && !self.written.contains(own)
                && starts_set(*own)
        };
        (0..subject.owners.len()).filter(is_fixed).collect()
    }

    /// The inputs, and what should be said of how their values were chosen.
    pub fn inputs(
        &self,
        subject: &mut Subject<'_>,
        assumed: &[Formula],
    ) -> (Vec<Input>, Vec<String>) {
        let mut all: BTreeMap<(usize, Vec<String>), (Uses, Vec<Atom>)> = BTreeMap::new();
        for ((variable, path), uses) in &self.uses {
            let (name, mut uses) = (&subject.names.variables[*variable], uses.clone());
            let (owners, path, atom) = match subject.owners[*variable] {
                Owner::Brain => continue,
                Owner::Engine => {
                    let is_event = name.ends_with("_event");
                    if is_event && path.first().is_some_and(|key| key != "data") {
                        continue;
                    }
                    let events = subject.events_behind(*variable).into_iter().map(Owner::Event);
                    let path = &path[usize::from(is_event).min(path.len())..];
                    (
                        events.map(|own| subject.outside_variable(own)).collect(),
                        path,
                        Atom::Variable(*variable),
                    )
                }
                Owner::Condition(own) => {
                    uses.is_tested |= self.tested.contains(&own);
                    (vec![*variable], &path[..], Atom::Condition(vec![own]))
                }
                Owner::Game | Owner::Event(_) => {
                    (vec![*variable], &path[..], Atom::Variable(*variable))
                }
            };
            for owner in owners {
                let (own, atoms) = all.entry((owner, path.into())).or_default();
                own.compared_with.extend(uses.compared_with.iter().cloned());
                own.is_tested |= uses.is_tested;
                own.is_calculated_with |= uses.is_calculated_with;
                atoms.push(atom.clone());
            }
        }
        let (mut inputs, mut remarks) = (Vec::new(), Vec::new());
        for ((variable, path), (uses, atoms)) in all {
            let about_it = |own: &&Formula| own.atoms.iter().all(|atom| atoms.contains(atom));
            let allows = |value: &Value| {
                let whole = with_field(Value::Unset, &path, value.clone());
                // One that reads another field too is left for later.
                let denies = |own: &Formula| {
                    let negated = Formula::new(Expr::apply(Operator::Not, [own.expr.clone()]));
                    negated.holds(&mut |_: &Atom| whole.clone()) == Ok(true)
                };
                !assumed.iter().filter(about_it).any(denies)
            };
            let (values, has_rest, skips_fractions) = uses.values(variable, &allows);
            let name = [&[subject.name(variable)], &path[..]].concat().join(".");
            remarks
                .extend(skips_fractions.then(|| format!("`{name}` is taken to be a whole number")));
            inputs.push(Input { variable, path, values, has_rest });
        }
        (inputs, remarks)
    }
}

/// `whole` with `value` at the end of `path`.
pub(super) fn with_field(whole: Value, path: &[String], value: Value) -> Value {
    let Some((key, rest)) = path.split_first() else { return value };
    let mut fields = if let Value::Record(own) = whole { (*own).clone() } else { BTreeMap::new() };
    let inner = with_field(fields.remove(key).unwrap_or_default(), rest, value);
    fields.insert(key.clone(), inner);
    Value::Record(fields.into())
}

impl Uses {
    /// The values to try, whether the last stands for all others, and whether it matters that they are whole.
    fn values(&self, variable: usize, allows: &dyn Fn(&Value) -> bool) -> (Vec<Value>, bool, bool) {
        let rest = |bounds| Vague::Between(variable, bounds).to_value();
        let any = [f64::NEG_INFINITY, f64::INFINITY];
        let mut cuts: Vec<_> = self
            .compared_with
            .iter()
            .filter_map(|own| match own {
                Value::Bool(_) => None,
                own => own.as_number(),
            })
            .collect();
        let mut words: Vec<_> =
            self.compared_with.iter().filter(|own| own.as_number().is_none()).cloned().collect();
        if !words.is_empty() && cuts.is_empty() {
            // With one more after each word, and the empty one, for `<` and for a test of its truth.
            let others =
                words.iter().filter_map(Value::as_text).map(|own| Value::text(&format!("{own}_")));
            let others: Vec<_> =
                [Value::text("other"), Value::text("")].into_iter().chain(others).collect();
            let is_open = others.iter().any(allows);
            words.extend(others);
            let mut values: Vec<Value> = Vec::new();
            for word in words {
                values.extend((allows(&word) && !values.contains(&word)).then_some(word));
            }
            let has_rest = is_open && self.is_calculated_with;
            values.extend(has_rest.then(|| rest(any)));
            return (values, has_rest, false);
        } else if cuts.is_empty() && !self.is_calculated_with {
            return ([false, true].map(Value::Bool).into(), false, false);
        }
        let has_truths = self.compared_with.iter().any(|own| matches!(own, Value::Bool(_)));
        cuts.extend((self.is_tested || has_truths || cuts.is_empty()).then_some(0.0));
        cuts.extend(has_truths.then_some(1.0));
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        let are_whole = cuts.iter().all(|own| own.fract() == 0.0);
        let ends = [cuts[0] - 1.0, cuts[cuts.len() - 1] + 1.0];
        let between = cuts.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let between = between.map(|own| if are_whole { own.floor() } else { own });
        let mut numbers: Vec<_> = cuts.iter().copied().chain(between).chain(ends).collect();
        let mut bounds = None;
        if self.is_calculated_with {
            let [low, high] = [0, 1].map(|end| {
                if allows(&ends[end].to_value()) { any[end] } else { ends[end] + [1.0, -1.0][end] }
            });
            if are_whole && high - low <= WIDEST_RANGE {
                numbers = (0..=(high - low) as u32).map(|step| low + f64::from(step)).collect();
            } else {
                numbers.extend(SAMPLES);
                bounds = Some([low, high]);
            }
        }
        numbers.sort_by(|one, other| {
            (one.abs(), -one)
                .partial_cmp(&(other.abs(), -other))
                .unwrap_or(core::cmp::Ordering::Equal)
        });
        numbers.dedup();
        let values = numbers.iter().map(Data::to_value).chain(words).filter(|own| allows(own));
        let are_neighbours = cuts.windows(2).any(|pair| pair[1] - pair[0] == 1.0);
        let skips_fractions =
            are_whole && bounds.is_none() && (are_neighbours || self.is_calculated_with);
        (values.chain(bounds.map(rest)).collect(), bounds.is_some(), skips_fractions)
    }
}
