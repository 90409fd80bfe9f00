//! A chart that is played from its tables: the ways into a run, and its [`Steps`].

use core::convert::Infallible;

use ai_core::{
    Note, Site, Status,
    engine::{Host, Nobody},
};

use super::{
    Aim, Choice, List, Mode, Program, Record, Run, Search, Shape, Steps, Taken,
    candidates::Occasion,
    program::{Effects, ROOT},
};

type DynRun<'a, 'h> = Run<'a, dyn Host + 'h>;

/// The generated code of a chart that needs its program too. It stands in for these `Steps`.
#[derive(Clone, Copy, Debug)]
pub struct Hooks {
    pub poll: fn(&mut DynRun<'_, '_>, &mut List<Choice>),
    pub find: fn(&mut DynRun<'_, '_>, usize, Option<usize>, Search<'_>) -> Option<usize>,
    pub work: fn(&mut DynRun<'_, '_>, u64),
}

/// What is due in one state after a patch.
pub(crate) struct Arrival {
    pub state: usize,
    pub effects: Effects,
    /// Whether it is done now, and was not before.
    pub completes: bool,
}

impl Program {
    /// As [`Run::tick`].
    #[inline(never)]
    pub(crate) fn tick_dyn(
        &self,
        words: &mut [u32],
        host: &mut dyn Host,
        dt: u64,
    ) -> (Status, u64) {
        Run::new(self, words, host, &mut Taken::new(), dt).tick()
    }

    /// As [`Run::start`].
    #[inline(never)]
    pub(crate) fn start(&self, words: &mut [u32], host: &mut dyn Host) {
        Run::new(self, words, host, &mut Taken::new(), 0).start();
    }

    /// As [`Run::hear`].
    #[inline(never)]
    pub(crate) fn send(&self, words: &mut [u32], host: &mut dyn Host, event: usize) {
        self.start(words, host);
        Run::new(self, words, host, &mut Taken::new(), 0).hear(event);
    }

    #[inline(never)]
    pub(crate) fn halt(&self, words: &mut [u32], host: &mut dyn Host) {
        Run::new(self, words, host, &mut Taken::new(), 0).halt_all();
    }

    /// Halts the running actions, and stays where it is.
    pub(crate) fn suspend(&self, words: &mut [u32], host: &mut dyn Host) {
        if self.root_tip(words).is_some() {
            Run::new(self, words, host, &mut Taken::new(), 0).pause(ROOT);
        }
    }

    /// Makes the sorted `targets` active in `words`, where nothing is yet, and initial states
    /// where they say nothing. Nothing is performed, raised or sent.
    pub(crate) fn pose(&self, words: &mut [u32], targets: &[usize]) {
        let nobody: &mut dyn Host = &mut Nobody::default();
        Run::new(self, words, nobody, &mut Taken::new(), 0).enter(ROOT, Aim::States(targets));
        words[self.queue.start..self.queue.at(self.queue.capacity)].fill(0);
    }

    /// Does the exit content of `state`, which a patch has removed.
    pub(crate) fn run_exit(&self, state: usize, words: &mut [u32], host: &mut dyn Host) {
        Run::new(self, words, host, &mut Taken::new(), 0)
            .execute(Site::Part(state), &self.nodes[state].on_exit);
    }

    /// Does what is due in states that a patch has made active, and handles what that raises.
    pub(crate) fn arrive(&self, words: &mut [u32], host: &mut dyn Host, arrivals: &[Arrival]) {
        let taken = &mut Taken::new();
        let mut run = Run::new(self, words, host, taken, 0);
        run.if_data(|run| run.catch_up());
        arrivals.iter().for_each(|own| run.execute(Site::Part(own.state), &own.effects));
        for &Arrival { state, .. } in arrivals.iter().rev().filter(|own| own.completes) {
            run.raise_done(state);
        }
        if run
            .if_data(|run| !run.host.mail().raised.is_empty())
            .unwrap_or(!run.taken.raised.is_empty())
        {
            run.settle_again(ROOT);
        }
    }
}

impl<H: Mode + ?Sized> Steps<H> for Program {
    #[inline(never)]
    fn start(run: &mut Run<'_, H>) {
        run.enter(ROOT, Aim::DEFAULT);
    }

    #[inline(always)]
    fn poll(run: &mut Run<'_, H>, choices: &mut List<Choice>) {
        match H::if_generated(run, |code, run| (code.poll)(run, choices)) {
            Some(()) => {}
            None if run.program.polls_by_lane && !run.host.is_observed() => {
                run.poll_by_lane(choices)
            }
            None => run.select(None, choices),
        }
    }

    #[inline(always)]
    fn listen(run: &mut Run<'_, H>, event: usize, choices: &mut List<Choice>) {
        match run.program.listens_by_lane && !run.host.is_observed() {
            true => run.listen_by_lane(event, choices),
            false => run.select(Some(event), choices),
        }
    }

    #[inline(always)]
    fn find(
        run: &mut Run<'_, H>,
        state: usize,
        event: Option<usize>,
        search: Search<'_>,
    ) -> Option<usize> {
        H::if_generated(run, |code, run| (code.find)(run, state, event, search)).unwrap_or_else(
            || match event {
                None => run.find(state, Occasion::Poll, search),
                Some(event) => run.find_listener(state, event, search),
            },
        )
    }

    #[inline(always)]
    fn exit_below(run: &mut Run<'_, H>, domain: usize, frame: Option<Record>) {
        if let Some(innermost) = run.program.innermost(run.words, domain) {
            run.exit_up_to(innermost, domain, frame);
        }
    }

    #[inline(always)]
    fn do_effects(run: &mut Run<'_, H>, edge: usize) {
        run.execute(Site::Edge(edge), &run.program.edges[edge].effects);
    }

    #[inline(always)]
    fn enter_targets(run: &mut Run<'_, H>, edge: usize, domain: usize) {
        let program = run.program;
        match program.edges[edge].targets[..] {
            // Most transitions lead to a neighbour, and then there is no way to find.
            [target] if program.parent(target) == domain && !program.is_history(target) => {
                run.enter(target, Aim::DEFAULT)
            }
            ref targets => run.enter_below(domain, Aim::States(targets)),
        }
    }

    fn restore(run: &mut Run<'_, H>, frame: Record) {
        run.enter_below(frame.owner, Aim::Frame(frame));
    }

    fn pause_gated(run: &mut Run<'_, H>) {
        for &region in &run.program.gated {
            if run.is_paused(region) {
                run.pause(region);
            }
        }
    }

    #[inline(always)]
    fn work(run: &mut Run<'_, H>, time: u64) {
        if H::if_generated(run, |code, run| (code.work)(run, time)).is_none() {
            run.work_all(time);
        }
    }

    #[inline(always)]
    fn step_directly(run: &mut Run<'_, H>, edge: usize) -> bool {
        let own = &run.program.edges[edge];
        let Some(sibling) = own.sibling.filter(|_| !run.host.is_observed()) else { return false };
        if run.taken.has_room_for(1) {
            run.drop_frames(run.program.parent(own.source), false);
            run.exit(own.source, None);
            run.enter(sibling, Aim::DEFAULT);
        }
        true
    }

    #[inline(always)]
    fn note(host: &mut H, note: Note<'_, Infallible, Infallible>) {
        host.note(note);
    }

    #[inline(always)]
    fn if_data<T>(
        run: &mut Run<'_, H>,
        work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        H::if_data(run, work)
    }
}
