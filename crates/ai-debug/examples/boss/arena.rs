//! The rules that need no brain: the player, the bolts, and who has won.
//!
//! Lengths are in pixels from the middle of the floor, and times in seconds.

use macroquad::math::{Vec2, vec2};

use crate::boss::{self, Boss, Pose};

pub const RADIUS: f32 = 295.0;
pub const PLAYER_RADIUS: f32 = 13.0;
pub const BOLT_RADIUS: f32 = 7.0;
pub const HEARTS: u32 = 5;
pub const SWORD_REACH: f32 = 58.0;
pub const DODGE_TIME: f32 = 0.22;
/// How long nothing can hurt the player after something has.
pub const GRACE_TIME: f32 = 1.0;

const RUN_SPEED: f32 = 230.0;
const DODGE_SPEED: f32 = 620.0;
const BOLT_SPEED: f32 = 280.0;
const DODGE_COOLDOWN: f32 = 0.7;
const STRIKE_COOLDOWN: f32 = 0.45;
/// A strike this soon after the start of a dodge is a heavy one.
const COUNTER_TIME: f32 = 0.5;
const LIGHT_DAMAGE: u32 = 10;
pub const HEAVY_DAMAGE: u32 = 25;

/// What the keys or the autopilot ask for in one frame.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub heading: Vec2,
    pub dodge: bool,
    pub strike: bool,
}

pub struct Player {
    pub position: Vec2,
    pub heading: Vec2,
    pub hearts: u32,
    /// When each last happened, on the arena's clock.
    pub dodged_at: f32,
    pub struck_at: f32,
    pub hurt_at: f32,
}

pub struct Bolt {
    pub position: Vec2,
    pub heading: Vec2,
}

/// A strike that has landed on the boss.
#[derive(Clone, Copy)]
pub struct Hit {
    pub damage: u32,
    pub at: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Won,
    Lost,
}

pub struct Arena {
    pub clock: f32,
    pub player: Player,
    pub boss: Boss,
    pub bolts: Vec<Bolt>,
    pub last_hit: Option<Hit>,
    /// How the fight ended, and when.
    pub outcome: Option<(Outcome, f32)>,
}

impl Arena {
    pub fn new() -> Self {
        let never = f32::NEG_INFINITY;
        let player = Player {
            position: vec2(0.0, 210.0),
            heading: Vec2::NEG_Y,
            hearts: HEARTS,
            dodged_at: never,
            struck_at: never,
            hurt_at: never,
        };
        let position = vec2(0.0, -90.0);
        let boss = Boss { position, facing: Vec2::Y, health: boss::HEALTH, pose: Pose::Ready };
        Self { clock: 0.0, player, boss, bolts: Vec::new(), last_hit: None, outcome: None }
    }

    pub fn since(&self, time: f32) -> f32 {
        self.clock - time
    }

    /// Lets `dt` pass for all but the boss. Gives the damage of a strike that lands on him.
    pub fn step(&mut self, input: Input, dt: f32) -> Option<u32> {
        self.clock += dt;
        self.move_bolts(dt);
        if self.outcome.is_some() {
            return None;
        }
        self.move_player(input, dt);
        if input.strike { self.strike() } else { None }
    }

    pub fn hurt_player(&mut self) {
        let is_safe = self.is_dodging() || self.since(self.player.hurt_at) < GRACE_TIME;
        if is_safe || self.outcome.is_some() {
            return;
        }
        self.player.hurt_at = self.clock;
        self.player.hearts -= 1;
        if self.player.hearts == 0 {
            self.outcome = Some((Outcome::Lost, self.clock));
        }
    }

    pub fn is_dodging(&self) -> bool {
        self.since(self.player.dodged_at) < DODGE_TIME
    }

    pub fn is_in_reach(&self) -> bool {
        self.to_player().length() < SWORD_REACH + boss::RADIUS
    }

    fn move_player(&mut self, input: Input, dt: f32) {
        let heading = input.heading.try_normalize();
        if !self.is_dodging() {
            self.player.heading = heading.unwrap_or(self.player.heading);
        }
        if input.dodge && self.since(self.player.dodged_at) >= DODGE_COOLDOWN {
            self.player.dodged_at = self.clock;
        }
        if self.is_dodging() {
            self.player.position += self.player.heading * DODGE_SPEED * dt;
        } else {
            self.player.position += heading.unwrap_or_default() * RUN_SPEED * dt;
            // Only a dodge passes through him.
            let overlap = (boss::RADIUS + PLAYER_RADIUS - self.to_player().length()).max(0.0);
            self.player.position += self.to_player().normalize_or_zero() * overlap;
        }
        self.player.position = self.player.position.clamp_length_max(RADIUS - PLAYER_RADIUS);
    }

    /// The sword aims itself, which leaves the arrow keys for footwork.
    fn strike(&mut self) -> Option<u32> {
        if self.is_dodging() || self.since(self.player.struck_at) < STRIKE_COOLDOWN {
            return None;
        }
        self.player.struck_at = self.clock;
        if !self.is_in_reach() {
            return None;
        }
        let is_counter = self.since(self.player.dodged_at) < COUNTER_TIME;
        let damage = if is_counter { HEAVY_DAMAGE } else { LIGHT_DAMAGE };
        self.last_hit = Some(Hit { damage, at: self.clock });
        self.boss.health = self.boss.health.saturating_sub(damage);
        if self.boss.health == 0 {
            self.outcome = Some((Outcome::Won, self.clock));
        }
        Some(damage)
    }

    fn move_bolts(&mut self, dt: f32) {
        for bolt in &mut self.bolts {
            bolt.position += bolt.heading * BOLT_SPEED * dt;
        }
        self.bolts.retain(|bolt| bolt.position.length() < RADIUS);
        let gap = |bolt: &Bolt| bolt.position.distance(self.player.position);
        if self.bolts.iter().any(|bolt| gap(bolt) < BOLT_RADIUS + PLAYER_RADIUS) {
            self.hurt_player();
        }
    }
}
