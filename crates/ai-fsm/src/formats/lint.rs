//! Things in a chart that are valid but probably not meant.

use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};

use ai_core::{
    Status,
    engine::{Indexed, Nobody},
    limits,
    text::nearest,
};

use super::{FAILURE, FINISH, SUCCESS, TIMER};
use crate::{
    model::{Effect, Kind, Stack},
    run::{
        Shape,
        program::{Edge, Program, ROOT, Trigger},
    },
};

/// A state, or one of its transitions as written, and what is odd about it.
type Lint = ((usize, Option<usize>), String);

pub(super) fn lint(program: &Program) -> Vec<Lint> {
    let shadowed = shadowed(program);
    let is_live =
        |edge: usize| !shadowed[edge] && program.edges[edge].guard.constant() != Some(false);
    let reached = reached(program, is_live);
    let mut can_leave = vec![false; program.nodes.len()];
    for (_, edge) in program.edges.iter().enumerate().filter(|&(index, _)| is_live(index)) {
        let domain = edge.domain.or((edge.options.stack == Some(Stack::Pop)).then_some(ROOT));
        let Some(domain) = domain.filter(|_| reached[edge.source]) else { continue };
        // It leaves whatever is active inside its source, and in the regions beside it.
        can_leave[edge.source] = true;
        let left = program.ancestry(edge.source).take_while(|&state| state > domain);
        left.filter(|&state| program.nodes[state].kind == Kind::Parallel)
            .for_each(|state| can_leave[state] = true);
    }

    let mut lints = events_that_never_come(program);
    lints.extend(endless_start(program));
    lints.extend(program.pushes().filter_map(endless_push));
    for (state, node) in program.nodes.iter().enumerate() {
        let name = &node.name;
        let mut note = |transition, what| lints.push(((state, transition), what));
        let has_choice = |at: usize| {
            let parent = program.nodes[at].parent;
            at != ROOT
                && program.nodes[parent].kind == Kind::Plain
                && program.children(parent).nth(1).is_some()
        };
        if !reached[state] && reached[node.parent] && !program.is_history(state) {
            note(None, format!("`{name}` is unreachable: no transition leads to it"));
        } else if reached[state]
            && node.kind == Kind::Plain
            && program.is_atomic(state)
            && program.ancestry(state).any(has_choice)
            && !program.ancestry(state).any(|at| can_leave[at])
        {
            let why = "it is not final, and nothing leads out of it";
            note(None, format!("`{name}` is a dead end: {why}"));
        }
        for edge in (node.any.start..node.own.end).filter(|&edge| shadowed[edge]) {
            let message = format!(
                "this transition of `{name}` is shadowed: an earlier one is always taken instead"
            );
            note(Some(program.edges[edge].written), message);
        }
    }
    lints
}

fn events_that_never_come(program: &Program) -> Vec<Lint> {
    let states: BTreeSet<_> = program.nodes.iter().map(|node| node.name.as_str()).collect();
    let has_own_timer = program.model.states().any(sends_the_timer);
    let doubt = |event: &str| match event.strip_prefix("done.state.") {
        Some(name) => {
            let exists = states.range(name..).next().is_some_and(|state| state.starts_with(name));
            (!exists).then(|| format!("`{event}` never comes: there is no state `{name}`"))
        }
        None if event == TIMER => (!has_own_timer).then(|| {
            format!("without `game:after`, `{TIMER}` is no timer but an event of the game's")
        }),
        None if event.to_lowercase().starts_with("done") && event != "done.state" => {
            let meant = nearest(event, [SUCCESS, FAILURE, FINISH, TIMER])?;
            Some(format!("`{event}` is taken as an event of the game's; did you mean `{meant}`?"))
        }
        None => None,
    };
    let mut lints = Vec::new();
    for edge in &program.edges {
        let Trigger::Events(events) = &edge.trigger else { continue };
        let doubts = events.iter().filter_map(|&event| doubt(program.events.name(event)));
        lints.extend(doubts.map(|message| ((edge.source, Some(edge.written)), message)));
    }
    lints
}

fn sends_the_timer(state: &crate::State<Indexed, Indexed>) -> bool {
    let on_the_way = state.transitions.iter().flat_map(|own| &own.effects);
    let mut effects = on_the_way.chain(&state.on_enter).chain(&state.on_exit);
    effects.any(|own| matches!(own, Effect::Send(event, _) | Effect::Raise(event) if event.as_str() == TIMER))
}

/// A pop brings a state back with its timer, which is then still due.
fn endless_push(edge: &Edge) -> Option<Lint> {
    let message = "this timed push is taken again after every pop, since the timer is still due; give it a guard";
    let repeats = matches!(edge.trigger, Trigger::After(_)) && edge.guard.constant() == Some(true);
    repeats.then(|| ((edge.source, Some(edge.written)), message.into()))
}

/// A game is not told when a tick is cut short, unless it observes. So the first is tried here.
fn endless_start(program: &Program) -> Option<Lint> {
    let (mut nobody, mut state) = (Nobody::default(), program.layout.spawn());
    program.start(program.layout.write(&mut state).ok()?, &mut nobody);
    let edge = &program.edges[nobody.gave_up_at?];
    let message = format!(
        "with no condition holding, the chart's start takes more than the limit of {} transitions",
        limits::STEPS_PER_TICK
    );
    Some(((edge.source, Some(edge.written)), message))
}

/// The states that some run might enter, taking any guard as able to hold.
fn reached(program: &Program, is_live: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut reached = vec![false; program.nodes.len()];
    let mut targeted = reached.clone();
    let mut targets = vec![ROOT];
    while let Some(target) = targets.pop() {
        if core::mem::replace(&mut targeted[target], true) {
            continue;
        }
        targets.extend(&program.nodes[target].initial);
        for state in program.ancestry(target) {
            if core::mem::replace(&mut reached[state], true) {
                break;
            }
            let node = &program.nodes[state];
            if node.kind == Kind::Parallel {
                targets.extend(program.children(state));
            }
            let edges = (node.any.start..node.own.end).filter(|&edge| is_live(edge));
            targets.extend(edges.flat_map(|edge| &program.edges[edge].targets));
        }
    }
    reached
}

/// For each transition, whether earlier ones of its state take all that would set it off.
fn shadowed(program: &Program) -> Vec<bool> {
    let mut taken = BTreeSet::new();
    let shadowed = program.edges.iter().map(|edge| {
        // No text stands for a guard that always holds.
        let guard = Some(edge.guard_text.as_str()).filter(|_| edge.guard.constant() != Some(true));
        let is_taken =
            |cause| [None, guard].iter().any(|&own| taken.contains(&(edge.source, cause, own)));
        let causes = causes(&edge.trigger);
        let is_shadowed = causes.iter().all(|&cause| match cause {
            Cause::Event(event) => program.events.lineage(event).map(Cause::Event).any(is_taken),
            cause => is_taken(cause),
        });
        // These can stand aside even when their guard holds.
        let may_yield = edge.options.stack.is_some()
            || (edge.options.any && !edge.options.reenter)
            || (edge.domain.is_none()
                && matches!(edge.trigger, Trigger::Polled | Trigger::After(_)));
        if !may_yield {
            taken.extend(causes.into_iter().map(|cause| (edge.source, cause, guard)));
        }
        is_shadowed
    });
    shadowed.collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Polled,
    Event(usize),
    Success,
    Failure,
    After(u64),
}

fn causes(trigger: &Trigger) -> Vec<Cause> {
    match trigger {
        Trigger::Polled => vec![Cause::Polled],
        Trigger::Events(events) => events.iter().copied().map(Cause::Event).collect(),
        Trigger::Result(Some(Status::Success)) => vec![Cause::Success],
        Trigger::Result(Some(_)) => vec![Cause::Failure],
        Trigger::Result(None) => vec![Cause::Success, Cause::Failure],
        Trigger::After(time) => vec![Cause::After(*time)],
    }
}
