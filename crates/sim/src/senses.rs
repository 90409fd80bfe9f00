//! Seeing, hearing and smelling: from the world to each character's memory and facts.

use crate::{
    Cell, Character, CharacterId, Event, Fact, Map, Role, Rule, Sight, Skill, actor::Stage,
    batches, character::Trace, digest::Digested, grid::Grid,
};

/// What others can notice of a character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Presence {
    at: Cell,
    role: Role,
    chewing: bool,
}

impl Presence {
    pub fn of(her: &Character) -> Self {
        Self { at: her.at(), role: her.role, chewing: her.chewing }
    }
}

/// Where everyone is, copied out so that each character can look at the others while only her own
/// memory changes.
#[derive(Clone, Debug)]
pub(crate) struct Senses {
    presences: Vec<Presence>,
    elders: Grid<CharacterId>,
    snackers: Grid<CharacterId>,
    /// Needed only for a smell, and so filled only then.
    sisters: Grid<CharacterId>,
}

fn placed(
    presences: &[Presence],
    test: impl Fn(&Presence) -> bool,
) -> impl DoubleEndedIterator<Item = (Cell, CharacterId)> {
    let chosen = presences.iter().enumerate().filter(move |(_, her)| test(her));
    chosen.map(|(id, her)| (her.at, CharacterId(id as u32)))
}

impl Senses {
    pub fn new(map: &Map) -> Self {
        let [elders, snackers, sisters] = [(); 3].map(|()| Grid::new(map));
        Self { presences: Vec::new(), elders, snackers, sisters }
    }

    /// Works out everyone's facts for the next tick. None holds as yet.
    ///
    /// Returns the sum of the characters' digests. This is the last change to them in a tick, and
    /// another pass over a crowd would have to fetch it all from memory again.
    pub fn update<'a>(
        &mut self,
        stage: &Stage,
        characters: &mut [Character],
        presences: impl Iterator<Item = &'a [Presence]>,
        events: impl Iterator<Item = Event>,
    ) -> u64 {
        self.presences.clear();
        presences.for_each(|batch| self.presences.extend_from_slice(batch));
        self.elders.refill(placed(&self.presences, |her| her.role == Role::Elder));
        self.snackers
            .refill(placed(&self.presences, |her| her.chewing && her.role == Role::Sister));
        self.deliver(stage, characters, events);
        let look = |me: &mut Character| {
            match me.role {
                Role::Sister => self.look_as_sister(stage, me),
                Role::Elder => self.look_as_elder(stage, me),
            }
            me.digest()
        };
        let sum = |batch: &mut [Character]| batch.iter_mut().map(look).fold(0, u64::wrapping_add);
        batches::each(characters, sum).into_iter().fold(0, u64::wrapping_add)
    }

    fn deliver(
        &mut self,
        stage: &Stage,
        characters: &mut [Character],
        events: impl Iterator<Item = Event>,
    ) {
        let mut sisters_placed = false;
        for event in events {
            match event {
                Event::Scolded { sister, .. } => {
                    characters[sister.index()].facts.set(Fact::Scolded, true);
                }
                Event::Escaped { elder, .. } => {
                    characters[elder.index()].facts.set(Fact::LostSight, true);
                }
                Event::Noise { who, at, radius } => {
                    self.elders.near(at, radius, |_, elder| {
                        if elder != who {
                            hear(&mut characters[elder.index()], at);
                        }
                    });
                }
                Event::FoodAppeared { food } => {
                    let food = &stage.pantry.foods()[food.index()];
                    if food.smell == 0 || !food.is_present() {
                        continue;
                    }
                    if !std::mem::replace(&mut sisters_placed, true) {
                        self.sisters
                            .refill(placed(&self.presences, |her| her.role == Role::Sister));
                    }
                    self.sisters.near(food.at, food.smell, |_, sister| {
                        learn(stage, &mut characters[sister.index()], food.at);
                    });
                }
                _ => {}
            }
        }
    }

    fn look_as_sister(&self, stage: &Stage, me: &mut Character) {
        let (map, rules, sight) = (stage.map(), &stage.rules, me.sight(&stage.rules));
        stage.pantry.near(sight.from, sight.range, |food, is_present| {
            let mistaken = is_present != me.memory.foods.contains(&food);
            if mistaken && sight.sees(map, food) {
                match is_present {
                    true => learn(stage, me, food),
                    false => me.memory.foods.retain(|known| *known != food),
                }
            }
        });
        // Or she would take one step towards an elder just out of range, and stop again.
        let further = me.memory.elder.map_or(0, |_| rules[Rule::WaryRange]);
        let watch = Sight { range: sight.range + further, ..sight };
        let in_view = |cell, _| watch.sees_someone(map, cell);
        if let Some((at, _)) = self.elders.nearest(watch.from, watch.range, in_view) {
            me.memory.elder = Some(Trace::fresh(at));
        }
        // Without this moment of memory she would dither whenever an elder passes a doorway.
        let (memory, facts) = (&mut me.memory, &mut me.facts);
        memory.elder.take_if(|trace| trace.age > rules[Rule::WaryTicks]);
        memory.chaser.take_if(|trace| trace.age > rules[Rule::WaryTicks]);

        let nearby = |food: &Cell| food.distance(sight.from) <= rules[Rule::TemptRange];
        facts.set(Fact::Chased, memory.chaser.is_some());
        facts.set(Fact::SeesElder, memory.elder.is_some());
        facts.set(Fact::Starving, me.fullness < rules[Rule::StarvingBelow]);
        facts.set(Fact::Hungry, me.fullness < rules[Rule::HungryBelow]);
        facts.set(Fact::Peckish, me.fullness < rules[Rule::PeckishBelow]);
        facts.set(Fact::KnowsFood, me.snack.is_some() || !memory.foods.is_empty());
        facts.set(Fact::FoodNearby, me.snack.is_some() || memory.foods.iter().any(nearby));
    }

    fn look_as_elder(&self, stage: &Stage, me: &mut Character) {
        let (map, sight, memory) = (stage.map(), me.sight(&stage.rules), &mut me.memory);
        let in_view = |cell, _| sight.sees_someone(map, cell);
        memory.snacker = self.snackers.nearest(sight.from, sight.range, in_view);
        memory.quarry = memory.quarry.or(memory.snacker.map(|(_, snacker)| snacker));
        if let Some(at) = memory.quarry.map(|quarry| self.presences[quarry.index()].at)
            && sight.all_round().sees_someone(map, at)
        {
            memory.sighting = Some(Trace::fresh(at));
        }
        me.facts.set(Fact::SeesSnacking, memory.snacker.is_some());
    }
}

/// Of several noises in one tick, she minds the nearest.
fn hear(me: &mut Character, noise: Cell) {
    let earlier = me.memory.noise.filter(|_| me.holds(Fact::HeardNoise));
    if earlier.is_none_or(|earlier| noise.distance(me.at()) < earlier.distance(me.at())) {
        me.memory.noise = Some(noise);
    }
    me.facts.set(Fact::HeardNoise, true);
}

/// Remembers a food, unless she could never get to it or has her head full of nearer ones.
fn learn(stage: &Stage, me: &mut Character, food: Cell) {
    let (at, known, route) = (me.body.at, &mut me.memory.foods, &mut me.progress.route);
    if known.contains(&food) || !stage.map().can_reach(at, food) {
        return;
    }
    let seeking = route.purpose == Some(Skill::GoToFood);
    if known.try_push(food).is_err() {
        // The one she is walking to stays, or a detour could make her forget it.
        let spare = known.iter_mut().filter(|known| !seeking || **known != route.goal);
        match spare.max_by_key(|known| known.distance(at)) {
            Some(furthest) if food.distance(at) < furthest.distance(at) => *furthest = food,
            _ => return,
        }
    }
    if seeking {
        // It may be nearer than her goal, so the way is planned again.
        route.steps.clear();
    }
}
