//! A brain that is replaced while its agents run.

use std::fs;

use ai_bt::{act, sequence, tree_format};
use ai_core::{
    HotBrain, limits,
    text::{Leaf, Source},
};

use super::*;

#[track_caller]
fn tick(brain: &HotBrain<Word, Word>, state: &mut RunState, cue: Word) -> String {
    let mut puppet = Puppet(cue, Vec::new());
    brain.tick(state, &mut puppet, TICK).unwrap();
    puppet.1.join(", ")
}

fn steps(names: &[Word]) -> Any {
    tree(sequence(names.iter().map(|&name| act(name))))
}

#[test]
fn each_agent_is_patched_in_its_next_tick_however_many_edits_it_missed() {
    let mut brain = HotBrain::new(steps(&["walk", "eat"]));
    let (mut walker, mut eater) = (brain.spawn(), brain.spawn());
    tick(&brain, &mut walker, "");
    tick(&brain, &mut eater, "+walk");

    assert_eq!(brain.replace(steps(&["walk", "eat", "nap"])).len(), 1);
    assert_eq!(tick(&brain, &mut walker, ""), "resume walk");
    brain.replace(steps(&["walk", "nap"]));
    assert_eq!(tick(&brain, &mut walker, ""), "resume walk");
    assert_eq!(tick(&brain, &mut eater, ""), "halt eat, start walk");
}

#[test]
fn an_agent_is_handed_over_to_the_other_form() {
    let mut brain = HotBrain::new(steps(&["walk", "eat"]));
    let mut state = brain.spawn();
    tick(&brain, &mut state, "+walk");
    brain.replace(chart(["walk", "eat"].map(|name| ai_fsm::state(name).run(name))));
    assert_eq!(tick(&brain, &mut state, ""), "resume eat");
}

#[test]
fn a_state_of_another_brain_or_of_a_forgotten_version_is_refused() {
    let mut brain = HotBrain::new(steps(&["walk"]));
    let first = brain.spawn();
    assert!(brain.active(&steps(&["eat"]).spawn()).is_err());
    for count in 1..=limits::VERSIONS + 1 {
        assert!(brain.active(&first).is_ok());
        brain.replace(tree(ai_bt::wait(TICK * count as u32)));
    }
    assert!(brain.active(&first).is_err());
}

const MAIN: &str = r#"<root BTCPP_format="4" main_tree_to_execute="Main"><include path="../part.xml"/>
    <BehaviorTree ID="Main"><SubTree ID="Part"/></BehaviorTree></root>"#;

fn part(action: &str) -> String {
    format!(r#"<root BTCPP_format="4"><BehaviorTree ID="Part"><{action}/></BehaviorTree></root>"#)
}

#[test]
fn an_edit_to_an_included_file_is_reloaded_and_a_broken_one_is_told_once() {
    let folder = tempfile::tempdir().unwrap();
    let [main, included] = ["brains/main.xml", "part.xml"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("brains")).unwrap();
    fs::write(&main, MAIN).unwrap();
    fs::write(&included, part("Walk")).unwrap();
    let mut brain = HotBrain::<Leaf, Leaf>::open(&main, &[tree_format()]).unwrap();
    let leaf = |brain: &HotBrain<_, _>| brain.outline().parts.pop().unwrap().label;
    assert_eq!(brain.reload(), None);

    fs::write(&included, "<root").unwrap();
    assert!(brain.reload().unwrap().unwrap_err().path().ends_with("part.xml"));
    assert_eq!((brain.reload(), leaf(&brain)), (None, "Walk".into()));
    fs::remove_file(&included).unwrap();
    assert!(brain.reload().unwrap().is_err());
    fs::write(&included, part("Sprint")).unwrap();
    assert!(brain.reload().unwrap().is_ok());
    assert_eq!((brain.reload(), leaf(&brain)), (None, "Sprint".into()));
}

#[test]
fn a_source_with_its_files_in_memory_says_which_it_lacks() {
    let read = |source: &Source| AnyBrain::<Leaf, Leaf>::read(source, &[tree_format()]);
    let source = Source::new("brains/main.xml", MAIN).with_files([]);
    assert!(read(&source).is_err());
    assert_eq!(source.opened(), [std::path::Path::new("part.xml")]);
    assert!(read(&source.with_files([("part.xml".into(), part("Walk"))])).is_ok());
}
