//! A villager, his round, and what he has to say.

use ai_core::{Agent, Status, Turn, text::Problem};
use lab::Phrase;
use serde::Serialize;

use crate::kit::{Dice, Facts, Sheet, Spot, Walker, activities, facts, knobs, millis, skills};

facts! {
    SpokenTo = "he is spoken to" "有人搭话", "nobody speaks to him" "没人搭话";
}

skills! {
    Wait = "waits" "等待";
    WalkOn = "walks to the next point" "走向下一个巡逻点";
    Talk = "talks" "对话";
}

activities! {
    Idle = "idle", "idling" "发呆", 0x8fa3c8;
    Walking = "walk", "walking" "巡逻", 0x6fcf7c;
    Talking = "talk", "talking" "对话", 0xf08fb8;
}

// The lesson is that these are data, so the inspector shows them by their keys.
knobs! {
    idle_time = "idle_time" "停留秒数", 0.0..=10.0;
    move_speed = "move_speed" "移动速度", 0.5..=10.0;
    line_time = "line_time" "每句秒数", 0.5..=10.0;
}

/// The scenario's other keys.
pub const SHEET: &[&str] = &["patrol_points", "stand_in"];

pub const DIALOGUE: [Phrase; 3] = [
    Phrase::new("Good day, traveller!", "你好啊，旅行者！"),
    Phrase::new("The turnips are early this year.", "今年的萝卜长得早。"),
    Phrase::new("Now, where was I?", "我刚才在干什么来着？"),
];

/// He idles, walks to the next point of his round, and carries on after a talk.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Villager {
    pub(super) knobs: Knobs,
    pub(super) points: Vec<Spot>,
    /// Whether the stand-in still plays. The first real input ends that.
    pub(super) demo: bool,
    pub(super) dice: Dice,
    pub(super) tick: u64,
    pub(super) facts: Facts,
    pub(super) is_spoken_to: bool,
    pub(super) him: Walker,
    pub(super) doing: Option<Doing>,
    // An interrupted action starts again, so what must outlast a talk is kept here.
    pub(super) next_point: usize,
    pub(super) waited: i32,
    /// The line that he is on, and for how long he has been.
    pub(super) line: (usize, i32),
    pub(super) arrivals: u64,
    pub(super) talks: u64,
}

impl Villager {
    pub(super) fn parse(sheet: &Sheet<'_>) -> Result<Self, Problem> {
        let points = sheet.spots("patrol_points", 9)?;
        let (knobs, demo) = (Knobs::read(sheet)?, sheet.switch("stand_in")?);
        let (him, next_point) = (Walker::new(points[0]), 1 % points.len());
        Ok(Self { knobs, points, demo, him, next_point, ..Self::default() })
    }

    pub(super) fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::SpokenTo => self.is_spoken_to,
        }
    }

    pub(super) fn move_nearest_point(&mut self, to: Spot) {
        if let Some(point) = self.points.iter_mut().min_by_key(|point| point.distance(to)) {
            *point = to;
        }
    }

    fn talk(&mut self, turn: &Turn) -> bool {
        let (line, time) = self.line;
        let is_said = self.is_spoken_to || time >= self.knobs.line_time.thousandths();
        self.talks += u64::from(turn.is_first());
        self.line = match (turn.is_first(), is_said) {
            (true, _) => (0, millis(turn)),
            (_, true) if line + 1 == DIALOGUE.len() => return true,
            (_, true) => (line + 1, millis(turn)),
            (_, false) => (line, time + millis(turn)),
        };
        false
    }
}

impl Agent for &mut Villager {
    type Condition = Fact;
    type Action = Skill;

    fn check(&self, fact: &Fact) -> bool {
        self.facts.has(*fact as usize)
    }

    fn run(&mut self, skill: &Skill, turn: &mut Turn) -> Status {
        let Knobs { idle_time, move_speed, .. } = self.knobs;
        let (doing, is_done) = match skill {
            Skill::Wait => {
                let is_done = self.waited >= idle_time.thousandths();
                self.waited = if is_done { 0 } else { self.waited + millis(turn) };
                (Doing::Idle, is_done)
            }
            Skill::WalkOn => {
                let goal = self.points[self.next_point];
                let has_arrived = self.him.walk(goal, move_speed.over(millis(turn)));
                if has_arrived {
                    self.next_point = (self.next_point + 1) % self.points.len();
                    self.arrivals += 1;
                }
                (Doing::Walking, has_arrived)
            }
            Skill::Talk => (Doing::Talking, self.talk(turn)),
        };
        self.doing = Some(doing);
        if is_done { Status::Success } else { Status::Running }
    }
}
