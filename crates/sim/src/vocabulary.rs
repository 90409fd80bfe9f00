//! What brains can ask and do.

use serde::{Deserialize, Serialize};

use crate::Role;

/// Something that a character senses or feels. Facts are fixed while brains think.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fact {
    /// A scolding of her has just begun. Holds for one tick.
    Scolded,
    /// An elder is running after her, or was a moment ago.
    Chased,
    /// She can see an elder, or could a moment ago.
    SeesElder,
    /// Her fullness is under the lowest threshold.
    Starving,
    /// Her fullness is under the middle threshold.
    Hungry,
    /// Her fullness is under the highest threshold.
    Peckish,
    /// She sees, remembers or holds some food.
    KnowsFood,
    /// Food that she knows of is within a few cells.
    FoodNearby,
    /// The elder can see a little sister eating.
    SeesSnacking,
    /// The elder has just lost sight of the one she chased. Holds for one tick.
    LostSight,
    /// The elder has just heard a noise. Holds for one tick.
    HeardNoise,
}

impl Fact {
    /// The facts that can hold for a character of this role.
    pub fn of(role: Role) -> &'static [Self] {
        use Fact::*;
        match role {
            Role::Sister => {
                &[Scolded, Chased, SeesElder, Starving, Hungry, Peckish, KnowsFood, FoodNearby]
            }
            Role::Elder => &[SeesSnacking, LostSight, HeardNoise],
        }
    }
}

/// The set of facts that hold for one character.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts(pub u32);

impl Facts {
    pub fn set(&mut self, fact: Fact, holds: bool) {
        self.0 = self.0 & !(1 << fact as u32) | u32::from(holds) << fact as u32;
    }

    pub fn has(self, fact: Fact) -> bool {
        self.0 >> fact as u32 & 1 == 1
    }
}

/// Something that a character can do. Which one runs when is up to her brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Skill {
    /// Stands still for as long as the scolding lasts.
    Freeze,
    /// Sulks a little.
    Sulk,
    /// Runs from the elder.
    Flee,
    /// Acts innocent.
    Behave,
    /// Walks to the nearest food she knows. Fails on finding it gone.
    GoToFood,
    /// Eats the food in her hand or beside her. Fails if there is none.
    Eat,
    /// Looks through the house for food.
    SearchHouse,
    /// Stands about for a while.
    Daydream,
    /// Walks somewhere near.
    Stroll,
    /// Says that she is hungry, while her body does something else.
    Complain,
    /// Runs after the one she saw eating. Succeeds next to her, and fails on losing sight of her.
    Chase,
    /// Takes the food and tells her off.
    Scold,
    /// Looks round the place where she last saw her.
    SearchLastSeen,
    /// Goes to where the noise came from.
    Investigate,
    /// Walks to the current waypoint. The next becomes current on arrival.
    WalkToWaypoint,
    /// Rests at a waypoint.
    Pause,
}
