//! What a patch does for one brain, and for each brain inside that.

use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use core::cell::Cell;

use super::{Edit, Item, LeftBehind, Loss, LossKind, Plan};
use crate::{
    Id, RunState, Site,
    data::Value,
    engine::{
        Engine, Host, Layout, Message, Nest, Opened, Posted, Progress, Sender, View, running_parts,
    },
};

pub(super) struct Route {
    old: Arc<dyn Engine>,
    new: Arc<dyn Engine>,
    plan: Box<dyn Plan>,
    /// For each old variable, the new one that goes on with its value.
    heirs: Vec<Option<usize>>,
    /// For each old nest, the new one that goes on with it.
    inner: Vec<Option<(usize, Route)>>,
    /// Where the parts of the old brain and of the new begin among those of the whole.
    first_parts: [usize; 2],
    /// What stands before the ids of its parts in a report.
    prefix: String,
}

/// What is gathered while one agent leaves the old brain.
pub(super) struct Moving<'a> {
    /// Set when a script fails, or needs the game.
    pub has_failed: &'a Cell<bool>,
    pub losses: Vec<Loss>,
    pub moves: Vec<(usize, usize)>,
}

impl Route {
    pub fn new(old: Arc<dyn Engine>, new: Arc<dyn Engine>) -> Option<Self> {
        Self::within(old, new, [0, 0], String::new())
    }

    fn within(
        old: Arc<dyn Engine>,
        new: Arc<dyn Engine>,
        first_parts: [usize; 2],
        prefix: String,
    ) -> Option<Self> {
        let (plan, ours, theirs) = (new.plan_from(&*old)?, old.layout(), new.layout());
        let variables = theirs.variables.clone().unwrap_or_default();
        let heirs =
            ours.variables.as_ref().map(|own| own.heirs(&variables, &|part| plan.partner(part)));
        // A part's inner brains are matched in order.
        let route = |(number, nest): (usize, &Nest)| {
            let nth = number - ours.nests.partition_point(|own| own.part < nest.part);
            let part = plan.partner(nest.part)?;
            let heir = theirs.nests.partition_point(|own| own.part < part) + nth;
            let other = theirs.nests.get(heir).filter(|own| own.part == part)?;
            let first_parts = [first_parts[0] + nest.first[0], first_parts[1] + other.first[0]];
            let prefix = format!("{prefix}{}:", plan.parts()[nest.part].id);
            let (old, new) = (nest.body.engine()?.clone(), other.body.engine()?.clone());
            Some((heir, Self::within(old, new, first_parts, prefix)?))
        };
        let inner = ours.nests.iter().enumerate().map(route).collect();
        Some(Self { heirs: heirs.unwrap_or_default(), old, new, plan, inner, first_parts, prefix })
    }

    pub fn layouts(&self) -> [&Layout; 2] {
        [self.old.layout(), self.new.layout()]
    }

    fn is_unchanged(&self) -> bool {
        self.old.layout().mark == self.new.layout().mark
    }

    /// Ends what cannot go on in the old brain, and fills the fresh state `new` with the rest.
    pub fn leave(
        &self,
        (words, host): (&mut [u32], &mut dyn Host),
        new: &mut RunState,
        moving: &mut Moving<'_>,
    ) {
        let LeftBehind { running, clean_ups, scripts, moves, mut losses } =
            self.plan.carry(words, new.words_mut());
        running.into_iter().for_each(|(part, action)| host.halt(part, action));
        for nest in 0..self.inner.len() {
            losses.extend(self.leave_inner(nest, host, new, moving));
        }
        clean_ups.into_iter().for_each(|(part, action)| host.perform(Site::Part(part), action));
        for part in scripts {
            moving.has_failed.set(false);
            self.plan.run_script(part, words, host);
            losses.extend(moving.has_failed.get().then_some((LossKind::Script, part)));
        }
        let [from, to] = self.first_parts;
        moving.moves.extend(moves.into_iter().map(|(old, new)| (old + from, new + to)));
        moving.losses.extend(self.describe(losses));

        let (new_words, mut store) = self.new.layout().open(new).expect("the new brain spawned it");
        moving.losses.extend(self.carry_events((words, host), new_words, store.as_mut()));
        let variables = self.old.layout().variables.as_ref();
        let lost = variables.map(|own| own.carry((host.values(), &self.heirs), &mut store));
        moving.losses.extend(lost.into_iter().flatten().map(|slot| self.lost_variable(slot)));
    }

    /// Moves the agent out of one old nest. Gives what it loses by that in the part that runs it.
    fn leave_inner(
        &self,
        nest: usize,
        host: &mut dyn Host,
        new: &mut RunState,
        moving: &mut Moving<'_>,
    ) -> Option<(LossKind, usize)> {
        let (old, was_under_way) =
            (&self.old.layout().nests[nest], *host.progress(nest) != Progress::Idle);
        let active = self.new.active(new.words());
        let stays = active.iter().any(|&(part, _)| Some(part) == self.plan.partner(old.part));
        if !stays || self.inner[nest].is_none() {
            host.end_inner(nest);
        }
        let Some((heir, route)) = &self.inner[nest] else {
            let kind = if old.engine().is_some() {
                stays.then_some(LossKind::Progress)
            } else {
                Some(LossKind::UnknownAction)
            };
            return kind.filter(|_| was_under_way).zip(Some(old.part));
        };
        let new = &mut new.inner_mut()[*heir];
        new.progress = *host.progress(nest);
        if route.is_unchanged() {
            new.state = host.extras()?.inner[nest].state.clone();
            let [from, to] = route.first_parts;
            let running = running_parts(View::new(&*route.old, &new.state));
            moving.moves.extend(running.map(|part| (part + from, part + to)));
        } else {
            host.within(nest, &mut |_, words, host| {
                route.leave((words, host), &mut new.state, moving)
            });
        }
        None
    }

    fn carry_events(
        &self,
        (old, host): (&[u32], &mut dyn Host),
        new: &mut [u32],
        mut store: Option<&mut Opened<'_>>,
    ) -> Vec<Loss> {
        let bare = |(name, due): (String, u64)| Message {
            due,
            ..Message::new(Value::text(&name), Value::Unset)
        };
        let mut waiting: Vec<_> = self.old.carried(old).events.into_iter().map(bare).collect();
        waiting.extend(host.extras().into_iter().flat_map(|own| own.mail.waiting()));
        let mut losses = Vec::new();
        for mut message in waiting {
            if let Sender::Inner(nest) = message.sender {
                let heir = self.inner.get(nest).and_then(Option::as_ref);
                message.sender = heir.map_or(Sender::Game, |(heir, _)| Sender::Inner(*heir));
            }
            let name = message.name.clone();
            let kind = match self.new.post(new, store.as_mut().and_then(|own| own.mail()), message)
            {
                Posted::Queued => continue,
                Posted::Early => LossKind::Delay,
                Posted::Unheard | Posted::Full => LossKind::Event,
            };
            let loss = self.named(kind, name.as_text().unwrap_or_default().into());
            losses.extend((!losses.contains(&loss)).then_some(loss));
        }
        losses
    }

    /// Enters what the agent is in for the first time.
    pub fn arrive(&self, old: &RunState, words: &mut [u32], host: &mut dyn Host) {
        for (old, route) in old.inner().iter().zip(&self.inner) {
            if let Some((heir, route)) = route.as_ref().filter(|own| !own.1.is_unchanged()) {
                host.within(*heir, &mut |_, words, host| route.arrive(&old.state, words, host));
            }
        }
        self.plan.arrive(old.words(), words, host);
    }

    fn routes(&self) -> impl Iterator<Item = &Self> {
        self.inner.iter().flatten().map(|(_, route)| route)
    }

    pub fn edits(&self) -> Vec<Edit> {
        let named = |own: Option<(Id, String)>| own.map(|(id, text)| (self.id(id.as_str()), text));
        let own = self.plan.edits().into_iter().map(|own| Edit {
            old: named(own.old),
            new: named(own.new),
            ..own
        });
        own.chain(self.routes().flat_map(Self::edits)).collect()
    }

    pub fn risks(&self) -> Vec<Loss> {
        if self.is_unchanged() {
            return Vec::new();
        }
        let [old, new] = self.layouts();
        let orphans = old
            .nests
            .iter()
            .zip(&self.inner)
            .filter(|(nest, route)| route.is_none() && self.plan.partner(nest.part).is_some());
        let mut risks = self.plan.risks();
        risks.extend(orphans.map(|(nest, _)| (LossKind::Progress, nest.part)));
        let lost = old.variables.iter().flat_map(|own| own.listed()).filter(|&slot| {
            let heir = self.heirs[slot].zip(new.variables.as_ref());
            !heir.is_some_and(|(heir, all)| all.accepts(heir, &old.slots()[slot]))
        });
        let own = self.describe(risks).chain(lost.map(|slot| self.lost_variable(slot)));
        own.chain(self.routes().flat_map(Self::risks)).collect()
    }

    fn describe(&self, mut losses: Vec<(LossKind, usize)>) -> impl Iterator<Item = Loss> {
        losses.sort_unstable_by_key(|&(kind, part)| (part, kind));
        losses.dedup();
        losses.into_iter().map(|(kind, item)| self.loss(kind, item))
    }

    fn loss(&self, kind: LossKind, item: usize) -> Loss {
        let Item { id, text, .. } = &self.plan.parts()[item];
        Loss { kind, id: self.id(id.as_str()), part: text.clone() }
    }

    /// The same for a part of the whole. One in a brain that is gone is told as the part that ran that.
    pub fn loss_in_any(&self, kind: LossKind, part: usize) -> Loss {
        let own = if part == usize::MAX { 0 } else { part - self.first_parts[0] };
        match self
            .old
            .layout()
            .nests
            .iter()
            .zip(&self.inner)
            .rfind(|(nest, _)| nest.first[0] <= own)
        {
            Some((_, Some((_, route)))) => route.loss_in_any(kind, part),
            Some((nest, None)) => self.loss(kind, nest.part),
            None => self.loss(kind, own),
        }
    }

    fn lost_variable(&self, slot: usize) -> Loss {
        let name = self.old.layout().variables.as_ref().map(|all| all.full_name(slot));
        self.named(LossKind::Variable, name.unwrap_or_default())
    }

    fn named(&self, kind: LossKind, name: String) -> Loss {
        Loss { kind, id: self.id(&name), part: name }
    }

    fn id(&self, own: &str) -> Id {
        format!("{}{own}", self.prefix).as_str().into()
    }
}
