//! How a file's text is spelt in bytes, to read it and to write it back the same way.

use std::{
    collections::{HashMap, VecDeque},
    string::String,
    vec::Vec,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        // Editors re-save as UTF-8 and leave the declaration as it was.
        _ if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared(bytes).map_or(UTF_8, Encoding::output_encoding),
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let (declaration, _) = head.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes())
}

/// `text`, whose lines end in `\n`, saved as the file `old` was: in its encoding, with its byte-order
/// mark, and with the line end that each line had. A character that the encoding lacks becomes an XML
/// character reference.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let encoding = encoding_of(old);
    let (old_text, _) = encoding.decode_without_bom_handling(old);
    let body = old_text.trim_start_matches('\u{feff}');
    let text = String::from(&old_text[..old_text.len() - body.len()]) + &with_line_ends(body, text);
    match encoding {
        _ if text == old_text => old.into(),
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&text).0.into(),
    }
}

/// Each line of `text` with the end that it had in `old`. A new one ends as the line before it does.
fn with_line_ends(mut old: &str, text: &str) -> String {
    let (mut ends, mut first) = (HashMap::<&str, VecDeque<&str>>::new(), None);
    while let Some(at) = old.find(['\r', '\n']) {
        let end = &old[at..at + if old[at..].starts_with("\r\n") { 2 } else { 1 }];
        ends.entry(&old[..at]).or_default().push_back(end);
        (first, old) = (first.or(Some(end)), &old[at + end.len()..]);
    }
    let (mut saved, mut end) = (String::new(), first.unwrap_or("\n"));
    for line in text.split_inclusive('\n') {
        let Some(line) = line.strip_suffix('\n') else { return saved + line };
        end = ends.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(end);
        saved.extend([line, end]);
    }
    saved
}
