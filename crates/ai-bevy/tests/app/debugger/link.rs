//! Variables and brains that the debugger sends.

use ai_bevy::{
    BrainDebugPlugin,
    bt::{Tree, act},
    data::{Value, Var},
    debug::{News, Request, Who},
};
use bevy_app::Update;

use super::{Session, number};
use crate::game::{Deed::*, *};

fn session_with(files: &[(&str, &str)]) -> Session {
    Session::new(Game::with(Update, files), BrainDebugPlugin::default())
}

#[test]
fn a_variable_is_set() {
    let text = xml(r#"<Sequence><Script code="ammo := 1"/><Walk/></Sequence>"#);
    let mut session = session_with(&[("npcs/guard.xml", &text)]);
    let handle = session.game.load("npcs/guard.xml");
    let npc = session.game.spawn(State::new(handle));
    session.game.next_lines(npc);
    let (who, value) = (Who::new("npcs/guard", number(npc)), Value::Number(7.0));
    session.link.send(Request::SetVariable { who, name: "ammo".into(), value });
    session.hear(|news| *news == News::VariableSet("ammo".into()));
    assert_eq!(session.game.state(npc).variable(&Var::<u32>::new("ammo")), Ok(7));
}

#[test]
fn an_edit_patches_all_agents_of_its_kind_until_the_file_is_saved() {
    let mut session = session_with(&[("guard.xml", &xml("<Walk/>"))]);
    let handle = session.game.load("guard.xml");
    let guards = [(); 2].map(|()| session.game.spawn(State::new(handle.clone())));
    let other = session.game.spawn_with(act(Walk));
    guards.into_iter().for_each(|guard| _ = session.game.next_lines(guard));

    session.link.send(Request::edit("guard", &xml("<Rset/>")));
    session.hear(
        |news| matches!(news, News::EditRefused { why, .. } if why.to_string().contains("`Rest`?")),
    );
    assert!(session.game.play(3, guards[0]).is_empty());

    session.link.send(Request::edit("guard", &xml("<Rest/>")));
    session.hear(|news| matches!(news, News::Edited { .. }));
    assert_eq!(guards.map(|guard| session.game.play(1, guard)), [["halt Walk", "start Rest"]; 2]);
    assert_eq!(session.game.play(0, other), ["start Walk"]);

    session.game.write("guard.xml", &xml("<Run/>"));
    assert_eq!(session.game.next_lines(guards[0]), ["halt Rest", "start Run"]);
}

#[test]
fn brains_built_in_rust_can_be_edited_in_a_pause_and_into_a_chart() {
    const CHART: &str = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml"
        xmlns:game="urn:sisters:game" version="1.0"><state id="Idle" game:run="Rest"/></scxml>"#;
    let mut session = session_with(&[]);
    let namesakes = [(); 2].map(|()| {
        let handle = session.game.assets().add(Asset::new("dog", Tree::new(act(Run)).unwrap()));
        session.game.spawn(State::new(handle))
    });
    namesakes.into_iter().for_each(|dog| _ = session.game.next_lines(dog));
    session.ask(Request::Pause);
    session.link.send(Request::edit("dog", CHART));
    session.hear(|news| matches!(news, News::Edited { .. }));
    assert!(session.game.play(3, namesakes[0]).is_empty());

    session.ask(Request::Step);
    assert_eq!(namesakes.map(|dog| session.game.play(1, dog)), [["halt Run", "start Rest"]; 2]);
}
