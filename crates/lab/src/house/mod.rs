//! The two sisters as a scene: the world of `sim`, its words and its picture.

mod afar;
mod area;
pub(crate) mod cast;
mod cells;
mod food;
mod furniture;
mod girl;
mod overlay;
mod parameters;
mod picture;
mod player;
mod rooms;
mod speech;
mod words;

use std::time::Duration;

use ai_core::{
    Agent,
    text::{Problem, Source},
};
use sim::{Cell, FULL, Fact, Rule, Scenario, Skill, World};

use crate::{
    Cells, Control, Gauge, Input, Key, Lang, Parameter, Phrase, Picture, Profile, Role, Scene,
    Term, View, Wording,
};

/// A little sister who sneaks snacks, and an elder who tries to catch her at it.
#[derive(Clone, Debug)]
pub struct Sisters {
    world: World,
}

impl Sisters {
    /// The world itself.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change its rules or to drive a character.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

const DROP: Key = Key::Char('f');
/// The most lines of log for one tick. Nobody could read all that happens in a crowd.
const LOGGED: usize = 20;

impl Scene for Sisters {
    type Fact = Fact;
    type Skill = Skill;
    type Scenario = Scenario;

    const NAME: Term = Term::new("sisters", "Sisters", "姐妹");
    const TICK: Duration = sim::TICK;
    const ROLES: &'static [Role] = words::ROLES;
    const SCENARIOS: &'static [(Term, &'static str)] = &[
        (Term::new("house", "House", "小屋"), assets::scenarios::HOUSE),
        (Term::new("classic", "Classic", "经典"), assets::scenarios::CLASSIC),
    ];
    const CONTROLS: &'static [Control] = &[
        Control::key(DROP, Phrase::new("Drop a snack", "放一份零食")),
        Control::click(Phrase::new("Drop a snack there", "在那里放一份零食")),
    ];
    const GENERATED: &'static [(Term, usize)] = &[(Term::new("crowd", "Crowd", "人群"), 10_000)];
    const FACTS: &'static [Wording] = words::FACTS;
    const SKILLS: &'static [Term] = words::SKILLS;

    fn generate(_: &str, agents: usize) -> Result<Scenario, Problem> {
        Scenario::crowd(agents)
    }

    fn read(source: &Source) -> Result<Scenario, Problem> {
        Scenario::parse(source)
    }

    fn start(scenario: &Scenario, seed: u64) -> Self {
        Self { world: World::new(scenario, seed) }
    }

    fn input(&mut self, input: Input) {
        let at = match input {
            Input::Press(DROP) => None,
            Input::Click(at) if at.x >= 0.0 && at.y >= 0.0 => {
                Some(Cell::new(at.x as i32, at.y as i32))
            }
            _ => return,
        };
        // Where there is no room, nothing appears, which says it well enough.
        _ = self.world.drop_food(at);
    }

    fn parameters(&self) -> Vec<Parameter> {
        Rule::ALL.iter().map(|&rule| parameters::describe(rule, self.world.rules())).collect()
    }

    fn set_parameter(&mut self, parameter: usize, value: i32) {
        if let (Some(&rule), Ok(value)) = (Rule::ALL.get(parameter), u32::try_from(value)) {
            // A value out of range leaves the rule as it is.
            _ = self.world.rules_mut().set(rule, value);
        }
    }

    fn steer(&mut self, who: usize, held: &[Key]) {
        if let Some(mut actor) = self.world.actor(who) {
            actor.grant(player::wish(held));
        }
    }

    fn random_input(&self, dice: u64) -> Input {
        if dice.is_multiple_of(4) {
            return Input::Press(DROP);
        }
        let along = |bits: u64, side: i32| (bits % side as u64) as f32 + 0.5;
        let map = self.world.map();
        Input::Click((along(dice >> 2, map.width()), along(dice >> 33, map.height())).into())
    }

    fn agents(
        &mut self,
    ) -> impl Iterator<Item = impl Agent<Condition = Fact, Action = Skill> + Send> {
        self.world.actors()
    }

    fn act(&mut self) {
        self.world.advance();
    }

    fn digest(&self) -> u64 {
        self.world.digest()
    }

    fn characters(&self) -> usize {
        self.world.characters().len()
    }

    fn role(&self, who: usize) -> usize {
        self.world.characters()[who].role() as usize
    }

    fn activity(&self, who: usize) -> Option<usize> {
        let her = &self.world.characters()[who];
        let place = sim::Activity::of(her.role()).iter().position(|&own| own == her.activity());
        place.filter(|_| self.world.tick() > 0)
    }

    fn profile(&self, who: usize, lang: Lang) -> Profile {
        let her = &self.world.characters()[who];
        let bounds = girl::bounds(picture::place(her, 1.0));
        let mut profile = Profile::new(words::name(&self.world, her.id(), lang), bounds);
        if her.role() == sim::Role::Sister {
            profile.gauges.push(Gauge::new(words::FULLNESS, her.fullness() as f32, FULL as f32));
        }
        let facts = Fact::of(her.role()).iter();
        profile.facts = facts.map(|&fact| (words::fact(fact), her.held(fact))).collect();
        profile
    }

    fn statistics(&self) -> Vec<(Term, u64)> {
        words::score(self.world.tally()).into()
    }

    fn events(&self, lang: Lang) -> Vec<String> {
        let lines = self.world.events().filter_map(|event| words::log(&self.world, event, lang));
        lines.take(LOGGED).collect()
    }

    fn picture(&self, view: &View) -> Picture {
        picture::draw(&self.world, view)
    }

    fn cells(&self, view: &View) -> Cells {
        cells::draw(&self.world, view)
    }
}
