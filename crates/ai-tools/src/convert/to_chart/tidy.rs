//! Taking out what a chart does not need: variables that nothing reads, states that only lead on, and
//! states that only hold others.

use ai_core::data::Value;
use ai_fsm::model::Trigger;

use super::{
    decision::{Decision, Deed, Guard, Move},
    layout::{Arrow, Draft, Layout, Memory, Naming, ROOT},
};

impl Layout<'_> {
    pub fn tidy(&mut self) {
        loop {
            let before = (self.variables.len(), self.live().len());
            self.drop_unread_variables();
            self.skip_stops();
            self.drop_unreached();
            if before == (self.variables.len(), self.live().len()) {
                break;
            }
        }
        self.live().into_iter().for_each(|draft| self.drop_idle_transitions(draft));
        for draft in self.live().into_iter().rev() {
            while self.merge_only_child(draft) {}
            self.dissolve(draft);
        }
        while let [only] = self.drafts[ROOT].children[..] {
            self.drafts[only].is_frame = false;
            if !self.dissolve(only) {
                break;
            }
        }
        let for_one_tick = self
            .variables
            .iter()
            .filter(|own| matches!(own.0.1, Memory::JustStarted | Memory::ScriptRan));
        let deeds: Vec<_> =
            for_one_tick.map(|own| Deed::Set(own.1.clone(), Value::Bool(false))).collect();
        let decision = Decision::Go(Move { deeds, ..Move::default() });
        self.drafts[ROOT].arrows.push(Arrow { trigger: Trigger::Polled, is_any: true, decision });
    }

    /// The states that are still in the chart, in document order.
    pub fn live(&self) -> Vec<usize> {
        self.inside(ROOT)
    }

    /// `draft` and all inside it.
    pub fn inside(&self, draft: usize) -> Vec<usize> {
        let (mut all, mut waiting) = (Vec::new(), vec![draft]);
        while let Some(own) = waiting.pop() {
            waiting.extend(self.drafts[*all.push_mut(own)].children.iter().rev());
        }
        all
    }

    fn targets(&self, draft: usize) -> impl Iterator<Item = usize> {
        self.drafts[draft]
            .arrows
            .iter()
            .flat_map(|own| own.decision.moves())
            .filter_map(|own| own.target)
    }

    fn change_moves(
        &mut self,
        draft: usize,
        change: &dyn Fn(&Self, &Trigger<String>, Move) -> Move,
    ) {
        let changed = |arrow: &Arrow| {
            arrow.decision.clone().map(&mut |own| change(self, &arrow.trigger, own))
        };
        let decisions: Vec<_> = self.drafts[draft].arrows.iter().map(changed).collect();
        self.drafts[draft]
            .arrows
            .iter_mut()
            .zip(decisions)
            .for_each(|(arrow, new)| arrow.decision = new);
    }

    fn drop_unread_variables(&mut self) {
        let live = self.live();
        let read: Vec<_> = live
            .iter()
            .flat_map(|&own| &self.drafts[own].arrows)
            .flat_map(|own| own.decision.variables())
            .collect();
        let unread: Vec<_> = self
            .variables
            .iter()
            .map(|own| own.1.clone())
            .filter(|own| !read.contains(&own.as_str()))
            .collect();
        self.variables.retain(|own| !unread.contains(&own.1));
        for draft in live {
            self.change_moves(draft, &|_, _, mut own| {
                own.deeds.retain(|deed| !matches!(deed, Deed::Set(name, _) | Deed::Count(name) if unread.contains(name)));
                own
            });
        }
    }

    /// Where a transition of `source` may go in place of `stop`, if that leads on at once whatever holds.
    fn beyond(&self, stop: usize, source: usize) -> Option<usize> {
        let draft = &self.drafts[stop];
        let [Arrow { decision: Decision::Go(way), .. }] = &draft.arrows[..] else { return None };
        let target = way.target.filter(|_| {
            draft.only_decides == Some(true) && way.deeds.is_empty() && !way.next_tick
        })?;
        let mut entered = self.ancestry(target).take_while(|&own| own != draft.parent);
        let matters = |own: usize| {
            let draft = &self.drafts[own];
            !draft.on_exit.is_empty()
                || (!draft.is_leaf && draft.keeps_something() && self.contains(own, source))
        };
        (self.contains(draft.parent, target) && !entered.any(matters))
            .then(|| self.beyond(target, source).unwrap_or(target))
    }

    fn skip_stops(&mut self) {
        for draft in self.live() {
            self.change_moves(draft, &|layout, _, own| Move {
                target: own.target.map(|to| layout.beyond(to, draft).unwrap_or(to)),
                ..own
            });
            self.drafts[draft].initial =
                self.drafts[draft].initial.map(|own| self.beyond(own, draft).unwrap_or(own));
        }
    }

    /// The state of an action stays even if nothing leads to it, as its node does in the tree.
    fn drop_unreached(&mut self) {
        let (live, mut is_needed) = (self.live(), vec![false; self.drafts.len()]);
        let is_work =
            |own: &usize| self.drafts[*own].is_leaf && self.drafts[*own].name.0 >= Naming::Action;
        let mut waiting: Vec<_> = live.iter().copied().filter(is_work).chain([ROOT]).collect();
        while let Some(draft) = waiting.pop() {
            if !std::mem::replace(&mut is_needed[draft], true) {
                let Draft { parent, initial, is_parallel, children, .. } = &self.drafts[draft];
                waiting.extend(self.targets(draft).chain(*initial).chain([*parent]));
                waiting.extend(children.iter().filter(|_| *is_parallel));
            }
        }
        live.into_iter()
            .for_each(|own| self.drafts[own].children.retain(|&child| is_needed[child]));
    }

    /// A chart runs an action again in the next tick, and polls again, without being told to.
    fn drop_idle_transitions(&mut self, draft: usize) {
        let again = Move { target: Some(draft), next_tick: true, ..Move::default() };
        let is_leaf = self.drafts[draft].is_leaf;
        self.change_moves(draft, &|_, trigger, own| match trigger {
            Trigger::Polled | Trigger::Success | Trigger::Failure if is_leaf && own == again => {
                Move::default()
            }
            _ => own,
        });
        let arrows = &mut self.drafts[draft].arrows;
        if let [success, failure] = &mut arrows[..]
            && success.trigger == Trigger::Success
            && success.decision == failure.decision
        {
            (success.trigger, failure.decision) = (Trigger::Finish, Decision::STAY);
        }
        arrows.retain(|own| !own.decision.flatten(Guard::always()).is_empty());
    }

    /// Makes one state of `outer` and its only child, unless a transition tells them apart.
    fn merge_only_child(&mut self, outer: usize) -> bool {
        let [inner] = self.drafts[outer].children[..] else { return false };
        let (one, other) = (&self.drafts[outer], &self.drafts[inner]);
        let is_region = self.drafts[one.parent].is_parallel;
        let leads_within =
            |source, wanted: &dyn Fn(usize) -> bool| self.targets(source).any(wanted);
        let is_entered_again =
            self.inside(outer).into_iter().any(|own| leads_within(own, &|to| to == inner))
                || (other.keeps_something() && leads_within(outer, &|to| self.contains(inner, to)));
        let is_timed =
            |own: &Draft| own.arrows.iter().any(|own| matches!(own.trigger, Trigger::After(_)));
        if outer == ROOT
            || one.is_parallel
            || (is_entered_again
                && (is_region
                    || one.keeps_something()
                    || !other.is_leaf
                    || one.is_frame
                    || leads_within(outer, &|to| to == inner)))
            || (is_timed(one) && is_timed(other))
            || (one.name.0 == Naming::Given && other.name.0 == Naming::Given)
        {
            return false;
        }
        let other = std::mem::take(&mut self.drafts[inner]);
        other.children.iter().for_each(|&own| self.drafts[own].parent = outer);
        let one = &mut self.drafts[outer];
        // The outer name says more of a state that has others inside it.
        let keeps_name =
            one.name.0 > other.name.0 || (one.name.0 == other.name.0 && !other.is_leaf);
        let name = if keeps_name && !(other.is_leaf && one.name.0 < Naming::Given) {
            one.name.clone()
        } else {
            other.name
        };
        let (arrows, on_exit) = (
            [std::mem::take(&mut one.arrows), other.arrows].concat(),
            [other.on_exit, std::mem::take(&mut one.on_exit)].concat(),
        );
        let initial = one.initial.filter(|&own| own != inner).or(other.initial);
        *one = Draft {
            name,
            parent: one.parent,
            initial,
            is_frame: one.is_frame || other.is_frame,
            arrows,
            on_exit,
            ..other
        };
        for draft in self.live() {
            let moved = |own: usize| if own == inner { outer } else { own };
            self.drafts[draft].initial = self.drafts[draft].initial.map(moved);
            if self.targets(draft).any(|own| own == inner) {
                self.change_moves(draft, &|_, _, own| Move {
                    target: own.target.map(moved),
                    ..own
                });
            }
        }
        true
    }

    /// Puts the children of `draft` in its place, if it does nothing but hold them.
    fn dissolve(&mut self, draft: usize) -> bool {
        let own @ &Draft { parent, .. } = &self.drafts[draft];
        let is_idle =
            own.arrows.is_empty() && !own.keeps_something() && !own.is_leaf && !own.is_frame;
        if draft == ROOT
            || !is_idle
            || own.name.0 == Naming::Given
            || self.drafts[parent].is_parallel
        {
            return false;
        }
        let children = std::mem::take(&mut self.drafts[draft].children);
        children.iter().for_each(|&own| self.drafts[own].parent = parent);
        let siblings = &mut self.drafts[parent].children;
        let place =
            siblings.iter().position(|&own| own == draft).expect("it is a child of its parent");
        siblings.splice(place..=place, children);
        true
    }
}
