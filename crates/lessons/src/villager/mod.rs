//! `villager`: parameters as data, and an interruption.

mod brains;
mod picture;
mod world;

use std::time::Duration;

use lab::{Color, Control, Input, Key, Lang, Parameter, Phrase, Profile, Role, Scene, Term};
pub use world::Villager;
use world::{DIALOGUE, Doing, Fact, Skill};

use crate::kit::{self, Dice, Facts, Person, Spot};

const VILLAGER: Term = Term::new("villager", "Villager", "村民");
const COLOR: Color = Color::hex(0x4f9ad8);
const TALK: Key = Key::Char('t');

impl Scene for Villager {
    kit::usual_scene_items!();
    kit::one_character!();

    const NAME: Term = VILLAGER;
    const TICK: Duration = Duration::from_millis(100);
    const ROLES: &'static [Role] = &[Role::new(VILLAGER, COLOR, Doing::ALL).with_rules(&[
        "SpokenTo leads to Ran('Talk') within 0",
        "never Ran('Talk') && (Ran('Wait') || Ran('WalkOn'))",
        "never Halted('Talk')",
        "always possibly Ran('WalkOn')",
    ])];
    const SCENARIOS: &'static [(Term, &'static str)] =
        &[(Term::new("village", "Village", "村庄"), assets::scenarios::VILLAGE)];
    const CONTROLS: &'static [Control] = &[
        Control::key(TALK, Phrase::new("Talk to him", "和他说话")),
        Control::click(Phrase::new("Move the nearest point there", "把最近的巡逻点移过去")),
    ];

    fn input(&mut self, input: Input) {
        match input {
            Input::Press(TALK) => self.is_spoken_to = true,
            Input::Click(at) if let Some(spot) = Spot::clicked(at) => self.move_nearest_point(spot),
            _ => return,
        }
        self.demo = false;
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.knobs.parameters().map(Parameter::featured).collect()
    }

    fn set_parameter(&mut self, parameter: usize, value: i32) {
        self.knobs.set(parameter, value);
    }

    fn random_input(&self, dice: u64) -> Input {
        let dice = &mut Dice::new(dice);
        if dice.one_in(2) { Input::Click(Spot::anywhere(dice).point()) } else { Input::Press(TALK) }
    }

    fn sense(&mut self) {
        self.is_spoken_to |= self.demo && self.arrivals > 0 && self.dice.one_in(150);
        self.facts = Facts::new(Fact::ALL.iter().map(|&fact| self.holds(fact)));
        self.him.begin_tick();
        self.doing = None;
    }

    fn act(&mut self) {
        self.is_spoken_to = false;
        self.tick += 1;
    }

    fn profile(&self, _: usize, lang: Lang) -> Profile {
        let mut profile = Profile::new(VILLAGER.name.get(lang), Person::bounds(&self.him));
        profile.facts = self.facts.listed(Fact::WORDS);
        profile
    }

    fn statistics(&self) -> Vec<(Term, u64)> {
        vec![
            (Term::new("arrivals", "Points reached", "到达巡逻点"), self.arrivals),
            (Term::new("talks", "Talks", "对话"), self.talks),
        ]
    }

    fn events(&self, lang: Lang) -> Vec<String> {
        let (line, time) = self.line;
        let is_new = self.doing == Some(Doing::Talking) && time == Self::TICK.as_millis() as i32;
        Vec::from_iter(is_new.then(|| DIALOGUE[line].get(lang).into()))
    }
}

kit::impl_cast!(Villager);
