//! A file's text, however it was saved.

use std::{
    collections::BTreeMap,
    format,
    fs::File,
    io::Read,
    path::{Component, Path, PathBuf},
    string::String,
    sync::Arc,
    vec::Vec,
};

use super::{Problem, encoding::encoding_of, watch::Opened};
use crate::limits::FILE_BYTES;

/// The text of a file, with its name for error messages. Line ends are always `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    text: String,
    /// Where each line after the first begins.
    lines: Vec<usize>,
    /// The files that it can name, if not those on disk.
    folder: Option<Arc<BTreeMap<PathBuf, String>>>,
    /// Files that are open in an editor, by their real paths. They stand in for those on disk.
    unsaved: Arc<BTreeMap<PathBuf, String>>,
    /// Shared with its clones, and with the files that are opened through it.
    pub(super) opened: Opened,
}

impl Source {
    /// Text that is already in memory. `name` stands for it in errors.
    pub fn new(name: impl Into<PathBuf>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let lines = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let (unsaved, opened) = Default::default();
        Self { path: name.into(), text, lines, folder: None, unsaved, opened }
    }

    /// The same with the files that it names by `include`, `src` or `game:brain`, which are then not
    /// looked for on disk. Each is a path that begins as this one's does, with `/`, and a text.
    #[must_use]
    pub fn with_files(self, files: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = files.into_iter().map(|(path, text)| (tidied(path.as_ref()), text));
        Self { folder: Some(Arc::new(files.collect())), ..self }
    }

    /// The same, but the files at these paths are read as having these texts.
    #[doc(hidden)]
    #[must_use]
    pub fn with_unsaved(self, files: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let unsaved = files.into_iter().map(|(path, text)| (self.real_path(&path), text)).collect();
        Self { unsaved: Arc::new(unsaved), ..self }
    }

    /// Another `text`, called `name`, which can name the same files as this one.
    #[doc(hidden)]
    #[must_use]
    pub fn sibling(&self, name: impl Into<PathBuf>, text: &str) -> Self {
        Self {
            folder: self.folder.clone(),
            unsaved: Arc::clone(&self.unsaved),
            ..Self::new(name, text)
        }
    }

    /// The other files that reading it has asked for so far, whether or not they were there. A loader
    /// that cannot use the disk fetches these, [adds](Self::with_files) them, and reads again.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened.paths()
    }

    /// Whether there is a file at `path`, among those that it was given or else on disk.
    #[doc(hidden)]
    pub fn has(&self, path: &Path) -> bool {
        match &self.folder {
            Some(folder) => {
                self.opened.note(tidied(path), None);
                folder.contains_key(&tidied(path))
            }
            None => {
                self.opened.note_on_disk(path);
                path.is_file()
            }
        }
    }

    /// Reads that file.
    #[doc(hidden)]
    pub fn open(&self, path: &Path) -> Result<Self, Problem> {
        let file = match &self.folder {
            _ if !self.has(path) => return Err(Problem::in_file(path, "this file is absent")),
            _ if let Some(text) = self.unsaved.get(&self.real_path(path)) => Self::new(path, text),
            Some(folder) => Self::new(path, &folder[&tidied(path)]),
            None => Self::read(path)?,
        };
        let (folder, unsaved) = (self.folder.clone(), Arc::clone(&self.unsaved));
        Ok(Self { folder, unsaved, opened: self.opened.clone(), ..file })
    }

    /// The one name of the file at `path`, however that is spelt.
    #[doc(hidden)]
    pub fn real_path(&self, path: &Path) -> PathBuf {
        let on_disk = self.is_on_disk().then(|| path.canonicalize().ok()).flatten();
        on_disk.unwrap_or_else(|| tidied(path))
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.folder.is_none()
    }

    /// Reads a file of at most [`FILE_BYTES`], as [`decode`](Self::decode) does.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(path, format!("cannot read this file: {error}")))?;
        Self::decode(path, &bytes)
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or whatever encoding an XML
    /// declaration names. Other bytes are an error: guessing could misread a name.
    pub fn decode(name: impl Into<PathBuf>, bytes: &[u8]) -> Result<Self, Problem> {
        let name = name.into();
        if bytes.len() > FILE_BYTES {
            let message = format!("this file is larger than the limit of {} MiB", FILE_BYTES >> 20);
            return Err(Problem::in_file(name, message));
        }
        let encoding = encoding_of(bytes);
        let (text, damaged) = encoding.decode_with_bom_removal(bytes);
        let source = Self::new(name, &text);
        // No format has a NUL. UTF-32 is full of them, and so are files that are not text.
        if damaged || text.contains('\0') {
            let at = source.text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
            let problem = source.problem(at, format!("this is not {} text", encoding.name()));
            return Err(problem.with_help("save the file as UTF-8"));
        }
        Ok(source)
    }

    /// The file's path, or the name given in its place.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A problem at byte `offset` of the [text](Self::text).
    pub fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.lines.partition_point(|&start| start <= offset);
        let start = line.checked_sub(1).map_or(0, |before| self.lines[before]);
        let end = self.lines.get(line).map_or(self.text.len(), |next| next - 1);
        let (before, after) = (&self.text[start..offset], &self.text[offset..end]);
        Problem::in_file(&self.path, message).at(line + 1, before, after)
    }

    /// The offset of a [`Problem::position`].
    #[doc(hidden)]
    pub fn offset(&self, (line, column): (usize, usize)) -> Option<usize> {
        let start = line.checked_sub(2).map_or(Some(&0), |before| self.lines.get(before))?;
        Some(start + self.text[*start..].char_indices().nth(column.checked_sub(1)?)?.0)
    }

    /// The file and the line of byte `offset`, as `guard.xml:12`.
    #[doc(hidden)]
    pub fn origin(&self, offset: usize) -> String {
        format!(
            "{}:{}",
            self.path.display(),
            self.lines.partition_point(|&start| start <= offset) + 1
        )
    }

    /// The problem that `serde_json` found in this text, with a suggestion for a wrong name.
    #[doc(hidden)]
    pub fn json_problem(&self, error: &serde_json::Error) -> Problem {
        let line = error.line().checked_sub(2).and_then(|index| self.lines.get(index));
        let offset = line.unwrap_or(&0) + error.column().saturating_sub(1);
        let text = format!("{error}");
        let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
        match message.split_once(", expected ").filter(|(wrong, _)| wrong.starts_with("unknown ")) {
            Some((wrong, valid)) => {
                let name = wrong.split('`').nth(1).unwrap_or_default();
                self.problem(offset, wrong).suggesting(name, valid.split('`').skip(1).step_by(2))
            }
            None => self.problem(offset, message),
        }
    }
}

/// `path` without each `.`, and without each `..` that follows the name of a folder.
fn tidied(path: &Path) -> PathBuf {
    let mut steps = Vec::new();
    for step in path.components() {
        match (step, steps.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.iter().collect()
}
