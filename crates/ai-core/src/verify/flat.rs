//! The size of the smallest flat machine that is equal to a brain.
//!
//! States are split until those that are left together answer every input alike, as in Moore's
//! algorithm. What a state does is kept as a decision diagram, since the inputs are too many to list.

use std::{vec, vec::Vec};

use rustc_hash::FxHashMap;

use super::{
    Call,
    explorer::Explorer,
    graph::{Aim, Edge, End, Graph},
    questions::Pick,
};

/// One step: its answers in the order of their questions, and the node of its result.
type Case = (Vec<(usize, Pick)>, usize);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// What is done, and the state or the class that follows.
    Result(Vec<(u8, usize)>, usize),
    /// A question, and the node for each of its answers.
    Ask(usize, Vec<usize>),
}

/// Equal nodes are stored once, and each after those that it leads to.
#[derive(Default)]
struct Diagram {
    nodes: Vec<Node>,
    numbers: FxHashMap<Node, usize>,
}

impl Diagram {
    fn add(&mut self, node: Node) -> usize {
        match node {
            Node::Ask(_, ref ways) if ways.iter().all(|&own| own == ways[0]) => ways[0],
            node => *self.numbers.entry(node).or_insert_with_key(|node| {
                self.nodes.push(node.clone());
                self.nodes.len() - 1
            }),
        }
    }

    /// The node for `cases`, which agree in their answers to the questions before `first`. `work` is what
    /// is left of the limit.
    fn build(
        &mut self,
        cases: &[&Case],
        first: usize,
        (answers, work): (&dyn Fn(usize) -> usize, &mut usize),
    ) -> Option<usize> {
        *work = work.checked_sub(cases.len())?;
        let next = cases
            .iter()
            .filter_map(|own| own.0.iter().map(|own| own.0).find(|&own| own >= first))
            .min();
        let Some(question) = next.filter(|_| cases.iter().any(|own| own.1 != cases[0].1)) else {
            // The assumptions may rule a case out.
            return Some(cases.first().map_or(usize::MAX, |own| own.1));
        };
        let mut ways = Vec::new();
        for pick in 0..answers(question) as Pick {
            let fit = cases
                .iter()
                .copied()
                .filter(|own| own.0.iter().all(|own| own.0 != question || own.1 == pick));
            ways.push(self.build(&fit.collect::<Vec<_>>(), question + 1, (answers, work))?);
        }
        Some(self.add(Node::Ask(question, ways)))
    }
}

impl Explorer<'_> {
    pub async fn smallest_flat_machine(&mut self) -> Option<usize> {
        self.oracle.precision.is_exact = true;
        let (starts, most) = (self.starts(), self.settings.most_states);
        let (mut diagram, mut cases) = (Diagram::default(), Vec::<Vec<Vec<Case>>>::new());
        let mut has_chance = false;
        let mut witness = |explorer: &Explorer<'_>, edge: &Edge| {
            let mut chosen = explorer.oracle.answers.borrow().chosen.clone();
            has_chance |= !chosen.chances.is_empty();
            chosen.answers.sort_unstable();
            let mut calls: Vec<_> = explorer
                .calls(0, false)
                .map(|call| match *call {
                    Call::Halt(own) => (0, own),
                    Call::Start(own) => (1, own),
                    Call::Resume(own) | Call::Perform(own) => (2, own),
                })
                .collect();
            let halts = calls.partition_point(|own| own.0 == 0);
            calls[..halts].sort_unstable();
            cases.resize_with(cases.len().max(edge.from as usize + 1), || {
                vec![Vec::new(); explorer.stimuli().count()]
            });
            let result = diagram.add(Node::Result(calls, edge.to as usize));
            cases[edge.from as usize][edge.stimulus().map_or(0, |own| own + 1)]
                .push((chosen.answers, result));
        };
        let (_, end) =
            Graph::search(self, &starts[starts.len() - 1..], (Aim::Nearest, most), &mut witness)
                .await;
        if end != End::Complete || has_chance || self.sampled().is_some() {
            return None;
        }
        let (answers, mut work) =
            (|question| self.oracle.questions.answers(question), most.saturating_mul(100));
        let mut root = |own: &Vec<Case>| {
            diagram.build(&own.iter().collect::<Vec<_>>(), 0, (&answers, &mut work))
        };
        let roots = cases
            .iter()
            .map(|all| all.iter().map(&mut root).collect())
            .collect::<Option<Vec<Vec<_>>>>()?;

        let (mut classes, mut count) = (vec![0; roots.len()], 1);
        loop {
            work = work.checked_sub(diagram.nodes.len())?;
            let (mut merged, mut images) = (Diagram::default(), Vec::new());
            for node in &diagram.nodes {
                let image = |&own: &usize| images.get(own).copied().unwrap_or(own);
                let node = match node {
                    Node::Result(calls, next) => Node::Result(calls.clone(), classes[*next]),
                    Node::Ask(question, ways) => {
                        Node::Ask(*question, ways.iter().map(image).collect())
                    }
                };
                images.push(merged.add(node));
            }
            let mut numbers = FxHashMap::default();
            for (class, roots) in classes.iter_mut().zip(&roots) {
                let next = numbers.len();
                *class = *numbers
                    .entry(roots.iter().map(|&own| images[own]).collect::<Vec<_>>())
                    .or_insert(next);
            }
            if core::mem::replace(&mut count, numbers.len()) == count {
                return Some(count);
            }
        }
    }
}
