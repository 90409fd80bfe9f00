//! Pausing and stepping, by Bevy's clocks.

use ai_bevy::{
    BrainDebugPlugin,
    bt::{act, once, otherwise, priority},
    debug::{Breakpoint, Link, News, Request},
};
use bevy_app::FixedUpdate;
use bevy_time::{Fixed, Time, Virtual};

use super::Session;
use crate::game::{Deed::*, *};

/// Thinking in `Update`, in four fixed steps a frame, and in one fixed step every third frame.
fn sessions() -> [Session; 3] {
    let fixed = |step| {
        let mut game = Game::with(FixedUpdate, &[]);
        game.app.insert_resource(Time::<Fixed>::from_duration(step));
        Session::new(game, BrainDebugPlugin::default().in_fixed_update())
    };
    [Session::new(Game::new(), BrainDebugPlugin::default()), fixed(FRAME / 4), fixed(FRAME * 3)]
}

fn clock(game: &Game) -> &Time<Virtual> {
    game.app.world().resource()
}

#[test]
fn a_breakpoint_stops_time_and_a_step_is_one_tick() {
    for mut session in sessions() {
        let tree = priority([once(Fact::Night, act(Rest)), otherwise(act(Walk))]);
        let npc = session.game.spawn_with(tree);
        session.game.next_lines(npc);
        session.ask(Request::Breakpoints(vec![Breakpoint::at("npc", "Rest")]));
        let before = session.game.diary(npc).turns;
        session.game.app.insert_resource(Night(true));
        session.hear(|news| matches!(news, News::Hit { .. }));
        let stopped_at = clock(&session.game).elapsed();
        session.game.play(10, npc);
        assert!(session.game.debugger().is_paused());
        assert_eq!(clock(&session.game).elapsed(), stopped_at);
        assert_eq!(session.game.diary(npc).turns, before + 1);

        for steps in 1..=3 {
            session.ask(Request::Step);
            session.game.play(10, npc);
            assert_eq!(session.game.diary(npc).turns, before + 1 + steps);
        }
        session.ask(Request::Resume);
        session.game.play(10, npc);
        assert!(session.game.diary(npc).turns > before + 5);
    }
}

#[test]
fn neither_pause_undoes_the_other() {
    for mut session in sessions() {
        let npc = session.game.spawn_with(act(Walk));
        session.ask(Request::Pause);
        assert!(!clock(&session.game).is_paused());
        let before = session.game.diary(npc).turns;

        session.game.world().resource_mut::<Time<Virtual>>().pause();
        for request in [Request::Step, Request::Resume, Request::Pause] {
            session.ask(request);
            session.game.play(10, npc);
            assert!(clock(&session.game).is_paused());
        }
        session.game.world().resource_mut::<Time<Virtual>>().unpause();
        session.game.play(10, npc);
        assert_eq!(session.game.diary(npc).turns, before);
    }
}

#[test]
fn the_game_goes_on_when_the_debugger_leaves() {
    for mut session in sessions() {
        let npc = session.game.spawn_with(act(Walk));
        session.ask(Request::Pause);
        let before = session.game.diary(npc).turns;
        session.link = Link::to(session.link.address());
        session.game.play_until(|game| game.diary(npc).turns > before);
        assert!(!session.game.debugger().is_paused());
    }
}
