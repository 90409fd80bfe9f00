//! A tree from left to right. Each subtree has a horizontal band to itself, so nothing can collide,
//! and children read from the top down in the order they are tried.

use ai_core::{Form, Outline};

use super::{Diagram, Frame, Node, family::Family, misfit, nest::Room, words};
use crate::{Point, Rect, text_width};

/// Between a node and its children.
pub(super) const REACH: f32 = 16.0;
const ROW_GAP: f32 = 7.0;
const TREE_GAP: f32 = 28.0;
const MARGIN: f32 = 8.0;
/// In a leaf that runs a brain: the height of its title, and the space round that brain.
const TITLE: f32 = 22.0;
const PADDING: f32 = 5.0;
/// Kept free after that title, for the sign that the leaf is running.
const SIGN: f32 = 28.0;
/// The widths at which details may be wrapped.
const WRAPS: [f32; 4] = [260.0, 170.0, 120.0, 80.0];

/// The diagram, and the place of each of `rooms` in it.
pub(super) fn lay_out(outline: &Outline, rooms: &[Room], aspect: f32) -> (Diagram, Vec<Rect>) {
    let family = Family::new(outline);
    let tries = WRAPS.into_iter().map(|wrap| {
        let mut nodes: Vec<Node> =
            (0..family.top()).map(|part| node(outline, &family, part, wrap)).collect();
        let tops: Vec<f32> =
            rooms.iter().map(|room| make_room(&mut nodes[room.holder], room.size)).collect();
        let diagram = arrange(nodes, &family);
        let panel = |(room, top): (&Room, f32)| {
            let holder = diagram.nodes[room.holder].rect;
            Rect::new(holder.x + PADDING, holder.y + top, holder.width - 2.0 * PADDING, room.size.y)
        };
        let panels = rooms.iter().zip(tops).map(panel).collect();
        (diagram, panels)
    });
    let best = tries.min_by(|a, b| misfit(a.0.size, aspect).total_cmp(&misfit(b.0.size, aspect)));
    best.expect("there are widths to try")
}

/// Grows `node` to hold something of this `size`, and says how far below its top that begins.
fn make_room(node: &mut Node, size: Point) -> f32 {
    if node.frame == Frame::Leaf {
        node.frame = Frame::Holder;
        node.title = words::heading(&node.title, &std::mem::take(&mut node.lines).join(" "));
        node.rect.width = text_width(&node.title, Diagram::TITLE_TEXT).ceil() + SIGN;
        node.rect.height = TITLE;
    }
    let top = node.rect.height;
    node.rect.width = node.rect.width.max(size.x + 2.0 * PADDING);
    node.rect.height += size.y + PADDING;
    top
}

fn arrange(mut nodes: Vec<Node>, family: &Family) -> Diagram {
    let top = family.top();
    let gap = |part| if part == top { TREE_GAP } else { ROW_GAP };

    // The height of all of a part's children together, and of its own band.
    let (mut brood, mut band) = (vec![0.0_f32; top + 1], vec![0.0_f32; top + 1]);
    for part in family.bottom_up() {
        let rows = family.children(part).iter().map(|&child| band[child] + gap(part));
        brood[part] = (rows.sum::<f32>() - gap(part)).max(0.0);
        band[part] = brood[part].max(nodes.get(part).map_or(0.0, |node| node.rect.height));
    }

    let mut band_top = vec![MARGIN; top + 1];
    for part in family.bottom_up().rev() {
        let mut y = band_top[part] + (band[part] - brood[part]) / 2.0;
        for &child in family.children(part) {
            band_top[child] = y;
            y += band[child] + gap(part);
        }
    }

    // A parent faces the middle of its children, as far as its band allows, or sits in a gap.
    let mut in_a_gap = vec![false; top];
    for part in (0..top).rev() {
        let children: Vec<Rect> = family.children(part).iter().map(|&at| nodes[at].rect).collect();
        let rect = &mut nodes[part].rect;
        let ends = children.first().zip(children.last());
        let middle = ends.map_or(0.0, |(first, last)| (first.center().y + last.center().y) / 2.0);
        let gap = nearest_gap(&children, rect.height, middle);
        let y = gap.unwrap_or(middle) - rect.height / 2.0;
        rect.y = y.min(band_top[part] + band[part] - rect.height).max(band_top[part]);
        in_a_gap[part] = gap.is_some();
    }

    // From a gap, branches leave by the top and the bottom, which saves half the parent's width.
    // Only its children may then reach under it, so it is a fence to all that lies beyond them.
    let mut fences = vec![0.0_f32; top];
    for part in 0..top {
        let (rect, fence) = (nodes[part].rect, fences[part]);
        let is_tucked = in_a_gap[part] && rect.center().x > fence;
        let from = if is_tucked { rect.center().x - REACH / 4.0 } else { rect.right().max(fence) };
        for &child in family.children(part) {
            (nodes[child].rect.x, fences[child]) = (from + REACH, rect.right());
        }
    }

    let right = nodes.iter().map(|node| node.rect.right()).fold(MARGIN, f32::max);
    let size = Point::new(right + MARGIN, band[top] + 2.0 * MARGIN);
    Diagram { size, nodes, links: Vec::new() }
}

/// The middle of the gap between two of `children` that holds a box of this height and lies nearest
/// to `wanted`.
fn nearest_gap(children: &[Rect], height: f32, wanted: f32) -> Option<f32> {
    let gaps = children.windows(2).map(|pair| (pair[0].bottom(), pair[1].y));
    let roomy = gaps.filter(|(top, bottom)| bottom - top >= height + 2.0 * ROW_GAP);
    let middles = roomy.map(|(top, bottom)| (top + bottom) / 2.0);
    middles.min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
}

fn node(outline: &Outline, family: &Family, index: usize, wrap: f32) -> Node {
    let part = &outline.parts[index];
    let (title, lines) = (words::clean(&part.label), words::wrap(&words::detail(part), wrap));
    let width = text_width(&title, Diagram::TITLE_TEXT).max(words::widest(&lines)) + 14.0;
    let height = 22.0 + lines.len() as f32 * Diagram::LINE;
    Node {
        part: index,
        form: Form::Tree,
        rect: Rect::new(MARGIN, 0.0, width.ceil().max(height.min(30.0)), height),
        panel: None,
        parent: family.real_parent(index),
        shape: part.shape,
        frame: Frame::Leaf,
        initial: false,
        title,
        lines,
    }
}
