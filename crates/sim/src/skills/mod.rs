//! Skills turn what a character remembers into commands.
//!
//! A skill that gives a command uses up its turn. One that finds its work already done succeeds
//! without using any, so the next skill of a sequence acts in the same tick.

mod elder;
mod sister;

use ai_core::{Status, Turn};

use crate::{
    Activity, Cell, Character, Command, Direction, Rule, Skill,
    actor::Stage,
    character::Progress,
    path::{self, Route},
};

/// Runs one turn of `skill`.
pub(crate) fn run(skill: Skill, stage: &Stage, me: &mut Character, turn: &mut Turn) -> Status {
    let free = !turn.left().is_zero() && me.orders.body.is_none();
    if free {
        me.orders.activity = Activity::of_skill(skill).or(me.orders.activity);
    }
    let mut attempt = Attempt { skill, stage, me, turn, free };
    let status = attempt.run();
    if free && attempt.me.orders.body.is_some() {
        turn.spend(turn.left());
    }
    status
}

/// One turn of one skill.
struct Attempt<'a> {
    skill: Skill,
    stage: &'a Stage,
    me: &'a mut Character,
    turn: &'a mut Turn,
    /// Whether there is time left, and no other skill has had her body in this tick.
    free: bool,
}

type Pace = fn(Direction) -> Command;

impl Attempt<'_> {
    fn run(&mut self) -> Status {
        match self.skill {
            Skill::Freeze => self.freeze(),
            Skill::Sulk => self.sulk(),
            Skill::Flee => self.flee(),
            Skill::Behave => self.face(self.me.memory.elder.map(|elder| elder.at)),
            Skill::GoToFood => self.go_to_food(),
            Skill::Eat => self.eat(),
            Skill::SearchHouse => self.search_house(),
            Skill::Daydream => self.daydream(),
            Skill::Stroll => self.roam(Rule::StrollRange),
            Skill::Complain => self.complain(),
            Skill::Chase => self.chase(),
            Skill::Scold => self.scold(),
            Skill::SearchLastSeen => self.inspect(self.me.memory.sighting.map(|seen| seen.at)),
            Skill::Investigate => self.investigate(),
            Skill::WalkToWaypoint => self.walk_to_waypoint(),
            Skill::Pause => self.pause(),
        }
    }

    fn rule(&self, rule: Rule) -> u32 {
        self.stage.rules[rule]
    }

    fn stance(&self) -> (Cell, Direction) {
        (self.me.body.at, self.me.body.facing)
    }

    fn command(&mut self, command: Command) -> Status {
        if self.free {
            self.me.orders.body = Some(command);
        }
        Status::Running
    }

    fn face(&mut self, place: Option<Cell>) -> Status {
        let direction = place.and_then(|place| self.me.at().towards(place));
        self.command(direction.map_or(Command::Wait, Command::Face))
    }

    /// Stands still until a countdown ends. One that is at zero starts from a random number.
    fn linger(&mut self, [min, max]: [Rule; 2], left: fn(&mut Progress) -> &mut u32) -> Status {
        if !self.free {
            return Status::Running;
        }
        let ticks = match *left(&mut self.me.progress) {
            0 => self.rule(min) + self.me.roll(self.rule(max).saturating_sub(self.rule(min)) + 1),
            ticks => ticks,
        };
        *left(&mut self.me.progress) = ticks - 1;
        self.command(Command::Wait);
        if ticks == 1 { Status::Success } else { Status::Running }
    }

    /// The next cell of this skill's route.
    fn next_cell(&self) -> Option<Cell> {
        self.me.progress.route.next(self.skill, self.me.at())
    }

    /// Plans a route to the nearest of `goals`, if there is one.
    fn plan(&mut self, goals: &[Cell], reach: u32) -> bool {
        let found = path::shortest(self.stage.map(), self.stance(), goals, reach);
        let route = found.map(|(goal, steps)| Route { purpose: Some(self.skill), goal, steps });
        route.map(|route| self.me.progress.route = route).is_some()
    }

    /// Takes the next step of the route. Succeeds when the last one has landed.
    fn follow(&mut self, pace: Pace) -> Status {
        match self.next_cell().and_then(|next| self.me.at().towards(next)) {
            Some(direction) => self.command(pace(direction)),
            None => self.land(),
        }
    }

    fn land(&mut self) -> Status {
        if self.me.body.has_landed() { Status::Success } else { self.command(Command::Wait) }
    }

    /// Goes to within `reach` of `goal`. Fails if there is no way.
    fn go_to(&mut self, goal: Cell, reach: u32, pace: Pace) -> Status {
        if self.me.at().distance(goal) <= reach {
            return self.land();
        }
        if !self.free {
            return Status::Running;
        }
        let planned = self.me.progress.route.goal == goal && self.next_cell().is_some();
        if planned || self.plan(&[goal], reach) { self.follow(pace) } else { Status::Failure }
    }
}
