//! Choosing a scene, a scenario and brains, from which games start.

use std::{any::Any, collections::HashMap, path::Path, sync::Arc};

use ai_bt::Tree;
use ai_core::{Brain, Form, Outline, engine::Rules, text::Source};
use ai_fsm::Chart;
use ai_tools::Bundle;

use crate::{
    AnyGame, Backend, BrainFile, Cast, Error, Game, Scene, SceneInfo, Term, game::brains::Brains,
};

/// A scenario of the scene `S` with a tree and a chart for each role. Any number of games can
/// start from it, on any thread.
pub struct Setup<S: Scene> {
    pub(crate) scenario: Arc<S::Scenario>,
    pub(crate) brains: Vec<Brains<S>>,
    name: String,
    origin: Origin,
    /// By role and form, the files that a brain was read from, if those stand alone, and its rules.
    texts: HashMap<(usize, Form), (Arc<Bundle>, Rules)>,
}

/// What a scenario can be made from again.
#[derive(Clone)]
pub enum Origin {
    /// The text of its file.
    Text(Arc<str>),
    /// Its id, and this number of characters.
    Generated(usize),
}

/// By hand, since a scenario need not be `Clone`.
impl<S: Scene> Clone for Setup<S> {
    fn clone(&self) -> Self {
        let (scenario, brains) = (Arc::clone(&self.scenario), self.brains.clone());
        let (name, origin, texts) = (self.name.clone(), self.origin.clone(), self.texts.clone());
        Self { scenario, brains, name, origin, texts }
    }
}

impl<S: Scene> Setup<S> {
    /// The rules that the tree or the chart of the role at this place follows.
    pub(crate) fn rules_of(&self, role: usize, form: Form) -> Rules {
        self.texts.get(&(role, form)).map_or(Rules::Current, |&(_, rules)| rules)
    }
}

impl<S: Cast> Setup<S> {
    /// The built-in scenario with the id `scenario`, or else the file at that path, with the
    /// built-in brains. `None` is the scene's first scenario.
    pub fn open(scenario: Option<&Path>) -> Result<Self, Error> {
        let named = |term: &Term| scenario.is_some_and(|path| path.as_os_str() == term.id);
        match S::GENERATED.iter().find(|(term, _)| named(term)) {
            Some(&(term, agents)) => Self::generate(term.id, agents),
            None => Self::read(&source_of::<S>(scenario)?),
        }
    }

    /// The [generated](Scene::GENERATED) scenario with the id `id` and `agents` characters, with
    /// the built-in brains.
    pub fn generate(id: &str, agents: usize) -> Result<Self, Error> {
        let ids = S::GENERATED.iter().map(|(term, _)| term.id);
        if !ids.clone().any(|known| known == id) {
            return Err(Error::NotGenerated { scenario: id.into(), generated: ids.collect() });
        }
        Ok(Self::of(S::generate(id, agents)?, id.into(), Origin::Generated(agents)))
    }

    /// The scenario in `source`, with the built-in brains.
    pub fn read(source: &Source) -> Result<Self, Error> {
        let name = source.path().to_string_lossy().into();
        Ok(Self::of(S::read(source)?, name, Origin::Text(source.text().into())))
    }

    fn of(scenario: S::Scenario, name: String, origin: Origin) -> Self {
        let brains = |role| Brains::new(role, Arc::new(S::chart(role)), Arc::new(S::tree(role)));
        Self {
            scenario: Arc::new(scenario),
            brains: (0..S::ROLES.len()).map(brains).collect(),
            name,
            origin,
            texts: HashMap::new(),
        }
    }

    /// Gives the role with the id `role` another tree, in the games that start from now on.
    pub fn set_tree(&mut self, role: &str, tree: Tree<S::Fact, S::Skill>) -> Result<(), Error> {
        let role = self.scene().role(role)?;
        self.brains[role] = Brains::new(role, Arc::clone(&self.brains[role].chart), Arc::new(tree));
        self.texts.remove(&(role, Form::Tree));
        Ok(())
    }

    /// Gives the role with the id `role` another chart, in the games that start from now on.
    pub fn set_chart(&mut self, role: &str, chart: Chart<S::Fact, S::Skill>) -> Result<(), Error> {
        let role = self.scene().role(role)?;
        self.brains[role].chart = Arc::new(chart);
        self.texts.remove(&(role, Form::Chart));
        Ok(())
    }
}

fn source_of<S: Scene>(scenario: Option<&Path>) -> Result<Source, Error> {
    let mut built_in = S::SCENARIOS.iter();
    let wanted = |term: &Term| scenario.is_none_or(|path| path.as_os_str() == term.id);
    if let Some((term, text)) = built_in.find(|(term, _)| wanted(term)) {
        return Ok(Source::new(term.id, text));
    }
    let path = scenario.unwrap_or(Path::new(""));
    let is_bare_word = path.extension().is_none() && path.components().count() <= 1;
    if is_bare_word && !path.exists() {
        let ids = S::SCENARIOS.iter().map(|(term, _)| term.id);
        let ids = ids.chain(S::GENERATED.iter().map(|(term, _)| term.id));
        return Err(Error::unknown("scenario", &path.to_string_lossy(), ids));
    }
    Ok(Source::read(path)?)
}

/// What only saves need of a setup. No other crate can name it, and so none can implement
/// [`AnySetup`], which leaves that free to grow.
pub trait SealedSetup {
    /// What its scenario was made from.
    #[doc(hidden)]
    fn origin(&self) -> &Origin;

    /// The tree or the chart of the role at this place, as files that need no others, if it can be.
    #[doc(hidden)]
    fn bundle(&self, role: usize, form: Form) -> Result<Option<Bundle>, Error>;

    /// The rules that it follows.
    #[doc(hidden)]
    fn rules(&self, role: usize, form: Form) -> Rules;

    /// As [`AnySetup::with_brain`], for a brain that follows these `rules`.
    #[doc(hidden)]
    fn with_brain_by(
        &self,
        role: &str,
        source: &Source,
        rules: Rules,
    ) -> Result<Box<dyn AnySetup>, Error>;

    /// Whether `other` has that very brain, so that adopting one after the other leaves it alone.
    #[doc(hidden)]
    fn shares_brain(&self, other: &dyn AnySetup, role: usize, form: Form) -> bool;
}

impl<S: Cast> SealedSetup for Setup<S> {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn bundle(&self, role: usize, form: Form) -> Result<Option<Bundle>, Error> {
        Ok(match (self.texts.get(&(role, form)), form) {
            (Some((bundle, _)), _) => Some(Bundle::clone(bundle)),
            (None, Form::Chart) => Bundle::alone(self.brains[role].chart.to_scxml()?),
            (None, _) => Bundle::alone(self.brains[role].tree.to_xml()?),
        })
    }

    fn with_brain_by(
        &self,
        role: &str,
        source: &Source,
        rules: Rules,
    ) -> Result<Box<dyn AnySetup>, Error> {
        let place = self.scene().role(role)?;
        let mut other = self.clone();
        let file = BrainFile::parse(source)?;
        let form = file.form();
        if let BrainFile::Tree(mut file) = file {
            file.follow(rules);
            other.set_tree(role, file.tree()?)?;
        } else if let BrainFile::Chart(mut file) = file {
            file.follow(rules);
            other.set_chart(role, file.chart()?)?;
        }
        if let Some(bundle) = Bundle::gather(source) {
            other.texts.insert((place, form), (bundle.into(), rules));
        }
        Ok(Box::new(other))
    }

    fn rules(&self, role: usize, form: Form) -> Rules {
        self.rules_of(role, form)
    }

    fn shares_brain(&self, other: &dyn AnySetup, role: usize, form: Form) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| self.brains[role].shares(&other.brains[role], form))
    }
}

/// A [`Setup`] of any scene, which is the only kind of type that implements it.
pub trait AnySetup: SealedSetup + Any + Send + Sync {
    /// Its scene.
    fn scene(&self) -> SceneInfo;

    /// The id of its scenario, or the path of the file.
    fn scenario(&self) -> &str;

    /// The same brains in another scenario, named as for [`Setup::open`].
    fn with_scenario(&self, scenario: &Path) -> Result<Box<dyn AnySetup>, Error>;

    /// The same, but the role with the id `role` has the tree or the chart in `source`.
    fn with_brain(&self, role: &str, source: &Source) -> Result<Box<dyn AnySetup>, Error>;

    /// The tree or the chart of the role at this place in [`SceneInfo::roles`]. It panics if
    /// there is no such role, as indexing does.
    fn outline(&self, role: usize, form: Form) -> Outline;

    /// A game before its first tick, with every character on `backend`.
    fn start(&self, seed: u64, backend: Backend) -> Result<Box<dyn AnyGame>, Error>;
}

impl<S: Cast> AnySetup for Setup<S> {
    fn scene(&self) -> SceneInfo {
        SceneInfo::of::<S>()
    }

    fn scenario(&self) -> &str {
        &self.name
    }

    fn with_scenario(&self, scenario: &Path) -> Result<Box<dyn AnySetup>, Error> {
        let other = Self::open(Some(scenario))?;
        Ok(Box::new(Self { brains: self.brains.clone(), texts: self.texts.clone(), ..other }))
    }

    fn with_brain(&self, role: &str, source: &Source) -> Result<Box<dyn AnySetup>, Error> {
        self.with_brain_by(role, source, Rules::Current)
    }

    fn outline(&self, role: usize, form: Form) -> Outline {
        let brains = &self.brains[role];
        if form == Form::Chart { brains.chart.outline() } else { brains.tree.outline() }
    }

    fn start(&self, seed: u64, backend: Backend) -> Result<Box<dyn AnyGame>, Error> {
        Ok(Box::new(Game::new(self, seed, backend)?))
    }
}
