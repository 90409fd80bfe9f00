//! A brain's file together with the rules that are to hold of it.

use std::time::Duration;

use ai_core::{
    Site,
    text::{Leaf, Problem, Source},
    verify::{Answer, RuleError, Statement, Story, Survey, Verifier},
};

use crate::{BrainFile, Script, UntypedBrain, untyped::Vocabulary};

/// The brain in a file, with the rules and assumptions in that file and any others.
#[derive(Clone, Debug)]
pub struct RuleBook {
    brain: UntypedBrain,
    /// Each file with its statements. The first is the brain's own.
    files: Vec<(Source, Vec<Statement>)>,
    /// The statements that stand in no file.
    loose: Vec<Statement>,
    /// The conditions that the brain's file declares, whether or not it reads them.
    declared: Vec<Leaf>,
    /// The leaves that are conditions only because a statement uses them so.
    inferred: Vec<String>,
}

impl RuleBook {
    /// The brain in `source` and its own rules.
    pub fn read(source: &Source) -> Result<Self, Problem> {
        Self::read_with(source, &[], Vec::new())
    }

    /// The same with the statements in other `files`, and some that are in none. All assumptions count.
    /// The brain's own rules count only if no other is given.
    pub fn read_with(
        source: &Source,
        files: &[Source],
        loose: Vec<Statement>,
    ) -> Result<Self, Problem> {
        Self::gather(source, files, loose, &[])
    }

    /// As [`read`](Self::read), for a game that is known to have these `conditions`. A tree's file need
    /// not declare them, and a rule can name one that the brain does not read.
    pub fn read_in_game(source: &Source, conditions: &[String]) -> Result<Self, Problem> {
        Self::gather(source, &[], Vec::new(), conditions)
    }

    fn gather(
        source: &Source,
        files: &[Source],
        loose: Vec<Statement>,
        known: &[String],
    ) -> Result<Self, Problem> {
        let file = BrainFile::parse(source)?;
        let declared = if let BrainFile::Tree(_) = file { file.conditions() } else { Vec::new() };
        let declared = declared.iter().chain(known).map(|name| Leaf::new(name, [])).collect();
        let files =
            [source].into_iter().chain(files).map(|own| Ok((own.clone(), Statement::all_in(own)?)));
        let files = files.collect::<Result<_, Problem>>()?;
        let mut book =
            Self { brain: file.untyped(known)?, files, loose, declared, inferred: Vec::new() };
        if book.statements().skip(book.files[0].1.len()).any(|own| !own.is_assumption) {
            book.files[0].1.retain(|own| own.is_assumption);
        }

        let tested_actions =
            |book: &Self| Vocabulary::of([&book.brain]).actions_tested_by(book.statements());
        let mut tested = tested_actions(&book);
        if !tested.is_empty() {
            book.brain = BrainFile::parse(source)?.untyped(&[known, &tested].concat())?;
            let declared_as_actions = tested_actions(&book);
            tested.retain(|name| !declared_as_actions.contains(name));
            book.inferred = tested;
        }
        Ok(book)
    }

    /// The brain.
    pub fn brain(&self) -> &UntypedBrain {
        &self.brain
    }

    /// Its rules and assumptions, in order.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.files.iter().flat_map(|own| &own.1).chain(&self.loose)
    }

    /// Its rules alone.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.statements().filter(|own| !own.is_assumption).map(|own| own.text.as_str())
    }

    /// `settings` with its assumptions.
    pub fn verifier(&self, settings: Verifier) -> Verifier {
        let assumptions = self.statements().filter(|own| own.is_assumption);
        assumptions
            .fold(settings.with_conditions(&self.declared), |all, own| all.assuming(&own.text))
    }

    /// What is wrong with each rule that cannot be put to a proof.
    pub fn mistakes(&self, settings: Verifier) -> Vec<Problem> {
        let (verifier, brain) = (self.verifier(settings), self.brain.any());
        let rules = self.rules().chain(["possibly true"]);
        let mut errors: Vec<_> = Vec::new();
        for error in rules.filter_map(|rule| verifier.check_rule(&brain, rule).err()) {
            errors.extend((!errors.contains(&error)).then_some(error));
        }
        errors.iter().map(|own| self.problem(own)).collect()
    }

    /// Whether `rule` holds.
    pub fn prove(&self, rule: &str, settings: Verifier) -> Result<Answer, Problem> {
        let mut answer = self
            .verifier(settings)
            .prove(&self.brain.any(), rule)
            .map_err(|why| self.problem(&why))?;
        answer.remarks.extend(
            self.inferred
                .iter()
                .map(|name| format!("the leaf `{name}` is taken to be a condition")),
        );
        Ok(answer)
    }

    /// What can be found with no rule.
    pub fn survey(&self, settings: Verifier) -> Result<Survey, Problem> {
        self.verifier(settings).survey(&self.brain.any()).map_err(|why| self.problem(&why))
    }

    /// The names of the brain's conditions.
    pub(crate) fn conditions(&self) -> Vec<String> {
        Vocabulary::of([&self.brain]).conditions.iter().map(|own| own.name().into()).collect()
    }

    /// `message` at the place of `site` in the file. A site in an inner brain is at the part that runs that.
    pub fn problem_at(&self, site: Site, message: impl Into<String>) -> Problem {
        let (source, outline) = (&self.files[0].0, self.brain.outline());
        let part = match site {
            Site::Part(part) => part,
            Site::Edge(edge) => outline.edges[edge].from,
        };
        let sites = [site].into_iter().chain(outline.ancestry(part).map(Site::Part));
        let file = BrainFile::parse(source).ok();
        let origins = match &file {
            Some(BrainFile::Tree(file)) => file.origins().unwrap_or_default(),
            Some(BrainFile::Chart(file)) => file.origins(),
            None => Vec::new(),
        };
        let mut places = sites
            .filter_map(|site| origins.iter().find(|own| own.0 == site && own.1 == source.path()));
        match places.next() {
            Some(&(.., at)) => source.problem(at, message),
            None => Problem::in_file(source.path(), message),
        }
    }

    /// `error` at the place of its statement.
    pub fn problem(&self, error: &RuleError) -> Problem {
        let holds_it =
            |(_, all): &&(_, Vec<Statement>)| all.iter().any(|own| own.text == error.text());
        let (source, statements) = self.files.iter().find(holds_it).unwrap_or(&self.files[0]);
        error.in_file(source, statements)
    }

    /// The script of a `story` that was found at the tick length `dt`.
    pub fn script(&self, story: &Story, dt: Duration) -> Script {
        Script::of_steps(&story.steps, dt, &[&self.brain])
            .with_conditions(self.inferred.iter().map(String::as_str))
    }
}
