//! The bytes of a recording, which are the same in a file and on the link.
//!
//! A header holds [`MAGIC`] and the [`VERSION`]. Blocks follow: a length, a CRC-32, and that many
//! bytes of messages in postcard's encoding. Numbers outside messages are 32 bits, lowest byte first.

use std::{fmt, mem};

use serde::{Serialize, de::DeserializeOwned};

use crate::limits::BLOCK_BYTES;

/// No text begins so, and so no request of a web page does.
const MAGIC: &[u8; 8] = b"\x89sisters";
pub const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 12;
/// The length and the checksum.
pub const PREFIX_BYTES: usize = 8;
/// A block is closed at this size, so that a reader can start on a long stream.
const FULL: usize = 64 << 10;

/// Why some bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Foreign,
    Version(u32),
    Damaged,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => write!(out, "this is not a recording of ai-debug's"),
            Self::Version(other) => {
                write!(out, "this has format version {other}, and this program reads {VERSION}")
            }
            Self::Damaged => write!(out, "what it holds is damaged"),
        }
    }
}

pub fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// Whether `bytes` begin with the whole header. `false` if they may yet come to.
pub fn has_header(bytes: &[u8]) -> Result<bool, Unreadable> {
    if !bytes.iter().zip(MAGIC).all(|(byte, wanted)| byte == wanted) {
        return Err(Unreadable::Foreign);
    }
    match number_at(bytes, MAGIC.len()) {
        Some(other) if other != VERSION => Err(Unreadable::Version(other)),
        version => Ok(version.is_some()),
    }
}

fn number_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// The size, with its prefix, of the block that `bytes` begin with. `None` if they are too few to say.
pub fn size(bytes: &[u8]) -> Result<Option<usize>, Unreadable> {
    match number_at(bytes, 0).map(|length| length as usize) {
        // A crash can leave zeros at the end of a file, and those have a right checksum.
        Some(length) if !(1..=BLOCK_BYTES).contains(&length) => Err(Unreadable::Damaged),
        length => Ok(length.map(|length| PREFIX_BYTES + length)),
    }
}

/// The encoded messages of a whole `block`.
pub fn contents(block: &[u8]) -> Result<&[u8], Unreadable> {
    let contents = &block[PREFIX_BYTES..];
    let is_whole = number_at(block, 4) == Some(crc32fast::hash(contents));
    is_whole.then_some(contents).ok_or(Unreadable::Damaged)
}

/// The messages of a whole `block`.
pub fn messages<T: DeserializeOwned>(block: &[u8]) -> Result<Vec<T>, Unreadable> {
    let (mut rest, mut messages) = (contents(block)?, Vec::new());
    while !rest.is_empty() {
        let (message, after) = postcard::take_from_bytes(rest).or(Err(Unreadable::Damaged))?;
        messages.push(message);
        rest = after;
    }
    Ok(messages)
}

pub fn encode(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("every list here knows its length")
}

/// Messages that are being put into blocks.
#[derive(Default)]
pub struct Blocks {
    closed: Vec<u8>,
    open: Vec<u8>,
}

impl Blocks {
    pub fn push(&mut self, message: &impl Serialize) {
        self.open = encode(message, mem::take(&mut self.open));
        if self.open.len() >= FULL {
            self.close();
        }
    }

    fn close(&mut self) {
        if !self.open.is_empty() {
            self.closed.extend((self.open.len() as u32).to_le_bytes());
            self.closed.extend(crc32fast::hash(&self.open).to_le_bytes());
            self.closed.append(&mut self.open);
        }
    }

    /// All that has been pushed since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        self.close();
        mem::take(&mut self.closed)
    }
}
