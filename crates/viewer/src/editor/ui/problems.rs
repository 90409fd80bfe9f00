//! What lies under the diagram: the world, the problems, and what the game has to say.

use ai_core::text::printable;
use assets::strings;
use egui_macroquad::egui::{Color32, CursorIcon, Label, Rect, RichText, Sense, Ui, UiBuilder};

use super::GamePanels;
use crate::{
    editor::{Command, Editor, Remark, Standing},
    panels::{
        agent,
        style::{BAD, WARM},
        widgets::faint,
    },
};

const MOST: usize = 50;

pub fn ink(remark: &Remark) -> Color32 {
    if remark.is_error { BAD } else { WARM }
}

pub fn show(
    ui: &mut Ui,
    band: Rect,
    editor: &Editor,
    game: &mut dyn GamePanels,
    commands: &mut Vec<Command>,
) {
    let (rest, lang, all) = (game.world(ui, band), editor.lang, &editor.review.remarks);
    agent::card(&mut ui.new_child(UiBuilder::new().max_rect(rest).id_salt("problems")), |ui| {
        ui.add_space(2.0);
        if editor.standing() == Standing::Refused {
            ui.label(RichText::new(strings::KEEPS_THE_LAST.get(lang)).size(13.0));
        }
        // Warnings come after what the game has to say, or a few would push that out of sight.
        let mut list = |ui: &mut Ui, errors: bool| {
            for (number, remark) in
                all.iter().enumerate().take(MOST).filter(|own| own.1.is_error == errors)
            {
                let text = RichText::new(words(remark, editor)).size(13.0).color(ink(remark));
                let line = ui
                    .add(Label::new(text).sense(Sense::CLICK))
                    .on_hover_cursor(CursorIcon::PointingHand);
                commands.extend(line.clicked().then_some(Command::ShowProblem(number)));
            }
        };
        list(ui, true);
        game.notes(ui);
        list(ui, false);
        if all.len() > MOST {
            ui.label(faint(strings::MORE.fill(lang, all.len() - MOST)).small());
        }
        if all.is_empty() && editor.game.scene.is_none() {
            ui.label(faint(strings::NO_PROBLEMS.get(lang)).size(13.0));
        }
    });
}

/// `Error, line 12: no action Chace; did you mean Chase?`, with the file if that is not on show.
fn words(Remark { problem, is_error, part }: &Remark, editor: &Editor) -> String {
    let (lang, mut place) = (editor.lang, Vec::new());
    place.push(String::from(if *is_error { strings::ERROR } else { strings::WARNING }.get(lang)));
    if part.is_none_or(|own| own.0 != editor.view.file) {
        place.extend(problem.path().file_name().map(|own| own.to_string_lossy().into()));
    }
    place.extend(problem.position().map(|(line, _)| strings::LINE.fill(lang, line)));
    let help = problem.help().map(|help| format!("; {help:.300}")).unwrap_or_default();
    printable(&format!("{}: {:.400}{help}", place.join(", "), problem.message()))
}
