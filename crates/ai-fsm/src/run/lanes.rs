//! Finding transitions lane by lane.
//!
//! SCXML searches from each atomic state up to the root, so regions come to the same ancestors again
//! and again. In most charts it gives the same result, and asks the same guards in the same order, to
//! go down from the root and search only inside each lane. An observed tick does as SCXML says.

use alloc::vec::Vec;
use core::ops::Range;

use ai_core::{
    Site,
    engine::{Ask, Link},
};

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
    /// Where [`Program::polled`] has the chains of the state and of its ancestors up to `top`, in order.
    polled: [u32; 2],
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

    /// Whether `state` can be the innermost of a lane.
    pub(crate) fn ends_lane(&self, state: usize) -> bool {
        (self.is_atomic(state) && !self.is_history(state)) || self.kind(state) == Kind::Parallel
    }

    /// To be called once the candidates are known.
    pub(super) fn find_tips(&mut self) {
        self.polls_by_lane = self.can_select_by_lane(Some(Occasion::Poll));
        self.listens_by_lane = self.can_select_by_lane(None);
        for state in 0..self.nodes.len() {
            let tip = self.tip(state);
            self.tips.push(tip);
        }
    }

    /// The chains of guards that are polled in the lane of `top`, when `state` is its innermost.
    fn chains_in_lane(&self, state: usize, top: usize) -> Vec<Link> {
        let poll = Some(Occasion::Poll);
        let owners = |is_any| {
            let in_lane = self.ancestry(state).take_while(move |&own| own >= top);
            in_lane
                .filter(move |&own| self.tried(own, poll, is_any).next().is_some())
                .map(|own| self.nodes[own].lookup.candidates[Occasion::Poll as usize])
        };
        let mut chains: Vec<_> = owners(true).map(|own| own.any).collect();
        chains.reverse();
        chains.extend(owners(false).next().map(|own| own.own));
        // An any-state transition begins by asking whether its target is active.
        let known = |asks| match asks {
            Ask::In(other)
                if self.contains(top, other) && self.words(other).lane == self.words(top).lane =>
            {
                Some(self.contains(other, state))
            }
            _ => None,
        };
        let chains = chains.into_iter().map(|own| self.guards.skip(own, known));
        chains.filter(|&own| own != Link::END).collect()
    }

    fn tip(&mut self, state: usize) -> Tip {
        let (parent, poll) = (self.parent(state), Some(Occasion::Poll));
        let above = self.tips.get(parent).filter(|_| self.kind(parent) != Kind::Parallel);
        let (top, first) = (above.map_or(state as u32, |own| own.top), self.polled.len() as u32);
        if self.polls_by_lane && self.ends_lane(state) {
            self.polled.extend(self.chains_in_lane(state, top as usize));
        }
        let (node, polled) = (&self.nodes[state], [first, self.polled.len() as u32]);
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
        Tip { top, end, polled, polled_next, listens, heard_next, work }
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
        let (tips, polled) = (&self.program.tips[..], &self.program.polled[..]);
        let (mut lane, end) = (ROOT_LANE, tips[ROOT].end as usize);
        while lane < end {
            let Some(state) = unpack(self.words[lane]) else {
                lane += 1;
                continue;
            };
            let Tip { polled: [first, last], polled_next, .. } = tips[state];
            lane = polled_next as usize;
            if self.taken.any_rests() && self.is_all_at_rest(state) {
                continue;
            }
            for &chain in &polled[first as usize..last as usize] {
                // In most ticks each runs to its end.
                let reached = self.host.follow((chain, Link::WHOLE), Site::Edge);
                if reached != Link::END && self.poll_on(reached, choices) {
                    lane = tips[state].end as usize;
                    break;
                }
            }
        }
    }

    /// Goes on with a chain from where it has `reached`. Says whether that found a transition.
    #[inline(never)]
    fn poll_on(&mut self, reached: Link, choices: &mut List<Choice>) -> bool {
        let found =
            self.follow(reached, ROOT, Occasion::Poll, Search { chosen: choices, ..Search::ALONE });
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
