//! `hunger`: enter, update and exit, and timers in seconds.

mod brains;
mod picture;
mod world;

use std::time::Duration;

use lab::{Color, Control, Gauge, Input, Key, Lang, Parameter, Phrase, Profile, Role, Scene, Term};
pub use world::Hunger;
use world::{Doing, FULL, Fact, Skill};

use crate::kit::{self, Facts, Person};

const CAMPER: Term = Term::new("camper", "Camper", "露营者");
const COLOR: Color = Color::hex(0xf28c3c);
const FULLNESS: Term = Term::new("fullness", "Fullness", "饱腹度");
const FEED: Key = Key::Char('f');
const STARVE: Key = Key::Char('h');

impl Scene for Hunger {
    kit::usual_scene_items!();
    kit::one_character!();

    const NAME: Term = Term::new("hunger", "Hunger", "饥饿");
    const TICK: Duration = Duration::from_millis(100);
    const ROLES: &'static [Role] = &[Role::new(CAMPER, COLOR, Doing::ALL).with_rules(&[
        "never Hungry && Ran('Rest')",
        "Started('LookForFood') leads to Ran('Eat')",
        "always possibly Ran('Rest')",
    ])];
    const SCENARIOS: &'static [(Term, &'static str)] =
        &[(Term::new("camp", "Camp", "营地"), assets::scenarios::CAMP)];
    const CONTROLS: &'static [Control] = &[
        Control::key(FEED, Phrase::new("Feed her", "喂她一口")),
        Control::key(STARVE, Phrase::new("Make her hungrier", "让她更饿")),
    ];

    fn input(&mut self, input: Input) {
        match input {
            Input::Press(FEED) => self.fill(FULL / 4),
            Input::Press(STARVE) => self.fill(-FULL / 4),
            _ => {}
        }
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.knobs.parameters().map(Parameter::featured).collect()
    }

    fn set_parameter(&mut self, parameter: usize, value: i32) {
        self.knobs.set(parameter, value);
    }

    fn random_input(&self, dice: u64) -> Input {
        Input::Press(if dice.is_multiple_of(3) { FEED } else { STARVE })
    }

    fn sense(&mut self) {
        self.facts = Facts::new(Fact::ALL.iter().map(|&fact| self.holds(fact)));
        self.her.begin_tick();
        self.doing = None;
    }

    fn act(&mut self) {
        self.tick += 1;
    }

    fn profile(&self, _: usize, lang: Lang) -> Profile {
        let mut profile = Profile::new(CAMPER.name.get(lang), Person::bounds(&self.her));
        profile.gauges.push(Gauge::new(FULLNESS, self.fullness as f32 / 1000.0, 100.0));
        profile.facts = self.facts.listed(Fact::WORDS);
        profile
    }

    fn statistics(&self) -> Vec<(Term, u64)> {
        vec![(Term::new("meals", "Meals", "进餐"), self.meals)]
    }

    fn events(&self, lang: Lang) -> Vec<String> {
        let just_said = self.said.iter().filter(|(tick, _)| tick + 1 == self.tick);
        just_said.map(|(_, line)| line.words().get(lang).into()).collect()
    }
}

kit::impl_cast!(Hunger);
