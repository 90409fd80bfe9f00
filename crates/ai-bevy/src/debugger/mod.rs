//! The recorder and the link to the debugger, as a plugin.

mod clock;
mod edits;
mod roster;

use std::{io, net::SocketAddr, path::Path};

use ai_core::{Format, text::Problem};
use ai_debug::Recorder;
use bevy_app::{App, AppExit, First, FixedLast, Last, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_time::TimeSystems;

use crate::{BrainSystems, Leaf, brains::follow_assets};
use clock::Clock;
use roster::Roster;

/// Records the agents of every [`BrainPlugin`](crate::BrainPlugin), and lets the debugger pause
/// the game, set variables and edit brains.
///
/// Add it once, before or after those. By default it opens no socket and no file, and keeps its
/// recording in memory.
#[derive(Debug, Default)]
pub struct BrainDebugPlugin {
    recorder: Recorder,
    address: Option<SocketAddr>,
    is_fixed: bool,
}

impl BrainDebugPlugin {
    /// Lets a debugger on this machine attach at `port`: usually [`PORT`](ai_debug::PORT), or 0
    /// for any that is free.
    pub fn listen(self, port: u16) -> io::Result<Self> {
        Ok(Self { address: Some(self.recorder.listen(port)?), ..self })
    }

    /// The same at any address, for a game on another device. The link has no password and no
    /// encryption, so whoever reaches it can watch, pause and edit the game.
    pub fn listen_on(self, address: SocketAddr) -> io::Result<Self> {
        Ok(Self { address: Some(self.recorder.listen_on(address)?), ..self })
    }

    /// Adds each frame to a file as it ends. It replaces no file but an earlier recording.
    pub fn write_to(self, path: impl AsRef<Path>) -> Result<Self, Problem> {
        self.recorder.write_to(path).map(|()| self)
    }

    /// For a game whose agents think in `FixedUpdate`. A frame of the recording, and a step of the
    /// debugger, is then one fixed step in place of one `Update`.
    #[must_use]
    pub fn in_fixed_update(self) -> Self {
        Self { is_fixed: true, ..self }
    }
}

impl Plugin for BrainDebugPlugin {
    fn build(&self, app: &mut App) {
        let (recorder, address) = (self.recorder.clone(), self.address);
        app.insert_resource(BrainDebugger { recorder, address, clock: Clock::new(self.is_fixed) })
            .add_systems(First, clock::begin_frame.before(TimeSystems))
            .add_systems(First, clock::restore_pause.after(TimeSystems))
            .add_systems(Last, flush.run_if(on_message::<AppExit>));
        if self.is_fixed {
            app.add_systems(FixedLast, clock::end_fixed_step);
        }
    }
}

/// The resource of a [`BrainDebugPlugin`].
#[derive(Resource, Debug)]
pub struct BrainDebugger {
    recorder: Recorder,
    address: Option<SocketAddr>,
    clock: Clock,
}

impl BrainDebugger {
    /// To pick who is watched, or to ask an agent why. It knows an agent by the
    /// [name](crate::BrainAsset::name) of its brain and its [number](Self::number).
    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// Where the game listens, if it does.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// Whether the debugger holds the game. No time passes then, so only a system that does not go
    /// by `Time`, such as one that calls [`tick_for`](crate::Brains::tick_for), needs to ask.
    pub fn is_paused(&self) -> bool {
        self.clock.is_held
    }

    /// An agent's number in the recording, which is its entity's index: 12 for `12v3`.
    pub fn number(entity: Entity) -> u64 {
        entity.index_u32().into()
    }
}

/// Bevy's runner may end the process without dropping the world.
fn flush(debugger: Res<BrainDebugger>) {
    if let Err(problem) = debugger.recorder.flush() {
        log::error!("{problem}");
    }
}

/// What one pair of conditions and actions needs. It is idle without a [`BrainDebugPlugin`].
pub(crate) fn add_brains<C: Leaf, A: Leaf>(app: &mut App, formats: &[Format]) {
    let is_on = resource_exists::<BrainDebugger>;
    let accept_edits = edits::accept::<C, A>(formats.into()).run_if(is_on);
    app.init_resource::<Roster<C, A>>()
        .add_systems(PreUpdate, accept_edits.in_set(BrainSystems).before(follow_assets::<C, A>))
        .add_systems(Last, roster::update::<C, A>.run_if(is_on).before(flush))
        .add_observer(roster::forget::<C, A>);
}
