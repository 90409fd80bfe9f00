//! `F leads to G`: the paths on which G does not follow F in time, or ever.

use std::{vec, vec::Vec};

use super::{
    graph::{Edge, Graph},
    oracle::Mark,
    replay::Path,
};

const CAUSE: usize = 0;
const EFFECT: usize = 1;

fn is_without_effect(edge: &Edge) -> bool {
    !edge.shows(EFFECT)
}

impl Graph {
    /// The nearest tick that has F, not G, and leads to a state that `is_bad`. Gives the path through it.
    fn unanswered(&self, is_bad: &dyn Fn(u32) -> bool) -> Option<Path> {
        let cause = self
            .edges
            .iter()
            .find(|own| own.shows(CAUSE) && is_without_effect(own) && is_bad(own.to))?;
        let (start, mut edges) = self.path_to(cause.from);
        let shown_from = edges.len();
        edges.push(*cause);
        Some(Path { start, edges, shown_from, loop_start: None, is_shortest: true })
    }

    /// A path on which `bound` more ticks without G follow F.
    pub fn too_late(&self, bound: usize) -> Option<Path> {
        // For each state, the most ticks without G that can follow, and up to `bound`.
        let (components, mut longest) =
            (self.components(&is_without_effect), vec![0; self.states.len()]);
        let mut edges: Vec<_> = self.edges.iter().filter(|own| is_without_effect(own)).collect();
        edges.sort_by_key(|own| components[own.from as usize]);
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|own| components[own as usize] as usize);
            let ticks = if from == to && edge.is_tick() {
                bound
            } else {
                longest[to] + usize::from(edge.is_tick())
            };
            longest[from] = longest[from].max(ticks.min(bound));
        }
        let longest = |state: u32| longest[components[state as usize] as usize];
        let mut path = self.unanswered(&|state| longest(state) >= bound)?;
        for left in (0..bound).rev() {
            let at = path.edges[path.edges.len() - 1].to;
            let goes_on =
                |edge: &Edge| edge.is_tick() && is_without_effect(edge) && longest(edge.to) >= left;
            match self
                .edges_from(at)
                .iter()
                .filter(|own| goes_on(own))
                .min_by_key(|own| own.is_guess)
            {
                Some(&tick) => path.edges.push(tick),
                None => {
                    path.edges.extend(self.way(
                        at,
                        &|own| !own.is_tick() || goes_on(own),
                        &goes_on,
                    )?);
                    path.is_shortest = false;
                }
            }
        }
        Some(path)
    }

    /// A path on which F is followed by a loop without G. Nothing [finite](super::oracle::Finite) goes
    /// on all through that loop. One that needs no guess is preferred.
    pub fn never_answered(&self) -> Option<Path> {
        [false, true].into_iter().find_map(|may_guess| {
            let allowed = |edge: &Edge| is_without_effect(edge) && (may_guess || !edge.is_guess);
            let in_loop = self.fair_loops(&allowed);
            let in_loop = |edge: &Edge| in_loop[self.place_of(edge)];
            let mut is_bad = vec![false; self.states.len()];
            self.edges
                .iter()
                .filter(|own| in_loop(own))
                .for_each(|own| is_bad[own.from as usize] = true);
            self.mark_backwards(&mut is_bad, &is_without_effect);
            let mut path = self.unanswered(&|state| is_bad[state as usize])?;
            let mut way = self.way(path.edges[path.shown_from].to, &is_without_effect, &in_loop)?;
            let home = way.pop()?.from;
            path.edges.extend(way);
            (path.loop_start, path.is_shortest) = (Some(path.edges.len()), false);
            path.edges.extend(self.fair_loop(home, &in_loop)?);
            Some(path)
        })
    }

    /// `edge` is one of those in the graph itself, and no copy.
    fn place_of(&self, edge: &Edge) -> usize {
        self.edges.element_offset(edge).expect("the edge is in the graph")
    }

    /// For each edge, whether it lies on such a loop.
    fn fair_loops(&self, allowed: &dyn Fn(&Edge) -> bool) -> Vec<bool> {
        let mut kept: Vec<_> = self.edges.iter().map(allowed).collect();
        loop {
            let components = self.components(&|edge| kept[self.place_of(edge)]);
            let component = |state: u32| components[state as usize];
            let mut ending = rustc_hash::FxHashSet::default();
            for (edge, kept) in self.edges.iter().zip(&mut kept) {
                *kept &= component(edge.from) == component(edge.to);
                let marks = self.marks[edge.marks as usize].iter().filter(|_| *kept);
                ending.extend(marks.map(|&mark| (component(edge.from), mark)));
            }
            let mut has_dropped = false;
            for (edge, kept) in self.edges.iter().zip(&mut kept).filter(|own| *own.1) {
                let is_endless = |mark: &Mark| matches!(*mark, Mark::GoesOn(own) if !ending.contains(&(component(edge.from), Mark::Ends(own))));
                *kept = !self.marks[edge.marks as usize].iter().any(is_endless);
                has_dropped |= !*kept;
            }
            if !has_dropped {
                return kept;
            }
        }
    }

    /// A way from `home` back to it, with a detour for each thing that would otherwise never end.
    fn fair_loop(&self, home: u32, in_loop: &dyn Fn(&Edge) -> bool) -> Option<Vec<Edge>> {
        let comes_home = |edge: &Edge| edge.to == home;
        let mut edges: Vec<Edge> = Vec::new();
        loop {
            let at = edges.last().map_or(home, |own| own.to);
            let marks = || edges.iter().flat_map(|own| &self.marks[own.marks as usize]);
            let lacking = marks().find_map(|mark| match *mark {
                Mark::GoesOn(own) => {
                    Some(Mark::Ends(own)).filter(|end| marks().all(|own| own != end))
                }
                Mark::Ends(_) => None,
            });
            let more = match lacking {
                Some(end) => self.way(at, in_loop, &|edge| self.has_mark(edge, end))?,
                None if at == home && !edges.is_empty() => return Some(edges),
                None => self.way(at, in_loop, &comes_home)?,
            };
            edges.extend(more);
        }
    }

    /// Tarjan's strongly connected components, over the edges that are `allowed`. Gives each state's
    /// number, and no edge leads to a higher one.
    fn components(&self, allowed: &dyn Fn(&Edge) -> bool) -> Vec<u32> {
        const NONE: u32 = u32::MAX;
        let count = self.states.len();
        let (mut order, mut lowest, mut components) =
            (vec![NONE; count], vec![0; count], vec![NONE; count]);
        let (mut visited, mut found, mut open) = (0, 0, Vec::new());
        for root in 0..count {
            let mut calls =
                Vec::from_iter((order[root] == NONE).then(|| (root, self.out[root].clone())));
            while let Some((state, edges)) = calls.last_mut() {
                let state = *state;
                if order[state] == NONE {
                    (order[state], lowest[state], visited) = (visited, visited, visited + 1);
                    open.push(state);
                }
                match edges
                    .find(|&own| allowed(&self.edges[own]))
                    .map(|own| self.edges[own].to as usize)
                {
                    Some(next) if order[next] == NONE => calls.push((next, self.out[next].clone())),
                    Some(next) if components[next] == NONE => {
                        lowest[state] = lowest[state].min(order[next])
                    }
                    Some(_) => {}
                    None => {
                        calls.pop();
                        calls.last().inspect(|(caller, _)| {
                            lowest[*caller] = lowest[*caller].min(lowest[state])
                        });
                        if lowest[state] == order[state] {
                            let from = open.partition_point(|&own| order[own] < order[state]);
                            open.drain(from..).for_each(|own| components[own] = found);
                            found += 1;
                        }
                    }
                }
            }
        }
        components
    }
}
