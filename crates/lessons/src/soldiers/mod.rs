//! `soldiers`: one brain, many agents, and AI against AI.

mod brains;
mod picture;
mod world;

use std::time::Duration;

use ai_core::Agent;
use lab::{Color, Control, Gauge, Input, Key, Lang, Parameter, Phrase, Profile, Role, Scene, Term};
pub use world::Soldiers;
use world::{Doing, Fact, HEALTH, OnDuty, Skill};

use crate::kit::{self, Dice, Person, Spot};

const SQUADS: [(Term, Color); 2] = [
    (Term::new("blue", "Blue", "蓝队"), Color::hex(0x4a90f0)),
    (Term::new("red", "Red", "红队"), Color::hex(0xec5a55)),
];
const KEYS: [Key; 2] = [Key::Char('1'), Key::Char('2')];
const DISMISS: Key = Key::Char('x');

impl Soldiers {
    fn name(&self, who: usize, lang: Lang) -> String {
        let squad = self.all[who].squad;
        let number = self.all[..=who].iter().filter(|he| he.squad == squad).count();
        format!("{} {number}", SQUADS[squad].0.name.get(lang))
    }

    fn command(&mut self, order: Option<Spot>) {
        let squad = &mut self.squads[self.commanded];
        (squad.order, squad.demo) = (order, false);
    }
}

impl Scene for Soldiers {
    kit::usual_scene_items!();

    const NAME: Term = Term::new("soldiers", "Soldiers", "士兵");
    const TICK: Duration = Duration::from_millis(100);
    const ROLES: &'static [Role] =
        &[Role::new(Term::new("soldier", "Soldier", "士兵"), Color::hex(0xd9b44a), Doing::ALL)
            .with_rules(&[
                "never Fallen && (Ran('Strike') || Ran('Pursue') || Ran('March'))",
                "never Ran('Strike') && !CaughtUp",
                "HasTarget && !Fallen leads to Ran('Pursue') || Ran('Strike') within 0",
                "always possibly Ran('March')",
            ])];
    const SCENARIOS: &'static [(Term, &'static str)] =
        &[(Term::new("field", "Field", "战场"), assets::scenarios::FIELD)];
    const CONTROLS: &'static [Control] = &[
        Control::click(Phrase::new("Order the squad there", "命令小队前往")),
        Control::key(KEYS[0], Phrase::new("Command blue", "指挥蓝队")),
        Control::key(KEYS[1], Phrase::new("Command red", "指挥红队")),
        Control::key(DISMISS, Phrase::new("Cancel the order", "取消命令")),
    ];

    fn input(&mut self, input: Input) {
        match input {
            Input::Press(key) if KEYS.contains(&key) => {
                self.commanded = usize::from(key == KEYS[1])
            }
            Input::Press(DISMISS) => self.command(None),
            Input::Click(at) if let Some(spot) = Spot::clicked(at) => self.command(Some(spot)),
            _ => {}
        }
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.knobs.parameters().collect()
    }

    fn set_parameter(&mut self, parameter: usize, value: i32) {
        self.knobs.set(parameter, value);
    }

    fn random_input(&self, dice: u64) -> Input {
        let dice = &mut Dice::new(dice);
        match [KEYS[0], KEYS[1], DISMISS].get(dice.below(7) as usize) {
            Some(&key) => Input::Press(key),
            None => Input::Click(Spot::anywhere(dice).point()),
        }
    }

    fn sense(&mut self) {
        self.give_orders();
        (0..self.all.len()).for_each(|who| self.look_round(who));
    }

    fn agents(
        &mut self,
    ) -> impl Iterator<Item = impl Agent<Condition = Fact, Action = Skill> + Send> {
        let (squads, speed) = (&self.squads, self.knobs.move_speed);
        self.all.iter_mut().map(move |he| OnDuty { order: squads[he.squad].order, speed, he })
    }

    fn act(&mut self) {
        self.settle();
        self.tick += 1;
    }

    fn characters(&self) -> usize {
        self.all.len()
    }

    fn activity(&self, who: usize) -> Option<usize> {
        self.all[who].doing.map(|doing| doing as usize)
    }

    fn profile(&self, who: usize, lang: Lang) -> Profile {
        let (he, health) = (&self.all[who], Term::new("health", "Health", "生命"));
        let mut profile = Profile::new(self.name(who, lang), Person::bounds(&he.body));
        profile.color = Some(SQUADS[he.squad].1);
        profile.gauges.push(Gauge::new(health, he.health as f32, HEALTH as f32));
        profile.facts = he.facts.listed(Fact::WORDS);
        profile
    }

    fn statistics(&self) -> Vec<(Term, u64)> {
        SQUADS.iter().zip(&self.squads).map(|((term, _), squad)| (*term, squad.score)).collect()
    }

    fn events(&self, lang: Lang) -> Vec<String> {
        let falls = Phrase::new("{} falls", "{} 倒下了");
        self.fell.iter().map(|&who| falls.fill(lang, self.name(who, lang))).collect()
    }
}

kit::impl_cast!(Soldiers);
