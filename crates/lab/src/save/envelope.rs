//! The outside of a save: what it is, its version and its checksum. Every version keeps these keys.

use std::{fs::File, io::Read, path::Path};

use ai_core::{
    limits,
    text::{Problem, Source},
};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

const FORMAT: &str = "sisters-save";
const VERSION: u64 = 2;
/// The largest file that is read or written. It has room for the largest scenario and some brains.
pub(super) const MOST_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

/// What it is comes first, where it survives a cut.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<G> {
    format: String,
    version: u64,
    checksum: String,
    game: G,
}

/// FNV-1a of the game as it is written with no spaces, so that a file's layout does not matter.
fn checksum(game: &impl Serialize) -> serde_json::Result<String> {
    let add = |sum: u64, byte| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    Ok(format!("{:016x}", serde_json::to_vec(game)?.into_iter().fold(0xcbf2_9ce4_8422_2325, add)))
}

pub(super) fn seal(game: impl Serialize) -> serde_json::Result<String> {
    let (format, checksum) = (FORMAT.into(), checksum(&game)?);
    Ok(serde_json::to_string_pretty(&Envelope { format, version: VERSION, checksum, game })? + "\n")
}

/// Whether `text` is a save, or was one. A file that only speaks of saves is not.
pub(super) fn is_recognised(text: &str) -> bool {
    let is_the_format = |at| {
        let key = text[..at].trim_end().strip_suffix(':');
        key.is_some_and(|key| key.trim_end().ends_with("\"format\""))
    };
    text.trim_start().starts_with('{')
        && text.match_indices(&format!("\"{FORMAT}\"")).any(|(at, _)| is_the_format(at))
}

/// The start of the file, and all of it unless it is too large to be a save.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(path, format!("cannot read this file: {error}")))?;
    Ok(bytes)
}

/// The text of a save, however an editor has stored it since.
pub(super) fn decode(name: &Path, bytes: &[u8]) -> Result<Source, Problem> {
    if bytes.len() > MOST_BYTES {
        let message = format!("this file is larger than a save can be, {} MiB", MOST_BYTES >> 20);
        return Err(Problem::in_file(name, message));
    }
    match str::from_utf8(bytes) {
        // A save holds several files, so it may be larger than the usual decoder allows for one.
        Ok(text) if bytes.len() > limits::FILE_BYTES => Ok(Source::new(name, text)),
        // A cut may fall inside a character.
        Err(cut) if cut.error_len().is_none() => decode(name, &bytes[..cut.valid_up_to()]),
        _ => Source::decode(name, bytes),
    }
}

/// The game inside, and its version.
pub(super) fn open<G: Serialize + DeserializeOwned>(source: &Source) -> Result<(G, u64), Problem> {
    let (text, problem) = (source.text(), |message: &str| Problem::in_file(source.path(), message));
    let damaged = |error| problem(&format!("this save is damaged: {error}"));
    match serde_json::from_str(text) {
        Ok(Label { format, version }) if format == FORMAT && version > VERSION => {
            let message = format!(
                "this save has format version {version}, which is newer than this program's {VERSION}"
            );
            return Err(problem(&message).with_help("open it with a newer release of Sisters"));
        }
        Ok(Label { format, version: 1..=VERSION }) if format == FORMAT => {}
        _ if serde_json::from_str::<IgnoredAny>(text).is_err_and(|error| error.is_eof()) => {
            return Err(problem("this save is cut short: the file ends before the game does"));
        }
        _ if !is_recognised(text) => {
            return Err(problem("this is not a save of Sisters")
                .with_help("`sisters run --save FILE` and the viewer's Save button write one"));
        }
        Ok(_) => return Err(problem("this save is damaged: it has no valid version")),
        Err(error) => return Err(damaged(error)),
    }
    let all: Envelope<G> = serde_json::from_str(text).map_err(damaged)?;
    if all.checksum != checksum(&all.game).map_err(damaged)? {
        return Err(problem("this save is damaged: its checksum does not match its contents"));
    }
    Ok((all.game, all.version))
}
