//! A camper, her stomach and some berry bushes.

use ai_core::{Agent, Status, Turn, text::Problem};
use lab::Phrase;
use serde::{Deserialize, Serialize};

use crate::kit::{Dice, Facts, Sheet, Spot, Walker, activities, facts, knobs, millis, skills};

facts! {
    Hungry = "she is hungry" "她饿了", "she is not hungry" "她不饿";
}

skills! {
    Rest = "rests" "休息";
    LookForFood = "looks for food" "找吃的";
    Eat = "eats" "吃东西";
    Say(Line) = "speaks" "说话";
}

activities! {
    Idle = "idle", "resting" "休息", 0x8fa3c8;
    Looking = "look", "looking for food" "找吃的", 0xf2b441;
    Eating = "eat", "eating" "吃东西", 0x6fcf7c;
}

/// What she says on entering and on leaving each of her three states.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Line {
    Ahh,
    Rumble,
    Hmm,
    Aha,
    Yum,
    Full,
}

impl Line {
    pub fn words(self) -> Phrase {
        match self {
            Self::Ahh => Phrase::new("Ahh, a rest.", "歇一会儿。"),
            Self::Rumble => Phrase::new("My tummy rumbles.", "肚子咕咕叫了。"),
            Self::Hmm => Phrase::new("Hmm, where is food?", "哪里有吃的呢？"),
            Self::Aha => Phrase::new("Aha, berries!", "找到果子了！"),
            Self::Yum => Phrase::new("Yum!", "开吃！"),
            Self::Full => Phrase::new("That will do.", "吃好了。"),
        }
    }
}

knobs! {
    hungry_under = "Hungry under" "饥饿线", 0.0..=100.0;
    hunger_rate = "Lost a second" "每秒消耗", 0.0..=30.0;
    eating_rate = "Eaten a second" "每秒恢复", 0.0..=100.0;
    move_speed = "Speed" "速度", 0.5..=10.0;
}

/// The scenario's other keys.
pub const SHEET: &[&str] = &["camp", "bushes"];

/// Fullness is counted in thousandths.
pub const FULL: i32 = 100_000;
const REMEMBERED_LINES: usize = 6;

/// She idles until she is hungry, looks for food, eats, and speaks on every entry and exit.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Hunger {
    pub(super) knobs: Knobs,
    pub(super) camp: Spot,
    pub(super) bushes: Vec<Spot>,
    pub(super) dice: Dice,
    pub(super) tick: u64,
    pub(super) facts: Facts,
    pub(super) her: Walker,
    pub(super) fullness: i32,
    pub(super) bush: usize,
    pub(super) doing: Option<Doing>,
    /// How long the running action will have run by the end of this tick.
    pub(super) elapsed: i32,
    /// Her last lines, oldest first, each with its tick.
    pub(super) said: Vec<(u64, Line)>,
    pub(super) meals: u64,
}

impl Hunger {
    pub(super) fn parse(sheet: &Sheet<'_>) -> Result<Self, Problem> {
        let camp = sheet.spot("camp")?;
        let (knobs, bushes) = (Knobs::read(sheet)?, sheet.spots("bushes", 8)?);
        Ok(Self { knobs, camp, bushes, her: Walker::new(camp), fullness: FULL, ..Self::default() })
    }

    pub(super) fn hungry_under(&self) -> i32 {
        self.knobs.hungry_under.thousandths()
    }

    pub(super) fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::Hungry => self.fullness < self.hungry_under(),
        }
    }

    pub(super) fn fill(&mut self, amount: i32) {
        self.fullness = (self.fullness + amount).clamp(0, FULL);
    }
}

impl Agent for &mut Hunger {
    type Condition = Fact;
    type Action = Skill;

    fn check(&self, fact: &Fact) -> bool {
        self.facts.has(*fact as usize)
    }

    /// Two skills can share a tick, so each goes by the time that is left to it.
    fn run(&mut self, skill: &Skill, turn: &mut Turn) -> Status {
        let Knobs { hunger_rate, eating_rate, move_speed, .. } = self.knobs;
        let [lost, eaten, step] =
            [hunger_rate, eating_rate, move_speed].map(|rate| rate.over(millis(turn)));
        self.doing = Some(match *skill {
            Skill::Say(line) => {
                if self.said.len() == REMEMBERED_LINES {
                    self.said.remove(0);
                }
                self.said.push((self.tick, line));
                return Status::Success;
            }
            Skill::Rest => {
                self.her.walk(self.camp, step);
                self.fill(-lost);
                Doing::Idle
            }
            Skill::LookForFood => {
                if turn.is_first() {
                    self.bush = self.dice.below(self.bushes.len() as i32) as usize;
                }
                self.her.walk(self.bushes[self.bush], step);
                self.fill(-lost);
                Doing::Looking
            }
            Skill::Eat => {
                self.meals += u64::from(turn.is_first());
                self.fill(eaten);
                Doing::Eating
            }
        });
        self.elapsed = (turn.elapsed() + turn.left()).as_millis() as i32;
        Status::Running
    }
}
