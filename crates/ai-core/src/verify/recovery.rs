//! `always possibly F`: from which states the game can still bring F about.
//!
//! Where the search guesses, the game must get there whichever way is the real one. It can count on
//! one thing: a timer or a loop that it keeps going ends at last.

use std::{vec, vec::Vec};

use super::{
    abstraction::Gauge,
    graph::{Edge, Graph, Point, pause},
    oracle::Mark,
};

pub(super) struct Recovery<'a> {
    graph: &'a Graph,
    into: Vec<Vec<u32>>,
    /// For each point, how many of the ways from it must lead to F: all of a guess, and one of a choice.
    needed: Vec<u32>,
}

/// Which points, and which states, are sure to allow F.
pub(super) struct Sure {
    points: Vec<bool>,
    pub states: Vec<bool>,
}

impl<'a> Recovery<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut needed: Vec<_> =
            graph.points.iter().map(|own| u32::from(!matches!(own, Point::Guess(..)))).collect();
        for point in &graph.points {
            if let Point::After(guess) = *point {
                needed[guess as usize] += 1;
            }
        }
        Self { graph, into: graph.edges_into(), needed }
    }

    /// `shows` says in which steps F holds.
    pub async fn solve(&self, shows: &dyn Fn(&Edge) -> bool) -> Sure {
        let graph = self.graph;
        let mut finite: Vec<_> = graph
            .marks
            .iter()
            .flatten()
            .filter_map(|own| if let Mark::GoesOn(own) = own { Some(*own) } else { None })
            .collect();
        finite.sort_unstable();
        finite.dedup();
        let mut sure = self.attract(shows, &|_| true);
        loop {
            let mut has_grown = false;
            for &finite in &finite {
                if sure.states.iter().all(|&own| own) {
                    return sure;
                }
                // The states in which the game can keep it going until F is sure.
                let (wins, keeps) = (
                    |edge: &Edge| shows(edge) || sure.states[edge.to as usize],
                    |edge: &Edge| !graph.has_mark(edge, Mark::Ends(finite)),
                );
                let mut waits = vec![true; graph.states.len()];
                loop {
                    pause().await;
                    let goes_on = |edge: &Edge| {
                        waits[edge.to as usize]
                            && keeps(edge)
                            && graph.has_mark(edge, Mark::GoesOn(finite))
                    };
                    let fewer = self.attract(&|edge| wins(edge) || goes_on(edge), &keeps).states;
                    if core::mem::replace(&mut waits, fewer) == waits {
                        break;
                    }
                }
                let more = self.attract(&|edge| wins(edge) || waits[edge.to as usize], &|_| true);
                has_grown |= more.states != sure.states;
                sure = more;
            }
            if !has_grown {
                return sure;
            }
        }
    }

    /// Where the game can be sure of a step that `wins`, by steps that are `allowed`.
    fn attract(&self, wins: &dyn Fn(&Edge) -> bool, allowed: &dyn Fn(&Edge) -> bool) -> Sure {
        let (graph, mut needed) = (self.graph, self.needed.clone());
        let mut states = vec![false; graph.states.len()];
        let mut gained: Vec<_> =
            graph.edges.iter().filter(|own| wins(own)).map(|own| own.point).collect();
        while let Some(point) = gained.pop() {
            let Some(left) = needed[point as usize].checked_sub(1) else { continue };
            needed[point as usize] = left;
            match graph.points[point as usize] {
                _ if left > 0 => {}
                Point::Guess(_, before) | Point::After(before) => gained.push(before),
                Point::State(state) => {
                    states[state as usize] = true;
                    let edges =
                        self.into[state as usize].iter().map(|&own| &graph.edges[own as usize]);
                    gained.extend(edges.filter(|own| allowed(own)).map(|own| own.point));
                }
            }
        }
        Sure { points: needed.into_iter().map(|own| own == 0).collect(), states }
    }

    /// The gauges whose guesses decide whether F is sure.
    pub fn suspects(&self, sure: &Sure) -> Vec<Gauge> {
        let points = self.graph.points.iter().zip(&sure.points);
        let deciding = points.filter_map(|(point, &is_sure)| match *point {
            Point::After(guess) if is_sure && !sure.points[guess as usize] => {
                match self.graph.points[guess as usize] {
                    Point::Guess(gauge, _) => Some(gauge),
                    _ => None,
                }
            }
            _ => None,
        });
        let mut all: Vec<_> = deciding.collect();
        all.sort_unstable();
        all.dedup();
        // Drift is blamed last, since to follow it is the end of any proof.
        if all.len() > 1 {
            all.retain(|&own| own != Gauge::Phases);
        }
        all
    }
}
