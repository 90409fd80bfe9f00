//! A world as a grid of characters, for a terminal.

use crate::Color;

/// A rectangle of [`Glyph`]s. A cell is two columns wide, so that it is square and holds one
/// Chinese character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    width: usize,
    glyphs: Vec<Glyph>,
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// A character one or two columns wide.
    pub symbol: char,
    /// Its colour.
    pub color: Color,
    /// The colour behind it, or `None` for the terminal's own.
    pub background: Option<Color>,
}

impl Glyph {
    /// Nothing.
    pub const BLANK: Self = Self::new(' ', Color::hex(0xffffff));

    /// A glyph with no background.
    pub const fn new(symbol: char, color: Color) -> Self {
        Self { symbol, color, background: None }
    }

    /// The same on `background`.
    #[must_use]
    pub const fn on(self, background: Color) -> Self {
        Self { background: Some(background), ..self }
    }
}

impl Cells {
    /// Blank cells, `width` across and `height` down.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, glyphs: vec![Glyph::BLANK; width * height] }
    }

    /// Cells across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Cells down.
    pub fn height(&self) -> usize {
        self.glyphs.len().checked_div(self.width).unwrap_or(0)
    }

    /// The glyph in column `x` of row `y`, if that is inside.
    pub fn get(&self, x: i32, y: i32) -> Option<Glyph> {
        self.index(x, y).map(|index| self.glyphs[index])
    }

    /// Puts a glyph there. Outside, it does nothing.
    pub fn set(&mut self, x: i32, y: i32, glyph: Glyph) {
        if let Some(index) = self.index(x, y) {
            self.glyphs[index] = glyph;
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height()).then(|| y * self.width + x)
    }
}
