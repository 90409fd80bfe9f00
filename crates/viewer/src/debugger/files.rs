//! Opening and saving recordings, and sending brains to the game.

use std::path::Path;

use ai_core::text::{Problem, Source};
use ai_debug::Request;
use ai_tools::Bundle;
use assets::strings;

use super::{Debugger, Feed};
use crate::session::Watched;

/// The edits that are told one by one.
const MOST_EDITS: usize = 6;

/// A file whose brain the agents of one kind are to run, as it is whenever it is saved.
pub struct BrainFile {
    pub kind: String,
    pub file: Watched,
    /// Whether this run of the game has had it as it is.
    is_sent: bool,
}

impl BrainFile {
    /// Fails if the file holds no tree or chart. Whether that fits the game, only the game can say.
    pub fn open(kind: &str, path: &Path) -> Result<Self, String> {
        let file = Watched::new(None, path);
        let parsed = Source::read(path).and_then(|source| lab::BrainFile::parse(&source));
        parsed
            .map(|_| Self { kind: kind.into(), file, is_sent: false })
            .map_err(|why| why.to_string())
    }

    pub fn send_again(&mut self) {
        self.is_sent = false;
    }
}

/// What has the agents of one `kind` run the brain in `source`.
pub fn edit_request(kind: &str, source: &Source) -> Result<Request, Problem> {
    let (path, why) =
        (source.path(), "it names a file by an absolute path, or its files are too large to send");
    let Bundle { text, files } =
        Bundle::gather(source).ok_or_else(|| Problem::in_file(path, why))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Request::Edit { kind: kind.into(), name, text, files })
}

impl Debugger {
    /// Sends the brains that the game has not had.
    pub(super) fn send_edits(&mut self) {
        for own in &mut self.files {
            own.is_sent &= own.file.poll().is_none();
            let Some(game) = self.feed.game().filter(|_| !own.is_sent) else { continue };
            if !game.editable.contains(&own.kind) {
                own.file.error = Some(
                    strings::NOT_EDITABLE
                        .fill_all(self.lang, &[&own.kind, &game.editable.join(", ")]),
                );
                continue;
            }
            let request =
                Source::read(own.file.path()).and_then(|source| edit_request(&own.kind, &source));
            let sent = request.map(|request| self.feed.send(request));
            (own.is_sent, own.file.error) = (true, sent.err().map(|problem| problem.to_string()));
        }
    }

    pub(super) fn hear_of_edit(&mut self, kind: &str, outcome: Result<Vec<String>, String>) {
        let file = self.files.iter_mut().find(|own| own.kind == kind);
        file.into_iter().for_each(|own| own.file.error = outcome.clone().err());
        if let Ok(mut edits) = outcome
            && !edits.is_empty()
        {
            let more = edits.split_off(edits.len().min(MOST_EDITS)).len();
            edits.extend((more > 0).then(|| strings::MORE.fill(self.lang, more)));
            self.tell(format!("{}\n{}", strings::PATCHED.fill(self.lang, kind), edits.join("\n")));
        }
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), String> {
        self.feed.recording().save(path).map_err(|problem| problem.to_string())?;
        self.tell(strings::SAVED.fill(self.lang, path.display()));
        self.dialog = None;
        Ok(())
    }

    /// In place of a file it opens another. To a game it sends a brain, for the chosen agent's kind.
    pub(super) fn load(&mut self, path: &Path) -> Result<(), String> {
        match (&self.feed, &self.chosen) {
            (Feed::File(..), _) => {
                let breakpoints = self.breakpoints.clone();
                *self = Self { breakpoints, ..Self::new(Feed::open(path.into())?, self.lang) };
            }
            (Feed::Game(_), Some(who)) => {
                let file = BrainFile::open(&who.kind, path)?;
                self.files.retain(|own| own.kind != file.kind);
                self.files.push(file);
                self.dialog = None;
            }
            (Feed::Game(_), None) => return Err(strings::NEEDS_A_GAME.get(self.lang).into()),
        }
        Ok(())
    }
}
