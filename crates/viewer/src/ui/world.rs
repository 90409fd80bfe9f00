//! A side's world. Both sides share one camera, so that they can be compared.

use egui_macroquad::egui::{CursorIcon, Rect, Ui, Vec2, vec2};
use lab::{Input, Point};

use crate::{
    canvas::color,
    panels::camera::{Camera, Shot},
    session::{Command, Session},
};

/// A character can be clicked from this many points away, however small she is drawn.
const REACH: f32 = 5.0;
/// Among more characters than this, the one under the pointer is sought only on a click.
const MOST_HOVERED: usize = 200;
/// The fewest units that the camera shows across a large world.
const NARROWEST: f32 = 14.0;

#[derive(Default)]
pub struct Worlds {
    camera: Camera,
    /// The size of the last picture.
    size: Vec2,
}

impl Worlds {
    /// The camera needs the world's size before it can ask for the part in sight.
    pub fn new(session: &Session) -> Self {
        let mut view = session.view();
        (view.region, view.scale) = (Some(lab::Rect::default()), 0.0);
        let picture = session.side(0).picture(&view);
        Self { camera: Camera::default(), size: vec2(picture.width, picture.height) }
    }

    /// The height at which the whole world fills `width`.
    pub fn height(&self, width: f32) -> f32 {
        width * self.size.y / self.size.x
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        (session, side): (&Session, usize),
        commands: &mut Vec<Command>,
    ) {
        let closest = area.width() / NARROWEST;
        let shot = Shot { area, size: self.size, largest_fit: f32::INFINITY, closest };
        let (response, canvas) = self.camera.steer(ui, ui.id().with(("world", side)), shot);

        let mut view = session.view();
        view.region = Some(canvas.region(area));
        view.scale = canvas.scale() * ui.pixels_per_point();
        let (game, picture) = (session.side(side), session.side(side).picture(&view));
        self.size = vec2(picture.width, picture.height);
        let frame = canvas.frame(&picture).intersect(area);
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 0, color(picture.background));
        canvas.paint(&painter, &picture);
        self.camera.offer_fit(ui, frame, session.lang);

        let pointer = response.hover_pos().filter(|&at| frame.contains(at));
        let is_wanted = response.clicked() || game.characters() <= MOST_HOVERED;
        let Some(at) = pointer.filter(|_| is_wanted).map(|at| canvas.to_picture(at)) else {
            return;
        };
        let who = character_at(session, side, at, REACH / canvas.scale());
        if who.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() {
            let takes_clicks = session.controls().any(|control| control.key.is_none())
                && !picture.scoreboard.is_some_and(|own| own.contains(at));
            let click = takes_clicks.then_some(Command::Input(Input::Click(at)));
            commands.push(Command::Focus(side));
            commands.extend(who.map(Command::Choose).or(click));
        }
    }
}

fn character_at(session: &Session, side: usize, at: Point, reach: f32) -> Option<usize> {
    let game = session.side(side);
    let bounds = (0..game.characters()).map(|who| (who, game.profile(who, session.lang).bounds));
    let distance = |(_, bounds): &(usize, lab::Rect)| (bounds.center() - at).length();
    let under = bounds.filter(|own| own.1.contains(at) || distance(own) <= reach);
    under.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|(who, _)| who)
}
