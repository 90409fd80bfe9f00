//! Versions 1 and 2 of the save format.
//!
//! These types are the format, and are kept apart from the lab's own so that those can change.
//! They must not, except by a field that is left out where an older version had none. Even their
//! order is fixed, since the checksum is taken of them as they are written.
//!
//! The brains of version 1 follow the [first rules](Rules::First). Version 2 says which brains do.

use std::{collections::BTreeMap, mem, sync::Arc};

use ai_core::{Form, engine::Rules, text::Source};
use ai_tools::Bundle;
use serde::{Deserialize, Serialize};

use super::{Hashes, Save};
use crate::{
    AnySetup, Backend, Change, Input, Key, Parameter, Point, Recording, SceneInfo, Who,
    game::setup::Origin,
};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Numbers of 64 bits and fractions are text, which no reader of JSON rounds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    scene: String,
    scenario: Scenario,
    seed: String,
    brains: Vec<Brain>,
    sides: Vec<Side>,
    changes: Vec<(u64, Act)>,
    ticks: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Scenario {
    File { name: String, text: String },
    Generated { name: String, agents: usize },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Brain {
    role: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<String>,
    /// The files that `tree` runs, and those that `chart` runs or reads, by their paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tree_files: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    chart_files: BTreeMap<String, String>,
    /// Which of `tree` and `chart` came from a save of version 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    first_rules: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Side {
    /// At tick 0.
    backend: String,
    /// At the last tick.
    hash: String,
    /// The hash after 1, 2, 4, 8... ticks.
    milestones: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Act {
    Press(String),
    Release(String),
    Click(String, String),
    Set {
        parameter: String,
        value: i32,
    },
    Play(Option<usize>),
    Swap {
        side: usize,
        who: Option<usize>,
        backend: String,
    },
    /// Only those that were edited, so that a long session of edits stays a small file.
    Brains(Vec<Brain>),
}

const NOT_ALONE: &str =
    "one of its brains names a file that is not beside it, and a save must stand alone";

const FORMS: [(Form, &str); 2] = [(Form::Tree, "tree"), (Form::Chart, "chart")];

const NAMED_KEYS: [(Key, &str); 5] = [
    (Key::Left, "left"),
    (Key::Right, "right"),
    (Key::Up, "up"),
    (Key::Down, "down"),
    (Key::Escape, "escape"),
];

fn key_name(key: Key) -> String {
    match key {
        Key::Char(letter) => letter.into(),
        _ => NAMED_KEYS.iter().filter(|named| named.0 == key).map(|named| named.1).collect(),
    }
}

fn key(name: &str) -> Fallible<Key> {
    let named = NAMED_KEYS.iter().find(|named| named.1 == name).map(|named| named.0);
    Ok(named.or(name.parse().ok().map(Key::Char)).ok_or(format!("there is no key {name:?}"))?)
}

/// `sister.walk_speed`. Unlike its place in the list, this survives new parameters.
fn parameter_name(scene: &SceneInfo, parameter: &Parameter) -> String {
    let role = parameter.role.map(|role| format!("{}.", scene.roles[role].term.id));
    role.unwrap_or_default() + parameter.term.id
}

/// The brains of `setup`, but for those that it has kept from `before`.
fn write_brains(setup: &dyn AnySetup, before: Option<&dyn AnySetup>) -> Fallible<Vec<Brain>> {
    let mut brains = Vec::new();
    for (place, role) in setup.scene().roles.iter().enumerate() {
        let write = |form| -> Fallible<_> {
            if before.is_some_and(|before| setup.shares_brain(before, place, form)) {
                return Ok(Default::default());
            }
            let Bundle { text, files } = setup.bundle(place, form)?.ok_or(NOT_ALONE)?;
            Ok((Some(text), files))
        };
        let ((tree, tree_files), (chart, chart_files)) = (write(Form::Tree)?, write(Form::Chart)?);
        if tree.is_some() || chart.is_some() {
            let is_old = |&(form, _): &(Form, _)| setup.rules(place, form) == Rules::First;
            let first_rules = FORMS.into_iter().filter(is_old).map(|(_, key)| key.into()).collect();
            brains.push(Brain {
                role: role.term.id.into(),
                tree,
                chart,
                tree_files,
                chart_files,
                first_rules,
            });
        }
    }
    Ok(brains)
}

fn read_brains(
    mut setup: Arc<dyn AnySetup>,
    brains: &[Brain],
    version: u64,
) -> Fallible<Arc<dyn AnySetup>> {
    for Brain { role, tree, chart, tree_files, chart_files, first_rules } in brains {
        let both = [(tree, tree_files), (chart, chart_files)];
        for ((_, kind), (text, files)) in FORMS.into_iter().zip(both) {
            let Some(text) = text.clone() else { continue };
            let (bundle, name) =
                (Bundle { text, files: files.clone() }, format!("the saved {kind} of {role}"));
            let source = bundle.into_source(&name);
            let is_old = version == 1 || first_rules.iter().any(|own| own == kind);
            let rules = if is_old { Rules::First } else { Rules::Current };
            setup = setup.with_brain_by(role, &source, rules)?.into();
        }
    }
    Ok(setup)
}

fn write_side(backend: Backend, Hashes { last, milestones }: &Hashes) -> Side {
    let text = |hash: &u64| format!("{hash:016x}");
    let milestones = milestones.iter().map(text).collect();
    Side { backend: backend.id().into(), hash: text(last), milestones }
}

fn read_hashes(side: &Side, ticks: u64) -> Fallible<Hashes> {
    if side.milestones.len() != ticks.checked_ilog2().map_or(0, |last| last as usize + 1) {
        return Err(format!("its hashes are not those of a game of {ticks} ticks").into());
    }
    let number = |hash: &String| u64::from_str_radix(hash, 16);
    let milestones = side.milestones.iter().map(number).collect::<Result<_, _>>()?;
    Ok(Hashes { last: number(&side.hash)?, milestones })
}

pub(super) fn write(save: &Save) -> Fallible<Game> {
    let Recording { setup, seed, backends, changes } = &save.recording;
    let scene = setup.scene();
    let (mut acts, mut brains) = (Vec::new(), &**setup);
    // A change to a parameter, a side or a scene that is not there did nothing, and is left out.
    for (tick, change) in changes {
        let act = match *change {
            Change::Input(Input::Press(key)) => Act::Press(key_name(key)),
            Change::Input(Input::Release(key)) => Act::Release(key_name(key)),
            Change::Input(Input::Click(at)) => Act::Click(at.x.to_string(), at.y.to_string()),
            Change::Input(Input::Set { parameter, value }) => {
                let Some(parameter) = save.parameters.get(parameter) else { continue };
                Act::Set { parameter: parameter_name(&scene, parameter), value }
            }
            Change::Input(Input::Play(who)) => Act::Play(who),
            Change::Swap { side, .. } if side >= backends.len() => continue,
            Change::Swap { side, who, backend } => {
                let who = match who {
                    Who::One(who) => Some(who),
                    Who::Everyone => None,
                };
                Act::Swap { side, who, backend: backend.id().into() }
            }
            Change::Brains(ref edited) if edited.scene().term != scene.term => continue,
            Change::Brains(ref edited) => {
                let before = mem::replace(&mut brains, &**edited);
                Act::Brains(write_brains(brains, Some(before))?)
            }
        };
        acts.push((*tick, act));
    }
    let name = setup.scenario().into();
    let sides = backends.iter().zip(&save.sides);
    Ok(Game {
        scene: scene.term.id.into(),
        scenario: match setup.origin() {
            Origin::Text(text) => Scenario::File { name, text: text.to_string() },
            &Origin::Generated(agents) => Scenario::Generated { name, agents },
        },
        seed: seed.to_string(),
        brains: write_brains(&**setup, None)?,
        sides: sides.map(|(&backend, hashes)| write_side(backend, hashes)).collect(),
        changes: acts,
        ticks: save.ticks,
    })
}

pub(super) fn read(game: &Game, version: u64, scenes: &[SceneInfo]) -> Fallible<Save> {
    let scene = SceneInfo::find(scenes, &game.scene)?;
    let setup = match &game.scenario {
        Scenario::File { name, text } => scene.read(&Source::new(name, text))?,
        Scenario::Generated { name, agents } => scene.generate(name, *agents)?,
    };
    let backends = game.sides.iter().map(|side| side.backend.parse());
    let backends = backends.collect::<Result<Vec<_>, _>>()?;
    let sides = game.sides.iter().map(|side| read_hashes(side, game.ticks));
    let sides = sides.collect::<Result<_, _>>()?;
    let mut setup = read_brains(setup.into(), &game.brains, version)?;
    let mut recording = Recording::new(Arc::clone(&setup), game.seed.parse()?, &backends);
    let first = *backends.first().ok_or("it has no side")?;
    let parameters = setup.start(recording.seed, first)?.parameters();

    if !game.changes.iter().map(|(tick, _)| tick).chain([&game.ticks]).is_sorted() {
        return Err("its changes are out of order".into());
    }
    for (tick, act) in &game.changes {
        let change = match act {
            Act::Press(name) => Change::Input(Input::Press(key(name)?)),
            Act::Release(name) => Change::Input(Input::Release(key(name)?)),
            Act::Click(x, y) => Change::Input(Input::Click(Point::new(x.parse()?, y.parse()?))),
            &Act::Set { parameter: ref name, value } => {
                let found = parameters.iter().position(|own| parameter_name(scene, own) == *name);
                let parameter = found.ok_or(format!("there is no parameter {name:?}"))?;
                Change::Input(Input::Set { parameter, value })
            }
            &Act::Play(who) => Change::Input(Input::Play(who)),
            &Act::Swap { side, who, ref backend } if side < backends.len() => {
                let who = who.map_or(Who::Everyone, Who::One);
                Change::Swap { side, who, backend: backend.parse()? }
            }
            Act::Swap { side, .. } => return Err(format!("it has no side {side}").into()),
            Act::Brains(brains) => {
                setup = read_brains(setup, brains, version)?;
                Change::Brains(Arc::clone(&setup))
            }
        };
        recording.changes.push((*tick, change));
    }
    Ok(Save { recording, ticks: game.ticks, sides, parameters })
}
