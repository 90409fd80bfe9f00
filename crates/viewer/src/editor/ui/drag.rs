//! Dragging: a new part from the palette, parts to another place, and a transition to a state.

use ai_core::{Site, text::printable};
use ai_tools::edit::{Change, Id, Place};
use assets::strings;
use egui_macroquad::egui::{
    self, Align2, CursorIcon, FontId, LayerId, Order, Pos2, Rect, Response, Sense, Stroke, Ui,
    Vec2, vec2,
};

use super::diagram::Sheet;
use crate::{
    editor::{Command, Offer, Purpose},
    panels::style::{ACCENT, BACKDROP, GOOD, HOVER, INK},
};

/// In a tree, a drop this many points from a node is still beside it.
const REACH: f32 = 60.0;
/// A state is taken hold of by so many units of its top. A drag lower down pans.
const TITLE: f32 = 44.0;
const HANDLE: f32 = 9.0;

#[derive(Default)]
pub struct Dragged(Option<Load>);

enum Load {
    New(Offer),
    Parts(Vec<Id>),
    /// The end of a new transition from this state, or of this transition.
    Arrow(Id),
}

impl Dragged {
    pub fn begin_from_palette(&mut self, offer: Option<Offer>) {
        self.0 = offer.map(Load::New).or(self.0.take());
    }

    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }

    /// Shows where a drop would go, and makes it. Gives whether anything is being dragged.
    pub fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        sheet: &Sheet<'_>,
        commands: &mut Vec<Command>,
    ) -> bool {
        let (pointer, origin, is_down) = ui.input(|input| {
            (input.pointer.interact_pos(), input.pointer.press_origin(), input.pointer.any_down())
        });
        if let Some((from, handle)) = handle(ui, sheet) {
            commands.extend(handle.clicked().then_some(Command::Begin(Purpose::Connect)));
            self.0 = handle.drag_started().then_some(Load::Arrow(from)).or(self.0.take());
        }
        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            self.0 = grasp(sheet, origin).map(Load::Parts);
        }
        // An undo can take a part from under the pointer.
        let is_gone = |id: &Id| sheet.editor.review.drawing.site(*id).is_none();
        self.0.take_if(|load| load.parts().iter().any(is_gone));
        let Some((load, at)) = self.0.as_ref().zip(pointer) else {
            self.0.take_if(|_| !is_down);
            return false;
        };
        let place = load.place(sheet, at).filter(|_| sheet.area.expand(12.0).contains(at));
        load.paint(ui, sheet, at, place);
        if !is_down {
            commands.extend(self.0.take().zip(place).map(|(load, place)| match load {
                Load::New(offer) => Command::Pick(offer.into(), Some(place)),
                Load::Parts(parts) => Command::Change(Change::Move(parts, place)),
                Load::Arrow(_) => {
                    Command::Pick(Offer::Target(place.anchor(), String::new()).into(), None)
                }
            }));
        }
        true
    }
}

/// The arrow at the corner of the chosen state or transition.
fn handle(ui: &Ui, sheet: &Sheet<'_>) -> Option<(Id, Response)> {
    let &[part] = &sheet.editor.view.chosen[..] else { return None };
    let rect =
        sheet.rect(part).filter(|_| sheet.is_chart() && Some(part) != sheet.editor.view.page)?;
    let middle = rect.right_bottom() + Vec2::splat(3.0);
    sheet.painter.circle_filled(middle, HANDLE, ACCENT);
    sheet.painter.arrow(middle - vec2(5.0, 0.0), vec2(10.0, 0.0), Stroke::new(1.6, BACKDROP));
    let area = Rect::from_center_size(middle, Vec2::splat(2.6 * HANDLE))
        .intersect(sheet.painter.clip_rect());
    let response = ui.interact(area, ui.id().with("arrow"), Sense::CLICK | Sense::DRAG);
    Some((part, response.on_hover_cursor(CursorIcon::PointingHand)))
}

/// The part at `at`, with the others that are chosen if it is.
fn grasp(sheet: &Sheet<'_>, at: Pos2) -> Option<Vec<Id>> {
    let (id, chosen) = (sheet.part_at(at)?, &sheet.editor.view.chosen);
    let is_on_top = at.y < sheet.rect(id)?.top() + TITLE * sheet.canvas.scale();
    let can_move = Some(id) != sheet.editor.view.page && (is_on_top || !sheet.is_chart());
    can_move.then(|| if chosen.contains(&id) { chosen.clone() } else { vec![id] })
}

impl Load {
    fn parts(&self) -> &[Id] {
        match self {
            Self::New(_) => &[],
            Self::Parts(parts) => parts,
            Self::Arrow(from) => std::slice::from_ref(from),
        }
    }

    /// Where it would go if it were let go at `at`.
    fn place(&self, sheet: &Sheet<'_>, at: Pos2) -> Option<Place> {
        let (editor, document) = (sheet.editor, sheet.editor.document());
        let is_edge = |id| matches!(editor.review.drawing.site(id), Some(Site::Edge(_)));
        let beside = |id, rect: Rect| {
            if at.y < rect.center().y { Place::Before(id) } else { Place::After(id) }
        };
        let rough = if sheet.is_chart() {
            Place::Into(sheet.part_at(at).or(editor.view.page)?)
        } else {
            let distance = |own: &(Id, Rect)| own.1.distance_to_pos(at);
            let (id, rect) =
                sheet.parts().min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
            let takes_children = document
                .type_of(id, &editor.review.palette)
                .is_none_or(|own| *own.0.children.end() > 0);
            match takes_children && (at.y - rect.center().y).abs() < rect.height() * 0.3 {
                _ if rect.distance_to_pos(at) > REACH && sheet.parts().nth(1).is_some() => {
                    return None;
                }
                true => Place::Into(id),
                false => beside(id, rect),
            }
        };
        let under = rough.anchor();
        match self {
            Self::Arrow(_) => {
                Some(rough).filter(|_| !is_edge(under) && Some(under) != editor.view.page)
            }
            Self::Parts(parts) if is_edge(parts[0]) => {
                let is_sibling =
                    document.siblings(parts[0]).contains(&under) && !parts.contains(&under);
                is_sibling.then(|| Some(beside(under, sheet.rect(under)?)))?
            }
            Self::Parts(parts) if document.ancestry(under).any(|id| parts.contains(&id)) => None,
            Self::Parts(parts) => document.settle(rough, Ok(parts[0]), &editor.review.palette),
            Self::New(offer) => match offer.node()? {
                node if rough == Place::Into(under) && document.filling(under, node).is_some() => {
                    Some(rough)
                }
                node => document.settle(rough, Err(node), &editor.review.palette),
            },
        }
    }

    /// Marks the place, and says beside the pointer what is going where.
    fn paint(&self, ui: &Ui, sheet: &Sheet<'_>, at: Pos2, place: Option<Place>) {
        let (drawing, lang, pen) =
            (&sheet.editor.review.drawing, sheet.editor.lang, Stroke::new(3.0, GOOD));
        let name = |id| match drawing.site(id) {
            Some(Site::Part(0)) if sheet.is_chart() => strings::THE_CHART.get(lang).into(),
            Some(Site::Part(part)) => {
                printable(&format!("{:.30}", drawing.outline.parts[part].label))
            }
            _ => String::from(strings::TRANSITION.get(lang)),
        };
        let what = match self {
            Self::New(offer) => offer.name().into(),
            Self::Parts(parts) if parts.len() > 1 => strings::SO_MANY_PARTS.fill(lang, parts.len()),
            Self::Parts(_) | Self::Arrow(_) => name(self.parts()[0]),
        };
        let words = place.map(|place| match place {
            _ if matches!(self, Self::Arrow(_)) => strings::DROP_TO,
            Place::Before(_) => strings::DROP_BEFORE,
            Place::After(_) => strings::DROP_AFTER,
            Place::Into(_) => strings::DROP_INTO,
        });
        let text = words.zip(place).map_or(what.clone(), |(words, place)| {
            words.fill_all(lang, &[&what, &name(place.anchor())])
        });
        place.into_iter().for_each(|place| sheet.mark_place(place, pen));
        if let Self::Arrow(from) = self
            && let Some(rect) = sheet.rect(*from)
        {
            sheet.painter.line_segment([rect.clamp(at), at], pen);
        }
        let painter =
            ui.ctx().layer_painter(LayerId::new(Order::Tooltip, egui::Id::new("dragged")));
        let galley = painter.layout_no_wrap(text, FontId::proportional(13.0), INK);
        let rect = Align2::LEFT_TOP.anchor_size(at + vec2(18.0, 16.0), galley.size());
        painter.rect_filled(rect.expand2(vec2(7.0, 3.0)), 6, HOVER);
        painter.galley(rect.min, galley, INK);
    }
}
