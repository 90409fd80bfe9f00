//! Following a tree from one point until an action or a wait starts, along every way that its guards allow.

use ai_bt::{
    Abort,
    model::{Ending, Outcome},
};
use ai_core::{
    Site,
    data::{Data, Expr, Operand, Value, Var},
};
use ai_fsm::model::Stack;

use super::{
    Refusal, Style,
    decision::{Decision, Deed, Guard, Knowledge, Move, variables_in},
    layout::{Layout, Memory, Naming, Then},
    nodes::{End, Role},
};

/// Once a decision has this many ways, the rest of each is left to a state of its own.
const MOST_WAYS: usize = 8;
/// Likewise once a way has passed this many nodes, so that the walk never recurses deeply.
const LONGEST_WAY: usize = 100;

/// A moment in a tick of the tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    /// The node's parent starts it.
    Start(usize),
    /// It decides what to do.
    Enter(usize),
    Done(usize, End),
}

impl Point {
    pub fn node(self) -> usize {
        let (Self::Start(node) | Self::Enter(node) | Self::Done(node, _)) = self;
        node
    }
}

/// When a walk begins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    /// At the start of a tick, in a state that has waited for that.
    NextTick,
    /// The same in the first tick, and not when the chart starts.
    FirstTick,
    /// At the start of a tick, by a guard that aborts what runs.
    Abort,
    Event,
    /// When an action ends.
    Result,
    /// When the time of this node is up.
    Timer(usize),
    /// As soon as another walk has stopped.
    AtOnce,
    /// After that, when its region has its turn.
    OwnTurn,
}

/// What one way of a walk has come to so far.
#[derive(Clone, Default)]
struct Way {
    deeds: Vec<Deed>,
    known: Knowledge,
    stack: Option<Stack>,
    length: usize,
    /// The chains that it has entered, and in which every child so far was skipped.
    only_skips: Vec<usize>,
}

pub struct Walk<'a, 'b> {
    layout: &'a mut Layout<'b>,
    /// The state that it begins in.
    source: usize,
    origin: Origin,
    way: Way,
    ways: usize,
    /// The last child of a reactive node whose others are being checked. That child goes on where it is.
    running: Option<usize>,
}

type Decided = Result<Decision, Refusal>;

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(layout: &'a mut Layout<'b>, source: usize, origin: Origin) -> Self {
        let mut way = Way::default();
        let outer = layout
            .ancestry(source)
            .skip(usize::from(origin == Origin::Abort))
            .filter(|_| origin != Origin::Event);
        outer
            .flat_map(|own| &layout.drafts[own].facts)
            .for_each(|(guard, value)| way.known.learn(guard, *value));
        way.known.forget_variables();
        let mut walk = Self { layout, source, origin, way, ways: 1, running: None };
        if let Origin::Timer(node) = origin {
            let nodes = walk.layout.nodes;
            nodes
                .ancestry(node)
                .filter(|&own| nodes.is_paced(own))
                .for_each(|own| walk.set(own, Memory::JustStarted, false));
        }
        walk
    }

    pub fn with_stack(&mut self, stack: Stack) -> &mut Self {
        self.way.stack = Some(stack);
        self
    }

    /// Goes on from `point`, unless that must wait for its region's turn.
    pub fn go_on(&mut self, point: Point) -> Decided {
        let is_early =
            self.origin == Origin::Abort && self.layout.nodes.waits_its_turn(point.node());
        if is_early { Ok(self.stop(point, Origin::OwnTurn)) } else { self.resume(point) }
    }

    pub fn resume(&mut self, point: Point) -> Decided {
        self.way.length += 1;
        let is_large = self.ways > MOST_WAYS || self.way.length > LONGEST_WAY;
        match point {
            Point::Start(node) if self.running == Some(node) => Ok(self.arrive(None, false)),
            _ if is_large && self.running.is_none() => Ok(self.stop(point, Origin::AtOnce)),
            Point::Start(node) => {
                let nodes = self.layout.nodes;
                nodes[node]
                    .parent
                    .filter(|&own| nodes.is_paced(own))
                    .into_iter()
                    .for_each(|own| self.set(own, Memory::JustStarted, true));
                self.enter(node)
            }
            Point::Enter(node) => self.enter(node),
            Point::Done(node, end) => self.done(node, end),
        }
    }

    fn arrive(&self, target: Option<usize>, next_tick: bool) -> Decision {
        Decision::Go(Move {
            deeds: self.way.deeds.clone(),
            target,
            next_tick,
            stack: self.way.stack,
        })
    }

    /// Ends in a state that goes on from `point`.
    fn stop(&mut self, point: Point, origin: Origin) -> Decision {
        let is_early = self.origin == Origin::Abort
            && origin == Origin::AtOnce
            && self.layout.nodes.waits_its_turn(point.node());
        let target = self.layout.stop(point, if is_early { Origin::OwnTurn } else { origin });
        self.arrive(Some(target), origin == Origin::NextTick)
    }

    pub fn pop(&mut self, next_tick: bool) -> Decision {
        self.with_stack(Stack::Pop).arrive(None, next_tick)
    }

    pub fn branch(&mut self, guard: &Guard, then: Then<'_>, or_else: Then<'_>) -> Decided {
        let rest = match self.way.known.simplify(guard) {
            Ok(holds) => return if holds { then(self) } else { or_else(self) },
            Err(rest) => rest,
        };
        self.ways += 1;
        let before = self.way.clone();
        self.way.known.learn(&rest, true);
        let then = then(self)?;
        self.way = before;
        self.way.known.learn(&rest, false);
        Ok(Decision::branch(rest, then, or_else(self)?))
    }

    /// Starts the first of `options` whose guard holds. If none does, `node` fails.
    fn first_of(&mut self, node: usize, options: &[(Guard, Point)]) -> Decided {
        let Some(((guard, point), rest)) = options.split_first() else {
            return self.resume(Point::Done(node, End::Failure));
        };
        self.branch(guard, &|walk| walk.resume(*point), &|walk| walk.first_of(node, rest))
    }

    fn set(&mut self, node: usize, memory: Memory, value: impl Data) {
        let name = self.layout.variable(node, memory);
        self.way.deeds.retain(
            |own| !matches!(own, Deed::Set(other, _) | Deed::Count(other) if *other == name),
        );
        self.way.deeds.push(Deed::Set(name, value.to_value()));
    }

    /// The value of a variable if it is known, and else what this way has added to it.
    fn value(&mut self, node: usize, memory: Memory) -> (String, Result<f64, f64>) {
        let name = self.layout.variable(node, memory);
        let is_new_tick =
            matches!(self.origin, Origin::NextTick | Origin::FirstTick | Origin::Abort);
        let before = if memory == Memory::JustStarted && is_new_tick { Ok(0.0) } else { Err(0.0) };
        let value = self.way.deeds.iter().fold(before, |value, deed| match deed {
            Deed::Set(own, new) if *own == name => Ok(new.as_number().unwrap_or(0.0)),
            Deed::Count(own) if *own == name => value.map(|own| own + 1.0).map_err(|own| own + 1.0),
            _ => value,
        });
        (name, value)
    }

    /// The guard that holds if a variable has reached `least`.
    fn reaches(&mut self, (node, memory): (usize, Memory), least: usize) -> Guard {
        let (name, value) = self.value(node, memory);
        let variable = Var::<Value>::named(name);
        match value.map(|own| own >= least as f64).map_err(|added| least as f64 - added) {
            Ok(true) | Err(..=0.0) => Guard::always(),
            Ok(false) => Guard::Any(Vec::new()),
            Err(_) if matches!(memory, Memory::JustStarted | Memory::CoolingDown) => {
                variable.holds()
            }
            Err(least) => variable.at_least(least),
        }
    }

    /// Does `last` if this makes `times`, and otherwise counts it and does `more`.
    fn count(
        &mut self,
        counter: (usize, Memory),
        times: usize,
        [last, more]: [Then<'_>; 2],
    ) -> Decided {
        if times <= 1 {
            return last(self);
        }
        let is_last = self.reaches(counter, times - 1);
        self.branch(&is_last, last, &|walk| {
            match walk.value(counter.0, counter.1) {
                (_, Ok(known)) => walk.set(counter.0, counter.1, known + 1.0),
                (name, Err(_)) => walk.way.deeds.push(Deed::Count(name)),
            }
            more(walk)
        })
    }

    fn run_script(&mut self, script: &Expr<ai_core::text::Leaf>) {
        self.way.deeds.push(Deed::Script(script.clone()));
        self.way.known.forget_variables();
        self.set(0, Memory::ScriptRan, true);
    }

    /// The tick of the reactive `node` while its last child runs.
    pub fn check_again(&mut self, node: usize) -> Decided {
        let children = &self.layout.nodes[node].children;
        self.running = children.last().copied();
        self.resume(Point::Start(children[0]))
    }

    /// `node` gives this in place of its child.
    pub fn give(&mut self, node: usize, outcome: Outcome) -> Decided {
        match End::of(outcome) {
            Some(end) => self.go_on(Point::Done(node, end)),
            None => Ok(self.stop(Point::Enter(node), Origin::NextTick)),
        }
    }

    /// Whether a transition cannot enter `node`: it would not leave it first, or would read what it writes.
    fn must_stop_before(&self, node: usize) -> bool {
        let (nodes, home) = (self.layout.nodes, self.layout.homes[node]);
        let reads = |own: &usize| match &nodes[*own].role {
            Role::Test(guard) | Role::Guarded(guard, ..) | Role::Branch(guard, ..) => {
                variables_in(guard).next().is_some()
            }
            role => matches!(role, Role::Switch(_)),
        };
        let deciders =
            if let Role::Priority = nodes[node].role { &nodes[node].children[..] } else { &[node] };
        let has_written = self.way.deeds.iter().any(|own| matches!(own, Deed::Script(_)));
        let draft = &self.layout.drafts[home];
        (has_written && deciders.iter().any(reads))
            || (!draft.is_leaf
                && draft.keeps_something()
                && self.layout.contains(home, self.source))
    }

    fn enter(&mut self, node: usize) -> Decided {
        if self.must_stop_before(node) {
            return Ok(self.stop(Point::Enter(node), Origin::AtOnce));
        }
        let nodes = self.layout.nodes;
        let (children, home) = (&nodes[node].children, self.layout.homes[node]);
        let done = |end| move |walk: &mut Walk<'_, '_>| walk.resume(Point::Done(node, end));
        let start = |walk: &mut Walk<'_, '_>| walk.resume(Point::Start(children[0]));
        let start_last = || Point::Start(children[children.len() - 1]);
        match &nodes[node].role {
            Role::Test(guard) => self.branch(guard, &done(End::Success), &done(End::Failure)),
            Role::Action(_) | Role::Brain(_) | Role::Wait(_) | Role::AwaitEvent(..) => {
                Ok(self.arrive(Some(home), false))
            }
            Role::Perform(action) => {
                self.way.deeds.push(Deed::Perform(action.clone()));
                done(End::Success)(self)
            }
            Role::Script(script) => {
                self.run_script(script);
                done(End::Success)(self)
            }
            Role::Chain { remembers: true, .. } => {
                let options = (0..children.len()).rev().map(|place| {
                    (self.reaches((node, Memory::NextChild), place), Point::Start(children[place]))
                });
                let options: Vec<_> = options.collect();
                self.first_of(node, &options)
            }
            // The state's own transitions check the other children, so they would do so a second time.
            Role::Reactive(_)
                if children[..children.len() - 1].iter().any(|&own| nodes.has_effects(own)) =>
            {
                Ok(self.stop(start_last(), Origin::AtOnce))
            }
            Role::Chain { .. } | Role::Reactive(_) => {
                self.way.only_skips.push(node);
                start(self)
            }
            Role::Switch(guards) => {
                let options: Vec<_> = guards
                    .iter()
                    .cloned()
                    .zip(children.iter().map(|&own| Point::Start(own)))
                    .collect();
                self.first_of(node, &options)
            }
            Role::Priority if self.may_start_last(node) => {
                Ok(self.stop(start_last(), Origin::AtOnce))
            }
            Role::Priority => {
                let option = |&child: &usize| match &nodes[child].role {
                    Role::Branch(guard, _, None) => Some((guard.clone(), Point::Enter(child))),
                    _ => None,
                };
                self.first_of(node, &children.iter().filter_map(option).collect::<Vec<_>>())
            }
            // The body must be there to be pushed, and a timer must run even if the child waits.
            Role::Interrupt | Role::Timeout(..) => {
                let origin = if self.layout.style == Style::Literal {
                    Origin::OwnTurn
                } else {
                    Origin::AtOnce
                };
                Ok(self.stop(start_last(), origin))
            }
            Role::Loop { on: Some(on), times: Some(0), .. } => done(*on)(self),
            Role::Loop { times: Some(2..), .. } => {
                self.set(node, Memory::Rounds, 0);
                start(self)
            }
            Role::Cooldown(_) => {
                let is_cooling = self.reaches((node, Memory::CoolingDown), 1);
                self.branch(&is_cooling, &done(End::Failure), &start)
            }
            Role::RunOnce { then_skip } => {
                let [has_run, has_failed] =
                    [1, 2].map(|least| self.reaches((node, Memory::Result), least));
                let again = |walk: &mut Walk<'_, '_>| match then_skip {
                    true => done(End::Skipped)(walk),
                    false => walk.branch(&has_failed, &done(End::Failure), &done(End::Success)),
                };
                self.branch(&has_run, &again, &start)
            }
            Role::Guarded(guard, gives, _) => {
                self.branch(guard, &start, &|walk| walk.give(node, *gives))
            }
            Role::Parallel { .. } => {
                [Memory::Successes, Memory::Failures, Memory::Ended]
                    .into_iter()
                    .for_each(|own| self.set(node, own, 0));
                Ok(self.arrive(Some(home), false))
            }
            _ => start(self),
        }
    }

    /// Whether the guards of the priority `node` choose as it would, if the chart starts in its last branch.
    fn may_start_last(&self, node: usize) -> bool {
        let nodes = self.layout.nodes;
        let Some((&last, others)) = nodes[node].children.split_last() else { return false };
        let takes_over = |&own: &usize| matches!(&nodes[own].role, Role::Branch(guard, Abort::Lower | Abort::Both, _) if variables_in(guard).next().is_none());
        self.layout.style != Style::Literal
            && matches!(&nodes[last].role, Role::Branch(guard, _, None) if guard.is_always())
            && others.iter().all(takes_over)
            && !nodes.waits_its_turn(node)
            && !nodes.ancestry(node).any(|own| nodes.is_paced(own))
    }

    fn done(&mut self, node: usize, end: End) -> Decided {
        let nodes = self.layout.nodes;
        let Some(parent) = nodes[node].parent else {
            return Ok(self.stop(Point::Start(0), Origin::NextTick));
        };
        let (children, place) = (&nodes[parent].children, nodes.place(node));
        let next = children.get(place + 1).copied();
        let up = |end| move |walk: &mut Walk<'_, '_>| walk.resume(Point::Done(parent, end));
        let is_inside = self.layout.contains(self.layout.homes[parent], self.source);
        match &nodes[parent].role {
            Role::Chain { on, .. } | Role::Reactive(on) if end == *on || end == End::Skipped => {
                if end != End::Skipped {
                    self.way.only_skips.retain(|&own| own != parent);
                }
                if let Role::Chain { remembers: true, .. } = nodes[parent].role {
                    self.set(parent, Memory::NextChild, next.map_or(0, |_| place + 1));
                }
                let is_skipped = end == End::Skipped
                    && (self.way.only_skips.contains(&parent) || children.len() == 1);
                match next {
                    Some(next) if nodes.is_paced(parent) && end != End::Skipped => {
                        self.after_pause(parent, next)
                    }
                    Some(next) => self.resume(Point::Start(next)),
                    None => up(if is_skipped { End::Skipped } else { *on })(self),
                }
            }
            Role::Reactive(_)
                if self.running.is_some_and(|own| nodes[own].parent == Some(parent)) =>
            {
                let running = self.running.take();
                let decision = self.go_on(Point::Done(parent, end));
                self.running = running;
                decision
            }
            Role::Parallel { .. } if end == End::Skipped => Err(Refusal {
                site: Site::Part(node),
                why: "it can be skipped, and a region cannot".into(),
            }),
            Role::Interrupt if place == 0 && self.way.stack.is_some() => {
                Ok(self.stop(Point::Done(node, end), Origin::AtOnce))
            }
            Role::Interrupt if place == 0 => Ok(self.pop(end != End::Skipped)),
            Role::Finally(_)
                if is_inside
                    && self.way.deeds.iter().any(|own| matches!(own, Deed::Perform(_))) =>
            {
                Ok(self.stop(Point::Done(node, end), Origin::AtOnce))
            }
            Role::Finally(action) => {
                self.way.deeds.extend((!is_inside).then(|| Deed::Perform(action.clone())));
                up(end)(self)
            }
            _ if end == End::Skipped => up(end)(self),
            Role::IfElse
                if place == 0
                    && let Some(&child) = children.get(1 + end as usize) =>
            {
                self.resume(Point::Start(child))
            }
            Role::TryCatch => match (next, end) {
                (None, _) => up(End::Failure)(self),
                (Some(_), End::Failure) => self.resume(Point::Start(children[children.len() - 1])),
                (Some(_), _) if place + 2 == children.len() => up(End::Success)(self),
                (Some(next), _) => self.resume(Point::Start(next)),
            },
            Role::Loop { on, is_paced: false, .. } if on.is_none_or(|on| on == end) => {
                Ok(self.stop(Point::Start(node), Origin::NextTick))
            }
            Role::Loop { on, times, .. } if *on == Some(end) => {
                // The chart takes a return to the same state for a ring, unless a polled variable has changed.
                let is_polled = matches!(self.origin, Origin::AtOnce | Origin::Event);
                if nodes.is_paced(parent)
                    && self.value(parent, Memory::JustStarted).1.is_err()
                    && !is_polled
                {
                    return Ok(self.stop(Point::Done(node, end), Origin::AtOnce));
                }
                let again = |walk: &mut Walk<'_, '_>| walk.after_pause(parent, node);
                match times {
                    Some(times) => {
                        self.count((parent, Memory::Rounds), *times as usize, [&up(end), &again])
                    }
                    None => again(self),
                }
            }
            Role::Map(ends) => up(ends[end as usize])(self),
            Role::Cooldown(_) => {
                self.set(parent, Memory::CoolingDown, true);
                up(end)(self)
            }
            Role::RunOnce { .. } => {
                self.set(parent, Memory::Result, 1 + end as usize);
                up(end)(self)
            }
            Role::After(ending, script) => {
                if *ending == Ending::Finish
                    || (*ending == Ending::Success) == (end == End::Success)
                {
                    self.run_script(script);
                }
                up(end)(self)
            }
            Role::Parallel { .. } => self.region_done(node, parent, end),
            _ => up(end)(self),
        }
    }

    /// Starts `next`: in the next tick if the last child of `parent` has taken no time, and otherwise now.
    fn after_pause(&mut self, parent: usize, next: usize) -> Decided {
        let took_no_time = self.reaches((parent, Memory::JustStarted), 1);
        self.branch(
            &took_no_time,
            &|walk| Ok(walk.stop(Point::Start(next), Origin::NextTick)),
            &|walk| walk.resume(Point::Start(next)),
        )
    }

    fn region_done(&mut self, node: usize, parent: usize, end: End) -> Decided {
        let nodes = self.layout.nodes;
        let Role::Parallel { successes, failures, waits_for_all } = nodes[parent].role else {
            unreachable!("it is a region")
        };
        let up = |end| move |walk: &mut Walk<'_, '_>| walk.resume(Point::Done(parent, end));
        let rest = |walk: &mut Walk<'_, '_>| {
            let layout = &mut *walk.layout;
            let name = (Naming::Purpose, format!("{} ended", layout.label(node)));
            let known = layout.drafts[layout.slots[node]]
                .children
                .iter()
                .copied()
                .find(|&own| layout.drafts[own].name == name);
            let draft = known.unwrap_or_else(|| layout.add(layout.slots[node], (name.0, &name.1)));
            layout.drafts[draft].is_leaf = true;
            Ok(walk.arrive(Some(draft), false))
        };
        if !waits_for_all {
            let (counter, needed) = if end == End::Success {
                (Memory::Successes, successes)
            } else {
                (Memory::Failures, failures)
            };
            return self.count((parent, counter), needed, [&up(end), &rest]);
        } else if end == End::Failure {
            let name = self.layout.variable(parent, Memory::Failures);
            self.way.deeds.push(Deed::Count(name));
        }
        let finish = |walk: &mut Walk<'_, '_>| {
            let has_failed = walk.reaches((parent, Memory::Failures), failures);
            walk.branch(&has_failed, &up(End::Failure), &up(End::Success))
        };
        self.count((parent, Memory::Ended), successes, [&finish, &rest])
    }
}
