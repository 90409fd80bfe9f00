//! The leaves of a lowered tree, and what they do when bonsai ticks them. None of them chooses a
//! child: they read guards, keep clocks and counts, and report starts, ends and halts.

use core::ops::Range;

use ai_core::{
    Status::{self, Failure, Running, Success},
    engine::Host,
};

use super::hooks::Hook;
use crate::{
    nodes::spec::Flow,
    run::{FAILED, ForkTick, IDLE, Program, Run, SUCCEEDED, Step},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Leaf {
    /// The whole turn of a node with no children.
    Turn,
    /// Reports that the node starts. While [restoring](restore), fails if the agent is not in it.
    Begin,
    /// While restoring, stands in for a node that the agent is past.
    Skip,
    /// Reports that the node has finished, and halts what still runs below it.
    End(Status),

    /// Reads a branch's guard, unless the watch has just read it.
    Guard,
    /// Whether a branch is under way.
    IsRunning,
    /// Running until a priority has a branch under way. From then on it fails, to let the watch on.
    BeginWatch,
    /// Whether the watch has just read a guard that holds.
    AnyGuardHeld,
    HaltBranch,
    /// Running until a branch has finished, and then its result.
    BranchResult,

    /// Counts a round, and succeeds if that makes this many.
    CountRound(u32),
    /// Running until this many rounds have been counted.
    HasCounted(u32),
    TookTime,
    /// Whether the tick is still within its limit of rounds.
    MayGoRound,
    /// Running once, and then success.
    NextTick,

    /// Notes the time that is left when a fork is reached.
    OpenLanes,
    /// Gives a child of the fork all of that time.
    ShareTime,
    /// Winds a timeout's clock, and fails when its time is up.
    Deadline,
    /// Records that the fork is still running.
    CloseLanes,

    Hook(Hook),
}

/// What the leaves of one node pass to each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Memo {
    /// The value of a branch's guard, while its priority watches and chooses.
    guard: Option<bool>,
    /// How a priority's branch ended, or what the rules of a hooked node last said.
    pub step: Option<Step>,
    pub fork: Option<ForkTick>,
    /// Whether bonsai may hold progress for this child of a hooked fork.
    pub started: bool,
}

/// One tick of a lowered tree.
pub(super) struct Ticking<'a> {
    pub run: Run<'a, dyn Host + 'a>,
    pub memos: &'a mut [Memo],
    pub is_hooked: &'a [bool],
    /// bonsai ticks every child of a `Race`. The leaves of these nodes do nothing, so nothing moves.
    pub muted: Range<usize>,
}

impl Ticking<'_> {
    pub fn answer(&mut self, node: usize, leaf: Leaf) -> Status {
        let (program, run, memos) = (self.run.program, &mut self.run, &mut *self.memos);
        let op = &program.ops[node];
        match leaf {
            _ if self.muted.contains(&node) => Running,
            Leaf::Turn => {
                if run.tip(node) != Some(node) {
                    run.start(node..=node);
                }
                let Step::Done(status) = run.turn(node) else { unreachable!("it has no child") };
                self.stand(node, status)
            }
            Leaf::Begin => {
                match run.tip(node) == Some(node) {
                    // It was restored between two rounds, or has to start again after a patch.
                    true => *run.lane_word(node) = IDLE,
                    false => run.start(node..=node),
                }
                memos[node].step = self.is_hooked[node].then(|| run.turn(node));
                program.children(node).for_each(|child| memos[child].guard = None);
                Success
            }
            Leaf::Skip => unreachable!("only restoring skips"),
            Leaf::End(status) => {
                if let Some(fork) = memos[node].fork.filter(|_| !self.is_hooked[node]) {
                    let ended = if status == Success { fork.succeeded } else { fork.failed };
                    run.end_fork(&fork, status, ended.left);
                    run.close_fork(&fork);
                }
                self.stand(node, status)
            }

            Leaf::Guard => (*memos[node].guard.get_or_insert_with(|| run.holds(node))).into(),
            Leaf::IsRunning => holds_tip(program, run.words, node).into(),
            Leaf::BeginWatch if run.tip(node).is_none() => Running,
            Leaf::BeginWatch => {
                program.children(node).for_each(|branch| memos[branch].guard = None);
                Failure
            }
            Leaf::AnyGuardHeld => {
                program.children(node).any(|branch| memos[branch].guard == Some(true)).into()
            }
            Leaf::HaltBranch => {
                let running =
                    program.children(node).find(|&own| holds_tip(program, run.words, own));
                running.into_iter().for_each(|branch| run.abort(branch));
                Success
            }
            Leaf::BranchResult => {
                if let Some(Step::Done(status)) = memos[node].step {
                    status
                } else {
                    Running
                }
            }

            Leaf::CountRound(times) => run.is_last_round(node, times).into(),
            Leaf::HasCounted(times) => {
                if *run.word(node) >= times {
                    Success
                } else {
                    Running
                }
            }
            Leaf::TookTime => (!run.took_no_time(node + 1)).into(),
            Leaf::MayGoRound => run.may_go_round(node).into(),
            Leaf::NextTick if run.tip(node).is_none() => self.stand(node, Running),
            Leaf::NextTick => {
                *run.lane_word(node) = IDLE;
                Success
            }

            Leaf::OpenLanes => {
                memos[node].fork = Some(run.open_fork(node));
                Running
            }
            Leaf::ShareTime => {
                run.left = open(&mut memos[op.parent]).start;
                run.leave_lane();
                Running
            }
            Leaf::Deadline => {
                let fork = open(&mut memos[node]);
                run.left = fork.start;
                let is_up = run.time_is_up(node, op.time);
                fork.failed.left = run.left;
                if is_up { Failure } else { Running }
            }
            Leaf::CloseLanes => {
                run.close_fork(open(&mut memos[node]));
                self.stand(node, Running)
            }
            Leaf::Hook(hook) => self.hook(node, hook),
        }
    }

    /// Records where `node` stands, and how it ended if it has finished.
    pub fn stand(&mut self, node: usize, status: Status) -> Status {
        let (program, parent) = (self.run.program, self.run.program.ops[node].parent);
        if status == Running {
            program.set_tip(self.run.words, node);
            return Running;
        }
        self.run.finish(node, status);
        match program.ops[parent].flow {
            _ if node == 0 => {}
            _ if self.is_hooked[parent] => self.tell_rules(parent, node, status),
            Flow::Fork => self.run.count_child(open(&mut self.memos[parent]), node, status),
            _ => self.memos[parent].step = Some(Step::Done(status)),
        }
        status
    }
}

pub(super) fn open(memo: &mut Memo) -> &mut ForkTick {
    memo.fork.as_mut().expect("a fork's first leaf opens it")
}

fn holds_tip(program: &Program, words: &[u32], node: usize) -> bool {
    program.tip(words, node).is_some_and(|tip| program.contains(node, tip))
}

/// The answer to `leaf` in the silent tick that leads a fresh bonsai tree to the tips in `words`.
pub(super) fn restore(
    (program, is_hooked): (&Program, &[bool]),
    (words, memos): (&[u32], &mut [Memo]),
    (node, leaf): (usize, Leaf),
) -> Status {
    let (op, holds_tip) = (&program.ops[node], |node| holds_tip(program, words, node));
    let parent = &program.ops[op.parent];
    // A child that bonsai's own parallel node is done with.
    let is_done = matches!(words[op.lane], SUCCEEDED | FAILED) && !is_hooked[op.parent];
    match leaf {
        Leaf::Turn | Leaf::Skip if is_done => (words[op.lane] == SUCCEEDED).into(),
        Leaf::Begin if is_done => Failure,
        // A lane that is not under way stays at its first leaf.
        _ if program.tip(words, node).is_none() => Running,
        Leaf::Turn if holds_tip(node) => Running,
        Leaf::Begin if program.tip(words, node) == Some(node) && op.flow != Flow::Fork => Running,
        Leaf::Turn | Leaf::Skip => match parent.flow {
            Flow::Chain(on) => on,
            // The test of an if-else.
            _ => program.next_sibling(node).is_some_and(holds_tip).into(),
        },
        Leaf::Begin => {
            memos[node].step = program.children(node).find(|&own| holds_tip(own)).map(Step::Child);
            holds_tip(node).into()
        }
        Leaf::Guard => holds_tip(node).into(),
        Leaf::Hook(Hook::Chose(child)) => holds_tip(child).into(),
        Leaf::AnyGuardHeld => Failure,
        Leaf::Hook(Hook::Admit(child)) => {
            memos[child].started = holds_tip(child);
            Running
        }
        _ => Running,
    }
}
