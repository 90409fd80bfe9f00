//! What becomes of each node of the old tree. This is worked out once, for all agents.

use alloc::{collections::BTreeSet, vec::Vec};
use core::mem::discriminant;

use ai_core::{
    Edit, LossKind, Shape,
    engine::{self, Host, Item, LeftBehind, Pairs},
};

use super::{
    likeness::Side,
    matching::{self, Matching},
};
use crate::{
    model::{Conditional, Ending, Kind},
    nodes::spec::{Flow, Memory, Role},
    run::{DynRun, Program},
};

pub(crate) struct Plan {
    pub old: Program,
    pub new: Program,
    pairs: Pairs,
    items: Vec<Item>,
    pub fates: Vec<Fate>,
    /// The old nodes that remember something while they do not run.
    pub lasting: Vec<usize>,
    /// The new cooldowns whose time comes from an expression.
    computed_cooldowns: Vec<usize>,
    /// The new nodes at whose end some memory of a custom node is forgotten.
    forgetful: Vec<usize>,
}

/// What becomes of one node of the old tree.
#[derive(Clone, Copy)]
pub(crate) struct Fate {
    /// The new node in which an agent who is in this one can be.
    pub place: Option<usize>,
    /// The new node that goes on with its memory, or with the marks of its finished children.
    pub memory: Option<usize>,
    /// The child of its parent's new node in which it, or what is left of it, now lies.
    pub heir: Option<usize>,
    pub has_new_settings: bool,
}

impl Plan {
    pub fn new(old: &Program, new: &Program) -> Self {
        let sides = [Side::new(old), Side::new(new)];
        let matching = matching::find(&sides[0], &sides[1]);
        let partners = &matching.pairs.new;
        let fate = |node: usize| {
            let (op, partner) = (&old.ops[node], partners[node]);
            let remembers_alike = |&other: &usize| match (&op.kind, &new.ops[other].kind) {
                (Kind::Parallel(one), Kind::Parallel(other)) => {
                    discriminant(one) == discriminant(other)
                }
                (Kind::Loop(one), Kind::Loop(kind)) if one.rounds().on != kind.rounds().on => false,
                (Kind::Parallel(_), _) => false,
                (one, other)
                    if discriminant(one) != discriminant(other) && op.memory != Memory::Nothing =>
                {
                    false
                }
                _ => op.memory == new.ops[other].memory,
            };
            let heir = partners[op.parent].filter(|_| node > 0).and_then(|parent| {
                (node..op.end).find_map(|inner| new.child_towards(parent, partners[inner]?))
            });
            Fate {
                place: partner.filter(|&other| is_own(&sides, &matching, node, other)),
                memory: partner.filter(remembers_alike),
                heir,
                has_new_settings: partner.is_none_or(|other| {
                    sides[0].traits[node].settings != sides[1].traits[other].settings
                }),
            }
        };
        let lasts = |&node: &usize| {
            matches!(
                old.ops[node].memory,
                Memory::Child | Memory::Result | Memory::Countdown | Memory::CleanUp
            )
        };
        let is_computed = |&node: &usize| {
            new.ops[node].memory == Memory::Countdown && !new.ops[node].settings.is_empty()
        };
        Self {
            computed_cooldowns: (0..new.ops.len()).filter(is_computed).collect(),
            forgetful: (0..new.ops.len()).filter(|&at| !new.ops[at].forgets.is_empty()).collect(),
            fates: (0..old.ops.len()).map(fate).collect(),
            lasting: (0..old.ops.len()).filter(lasts).collect(),
            items: old.items(),
            pairs: matching.pairs,
            old: old.clone(),
            new: new.clone(),
        }
    }

    /// Whether children of `fork`, which can be under way together, may come to share a lane.
    fn merges_lanes(&self, fork: usize) -> bool {
        let places =
            |child: usize| (child..self.old.ops[child].end).filter_map(|at| self.fates[at].place);
        let children: Vec<_> =
            self.old.children(fork).filter(|&child| places(child).next().is_some()).collect();
        let new_fork = self.fates[fork].place.filter(|&own| self.new.ops[own].flow == Flow::Fork);
        let mut lanes = BTreeSet::new();
        let has_own_lane = |&child: &usize| {
            let heir =
                self.fates[child].heir.filter(|&heir| new_fork.is_some() && lanes.insert(heir));
            heir.is_some_and(|heir| places(child).all(|place| self.new.contains(heir, place)))
        };
        children.len() > 1 && !children.iter().all(has_own_lane)
    }
}

/// Whether an agent who is in the old `node` is in a branch of its own in the new node `other`:
/// each ancestor of that is one that the agent was in, or is new and lets everyone in.
fn is_own([old, new]: &[Side<'_>; 2], matching: &Matching, node: usize, other: usize) -> bool {
    // Which outcome of its parent's test leads to a child.
    let arm = |side: &Side<'_>, child: usize| {
        let parent = side.program.ops[child].parent;
        let place = || side.program.children(parent).position(|own| own == child);
        side.traits[parent].tests.then(place).flatten().filter(|&place| place > 0)
    };
    let lets_in = |child: usize| {
        let parent = new.program.ops[child].parent;
        let traits = &new.traits[parent];
        if matches!(&new.program.ops[parent].kind, Kind::Loop(kind) if kind.rounds().times == Some(0))
        {
            return false;
        }
        let Some(was) = matching.pairs.old[parent] else {
            let has_guard =
                traits.role.is_some_and(|role| role != Role::Weight) && traits.entry != 0;
            let comes_after_test =
                traits.shape == Shape::Sequence && traits.entry != 0 && child != parent + 1;
            return !has_guard && !comes_after_test && arm(new, child).is_none();
        };
        let old_arm = || arm(old, old.program.child_towards(was, node)?);
        was != node
            && old.program.contains(was, node)
            && !matching.is_stand_in[parent]
            && arm(new, child).is_none_or(|to| old_arm() == Some(to))
    };
    new.program.path(other, 0).filter(|&at| at > 0).all(lets_in)
}

impl engine::Plan for Plan {
    fn partner(&self, part: usize) -> Option<usize> {
        *self.pairs.new.get(part)?
    }

    fn run_script(&self, part: usize, words: &mut [u32], host: &mut dyn Host) {
        DynRun::new(&self.old, words, host, 0).run_script(part);
    }

    fn parts(&self) -> &[Item] {
        &self.items
    }

    fn edits(&self) -> Vec<Edit> {
        self.pairs.edits(&self.items, &self.new.items())
    }

    fn risks(&self) -> Vec<(LossKind, usize)> {
        let (mut risks, mut may_clash) = (Vec::new(), 0..0);
        for (node, (op, fate)) in self.old.ops.iter().zip(&self.fates).enumerate() {
            if op.flow == Flow::Fork && !may_clash.contains(&node) && self.merges_lanes(node) {
                may_clash = node + 1..op.end;
            }
            let may_leave = fate.place.is_none() || may_clash.contains(&node);
            if let Kind::Conditional(Conditional::After(Ending::Halt, _)) = op.kind {
                risks.extend(may_leave.then_some((LossKind::Script, node)));
            } else if op.is_work() {
                risks.extend(may_leave.then_some((LossKind::Place, node)));
                let restarts = fate.place.is_some() && fate.has_new_settings;
                risks.extend(restarts.then_some((LossKind::Progress, node)));
            } else if op.memory != Memory::Nothing || matches!(op.kind, Kind::Parallel(_)) {
                let loses_its_child = op.memory == Memory::Child
                    && self
                        .old
                        .children(node)
                        .last()
                        .is_some_and(|last| self.fates[last].heir.is_none());
                let forgets = fate.memory.is_none() || loses_its_child;
                risks.extend(forgets.then_some((LossKind::Memory, node)));
            }
        }
        risks
    }

    fn carry(&self, old: &[u32], new: &mut [u32]) -> LeftBehind {
        self.carry_agent(old, new)
    }

    /// A node does nothing on entry. A cooldown that the patch began needs its time worked out, and
    /// a custom node that it ended must forget.
    fn arrive(&self, _: &[u32], new: &mut [u32], host: &mut dyn Host) {
        let goes_on = |node| self.new.is_active(new, node) || self.new.is_pending(new, node);
        for &node in self.forgetful.iter().filter(|&&node| !goes_on(node)) {
            let forgets = self.new.ops[node].forgets.iter();
            forgets.for_each(|&(_, slot)| self.new.reset_slot(host.values(), slot));
        }
        let mut run = DynRun::new(&self.new, new, host, 0);
        for (node, op) in self.computed_cooldowns.iter().map(|&node| (node, &self.new.ops[node])) {
            if engine::wide(run.words, op.slot) == op.time {
                run.start_countdown(node);
            }
        }
    }
}
