//! Seeded runs of edits, on the project's own brains and on other people's.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ai_core::{Form, Shape, Site, text::Source};
use ai_tools::edit::{Change, Document, Id, Palette, Place, Report};
use lab::{BrainFile, Lang};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::editor::{Command, Direction::*, Drafts, Editor, Game, Group, OpenFile, Purpose};

const TEXTS: [&str; 12] = [
    "",
    "A",
    "Sees && !Hurt",
    "3",
    "2s",
    "{x}",
    "a b",
    "<&\"'>",
    "--",
    "食物",
    "Go(to=1)",
    "success",
];

fn brains_in(folder: &Path) -> Vec<PathBuf> {
    let mut all = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(brains_in(&path));
        } else if path
            .extension()
            .is_some_and(|own| own == "xml" || own == "scxml" || own == "btproj")
        {
            all.push(path);
        }
    }
    all.sort();
    all
}

fn any<T: Clone>(random: &mut Pcg32, all: &[T]) -> Option<T> {
    all.get(random.next_u32() as usize % all.len().max(1)).cloned()
}

fn drawn(editor: &Editor) -> Vec<Id> {
    let drawing = &editor.review.drawing;
    let (parts, edges) = (0..drawing.outline.parts.len(), 0..drawing.outline.edges.len());
    parts.map(Site::Part).chain(edges.map(Site::Edge)).filter_map(|own| drawing.id(own)).collect()
}

/// Chooses some parts, and does something to them.
fn edit(editor: &mut Editor, random: &mut Pcg32) -> Option<()> {
    editor.apply(Command::Choose(any(random, &drawn(editor))?));
    if random.next_u32().is_multiple_of(4) {
        editor.apply(Command::Extend(Down));
    }
    let other = any(random, &drawn(editor))?;
    let place = any(random, &[Place::Before(other), Place::After(other), Place::Into(other)])?;
    let command = match random.next_u32() % 10 {
        0..=3 => {
            editor.apply(Command::ShowGroup(any(
                random,
                &[Group::Actions, Group::Conditions, Group::Structure],
            )?));
            let purposes =
                [Purpose::Add, Purpose::Add, Purpose::Wrap, Purpose::Replace, Purpose::Connect];
            editor.apply(Command::Begin(any(random, &purposes)?));
            editor.apply(Command::Search(any(random, &["", "", "", "New"])?.into()));
            let (offer, _) = any(random, &editor.offers())?;
            Command::Pick(offer.into(), any(random, &[None, None, Some(place)])?)
        }
        4 => Command::Change(Change::Move(editor.view.chosen.clone(), place)),
        5 | 6 => {
            let fields: Vec<_> = editor.sections().into_iter().flat_map(|own| own.fields).collect();
            editor.apply(Command::Enter(any(random, &fields)?));
            editor.apply(Command::Type(any(random, &TEXTS)?.into()));
            editor.pass(0.21);
            Command::Type(any(random, &TEXTS)?.into())
        }
        7 if editor.form() == Form::Chart => {
            let offers: Vec<_> = editor.sections().into_iter().flat_map(|own| own.offers).collect();
            Command::Change(any(random, &offers)?.1)
        }
        _ => {
            use Command::*;
            let moves = [Up, Down, Left, Right].map(Move);
            let others = [
                Unwrap,
                Duplicate,
                Delete,
                Disable,
                MakeSubtree,
                MakeInitial,
                Copy,
                Cut,
                Paste(None),
                Undo,
                Redo,
                Fold,
            ];
            any(random, &[&moves[..], &others, &[NextTree, NextProblem]].concat())?
        }
    };
    editor.apply(command);
    editor.apply(Command::Finish).map(drop)
}

/// The saved bytes draw as the screen does, and the engine's own reader finds in them what is drawn.
/// Gives whether they can run.
fn assert_reads_back(editor: &Editor) -> bool {
    let (document, drawing) = (editor.document(), &editor.review.drawing);
    let (bytes, text) = (document.bytes().unwrap(), document.text());
    let again = Document::open(document.path(), &bytes).unwrap();
    let Some(page) = document.pages().iter().position(|own| Some(own.0) == editor.view.page) else {
        return false;
    };
    assert_eq!(
        again.drawing(again.pages()[page].0, &editor.review.palette).outline,
        drawing.outline,
        "{text}"
    );

    let (saved, report) =
        (Source::decode(document.path(), &bytes).unwrap(), Report::of(&document.source()));
    assert_eq!(Report::of(&saved).can_run(), report.can_run(), "{text}");
    if !report.can_run() {
        return false;
    }
    let real = BrainFile::parse(&saved).unwrap().outline();
    let enabled = |id: &Id| !document.ancestry(*id).any(|own| document.is_disabled(own));
    let shown = |shapes: &[Shape]| -> Vec<_> {
        let parts =
            drawing.outline.parts.iter().enumerate().filter(|own| shapes.contains(&own.1.shape));
        parts
            .filter(|own| drawing.id(Site::Part(own.0)).iter().all(enabled))
            .map(|own| own.1.label.clone())
            .collect()
    };
    if document.form() == Form::Chart {
        let named = shown(&[Shape::State, Shape::Parallel, Shape::Final]).into_iter().skip(1);
        let mut states = real.parts.iter().map(|own| &own.label);
        for name in named.filter(|own| !["state", "parallel", "final"].contains(&own.as_str())) {
            assert!(states.any(|own| *own == name), "{name} in {text}");
        }
    }
    // Whatever runs is drawn, and is not disabled. Whatever is drawn and enabled on the main page runs.
    let here = report.origins.iter().filter(|own| own.1 == document.path());
    let running: Vec<_> = here.filter_map(|own| document.part_at(own.2)).collect();
    assert!(running.iter().all(enabled), "{text}");
    let is_main = document.form() == Form::Chart
        || editor.tree().as_ref() == report.trees.first().map(|own| &own.0);
    let palette: &Palette = &editor.review.palette;
    let is_leaf = |id: &Id| {
        document
            .type_of(*id, palette)
            .is_some_and(|own| own.0.help.is_none() && own.0.shape == Shape::Action)
    };
    for id in drawn(editor).into_iter().filter(enabled).filter(is_leaf).filter(|_| is_main) {
        assert!(running.contains(&id), "{} does not run in {text}", document.copy(&[id]));
    }
    true
}

/// Gives how many edits changed the text, and how many of those left a brain that runs.
fn run(path: &Path, bytes: &[u8], seed: u64, edits: usize) -> [usize; 2] {
    println!("{}, seed {seed}", path.display());
    let file = OpenFile::open(path, Some(bytes.into())).unwrap();
    let mut editor = Editor::new(file, Game::default(), Drafts::default(), Lang::En);
    assert_eq!(editor.files[0].document.bytes().unwrap(), bytes);
    let (mut random, mut tally) = (Pcg32::seed_from_u64(seed), [0, 0]);
    for _ in 0..edits {
        let before = editor.document().text();
        edit(&mut editor, &mut random);
        if editor.document().text() != before {
            let can_run = assert_reads_back(&editor);
            tally = [tally[0] + 1, tally[1] + usize::from(can_run)];
            // Or most runs would be of brains that the engines refuse.
            if !can_run && !random.next_u32().is_multiple_of(8) {
                editor.apply(Command::Undo);
            }
        }
    }
    let document = &mut editor.files[0].document;
    let (last, steps) = (document.bytes().unwrap(), (0..).take_while(|_| document.undo()).count());
    assert_eq!(document.bytes().unwrap(), bytes);
    assert!((0..steps).all(|_| document.redo()));
    assert_eq!(document.bytes().unwrap(), last);
    tally
}

fn run_all(files: &[(PathBuf, Vec<u8>)], seeds: u64, edits: usize) {
    let runs = files
        .iter()
        .zip(0..)
        .flat_map(|(file, place)| (0..seeds).map(move |seed| (file, seed * 1000 + place)));
    let tallies = runs.map(|((path, bytes), seed)| run(path, bytes, seed, edits));
    let [changed, runnable] = tallies.fold([0, 0], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
    println!("{} files, {changed} changes, of which {runnable} could run", files.len());
    assert!(changed > files.len() * seeds as usize * edits / 3 && runnable > changed / 5);
}

fn read(paths: Vec<PathBuf>) -> Vec<(PathBuf, Vec<u8>)> {
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_document_reads_back_as_it_is_drawn_and_undoing_everything_restores_its_bytes() {
    let mut files =
        read(brains_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../ai-debug/examples")));
    for scene in super::scenes() {
        let built_in = (0..scene.roles.len()).flat_map(|role| scene.brain_files(role).unwrap());
        files.extend(
            built_in.map(|own| (own.path().into(), own.text().replace('\n', "\r\n").into())),
        );
    }
    for (name, form) in [("new.xml", Form::Tree), ("new.scxml", Form::Chart)] {
        files.push((name.into(), Document::empty(name.as_ref(), form).bytes().unwrap()));
    }
    run_all(&files, 2, 50);
}

#[test]
#[ignore = "needs a folder of other people's brains, named by SISTERS_BRAINS"]
fn so_do_other_peoples_files() {
    let files = read(brains_in(Path::new(&std::env::var_os("SISTERS_BRAINS").unwrap())));
    assert!(!files.is_empty());
    run_all(&files, 1, 10);
}
