//! Rules that watch a running game.

use ai_debug::{News, Who};

use super::{Fact::*, link::Pair, *};

fn watch(game: &Game, rules: &str) -> Result<(), String> {
    let outcome = game.recorder.watch_rules("guard", &game.brain, &Source::new("rules", rules));
    outcome.map_err(|why| why.to_string())
}

fn breaches(game: &Game) -> Vec<String> {
    game.recorder.take_breaches().iter().map(ToString::to_string).collect()
}

#[test]
fn a_rule_is_broken_once_by_any_agent_even_over_a_condition_that_its_brain_did_not_read() {
    let mut game = Game::new(100);
    watch(&game, "never Hurt && Ran('Chase')\nHurt leads to Ran('Flee') within 3\npossibly Hurt")
        .unwrap();
    game.guards[3].1.facts = vec![Hurt];
    game.play(5);
    assert_eq!(breaches(&game), [""; 0]);
    game.guards[77].1.facts = vec![SeesThief, Hurt];
    game.play(10);
    assert_eq!(
        breaches(&game),
        [
            "guard #77 broke `never Hurt && Ran('Chase')` in frame 6",
            "guard #77 broke `Hurt leads to Ran('Flee') within 3` in frame 9",
        ]
    );
}

#[test]
fn a_name_that_the_brain_lacks_is_an_error_at_once_or_after_the_edit_that_removes_it() {
    let mut game = Game::new(2);
    assert!(watch(&game, "never Ran('Flea')").unwrap_err().contains("did you mean `Flee`?"));
    watch(&game, "never Ran('Flee') && chases > 2").unwrap();
    game.play(2);
    game.brain.read_edit(&Source::new("guard.xml", &GUARD.replace("Flee", "Nap"))).unwrap();
    game.play(3);
    let told = breaches(&game);
    assert!(told.len() == 1 && told[0].contains("no action `Flee`"), "{told:?}");
}

#[test]
fn a_broken_rule_stops_a_debugger_at_that_agent_and_tick() {
    let mut pair = Pair::new(100);
    watch(&pair.game, "never chases > 0").unwrap();
    pair.game.guards[77].1.facts = vec![SeesThief];
    let News::Hit { breakpoint, who, frame } = pair.hear(|news| matches!(news, News::Hit { .. }))
    else {
        unreachable!()
    };
    assert_eq!((&*breakpoint.to_string(), who), ("never chases > 0", Who::new("guard", 77)));
    pair.game.play(5);
    assert_eq!(*pair.game.recorder.recording().frames().end(), frame);
    assert!(pair.game.recorder.moment("guard", 77).is_some());
}
