//! The states that the nodes become, and the occasions on which each has transitions.

use std::{collections::HashMap, time::Duration};

use ai_bt::Abort;
use ai_core::{
    Inner,
    data::{Operand, Value, Var},
    text::Leaf,
};
use ai_fsm::model::{Stack, Trigger};

use super::{
    Cooling, Refusal, Style,
    decision::{Decision, Deed, Guard, Move},
    nodes::{End, Nodes, Role},
    walk::{Origin, Point, Walk},
};
use crate::convert::names::{Namer, spelt};

/// The chart itself.
pub const ROOT: usize = 0;

/// How much a state's name matters, when two states become one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    #[default]
    None,
    /// It says what the state is for.
    Purpose,
    Action,
    /// The author gave it.
    Given,
}

/// The transitions of one state for one trigger.
#[derive(Clone, PartialEq)]
pub struct Arrow {
    pub trigger: Trigger<String>,
    /// Whether they win over those of the states inside it.
    pub is_any: bool,
    pub decision: Decision,
}

/// A state of the chart.
#[derive(Default)]
pub struct Draft {
    pub name: (Naming, String),
    pub parent: usize,
    pub children: Vec<usize>,
    pub initial: Option<usize>,
    pub is_parallel: bool,
    /// Whether the agent can be in it and in none of its children.
    pub is_leaf: bool,
    /// Whether the stack needs it, even if it does nothing.
    pub is_frame: bool,
    /// If it only makes a decision, whether another state may make that in its place.
    pub only_decides: Option<bool>,
    pub action: Option<Leaf>,
    pub brain: Option<Inner<Leaf, Leaf>>,
    pub on_exit: Vec<Deed>,
    pub arrows: Vec<Arrow>,
    /// What its own polled transitions make sure of, for the states inside it.
    pub facts: Vec<(Guard, bool)>,
}

impl Draft {
    /// Whether it matters that it is left and entered again.
    pub fn keeps_something(&self) -> bool {
        let is_timed = |own: &Arrow| matches!(own.trigger, Trigger::After(_));
        self.is_parallel || !self.on_exit.is_empty() || self.arrows.iter().any(is_timed)
    }
}

/// A variable that the conversion makes for a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Memory {
    /// Its child has started in this tick. Like the next, it is false at the start of each tick.
    JustStarted,
    /// A script has run in this tick, so guards must wait for the next. It is the root's.
    ScriptRan,
    Rounds,
    NextChild,
    Result,
    CoolingDown,
    Successes,
    Failures,
    Ended,
}

pub struct Layout<'a> {
    pub nodes: &'a Nodes,
    pub style: Style,
    cooling: Cooling,
    pub drafts: Vec<Draft>,
    /// For each node, the state that its parent gives it, and its own state inside that.
    pub slots: Vec<usize>,
    pub homes: Vec<usize>,
    /// The states that only decide, each for a point at which a tick or a walk stops.
    pub stops: HashMap<(Point, Origin), usize>,
    /// Those of them that have no transitions yet.
    pub waiting: Vec<(Point, Origin, usize)>,
    pub variables: Vec<((usize, Memory), String)>,
    namer: Namer,
}

impl<'a> Layout<'a> {
    pub fn new(nodes: &'a Nodes, (style, cooling): (Style, Cooling), namer: Namer) -> Self {
        let (slots, homes) = (vec![ROOT; nodes.len()], vec![ROOT; nodes.len()]);
        let (stops, waiting, variables) = Default::default();
        let mut layout = Self {
            nodes,
            style,
            cooling,
            drafts: vec![Draft::default()],
            slots,
            homes,
            stops,
            waiting,
            variables,
            namer,
        };
        let cooldowns: Vec<_> = (0..nodes.len())
            .filter_map(|own| {
                if let Role::Cooldown(time) = nodes[own].role { Some((own, time)) } else { None }
            })
            .collect();
        let top = if cooldowns.is_empty() {
            ROOT
        } else {
            layout.add(ROOT, (Naming::Purpose, "Running"))
        };
        layout.drafts[top].is_parallel = top != ROOT;
        layout.place(0, top);
        cooldowns.into_iter().for_each(|(node, time)| layout.add_cooldown(node, time, top));
        layout
    }

    pub fn add(&mut self, parent: usize, (naming, name): (Naming, &str)) -> usize {
        let draft = self.drafts.len();
        self.drafts[parent].children.push(draft);
        self.drafts.push(Draft { name: (naming, name.into()), parent, ..Draft::default() });
        draft
    }

    /// `draft`, its parent, and so on up to the chart.
    pub fn ancestry(&self, draft: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(draft), |&own| (own != ROOT).then(|| self.drafts[own].parent))
    }

    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        self.ancestry(inner).any(|own| own == outer)
    }

    /// What `node` is called, or else the first action or named node below it.
    pub fn label(&self, node: usize) -> String {
        let label = |own: usize| match (&self.nodes[own].role, self.nodes[own].name.as_str()) {
            (Role::Action(action), "") => Some(action.name().into()),
            (_, name) => (!name.is_empty()).then(|| name.into()),
        };
        self.nodes.family(node).into_iter().find_map(label).unwrap_or_else(|| "Waiting".into())
    }

    pub fn variable(&mut self, node: usize, memory: Memory) -> String {
        if let Some((_, name)) = self.variables.iter().find(|own| own.0 == (node, memory)) {
            return name.clone();
        }
        let words = [
            "just started",
            "script ran",
            "rounds",
            "next child",
            "result",
            "cooling down",
            "successes",
            "failures",
            "ended",
        ];
        let owner = if memory == Memory::ScriptRan {
            String::new()
        } else {
            self.label(node).to_lowercase()
        };
        let name = self.namer.unique(&format!("{owner} {}", words[memory as usize]));
        self.variables.push_mut(((node, memory), name)).1.clone()
    }

    /// Makes the states of `node` and all below it.
    fn place(&mut self, node: usize, parent: usize) {
        let (item, label) = (&self.nodes[node], self.label(node));
        let is_region = self.drafts[parent].is_parallel;
        let slot = self.add(
            parent,
            (
                if is_region { Naming::Purpose } else { Naming::None },
                &format!("{label} {}", if is_region { "region" } else { "branch" }),
            ),
        );
        let name = match &item.role {
            _ if !item.name.is_empty() => (Naming::Given, item.name.clone()),
            Role::Action(_) => (Naming::Action, label),
            Role::Brain(inner) => {
                (Naming::Action, inner.file.split('.').next().unwrap_or_default().into())
            }
            Role::Wait(time) => {
                (Naming::Action, if time.is_some() { "Wait" } else { "Idle" }.into())
            }
            Role::AwaitEvent(event, _) => (Naming::Action, format!("Await {event}")),
            Role::Branch(guard, own, _) if own_aborts(*own) => {
                (Naming::Purpose, format!("While {}", spelt(guard)))
            }
            Role::Timeout(..) => (Naming::Purpose, format!("{label} in time")),
            Role::Parallel { .. } => (Naming::Purpose, "Together".into()),
            _ => (Naming::None, format!("{label} part")),
        };
        let home = self.add(slot, (name.0, &name.1));
        (self.slots[node], self.homes[node]) = (slot, home);
        if let Role::Cooldown(time) = item.role {
            let flag = self.variable(node, Memory::CoolingDown);
            let send = (self.cooling == Cooling::Event).then(|| Deed::Send(end_of(&flag), time));
            self.drafts[home]
                .on_exit
                .extend([Deed::Set(flag, Value::Bool(true))].into_iter().chain(send));
        }
        let draft = &mut self.drafts[home];
        draft.is_leaf = matches!(
            item.role,
            Role::Action(_) | Role::Brain(_) | Role::Wait(_) | Role::AwaitEvent(..)
        );
        match &item.role {
            Role::Action(action) => draft.action = Some(action.clone()),
            Role::Brain(inner) => draft.brain = Some((**inner).clone()),
            Role::Finally(action) => draft.on_exit.push(Deed::Perform(action.clone())),
            Role::Parallel { .. } => draft.is_parallel = true,
            Role::Interrupt => {
                (draft.is_frame, draft.name) =
                    (true, draft.name.clone().max((Naming::None, "Interruptible".into())))
            }
            _ => {}
        }
        // The branches below one that can abort them lie in a state of their own, which has its guard.
        let mut level = home;
        for &child in &item.children {
            self.place(child, level);
            if let (Role::Priority, Role::Branch(guard, Abort::Lower | Abort::Both, event)) =
                (&item.role, &self.nodes[child].role)
            {
                level = self.add(
                    level,
                    (
                        Naming::Purpose,
                        &format!("Unless {}", event.clone().unwrap_or_else(|| spelt(guard))),
                    ),
                );
            }
        }
    }

    /// A cooldown runs whatever else does, so it has a region of its own.
    fn add_cooldown(&mut self, node: usize, time: Duration, top: usize) {
        let (label, flag) = (self.label(node), self.variable(node, Memory::CoolingDown));
        let region = self.add(top, (Naming::Purpose, &format!("{label} cooldown")));
        if self.cooling == Cooling::Event {
            let trigger = Trigger::Events(vec![end_of(&flag)]);
            let deeds = vec![Deed::Set(flag, Value::Bool(false))];
            let decision = Decision::Go(Move { deeds, ..Move::default() });
            self.drafts[region].is_leaf = true;
            return self.drafts[region].arrows.push(Arrow { trigger, is_any: false, decision });
        }
        let [ready, cooling] = ["ready", "cooling down"]
            .map(|own| self.add(region, (Naming::Given, &format!("{label} {own}"))));
        let go =
            |target, deeds| Decision::Go(Move { deeds, target: Some(target), ..Move::default() });
        let starts = Decision::branch(
            Var::<bool>::named(&flag).holds(),
            go(cooling, Vec::new()),
            Decision::STAY,
        );
        let ends = go(ready, vec![Deed::Set(flag, Value::Bool(false))]);
        for (state, trigger, decision) in
            [(ready, Trigger::Polled, starts), (cooling, Trigger::After(time), ends)]
        {
            self.drafts[state].is_leaf = true;
            self.drafts[state].arrows.push(Arrow { trigger, is_any: false, decision });
        }
    }

    /// Gives every state its transitions.
    pub fn connect(&mut self) -> Result<(), Refusal> {
        let top = self.drafts[self.slots[0]].parent;
        let start = self.stop(
            Point::Start(0),
            if self.style == Style::Polled { Origin::NextTick } else { Origin::FirstTick },
        );
        self.drafts[if top == ROOT { ROOT } else { self.slots[0] }].initial = Some(start);
        let nodes = self.nodes.family(0);
        nodes.iter().for_each(|&node| self.mark_timer(node));
        nodes.into_iter().try_for_each(|node| self.connect_node(node))?;
        while let Some((point, origin, draft)) = self.waiting.pop() {
            let decision = Walk::new(self, draft, origin).resume(point)?;
            // A timer of no length decides when its region has its turn, and once in a tick.
            let is_timed = match origin {
                Origin::FirstTick | Origin::OwnTurn => true,
                Origin::NextTick => {
                    self.style == Style::Literal
                        || self.nodes.waits_its_turn(point.node())
                        || !decision.variables().is_empty()
                }
                _ => false,
            };
            let trigger = if is_timed { Trigger::After(Duration::ZERO) } else { Trigger::Polled };
            self.drafts[draft].arrows.push(Arrow { trigger, is_any: false, decision });
        }
        Ok(())
    }

    /// A walk must know which states have timers before those have their transitions.
    fn mark_timer(&mut self, node: usize) {
        if let Role::Timeout(time, _) | Role::Wait(Some(time)) = self.nodes[node].role {
            self.drafts[self.homes[node]].arrows.push(Arrow {
                trigger: Trigger::After(time),
                is_any: false,
                decision: Decision::STAY,
            });
        }
    }

    /// The state in which the chart is while it has yet to go on from `point`.
    pub fn stop(&mut self, point: Point, origin: Origin) -> usize {
        if let Some(&draft) = self.stops.get(&(point, origin)) {
            return draft;
        }
        let (node, label) = (point.node(), self.label(point.node()));
        let name = match point {
            Point::Start(0) => "Start".into(),
            Point::Start(_) | Point::Enter(_) => format!("Before {label}"),
            Point::Done(_, end) => {
                format!("{label} {}", ["succeeded", "failed", "skipped"][end as usize])
            }
        };
        let draft = self.add(self.slots[node], (Naming::None, &name));
        (self.drafts[draft].is_leaf, self.drafts[draft].only_decides) =
            (true, Some(origin != Origin::FirstTick));
        if !matches!(point, Point::Done(..)) {
            self.drafts[self.slots[node]].children.rotate_right(1);
        }
        self.stops.insert((point, origin), draft);
        self.waiting.push((point, origin, draft));
        draft
    }

    fn connect_node(&mut self, node: usize) -> Result<(), Refusal> {
        let (nodes, home) = (self.nodes, self.homes[node]);
        let (item, last) = (&nodes[node], nodes[node].children.last().copied().unwrap_or(node));
        let done = |end| move |walk: &mut Walk<'_, '_>| walk.go_on(Point::Done(node, end));
        match &item.role {
            Role::Action(_) | Role::Brain(_) => {
                self.arrow(home, Trigger::Success, &done(End::Success))?;
                self.arrow(home, Trigger::Failure, &done(End::Failure))?;
            }
            Role::Wait(Some(time)) | Role::Timeout(time, _) => {
                let end = if let Role::Timeout(_, end) = item.role { end } else { End::Success };
                let origin = if time.is_zero() { Origin::OwnTurn } else { Origin::Timer(node) };
                self.drafts[home].arrows[0].decision =
                    Walk::new(self, home, origin).go_on(Point::Done(node, end))?;
            }
            Role::AwaitEvent(event, guard) => {
                self.abort(home, (guard, Some(event)), &done(End::Success))?
            }
            Role::Reactive(_) if item.children.len() > 1 => {
                self.arrow(home, Trigger::Polled, &|walk| walk.check_again(node))?;
                let tests = item.children.iter().map_while(|&own| {
                    if let Role::Test(guard) = &nodes[own].role { Some(guard) } else { None }
                });
                let holds = matches!(item.role, Role::Reactive(End::Success));
                self.drafts[home]
                    .facts
                    .extend(tests.take(item.children.len() - 1).map(|own| (own.clone(), holds)));
                if let Some((guard, holds)) =
                    self.drafts[home].facts.first().filter(|_| item.name.is_empty())
                {
                    self.drafts[home].name = (
                        Naming::Purpose,
                        format!("{} {}", if *holds { "While" } else { "Unless" }, spelt(guard)),
                    );
                }
            }
            Role::Switch(guards) => {
                for (place, &child) in item
                    .children
                    .iter()
                    .enumerate()
                    .filter(|own| guards[own.0].constant() != Some(false))
                {
                    let others =
                        guards[..place].iter().fold(Guard::always(), |all, own| all & !own.clone());
                    self.abort(
                        self.slots[child],
                        (&!(others & guards[place].clone()), None),
                        &|walk| walk.go_on(Point::Enter(node)),
                    )?;
                }
            }
            Role::Priority => {
                for pair in item.children.windows(2) {
                    if let Role::Branch(guard, Abort::Lower | Abort::Both, event) =
                        &nodes[pair[0]].role
                    {
                        let level = self.drafts[self.slots[pair[1]]].parent;
                        self.abort(level, (guard, event.as_ref()), &|walk| {
                            walk.go_on(Point::Enter(pair[0]))
                        })?;
                    }
                }
            }
            Role::Branch(guard, abort, _)
                if own_aborts(*abort)
                    && let Some(parent) = item.parent =>
            {
                let is_handler = matches!(nodes[parent].role, Role::Interrupt);
                let leave = |walk: &mut Walk<'_, '_>| {
                    if is_handler { Ok(walk.pop(false)) } else { walk.go_on(Point::Enter(parent)) }
                };
                self.abort(home, (&!guard.clone(), None), &leave)?;
            }
            Role::Interrupt
                if let Role::Branch(guard, _, event) = &nodes[item.children[0]].role =>
            {
                let (handler, body) = (item.children[0], self.slots[last]);
                self.drafts[self.slots[handler]].is_frame = true;
                self.drafts[body].name = (
                    Naming::Purpose,
                    format!("Unless {}", event.clone().unwrap_or_else(|| spelt(guard))),
                );
                self.abort(body, (guard, event.as_ref()), &|walk| {
                    walk.with_stack(Stack::Push).go_on(Point::Enter(handler))
                })?;
            }
            Role::Guarded(guard, gives, true) => {
                self.abort(home, (&!guard.clone(), None), &|walk| walk.give(node, *gives))?
            }
            Role::Parallel { .. } => {
                for &child in &item.children {
                    let origin =
                        if nodes.waits_its_turn(child) { Origin::OwnTurn } else { Origin::AtOnce };
                    self.drafts[self.slots[child]].initial =
                        Some(self.stop(Point::Start(child), origin));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Has `draft` be left when the guard holds, or when the event comes and it holds.
    fn abort(
        &mut self,
        draft: usize,
        (guard, event): (&Guard, Option<&String>),
        then: Then<'_>,
    ) -> Result<(), Refusal> {
        if let Some(event) = event {
            return self.arrow(draft, Trigger::Events(vec![event.clone()]), &|walk| {
                walk.branch(guard, then, &|_| Ok(Decision::STAY))
            });
        }
        self.arrow(draft, Trigger::Polled, &|walk| {
            walk.branch(guard, then, &|_| Ok(Decision::STAY))
        })?;
        self.drafts[draft].facts.push((guard.clone(), false));
        Ok(())
    }

    fn arrow(
        &mut self,
        draft: usize,
        trigger: Trigger<String>,
        walk: Then<'_>,
    ) -> Result<(), Refusal> {
        let origin = match trigger {
            Trigger::Polled => Origin::Abort,
            Trigger::Events(_) => Origin::Event,
            _ => Origin::Result,
        };
        let mut decision = walk(&mut Walk::new(self, draft, origin))?;
        // A tree reads its guards before its scripts run, and a chart would read them again after.
        let is_the_trees = |name: &&str| self.variables.iter().all(|own| own.1 != **name);
        let has_scripts =
            self.nodes.iter().any(|own| matches!(own.role, Role::Script(_) | Role::After(..)));
        if origin == Origin::Abort && has_scripts && decision.variables().iter().any(is_the_trees) {
            let has_run = Var::<bool>::named(self.variable(0, Memory::ScriptRan)).holds();
            decision = Decision::branch(has_run, Decision::STAY, decision);
        }
        self.drafts[draft].arrows.push(Arrow {
            trigger,
            is_any: origin != Origin::Result,
            decision,
        });
        Ok(())
    }
}

/// What follows on a walk.
pub type Then<'a> = &'a dyn Fn(&mut Walk<'_, '_>) -> Result<Decision, Refusal>;

fn own_aborts(abort: Abort) -> bool {
    matches!(abort, Abort::Own | Abort::Both)
}

/// The event that ends the cooldown whose variable is `flag`.
fn end_of(flag: &str) -> String {
    format!("{flag}_ends")
}
