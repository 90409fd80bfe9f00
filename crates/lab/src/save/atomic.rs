//! Writing a file so that it is either whole or as it was.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    iter,
    path::{Path, PathBuf},
};

use ai_core::text::Problem;
use tempfile::NamedTempFile;

/// Links that lead further than this go round in a ring.
const MOST_LINKS: usize = 64;

/// Writes `bytes` beside `path`, and moves them there once they are on the disk. A file that was
/// there keeps its permissions, and a link keeps pointing at it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = |(mut draft, target): (NamedTempFile, PathBuf)| {
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    draft_for(path).and_then(write).map_err(|error| cannot_write(path, &error))
}

/// Tells, before time is spent on its contents, whether [`write_atomically`] would refuse `path`.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    draft_for(path).map(drop).map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    Problem::in_file(path, format!("cannot write this file: {error}"))
}

/// An empty file that is removed when dropped, and the one that it is to replace.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let refuse = |why| Err(io::Error::other(why));
    let permissions = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return refuse("what is there is not a file"),
        // A move asks only the folder for leave, so the file's own wishes are heeded here.
        Ok(old) if old.permissions().readonly() => return refuse("it is read-only"),
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = behind_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return refuse("its folder does not exist");
    }
    // Made by hand, since a temporary file would otherwise be for its owner's eyes only.
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().suffix(".partial").make_in(folder, create)?;
    permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok((draft, target))
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be written.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), next).take(MOST_LINKS).last().unwrap_or_default()
}
