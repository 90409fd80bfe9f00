//! The course, followed as a learner would follow it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use assets::exercises::EXERCISES;
use tempfile::TempDir;

use crate::{assert_refused, sisters, stdout};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn course() -> PathBuf {
    repository().join("docs/course")
}

fn read(path: PathBuf) -> String {
    let text = fs::read_to_string(&path);
    text.unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

/// The name and the text of each page, in the order of reading.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(course()).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".md"));
    names.sort_by_key(|name| (name != "README.md", name.clone()));
    names.into_iter().map(|name| (name.clone(), read(course().join(name)))).collect()
}

/// The fenced blocks of one language, each with the line before it.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<(&'a str, &'a str)> {
    let parts: Vec<_> = page.split("```").collect();
    let block = |pair: &[&'a str]| {
        Some((pair[0].lines().last()?, pair[1].strip_prefix(language)?.strip_prefix('\n')?))
    };
    parts.chunks_exact(2).filter_map(block).collect()
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    page.split("](").skip(1).filter_map(|rest| rest.split(')').next())
}

/// Whether `text` is what `shown` shows, where `...` stands for anything.
fn shows(shown: &str, text: &str) -> bool {
    let Some((head, tail)) = shown.split_once("...") else { return shown == text };
    text.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|it| shows(tail, it)))
    })
}

fn inside(dir: &TempDir, arguments: &str) -> Command {
    let mut command = sisters(arguments);
    command.current_dir(dir);
    command
}

#[test]
fn every_command_prints_what_the_course_shows() {
    let (dir, mut count) = (TempDir::new().unwrap(), 0);
    for (name, page) in pages() {
        for (_, block) in blocks(&page, "console") {
            for example in block.split("$ sisters ").skip(1) {
                let (arguments, shown) = example.split_once('\n').unwrap();
                let output = inside(&dir, arguments).output().unwrap();
                let text = String::from_utf8(output.stdout).unwrap().replace('\\', "/");
                assert!(shows(shown, &text), "{name}: `sisters {arguments}` printed\n{text}");
                let status = i32::from(shown.starts_with("different"));
                assert_eq!(output.status.code(), Some(status), "{name}: {arguments}");
                count += 1;
            }
        }
        // The viewer reads its flags and files first, so a missing display must be all that is wrong.
        let lines = blocks(&page, "sh").into_iter().flat_map(|(_, block)| block.lines());
        for arguments in lines.filter_map(|line| line.strip_prefix("sisters")) {
            if cfg!(target_os = "linux") {
                // An exercise that is still broken may get a warning first.
                let output = inside(&dir, arguments).output().unwrap();
                let message = String::from_utf8_lossy(&output.stderr);
                assert_eq!(output.status.code(), Some(2), "{message}");
                assert!(message.contains("error: cannot open a window"), "{message}");
            }
        }
    }
    assert!(count >= 20, "only {count} commands were found");
}

#[test]
fn each_starter_fails_and_each_solution_passes() {
    let dir = TempDir::new().unwrap();
    stdout(&mut inside(&dir, "export . --exercises"));
    let all_pages: String = pages().into_iter().map(|(_, page)| page).collect();
    for exercise in EXERCISES {
        let (name, goal) = (exercise.name, exercise.goal);
        let verify =
            |folder| inside(&dir, &format!("verify {folder}/{name} goals/{goal} --effects"));
        assert_eq!(verify(".").output().unwrap().status.code(), Some(1), "{name}");
        assert!(stdout(&mut verify("solutions")).starts_with("equal on every input"), "{name}");
        stdout(&mut inside(&dir, &format!("check --scene {} {name}", exercise.scene)));
        assert!(all_pages.contains(&format!("$ sisters verify course/{name} course/goals/{goal}")));
    }
}

#[test]
fn exporting_the_exercises_again_keeps_a_learners_work() {
    let dir = TempDir::new().unwrap();
    stdout(&mut inside(&dir, "export . --exercises"));
    let file = dir.path().join(EXERCISES[0].name);
    fs::write(&file, "half done").unwrap();
    assert_refused(&mut inside(&dir, "export . --exercises"), "nothing was written");
    assert_eq!(read(file), "half done");
}

#[test]
fn each_lessons_tree_and_chart_are_proved_equal_with_their_effects() {
    for scene in lessons::scenes() {
        let proof = stdout(&mut sisters(&format!("verify --effects --scene {}", scene.term.id)));
        assert!(proof.contains("equal on every input"), "{proof}");
    }
}

#[test]
fn the_diagrams_are_those_of_the_real_brains() {
    let dir = TempDir::new().unwrap();
    stdout(&mut inside(&dir, "export . --exercises"));
    for scene in [lab::scenes(), lessons::scenes()].concat() {
        stdout(&mut inside(&dir, &format!("export . --scene {}", scene.term.id)));
    }
    for (_, page) in pages() {
        for file in links(&page).filter_map(|it| it.strip_prefix("images/")?.strip_suffix(".svg")) {
            let drawn = stdout(&mut inside(&dir, &format!("graph {file}")));
            let is_current = drawn == read(course().join(format!("images/{file}.svg")));
            assert!(is_current, "{file}.svg is out of date: run docs/course/images/make.sh");
        }
    }
}

#[test]
fn every_listing_is_compiled_or_quoted_from_the_source() {
    let compiled = read(repository().join("crates/lessons/src/course.rs"));
    let words = |code: &str| code.split_whitespace().collect::<String>();
    for (name, page) in pages() {
        assert!(blocks(&page, "rust").is_empty() || compiled.contains(&name), "{name}");
        for (before, code) in blocks(&page, "rust,ignore") {
            let path = before.trim_start_matches("<!-- quote ").trim_end_matches(" -->");
            assert!(words(&read(repository().join(path))).contains(&words(code)), "{name}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (name, page) in pages() {
        links(&page).for_each(|link| assert!(course().join(link).is_file(), "{name}: {link}"));
    }
}
