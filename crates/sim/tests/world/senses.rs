use sim::{Cell, Command, Direction, Direction::*, Fact, Rule, World};

use crate::{ROOMS, obey, world};

/// A sister takes a bite while an elder faces some way.
fn bite_before(sister: [i32; 2], elder: [i32; 2], facing: Direction) -> World {
    let cast = format!(
        "sister = [{{ at = {sister:?} }}]\nelder = [{{ at = {elder:?} }}]
         food = [{{ name = 'cake', at = {sister:?}, nutrition = 50 }}]
         rules.elder = {{ sight_range = 6, sight_cone = 90 }}\nrules.sister.noise_range = 5"
    );
    let mut world = world(ROOMS, &cast);
    obey(&mut world, &[(0, Command::Bite), (1, Command::Face(facing))]);
    world
}

fn is_spotted(sister: [i32; 2], elder: [i32; 2], facing: Direction) -> bool {
    bite_before(sister, elder, facing).characters()[1].holds(Fact::SeesSnacking)
}

#[test]
fn the_elder_cannot_see_through_a_wall_but_can_through_a_door() {
    assert!(!is_spotted([10, 1], [6, 1], Right));
    assert!(is_spotted([10, 3], [6, 3], Right));
}

#[test]
fn the_elder_sees_over_a_table() {
    assert!(is_spotted([6, 3], [1, 3], Right));
}

#[test]
fn sight_ends_at_its_range() {
    assert!(is_spotted([7, 1], [1, 1], Right));
    assert!(!is_spotted([7, 2], [1, 1], Right));
}

#[test]
fn sight_ends_at_the_edge_of_its_cone() {
    assert!(is_spotted([3, 2], [2, 1], Right));
    assert!(!is_spotted([3, 4], [1, 1], Right));
    assert!(!is_spotted([1, 1], [3, 1], Right));
}

#[test]
fn a_hideout_hides_her_from_all_but_the_next_cell() {
    assert!(!is_spotted([7, 5], [5, 5], Right));
    assert!(is_spotted([7, 5], [6, 5], Left));
}

#[test]
fn whoever_can_be_seen_can_see_back() {
    let mut world = world(ROOMS, "sister = [{ at = [1, 1] }]");
    world.rules_mut().set(Rule::SisterSightCone, 360).unwrap();
    world.rules_mut().set(Rule::SisterSightRange, 20).unwrap();
    let sees = |from, to| {
        let mut sight = world.characters()[0].sight(world.rules());
        sight.from = from;
        sight.sees(world.map(), to)
    };
    let cells = (0..15).flat_map(|x| (0..7).map(move |y| Cell::new(x, y)));
    let floors: Vec<_> = cells.filter(|&cell| world.map().tile(cell).is_floor()).collect();
    for (&a, &b) in floors.iter().flat_map(|a| floors.iter().map(move |b| (a, b))) {
        assert_eq!(sees(a, b), sees(b, a), "{a} and {b}");
    }
}

#[test]
fn sight_does_not_slip_between_the_corners_of_two_walls() {
    let sees_across = |map| {
        let world = world(map, "sister = [{ at = [0, 0] }]");
        world.characters()[0].sight(world.rules()).sees(world.map(), Cell::new(1, 1))
    };
    assert!(!sees_across(".#\n#."));
    assert!(sees_across("..\n#."));
}

#[test]
fn a_noise_carries_its_radius_through_walls_and_is_heard_for_one_tick() {
    assert!(!bite_before([12, 1], [6, 1], Left).characters()[1].holds(Fact::HeardNoise));
    let mut world = bite_before([11, 1], [6, 1], Left);
    assert!(world.characters()[1].holds(Fact::HeardNoise));
    obey(&mut world, &[(0, Command::Bite)]);
    assert!(!world.characters()[1].holds(Fact::HeardNoise));
}

#[test]
fn she_believes_in_food_until_she_sees_that_it_is_gone() {
    let cast = "sister = [{ at = [4, 1] }, { at = [4, 4] }]
                food = [{ name = 'cake', at = [4, 5], nutrition = 50 }]";
    let mut world = world(ROOMS, cast);
    obey(&mut world, &[(0, Command::Face(Up)), (1, Command::Bite)]);
    assert_eq!(world.characters()[0].known_foods(), [Cell::new(4, 5)]);
    obey(&mut world, &[(0, Command::Face(Down))]);
    assert!(!world.characters()[0].holds(Fact::KnowsFood));
}

#[test]
fn food_out_of_sight_is_known_only_by_its_smell() {
    let knows = |smell| {
        let food =
            format!("food = [{{ name = 'bun', at = [13, 1], nutrition = 5, smell = {smell} }}]");
        let world = world(ROOMS, &format!("sister = [{{ at = [1, 1] }}]\n{food}"));
        world.characters()[0].holds(Fact::KnowsFood)
    };
    assert_eq!([knows(0), knows(11), knows(12)], [false, false, true]);
}

#[test]
fn senses_work_the_same_all_over_a_large_map() {
    let field = vec![".".repeat(50); 3].join("\n");
    for x in 0..44 {
        let cast = format!("sister = [{{ at = [{x}, 1] }}]\nelder = [{{ at = [{}, 1] }}]", x + 6);
        assert!(world(&field, &cast).characters()[0].holds(Fact::SeesElder), "at {x}");
    }
}

#[test]
fn each_threshold_of_hunger_is_the_last_value_that_is_not_under_it() {
    for (fact, level) in [(Fact::Peckish, 70), (Fact::Hungry, 50), (Fact::Starving, 20)] {
        let holds = |fullness| {
            let world =
                world(ROOMS, &format!("sister = [{{ at = [1, 1], fullness = {fullness} }}]"));
            world.characters()[0].holds(fact)
        };
        assert_eq!([holds(level), holds(level - 1)], [false, true], "{fact:?}");
    }
}
