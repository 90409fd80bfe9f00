//! Hot reload, saves, and what can go wrong at the start.

use std::{fs, path::Path};

use ai_core::{Form, text::Source};

use super::*;

const NOT_FOR_BONSAI: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Odd">
    <WhileAll><Pause/><WalkToWaypoint/></WhileAll></BehaviorTree></root>"#;

fn built_in(name: &str) -> String {
    let files = lab::scenes()[0].files().unwrap();
    files.iter().find(|file| file.path() == Path::new(name)).unwrap().text().into()
}

/// The sister's tree comes from the file at `path`.
fn watching(path: &Path) -> Desk {
    let setup = house();
    let mut options =
        Options::new(setup.with_brain("sister", &Source::read(path).unwrap()).unwrap());
    options.brain_files.push(("sister".into(), path.into()));
    Desk::open(options)
}

fn edit(desk: &mut Desk, path: &Path, text: &str) {
    // The length changes too, since two writes may get the same date.
    let length = fs::read(path).unwrap().len();
    fs::write(path, text.to_owned() + if text.len() == length { "\n" } else { "" }).unwrap();
    desk.session.reload();
    desk.send([]);
}

#[test]
fn an_edited_brain_takes_over_in_mid_meal_and_a_broken_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("sister.xml"), built_in("sister.xml"));
    fs::write(&path, &text).unwrap();
    let mut desk = watching(&path);
    desk.click_on("Eating");
    desk.run_to_a_stop();
    desk.play(3);

    edit(&mut desk, &path, &text.replace("Sulk", "Slk"));
    desk.press(Key::S, Modifiers::NONE);
    assert!(desk.shows("sister.xml:") && desk.shows("did you mean `Sulk`?"));
    assert!(desk.session.timeline.recording().changes().is_empty());

    edit(&mut desk, &path, &text.replace("<Sulk", "<Behave"));
    desk.play(1);
    assert!(!desk.shows("did you mean"));
    assert_eq!(desk.session.side(1).thought(0).choices(), ["resume Eat"]);
    let sulks = |desk: &Desk| {
        desk.session.brains.outline(0, Form::Tree).parts.iter().any(|part| part.label == "Sulk")
    };
    assert!(!sulks(&desk) && desk.shows("IN STEP") && desk.session.marks.breakpoints.len() == 2);
    desk.type_in("[");
    assert!(sulks(&desk), "the past had the old brain");
    desk.press(Key::F, Modifiers::NONE);
    assert!(!sulks(&desk), "a new future has the file as it is");
}

#[test]
fn an_edit_to_an_included_file_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let tree = |id, body| format!("<root BTCPP_format=\"4\">{body}</root>").replace("@", id);
    let [main, part] = ["main.xml", "part.xml"].map(|name| folder.path().join(name));
    let call =
        r#"<include path="part.xml"/><BehaviorTree ID="@"><SubTree ID="Part"/></BehaviorTree>"#;
    fs::write(&main, tree("Main", call)).unwrap();
    fs::write(&part, tree("Part", r#"<BehaviorTree ID="@"><Behave/></BehaviorTree>"#)).unwrap();
    let mut desk = watching(&main);
    desk.play(2);
    edit(&mut desk, &part, &tree("Part", r#"<BehaviorTree ID="@"><Daydream/></BehaviorTree>"#));
    desk.play(1);
    assert_eq!(desk.session.side(1).thought(0).choices(), ["start Daydream"]);
}

#[test]
fn an_inner_chart_is_drawn_in_its_leaf_and_a_right_click_closes_it() {
    let folder = tempfile::tempdir().unwrap();
    let [main, inner] = ["main.xml", "idle.scxml"].map(|name| folder.path().join(name));
    let tree = r#"<root BTCPP_format="4"><BehaviorTree ID="Main">
        <RunBrain src="idle.scxml"/></BehaviorTree></root>"#;
    let chart = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game">
        <state id="Musing" game:run="Daydream"/></scxml>"#;
    fs::write(&main, tree).unwrap();
    fs::write(&inner, chart).unwrap();
    let mut desk = watching(&main);
    desk.play(2);
    let is_open = |desk: &Desk| desk.texts.iter().any(|text| text.words == "Musing");
    assert!(is_open(&desk));
    desk.click_with(PointerButton::Secondary, desk.place_of("chart / idle.scxml"));
    assert!(!is_open(&desk) && desk.shows("[+2]"));
    desk.click_with(PointerButton::Secondary, desk.place_of("chart"));
    assert!(is_open(&desk));
}

#[test]
fn an_edited_scenario_is_played_again_to_the_same_tick() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("home.toml");
    fs::write(&path, built_in("house.toml")).unwrap();
    let mut options = Options::new(lab::scenes()[0].open(Some(&path)).unwrap());
    options.scenario_file = Some(path.clone());
    let mut desk = Desk::open(options);
    desk.play(80);
    edit(&mut desk, &path, "map = 3");
    assert!(desk.shows("home.toml:1") && desk.shows("for 80 ticks"));

    edit(&mut desk, &path, &built_in("classic.toml"));
    let mut classic = Desk::new(lab::scenes()[0].open(Some("classic".as_ref())).unwrap());
    classic.play(80);
    assert!(desk.hashes() == classic.hashes() && !desk.shows("home.toml:1"));
}

#[test]
fn a_save_opens_in_another_window_and_a_cut_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let mut desk = Desk::usual();
    desk.session.save_path = path.clone();
    desk.play(50);
    desk.press(Key::F, Modifiers::NONE);
    desk.press(Key::Tab, Modifiers::NONE);
    desk.play(50);
    desk.press(Key::S, Modifiers::COMMAND);
    desk.press(Key::Enter, Modifiers::NONE);
    assert!(desk.shows("Saved "));

    let mut other = Desk::new(scenes()[1].open(None).unwrap());
    other.session.save_path = path.clone();
    other.click_on("Load");
    other.press(Key::Enter, Modifiers::NONE);
    assert_eq!((other.hashes(), other.backends()), (desk.hashes(), desk.backends()));
    other.type_in("[");
    assert!(other.shows("Tick 50"));

    fs::write(&path, &fs::read(&path).unwrap()[..900]).unwrap();
    other.click_on("Load");
    other.press(Key::Enter, Modifiers::NONE);
    assert!(other.shows("is cut short") && other.shows("Tick 50"));
}

#[test]
fn a_tree_that_bonsai_cannot_run_starts_compiled_and_says_so() {
    let setup = house();
    let source = Source::new("odd.xml", NOT_FOR_BONSAI);
    let mut desk = Desk::new(setup.with_brain("elder", &source).unwrap());
    assert!(desk.shows("the backend `bt` cannot run the tree of `elder`"));
    desk.click_on("BT");
    assert!(desk.shows("the backend `bt` cannot run"));
    assert_eq!(desk.backends(), [[Backend::Fsm; 2], [Backend::BtCompiled; 2]]);
    desk.press(Key::Tab, Modifiers::NONE);
    assert_eq!(desk.backends(), [[Backend::BtCompiled; 2]; 2], "Tab skips what cannot run");
}

#[test]
fn a_save_that_cannot_be_opened_ends_the_viewer_before_any_window() {
    let mut options = Options::new(house());
    options.load = Some("gone.json".into());
    options.on_stage = Box::new(|stage| panic!("it came as far as {stage:?}"));
    assert!(crate::run(options).unwrap_err().to_string().contains("gone.json: cannot read"));
}

#[test]
fn the_ticks_that_are_played_before_the_window_opens_are_reported() {
    let mut options = Options::new(house());
    let (sender, stages) = std::sync::mpsc::channel();
    (options.at, options.on_stage) = (Some(3), Box::new(move |stage| sender.send(stage).unwrap()));
    window::begin(&mut options).unwrap();
    assert!(stages.try_iter().eq((0..3).map(|tick| crate::Stage::Playing { tick, end: 3 })));
}
