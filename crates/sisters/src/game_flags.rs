//! The flags that say which game to play.

use std::{ffi::OsString, path::PathBuf};

use ai_core::{
    Form,
    text::{Problem, Source},
};
use clap::{
    Args,
    builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser},
};
use clap_lex::OsStrExt;
use lab::{AnySetup, Backend, BrainFile, Lang, SceneInfo};

use crate::{error::Error, guess, output::warn};

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    /// The scene to play
    #[arg(long, value_name = "NAME", default_value = "sisters")]
    scene: String,
    /// A built-in scenario or a TOML file [default: the scene's first, such as house]
    #[arg(long, value_name = "NAME|FILE")]
    pub scenario: Option<PathBuf>,
    /// How many characters a generated scenario has, such as crowd
    #[arg(long, value_name = "N")]
    agents: Option<usize>,
    /// Replace a role's tree or chart, whichever the file holds. May be repeated
    #[arg(long, value_name = "ROLE=FILE", value_parser = OsStringValueParser::new().try_map(brain))]
    pub brain: Vec<(String, PathBuf)>,
    /// What everything random follows from [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The language of the window and of reports. The default follows the system's
    #[arg(long, default_value = system_language(), value_parser = languages())]
    pub lang: Lang,
}

/// Every scene there is.
pub fn scenes() -> Vec<SceneInfo> {
    [lab::scenes(), lessons::scenes()].concat()
}

/// The flags that a save has its own values for.
pub const SAVED: [&str; 5] = ["scene", "scenario", "agents", "brain", "seed"];

pub fn system_language() -> &'static str {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { "zh" } else { "en" }
}

pub fn languages() -> impl TypedValueParser<Value = Lang> {
    PossibleValuesParser::new(["en", "zh"]).map(|id| if id == "zh" { Lang::Zh } else { Lang::En })
}

/// A path need not be Unicode.
pub fn brain(text: OsString) -> Result<(String, PathBuf), &'static str> {
    let parts = text.split_once("=").filter(|(_, file)| !file.is_empty());
    let (role, file) = parts.ok_or("expected a role and a file, such as sister=sister.xml")?;
    Ok((role.to_string_lossy().into(), file.into()))
}

impl GameFlags {
    /// The scenario and the brains that the flags name, for a game that may run on `backends`.
    pub fn setup(&self, backends: &[Backend]) -> Result<Box<dyn AnySetup>, Error> {
        let scenes = scenes();
        let scene = SceneInfo::find(&scenes, &self.scene)?;
        let mut setup = match (self.agents, self.scenario.as_deref()) {
            (None, scenario) => scene.open(scenario).map_err(|why| self.explain(&why, &scenes))?,
            (Some(agents), Some(name)) => scene.generate(&name.to_string_lossy(), agents)?,
            (Some(agents), None) => scene.generate(scene.scenarios[0].id, agents)?,
        };
        let mut given = Vec::new();
        for (role, path) in &self.brain {
            let source = Source::read(path)?;
            setup = setup.with_brain(role, &source)?;
            let file = BrainFile::parse(&source)?;
            file.warnings().iter().for_each(warn);
            let (form, doubt) = (file.form(), |message| Problem::in_file(path, message));
            let (kind, backend) = match form {
                Form::Chart => ("chart", Backend::Fsm),
                _ => ("tree", Backend::BtCompiled),
            };
            if backends.iter().all(|backend| backend.form() != form) {
                let problem =
                    doubt(format!("this is a {kind}, and no backend of this run plays one"));
                warn(&problem.with_help(format!("add --backend {backend}")));
            }
            if given.contains(&(role, form)) {
                warn(&doubt(format!(
                    "this replaces the {kind} that was already given to `{role}`"
                )));
            }
            given.push((role, form));
            if let Some(other) = guess::likelier_role(file, scene, scene.role(role)?) {
                let other = scene.roles[other].term.id;
                let problem =
                    doubt(format!("this looks like a brain for `{other}`, not for `{role}`"));
                warn(&problem.with_help(format!("write --brain {other}={}", path.display())));
            }
        }
        Ok(setup)
    }

    /// Why the scenario cannot be opened, and which other scene it seems to be of.
    fn explain(&self, error: &lab::Error, scenes: &[SceneInfo]) -> Error {
        let likely = self.scenario.as_ref().and_then(|path| {
            let has_it =
                |scene: &&SceneInfo| scene.scenarios.iter().any(|own| own.id == path.as_os_str());
            let source = path.is_file().then(|| Source::read(path).ok()).flatten();
            let readers = source.iter().flat_map(|source| {
                guess::scene_of_scenario(source, scenes).filter(|scene| scene.read(source).is_ok())
            });
            scenes.iter().filter(has_it).chain(readers).next()
        });
        match likely.map(|scene| scene.term.id).filter(|&id| id != self.scene) {
            Some(id) => Error::new(format_args!(
                "{error}\n help: it is a scenario of another scene: add --scene {id}"
            )),
            None => Error::new(error),
        }
    }
}
