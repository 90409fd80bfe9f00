//! A town of the NPCs, most of whom are in the middle of something long.
//!
//! An action lasts 5 to 17 seconds and has work only when it starts and when it ends. In each tick an
//! input flips for one in a thousand.

use ai_bt::{Agent, Brain, Scheduler, Status, Turn};

use crate::{
    Contender, Population,
    brains::{Deed, TICK},
    generated::{NpcChart, NpcTree},
    npc::{self, INPUTS},
    world::Acts,
    yardsticks::ByHand,
};

/// Every version. The first is the yardstick: it visits everyone in every tick. The next two are generated code.
pub const CONTENDERS: [Contender; 5] = [
    Contender { engine: "hand-written", build: || town(EveryTick) },
    Contender { engine: "ai-bt-scheduled", build: || scheduled(NpcTree::new()) },
    Contender { engine: "ai-fsm-scheduled", build: || scheduled(NpcChart::new()) },
    Contender { engine: "ai-bt-scheduled-interpreted", build: || scheduled(npc::tree()) },
    Contender { engine: "ai-fsm-scheduled-interpreted", build: || scheduled(npc::chart()) },
];

/// Ticks before measuring, so that the actions end at all times.
pub const WARM_UP: usize = 200;
const AGENTS_FOR_EACH_FLIP: usize = 1000;

struct Body {
    random: u32,
    inputs: u32,
    /// Its action or 0, and the tick in which that ends.
    doing: u8,
    until: u32,
    checksum: u32,
}

#[inline]
fn roll(random: &mut u32) -> u32 {
    *random ^= *random << 13;
    *random ^= *random >> 17;
    *random ^= *random << 5;
    *random
}

/// A body in one tick.
struct Citizen<'a> {
    body: &'a mut Body,
    now: u32,
}

impl Acts for Citizen<'_> {
    #[inline]
    fn inputs(&self) -> u32 {
        self.body.inputs
    }

    #[inline]
    fn act(&mut self, _: usize, action: u8) -> bool {
        let Self { body, now } = self;
        if body.doing != action {
            // The first action is under way already.
            let ticks = if *now == 1 {
                roll(&mut body.random) % 170
            } else {
                50 + roll(&mut body.random) % 120
            };
            (body.doing, body.until) = (action, *now + 1 + ticks);
        } else if *now < body.until {
            return false;
        } else {
            body.doing = 0;
        }
        body.checksum = body.checksum.wrapping_mul(31).wrapping_add(*now << 8 | u32::from(action));
        body.doing == 0
    }
}

impl Agent for Citizen<'_> {
    type Condition = u8;
    type Action = Deed;

    #[inline]
    fn check(&self, input: &u8) -> bool {
        self.holds(*input)
    }

    #[inline]
    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        if self.act(0, deed.action) {
            Status::Success
        } else {
            turn.sleep(TICK * (self.body.until - self.now))
        }
    }
}

/// A way to have the town think.
trait Thinking: 'static {
    type State;

    fn spawn(&mut self) -> Self::State;
    fn wake(&mut self, _agent: usize) {}
    /// Gives how many have had a turn.
    fn think(&mut self, agents: &mut [(Self::State, Body)], now: u32) -> usize;
}

struct EveryTick;

impl Thinking for EveryTick {
    type State = npc::by_hand::Brain;

    fn spawn(&mut self) -> Self::State {
        Self::State::default()
    }

    fn think(&mut self, agents: &mut [(Self::State, Body)], now: u32) -> usize {
        agents.iter_mut().for_each(|(brain, body)| brain.tick(&mut Citizen { body, now }));
        agents.len()
    }
}

struct Scheduled<B>(B, Scheduler);

impl<B: Brain<Condition = u8, Action = Deed> + 'static> Thinking for Scheduled<B> {
    type State = B::State;

    fn spawn(&mut self) -> B::State {
        self.1.add();
        self.0.spawn()
    }

    fn wake(&mut self, agent: usize) {
        self.1.wake(agent);
    }

    fn think(&mut self, agents: &mut [(B::State, Body)], now: u32) -> usize {
        let (Self(brain, schedule), mut turns) = (self, 0);
        schedule.begin_frame(TICK);
        while let Some(number) =
            schedule.next_due_with(|soon| (agents[soon].0.clone(), agents[soon].1.checksum))
        {
            let (state, body) = &mut agents[number];
            schedule
                .tick(number, brain, state, &mut Citizen { body, now })
                .expect("it is its own state");
            turns += 1;
        }
        turns
    }
}

struct Town<T: Thinking> {
    thinking: T,
    agents: Vec<(T::State, Body)>,
    now: u32,
    random: u32,
    last_turns: usize,
}

fn town(thinking: impl Thinking) -> Box<dyn Population> {
    Box::new(Town { thinking, agents: Vec::new(), now: 0, random: 1, last_turns: 0 })
}

fn scheduled(brain: impl Brain<Condition = u8, Action = Deed> + 'static) -> Box<dyn Population> {
    town(Scheduled(brain, Scheduler::new()))
}

impl<T: Thinking> Population for Town<T> {
    fn reserve(&mut self, agents: usize) {
        self.agents.reserve_exact(agents);
    }

    fn spawn(&mut self, agents: usize) {
        for index in self.agents.len()..agents {
            let random = (index as u32).wrapping_mul(0x9E37_79B9) | 1;
            let body =
                Body { random, inputs: random.rotate_left(13), doing: 0, until: 0, checksum: 0 };
            self.agents.push((self.thinking.spawn(), body));
        }
    }

    fn inline_bytes(&self) -> usize {
        size_of::<T::State>()
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.now += 1;
            for _ in 0..self.agents.len().div_ceil(AGENTS_FOR_EACH_FLIP) {
                let agent = roll(&mut self.random) as usize % self.agents.len();
                self.agents[agent].1.inputs ^= 1 << (roll(&mut self.random) % INPUTS);
                self.thinking.wake(agent);
            }
            self.last_turns = self.thinking.think(std::hint::black_box(&mut self.agents), self.now);
        }
    }

    fn share_ticked(&self) -> f64 {
        self.last_turns as f64 / self.agents.len() as f64
    }

    fn checksum(&self) -> u64 {
        crate::population::digest(self.agents.iter().map(|own| own.1.checksum))
    }
}
