//! What is where in the debugger's window. Each panel reads the debugger and hands back commands.

mod agents;
mod brain;
mod heat;
mod inspector;
mod keys;
mod pages;
mod timeline;
mod top_bar;

use std::{cell::RefCell, collections::HashMap, path::PathBuf};

use ai_debug::{Moment, Track};
use assets::strings;
use egui_macroquad::egui::{Context, Key};
use lab::{Color, Lang};

use super::{Command, Debugger, Feed};
use crate::{
    frames::App,
    panels::{
        bars,
        overlays::{self, Answer, Dialog, Notice},
        strip::Strip,
        style::{BAD, INSPECTOR},
    },
};

/// Light, so that dark letters can be read on them.
const PALETTE: [u32; 12] = [
    0x6cb8ff, 0xffc94d, 0x5fd68b, 0xff8fb8, 0xc3a6ff, 0xff9a5c, 0x56d6d0, 0xc9dc6a, 0xff7a85,
    0x9aa6ff, 0xd9b38c, 0xb8c2d6,
];

/// What the panels remember from one frame to the next.
#[derive(Default)]
pub struct Screen {
    agents: agents::List,
    brain: brain::Brain,
    inspector: inspector::Inspector,
    strip: Strip,
    colors: Colors,
    /// A file's name, as it is being typed.
    path: Option<String>,
    is_typing: bool,
}

/// A colour for each action or state, in the order in which they are first shown.
#[derive(Default)]
struct Colors(RefCell<HashMap<String, usize>>);

impl Colors {
    fn of(&self, doing: Option<&str>) -> Color {
        let Some(doing) = doing else { return lab::diagram::Theme::DARK.line };
        let mut known = self.0.borrow_mut();
        let (found, next) = (known.get(doing).copied(), known.len());
        let place = found.unwrap_or_else(|| *known.entry(doing.into()).or_insert(next));
        Color::hex(PALETTE[place % PALETTE.len()])
    }
}

/// What every panel reads in one frame.
struct View<'a> {
    debugger: &'a Debugger,
    now: u64,
    /// The chosen agent, and all that is known of it now.
    track: Option<Track<'a>>,
    moment: Option<Moment>,
    /// Those that the list shows.
    listed: Vec<Track<'a>>,
    colors: &'a Colors,
    lang: Lang,
}

impl Screen {
    pub fn show(&mut self, context: &Context, debugger: &mut Debugger) {
        keys::take(context, debugger, self);
        let typed_in = context.memory(|memory| memory.focused()).filter(|_| self.is_typing);
        let (now, track, lang) = (debugger.now(), debugger.track(), debugger.lang);
        let (moment, listed) =
            (track.and_then(|track| track.moment(now)), self.agents.matches(debugger));
        let view = &View { debugger, now, track, moment, listed, colors: &self.colors, lang };

        let mut commands = Vec::new();
        bars::top(context, |ui| top_bar::show(ui, view, &mut commands));
        bars::bottom(context, keys::hints(lang), lang);
        bars::right(context, INSPECTOR, |ui| self.inspector.show(ui, view, &mut commands));
        bars::timeline(context, timeline::height(view), |ui| {
            timeline::show(ui, &mut self.strip, view, &mut commands)
        });
        bars::left(context, agents::WIDTH, |ui| self.agents.show(ui, view, &mut commands));
        bars::middle(context, |ui| self.brain.show(ui, view, &mut commands));
        news(context, debugger);
        commands.extend(dialog(context, debugger, &mut self.path));
        self.is_typing = overlays::settle_focus(context, self.path.is_some());
        let is_entered =
            !commands.is_empty() && context.input(|input| input.key_pressed(Key::Enter));
        commands.into_iter().for_each(|command| debugger.apply(command));
        // What was refused is about to be corrected, and that must not be taken for keys.
        if let (Some(field), true, Some(Notice::Failed(_))) =
            (typed_in, is_entered, &debugger.notice)
        {
            context.memory_mut(|memory| memory.request_focus(field));
            self.is_typing = true;
        }
    }
}

/// Brains that the game has refused, for as long as they are broken, and what came of the last command.
fn news(context: &Context, debugger: &Debugger) {
    let broken = debugger.files.iter().filter_map(|own| own.file.error.as_ref());
    let broken = broken.map(|error| (strings::BROKEN_FILE.fill(debugger.lang, error), BAD));
    let notice = debugger.notice.iter().filter(|_| debugger.dialog.is_none());
    overlays::news(context, [0.0, 82.0], broken.chain(notice.map(Notice::inked)).collect());
}

fn dialog(context: &Context, debugger: &Debugger, path: &mut Option<String>) -> Option<Command> {
    let (Some(dialog), lang) = (debugger.dialog, debugger.lang) else {
        *path = None;
        return None;
    };
    let answer = overlays::modal(context, dialog, |ui| {
        let (words, usual) = match (dialog, &debugger.feed) {
            (Dialog::Help, _) => {
                let words = [strings::DEBUGGER_TITLE, strings::ABOUT_DEBUGGER];
                return overlays::help(ui, words, &keys::table(lang), lang);
            }
            (Dialog::Save, _) => ([strings::SAVE, strings::ABOUT_SAVE_RECORDING], "game.rec"),
            (Dialog::Load, Feed::File(..)) => ([strings::OPEN, strings::ABOUT_OPEN_RECORDING], ""),
            (Dialog::Load, Feed::Game(_)) => ([strings::SEND_BRAIN, strings::ABOUT_SEND_BRAIN], ""),
        };
        let path = path.get_or_insert_with(|| usual.into());
        overlays::ask_for_file(ui, words, path, debugger.notice.as_ref(), lang)
    });
    answer.map(|answer| match answer {
        Answer::Closed => Command::Open(None),
        Answer::File(path) if dialog == Dialog::Save => Command::Save(path.into()),
        Answer::File(path) => Command::Load(path.into()),
    })
}

impl App for (Screen, Debugger) {
    fn pass(&mut self, seconds: f32) {
        self.1.pass(seconds);
    }

    fn show(&mut self, context: &Context) {
        self.0.show(context, &mut self.1);
    }

    fn open_dropped(&mut self, path: PathBuf, _: Option<Vec<u8>>) {
        self.1.apply(Command::Load(path));
    }

    fn close(&mut self) {
        self.1.apply(Command::Quit);
    }

    fn has_quit(&self) -> bool {
        self.1.quit
    }
}
