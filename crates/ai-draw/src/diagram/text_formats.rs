//! Outlines for Graphviz and Mermaid, which do their own layout.
//!
//! Parts are called `p0`, `p1` and so on, so a user's name only ever stands inside quotes.

use std::fmt::{self, Write};

use ai_core::{EdgeKind, Form, Outline, Shape};

use super::{family::Family, words};
use crate::Lang;

/// The outline in Graphviz's DOT language.
pub fn dot(outline: &Outline) -> String {
    fmt::from_fn(|out| write_dot(out, outline)).to_string()
}

/// The outline as a Mermaid flowchart. A chart is one too, because Mermaid's state diagrams cannot
/// join states that lie in different parents.
pub fn mermaid(outline: &Outline) -> String {
    fmt::from_fn(|out| write_mermaid(out, outline)).to_string()
}

/// One line of a listing in which a state encloses its children, and any part its inner brains.
enum Line {
    Leaf(usize),
    Open(usize),
    Close(usize),
}

/// The lines of an outline, each with its indent.
fn listing(boxes: &Family) -> Vec<(Line, usize)> {
    let children = |part| {
        let line =
            |&child| if boxes.is_leaf(child) { Line::Leaf(child) } else { Line::Open(child) };
        boxes.children(part).iter().rev().map(line)
    };
    let (mut lines, mut stack) = (Vec::new(), children(boxes.top()).collect::<Vec<_>>());
    while let Some(line) = stack.pop() {
        let (Line::Leaf(part) | Line::Open(part) | Line::Close(part)) = line;
        if let Line::Open(_) = line {
            stack.push(Line::Close(part));
            stack.extend(children(part));
        }
        // Deeper indents would make the file grow faster than the chart.
        lines.push((line, 2 * boxes.depth(part).min(12)));
    }
    lines
}

/// A line from a node of a tree to its child.
struct Branch {
    parent: usize,
    child: usize,
    /// The child's place among its siblings, from 1. It is shown where brains are nested, because
    /// neither tool keeps siblings in order once there are boxes round them.
    number: Option<usize>,
}

/// The branches of all trees. An inner tree's root has none, since it lies inside its parent.
fn branches(outline: &Outline, family: &Family) -> Vec<Branch> {
    let is_nested = outline.parts.iter().any(|part| part.inner.is_some());
    let is_node =
        |&part: &usize| family.form(part) != Form::Chart && outline.parts[part].inner.is_none();
    let branch = |child| {
        let parent = family.real_parent(child)?;
        let siblings = family.children(parent);
        let place = siblings.binary_search(&child).ok().filter(|_| is_nested && siblings.len() > 1);
        Some(Branch { parent, child, number: place.map(|place| place + 1) })
    };
    (0..family.top()).filter(is_node).filter_map(branch).collect()
}

/// A part's label and detail, each escaped, with `newline` between them.
fn text_of(outline: &Outline, part: usize, escape: fn(&str) -> String, newline: &str) -> String {
    let part = &outline.parts[part];
    let label = escape(&words::clean(&part.label));
    match words::detail(part).as_str() {
        "" => label,
        detail => [label, escape(detail)].join(newline),
    }
}

fn is_region(outline: &Outline, family: &Family, part: usize) -> bool {
    family.real_parent(part).is_some_and(|parent| outline.parts[parent].shape == Shape::Parallel)
}

fn is_start(outline: &Outline, family: &Family, part: usize) -> bool {
    outline.parts[part].initial
        && family.real_parent(part).is_some()
        && !is_region(outline, family, part)
}

/// Graphviz reads backslashes and HTML entities inside quotes.
fn escape_dot(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn write_dot(out: &mut impl Write, outline: &Outline) -> fmt::Result {
    let (family, boxes) = (Family::new(outline), Family::of_boxes(outline));
    let text = |part| text_of(outline, part, escape_dot, "\\n");
    let is_cluster = |part| !boxes.is_leaf(part);
    let head =
        |part| if is_cluster(part) { format!(" [lhead=cluster_{part}]") } else { String::new() };
    writeln!(out, "digraph brain {{")?;
    writeln!(out, "  graph [rankdir=LR, compound=true, fontname=Helvetica, labeljust=l];")?;
    writeln!(out, "  node [shape=box, fontname=Helvetica];\n  edge [fontname=Helvetica];")?;
    for (line, indent) in listing(&boxes) {
        write!(out, "{:indent$}", "")?;
        let part = match line {
            Line::Leaf(part) => {
                let look = match outline.parts[part].shape {
                    Shape::Action | Shape::Wait | Shape::State => ", style=rounded",
                    Shape::Condition | Shape::Branch | Shape::History => ", shape=ellipse",
                    Shape::Final => ", style=rounded, peripheries=2",
                    Shape::Unsupported => ", style=dashed",
                    _ => "",
                };
                writeln!(out, "p{part} [label=\"{}\"{look}];", text(part))?;
                part
            }
            // An edge cannot end on a cluster, only on a node inside it.
            Line::Open(part) => {
                let style = if is_region(outline, &boxes, part) { "dashed" } else { "rounded" };
                write!(
                    out,
                    "subgraph cluster_{part} {{ label=\"{}\"; style={style}; ",
                    text(part)
                )?;
                writeln!(out, "p{part} [shape=point, style=invis];")?;
                continue;
            }
            Line::Close(part) => writeln!(out, "}}").map(|()| part)?,
        };
        if is_start(outline, &family, part) {
            let head = head(part);
            writeln!(
                out,
                "{:indent$}start{part} [shape=point]; start{part} -> p{part}{head};",
                ""
            )?;
        }
    }
    for Branch { parent, child, number } in branches(outline, &family) {
        let label = number.map(|number| format!(" [label={number}]")).unwrap_or_default();
        writeln!(out, "  p{parent} -> p{child}{label}{};", head(child))?;
    }
    for edge in outline.edges.iter().filter(|edge| family.has(edge)) {
        let (from, caption) = (edge.from, escape_dot(&words::caption(edge, Lang::En)));
        for &to in edge.to.iter().chain(edge.to.is_empty().then_some(&from)) {
            write!(out, "  p{from} -> p{to} [label=\"{caption}\"")?;
            let (holder, _) = family.meet([from, to]);
            for (end, part) in [("ltail", from), ("lhead", to)] {
                if is_cluster(part) && part != holder {
                    write!(out, ", {end}=cluster_{part}")?;
                }
            }
            let dashed = matches!(edge.kind, EdgeKind::Push | EdgeKind::Pop);
            out.write_str(if dashed { ", style=dashed" } else { "" })?;
            out.write_str(if edge.to.is_empty() { ", arrowhead=none];\n" } else { "];\n" })?;
        }
    }
    writeln!(out, "}}")
}

/// Mermaid reads HTML, Markdown and its own directives inside quotes, so every sign is spelt as a
/// number. An underscore inside a word means nothing to any of them.
fn escape_mermaid(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_letter = |at: usize| chars.get(at).is_some_and(|c| c.is_alphanumeric());
    let escaped = chars.iter().enumerate().map(|(at, &c)| match c {
        '_' if is_letter(at.wrapping_sub(1)) && is_letter(at + 1) => c.to_string(),
        _ if c.is_ascii_punctuation() => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    });
    // Empty quotes are a syntax error.
    if text.trim().is_empty() { "#160;".into() } else { escaped.collect() }
}

fn write_mermaid(out: &mut impl Write, outline: &Outline) -> fmt::Result {
    let (family, boxes) = (Family::new(outline), Family::of_boxes(outline));
    let text = |part| text_of(outline, part, escape_mermaid, "<br>");
    writeln!(out, "flowchart LR")?;
    for (line, indent) in listing(&boxes) {
        write!(out, "{:indent$}", "")?;
        let (part, dashed) = match line {
            Line::Leaf(part) => {
                let shape = outline.parts[part].shape;
                let (open, close) = match shape {
                    Shape::Action | Shape::Wait | Shape::State => ("(", ")"),
                    Shape::Condition | Shape::Branch | Shape::History => ("([", "])"),
                    Shape::Final | Shape::Subtree => ("[[", "]]"),
                    _ => ("[", "]"),
                };
                writeln!(out, "p{part}{open}\"{}\"{close}", text(part))?;
                (part, shape == Shape::Unsupported)
            }
            Line::Open(part) => {
                writeln!(out, "subgraph p{part} [\"{}\"]", text(part))?;
                // Mermaid would turn a subgraph on its side, where no arrow leads into it.
                if boxes.children(part).iter().any(|&child| outline.parts[child].inner.is_some()) {
                    writeln!(out, "{:indent$}  direction LR", "")?;
                }
                continue;
            }
            Line::Close(part) => {
                writeln!(out, "end").map(|()| (part, is_region(outline, &boxes, part)))?
            }
        };
        if dashed {
            writeln!(out, "{:indent$}style p{part} stroke-dasharray: 5 4", "")?;
        }
        if is_start(outline, &family, part) {
            writeln!(out, "{:indent$}start{part}((\"#160;\")) --> p{part}", "")?;
        }
    }
    for Branch { parent, child, number } in branches(outline, &family) {
        let label = number.map(|number| format!("|{number}|")).unwrap_or_default();
        writeln!(out, "  p{parent} -->{label} p{child}")?;
    }
    for edge in outline.edges.iter().filter(|edge| family.has(edge)) {
        let (from, caption) = (edge.from, escape_mermaid(&words::caption(edge, Lang::En)));
        let arrow = match (matches!(edge.kind, EdgeKind::Push | EdgeKind::Pop), edge.to.is_empty())
        {
            (false, false) => "-->",
            (false, true) => "---",
            (true, false) => "-.->",
            (true, true) => "-.-",
        };
        for to in edge.to.iter().chain(edge.to.is_empty().then_some(&from)) {
            writeln!(out, "  p{from} {arrow}|\"{caption}\"| p{to}")?;
        }
    }
    Ok(())
}
