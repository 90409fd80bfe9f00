//! The editor in a window of its own, and the game that it may be attached to.

use std::{collections::HashMap, net::SocketAddr};

use ai_core::text::{Problem, format::Vocabulary};
use ai_debug::{Link, Moment, News, Request, Track};
use assets::strings;
use lab::Lang;

use super::{Command, Editor};
use crate::{
    debugger::{Feed, edit_request},
    panels::bars,
};

pub struct Standalone {
    pub editor: Editor,
    pub remote: Option<Remote>,
    pub quit: bool,
}

impl Standalone {
    pub fn pass(&mut self, seconds: f32) {
        self.editor.pass(seconds);
        self.remote.iter_mut().for_each(|remote| remote.serve(&mut self.editor));
    }

    pub fn apply(&mut self, command: Command) {
        match (self.editor.apply(command), &mut self.remote) {
            (Some(Command::Quit), _) => self.quit = true,
            (Some(Command::ToggleLanguage), _) => self.editor.lang = bars::other(self.editor.lang),
            (Some(Command::TogglePause), Some(remote)) => remote.toggle_pause(),
            (Some(Command::NextCharacter), Some(remote)) => remote.next_agent(),
            _ => {}
        }
    }
}

/// A game at the other end of a link.
pub struct Remote {
    pub feed: Feed,
    /// The kind of agent that runs the brain, if the designer has said.
    wanted: Option<String>,
    /// The same, once the game has agreed.
    pub kind: Option<String>,
    vocabularies: HashMap<String, Vocabulary>,
    /// The agent whose brain is lit.
    number: Option<u64>,
}

impl Remote {
    pub fn new(address: SocketAddr, wanted: Option<String>) -> Self {
        let feed = Feed::Game(Link::to(address).into());
        Self { feed, wanted, kind: None, vocabularies: HashMap::new(), number: None }
    }

    /// Takes in what has come from the game, and sends it the brain if that is due.
    fn serve(&mut self, editor: &mut Editor) {
        for news in self.feed.poll() {
            match news {
                News::Attached => (self.kind, self.number, self.vocabularies) = Default::default(),
                News::Vocabulary { kind, vocabulary } => {
                    _ = self.vocabularies.insert(kind, vocabulary)
                }
                News::Edited { .. } => editor.hear(Ok(())),
                News::EditRefused { why, .. } => {
                    // The game knows the files by their paths from the brain's folder.
                    let path = editor.files[0].document.path().with_file_name(why.path());
                    editor.hear(Err(why.with_path(path)));
                }
                _ => {}
            }
        }
        if self.kind.is_some() && editor.game.vocabulary.is_none() {
            // Another file has been opened.
            (self.kind, self.wanted, self.number) = Default::default();
        }
        if self.feed.game().is_none() {
            self.kind = None;
        } else if self.kind.is_none() {
            self.kind = self.kind_for(editor);
            if let Some(kind) = &self.kind {
                editor.game.vocabulary = Some(self.vocabularies[kind].clone());
                editor.offer_again();
            }
        }
        let Some(kind) = &self.kind else { return };
        if let Some(source) = editor.offer() {
            let sent = edit_request(kind, &source).and_then(|request| {
                let unsent = || Problem::in_file(source.path(), "it is too large to send");
                self.feed.send(request).then_some(()).ok_or_else(unsent)
            });
            sent.unwrap_or_else(|problem| editor.hear(Err(problem)));
        }
        if self.track().is_none() {
            self.next_agent();
        }
    }

    /// The kind that was asked for, or the one that the file is named after, or the only one.
    fn kind_for(&self, editor: &Editor) -> Option<String> {
        let editable = &self.feed.game()?.editable;
        let stem = editor.files[0].document.path().file_stem()?.to_string_lossy();
        let named = editable.iter().find(|kind| kind.eq_ignore_ascii_case(&stem));
        let kind =
            self.wanted.as_ref().or(named).or(editable.first().filter(|_| editable.len() == 1));
        kind.filter(|&kind| self.vocabularies.contains_key(kind)).cloned()
    }

    /// Why no edit reaches a game, if none does.
    pub fn trouble(&self, lang: Lang) -> Option<String> {
        let Some(game) = self.feed.game() else { return self.feed.trouble(lang) };
        let kinds = game.editable.join(", ");
        Some(match &self.wanted {
            _ if self.kind.is_some() => return None,
            _ if kinds.is_empty() => strings::TAKES_NO_EDITS.get(lang).into(),
            Some(kind) => strings::NOT_EDITABLE.fill_all(lang, &[kind, &kinds]),
            None => strings::WHICH_KIND.fill(lang, kinds),
        })
    }

    pub fn track(&self) -> Option<Track<'_>> {
        let track = self.feed.recording().agent(self.kind.as_ref()?, self.number?);
        track.filter(|own| !own.is_gone(u64::MAX))
    }

    pub fn moment(&self) -> Option<Moment> {
        self.track()?.moment(*self.feed.ticks().end())
    }

    fn next_agent(&mut self) {
        let is_one =
            |own: &Track<'_>| Some(own.kind()) == self.kind.as_deref() && !own.is_gone(u64::MAX);
        let all = || self.feed.recording().agents().filter(is_one);
        let next = all().find(|own| Some(own.number()) > self.number).or_else(|| all().next());
        if let Some(who) = next.map(Track::who) {
            self.number = Some(who.number);
            self.feed.send(Request::Watch(who));
        }
    }

    fn toggle_pause(&mut self) {
        let is_paused = self.feed.game().is_some_and(|game| game.is_paused);
        self.feed.send(if is_paused { Request::Resume } else { Request::Pause });
    }
}
