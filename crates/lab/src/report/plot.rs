//! The edits for each change, as bars.

use super::{FORMS, Priced, Report};
use crate::{Align, Color, Picture, Rect};

const COLORS: [Color; 3] = [Color::hex(0x0072B2), Color::hex(0xE69F00), Color::hex(0x8A8F98)];
const INK: Color = Color::hex(0x1F2430);
const BAR: f32 = 17.0;
const GROUP: f32 = 3.0 * BAR + 16.0;
const TOP: f32 = 48.0;
const LEFT: f32 = 250.0;
const LONGEST: f32 = 400.0;

impl Report {
    /// A bar chart of the edits that each change took in each form.
    pub fn to_svg(&self) -> String {
        let height = TOP + GROUP * self.changes.len() as f32;
        let mut picture = Picture::new(LEFT + LONGEST + 40.0, height, Color::WHITE);
        let title = "Edits to make each change (fewer is better)";
        picture.text((16.0, 22.0), title, 16.0, Align::Left, INK);
        let most = self.changes.iter().flat_map(Priced::edits).max().unwrap_or(1) as f32;
        for (index, change) in self.changes.iter().enumerate() {
            let (top, role) = (TOP + GROUP * index as f32, format!("for the {}", change.role));
            picture.text((16.0, top + BAR / 2.0), change.name, 14.0, Align::Left, INK);
            picture.text((16.0, top + BAR * 1.5), role, 12.0, Align::Left, COLORS[2]);
            for (form, edits) in change.edits().enumerate() {
                let (y, length) = (top + BAR * form as f32, LONGEST * edits as f32 / most);
                let (end, middle) = (LEFT + length, y + BAR / 2.0);
                picture.text((LEFT - 8.0, middle), FORMS[form], 12.0, Align::Right, INK);
                picture.rect(Rect::new(LEFT, y + 1.0, length, BAR - 2.0), 2.0, COLORS[form]);
                picture.text((end + 6.0, middle), edits.to_string(), 12.0, Align::Left, INK);
            }
        }
        picture.to_svg(1.0)
    }
}
