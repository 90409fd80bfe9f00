//! Which scene or role a file was written for, judged by its likeness to the built-in ones.
//!
//! A file does not say so itself. A guess only ever chooses a message or adds a warning.

use std::collections::BTreeSet;

use ai_core::text::Source;
use lab::{BrainFile, SceneInfo};

/// A brain with this many of a scene's facts and skills is probably meant for that scene.
const TELLING_NAMES: usize = 4;

/// The scene whose scenarios have the most keys in common with `source`, or else the first.
pub fn scene_of_scenario<'a>(source: &Source, scenes: &'a [SceneInfo]) -> Option<&'a SceneInfo> {
    let likeness = |scene: &&SceneInfo| {
        let files = scene.files().unwrap_or_default();
        let scenarios = files.iter().filter(|file| !BrainFile::recognises(file));
        let known: BTreeSet<_> = scenarios.flat_map(keys).collect();
        keys(source).filter(|key| known.contains(key)).collect::<BTreeSet<_>>().len()
    };
    // Of equals the last is taken.
    scenes.iter().rev().max_by_key(likeness)
}

/// The keys and tables that begin lines. It is no parser, since the TOML may be broken.
fn keys(source: &Source) -> impl Iterator<Item = &str> {
    let heads = source.text().lines().filter_map(|line| line.split_once(['=', ']']));
    heads.map(|(head, _)| head.trim().trim_start_matches('['))
}

/// The scene whose facts and skills a brain plainly uses.
pub fn scene_of_brain(file: BrainFile, scenes: &[SceneInfo]) -> Option<&SceneInfo> {
    let names = names(file);
    let known = |scene: &&SceneInfo| {
        scene.vocabulary().iter().filter(|&&name| names.contains(name)).count()
    };
    scenes.iter().max_by_key(known).filter(|scene| known(scene) >= TELLING_NAMES)
}

/// A role of `scene` whose own brain has more in common with `file` than that of `role` has.
pub fn likelier_role(file: BrainFile, scene: &SceneInfo, role: usize) -> Option<usize> {
    let wanted = names(file);
    let likeness = |&role: &usize| {
        let built_in = scene.brain_files(role).into_iter().flatten();
        let own: BTreeSet<_> =
            built_in.filter_map(|own| BrainFile::parse(&own).ok()).flat_map(names).collect();
        own.intersection(&wanted).count()
    };
    (0..scene.roles.len()).chain([role]).max_by_key(likeness).filter(|&best| best != role)
}

fn names(file: BrainFile) -> BTreeSet<String> {
    file.untyped(&[]).map(|brain| brain.names()).unwrap_or_default()
}
