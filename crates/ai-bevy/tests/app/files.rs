//! Brains from real files, which Bevy's own watcher reloads.

use bevy_app::Update;
use bevy_asset::AssetServer;
use bevy_ecs::entity::Entity;

use crate::game::*;

fn game_of(files: &[(&'static str, &str)]) -> (Game, Entity) {
    let mut game = Game::with(Update, files);
    let handle = game.load(files[0].0);
    let npc = game.spawn(State::new(handle));
    (game, npc)
}

fn scxml(attribute: &str) -> String {
    let spaces = r#"xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game""#;
    format!(r#"<scxml {spaces} version="1.0"><state id="Only" {attribute}/></scxml>"#)
}

fn including(path: &str) -> String {
    format!(
        r#"<root BTCPP_format="4" main_tree_to_execute="Outer"><include path="{path}"/>
           <BehaviorTree ID="Outer"><SubTree ID="Main"/></BehaviorTree></root>"#
    )
}

#[test]
fn an_edit_patches_every_agent_and_keeps_its_place() {
    let edition = |last| xml(&format!(r#"<Sequence> <Say number="1"/> <{last}/> </Sequence>"#));
    let (mut game, ann) = game_of(&[("npc.xml", &edition("Walk"))]);
    let handle = game.load("npc.xml");
    let bob = game.spawn(State::new(handle));
    assert_eq!([ann, bob].map(|npc| game.next_lines(npc)), [["say 1", "start Walk"]; 2]);
    game.write("npc.xml", &edition("Run"));
    assert_eq!([ann, bob].map(|npc| game.next_lines(npc)), [["halt Walk", "start Run"]; 2]);
}

#[test]
fn a_broken_edit_is_explained_and_the_old_brain_runs_on() {
    let (mut game, npc) = game_of(&[("npc.xml", &xml("<Walk/>"))]);
    assert_eq!(game.next_lines(npc), ["start Walk"]);

    game.write("npc.xml", &xml("<Resr/>"));
    let why = game.next_failure();
    assert!(why.contains("npc.xml:2:") && why.contains("did you mean `Rest`?"), "{why}");
    let turns = game.diary(npc).turns;
    assert!(game.play(3, npc).is_empty());
    assert_eq!(game.diary(npc).turns, turns + 3);
    let handle = game.load("npc.xml");
    let newcomer = game.spawn(State::new(handle));
    assert_eq!(game.next_lines(newcomer), ["start Walk"]);

    game.write("npc.xml", &xml("<Rest/>"));
    assert_eq!(game.next_lines(npc), ["halt Walk", "start Rest"]);
}

#[test]
fn an_edit_of_an_include_of_an_inner_brain_reaches_the_outer_chart() {
    let (mut game, npc) = game_of(&[
        ("ai/boss.scxml", &scxml(r#"game:brain="phases/one.xml""#)),
        ("ai/phases/one.xml", &including("../../shared/moves.xml")),
        ("shared/moves.xml", &xml("<Walk/>")),
    ]);
    assert_eq!(game.next_lines(npc), ["start Walk"]);
    let handle = game.state(npc).handle().clone();
    assert_eq!(game.assets().get(&handle).unwrap().name(), "ai/boss");
    game.write("shared/moves.xml", &xml("<Run/>"));
    assert_eq!(game.next_lines(npc), ["halt Walk", "start Run"]);
}

#[test]
fn a_brain_that_never_loaded_starts_when_the_file_that_it_names_is_mended() {
    let outer = xml(r#"<RunBrain src="inner.scxml"/>"#);
    let (mut game, npc) = game_of(&[("npc.xml", &outer)]);
    let why = game.next_failure();
    assert!(why.contains("npc.xml:2:") && why.contains("`inner.scxml` is absent"), "{why}");

    game.write("inner.scxml", &scxml(r#"game:run="Fly""#));
    while !game.next_failure().contains("inner.scxml:1:") {}

    game.write("inner.scxml", &scxml(r#"game:run="Run""#));
    assert_eq!(game.next_lines(npc), ["start Run"]);
}

#[test]
fn a_bad_file_is_refused_with_its_reason() {
    let cases = [
        (including("../outside.xml"), "outside the asset folder"),
        (including("npc.xml"), "recursive include"),
        (xml(r#"<RunBrain src="npc.xml"/>"#), "does one run itself?"),
        ("<root\0\0\0".into(), "is not UTF-8 text"),
        (" ".repeat(ai_core::limits::FILE_BYTES + 1), "larger than the limit"),
    ];
    for (text, expected) in cases {
        let (mut game, npc) = game_of(&[("npc.xml", &text), ("../outside.xml", &xml("<Walk/>"))]);
        let why = game.next_failure();
        assert!(why.contains(expected), "{why}");
        assert!(game.play(1, npc).is_empty());
    }
}

#[test]
fn a_folder_with_a_brain_in_it_cannot_be_loaded_whole() {
    let mut game = Game::with(Update, &[("npcs/guard.xml", &xml("<Walk/>"))]);
    let server = game.world().resource::<AssetServer>().clone();
    let folder = server.load_folder("npcs");
    game.play_until(|_| !server.load_state(&folder).is_loading());
    assert!(server.load_state(&folder).is_failed(), "{:?}", server.load_state(&folder));
}
