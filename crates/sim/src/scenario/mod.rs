//! Scenarios: a map, who starts where, the food and the rules.

mod crowd;
mod drawing;
mod load;

use std::sync::Arc;

use ai_core::text::{Problem, Source};

use crate::{Cell, Character, Food, Map, Role, Rules};

/// The most cells along one side of a map.
const MAX_SIDE: usize = 4_096;
/// The most characters in a scenario.
const MAX_CHARACTERS: u32 = 1_000_000;

/// What a game begins from, checked. Clones share it.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    map: Map,
    rules: Rules,
    starts: Vec<Start>,
    foods: Vec<Food>,
    dropped_food: Food,
    houses: usize,
}

/// One `[[sister]]` or `[[elder]]` of the file.
#[derive(Debug)]
pub(crate) struct Start {
    pub role: Role,
    pub at: Cell,
    pub count: u32,
    /// How far from `at` chance may put her.
    pub scatter: u32,
    /// The least and the most.
    pub fullness: [u32; 2],
    pub waypoints: Vec<Cell>,
}

impl Scenario {
    /// The built-in scenario `house` or `classic`.
    pub fn built_in(name: &str) -> Option<Self> {
        let text = match name {
            "house" => assets::scenarios::HOUSE,
            "classic" => assets::scenarios::CLASSIC,
            _ => return None,
        };
        Some(Self::parse(&Source::new(name, text)).expect("the tests load every built-in scenario"))
    }

    /// Reads and checks a scenario's TOML, which `docs/scenarios.md` describes.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        load::contents(source).map(|contents| Self(Arc::new(contents)))
    }

    /// Streets of houses for 1 to 1,000,000 characters. The same number always gives the same streets.
    pub fn crowd(characters: usize) -> Result<Self, Problem> {
        crowd::contents(characters).map(|contents| Self(Arc::new(contents)))
    }

    /// How many houses a crowd has. Zero for a scenario from a file.
    pub fn houses(&self) -> usize {
        self.0.houses
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The rules at the start of a game.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The round that a character of this scenario walks. By default it is just her start.
    pub fn waypoints(&self, character: &Character) -> &[Cell] {
        self.0.starts.get(character.start as usize).map_or(&[], |start| &start.waypoints)
    }

    pub(crate) fn starts(&self) -> &[Start] {
        &self.0.starts
    }

    pub(crate) fn foods(&self) -> &[Food] {
        &self.0.foods
    }

    pub(crate) fn dropped_food(&self) -> &Food {
        &self.0.dropped_food
    }
}
