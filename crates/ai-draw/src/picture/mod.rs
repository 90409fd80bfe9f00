//! A drawing as plain shapes, for any renderer.

mod color;
mod geometry;
mod svg;

pub use color::Color;
pub use geometry::{Point, Rect};
use unicode_width::UnicodeWidthChar;

/// Shapes in the order they are painted, in units of the scene's choosing. `y` grows downwards.
///
/// ```
/// use ai_draw::{Color, Picture, Point, Rect};
///
/// let mut picture = Picture::new(8.0, 5.0, Color::hex(0xf3e6cf));
/// picture.rect(Rect::new(1.0, 3.0, 3.0, 1.5), 0.2, Color::hex(0x8a5a3c));
/// picture.circle((5.5, 3.5), 0.5, Color::hex(0x22c5d6)).outline(0.05, Color::BLACK);
/// picture.bubble(Point::new(5.5, 2.9), "I'm so hungry!", 0.5, Color::BLACK, Color::WHITE);
/// assert!(picture.to_svg(40.0).contains("hungry"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// How wide it is. Whatever lies outside is cut off.
    pub width: f32,
    /// How high it is.
    pub height: f32,
    /// What lies behind all shapes.
    pub background: Color,
    /// The part that shows a score and not the world, so that a click there means nothing.
    pub scoreboard: Option<Rect>,
    /// The shapes, back to front.
    pub marks: Vec<Mark>,
}

/// A figure with its paint.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Its form.
    pub figure: Figure,
    /// The colour of its inside, or of its letters. A line has none.
    pub fill: Color,
    /// Its outline, centred on its edge. Text has none.
    pub stroke: Option<Stroke>,
    /// Whether that outline is broken into dashes.
    pub dashed: bool,
}

/// How a line or an outline is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Its thickness.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// The few forms that a renderer has to know. It may pass over one that is new to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A rectangle.
    #[non_exhaustive]
    Rect {
        /// Where it is.
        rect: Rect,
        /// The radius of its corners.
        rounding: f32,
    },
    /// An ellipse or a circle.
    #[non_exhaustive]
    Ellipse {
        /// Its middle.
        center: Point,
        /// Half its width and half its height.
        radii: Point,
    },
    /// A closed shape. It may be concave, but its sides do not cross.
    Polygon(Vec<Point>),
    /// An open line through points.
    Line(Vec<Point>),
    /// One line of text.
    #[non_exhaustive]
    Text {
        /// The point at half its height that `align` refers to.
        at: Point,
        /// The words.
        text: String,
        /// The size of the font: the width of a Chinese character.
        size: f32,
        /// Which part of it lies at `at`.
        align: Align,
    },
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

impl Mark {
    /// Gives it an outline.
    pub fn outline(&mut self, width: f32, color: Color) -> &mut Self {
        self.stroke = Some(Stroke { width, color });
        self
    }

    /// Breaks its outline into dashes, or mends it.
    pub fn dash(&mut self, dashed: bool) -> &mut Self {
        self.dashed = dashed;
        self
    }
}

impl Stroke {
    /// The lengths of a dash and of the gap after it.
    pub fn dashes(self) -> (f32, f32) {
        (self.width * 3.5, self.width * 2.5)
    }
}

impl Picture {
    /// An empty picture.
    pub fn new(width: f32, height: f32, background: Color) -> Self {
        Self { width, height, background, scoreboard: None, marks: Vec::new() }
    }

    fn add(&mut self, figure: Figure, fill: Color) -> &mut Mark {
        self.marks.push_mut(Mark { figure, fill, stroke: None, dashed: false })
    }

    /// Adds a rectangle whose corners have the radius `rounding`.
    pub fn rect(&mut self, rect: Rect, rounding: f32, fill: Color) -> &mut Mark {
        self.add(Figure::Rect { rect, rounding }, fill)
    }

    /// Adds a disc. For a ring, fill it with [`Color::CLEAR`] and outline it.
    pub fn circle(&mut self, center: impl Into<Point>, radius: f32, fill: Color) -> &mut Mark {
        self.ellipse(center, (radius, radius), fill)
    }

    /// Adds an ellipse.
    pub fn ellipse(
        &mut self,
        center: impl Into<Point>,
        radii: impl Into<Point>,
        fill: Color,
    ) -> &mut Mark {
        self.add(Figure::Ellipse { center: center.into(), radii: radii.into() }, fill)
    }

    /// Adds a closed shape. It may be concave, but its sides must not cross.
    pub fn polygon(
        &mut self,
        corners: impl IntoIterator<Item = impl Into<Point>>,
        fill: Color,
    ) -> &mut Mark {
        self.add(Figure::Polygon(corners.into_iter().map(Into::into).collect()), fill)
    }

    /// Adds an open line through `points`.
    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = impl Into<Point>>,
        width: f32,
        color: Color,
    ) -> &mut Mark {
        let points = points.into_iter().map(Into::into).collect();
        self.add(Figure::Line(points), Color::CLEAR).outline(width, color)
    }

    /// Adds one line of text, with half its height above `at`.
    pub fn text(
        &mut self,
        at: impl Into<Point>,
        text: impl Into<String>,
        size: f32,
        align: Align,
        color: Color,
    ) {
        self.add(Figure::Text { at: at.into(), text: text.into(), size, align }, color);
    }

    /// Adds a speech bubble whose tail ends at `tip`, and returns where its body is. It stays
    /// inside the picture: it slides sideways, and hangs below `tip` if there is no room above.
    pub fn bubble(
        &mut self,
        tip: impl Into<Point>,
        text: &str,
        size: f32,
        ink: Color,
        paper: Color,
    ) -> Rect {
        let tip = tip.into();
        let (width, height) = (text_width(text, size) + size, size * 1.6);
        let (tail, margin, edge) = (size * 0.45, size * 0.15, size * 0.07);
        let x = (tip.x - width / 2.0).min(self.width - width - margin).max(margin);
        let above = tip.y - tail - height >= margin;
        let body =
            Rect::new(x, if above { tip.y - tail - height } else { tip.y + tail }, width, height);
        self.rect(body, size * 0.5, paper).outline(edge, ink);

        // The tail starts a little inside the body, to hide the outline where the two meet.
        let (rim, inward) = if above { (body.bottom(), -edge) } else { (body.y, edge) };
        let root = tip.x.min(body.right() - size * 0.75).max(body.x + size * 0.75);
        let (left, right) = (root - size * 0.25, root + size * 0.25);
        self.polygon([(left, rim + inward), (right, rim + inward), (tip.x, tip.y)], paper);
        self.line([(left, rim), (tip.x, tip.y), (right, rim)], edge, ink);
        self.text(body.center(), text, size, Align::Center, ink);
        body
    }
}

/// About how wide `text` is at the font size `size`, without asking a renderer. For ordinary words
/// in the viewer's font it errs a little on the wide side.
pub fn text_width(text: &str, size: f32) -> f32 {
    let width = |c: char| match c {
        ' ' => 0.24,
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.29,
        'f' | 'r' | 't' | '!' | '(' | ')' | '[' | ']' | '-' | '/' => 0.37,
        'm' | 'W' | '@' | '%' => 0.93,
        'w' | 'M' => 0.82,
        'c' | 's' | 'v' | 'x' | 'y' | 'z' => 0.51,
        'a' | 'e' | 'k' | '0'..='9' | 'E' | 'F' | 'J' | 'L' => 0.57,
        'A'..='Z' | '&' => 0.69,
        _ if c.is_ascii() => 0.62,
        _ => match c.width() {
            Some(0) => 0.0,
            Some(1) if c.is_alphabetic() => 0.66,
            _ => 1.0,
        },
    };
    text.chars().map(width).sum::<f32>() * size
}
