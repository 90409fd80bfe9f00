//! An agent that gives every possible answer in turn, and records what each brain has it do.

use core::{cell::RefCell, fmt::Debug, ptr};
use std::{collections::BTreeMap, string::String, vec::Vec};

use super::{Call, Step};
use crate::{Agent, Status, Turn, engine::name_of};

/// An action's answers. The first is the one that a script need not mention, as is a false one.
const RESULTS: [Status; 3] = [Status::Running, Status::Success, Status::Failure];

pub(super) struct Oracle<C, A> {
    /// In a cell because an agent answers conditions through a shared reference.
    questions: RefCell<Questions<C, A>>,
    /// What each side did in this step, with actions as numbers.
    calls: [Vec<Call<usize>>; 2],
    halts: [Vec<usize>; 2],
    effects: bool,
}

enum Question<C, A> {
    Condition(C),
    Action(A),
}

struct Questions<C, A> {
    all: Vec<Question<C, A>>,
    /// Equal leaves are one question. Names are slow, so each leaf is looked up by address first.
    by_name: BTreeMap<(bool, String), usize>,
    by_address: BTreeMap<(bool, usize), usize>,
    /// The questions of this step in the order first asked, and the answers to give in that order.
    asked: Vec<usize>,
    answers: Vec<u8>,
    /// For each question, its answer in this step.
    given: Vec<Option<u8>>,
    /// In all steps, with repeats.
    times_asked: usize,
}

impl<C, A> Questions<C, A> {
    fn number<T: Debug + Clone>(
        &mut self,
        leaf: &T,
        is_action: bool,
        wrap: fn(T) -> Question<C, A>,
    ) -> usize {
        *self.by_address.entry((is_action, ptr::from_ref(leaf).addr())).or_insert_with(|| {
            *self.by_name.entry((is_action, name_of(leaf))).or_insert_with(|| {
                self.all.push(wrap(leaf.clone()));
                self.given.push(None);
                self.all.len() - 1
            })
        })
    }

    fn answer(&mut self, question: usize) -> u8 {
        self.times_asked = self.times_asked.saturating_add(1);
        *self.given[question].get_or_insert_with(|| {
            self.asked.push(question);
            self.answers.resize(self.answers.len().max(self.asked.len()), 0);
            self.answers[self.asked.len() - 1]
        })
    }

    fn forget(&mut self) {
        self.asked.drain(..).for_each(|question| self.given[question] = None);
    }
}

impl<C: Clone + Debug, A: Clone + Debug> Oracle<C, A> {
    pub fn new(effects: bool) -> Self {
        let questions = RefCell::new(Questions {
            all: Vec::new(),
            by_name: BTreeMap::new(),
            by_address: BTreeMap::new(),
            asked: Vec::new(),
            answers: Vec::new(),
            given: Vec::new(),
            times_asked: 0,
        });
        Self { questions, calls: Default::default(), halts: Default::default(), effects }
    }

    /// The agent of one brain for one step.
    pub fn side(&mut self, side: usize) -> Side<'_, C, A> {
        self.calls[side].clear();
        self.halts[side].clear();
        Side { oracle: self, side: Some(side) }
    }

    /// An agent for which nothing holds and nothing is recorded.
    pub fn silent(&mut self) -> Side<'_, C, A> {
        Side { oracle: self, side: None }
    }

    /// Begins a step whose first questions get `answers`.
    pub fn replay(&mut self, answers: &[u8]) {
        let questions = self.questions.get_mut();
        questions.forget();
        questions.answers = answers.into();
    }

    /// Begins the same step with the next answers, like an odometer. False once all are tried.
    pub fn next_answers(&mut self) -> bool {
        let questions = self.questions.get_mut();
        let highest = |question: usize| match questions.all[question] {
            Question::Condition(_) => 1,
            Question::Action(_) => 2,
        };
        let mut asked = questions.asked.iter().zip(&questions.answers);
        let Some(last) = asked.rposition(|(&question, &answer)| answer < highest(question)) else {
            return false;
        };
        questions.answers.truncate(last + 1);
        questions.answers[last] += 1;
        questions.forget();
        true
    }

    pub fn questions_asked(&self) -> usize {
        self.questions.borrow().times_asked
    }

    pub fn answers(&self) -> Vec<u8> {
        self.questions.borrow().answers.clone()
    }

    pub fn agree(&mut self) -> bool {
        self.halts.iter_mut().for_each(|halts| halts.sort_unstable());
        self.calls[0] == self.calls[1] && self.halts[0] == self.halts[1]
    }

    /// What `side` did in this step, halts first.
    pub fn calls(&self, side: usize) -> Vec<Call<A>> {
        let questions = self.questions.borrow();
        let action = |number: usize| match &questions.all[number] {
            Question::Action(action) => action.clone(),
            Question::Condition(_) => unreachable!("only actions are called"),
        };
        let halts = self.halts[side].iter().copied().map(Call::Halt);
        halts.chain(self.calls[side].iter().cloned()).map(|call| call.map(action)).collect()
    }

    /// The answers of this step, as a step of a script.
    pub fn step(&self, event: Option<String>) -> Step<C, A> {
        let questions = self.questions.borrow();
        let mut step = Step {
            holding: Vec::new(),
            succeeding: Vec::new(),
            failing: Vec::new(),
            event,
            starts: false,
        };
        for (&question, answer) in questions.asked.iter().zip(&questions.answers) {
            match (&questions.all[question], answer) {
                (_, 0) => {}
                (Question::Condition(condition), _) => step.holding.push(condition.clone()),
                (Question::Action(action), 1) => step.succeeding.push(action.clone()),
                (Question::Action(action), _) => step.failing.push(action.clone()),
            }
        }
        step
    }
}

pub(super) struct Side<'a, C, A> {
    oracle: &'a mut Oracle<C, A>,
    side: Option<usize>,
}

impl<C, A: Clone + Debug> Side<'_, C, A> {
    fn number(&mut self, action: &A) -> usize {
        self.oracle.questions.get_mut().number(action, true, Question::Action)
    }
}

impl<C: Clone + Debug, A: Clone + Debug> Agent for Side<'_, C, A> {
    type Condition = C;
    type Action = A;

    fn check(&self, condition: &C) -> bool {
        let mut questions = self.oracle.questions.borrow_mut();
        let question = questions.number(condition, false, Question::Condition);
        self.side.is_some() && questions.answer(question) == 1
    }

    fn run(&mut self, action: &A, turn: &mut Turn) -> Status {
        let (Some(side), action) = (self.side, self.number(action)) else { return Status::Running };
        self.oracle.calls[side].push(if turn.is_first() {
            Call::Start(action)
        } else {
            Call::Resume(action)
        });
        RESULTS[usize::from(self.oracle.questions.get_mut().answer(action))]
    }

    fn halt(&mut self, action: &A) {
        if let (Some(side), action) = (self.side, self.number(action)) {
            self.oracle.halts[side].push(action);
        }
    }

    fn perform(&mut self, action: &A) {
        if let (Some(side), action) =
            (self.side.filter(|_| self.oracle.effects), self.number(action))
        {
            self.oracle.calls[side].push(Call::Perform(action));
        }
    }
}
