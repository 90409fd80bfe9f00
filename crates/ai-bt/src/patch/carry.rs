//! Moving one agent's run state into the edited tree.

use alloc::vec::Vec;

use ai_core::{
    LossKind,
    engine::{Clock, LeftBehind, set_wide, wide},
};

use super::places::Plan;
use crate::{
    model::{Conditional, Ending, Kind},
    nodes::spec::{Flow, Memory},
    run::{FAILED, IDLE, Op, PENDING, Program, ROOT_LANE, SUCCEEDED},
};

struct Carrying<'a> {
    plan: &'a Plan,
    old: &'a [u32],
    new: &'a mut [u32],
    left: LeftBehind,
}

impl Plan {
    pub(super) fn carry_agent(&self, old: &[u32], new: &mut [u32]) -> LeftBehind {
        if let Some((from, to)) = self.old.layout.random.zip(self.new.layout.random) {
            set_wide(new, to, wide(old, from));
        }
        let mut carrying = Carrying { plan: self, old, new, left: LeftBehind::default() };
        self.lasting.iter().for_each(|&node| carrying.lasting_memory(node));
        // A root that has finished, and waits for its clean-ups.
        if matches!(old[ROOT_LANE], SUCCEEDED | FAILED)
            && self.new.pending(carrying.new).next().is_some()
        {
            carrying.new[ROOT_LANE] = old[ROOT_LANE];
        }
        // What can go on comes first, so that nothing which starts again takes its lane.
        let tips = self.old.tips(old).into_iter().map(|(tip, _)| tip);
        let displaced: Vec<_> = tips.filter(|&tip| !carrying.tip(tip)).collect();
        displaced.into_iter().for_each(|tip| carrying.fall_back(tip));
        self.old.innermost_first(old).into_iter().for_each(|node| carrying.active_node(node));
        carrying.left
    }
}

/// How many children the active `node` has behind it in this run.
fn passed(program: &Program, words: &[u32], node: usize) -> u32 {
    let (op, tip) = (&program.ops[node], program.tip(words, node).unwrap_or(node));
    let is_behind = |&(place, child): &(usize, usize)| match op.memory {
        Memory::Tried { .. } => {
            program.was_tried(words, node, place) && !program.contains(child, tip)
        }
        Memory::Child | Memory::Next if child <= node + words[op.slot] as usize => true,
        _ => program.ops[child].end <= tip,
    };
    program.children(node).enumerate().filter(is_behind).count() as u32
}

impl Carrying<'_> {
    fn lose(&mut self, kind: LossKind, node: usize) {
        self.left.losses.push((kind, node));
    }

    fn lasting_memory(&mut self, node: usize) {
        let Plan { old, new, fates, .. } = self.plan;
        let (op, is_wide) = (&old.ops[node], old.ops[node].memory == Memory::Countdown);
        let value = if is_wide { wide(self.old, op.slot) } else { self.old[op.slot].into() };
        match fates[node].memory.map(|other| (other, &new.ops[other])) {
            _ if value == 0 => {}
            None => self.lose(LossKind::Memory, node),
            Some((_, other)) if is_wide => set_wide(self.new, other.slot, value.min(other.time)),
            Some((first, other)) if op.memory == Memory::Child => {
                let mut to_come = old.children(node).filter(|&child| child > node + value as usize);
                match to_come.find_map(|child| fates[child].heir) {
                    Some(heir) => self.new[other.slot] = (heir - first - 1) as u32,
                    None => self.lose(LossKind::Memory, node),
                }
            }
            Some((_, other)) => self.new[other.slot] = value as u32,
        }
    }

    /// Makes the new node of `tip` a tip, with its clock if it is the same work. Says whether it could.
    fn tip(&mut self, tip: usize) -> bool {
        let Plan { old, new, fates, .. } = self.plan;
        let (op, fate) = (&old.ops[tip], fates[tip]);
        // A fork that is no longer one is under way only through its children.
        let is_open = |&place: &usize| op.flow != Flow::Fork || new.ops[place].flow == Flow::Fork;
        let place = fate.place.filter(is_open).filter(|&place| new.put(self.new, place));
        let goes_on = place.filter(|_| match op.is_work() {
            true => !fate.has_new_settings,
            false => op.memory == Memory::Timer && fate.memory.is_some(),
        });
        let clock = if op.needs_clock() { old.clock(self.old, tip) } else { Clock::STOPPED };
        match goes_on {
            Some(place) => set_wide(self.new, new.ops[place].lane + 1, clock.0),
            None if !op.is_work() => {}
            None if place.is_none() => self.lose(LossKind::Place, tip),
            None => {
                self.left.losses.extend(clock.is_running().then_some((LossKind::Progress, tip)))
            }
        }
        let moved =
            goes_on.filter(|_| op.action().is_some() && op.nest().is_none() && clock.is_running());
        self.left.moves.extend(moved.map(|place| (tip, place)));
        let halts = op.action().filter(|_| goes_on.is_none() && clock.is_running());
        self.left.running.extend(halts.map(|action| (tip, action)));
        place.is_some()
    }

    /// Has the nearest ancestor of `tip` that is left start again, unless it is under way.
    fn fall_back(&mut self, tip: usize) {
        let Plan { old, new, fates, .. } = self.plan;
        let place = old.path(tip, 0).find_map(|at| fates[at].place);
        if let Some(place) = place.filter(|&place| !new.is_active(self.new, place)) {
            new.put(self.new, place);
        }
    }

    /// Settles the clean-up and the passing memory of a node that the agent was in.
    fn active_node(&mut self, node: usize) {
        let Plan { old, new, fates, .. } = self.plan;
        let (op, fate) = (&old.ops[node], fates[node]);
        let stays = fate.place.is_some_and(|place| new.is_active(self.new, place));
        let ends = op.clean_up.filter(|_| !stays || fate.has_new_settings);
        self.left.clean_ups.extend(ends.map(|action| (node, action)));

        match (&op.kind, fate.place.map(|place| &new.ops[place])) {
            (Kind::Conditional(Conditional::After(Ending::Halt, _)), _) if !stays => {
                self.left.scripts.push(node)
            }
            // A time that was computed.
            (_, Some(other)) if stays && !fate.has_new_settings && op.memory == Memory::Timer => {
                self.new[other.extra_words.clone()]
                    .copy_from_slice(&self.old[op.extra_words.clone()]);
            }
            _ => {}
        }

        let has_finished =
            |child: usize| matches!(self.old[old.ops[child].lane], SUCCEEDED | FAILED);
        let has_memory = match op.memory {
            Memory::Count => self.old[op.slot] > 0,
            Memory::Timer => !op.is_work(),
            Memory::Next => true,
            Memory::Tried { .. } => true,
            _ => {
                (matches!(op.kind, Kind::Parallel(_)) || op.memory == Memory::CleanUp)
                    && old.children(node).any(has_finished)
            }
        };
        let owes_clean_up = op.memory == Memory::CleanUp && old.has_begun(self.old, node);
        match fate.memory {
            Some(other) if stays && has_memory => self.passing_memory(node, other),
            // Its child has been halted.
            Some(other) if !stays && op.memory == Memory::Countdown => {
                set_wide(self.new, new.ops[other].slot, new.ops[other].time);
            }
            Some(other) if !stays && owes_clean_up => self.new[new.ops[other].slot] = PENDING,
            None if owes_clean_up || (stays && has_memory) => self.lose(LossKind::Memory, node),
            _ => {}
        }
        fate.place.filter(|_| stays).into_iter().for_each(|other| self.skips(node, other));
    }

    /// A node is skipped if all its children are. Those that were added behind the agent count as
    /// skipped, so that they do not change whether it will be.
    fn skips(&mut self, node: usize, other: usize) {
        let Plan { old, new, .. } = self.plan;
        let count_in = |op: &Op| op.passes_over.and(op.extra_words.clone().next());
        let Some(count) = count_in(&new.ops[other]) else { return };
        let skipped = count_in(&old.ops[node]).map_or(0, |word| self.old[word]);
        let ran = passed(old, self.old, node).saturating_sub(skipped);
        self.new[count] = passed(new, self.new, other).saturating_sub(ran);
    }

    fn passing_memory(&mut self, node: usize, other: usize) {
        let Plan { old, new, fates, .. } = self.plan;
        let heirs = old
            .children(node)
            .enumerate()
            .filter_map(|(place, child)| Some((place, child, fates[child].heir?)));
        match &new.ops[other].kind {
            // A computed count is compared after each round.
            Kind::Loop(_) if !new.ops[other].settings.is_empty() => {
                self.new[new.ops[other].slot] = self.old[old.ops[node].slot];
            }
            // A loop that has had all its rounds ends with the one that is under way.
            Kind::Loop(kind) => {
                let most = kind.rounds().times.unwrap_or(0).saturating_sub(1);
                self.new[new.ops[other].slot] = self.old[old.ops[node].slot].min(most);
            }
            Kind::Pick(_) => {
                for (_, _, heir) in
                    heirs.filter(|&(place, ..)| old.was_tried(self.old, node, place))
                {
                    new.mark_tried(self.new, other, heir);
                }
            }
            Kind::Scripted(_) => self.new[new.ops[other].slot] = self.old[old.ops[node].slot],
            // The child that was to start in the next tick, or the first that is left after it.
            Kind::Chain(_) => {
                let next = node + 1 + self.old[old.ops[node].slot] as usize;
                let heir =
                    heirs.filter(|&(_, child, _)| child >= next).map(|(.., heir)| heir).next();
                self.new[new.ops[other].slot] = heir.map_or(0, |heir| heir - other - 1) as u32;
            }
            Kind::Parallel(_) | Kind::Upkeep(_) if new.ops[other].memory != Memory::Timer => {
                for (_, child, heir) in heirs {
                    let (mark, lane) = (self.old[old.ops[child].lane], new.ops[heir].lane);
                    if matches!(mark, SUCCEEDED | FAILED) && self.new[lane] == IDLE {
                        self.new[lane] = mark;
                    }
                }
            }
            // A timeout's clock has come with its tip.
            Kind::Reactive(_)
            | Kind::Leaf(_)
            | Kind::Parallel(_)
            | Kind::Upkeep(_)
            | Kind::Conditional(_)
            | Kind::Custom(_)
            | Kind::Listener(_)
            | Kind::Guarded(_)
            | Kind::Decorator(_) => {}
        }
    }
}
