//! Beginning the recorder's frames, and stopping virtual time while the debugger holds the game.
//!
//! `Time<Virtual>` is paused only while Bevy advances it. So the game's systems see and set only
//! their own pause, and neither pause can undo the other.

use std::{mem, time::Duration};

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

use super::BrainDebugger;

#[derive(Debug)]
pub(super) struct Clock {
    /// Whether a frame of the recorder is a fixed step.
    is_fixed: bool,
    /// Whether the recorder has begun a frame whose fixed step has yet to run.
    awaits_step: bool,
    pub is_held: bool,
    /// Whether the pause of `Time<Virtual>` is ours.
    has_paused: bool,
}

impl Clock {
    pub fn new(is_fixed: bool) -> Self {
        Self { is_fixed, awaits_step: false, is_held: false, has_paused: false }
    }
}

impl BrainDebugger {
    fn try_next_frame(&mut self) {
        self.clock.is_held = !self.recorder.begin_frame_unless_paused();
        self.clock.awaits_step = self.clock.is_fixed && !self.clock.is_held;
    }
}

pub(super) fn begin_frame(mut debugger: ResMut<BrainDebugger>, mut time: ResMut<Time<Virtual>>) {
    // No fixed step comes in the game's own pause, and only a new frame serves the debugger.
    if !debugger.clock.awaits_step || time.is_paused() || time.relative_speed_f64() == 0.0 {
        debugger.try_next_frame();
    }
    if debugger.clock.is_held && !time.is_paused() {
        time.pause();
        debugger.clock.has_paused = true;
    }
}

pub(super) fn restore_pause(mut debugger: ResMut<BrainDebugger>, mut time: ResMut<Time<Virtual>>) {
    if mem::take(&mut debugger.clock.has_paused) {
        time.unpause();
    }
}

/// A slow frame has several fixed steps. Those that follow a breakpoint or a step are dropped.
pub(super) fn end_fixed_step(mut debugger: ResMut<BrainDebugger>, mut time: ResMut<Time<Fixed>>) {
    debugger.try_next_frame();
    if debugger.clock.is_held {
        let part_of_step = time.overstep().as_nanos() % time.timestep().as_nanos();
        let whole_steps = time.overstep() - Duration::from_nanos_u128(part_of_step);
        time.discard_overstep(whole_steps);
    }
}
