//! Finding the transitions to take: SCXML's `selectTransitions`, with any-state transitions first.

use ai_core::{
    Refusal, Site, Status,
    engine::{Ask, Host, Link},
};

use super::{
    Choice, List, Mode, Run, Shape, Steps,
    candidates::Occasion,
    program::{Edge, Node, Program, ROOT, Trigger, unpack},
};
use crate::model::Stack;

/// One search for a transition.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The transitions found so far for other regions.
    pub chosen: &'a [Choice],
    /// The first state whose any-state transitions are to be tried, and whose others are. Earlier
    /// ones lie round an earlier region too, and that has asked their guards.
    pub any_from: usize,
    pub own_from: usize,
}

impl Search<'_> {
    pub const ALONE: Self = Self { chosen: &[], any_from: ROOT, own_from: ROOT };
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// For each active atomic state in document order, its first transition on `event`, or its
    /// first polled one. Of two that would leave the same state, one is dropped.
    #[inline(never)]
    pub(crate) fn select(&mut self, event: Option<usize>, choices: &mut List<Choice>) {
        let program = self.program;
        // `own_from` holds inside `own_within`. A search that ended there asked nothing above it.
        let (mut any_from, mut own_from, mut own_within) = (ROOT, ROOT, ROOT);
        // An any-state transition has been found for all the states before this one.
        let mut answered = ROOT;
        for lane in program.lanes() {
            let Some(mut state) = unpack(self.words()[lane]) else { continue };
            if !program.is_atomic(state)
                || state < answered
                || (event.is_none() && self.taken.is_resting(program, state))
            {
                continue;
            }
            if program.has_gates() {
                let shut =
                    program.ancestry(state).filter(|&at| program.is_shut(self.words(), at)).last();
                state = shut.map_or(state, |region| program.parent(region));
            }
            if own_within != ROOT && !program.contains(own_within, state) {
                (own_from, own_within) = (ROOT, ROOT);
            }
            let found = P::find(self, state, event, Search { chosen: choices, any_from, own_from });
            any_from = state + 1;
            let Some(edge) = found else {
                own_from = state + 1;
                continue;
            };
            let route = program.route(edge);
            if route.options.any {
                answered = program.end(route.source);
            } else if program.words(route.source).lane != lane {
                (own_from, own_within) = (state + 1, route.source);
            }
            self.choose(edge, choices);
        }
    }

    /// Whether `edge`, whose guard holds, can be taken. The stack or the once-a-tick rule may forbid it.
    #[inline(always)]
    pub fn allows(&mut self, edge: usize, search: Search<'_>) -> bool {
        let route = self.program.route(edge);
        (route.domain.is_some() && route.options.stack.is_none())
            || self.aside(|run| run.allows_unusual(edge, search.chosen))
    }

    #[inline(never)]
    fn allows_unusual(&mut self, edge: usize, chosen: &[Choice]) -> bool {
        let route = self.program.route(edge);
        let refusal = match route.options.stack {
            None => return !(route.is_polled && self.taken.contains(edge, route.has_expression)),
            Some(Stack::Push) if self.has_room_to_push(edge, chosen) => return true,
            Some(Stack::Push) => Refusal::StackFull,
            Some(Stack::Pop) if self.choice(edge).domain().is_some() => return true,
            Some(Stack::Pop) => Refusal::StackEmpty,
        };
        self.refuse(Site::Edge(edge), refusal);
        false
    }

    /// `edge` with the domain that it has now.
    #[inline(always)]
    pub(crate) fn choice(&self, edge: usize) -> Choice {
        let route = self.program.route(edge);
        let pushed =
            self.frame_for(edge).map(|index| self.program.frame(self.words(), index).owner);
        Choice::new(edge, pushed.or(route.domain))
    }

    /// Adds `edge` to `choices`, as SCXML's `removeConflictingTransitions` allows: a transition wins over
    /// its ancestors' transitions, and otherwise the earlier wins.
    #[inline(never)]
    pub(crate) fn choose(&mut self, edge: usize, choices: &mut List<Choice>) {
        let (program, new) = (self.program, self.choice(edge));
        if program.status(self.words()) != Status::Running {
            return;
        } else if choices.is_empty() {
            return choices.push(new);
        }
        let source = |choice: &Choice| program.route(choice.edge()).source;
        let conflicts = |old: &Choice| match (old.domain(), new.domain()) {
            (Some(a), Some(b)) => program.contains(a, b) || program.contains(b, a),
            _ => false,
        };
        let yields = |old: &Choice| {
            source(old) != source(&new) && program.contains(source(old), source(&new))
        };
        if choices.iter().any(|old| old.edge() == edge || (conflicts(old) && !yields(old))) {
            return;
        }
        if choices.iter().any(conflicts) {
            choices.retain(|old| !conflicts(old));
        }
        if choices.try_push(new).is_err() {
            self.give_up(edge);
        }
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// As [`Steps::find`], for any `occasion`.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        state: usize,
        occasion: Occasion,
        search: Search<'_>,
    ) -> Option<usize> {
        let candidates = &self.program.nodes[state].lookup.candidates[occasion as usize];
        if let Some(edge) =
            candidates.outer.and_then(|outer| self.find_any(outer, occasion, search))
        {
            return Some(edge);
        }
        match self.follow(candidates.any, search.any_from, occasion, search) {
            None => self.follow(candidates.own, search.own_from, occasion, search),
            found => found,
        }
    }

    #[inline(never)]
    fn find_any(&mut self, state: usize, occasion: Occasion, search: Search<'_>) -> Option<usize> {
        let candidates = &self.program.nodes[state].lookup.candidates[occasion as usize];
        let outer = candidates.outer.and_then(|outer| self.find_any(outer, occasion, search));
        outer.or_else(|| self.follow(candidates.any, search.any_from, occasion, search))
    }

    /// Tries the transitions of `chain` that belong to the state `from` or a later one.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        mut chain: Link,
        from: usize,
        occasion: Occasion,
        search: Search<'_>,
    ) -> Option<usize> {
        let program = self.program;
        while chain != Link::END {
            let floor = if from == ROOT { Link::WHOLE } else { program.nodes[from].lookup.floor };
            let edge = self.first_to_hold(chain, floor)?;
            let Edge { source, links, .. } = &program.edges[edge];
            if *source < from {
                break;
            } else if self.allows(edge, search) {
                return Some(edge);
            }
            chain = links.rest[occasion as usize];
        }
        None
    }

    /// As [`find`](Self::find), for an event.
    pub(super) fn find_listener(
        &mut self,
        state: usize,
        event: usize,
        search: Search<'_>,
    ) -> Option<usize> {
        let program = self.program;
        let unasked = program.ancestry(state).take_while(|&at| at >= search.own_from);
        let mut own = unasked.flat_map(|at| program.nodes[at].own.clone());
        self.find_any_listener(state, event, search)
            .or_else(|| own.find(|&edge| self.listens(edge, event, search)))
    }

    fn find_any_listener(
        &mut self,
        state: usize,
        event: usize,
        search: Search<'_>,
    ) -> Option<usize> {
        let program = self.program;
        let mut unasked = program.ancestry(state).take_while(|&at| at >= search.any_from);
        let inner = unasked.find(|&at| !program.nodes[at].any.is_empty())?;
        let Node { parent, any, .. } = &program.nodes[inner];
        let found = (inner != ROOT).then(|| self.find_any_listener(*parent, event, search));
        found.flatten().or_else(|| any.clone().find(|&edge| self.listens(edge, event, search)))
    }

    #[inline]
    fn listens(&mut self, edge: usize, event: usize, search: Search<'_>) -> bool {
        let Trigger::Events(events) = &self.program.edges[edge].trigger else { return false };
        self.program.events.matches(events, event) && self.is_enabled(edge, search)
    }

    /// Whether the guard of `edge` holds, and it is allowed.
    #[inline]
    pub(super) fn is_enabled(&mut self, edge: usize, search: Search<'_>) -> bool {
        self.first_to_hold(self.program.edges[edge].links.guard, Link::WHOLE).is_some()
            && self.allows(edge, search)
    }

    #[inline(always)]
    fn first_to_hold(&mut self, chain: Link, floor: Link) -> Option<usize> {
        self.program.first_to_hold((chain, floor), self.words, self.host)
    }
}

impl Program {
    /// The first transition of `chain`, down to `floor`, whose guard holds.
    #[inline(always)]
    pub(super) fn first_to_hold<H: Host + ?Sized>(
        &self,
        (chain, floor): (Link, Link),
        words: &[u32],
        host: &mut H,
    ) -> Option<usize> {
        let check = |host: &mut H, asks, site| match asks {
            Ask::In(state) => Some(self.is_active(words, state)),
            Ask::Condition(condition) => Some(host.check(site, condition)),
            Ask::Expression(index, _) if host.has_store() => {
                self.test(words, host.as_dyn(), site, index)
            }
            Ask::Expression(..) | Ask::Heard(_) => None,
        };
        self.guards.run((chain, floor), (host, Site::Edge), check).owner()
    }
}
