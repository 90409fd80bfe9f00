//! A scene with its type erased, and the files that it brings.

use std::{path::Path, time::Duration};

use ai_core::text::{
    CannotWrite, Source,
    format::{Vocabulary, variants},
};
use ai_core::verify::Statement;
use ai_tools::Phrasebook;

use crate::{AnySetup, Cast, Control, Error, Lang, Role, Setup, Term, Wording};

/// A scene as a value, so that scenes of different types can stand in one menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneInfo {
    /// What it is called.
    pub term: Term,
    /// How much time one tick is.
    pub tick: Duration,
    /// Its kinds of character.
    pub roles: &'static [Role],
    /// Its built-in scenarios, the generated ones last. The first is the default.
    pub scenarios: Vec<Term>,
    /// The keys and clicks that it answers to.
    pub controls: &'static [Control],
    /// Its facts in words.
    pub facts: &'static [Wording],
    /// Its skills in words.
    pub skills: &'static [Term],
    texts: &'static [(Term, &'static str)],
    vocabulary: Vec<&'static str>,
    signatures: fn() -> Vocabulary,
    open: fn(Option<&Path>) -> Opened,
    generate: fn(&str, usize) -> Opened,
    read: fn(&Source) -> Opened,
    write: fn(usize) -> Result<[String; 2], CannotWrite>,
}

type Opened = Result<Box<dyn AnySetup>, Error>;

impl SceneInfo {
    /// The scene `S`.
    pub fn of<S: Cast>() -> Self {
        Self {
            term: S::NAME,
            tick: S::TICK,
            roles: S::ROLES,
            scenarios: S::SCENARIOS
                .iter()
                .map(|own| own.0)
                .chain(S::GENERATED.iter().map(|own| own.0))
                .collect(),
            facts: S::FACTS,
            skills: S::SKILLS,
            controls: S::CONTROLS,
            texts: S::SCENARIOS,
            vocabulary: [variants::<S::Fact>(), variants::<S::Skill>()]
                .map(Option::unwrap_or_default)
                .concat(),
            signatures: Vocabulary::of::<S::Fact, S::Skill>,
            open: |scenario| Ok(Box::new(Setup::<S>::open(scenario)?)),
            generate: |id, agents| Ok(Box::new(Setup::<S>::generate(id, agents)?)),
            read: |source| Ok(Box::new(Setup::<S>::read(source)?)),
            write: |role| Ok([S::tree(role).to_xml()?, S::chart(role).to_scxml()?]),
        }
    }

    /// The one of `scenes` with the id `id`.
    pub fn find<'a>(scenes: &'a [Self], id: &str) -> Result<&'a Self, Error> {
        let ids = scenes.iter().map(|scene| scene.term.id);
        let found = scenes.iter().find(|scene| scene.term.id == id);
        found.ok_or_else(|| Error::unknown("scene", id, ids))
    }

    /// The place in [`roles`](Self::roles) of the one with the id `id`.
    pub fn role(&self, id: &str) -> Result<usize, Error> {
        let ids = self.roles.iter().map(|role| role.term.id);
        ids.clone().position(|role| role == id).ok_or_else(|| Error::unknown("role", id, ids))
    }

    /// As [`Setup::open`].
    pub fn open(&self, scenario: Option<&Path>) -> Result<Box<dyn AnySetup>, Error> {
        (self.open)(scenario)
    }

    /// As [`Setup::generate`].
    pub fn generate(&self, id: &str, agents: usize) -> Result<Box<dyn AnySetup>, Error> {
        (self.generate)(id, agents)
    }

    /// As [`Setup::read`].
    pub fn read(&self, source: &Source) -> Result<Box<dyn AnySetup>, Error> {
        (self.read)(source)
    }

    /// The names of its facts and skills in brain files.
    pub fn vocabulary(&self) -> &[&'static str] {
        &self.vocabulary
    }

    /// The same with their parameters, for the editor.
    #[doc(hidden)]
    pub fn signatures(&self) -> Vocabulary {
        (self.signatures)()
    }

    /// The built-in tree and chart of the role at this place in [`roles`](Self::roles), as files.
    /// Panics if there is no such role.
    pub fn brain_files(&self, role: usize) -> Result<[Source; 2], Error> {
        let Role { term: Term { id, .. }, rules, .. } = self.roles[role];
        let rules: Vec<_> = rules.iter().map(|&own| Statement::new(own, false)).collect();
        let [tree, chart] = (self.write)(role)?.map(|file| Statement::append(&rules, &file));
        Ok([Source::new(format!("{id}.xml"), &tree), Source::new(format!("{id}.scxml"), &chart)])
    }

    /// All its built-in scenarios and brains, as files.
    pub fn files(&self) -> Result<Vec<Source>, Error> {
        let scenario = |(term, text): &(Term, &str)| Source::new(format!("{}.toml", term.id), text);
        let mut files: Vec<_> = self.texts.iter().map(scenario).collect();
        for role in 0..self.roles.len() {
            files.extend(self.brain_files(role)?);
        }
        Ok(files)
    }
}

impl Phrasebook for SceneInfo {
    fn action(&self, name: &str, lang: Lang) -> Option<String> {
        lookup(self.skills, |term| term.id, name).map(|term| term.name.get(lang).into())
    }

    fn condition(&self, name: &str, holds: bool, lang: Lang) -> Option<String> {
        let words = lookup(self.facts, |own| own.id, name)?;
        Some(if holds { words.holds } else { words.fails }.get(lang).into())
    }
}

/// The entry for `name`, or else for that name without its parameters.
fn lookup<'a, T>(table: &'a [T], id: fn(&T) -> &str, name: &str) -> Option<&'a T> {
    let head = name.split(['(', ' ']).next().unwrap_or(name);
    [name, head].into_iter().find_map(|name| table.iter().find(|entry| id(entry) == name))
}
