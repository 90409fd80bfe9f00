//! What a step can ask of the game, and the answers that the assumptions allow.

use core::ops::Range;
use std::{format, string::String, vec, vec::Vec};

use super::{
    RuleError,
    formula::{Atom, Formula, Verb, conjuncts},
    inputs::{Input, Usages, with_field},
    subject::{Owner, Subject},
};
use crate::{Status, data::Value};

/// An action's answers. The first is the one that a script need not mention, as is a false one.
pub(super) const RESULTS: [Status; 3] = [Status::Running, Status::Success, Status::Failure];
/// The ways in which assumptions that share names may be tried.
const MOST_CASES: usize = 1_000_000;

/// The number of one of a question's answers.
pub(super) type Pick = u16;

/// Questions that assumptions tie together, and all the answers that those allow.
struct Group {
    questions: Vec<usize>,
    rows: Vec<Vec<Pick>>,
}

/// There is one question for each condition, then one for each action, then one for each input.
pub(super) struct Questions {
    pub first_action: usize,
    pub first_input: usize,
    pub inputs: Vec<Input>,
    /// The inputs that make up each variable.
    inputs_of: Vec<Range<usize>>,
    /// For each condition that has a value, its variable. Likewise for each event.
    pub valued: Vec<Option<usize>>,
    pub payloads: Vec<Option<usize>>,
    groups: Vec<Group>,
    /// For each question, its group and its column there.
    tied: Vec<Option<(usize, usize)>>,
    /// What was taken for granted about the inputs.
    pub remarks: Vec<String>,
}

/// One part of an assumption.
struct Clause<'a> {
    text: &'a str,
    formula: Formula,
    questions: Vec<usize>,
}

impl Questions {
    /// `formulas` are those of the rule. A variable that an assumption names becomes the game's.
    pub fn new(
        subject: &mut Subject<'_>,
        assumptions: &[String],
        formulas: &[Formula],
    ) -> Result<Self, RuleError> {
        let mut clauses = Vec::new();
        for text in assumptions {
            let expr = subject.names.read(text).map_err(|why| RuleError::new(text, why))?;
            let parts = conjuncts(&expr).into_iter().map(Formula::new);
            clauses.extend(parts.map(|formula| Clause { text, formula, questions: Vec::new() }));
        }
        for Clause { text, formula, .. } in &clauses {
            formula
                .atoms
                .iter()
                .try_for_each(|atom| assume_about(subject, atom))
                .map_err(|why| RuleError::new(text, why))?;
        }
        let assumed: Vec<_> = clauses.iter().map(|own| own.formula.clone()).collect();
        let mut usages = Usages::of_brains(subject);
        let fixed = usages.fixed(subject);
        if usages.calculates_with_dice {
            return Err(uncovered("a `Math.random()` that is not simply compared with a number"));
        }
        assumed.iter().chain(formulas).for_each(|own| usages.add_formula(subject, own));
        let (inputs, mut remarks) = usages.inputs(subject, &assumed);
        remarks.extend(fixed.into_iter().map(|own| {
            format!(
                "`{}` is taken to keep its first value; if the game sets it, assume a range for it",
                subject.name(own)
            )
        }));
        refuse_noticed_writes(subject)?;

        let up_to = |variable| inputs.partition_point(|own| own.variable < variable);
        let inputs_of: Vec<_> =
            (0..subject.owners.len()).map(|own| up_to(own)..up_to(own + 1)).collect();
        let variable = |owner| {
            subject
                .owners
                .iter()
                .position(|&own| own == owner)
                .filter(|&own| !inputs_of[own].is_empty())
        };
        let first_action = subject.names.conditions.len();
        let first_input = first_action + subject.names.actions.len();
        let mut questions = Self {
            first_action,
            first_input,
            valued: (0..first_action).map(|own| variable(Owner::Condition(own))).collect(),
            payloads: (0..subject.events.len()).map(|own| variable(Owner::Event(own))).collect(),
            tied: vec![None; first_input + inputs.len()],
            inputs,
            inputs_of,
            groups: Vec::new(),
            remarks,
        };
        questions.tie(subject, clauses)?;
        Ok(questions)
    }

    pub fn len(&self) -> usize {
        self.tied.len()
    }

    /// How many answers `question` has.
    pub fn answers(&self, question: usize) -> usize {
        match question.checked_sub(self.first_input) {
            Some(input) => self.inputs[input].values.len(),
            None if question < self.first_action => 2,
            None => RESULTS.len(),
        }
    }

    /// The questions that give `variable` its value.
    pub fn about(&self, variable: usize) -> Range<usize> {
        let inputs = &self.inputs_of[variable];
        self.first_input + inputs.start..self.first_input + inputs.end
    }

    /// The value of `variable`, given a way to `answer` each question.
    pub fn value(&self, variable: usize, mut answer: impl FnMut(usize) -> Pick) -> Value {
        self.about(variable).fold(Value::Unset, |whole, question| {
            let input = &self.inputs[question - self.first_input];
            with_field(whole, &input.path, input.values[usize::from(answer(question))].clone())
        })
    }

    /// Whether `pick` is the range that stands for the values of an input which are not tried.
    pub fn is_rest(&self, question: usize, pick: Pick) -> bool {
        let input = question.checked_sub(self.first_input).map(|own| &self.inputs[own]);
        input.is_some_and(|own| own.has_rest && usize::from(pick) + 1 == own.values.len())
    }

    /// The answers to `question` that can go with those which have been `given`, in order.
    pub fn allowed(&self, question: usize, given: &[Option<Pick>], allowed: &mut Vec<Pick>) {
        allowed.clear();
        let Some((group, column)) = self.tied[question] else {
            return allowed.extend(0..self.answers(question) as Pick);
        };
        let Group { questions, rows } = &self.groups[group];
        let fits = |row: &&Vec<Pick>| {
            questions.iter().zip(*row).all(|(&own, &pick)| given[own].is_none_or(|it| it == pick))
        };
        allowed.extend(rows.iter().filter(fits).map(|row| row[column]));
        allowed.sort_unstable();
        allowed.dedup();
    }

    /// The questions that some assumption is about.
    pub fn assumed(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|own| own.questions.iter().copied())
    }

    /// The variable whose value an assumption means by `atom`.
    fn variable_of(&self, subject: &Subject<'_>, atom: &Atom) -> Option<usize> {
        match *atom {
            Atom::Variable(own) if subject.owners[own] == Owner::Engine => {
                subject.events_behind(own).first().and_then(|&event| self.payloads[event])
            }
            Atom::Variable(own) => Some(own),
            Atom::Condition(ref all) if all.len() == 1 => self.valued[all[0]],
            _ => None,
        }
    }

    fn questions_in(&self, subject: &Subject<'_>, atom: &Atom) -> Vec<usize> {
        match (self.variable_of(subject, atom), atom) {
            (Some(variable), _) => self.about(variable).collect(),
            (_, Atom::Condition(all)) => all.clone(),
            (_, Atom::Did(_, all)) => all.iter().map(|own| self.first_action + own).collect(),
            _ => Vec::new(),
        }
    }

    /// Sorts the clauses into groups that share no question, and lists what each allows.
    fn tie(&mut self, subject: &Subject<'_>, clauses: Vec<Clause<'_>>) -> Result<(), RuleError> {
        let mut groups: Vec<Vec<Clause<'_>>> = Vec::new();
        for mut clause in clauses {
            clause.questions = clause
                .formula
                .atoms
                .iter()
                .flat_map(|own| self.questions_in(subject, own))
                .collect();
            // It is about the payload of an event that is never sent.
            if clause.questions.is_empty() && !clause.formula.atoms.is_empty() {
                continue;
            }
            let shares = |group: &mut Vec<Clause<'_>>| {
                group
                    .iter()
                    .flat_map(|own| &own.questions)
                    .any(|own| clause.questions.contains(own))
            };
            let mut group: Vec<_> = groups.extract_if(.., shares).flatten().collect();
            group.push(clause);
            groups.push(group);
        }
        for clauses in groups {
            let mut questions: Vec<usize> = Vec::new();
            for question in clauses.iter().flat_map(|own| &own.questions) {
                questions.extend((!questions.contains(question)).then_some(question));
            }
            let rows = self.rows(subject, &clauses, &questions)?;
            for (column, &question) in questions.iter().enumerate() {
                self.tied[question] = Some((self.groups.len(), column));
            }
            self.groups.push(Group { questions, rows });
        }
        Ok(())
    }

    /// Adds one question at a time, and drops a row as soon as a clause is false of it.
    fn rows(
        &self,
        subject: &Subject<'_>,
        clauses: &[Clause<'_>],
        questions: &[usize],
    ) -> Result<Vec<Vec<Pick>>, RuleError> {
        let column = |question: &usize| questions.iter().position(|own| own == question);
        let last = clauses[clauses.len() - 1].text;
        let mut rows = vec![Vec::new()];
        for known in 0..=questions.len() {
            for clause in clauses
                .iter()
                .filter(|own| own.questions.iter().filter_map(column).max() == known.checked_sub(1))
            {
                let mut kept = Vec::new();
                for row in rows {
                    let holds = self
                        .holds(subject, clause, &|question| row[column(&question).unwrap_or(0)])?;
                    kept.extend(holds.then_some(row));
                }
                rows = kept;
            }
            let Some(answers) = questions.get(known).map(|&own| self.answers(own)) else { break };
            if rows.len() * answers > MOST_CASES {
                return Err(RuleError::new(
                    last,
                    format!("with the others that share its names, it has over {MOST_CASES} cases"),
                ));
            }
            rows = rows
                .iter()
                .flat_map(|row| (0..answers as Pick).map(move |pick| [row, &[pick][..]].concat()))
                .collect();
        }
        if !rows.is_empty() {
            return Ok(rows);
        }
        let mut others: Vec<_> = clauses
            .iter()
            .filter(|own| own.text != last)
            .map(|own| format!("`{}`", own.text.trim()))
            .collect();
        others.dedup();
        Err(RuleError::new(
            last,
            match others.join(" and ").as_str() {
                "" => "this assumption contradicts itself, so no tick is left".into(),
                others => format!("this assumption contradicts {others}, so no tick is left"),
            },
        ))
    }

    fn holds(
        &self,
        subject: &Subject<'_>,
        clause: &Clause<'_>,
        answer: &dyn Fn(usize) -> Pick,
    ) -> Result<bool, RuleError> {
        if clause.questions.iter().any(|&own| self.is_rest(own, answer(own))) {
            return Ok(true);
        }
        let mut facts = |atom: &Atom| match self.variable_of(subject, atom) {
            Some(variable) => self.value(variable, answer),
            None => {
                let wanted = if let Atom::Did(Verb::Failed, _) = atom { 2 } else { 1 };
                Value::Bool(
                    self.questions_in(subject, atom).into_iter().any(|own| answer(own) == wanted),
                )
            }
        };
        clause
            .formula
            .holds(&mut facts)
            .map_err(|why| RuleError::new(clause.text, format!("{why}")))
    }
}

fn assume_about(subject: &mut Subject<'_>, atom: &Atom) -> Result<(), &'static str> {
    match *atom {
        Atom::Variable(own) if subject.names.variables[own].ends_with("_event") => {
            Err("name the payload by its event: that of `hit` is `$hit`")
        }
        Atom::Variable(own)
            if subject.owners[own] == Owner::Engine && subject.events_behind(own).len() > 1 =>
        {
            Err("several events fill this variable; name the payload of one")
        }
        Atom::Variable(own) if subject.owners[own] == Owner::Brain => {
            subject.owners[own] = Owner::Game;
            Ok(())
        }
        Atom::Variable(_) | Atom::Condition(_) | Atom::Did(Verb::Succeeded | Verb::Failed, _) => {
            Ok(())
        }
        _ => Err(
            "an assumption is about the game: it can name conditions, variables, `Succeeded` and `Failed`",
        ),
    }
}

pub(super) fn uncovered(what: &str) -> RuleError {
    RuleError::new("", format!("the brain has {what}, which a proof does not cover"))
}

/// A proof knows what the game's variables hold, but not when they are written.
fn refuse_noticed_writes(subject: &Subject<'_>) -> Result<(), RuleError> {
    for member in subject.members() {
        for (slot, variable) in member.engine.layout().slots().iter().zip(&member.variables) {
            if !slot.watchers.is_empty()
                && variable.is_some_and(|own| subject.owners[own] == Owner::Game)
            {
                return Err(uncovered(&format!(
                    "a node that notices when the game writes `{}`",
                    slot.name
                )));
            }
        }
    }
    Ok(())
}
