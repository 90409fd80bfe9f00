//! A rough likeness of the picture, for a scene that has no map of cells.
//!
//! A character cell shows two square pixels: its upper half is a block in the colour of its text,
//! and its lower half is its background.

use ai_core::text::printable;
use lab::{Align, Color, Figure, Mark, Picture, Point};
use ratatui::{buffer::Buffer, layout::Rect};
use unicode_width::UnicodeWidthStr;

use super::palette::Palette;

/// Where each pixel is sampled, so that thin things at least tint it.
const SAMPLES: [(f32, f32); 2] = [(0.25, 0.25), (0.75, 0.75)];

/// Paints the shapes and lines as large as fits, and then the words that have room.
pub fn paint(buffer: &mut Buffer, area: Rect, picture: &Picture, palette: Palette) {
    let scale =
        (f32::from(area.width) / picture.width).min(f32::from(area.height) * 2.0 / picture.height);
    let columns = ((picture.width * scale) as u16).min(area.width);
    let rows = ((picture.height * scale / 2.0) as u16).min(area.height);
    let pixel = |x: u16, y: u16| {
        let corner = Point::new(x.into(), y.into());
        let [one, other] =
            SAMPLES.map(|within| color_at(picture, (corner + within) * scale.recip()));
        one.mix(other, 0.5)
    };
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| palette.color(pixel(x, y)));
        buffer[(area.x + x, area.y + y)].set_char('▀').set_fg(upper).set_bg(lower);
    }

    // A terminal's letters are larger than the picture's. What is drawn last has the first claim.
    let mut written: Vec<Rect> = Vec::new();
    for mark in picture.marks.iter().rev() {
        let Figure::Text { at, text, align, .. } = &mark.figure else { continue };
        let text = printable(text);
        let width = text.width().min(columns.into()) as u16;
        let before = match align {
            Align::Left => 0,
            Align::Center => width / 2,
            Align::Right => width,
        };
        let x = ((at.x * scale) as u16).saturating_sub(before).min(columns - width);
        let place =
            Rect::new(area.x + x, area.y.saturating_add((at.y * scale / 2.0) as u16), width, 1);
        if place.y < area.y + rows && !written.iter().any(|other| other.intersects(place)) {
            let style = (palette.color(mark.fill), palette.color(color_at(picture, *at)));
            buffer.set_stringn(place.x, place.y, text, width.into(), style);
            written.push(place);
        }
    }
}

fn color_at(picture: &Picture, at: Point) -> Color {
    let over = picture.marks.iter().filter(|mark| covers(mark, at));
    over.fold(picture.background, |under, mark| {
        let paint = match (&mark.figure, mark.stroke) {
            (Figure::Line(_), Some(stroke)) => stroke.color,
            _ => mark.fill,
        };
        under.mix(paint.alpha(1.0), f32::from(paint.a) / 255.0)
    })
}

fn covers(mark: &Mark, at: Point) -> bool {
    match &mark.figure {
        Figure::Rect { rect, .. } => rect.contains(at),
        Figure::Ellipse { center, radii, .. } => {
            ((at.x - center.x) / radii.x).powi(2) + ((at.y - center.y) / radii.y).powi(2) <= 1.0
        }
        // From inside, a ray to the right crosses an odd number of sides.
        Figure::Polygon(corners) => {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let level = sides.filter(|(a, b)| (a.y > at.y) != (b.y > at.y));
            let crossed = level.filter(|(a, b)| at.x < a.lerp(**b, (at.y - a.y) / (b.y - a.y)).x);
            crossed.count() % 2 == 1
        }
        // Twice as wide as it is, or a ladder would fall between the samples.
        Figure::Line(points) => points.windows(2).any(|ends| {
            let (along, off) = (ends[1] - ends[0], at - ends[0]);
            let share =
                (along.x * off.x + along.y * off.y) / (along.x * along.x + along.y * along.y);
            let gap = off - along * share.clamp(0.0, 1.0);
            mark.stroke.is_some_and(|stroke| gap.x * gap.x + gap.y * gap.y <= stroke.width.powi(2))
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_cell_shows_two_pixels_and_any_size_will_do() {
        let (palette, red) = (Palette::of_terminal(), Color::hex(0xff0000));
        let mut picture = Picture::new(4.0, 4.0, Color::BLACK);
        picture.rect(lab::Rect::new(0.0, 0.0, 4.0, 1.0), 0.0, red);
        picture.text((0.0, 3.0), "hello", 1.0, Align::Left, red);
        let [.., buffer] = [(0, 0), (1, 1), (9, 1), (4, 2)].map(|(width, height)| {
            let area = Rect::new(0, 0, width, height);
            let mut buffer = Buffer::empty(area);
            paint(&mut buffer, area, &picture, palette);
            buffer
        });
        let top = &buffer[(0, 0)];
        assert_eq!((top.fg, top.bg), (palette.color(red), palette.color(Color::BLACK)));
        assert_eq!((top.symbol(), buffer[(3, 1)].symbol()), ("▀", "l"));
    }
}
