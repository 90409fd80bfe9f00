//! A tree as a chart.
//!
//! Each action or wait becomes a state, and each node round it a state round that. What a tree does
//! between two actions takes no time, so `walk` follows it here and now, and makes a transition of each way.
//! A guard that can abort a branch becomes a transition of the state round that branch. `tidy` then takes
//! out the states that have turned out to do nothing, and `write` makes the chart.

mod decision;
mod layout;
mod nodes;
mod tidy;
mod walk;
mod write;

use ai_bt::Tree;
use ai_core::{Brain, Site, text::Leaf};

use super::{Refusal, names::Namer};
use layout::Layout;
use nodes::{Nodes, Role};

/// How literally a chart follows its tree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// It polls for its decisions. A priority starts in its last branch, and its guards lead on from there.
    Polled,
    /// The same, but it decides nothing before its first tick.
    LateStart,
    /// It decides only when the tree would.
    Literal,
}

/// How a chart measures a cooldown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cooling {
    /// By a timed transition, whose time counts from the start of a tick.
    Timer,
    /// By a delayed event, which is exact also when a timer ends the child within a tick.
    Event,
}

/// The files to try, best first.
pub(super) fn styles(tree: &Tree<Leaf, Leaf>) -> Result<Vec<String>, Refusal> {
    let (root, variables) = (tree.model(), tree.variables(&tree.spawn()).unwrap_or_default());
    let nodes = Nodes::new(&root)?;
    let mut files = Vec::new();
    let styles = [Style::Polled, Style::LateStart, Style::Literal];
    let has_cooldown = nodes.iter().any(|own| matches!(own.role, Role::Cooldown(_)));
    let coolings = [Cooling::Timer].into_iter().chain(has_cooldown.then_some(Cooling::Event));
    for (style, cooling) in coolings.flat_map(|cooling| styles.map(|style| (style, cooling))) {
        let conditions =
            ai_core::engine::Explore::parts(tree).1.conditions.iter().map(|own| own.name().into());
        let mut layout = Layout::new(
            &nodes,
            (style, cooling),
            Namer::avoiding(variables.iter().map(|own| own.0.clone()).chain(conditions)),
        );
        layout.connect()?;
        layout.tidy();
        let whole =
            |why: &dyn std::error::Error| Refusal { site: Site::Part(0), why: why.to_string() };
        let chart = layout.model(&variables).build().map_err(|why| whole(&why))?;
        files.push(chart.to_scxml().map_err(|why| whole(&why))?);
    }
    files.dedup();
    Ok(files)
}
