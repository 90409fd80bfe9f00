//! A rule that watches a running game, for `ai-debug`.

use std::{format, string::String, vec::Vec};

use super::{
    Call, RuleError,
    formula::{Atom, Formula, Names, leaf_called},
    rule::Claim,
};
use crate::{Outline, Phase, Status, data::Value};

/// One rule about one brain.
pub struct Watch {
    claim: Claim<Formula>,
    names: Names,
    /// The `Debug` text of each action.
    actions: Vec<String>,
}

/// One tick, or one event, of one agent.
pub struct Observed<'a> {
    /// Whether it is a tick.
    pub is_tick: bool,
    /// The values of the [`conditions`](Watch::conditions), by their places.
    pub conditions: &'a [(usize, Value)],
    /// Each with the `Debug` text of its action, and its result.
    pub calls: &'a [(Call<&'a str>, Status)],
    /// Where it left the agent.
    pub active: &'a [(usize, Phase)],
    /// As it left them.
    pub variables: &'a [(String, Value)],
}

/// What a [`Watch`] remembers of one agent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waiting {
    /// The ticks since the earliest cause that has had no effect yet.
    ticks: Option<usize>,
    /// What events have brought about since the last tick.
    calls: Vec<Call<usize>>,
    /// Whether the last tick broke the rule.
    is_broken: bool,
}

impl Watch {
    /// `None` for a rule that no finite run can break. The leaves are given by their `Debug` texts.
    pub fn new(
        rule: &str,
        [conditions, actions]: [Vec<String>; 2],
        variables: Vec<String>,
        outline: Outline,
    ) -> Result<Option<Self>, RuleError> {
        let [conditions, leaves] =
            [&conditions, &actions].map(|all| all.iter().map(|own| leaf_called(own)).collect());
        let names =
            Names { conditions, actions: leaves, only_performed: Vec::new(), variables, outline };
        let claim = Claim::parse(rule)
            .and_then(|claim| claim.try_map(|own| names.read(own).map(Formula::new)));
        let claim = claim.map_err(|why| RuleError::new(rule, why))?;
        Ok(matches!(claim, Claim::Never(_) | Claim::LeadsTo(_, Some(_))).then_some(Self {
            claim,
            names,
            actions,
        }))
    }

    /// The places of the conditions that it needs to know.
    pub fn conditions(&self) -> impl Iterator<Item = usize> {
        let atoms = self.claim.formulas().iter().flat_map(|own| &own.atoms);
        atoms.flat_map(|atom| if let Atom::Condition(all) = atom { &all[..] } else { &[] }).copied()
    }

    /// Whether `step` breaks the rule, and the tick before did not.
    pub fn is_broken_by(&self, step: &Observed<'_>, waiting: &mut Waiting) -> Result<bool, String> {
        let number =
            |name: &str| self.actions.iter().position(|own| own == name).unwrap_or(usize::MAX);
        let calls = step.calls.iter().map(|(call, status)| (call.clone().map(number), *status));
        if !step.is_tick {
            for (call, _) in calls {
                waiting.calls.extend((!waiting.calls.contains(&call)).then_some(call));
            }
            return Ok(false);
        }
        let calls: Vec<_> =
            waiting.calls.drain(..).map(|own| (own, Status::Running)).chain(calls).collect();
        let mut facts = |atom: &Atom| match atom {
            Atom::Condition(all) => {
                let values =
                    step.conditions.iter().filter(|own| all.contains(&own.0)).map(|own| &own.1);
                values.max_by_key(|own| own.is_true()).cloned().unwrap_or_default()
            }
            Atom::Variable(own) => {
                let found =
                    step.variables.iter().find(|(name, _)| *name == self.names.variables[*own]);
                found.map(|own| own.1.clone()).unwrap_or_default()
            }
            Atom::Did(verb, all) => Value::Bool(
                calls.iter().filter_map(|own| verb.of(&own.0, own.1)).any(|own| all.contains(&own)),
            ),
            Atom::In(parts) => Value::Bool(self.names.is_in(step.active, parts)),
            Atom::Reached(_) | Atom::HaltedAtOnce(_) => Value::Unset,
        };
        let mut holds =
            |formula: &Formula| formula.holds(&mut facts).map_err(|why| format!("{why}"));
        let is_broken = match &self.claim {
            Claim::LeadsTo([cause, effect], Some(bound)) => {
                let ticks = waiting.ticks.map(|own| own + 1).or(holds(cause)?.then_some(0));
                waiting.ticks = if holds(effect)? { None } else { ticks };
                waiting.ticks.is_some_and(|ticks| ticks >= *bound)
            }
            claim => holds(&claim.formulas()[0])?,
        };
        Ok(!core::mem::replace(&mut waiting.is_broken, is_broken) && is_broken)
    }
}
