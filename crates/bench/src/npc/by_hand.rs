//! The NPC as an enum and a `match`.

use super::*;
use crate::yardsticks::ByHand;

#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Choose,
    Run,
    Hide,
    Approach,
    Attack,
    Recover,
    Fetch,
    Eat,
    Sneak,
    Listen,
    Dismiss,
    Pick,
    Walk,
    Rest,
}

/// The branch of each step.
const BRANCH: [u8; 14] = [u8::MAX, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4];

#[derive(Clone, Default)]
pub struct Brain {
    step: Step,
    waited: u8,
}

impl ByHand for Brain {
    #[inline]
    fn tick(&mut self, body: &mut impl Acts) {
        let top = top(body);
        if top != BRANCH[self.step as usize] {
            self.waited = 0;
            self.step = match top {
                0 => Step::Run,
                1 if body.holds(IN_RANGE) => Step::Attack,
                1 => Step::Approach,
                2 => Step::Fetch,
                3 => Step::Sneak,
                _ => Step::Pick,
            };
        }
        loop {
            let (done, next) = match self.step {
                Step::Choose => return,
                Step::Run => (body.act(0, RUN), Step::Hide),
                Step::Hide => (self.wait(HIDE), Step::Choose),
                Step::Approach => (body.act(0, APPROACH), Step::Attack),
                Step::Attack => (body.act(0, ATTACK), Step::Recover),
                Step::Recover => (self.wait(RECOVER), Step::Choose),
                Step::Fetch => (body.act(0, FETCH), Step::Eat),
                Step::Eat => (body.act(0, EAT), Step::Choose),
                Step::Sneak => (body.act(0, SNEAK), Step::Listen),
                Step::Listen => (self.wait(LISTEN), Step::Dismiss),
                Step::Dismiss => (body.act(0, DISMISS), Step::Choose),
                Step::Pick => (body.act(0, PICK), Step::Walk),
                Step::Walk => (body.act(0, WALK), Step::Rest),
                Step::Rest => (self.wait(REST), Step::Choose),
            };
            if !done {
                return;
            }
            (self.step, self.waited) = (next, 0);
        }
    }
}

impl Brain {
    fn wait(&mut self, ticks: u8) -> bool {
        self.waited += 1;
        self.waited == ticks
    }
}
