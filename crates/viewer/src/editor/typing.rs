//! The field that is being typed in.

use ai_tools::edit::{Field, Mark, Palette, Section};
use lab::Phrase;

use super::{Direction, Editor, Focus};
use crate::panels::overlays::Notice;

/// Seconds with no key after which the text goes into the document, and so to the game.
const PAUSE: f32 = 0.2;

#[derive(Debug)]
pub struct Typing {
    pub field: Field,
    pub text: String,
    /// Why the document cannot take the text.
    pub refusal: Option<Phrase>,
    /// As it was before the typing, so that half a word is not taken for a name.
    pub palette: Palette,
    /// All that is typed in one go is one step to undo.
    mark: Mark,
    /// Seconds since the last key, if the document has yet to be given the text.
    waited: Option<f32>,
}

impl Typing {
    pub fn is_in(&self, field: &Field) -> bool {
        (self.field.owner, &self.field.key) == (field.owner, &field.key)
    }
}

impl Editor {
    /// The form of the chosen part, unless several are chosen.
    pub fn sections(&self) -> Vec<Section> {
        let &[only] = &self.view.chosen[..] else { return Vec::new() };
        self.document().form_of(only, &self.review.palette)
    }

    pub fn typing(&self) -> Option<&Typing> {
        if let Focus::Field(typing) = &self.focus { Some(typing) } else { None }
    }

    pub(super) fn enter(&mut self, field: Field) {
        self.close_search();
        let (text, mark) = (field.value.clone(), self.document().mark());
        let palette = self.review.palette.clone();
        self.focus =
            Focus::Field(Typing { field, text, refusal: None, palette, mark, waited: None }.into());
    }

    pub(super) fn type_in(&mut self, text: String) {
        if let Focus::Field(typing) = &mut self.focus {
            (typing.text, typing.waited) = (text, Some(0.0));
        }
    }

    /// From the diagram it goes to the first field, and from the last one back to the diagram.
    pub(super) fn next_field(&mut self, direction: Direction) {
        // What has been typed may bring fields of its own.
        self.write_field();
        let all: Vec<_> = self.sections().into_iter().flat_map(|own| own.fields).collect();
        let next = match self.typing() {
            Some(typing) => direction.neighbour(&all, all.iter().position(|own| typing.is_in(own))),
            None => all.first(),
        };
        self.finish_typing();
        next.into_iter().for_each(|field| self.enter(field.clone()));
    }

    pub(super) fn pause_in_typing(&mut self, seconds: f32) {
        if let Focus::Field(typing) = &mut self.focus
            && let Some(waited) = &mut typing.waited
        {
            *waited += seconds;
            if *waited >= PAUSE && !typing.field.waits_for_enter() {
                self.write_field();
            }
        }
    }

    pub(super) fn finish_typing(&mut self) {
        self.write_field();
        if let Some(refusal) = self.typing().map(|own| own.refusal) {
            self.notice = refusal.map(|why| Notice::Failed(self.say(why))).or(self.notice.take());
            self.focus = Focus::Diagram;
        }
    }

    fn write_field(&mut self) {
        if let Focus::Field(typing) = &mut self.focus
            && typing.waited.take().is_some()
        {
            let (document, change) =
                (&mut self.files[self.view.file].document, typing.field.set_to(&typing.text));
            typing.refusal = document.amend(typing.mark, &change, &self.review.palette).err();
            self.steps
                .insert((self.view.file, typing.mark), [self.view.clone(), self.view.clone()]);
            self.take_in_changes();
        }
    }
}
