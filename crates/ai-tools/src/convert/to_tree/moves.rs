//! The nodes that take one transition: its exits, its own effects, the new modes, and its entries.

use ai_bt::{check, fail, force_success, if_else, perform, script, sequence, succeed};
use ai_core::{
    Site,
    data::{Expr, Operand, Operator, Value},
    text::Leaf,
};
use ai_fsm::{
    Name,
    model::{Effect, Kind, Stack},
};

use super::{
    Guard, Node, Refusal,
    states::{Edge, Purpose, ROOT, States},
};

type Effects = [Effect<Leaf, Name, Expr<Leaf>>];

/// `steps` as one node. Scripts that follow each other become one.
pub fn in_order(steps: impl IntoIterator<Item = Node>) -> Node {
    use ai_bt::model::{Chain, Kind, Scripted};
    let mut all: Vec<Node> = Vec::new();
    for mut step in steps {
        let is_plain = step.kind == Kind::Chain(Chain::Sequence) && step.name.is_empty();
        for step in if is_plain { std::mem::take(&mut step.children) } else { vec![step] } {
            match (all.last_mut().map(|own| &mut own.kind), &step.kind) {
                (
                    Some(Kind::Scripted(Scripted::Script(last))),
                    Kind::Scripted(Scripted::Script(next)),
                ) => {
                    *last = statements(next).into_iter().fold(last.clone(), Expr::then);
                }
                _ if step == succeed() => {}
                _ => all.push(step),
            }
        }
    }
    match all.len() {
        0 => succeed(),
        1 => all.remove(0),
        _ => sequence(all),
    }
}

fn statements(script: &Expr<Leaf>) -> Vec<Expr<Leaf>> {
    if script.operator() == Some(Operator::Statements) {
        script.operands().into()
    } else {
        vec![script.clone()]
    }
}

/// `node` if `guard` holds. It succeeds either way.
pub fn only_if(guard: Guard, node: Node) -> Node {
    if guard.is_always() || node == succeed() {
        node
    } else {
        force_success(in_order([check(guard), node]))
    }
}

pub fn effects(all: &Effects, site: Site) -> Result<Node, Refusal> {
    let effect = |own: &Effect<Leaf, Name, Expr<Leaf>>| match own {
        Effect::Perform(action) => Ok(perform(action.clone())),
        // A chart's `=` gives a variable its first value too.
        Effect::Script(own) => {
            Ok(in_order(statements(own).into_iter().map(|own| match own.operator() {
                Some(Operator::Assign) => {
                    script(Expr::apply(Operator::Create, own.operands().to_vec()))
                }
                _ => script(own),
            })))
        }
        Effect::Block(body) => effects(body, site),
        Effect::If(branches) => {
            branches.iter().rev().try_fold(succeed(), |or_else, (test, body)| {
                let (test, then) = (test.clone().holds(), effects(body, site)?);
                Ok(if test.is_always() || or_else == succeed() {
                    only_if(test, then)
                } else {
                    if_else(check(test), then, or_else)
                })
            })
        }
        Effect::Log(_) | Effect::LogValue(..) => {
            Err(Refusal { site, why: "a tree cannot log".into() })
        }
        Effect::ForEach { .. } => {
            Err(Refusal { site, why: "a tree cannot go through a list within one tick".into() })
        }
        _ => Err(Refusal { site, why: "a tree cannot raise, send or cancel an event".into() }),
    };
    Ok(in_order(all.iter().map(effect).collect::<Result<Vec<_>, _>>()?))
}

impl States<'_> {
    /// Takes `edge` where `known` is active. It succeeds if the lane is to go on in this tick.
    pub fn take(&self, number: usize, known: usize) -> Result<Node, Refusal> {
        let edge @ Edge { transition, source, targets, .. } = &self.edges[number];
        let own = effects(&transition.effects, Site::Edge(number))?;
        let Some(domain) = edge.domain else { return Ok(own) };
        let (lane, stack, known) = (
            self.lane_inside(domain),
            transition.options.stack,
            if self.contains(*source, known) { known } else { *source },
        );
        let (mode, mut steps) = (|| self.variable(lane, Purpose::Mode), Vec::new());
        let is_counted = edge.is_in_ring && self.modes(lane).len() > 1;
        if is_counted {
            let start = || self.variable(lane, Purpose::RingStart);
            steps.push(script(start().set(Expr::apply(
                Operator::Choose,
                [start().equals("").into(), mode().get(), start().get()],
            ))));
        }
        steps.extend(self.exits(domain, known)?);
        steps.push(own);

        let pushed = |domain| self.variable(domain, Purpose::Pushed);
        let mut stacks: Vec<_> = self
            .edges
            .iter()
            .filter(|own| own.transition.options.stack == Some(Stack::Push))
            .filter_map(|own| own.domain)
            .collect();
        stacks.dedup();
        let is_any = transition.options.any || *source == ROOT;
        let is_dropped = |&own: &usize| {
            stack != Some(Stack::Push)
                && self.contains(domain, own)
                && (own != domain || (is_any && stack.is_none()))
        };
        steps.extend(stacks.into_iter().filter(is_dropped).map(|own| script(pushed(own).set(""))));
        let entries = self.enter_inside(domain, targets)?;
        steps.push(match stack {
            Some(Stack::Push) => in_order([script(pushed(domain).set(mode())), entries]),
            Some(Stack::Pop) => {
                let back = in_order([
                    script(mode().set(pushed(domain)).then(pushed(domain).set(""))),
                    self.entry_effects_inside(domain)?,
                ]);
                if targets.is_empty() {
                    back
                } else {
                    if_else(check(pushed(domain).equals("")), entries, back)
                }
            }
            None => entries,
        });

        let rests = transition.options.next_tick || (edge.is_in_ring && !is_counted);
        steps.extend(
            is_counted.then(|| check(mode().differs_from(self.variable(lane, Purpose::RingStart)))),
        );
        steps.extend(rests.then(fail));
        Ok(in_order(steps))
    }

    /// Leaves the states inside `domain`, of which `known` is active.
    fn exits(&self, domain: usize, known: usize) -> Result<Vec<Node>, Refusal> {
        let may_be_active = |&own: &usize| {
            let common = self.ancestry(own).find(|&at| self.contains(at, known)).unwrap_or(ROOT);
            common == own || common == known || self.all[common].state.kind == Kind::Parallel
        };
        let mut steps = Vec::new();
        for state in self.inside(domain).into_iter().skip(1).rev().filter(may_be_active) {
            let records = self.all[state].histories.iter().map(|&own| self.record(own));
            let own = in_order(
                records.chain([effects(&self.all[state].state.on_exit, Site::Part(state))?]),
            );
            steps.extend((own != succeed()).then(|| only_if(self.is_active(state, known), own)));
        }
        Ok(steps)
    }

    /// Notes where `history` is to lead. A shallow one leads to the first mode of the child that is active.
    fn record(&self, history: usize) -> Node {
        let parent = self.all[history].parent;
        let lane = self.lane_inside(parent);
        let nested = self.all[parent].children.iter().filter(|&&own| {
            !self.is_mode(own) && self.all[history].state.kind == Kind::History { deep: false }
        });
        let mode = nested.fold(self.variable(lane, Purpose::Mode).get(), |or_else, &child| {
            let first = self.value(self.first_mode(child)).into();
            Expr::apply(
                Operator::Choose,
                [self.among(lane, &|own| self.contains(child, own)).into(), first, or_else],
            )
        });
        script(self.variable(history, Purpose::History).set(mode))
    }

    /// The mode that `state` begins in, or that a history leads to at first.
    pub fn first_mode(&self, state: usize) -> usize {
        let item = &self.all[state];
        let is_history = matches!(item.state.kind, Kind::History { .. });
        match item
            .state
            .initial
            .first()
            .map(|own| self.named(own))
            .or(item.children.first().copied())
        {
            Some(first) if is_history || !self.is_mode(state) => {
                let outermost = self
                    .ancestry(first)
                    .take_while(|&own| own != if is_history { item.parent } else { state })
                    .filter(|&own| self.is_mode(own))
                    .last();
                outermost
                    .filter(|&own| !self.all[self.all[own].parent].histories.contains(&own))
                    .unwrap_or_else(|| self.first_mode(first))
            }
            _ => state,
        }
    }

    /// Enters the states inside the active `state`: those on the way to `targets`, and else its initial ones.
    pub fn enter_inside(&self, state: usize, targets: &[usize]) -> Result<Node, Refusal> {
        let item = &self.all[state];
        if let Some(&history) = item.histories.iter().find(|own| targets.contains(own)) {
            let mode = self
                .variable(self.lane_inside(state), Purpose::Mode)
                .set(self.variable(history, Purpose::History));
            return Ok(in_order([script(mode), self.entry_effects_inside(state)?]));
        } else if !targets.iter().any(|&own| own != state && self.contains(state, own))
            && !item.state.initial.is_empty()
        {
            return self.enter_inside(
                state,
                &item.state.initial.iter().map(|own| self.named(own)).collect::<Vec<_>>(),
            );
        }
        let is_entered = |&&child: &&usize| {
            item.state.kind == Kind::Parallel
                || targets.iter().any(|&own| self.contains(child, own))
        };
        let mut steps = Vec::new();
        for &child in item.children.iter().filter(is_entered) {
            let lane = self.all[child].lane;
            let is_named = self.is_mode(child) && self.modes(lane).len() > 1;
            steps.extend(
                is_named.then(|| script(self.variable(lane, Purpose::Mode).set(self.value(child)))),
            );
            steps.push(effects(&self.all[child].state.on_enter, Site::Part(child))?);
            steps.push(self.enter_inside(child, targets)?);
        }
        Ok(in_order(steps))
    }

    /// The entry effects of the states inside `state` that its modes have just come back to.
    fn entry_effects_inside(&self, state: usize) -> Result<Node, Refusal> {
        let step = |own: usize| {
            let node = effects(&self.all[own].state.on_enter, Site::Part(own))?;
            Ok(if node == succeed() { node } else { only_if(self.is_active(own, state), node) })
        };
        Ok(in_order(
            self.inside(state).into_iter().skip(1).map(step).collect::<Result<Vec<_>, _>>()?,
        ))
    }

    /// What a variable of the conversion's starts as.
    pub fn first_value(&self, (owner, purpose): (usize, Purpose)) -> Value {
        match purpose {
            Purpose::Mode if owner % 2 == 0 => self.value(self.first_mode(owner / 2)),
            Purpose::Mode => {
                let first = self.named(&self.all[owner / 2].state.initial[0]);
                let mode = self.modes(owner).into_iter().find(|&own| self.contains(own, first));
                self.value(mode.unwrap_or_else(|| self.first_mode(first)))
            }
            Purpose::History => self.value(self.first_mode(owner)),
            Purpose::Pushed | Purpose::Left | Purpose::RingStart => Value::text(""),
        }
    }
}
