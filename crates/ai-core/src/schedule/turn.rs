//! One agent's turn: the time that it has slept, and then the ticks that it is owed.
//!
//! Nothing here knows a tree from a chart. To learn whether an agent may sleep, its brain *rehearses*
//! the next tick on a copy of its state. If that starts and halts nothing and only winds the
//! clocks, so will every tick until a fact changes or a deadline comes.

use core::time::Duration;

use super::witness::{Deeds, Witness};
use crate::{
    Agent, Brain, RunState, Status, Turn, WrongState,
    engine::{mix, nanos},
    limits::STEPS_PER_TICK,
};

/// The frame that is being played. All times here are nanoseconds since the schedule was made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub start: u64,
    pub end: u64,
    /// The length of the last frame that had any. Earlier frames are taken to have been as long.
    length: u64,
}

impl Frame {
    pub fn advance(&mut self, dt: u64) {
        // The very last nanosecond stands for "never".
        (self.start, self.end) = (self.end, self.end.saturating_add(dt).min(u64::MAX - 1));
        self.length = if dt > 0 { dt } else { self.length };
    }

    /// The end of the frame in which `time` falls, or of this one if that comes first.
    #[inline]
    fn end_after(self, time: u64) -> u64 {
        if time > self.start { self.end } else { time + (self.start - time) % self.length.max(1) }
    }

    /// The start of that frame.
    #[inline]
    fn start_before(self, time: u64) -> u64 {
        if time > self.start {
            self.start
        } else {
            self.end_after(time).saturating_sub(self.length)
        }
    }
}

/// What the schedule keeps of one agent. In a crowd, fetching it takes longer than a turn, so it is kept
/// to half a cache line.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Sleeper {
    /// The time that its run state has got to, or [`NOT_YET`].
    pub reached: u64,
    /// The earliest time that one of its running actions has named, or that its brain has if it is asleep.
    deadline: u64,
    /// The time of the last alarm that it has set, which may have rung.
    pub alarm: u64,
    /// How many actions went on running in its last tick.
    running: u16,
    /// Whether that tick did something, and all of it at once.
    was_instant: bool,
    is_asleep: bool,
    pub has_period: bool,
    pub is_woken: bool,
    pub is_removed: bool,
}

const NOT_YET: u64 = u64::MAX;

/// A brain, and an agent with its state.
type Thinker<'a, B, G> = (&'a B, &'a mut <B as Brain>::State, &'a mut G);

impl Sleeper {
    pub const NEW: Self = Self {
        reached: NOT_YET,
        deadline: u64::MAX,
        alarm: u64::MAX,
        running: 0,
        was_instant: false,
        is_asleep: false,
        has_period: false,
        is_woken: false,
        is_removed: false,
    };
    pub const REMOVED: Self = Self { is_removed: true, ..Self::NEW };

    /// It has nothing to do in the frames that end before this.
    #[inline]
    pub fn asleep_until(&self) -> u64 {
        if self.is_asleep { self.deadline } else { 0 }
    }

    /// Whether it has nothing to do in `frame`, as far as it has been told.
    #[inline]
    pub fn sleeps_through(&self, frame: Frame) -> bool {
        !self.is_woken && self.asleep_until() > frame.end
    }

    /// It is due in the first frame that ends at this time or later. `periods` has that of each agent.
    #[inline]
    pub fn next_turn(&self, number: usize, periods: &[u64], is_checking: bool) -> u64 {
        let earliest = if self.is_woken || is_checking { 0 } else { self.asleep_until() };
        if self.is_removed {
            u64::MAX
        } else if !self.has_period || self.reached == NOT_YET {
            earliest
        } else {
            let (earliest, period) = (earliest.max(self.reached + 1), periods[number]);
            let (past, phase) = (earliest % period, mix(number as u64) % period);
            earliest.saturating_add(if past <= phase {
                phase - past
            } else {
                period - (past - phase)
            })
        }
    }

    /// Brings it to the end of `frame`. Gives its status, and a part whose action did more than sleep on.
    #[inline]
    pub fn take_turn<B, G>(
        &mut self,
        frame: Frame,
        (brain, state, agent): Thinker<'_, B, G>,
        spare: &mut [RunState; 2],
    ) -> Result<(Status, Option<usize>), WrongState>
    where
        B: Brain,
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        if self.reached == NOT_YET {
            self.reached = frame.start;
        }
        let mut ticks = 0;
        loop {
            if self.asleep_until() > self.reached {
                let slept = frame.start_before(self.deadline).saturating_sub(self.reached);
                brain.pass_time(state, Duration::from_nanos(slept))?;
                self.reached += slept;
            }
            ticks += 1;
            let end = match self.reached < frame.start && ticks < STEPS_PER_TICK {
                true => self.end_of_late_tick(frame, (brain, state, agent), spare),
                false => frame.end,
            };
            let mut witness = Witness::<_, false>::new(agent);
            let turn = &mut Turn::new(true, 0, end - self.reached);
            let status = brain.tick_with(state, &mut witness, turn, &mut ())?;
            let Deeds { running, due, is_awake, has_acted, has_taken_time, busy_part } =
                witness.deeds;
            (self.reached, self.running, self.is_woken) = (end, running, false);
            self.deadline = end.saturating_add(due);
            self.was_instant = has_acted && !has_taken_time;
            let idle = if is_awake { None } else { self.idle_until((brain, state, agent), spare) };
            (self.is_asleep, self.deadline) = (idle.is_some(), idle.unwrap_or(self.deadline));
            if end == frame.end {
                return Ok((status, busy_part));
            }
        }
    }

    /// How far the next tick may go. A loop waits for the next tick before it begins again, so a long
    /// tick must not pass a deadline, nor begin with something new whose deadlines are not known yet.
    #[inline(never)]
    fn end_of_late_tick<B, G>(
        &self,
        frame: Frame,
        thinker: Thinker<'_, B, G>,
        spare: &mut [RunState; 2],
    ) -> u64
    where
        B: Brain,
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        // What it would only do afresh in every frame, it does once.
        let goes_on = self.rehearse(thinker, spare).filter(|own| !own.1 || self.was_instant);
        frame.end_after(goes_on.map_or(0, |own| own.0).max(self.reached + 1))
    }

    /// The time until which its ticks would only let time pass, as the facts are now. `None` if the next
    /// would do more.
    #[inline]
    pub fn idle_until<B, G>(
        &self,
        thinker: Thinker<'_, B, G>,
        spare: &mut [RunState; 2],
    ) -> Option<u64>
    where
        B: Brain,
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.rehearse(thinker, spare).filter(|own| !own.1).map(|own| own.0)
    }

    /// Its next deadline, and whether each tick until then would start, halt or perform something. `None`
    /// if the next tick would not end where it began.
    #[inline]
    fn rehearse<B, G>(
        &self,
        (brain, state, agent): Thinker<'_, B, G>,
        spare: &mut [RunState; 2],
    ) -> Option<(u64, bool)>
    where
        B: Brain,
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        let mut witness = Witness::<_, true>::new(agent);
        let time = nanos(brain.rehearse(state, &mut witness, spare)?);
        let deadline = self.reached.saturating_add(time).min(self.deadline);
        (witness.deeds.running == self.running).then_some((deadline, witness.deeds.has_acted))
    }
}
