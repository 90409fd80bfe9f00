//! The two sisters. Each is drawn facing right, with her feet at the origin, and then mirrored.

use sim::{Activity, Character, Direction, Role};

use super::{food, words};
use crate::{
    Color, Picture, Point, Rect,
    pen::{EDGE, INK, Pen, arc, darker, lighter},
};

const SKIN: Color = Color::hex(0xffe0c4);
const BLUSH: Color = Color::hex(0xff8f9a);
const WATER: Color = Color::hex(0x6cc4ff);
/// From the middle of her cell down to her feet.
const FEET: (f32, f32) = (0.0, 0.44);

/// The room that she takes when she stands at `at`.
pub fn bounds(at: Point) -> Rect {
    Rect::new(at.x - 0.65, at.y - 1.5, 1.3, 2.0)
}

/// One character at one moment.
pub struct Girl<'a> {
    pub her: &'a Character,
    pub at: Point,
    /// In ticks, for what moves by itself.
    pub time: f32,
    pub crouching: bool,
    /// The name of the food in her hand, and the share of it that is left.
    pub holding: Option<(&'a str, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Eyes {
    Open,
    Happy,
    Shut,
    Wide,
    Angry,
}

#[derive(Clone, Copy)]
enum Mouth {
    Smile,
    Frown,
    Flat,
    Open,
    Moving,
}

/// How an activity looks: the face, and where her back and front hands are.
struct Look(Eyes, Mouth, [(f32, f32); 2]);

impl Girl<'_> {
    pub fn draw(&self, picture: &mut Picture) {
        let ([before, now], activity) = (self.her.poses(), self.her.activity());
        let moving = (before.x, before.y) != (now.x, now.y);
        // Her legs keep time with the ground, so they go faster when she runs.
        let swing = if moving { ((self.at.x + self.at.y) * 4.5).sin() } else { 0.0 };
        let sway = match activity {
            Activity::Frozen => (self.time * 3.0).sin() * 0.035,
            Activity::Behave => (self.time * 0.5).sin() * 0.05,
            _ => 0.0,
        };
        let size = if self.her.role() == Role::Elder { 1.04 } else { 0.95 };
        let mut pen =
            Pen::new(picture, self.at + FEET, size).mirrored(now.facing == Direction::Left);
        pen.oval((0.0, 0.0), (0.45, 0.15), INK.alpha(0.22));

        let Look(eyes, mouth, hands) = self.look(swing);
        let sunk = if self.crouching { 0.22 } else { -swing.abs() * 0.07 };
        if !self.crouching {
            self.body(&mut pen.part((sway / 2.0, sunk), 1.0), swing, hands);
        }
        let droop = if activity == Activity::Sulk { 0.12 } else { 0.0 };
        let lean = if matches!(activity, Activity::Flee | Activity::Chase) { 0.1 } else { 0.0 };
        let mut head = pen.part((sway + lean, -1.2 + sunk + droop), 1.0);
        // Where her face tells the story it is shown whichever way she stands.
        let turned_away = now.facing == Direction::Up && moving && eyes == Eyes::Open;
        let glance =
            if matches!(now.facing, Direction::Left | Direction::Right) { 0.1 } else { 0.0 };
        self.head(&mut head, turned_away);
        if !turned_away {
            self.face(&mut head.part((glance, 0.0), 1.0), eyes, mouth);
        }
        self.mood(&mut head);
        if let Some((name, left)) = self.holding {
            let at = match activity {
                Activity::Eat => (0.12, hands[1].1),
                Activity::Scold => hands[0],
                _ => hands[1],
            };
            food::draw(&mut pen.part(at, 0.45 + 0.4 * left), name);
        }
    }

    fn look(&self, swing: f32) -> Look {
        let beat = (self.time * 1.3).sin();
        let loose = [(-0.42, -0.36 + swing * 0.1), (0.42, -0.36 - swing * 0.1)];
        match self.her.activity() {
            Activity::Frozen => Look(Eyes::Wide, Mouth::Flat, [(-0.32, -0.26), (0.32, -0.26)]),
            Activity::Sulk => Look(Eyes::Shut, Mouth::Frown, [(0.08, -0.44), (-0.08, -0.44)]),
            Activity::Flee => Look(Eyes::Wide, Mouth::Open, [(-0.62, -0.8), (0.66, -0.8)]),
            Activity::Behave => Look(Eyes::Happy, Mouth::Smile, [(-0.3, -0.4), (-0.42, -0.36)]),
            Activity::Eat => {
                let height = -0.66 + beat * 0.05;
                Look(Eyes::Happy, Mouth::Moving, [(-0.18, height), (0.42, height)])
            }
            Activity::Idle => Look(Eyes::Shut, Mouth::Smile, loose),
            Activity::Search => Look(Eyes::Open, Mouth::Flat, [loose[0], (0.58, -0.8)]),
            Activity::Investigate => Look(Eyes::Open, Mouth::Frown, [loose[0], (0.2, -0.66)]),
            Activity::Chase => Look(Eyes::Angry, Mouth::Open, [loose[0], (0.72, -0.62)]),
            Activity::Scold => {
                Look(Eyes::Angry, Mouth::Moving, [(-0.6, -0.5), (0.66, -0.8 + beat * 0.12)])
            }
            Activity::Pause => Look(Eyes::Open, Mouth::Smile, [(-0.06, -0.38), (0.06, -0.38)]),
            _ => Look(Eyes::Open, Mouth::Smile, loose),
        }
    }

    fn body(&self, pen: &mut Pen<'_>, swing: f32, hands: [(f32, f32); 2]) {
        let dress = words::color(self.her.role());
        for side in [-1.0, 1.0] {
            pen.oval((side * 0.16, -0.06 + side * swing * 0.08), (0.13, 0.1), INK);
        }
        let skirt = [(-0.2, -0.82), (0.2, -0.82), (0.42, -0.16), (-0.42, -0.16)];
        pen.shape(&skirt, dress).outline(EDGE, INK);
        pen.line(&[(-0.35, -0.25), (0.35, -0.25)], 0.07, lighter(dress, 0.75));
        for (shoulder, hand) in [-0.2, 0.2].into_iter().zip(hands) {
            pen.line(&[(shoulder, -0.66), hand], 0.16, darker(dress, 0.25));
            pen.dot(hand, 0.1, SKIN).outline(EDGE / 2.0, INK);
        }
    }

    /// The little one has two buns and the elder long hair and a bow, so colour is not all that
    /// tells them apart.
    fn head(&self, pen: &mut Pen<'_>, turned_away: bool) {
        let (role, ribbon) = (self.her.role(), words::color(self.her.role()));
        let hair = Color::hex(if role == Role::Sister { 0x7a4a32 } else { 0x43304f });
        for side in [-1.0, 1.0] {
            if role == Role::Sister {
                pen.dot((side * 0.48, -0.36), 0.22, ribbon).outline(EDGE, INK);
            } else {
                pen.oval((side * 0.42, 0.2), (0.18, 0.42), hair).outline(EDGE, INK);
            }
        }
        pen.oval((0.0, -0.02), (0.55, 0.5), hair).outline(EDGE, INK);
        if !turned_away {
            pen.oval((0.02, 0.11), (0.45, 0.35), SKIN);
            let fringe = [
                (-0.48, 0.04),
                (-0.3, -0.34),
                (0.3, -0.34),
                (0.5, 0.04),
                (0.14, -0.2),
                (-0.1, -0.1),
                (-0.2, -0.16),
            ];
            pen.shape(&fringe, hair);
        }
        if role == Role::Elder {
            for x in [-0.56, 0.1] {
                pen.shape(&[(-0.23, -0.46), (x, -0.68), (x, -0.28)], ribbon).outline(EDGE, INK);
            }
        }
    }

    fn face(&self, pen: &mut Pen<'_>, eyes: Eyes, mouth: Mouth) {
        for side in [-1.0, 1.0] {
            let x = side * 0.19;
            pen.oval((side * 0.29, 0.24), (0.08, 0.05), BLUSH.alpha(0.7));
            match eyes {
                Eyes::Happy => pen.line(&arc((x, 0.13), (0.09, -0.1)), 0.06, INK),
                Eyes::Shut => pen.line(&arc((x, 0.08), (0.09, 0.06)), 0.06, INK),
                Eyes::Wide => {
                    pen.dot((x, 0.08), 0.13, Color::WHITE).outline(EDGE * 0.7, INK);
                    pen.dot((x, 0.08), 0.05, INK);
                }
                Eyes::Open | Eyes::Angry => _ = pen.oval((x, 0.1), (0.065, 0.095), INK),
            }
            if eyes == Eyes::Angry {
                pen.line(&[(side * 0.32, -0.08), (side * 0.07, 0.04)], 0.07, INK);
            }
        }
        let red = Color::hex(0xb8323f);
        match mouth {
            Mouth::Smile => pen.line(&arc((0.0, 0.27), (0.09, 0.07)), 0.05, red),
            Mouth::Frown => pen.line(&arc((0.0, 0.34), (0.09, -0.06)), 0.05, red),
            Mouth::Flat => pen.line(&[(-0.08, 0.32), (0.08, 0.32)], 0.05, red),
            Mouth::Open => _ = pen.oval((0.0, 0.32), (0.09, 0.09), red),
            Mouth::Moving => {
                pen.oval((0.0, 0.31), (0.11, 0.07 + (self.time * 1.6).sin() * 0.04), red);
            }
        }
    }

    /// The signs that a comic would draw round her head.
    fn mood(&self, pen: &mut Pen<'_>) {
        let drift = (self.time * 0.4).sin() * 0.06;
        match self.her.activity() {
            Activity::Behave => {
                let halo = Color::hex(0xf5b81c);
                pen.oval((0.0, -0.76 + drift), (0.36, 0.12), Color::CLEAR).outline(0.11, halo);
            }
            Activity::Flee | Activity::Frozen => {
                for (x, y) in [(-0.74, -0.12 + drift), (-0.9, 0.2 - drift)] {
                    pen.oval((x, y), (0.09, 0.13), WATER).outline(EDGE / 2.0, INK);
                }
            }
            Activity::Sulk => {
                for x in [-0.24, 0.0, 0.24] {
                    pen.line(&[(x, -0.8), (x - 0.05, -0.56 + drift)], 0.06, WATER);
                    pen.dot((x, -0.98 + x.abs() / 3.0), 0.21, Color::hex(0x76758f));
                }
            }
            Activity::Idle => {
                for (x, y, size) in [(0.62, -0.66, 0.07), (0.8, -0.86, 0.12), (1.12, -1.1, 0.22)] {
                    pen.dot((x, y + drift), size, Color::WHITE).outline(EDGE / 2.0, INK);
                }
            }
            Activity::Scold | Activity::Chase => {
                for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
                    let vein = [(x * 0.2, y * 0.06), (x * 0.07, y * 0.07), (x * 0.06, y * 0.2)];
                    pen.part((0.48, -0.52), 1.0 + drift).line(&vein, 0.08, Color::hex(0xf0342c));
                }
            }
            _ => {}
        }
    }
}
