//! How a run state is stored. Format 1 is its words.
//!
//! A state with data has format 2, in which `words` holds the number of its words, those words, and
//! each value packed. If it has extras, [`EXTRAS`] follows, then each list of its mail, and the
//! progress and the state of each inner brain. A list begins with its length, and so does that state.

use alloc::{borrow::Cow, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::RunState;
use crate::{
    data::saved::{pack, unpack},
    engine::{Extras, Fingerprint, InnerState, Mail, Message, Progress, Sender},
    limits,
    version::Version,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "RunState", deny_unknown_fields)]
struct Saved<'a> {
    format: Version<2>,
    words: Cow<'a, [u32]>,
    checksum: u32,
}

/// No packed value begins so.
const EXTRAS: u32 = u32::MAX;

// Each is stored as its place here. An inner sender is stored as its nest, counted on from the last.
const SENDERS: [Sender; 5] =
    [Sender::Game, Sender::Raise, Sender::Engine, Sender::Itself, Sender::Outer];
const PROGRESS: [Progress; 5] = [
    Progress::Idle,
    Progress::Running,
    Progress::Suspended,
    Progress::Done(false),
    Progress::Done(true),
];

fn checksum(format: Version<2>, words: &[u32]) -> u32 {
    let mut sum = Fingerprint::default();
    words.iter().chain((format.0 > 1).then_some(&format.0)).for_each(|&own| sum.number(own.into()));
    sum.finish()
}

impl Serialize for RunState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (format, words) = match self.parts() {
            (words, [], None) => (Version(1), Cow::from(words)),
            _ => (Version(2), pack_state(self).into()),
        };
        Saved { format, checksum: checksum(format, &words), words }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RunState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { format, words, checksum: expected } = Saved::deserialize(deserializer)?;
        if checksum(format, &words) != expected {
            return Err(D::Error::custom("this run state is damaged: its checksum is wrong"));
        }
        let state = match format.0 {
            1 => Some(plain(&words)),
            _ => unpack_state(&words, limits::NESTING),
        };
        state.ok_or_else(|| D::Error::custom("this run state is damaged: a value is cut short"))
    }
}

fn plain(words: &[u32]) -> RunState {
    let mut state = RunState::zeroed(words.len());
    state.words_mut()[..words.len()].copy_from_slice(words);
    state
}

pub fn pack_list<T>(items: &[T], out: &mut Vec<u32>, pack: impl Fn(&T, &mut Vec<u32>)) {
    out.push(items.len() as u32);
    items.iter().for_each(|item| pack(item, out));
}

pub fn unpack_list<T>(
    rest: &mut &[u32],
    unpack: impl Fn(&mut &[u32]) -> Option<T>,
) -> Option<Vec<T>> {
    (0..word(rest)?).map(|_| unpack(rest)).collect()
}

fn word(rest: &mut &[u32]) -> Option<u32> {
    rest.split_off_first().copied()
}

fn pack_words(words: &[u32], out: &mut Vec<u32>) {
    pack_list(words, out, |word, out| out.push(*word));
}

fn pack_state(state: &RunState) -> Vec<u32> {
    let ((words, values, extras), mut out) = (state.parts(), Vec::new());
    pack_words(words, &mut out);
    values.iter().for_each(|value| pack(value, &mut out));
    if let Some(Extras { mail, inner }) = extras {
        out.push(EXTRAS);
        mail.lists().into_iter().for_each(|list| pack_list(list, &mut out, pack_message));
        pack_list(inner, &mut out, |InnerState { state, progress }, out| {
            out.push(PROGRESS.iter().take_while(|own| *own != progress).count() as u32);
            pack_words(&pack_state(state), out);
        });
    }
    out
}

fn unpack_state(mut all: &[u32], levels: usize) -> Option<RunState> {
    let rest = &mut all;
    let (levels, words) = (levels.checked_sub(1)?, unpack_list(rest, word)?);
    let (mut values, mut extras) = (Vec::new(), None);
    while rest.first().is_some_and(|&own| own != EXTRAS) {
        values.push(unpack(rest)?);
    }
    if word(rest).is_some() {
        let mut list = || unpack_list(rest, unpack_message);
        let mail = Mail {
            queue: list()?,
            raised: list()?,
            deferred: list()?,
            outbox: list()?,
            arrived: list()?,
        };
        let inner = unpack_list(rest, |rest| {
            let progress = *PROGRESS.get(word(rest)? as usize)?;
            Some(InnerState { progress, state: unpack_state(&unpack_list(rest, word)?, levels)? })
        })?;
        extras = Some(Extras { mail, inner: inner.into() });
    }
    Some(plain(&words).with_data(values.into(), extras))
}

pub fn pack_message(message: &Message, out: &mut Vec<u32>) {
    let Message { name, data, due, sender, id, invoke_id, target } = message;
    let nest = if let Sender::Inner(nest) = sender { *nest } else { 0 };
    let sender = SENDERS.iter().take_while(|own| *own != sender).count() + nest;
    out.extend([*due as u32, (*due >> 32) as u32, sender as u32]);
    [name, data, id, invoke_id, target].into_iter().for_each(|value| pack(value, out));
}

pub fn unpack_message(rest: &mut &[u32]) -> Option<Message> {
    let (due, sender) =
        (u64::from(word(rest)?) | u64::from(word(rest)?) << 32, word(rest)? as usize);
    let sender =
        SENDERS.get(sender).copied().unwrap_or_else(|| Sender::Inner(sender - SENDERS.len()));
    let mut next = || unpack(rest);
    Some(Message {
        due,
        sender,
        name: next()?,
        data: next()?,
        id: next()?,
        invoke_id: next()?,
        target: next()?,
    })
}
