//! The leaves of a lowered tree, and what they do when bonsai ticks them.

use core::ops::Range;

use ai_core::{
    Agent, Observer,
    Status::{self, Failure, Running, Success},
};

use super::lower::Lowering;
use crate::{
    kind::Kind,
    program::Program,
    run::{Run, Step, Visit},
};

/// Each carries the node that it works for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hook {
    Leaf(usize),
    /// Succeeds and starts the node. While steering, fails if the agent is not inside it.
    Begin(usize),
    /// While steering, stands in for a node that the agent is past.
    Skip(usize),
    /// The node has finished: halts what still runs below it.
    End(usize, Status),
    /// Succeeds if this child is the one that its parent chose.
    IsChosen(usize),
    /// Runs beside a priority's branch, and ends their race when a guard aborts it.
    Watch(usize),
    /// Succeeds if the node has chosen another child, and fails if it has finished.
    Again(usize),
    Outcome(usize),
    Open(usize),
    /// Runs beside a fork's child. Mutes it if it is not its turn, and resets it after a halt.
    Admit(usize),
    Close(usize),
}

/// What the hooks of one node pass to each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Memo {
    /// `None` while the node waits for the next tick.
    step: Option<Step>,
    visit: Option<Visit>,
    /// Whether bonsai may hold progress for this child of a fork.
    started: bool,
}

/// One tick of a lowered tree.
pub(super) struct Ticking<'a, G: Agent, O> {
    pub run: Run<'a, G, O>,
    pub memos: &'a mut [Memo],
    /// bonsai ticks every child of a `Race`. Hooks of these nodes do nothing, so nothing moves.
    pub muted: Range<usize>,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Ticking<'_, G, O> {
    pub fn answer(&mut self, hook: Hook) -> Status {
        let program = self.run.program;
        if self.muted.contains(&hook.owner(program)) {
            return Running;
        }
        match hook {
            Hook::Leaf(node) => {
                let resumed = self.run.tip(node) == Some(node);
                let step = if resumed { self.run.resume(node) } else { self.begin(node) };
                let Step::Done(status) = step else { unreachable!("a leaf has no child") };
                self.stand(node, status)
            }
            Hook::Begin(node) => {
                self.memos[node].step = Some(self.begin(node));
                Success
            }
            Hook::End(node, status) => self.stand(node, status),
            Hook::IsChosen(child) => is_chosen(program, self.memos, child),
            Hook::Watch(priority) => {
                let Some(Step::Child(branch)) = self.memos[priority].step else { return Running };
                let choice = self.run.tip(branch).and_then(|_| self.run.challenge(branch));
                let Some((_, choice)) = choice else { return Running };
                self.memos[priority].step = Some(choice);
                Failure
            }
            Hook::Again(node) => match self.memos[node].step {
                None => {
                    self.run.clear_tip(node);
                    self.memos[node].step = Some(self.run.resume(node));
                    Success
                }
                Some(Step::Done(Running)) => {
                    self.memos[node].step = None;
                    self.stand(node, Running)
                }
                Some(step) => matches!(step, Step::Child(_)).into(),
            },
            Hook::Outcome(node) => (self.memos[node].step == Some(Step::Done(Success))).into(),
            Hook::Open(node) => {
                let (visit, step) = self.run.open(node);
                (self.memos[node].visit, self.memos[node].step) = (Some(visit), Some(step));
                Running
            }
            Hook::Admit(child) => self.admit(child),
            Hook::Close(node) => {
                self.catch_up(node, usize::MAX);
                let Memo { visit: Some(visit), step: Some(step), .. } = self.memos[node] else {
                    unreachable!("a fork is opened before it is closed")
                };
                match self.run.close(&visit, step) {
                    Running => self.stand(node, Running),
                    status => status,
                }
            }
            Hook::Skip(_) => unreachable!("only steering skips"),
        }
    }

    fn begin(&mut self, node: usize) -> Step {
        self.run.start(node..=node);
        self.run.begin(node)
    }

    /// Records where `node` stands, and tells its parent if it has finished.
    fn stand(&mut self, node: usize, status: Status) -> Status {
        let program = self.run.program;
        if status == Running {
            program.set_tip(self.run.words, node);
            return Running;
        }
        self.run.finish(node, status);
        let parent = program.ops[node].parent;
        match program.lowering(parent) {
            _ if node == 0 => {}
            Lowering::Switch => self.memos[parent].step = Some(self.run.next(parent, node, status)),
            Lowering::Fork => {
                self.memos[node].started = false;
                self.report(parent, node, status);
            }
            Lowering::Leaf | Lowering::Native => {}
        }
        status
    }

    fn admit(&mut self, child: usize) -> Status {
        let op = &self.run.program.ops[child];
        self.catch_up(op.parent, child);
        let its_turn = self.memos[op.parent].step == Some(Step::Child(child));
        self.muted = if its_turn { 0..0 } else { child..op.end };
        if !its_turn {
            return Running;
        }
        let was_halted = self.memos[child].started && self.run.tip(child).is_none();
        self.memos[child].started = !was_halted;
        if was_halted { Success } else { Running }
    }

    /// If bonsai has gone past the child whose turn it was, that child is still running.
    fn catch_up(&mut self, fork: usize, reached: usize) {
        if let Some(Step::Child(child)) = self.memos[fork].step
            && child < reached
        {
            self.report(fork, child, Running);
        }
    }

    fn report(&mut self, fork: usize, child: usize, status: Status) {
        let memo = &mut self.memos[fork];
        memo.step = memo.visit.as_mut().map(|visit| self.run.after(fork, visit, child, status));
    }
}

/// The answer to `hook` in the silent tick that leads a fresh bonsai tree to the tips in `words`.
pub(super) fn steer<C, A>(
    program: &Program<C, A>,
    words: &[u32],
    memos: &mut [Memo],
    hook: Hook,
) -> Status {
    let holds_tip = |node: usize| {
        program.tip(words, node).is_some_and(|tip| (node..program.ops[node].end).contains(&tip))
    };
    // A lane that is not under way stays at its first hook.
    if program.tip(words, hook.owner(program)).is_none() {
        return Running;
    }
    match hook {
        Hook::Leaf(node) if holds_tip(node) => Running,
        Hook::Leaf(node) | Hook::Skip(node) => match program.ops[program.ops[node].parent].kind {
            Kind::Chain { on } => on,
            _ => program.next_sibling(node).is_some_and(holds_tip).into(),
        },
        Hook::Begin(node) => {
            if holds_tip(node) && program.lowering(node) == Lowering::Switch {
                memos[node].step = program.children(node).find(|&c| holds_tip(c)).map(Step::Child);
            }
            holds_tip(node).into()
        }
        Hook::IsChosen(child) => is_chosen(program, memos, child),
        Hook::Admit(child) => {
            memos[child].started = holds_tip(child);
            Running
        }
        _ => Running,
    }
}

fn is_chosen<C, A>(program: &Program<C, A>, memos: &[Memo], child: usize) -> Status {
    (memos[program.ops[child].parent].step == Some(Step::Child(child))).into()
}

impl Hook {
    fn owner<C, A>(self, program: &Program<C, A>) -> usize {
        use Hook::*;
        match self {
            IsChosen(child) | Admit(child) => program.ops[child].parent,
            Leaf(node)
            | Begin(node)
            | Skip(node)
            | End(node, _)
            | Watch(node)
            | Again(node)
            | Outcome(node)
            | Open(node)
            | Close(node) => node,
        }
    }
}
