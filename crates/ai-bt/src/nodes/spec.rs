//! What a node says of itself. Compiling, drawing, linting and writing all go by this, and never
//! ask what kind of node it is.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt::Debug, ops::RangeInclusive, time::Duration};

use ai_core::{
    Guard, Shape, Status,
    data::{Expr, Term, Usage, Value},
    engine::{name_of, nanos, show_time},
};

use super::settings::Setting;

pub struct Spec<'a, C, A> {
    /// How it is drawn.
    pub shape: Shape,
    pub label: String,
    pub detail: String,
    /// Its XML element, and the values of that element's attributes other than a time.
    pub tag: &'static str,
    pub attributes: Vec<String>,
    /// What it adds to the tree's fingerprint. Saved states hold that, so these never change, and
    /// a new kind begins with a new number.
    pub code: Vec<u64>,
    pub code_text: String,

    pub children: RangeInclusive<usize>,
    /// What it is to its parent, and what its first few children must be to it.
    pub role: Option<Role>,
    pub wants: Option<(Role, usize)>,
    pub guard: Option<&'a Guard<C>>,
    /// In nanoseconds.
    pub time: Option<u64>,
    /// What it runs, and what it performs when it finishes or is halted.
    pub action: Option<&'a A>,
    pub clean_up: Option<&'a A>,
    /// Its expressions, of which the last are for its `computed` settings.
    pub uses: Vec<(&'a Expr<C>, Usage)>,
    pub computed: Vec<Setting>,
    /// The variable whose writes it notices.
    pub watches: Option<&'a str>,
    /// The event that must be heard for its guard to hold.
    pub event: Option<&'a str>,
    pub memory: Memory,
    pub flow: Flow,
    pub ends: Ends,
    /// Whether it can be skipped of its own accord.
    pub skips: bool,
    /// If it goes on after a child that is skipped: how many must be, for it to be skipped too.
    pub passes_over: Option<usize>,
    /// Whether it has more to do on a halt than when it finishes.
    pub acts_on_halt: bool,
}

/// A wrapper that belongs under one kind of parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Branch,
    Weight,
    Score,
}

/// What a node keeps in the run state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Nothing,
    /// Its age, in its lane's clock.
    Timer,
    /// A number of rounds, until the node ends.
    Count,
    /// The child that waits for the next tick, as its distance from the first.
    Next,
    /// A bit for each child that has been tried, until the node ends.
    Tried {
        needs_dice: bool,
    },
    /// The child to go on with, as its distance from the first. It outlasts the node's end, as
    /// the next three do.
    Child,
    /// How its child ended.
    Result,
    /// Nanoseconds that run down in every tick.
    Countdown,
    /// Whether its clean-up is pending.
    CleanUp,
}

/// How control passes through a node. The fast path passes over a node whose flow says it all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Only its rules can say.
    Asked,
    /// The same, but its only child is what runs next.
    Repeats,
    /// It gives each child a lane, and has work in every tick.
    Fork,
    /// It starts its first child, and is asked when that ends.
    Starts,
    /// It is asked which child to start, and ends as that child does.
    Chooses,
    /// It starts its only child, and ends as that child does.
    Through,
    /// It runs its children in order while they end with this status.
    Chain(Status),
}

/// How a node can end, for the lints.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(feature = "files", feature = "generate")), expect(dead_code))]
pub enum Ends {
    EitherWay,
    /// With this status, or never if it is `Running`.
    Only(Status),
    /// With the first status after its child's success, and the second after its failure.
    AfterChild(Status, Status),
    /// As the first child that does not end with this status.
    AsChain(Status),
    /// As its second child after its first succeeds, and as its third after that fails.
    AsBranch,
}

impl<'a, C: Debug, A: Debug> Spec<'a, C, A> {
    /// A node that keeps nothing and is always asked, with as many children as its shape suggests.
    pub fn new(shape: Shape, label: impl Into<String>, tag: &'static str, code: &[u64]) -> Self {
        let is_leaf = [Shape::Action, Shape::Condition, Shape::Wait].contains(&shape);
        let has_one = [Shape::Decorator, Shape::Branch, Shape::Subtree].contains(&shape);
        Self {
            shape,
            label: label.into(),
            detail: String::new(),
            tag,
            attributes: Vec::new(),
            code: code.into(),
            code_text: String::new(),
            children: usize::from(has_one)..=if is_leaf || has_one {
                has_one.into()
            } else {
                usize::MAX
            },
            role: None,
            wants: None,
            guard: None,
            time: None,
            action: None,
            clean_up: None,
            uses: Vec::new(),
            computed: Vec::new(),
            watches: None,
            event: None,
            skips: false,
            passes_over: None,
            acts_on_halt: false,
            memory: Memory::Nothing,
            flow: Flow::Asked,
            ends: Ends::EitherWay,
        }
    }

    pub fn detail(self, detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub fn attribute(mut self, value: impl ToString) -> Self {
        self.attributes.push(value.to_string());
        self
    }

    /// A condition or an action, as a setting that is drawn, written and part of the fingerprint.
    pub fn leaf(self, leaf: &impl Debug) -> Self {
        let text = name_of(leaf);
        Self { code_text: text.clone(), ..self }.detail(&text).attribute(text)
    }

    /// The same for a guard.
    pub fn guard(self, guard: &'a Guard<C>) -> Self {
        Self { guard: Some(guard), code_text: guard.to_string(), ..self }
            .detail(guard)
            .attribute(guard)
    }

    /// The same for a time.
    pub fn time(mut self, time: Duration) -> Self {
        self.code.push(nanos(time));
        Self { time: Some(nanos(time)), ..self }.detail(show_time(nanos(time)))
    }

    /// An expression that it works out or writes to, which is drawn and part of the fingerprint.
    pub fn using(mut self, expr: &'a Expr<C>, usage: Usage) -> Self {
        let text = expr.to_string();
        self.code_text.extend([";", &text]);
        self.detail.extend([if self.uses.is_empty() { "" } else { ", " }, &text]);
        self.uses.push((expr, usage));
        self
    }

    /// An attribute that is either a value or an expression in braces.
    pub fn value(self, expr: &Expr<C>) -> Self {
        self.attribute(attribute_for(expr))
    }

    pub fn watching(self, variable: &'a str) -> Self {
        Self { watches: Some(variable), code_text: variable.into(), ..self }
            .detail(variable)
            .attribute(variable)
    }

    pub fn keeps(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    pub fn flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    pub fn ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// All its expressions, with those in its guard.
    pub fn expressions(&self) -> impl Iterator<Item = (&'a Expr<C>, Usage)> + use<'a, C, A> {
        let tests = self.guard.into_iter().flat_map(Guard::tests).map(|test| (test, Usage::Truth));
        self.uses.clone().into_iter().chain(tests)
    }

    /// The variables that it names, and what it does with each.
    pub fn variables(&self) -> impl Iterator<Item = (&'a str, Usage)> + use<'a, C, A> {
        let terms = self.expressions().flat_map(|(expr, usage)| expr.terms(usage));
        let named = terms.filter_map(|(term, usage)| {
            if let Term::Variable(name) = term { Some((name.as_str(), usage)) } else { None }
        });
        named.chain(self.watches.map(|name| (name, Usage::Read)))
    }

    /// The role that its child at `place` must have.
    pub fn role_of_child(&self, place: usize) -> Option<Role> {
        self.wants.filter(|&(_, count)| place < count).map(|(role, _)| role)
    }
}

/// How a file gives `expr` to an attribute that is no script.
pub fn attribute_for<C: Debug>(expr: &Expr<C>) -> String {
    match expr.term() {
        Term::Value(Value::Text(text))
            if Value::spelt_by(text).is_none() && !text.trim().starts_with(['{', '[']) =>
        {
            (**text).into()
        }
        Term::Value(own @ (Value::Number(_) | Value::Bool(_))) => own.to_string(),
        _ => alloc::format!("{{{expr}}}"),
    }
}

impl Role {
    /// What is wrong if the node `label`, which `has` a role, stands where one is `wanted`.
    pub fn mismatch(label: &str, has: Option<Self>, wanted: Option<Self>) -> Option<String> {
        let (wrappers, home) = match wanted.or(has).filter(|_| has != wanted)? {
            Self::Branch => (
                "`Once`, `During`, `Otherwise` or `Branch`",
                "in a `Priority`, or first in an `Interrupt`",
            ),
            Self::Weight => ("`Weight`", "in a `WeightedFallback`"),
            Self::Score => ("`Score`", "in a `UtilityFallback`"),
        };
        Some(match wanted {
            Some(_) => alloc::format!("`{label}` must be wrapped in {wrappers} here"),
            None => alloc::format!("`{label}` belongs {home}"),
        })
    }
}

/// What is wrong if the node `label`, which takes `wanted` children, has `count`.
pub fn miscount(label: &str, wanted: &RangeInclusive<usize>, count: usize) -> Option<String> {
    let wanted = match (*wanted.start(), *wanted.end()) {
        _ if wanted.contains(&count) => return None,
        (_, 0) => "no children".into(),
        (_, 1) => "one child".into(),
        (1, usize::MAX) => "one child or more".into(),
        (least, usize::MAX) => alloc::format!("{least} children or more"),
        (least, most) if least == most => alloc::format!("{least} children"),
        (least, most) if least + 1 == most => alloc::format!("{least} or {most} children"),
        (least, most) => alloc::format!("{least} to {most} children"),
    };
    Some(alloc::format!("`{label}` takes {wanted}, and has {count}"))
}
