//! Reading the brains that a file names, of either form.

use core::fmt::Debug;
use std::{
    collections::{BTreeMap, BTreeSet},
    format,
    path::{Component, Path, PathBuf},
    string::String,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    vec::Vec,
};

use serde::de::DeserializeOwned;

use super::{
    Leaf, Problem, Source,
    format::{Element, Mismatch, PortUse, Table},
};
use crate::{
    AnyBrain, Form, Format, Inner,
    engine::{Engine, Indexed, Leaves},
    limits,
};

/// It bounds the work, since a tree may read an inner brain twice. The brains are counted when built.
const MOST_READINGS: usize = 4 * limits::INNER_BRAINS;

/// The game's conditions, and its actions.
pub type Tables<'a, 'b> = [&'a mut (dyn Table + 'b); 2];

/// Reads a file of one form, and adds its leaves to the game's tables.
pub type Read = Arc<
    dyn Fn(&Source, &Nesting, Tables<'_, '_>) -> Result<Arc<dyn Engine>, Problem> + Send + Sync,
>;

/// What is known round a brain that is being read.
#[derive(Clone, Debug, Default)]
pub struct Nesting {
    /// The forms that can be read inside it.
    pub formats: Vec<Format>,
    /// The names that are conditions, where the game's types do not say.
    pub conditions: BTreeSet<String>,
    /// Whether no other name is one.
    pub knows_all_conditions: bool,
    /// The variables that the game or the brain round it gives it.
    pub variables: BTreeSet<String>,
    /// The brains that count as read, by the names of their files.
    given: BTreeMap<String, Arc<dyn Engine>>,
    /// How many brains are round it.
    depth: usize,
    /// The brains and the bytes that have been read for the outermost one.
    read: Arc<[AtomicUsize; 2]>,
}

/// The path of the file that `source` names as `name`, which must be beside or below it.
pub fn beside(source: &Source, name: &str) -> Result<PathBuf, String> {
    // A file saved on Windows may have backslashes, and Windows takes either.
    let relative = name.trim().strip_prefix("file:").unwrap_or(name.trim()).replace('\\', "/");
    let goes_down = |step| matches!(step, Component::Normal(_) | Component::CurDir);
    if name.contains("://") && !name.trim().starts_with("file:") {
        return Err(format!("`{name}` is an address, and nothing is fetched over a network"));
    } else if relative.contains(':') || !Path::new(&relative).components().all(goes_down) {
        return Err(format!("`{name}` is not beside or below this file"));
    }
    Ok(source.path().parent().unwrap_or(Path::new("")).join(relative))
}

impl Nesting {
    /// For reading back what was written of `brain`, without the files of the brains inside it.
    pub fn of(brain: &dyn Engine) -> Self {
        let nests = brain.family().into_iter().flat_map(|own| &own.layout().nests);
        let given = nests.filter_map(|own| Some((own.file.clone(), own.body.engine()?.clone())));
        Self { given: given.collect(), ..Self::default() }
    }

    /// The same for a new reading of the outermost brain.
    #[must_use]
    pub fn afresh(&self) -> Self {
        Self {
            read: if self.depth == 0 { Arc::default() } else { self.read.clone() },
            ..self.clone()
        }
    }

    /// Whether a brain inside this one would be beyond [`limits::NESTING`].
    pub fn is_deepest(&self) -> bool {
        self.depth + 1 >= limits::NESTING
    }

    /// Whether the file that `source` names as `name` is there.
    pub fn has(&self, source: &Source, name: &str) -> bool {
        self.given.contains_key(name) || beside(source, name).is_ok_and(|path| source.has(&path))
    }

    /// Reads the file that `source` names as `name`.
    pub fn open(&self, source: &Source, name: &str) -> Result<Source, String> {
        let path = beside(source, name)?;
        if !source.has(&path) {
            return Err(format!("the file `{name}` is absent"));
        }
        let folder = Path::new(".").join(source.path().parent().unwrap_or(Path::new("")));
        if source.is_on_disk() && !source.real_path(&path).starts_with(source.real_path(&folder)) {
            return Err(format!(
                "`{name}` is a link to a file that is not beside or below this one"
            ));
        }
        let inner = source.open(&path).map_err(|why| format!("`{name}`: {}", why.message()))?;
        self.charge(inner.text().len()).map(|()| inner)
    }

    /// Counts the `bytes` of one more file.
    fn charge(&self, bytes: usize) -> Result<(), String> {
        let is_within = self.read[1].fetch_add(bytes, Relaxed) + bytes <= limits::FILE_BYTES;
        let why = || {
            format!("the files inside this one come to more than {} MiB", limits::FILE_BYTES >> 20)
        };
        is_within.then_some(()).ok_or_else(why)
    }

    /// An inner brain, as `read` makes it. It has the `shared` variables of this one. `locate` puts a
    /// problem where this one names it.
    pub fn inner(
        &self,
        shared: BTreeSet<String>,
        [conditions, actions]: Tables<'_, '_>,
        locate: &dyn Fn(String) -> Problem,
        read: impl FnOnce(&Self, Tables<'_, '_>) -> Result<Arc<dyn Engine>, Problem>,
    ) -> Result<Inner<Indexed, Indexed>, Problem> {
        if self.is_deepest() {
            let why = format!(
                "brains are nested more than {} deep; does one run itself?",
                limits::NESTING
            );
            return Err(locate(why));
        } else if self.read[0].fetch_add(1, Relaxed) >= MOST_READINGS {
            let why = format!(
                "there are more than {} brains inside the outermost; does one run itself?",
                limits::INNER_BRAINS
            );
            return Err(locate(why));
        }
        let nesting = Self { variables: shared, depth: self.depth + 1, ..self.clone() };
        let mut conditions = Stretch { whole: conditions, own: Vec::new() };
        let mut actions = Stretch { whole: actions, own: Vec::new() };
        let engine = read(&nesting, [&mut conditions as &mut dyn Table, &mut actions])?;
        Ok(Inner::of(engine, conditions.own, actions.own))
    }

    /// The same for the tree or the chart in the file that `source` names as `name`.
    pub fn inner_file(
        &self,
        (source, name): (&Source, &str),
        shared: BTreeSet<String>,
        tables: Tables<'_, '_>,
        locate: &dyn Fn(String) -> Problem,
    ) -> Result<Inner<Indexed, Indexed>, Problem> {
        if let Some(given) = self.given.get(name) {
            return Ok(Inner {
                file: name.into(),
                ..Inner::of(given.clone(), Vec::new(), Vec::new())
            });
        }
        let source = self.open(source, name).map_err(locate)?;
        let read = self.reader_of(&source, locate)?;
        let inner =
            self.inner(shared, tables, locate, |nesting, tables| read(&source, nesting, tables))?;
        Ok(Inner { file: name.into(), ..inner })
    }

    fn reader_of(
        &self,
        source: &Source,
        locate: &dyn Fn(String) -> Problem,
    ) -> Result<&Read, Problem> {
        let is_xml = source.text().trim_start().starts_with('<');
        let is_chart = is_xml && Element::parse(source)?.tag.rsplit(':').next() == Some("scxml");
        let (form, noun, maker) = match is_chart {
            true => (Form::Chart, "chart", "ai_fsm::chart_format()"),
            false => (Form::Tree, "tree", "ai_bt::tree_format()"),
        };
        let format =
            self.formats.iter().filter(|own| own.form() == form).find_map(|own| own.read.as_ref());
        format.ok_or_else(|| {
            locate(format!(
                "`{}` is a {noun}, and nothing here reads those",
                source.path().display()
            ))
            .with_help(format!("read it with `AnyBrain::read`, and give that `{maker}`"))
        })
    }
}

impl<C: DeserializeOwned + Debug, A: DeserializeOwned + Debug> AnyBrain<C, A> {
    /// The tree or the chart in a file, with all the brains that it runs. `formats` are the forms
    /// that may occur, as in `&[tree_format(), chart_format()]`.
    pub fn read(source: &Source, formats: &[Format]) -> Result<Self, Problem> {
        let nesting = Nesting { formats: formats.into(), ..Nesting::default() };
        let read = nesting.reader_of(source, &|why| Problem::in_file(source.path(), why))?;
        let mut leaves = Leaves::EMPTY;
        let engine = read(
            source,
            &nesting,
            [&mut leaves.conditions as &mut dyn Table, &mut leaves.actions],
        )?;
        Ok(Self::new(engine, leaves))
    }
}

/// The end of a table, which an inner brain numbers from 0.
struct Stretch<'a, 'b> {
    whole: &'a mut (dyn Table + 'b),
    /// As the brain round it numbers them.
    own: Vec<Indexed>,
}

impl Table for Stretch<'_, '_> {
    fn bind(&mut self, leaf: &Leaf, local: &Leaf) -> Result<(Indexed, Vec<PortUse>), Mismatch> {
        let (mut bound, ports) = self.whole.bind(leaf, local)?;
        self.own.push(bound.clone());
        bound.index = self.own.len() - 1;
        Ok((bound, ports))
    }

    fn truncate(&mut self, len: usize) {
        self.own.get(len).inspect(|first| self.whole.truncate(first.index));
        self.own.truncate(len);
    }

    fn variants(&self) -> Option<&'static [&'static str]> {
        self.whole.variants()
    }

    fn fields(&self, name: &str) -> &'static [&'static str] {
        self.whole.fields(name)
    }

    fn is_output(&self, name: &str, field: &str) -> bool {
        self.whole.is_output(name, field)
    }
}
