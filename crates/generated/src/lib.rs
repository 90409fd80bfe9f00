//! Random brains of every kind as generated code, in a crate that has neither `std` nor `unsafe`.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod typed;

use alloc::boxed::Box;

use ai_bt::{
    data::Event, Brain, Generated, GeneratedState, Leaf, PostError, RunState, Status, Turn,
};
use ai_core::generated::Code;
use properties::{custom_nodes, Gambler};
pub use typed::*;

include!(concat!(env!("OUT_DIR"), "/brains.rs"));

/// One agent of a generated brain, whichever that is.
pub trait Replica {
    /// As [`Brain::tick_with`], with no observer.
    fn tick(&mut self, agent: &mut Gambler, turn: &mut Turn) -> Status;
    /// As [`Brain::send_event`].
    fn send(&mut self, agent: &mut Gambler, event: &Event<()>) -> Result<Status, PostError>;
    /// As [`Brain::post_event`].
    fn post(&mut self, event: &Event<()>) -> Result<(), PostError>;
    /// As [`Brain::halt`].
    fn halt(&mut self, agent: &mut Gambler);
    /// Its state, as the interpreter has it.
    fn state(&self) -> RunState;
    /// Goes on from a state of the interpreter's.
    fn set_state(&mut self, state: RunState);
}

impl<K: Code<Condition = Leaf, Action = Leaf>> Replica for GeneratedState<K> {
    fn tick(&mut self, agent: &mut Gambler, turn: &mut Turn) -> Status {
        Generated::new().tick_with(self, agent, turn, &mut ()).expect("its type says whose it is")
    }

    fn send(&mut self, agent: &mut Gambler, event: &Event<()>) -> Result<Status, PostError> {
        Generated::new().send_event(self, agent, event, ())
    }

    fn post(&mut self, event: &Event<()>) -> Result<(), PostError> {
        Generated::new().post_event(self, event, ())
    }

    fn halt(&mut self, agent: &mut Gambler) {
        Generated::new().halt(self, agent).expect("its type says whose it is");
    }

    fn state(&self) -> RunState {
        self.into()
    }

    fn set_state(&mut self, state: RunState) {
        *self = state.try_into().expect("both brains have one mark");
    }
}
