//! A path-finder whose answers come late, as those of a real one on another thread do.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;

use crate::map::{self, Cell};

/// It serves one request at a time, so after an alarm the guards set off one by one.
const STEPS_PER_REQUEST: u32 = 8;

#[derive(Resource, Default)]
pub struct Pathfinder {
    requests: VecDeque<(Entity, [Cell; 2])>,
    /// The steps that it has spent on the first request.
    spent: u32,
    /// `None` where there is no way.
    answers: BTreeMap<Entity, Option<Vec<Cell>>>,
    pub cancelled: u32,
}

impl Pathfinder {
    pub fn ask(&mut self, who: Entity, from: Cell, to: Cell) {
        self.requests.push_back((who, [from, to]));
    }

    /// The answer, once it has come.
    pub fn take(&mut self, who: Entity) -> Option<Option<Vec<Cell>>> {
        self.answers.remove(&who)
    }

    /// Without this, a guard's next walk would take the answer that was meant for its last.
    pub fn cancel(&mut self, who: Entity) {
        let before = self.requests.len() + self.answers.len();
        self.requests.retain(|&(asker, _)| asker != who);
        self.answers.remove(&who);
        self.cancelled += u32::from(self.requests.len() + self.answers.len() < before);
    }
}

pub fn answer(mut finder: ResMut<Pathfinder>) {
    finder.spent = if finder.requests.is_empty() { 0 } else { finder.spent + 1 };
    if finder.spent == STEPS_PER_REQUEST
        && let Some((who, [from, to])) = finder.requests.pop_front()
    {
        finder.answers.insert(who, map::route(from, |cell| cell == to, |_| true));
        finder.spent = 0;
    }
}
