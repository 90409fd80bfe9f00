//! The tick of a generated chart that needs no program.

use core::marker::PhantomData;

use ai_core::{
    Agent, PostError, Site, Status,
    engine::Message,
    generated::{self as calls, Code, NO_NODE},
};

use super::{Aim, Choices, Fixed, Record, Reentered, Route, Run, Search, Tables};
use crate::run::{
    Shape, Steps, Taken, Unsettled,
    events::{ANY, prefixes},
    program::{ROOT, unpack},
    sleep,
};

type Tick<'a, G, K> = Run<'a, G, Fixed<K>>;

/// The code of such a chart. The first methods are its `Steps`, and the others those of its [`Code`].
pub trait Alone<G>: Tables + Sized {
    fn enter_chart(tick: &mut Tick<'_, G, Self>);
    fn poll(tick: &mut Tick<'_, G, Self>, choices: &mut Choices);
    fn listen(tick: &mut Tick<'_, G, Self>, event: usize, choices: &mut Choices);
    fn exit_below(tick: &mut Tick<'_, G, Self>, domain: usize, frame: Option<Record>);
    fn enter_targets(tick: &mut Tick<'_, G, Self>, transition: usize);
    fn work(tick: &mut Tick<'_, G, Self>, time: u64);

    /// Only a chart that calls `Run::select` needs this.
    fn find(_: &mut Tick<'_, G, Self>, _: usize, _: Option<usize>, _: Search<'_>) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn do_effects(_: &mut Tick<'_, G, Self>, _transition: usize) {}
    fn restore(_: &mut Tick<'_, G, Self>, _: Record) {}
    fn pause_gated(_: &mut Tick<'_, G, Self>) {}

    #[inline(always)]
    fn tick_alone(words: &mut Self::Words, agent: &mut G, dt: u64) -> (Status, u64) {
        Run::new(&Fixed::<Self>(PhantomData), words, agent, &mut Taken::new(), dt).tick()
    }

    fn start_alone(words: &mut Self::Words, agent: &mut G) {
        Run::new(&Fixed::<Self>(PhantomData), words, agent, &mut Taken::new(), 0).start();
    }

    fn send_alone(words: &mut Self::Words, agent: &mut G, message: Message) -> Status {
        let shape = &Fixed::<Self>(PhantomData);
        Self::start_alone(words, agent);
        Run::new(shape, words, agent, &mut Taken::new(), 0).hear(Fixed::<Self>::event(&message));
        shape.status(words.as_ref())
    }

    fn halt_alone(words: &mut Self::Words, agent: &mut G) {
        Run::new(&Fixed::<Self>(PhantomData), words, agent, &mut Taken::new(), 0).halt_all();
    }
}

impl<K: Tables> Fixed<K> {
    fn event(message: &Message) -> usize {
        prefixes(message.name())
            .find_map(|name| K::EVENTS.iter().position(|&own| own == name))
            .unwrap_or(ANY)
    }

    /// As [`Code::pass_time`].
    #[inline(always)]
    pub fn pass_time(words: &mut K::Words, time: u64) -> u64 {
        sleep::pass_time(&Self(PhantomData), words.as_mut(), time)
    }

    /// As [`Code::post`].
    pub fn post(words: &mut K::Words, message: Message) -> Result<(), PostError> {
        let event = Self::event(&message);
        let is_dealt_with =
            !Self(PhantomData).is_heard(event) || K::QUEUE.enqueue(words.as_mut(), event, 0);
        is_dealt_with.then_some(()).ok_or(PostError::QueueFull)
    }
}

impl<G, K: Alone<G>> Steps<G> for Fixed<K> {
    #[inline(never)]
    fn start(run: &mut Tick<'_, G, K>) {
        K::enter_chart(run);
    }

    #[inline(always)]
    fn poll(run: &mut Tick<'_, G, K>, choices: &mut Choices) {
        K::poll(run, choices);
    }

    #[inline(always)]
    fn listen(run: &mut Tick<'_, G, K>, event: usize, choices: &mut Choices) {
        K::listen(run, event, choices);
    }

    #[inline(always)]
    fn find(
        run: &mut Tick<'_, G, K>,
        state: usize,
        event: Option<usize>,
        search: Search<'_>,
    ) -> Option<usize> {
        K::find(run, state, event, search)
    }

    #[inline(always)]
    fn exit_below(run: &mut Tick<'_, G, K>, domain: usize, frame: Option<Record>) {
        K::exit_below(run, domain, frame);
    }

    #[inline(always)]
    fn do_effects(run: &mut Tick<'_, G, K>, edge: usize) {
        K::do_effects(run, edge);
    }

    #[inline(always)]
    fn enter_targets(run: &mut Tick<'_, G, K>, edge: usize, _: usize) {
        K::enter_targets(run, edge);
    }

    fn restore(run: &mut Tick<'_, G, K>, frame: Record) {
        K::restore(run, frame);
    }

    fn pause_gated(run: &mut Tick<'_, G, K>) {
        K::pause_gated(run);
    }

    #[inline(always)]
    fn work(run: &mut Tick<'_, G, K>, time: u64) {
        K::work(run, time);
    }
}

impl<G: Agent, K: Alone<G> + Code> Tick<'_, G, K> {
    #[inline(always)]
    pub fn holds(&self, condition: &G::Condition) -> bool {
        calls::check(self.host, NO_NODE, condition)
    }

    /// Gives `time` to the action of `state`.
    #[inline(always)]
    pub fn act(&mut self, state: usize, action: &G::Action, time: u64) -> Status {
        let (clock, mut left) = ((self.words.as_mut(), self.program.words(state).slot), time);
        let status = calls::run(self.host, (state, action), clock, &mut left);
        if status != Status::Running {
            self.left = left;
        }
        status
    }

    #[inline(always)]
    pub fn halt(&mut self, state: usize, action: &G::Action) {
        calls::halt(
            self.host,
            (state, action),
            (self.words.as_mut(), self.program.words(state).slot),
        );
    }

    #[inline(always)]
    pub fn perform(&mut self, state: usize, action: &G::Action) {
        calls::perform(self.host, state, action);
    }

    #[inline(always)]
    pub fn raise(&mut self, event: usize) {
        self.raise_at(Site::Part(ROOT), event);
    }

    #[inline(always)]
    pub fn send(&mut self, event: usize, delay: u64) {
        self.aside(|run| run.send_at(Site::Part(ROOT), event, delay));
    }

    /// Takes `transition`, which the result or the timer of an atomic state has set off. `step` leaves and
    /// enters its states. The rest is the same for all, and left to [`work_below`](Self::work_below).
    #[inline(always)]
    pub fn go(&mut self, transition: usize, step: impl FnOnce(&mut Self)) -> Reentered {
        let Route { domain, options, .. } = self.program.route(transition);
        let (edge, next_tick, origin) =
            (transition as u16, options.next_tick, self.configuration());
        self.unsettled = Some(Unsettled { edge, next_tick, origin });
        if self.taken.has_room_for(1) {
            self.drop_frames(domain.unwrap_or(ROOT), false);
            step(self);
            if K::HAS_GATES {
                K::pause_gated(self);
            }
        }
        domain
    }

    #[inline(always)]
    pub fn exit(&mut self, state: usize, frame: Option<Record>) {
        self.stop_timer(state, frame.filter(|_| K::STACK.capacity > 0));
        self.deactivate(state);
    }

    #[inline(always)]
    pub fn enter(&mut self, state: usize) {
        self.activate(state, Aim::DEFAULT);
    }

    /// The same for a state that `aim` has recorded.
    #[inline(always)]
    pub fn enter_again(&mut self, state: usize, aim: Aim<'_>) {
        self.activate(state, aim);
    }

    /// The innermost state that `aim` has recorded for the lane of `state`.
    #[inline(always)]
    pub fn recorded(&self, aim: Aim<'_>, state: usize) -> usize {
        let (Aim::History(record) | Aim::Frame(record)) = aim else { return ROOT };
        self.program.recorded(self.words(), record, state).unwrap_or(ROOT)
    }

    #[inline(always)]
    pub fn remember(&mut self, history: usize) {
        self.program.write_history(self.words.as_mut(), history);
    }

    /// The state that `history` has recorded, if it has.
    #[inline(always)]
    pub fn remembered(&self, history: usize) -> Option<usize> {
        unpack(self.words()[self.program.words(history).slot])
    }

    /// All that the deep `history` has recorded.
    #[inline(always)]
    pub fn memory_of(&self, history: usize) -> Aim<'static> {
        Aim::History(Record {
            owner: self.program.parent(history),
            at: self.program.words(history).slot,
        })
    }
}
