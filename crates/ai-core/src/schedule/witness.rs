//! What stands between a brain and its agent in a scheduled tick, to see what the actions do.

use crate::{
    Agent, Status, Turn,
    data::{Context, Value},
};

/// What the actions have done in one tick.
#[derive(Clone, Copy)]
pub(super) struct Deeds {
    /// How many go on running.
    pub running: u16,
    /// The nanoseconds after the tick at which the first of those is due.
    pub due: u64,
    /// Whether one of those has not said that it sleeps.
    pub is_awake: bool,
    /// Whether one has ended or been performed, or one of the game's variables has been written.
    pub has_acted: bool,
    /// Whether one that has ended was running before, or has spent time.
    pub has_taken_time: bool,
    /// The last part whose action has done more than sleep on.
    pub busy_part: Option<usize>,
}

/// In a `REHEARSAL` the agent is only asked. An action that is running goes on, and one that starts
/// succeeds, so that the brain shows the timers which lie beyond it.
pub(super) struct Witness<'a, G, const REHEARSAL: bool> {
    agent: &'a mut G,
    pub deeds: Deeds,
}

impl<'a, G: Agent, const REHEARSAL: bool> Witness<'a, G, REHEARSAL> {
    #[inline(always)]
    pub fn new(agent: &'a mut G) -> Self {
        let (is_awake, has_acted, has_taken_time) = (false, false, false);
        let deeds = Deeds {
            running: 0,
            due: u64::MAX,
            is_awake,
            has_acted,
            has_taken_time,
            busy_part: None,
        };
        Self { agent, deeds }
    }

    #[inline(always)]
    fn note_act(&mut self, context: &Context<'_>) {
        self.deeds.has_acted = true;
        self.deeds.busy_part = Some(context.node()).filter(|&own| own != usize::MAX);
    }
}

impl<G: Agent, const REHEARSAL: bool> Agent for Witness<'_, G, REHEARSAL> {
    type Condition = G::Condition;
    type Action = G::Action;

    #[inline(always)]
    fn check(&self, condition: &G::Condition) -> bool {
        self.agent.check(condition)
    }

    #[inline(always)]
    fn check_with(&self, condition: &G::Condition, context: &Context<'_>) -> bool {
        self.agent.check_with(condition, context)
    }

    fn score(&self, condition: &G::Condition) -> f32 {
        self.agent.score(condition)
    }

    fn value(&self, variable: &G::Condition, context: &Context<'_>) -> Value {
        self.agent.value(variable, context)
    }

    fn run(&mut self, action: &G::Action, turn: &mut Turn) -> Status {
        self.run_with(action, turn, &mut Context::none())
    }

    #[inline(always)]
    fn run_with(
        &mut self,
        action: &G::Action,
        turn: &mut Turn,
        context: &mut Context<'_>,
    ) -> Status {
        let (first, left) = (turn.first, turn.left);
        let status = match REHEARSAL {
            true if first => Status::Success,
            true => Status::Running,
            false => self.agent.run_with(action, turn, context),
        };
        if status == Status::Running {
            self.deeds.running = self.deeds.running.wrapping_add(1);
            self.deeds.due = self.deeds.due.min(turn.due);
            self.deeds.is_awake |= !turn.sleeps;
            if first || !turn.sleeps {
                self.deeds.busy_part = Some(context.node());
            }
        } else {
            self.note_act(context);
            self.deeds.has_taken_time |= !first || turn.left < left;
        }
        status
    }

    fn halt(&mut self, action: &G::Action) {
        self.halt_with(action, &mut Context::none());
    }

    #[inline(always)]
    fn halt_with(&mut self, action: &G::Action, context: &mut Context<'_>) {
        self.note_act(context);
        self.deeds.has_taken_time = true;
        if !REHEARSAL {
            self.agent.halt_with(action, context);
        }
    }

    fn perform(&mut self, action: &G::Action) {
        self.perform_with(action, &mut Context::none());
    }

    fn perform_with(&mut self, action: &G::Action, context: &mut Context<'_>) {
        self.note_act(context);
        if !REHEARSAL {
            self.agent.perform_with(action, context);
        }
    }

    fn set_value(&mut self, variable: &G::Condition, value: Value) -> bool {
        self.deeds.has_acted = true;
        REHEARSAL || self.agent.set_value(variable, value)
    }

    fn renumber(&mut self, moves: &[(usize, usize)]) {
        if !REHEARSAL {
            self.agent.renumber(moves);
        }
    }
}
