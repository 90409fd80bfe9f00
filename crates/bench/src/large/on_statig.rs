//! The large brain in statig, which has no regions: one flat machine for each layer. The routine is a
//! number, as in the hand-written version, so five states serve all eight.

use statig::prelude::*;

use super::*;

/// One layer's tick. statig runs one handler for an event, so the event is sent again after a transition.
pub struct Tick<'a> {
    body: &'a mut Body,
    layer: u8,
    top: u8,
    /// A timeout uses up its last tick, so the wait after it starts in the next.
    time: u8,
    again: bool,
}

#[derive(Default)]
struct Layer {
    routine: u8,
    waited: u8,
    acted: bool,
}

#[state_machine(initial = "State::first()")]
impl Layer {
    #[state]
    fn first(&mut self, context: &mut Tick<'_>, event: &()) -> Outcome<State> {
        let () = event;
        self.step(context, |own, tick| own.act(tick, 0), Some(State::repeated()))
    }

    #[state]
    fn repeated(&mut self, context: &mut Tick<'_>) -> Outcome<State> {
        self.step(context, |own, tick| own.act(tick, 0), Some(State::timed()))
    }

    #[state]
    fn timed(&mut self, context: &mut Tick<'_>) -> Outcome<State> {
        let work = |own: &mut Self, tick: &mut Tick<'_>| {
            own.act(tick, 1) || {
                (own.waited, tick.time) = (own.waited + 1, 0);
                own.waited == PATIENCE
            }
        };
        self.step(context, work, Some(State::both()))
    }

    #[state]
    fn both(&mut self, context: &mut Tick<'_>) -> Outcome<State> {
        let work = |own: &mut Self, tick: &mut Tick<'_>| {
            own.acted = own.acted || own.act(tick, 2);
            own.waited = WAIT.min(own.waited + tick.time);
            own.acted && own.waited == WAIT && !tick.body.holds(NEVER)
        };
        self.step(context, work, Some(State::last()))
    }

    #[state]
    fn last(&mut self, context: &mut Tick<'_>) -> Outcome<State> {
        self.step(context, |own, tick| own.act(tick, 3), None)
    }
}

impl Layer {
    #[inline]
    fn act(&self, tick: &mut Tick<'_>, nth: u8) -> bool {
        tick.body.act(tick.layer.into(), action(self.routine, nth))
    }

    /// With no `next`, the next tick begins the routine again.
    #[inline]
    fn step(
        &mut self,
        tick: &mut Tick<'_>,
        work: impl FnOnce(&mut Self, &mut Tick<'_>) -> bool,
        next: Option<State>,
    ) -> Outcome<State> {
        let next = match tick.top == self.routine {
            true if work(self, tick) => next,
            true => return Handled,
            false => Some(State::first()),
        };
        (*self, tick.again) = (Self { routine: tick.top, ..Self::default() }, next.is_some());
        Transition(next.unwrap_or(State::first()))
    }
}

pub(super) fn build() -> Box<dyn Population> {
    let machine = |_| {
        let mut unused = Tick { body: &mut Body::new(0), layer: 0, top: 0, time: 0, again: false };
        Layer::default().uninitialized_state_machine().init_with_context(&mut unused)
    };
    population(
        move || [0; 3].map(machine),
        |agents| {
            for (machines, body) in agents {
                body.sense(INPUTS);
                for (layer, machine) in (0..).zip(machines) {
                    let mut tick =
                        Tick { top: top(body, layer), body, layer, time: 1, again: true };
                    while std::mem::take(&mut tick.again) {
                        machine.handle_with_context(&(), &mut tick);
                    }
                }
            }
        },
    )
}
