//! Finding the transitions to take: SCXML's `selectTransitions`, with any-state transitions first.

use ai_core::{
    Refusal, Site, Status,
    engine::{Ask, Host, Link},
};

use super::{
    Choice, List, Mode, Run,
    candidates::Occasion,
    program::{Edge, Node, Program, ROOT, Trigger, unpack},
};
use crate::model::Stack;

/// One search for a transition.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    /// The transitions found so far for other regions.
    chosen: &'a [Choice],
    /// The first state whose any-state transitions are to be tried, and whose others are. Earlier
    /// ones lie round an earlier region too, and that has asked their guards.
    any_from: usize,
    own_from: usize,
}

impl Search<'_> {
    pub const ALONE: Self = Self { chosen: &[], any_from: ROOT, own_from: ROOT };
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// For each active atomic state in document order, its first transition on `event`, or its
    /// first polled one. Of two that would leave the same state, one is dropped.
    #[inline(always)]
    pub(super) fn select(&mut self, event: Option<usize>, choices: &mut List<Choice>) {
        let program = self.program;
        // `own_from` holds inside `own_within`. A search that ended there asked nothing above it.
        let (mut any_from, mut own_from, mut own_within) = (ROOT, ROOT, ROOT);
        // An any-state transition has been found for all the states before this one.
        let mut answered = ROOT;
        for lane in program.lanes() {
            let Some(mut state) = unpack(self.words[lane]) else { continue };
            if !program.is_atomic(state)
                || state < answered
                || (event.is_none() && self.taken.is_resting(program, state))
            {
                continue;
            }
            if !program.gated.is_empty() {
                let shut =
                    program.ancestry(state).filter(|&at| program.is_shut(self.words, at)).last();
                state = shut.map_or(state, |region| program.nodes[region].parent);
            }
            if own_within != ROOT && !program.contains(own_within, state) {
                (own_from, own_within) = (ROOT, ROOT);
            }
            let search = Search { chosen: choices, any_from, own_from };
            let found = match event {
                None => self.find(state, Occasion::Poll, search),
                Some(event) => self.find_listener(state, event, search),
            };
            any_from = state + 1;
            let Some(choice) = found else {
                own_from = state + 1;
                continue;
            };
            let Edge { source, options, .. } = program.edges[choice.edge()];
            if options.any {
                answered = program.nodes[source].end;
            } else if program.nodes[source].words.lane != lane {
                (own_from, own_within) = (state + 1, source);
            }
            if program.status(self.words) == Status::Running {
                self.add(choice, choices);
            }
        }
    }

    /// The first enabled transition of `state` and its ancestors: any-state ones from the outside
    /// in, then the others from the inside out.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        state: usize,
        occasion: Occasion,
        search: Search<'_>,
    ) -> Option<Choice> {
        let candidates = &self.program.nodes[state].lookup.candidates[occasion as usize];
        if let Some(choice) =
            candidates.outer.and_then(|outer| self.find_any(outer, occasion, search))
        {
            return Some(choice);
        }
        match self.follow(candidates.any, search.any_from, occasion, search.chosen) {
            None => self.follow(candidates.own, search.own_from, occasion, search.chosen),
            found => found,
        }
    }

    #[inline(never)]
    fn find_any(&mut self, state: usize, occasion: Occasion, search: Search<'_>) -> Option<Choice> {
        let candidates = &self.program.nodes[state].lookup.candidates[occasion as usize];
        let outer = candidates.outer.and_then(|outer| self.find_any(outer, occasion, search));
        outer.or_else(|| self.follow(candidates.any, search.any_from, occasion, search.chosen))
    }

    /// Tries the transitions of `chain` that belong to the state `from` or a later one.
    #[inline(always)]
    fn follow(
        &mut self,
        mut chain: Link,
        from: usize,
        occasion: Occasion,
        chosen: &[Choice],
    ) -> Option<Choice> {
        let program = self.program;
        while chain != Link::END {
            let edge = self.first_to_hold(chain, program.nodes[from].lookup.floor)?;
            if program.edges[edge].source < from {
                break;
            }
            match self.allow(edge, chosen) {
                None => chain = program.edges[edge].links.rest[occasion as usize],
                choice => return choice,
            }
        }
        None
    }

    /// As [`find`](Self::find), for an event.
    fn find_listener(&mut self, state: usize, event: usize, search: Search<'_>) -> Option<Choice> {
        let program = self.program;
        let unasked = program.ancestry(state).take_while(|&at| at >= search.own_from);
        let mut own = unasked.flat_map(|at| program.nodes[at].own.clone());
        self.find_any_listener(state, event, search)
            .or_else(|| own.find_map(|edge| self.listens(edge, event, search.chosen)))
    }

    fn find_any_listener(
        &mut self,
        state: usize,
        event: usize,
        search: Search<'_>,
    ) -> Option<Choice> {
        let program = self.program;
        let mut unasked = program.ancestry(state).take_while(|&at| at >= search.any_from);
        let inner = unasked.find(|&at| !program.nodes[at].any.is_empty())?;
        let Node { parent, any, .. } = &program.nodes[inner];
        let found = (inner != ROOT).then(|| self.find_any_listener(*parent, event, search));
        let listens = |edge| self.listens(edge, event, search.chosen);
        found.flatten().or_else(|| any.clone().find_map(listens))
    }

    #[inline]
    fn listens(&mut self, edge: usize, event: usize, chosen: &[Choice]) -> Option<Choice> {
        match &self.program.edges[edge].trigger {
            Trigger::Events(events) if self.program.events.matches(events, event) => {
                self.enabled(edge, chosen)
            }
            _ => None,
        }
    }

    /// `edge` as a choice, if its guard holds and it is allowed.
    #[inline]
    pub(super) fn enabled(&mut self, edge: usize, chosen: &[Choice]) -> Option<Choice> {
        self.first_to_hold(self.program.edges[edge].links.guard, Link::WHOLE)?;
        self.allow(edge, chosen)
    }

    #[inline(always)]
    fn first_to_hold(&mut self, chain: Link, floor: Link) -> Option<usize> {
        self.program.first_to_hold((chain, floor), self.words, self.host)
    }

    /// `edge`, whose guard holds, as a choice, unless the stack or the once-a-tick rule forbids it.
    #[inline(always)]
    fn allow(&mut self, edge: usize, chosen: &[Choice]) -> Option<Choice> {
        match &self.program.edges[edge] {
            Edge { options, domain: domain @ Some(_), .. } if options.stack.is_none() => {
                Some(Choice::new(edge, *domain))
            }
            _ => self.allow_unusual(edge, chosen),
        }
    }

    #[inline(never)]
    fn allow_unusual(&mut self, edge: usize, chosen: &[Choice]) -> Option<Choice> {
        let program = self.program;
        let Edge { source, trigger, domain, options, .. } = &program.edges[edge];
        let choice = Choice::new(edge, *domain);
        let refusal = match options.stack {
            None if matches!(trigger, Trigger::Polled)
                && self.taken.contains(edge, program.edges[edge].has_expression) =>
            {
                return None;
            }
            None => return Some(choice),
            Some(Stack::Push) if self.has_room_to_push(edge, chosen) => return Some(choice),
            Some(Stack::Push) => Refusal::StackFull,
            Some(Stack::Pop) => {
                let pushed =
                    self.frame_for(*source).map(|index| program.frame(self.words, index).owner);
                match pushed.or(*domain) {
                    None => Refusal::StackEmpty,
                    domain => return Some(Choice::new(edge, domain)),
                }
            }
        };
        self.refuse(Site::Edge(edge), refusal);
        None
    }

    /// SCXML's `removeConflictingTransitions`: a transition wins over its ancestors' transitions,
    /// and otherwise the earlier wins.
    fn add(&mut self, new: Choice, choices: &mut List<Choice>) {
        let program = self.program;
        let source = |choice: &Choice| program.edges[choice.edge()].source;
        let conflicts = |old: &Choice| match (old.domain(), new.domain()) {
            (Some(a), Some(b)) => program.contains(a, b) || program.contains(b, a),
            _ => false,
        };
        let yields = |old: &Choice| {
            source(old) != source(&new) && program.contains(source(old), source(&new))
        };
        if choices.iter().any(|old| old.edge() == new.edge() || (conflicts(old) && !yields(old))) {
            return;
        }
        choices.retain(|old| !conflicts(old));
        if choices.try_push(new).is_err() {
            self.give_up(new.edge());
        }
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
