//! One step of the real engines, with the answers that the oracle gives.

use std::{format, string::String, vec::Vec};

use super::{
    Call, RuleError, Verifier,
    abstraction::Gauge,
    formula::{Atom, Facts, Formula, Verb},
    oracle::{Choices, Deed, Finite, Mark, Oracle},
    questions::{Questions, uncovered},
    subject::{Owner, Subject},
    timers::{Key, Running, Timers},
};
use crate::{
    Agent, Note, Observer, Phase, Refusal, RunState, Shape, Site, Status,
    data::{Value, vague::Vague},
    engine::{Chooser, Host, Message, nanos},
};

/// Where the brains are, as far as the search follows that.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub brains: Vec<RunState>,
    pub twins: Vec<[Key; 2]>,
    /// The atoms that events have made true since the last tick, by their places in the formulas.
    pending: Vec<usize>,
}

/// Where the brains can begin.
#[derive(Clone)]
pub(super) struct Start {
    pub state: State,
    /// Whether a chart has yet to start in it.
    pub is_unstarted: bool,
}

/// A tick, or else the number of an event.
pub(super) type Stimulus = Option<usize>;

/// A bit for each formula that holds in a tick. For two brains, the first says that they differ.
pub(super) type Label = u8;

pub(super) struct Explorer<'a> {
    pub subject: Subject<'a>,
    pub oracle: Oracle,
    pub timers: Timers,
    pub settings: Verifier,
    pub formulas: Vec<Formula>,
    /// Whether steps are marked for each action that goes on or ends.
    pub actions_end: Option<Vec<bool>>,
    /// What the last step has started, entered or taken, if that is wanted. Then the transitions of its rings.
    pub reached: Option<[Vec<Site>; 2]>,
    /// The timers as the last step began.
    pub last_timers: Vec<Running>,
    /// Why a formula could not be worked out.
    pub fault: Option<String>,
    /// In all searches.
    pub steps: usize,
    pub spins: Spins,
}

/// How many steps have run into the limit of a tick. Each costs as much as a thousand others.
#[derive(Default)]
pub(super) struct Spins(pub usize);

impl Observer<usize, usize> for Spins {
    const LISTENS: bool = false;

    fn note(&mut self, note: Note<'_, usize, usize>) {
        let is_cut_short =
            matches!(note, Note::Refused { why: Refusal::TooManySteps | Refusal::TooMuchWork, .. });
        self.0 += usize::from(is_cut_short);
    }
}

impl<'a> Explorer<'a> {
    pub fn new(
        mut subject: Subject<'a>,
        settings: &Verifier,
        formulas: Vec<Formula>,
    ) -> Result<Self, RuleError> {
        if let Some(node) = subject.members().find_map(|own| own.engine.uncovered()) {
            return Err(uncovered(&node));
        }
        let oracle = Oracle::new(Questions::new(&mut subject, &settings.assumptions, &formulas)?);
        let (timers, settings) = (Timers::new(&subject, nanos(settings.dt)), settings.clone());
        let (actions_end, reached, last_timers, fault, steps, spins) = Default::default();
        Ok(Self {
            subject,
            oracle,
            timers,
            settings,
            formulas,
            actions_end,
            reached,
            last_timers,
            fault,
            steps,
            spins,
        })
    }

    /// A script starts a chart with no condition holding, and a game may leave that to the first tick.
    pub fn starts(&mut self) -> Vec<Start> {
        let brains = self.subject.sides.iter().map(|side| side.engine.layout().spawn()).collect();
        let mut unstarted = State { brains, twins: Vec::new(), pending: Vec::new() };
        self.oracle.restart(Some(Choices::default()));
        self.oracle.begin_step();
        self.tidy(&mut unstarted);
        let mut started = unstarted.clone();
        for (side, state) in self.subject.sides.iter().zip(&mut started.brains) {
            let (words, store) = side.engine.layout().open(state).expect(OWN_STATE);
            side.engine.start(words, &mut side.leaves.host(&mut self.oracle, &mut (), store));
        }
        self.tidy(&mut started);
        let chosen = &self.oracle.answers.get_mut().chosen;
        let is_false = |&(question, pick): &(usize, _)| {
            question < self.oracle.questions.first_action && pick == 0
        };
        // A start of its own has entry actions that belong to no tick, and so to nothing in a tree.
        let is_possible = chosen.chances.is_empty()
            && chosen.answers.iter().all(is_false)
            && !self.settings.effects;
        let is_unstarted = started != unstarted;
        let early =
            (is_possible && is_unstarted).then_some(Start { state: started, is_unstarted: false });
        early.into_iter().chain([Start { state: unstarted, is_unstarted }]).collect()
    }

    pub fn stimuli(&self) -> impl Iterator<Item = Stimulus> + use<> {
        [None].into_iter().chain((0..self.subject.events.len()).map(Some))
    }

    /// `state` as the search keeps it.
    pub fn blurred(&mut self, mut state: State) -> State {
        self.oracle.restart(None);
        self.last_timers.clear();
        self.tidy(&mut state);
        state
    }

    pub fn step(&mut self, from: &State, stimulus: Stimulus) -> (State, Label) {
        let mut state = from.clone();
        self.steps += 1;
        self.oracle.begin_step();
        self.last_timers = match stimulus {
            _ if self.oracle.precision.is_exact => Vec::new(),
            None if !self.oracle.is_exact() => {
                self.timers.before_tick(&self.subject, &mut state, &self.oracle)
            }
            _ => self.timers.list(&self.subject, &mut state, &self.oracle),
        };
        let message = stimulus.map(|event| {
            let payload = self.oracle.questions.payloads[event].map(|own| self.oracle.input(own));
            Message::new(Value::text(&self.subject.events[event]), payload.unwrap_or_default())
        });
        self.reached.iter_mut().flatten().for_each(Vec::clear);
        for (side, brain) in state.brains.iter_mut().enumerate() {
            self.run(side, brain, &message);
        }
        let label = if state.brains.len() == 2 {
            (!self.agree()).into()
        } else {
            self.label(&mut state, stimulus)
        };
        self.mark_actions(stimulus);
        self.tidy(&mut state);
        (state, label)
    }

    fn run(&mut self, side: usize, state: &mut RunState, message: &Option<Message>) {
        self.oracle.begin_side(side);
        let (side, dt) = (&self.subject.sides[side], self.timers.dt);
        let (words, store) = side.engine.layout().open(state).expect(OWN_STATE);
        let mut run = |host: &mut dyn Host| match message {
            Some(message) => _ = side.engine.send(words, host, message.clone()),
            None => _ = side.engine.tick(words, host, dt),
        };
        let Some([reached, rings]) = &mut self.reached else {
            return run(&mut side.leaves.host(&mut self.oracle, &mut self.spins, store));
        };
        let mut observer = |note: Note<'_, usize, usize>| match note {
            Note::Entered { part } => reached.push(Site::Part(part)),
            Note::Took { edge, .. } => reached.push(Site::Edge(edge)),
            Note::Ring { edges } => rings.extend(edges.iter().copied().map(Site::Edge)),
            other => self.spins.note(other),
        };
        run(&mut side.leaves.host(&mut self.oracle, &mut observer, store));
    }

    /// What `side` did in the last step, halts first.
    pub fn calls(
        &self,
        side: usize,
        with_effects: bool,
    ) -> impl Iterator<Item = &Call<usize>> + Clone {
        let all = self.oracle.deeds[side].iter().map(|own| &own.call);
        let in_order = move |own: &&Call<usize>| {
            !is_halt(own) && (with_effects || !matches!(own, Call::Perform(_)))
        };
        all.clone().filter(is_halt).chain(all.filter(in_order))
    }

    fn agree(&self) -> bool {
        let [left, right] = [0, 1].map(|side| self.calls(side, self.settings.effects));
        let count =
            |wanted| [&left, &right].map(|all| all.clone().filter(|&own| own == wanted).count());
        let halts = left.clone().chain(right.clone()).filter(is_halt);
        halts.map(count).all(|[left, right]| left == right)
            && left.skip_while(is_halt).eq(right.skip_while(is_halt))
    }

    /// What an event brings about counts for the tick that follows it.
    fn label(&mut self, state: &mut State, stimulus: Stimulus) -> Label {
        let pending = core::mem::take(&mut state.pending);
        let atoms: Vec<_> = self.formulas.iter().flat_map(|own| &own.atoms).collect();
        let reached = self.reached.as_ref().map_or(&[][..], |own| &own[0]);
        let pending: Vec<_> = pending.into_iter().map(|place| atoms[place]).collect();
        let mut facts = Tick {
            subject: &self.subject,
            oracle: &mut self.oracle,
            state: &state.brains[0],
            active: None,
            reached,
            pending,
        };
        if stimulus.is_some() {
            let is_deed = |atom: &Atom| matches!(atom, Atom::Did(..) | Atom::Reached(_));
            state.pending = (0..atoms.len())
                .filter(|&own| is_deed(atoms[own]) && facts.value(atoms[own]).is_true())
                .collect();
            return 0;
        }
        let mut label = 0;
        for (bit, formula) in self.formulas.iter().enumerate() {
            match formula.holds(&mut facts) {
                Ok(holds) => label |= Label::from(holds) << bit,
                Err(_) if facts.oracle.too_vague.is_some() => {}
                Err(why) => self.fault = Some(format!("{why}")),
            }
        }
        label
    }

    fn mark_actions(&mut self, stimulus: Stimulus) {
        let Some(can_end) = &self.actions_end else { return };
        let Oracle { deeds, marks, .. } = &mut self.oracle;
        marks.push(if stimulus.is_some() { Mark::GoesOn } else { Mark::Ends }(Finite::Events));
        marks.extend(deeds[0].iter().filter_map(|deed| match (&deed.call, deed.status) {
            (Call::Resume(action), Status::Running) => {
                can_end[*action].then_some(Mark::GoesOn(Finite::Action(deed.part)))
            }
            (Call::Perform(_), _) => None,
            _ => Some(Mark::Ends(Finite::Action(deed.part))),
        }));
    }

    /// Takes out of `state` what makes no difference to a proof, and what the search does not follow.
    fn tidy(&mut self, state: &mut State) {
        let is_exact = self.oracle.is_exact();
        for (side, whole) in self.subject.sides.iter().zip(&mut state.brains) {
            for member in &side.members {
                let (words, values, _) = member.state(whole).parts_mut();
                member.engine.forget_ages(words);
                for (value, variable) in values.iter_mut().zip(&member.variables) {
                    let new = variable.and_then(|own| match self.subject.owners[own] {
                        Owner::Game => Some(Vague::Unasked(own).to_value()),
                        _ if is_exact => None,
                        owner => self.oracle.precision.blur((own, owner), value),
                    });
                    new.into_iter().for_each(|new| *value = new);
                }
            }
        }
        if !is_exact {
            self.timers.after_step(&self.subject, (state, &self.last_timers), &mut self.oracle);
        }
    }

    /// The parts that the first brain is in.
    pub fn active(&self, state: &State) -> Vec<(usize, Phase)> {
        self.subject.sides[0].engine.all_active(&state.brains[0]).expect(OWN_STATE)
    }

    /// Whether the first brain is a chart that has reached a final state at its top.
    pub fn has_finished(&self, state: &State) -> bool {
        let parts = &self.subject.names.outline.parts;
        self.active(state)
            .iter()
            .any(|&(own, _)| parts[own].shape == Shape::Final && parts[own].parent == Some(0))
    }

    /// An input of which only samples are tried, so that the search can miss something.
    pub fn sampled(&self) -> Option<String> {
        let precision = &self.oracle.precision;
        let inputs = self.oracle.questions.inputs.iter();
        let mut sampled = inputs.filter(|own| {
            own.has_rest && (precision.is_exact || precision.is_sampled(own.variable))
        });
        sampled
            .next()
            .map(|own| [&[self.subject.name(own.variable)], &own.path[..]].concat().join("."))
    }

    /// Follows these gauges further. Says whether any could be.
    pub fn refine(&mut self, gauges: &[Gauge]) -> bool {
        gauges
            .iter()
            .fold(false, |any, &own| self.oracle.precision.refine(own, &self.subject.owners) | any)
    }
}

const OWN_STATE: &str = "each side's states come from its own brain";

fn is_halt(call: &&Call<usize>) -> bool {
    matches!(call, Call::Halt(_))
}

/// The parts whose actions were started and then halted among these `deeds`.
pub(super) fn halted_at_once(deeds: &[Deed]) -> impl Iterator<Item = usize> {
    deeds.iter().enumerate().filter_map(|(at, deed)| {
        let before = deeds[..at]
            .iter()
            .rfind(|own| own.part == deed.part && !matches!(own.call, Call::Perform(_)))?;
        (matches!((&before.call, &deed.call), (Call::Start(_), Call::Halt(_)))).then_some(deed.part)
    })
}

impl Verb {
    /// The action of `call`, which gave `status`, if this says what that did.
    pub(super) fn of(self, call: &Call<usize>, status: Status) -> Option<usize> {
        match (self, call, status) {
            (Self::Started, &Call::Start(own), _)
            | (Self::Ran, &(Call::Start(own) | Call::Resume(own)), _)
            | (Self::Succeeded, &(Call::Start(own) | Call::Resume(own)), Status::Success)
            | (Self::Failed, &(Call::Start(own) | Call::Resume(own)), Status::Failure)
            | (Self::Halted, &Call::Halt(own), _)
            | (Self::Performed, &Call::Perform(own), _) => Some(own),
            _ => None,
        }
    }
}

/// The step that has just been taken, as a formula sees it.
struct Tick<'a, 'b> {
    subject: &'a Subject<'b>,
    oracle: &'a mut Oracle,
    state: &'a RunState,
    active: Option<Vec<(usize, Phase)>>,
    reached: &'a [Site],
    pending: Vec<&'a Atom>,
}

impl Facts for Tick<'_, '_> {
    fn value(&mut self, atom: &Atom) -> Value {
        let (side, deeds) = (&self.subject.sides[0], &self.oracle.deeds[0]);
        Value::Bool(match atom {
            _ if self.pending.contains(&atom) => true,
            Atom::Condition(all)
                if let [only] = all[..]
                    && let Some(own) = self.oracle.questions.valued[only] =>
            {
                return self.oracle.value_of(own);
            }
            Atom::Condition(all) => all.iter().any(|own| self.oracle.check(own)),
            Atom::Variable(own) => {
                let value = side.members.iter().find_map(|member| member.value(self.state, *own));
                return match value.and_then(Vague::of) {
                    Some(Vague::Unasked(_)) => self.oracle.value_of(*own),
                    _ => value.cloned().unwrap_or_default(),
                };
            }
            Atom::Did(verb, all) => deeds
                .iter()
                .filter_map(|own| verb.of(&own.call, own.status))
                .any(|own| all.contains(&own)),
            Atom::In(parts) => {
                let active = self
                    .active
                    .get_or_insert_with(|| side.engine.all_active(self.state).expect(OWN_STATE));
                self.subject.names.is_in(active, parts)
            }
            Atom::Reached(site) => self.reached.contains(site),
            Atom::HaltedAtOnce(part) => halted_at_once(deeds).any(|own| own == *part),
        })
    }

    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        Some(self.oracle)
    }
}
