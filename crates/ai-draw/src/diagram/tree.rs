//! A tree from left to right. Each subtree has a horizontal band to itself, so nothing can collide,
//! and children read from the top down in the order they are tried.

use ai_core::{Form, Outline};

use super::{Diagram, Frame, Node, family::Family, misfit, words};
use crate::{Point, Rect, text_width};

/// Between a node and its children.
pub(super) const REACH: f32 = 16.0;
const ROW_GAP: f32 = 7.0;
const TREE_GAP: f32 = 28.0;
const MARGIN: f32 = 8.0;
/// The widths at which details may be wrapped.
const WRAPS: [f32; 4] = [260.0, 170.0, 120.0, 80.0];

pub(super) fn lay_out(outline: &Outline, aspect: f32) -> Diagram {
    let family = Family::new(outline);
    let tries = WRAPS.into_iter().map(|wrap| arrange(outline, &family, wrap));
    let best = tries.min_by(|a, b| misfit(a.size, aspect).total_cmp(&misfit(b.size, aspect)));
    best.expect("there are widths to try")
}

fn arrange(outline: &Outline, family: &Family, wrap: f32) -> Diagram {
    let top = family.top();
    let mut nodes: Vec<Node> = (0..top).map(|part| node(outline, family, part, wrap)).collect();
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
    Diagram { form: Form::Tree, size, nodes, links: Vec::new() }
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
        rect: Rect::new(MARGIN, 0.0, width.ceil().max(height.min(30.0)), height),
        parent: family.real_parent(index),
        shape: part.shape,
        frame: Frame::Leaf,
        initial: false,
        title,
        lines,
    }
}
