//! Carrying out the commands of a tick.
//!
//! Clashes are settled by order: catches come before bites and steps, and within each the
//! character with the lower number goes first. Only the few who reach for someone or something
//! take turns. All the rest concerns one character alone, and is done on any thread.

use std::mem;

use crate::{
    Activity, Character, CharacterId, Command, Event, FULL, Role, Rule, Snack, Tally, actor::Stage,
    batches, character::Trace, event::Queue, senses::Presence,
};

/// What came of the tick for a batch of characters.
#[derive(Default)]
pub(crate) struct Outcome {
    pub events: Vec<Event>,
    pub tally: Tally,
    pub presences: Vec<Presence>,
}

/// Tells `events` of what happens, and returns the rest of the outcome batch by batch.
pub(crate) fn carry_out(
    stage: &mut Stage,
    characters: &mut [Character],
    events: &mut Queue,
) -> Vec<Outcome> {
    let reaching: Vec<Vec<usize>> = batches::each(characters, |batch| {
        batch.iter_mut().filter_map(|me| me.begin_tick().then_some(me.id.index())).collect()
    });
    let reaching = reaching.concat();
    let mut clash = Act { stage, events: Vec::new() };
    reaching.iter().for_each(|&index| clash.confront(characters, index));
    clash.events.into_iter().for_each(|event| events.push(stage.tick, event));
    reaching.iter().for_each(|&index| pick_up(stage, &mut characters[index]));

    let mut outcomes = batches::each(characters, |batch| {
        let (mut act, mut tally) = (Act { stage, events: Vec::new() }, Tally::default());
        let finish = |me: &mut Character| {
            act.obey(me);
            act.grow_hungry(me);
            tally.count(me);
            Presence::of(me)
        };
        let presences = batch.iter_mut().map(finish).collect();
        Outcome { events: act.events, tally, presences }
    });
    for event in outcomes.iter_mut().flat_map(|outcome| outcome.events.drain(..)) {
        events.push(stage.tick, event);
    }
    while let Some(food) = stage.pantry.restock(stage.tick) {
        events.push(stage.tick, Event::FoodAppeared { food });
    }
    outcomes
}

fn pick_up(stage: &mut Stage, me: &mut Character) {
    if me.reaches_for_food()
        && let Some((at, food)) = stage.pantry.beside(me.at())
    {
        me.body.facing = me.at().towards(at).unwrap_or(me.body.facing);
        me.snack = Some(Snack { food, bites: 0 });
        stage.pantry.take(food, stage.tick);
    }
}

impl Character {
    /// Lets go of the last tick, and tells whether she reaches for someone or something in this.
    fn begin_tick(&mut self) -> bool {
        let (memory, orders) = (&mut self.memory, self.orders);
        for trace in [&mut memory.elder, &mut memory.chaser, &mut memory.sighting] {
            trace.iter_mut().for_each(|trace| trace.age = trace.age.saturating_add(1));
        }
        memory.scolder = None;
        self.last_pose = self.body.pose();
        self.last_facts = mem::take(&mut self.facts);
        self.activity = orders.activity.unwrap_or(Activity::of_command(self.role, orders.body));
        self.memory.quarry.is_some() || self.reaches_for_food()
    }

    fn reaches_for_food(&self) -> bool {
        self.orders.body == Some(Command::Bite) && self.snack.is_none()
    }

    /// Whom a command to scold would reach: her quarry, if next to her or already caught.
    pub(crate) fn within_scolding(&self) -> Option<CharacterId> {
        let seen = self.memory.sighting?;
        let at_hand = seen.age == 0 && seen.at.is_next_to(self.at());
        self.memory.quarry.filter(|&quarry| at_hand || self.progress.scolding == Some(quarry))
    }
}

struct Act<'a> {
    stage: &'a Stage,
    events: Vec<Event>,
}

impl Act<'_> {
    /// The commands by which an elder touches someone else.
    fn confront(&mut self, characters: &mut [Character], index: usize) {
        let Some(quarry) = characters[index].memory.quarry else { return };
        let Ok([me, her]) = characters.get_disjoint_mut([index, quarry.index()]) else { return };
        let (elder, sister) = (me.id, her.id);
        let caught = me.progress.scolding.take() == Some(sister);
        let patience = self.stage.rules[Rule::PatienceTicks];
        let on_her_trail = me.memory.sighting.is_some_and(|seen| seen.age <= patience + 1);
        match me.orders.body {
            Some(Command::Scold) if caught || me.at().is_next_to(her.at()) => {
                if !caught {
                    her.orders.body = None;
                    let food = her.snack.take().map(|snack| snack.food);
                    self.events.push(Event::Caught { elder, sister, food });
                    self.events.push(Event::Scolded { elder, sister });
                }
                me.progress.scolding = Some(sister);
                me.body.facing = me.at().towards(her.at()).unwrap_or(me.body.facing);
                (her.memory.scolder, her.memory.chaser) = (Some(me.at()), None);
            }
            _ if caught => me.memory.quarry = None,
            Some(Command::Run(_)) if on_her_trail => {
                her.memory.chaser = Some(Trace::fresh(me.at()));
            }
            Some(Command::GiveUp) => {
                me.memory.quarry = None;
                self.events.push(Event::Escaped { elder, sister });
            }
            _ => {}
        }
    }

    /// The commands that concern only herself and the food in her hand.
    fn obey(&mut self, me: &mut Character) {
        let (orders, rules, map) = (mem::take(&mut me.orders), &self.stage.rules, self.stage.map());
        let (walk, run) = match me.role {
            Role::Sister => (Rule::SisterWalkSpeed, Rule::SisterRunSpeed),
            Role::Elder => (Rule::ElderWalkSpeed, Rule::ElderRunSpeed),
        };
        me.chewing = false;
        match orders.body {
            Some(Command::Face(direction)) => me.body.facing = direction,
            Some(Command::Walk(direction)) => me.body.step(map, direction, rules[walk]),
            Some(Command::Run(direction)) => me.body.step(map, direction, rules[run]),
            Some(Command::Bite) => self.bite(me),
            _ => {}
        }
        me.body.glide();
        if me.progress.route.steps.next() == Some(me.body.at) {
            me.progress.route.steps.pop();
        }

        me.progress.quiet = me.progress.quiet.saturating_sub(1);
        if orders.complain && me.progress.quiet == 0 {
            me.progress.quiet = self.stage.rules[Rule::ComplainTicks];
            self.events.push(Event::Complained { who: me.id });
        }
    }

    fn bite(&mut self, me: &mut Character) {
        let Some(Snack { food, bites }) = me.snack.take() else { return };
        me.chewing = true;
        let radius = self.stage.rules[Rule::NoiseRange];
        if radius > 0 && bites.is_multiple_of(self.stage.rules[Rule::NoiseTicks]) {
            self.events.push(Event::Noise { who: me.id, at: me.at(), radius });
        }
        if bites + 1 < self.stage.rules[Rule::MealTicks] {
            me.snack = Some(Snack { food, bites: bites + 1 });
        } else {
            me.fullness =
                (me.fullness + self.stage.pantry.foods()[food.index()].nutrition).min(FULL);
            self.events.push(Event::Ate { who: me.id, food });
        }
    }

    fn grow_hungry(&mut self, me: &mut Character) {
        let period = self.stage.rules[Rule::HungerTicks].into();
        if me.role == Role::Sister
            && me.fullness > 0
            && (self.stage.tick + 1).is_multiple_of(period)
        {
            if me.fullness == self.stage.rules[Rule::HungryBelow] {
                self.events.push(Event::HungerLow { who: me.id });
            }
            me.fullness -= 1;
        }
    }
}
