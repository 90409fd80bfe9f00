//! The viewer in a web page. The address stands in for the command line.

use std::{error::Error, path::Path};

use ai_core::{Form, text::nearest};
use lab::{Lang, SceneInfo};

use crate::{EditorOptions, Options, Stage, session::Session};

const KEYS: [&str; 9] =
    ["scene", "scenario", "agents", "seed", "lang", "at", "edit", "role", "file"];

/// Shows the viewer in the page's canvas, as `?scene=hunger&seed=7` and the like ask.
pub fn run_page(scenes: Vec<SceneInfo>) {
    if let Err(error) = run(scenes) {
        tell("error", &error.to_string());
    }
}

/// Sends the page a message. `page.js` takes over the opening of links for this, so that no
/// `unsafe` import is needed.
pub(crate) fn tell(kind: &str, text: &str) {
    quad_url::link_open(&format!("{kind}\n{text}"), false);
}

/// The same for a message that has an answer. The page gives that in place of the address's hash.
pub(crate) fn ask(kind: &str, text: &str) -> String {
    tell(kind, text);
    quad_url::get_hash()
}

/// Has the browser save a file.
pub(crate) fn download(name: &Path, bytes: &[u8]) {
    let hexadecimal: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    tell("download", &format!("{}\n{hexadecimal}", name.display()));
}

/// What is being edited.
#[derive(Default, PartialEq)]
pub(crate) struct Work {
    /// The keys of an address that leads back to it.
    pub address: Vec<(&'static str, String)>,
    pub is_unsaved: bool,
}

impl Work {
    /// Tells the page if `now` is news.
    pub fn follow(&mut self, now: Self) {
        if *self != now {
            let keys: String =
                now.address.iter().map(|(key, value)| format!("\n{key}={value}")).collect();
            tell("work", &format!("{}{keys}", now.is_unsaved));
            *self = now;
        }
    }
}

/// Adds to `on_stage` that the page is told of the game, once that is on screen.
pub(crate) fn tell_when_open(
    session: &Session,
    mut on_stage: Box<dyn FnMut(Stage)>,
) -> Box<dyn FnMut(Stage)> {
    let [left, right] = [0, 1].map(|side| session.side(side).hash());
    let game = format!("{} {left:016x} {right:016x}", session.timeline.tick());
    Box::new(move |stage| {
        on_stage(stage);
        if stage == Stage::Open {
            tell("ready", &game);
        }
    })
}

fn run(scenes: Vec<SceneInfo>) -> Result<(), Box<dyn Error>> {
    let words = quad_url::get_program_parameters();
    let given: Vec<_> = words.iter().filter_map(|word| quad_url::easy_parse(word)).collect();
    // Other sites add keys of their own to a link, so only a near miss is taken for a mistake.
    for (key, _) in given.iter().filter(|(key, _)| !KEYS.contains(key)) {
        if let Some(meant) = nearest(key, KEYS) {
            return Err(format!("the address has the key `{key}`: did you mean `{meant}`?").into());
        }
    }
    let text = |key| given.iter().rfind(|own| own.0 == key).map(|own| own.1.unwrap_or_default());
    let number = |key| {
        let parsed = text(key).map(str::parse::<u64>).transpose();
        parsed.map_err(|_| format!("`{key}` must be a whole number"))
    };

    let lang = match text("lang") {
        None | Some("en") => Lang::En,
        Some("zh") => Lang::Zh,
        Some(_) => return Err("`lang` must be `en` or `zh`".into()),
    };
    if let Some(name) = text("file") {
        let mut options = EditorOptions::new(name);
        options.lang = lang;
        options.on_stage =
            Box::new(|stage| _ = (stage == Stage::Open).then(|| tell("ready", "editor")));
        return Ok(crate::edit(options)?);
    }

    let scene = text("scene").map_or(Ok(&scenes[0]), |id| SceneInfo::find(&scenes, id))?;
    let scenario = text("scenario").unwrap_or(scene.scenarios[0].id);
    let mut options = Options::new(match number("agents")? {
        Some(agents) => scene.generate(scenario, agents.try_into()?)?,
        None => scene.open(Some(Path::new(scenario)))?,
    });
    options.lang = lang;
    (options.seed, options.at) = (number("seed")?.unwrap_or(0), number("at")?);
    let role = String::from(text("role").unwrap_or(scene.roles[0].term.id));
    options.edit = match text("edit") {
        None => None,
        Some("tree") => Some((role, Form::Tree)),
        Some("chart") => Some((role, Form::Chart)),
        Some(_) => return Err("`edit` must be `tree` or `chart`".into()),
    };
    options.scenes = scenes;
    Ok(crate::run(options)?)
}
