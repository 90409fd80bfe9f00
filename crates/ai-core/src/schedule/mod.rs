//! Ticking only the agents that have something to do.
//!
//! This file decides whose turn it is. `turn` plays one agent's turn, `witness` stands between its
//! brain and the game meanwhile, and `queues` holds those that are due and those that sleep.

mod queues;
mod turn;
mod witness;

use alloc::{string::String, vec::Vec};
use core::{fmt, hint::black_box, ops::Range, time::Duration};

use crate::{Agent, Brain, RunState, Status, WrongState, engine::nanos};
use queues::{Alarms, DueSet};
use turn::{Frame, Sleeper};

/// So many agents are fetched from memory together.
const BATCH: usize = 32;

/// Says which of many agents need a tick, so that the others cost nothing.
///
/// An agent *sleeps* when its actions [say so](crate::Turn::sleep) and its brain only waits. It has its
/// next turn at its deadline, or when the game [wakes](Self::wake) it. Agents are known by number, and
/// the game keeps them, their states and their brains.
///
/// ```
/// # use ai_core::{Agent, Brain, Scheduler, ScheduleError};
/// # use std::time::Duration;
/// fn think<B: Brain, G: Agent<Condition = B::Condition, Action = B::Action>>(
///     schedule: &mut Scheduler,
///     brain: &B,
///     crowd: &mut [(B::State, G)],
///     dt: Duration,
/// ) -> Result<(), ScheduleError> {
///     schedule.begin_frame(dt);
///     while let Some(number) = schedule.next_due() {
///         let (state, agent) = &mut crowd[number];
///         schedule.tick(number, brain, state, agent)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Scheduler {
    frame: Frame,
    agents: Vec<Sleeper>,
    /// Those of the agents that have one.
    periods: Vec<u64>,
    /// The numbers of those that have been removed.
    free: Vec<usize>,
    /// These may be due. An alarm puts an agent here whether or not it still needs that.
    due: DueSet,
    /// The numbers of the last batch.
    fetched: Range<usize>,
    alarms: Alarms,
    budget: usize,
    /// What is left of it in this frame.
    turns_left: usize,
    is_checking: bool,
    spare: [RunState; 2],
}

/// What went wrong in a [scheduled tick](Scheduler::tick).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScheduleError {
    /// The state belongs to another brain.
    WrongState,
    /// No agent has this number.
    NoSuchAgent(usize),
    /// The [checking mode](Scheduler::set_checking) has found an agent that had something to do, and
    /// would have slept through it. The agent has had its turn.
    #[non_exhaustive]
    ForgottenWakeUp {
        /// Its number.
        agent: usize,
        /// The node or the state whose action it started, halted or went on with, if there was one.
        part: Option<String>,
    },
}

impl Default for Scheduler {
    fn default() -> Self {
        Self::new()
    }
}

impl Scheduler {
    /// One with no agents and no budget.
    pub fn new() -> Self {
        Self {
            frame: Frame::default(),
            agents: Vec::new(),
            periods: Vec::new(),
            free: Vec::new(),
            due: DueSet::default(),
            fetched: 0..0,
            alarms: Alarms::default(),
            budget: usize::MAX,
            turns_left: 0,
            is_checking: false,
            spare: [0; 2].map(RunState::zeroed),
        }
    }

    /// Adds an agent, whose time begins with its first turn, and gives its number. Numbers count from
    /// 0, and those of removed agents are given again.
    pub fn add(&mut self) -> usize {
        let number = self.free.pop().unwrap_or(self.agents.len());
        match self.agents.get_mut(number) {
            Some(old) => *old = Sleeper::NEW,
            None => self.agents.push(Sleeper::NEW),
        }
        self.due.insert(number);
        number
    }

    /// Gives an agent no more turns. It does not [halt](Brain::halt) its actions.
    pub fn remove(&mut self, agent: usize) {
        if self.has(agent) {
            self.agents[agent] = Sleeper::REMOVED;
            self.due.remove(agent);
            self.free.push(agent);
        }
    }

    #[inline]
    fn has(&self, agent: usize) -> bool {
        self.agents.get(agent).is_some_and(|own| !own.is_removed)
    }

    /// Says that something has changed for an agent: a condition, a variable, an event that has been
    /// posted, or whatever a sleeping action waits for. It then has its next turn as if it were awake.
    /// What its own turn has changed needs no call.
    #[inline]
    pub fn wake(&mut self, agent: usize) {
        if self.has(agent) {
            self.agents[agent].is_woken = true;
            self.plan(agent);
        }
    }

    /// [Wakes](Self::wake) everyone: when night falls, say, or a brain has been edited.
    pub fn wake_all(&mut self) {
        (0..self.agents.len()).for_each(|agent| self.wake(agent));
    }

    /// Gives an agent at most one turn in each `period`, as suits one that is far away. Zero, the
    /// default, is every frame. Agents with one period are spread over its frames.
    ///
    /// A turn makes up for all the time since the last, in as few ticks as keep its brain's timing.
    pub fn set_period(&mut self, agent: usize, period: Duration) {
        if !self.has(agent) {
            return;
        }
        self.agents[agent].has_period = !period.is_zero();
        if !period.is_zero() {
            self.periods.resize(self.agents.len(), 0);
            self.periods[agent] = nanos(period);
        }
        self.plan(agent);
    }

    /// Limits the turns in a frame. Those who are left over come first in the next, and lose no time.
    ///
    /// For a budget of milliseconds, stop asking for the [next](Self::next_due) when they are used up.
    pub fn set_budget(&mut self, turns: Option<usize>) {
        self.budget = turns.unwrap_or(usize::MAX);
    }

    /// In the checking mode, sleeping agents are ticked too, and a tick in which one of them does
    /// something is an [error](ScheduleError::ForgottenWakeUp). It is for tests and debug builds.
    pub fn set_checking(&mut self, is_checking: bool) {
        self.is_checking = is_checking;
        (0..self.agents.len()).for_each(|agent| self.plan(agent));
    }

    /// Lets `dt` pass, which is the length of the frame.
    pub fn begin_frame(&mut self, dt: Duration) {
        self.frame.advance(nanos(dt));
        self.turns_left = self.budget;
        self.fetched = 0..0;
        self.alarms.ring_until(self.frame.end, |agent| self.due.insert(agent));
        self.due.begin_round();
    }

    /// The next agent to [tick](Self::tick) in this frame. They come in the order of their numbers,
    /// so one that is woken by an earlier one has its turn in the same frame.
    #[inline]
    pub fn next_due(&mut self) -> Option<usize> {
        self.next_due_with(|_| ())
    }

    /// The same for a crowd that is too large for the processor's caches. `fetch` is called for a few
    /// dozen agents at once, just before their turns, and should return some small field of each. The
    /// processor then waits for their memory once, and not once for each.
    #[inline]
    pub fn next_due_with<T>(&mut self, mut fetch: impl FnMut(usize) -> T) -> Option<usize> {
        while self.turns_left > 0 {
            let agent = self.due.next()?;
            if !self.fetched.contains(&agent) {
                for soon in self.due.from(agent).take(BATCH) {
                    black_box((self.agents[soon].reached, fetch(soon)));
                    self.fetched = agent..soon + 1;
                }
            }
            if self.next_turn(agent) <= self.frame.end {
                self.turns_left -= 1;
                return Some(agent);
            }
            self.plan(agent);
        }
        None
    }

    /// Brings the agent with this `number` to the end of the frame, and gives its brain's status.
    /// `None` if it is there already.
    ///
    /// It need not be due. The clocks of a sleeping agent's state stand still, so tick it before you
    /// save that state, patch it, halt it or [send](Brain::send_event) it an event.
    #[inline]
    pub fn tick<B, G>(
        &mut self,
        number: usize,
        brain: &B,
        state: &mut B::State,
        agent: &mut G,
    ) -> Result<Option<Status>, ScheduleError>
    where
        B: Brain,
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        if !self.has(number) {
            return Err(ScheduleError::NoSuchAgent(number));
        }
        let (frame, own) = (self.frame, &mut self.agents[number]);
        if own.reached == frame.end && frame.start < frame.end {
            return Ok(None);
        }
        let would_sleep = self.is_checking && own.sleeps_through(frame);
        let had_work =
            would_sleep.then(|| own.idle_until((brain, state, agent), &mut self.spare).is_none());
        let asleep_until = own.asleep_until();
        let (status, busy_part) = own.take_turn(frame, (brain, state, agent), &mut self.spare)?;
        let is_restless = own.asleep_until() < asleep_until;
        self.plan(number);
        match had_work {
            Some(had_work) if had_work || is_restless || busy_part.is_some() => {
                let name = |part| brain.outline().name(crate::Site::Part(part));
                Err(ScheduleError::ForgottenWakeUp { agent: number, part: busy_part.map(name) })
            }
            _ => Ok(Some(status)),
        }
    }

    /// Whether an agent will have no turn until its deadline, unless it is woken.
    pub fn is_asleep(&self, agent: usize) -> bool {
        self.has(agent) && self.agents[agent].sleeps_through(self.frame)
    }

    #[inline]
    fn next_turn(&self, agent: usize) -> u64 {
        self.agents[agent].next_turn(agent, &self.periods, self.is_checking)
    }

    /// Makes `agent` due, or sets its alarm.
    #[inline]
    fn plan(&mut self, agent: usize) {
        let time = self.next_turn(agent);
        if time <= self.frame.end {
            return self.due.insert(agent);
        }
        self.due.remove(agent);
        // A later alarm is set when the earlier rings, so that an agent never has many.
        let own = &mut self.agents[agent];
        if time < u64::MAX && (time < own.alarm || own.alarm <= self.frame.end) {
            own.alarm = time;
            self.alarms.set(time, agent);
        }
    }
}

impl From<WrongState> for ScheduleError {
    fn from(_: WrongState) -> Self {
        Self::WrongState
    }
}

impl fmt::Display for ScheduleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongState => WrongState.fmt(out),
            Self::NoSuchAgent(agent) => write!(out, "the schedule has no agent {agent}"),
            Self::ForgottenWakeUp { agent, part } => {
                write!(out, "agent {agent} was asleep and had something to do")?;
                part.iter().try_for_each(|part| write!(out, " in `{part}`"))?;
                out.write_str("; call `wake` when anything that it depends on changes")
            }
        }
    }
}

impl core::error::Error for ScheduleError {}
