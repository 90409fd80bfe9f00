//! Names for people.

use alloc::{string::String, vec::Vec};

/// An outline has a leaf's `Debug` text, `MoveTo { to: Key("enemy"), speed: Value(2) }`. This spells
/// its fields and ports as a file does: `MoveTo(to={enemy}, speed=2)`.
pub fn as_in_a_file(mut text: &str) -> String {
    // For each bracket that is open: what closes it in `text`, and what is written for that.
    let (mut spelt, mut open) = (String::new(), Vec::<(&str, &str)>::new());
    const BRACKETS: [[&str; 4]; 6] = [
        [": Key(\"", "={", "\")", "}"],
        [": Value(", "=", ")", ""],
        [" { ", "(", " }", ")"],
        ["'{", "{", "}'", "}"],
        ["\"", "\"", "\"", "\""],
        ["(", "(", ")", ")"],
    ];
    while let Some(sign) = text.chars().next() {
        let closer = open.last().map_or("", |own| own.0);
        let (is_quoted, in_fields) = (closer.contains(['"', '\'']), closer == " }");
        let fits =
            |own: &&[&str; 4]| text.starts_with(own[0]) && (in_fields || !own[0].starts_with(':'));
        let (read, written) = if is_quoted && text.starts_with("\\\"") {
            ("\\\"", "\\\"")
        } else if let Some(closed) = open.pop_if(|own| text.starts_with(own.0)) {
            closed
        } else if let Some(&[read, written, end, new_end]) =
            BRACKETS.iter().find(fits).filter(|_| !is_quoted)
        {
            open.push((end, new_end));
            (read, written)
        } else if in_fields && text.starts_with(": ") {
            (": ", "=")
        } else {
            (&text[..sign.len_utf8()], &text[..sign.len_utf8()])
        };
        spelt += written;
        text = &text[read.len()..];
    }
    spelt
}
