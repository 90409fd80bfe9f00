//! What bounds a recorder's memory, and the work that a file or a peer can cause.

use std::time::Duration;

/// Bytes of recorded ticks that a recorder keeps, unless it is [told](crate::Recorder::keep_bytes).
pub const MEMORY: usize = 32 << 20;
/// Agents of each kind that are watched unasked, unless the recorder is [told](crate::Recorder::watch_first).
pub const WATCHED: usize = 16;
/// Agents in the list, at about 200 bytes each. Any more run as usual, but are not listed.
pub const AGENTS: usize = 100_000;
/// Frames after which an agent leaves the list, if others have been seen since and it has not.
pub const ABSENCE: u64 = 16_384;
/// Steps of one tick. The last ones are kept.
pub const STEPS: usize = 4_096;
/// Bytes of one tick. A larger one is kept without its variables and expressions.
pub const TICK_BYTES: usize = 1 << 20;
/// Bytes of a kind, an agent's name, or a breakpoint's condition.
pub const TEXT: usize = 1_000;
/// Bytes of one block of a file, or of one message on the link.
pub const BLOCK_BYTES: usize = 32 << 20;
/// Breakpoints, and also variables that wait to be set.
pub const BREAKPOINTS: usize = 64;
/// Bytes that may wait for a slow debugger, besides what the recorder keeps. Then it is dropped.
pub const BACKLOG: usize = 32 << 20;
/// How long a debugger may be silent. Then it is dropped, and a paused game goes on.
pub const SILENCE: Duration = Duration::from_secs(5);
/// Breaches of rules that wait for the game to take them. Later ones are dropped.
pub const BREACHES: usize = 1_000;
/// Brains of one kind in which its rules are kept ready. Beyond that their names are resolved again.
pub(crate) const BRAINS_WITH_RULES: usize = 256;
