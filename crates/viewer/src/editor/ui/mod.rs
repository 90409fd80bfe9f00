//! What is where in the editor's window. Each panel reads the editor and hands back commands.

mod bars;
mod diagram;
mod drag;
mod form;
mod keys;
mod palette;
mod problems;
mod questions;
mod standalone;

use ai_debug::Moment;
use egui_macroquad::egui::{Context, Id, Rect, Ui};

use super::{Command, Editor, Focus};
use crate::panels::{self, overlays, style::GAP};

const PALETTE: f32 = 244.0;
const FORM: f32 = 272.0;

/// What the window shows of the game that runs the brain.
pub trait GamePanels {
    /// The agent whose brain is lit, if it runs the version that the game took last.
    fn moment(&self) -> Option<&Moment> {
        None
    }

    /// Fills the middle of the top bar.
    fn status(&mut self, _: &mut Ui, _: &mut Vec<Command>) {}

    /// The buttons above the diagram that say whose brain it is.
    fn whose(&mut self, _: &mut Ui, _: &mut Vec<Command>) {}

    /// Takes its share of `band`, which lies under the diagram, and gives the rest.
    fn world(&mut self, _: &mut Ui, band: Rect) -> Rect {
        band
    }

    /// Adds to what is said beside the world.
    fn notes(&mut self, _: &mut Ui) {}
}

/// What the panels remember from one frame to the next.
#[derive(Default)]
pub struct Screen {
    keys: keys::KeyQueue,
    diagram: diagram::Board,
    form: form::Form,
    palette: palette::List,
    /// A file's name, as it is being typed.
    path: Option<String>,
    /// What the system's clipboard was last given.
    copied: String,
}

impl Screen {
    pub fn show(
        &mut self,
        context: &Context,
        editor: &Editor,
        game: &mut dyn GamePanels,
    ) -> Vec<Command> {
        let mut commands = Vec::new();
        let wish = self.keys.take(context, editor, &mut commands);
        give_keyboard(context, editor);
        if self.copied != editor.clipboard {
            self.copied.clone_from(&editor.clipboard);
            context.copy_text(self.copied.clone());
        }

        panels::bars::top(context, |ui| bars::top(ui, editor, game, &mut commands));
        panels::bars::tools(context, |ui| bars::tools(ui, editor, &mut commands));
        panels::bars::bottom(context, keys::hints(editor), editor.lang);
        let mut dragged = None;
        panels::bars::left(context, PALETTE, |ui| {
            dragged = self.palette.show(ui, editor, &mut commands)
        });
        panels::bars::right(context, FORM, |ui| self.form.show(ui, editor, wish, &mut commands));
        panels::bars::middle(context, |ui| {
            let all = ui.max_rect();
            let band = if editor.game.scene.is_some() { all.height() * 0.33 } else { 104.0 };
            let (above, band) = all.split_top_bottom_at_y(all.bottom() - band);
            self.diagram.dragged.begin_from_palette(dragged);
            self.diagram.show(
                ui,
                above.with_max_y(above.bottom() - GAP),
                (editor, game),
                wish,
                &mut commands,
            );
            problems::show(ui, band, editor, game, &mut commands);
        });
        let notice = editor.notice.iter().filter(|_| editor.question.is_none());
        overlays::news(
            context,
            [(PALETTE - FORM) / 2.0, 74.0],
            notice.map(overlays::Notice::inked).collect(),
        );
        commands.extend(questions::show(context, editor, &mut self.path));
        commands
    }
}

/// The editor says what has the keyboard, whatever egui has made of a Tab or a click.
fn give_keyboard(context: &Context, editor: &Editor) {
    let id = match &editor.focus {
        _ if editor.question.is_some() => return,
        Focus::Diagram => None,
        Focus::Search => Some(Id::new(palette::SEARCH)),
        Focus::Field(typing) => Some(form::id_of(&typing.field)),
    };
    context.memory_mut(|memory| match id {
        Some(id) if memory.has_focus(id) => {}
        Some(id) => memory.request_focus(id),
        None => memory.stop_text_input(),
    });
}
