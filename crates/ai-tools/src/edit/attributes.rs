//! Changing an element's tag, attributes and text, and nothing round them.

use std::ops::Range;

use ai_core::{Phrase, text::format::escape_value};
use ai_fsm::GAME;

use super::{Id, words, xml::Xml};

/// A piece of the text, and what is to stand in its place.
pub type Replacement = (Range<usize>, String);

/// Where the pieces of a start tag are.
pub struct StartTag {
    /// Of each attribute, with namespace declarations: its key, and its value between the quotes.
    attributes: Vec<(Range<usize>, Range<usize>)>,
    /// After the last of them, or after the name.
    tail: usize,
    /// After its `>`.
    pub end: usize,
    /// Where the end tag begins, if there is one.
    pub closing: Option<usize>,
}

/// Whether `text` can be a tag or a key.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_alphabetic() || sign == '_')
        && text.chars().all(|sign| sign.is_alphanumeric() || "_-.".contains(sign))
}

impl Xml {
    pub fn start_tag(&self, id: Id) -> StartTag {
        let (text, element) = (self.text(), &self[id].element);
        let find =
            |from: usize, signs: &[char]| from + text[from..].find(signs).expect("it was parsed");
        let (mut attributes, mut tail) = (Vec::new(), element.at + 1 + element.tag.len());
        loop {
            let key = text.len() - text[tail..].trim_start().len();
            if text[key..].starts_with('>') || text[key..].starts_with("/>") {
                let end = find(key, &['>']) + 1;
                let closing = text[end..element.end].rfind("</").map(|at| end + at);
                return StartTag { attributes, tail, end, closing };
            }
            let (equals, open) = (find(key, &['=']), find(find(key, &['=']), &['"', '\'']));
            let close = find(open + 1, &[char::from(text.as_bytes()[open])]);
            attributes.push((key..key + text[key..equals].trim_end().len(), open + 1..close));
            tail = close + 1;
        }
    }

    /// What gives the attribute `key` this value, or removes it. A new one is written as the last is.
    pub fn setting(&self, id: Id, key: &str, value: Option<&str>) -> Option<Replacement> {
        let (text, tag) = (self.text(), self.start_tag(id));
        let quote = |value: &Range<usize>| char::from(text.as_bytes()[value.end]);
        let gap = |key: &Range<usize>| text[..key.start].trim_end().len()..key.start;
        let old = self[id].attributes().find(|own| own.0 == key).map(|own| own.1);
        let place = tag.attributes.iter().find(|own| Some(own.0.start) == old.map(|old| old.at));
        match (place, value) {
            _ if old.map(|old| old.value.as_str()) == value => None,
            (Some((_, old)), Some(value)) => Some((old.clone(), escape_value(value, quote(old)))),
            (Some((key, old)), None) => Some((gap(key).start..old.end + 1, String::new())),
            (None, value) => {
                let last = tag.attributes.last();
                let (gap, quote) =
                    last.map_or((" ", '"'), |own| (&text[gap(&own.0)], quote(&own.1)));
                let (key, value) = (self.spelt(key), escape_value(value?, quote));
                let gap = if gap.is_empty() { " " } else { gap };
                Some((tag.tail..tag.tail, format!("{gap}{key}={quote}{value}{quote}")))
            }
        }
    }

    pub fn set(&mut self, id: Id, key: &str, value: Option<&str>) -> Result<(), Phrase> {
        if value.is_some_and(|text| text.contains(is_forbidden)) {
            return Err(words::CONTROL_CHARACTER);
        }
        if key.starts_with("game:") && value.is_some() {
            self.declare_game_prefix()?;
        }
        self.setting(id, key, value).map_or(Ok(()), |change| self.replace_all(vec![change]))
    }

    /// What makes `value` all that an element holds.
    pub fn setting_text(&self, id: Id, value: &str) -> Replacement {
        let tag = self.start_tag(id);
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;");
        match tag.closing {
            Some(closing) => (tag.end..closing, value),
            None => (tag.tail..tag.end, format!(">{value}</{}>", self[id].element.tag)),
        }
    }

    /// Writes `<tag/>` as `<tag></tag>`, and gives what lies between the two.
    pub fn open_up(&mut self, id: Id) -> Result<Range<usize>, Phrase> {
        if self.start_tag(id).closing.is_none() {
            self.replace_all(vec![self.setting_text(id, "")])?;
        }
        let tag = self.start_tag(id);
        Ok(tag.end..tag.closing.unwrap_or(tag.end))
    }

    /// What gives an element another tag.
    pub fn retagging(&self, id: Id, tag: &str) -> impl Iterator<Item = Replacement> + use<> {
        let (element, tag) = (&self[id].element, String::from(tag));
        let starts = [Some(element.at + 1), self.start_tag(id).closing.map(|at| at + 2)];
        let length = element.tag.len();
        starts.into_iter().flatten().map(move |at| (at..at + length, tag.clone()))
    }

    /// The prefixes that the root declares, each with its namespace.
    fn prefixes(&self) -> impl Iterator<Item = (&str, &str)> {
        let (text, all) = (self.text(), self.start_tag(self.root()).attributes.into_iter());
        all.filter_map(|(key, value)| Some((text[key].strip_prefix("xmlns:")?, text[value].trim())))
    }

    fn game_prefix(&self) -> Option<&str> {
        self.prefixes().find(|own| own.1 == GAME).map(|own| own.0)
    }

    pub fn declare_game_prefix(&mut self) -> Result<(), Phrase> {
        if self.game_prefix().is_some() {
            return Ok(());
        }
        let is_taken = self.prefixes().any(|own| own.0 == "game");
        self.set(self.root(), if is_taken { "xmlns:sisters" } else { "xmlns:game" }, Some(GAME))
    }

    /// A key or a tag with the file's own prefix in place of `game:`.
    pub fn spelt(&self, name: &str) -> String {
        let own = name.strip_prefix("game:").zip(self.game_prefix());
        own.map_or(name.into(), |(local, prefix)| format!("{prefix}:{local}"))
    }
}

/// Whether XML cannot hold this character.
pub fn is_forbidden(sign: char) -> bool {
    sign < ' ' && !"\t\n\r".contains(sign)
}
