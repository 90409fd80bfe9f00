//! A formula is a guard on one tick. Its names are resolved against one brain.

use core::convert::Infallible;
use std::{format, string::String, vec, vec::Vec};

use super::rule::refuse_long;
use crate::{
    Form, Note, Outline, Phase, Shape, Site,
    data::{DataError, Expr, Operator, Term, Usage, Value, vague::Vague},
    engine::{Chooser, Evaluation, Host, Indexed, Variables, as_in_a_file},
    text::{
        Leaf,
        format::{parse_guard, parse_leaf, parse_script},
        nearest,
    },
};

/// What an action can do in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Started,
    Ran,
    Halted,
    Succeeded,
    Failed,
    Performed,
}

const VERBS: [(&str, Verb); 6] = [
    ("Started", Verb::Started),
    ("Ran", Verb::Ran),
    ("Halted", Verb::Halted),
    ("Succeeded", Verb::Succeeded),
    ("Failed", Verb::Failed),
    ("Performed", Verb::Performed),
];

/// What a name stands for. Numbers are places in [`Names`], and a list holds if any of it does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Atom {
    Condition(Vec<usize>),
    Variable(usize),
    Did(Verb, Vec<usize>),
    In(Vec<usize>),
    /// A node was started, a state entered or a transition taken. Only a survey asks this, or the next.
    Reached(Site),
    /// The action of this part was started and then halted.
    HaltedAtOnce(usize),
}

/// All that a formula about one brain can name.
pub(super) struct Names {
    pub conditions: Vec<Leaf>,
    pub actions: Vec<Leaf>,
    /// Those of the actions that no node or state runs, since they are only performed.
    pub only_performed: Vec<usize>,
    pub variables: Vec<String>,
    pub outline: Outline,
}

/// The leaf whose `Debug` text, without a string's quotes, is `text`.
pub(super) fn leaf_called(text: &str) -> Leaf {
    let spelt = as_in_a_file(text);
    let (name, rest) = spelt.split_at(spelt.find('(').unwrap_or(spelt.len()));
    let read = |text: &str| parse_leaf(&format!("x{}", &text[text.find('(')?..])).ok();
    match read(text).filter(|_| text.starts_with(&format!("{name}("))).or_else(|| read(&spelt)) {
        Some(leaf) => Leaf::new(name, leaf.parameters().map(|(key, own)| (key.into(), own.into()))),
        None => Leaf::new(
            name,
            (!rest.is_empty()).then(|| ("value".into(), rest.trim_matches(['(', ')']).into())),
        ),
    }
}

/// The places of the leaves that have the name of `pattern` and at least its parameters.
fn matching(leaves: &[Leaf], pattern: &Leaf) -> Vec<usize> {
    let fits = |leaf: &Leaf| {
        leaf.name() == pattern.name()
            && pattern.parameters().all(|wanted| leaf.parameters().any(|own| own == wanted))
    };
    (0..leaves.len()).filter(|&place| fits(&leaves[place])).collect()
}

fn lacks<'a>(sort: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.filter(|own| !own.is_empty()).collect();
    known.sort_unstable();
    known.dedup();
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None if (1..=24).contains(&known.len()) => format!("; it has {}", known.join(", ")),
        None => String::new(),
    };
    format!("the brain has no {sort} `{name:.100}`{hint}")
}

/// What is wrong with a `pattern` that none of the `leaves` fits.
fn lacks_leaf(sort: &str, pattern: &Leaf, leaves: &[Leaf], others: &[&str]) -> String {
    let namesakes = leaves.iter().filter(|own| own.name() == pattern.name());
    let namesakes: Vec<_> = namesakes.map(|own| format!("{own}")).collect();
    match namesakes.is_empty() {
        true => {
            lacks(sort, pattern.name(), leaves.iter().map(Leaf::name).chain(others.iter().copied()))
        }
        false => lacks(sort, &format!("{pattern}"), namesakes.iter().map(String::as_str)),
    }
}

impl Names {
    pub fn read(&self, text: &str) -> Result<Expr<Atom>, String> {
        refuse_long(text)?;
        let resolve = |expr: Expr<Leaf>| {
            expr.replace(Usage::Truth, &mut |name, usage| match (name, usage) {
                (_, Usage::Create | Usage::Update) => {
                    Err("a formula cannot assign; to compare, write `==`".into())
                }
                (Ok(leaf), _) => self.atom(leaf, usage).map(Term::Game),
                (Err(name), _) => self.atom(&Leaf::new(name, []), usage).map(Term::Game),
            })
        };
        // The name of a condition may hold `-` and `.`, which are operators in an expression.
        let as_guard = || parse_guard(text).and_then(|guard| resolve(guard.into()));
        parse_script(text).and_then(resolve).or_else(|why| as_guard().or(Err(why)))
    }

    fn atom(&self, leaf: &Leaf, usage: Usage) -> Result<Atom, String> {
        let (name, parameters) = (leaf.name(), leaf.parameters().collect::<Vec<_>>());
        match (&parameters[..], VERBS.iter().find(|own| own.0 == name)) {
            ([("value", action)], Some(&(_, verb))) => return self.deed(verb, action),
            ([("value", place)], _) if name == "In" => return self.place(place),
            ([], _) if let Some(variable) = self.variable(name)? => {
                return Ok(Atom::Variable(variable));
            }
            _ => {}
        }
        match matching(&self.conditions, leaf) {
            all if all.len() > 1 && usage != Usage::Truth => Err(format!(
                "the brain has several `{name}`; name one, as in `{}`",
                self.conditions[all[0]]
            )),
            all if !all.is_empty() => Ok(Atom::Condition(all)),
            _ if !matching(&self.actions, leaf).is_empty() => Err(format!(
                "`{name}` is an action; write `Started('{name}')`, `Ran('{name}')` or `Halted('{name}')`"
            )),
            _ if self.place(name).is_ok() => {
                Err(format!("`{name}` is a place in the brain; write `In('{name}')`"))
            }
            _ if parameters.is_empty() => {
                let variables: Vec<_> = self.variables.iter().map(|own| short_name(own)).collect();
                Err(lacks_leaf("condition or variable", leaf, &self.conditions, &variables))
            }
            _ => {
                let words = [&VERBS.map(|own| own.0)[..], &["In"]].concat();
                Err(lacks_leaf("condition", leaf, &self.conditions, &words))
            }
        }
    }

    /// One of a subtree or an inner brain goes by its own name, unless others have that too.
    fn variable(&self, name: &str) -> Result<Option<usize>, String> {
        let (name, all) = (name.trim_start_matches('@'), &self.variables);
        let mut inner = (0..all.len()).filter(|&own| short_name(&all[own]) == name);
        match (all.iter().position(|own| own == name), inner.next(), inner.next()) {
            (None, Some(one), Some(other)) => {
                Err(format!("`{name}` could be `{}` or `{}`", all[one], all[other]))
            }
            (main, inner, _) => Ok(main.or(inner)),
        }
    }

    fn deed(&self, verb: Verb, action: &str) -> Result<Atom, String> {
        let pattern = leaf_called(action);
        let all = matching(&self.actions, &pattern);
        let is_run = all.iter().any(|own| !self.only_performed.contains(own));
        if all.is_empty() && !matching(&self.conditions, &pattern).is_empty() {
            Err(format!("`{action}` is a condition, and needs no `{verb:?}`"))
        } else if all.is_empty() {
            Err(lacks_leaf("action", &pattern, &self.actions, &[]))
        } else if !is_run && verb != Verb::Performed {
            Err(format!("`{action}` takes no time; write `Performed('{action}')`"))
        } else {
            Ok(Atom::Did(verb, all))
        }
    }

    fn place(&self, name: &str) -> Result<Atom, String> {
        let parts = 0..self.outline.parts.len();
        let name_of = |part: usize| match (self.outline.form_of(part), &self.outline.parts[part]) {
            (Form::Chart, own) if own.parent.is_none() || own.inner.is_some() => "",
            (Form::Chart, own) if own.shape == Shape::History => "",
            (Form::Chart, own) => own.label.as_str(),
            (_, own) => own.name.as_str(),
        };
        let all: Vec<_> =
            parts.clone().filter(|&part| !name.is_empty() && name_of(part) == name).collect();
        match all.is_empty() {
            true => Err(lacks("state or named node", name, parts.map(name_of))),
            false => Ok(Atom::In(all)),
        }
    }

    /// Whether an agent who has these `active` parts is in one of `parts`. One that is on the stack or
    /// interrupted does not count, and one that waits behind its region's gate does.
    pub fn is_in(&self, active: &[(usize, Phase)], parts: &[usize]) -> bool {
        let counts = |&(part, phase): &(usize, Phase)| {
            let is_awake =
                |own| active.iter().any(|&(at, phase)| at == own && phase != Phase::Suspended);
            let region = self
                .outline
                .ancestry(part)
                .filter(|&at| self.outline.parts[at].gate.is_some())
                .last();
            phase != Phase::Suspended
                || region.and_then(|own| self.outline.parts[own].parent).is_some_and(is_awake)
        };
        active.iter().filter(|own| parts.contains(&own.0)).any(counts)
    }
}

fn short_name(variable: &str) -> &str {
    variable.rsplit('/').next().unwrap_or(variable)
}

/// The parts of `expr` that must all hold for it to hold.
pub(super) fn conjuncts(expr: &Expr<Atom>) -> Vec<Expr<Atom>> {
    let negated = |own: Expr<Atom>| conjuncts(&Expr::apply(Operator::Not, [own]));
    let each = |all: &[usize], atom: &dyn Fn(Vec<usize>) -> Atom| {
        all.iter().flat_map(|&own| negated(Term::Game(atom(vec![own])).into())).collect()
    };
    match (expr.operator(), expr.operands()) {
        (Some(Operator::And), all) => all.iter().flat_map(conjuncts).collect(),
        (Some(Operator::Not), [inner]) => match inner.term() {
            Term::Apply(Operator::Or) => {
                inner.operands().iter().cloned().flat_map(negated).collect()
            }
            Term::Game(Atom::Did(verb, all)) if all.len() > 1 => {
                each(all, &|one| Atom::Did(*verb, one))
            }
            Term::Game(Atom::Condition(all)) if all.len() > 1 => each(all, &Atom::Condition),
            _ => vec![expr.clone()],
        },
        _ => vec![expr.clone()],
    }
}

/// What a formula is worked out from.
pub(super) trait Facts {
    fn value(&mut self, atom: &Atom) -> Value;

    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        None
    }
}

impl<F: FnMut(&Atom) -> Value> Facts for F {
    fn value(&mut self, atom: &Atom) -> Value {
        self(atom)
    }
}

/// A formula, ready for the evaluator that brains use.
#[derive(Clone)]
pub(super) struct Formula {
    pub expr: Expr<Atom>,
    pub atoms: Vec<Atom>,
    code: Variables,
}

impl Formula {
    pub fn new(expr: Expr<Atom>) -> Self {
        let (mut atoms, mut code) = (Vec::new(), Variables::default());
        code.compile(
            (0, 0),
            &expr.clone().map(|atom| Indexed::add(&mut atoms, atom)),
            Usage::Truth,
        );
        Self { expr, atoms, code }
    }

    /// It does not hold if it reads a variable that has no value, or a field that is not there.
    pub fn holds(&self, facts: &mut dyn Facts) -> Result<bool, DataError> {
        let host = &mut Asker { atoms: &self.atoms, facts };
        match Evaluation::new(&self.code, host, Site::Part(0)).test(0) {
            Err(DataError::Unset(_) | DataError::NoSuchMember(_)) => Ok(false),
            answer => answer,
        }
    }
}

struct Asker<'a> {
    atoms: &'a [Atom],
    facts: &'a mut dyn Facts,
}

impl Host for Asker<'_> {
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    fn note(&mut self, _: Note<'_, Infallible, Infallible>) {}

    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        self.facts.chooser()
    }

    fn check(&mut self, site: Site, atom: usize) -> bool {
        let value = self.value(site, atom);
        if let Some((vague, chooser)) = Vague::of(&value).zip(self.chooser()) {
            chooser.needs_exactly(vague.variable());
        }
        value.is_true()
    }

    fn value(&mut self, _: Site, atom: usize) -> Value {
        self.facts.value(&self.atoms[atom])
    }
}
