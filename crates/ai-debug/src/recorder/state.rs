//! What is behind a recorder's lock. Every change to its recording is an entry, which also goes to
//! the file and to the debugger.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use ai_core::{Note, Outline, Phase, Site, Status, data::Value, text::format::Vocabulary};
use ai_tools::Step;

use super::{
    attention::{Attention, DUE_FOR_SURVEY, MAY_BREAK_RULE, Survey, WATCHED},
    listener::Heard,
    requests::Session,
    rules::Rules,
};
use crate::{
    Breach, Breakpoint, News, Recording, Who,
    blocks::Blocks,
    limits,
    link::server::Server,
    recording::{
        Listed, Sighting,
        entry::Entry,
        file::Writer,
        track::{Span, Tick, doing},
    },
};

/// The most frames between two looks at an agent who is not watched: with a debugger attached, and
/// without. They are primes, so that they keep no step with agents who think in every nth frame.
const SURVEY_PERIODS: [usize; 2] = [61, 4_093];
/// Frames between two reports of the heat.
const HEAT_PERIOD: u64 = 32;

/// The agent of a call, and its brain.
pub struct Subject<'a> {
    pub kind: &'a str,
    pub number: u64,
    pub fingerprint: u64,
    pub outline: &'a dyn Fn() -> Outline,
    pub active: &'a dyn Fn() -> Vec<(usize, Phase)>,
}

pub struct State {
    pub recording: Recording,
    pub quota: usize,
    pub file: Option<Writer>,
    pub(super) server: Option<Server>,
    /// What the attached debugger has asked for.
    pub(super) session: Session,
    pub(super) may_pause: bool,
    /// By kind.
    pub(super) rules: BTreeMap<String, Rules>,
    pub(super) breaches: Vec<Breach>,
    /// The kinds whose brains the game lets it replace.
    pub(super) editable: BTreeMap<String, fn() -> Vocabulary>,
    pub(super) attention: Arc<Attention>,
    pub(super) survey: Survey,
    /// The numbers of the watched, by kind.
    watched: BTreeMap<String, BTreeSet<u64>>,
    /// Whether a slot may be flagged for an agent who is no longer watched.
    has_stale_flags: bool,
    /// The id of each brain in the recording, after its fingerprint. Oldest first.
    brain_ids: Vec<(u64, u32)>,
    /// The brains whose heat has changed since it was last reported.
    heated: BTreeSet<u32>,
    /// Those who have had a recorded tick in this frame, by brain and number.
    ticked: HashSet<(u32, u64)>,
    /// The entries that the file and the debugger have yet to get.
    pending: Blocks,
}

impl State {
    pub fn new(attention: Arc<Attention>) -> Self {
        Self {
            recording: Recording::new(limits::MEMORY),
            quota: limits::WATCHED,
            file: None,
            server: None,
            session: Session::default(),
            may_pause: false,
            rules: BTreeMap::new(),
            breaches: Vec::new(),
            editable: BTreeMap::new(),
            attention,
            survey: Survey::default(),
            watched: BTreeMap::new(),
            has_stale_flags: false,
            brain_ids: Vec::new(),
            heated: BTreeSet::new(),
            ticked: HashSet::new(),
            pending: Blocks::default(),
        }
    }

    pub(super) fn frame(&self) -> u64 {
        *self.recording.frames().end()
    }

    fn is_attached(&self) -> bool {
        self.server.as_ref().is_some_and(Server::is_attached)
    }

    pub(super) fn listed(&self, kind: &str, number: u64) -> Option<&Listed> {
        self.recording.agent(kind, number).map(|track| track.listed)
    }

    pub fn emit(&mut self, entry: Entry) {
        if self.file.is_some() || self.is_attached() {
            self.pending.push(&entry);
        }
        self.recording.apply(entry);
    }

    /// Hands what is pending to the file and the debugger.
    pub fn publish(&mut self, with_heat: bool) {
        while let Some(brain) = with_heat.then(|| self.heated.pop_first()).flatten() {
            if let Some(heat) = self.recording.brains.get(&brain).map(|own| own.heat.clone()) {
                self.emit(Entry::Heat { brain, heat });
            }
        }
        let blocks = self.pending.take();
        self.file.iter_mut().for_each(|file| file.append(&blocks, &self.recording));
        let backlog = self.recording.budget.saturating_add(limits::BACKLOG);
        self.server.iter_mut().for_each(|server| server.send(&blocks, backlog));
    }

    /// Whether a frame has begun.
    pub fn begin_frame(&mut self, may_pause: bool) -> bool {
        self.may_pause = may_pause;
        self.serve();
        let is_held = may_pause && self.session.holds_frame();
        self.publish(self.session.is_paused || self.frame().is_multiple_of(HEAT_PERIOD));
        if !is_held {
            self.next_frame();
        }
        !is_held
    }

    fn next_frame(&mut self) {
        let frame = self.frame() + 1;
        self.emit(Entry::Frame(frame));
        self.ticked.clear();
        if frame.is_multiple_of(limits::ABSENCE / 4) {
            // In a game's own pause nobody is seen, and nobody has left.
            let seen = self.recording.agents().filter_map(|track| track.listed.seen);
            let newest = seen.map(|seen| seen.frame).max().unwrap_or(0);
            let is_absent = |own: &Listed| {
                !own.is_gone && own.seen.is_some_and(|seen| seen.frame + limits::ABSENCE < newest)
            };
            let absent = self.recording.agents().filter(|track| is_absent(track.listed));
            absent
                .map(|own| own.who())
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|who| self.forget(who));
        }
        if std::mem::take(&mut self.has_stale_flags) {
            self.attention.set_all(WATCHED, false);
            self.watched.values().flatten().for_each(|&own| self.attention.set(own, WATCHED, true));
        }
        // A small game is surveyed more often: by one agent in four frames, or by 16 a frame for a debugger.
        let listed = self.recording.listed;
        let period = if self.is_attached() {
            (listed / 16).min(SURVEY_PERIODS[0])
        } else {
            (4 * listed).min(SURVEY_PERIODS[1])
        };
        self.survey.next_frame(&self.attention, period.max(1));
    }

    /// Changes an agent's name, or whether it is watched.
    pub fn describe(&mut self, who: Who, name: Option<&str>, is_watched: Option<bool>) {
        let old = self.listed(&who.kind, who.number).filter(|own| !own.is_gone);
        let old = old.map(|own| (own.name.as_str(), own.is_watched));
        let (old_name, was_watched) = old.unwrap_or_default();
        let (name, is_watched) = (name.unwrap_or(old_name), is_watched.unwrap_or(was_watched));
        if old != Some((name, is_watched)) {
            self.emit(Entry::Agent { who: who.clone(), name: name.into(), is_watched });
            self.update_watched(who);
        }
    }

    pub fn forget(&mut self, who: Who) {
        self.emit(Entry::Gone(who.clone()));
        self.session.forget(&who);
        self.rules.get_mut(&who.kind).into_iter().for_each(|own| own.forget(who.number));
        // Its number may be given to a newcomer.
        self.survey.hurry(&self.attention, who.number);
        self.update_watched(who);
    }

    fn update_watched(&mut self, Who { kind, number }: Who) {
        if self.listed(&kind, number).is_some_and(|own| own.is_watched) {
            self.watched.entry(kind).or_default().insert(number);
            self.attention.set(number, WATCHED, true);
        } else {
            self.has_stale_flags |=
                self.watched.get_mut(&kind).is_some_and(|all| all.remove(&number));
        }
    }

    fn is_watched(&self, subject: &Subject<'_>) -> bool {
        self.watched.get(subject.kind).is_some_and(|all| all.contains(&subject.number))
    }

    /// The id of the subject's brain, which is added to the recording if it is new.
    fn brain_id(&mut self, subject: &Subject<'_>) -> u32 {
        let brains = &self.recording.brains;
        let is_it = |(fingerprint, id): &&(u64, u32)| {
            *fingerprint == subject.fingerprint
                && brains.get(id).is_some_and(|own| own.kind == subject.kind)
        };
        if let Some(&(_, id)) = self.brain_ids.iter().rfind(is_it) {
            return id;
        }
        let id = self.brain_ids.last().map_or(0, |newest| newest.1 + 1);
        self.brain_ids.retain(|(_, id)| brains.contains_key(id));
        self.brain_ids.push((subject.fingerprint, id));
        self.emit(Entry::Brain { id, kind: subject.kind.into(), outline: (subject.outline)() });
        id
    }

    /// Before a call for an agent whose slot is flagged: lists the agent if that is due, and gives
    /// whether to record the call, and the variables that the debugger wants set first.
    pub fn notice(&mut self, subject: &Subject<'_>) -> (bool, Vec<(String, Value)>) {
        let &Subject { kind, number, .. } = subject;
        if !self.is_watched(subject) && self.attention.flags(number) & DUE_FOR_SURVEY != 0 {
            let is_new =
                self.listed(kind, number).is_none_or(|own| own.seen.is_none() || own.is_gone);
            if is_new && self.watched.get(kind).map_or(0, BTreeSet::len) < self.quota {
                self.describe(Who::new(kind, number), None, Some(true));
            }
            let brain = self.brain_id(subject);
            let outline = self.recording.brains.get(&brain).map(|own| &own.outline);
            let doing = outline.and_then(|outline| doing(&(subject.active)(), outline));
            self.emit(Entry::Seen {
                number,
                sighting: Sighting { frame: self.frame(), brain, doing },
            });
            self.survey.visit(number, is_new && self.listed(kind, number).is_some());
        }
        let is_wanted = self.is_watched(subject)
            || self.session.may_stop(kind, number)
            || self.rules.contains_key(kind);
        (is_wanted, self.session.take_variables(kind, number))
    }

    /// After a call that was listened to.
    pub fn record(&mut self, subject: &Subject<'_>, mut heard: Heard) {
        let (kind, number, mut brain) = (subject.kind, subject.number, self.brain_id(subject));
        let is_again = self.frame() == 0 || self.ticked.contains(&(brain, number));
        if heard.dt.is_some() && is_again {
            self.serve();
            self.publish(self.frame().is_multiple_of(HEAT_PERIOD));
            self.next_frame();
            // A new frame may have dropped a brain that had no tick yet.
            brain = self.brain_id(subject);
        }
        let Some(outline) = self.recording.brains.get(&brain).map(|own| Arc::clone(&own.outline))
        else {
            return;
        };
        self.test_rules(subject, &heard);
        self.test_breakpoints(subject, (brain, &outline), &heard.tick);
        if !self.is_watched(subject) {
            return;
        }
        self.ticked.extend(heard.dt.map(|_| (brain, number)));
        self.add_heat(brain, &heard);

        let frame = self.frame();
        let before = self.listed(kind, number).and_then(|own| own.spans.back());
        let before = before.filter(|own| own.leads_to(brain));
        let is_same_frame = before.is_some_and(|own| own.last == frame);
        if let Some(earlier) =
            before.filter(|_| heard.is_halt || is_same_frame).and_then(|own| own.tick(&outline))
        {
            if heard.is_halt {
                heard.tick.steps.extend(halts(&earlier));
            }
            if is_same_frame {
                heard.tick.steps.splice(..0, earlier.steps);
                heard.tick.entered.splice(..0, earlier.entered);
            }
        }
        let span = Span::new(frame, (brain, &outline), &mut heard.tick, before);
        let repeats = before.is_some_and(|before| span.repeats(before));
        self.emit(if repeats {
            Entry::Repeat { number, brain }
        } else {
            Entry::Tick { number, span }
        });
    }

    pub fn set_rules(&mut self, kind: &str, texts: Vec<String>) {
        if texts.is_empty() {
            self.rules.remove(kind);
        } else {
            self.rules.insert(kind.into(), Rules::new(texts));
        }
        self.attention.set_all(MAY_BREAK_RULE, !self.rules.is_empty());
    }

    fn test_rules(
        &mut self,
        &Subject { kind, number, fingerprint, .. }: &Subject<'_>,
        heard: &Heard,
    ) {
        let Some(rules) = self.rules.get_mut(kind) else { return };
        for (rule, error) in rules.broken_by((number, fingerprint), heard) {
            let (breakpoint, who) = (Breakpoint::when(kind, &rule), Who::new(kind, number));
            match error.clone() {
                _ if !self.is_attached() => {}
                Some(why) => self.emit(Entry::News(News::BadBreakpoint { breakpoint, why })),
                None => self.stop_at(breakpoint, who.clone()),
            }
            let breach = Breach { who, frame: self.frame(), rule, error };
            self.breaches.extend((self.breaches.len() < limits::BREACHES).then_some(breach));
        }
    }

    fn add_heat(&mut self, brain: u32, Heard { tick, times, dt, .. }: &Heard) {
        let Some(heat) = self.recording.brains.get_mut(&brain).map(|own| &mut own.heat) else {
            return;
        };
        heat.ticks += u64::from(dt.is_some());
        tick.entered.iter().for_each(|&site| heat.add(site, |tally| tally.runs += 1));
        times.iter().for_each(|&(site, time)| heat.add(site, |tally| tally.processor += time));
        for &(part, _) in tick.active.iter().filter(|own| own.1 == Phase::Running) {
            heat.add(Site::Part(part), |tally| {
                // It may have begun before its agent was watched.
                tally.runs = tally.runs.max(1);
                tally.active = tally.active.saturating_add(dt.unwrap_or_default());
            });
        }
        self.heated.insert(brain);
    }
}

/// A halt for each action that was left running by `tick`.
fn halts(tick: &Tick) -> impl Iterator<Item = Step> {
    tick.steps.iter().filter_map(|step| match *step {
        Step::Ran { part, ref skill, status: Status::Running, .. }
            if tick.active.contains(&(part, Phase::Running)) =>
        {
            Step::of(&Note::Halted { part, action: skill }, String::clone, String::clone)
        }
        _ => None,
    })
}

impl Drop for State {
    fn drop(&mut self) {
        self.publish(true);
    }
}
