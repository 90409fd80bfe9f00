//! That the editor loses nothing, and destroys nothing.

use std::{fs, path::PathBuf};

use lab::Lang;
use tempfile::TempDir;

use super::*;
use crate::editor::{self, Drafts, OpenFile, Player, Standalone};

const TREE: &str = "<root BTCPP_format=\"4\">\r\n <BehaviorTree ID=\"Main\"><Sequence><Walk/><Look/></Sequence></BehaviorTree>\r\n</root>";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("tree.xml", TREE);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn edit(&self, name: &str) -> Desk<Standalone> {
        let (file, drafts) = (
            OpenFile::open(&self.path(name), None).unwrap(),
            Drafts { folder: Some(self.path("drafts")) },
        );
        Desk::with(editor::begin(file, &Player::Nobody, drafts, Lang::En), 1280.0, 720.0)
    }

    fn drafts(&self) -> Vec<PathBuf> {
        fs::read_dir(self.path("drafts"))
            .into_iter()
            .flatten()
            .map(|own| own.unwrap().path())
            .collect()
    }
}

#[test]
fn unsaved_work_survives_a_crash_and_its_draft_goes_when_it_is_saved() {
    let folder = Folder::new();
    folder.edit("tree.xml").keys("Right|Delete");
    assert_eq!((folder.read("tree.xml").as_str(), folder.drafts().len()), (TREE, 1));

    let mut desk = folder.edit("tree.xml");
    desk.expect("Your unsaved changes are back");
    desk.keys("q|s");
    assert!(desk.session.quit && folder.drafts().is_empty());
    assert_eq!(folder.read("tree.xml"), TREE.replace("<Walk/>", ""));
}

#[test]
fn a_draft_of_format_1_opens_and_one_of_another_is_left_alone() {
    let folder = Folder::new();
    folder.edit("tree.xml").keys("Right|Delete");
    let draft = folder.drafts().remove(0);
    fs::write(
        &draft,
        "sisters draft 1 0badf00d\n<root><BehaviorTree><Dance/></BehaviorTree></root>",
    )
    .unwrap();
    let mut desk = folder.edit("tree.xml");
    desk.expect("Dance");
    // It began from another version of the file.
    desk.keys("Ctrl S");
    desk.expect("Overwrite it");

    fs::write(&draft, "sisters draft 2").unwrap();
    let mut desk = folder.edit("tree.xml");
    desk.expect("cannot be read, and are left there");
    desk.keys("Right|Delete");
    assert_eq!(
        (fs::read_to_string(draft).unwrap().as_str(), folder.drafts().len()),
        ("sisters draft 2", 2)
    );
}

#[test]
fn a_file_that_another_program_changed_is_followed_or_asked_about() {
    let (folder, theirs) = (Folder::new(), |name| TREE.replace("Look", name));
    let mut desk = folder.edit("tree.xml");
    folder.write("tree.xml", &theirs("Listen"));
    desk.session.pass(1.0);
    desk.keys("Right|Delete");
    desk.expect("Listen");

    // Of the same length, and maybe in the same instant.
    folder.write("tree.xml", &theirs("Lounge"));
    desk.keys("Ctrl S|Escape");
    assert_eq!(folder.read("tree.xml"), theirs("Lounge"));
    desk.keys("Ctrl S|t");
    assert!(desk.shows("Lounge") && !desk.session.editor.is_unsaved());
    desk.keys("Ctrl Z");
    folder.write("tree.xml", "<broken");
    desk.keys("Ctrl S|o");
    assert_eq!(folder.read("tree.xml"), theirs("Listen").replace("<Walk/>", ""));
}

#[test]
fn saving_under_another_name_asks_before_it_replaces_a_file() {
    let folder = Folder::new();
    let mut desk = folder.edit("new.scxml");
    desk.keys("a|Patrol|Enter");
    desk.click_on("Save as");
    desk.send([]);
    desk.keys(&format!("Ctrl A|{}|Enter", folder.path("tree.xml").display()));
    desk.expect("Overwrite it");
    desk.keys("Escape|Ctrl S");
    assert!(folder.read("new.scxml").contains(r#"game:run="Patrol""#));
    assert_eq!(folder.read("tree.xml"), TREE);
}

#[test]
fn an_included_tree_is_edited_and_saved_in_its_own_file() {
    let folder = Folder::new();
    let main = r#"<root BTCPP_format="4" main_tree_to_execute="Top"><include path="tree.xml"/>
        <BehaviorTree ID="Top"><SubTree ID="Main"/></BehaviorTree></root>"#;
    folder.write("top.xml", main);
    let mut desk = folder.edit("top.xml");
    desk.keys("o|a|inverter|Enter|b");
    desk.expect("Error, tree.xml, line");
    desk.keys("p|a|look|Enter|b|Ctrl S");
    desk.expect("No problems");
    assert!(folder.read("tree.xml").contains("<Inverter>"));
    assert_eq!(folder.read("top.xml"), main);
}

#[test]
fn a_leaf_that_nobody_has_written_goes_into_the_files_model() {
    let folder = Folder::new();
    folder.edit("tree.xml").keys("a|IsDark|Down|Enter|Ctrl S");
    assert!(folder.read("tree.xml").contains(r#"<Condition ID="IsDark"/>"#));
    let mut desk = folder.edit("tree.xml");
    desk.click_on("Conditions");
    desk.expect("Declared in the file's model");
}

#[test]
fn what_is_no_brain_is_refused_and_the_open_one_stays() {
    let folder = Folder::new();
    folder.write("notes.xml", "<root><BehaviorTree>");
    let mut desk = folder.edit("tree.xml");
    for (name, words) in
        [("notes.xml", "notes.xml:1"), ("absent.txt", "this file is absent"), (".", "not a file")]
    {
        desk.session.apply(editor::Command::Open(folder.path(name), None));
        desk.send([]);
        assert!(desk.shows(words) && desk.shows("Walk"), "{name}");
    }
}

#[test]
fn the_draft_of_an_inner_brain_comes_back_with_the_chart_that_runs_it() {
    let folder = Folder::new();
    folder.write(
        "boss.scxml",
        r#"<scxml xmlns:game="urn:sisters:game"><state id="Fight" game:brain="tree.xml"/></scxml>"#,
    );
    folder.edit("boss.scxml").keys("Right|o|Right|Delete");
    let mut desk = folder.edit("boss.scxml");
    desk.expect("Your unsaved changes are back");
    desk.keys("q");
    assert!(desk.shows("tree.xml has changes") && !desk.shows("boss.scxml has changes"));
}

#[test]
fn a_new_entry_action_takes_the_keyboard_and_completes_from_the_file() {
    let folder = Folder::new();
    folder.write("new.scxml", "");
    let mut desk = folder.edit("new.scxml");
    desk.keys("a|Roar|Enter|1|Ro");
    desk.session.pass(0.3);
    desk.keys("Tab|Ctrl S");
    assert_eq!(folder.read("new.scxml").matches(r#"="Roar""#).count(), 3);
}
