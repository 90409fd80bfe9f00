//! What holds for every tree and every chart.

mod charts;
mod nests;
mod patches;
mod proofs;
mod schedules;
mod trees;

use std::collections::BTreeSet;

use ai_bt::{Brain, Leaf, RunState};
use properties::{Gambler, seeded};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

/// Without an observer a brain takes short cuts.
fn assert_same_observed_or_not(
    brain: &impl Brain<Condition = Leaf, Action = Leaf, State = RunState>,
    seed: u64,
) {
    let [mut seen, mut unseen] = [(); 2].map(|()| (brain.spawn(), Gambler::new(seed)));
    for _ in 0..25 {
        let ((status, left, _), mut turn) = (seen.1.tick(brain, &mut seen.0), unseen.1.turn());
        assert_eq!(brain.tick_with(&mut unseen.0, &mut unseen.1, &mut turn, &mut ()), Ok(status));
        assert_eq!((&seen, left), (&unseen, turn));
    }
}

/// Fails unless each of `words` stands in the text of some file that `files` gives.
fn assert_all_occur(files: impl Strategy<Value = String>, words: &str) {
    let (mut runner, mut missing) =
        (TestRunner::new(seeded(1)), BTreeSet::from_iter(words.split_whitespace()));
    for _ in 0..1000 {
        let file = files.new_tree(&mut runner).unwrap().current();
        missing.retain(|word| !file.contains(word));
    }
    assert_eq!(missing, BTreeSet::new());
}
