//! A picture as SVG.

use std::fmt::{self, Display, Write};

use ai_core::engine::printable;
use quick_xml::escape::partial_escape;

use super::{Align, Color, Figure, Mark, Picture, Point};

const FONTS: &str = "'Noto Sans CJK SC', 'Noto Sans', Helvetica, Arial, sans-serif";
/// How far the baseline lies below the middle of a line, in font sizes.
const BASELINE: f32 = 0.36;

impl Picture {
    /// The picture as an SVG file, with `scale` pixels to one of its units.
    pub fn to_svg(&self, scale: f32) -> String {
        Svg { picture: self, scale }.to_string()
    }
}

/// Lengths are scaled here and not by a `viewBox`, since renderers set tiny fonts badly.
struct Svg<'a> {
    picture: &'a Picture,
    scale: f32,
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.px(self.picture.width), self.px(self.picture.height));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" stroke-linejoin="round">"#
        )?;
        write!(out, r#"<rect width="{width}" height="{height}""#)?;
        paint(out, "fill", self.picture.background)?;
        out.write_str("/>\n")?;
        self.picture.marks.iter().try_for_each(|mark| self.mark(out, mark))?;
        out.write_str("</svg>\n")
    }
}

impl Svg<'_> {
    fn px(&self, length: f32) -> f64 {
        (f64::from(length) * f64::from(self.scale) * 100.0).round() / 100.0
    }

    fn lengths(&self, out: &mut impl Write, tag: &str, lengths: &[(&str, f32)]) -> fmt::Result {
        write!(out, "<{tag}")?;
        lengths
            .iter()
            .try_for_each(|&(name, length)| write!(out, r#" {name}="{}""#, self.px(length)))
    }

    fn points(&self, out: &mut impl Write, tag: &str, points: &[Point]) -> fmt::Result {
        write!(out, r#"<{tag} points=""#)?;
        points.iter().try_for_each(|at| write!(out, "{},{} ", self.px(at.x), self.px(at.y)))?;
        out.write_char('"')
    }

    fn mark(&self, out: &mut impl Write, mark: &Mark) -> fmt::Result {
        match &mark.figure {
            Figure::Rect { rect, rounding } => {
                let rounding = rounding.min(rect.width.min(rect.height) / 2.0);
                let (x, y, width, height) = (rect.x, rect.y, rect.width, rect.height);
                let all =
                    [("x", x), ("y", y), ("width", width), ("height", height), ("rx", rounding)];
                self.lengths(out, "rect", &all)?;
            }
            Figure::Ellipse { center, radii } => {
                let all = [("cx", center.x), ("cy", center.y), ("rx", radii.x), ("ry", radii.y)];
                self.lengths(out, "ellipse", &all)?;
            }
            Figure::Polygon(corners) => self.points(out, "polygon", corners)?,
            Figure::Line(points) => self.points(out, "polyline", points)?,
            Figure::Text { at, text, size, align } => {
                let all = [("x", at.x), ("y", at.y + size * BASELINE), ("font-size", *size)];
                self.lengths(out, "text", &all)?;
                out.write_str(match align {
                    Align::Left => "",
                    Align::Center => r#" text-anchor="middle""#,
                    Align::Right => r#" text-anchor="end""#,
                })?;
                paint(out, "fill", mark.fill)?;
                // XML has no way at all to write these two.
                let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
                return writeln!(out, ">{}</text>", partial_escape(text));
            }
        }
        paint(out, "fill", mark.fill)?;
        if let Some(stroke) = mark.stroke {
            paint(out, "stroke", stroke.color)?;
            write!(out, r#" stroke-width="{}""#, self.px(stroke.width))?;
            if mark.dashed {
                let (dash, gap) = stroke.dashes();
                write!(out, r#" stroke-dasharray="{} {}""#, self.px(dash), self.px(gap))?;
            }
        }
        out.write_str("/>\n")
    }
}

fn paint(out: &mut impl Write, what: &str, Color { r, g, b, a }: Color) -> fmt::Result {
    if a == 0 {
        return write!(out, r#" {what}="none""#);
    }
    write!(out, r##" {what}="#{r:02x}{g:02x}{b:02x}""##)?;
    if a < u8::MAX {
        write!(out, r#" {what}-opacity="{:.3}""#, f32::from(a) / 255.0)?;
    }
    Ok(())
}
