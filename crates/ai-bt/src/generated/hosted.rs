//! The tick of a generated tree that calls the interpreter: for expressions, for halts, and for the rule of
//! a rarer node. The children of such a node are generated code again.

use alloc::{
    string::{String, ToString},
    sync::Arc,
};
use core::{any::Any, marker::PhantomData};

use ai_core::{
    Agent, Site,
    Status::{self, Running, Success},
    engine::{self, Engine, Host, Indexed, nested},
    generated::{Code, Kit, Memory, model, support},
};

use super::{Node, Ticking};
use crate::{
    CustomNode,
    model::{Kind, LeafNode},
    run::{DynRun, Hook, Program, Run, Step},
};

/// The generated code of a tree.
pub trait Nodes: Sized {
    /// What its engine calls.
    const HOOK: Hook = |run: &mut DynRun<'_>, node| Self::run(&mut Hosted::new(run), node);

    /// Ticks the root, or a child of a node that goes [by its rule](Hosted::by_rule). `None` is a skip.
    fn run<H: Host + ?Sized>(tick: &mut Hosted<'_, '_, Self, H>, node: usize) -> Option<Status>;

    /// As [`Code::tick`].
    #[inline(always)]
    fn tick_hosted<G>(memory: &mut Self::Memory, agent: &mut G, dt: u64) -> (Status, u64)
    where
        Self: Code,
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        let (engine, leaves) = (support::<Self>().engine(), support::<Self>().leaves());
        let program: &Program = (engine as &dyn Any).downcast_ref().expect("`build` has made it");
        memory.open(&program.layout, |words, mut store| {
            let (is_usual, unseen) = (program.is_usual_tick(&mut store), &mut ());
            let host = &mut leaves.host(agent, unseen, store);
            if !is_usual {
                return program.tick_dyn(words, host, dt);
            }
            let mut run = Run::new(program, words, host, dt);
            let status = Self::run(&mut Hosted::new(&mut run), 0);
            run.end_tick(status.unwrap_or(Success))
        })
    }
}

/// As [`Recipe::build`](ai_core::generated::Recipe::build).
pub fn build(text: &str, kit: Kit<'_>) -> Result<Arc<dyn Engine>, String> {
    let root: crate::Node<Indexed, Indexed> = model(text)?;
    let root = root.map(|own| kit.condition(own), |own| kit.action(own));
    let (mut rows, mut nests) = (nested::flatten(root).collect::<alloc::vec::Vec<_>>(), 0..);
    for (_, node) in &mut rows {
        match &mut node.kind {
            Kind::Leaf(LeafNode::Brain(inner)) => {
                kit.build_inner(nests.next().unwrap_or(0), inner)?
            }
            Kind::Custom(custom) => {
                let known =
                    kit.custom_nodes::<CustomNode>().iter().find(|&own| *own == *custom.definition);
                custom.definition.rule = known.and_then(|own| own.rule);
            }
            _ => {}
        }
    }
    let root = nested::nest(rows).expect("these are the rows of one tree");
    let program = Program::compile(root).and_then(|own| own.check_rules().map(|()| own));
    let program = program.map_err(|why| why.to_string())?;
    Ok(Arc::new(Program { generated: kit.hooks().copied(), ..program }))
}

pub struct Hosted<'r, 'a, K, H: ?Sized> {
    run: &'r mut Run<'a, H>,
    code: PhantomData<K>,
}

impl<'r, 'a, K: Nodes, H: Host + ?Sized> Hosted<'r, 'a, K, H> {
    #[inline(always)]
    fn new(run: &'r mut Run<'a, H>) -> Self {
        Self { run, code: PhantomData }
    }

    #[inline(always)]
    pub fn holds(&mut self, node: Node, condition: usize) -> bool {
        self.run.host.check(Site::Part(node.number), condition)
    }

    /// Whether the `expression` is true. `None` if it cannot be worked out.
    #[inline(always)]
    pub fn test(&mut self, node: Node, expression: usize) -> Option<bool> {
        let (variables, host) = (self.run.program.variables(), &mut *self.run.host);
        let quick = variables.quick_test(host.values(), expression);
        quick.or_else(|| variables.test(host.as_dyn(), Site::Part(node.number), expression))
    }

    /// Whether the listener `node`, whose `flag` this is, hears its event.
    #[inline(always)]
    pub fn hears(&mut self, node: Node, flag: usize) -> bool {
        self.run.host.values()[flag].is_set()
            && self.run.program.take_heard(self.run.host.as_dyn(), node.number, flag)
    }

    /// Runs the script of `node`, and gives `status` unless that fails.
    #[inline(always)]
    pub fn script(&mut self, node: Node, status: Status) -> Status {
        if self.run.run_script(node.number) { status } else { Status::Failure }
    }

    #[inline(always)]
    pub fn act(&mut self, node: Node, action: usize) -> Status {
        if self.is_held(node) {
            return self.stay(node);
        }
        let Run { host, words, left, .. } = &mut *self.run;
        let status = engine::run_action(*host, (node.number, action), (words, node.lane + 1), left);
        self.leave(node, status)
    }

    #[inline(always)]
    pub fn perform(&mut self, node: Node, action: usize) -> Status {
        self.run.host.perform(Site::Part(node.number), action);
        Success
    }

    /// Halts `node`, which is running.
    pub fn halt_all(&mut self, node: Node) {
        self.run.erased(|run| run.abort(node.number));
    }

    /// Halts the running branch of `priority`.
    pub fn halt_branch(&mut self, priority: Node) {
        let branch = self.running_child(priority.number);
        branch.into_iter().for_each(|own| self.run.erased(|run| run.abort(own)));
    }

    /// `node` has ended, so what is kept for it and all that runs below it end too.
    pub fn clear(&mut self, node: Node) {
        self.run.erased(|run| run.finish(node.number, Success));
    }

    /// The same if it has ended with this `outcome`, which is given back.
    pub fn clear_after<T: PartialEq<T> + From<Status>>(&mut self, node: Node, outcome: T) -> T {
        if outcome != Running.into() {
            self.clear(node);
        }
        outcome
    }

    /// Halts the actions in the lane of `top`, and keeps all else.
    pub fn suspend(&mut self, top: Node) {
        self.run.erased(|run| run.suspend_lane(top.number));
    }

    fn running_child(&self, node: usize) -> Option<usize> {
        self.run.program.child_towards(node, self.run.tip(node)?)
    }

    /// Ticks `node`, which cannot be skipped, by the interpreter's rule for it.
    #[inline(always)]
    pub fn by_rule(&mut self, node: Node) -> Status {
        self.by_rule_or_skip(node).unwrap_or(Success)
    }

    /// The same for any node.
    #[inline(never)]
    pub fn by_rule_or_skip(&mut self, place: Node) -> Option<Status> {
        let node = place.number;
        let mut step =
            self.running_child(node).map_or_else(|| self.run.turn_of_tip(node), Step::Child);
        loop {
            step = match step {
                Step::Child(child) => {
                    let (round, outcome) = (self.begin_round(place), K::run(self, child));
                    let took_no_time = self.took_no_time(round);
                    self.run.set_took_no_time(took_no_time);
                    match outcome {
                        Some(Running) => return Some(Running),
                        Some(status) => self.run.after_child(node, child, status),
                        None => self.run.erased(|run| run.after_skip(node, child)),
                    }
                }
                Step::Fork => {
                    self.run.fork_with(node, |run, child| K::run(&mut Hosted::new(run), child))
                }
                Step::Done(Running) => return Some(self.stay(place)),
                Step::Done(_) | Step::Skipped => {
                    self.run.finish(node, Success);
                    return if let Step::Done(status) = step { Some(status) } else { None };
                }
            };
        }
    }
}

impl<K, H: Host + ?Sized> Ticking for Hosted<'_, '_, K, H> {
    #[inline(always)]
    fn words(&mut self) -> &mut [u32] {
        self.run.words
    }

    #[inline(always)]
    fn left(&mut self) -> &mut u64 {
        &mut self.run.left
    }

    #[inline(always)]
    fn dt(&self) -> u64 {
        self.run.dt
    }

    #[inline(always)]
    fn may_go_round(&mut self, node: Node) -> bool {
        self.run.may_go_round(node.number)
    }

    #[inline(always)]
    fn is_held(&self, node: Node) -> bool {
        let run = &*self.run;
        run.is_hearing() || (run.has_clean_ups() && run.program.is_held(run.words, node.number))
    }
}
