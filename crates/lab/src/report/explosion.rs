//! State explosion, measured: one behaviour's size as a tree, as a chart and as a flat machine.

use std::time::Duration;

use ai_core::{
    text::{Problem, Source},
    verify::Verifier,
};
use ai_tools::Twin;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::Serialize;

use super::measure;
use crate::{BrainFile, Script};

const MOST_STATES: usize = 200_000;
/// Random trees of each number of actions, with parallel nodes and without.
const TREES: u64 = 25;
const ACTIONS: [u32; 4] = [2, 4, 6, 8];

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sizes {
    /// The nodes of the tree.
    pub tree: usize,
    /// The states of the chart that it converts to.
    pub chart: usize,
    /// Those of the smallest flat machine.
    pub flat: usize,
}

impl Sizes {
    pub fn of(tree: &Source, dt: Duration) -> Result<Self, Problem> {
        let twin = Twin::of(tree, dt, MOST_STATES)?.source;
        let [brain, chart] = [tree, &twin].map(|own| BrainFile::parse(own)?.untyped(&[]));
        let (brain, verifier) = (brain?, Verifier::new().tick_length(dt).most_states(MOST_STATES));
        let flat = verifier.smallest_flat_machine(&brain.any()).ok().flatten();
        Ok(Self {
            tree: measure::size(&brain.outline()).nodes,
            chart: measure::size(&chart?.outline()).nodes,
            flat: flat.ok_or_else(|| Problem::in_file(tree.path(), "it has too many states"))?,
        })
    }
}

/// Random trees that have the same number of actions.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    pub actions: u32,
    /// Whether parallel nodes were among those to pick from.
    pub parallel: bool,
    pub sizes: Vec<Sizes>,
}

pub fn samples() -> Result<Vec<Sample>, Problem> {
    let sample = |(parallel, actions): (bool, u32)| {
        let sizes = (0..TREES).map(|seed| {
            let mut maker = Maker { dice: Pcg32::new(seed, actions.into()), parallel, leaves: 0 };
            let root = maker.node(actions);
            let text = format!(
                r#"<root BTCPP_format="4"><BehaviorTree ID="T">{root}</BehaviorTree></root>"#
            );
            Sizes::of(
                &Source::new(format!("random-{actions}-{seed}.xml"), &text),
                Script::DEFAULT_DT,
            )
        });
        Ok(Sample { actions, parallel, sizes: sizes.collect::<Result<_, _>>()? })
    };
    [false, true].into_iter().flat_map(|own| ACTIONS.map(|all| (own, all))).map(sample).collect()
}

/// Writes random trees in which no two leaves have one name.
struct Maker {
    dice: Pcg32,
    parallel: bool,
    leaves: u32,
}

impl Maker {
    fn leaf(&mut self, letter: char) -> String {
        self.leaves += 1;
        format!("{letter}{}", self.leaves)
    }

    fn node(&mut self, actions: u32) -> String {
        if actions == 1 {
            return format!(r#"<Action ID="{}"/>"#, self.leaf('A'));
        }
        let share = 1 + self.dice.next_u32() % (actions - 1);
        let [first, second] = [share, actions - share].map(|own| self.node(own));
        match self.dice.next_u32() % if self.parallel { 4 } else { 3 } {
            0 => format!("<Sequence>{first}{second}</Sequence>"),
            1 => format!("<Fallback>{first}{second}</Fallback>"),
            2 => format!(
                r#"<Priority><During if="{}">{first}</During><Otherwise>{second}</Otherwise></Priority>"#,
                self.leaf('C')
            ),
            _ => format!("<Parallel>{first}{second}</Parallel>"),
        }
    }
}
