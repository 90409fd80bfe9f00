//! The nodes that run a lane, and those that run one of its modes.

use ai_bt::{
    Branch, act, check, during, fail, force_failure, force_success, forever, idle, if_else,
    keep_running,
    model::{LeafNode, Loop},
    on_event_if, once, otherwise, parallel, priority, race, reactive_sequence, retry, run_once,
    script, succeed, wait,
};
use ai_core::{
    Site,
    data::{Event, Expr, Operand, Term, Value, Var},
    text::Leaf,
};
use ai_fsm::model::{Kind, Test, Trigger};

use super::{
    Guard, Node, Refusal,
    moves::{effects, in_order, only_if},
    states::{Edge, Purpose, ROOT, States},
};

type Branches = Vec<Branch<Leaf, Leaf>>;

/// Goes round at once for as long as a branch succeeds.
fn settling(branches: Branches) -> Node {
    Node::new(Loop::RepeatAtOnce, [priority(branches)])
}

/// `work`, with `steps` before it in every tick.
fn after_steps(steps: Vec<Node>, work: Node) -> Node {
    if steps.is_empty() { work } else { reactive_sequence(steps.into_iter().chain([work])) }
}

impl States<'_> {
    pub fn tree(&self) -> Result<Node, Refusal> {
        let (mut constants, mut start) = (Vec::new(), Vec::new());
        for own in self
            .all
            .iter()
            .flat_map(|own| &own.state.variables)
            .filter(|own| !own.name.starts_with('$'))
        {
            let variable = Var::<Value>::named(&own.name);
            match own.start.as_ref().map(|own| (own, own.term())) {
                Some((_, Term::Value(value))) => constants.push((variable, value.clone())),
                Some((value, _)) => start.push(script(variable.set(value.clone()))),
                None => constants.push((variable, Value::Unset)),
            }
        }
        start.push(effects(&self.all[ROOT].state.on_enter, Site::Part(ROOT))?);
        // The modes start as they should, unless the way in has more to do or does not follow the defaults.
        let entry = self.enter_inside(ROOT, &[])?;
        let is_plain = |state: usize| {
            let own = self.all[state].state;
            own.on_enter.is_empty()
                && own.initial.iter().all(|first| self.all[self.named(first)].parent == state)
        };
        start.extend((!self.inside(ROOT).into_iter().all(is_plain)).then_some(entry));

        let work = after_steps(self.before_work(&[ROOT])?, self.lane(ROOT)?);
        let mut root = match in_order(start) {
            start if start == succeed() => work,
            start => ai_bt::sequence([force_success(run_once(start)), work]),
        };
        let made = self
            .variables
            .borrow()
            .clone()
            .into_iter()
            .map(|(purpose, name)| (Var::named(name), self.first_value(purpose)));
        for (variable, value) in constants.into_iter().chain(made) {
            root = if value.is_set() {
                root.starting(variable, value)
            } else {
                root.declare(variable)
            };
        }
        Ok(root)
    }

    /// The numbers of the transitions that are `wanted`, in the order in which a chart tries them.
    fn in_turn(&self, wanted: &dyn Fn(&Edge<'_>) -> bool) -> Vec<usize> {
        let mut all: Vec<_> =
            (0..self.edges.len()).filter(|&own| wanted(&self.edges[own])).collect();
        all.sort_by_key(|&own| {
            let Edge { transition, source, .. } = self.edges[own];
            let last_inside = self.inside(source).pop().unwrap_or(source);
            if transition.options.any || source == ROOT {
                (0, source, 0)
            } else {
                (1, last_inside, usize::MAX - source)
            }
        });
        all
    }

    fn is_polled(&self, edge: &Edge<'_>) -> bool {
        matches!(edge.transition.trigger, Trigger::Polled | Trigger::Done)
            || self.done_event(edge).is_some()
    }

    /// A branch for each polled or event transition that is `wanted`, where `known` is active.
    fn branches(
        &self,
        known: usize,
        wanted: &dyn Fn(&Edge<'_>) -> bool,
    ) -> Result<Branches, Refusal> {
        let mut branches = Vec::new();
        for number in self.in_turn(wanted) {
            let edge = &self.edges[number];
            if self.is_polled(edge) {
                branches.push(once(self.guard(edge, known), self.take(number, known)?));
            } else if let Trigger::Events(events) = &edge.transition.trigger {
                for event in events {
                    branches.push(on_event_if(
                        Event::<()>::named(event.as_str()),
                        self.guard(edge, known),
                        self.take(number, known)?,
                    ));
                }
            }
        }
        Ok(branches)
    }

    fn moves_in(&self, lane: usize, edge: &Edge<'_>) -> bool {
        edge.domain.is_some_and(|own| self.lane_inside(own) == lane)
    }

    /// It fails when it has no more to do in this tick.
    fn lane(&self, lane: usize) -> Result<Node, Refusal> {
        let (modes, owner) = (self.modes(lane), lane / 2);
        let has_ended = |own: usize| {
            matches!(self.all[own].state.kind, Kind::Final { .. }) && self.all[own].parent == ROOT
        };
        let (ends, modes): (Vec<_>, Vec<_>) = modes.into_iter().partition(|&own| has_ended(own));
        let work = |mode: usize| {
            let (guard, mut body) = (self.among(lane, &|own| own == mode), self.mode(mode)?);
            body.name = self.all[mode].name.into();
            Ok(if guard.is_always() { otherwise(body) } else { during(guard, body) })
        };
        let [ends, modes] =
            [ends, modes].map(|all| all.into_iter().map(work).collect::<Result<Branches, _>>());
        Ok(settling(
            [ends?, self.branches(owner, &|edge| self.moves_in(lane, edge))?, modes?].concat(),
        ))
    }

    /// What a chart does for these `lanes` before any of them works, and their priorities cannot do in time.
    fn before_work(&self, lanes: &[usize]) -> Result<Vec<Node>, Refusal> {
        let mut steps = Vec::new();
        for (place, &lane) in lanes.iter().enumerate() {
            let is_in_lane = |state: usize| self.all[state].lane == lane;
            if self.modes(lane).len() > 1
                && self.edges.iter().any(|own| own.is_in_ring && self.moves_in(lane, own))
            {
                steps.push(script(self.variable(lane, Purpose::RingStart).set("")));
            }
            let stays = |edge: &Edge<'_>| {
                edge.domain.is_none()
                    && edge.transition.options.stack.is_none()
                    && is_in_lane(edge.source)
            };
            let tested = self
                .edges
                .iter()
                .flat_map(|own| own.transition.guard.conditions())
                .filter_map(|own| if let Test::In(state) = own.0 { Some(state) } else { None });
            let is_watched = tested
                .chain(self.all.iter().filter_map(|own| own.state.gate.as_ref()))
                .any(|own| is_in_lane(self.named(own)));
            let polled = self.in_turn(&|edge| stays(edge) && self.is_polled(edge));
            let moves =
                self.branches(lane / 2, &|edge| self.moves_in(lane, edge) && self.is_polled(edge))?;
            let performs =
                |own: &Node| matches!(own.kind, ai_bt::model::Kind::Leaf(LeafNode::Perform(_)));
            let has_effects = lanes.len() > 1 && priority(moves.clone()).nodes().any(performs);
            if !moves.is_empty() && (!polled.is_empty() || has_effects || (place > 0 && is_watched))
            {
                steps.push(force_success(settling(moves)));
            }
            for number in polled {
                steps.push(only_if(
                    self.guard(&self.edges[number], lane / 2),
                    self.take(number, lane / 2)?,
                ));
            }
            let heard = self.branches(lane / 2, &|edge| stays(edge) && !self.is_polled(edge))?;
            steps.extend((!heard.is_empty()).then(|| force_success(priority(heard))));
        }
        Ok(steps)
    }

    /// Runs the mode `state`. It succeeds if a transition has led on and the tick is not over.
    fn mode(&self, state: usize) -> Result<Node, Refusal> {
        let item = &self.all[state];
        let timers = self.in_turn(&|edge| {
            edge.source == state && matches!(edge.transition.trigger, Trigger::After(_))
        });
        let results =
            [Trigger::Success, Trigger::Failure].map(|result| self.results(state, &result));
        let time = |number: usize| {
            if let Trigger::After(time) = self.edges[number].transition.trigger {
                time
            } else {
                Default::default()
            }
        };
        let action = item.state.action.clone().map(act).or(item
            .state
            .brain
            .clone()
            .map(|own| Node::new(LeafNode::Brain(own.into()), [])));
        match (&timers[..], action.clone()) {
            _ if !item.children.is_empty() => {}
            ([], None) => return Ok(idle()),
            ([], Some(action)) => {
                return self.work(action, &results, &|number| self.leave(number, state, false));
            }
            (&[only], action)
                if results.iter().all(Vec::is_empty)
                    && self.edges[only].domain.is_some()
                    && self.guard(&self.edges[only], state).is_always() =>
            {
                let timer = wait(time(only));
                return Ok(in_order([
                    action.into_iter().fold(timer, |timer, own| race([forever(own), timer])),
                    self.leave(only, state, false)?,
                ]));
            }
            _ => {}
        }

        // Its action, its lanes and its timers work side by side, until one of them has left it.
        let is_left = |edge: &Edge<'_>| {
            let is_at_work =
                !self.is_polled(edge) && !matches!(edge.transition.trigger, Trigger::Events(_));
            let is_inside = self.contains(state, edge.source) || self.contains(edge.source, state);
            is_at_work
                && is_inside
                && edge.domain.is_some_and(|own| own != state && self.contains(own, state))
        };
        let left = self.edges.iter().any(is_left).then(|| self.variable(state, Purpose::Left));
        let again = |part: Node| match &left {
            Some(left) => {
                keep_running(in_order([force_success(part), check(left.clone().equals(""))]))
            }
            None => forever(part),
        };
        let mut parts = Vec::new();
        parts.extend(
            action
                .map(|own| {
                    self.work(own, &results, &|number| self.leave(number, state, true)).map(again)
                })
                .transpose()?,
        );
        let lanes = self.lanes_in(state);
        for &lane in &lanes {
            let gate = self.all[lane / 2]
                .state
                .gate
                .as_ref()
                .filter(|_| lane % 2 == 0)
                .map(|own| self.is_active(self.named(own), state));
            parts.push(again(
                gate.into_iter()
                    .fold(self.lane(lane)?, |lane, gate| priority([during(gate, lane)])),
            ));
        }
        for number in timers {
            let guard = self.guard(&self.edges[number], state);
            let waits = (!guard.is_always()).then(|| retry(None, check(guard)));
            let ends = if self.edges[number].domain.is_some_and(|own| own != state) {
                fail()
            } else {
                idle()
            };
            parts.push(in_order(
                [wait(time(number))]
                    .into_iter()
                    .chain(waits)
                    .chain([force_success(self.leave(number, state, true)?), ends]),
            ));
        }
        let work = after_steps(
            self.before_work(&lanes)?,
            if parts.len() == 1 { parts.remove(0) } else { parallel(parts) },
        );
        Ok(match left {
            Some(left) => in_order([
                script(left.clone().set("")),
                force_success(work),
                check(left.equals("now")),
            ]),
            None => work,
        })
    }

    /// The transitions that may take this `result` of the action of `state`, with their guards.
    fn results(&self, state: usize, result: &Trigger<ai_fsm::Name>) -> Vec<(usize, Guard)> {
        let is_idle = |&own: &usize| {
            own == state
                || (self.all[own].state.action.is_none() && self.all[own].state.brain.is_none())
        };
        let takers: Vec<_> = self
            .ancestry(state)
            .take_while(is_idle)
            .filter(|_| {
                self.all[state].state.action.is_some() || self.all[state].state.brain.is_some()
            })
            .collect();
        let takes = |edge: &Edge<'_>| {
            takers.contains(&edge.source)
                && [result, &Trigger::Finish].contains(&&edge.transition.trigger)
        };
        self.in_turn(&takes)
            .into_iter()
            .map(|own| (own, self.guard(&self.edges[own], state)))
            .collect()
    }

    /// Runs `action` and takes its result. If no transition does, it starts again in the next tick.
    fn work(
        &self,
        action: Node,
        results: &[Vec<(usize, Guard)>; 2],
        leave: &dyn Fn(usize) -> Result<Node, Refusal>,
    ) -> Result<Node, Refusal> {
        let [success, failure] = results.each_ref().map(|all| {
            all.iter().rev().try_fold(fail(), |or_else, (number, guard)| {
                let then = leave(*number)?;
                Ok(match (guard.is_always(), or_else == fail()) {
                    (true, _) => then,
                    (_, true) => in_order([check(guard.clone()), then]),
                    _ => if_else(check(guard.clone()), then, or_else),
                })
            })
        });
        Ok(match (success?, failure?) {
            (success, failure) if success == fail() && failure == fail() => force_failure(action),
            (success, failure) if failure == fail() => in_order([action, success]),
            (success, failure) if success == failure => in_order([force_success(action), success]),
            (success, failure) => if_else(action, success, failure),
        })
    }

    /// Takes a transition from the work of `state`, and tells the modes that it leaves. `state` itself needs
    /// that only if it `has_parts`.
    fn leave(&self, number: usize, state: usize, has_parts: bool) -> Result<Node, Refusal> {
        let Some(domain) = self.edges[number].domain else {
            return Ok(in_order([self.take(number, state)?, fail()]));
        };
        let left =
            self.ancestry(state).take_while(|&own| own != domain).skip(usize::from(!has_parts));
        let left: Vec<_> = left.filter(|&own| self.is_mode(own)).collect();
        let Some((&outermost, others)) = left.split_last() else { return self.take(number, state) };
        let tell = |own, how: &str| script(self.variable(own, Purpose::Left).set(Expr::from(how)));
        let rests = others.iter().chain([&outermost]).map(|&own| tell(own, "rest"));
        Ok(in_order(rests.chain([self.take(number, state)?, tell(outermost, "now"), fail()])))
    }
}
