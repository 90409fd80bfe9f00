//! Parts as text that can leave a document, and come back into any.

use ai_core::{Phrase, text::Source};

use super::{
    Id,
    attributes::is_forbidden,
    disabled,
    elements::Piece,
    words,
    xml::{Row, Xml},
};

const OPEN: &str = "<clipboard>";
const CLOSE: &str = "</clipboard>";

fn parse(text: &str) -> Option<Xml> {
    Xml::parse(&Source::new("", &[OPEN, text, CLOSE].concat())).ok()
}

fn inside(text: &str) -> &str {
    &text[OPEN.len()..text.len() - CLOSE.len()]
}

pub fn write(xml: &Xml, parts: &[Id]) -> String {
    let pieces: Vec<_> = parts.iter().map(|&id| xml.piece(id).text).collect();
    parse(&pieces.join("\n"))
        .map_or_else(String::new, |own| inside(&disabled::commented(&own)).into())
}

/// `text` may come from anywhere. It must be nothing but comments and elements that `fit`.
pub fn read(text: &str, fits: impl Fn(&Row) -> bool) -> Result<Piece, Phrase> {
    let xml =
        parse(text.trim()).filter(|_| !text.contains(is_forbidden) && !text.contains("<?xml"));
    let xml = xml.map(disabled::uncomment).filter(|xml| {
        let mut parts = xml.children(xml.root()).peekable();
        xml[xml.root()].element.text_at.is_none()
            && xml[xml.root()].element.end == xml.text().len()
            && parts.peek().is_some()
            && parts.all(fits)
    });
    xml.map(|xml| Piece::new(inside(xml.text()))).ok_or(words::NOTHING_TO_PASTE)
}
