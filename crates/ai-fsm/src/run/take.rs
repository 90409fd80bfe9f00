//! What goes with each step: the limit on transitions, the time at which it happens, resting, and rings.

use ai_core::{Cause, Note, Refusal, Site};

use super::{Choice, List, Reentered, Run, Steps, widest};

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// [Takes](Self::take) `choices`, which a poll or an event has found.
    #[inline(always)]
    pub(super) fn take_several(
        &mut self,
        choices: &[Choice],
        cause: Cause<'_>,
        working: usize,
    ) -> Option<Reentered> {
        let is_progress = matches!(cause, Cause::Event(_));
        match *choices {
            [choice] => self.take_one(choice, (cause, is_progress), working),
            _ => self.take_many(choices, (cause, is_progress), working),
        }
    }

    #[inline(never)]
    fn take_many(
        &mut self,
        choices: &[Choice],
        (cause, is_progress): (Cause<'_>, bool),
        working: usize,
    ) -> Option<Reentered> {
        self.take(choices, (cause, is_progress), working)
    }

    /// The same for one, which is the usual number.
    #[inline]
    pub(super) fn take_one(
        &mut self,
        choice: Choice,
        (cause, is_progress): (Cause<'_>, bool),
        working: usize,
    ) -> Option<Reentered> {
        self.take(&[choice], (cause, is_progress), working)
    }

    /// Takes `choices` together. `None` if the tick has had too many. `is_progress` says that an event or the
    /// passing of time led to them, so that they close no ring.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        choices: &[Choice],
        (cause, is_progress): (Cause<'_>, bool),
        working: usize,
    ) -> Option<Reentered> {
        if !self.taken.has_room_for(choices.len()) {
            self.give_up(choices[0].edge());
            return None;
        }
        let (program, origin) = (self.program, (!is_progress).then(|| self.configuration()));
        for choice in choices {
            P::note(self.host, Note::Took { edge: choice.edge(), cause });
            self.taken.add(*choice, origin);
        }
        if program.has_joins() {
            self.join(choices);
        }
        self.step(choices);
        let is_progress =
            self.if_data(|run| run.after_step(choices.len())).unwrap_or(false) || is_progress;
        self.taken.note_progress(is_progress);
        let (mut reentered, mut may_ring) = (None, false);
        // By index, since the compiler then makes no loop of one.
        for (edge, domain) in
            (0..choices.len()).map(|at| (choices[at].edge(), choices[at].domain()))
        {
            let Some(domain) = domain else { continue };
            let next_tick = program.route(edge).options.next_tick;
            self.taken.note_entry(program, domain, next_tick);
            may_ring |= !next_tick && !is_progress;
            reentered = widest(reentered, program.contains(domain, working).then_some(domain));
        }
        if may_ring {
            self.look_for_ring();
        }
        Some(reentered)
    }

    /// Puts `choices` no earlier in the tick than what they wait for, and notes when they happen.
    #[inline(always)]
    fn join(&mut self, choices: &[Choice]) {
        for choice in choices {
            let awaited = self.program.route(choice.edge()).awaited;
            self.left = self.taken.moves.left_after(self.program, awaited, self.left);
        }
        let domains = choices.iter().filter_map(|choice| choice.domain());
        domains
            .filter(|_| self.left < self.dt)
            .for_each(|own| self.taken.moves.add(own, self.left));
    }

    #[inline(always)]
    pub(crate) fn look_for_ring(&mut self) {
        if self.taken.ring(self.configuration()).is_some() {
            self.aside(|run| run.stop_ring());
        }
    }

    /// The chart is back where it has been in this tick, so the states that went round rest.
    #[cold]
    #[inline(never)]
    fn stop_ring(&mut self) {
        let edges: List<usize> =
            self.taken.ring(self.configuration()).into_iter().flatten().collect();
        P::note(self.host, Note::Ring { edges: &edges });
        // A pop has no domain here, but its push is in the ring too.
        for domain in edges.iter().filter_map(|&edge| self.program.route(edge).domain) {
            self.taken.rest(self.program, domain);
        }
    }

    /// A digest of the active states and the height of the stack.
    #[inline(always)]
    pub(crate) fn configuration(&self) -> u64 {
        self.taken.changes.wrapping_add(self.program.stack().len(self.words()) as u64)
    }

    #[inline(always)]
    pub(crate) fn give_up(&mut self, edge: usize) {
        core::hint::cold_path();
        if !self.taken.is_exhausted() {
            self.taken.exhaust();
            self.refuse(Site::Edge(edge), Refusal::TooManySteps);
        }
    }

    #[inline]
    pub(super) fn refuse(&mut self, site: Site, why: Refusal) {
        P::note(self.host, Note::Refused { site, why });
    }
}
