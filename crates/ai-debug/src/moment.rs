//! One agent at one tick: all that a diagram or a reason needs.

use std::sync::Arc;

use ai_core::{Lang, Outline, Phase, Shape, Site, data::Value};
use ai_draw::diagram::{Diagram, Live, Theme};
use ai_tools::{Phrasebook, PlainNames, Reason, Step, Thought};

use crate::strings;

/// An agent just after one of its ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// What it is called.
    pub name: String,
    /// Its brain.
    pub outline: Arc<Outline>,
    /// That tick, and then the earlier ones in which something began or ended, newest first.
    pub thoughts: Vec<Thought>,
    /// As [`Brain::active`](ai_core::Brain::active).
    pub active: Vec<(usize, Phase)>,
    /// As [`Brain::variables`](ai_core::Brain::variables).
    pub variables: Vec<(String, Value)>,
}

/// Why an agent runs an action, or runs none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// "guard #3 runs Chase, because SeesThief holds."
    pub sentence: String,
    /// The way through the brain. It may be empty.
    pub route: String,
    /// The tick in which the action began, if that was recorded.
    pub since: Option<u64>,
}

impl Moment {
    /// An agent that has not been ticked yet.
    pub fn new(name: String, outline: Arc<Outline>) -> Self {
        Self { name, outline, thoughts: Vec::new(), active: Vec::new(), variables: Vec::new() }
    }

    /// The steps of its tick.
    pub fn steps(&self) -> &[Step] {
        self.thoughts.first().map_or(&[], |thought| &thought.steps)
    }

    /// One for each action that it runs.
    pub fn reasons(&self) -> Vec<Reason> {
        Reason::from_thoughts(&self.thoughts, &self.outline)
    }

    /// Why it does what it does, in English: a line for each action that it runs.
    pub fn why(&self) -> String {
        let all = self.explain(&PlainNames, Lang::En).into_iter();
        all.map(|own| own.sentence).collect::<Vec<_>>().join("\n")
    }

    /// The same in the game's own `words`, with the way through the brain. There is at least one.
    pub fn explain(&self, words: &dyn Phrasebook, lang: Lang) -> Vec<Explanation> {
        let explain = |reason: Reason| Explanation {
            sentence: reason.sentence(&self.name, words, lang),
            route: reason.route(&self.outline),
            since: reason.since,
        };
        let all: Vec<_> = self.reasons().into_iter().map(explain).collect();
        if all.is_empty() { vec![self.without_action(lang)] } else { all }
    }

    fn without_action(&self, lang: Lang) -> Explanation {
        let outline = &self.outline;
        let ring = self.steps().iter().find_map(|step| match step {
            Step::Ring { edges, .. } => Some(edges),
            _ => None,
        });
        let is_wait = |&&(part, phase): &&(usize, _)| {
            phase == Phase::Running && outline.parts[part].shape == Shape::Wait
        };
        let (phrase, parts) = if let Some(edges) = ring {
            (strings::RING, edges.iter().map(|&edge| outline.edges[edge].from).collect())
        } else if let Some(&(wait, _)) = self.active.iter().find(is_wait) {
            (strings::WAITS, outline.ancestry(wait).collect::<Vec<_>>().into_iter().rev().collect())
        } else {
            (strings::NO_ACTION, Vec::new())
        };
        let route: Vec<_> = parts.into_iter().map(|part| outline.name(Site::Part(part))).collect();
        Explanation {
            sentence: phrase.fill(lang, &self.name),
            route: route.join(" → "),
            since: None,
        }
    }

    /// What to light up in a diagram of its brain.
    pub fn live(&self) -> Live {
        Live::new(&self.thoughts, &self.active).because(&self.reasons())
    }

    /// That diagram, as an SVG file.
    pub fn svg(&self) -> String {
        Diagram::new(&self.outline, 1.5, Lang::En).picture(&self.live(), &Theme::LIGHT).to_svg(1.0)
    }
}
