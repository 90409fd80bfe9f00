//! The code that gives time to the active states: a state's action, then its children, then its timer.

use alloc::{format, string::String, vec::Vec};

use ai_core::generated::nanoseconds;

use super::{Coder, Function, match_on};
use crate::{
    model::Kind,
    run::{
        Occasion, Shape,
        program::{ROOT, Trigger},
    },
};

impl Coder<'_, '_> {
    /// Whether `edge` is written out where the atomic `state` works. It is then sure to be taken when the
    /// result or the time of that comes, and the states that it leaves are known.
    pub(super) fn is_direct(&self, state: usize, edge: usize) -> bool {
        let (program, own) = (self.program, &self.program.edges[edge]);
        let Some(domain) = own.domain else { return false };
        let is_first = |occasion: Occasion| {
            !occasion.tries(&own.trigger) || self.first_tried(state, occasion) == Some(edge)
        };
        let is_sure = match own.trigger {
            Trigger::Result(_) => is_first(Occasion::Success) && is_first(Occasion::Failure),
            Trigger::After(time) => time < u64::MAX && program.nodes[state].lookup.timed.len() == 1,
            Trigger::Polled | Trigger::Events(_) => false,
        };
        // That of an ancestor is written once for each state inside it, so it must be short.
        let is_short = own.source == state || (own.effects.is_empty() && own.targets.len() == 1);
        is_sure
            && is_short
            && self.out.stands_alone
            && program.is_atomic(state)
            && program.words(state).lane == program.words(domain).lane
            && !own.options.any
            && self.is_enabled(edge, "") == "true"
    }

    fn go(&mut self, state: usize, edge: usize) -> String {
        let step = self.direct_step(state, edge);
        format!("tick.go({}, |tick| {{\n{step}}})", self.transition(edge))
    }

    /// Whether `state` has anything to do with its time, itself or inside.
    fn works(&self, state: usize) -> bool {
        (state..self.program.end(state)).any(|own| self.program.is_busy(own))
    }

    fn has_invokes(&self, state: usize) -> bool {
        self.program.data.as_ref().is_some_and(|own| !own.states[state].invokes.is_empty())
    }

    /// The body of [`Steps::work`](crate::run::Steps::work).
    pub(super) fn work_all(&mut self) -> String {
        let inside = self.call_inside(ROOT).map(|call| format!("{call}(tick, time);"));
        let timer = self.timer(ROOT).map(|code| format!("let time = tick.dt();\n{code};"));
        inside.into_iter().chain(timer).collect::<Vec<_>>().join("\n")
    }

    fn call_inside(&mut self, state: usize) -> Option<String> {
        self.program
            .children(state)
            .any(|child| self.works(child))
            .then(|| self.call(Function::WorkInside(state)))
    }

    fn call_work(&mut self, state: usize) -> String {
        let function =
            if self.program.is_busy(state) { Function::Work } else { Function::WorkInside };
        self.call(function(state)) + "(tick, time)"
    }

    pub(super) fn work(&mut self, state: usize) -> String {
        let name = self.state(state);
        let mut code = if self.has_invokes(state) {
            format!("tick.tick_invokes({name}, time);\n")
        } else {
            String::new()
        };
        let (action, inside, timer) =
            (self.action(state), self.call_inside(state), self.timer(state));
        let mut steps = Vec::new();
        match action {
            Some(action) if !self.program.is_atomic(state) => {
                code += &format!(
                    "let taken = {action};
                    let inner_time = match taken {{
                    None => time,
                    Some({name}) => tick.left(),
                    outer => return outer,
                    }};\n"
                );
                steps.extend(inside.map(|call| call + "(tick, inner_time)"));
            }
            action => steps.extend(action.or(inside.map(|call| call + "(tick, time)"))),
        }
        steps.extend(timer);
        code + &first_of(steps)
    }

    /// The turn of the action of `state`, and what its result sets off.
    fn action(&mut self, state: usize) -> Option<String> {
        let (action, name) = (self.program.nodes[state].action.as_ref()?, self.state(state));
        let mut on = |occasion| match self
            .first_tried(state, occasion)
            .filter(|&edge| self.is_direct(state, edge))
        {
            Some(edge) => Some(self.go(state, edge)),
            None => {
                let found = self.find_for(state, Some(occasion), "Search::ALONE")?;
                Some(format!("{{\nlet found = {found};\ntick.take_found({name}, time, found)\n}}"))
            }
        };
        let arms = match [Occasion::Success, Occasion::Failure].map(&mut on) {
            [Some(success), Some(failure)] if success == failure => {
                format!("Success | Failure => {success},\n")
            }
            results => ["Success", "Failure"]
                .iter()
                .zip(results)
                .filter_map(|(own, code)| Some(format!("{own} => {},\n", code?)))
                .collect(),
        };
        Some(format!(
            "match tick.act({name}, {}, time) {{\n{arms}_ => None,\n}}",
            self.out.action(action.index)
        ))
    }

    /// The turn of the timer of `state`.
    fn timer(&mut self, state: usize) -> Option<String> {
        let (timed, name) = (&self.program.nodes[state].lookup.timed, self.state(state));
        if let &(due, edge) = timed.first()?
            && self.is_direct(state, edge)
        {
            return Some(format!(
                "if tick.is_due({name}, time, {}) {{\n{}\n}} else {{\nNone\n}}",
                nanoseconds(due),
                self.go(state, edge)
            ));
        }
        let tests = timed
            .iter()
            .map(|&(_, edge)| (self.transition(edge), self.is_enabled(edge, "Search::ALONE")));
        let tests = match_on(
            "transition",
            &tests.filter(|own| own.1 != "true").collect::<Vec<_>>(),
            "true",
        );
        let inside = self.call_inside(state).unwrap_or("|_, _| None".into());
        Some(format!("tick.timer({name}, time, |tick, transition| {}, {inside})", tests.trim_end()))
    }

    pub(super) fn work_inside(&mut self, state: usize) -> String {
        let (program, name) = (self.program, self.state(state));
        if program.kind(state) == Kind::Parallel {
            let regions: Vec<_> =
                program.children(state).filter(|&region| self.works(region)).collect();
            let step = |region| match (self.call_work(region), self.state(region)) {
                (call, name) if self.program.is_busy(region) => {
                    format!("if tick.is_ready({name}) {{ {call} }} else {{ None }}")
                }
                (call, _) => call,
            };
            return first_of(regions.into_iter().map(step).collect());
        }
        let choice = self.choose_work(state);
        format!("tick.work_below({name}, time, |tick, innermost, time| {choice})")
    }

    /// Goes down from the compound `state` to the first that does more than hold others.
    fn choose_work(&mut self, state: usize) -> String {
        let program = self.program;
        self.by_child(state, |own, child| {
            let only_holds = !program.is_busy(child) && program.kind(child) != Kind::Parallel;
            own.works(child)
                .then(|| if only_holds { own.choose_work(child) } else { own.call_work(child) })
        })
    }
}

/// Does `steps` in order, until one has led out of the state that works.
fn first_of(steps: Vec<String>) -> String {
    let Some((last, earlier)) = steps.split_last() else { return "None".into() };
    let step = |code| {
        format!("let reentered = {code};\nif reentered.is_some() {{\nreturn reentered;\n}}\n")
    };
    earlier.iter().map(step).collect::<String>() + last
}
