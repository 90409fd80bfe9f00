//! The boss's body: what his brain can ask, and what it can have him do.

use std::{f32::consts::PI, time::Duration};

use ai_fsm::{Agent, Status, Turn};
use macroquad::math::Vec2;
use serde::Deserialize;

use crate::arena::{self, Arena, Bolt};

pub const HEALTH: u32 = 600;
pub const RADIUS: f32 = 38.0;
/// How far a charge goes, unless the wall is nearer.
pub const CHARGE_LENGTH: f32 = 400.0;

const NEAR: f32 = 130.0;
const WALK_SPEED: f32 = 150.0;
const BLINK: Duration = Duration::from_millis(500);
/// How long a blow takes, between its wind-up and its recovery.
const BLOW: Duration = Duration::from_millis(300);

/// The names that the brain's files use in guards.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Condition {
    Near,
    Wounded,
    Dying,
    Slain,
    PlayerDown,
}

/// The names that they use for leaves, and in `game:run`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Action {
    Doze,
    Chase,
    Blink,
    Pant,
    Reel,
    Swipe,
    Slam,
    Volley,
    Nova,
    Charge,
}

/// What an attack covers, from where he stands and the way he faces. Angles are in radians.
#[derive(Clone, Copy)]
pub enum Area {
    Sector { reach: f32, half_angle: f32 },
    Bolts { count: u8, gap: f32 },
    Lane,
}

/// What the player can see him doing. A number is progress, from 0 to 1.
#[derive(Clone, Copy)]
pub enum Pose {
    Ready,
    Dozing,
    Panting,
    Reeling,
    Fading(f32),
    WindUp(Area, f32),
    Blow(Area, f32),
}

pub struct Boss {
    pub position: Vec2,
    pub facing: Vec2,
    pub health: u32,
    pub pose: Pose,
}

/// The whole arena is the agent, since his actions reach the player and the bolts too.
impl Agent for Arena {
    type Condition = Condition;
    type Action = Action;

    fn check(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Near => self.to_player().length() < NEAR,
            Condition::Wounded => self.boss.health <= HEALTH * 2 / 3,
            Condition::Dying => self.boss.health <= HEALTH / 3,
            Condition::Slain => self.boss.health == 0,
            Condition::PlayerDown => self.player.hearts == 0,
        }
    }

    fn run(&mut self, action: &Action, turn: &mut Turn) -> Status {
        let ms = Duration::from_millis;
        let sector = |reach, half_angle| Area::Sector { reach, half_angle };
        let bolts = |count, gap| Area::Bolts { count, gap };
        let status = match action {
            Action::Doze => self.hold(Pose::Dozing, Status::Running),
            Action::Pant => self.hold(Pose::Panting, turn.wait(ms(1500))),
            Action::Reel => self.hold(Pose::Reeling, turn.wait(ms(1300))),
            Action::Chase => self.chase(turn),
            Action::Blink => self.blink(turn),
            Action::Swipe => self.attack(sector(170.0, 1.0), ms(550), ms(150), turn),
            Action::Slam => self.attack(sector(135.0, PI), ms(800), ms(600), turn),
            Action::Volley => self.attack(bolts(5, 0.22), ms(500), ms(200), turn),
            Action::Nova => self.attack(bolts(18, PI / 9.0), ms(650), ms(300), turn),
            Action::Charge => self.attack(Area::Lane, ms(550), ms(100), turn),
        };
        if status != Status::Running {
            self.boss.pose = Pose::Ready;
        }
        status
    }

    /// A stagger or an edit can break off a wind-up, and its warning must not stay on the floor.
    fn halt(&mut self, _: &Action) {
        self.boss.pose = Pose::Ready;
    }
}

impl Arena {
    pub fn to_player(&self) -> Vec2 {
        self.player.position - self.boss.position
    }

    fn face_player(&mut self) {
        self.boss.facing = self.to_player().try_normalize().unwrap_or(self.boss.facing);
    }

    /// He stops at the wall. Sliding along it would take a charge out of the lane that it showed.
    fn advance(&mut self, distance: f32) {
        let next = self.boss.position + self.boss.facing * distance;
        if next.length() <= arena::RADIUS - RADIUS {
            self.boss.position = next;
        }
    }

    fn hold(&mut self, pose: Pose, status: Status) -> Status {
        self.boss.pose = pose;
        status
    }

    fn chase(&mut self, turn: &Turn) -> Status {
        if self.check(&Condition::Near) {
            return Status::Success;
        }
        self.face_player();
        self.advance(WALK_SPEED * turn.left().as_secs_f32());
        Status::Running
    }

    fn blink(&mut self, turn: &mut Turn) -> Status {
        let status = turn.wait(BLINK);
        if status == Status::Success {
            let away = (-self.player.position).try_normalize().unwrap_or(Vec2::X);
            self.boss.position = away * (arena::RADIUS - 2.0 * RADIUS);
        }
        self.hold(Pose::Fading(turn.elapsed().div_duration_f32(BLINK)), status)
    }

    /// Every attack is a wind-up, a blow and a recovery. The turn's clock says which, so he needs
    /// no timer of his own, and an attack that starts again after a stagger gives its full warning.
    fn attack(
        &mut self,
        area: Area,
        wind_up: Duration,
        recovery: Duration,
        turn: &mut Turn,
    ) -> Status {
        // He aims only once, so that the warning can be trusted.
        if turn.is_first() {
            self.face_player();
        }
        let before = turn.elapsed();
        let status = turn.wait(wind_up + BLOW + recovery);
        let now = turn.elapsed();

        let blow_at = |time: Duration| time.saturating_sub(wind_up).div_duration_f32(BLOW).min(1.0);
        let (from, to) = (blow_at(before), blow_at(now));
        if from < to {
            self.blow(area, from, to);
        }
        let pose = match to {
            0.0 => Pose::WindUp(area, now.div_duration_f32(wind_up)),
            1.0 => Pose::Ready,
            _ => Pose::Blow(area, to),
        };
        self.hold(pose, status)
    }

    /// Does the part of a blow that lies between `from` and `to`, which go from 0 to 1.
    fn blow(&mut self, area: Area, from: f32, to: f32) {
        let Boss { position, facing, .. } = self.boss;
        match area {
            Area::Lane => {
                self.advance(CHARGE_LENGTH * (to - from));
                if self.to_player().length() < RADIUS + arena::PLAYER_RADIUS {
                    self.hurt_player();
                }
            }
            // The others land at once, and the rest of the blow is only for show.
            _ if from > 0.0 => {}
            Area::Sector { reach, half_angle } => {
                let to_player = self.to_player();
                if to_player.length() < reach && facing.angle_between(to_player).abs() <= half_angle
                {
                    self.hurt_player();
                }
            }
            Area::Bolts { count, gap } => {
                let bolt = |heading| Bolt { position: position + heading * RADIUS, heading };
                self.bolts.extend(fan(facing, count, gap).map(bolt));
            }
        }
    }
}

/// `count` headings that are `gap` apart, with `facing` in their middle.
pub fn fan(facing: Vec2, count: u8, gap: f32) -> impl Iterator<Item = Vec2> {
    (0..count)
        .map(move |n| Vec2::from_angle((f32::from(n) - f32::from(count / 2)) * gap).rotate(facing))
}
