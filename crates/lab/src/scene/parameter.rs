//! A number or a switch of a world, which can be changed while it runs.

use std::ops::RangeInclusive;

use crate::Term;

/// One tunable value. It is an integer, so that a game stays the same on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// What it is called. Saves know it by its id and its role's, so both are for keeps.
    pub term: Term,
    /// The place of the role that it belongs to, or `None` if it is the whole world's.
    pub role: Option<usize>,
    /// Where it stands.
    pub value: i32,
    /// The values that it may take.
    pub range: RangeInclusive<i32>,
    /// How many of its digits are shown after the point: with 1, the value 25 reads 2.5.
    pub decimals: u8,
    /// Whether it is a checkbox, with 0 for off and 1 for on.
    pub is_switch: bool,
    /// Whether it is the point of the scene, and so stands in sight and not in a folded list.
    pub is_featured: bool,
    /// The id of a parameter of the same role that a player may not set it above. A recorded input
    /// is not held to this, so that saves play as they did.
    pub at_most: Option<&'static str>,
}

impl Parameter {
    /// A whole number.
    pub const fn number(term: Term, value: i32, range: RangeInclusive<i32>) -> Self {
        Self {
            term,
            role: None,
            value,
            range,
            decimals: 0,
            is_switch: false,
            is_featured: false,
            at_most: None,
        }
    }

    /// A checkbox.
    pub const fn switch(term: Term, on: bool) -> Self {
        Self { is_switch: true, ..Self::number(term, on as i32, 0..=1) }
    }

    /// The same, belonging to the role at this place in [`ROLES`](crate::Scene::ROLES).
    #[must_use]
    pub const fn of_role(self, role: usize) -> Self {
        Self { role: Some(role), ..self }
    }

    /// The same, shown with `decimals` digits after the point.
    #[must_use]
    pub const fn with_decimals(self, decimals: u8) -> Self {
        Self { decimals, ..self }
    }

    /// The same, always in sight.
    #[must_use]
    pub const fn featured(self) -> Self {
        Self { is_featured: true, ..self }
    }
}
