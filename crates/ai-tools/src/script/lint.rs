//! What a script says that a brain will never hear.

use std::collections::{BTreeSet, HashSet};

use ai_core::text::{Leaf, Problem, nearest};

use super::{
    Script,
    cue::{Cue, bare, exactly},
};
use crate::{UntypedBrain, untyped::Vocabulary};

const MOST_WARNINGS: usize = 20;

/// One thing that a step says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Claim<'a> {
    Holds(&'a str),
    Ends(&'a str),
    Event(&'a str),
    Sets(&'a str),
    /// A key that only a tick has a use for, in a step that is no tick.
    OutsideTick(&'static str, &'static str),
}

/// A brain's conditions, actions and events, in every way that a script can name them.
struct Spellings {
    conditions: BTreeSet<String>,
    actions: BTreeSet<String>,
    events: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Script {
    /// The first few things in it that can have no effect on `brain`, each once. They are no errors,
    /// since one script may serve two brains.
    pub fn warnings(&self, brain: &UntypedBrain) -> Vec<Problem> {
        let (spellings, mut seen) =
            (Spellings::of(self.reloads.values().chain([brain])), HashSet::new());
        let steps = (1..).zip(&self.steps);
        let claims = steps.flat_map(|(number, cue)| claims(cue).map(move |claim| (number, claim)));
        let warnings =
            claims.filter(|&(_, claim)| seen.insert(claim)).filter_map(|(number, claim)| {
                let (message, help) = spellings.doubt(claim)?;
                let problem = Problem::in_file(&self.path, format!("step {number}: {message}"));
                Some(help.into_iter().fold(problem, Problem::with_help))
            });
        warnings.take(MOST_WARNINGS).collect()
    }
}

fn claims(cue: &Cue) -> impl Iterator<Item = Claim<'_>> {
    let of_ticks = [
        ("dt", cue.dt.is_some()),
        ("success", !cue.success.is_empty()),
        ("failure", !cue.failure.is_empty()),
    ];
    let instead = cue.event.as_ref().map(|_| "event").or(cue.reload.as_ref().map(|_| "reload"));
    let idle = of_ticks.into_iter().filter(|&(_, is_given)| is_given);
    (cue.holding.iter().chain(cue.values.keys().map(String::as_str)).map(Claim::Holds))
        .chain(cue.success.iter().chain(cue.failure.iter()).map(Claim::Ends))
        .chain(cue.set.keys().map(|name| Claim::Sets(name)))
        .chain(cue.event.as_deref().map(Claim::Event))
        .chain(idle.filter_map(move |(key, _)| Some(Claim::OutsideTick(key, instead?))))
}

impl Spellings {
    fn of<'a>(brains: impl Iterator<Item = &'a UntypedBrain>) -> Self {
        let spellings = |leaves: BTreeSet<Leaf>| {
            leaves.iter().flat_map(|leaf| [leaf.name().into(), exactly(leaf)]).collect()
        };
        let Vocabulary { conditions, actions, events, variables } = Vocabulary::of(brains);
        Self { conditions: spellings(conditions), actions: spellings(actions), events, variables }
    }

    /// Why `claim` has no effect, and what may have been meant.
    fn doubt(&self, claim: Claim<'_>) -> Option<(String, Option<String>)> {
        Some(match claim {
            Claim::Holds(name) if self.conditions.contains(name) => return None,
            Claim::Ends(name) if self.actions.contains(name) => return None,
            Claim::Event(name) if self.listens_for(name) => return None,
            Claim::Sets(name) if self.variables.contains(name) => return None,
            Claim::Sets(name) => {
                (format!("the brain has no variable `{name}`"), meant(name, &self.variables))
            }
            Claim::Holds(name) if self.actions.contains(name) => (
                format!("`{name}` is an action, and `true` is for conditions"),
                Some("list it under `success` or `failure`".into()),
            ),
            Claim::Ends(name) if self.conditions.contains(name) => (
                format!("`{name}` is a condition, and `success` and `failure` are for actions"),
                Some("list it under `true` in the steps in which it holds".into()),
            ),
            Claim::Holds(name) => {
                (format!("the brain reads no condition `{name}`"), meant(name, &self.conditions))
            }
            Claim::Ends(name) => {
                (format!("the brain runs no action `{name}`"), meant(name, &self.actions))
            }
            Claim::Event(name) => {
                (format!("the brain listens for no event `{name}`"), meant(name, &self.events))
            }
            Claim::OutsideTick(key, instead) => (
                format!("`{key}` does nothing beside `{instead}`, since such a step is no tick"),
                Some(format!("give the {instead} a step of its own")),
            ),
        })
    }

    /// A transition on `door` also hears `door.open`.
    fn listens_for(&self, event: &str) -> bool {
        let heads = event.match_indices('.').map(|(end, _)| &event[..end]);
        heads.chain([event, "*"]).any(|head| self.events.contains(head))
    }
}

/// If only the parameters are wrong, any leaf of that name will show how they are written.
fn meant(wrong: &str, valid: &BTreeSet<String>) -> Option<String> {
    let valid = valid.iter().map(String::as_str);
    let mut namesakes = valid.clone().filter(|own| own.contains('(') && bare(own) == bare(wrong));
    let meant = nearest(wrong, valid.clone()).or_else(|| namesakes.next())?;
    Some(format!("did you mean `{meant}`?"))
}
