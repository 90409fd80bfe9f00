//! An agent that gives every possible answer in turn, and records what each brain has it do.

use core::cell::RefCell;
use std::vec::Vec;

use super::{
    Call,
    abstraction::{Gauge, Precision},
    questions::{Pick, Questions, RESULTS},
};
use crate::{
    Agent, Status, Turn,
    data::{Context, Value, vague::Vague},
    engine::{Chance, Chooser},
};

/// A place at which a step could have gone another way.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    taken: usize,
    ways: usize,
    /// What was guessed there. Without this, the way is the game's to choose.
    pub guess: Option<Gauge>,
}

/// What the game chose in one step.
#[derive(Clone, Default)]
pub(super) struct Choices {
    pub answers: Vec<(usize, Pick)>,
    pub chances: Vec<(Chance, usize)>,
}

/// Something that must not go on for ever without a fresh start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Finite {
    /// A timer or a count runs out.
    Gauge(Gauge),
    /// The action of this part ends.
    Action(usize),
    /// Events give way to a tick.
    Events,
}

/// What a step does to something [`Finite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Mark {
    GoesOn(Finite),
    Ends(Finite),
}

/// One call of an action.
#[derive(Clone)]
pub(super) struct Deed {
    pub call: Call<usize>,
    pub part: usize,
    pub status: Status,
}

#[derive(Default)]
pub(super) struct Answers {
    /// The forks of this step. Those beyond `next` are left from the last try.
    pub forks: Vec<Fork>,
    next: usize,
    pub chosen: Choices,
    /// For each question, its answer in this step.
    given: Vec<Option<Pick>>,
    /// In a replay, what to choose.
    script: Option<Choices>,
    /// In all steps, with repeats.
    pub times_asked: usize,
    allowed: Vec<Pick>,
}

impl Answers {
    fn fork(&mut self, ways: usize, guess: Option<Gauge>) -> usize {
        if ways < 2 {
            return 0;
        } else if self.next == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways, guess });
        }
        self.next += 1;
        self.forks[self.next - 1].taken
    }
}

pub(super) struct Oracle {
    pub questions: Questions,
    pub precision: Precision,
    /// In a cell because an agent answers conditions through a shared reference.
    pub answers: RefCell<Answers>,
    /// The side that is running, and what each has done in this step.
    pub side: usize,
    pub deeds: [Vec<Deed>; 2],
    pub marks: Vec<Mark>,
    /// The game's variables that the running side has written in this step.
    written: Vec<(usize, Value)>,
    /// A variable of which too little was known for an expression.
    pub too_vague: Option<usize>,
}

impl Oracle {
    pub fn new(questions: Questions) -> Self {
        let answers =
            Answers { given: std::vec![None; questions.len()], ..Answers::default() }.into();
        let (precision, side, deeds, marks, written, too_vague) = Default::default();
        Self { questions, precision, answers, side, deeds, marks, written, too_vague }
    }

    /// The next step is the first try of a new one or, with a `script`, the replay of one.
    pub fn restart(&mut self, script: Option<Choices>) {
        let answers = self.answers.get_mut();
        answers.forks.clear();
        answers.script = script;
    }

    /// The next step is the same with the next answers, like an odometer. Gives the fork that then
    /// goes another way, or `None` once all have been tried.
    pub fn advance(&mut self) -> Option<usize> {
        let forks = &mut self.answers.get_mut().forks;
        let last = forks.iter().rposition(|fork| fork.taken + 1 < fork.ways)?;
        forks.truncate(last + 1);
        forks[last].taken += 1;
        Some(last)
    }

    pub fn begin_step(&mut self) {
        let Answers { next, chosen, given, .. } = self.answers.get_mut();
        chosen.answers.drain(..).for_each(|(question, _)| given[question] = None);
        chosen.chances.clear();
        *next = 0;
        self.deeds.iter_mut().for_each(Vec::clear);
        self.marks.clear();
        self.too_vague = None;
    }

    pub fn begin_side(&mut self, side: usize) {
        self.side = side;
        self.written.clear();
    }

    /// Whether nothing is to be left out of the run states.
    pub fn is_exact(&self) -> bool {
        self.precision.is_exact || self.answers.borrow().script.is_some()
    }

    /// One of several `ways`, since too little is known of `gauge` to tell which is the real one.
    pub fn guess_among(&self, ways: usize, gauge: Gauge) -> usize {
        self.answers.borrow_mut().fork(ways, Some(gauge))
    }

    pub fn answer(&self, question: usize) -> Pick {
        let is_exact = question >= self.questions.first_input && self.is_exact();
        let answers = &mut *self.answers.borrow_mut();
        answers.times_asked = answers.times_asked.saturating_add(1);
        if let Some(given) = answers.given[question] {
            return given;
        }
        self.questions.allowed(question, &answers.given, &mut answers.allowed);
        if let [_, .., last] = answers.allowed[..]
            && self.questions.is_rest(question, last)
            && (is_exact || self.precision.is_sampled(self.variable_of(question)))
        {
            answers.allowed.pop();
        }
        let place = match &answers.script {
            Some(script) => {
                let is_wanted = |&pick: &Pick| script.answers.contains(&(question, pick));
                answers.allowed.iter().position(is_wanted).unwrap_or(0)
            }
            None => answers.fork(answers.allowed.len(), None),
        };
        let pick = answers.allowed[place];
        answers.given[question] = Some(pick);
        answers.chosen.answers.push((question, pick));
        pick
    }

    pub fn variable_of(&self, question: usize) -> usize {
        self.questions.inputs[question - self.questions.first_input].variable
    }

    /// The value that the game gives `variable` in this step.
    pub fn input(&self, variable: usize) -> Value {
        self.questions.value(variable, |question| self.answer(question))
    }

    fn latest_value(&self, variable: usize) -> Value {
        let written = self.written.iter().rfind(|own| own.0 == variable);
        written.map_or_else(|| self.input(variable), |own| own.1.clone())
    }

    /// Whether the assumptions let `action` end.
    pub fn can_end(&self, action: usize) -> bool {
        let (mut allowed, nothing) = (Vec::new(), std::vec![None; self.questions.len()]);
        self.questions.allowed(self.questions.first_action + action, &nothing, &mut allowed);
        allowed != [0]
    }

    fn note(&mut self, call: Call<usize>, context: &Context<'_>, status: Status) {
        self.deeds[self.side].push(Deed { call, part: context.node(), status });
    }
}

impl Agent for Oracle {
    type Condition = usize;
    type Action = usize;

    fn check(&self, &condition: &usize) -> bool {
        let Some(variable) = self.questions.valued[condition] else {
            return self.answer(condition) == 1;
        };
        match self.latest_value(variable) {
            value if Vague::of(&value).is_some() => {
                self.guess_among(2, Gauge::Variable(variable)) == 1
            }
            value => value.is_true(),
        }
    }

    fn value(&self, condition: &usize, _: &Context<'_>) -> Value {
        let unasked = |variable| Vague::Unasked(variable).to_value();
        self.questions.valued[*condition]
            .map_or_else(|| Value::Bool(self.check(condition)), unasked)
    }

    fn set_value(&mut self, &condition: &usize, value: Value) -> bool {
        self.written.extend(self.questions.valued[condition].map(|variable| (variable, value)));
        true
    }

    fn run(&mut self, action: &usize, turn: &mut Turn) -> Status {
        self.run_with(action, turn, &mut Context::none())
    }

    fn run_with(&mut self, &action: &usize, turn: &mut Turn, context: &mut Context<'_>) -> Status {
        let status = RESULTS[usize::from(self.answer(self.questions.first_action + action))];
        self.note(
            if turn.is_first() { Call::Start(action) } else { Call::Resume(action) },
            context,
            status,
        );
        status
    }

    fn halt_with(&mut self, &action: &usize, context: &mut Context<'_>) {
        self.note(Call::Halt(action), context, Status::Running);
    }

    fn perform_with(&mut self, &action: &usize, context: &mut Context<'_>) {
        self.note(Call::Perform(action), context, Status::Running);
    }

    fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        Some(self)
    }
}

impl Chooser for Oracle {
    fn choose(&mut self, chance: Chance, options: &[usize]) -> usize {
        let answers = self.answers.get_mut();
        let place = match &answers.script {
            Some(script) => {
                let wanted = script.chances.get(answers.chosen.chances.len());
                options.iter().position(|&own| wanted == Some(&(chance, own))).unwrap_or(0)
            }
            None => answers.fork(options.len(), None),
        };
        answers.chosen.chances.push((chance, options[place]));
        options[place]
    }

    fn is_last_round(&mut self, part: usize, count: &mut u32, times: u32) -> bool {
        let gauge = Gauge::Rounds(self.side, part);
        let counted = u32::try_from(self.precision.of(gauge)).unwrap_or(u32::MAX);
        if *count <= counted || *count >= times || self.is_exact() {
            self.marks.extend((*count == 1).then_some(Mark::Ends(Finite::Gauge(gauge))));
            return *count >= times;
        }
        *count = counted;
        let is_last = self.guess_among(2, gauge) == 1;
        self.marks.push(if is_last { Mark::Ends } else { Mark::GoesOn }(Finite::Gauge(gauge)));
        is_last
    }

    fn value_of(&mut self, variable: usize) -> Value {
        self.latest_value(variable)
    }

    fn guess(&mut self, variable: usize) -> bool {
        self.guess_among(2, Gauge::Variable(variable)) == 1
    }

    fn needs_exactly(&mut self, variable: usize) {
        self.too_vague = Some(variable);
    }
}
