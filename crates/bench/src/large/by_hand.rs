//! The large brain as a `match` for each layer.

use super::*;
use crate::yardsticks::ByHand;

#[derive(Clone, Default)]
pub struct Layers([Layer; 3]);

impl ByHand for Layers {
    #[inline]
    fn tick(&mut self, body: &mut impl Acts) {
        (0..).zip(&mut self.0).for_each(|(index, layer)| layer.tick(body, index));
    }
}

#[derive(Clone, Copy, Default)]
struct Layer {
    routine: u8,
    step: u8,
    waited: u8,
    acted: bool,
}

impl Layer {
    #[inline]
    fn tick(&mut self, body: &mut impl Acts, layer: u8) {
        let routine = top(body, layer);
        if routine != self.routine {
            *self = Self { routine, ..Self::default() };
        }
        // A timeout uses up its last tick, so the wait after it starts in the next.
        let mut time = 1;
        loop {
            let mut act = |nth| body.act(layer.into(), action(routine, nth));
            let done = match self.step {
                0 | 1 => act(0),
                2 if act(1) => true,
                2 => {
                    (self.waited, time) = (self.waited + 1, 0);
                    self.waited == PATIENCE
                }
                3 => {
                    self.acted = self.acted || act(2);
                    self.waited = WAIT.min(self.waited + time);
                    self.acted && self.waited == WAIT && !body.holds(NEVER)
                }
                _ => act(3),
            };
            if !done {
                return;
            }
            *self = Self { routine, step: (self.step + 1) % 5, ..Self::default() };
            if self.step == 0 {
                return;
            }
        }
    }
}
