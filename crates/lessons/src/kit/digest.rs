//! A digest of a whole world.

use ai_core::engine::mix;
use serde::Serialize;

/// It is taken over the world's JSON, which is the same on every platform and leaves out no field
/// by oversight. These worlds are small enough to afford that.
///
/// Saves hold it, and so the names and the order of the fields are for keeps. A field that is
/// renamed needs `#[serde(rename)]`.
pub fn digest(world: &impl Serialize) -> u64 {
    let json = serde_json::to_vec(world).expect("a world is plain data");
    json.chunks(8).fold(0, |digest, bytes| {
        mix(digest ^ bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    })
}
