//! Undo and redo. A step holds only what changed, so there is no limit to their number.

use std::ops::Range;

use super::{Id, xml::Xml};

#[derive(Clone, Debug, Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

/// What turns one version of a document into another.
#[derive(Clone, Debug)]
struct Step {
    text: Difference<u8>,
    ids: Difference<Id>,
}

#[derive(Clone, Debug)]
struct Difference<T> {
    range: Range<usize>,
    instead: Vec<T>,
}

impl<T: Copy + Eq> Difference<T> {
    fn between(from: &[T], to: &[T]) -> Self {
        let head = from.iter().zip(to).take_while(|(one, other)| one == other).count();
        let tails = from[head..].iter().rev().zip(to[head..].iter().rev());
        let tail = tails.take_while(|(one, other)| one == other).count();
        Self { range: head..from.len() - tail, instead: to[head..to.len() - tail].into() }
    }

    fn applied_to(&self, from: &[T]) -> Vec<T> {
        [&from[..self.range.start], &self.instead, &from[self.range.end..]].concat()
    }
}

impl Step {
    fn between(from: &Xml, to: &Xml) -> Self {
        let text = Difference::between(from.text().as_bytes(), to.text().as_bytes());
        Self { text, ids: Difference::between(&from.ids(), &to.ids()) }
    }

    /// Gives the step back.
    fn take(&self, xml: &mut Xml) -> Self {
        const WAS_READ: &str = "it leads to a version that has been read before";
        let (before, ids) = (xml.clone(), self.ids.applied_to(&xml.ids()));
        let text = String::from_utf8(self.text.applied_to(xml.text().as_bytes())).expect(WAS_READ);
        xml.become_text(text, |_, _| ids).expect(WAS_READ);
        Self::between(xml, &before)
    }
}

impl History {
    /// Makes `xml` the `next` version. One that is no different is no step.
    pub fn step(&mut self, xml: &mut Xml, next: Xml) {
        if xml.text() != next.text() || xml.ids() != next.ids() {
            self.undo.push(Step::between(&next, xml));
            self.redo.clear();
            *xml = next;
        }
    }

    pub fn undo(&mut self, xml: &mut Xml) -> bool {
        self.undo.pop().map(|step| self.redo.push(step.take(xml))).is_some()
    }

    pub fn redo(&mut self, xml: &mut Xml) -> bool {
        self.redo.pop().map(|step| self.undo.push(step.take(xml))).is_some()
    }

    /// The number of steps that can be undone.
    pub fn len(&self) -> usize {
        self.undo.len()
    }

    pub fn has_steps(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }
}
