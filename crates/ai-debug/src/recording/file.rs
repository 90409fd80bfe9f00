//! Recordings on disk. A file has a keyframe every so often, so that a part of it can be read alone.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
};

use ai_core::text::Problem;
use ai_tools::atomic::{check_writable, write_atomically};

use super::{Recording, entry::Entry};
use crate::blocks::{self, HEADER_BYTES, PREFIX_BYTES, Unreadable};

/// The least bytes between two keyframes.
const SECTION: usize = 1 << 20;
/// Neighbouring sections are read together up to this many bytes.
const WINDOW: u64 = 6 << 20;
/// What those may take in memory. Only a file without keyframes comes near it.
const MEMORY: usize = 512 << 20;

impl Recording {
    /// Writes all of it to `path`. Only a recording is replaced, and never in part.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        replace(path.as_ref(), &self.whole())
    }
}

/// Fails if something other than a recording is at `path`.
fn check_replaceable(path: &Path) -> Result<(), Problem> {
    let mut start = Vec::new();
    if path.is_file() {
        let read =
            File::open(path).and_then(|old| old.take(HEADER_BYTES as u64).read_to_end(&mut start));
        if read.is_err() || blocks::has_header(&start) == Err(Unreadable::Foreign) {
            let why = "cannot write this file: something is there that is not a recording";
            return Err(Problem::in_file(path, why));
        }
    }
    Ok(())
}

fn replace(path: &Path, blocks: &[u8]) -> Result<(), Problem> {
    check_replaceable(path)?;
    write_atomically(path, &[&blocks::header()[..], blocks].concat())
}

/// A file that grows with the game.
pub(crate) struct Writer {
    path: PathBuf,
    file: io::Result<File>,
    /// Bytes until the next keyframe.
    room: usize,
}

impl Writer {
    pub fn begin(path: &Path, recording: &Recording) -> Result<Self, Problem> {
        // A game that is started again after a crash must not destroy the record of that crash.
        if path.is_file() && !path.is_symlink() {
            let earlier = path.with_added_extension("old");
            [path, &earlier].into_iter().try_for_each(check_replaceable)?;
            check_writable(path)?;
            let failure =
                |why| Problem::in_file(&earlier, format!("cannot write this file: {why}"));
            std::fs::rename(path, &earlier).map_err(failure)?;
        }
        replace(path, &recording.whole())?;
        let writer = Self {
            path: path.into(),
            file: File::options().append(true).open(path),
            room: SECTION,
        };
        writer.check().map(|()| writer)
    }

    /// Adds the `blocks` that have brought `recording` to where it is. They go to the system at once,
    /// and so outlive the game. After a failure nothing more is written.
    pub fn append(&mut self, blocks: &[u8], recording: &Recording) {
        self.write(blocks);
        self.room = self.room.saturating_sub(blocks.len());
        if self.room == 0 && self.file.is_ok() {
            let keyframe = recording.present();
            self.write(&keyframe);
            self.room = SECTION.max(2 * keyframe.len());
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_all(bytes)) {
            self.file = Err(error);
        }
    }

    pub fn check(&self) -> Result<(), Problem> {
        let problem =
            |error| Problem::in_file(&self.path, format!("cannot write this file: {error}"));
        self.file.as_ref().map(drop).map_err(problem)
    }
}

/// A recording on disk, of any length. A few megabytes of it are in memory at a time.
#[derive(Debug)]
pub struct RecordingFile {
    path: PathBuf,
    /// Kept open, so that a game which records again under the same name does not disturb it.
    file: BufReader<File>,
    /// Each keyframe's first frame and place in the file, and last the end of the readable blocks.
    sections: Vec<(u64, u64)>,
    last: u64,
    lost: u64,
    window: Recording,
    loaded: Range<usize>,
    /// The brains as they are at the end, for their heat.
    ending: Vec<(u32, super::Heat)>,
}

impl RecordingFile {
    /// Opens the file at its last frame. If a crash has cut it short, or part of it is damaged, all
    /// the frames before that are there.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Problem> {
        let path = path.into();
        let cannot_read =
            |error| Problem::in_file(&path, format!("cannot read this file: {error}"));
        // To open a pipe would wait for a writer.
        let size = match path.metadata().map_err(cannot_read)? {
            found if found.is_file() => found.len(),
            _ => return Err(cannot_read(io::Error::other("it is not a file"))),
        };
        let mut file = BufReader::with_capacity(1 << 16, File::open(&path).map_err(cannot_read)?);
        let mut header = Vec::new();
        file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(cannot_read)?;
        match blocks::has_header(&header) {
            Ok(_) => {}
            Err(why @ Unreadable::Foreign) => {
                let help = "`Recorder::write_to` and `sisters trace --record` write recordings";
                return Err(Problem::in_file(path, why.to_string()).with_help(help));
            }
            Err(why) => return Err(Problem::in_file(path, why.to_string())),
        }
        let sections = find_sections(&mut file);
        if sections.len() < 2 {
            return Err(Problem::in_file(path, "this recording ends before its first frame"));
        }
        let lost = size.saturating_sub(sections[sections.len() - 1].1);
        let (window, ending) = (Recording::new(0), Vec::new());
        let mut opened =
            Self { path, file, sections, last: u64::MAX, lost, window, loaded: 0..0, ending };
        opened.seek(u64::MAX)?;
        opened.last = *opened.window.frames().end();
        opened.ending =
            opened.window.brains.iter().map(|(&id, own)| (id, own.heat.clone())).collect();
        Ok(opened)
    }

    /// The frames of the whole file.
    pub fn frames(&self) -> RangeInclusive<u64> {
        let first =
            if self.loaded.start == 0 { *self.window.frames().start() } else { self.sections[0].0 };
        first.min(self.last)..=self.last
    }

    /// The bytes at its end that could not be read. 0 if it is whole.
    pub fn lost_bytes(&self) -> u64 {
        self.lost
    }

    /// The part that is in memory. Its heat is that of the whole file.
    pub fn recording(&self) -> &Recording {
        &self.window
    }

    /// Has the part round `frame` in memory.
    pub fn seek(&mut self, frame: u64) -> Result<&Recording, Problem> {
        let count = self.sections.len() - 1;
        let wanted = self.sections[..count].partition_point(|own| own.0 < frame).saturating_sub(1);
        if !self.loaded.contains(&wanted) {
            let mut range = wanted..wanted + 1;
            for step in 1..count {
                let wider = wanted.saturating_sub(step)..count.min(wanted + 1 + step);
                if self.sections[wider.end].1 - self.sections[wider.start].1 > WINDOW {
                    break;
                }
                range = wider;
            }
            self.load(range).map_err(|why| Problem::in_file(&self.path, why))?;
        }
        Ok(&self.window)
    }

    fn load(&mut self, range: Range<usize>) -> Result<(), String> {
        let [mut place, end] = [range.start, range.end].map(|section| self.sections[section].1);
        self.file
            .seek(SeekFrom::Start(place))
            .map_err(|error| format!("cannot read this file: {error}"))?;
        let (mut window, mut block) = (Recording::new(MEMORY), Vec::new());
        while place < end {
            let entries = read_block(&mut self.file, &mut block).and_then(blocks::messages);
            entries.map_err(|why| why.to_string())?.into_iter().for_each(|own| window.apply(own));
            place += block.len() as u64;
        }
        for (brain, heat) in self.ending.iter().cloned() {
            window.apply(Entry::Heat { brain, heat });
        }
        (self.window, self.loaded) = (window, range);
        Ok(())
    }
}

fn read_block<'a>(file: &mut impl Read, block: &'a mut Vec<u8>) -> Result<&'a [u8], Unreadable> {
    block.resize(PREFIX_BYTES, 0);
    file.read_exact(block).or(Err(Unreadable::Damaged))?;
    block.resize(blocks::size(block)?.ok_or(Unreadable::Damaged)?, 0);
    file.read_exact(&mut block[PREFIX_BYTES..]).or(Err(Unreadable::Damaged))?;
    Ok(block)
}

/// Checks every block up to the first bad one, and decodes only the keyframes.
fn find_sections(file: &mut impl Read) -> Vec<(u64, u64)> {
    let (mut sections, mut place, mut block) = (Vec::new(), HEADER_BYTES as u64, Vec::new());
    while let Ok(contents) = read_block(file, &mut block).and_then(blocks::contents) {
        if contents.first() == Some(&0)
            && let Ok(Entry::Keyframe { first, last }) = postcard::from_bytes(contents)
        {
            sections.push((first.unwrap_or(last.max(1)), place));
        }
        place += block.len() as u64;
    }
    sections.push((u64::MAX, place));
    sections
}
