//! The lower part of the inspector: the log, the parameters, the breakpoints or the totals.

use assets::strings;
use egui_macroquad::egui::{
    Align, Button, DragValue, Key, Label, Layout, RichText, ScrollArea, Sense, Slider, TextEdit, Ui,
};
use lab::{Breakpoint, Input, Lang, Parameter};

use crate::{
    panels::{
        style::{ACCENT, BAD},
        widgets::{checkbox, faint, grouped, heading, pair, tab},
    },
    session::{Command, Session, breakpoint_name},
};

const LOG_LINE: f32 = 17.0;
/// A page is never squeezed below this; the whole inspector scrolls instead.
const LEAST_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct Drawer {
    page: usize,
    /// The page whose tab was clicked. The present one is drawn once more, so that a number that is
    /// being typed in it is taken.
    next_page: Option<usize>,
    /// The words of a breakpoint on an event, as they are being typed.
    words: String,
}

impl Drawer {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let titles = [strings::EVENTS, strings::PARAMETERS, strings::BREAKS, strings::TOTALS];
        let next_page = self.next_page.take();
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 3.0);
            for (page, title) in titles.into_iter().enumerate() {
                let title = RichText::new(title.get(session.lang)).small();
                if tab(ui, title, page == self.page, ACCENT).clicked() {
                    self.next_page = Some(page);
                }
            }
        });
        ui.add_space(2.0);
        let room = (ui.clip_rect().bottom() - ui.cursor().top() - 14.0).max(LEAST_HEIGHT);
        let page = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
        let page = page.min_scrolled_height(room).max_height(room);
        match self.page {
            0 => events(ui, page, session, commands),
            1 => _ = page.show(ui, |ui| parameters(ui, session, commands)),
            2 => _ = page.show(ui, |ui| self.breakpoints(ui, session, commands)),
            _ => _ = page.show(ui, |ui| totals(ui, session)),
        }
        self.page = next_page.unwrap_or(self.page);
    }

    fn breakpoints(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let (set, lang) = (&session.marks.breakpoints, session.lang);
        let others = set.iter().filter(|own| **own != Breakpoint::Difference);
        for breakpoint in [&Breakpoint::Difference].into_iter().chain(others) {
            let name = breakpoint_name(breakpoint, &*session.brains, lang);
            let name = match is_dormant(breakpoint, session) {
                true => faint(strings::DORMANT.fill(lang, name)),
                false => RichText::new(name),
            };
            if checkbox(ui, &mut set.contains(breakpoint), name.small()) {
                commands.push(Command::ToggleBreakpoint(breakpoint.clone()));
            }
        }
        let hint = faint(strings::EVENT_WORDS.get(lang)).small();
        let field = ui.add(TextEdit::singleline(&mut self.words).hint_text(hint).char_limit(80));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let words = std::mem::take(&mut self.words).trim().to_owned();
            let new = Some(words).filter(|words| !words.is_empty()).map(Breakpoint::Event);
            commands.extend(new.filter(|new| !set.contains(new)).map(Command::ToggleBreakpoint));
        }
        ui.label(faint(strings::ABOUT_BREAKS.get(lang)).small());
    }
}

/// Whether `breakpoint` is in a brain that no watched character is on.
fn is_dormant(breakpoint: &Breakpoint, session: &Session) -> bool {
    let &Breakpoint::Site { role, form, .. } = breakpoint else { return false };
    let runs_it = |side, who| {
        (session.side(side).role(who), session.side(side).backend(who).form()) == (role, form)
    };
    !session.timeline.watched().iter().any(|&who| runs_it(0, who) || runs_it(1, who))
}

/// The marked side's events up to now, newest first.
fn events(ui: &mut Ui, page: ScrollArea, session: &Session, commands: &mut Vec<Command>) {
    let (timeline, lang) = (&session.timeline, session.lang);
    let past = timeline.log().rev().filter(|line| line.tick < timeline.tick());
    let lines: Vec<_> =
        past.filter(|line| line.side.is_none_or(|side| side == session.focus)).collect();
    ui.spacing_mut().interact_size.y = LOG_LINE;
    page.show_rows(ui, LOG_LINE, lines.len(), |ui, rows| {
        for line in &lines[rows] {
            ui.horizontal(|ui| {
                let breakpoint = Breakpoint::Event(line.text(lang).into());
                let is_set = session.marks.breakpoints.contains(&breakpoint);
                ui.label(faint(grouped(line.tick)).small());
                let text = RichText::new(line.text(lang)).small();
                let text = Label::new(if is_set { text.color(BAD) } else { text });
                let response = ui.add(text.truncate().sense(Sense::CLICK));
                let response = response.on_hover_text(strings::ABOUT_LOG.get(lang));
                commands.extend(response.clicked().then_some(Command::Seek(line.tick + 1)));
                commands.extend(
                    response.secondary_clicked().then_some(Command::ToggleBreakpoint(breakpoint)),
                );
            });
        }
    });
}

fn totals(ui: &mut Ui, session: &Session) {
    let (game, lang) = (session.side(session.focus), session.lang);
    for (term, total) in game.statistics() {
        ui.horizontal(|ui| pair(ui, faint(term.name.get(lang)), grouped(total)));
    }
    let hash = RichText::new(format!("{:016x}", game.hash())).small();
    ui.horizontal(|ui| pair(ui, faint(strings::HASH.get(lang)), hash));
}

/// The chosen character's role comes first.
fn parameters(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let (game, lang) = (session.side(session.focus), session.lang);
    let own = session.chosen().map(|who| game.role(who));
    let mut all: Vec<_> = game.parameters().into_iter().enumerate().collect();
    all.sort_by_key(|(_, parameter)| (parameter.role != own, parameter.role));
    if all.is_empty() {
        ui.label(faint(strings::NO_PARAMETERS.get(lang)).small());
    }
    for group in all.chunk_by(|a, b| a.1.role == b.1.role) {
        if let Some(role) = group[0].1.role {
            heading(ui, session.scene.roles[role].term.name.get(lang));
        }
        commands.extend(group.iter().filter_map(|(place, own)| editor(ui, *place, own, lang)));
    }
}

/// A checkbox or a number to drag or type. A featured number has a slider too.
pub fn editor(ui: &mut Ui, place: usize, parameter: &Parameter, lang: Lang) -> Option<Command> {
    let (name, mut value) = (parameter.term.name.get(lang), parameter.value);
    if parameter.is_switch {
        let mut on = value != 0;
        checkbox(ui, &mut on, name.into());
        value = on.into();
    } else {
        let (decimals, range) = (usize::from(parameter.decimals), parameter.range.clone());
        let unit = 10_f64.powi(parameter.decimals.into());
        let number = DragValue::new(&mut value)
            .range(range.clone())
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .custom_formatter(|value, _| format!("{:.decimals$}", value / unit))
            .custom_parser(|text| {
                Some((text.trim().parse::<f64>().ok()? * unit).round())
                    .filter(|own| own.is_finite())
            });
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(6.0);
                ui.add(number);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(name).small()).truncate());
                });
            });
        });
        if parameter.is_featured {
            ui.spacing_mut().slider_width = ui.available_width() - 6.0;
            ui.add(Slider::new(&mut value, range).show_value(false).trailing_fill(true));
        }
    }
    (value != parameter.value).then_some(Command::Input(Input::Set { parameter: place, value }))
}

/// Takes the chosen character from her brain, or gives her back.
pub fn play_button(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let Some(command) = session.take_or_give_back() else { return };
    let is_played = command == Command::Input(Input::Play(None));
    let text = if is_played { strings::GIVE_BACK } else { strings::TAKE_OVER };
    let button = Button::new(RichText::new(text.get(session.lang)).small()).selected(is_played);
    if ui.add(button).on_hover_text(strings::PLAY_HER.get(session.lang)).clicked() {
        commands.push(command);
    }
}
