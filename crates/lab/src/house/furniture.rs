//! Furniture, stretched to whatever rectangle the map gives it.

use sim::Tile;

use crate::{
    Color, Picture, Rect,
    pen::{EDGE, INK, Pen, darker, lighter},
};

const WOOD: Color = Color::hex(0xbb8352);
const LINEN: Color = Color::hex(0xfbf7ef);
const STEEL: Color = Color::hex(0xaab6c2);
const CARDBOARD: Color = Color::hex(0xd9a866);

/// Draws one piece from `(0, 0)` to `(w, h)`.
type Piece = fn(&mut Pen<'_>, f32, f32);

pub fn draw(picture: &mut Picture, area: Rect, tile: Tile) {
    let piece: Piece = match tile {
        Tile::Rug => rug,
        Tile::Hideout => hideout,
        Tile::Table => table,
        Tile::Counter => counter,
        Tile::Stove => stove,
        Tile::Sofa => sofa,
        Tile::Bed => bed,
        Tile::Bath => bath,
        Tile::Television => television,
        Tile::Fridge => fridge,
        Tile::Wardrobe => wardrobe,
        Tile::Bookcase => bookcase,
        Tile::Plant => plants,
        _ => return,
    };
    if !tile.is_floor() && tile != Tile::Plant {
        let shadow = Rect::new(area.x + 0.08, area.y + 0.3, area.width - 0.04, area.height - 0.2);
        picture.rect(shadow, 0.2, INK.alpha(0.14));
    }
    piece(&mut Pen::new(picture, (area.x, area.y), 1.0), area.width, area.height);
}

/// The middle of each cell along a length.
fn each(length: f32) -> impl Iterator<Item = f32> {
    (0..length as u32).map(|cell| cell as f32 + 0.5)
}

/// A box with its top ending at `edge`, and a darker front below that.
fn cabinet(pen: &mut Pen<'_>, (w, h): (f32, f32), (top, edge): (f32, f32), colors: [Color; 2]) {
    pen.slab((0.04, top), (w - 0.04, h - 0.04), 0.1, colors[1]).outline(EDGE, INK);
    pen.slab((0.04, top), (w - 0.04, edge), 0.1, colors[0]).outline(EDGE, INK);
}

fn rug(pen: &mut Pen<'_>, w: f32, h: f32) {
    let cloth = Color::hex(0xe5a08a);
    pen.slab((0.05, 0.05), (w - 0.05, h - 0.05), 0.3, cloth);
    pen.slab((0.28, 0.28), (w - 0.28, h - 0.28), 0.15, Color::CLEAR).outline(0.08, LINEN);
    for x in each(w - 1.0).map(|x| x + 0.5) {
        let y = h / 2.0;
        let diamond = [(x - 0.25, y), (x, y - 0.25), (x + 0.25, y), (x, y + 0.25)];
        pen.shape(&diamond, lighter(cloth, 0.45));
    }
}

/// An open cardboard box, large enough to crouch in.
fn hideout(pen: &mut Pen<'_>, w: f32, h: f32) {
    pen.slab((0.0, -0.1), (w, h - 0.4), 0.04, darker(CARDBOARD, 0.55)).outline(EDGE, INK);
    for (x, out) in [(0.0, -0.24), (w, 0.24)] {
        let flap = [(x, -0.1), (x + out, -0.26), (x + out, h - 0.88), (x, h - 0.72)];
        pen.shape(&flap, lighter(CARDBOARD, 0.25)).outline(EDGE, INK);
    }
    box_front(pen, w, h);
}

/// The side of a hideout that is drawn again over whoever is inside.
pub fn box_front(pen: &mut Pen<'_>, w: f32, h: f32) {
    pen.slab((0.0, h - 0.72), (w, h), 0.04, CARDBOARD).outline(EDGE, INK);
    pen.slab((w / 2.0 - 0.18, h - 0.52), (w / 2.0 + 0.18, h - 0.38), 0.07, darker(CARDBOARD, 0.6));
}

fn table(pen: &mut Pen<'_>, w: f32, h: f32) {
    for x in [0.2, w - 0.4] {
        pen.slab((x, h - 0.4), (x + 0.2, h), 0.03, darker(WOOD, 0.4));
    }
    cabinet(pen, (w, h - 0.15), (0.0, h - 0.35), [WOOD, darker(WOOD, 0.25)]);
    if h > 1.0 {
        let (middle, cloth) = ((h - 0.35) / 2.0, Color::hex(0xf3e3c8));
        pen.slab((0.08, middle - 0.4), (w - 0.08, middle + 0.4), 0.0, cloth);
    }
}

fn counter(pen: &mut Pen<'_>, w: f32, h: f32) {
    cabinet(pen, (w, h), (-0.15, h - 0.42), [LINEN, Color::hex(0x8fb8a8)]);
    each(w).for_each(|x| pen.line(&[(x - 0.14, h - 0.23), (x + 0.14, h - 0.23)], 0.07, INK));
    if w == 2.0 {
        pen.slab((0.24, 0.03), (0.96, 0.44), 0.14, STEEL).outline(EDGE / 2.0, INK);
        pen.line(&[(0.6, -0.16), (0.6, 0.16)], 0.1, darker(STEEL, 0.5));
    }
}

fn stove(pen: &mut Pen<'_>, w: f32, h: f32) {
    cabinet(pen, (w, h), (-0.15, h - 0.42), [darker(STEEL, 0.55), STEEL]);
    for x in each(w) {
        for dx in [-0.2, 0.2] {
            pen.dot((x + dx, 0.22), 0.13, INK).outline(EDGE, Color::hex(0xf2784b));
            pen.dot((x + dx, h - 0.23), 0.06, INK);
        }
    }
}

fn sofa(pen: &mut Pen<'_>, w: f32, h: f32) {
    let cloth = Color::hex(0x6f9bc4);
    for x in each(w) {
        let cushion = lighter(cloth, 0.3);
        pen.slab((x - 0.5, -0.05), (x + 0.5, h - 0.2), 0.16, cushion).outline(EDGE, INK);
    }
    for x in [-0.08, w - 0.26] {
        pen.slab((x, -0.12), (x + 0.34, h - 0.1), 0.16, cloth).outline(EDGE, INK);
    }
    pen.slab((-0.08, h - 0.44), (w + 0.08, h), 0.18, cloth).outline(EDGE, INK);
}

fn bed(pen: &mut Pen<'_>, w: f32, h: f32) {
    let quilt = Color::hex(0xf0b95c);
    pen.slab((0.04, -0.25), (w - 0.04, h - 0.04), 0.14, WOOD).outline(EDGE, INK);
    pen.slab((0.14, 0.02), (w - 0.14, h - 0.2), 0.1, darker(LINEN, 0.08));
    pen.slab((w * 0.25, 0.08), (w * 0.75, h * 0.28), 0.18, Color::WHITE).outline(EDGE / 2.0, INK);
    pen.slab((0.08, h * 0.36), (w - 0.08, h - 0.14), 0.12, quilt).outline(EDGE, INK);
    pen.slab((0.12, h * 0.38), (w - 0.12, h * 0.49), 0.06, lighter(quilt, 0.6));
    each(w * 2.0 - 1.0).for_each(|x| _ = pen.dot((x / 2.0 + 0.25, h * 0.7), 0.08, LINEN));
}

fn bath(pen: &mut Pen<'_>, w: f32, h: f32) {
    pen.slab((0.04, -0.1), (w - 0.04, h - 0.04), 0.4, Color::WHITE).outline(EDGE, INK);
    pen.slab((0.22, 0.08), (w - 0.22, h - 0.28), 0.3, Color::hex(0x8fd3ee));
    pen.line(&[(0.1, h * 0.4), (0.45, h * 0.4)], 0.14, darker(STEEL, 0.4));
    let (mut duck, yellow) = (pen.part((w * 0.62, h * 0.42), 1.0), Color::hex(0xffd23e));
    duck.oval((0.0, 0.04), (0.22, 0.14), yellow);
    duck.dot((0.13, -0.13), 0.12, yellow);
    duck.oval((0.28, -0.11), (0.08, 0.04), Color::hex(0xf2784b));
}

fn television(pen: &mut Pen<'_>, w: f32, h: f32) {
    cabinet(pen, (w, h), (0.2, h - 0.3), [WOOD, darker(WOOD, 0.25)]);
    pen.slab((0.18, -0.45), (w - 0.18, 0.48), 0.08, Color::hex(0x5d7fa3)).outline(0.12, INK);
    pen.line(&[(w * 0.3, 0.25), (w * 0.48, -0.25)], 0.12, Color::WHITE.alpha(0.35));
}

fn fridge(pen: &mut Pen<'_>, w: f32, h: f32) {
    cabinet(pen, (w, h), (-0.65, -0.02), [Color::WHITE, Color::hex(0xe9f1f7)]);
    pen.line(&[(w - 0.24, -0.45), (w - 0.24, -0.18)], 0.08, INK);
    pen.line(&[(w - 0.24, 0.15), (w - 0.24, 0.55)], 0.08, INK);
    pen.slab((0.2, 0.2), (0.48, 0.5), 0.02, Color::hex(0xffd23e));
}

fn wardrobe(pen: &mut Pen<'_>, w: f32, h: f32) {
    cabinet(pen, (w, h), (-0.6, -0.35), [lighter(WOOD, 0.2), darker(WOOD, 0.12)]);
    pen.line(&[(w / 2.0, -0.35), (w / 2.0, h - 0.04)], EDGE, INK);
    for dx in [-0.17, 0.17] {
        pen.dot((w / 2.0 + dx, h * 0.35), 0.07, LINEN);
    }
}

fn bookcase(pen: &mut Pen<'_>, w: f32, h: f32) {
    const SPINES: [u32; 5] = [0xe8695a, 0xf0c95c, 0x6f9bc4, 0xf3e3c8, 0x74b585];
    cabinet(pen, (w, h), (-0.6, -0.4), [WOOD, darker(WOOD, 0.55)]);
    for (row, shelf) in each((h + 0.4) / 0.62).map(|row| row * 0.62 - 0.08).enumerate() {
        for (book, x) in each((w - 0.25) / 0.24).map(|x| x * 0.24 + 0.04).enumerate() {
            let (color, tall) = (SPINES[(book + row * 2) % 5], 0.36 + (book % 3) as f32 * 0.06);
            pen.slab((x, shelf - tall), (x + 0.2, shelf), 0.0, Color::hex(color));
        }
        pen.line(&[(0.08, shelf + 0.03), (w - 0.08, shelf + 0.03)], 0.08, WOOD);
    }
}

fn plants(pen: &mut Pen<'_>, w: f32, h: f32) {
    for at in each(h).flat_map(|y| each(w).map(move |x| (x, y))) {
        let (mut plant, green) = (pen.part(at, 1.0), Color::hex(0x58a862));
        let pot = [(-0.3, 0.0), (0.3, 0.0), (0.22, 0.44), (-0.22, 0.44)];
        plant.shape(&pot, Color::hex(0xcf7550)).outline(EDGE, INK);
        for (leaf, light) in [((-0.22, -0.2), 0.0), ((0.22, -0.2), 0.0), ((0.0, -0.5), 0.2)] {
            plant.dot(leaf, 0.29, lighter(green, light)).outline(EDGE, darker(green, 0.6));
        }
    }
}
