//! Painting a lab picture with egui.

use egui_macroquad::egui::{
    self, Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, StrokeKind, Vec2,
    epaint::{EllipseShape, RectShape, tessellator::path},
    vec2,
};
use lab::{Align, Color, Figure, Mark, Picture, Point, Rect};

/// Text under this many pixels is only noise.
const SMALLEST_TEXT: f32 = 3.0;
/// Larger letters would soon fill the font's texture.
const LARGEST_TEXT: f32 = 160.0;
/// A rectangle no larger than this many points is not worth smoothing.
const SPECK: f32 = 6.0;
/// Specks are painted in batches of this many.
const BATCH: usize = 64;

pub fn color(Color { r, g, b, a }: Color) -> Color32 {
    // egui's own conversion works in linear light, and would make shades differ from the SVG's.
    let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
    Color32::from_rgba_premultiplied(scale(r), scale(g), scale(b), a)
}

/// Where a picture lies in the window.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    origin: Pos2,
    scale: f32,
}

impl Canvas {
    /// A picture with its origin at `origin`, and `scale` points to a unit.
    pub fn new(origin: Pos2, scale: f32) -> Self {
        Self { origin, scale }
    }

    pub fn scale(self) -> f32 {
        self.scale
    }

    /// The part of the picture that lies in `area`.
    pub fn region(self, area: egui::Rect) -> Rect {
        let (corner, size) = (self.to_picture(area.min), area.size() / self.scale);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    pub fn to_picture(self, at: Pos2) -> Point {
        let Vec2 { x, y } = (at - self.origin) / self.scale;
        Point::new(x, y)
    }

    fn pos(self, at: Point) -> Pos2 {
        self.origin + vec2(at.x, at.y) * self.scale
    }

    pub fn rect(self, rect: Rect) -> egui::Rect {
        let corner = self.pos(Point::new(rect.x, rect.y));
        egui::Rect::from_min_size(corner, vec2(rect.width, rect.height) * self.scale)
    }

    /// Where the whole picture lies.
    pub fn frame(self, picture: &Picture) -> egui::Rect {
        self.rect(Rect::new(0.0, 0.0, picture.width, picture.height))
    }

    /// Paints the shapes, but not the background.
    pub fn paint(self, painter: &Painter, picture: &Picture) {
        let mut shapes = Vec::with_capacity(picture.marks.len());
        let mut specks = Mesh::default();
        for mark in &picture.marks {
            let speck = self.speck(mark, painter.pixels_per_point());
            if !specks.is_empty() && (speck.is_none() || specks.vertices.len() >= 4 * BATCH) {
                shapes.push(Shape::mesh(std::mem::take(&mut specks)));
            }
            match speck {
                Some(speck) => specks.add_colored_rect(speck, color(mark.fill)),
                None => self.add(painter, mark, &mut shapes),
            }
        }
        shapes.extend((!specks.is_empty()).then(|| Shape::mesh(specks)));
        painter.extend(shapes);
    }

    /// Where a mark lies, if it is one of the tiny squares that a crowd is made of. None is smaller
    /// than a pixel, or it might fall between two.
    fn speck(self, mark: &Mark, density: f32) -> Option<egui::Rect> {
        let Figure::Rect { rect, rounding: 0.0, .. } = mark.figure else { return None };
        let rect = self.rect(rect);
        let size = rect.size().max(Vec2::splat(density.recip()));
        let is_speck = mark.stroke.is_none() && size.max_elem() <= SPECK;
        is_speck.then(|| egui::Rect::from_center_size(rect.center(), size))
    }

    fn add(self, painter: &Painter, mark: &Mark, shapes: &mut Vec<Shape>) {
        let fill = color(mark.fill);
        let pen = mark.stroke.map_or(egui::Stroke::NONE, |stroke| {
            egui::Stroke::new(stroke.width * self.scale, color(stroke.color))
        });
        let stroke = if mark.dashed { egui::Stroke::NONE } else { pen };
        // The way that dashes take, if there are any.
        let mut rim = Vec::new();
        match &mark.figure {
            Figure::Rect { rect, rounding, .. } => {
                let (rect, rounding) = (self.rect(*rect), rounding * self.scale);
                // Tiles must meet on whole pixels, but what glides must not jump between them.
                let shape = RectShape::new(rect, rounding, fill, stroke, StrokeKind::Middle);
                shapes.push(shape.with_round_to_pixels(rounding == 0.0).into());
                if mark.dashed {
                    path::rounded_rectangle(&mut rim, rect, rounding.into());
                }
            }
            Figure::Ellipse { center, radii, .. } => {
                let (center, radius) = (self.pos(*center), vec2(radii.x, radii.y) * self.scale);
                shapes.push(if radius.x == radius.y {
                    egui::epaint::CircleShape { center, radius: radius.x, fill, stroke }.into()
                } else {
                    EllipseShape { center, radius, fill, stroke }.into()
                });
                let around =
                    (0..48).map(|step| Vec2::angled(step as f32 * std::f32::consts::TAU / 48.0));
                rim.extend(around.filter(|_| mark.dashed).map(|way| center + way * radius));
            }
            Figure::Polygon(corners) => {
                rim = self.path(corners);
                rim.pop_if(|last| Some(*last) == corners.first().map(|&first| self.pos(first)));
                shapes.extend(polygon(&rim, fill));
                if !stroke.is_empty() {
                    shapes.push(Shape::closed_line(rim.clone(), stroke));
                }
            }
            Figure::Line(points) if mark.dashed => rim = self.path(points),
            Figure::Line(points) => shapes.push(Shape::line(self.path(points), stroke)),
            Figure::Text { at, text, size, align, .. } => {
                shapes.extend(words(painter, self.pos(*at), text, size * self.scale, *align, fill));
            }
            _ => return,
        }
        if let Some(stroke) = mark.stroke.filter(|_| mark.dashed) {
            if !matches!(mark.figure, Figure::Line(_)) {
                rim.extend(rim.first().copied());
            }
            let [dash, gap] = <[f32; 2]>::from(stroke.dashes()).map(|l| (l * self.scale).max(2.0));
            shapes.extend(Shape::dashed_line(&rim, pen, dash, gap));
        }
    }

    /// A repeated point has no direction, which egui's smoothing needs.
    fn path(self, points: &[Point]) -> Vec<Pos2> {
        let mut path: Vec<Pos2> = points.iter().map(|&at| self.pos(at)).collect();
        path.dedup_by(|a, b| a.distance_sq(*b) < 1e-4);
        path
    }
}

/// egui fills only convex shapes, so any other is cut into triangles.
fn polygon(corners: &[Pos2], fill: Color32) -> Option<Shape> {
    let count = Some(corners.len()).filter(|&count| count >= 3 && fill.a() > 0)?;
    let side = |index: usize| corners[(index + 1) % count] - corners[index % count];
    let mut turns = (0..count).map(|at| side(at).x * side(at + 1).y - side(at).y * side(at + 1).x);
    if turns.clone().all(|turn| turn > 0.0) || turns.all(|turn| turn < 0.0) {
        return Some(Shape::convex_polygon(corners.to_vec(), fill, egui::Stroke::NONE));
    }
    let flat: Vec<f64> = corners.iter().flat_map(|at| [at.x.into(), at.y.into()]).collect();
    let mut mesh = Mesh::default();
    corners.iter().for_each(|&corner| mesh.colored_vertex(corner, fill));
    mesh.indices = earcutr::earcut(&flat, &[], 2).ok()?.into_iter().map(|at| at as u32).collect();
    Some(Shape::mesh(mesh))
}

fn words(
    painter: &Painter,
    at: Pos2,
    text: &str,
    size: f32,
    align: Align,
    ink: Color32,
) -> Option<Shape> {
    // Glyphs come in whole pixels. Rounding mostly down keeps them inside their boxes.
    let density = painter.pixels_per_point();
    let pixels = Some((size * density + 0.3).floor()).filter(|&pixels| pixels >= SMALLEST_TEXT)?;
    let pixels = pixels.min(LARGEST_TEXT);
    let reach = vec2(size * text.len() as f32, size);
    if !painter.clip_rect().expand2(reach).contains(at) {
        return None;
    }
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(pixels / density), ink);
    let anchor = match align {
        Align::Left => Align2::LEFT_CENTER,
        Align::Center => Align2::CENTER_CENTER,
        Align::Right => Align2::RIGHT_CENTER,
    };
    Some(Shape::galley(anchor.anchor_size(at, galley.size()).min, galley, ink))
}
