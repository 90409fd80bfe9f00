//! Stopping a timeline when something happens.

use std::time::Duration;

use ai_core::{Form, Outline, Phase, Site, Status};

use super::Timeline;
use crate::{AnyGame, Lang, Step};

/// Something to stop for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// A [watched](Timeline::watched) character enters a state or a node, or takes a transition.
    /// A condition counts when it holds.
    Site {
        /// Her role.
        role: usize,
        /// Her tree or her chart.
        form: Form,
        /// The place in its outline.
        site: Site,
    },
    /// An event has these words in it, in either language and any case.
    Event(String),
    /// The sides differ for the first time.
    Difference,
}

impl Timeline {
    /// As [`step`](Self::step), but looks out for `breakpoints`, and times the brains by the clock
    /// `now`.
    pub fn step_with(&mut self, breakpoints: &[Breakpoint], now: &dyn Fn() -> Duration) -> Stepped {
        let sides = 0..self.now.sides().len();
        let watched = sides.flat_map(|side| self.watched.iter().map(move |&who| (side, who)));
        let has_sites = breakpoints.iter().any(|own| matches!(own, Breakpoint::Site { .. }));
        let before: Vec<_> = watched
            .filter(|_| has_sites)
            .map(|(side, who)| (side, who, self.now.sides()[side].active(who)))
            .collect();
        let brains = self.brains().clone();
        let thinking = self.advance(now);

        let hit = breakpoints.iter().enumerate().find_map(|(index, breakpoint)| {
            let (side, who) = match breakpoint {
                &Breakpoint::Site { role, form, site } => {
                    let (side, who, _) = before.iter().find(|(side, who, before)| {
                        let game = &*self.now.sides()[*side];
                        (game.role(*who), game.backend(*who).form()) == (role, form)
                            && reached(game, *who, site, before, &brains.outline(role, form))
                    })?;
                    (Some(*side), Some(*who))
                }
                Breakpoint::Event(words) => {
                    self.now.sides().iter().find(|game| mentions(&***game, words))?;
                    (None, None)
                }
                Breakpoint::Difference => {
                    (None, self.difference().filter(|first| first.tick + 1 == self.tick())?.who)
                }
            };
            Some(Hit { breakpoint: index, side, who })
        });
        self.make_changes();
        Stepped { thinking, hit }
    }
}

/// What came of [one tick](Timeline::step_with).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stepped {
    /// How long each side's brains and their skills took.
    pub thinking: Vec<Duration>,
    /// The first of the breakpoints that it reached.
    pub hit: Option<Hit>,
}

/// A [`Breakpoint`] that a tick has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// Its place in the list.
    pub breakpoint: usize,
    /// The side on which it was hit, if it matters.
    pub side: Option<usize>,
    /// The character who hit it, if one did.
    pub who: Option<usize>,
}

fn mentions(game: &dyn AnyGame, words: &str) -> bool {
    let (words, lines) = (words.to_lowercase(), [Lang::En, Lang::Zh].map(|lang| game.events(lang)));
    lines.iter().flatten().any(|line| line.to_lowercase().contains(&words))
}

/// `before` is where she was when the last tick began.
fn reached(
    game: &dyn AnyGame,
    who: usize,
    site: Site,
    before: &[(usize, Phase)],
    outline: &Outline,
) -> bool {
    let steps = game.thought(who).steps;
    let wanted = match site {
        Site::Edge(edge) => {
            return steps
                .iter()
                .any(|step| matches!(*step, Step::Took { edge: own, .. } if own == edge));
        }
        Site::Part(part) => part,
    };
    let was_in = before.contains(&(wanted, Phase::Running));
    let is_inside = |part| outline.ancestry(part).any(|part| part == wanted);
    // She may have come and gone within the tick.
    let passed = steps.iter().any(|step| match *step {
        Step::Ran { part, first: true, .. } => part == wanted || !was_in && is_inside(part),
        Step::Finished { part, status: Status::Success, .. } => part == wanted && !was_in,
        Step::Took { edge, .. } => outline.edges[edge].to.contains(&wanted),
        _ => false,
    });
    passed || !was_in && game.active(who).contains(&(wanted, Phase::Running))
}
