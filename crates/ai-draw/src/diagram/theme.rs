//! The colours of a diagram, and the signs that say the same without colour.

use super::Light;
use crate::{Color, Picture, Point, Rect};

/// The colours of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// The page.
    pub paper: Color,
    /// Names.
    pub ink: Color,
    /// Details and labels.
    pub faint: Color,
    /// Rims and wires.
    pub line: Color,
    /// The inside of a box that does something.
    pub action: Color,
    /// The inside of a box that asks.
    pub question: Color,
    /// The inside of any other box.
    pub plain: Color,
    /// The inside of the most used box of a heat map.
    pub hot: Color,
    /// By [`Light`].
    lights: [Color; 5],
}

impl Theme {
    /// For documents.
    pub const LIGHT: Self = Self {
        paper: Color::WHITE,
        ink: Color::hex(0x1b2030),
        faint: Color::hex(0x474f66),
        line: Color::hex(0x7d869c),
        action: Color::hex(0xdceafc),
        question: Color::hex(0xf1e6fb),
        plain: Color::hex(0xeef0f5),
        hot: Color::hex(0xff9a5c),
        lights: hexes([0xc07a00, 0x1f76d2, 0x1a8a4a, 0xcf3040, 0x7a5fc0]),
    };

    /// For the viewer.
    pub const DARK: Self = Self {
        paper: Color::hex(0x171a24),
        ink: Color::hex(0xeef1f8),
        faint: Color::hex(0xbac2d6),
        line: Color::hex(0x69738f),
        action: Color::hex(0x27405f),
        question: Color::hex(0x372f52),
        plain: Color::hex(0x2a2f40),
        hot: Color::hex(0xb8401c),
        lights: hexes([0xffc94d, 0x6cb8ff, 0x5fd68b, 0xff7a85, 0xc3a6ff]),
    };

    /// The colour of a light.
    pub fn light(&self, light: Light) -> Color {
        self.lights[light as usize]
    }

    /// Draws the sign of a light: play, pause, a tick, a cross or stop. It is 14 units across.
    pub fn sign(&self, picture: &mut Picture, at: Point, light: Light) {
        let ink = self.paper;
        picture.circle(at, 6.5, self.light(light)).outline(1.0, ink);
        let mut stroke = |points: &[(f32, f32)]| {
            picture.line(points.iter().map(|&step| at + step), 1.7, ink);
        };
        match light {
            Light::Succeeded => stroke(&[(-3.2, 0.0), (-1.0, 2.5), (3.2, -2.5)]),
            Light::Failed => [2.6, -2.6].into_iter().for_each(|y| stroke(&[(-2.6, y), (2.6, -y)])),
            Light::Suspended => {
                [1.7, -1.7].into_iter().for_each(|x| stroke(&[(x, -3.0), (x, 3.0)]))
            }
            Light::Running => {
                picture.polygon([at + (-2.2, -3.4), at + (3.6, 0.0), at + (-2.2, 3.4)], ink);
            }
            Light::Halted => {
                picture.rect(Rect::around(at, 5.5, 5.5), 0.5, ink);
            }
        }
    }
}

const fn hexes([a, b, c, d, e]: [u32; 5]) -> [Color; 5] {
    [Color::hex(a), Color::hex(b), Color::hex(c), Color::hex(d), Color::hex(e)]
}
