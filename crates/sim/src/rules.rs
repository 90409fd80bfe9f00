//! The numbers of the game. A scenario sets them, and they can be changed while it runs.

use std::ops::{Index, RangeInclusive};

use crate::Role;

/// The furthest that any sense carries, in cells. It bounds what one character costs in a tick.
pub(crate) const FURTHEST: u32 = 64;
/// The longest duration, in ticks: an hour.
pub(crate) const LONGEST: u32 = 36_000;

struct Spec {
    role: Role,
    key: &'static str,
    default: u32,
    range: RangeInclusive<u32>,
    about: &'static str,
}

/// Keeps all that is known of a rule in one place: the enum, the file format and the list for
/// an editor all come from these rows.
macro_rules! rules {
    ($(#[doc = $about:literal] $name:ident: $role:ident.$key:ident = $default:literal in $range:expr;)*) => {
        /// One tunable number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $about] $name,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        const SPECS: &[Spec] = &[$(Spec {
            role: Role::$role,
            key: stringify!($key),
            default: $default,
            range: $range,
            about: $about,
        }),*];
    };
}

// A default is part of every stored scenario that leaves its key out, so it must never change.
rules! {
    /// Ticks in which she loses one point of fullness.
    HungerTicks: Sister.hunger_ticks = 9 in 1..=LONGEST;
    /// The fullness under which nearby food tempts her.
    PeckishBelow: Sister.peckish_below = 70 in 0..=100;
    /// The fullness under which she is hungry.
    HungryBelow: Sister.hungry_below = 50 in 0..=100;
    /// The fullness under which she is starving.
    StarvingBelow: Sister.starving_below = 20 in 0..=100;
    /// Cells within which food is nearby.
    TemptRange: Sister.tempt_range = 3 in 0..=FURTHEST;
    /// Ticks that a meal takes.
    MealTicks: Sister.meal_ticks = 30 in 1..=LONGEST;
    /// Cells that the noise of eating carries.
    NoiseRange: Sister.noise_range = 12 in 0..=FURTHEST;
    /// Ticks of eating between noises.
    NoiseTicks: Sister.noise_ticks = 10 in 1..=LONGEST;
    /// Ticks of the shortest daydream.
    DaydreamMinTicks: Sister.daydream_min_ticks = 30 in 1..=LONGEST;
    /// Ticks of the longest daydream.
    DaydreamMaxTicks: Sister.daydream_max_ticks = 60 in 1..=LONGEST;
    /// Ticks that she sulks.
    SulkTicks: Sister.sulk_ticks = 20 in 1..=LONGEST;
    /// Ticks between complaints.
    ComplainTicks: Sister.complain_ticks = 60 in 1..=LONGEST;
    /// Ticks that she stays wary after seeing an elder or being chased.
    WaryTicks: Sister.wary_ticks = 8 in 0..=LONGEST;
    /// Cells further that she sees an elder while wary.
    WaryRange: Sister.wary_range = 2 in 0..=FURTHEST;
    /// Steps in her longest stroll.
    StrollRange: Sister.stroll_range = 10 in 1..=FURTHEST;
    /// Steps in the longest leg of a search for food.
    SearchRange: Sister.search_range = 24 in 1..=FURTHEST;
    /// Steps that she looks ahead when running away.
    FleeRange: Sister.flee_range = 12 in 1..=FURTHEST;
    /// Hundredths of a cell that she walks in a tick.
    SisterWalkSpeed: Sister.walk_speed = 28 in 1..=100;
    /// Hundredths of a cell that she runs in a tick.
    SisterRunSpeed: Sister.run_speed = 46 in 1..=100;
    /// Cells that she can see.
    SisterSightRange: Sister.sight_range = 6 in 1..=FURTHEST;
    /// Degrees across her field of view.
    SisterSightCone: Sister.sight_cone = 180 in 2..=360;
    /// Ticks that a scolding takes.
    ScoldTicks: Elder.scold_ticks = 60 in 1..=LONGEST;
    /// Ticks of her shortest rest at a waypoint.
    PauseMinTicks: Elder.pause_min_ticks = 12 in 1..=LONGEST;
    /// Ticks of her longest rest at a waypoint.
    PauseMaxTicks: Elder.pause_max_ticks = 36 in 1..=LONGEST;
    /// Ticks that she looks round at the end of a search or an investigation.
    LookTicks: Elder.look_ticks = 24 in 1..=LONGEST;
    /// Ticks that she goes on chasing someone out of sight.
    PatienceTicks: Elder.patience_ticks = 4 in 0..=LONGEST;
    /// Cells within which a waypoint is reached.
    WaypointReach: Elder.waypoint_reach = 0 in 0..=FURTHEST;
    /// Hundredths of a cell that she walks in a tick.
    ElderWalkSpeed: Elder.walk_speed = 28 in 1..=100;
    /// Hundredths of a cell that she runs in a tick.
    ElderRunSpeed: Elder.run_speed = 55 in 1..=100;
    /// Cells that she can see.
    ElderSightRange: Elder.sight_range = 9 in 1..=FURTHEST;
    /// Degrees across her field of view.
    ElderSightCone: Elder.sight_cone = 100 in 2..=360;
}

/// The least and the most of a duration that is left to chance.
pub(crate) const DAYDREAM: [Rule; 2] = [Rule::DaydreamMinTicks, Rule::DaydreamMaxTicks];
pub(crate) const PAUSE: [Rule; 2] = [Rule::PauseMinTicks, Rule::PauseMaxTicks];

impl Rule {
    fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// Whose table it is in: `[rules.sister]` or `[rules.elder]`.
    pub fn role(self) -> Role {
        self.spec().role
    }

    /// Its key in that table.
    pub fn key(self) -> &'static str {
        self.spec().key
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<u32> {
        self.spec().range.clone()
    }

    /// What it means, beginning with its unit.
    pub fn about(self) -> &'static str {
        self.spec().about.trim_start()
    }
}

/// A value for every [`Rule`], read by indexing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules([u32; SPECS.len()]);

impl Default for Rules {
    fn default() -> Self {
        Self(std::array::from_fn(|index| SPECS[index].default))
    }
}

impl Index<Rule> for Rules {
    type Output = u32;

    fn index(&self, rule: Rule) -> &u32 {
        &self.0[rule as usize]
    }
}

impl Rules {
    /// Changes one rule, unless `value` is outside its [range](Rule::range).
    pub fn set(&mut self, rule: Rule, value: u32) -> Result<(), OutOfRange> {
        if !rule.range().contains(&value) {
            return Err(OutOfRange { rule, value });
        }
        self.0[rule as usize] = value;
        Ok(())
    }
}

/// A value that a rule cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` must be from {} to {}, not {value}", rule.key(), rule.range().start(), rule.range().end())]
pub struct OutOfRange {
    rule: Rule,
    value: u32,
}
