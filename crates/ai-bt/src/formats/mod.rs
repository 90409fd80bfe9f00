//! Trees in files: BehaviorTree.CPP XML and bonsai-bt JSON.
//!
//! A file is first read into [`Draft`](draft::Draft)s, which can hold things that we cannot run.
//! Drafts are drawn and linted as they are, and made into a [`Tree`] only on request.

mod adopt;
mod attributes;
mod calls;
mod catalogue;
mod draft;
mod expand;
#[cfg(feature = "bonsai")]
mod json;
mod lint;
mod load;
mod project;
mod read;
mod write;

use alloc::{string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Form, Outline, Part, Shape,
    engine::{Leaves, Rules},
    text::{CannotWrite, Problem, Source},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Tree, run::Program};
pub(crate) use attributes::boolean;
pub(crate) use catalogue::{Entry, known};
use draft::Severity;
pub(crate) use draft::What;
use project::Project;

/// The trees in a BehaviorTree.CPP file and those that it includes, or the one in a bonsai-bt JSON
/// file. It can be drawn and checked even if it holds nodes that cannot be run.
#[derive(Debug)]
pub struct TreeFile(Project);

impl TreeFile {
    /// Reads `source`, and any files that it includes, which are found beside its path.
    ///
    /// Fails only if there is nothing sensible to draw: broken syntax, a subtree or an include that
    /// contains itself, or a size beyond the [limits](ai_core::limits).
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        Project::load(source).map(Self)
    }

    /// The IDs of its trees.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.trees.iter().map(|tree| tree.id.as_str())
    }

    /// The names that it uses or declares as conditions.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        self.0.conditions.iter().map(String::as_str)
    }

    /// Takes leaves with these names as conditions, unless the file says that they are actions.
    ///
    /// Only needed without a game's types: otherwise a leaf is a condition if their enum has it.
    pub fn assume_conditions<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.0.conditions.extend(names.into_iter().map(String::from));
    }

    /// Has the trees that are made from now on follow these `rules`, for a save that was played by them.
    #[doc(hidden)]
    pub fn follow(&mut self, rules: Rules) {
        self.0.rules = rules;
    }

    /// Its mistakes, such as a decorator with two children.
    pub fn errors(&self) -> Vec<Problem> {
        self.0.findings(|finding| finding.severity == Severity::Error).collect()
    }

    /// What is valid but cannot be run here, and what is probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        let given = self.0.given_keys();
        let unsupported = self.0.findings(|finding| {
            let is_given = finding.key.as_deref().is_some_and(|key| given.contains(key));
            finding.severity == Severity::Unsupported && !is_given
        });
        let no_main = self.0.main.as_ref().and_then(|_| self.0.main().err());
        unsupported.chain(no_main).chain(lint::lint(&self.0)).collect()
    }

    /// Every tree, each under a root that bears its ID. Subtrees are not expanded.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Tree);
        for tree in &self.0.trees {
            let root = outline.parts.len();
            outline.parts.push(Part::new(None, Shape::Subtree, tree.id.clone(), String::new()));
            tree.roots.iter().for_each(|draft| draft.draw(&self.0, root, &mut outline));
        }
        outline
    }

    /// Its main tree, with leaves made into the game's enums through serde.
    ///
    /// That is the one that `main_tree_to_execute` names, or else the only one that no other uses.
    pub fn tree<C, A>(&self) -> Result<Tree<C, A>, Problem>
    where
        C: Clone + DeserializeOwned + Debug,
        A: DeserializeOwned + Debug,
    {
        self.build(self.0.main()?).map(|(program, leaves)| Tree::of(program, leaves))
    }

    /// Like [`tree`](Self::tree), for the tree with this `id`.
    pub fn tree_named<C, A>(&self, id: &str) -> Result<Tree<C, A>, Problem>
    where
        C: Clone + DeserializeOwned + Debug,
        A: DeserializeOwned + Debug,
    {
        self.build(self.0.named(id, None)?).map(|(program, leaves)| Tree::of(program, leaves))
    }

    fn build<C, A>(&self, tree: usize) -> Result<(Program, Leaves<C, A>), Problem>
    where
        C: DeserializeOwned + Debug,
        A: DeserializeOwned + Debug,
    {
        let mut leaves = Leaves::EMPTY;
        let program = expand::build(&self.0, tree, &mut leaves.conditions, &mut leaves.actions)?;
        Ok((program, leaves))
    }
}

impl<C: Clone + DeserializeOwned + Debug, A: DeserializeOwned + Debug> Tree<C, A> {
    /// The main tree of a file. See [`TreeFile`].
    pub fn read(source: &Source) -> Result<Self, Problem> {
        TreeFile::parse(source)?.tree()
    }
}

impl<C, A> Tree<C, A>
where
    C: Serialize + DeserializeOwned + Debug,
    A: Serialize + DeserializeOwned + Debug,
{
    /// The tree as BehaviorTree.CPP XML, format 4, with the node model that Groot2 needs.
    /// Fails for a leaf or a guard that would not read back as it is.
    pub fn to_xml(&self) -> Result<String, CannotWrite> {
        let text = write::write(&self.program, &self.leaves.unbind()?)?;
        CannotWrite::unless_it_reads_back(text, self.program.layout.mark, &|source| {
            let file = TreeFile::parse(source)?;
            Ok(file.build::<C, A>(file.0.main()?)?.0.layout.mark)
        })
    }
}
