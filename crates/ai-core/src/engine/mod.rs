//! What `ai-bt` and `ai-fsm` share behind the scenes. Not part of the public API: the engines pin
//! this crate's exact version.

mod chain;
mod compiled;
mod game;
mod handover;
mod host;
mod layout;
mod mail;
mod nest;
mod spelling;
mod steering;

use alloc::{format, string::String};
use core::{fmt::Debug, time::Duration};

#[cfg(feature = "serde")]
pub use crate::patch::blueprint;
use crate::{Status, Turn};
pub use crate::{
    data::{
        ecmascript,
        evaluate::Evaluation,
        event::{hears, payload_name},
        variables::{Slot, Variables, ports_of},
    },
    model::nested,
    patch::{
        LeftBehind, Plan,
        pairs::{Item, Pairs, with_unique_key},
    },
};
pub use chain::{Ask, Chains, Link};
pub use compiled::{Engine, Explore};
pub(crate) use handover::running_parts;
pub use handover::{Candidate, Carried, SameAction, Whereabouts};
pub use host::{Host, Indexed, Leaves, Nobody};
pub use layout::{Layout, Opened, Store};
pub use mail::{Mail, Message, Posted, Sender};
pub(crate) use nest::View;
pub use nest::{Extras, InnerState, Nest, Progress, nest_action, nest_of, pass_time};
pub use spelling::as_in_a_file;
pub use steering::{Chance, Chooser, Timer, TimerKind};

/// Which rules a brain follows. A save of a whole game is a replay, so its brains keep the rules
/// that they were played by, also those that have since been corrected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Those of saves of format 1. `Timeout msec="0"` fails at once. A transition of the chart itself
    /// is not an any-state one unless it says so. A parallel state is not done when its last region
    /// is itself parallel, and what follows regions starts when the last in order ended. A handover
    /// takes the first equal action if in doubt, and can drop a halt or a clean-up.
    First,
    /// Those of the manual.
    #[default]
    Current,
}

/// Engines count time in whole nanoseconds, which is exact and lasts 584 years.
#[inline]
pub fn nanos(time: Duration) -> u64 {
    time.as_secs().saturating_mul(1_000_000_000).saturating_add(time.subsec_nanos().into())
}

/// Undoes [`nanos`].
#[inline]
pub fn duration(nanos: u64) -> Duration {
    if nanos == u64::MAX { Duration::MAX } else { Duration::from_nanos(nanos) }
}

/// As [`Brain::rehearse`](crate::Brain::rehearse), on two `copies` of the state.
#[inline(always)]
pub fn rehearse<B, G>(brain: &B, copies: &mut [B::State; 2], agent: &mut G) -> Option<Duration>
where
    B: crate::Brain<State: PartialEq>,
    G: crate::Agent<Condition = B::Condition, Action = B::Action>,
{
    let ([ticked, slept], instant) = (copies, Duration::from_nanos(1));
    let rest = brain.pass_time(slept, instant).ok().filter(|own| !own.is_zero())?;
    brain.tick(ticked, agent, instant).ok()?;
    (ticked == slept).then(|| rest.saturating_add(instant))
}

/// The nanoseconds left in a turn.
#[inline]
pub fn left(turn: &Turn) -> u64 {
    turn.left
}

/// Spends a turn down to `left` nanoseconds.
#[inline]
pub fn leave(turn: &mut Turn, left: u64) {
    turn.elapsed = turn.elapsed.saturating_add(turn.left.saturating_sub(left));
    turn.left = left;
}

/// A duration for people: `2 s`, `250 ms`.
pub fn show_time(nanos: u64) -> String {
    match nanos {
        1..1_000_000_000 => format!("{} ms", nanos as f64 / 1e6),
        _ => format!("{} s", nanos as f64 / 1e9),
    }
}

/// What a user's state, event or leaf is called: its `Debug` text, without a string's quotes.
pub fn name_of(value: &impl Debug) -> String {
    unquoted(&format!("{value:?}")).into()
}

/// `text` without the quotes that `Debug` puts round a string.
pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// The SplitMix64 finaliser: a cheap way to turn a counter into well-spread bits.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A digest that is the same on every platform and in every version, because saves hold it.
#[derive(Default)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// Adds a number.
    pub fn number(&mut self, number: u64) {
        self.0 = mix(self.0.wrapping_add(0x9E37_79B9_7F4A_7C15) ^ number);
    }

    /// The digest of these `texts`, at full width.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> u64 {
        let mut digest = Self::default();
        texts.into_iter().for_each(|text| digest.text(text));
        digest.0
    }

    /// Adds a text.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        text.bytes().for_each(|byte| self.number(byte.into()));
    }

    /// The digest.
    pub fn finish(&self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// The 64-bit number in the two words from `at`.
#[inline]
pub fn wide(words: &[u32], at: usize) -> u64 {
    let pair = &words[at..at + 2];
    u64::from(pair[0]) | u64::from(pair[1]) << 32
}

/// Stores a 64-bit number in the two words from `at`.
#[inline]
pub fn set_wide(words: &mut [u32], at: usize, value: u64) {
    words[at..at + 2].copy_from_slice(&[value as u32, (value >> 32) as u32]);
}

/// An action's clock: zero while it is not running, else one more than its age.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clock(pub u64);

impl Clock {
    /// The clock of an action that is not running.
    pub const STOPPED: Self = Self(0);

    /// The clock of an action that has run for `age`.
    #[inline]
    pub fn running(age: u64) -> Self {
        Self(age.saturating_add(1))
    }

    /// The clock once it has run for `time` more.
    #[inline]
    pub fn after(self, time: u64) -> Self {
        Self(self.0.max(1).saturating_add(time))
    }

    /// Whether the action has started and not ended.
    #[inline]
    pub fn is_running(self) -> bool {
        self.0 != 0
    }

    /// Whether it has run for `age` or more.
    #[inline]
    pub fn has_reached(self, age: u64) -> bool {
        self.0 > age
    }

    /// How long it has run.
    #[inline]
    pub fn age(self) -> u64 {
        self.0.saturating_sub(1)
    }
}

/// The two words from `at`. No state is so long that the cast cuts, and it saves a check for overflow.
#[inline(always)]
pub fn clock_words(words: &mut [u32], at: usize) -> &mut [u32] {
    let at = at as u32 as usize;
    &mut words[at..at + 2]
}

/// Gives the `action` of `part` one turn: winds the clock in `words[at..]`, and takes the time that
/// a finished action spent from `left`.
#[inline(always)]
pub fn run_action(
    host: &mut (impl Host + ?Sized),
    (part, action): (usize, usize),
    (words, at): (&mut [u32], usize),
    left: &mut u64,
) -> Status {
    run_clocked((words, at), left, |turn| host.run(part, action, turn))
}

/// The same for an action that `run` calls.
#[inline(always)]
pub fn run_clocked(
    (words, at): (&mut [u32], usize),
    left: &mut u64,
    run: impl FnOnce(&mut Turn) -> Status,
) -> Status {
    let words = clock_words(words, at);
    let clock = Clock(wide(words, 0));
    let mut turn = Turn::new(!clock.is_running(), clock.age(), *left);
    let status = run(&mut turn);
    if status == Status::Running {
        set_wide(words, 0, clock.after(*left).0);
    } else {
        set_wide(words, 0, Clock::STOPPED.0);
        // An agent can replace its turn with a longer one, but time never runs backwards.
        *left = turn.left.min(*left);
    }
    status
}

/// Halts the `action` of `part`, whose clock is in `words[at..]`, if it is running.
#[inline(always)]
pub fn halt_action(
    host: &mut (impl Host + ?Sized),
    (part, action): (usize, usize),
    (words, at): (&mut [u32], usize),
) {
    if stop_clock(words, at) {
        host.halt(part, action);
    }
}

/// Stops the clock in `words[at..]`, and says whether it was running.
#[inline(always)]
pub fn stop_clock(words: &mut [u32], at: usize) -> bool {
    let was_running = Clock(wide(words, at)).is_running();
    set_wide(words, at, Clock::STOPPED.0);
    was_running
}

/// Lets `time` pass on the clock in `words[at..]` if it is running, and gives it as it then stands.
#[inline(always)]
pub fn advance_clock(words: &mut [u32], at: usize, time: u64) -> Option<Clock> {
    let words = clock_words(words, at);
    let clock = Some(Clock(wide(words, 0))).filter(|own| own.is_running())?.after(time);
    set_wide(words, 0, clock.0);
    Some(clock)
}

/// Sets the action's clock in `words[at..]` back to its start, if it is running.
pub fn forget_age(words: &mut [u32], at: usize) {
    set_wide(words, at, wide(words, at).min(Clock::running(0).0));
}

/// `text` without the control characters that would steer a terminal or break a drawing.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' => ' ',
        _ if steers_terminal(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// Whether `sign` is a control character, or one that turns the direction of text.
pub fn steers_terminal(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
