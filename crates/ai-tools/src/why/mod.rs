//! "Why is she doing that?"

mod causes;
mod deferrals;
mod diary;
mod evidence;
mod nesting;
mod thought;

use std::ops::Deref;

use ai_core::{Form, Outline, Phase, Site, Status, data::Value, engine::as_in_a_file};
use causes::Cause;
use deferrals::Deferral;
pub use diary::Diary;
use evidence::Evidence;
pub use thought::{Score, Step, Thought};

use crate::{Lang, strings};

/// A game that keeps a [`Diary`] for some of its numbered characters.
pub trait Watched {
    /// As [`Diary::recall`]. Empty for a character who is not watched.
    fn thoughts_of(&self, who: usize) -> Vec<Thought>;

    /// As [`Brain::active`](ai_core::Brain::active).
    fn active_parts_of(&self, who: usize) -> Vec<(usize, Phase)>;
}

/// A game's own words for its conditions and actions, which are asked for by their `Debug` text.
pub trait Phrasebook {
    /// Words that follow a name: "walks to the food".
    fn action(&self, name: &str, lang: Lang) -> Option<String>;

    /// A clause that follows "because": "she is hungry", or "she is not hungry".
    fn condition(&self, name: &str, holds: bool, lang: Lang) -> Option<String>;
}

/// The phrasebook with no words, so that conditions and actions go by their names.
#[derive(Clone, Copy, Debug)]
pub struct PlainNames;

impl Phrasebook for PlainNames {
    fn action(&self, _: &str, _: Lang) -> Option<String> {
        None
    }

    fn condition(&self, _: &str, _: bool, _: Lang) -> Option<String> {
        None
    }
}

impl<P: Deref<Target: Phrasebook>> Phrasebook for P {
    fn action(&self, name: &str, lang: Lang) -> Option<String> {
        P::Target::action(self, name, lang)
    }

    fn condition(&self, name: &str, holds: bool, lang: Lang) -> Option<String> {
        P::Target::condition(self, name, holds, lang)
    }
}

/// Why a character runs one of her actions, as her own brain decided it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The action.
    pub skill: String,
    /// The leaf or state that holds it.
    pub part: usize,
    /// The tick in which it last started, if she was watched then.
    pub since: Option<u64>,
    /// The guards or transitions that decided it, the newest transition first. Those of an inner
    /// brain come before those that led to the part that runs it.
    pub sites: Vec<Site>,
    causes: Vec<Cause>,
    /// The events that the states round it are keeping for later.
    waiting: Vec<Deferral>,
}

impl Reason {
    /// As [`from_thoughts`](Self::from_thoughts), for the character `who` of a game.
    pub fn all(game: &dyn Watched, who: usize, outline: &Outline) -> Vec<Self> {
        Self::from_thoughts(&game.thoughts_of(who), outline)
    }

    /// One reason for each action that ran in the last tick and is still running, or else for the
    /// last that finished. `thoughts` are newest first, and `outline` is that of their brain.
    pub fn from_thoughts(thoughts: &[Thought], outline: &Outline) -> Vec<Self> {
        let evidence = Evidence { outline, thoughts };
        let mut ran: Vec<(usize, &String, Status)> = Vec::new();
        for step in thoughts.iter().take(1).flat_map(|thought| &thought.steps) {
            if let Step::Ran { part, .. } | Step::Halted { part, .. } = step {
                ran.retain(|(other, ..)| other != part);
            }
            if let Step::Ran { part, skill, status, .. } = step {
                ran.push((*part, skill, *status));
            }
        }
        let last = ran.last().copied();
        ran.retain(|&(.., status)| status == Status::Running);
        ran.extend(last.filter(|_| ran.is_empty()));
        let explain = |(part, skill, _): (usize, &String, _)| {
            let (mut sites, mut causes) = (Vec::new(), Vec::new());
            for level in nesting::levels(outline, part) {
                let found = match outline.form_of(level) {
                    Form::Chart => evidence.in_chart(level, part),
                    _ => evidence.in_tree(level, part),
                };
                sites.extend(found.0);
                causes.extend(found.1);
            }
            let since = evidence.start(part).map(|(tick, _)| tick);
            Self {
                skill: skill.clone(),
                part,
                since,
                sites,
                causes,
                waiting: evidence.waiting(part),
            }
        };
        ran.into_iter().map(explain).collect()
    }

    /// The facts that decided it, each with where it was read and the value that it had then.
    pub fn facts(&self) -> impl Iterator<Item = (Site, &str, bool)> {
        self.causes.iter().filter_map(|cause| match cause {
            Cause::Fact { site, fact, value, .. } => Some((*site, fact.as_str(), *value)),
            _ => None,
        })
    }

    /// "Xiaomei walks to the food, because she knows of food and she is hungry." Another
    /// sentence follows for each event that her state has deferred.
    pub fn sentence(&self, name: &str, words: &dyn Phrasebook, lang: Lang) -> String {
        let waits = |own: &Deferral| strings::DEFERS.fill_all(lang, &[&own.event, &own.state]);
        self.does_because(name, words, lang) + &self.waiting.iter().map(waits).collect::<String>()
    }

    fn does_because(&self, name: &str, words: &dyn Phrasebook, lang: Lang) -> String {
        let doing = words.action(&self.skill, lang);
        let doing = doing.unwrap_or_else(|| strings::RUNS.fill(lang, as_in_a_file(&self.skill)));
        let mut clauses: Vec<String> = Vec::new();
        for clause in self.causes.iter().map(|cause| clause(cause, words, lang)) {
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        let because = match (clauses.pop(), self.since) {
            (None, None) => return strings::DOES_UNSEEN.fill_all(lang, &[&name, &doing]),
            (None, Some(_)) => strings::COMES_FIRST.get(lang).into(),
            (Some(only), _) if clauses.is_empty() => only,
            (Some(last), _) => {
                strings::AND.fill_all(lang, &[&clauses.join(strings::COMMA.get(lang)), &last])
            }
        };
        // A guard that let a whole sequence in may have ceased to hold since.
        let read = self.causes.iter().filter_map(|cause| match cause {
            Cause::Fact { tick, .. } => Some(*tick),
            _ => None,
        });
        let earlier = read.min().filter(|&tick| self.since.is_some_and(|since| tick < since));
        let because =
            because + &earlier.map(|tick| strings::AS_OF.fill(lang, tick)).unwrap_or_default();
        strings::DOES_BECAUSE.fill_all(lang, &[&name, &doing, &because])
    }

    /// The way through the brain: a tree's path from its root, or a chart's last transition. The
    /// way through an inner brain follows the way to the part that runs it.
    pub fn route(&self, outline: &Outline) -> String {
        let is_named = |&part: &usize| !outline.parts[part].label.is_empty();
        let mut parts: Vec<usize> = Vec::new();
        for level in nesting::levels(outline, self.part) {
            let source = self.sites.iter().find_map(|&site| match site {
                Site::Edge(edge) => Some(outline.edges[edge].from)
                    .filter(|&from| nesting::in_one_brain(outline, from, level)),
                Site::Part(_) => None,
            });
            match source {
                Some(source) => parts.extend([level, source]),
                None => parts.extend(nesting::own_ancestry(outline, level).filter(is_named)),
            }
        }
        parts.reverse();
        let labels = parts.iter().map(|&part| match &outline.parts[part] {
            own if !own.name.is_empty() => own.name.clone(),
            // A chart itself has no name, and a transition from it is one from any state.
            own if own.label.is_empty() => "*".into(),
            own => as_in_a_file(&own.label),
        });
        labels.collect::<Vec<_>>().join(" → ")
    }
}

fn clause(cause: &Cause, words: &dyn Phrasebook, lang: Lang) -> String {
    match cause {
        Cause::Fact { fact, value, read, score, .. } => {
            let is = |(name, value): &(String, Value)| {
                strings::IS.fill_all(lang, &[name, &value.brief()])
            };
            let values = read.iter().map(is).collect::<Vec<_>>().join(strings::COMMA.get(lang));
            let (name, score) = (as_in_a_file(fact), score.map(Score::get));
            let test = match score.filter(|&own| own > 0.0).map(|own| format!("{own:.2}")) {
                Some(score) if fact.parse::<f32>().is_ok() => {
                    strings::BRANCH_SCORES.fill(lang, score)
                }
                _ if let Some(own) =
                    words.condition(fact, *value, lang).filter(|_| read.is_empty()) =>
                {
                    own
                }
                // A condition that only holds or does not scores 1 or 0.
                Some(figure) if score != Some(1.0) => {
                    strings::SCORES.fill_all(lang, &[&name, &figure])
                }
                _ => if *value { strings::HOLDS } else { strings::DOES_NOT_HOLD }.fill(lang, name),
            };
            match read.first() {
                None => test,
                Some((only, _)) if only == fact => values,
                Some(_) => strings::WHERE.fill_all(lang, &[&test, &values]),
            }
        }
        Cause::Ended { skill, status } => {
            let has = if *status == Status::Success {
                strings::HAS_SUCCEEDED
            } else {
                strings::HAS_FAILED
            };
            has.fill(lang, as_in_a_file(skill))
        }
        Cause::Heard { event, .. } => strings::HAS_HEARD.fill(lang, event),
        Cause::Released(own) => strings::WAS_DEFERRED.fill_all(lang, &[&own.event, &own.state]),
        Cause::Trigger(trigger) => strings::HAS_FIRED.fill(lang, trigger),
    }
}
