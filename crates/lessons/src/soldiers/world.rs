//! Two squads on a field. A soldier changes only himself while he thinks; blows land afterwards.

use ai_core::{Agent, Status, Turn, text::Problem};
use serde::Serialize;

use crate::kit::{
    CELL, Dice, Facts, Sheet, Spot, Tenths, Walker, activities, facts, knobs, millis, skills,
};

facts! {
    Fallen = "he has fallen" "他倒下了", "he is alive" "他还活着";
    HasTarget = "he sees an enemy" "看见敌人", "he sees no enemy" "看不见敌人";
    CaughtUp = "he has caught up" "追上了目标", "he has not caught up" "还没追上目标";
    HasOrder = "he has an order" "有命令", "he has no order" "没有命令";
    Arrived = "he has arrived" "已到达", "he has not arrived" "还没到达";
}

skills! {
    Stand = "stands by" "待命";
    March = "marches to the flag" "向旗子行军";
    Pursue = "chases his target" "追击目标";
    Strike = "attacks" "攻击";
    LieStill = "lies still" "倒地不起";
}

activities! {
    Idle = "idle", "standing by" "待命", 0x8fa3c8;
    Move = "move", "marching" "行军", 0x6fcf7c;
    Chase = "chase", "chasing" "追击", 0xf2b441;
    Attack = "attack", "attacking" "攻击", 0xf0655f;
    Dead = "dead", "fallen" "倒下", 0x5b5670;
}

knobs! {
    move_speed = "Speed" "速度", 0.5..=8.0;
    sight = "Sight" "视野", 1.0..=25.0;
    arrived_within = "Arrived within" "到达距离", 0.5..=5.0;
    caught_within = "Caught up within" "追上距离", 1.0..=5.0;
    strike_time = "Seconds a blow" "攻击间隔", 0.2..=5.0;
    respawn_time = "Seconds fallen" "复活秒数", 1.0..=60.0;
}

/// The scenario's other keys.
pub const SHEET: &[&str] = &["blue", "red", "stand_in"];

pub const HEALTH: i32 = 10;
/// How near two soldiers stand before they push each other apart.
const ELBOW_ROOM: i32 = 3 * CELL / 2;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Soldier {
    pub squad: usize,
    home: Spot,
    pub body: Walker,
    pub health: i32,
    pub facts: Facts,
    pub doing: Option<Doing>,
    /// Whom he is after, and where that one stood when the tick began.
    pub target: Option<(usize, Spot)>,
    /// Time spent on the next blow, or on the ground.
    pub time: i32,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Squad {
    pub order: Option<Spot>,
    /// Whether the stand-in still gives its orders. The player's first order ends that.
    pub demo: bool,
    pub score: u64,
}

/// Two squads march where they are told, and fight whom they see on the way.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Soldiers {
    pub(super) knobs: Knobs,
    pub(super) dice: Dice,
    pub(super) tick: u64,
    pub(super) squads: [Squad; 2],
    /// The squad that a click commands.
    pub(super) commanded: usize,
    pub(super) all: Vec<Soldier>,
    /// Who fell in the last tick.
    pub(super) fell: Vec<usize>,
}

impl Soldier {
    fn new(squad: usize, home: Spot) -> Self {
        let body = Walker { faces_left: squad == 1, ..Walker::new(home) };
        Self { squad, home, body, health: HEALTH, ..Self::default() }
    }
}

impl Soldiers {
    pub(super) fn parse(sheet: &Sheet<'_>) -> Result<Self, Problem> {
        let mut all = Vec::new();
        for (squad, key) in ["blue", "red"].into_iter().enumerate() {
            all.extend(sheet.spots(key, 20)?.into_iter().map(|home| Soldier::new(squad, home)));
        }
        let squad = Squad { demo: sheet.switch("stand_in")?, ..Squad::default() };
        Ok(Self { knobs: Knobs::read(sheet)?, squads: [squad; 2], all, ..Self::default() })
    }

    pub(super) fn give_orders(&mut self) {
        for squad in self.squads.iter_mut().filter(|squad| squad.demo) {
            if self.dice.one_in(if squad.order.is_some() { 90 } else { 10 }) {
                squad.order = Some(Spot::anywhere(&mut self.dice));
            }
        }
    }

    /// He keeps his target while it lives and is in sight. Otherwise he takes the nearest.
    pub(super) fn look_round(&mut self, who: usize) {
        let Knobs { sight, arrived_within, caught_within, .. } = self.knobs;
        let [sight, arrived, caught] =
            [sight, arrived_within, caught_within].map(Tenths::thousandths);
        let he = &self.all[who];
        let distance = |&other: &usize| he.body.at.distance(self.all[other].body.at);
        let is_seen = |other: &usize| {
            let Soldier { squad, health, .. } = self.all[*other];
            he.health > 0 && health > 0 && squad != he.squad && distance(other) <= sight
        };
        let kept = he.target.map(|(other, _)| other).filter(is_seen);
        let target = kept.or_else(|| (0..self.all.len()).filter(is_seen).min_by_key(distance));
        let order = self.squads[he.squad].order;
        let facts = Facts::new(Fact::ALL.iter().map(|fact| match fact {
            Fact::Fallen => he.health == 0,
            Fact::HasTarget => target.is_some(),
            Fact::CaughtUp => target.is_some_and(|other| distance(&other) <= caught),
            Fact::HasOrder => order.is_some(),
            Fact::Arrived => order.is_some_and(|order| he.body.at.distance(order) <= arrived),
        }));
        let target = target.map(|other| (other, self.all[other].body.at));
        let he = &mut self.all[who];
        (he.facts, he.target, he.doing) = (facts, target, None);
        he.body.begin_tick();
    }

    /// Every blow that is due lands, even that of a soldier who falls in this tick.
    pub(super) fn settle(&mut self) {
        let strike_time = self.knobs.strike_time.thousandths();
        let respawn_time = self.knobs.respawn_time.thousandths();
        self.fell.clear();
        for who in 0..self.all.len() {
            let he = &mut self.all[who];
            match (he.doing, he.target) {
                (Some(Doing::Attack), Some((other, _))) if he.time >= strike_time => {
                    he.time = 0;
                    let (squad, enemy) = (he.squad, &mut self.all[other]);
                    let was_alive = enemy.health > 0;
                    enemy.health = (enemy.health - 1 - self.dice.below(3)).max(0);
                    if was_alive && enemy.health == 0 {
                        self.squads[squad].score += 1;
                        self.fell.push(other);
                    }
                }
                (Some(Doing::Dead), _) if he.time >= respawn_time => {
                    *he = Soldier { doing: he.doing, ..Soldier::new(he.squad, he.home) };
                }
                _ => {}
            }
        }
        self.make_room();
    }

    /// Nobody who stands still is pushed, or a squad would jostle in and out of `Arrived`.
    fn make_room(&mut self) {
        let alive = self.all.iter().enumerate().filter(|(_, he)| he.health > 0);
        let places: Vec<_> = alive.map(|(who, he)| (who, he.body.at)).collect();
        for &(who, _) in &places {
            let he = &mut self.all[who];
            if !matches!(he.doing, Some(Doing::Move | Doing::Chase)) {
                continue;
            }
            for &(_, other) in places.iter().filter(|(other, _)| *other != who) {
                let overlap = ELBOW_ROOM - he.body.at.distance(other);
                if overlap > 0 {
                    he.body.at = he.body.at.towards(other, -overlap / 3).on_the_ground();
                }
            }
        }
    }
}

/// A soldier as his brain sees him.
pub struct OnDuty<'a> {
    pub he: &'a mut Soldier,
    pub order: Option<Spot>,
    pub speed: Tenths,
}

impl Agent for OnDuty<'_> {
    type Condition = Fact;
    type Action = Skill;

    fn check(&self, fact: &Fact) -> bool {
        self.he.facts.has(*fact as usize)
    }

    /// A skill fails when it makes no sense, so that an edited brain cannot cheat.
    fn run(&mut self, skill: &Skill, turn: &mut Turn) -> Status {
        let (is_in_reach, step) = (self.check(&Fact::CaughtUp), self.speed.over(millis(turn)));
        let he = &mut *self.he;
        he.time = millis(turn).saturating_add(if turn.is_first() { 0 } else { he.time });
        he.doing = Some(match (skill, self.order, he.target) {
            (Skill::LieStill, ..) if he.health == 0 => Doing::Dead,
            _ if he.health == 0 => return Status::Failure,
            (Skill::Stand, ..) => {
                he.time = 0;
                Doing::Idle
            }
            (Skill::March, Some(order), _) => {
                he.body.walk(order, step);
                Doing::Move
            }
            (Skill::Pursue, _, Some((_, enemy))) => {
                he.body.walk(enemy, step);
                Doing::Chase
            }
            (Skill::Strike, _, Some((_, enemy))) if is_in_reach => {
                he.body.face(enemy);
                Doing::Attack
            }
            _ => return Status::Failure,
        });
        Status::Running
    }
}
