//! Adding, removing and moving whole elements, indented as the file is.

use std::ops::Range;

use ai_core::{Phrase, text::format::Element};

use super::{Id, attributes::is_name, words, xml::Xml};

/// Where a part is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Just before this one.
    Before(Id),
    /// Just after it.
    After(Id),
    /// Inside it, after its other children.
    Into(Id),
}

impl Place {
    /// The part that it is told by.
    pub fn anchor(self) -> Id {
        let (Self::Before(id) | Self::After(id) | Self::Into(id)) = self;
        id
    }
}

/// Elements and comments as text with no indentation of its own, with the ids that they keep.
#[derive(Default)]
pub struct Piece {
    pub text: String,
    pub ids: Vec<Id>,
}

impl Piece {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ids: Vec::new() }
    }
}

/// `text` with `new` in place of `old` at the start of each line but the first. A line that may lie
/// inside a value or a script is left alone.
fn reindented(text: &str, old: &str, new: &str) -> String {
    let is_markup = |line: &str| {
        let key = line.split_once("=\"").map(|own| own.0.replace(':', "_"));
        line.starts_with(['<', '>'])
            || line.starts_with("/>")
            || key.is_some_and(|key| is_name(&key))
    };
    let lines = text.split('\n').enumerate().map(|(number, line)| match line.strip_prefix(old) {
        Some(rest) if number > 0 && is_markup(rest.trim_start()) => format!("{new}{rest}"),
        _ => line.into(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Xml {
    /// The indentation of the line that holds `offset`, and whether that is all before it.
    fn indent_at(&self, offset: usize) -> (&str, bool) {
        let line = self.text()[..offset].rsplit('\n').next().unwrap_or_default();
        let rest = line.trim_start();
        (&line[..line.len() - rest.len()], rest.is_empty())
    }

    /// One level of indentation: what the first indented child has more than its parent.
    fn indent_step(&self) -> &str {
        let steps = self.rows().take(100).filter_map(|row| {
            let outer = self.indent_at(self[row.parent?].element.at).0;
            self.indent_at(row.element.at).0.strip_prefix(outer)
        });
        steps.into_iter().find(|step| !step.is_empty()).unwrap_or("  ")
    }

    /// An element with the comments on the lines just above it, and the one that ends its last line.
    fn span(&self, id: Id) -> Range<usize> {
        let (text, element) = (self.text(), &self[id].element);
        let (mut start, mut end) = (element.at, element.end);
        let siblings = self[id].parent.into_iter().flat_map(|parent| self.children(parent));
        let earlier =
            siblings.map(|own| own.element.end).take_while(|&end| end <= element.at).last();
        let floor = earlier.or(self[id].parent.map(|own| self.start_tag(own).end)).unwrap_or(start);
        while let before = text[floor..start].trim_end()
            && before.ends_with("-->")
            && text[floor + before.len()..start].matches('\n').count() == 1
            && let Some(comment) = before.rfind("<!--").map(|at| floor + at)
            && !text[comment..floor + before.len() - 3].contains("-->")
            && self.indent_at(comment).1
        {
            start = comment;
        }
        let rest = text[end..].split('\n').next().unwrap_or_default().trim_end();
        if rest.trim_start().starts_with("<!--") && rest.find("-->") == rest.len().checked_sub(3) {
            end += rest.len();
        }
        start..end
    }

    /// `element` as this file would write it.
    pub fn written(&self, element: &Element) -> Piece {
        let document = element.to_document();
        let lines = document.lines().skip(1).map(|line| {
            let rest = line.trim_start();
            self.indent_step().repeat((line.len() - rest.len()) / 2) + rest
        });
        Piece::new(lines.collect::<Vec<_>>().join("\n"))
    }

    /// An element with its comments.
    pub fn piece(&self, id: Id) -> Piece {
        let span = self.span(id);
        let text = reindented(&self.text()[span.clone()], self.indent_at(span.start).0, "");
        Piece { text, ids: self.inside(id).map(|row| row.id).collect() }
    }

    /// The part that holds what is put at `place`.
    pub fn holder(&self, place: Place) -> Id {
        match place {
            Place::Into(id) => id,
            Place::Before(id) | Place::After(id) => self[id].parent.unwrap_or(id),
        }
    }

    /// Gives the outermost elements of `piece`.
    pub fn insert(&mut self, place: Place, piece: &Piece) -> Result<Vec<Id>, Phrase> {
        let sibling = match place {
            Place::Into(id) => self[id].children.last().copied(),
            Place::Before(id) | Place::After(id) => Some(id),
        };
        let Some(span) = sibling.map(|id| self.span(id)) else {
            return self.insert_only_child(place.anchor(), piece);
        };
        let (indent, has_own_line) = self.indent_at(span.start);
        let gap = if has_own_line { format!("\n{indent}") } else { String::new() };
        let text = reindented(&piece.text, "", indent);
        let (at, text) = match place {
            Place::Before(_) => (span.start, text + &gap),
            Place::After(_) | Place::Into(_) => (span.end, gap + &text),
        };
        self.splice(at..at, &text, &piece.ids)
    }

    fn insert_only_child(&mut self, parent: Id, piece: &Piece) -> Result<Vec<Id>, Phrase> {
        let content = self.open_up(parent)?;
        let blank = self.text()[..content.end].trim_end().len()..content.end;
        let outer = self.indent_at(self[parent].element.at).0;
        let inner = format!("{outer}{}", self.indent_step());
        let text = format!("\n{inner}{}\n{outer}", reindented(&piece.text, "", &inner));
        self.splice(blank, &text, &piece.ids)
    }

    pub fn add(&mut self, place: Place, element: &Element) -> Result<Id, Phrase> {
        Ok(self.insert(place, &self.written(element))?[0])
    }

    /// Removes an element, and leaves the comments beside it.
    pub fn remove(&mut self, id: Id) -> Result<(), Phrase> {
        self.erase(self[id].element.at..self[id].element.end)
    }

    /// Removes `parts`, with their comments if they are `cut`. Gives the sibling or the parent that is
    /// nearest to where they were.
    pub fn remove_all(&mut self, parts: &[Id], is_cut: bool) -> Result<Vec<Id>, Phrase> {
        let parent = self[parts[0]].parent.ok_or(words::NOT_THE_ROOT)?;
        let place = self[parent].children.iter().take_while(|&&id| id != parts[0]).count();
        for &id in parts {
            if is_cut { self.take(id).map(drop) } else { self.remove(id) }?;
        }
        let siblings = &self[parent].children;
        Ok(vec![*siblings.get(place).or(siblings.last()).unwrap_or(&parent)])
    }

    /// Removes an element with its comments, to be put elsewhere.
    pub fn take(&mut self, id: Id) -> Result<Piece, Phrase> {
        let piece = self.piece(id);
        self.erase(self.span(id)).map(|()| piece)
    }

    /// Lines that are left empty go too.
    fn erase(&mut self, mut range: Range<usize>) -> Result<(), Phrase> {
        let (indent, has_own_line) = self.indent_at(range.start);
        let rest = self.text()[range.end..].split_inclusive('\n').next().unwrap_or_default();
        if has_own_line && rest.trim().is_empty() {
            range = range.start - indent.len()..range.end + rest.len();
        }
        self.splice(range, "", &[]).map(drop)
    }

    /// Moves `parts` to `place`, in their order.
    pub fn move_to(&mut self, parts: &[Id], mut place: Place) -> Result<(), Phrase> {
        if self.ancestry(place.anchor()).any(|id| parts.contains(&id)) {
            return Err(words::INTO_ITSELF);
        }
        for &part in parts {
            let piece = self.take(part)?;
            self.insert(place, &piece)?;
            place = Place::After(part);
        }
        Ok(())
    }

    /// Puts `parts` inside a new `element`, which stands where the first of them did.
    pub fn wrap(&mut self, parts: &[Id], element: &Element) -> Result<Id, Phrase> {
        let wrapper = self.add(Place::Before(parts[0]), element)?;
        self.move_to(parts, Place::Into(wrapper)).map(|()| wrapper)
    }

    /// Puts all that an element holds, with its comments, in its place. Gives its children.
    pub fn unwrap(&mut self, id: Id) -> Result<Vec<Id>, Phrase> {
        let first = self.children(id).next().ok_or(words::NO_CHILDREN)?.element.at;
        let (content, element) = (self.open_up(id)?, &self[id].element);
        let [old, new] = [first, element.at].map(|at| self.indent_at(at).0);
        let text = reindented(self.text()[content].trim(), old, new);
        let ids: Vec<_> = self.inside(id).skip(1).map(|row| row.id).collect();
        self.splice(element.at..element.end, &text, &ids)
    }
}
