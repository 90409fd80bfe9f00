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

/// How the name of a draft begins and ends.
const DRAFT: (&str, &str) = (".sisters-", ".partial");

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
    remove_abandoned_drafts(folder);
    let draft = tempfile::Builder::new().prefix(DRAFT.0).suffix(DRAFT.1).make_in(folder, create)?;
    // The lock ends with this program, however that ends. Where there are none, drafts stay.
    _ = draft.as_file().try_lock();
    permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok((draft, target))
}

/// Removes the drafts that a program left when it was killed. Another that is writing now has a
/// lock on its draft from the first byte on.
fn remove_abandoned_drafts(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // An empty one may be so new that it has no lock yet.
        let is_settled = |own: fs::Metadata| {
            let age = own.modified().ok().and_then(|time| time.elapsed().ok());
            own.is_file() && (own.len() > 0 || age.is_some_and(|age| age.as_secs() > 0))
        };
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.metadata().is_ok_and(is_settled)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be written.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), next).take(MOST_LINKS).last().unwrap_or_default()
}
