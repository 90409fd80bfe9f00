//! Trees in files: BehaviorTree.CPP XML and bonsai-bt JSON.
//!
//! A file is first read into [`Draft`](draft::Draft)s, which can hold things that we cannot run.
//! Drafts are drawn and linted as they are, and made into a [`Tree`] only on request.

mod attributes;
mod calls;
mod catalogue;
mod draft;
mod expand;
#[cfg(feature = "bonsai")]
mod json;
mod lint;
mod load;
mod names;
mod node_types;
mod project;
mod read;
mod scopes;
mod subtrees;
mod write;

use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use core::fmt::Debug;
use std::path::Path;

use ai_core::{
    Form, Format, Outline, Part, Shape, Site,
    data::{Data, Value},
    engine::{Leaves, Rules},
    text::{
        CannotWrite, Leaf, Problem, Source,
        format::{Nesting, Read, Table, variants},
    },
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{CustomNode, Tree, model::Kind, run::Program};
pub(crate) use attributes::boolean;
pub(crate) use catalogue::{Entry, known};
use draft::Severity;
pub(crate) use draft::What;
pub use node_types::NodeType;
use project::Project;
pub(crate) use read::Reader;
use write::Style;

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
        Self::parse_with(source, &[])
    }

    /// The same for a file that may use these nodes of the game's own.
    pub fn parse_with(source: &Source, custom: &[CustomNode]) -> Result<Self, Problem> {
        Project::load(source, custom).map(Self)
    }

    /// Lets its `RunBrain` leaves run files of these forms, as in `&[ai_fsm::chart_format()]`. They
    /// can always run trees.
    pub fn use_formats(&mut self, formats: &[Format]) {
        self.0.nesting.formats = formats.into();
        let mut inside = Vec::new();
        self.0.inner_brains(&mut inside);
        self.0.conditions.extend(inside.iter().map(|own| own.name().into()));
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

    /// Says that the game sets these variables of the main tree, so that it is no mistake if the
    /// file never writes them.
    pub fn assume_variables<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.0.variables.extend(names.into_iter().map(String::from));
    }

    /// Lets scripts write `name` for `value`, as BehaviorTree.CPP's script enums do.
    pub fn define(&mut self, name: &str, value: impl Data) {
        self.0.constants.insert(name.into(), value.to_value());
    }

    /// [Defines](Self::define) each variant of the enum `T`, so that `stance == Crouch` needs no quotes.
    pub fn define_enum<T: DeserializeOwned>(&mut self) {
        variants::<T>().into_iter().flatten().for_each(|name| self.define(name, Value::name(name)));
    }

    /// Lets the trees that are made from now on run with what they lack: an unknown decorator passes
    /// its child's result on, an unknown composite is a sequence, and an absent subtree is an action
    /// of that name. Gives a warning for each such thing in the file, and for each absent include.
    pub fn use_stand_ins(&mut self) -> Vec<Problem> {
        self.0.has_stand_ins = true;
        let project = &self.0;
        let stand_in = |draft: &draft::Draft| {
            let (id, is_unknown) =
                (&draft.label, draft.findings.iter().any(|own| own.severity == Severity::Unknown));
            Some(project.problem(
                draft.spot,
                match &draft.what {
                    What::SubTree(call) if project.find(&call.id).is_none() => {
                        format!("the subtree `{id}` is absent, and an action stands in for it")
                    }
                    _ if is_unknown && draft.children.len() == 1 => {
                        format!("`{id}` is unknown, and passes its child's result on")
                    }
                    _ if is_unknown => {
                        format!("`{id}` is unknown, and a sequence stands in for it")
                    }
                    _ => return None,
                },
            ))
        };
        let outside = project.findings(|own| own.severity == Severity::Warning);
        outside.chain(project.drafts().filter_map(stand_in)).take(project::MOST_FINDINGS).collect()
    }

    /// The variables that the tree `id`, or else the main tree, reads and that nothing writes, as far
    /// as that can be told without the game's types. With those, each is an error when the tree is made.
    pub fn never_written(&self, id: Option<&str>) -> Vec<Problem> {
        let tree = id.map_or_else(|| self.0.main(), |id| self.0.named(id, None));
        let (mut conditions, mut actions) = (Vec::<Leaf>::new(), Vec::<Leaf>::new());
        let has_variables = self.0.drafts().any(|draft| draft.variables().next().is_some());
        let built = tree
            .ok()
            .filter(|_| has_variables)
            .map(|tree| expand::build(&self.0, tree, &mut conditions, &mut actions));
        built.and_then(Result::ok).map(|built| built.never_written).unwrap_or_default()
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
            finding.severity != Severity::Error && !is_given
        });
        let no_main = self.0.main.as_ref().and_then(|_| self.0.main().err());
        unsupported
            .chain(no_main)
            .chain(self.0.inner_brains(&mut Vec::new()).into_iter().filter_map(Result::err))
            .chain(self.never_written(None))
            .chain(lint::lint(&self.0))
            .collect()
    }

    /// Every tree, each under a root that bears its ID. Subtrees are not expanded, but the brains
    /// that its leaves run are.
    pub fn outline(&self) -> Outline {
        let (mut outline, mut holders) = (Outline::new(Form::Tree), Vec::new());
        for tree in &self.0.trees {
            let root = outline.parts.len();
            outline.parts.push(Part::new(None, Shape::Subtree, tree.id.clone(), String::new()));
            tree.roots.iter().for_each(|draft| draft.draw(&self.0, root, &mut outline));
            let drafts = (root + 1..).zip(tree.roots.iter().flat_map(draft::Draft::walk));
            holders
                .extend(drafts.filter(|own| matches!(own.1.what, What::Brain(_))).map(|own| own.0));
        }
        for (holder, inner) in holders.into_iter().zip(self.0.inner_brains(&mut Vec::new())) {
            inner.into_iter().for_each(|own| outline.nest(holder, own.outline()));
        }
        outline
    }

    /// For each node of its main tree as that runs, the file and the offset where it was written.
    #[doc(hidden)]
    pub fn origins(&self) -> Result<Vec<(Site, &Path, usize)>, Problem> {
        let (mut conditions, mut actions) = (Vec::<Leaf>::new(), Vec::<Leaf>::new());
        let built = expand::build(&self.0, self.0.main()?, &mut conditions, &mut actions)?;
        let origin = |(part, spot): (usize, draft::Spot)| {
            (Site::Part(part), self.0.sources[spot.file].path(), spot.at)
        };
        Ok(built.spots.into_iter().enumerate().map(origin).collect())
    }

    /// The ID of its main tree.
    #[doc(hidden)]
    pub fn main_id(&self) -> Option<&str> {
        Some(&self.0.trees[self.0.main().ok()?].id)
    }

    /// The file that holds the tree `id`, which may be an included one.
    #[doc(hidden)]
    pub fn file_of(&self, id: &str) -> Option<&Path> {
        Some(self.0.sources[self.0.trees[self.0.find(id)?].spot.file].path())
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
        self.compile(tree, &mut leaves.conditions, &mut leaves.actions).map(|own| (own, leaves))
    }

    fn compile(
        &self,
        tree: usize,
        conditions: &mut dyn Table,
        actions: &mut dyn Table,
    ) -> Result<Program, Problem> {
        let expand::Built { program, never_written, .. } =
            expand::build(&self.0, tree, conditions, actions)?;
        // Without its game, nothing says what that would write.
        let is_typed = conditions.variants().or(actions.variants()).is_some();
        never_written.into_iter().next().filter(|_| is_typed).map_or(Ok(program), Err)
    }
}

/// What reads the main tree of a file that may use these `custom` nodes.
pub(crate) fn reader(custom: Vec<CustomNode>) -> Read {
    Arc::new(move |source, nesting, [conditions, actions]| {
        let mut file = TreeFile::parse_with(source, &custom)?;
        file.assume_conditions(nesting.conditions.iter().map(String::as_str));
        file.assume_variables(nesting.variables.iter().map(String::as_str));
        file.0.nesting = nesting.clone();
        Ok(Arc::new(file.compile(file.0.main()?, conditions, actions)?))
    })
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
        let (program, leaves) = (&self.program, self.leaves.unbind()?);
        let custom = program.ops.iter().filter_map(|op| {
            if let Kind::Custom(own) = &op.kind { Some(&own.definition) } else { None }
        });
        let custom: BTreeMap<_, _> = custom.map(|own| (own.name(), (**own).clone())).collect();
        let custom: Vec<_> = custom.into_values().collect();
        let write = |style| {
            let text = write::write(program, &leaves, [&Vec::<C>::new(), &Vec::<A>::new()], style)?;
            CannotWrite::unless_it_reads_back(text, program.layout.mark, &|source| {
                let mut file = TreeFile::parse_with(source, &custom)?;
                file.0.nesting = Nesting::of(program);
                Ok(file.build::<C, A>(file.0.main()?)?.0.layout.mark)
            })
        };
        write(Style::Shared)
            .or_else(|_| write(Style::Separate))
            .or_else(|_| write(Style::Bracketed))
    }
}
