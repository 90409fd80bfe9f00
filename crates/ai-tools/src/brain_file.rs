//! A file that holds a tree or a chart, whichever it turns out to be.

use std::path::{Path, PathBuf};

use ai_bt::TreeFile;
use ai_core::{
    Form, Format, Outline,
    text::{Problem, Source, format::Element},
};
use ai_fsm::ChartFile;

use crate::{Script, UntypedBrain};

/// Both forms, so that either can be inside the other.
fn formats() -> [Format; 2] {
    [ai_bt::tree_format_with(&crate::nav2::all()), ai_fsm::chart_format()]
}

/// A tree file or a chart file, told apart by content and not by name.
#[derive(Debug)]
#[non_exhaustive]
pub enum BrainFile {
    /// BehaviorTree.CPP XML or bonsai-bt JSON.
    Tree(Box<TreeFile>),
    /// SCXML.
    Chart(Box<ChartFile>),
}

impl BrainFile {
    /// Whether `source` begins as a tree or a chart does. A scenario does not.
    pub fn recognises(source: &Source) -> bool {
        let text = source.text().trim();
        text.starts_with(['<', '{']) || text == "\"WaitForever\""
    }

    /// Reads `source`. A tree may use the [nodes of Nav2](crate::nav2), and either form may run the other.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let neither = |at| {
            source.problem(at, "this is neither a tree nor a chart").with_help(
                "a tree is BehaviorTree.CPP XML in `<root>` or bonsai-bt JSON, and a chart is `<scxml>`",
            )
        };
        let text = source.text().trim_start();
        if !text.is_empty() && !Self::recognises(source) {
            return Err(neither(source.text().len() - text.len()));
        }
        if !text.starts_with(['{', '"']) {
            let Element { tag, at, .. } = Element::parse(source)?;
            match tag.rsplit(':').next() {
                Some("scxml") => {
                    return Ok(Self::Chart(ChartFile::parse_with(source, &formats())?.into()));
                }
                Some("root") => {}
                _ => return Err(neither(at)),
            }
        }
        let mut file = TreeFile::parse_with(source, &crate::nav2::all())?;
        file.use_formats(&formats());
        Ok(Self::Tree(file.into()))
    }

    /// The files that `source` itself includes, runs or reads, whether or not they exist. Unlike
    /// [`parse`](Self::parse), this opens none of them.
    pub fn includes(source: &Source) -> Vec<PathBuf> {
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let elements = Element::parse(source).into_iter().flat_map(|root| root.children);
        let path = |own: Element| Some(folder.join(own.get("path")?.trim().replace('\\', "/")));
        let included = elements.filter(|element| element.tag == "include").filter_map(path);
        included.chain(ChartFile::files(source)).collect()
    }

    /// Whether it is a tree or a chart.
    pub fn form(&self) -> Form {
        match self {
            Self::Tree(_) => Form::Tree,
            Self::Chart(_) => Form::Chart,
        }
    }

    /// Its mistakes.
    pub fn errors(&self) -> Vec<Problem> {
        match self {
            Self::Tree(file) => file.errors(),
            Self::Chart(file) => file.errors(),
        }
    }

    /// What cannot be run here, and what is probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        match self {
            Self::Tree(file) => file.warnings(),
            Self::Chart(file) => file.warnings(),
        }
    }

    /// All that it holds, to draw.
    pub fn outline(&self) -> Outline {
        match self {
            Self::Tree(file) => file.outline(),
            Self::Chart(file) => file.outline(),
        }
    }

    /// The names that it uses as conditions.
    pub fn conditions(&self) -> Vec<String> {
        match self {
            Self::Tree(file) => file.conditions().map(String::from).collect(),
            Self::Chart(file) => file.conditions().map(String::from).collect(),
        }
    }

    /// Its brain. A leaf that a tree file leaves open is a condition if it is one of `conditions`.
    pub fn untyped(self, conditions: &[String]) -> Result<UntypedBrain, Problem> {
        match self {
            Self::Tree(mut file) => {
                file.assume_conditions(conditions.iter().map(String::as_str));
                file.tree().map(UntypedBrain::Tree)
            }
            Self::Chart(mut file) => {
                file.assume_conditions(conditions.iter().map(String::as_str));
                file.chart().map(UntypedBrain::Chart)
            }
        }
    }

    /// Its brain for `script` to play, and a warning for each variable that neither of them writes.
    /// `tree` is the ID of the tree to take, if not the main one.
    pub fn for_script(
        self,
        script: &Script,
        tree: Option<&str>,
    ) -> Result<(UntypedBrain, Vec<Problem>), Problem> {
        let mut file = match self {
            Self::Tree(file) => file,
            Self::Chart(mut file) => {
                file.assume_no_other_conditions();
                file.assume_variables(script.variables());
                return Ok((Self::Chart(file).untyped(&script.conditions())?, Vec::new()));
            }
        };
        file.assume_conditions(script.conditions().iter().map(String::as_str));
        file.assume_variables(script.variables());
        let built = tree.map_or_else(|| file.tree(), |id| file.tree_named(id))?;
        Ok((UntypedBrain::Tree(built), file.never_written(tree)))
    }
}
