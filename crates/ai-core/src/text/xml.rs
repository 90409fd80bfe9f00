//! XML as a tree of elements that know their place in the file.
//!
//! It takes what BehaviorTree.CPP's parser takes: a raw `&` or `<` in an attribute stands for
//! itself. Entities are never expanded, and nothing recurses deeper than the limit.

use core::fmt::{self, Write};
use std::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};

use quick_xml::{
    Reader,
    escape::{escape, partial_escape, unescape},
    events::{BytesStart, Event},
};

use super::{Problem, Source};
use crate::limits;

/// Room for the levels round a tree or a chart, and for a transition's content inside.
const MOST_DEPTH: usize = limits::DEPTH + 4;
/// Elements and attributes together.
const MOST_PIECES: usize = 1_000_000;

/// One element.
#[derive(Clone, Debug, Default)]
pub struct Element {
    /// With its prefix, if it has one.
    pub tag: String,
    /// The namespace that its prefix stands for.
    pub namespace: Option<Arc<str>>,
    /// Without namespace declarations.
    pub attributes: Vec<Attribute>,
    /// The elements inside it.
    pub children: Vec<Element>,
    /// The offset of its `<`.
    pub at: usize,
    /// The offset of the first text directly inside it.
    pub text_at: Option<usize>,
    /// All the text directly inside it, unescaped. Empty if that is only white space.
    pub text: String,
    /// The offset after its end.
    pub end: usize,
}

/// One attribute.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// With its prefix, if it has one.
    pub key: String,
    /// The namespace that its prefix stands for.
    pub namespace: Option<Arc<str>>,
    /// Unescaped.
    pub value: String,
    /// The offset of its key.
    pub at: usize,
}

impl Element {
    /// An element to write.
    pub fn new(tag: impl Into<String>) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    /// Adds an attribute.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        let (key, value) = (key.into(), value.to_string());
        self.attributes.push(Attribute { key, namespace: None, value, at: 0 });
        self
    }

    /// Adds an attribute, if there is a value for it.
    #[must_use]
    pub fn with_some(self, key: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |element, value| element.with(key, value))
    }

    /// Adds children.
    #[must_use]
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The attribute `key`.
    pub fn attribute(&self, key: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.key == key)
    }

    /// The value of the attribute `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attribute(key).map(|attribute| attribute.value.as_str())
    }

    /// The root element of `source`.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        Parser { source, open: Vec::new(), prefixes: BTreeMap::new(), pieces: 0 }.document()
    }

    /// A whole file with this element as its root.
    pub fn to_document(&self) -> String {
        let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        self.write(&mut out, 0).expect("writing to a string cannot fail");
        out
    }

    fn write(&self, out: &mut String, indent: usize) -> fmt::Result {
        write!(out, "{:indent$}<{}", "", self.tag)?;
        for Attribute { key, value, .. } in &self.attributes {
            write!(out, " {key}=\"{}\"", escape_value(value, '"'))?;
        }
        if !self.text.is_empty() {
            return writeln!(out, ">{}</{}>", partial_escape(&self.text), self.tag);
        } else if self.children.is_empty() {
            return writeln!(out, "/>");
        }
        writeln!(out, ">")?;
        self.children.iter().try_for_each(|child| child.write(out, indent + 2))?;
        writeln!(out, "{:indent$}</{}>", "", self.tag)
    }
}

/// `value` as it stands between two of this `quote`.
pub fn escape_value(value: &str, quote: char) -> String {
    let (entity, harmless) = if quote == '"' { ("&apos;", "'") } else { ("&quot;", "\"") };
    let value = escape(value).replace(entity, harmless);
    value.replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;")
}

struct Parser<'a> {
    source: &'a Source,
    /// The elements not yet closed, each with the prefixes that it declared.
    open: Vec<(Element, Vec<String>)>,
    prefixes: BTreeMap<String, Vec<Arc<str>>>,
    pieces: usize,
}

impl Parser<'_> {
    fn document(mut self) -> Result<Element, Problem> {
        let source = self.source;
        let mut reader = Reader::from_str(source.text());
        let mut root = None;
        loop {
            let at = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                source.problem(
                    reader.error_position() as usize,
                    format!("this is not valid XML: {error}"),
                )
            })?;
            match event {
                Event::Start(_) | Event::Empty(_) if root.is_some() => {
                    return Err(source.problem(at, "a file has only one outermost element"));
                }
                Event::Start(start) => self.open(&start, at)?,
                Event::Empty(start) => {
                    self.open(&start, at)?;
                    root = self.close(reader.buffer_position());
                }
                Event::End(_) => root = self.close(reader.buffer_position()),
                Event::DocType(text) if text.contains(&b'[') => {
                    return Err(
                        source.problem(at, "XML entities and other declarations are not supported")
                    );
                }
                Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                    let text = &source.text()[at..reader.buffer_position() as usize];
                    let start = text.find(|c: char| !c.is_whitespace()).map(|offset| at + offset);
                    match (self.open.last_mut(), start) {
                        (Some((element, _)), _) => {
                            element.text_at = element.text_at.or(start);
                            let verbatim = text
                                .strip_prefix("<![CDATA[")
                                .and_then(|own| own.strip_suffix("]]>"));
                            if element.text_at.is_some() {
                                element.text += &verbatim
                                    .map_or_else(|| unescape_leniently(text), String::from);
                            }
                        }
                        (None, Some(start)) => {
                            return Err(
                                source.problem(start, "expected an XML element, found text")
                            );
                        }
                        (None, None) => {}
                    }
                }
                Event::Eof => {
                    return root.ok_or_else(|| match self.open.last() {
                        Some((open, _)) => {
                            source.problem(open.at, format!("`<{}>` is never closed", open.tag))
                        }
                        None => Problem::in_file(source.path(), "this file is empty"),
                    });
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, start: &BytesStart<'_>, at: usize) -> Result<(), Problem> {
        let source = self.source;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if self.open.len() >= MOST_DEPTH {
            return Err(source
                .problem(at, format!("this is nested more than {} levels deep", limits::DEPTH)));
        }
        self.count(at)?;
        let mut element = Element { at, ..Element::new(text(start.name().as_ref())) };
        let (mut declared, mut keys) = (Vec::new(), BTreeSet::new());
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| {
                let message =
                    format!("an attribute of `<{}>` is not written as key=\"value\"", element.tag);
                source.problem(at, message).with_help("values need straight quotes")
            })?;
            let key = attribute.key.into_inner();
            let at = key.as_ptr().addr() - source.text().as_ptr().addr();
            self.count(at)?;
            if !keys.insert(key) {
                return Err(source.problem(at, format!("`{}` is given twice", text(key))));
            }
            let (key, value) = (text(key), unescape_leniently(&text(&attribute.value)));
            match key.strip_prefix("xmlns").filter(|rest| rest.is_empty() || rest.starts_with(':'))
            {
                Some(prefix) => {
                    let prefix = prefix.trim_start_matches(':');
                    self.prefixes.entry(prefix.into()).or_default().push(value.trim().into());
                    declared.push(prefix.into());
                }
                None => element.attributes.push(Attribute { key, namespace: None, value, at }),
            }
        }
        let namespace = |prefix: &str| self.prefixes.get(prefix)?.last().cloned();
        element.namespace = namespace(element.tag.split_once(':').map_or("", |(prefix, _)| prefix));
        for attribute in &mut element.attributes {
            attribute.namespace =
                attribute.key.split_once(':').and_then(|(prefix, _)| namespace(prefix));
        }
        element.attributes.shrink_to_fit();
        self.open.push((element, declared));
        Ok(())
    }

    fn count(&mut self, at: usize) -> Result<(), Problem> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(self.source.problem(
                at,
                format!("this file has more than {MOST_PIECES} elements and attributes"),
            ));
        }
        Ok(())
    }

    /// Closes the innermost element, and gives it back if it is the root.
    fn close(&mut self, end: u64) -> Option<Element> {
        let (mut element, declared) = self.open.pop()?;
        element.end = end as usize;
        element.children.shrink_to_fit();
        for prefix in declared {
            self.prefixes.get_mut(&prefix).and_then(Vec::pop);
        }
        let Some((parent, _)) = self.open.last_mut() else { return Some(element) };
        parent.children.push(element);
        None
    }
}

fn unescape_leniently(raw: &str) -> String {
    let mut pieces = raw.split('&');
    let mut value = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(entity, rest)| {
            Some((unescape(&format!("&{entity};")).ok()?.into_owned(), rest))
        });
        let (head, rest) = known.unwrap_or(("&".into(), piece));
        value.extend([head.as_str(), rest]);
    }
    value
}
