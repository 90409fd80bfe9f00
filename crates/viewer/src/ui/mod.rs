//! What is where in the window. Each panel reads the session and hands back commands.

mod bottom_bar;
mod brain;
mod camera;
mod dialogs;
mod drawer;
mod inspector;
mod sides;
pub mod style;
mod timeline;
mod top_bar;
mod why;
mod widgets;
mod world;

use egui_macroquad::egui::{CentralPanel, Context, Frame, Margin, SidePanel, TopBottomPanel};

use crate::{keys, session::Session};

/// What the panels remember from one frame to the next.
#[derive(Default)]
pub struct Screen {
    sides: sides::Sides,
    strip: timeline::Strip,
    drawer: drawer::Drawer,
    /// The seed and a file's name, as they are being typed.
    seed: Option<String>,
    path: Option<String>,
    /// Whether a field has the keyboard.
    is_typing: bool,
}

impl Screen {
    pub fn show(&mut self, context: &Context, session: &mut Session) {
        keys::take(context, session, self.is_typing);
        let mut commands = Vec::new();
        let frame = |left, right, top, bottom| {
            Frame::NONE.inner_margin(Margin { left, right, top, bottom })
        };
        let bar =
            |panel: TopBottomPanel, height| panel.exact_height(height).show_separator_line(false);

        bar(TopBottomPanel::top("top"), 40.0)
            .frame(frame(12, 8, 0, 0))
            .show(context, |ui| top_bar::show(ui, session, &mut self.seed, &mut commands));
        bar(TopBottomPanel::bottom("bottom"), 28.0)
            .frame(frame(10, 12, 0, 0))
            .show(context, |ui| bottom_bar::show(ui, session));
        let (brains, drawer) = (&mut self.sides.brains, &mut self.drawer);
        SidePanel::right("inspector")
            .exact_width(style::INSPECTOR)
            .resizable(false)
            .show_separator_line(false)
            .frame(frame(0, 8, 0, 0))
            .show(context, |ui| inspector::show(ui, session, brains, drawer, &mut commands));
        bar(TopBottomPanel::bottom("timeline"), 76.0)
            .frame(frame(8, 8, 6, 0))
            .show(context, |ui| self.strip.show(ui, session, &mut commands));
        CentralPanel::default()
            .frame(frame(8, 8, 0, 0))
            .show(context, |ui| self.sides.show(ui, session, &mut commands));
        dialogs::news(context, session);
        dialogs::show(context, session, &mut self.path, &mut commands);

        // Tab and Space belong to the game, so only a field that is typed in may keep the keyboard.
        // A number becomes such a field in the frame after a click.
        self.is_typing = context.output(|output| output.ime.is_some());
        if !self.is_typing
            && !context.input(|input| input.pointer.any_click())
            && self.path.is_none()
        {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        commands.into_iter().for_each(|command| session.apply(command));
    }
}
