//! A chart as a tree.
//!
//! A variable holds the state that the chart is in, its *mode*. The tree is one priority: first a branch
//! for each polled or event transition, which sets the mode, and then a branch for each mode, which runs
//! that state's action. A loop round it goes on in the same tick after each transition, as the chart does.
//! A state that has regions, or works beside its children, has such a *lane* inside it for each region.

mod lanes;
mod moves;
mod states;

use ai_bt::Tree;
use ai_core::{Site, text::Leaf};
use ai_fsm::Chart;

use super::Refusal;
use states::States;

type Node = ai_bt::Node<Leaf, Leaf>;
type Guard = ai_core::Guard<Leaf>;

/// `rings` are the transitions that can lead round in a ring within one tick.
pub(super) fn file(chart: &Chart<Leaf, Leaf>, rings: &[usize]) -> Result<String, Refusal> {
    let model = chart.model();
    let root = States::new(&model, rings)?.tree()?;
    let whole = |why: &dyn std::error::Error| Refusal { site: Site::Part(0), why: why.to_string() };
    Tree::new(root).map_err(|why| whole(&why))?.to_xml().map_err(|why| whole(&why))
}
