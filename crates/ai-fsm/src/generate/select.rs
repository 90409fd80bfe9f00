//! The code that finds the transitions to take.

use alloc::{format, string::String, vec::Vec};

use ai_core::{
    engine::Ask,
    generated::{Writer, comment},
};

use super::{Coder, Function, match_on};
use crate::{
    model::Kind,
    run::{
        Occasion, Shape,
        events::ANY,
        program::{ROOT, Trigger},
    },
};

/// The any-state transitions of one state, or its others, that are tried on one occasion. The function
/// that tries them also calls that of the next such chain round it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chain {
    /// `None` is an event.
    occasion: Option<Occasion>,
    pub state: usize,
    is_any: bool,
}

impl Chain {
    pub fn verb(self) -> &'static str {
        let verbs = match self.occasion {
            Some(Occasion::Poll) => ["guards_of", "any_guards_of"],
            Some(Occasion::Success) => ["on_success_of", "any_success_in"],
            Some(Occasion::Failure) => ["on_failure_of", "any_failure_in"],
            None => ["on_event_of", "any_event_in"],
        };
        verbs[usize::from(self.is_any)]
    }

    pub fn parameters(self) -> &'static str {
        if self.occasion.is_none() { ", event: usize, search: Search" } else { ", search: Search" }
    }
}

impl Coder<'_, '_> {
    fn edges_of(&self, Chain { occasion, state, is_any }: Chain) -> impl Iterator<Item = usize> {
        self.program.tried(state, occasion, is_any)
    }

    /// The state whose transitions are tried after those of `state`. A result is not passed to one that
    /// has an action of its own.
    fn heir(&self, state: usize, occasion: Option<Occasion>) -> Option<usize> {
        let (parent, is_result) =
            (self.program.parent(state), occasion.is_some_and(|own| own != Occasion::Poll));
        (state != ROOT && !(is_result && self.program.nodes[parent].action.is_some()))
            .then_some(parent)
    }

    /// The nearest such chain, from its state outwards, that has any transition.
    fn nearest(&self, chain: Chain) -> Option<Chain> {
        let states =
            core::iter::successors(Some(chain.state), |&own| self.heir(own, chain.occasion));
        states
            .map(|state| Chain { state, ..chain })
            .find(|&own| self.edges_of(own).next().is_some())
    }

    fn call_chain(&mut self, chain: Chain, search: &str) -> String {
        let event = if chain.occasion.is_none() { "event, " } else { "" };
        format!("{}(tick, {event}{search})", self.call(Function::Find(chain)))
    }

    /// The first transition that is tried in `state` on `occasion`, unless an any-state one is.
    pub(super) fn first_tried(&self, state: usize, occasion: Occasion) -> Option<usize> {
        let [any, own] = [true, false]
            .map(|is_any| self.nearest(Chain { occasion: Some(occasion), state, is_any }));
        self.edges_of(own.filter(|_| any.is_none())?).next()
    }

    /// The code that gives the first enabled transition of `state` and its ancestors, unless they have none.
    pub(super) fn find_for(
        &mut self,
        state: usize,
        occasion: Option<Occasion>,
        search: &str,
    ) -> Option<String> {
        let chains = [true, false].map(|is_any| self.nearest(Chain { occasion, state, is_any }));
        let calls = chains.into_iter().flatten().map(|chain| self.call_chain(chain, search));
        calls.reduce(|any, own| format!("{any}.or_else(|| {own})"))
    }

    /// The body of the function of `chain`.
    pub(super) fn find_in(&mut self, chain: Chain) -> String {
        let (program, state) = (self.program, chain.state);
        let outer = self
            .heir(state, chain.occasion)
            .and_then(|state| self.nearest(Chain { state, ..chain }));
        let outer = outer.map(|own| self.call_chain(own, "search"));
        let mut body = String::new();
        if (state..program.end(state)).any(|own| program.kind(own) == Kind::Parallel) {
            let from = if chain.is_any { "any_from" } else { "own_from" };
            body += &format!("if search.{from} > {} {{\nreturn None;\n}}\n", self.state(state));
        }
        if let Some(outer) = outer.as_ref().filter(|_| chain.is_any) {
            body += &format!("if let Some(outer) = {outer} {{\nreturn Some(outer);\n}}\n");
        }
        let rest = outer.filter(|_| !chain.is_any).unwrap_or("None".into());
        body + &self.first_enabled(chain, "search", &rest)
    }

    /// The code that gives the first enabled transition of `chain`, or else goes on with `rest`.
    fn first_enabled(&self, chain: Chain, search: &str, rest: &str) -> String {
        let mut code = String::new();
        for edge in self.edges_of(chain) {
            match (self.is_enabled(edge, search), self.transition(edge)) {
                (test, found) if test == "true" => return format!("{code}Some({found})"),
                (test, found) => code += &format!("if {test} {{\nreturn Some({found});\n}}\n"),
            }
        }
        code + rest
    }

    /// The code that says whether `edge` can be taken.
    pub(super) fn is_enabled(&self, edge: usize, search: &str) -> String {
        let (program, own) = (self.program, &self.program.edges[edge]);
        let mut tests = Vec::new();
        if let Trigger::Events(wanted) = &own.trigger
            && !wanted.contains(&ANY)
        {
            let heard = (0..program.events.names().count())
                .filter(|&event| program.events.matches(wanted, event));
            tests.push(format!(
                "matches!(event, {})",
                heard.map(|own| self.event(own)).collect::<Vec<_>>().join(" | ")
            ));
        }
        let ask = |asks| match asks {
            Ask::Condition(condition) => format!("tick.holds({})", self.out.condition(condition)),
            Ask::In(state) => format!("tick.is_in({})", self.state(state)),
            Ask::Expression(index, _) => {
                format!("tick.test({index} /* {} */)?", comment(program.variables().text(index)))
            }
            Ask::Heard(_) => unreachable!("only a tree asks that"),
        };
        tests.push(Writer::truth(&program.full_guard(edge), &ask));
        let is_limited = own.options.stack.is_some()
            || (own.domain.is_none() && matches!(own.trigger, Trigger::Polled));
        tests.extend(
            is_limited.then(|| format!("tick.allows({}, {search})", self.transition(edge))),
        );
        tests.retain(|own| own != "true");
        if tests.is_empty() { "true".into() } else { tests.join(" && ") }
    }

    /// The arms of a `match` on those of `states` for which `code` has something. Neighbours share theirs.
    fn arms(
        &mut self,
        states: &[usize],
        mut code: impl FnMut(&mut Self, usize) -> Option<String>,
    ) -> Vec<(String, String)> {
        let all: Vec<_> = states.iter().map(|&state| (state, code(self, state))).collect();
        let runs = all.chunk_by(|one, next| one.1 == next.1);
        runs.filter_map(|run| {
            Some((self.states(run[0].0, run[run.len() - 1].0), run[0].1.clone()?))
        })
        .collect()
    }

    /// The body of [`Steps::find`](crate::run::Steps::find), unless nothing calls that.
    pub(super) fn find(&mut self) -> Option<String> {
        let states: Vec<_> =
            (1..self.program.nodes.len()).filter(|&own| self.program.ends_lane(own)).collect();
        let [polled, heard] = [Some(Occasion::Poll), None].map(|occasion| {
            let is_needed = !self.program.can_select_by_lane(occasion)
                || (occasion.is_none() && !self.out.stands_alone);
            let find = |own: &mut Self, state| own.find_for(state, occasion, "search");
            is_needed.then(|| match_on("state", &self.arms(&states, find), "None"))
        });
        let code =
            |own: Option<String>| own.map_or("None".into(), |own| String::from(own.trim_end()));
        (polled.is_some() || heard.is_some()).then(|| {
            format!(
                "let Some(event) = event else {{\nreturn {};\n}};\n{}",
                code(polled),
                code(heard)
            )
        })
    }

    /// The body of [`Steps::poll`](crate::run::Steps::poll), or for no `occasion` that of `listen`.
    pub(super) fn select(&mut self, occasion: Option<Occasion>) -> String {
        match occasion {
            _ if !self.program.any_tried(0..self.program.nodes.len(), occasion) => String::new(),
            _ if self.program.can_select_by_lane(occasion) => self.call_lane(ROOT, occasion),
            Some(_) => "tick.search_from_leaves(None, choices);".into(),
            None => "tick.search_from_leaves(Some(event), choices);".into(),
        }
    }

    fn call_lane(&mut self, top: usize, occasion: Option<Occasion>) -> String {
        let (program, name) = (self.program, self.state(top));
        let is_own = |&state: &usize| program.words(state).lane == program.words(top).lane;
        let mut states = (top..program.end(top)).filter(is_own);
        let has_own = states.any(|own| program.any_tried(own..own + 1, occasion));
        let call = self.call_search(top, occasion);
        let code = format!(
            "let innermost = tick.innermost({name});\nlet found = {call};\ntick.pick(found, choices);"
        );
        match has_own && occasion.is_some() {
            true => format!("if !tick.rests({name}) {{\n{code}\n}}"),
            false => code,
        }
    }

    fn call_search(&mut self, state: usize, occasion: Option<Occasion>) -> String {
        match occasion {
            Some(_) => self.call(Function::Poll(state)) + "(tick, innermost, choices)",
            None => self.call(Function::Listen(state)) + "(tick, event, innermost, choices)",
        }
    }

    /// The search in the active `state`: its any-state transitions, the states inside it, and then its
    /// other transitions.
    pub(super) fn search_in(&mut self, state: usize, occasion: Option<Occasion>) -> String {
        const SEARCH: &str = "Search::after(choices)";
        let program = self.program;
        let [any, own] = [true, false].map(|is_any| Chain { occasion, state, is_any });
        let has_some = |&child: &usize| program.any_tried(child..program.end(child), occasion);
        let inside = if program.kind(state) == Kind::Parallel {
            let regions = program.children(state).filter(has_some);
            regions.map(|own| self.call_lane(own, occasion) + "\n").collect::<String>() + "None"
        } else {
            self.by_child(state, |own, child| {
                has_some(&child).then(|| own.call_search(child, occasion))
            })
        };
        let rest = match self.first_enabled(own, SEARCH, "None") {
            own if own == "None" => inside,
            own if inside == "None" => own,
            own => {
                format!("let inner = {inside};\nif inner.is_some() {{\nreturn inner;\n}}\n{own}")
            }
        };
        self.first_enabled(any, SEARCH, &rest)
    }
}
