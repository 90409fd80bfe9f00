use std::time::Duration;

use ai_core::{Agent, Status, Turn};
use sim::{Activity, Cell, Command, Direction::*, Event, Fact, Rule, Skill, TICK};

use crate::{ROOMS, actor, finish, obey, world};

#[test]
fn a_walk_goes_round_furniture_by_a_shortest_way() {
    let cast = "elder = [{ at = [2, 3], waypoints = [[13, 1]] }]\nrules.elder.walk_speed = 100";
    let mut world = world(ROOMS, cast);
    assert_eq!(finish(&mut world, 0, Skill::WalkToWaypoint), (Status::Success, 15 + 1));
    assert_eq!(world.characters()[0].at(), Cell::new(13, 1));
}

#[test]
fn she_goes_to_the_food_that_is_nearest_on_foot() {
    let cast = "sister = [{ at = [7, 1] }]
                food = [{ name = 'behind the wall', at = [9, 1], nutrition = 5, smell = 9 },
                        { name = 'in the room', at = [3, 1], nutrition = 5, smell = 9 }]";
    let mut world = world(ROOMS, cast);
    assert_eq!(finish(&mut world, 0, Skill::GoToFood).0, Status::Success);
    assert_eq!(world.characters()[0].at(), Cell::new(4, 1));
}

#[test]
fn a_speed_that_does_not_divide_a_cell_is_kept_exactly() {
    let mut world =
        world(&".".repeat(40), "sister = [{ at = [0, 0] }]\nrules.sister.walk_speed = 37");
    for tick in 1..=100 {
        obey(&mut world, &[(0, Command::Walk(Right))]);
        assert_eq!(world.characters()[0].poses().map(|pose| pose.x), [37 * (tick - 1), 37 * tick]);
    }
}

#[test]
fn a_player_cannot_walk_through_furniture_or_off_the_map() {
    let mut world = world(".T", "sister = [{ at = [0, 0] }]");
    for direction in [Right, Up, Left, Down] {
        obey(&mut world, &[(0, Command::Run(direction))]);
        assert_eq!(world.characters()[0].at(), Cell::new(0, 0));
    }
}

#[test]
fn a_player_can_chase_and_scold_with_commands_alone() {
    let cast = "sister = [{ at = [1, 4] }]\nelder = [{ at = [1, 1] }]
                food = [{ name = 'cake', at = [1, 5], nutrition = 50 }]";
    let mut world = world(ROOMS, cast);
    obey(&mut world, &[(0, Command::Bite), (1, Command::Scold)]);
    obey(&mut world, &[(1, Command::Scold)]);
    assert_eq!(world.tally().scoldings, 0, "she is not next to her yet");
    (0..3).for_each(|_| obey(&mut world, &[(1, Command::Run(Down))]));
    assert!(world.characters()[0].holds(Fact::Chased));
    obey(&mut world, &[(0, Command::Run(Down)), (1, Command::Scold)]);
    let her = &world.characters()[0];
    assert_eq!((her.holds(Fact::Scolded), her.snack(), her.at()), (true, None, Cell::new(1, 4)));
    assert!(matches!(world.events().next(), Some(Event::Caught { food: Some(_), .. })));
}

#[test]
fn a_skill_that_acts_spends_the_tick_and_the_next_one_waits() {
    let cast = "sister = [{ at = [1, 1] }]\nfood = [{ name = 'bun', at = [1, 2], nutrition = 5 }]
                rules.sister = { daydream_min_ticks = 1, daydream_max_ticks = 1 }";
    let mut world = world(ROOMS, cast);
    let (mut her, mut turn) = (actor(&mut world, 0), Turn::first(TICK));
    assert_eq!((her.run(&Skill::GoToFood, &mut turn), turn.left()), (Status::Success, TICK));
    assert_eq!(her.run(&Skill::Daydream, &mut turn), Status::Success);
    assert_eq!(turn.left(), Duration::ZERO);
    assert_eq!(her.run(&Skill::Eat, &mut Turn::first(turn.left())), Status::Running);
    world.advance();
    let her = &world.characters()[0];
    assert_eq!((her.activity(), her.snack()), (Activity::Idle, None));
}

#[test]
fn a_daydream_lasts_from_thirty_to_sixty_ticks() {
    let mut world = world(ROOMS, "sister = [{ at = [1, 1] }]");
    let lengths: Vec<_> = (0..300).map(|_| finish(&mut world, 0, Skill::Daydream).1).collect();
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&30), Some(&60)));
}

#[test]
fn a_rule_changed_in_mid_game_applies_at_once_and_a_wrong_value_is_refused() {
    let mut world = world(ROOMS, "elder = [{ at = [1, 1] }]");
    world.rules_mut().set(Rule::PauseMinTicks, 99).unwrap();
    let refusal = world.rules_mut().set(Rule::PauseMinTicks, 0).unwrap_err();
    assert_eq!(refusal.to_string(), "`pause_min_ticks` must be from 1 to 36000, not 0");
    assert_eq!(finish(&mut world, 0, Skill::Pause), (Status::Success, 99));
}

#[test]
fn an_elder_with_no_way_to_a_snacker_gives_up_when_the_eating_stops() {
    let cast = "sister = [{ at = [0, 3] }]\nelder = [{ at = [0, 0] }]
                food = [{ name = 'bun', at = [0, 3], nutrition = 5 }]";
    let mut world = world(".\n.\nC\n.", cast);
    obey(&mut world, &[(0, Command::Bite)]);
    assert_eq!(finish(&mut world, 1, Skill::Chase), (Status::Failure, 2));
    assert!(world.characters()[1].holds(Fact::LostSight));
}

#[test]
fn a_way_longer_than_she_keeps_in_mind_is_still_the_shortest() {
    let (row, wall) = (".".repeat(100), "#".repeat(99));
    let maze = format!("{row}\n{wall}.\n{row}\n.{wall}\n").repeat(6) + &row;
    let elder = "elder = [{ at = [0, 0], waypoints = [[0, 24]] }]\nrules.elder.walk_speed = 100";
    let mut world = crate::world(&maze, elder);
    for _ in 0..12 * 101 {
        actor(&mut world, 0).run(&Skill::WalkToWaypoint, &mut Turn::first(TICK));
        world.advance();
        assert!(world.characters()[0].path().count() <= 1_024);
    }
    assert_eq!(world.characters()[0].at(), Cell::new(0, 24));
}
