//! Finding transitions lane by lane.
//!
//! SCXML searches from each atomic state up to the root, so regions come to the same ancestors again
//! and again. In most charts it gives the same result, and asks the same guards in the same order, to
//! go down from the root and search only inside each lane. An observed tick does as SCXML says.

use core::ops::Range;

use ai_core::{Site, engine::Link};

use super::{
    Choice, List, Mode, Program, Run, Search, Shape, Steps,
    candidates::Occasion,
    program::{ROOT, ROOT_LANE, Trigger, unpack},
};
use crate::model::Kind;

/// What each tick looks up about the innermost state of a lane. A `Node` has most of it too, but spread over
/// many cache lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    /// The state that starts the lane.
    top: u32,
    /// The first lane after this one and all those inside it.
    pub end: u32,
    /// As `Candidates`, for the polled transitions of the state and of its ancestors up to `top`.
    any: Link,
    outer: Option<u16>,
    own: Link,
    /// The lane to poll next if none of those is taken.
    polled_next: u32,
    /// Whether one of those states takes any event, and the lane to search next if none does.
    listens: bool,
    heard_next: u32,
    pub work: TipWork,
}

/// What the state and its ancestors do with their time.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TipWork {
    /// Nothing, so work goes on in this lane.
    Skip {
        to: u32,
    },
    /// Only the state itself, which is atomic, has work: its action with the slot of that, or a timer, or both.
    Own {
        action: Option<(u16, u32)>,
        has_timer: bool,
    },
    Other,
}

/// In these, an `occasion` of `None` is an event.
impl Program {
    /// The any-state transitions of `state`, or its others, that are tried on `occasion`.
    pub(crate) fn tried(
        &self,
        state: usize,
        occasion: Option<Occasion>,
        is_any: bool,
    ) -> impl Iterator<Item = usize> {
        let node = &self.nodes[state];
        (if is_any { &node.any } else { &node.own }).clone().filter(move |&edge| {
            let trigger = &self.edges[edge].trigger;
            occasion.map_or(matches!(trigger, Trigger::Events(_)), |own| own.tries(trigger))
        })
    }

    /// Whether any of `states` has a transition that is tried on `occasion`.
    pub(crate) fn any_tried(&self, mut states: Range<usize>, occasion: Option<Occasion>) -> bool {
        states
            .any(|own| [true, false].iter().any(|&any| self.tried(own, occasion, any).count() > 0))
    }

    /// Whether `state` is parallel, and has such a transition in a region.
    pub(crate) fn tries_regions(&self, state: usize, occasion: Option<Occasion>) -> bool {
        self.kind(state) == Kind::Parallel && self.any_tried(state + 1..self.end(state), occasion)
    }

    /// False if the chart has a gate, or if what a region finds can decide whether a guard round it is asked.
    pub(crate) fn can_select_by_lane(&self, occasion: Option<Occasion>) -> bool {
        let is_shared = |state| {
            self.tries_regions(state, occasion)
                && self.ancestry(state).any(|own| self.tried(own, occasion, false).count() > 0)
        };
        !self.has_gates() && !(0..self.nodes.len()).any(is_shared)
    }

    /// To be called once the candidates are known.
    pub(super) fn find_tips(&mut self) {
        self.polls_by_lane = self.can_select_by_lane(Some(Occasion::Poll));
        self.listens_by_lane = self.can_select_by_lane(None);
        for state in 0..self.nodes.len() {
            self.tips.push(self.tip(state));
        }
    }

    fn tip(&self, state: usize) -> Tip {
        let (node, poll) = (&self.nodes[state], Some(Occasion::Poll));
        let (top, mut any, mut outer, mut own) = match self.tips.get(node.parent) {
            Some(&Tip { top, any, outer, own, .. }) if self.kind(node.parent) != Kind::Parallel => {
                (top, any, outer, own)
            }
            _ => (state as u32, Link::END, None, Link::END),
        };
        let all = node.lookup.candidates[Occasion::Poll as usize];
        if self.tried(state, poll, true).count() > 0 {
            outer = all.outer.filter(|_| any != Link::END).map(|own| own as u16);
            any = all.any;
        }
        if self.tried(state, poll, false).count() > 0 {
            own = all.own;
        }
        let (inner, end) = (node.words.lane as u32 + 1, self.lanes_of(top as usize).end as u32);
        let polled_next = if self.tries_regions(state, poll) { inner } else { end };
        let heard_next = if self.tries_regions(state, None) { inner } else { end };
        let listens = self.any_tried(state..state + 1, None)
            || (state != top as usize && self.tips[node.parent].listens);
        let is_plain = self.is_atomic(state) && self.data.is_none() && !self.has_gates();
        let action = node.action.as_ref().map(|own| own.index.try_into()).transpose();
        let work = match (node.lookup.busy, action) {
            ([ROOT, _], _) => {
                TipWork::Skip { to: if node.kind == Kind::Parallel { inner } else { end } }
            }
            ([busy, ROOT], Ok(action)) if is_plain && busy == state => TipWork::Own {
                action: action.map(|index| (index, node.words.slot as u32)),
                has_timer: node.words.timer.is_some(),
            },
            _ => TipWork::Other,
        };
        Tip { top, end, any, outer, own, polled_next, listens, heard_next, work }
    }
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// Whether all the active atomic states in `tip`, which is the innermost of its lane, rest.
    #[inline(always)]
    pub(crate) fn is_all_at_rest(&mut self, tip: usize) -> bool {
        match self.program.is_atomic(tip) {
            true => self.taken.is_resting(self.program, tip),
            false => self.aside(|run| run.do_regions_rest(tip)),
        }
    }

    #[inline(never)]
    fn do_regions_rest(&self, parallel: usize) -> bool {
        let (program, rests) = (self.program, |own| self.taken.is_resting(self.program, own));
        let inner = program.words(parallel).inner_lanes.clone();
        let mut inner = inner.filter_map(|lane| unpack(self.words()[lane]));
        inner.all(|own| !program.is_atomic(own) || rests(own))
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// As [`Steps::poll`], for a chart that [allows it](Program::can_select_by_lane).
    #[inline(always)]
    pub(super) fn poll_by_lane(&mut self, choices: &mut List<Choice>) {
        let (tips, mut lane) = (&self.program.tips[..], ROOT_LANE);
        let end = tips[ROOT].end as usize;
        while lane < end {
            let Some(state) = unpack(self.words[lane]) else {
                lane += 1;
                continue;
            };
            let Tip { any, outer, own, polled_next, .. } = tips[state];
            let mut chains = [any, own];
            lane = polled_next as usize;
            if self.taken.any_rests() && self.is_all_at_rest(state) {
                continue;
            }
            // In most ticks both chains run to their ends.
            if outer.is_none() {
                chains[0] = self.host.follow((any, Link::WHOLE), Site::Edge);
                if chains[0] == Link::END {
                    chains[1] = self.host.follow((own, Link::WHOLE), Site::Edge);
                }
                if chains == [Link::END; 2] {
                    continue;
                }
            }
            if self.poll_on(state, chains, choices) {
                lane = tips[state].end as usize;
            }
        }
    }

    /// Polls the lane of `state` from where its `chains` have got to. Says whether that found a transition.
    #[inline(never)]
    fn poll_on(&mut self, state: usize, chains: [Link; 2], choices: &mut List<Choice>) -> bool {
        let Tip { outer, top, .. } = self.program.tips[state];
        let search = Search { chosen: choices, ..Search::ALONE };
        let in_lane = Search { any_from: top as usize, ..search };
        let found = outer.and_then(|outer| self.find_any(outer.into(), Occasion::Poll, in_lane));
        let found = found.or_else(|| self.find_among(chains, Occasion::Poll, search));
        found.inspect(|&edge| self.choose(edge, choices)).is_some()
    }

    /// As [`Steps::listen`], for a chart that allows it.
    pub(super) fn listen_by_lane(&mut self, event: usize, choices: &mut List<Choice>) {
        let (tips, mut lane) = (&self.program.tips[..], ROOT_LANE);
        while lane < tips[ROOT].end as usize {
            let Some(state) = unpack(self.words[lane]) else {
                lane += 1;
                continue;
            };
            let Tip { top, end, listens, heard_next, .. } = tips[state];
            let search = Search { chosen: choices, any_from: top as usize, own_from: top as usize };
            let found = listens.then(|| self.find_listener(state, event, search)).flatten();
            lane = found.inspect(|&edge| self.choose(edge, choices)).map_or(heard_next, |_| end)
                as usize;
        }
    }
}
