//! The [`Host`] of a real game, which turns an engine's indices back into the game's own values.

use alloc::vec::Vec;
use core::{
    convert::Infallible,
    mem::{self, ManuallyDrop},
};

use super::{
    Chooser, Extras, Host, Leaves, Link, Opened, Store, Variables,
    chain::{Inlined, Test},
    host::Within,
    nest_of,
};
use crate::{
    Agent, Note, Observer, Refusal, Site, Status, Turn,
    data::{Context, DataError, Value, short_cuts::Comparison},
    limits::WORK_PER_TICK,
};

impl<C, A> Leaves<C, A> {
    /// None yet.
    pub const EMPTY: Self =
        Self { conditions: Vec::new(), actions: Vec::new(), tests: Inlined::EMPTY };

    /// The host that passes an engine's calls to `agent`, and tells `observer` of them.
    #[inline(always)]
    pub fn host<'a, G, O>(
        &'a self,
        agent: &'a mut G,
        observer: &'a mut O,
        store: Store<'a>,
    ) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.host_of::<true, G, O>(agent, observer, store)
    }

    /// The same, but unless `STORE` is set it leaves out all the code that variables need.
    #[inline(always)]
    pub fn host_of<'a, const STORE: bool, G, O>(
        &'a self,
        agent: &'a mut G,
        observer: &'a mut O,
        store: Store<'a>,
    ) -> impl Host
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let Self { conditions, actions, tests: Inlined { conditions: tests, comparisons } } = self;
        let mirrored =
            store.as_ref().map(|own| own.variables).filter(|own| !own.mirrors.is_empty());
        Game::<G, O, STORE> {
            conditions,
            actions,
            tests,
            comparisons,
            agent,
            observer,
            store,
            mirrored,
            first_part: 0,
            work: 0,
        }
    }
}

struct Game<'a, G: Agent, O, const STORE: bool> {
    conditions: &'a [G::Condition],
    actions: &'a [G::Action],
    tests: &'a [Test<G::Condition>],
    comparisons: &'a [Test<Comparison>],
    agent: &'a mut G,
    observer: &'a mut O,
    store: Store<'a>,
    /// The store's variables, if any of them stand for the game's.
    mirrored: Option<&'a Variables>,
    /// Where the parts of an inner brain begin among those of the whole.
    first_part: usize,
    /// What has been spent of the tick's limit.
    work: usize,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>, const STORE: bool> Game<'_, G, O, STORE> {
    /// Makes one `call` of the agent, with the context of `site`.
    #[inline(always)]
    fn call<T>(&mut self, site: Site, call: impl FnOnce(&mut G, &mut Context<'_>) -> T) -> T {
        let mirrored = self.mirrored.filter(|_| STORE);
        mirrored.into_iter().for_each(|variables| self.copy().fill_mirrors(variables));
        let node = match site {
            Site::Part(part) => [part + if STORE { self.first_part } else { 0 }, part],
            Site::Edge(_) => [usize::MAX; 2],
        };
        let store = self.store.as_mut().map(|own| (own.variables, &mut *own.values));
        // With nothing to drop if the agent panics, an unused context costs nothing.
        let mut context = ManuallyDrop::new(Context::new(node, store.filter(|_| STORE)));
        let result = call(self.agent, &mut context);
        if let Some(error) = ManuallyDrop::into_inner(context).into_error() {
            self.report(site, &error);
        }
        mirrored.into_iter().for_each(|variables| self.copy().empty_mirrors(variables, site));
        result
    }

    /// For a call that is not inlined, so that this host itself can stay in registers.
    #[inline(always)]
    fn copy(&mut self) -> Game<'_, G, O, STORE> {
        let store = self.store.as_mut().map(Opened::lend);
        Game { agent: &mut *self.agent, observer: &mut *self.observer, store, ..*self }
    }

    #[inline(always)]
    fn report(&mut self, site: Site, error: &DataError) {
        let origin = self.store.as_ref().map_or("", |own| own.variables.origin(site));
        self.observer.note(Note::Error { site, origin, expression: "", error });
    }

    /// A leaf cannot ask the agent while the agent runs it, so its ports read copies.
    #[cold]
    #[inline(never)]
    fn fill_mirrors(&mut self, variables: &Variables) {
        for &(slot, condition) in &variables.mirrors {
            let own = self.conditions.get(condition);
            let value = own.map(|own| self.agent.value(own, &Context::none()));
            self.values()[slot] = value.unwrap_or_default();
        }
    }

    #[cold]
    #[inline(never)]
    fn empty_mirrors(&mut self, variables: &Variables, site: Site) {
        for &(slot, condition) in &variables.mirrors {
            let (own, value) = (&variables.slots[slot], mem::take(&mut self.values()[slot]));
            let was_written = mem::take(&mut self.values()[own.watchers[0]]).is_set();
            if was_written && !self.set_value(condition, value) {
                self.report(site, &DataError::ReadOnly(own.name.clone()));
            }
        }
    }

    /// Does `work` with a host that has the leaves, the variables and the parts of the brain in `nest`.
    fn enter(&mut self, nest: usize, work: Within<'_>) -> Option<()> {
        let Self { conditions, actions, agent, observer, store, first_part, work: spent, .. } =
            self;
        let Opened { layout, variables, values, extras } = store.as_mut()?;
        let (state, nest) = (&mut extras.as_mut()?.inner[nest].state, &layout.nests[nest]);
        let (engine, (words, mut store)) = (nest.engine()?, nest.layout().open(state).ok()?);
        store.iter_mut().for_each(|own| nest.copy_in(values, (own.variables, own.values)));
        let inner = Game::<G, (), true> {
            conditions: conditions.get(nest.first_leaves[0]..)?,
            actions: actions.get(nest.first_leaves[1]..)?,
            tests: &[],
            comparisons: &[],
            agent,
            observer: &mut (),
            mirrored: store.as_ref().map(|own| own.variables).filter(|own| !own.mirrors.is_empty()),
            store: store.as_mut().map(Opened::lend),
            first_part: *first_part + nest.first[0],
            work: *spent,
        };
        *spent = if O::LISTENS {
            let mut shifted: &mut dyn FnMut(Note<'_, _, _>) =
                &mut |note| note.pass_on(nest.first, *observer);
            inner.observed_by(&mut shifted, |host| work(engine, words, host))
        } else {
            inner.observed_by(&mut (), |host| work(engine, words, host))
        };
        store.inspect(|own| nest.copy_out(own.values, (variables, values))).map(drop)
    }

    /// Does `task` with another observer, and gives the work that has been spent by then.
    fn observed_by<P: Observer<G::Condition, G::Action>>(
        self,
        observer: &mut P,
        task: impl FnOnce(&mut dyn Host),
    ) -> usize {
        let Self { conditions, actions, agent, mut store, mirrored, first_part, work, .. } = self;
        let (tests, comparisons, store) = (&[], &[], store.as_mut().map(Opened::lend));
        let mut host = Game::<G, P, true> {
            conditions,
            actions,
            tests,
            comparisons,
            agent,
            observer,
            store,
            mirrored,
            first_part,
            work,
        };
        task(&mut host);
        host.work
    }

    /// The turn of the action that stands for an inner brain.
    #[cold]
    #[inline(never)]
    fn run_inner(&mut self, action: usize, turn: &mut Turn) -> Status {
        let (nest, host) = (nest_of(action).expect("it is no action of the game's"), self.as_dyn());
        host.tick_inner(nest, &mut turn.left);
        host.take_inner_status(nest)
    }

    #[inline(always)]
    fn ask(&mut self, site: Site, condition: &G::Condition) -> bool {
        let value = self.call(site, |agent, context| agent.check_with(condition, context));
        self.observer.note(Note::Checked { site, condition, value });
        value
    }
}

impl<G: Agent, O: Observer<G::Condition, G::Action>, const STORE: bool> Host
    for Game<'_, G, O, STORE>
{
    #[inline(always)]
    fn as_dyn(&mut self) -> &mut dyn Host {
        self
    }

    #[inline(always)]
    fn is_observed(&self) -> bool {
        O::LISTENS
    }

    #[inline(always)]
    fn has_store(&self) -> bool {
        STORE && self.store.is_some()
    }

    #[inline(always)]
    fn values(&mut self) -> &mut [Value] {
        self.store.as_mut().map_or(&mut [], |own| own.values)
    }

    fn extras(&mut self) -> Option<&mut Extras> {
        self.store.as_mut()?.extras.as_deref_mut()
    }

    fn within(&mut self, nest: usize, work: Within<'_>) {
        if STORE {
            self.enter(nest, work);
        }
    }

    fn first_part(&self) -> usize {
        self.first_part
    }

    #[inline(always)]
    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        self.agent.chooser()
    }

    fn spend(&mut self, work: usize) -> bool {
        let was_within = self.work <= WORK_PER_TICK;
        self.work = self.work.saturating_add(work);
        if was_within && self.work > WORK_PER_TICK {
            self.observer.note(Note::Refused { site: Site::Part(0), why: Refusal::TooMuchWork });
        }
        self.work <= WORK_PER_TICK
    }

    #[inline(always)]
    fn follow(&mut self, (mut at, floor): (Link, Link), site: fn(usize) -> Site) -> Link {
        while at >= floor {
            if let Some(Test { asks, owner, next }) = self.tests.get(at.index()) {
                at = next[usize::from(self.ask(site(*owner as usize), asks))];
            } else if STORE
                && !O::LISTENS
                && at.plain() >= floor
                && let Some(Test { asks, next, .. }) = self.comparisons.get(at.plain().index())
                && let Some(is_in_range) = asks.is_in_range(self.values())
            {
                // Variables seldom change, so a branch that is predicted beats waiting for the value.
                at = if is_in_range {
                    core::hint::cold_path();
                    next[1]
                } else {
                    next[0]
                };
            } else {
                break;
            }
        }
        at
    }

    #[inline(always)]
    fn check(&mut self, site: Site, condition: usize) -> bool {
        self.ask(site, &self.conditions[condition])
    }

    fn score(&mut self, site: Site, condition: usize) -> f32 {
        let condition = &self.conditions[condition];
        let score = self.agent.score(condition);
        self.observer.note(Note::Checked { site, condition, value: score > 0.0 });
        self.observer.note(Note::Scored { site, condition, score });
        score
    }

    fn value(&mut self, site: Site, condition: usize) -> Value {
        let condition = &self.conditions[condition];
        self.call(site, |agent, context| agent.value(condition, context))
    }

    fn set_value(&mut self, condition: usize, value: Value) -> bool {
        self.conditions.get(condition).is_some_and(|own| self.agent.set_value(own, value))
    }

    #[inline(always)]
    fn run(&mut self, part: usize, action: usize, turn: &mut Turn) -> Status {
        if STORE && action >= self.actions.len() {
            let mut host = self.copy();
            let status = host.run_inner(action, turn);
            self.work = host.work;
            return status;
        }
        let (action, first) = (&self.actions[action], turn.is_first());
        let status = self.call(Site::Part(part), |agent, own| agent.run_with(action, turn, own));
        self.observer.note(Note::Ran { part, action, first, status });
        status
    }

    #[inline(always)]
    fn halt(&mut self, part: usize, action: usize) {
        if STORE && action >= self.actions.len() {
            // A damaged blueprint may name any action.
            let nests = self.extras().map_or(0, |own| own.inner.len());
            let nest = nest_of(action).filter(|&nest| nest < nests);
            return nest.into_iter().for_each(|nest| self.copy().as_dyn().suspend_inner(nest));
        }
        let action = &self.actions[action];
        self.call(Site::Part(part), |agent, context| agent.halt_with(action, context));
        self.observer.note(Note::Halted { part, action });
    }

    fn perform(&mut self, site: Site, action: usize) {
        let store = self.store.as_ref().filter(|_| STORE);
        let has_ports =
            store.is_some_and(|own| own.variables.performs_with_ports.contains(&action));
        let Some(action) = self.actions.get(action) else { return };
        self.call(site, |agent, context| {
            context.has_ports = has_ports;
            agent.perform_with(action, context);
        });
        self.observer.note(Note::Performed { site, action });
    }

    #[inline(always)]
    fn note(&mut self, note: Note<'_, Infallible, Infallible>) {
        self.observer.note(note.without_leaves());
    }
}
