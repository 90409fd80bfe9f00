//! How the time of a proof grows, up to the whole of the large brain.

use std::time::{Duration, Instant};

use ai_bt::{
    Brain,
    verify::{Answer, Verifier},
};

use crate::{brains::TICK, large};

/// The layers, and the routines in each.
pub const SIZES: [(u8, u8); 8] = [(1, 2), (1, 4), (1, 8), (2, 2), (2, 4), (2, 8), (3, 2), (3, 8)];

/// The first holds, so every state must be seen. The second fails, when a timeout halts its action.
const RULES: [&str; 2] = [
    "never Ran('Deed(layer=0, action=29)') && Ran('Deed(layer=0, action=25)')",
    "never Halted('Deed(layer=0, action=30)') && Started('Deed(layer=0, action=31)')",
];

/// The nodes of such a tree, and each rule's answer with the time that it took.
pub fn measure(layers: u8, routines: u8) -> (usize, [(Answer, Duration); 2]) {
    let (tree, verifier) =
        (large::part_of_tree(layers, routines), Verifier::new().tick_length(TICK));
    let prove = |rule| {
        let start = Instant::now();
        (verifier.prove(&tree, rule).expect("the tree has these actions"), start.elapsed())
    };
    (tree.outline().parts.len(), RULES.map(prove))
}
