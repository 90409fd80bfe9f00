use std::collections::BTreeSet;

use ai_core::text::Source;
use sim::{Cell, Rule, Scenario, World};

use crate::load;

/// The right-hand room has no door. What follows the map begins on line 6.
const MAP: &str = "#######\n#..T#.#\n#######";
const MAX_SIDE: usize = 4_096;
const HER: &str = "sister = [{ at = [1, 1] }]\n";

#[track_caller]
fn refused(map: &str, rest: &str, place: (usize, usize), words: &str) {
    let problem = load(map, rest).unwrap_err();
    assert!(problem.to_string().contains(words), "{problem}");
    assert_eq!(problem.position(), Some(place), "{problem}");
}

#[test]
fn a_built_in_scenario_is_found_by_its_name() {
    assert!(["house", "classic"].iter().all(|name| Scenario::built_in(name).is_some()));
    assert!(Scenario::built_in("huose").is_none());
}

#[test]
fn classic_has_its_numbers() {
    let mut world = World::new(&Scenario::built_in("classic").unwrap(), 0);
    world.drop_food(None).unwrap();
    world.advance();
    let foods =
        world.foods().iter().map(|food| (food.name(), food.at().x, food.at().y, food.nutrition()));
    let expected =
        [("apple", 10, 5, 30), ("cake", 30, 8, 50), ("cookie", 15, 12, 20), ("snack", 25, 10, 25)];
    assert_eq!(foods.collect::<Vec<_>>(), expected);
    let [sister, elder] = world.characters() else { panic!("two live here") };
    assert_eq!(
        (sister.at(), sister.fullness(), elder.at()),
        (Cell::new(5, 5), 99, Cell::new(20, 3))
    );
    let round = [(20, 3), (35, 3), (35, 15), (20, 15)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(world.scenario().waypoints(elder), round);
}

#[test]
fn an_error_shows_the_place_and_what_to_do() {
    let problem = load(MAP, "[[sister]]\nat = [0, 1]").unwrap_err();
    let expected = "\
test.toml:7:6: the start at [0, 1] is inside a wall
 7 | at = [0, 1]
   |      ^
 help: the nearest floor is [1, 1]";
    assert_eq!(problem.to_string(), expected);
}

#[test]
fn a_place_that_cannot_be_used_is_named() {
    refused(MAP, "sister = [{ at = [3, 1] }]", (6, 18), "inside a table");
    refused(MAP, "sister = [{ at = [7, -1] }]", (6, 18), "[7, -1] is outside the map");
    refused(MAP, "sister = [{ at = [1, 1, 1] }]", (6, 18), "two whole numbers");
    let elder = "[[elder]]\nat = [1, 1]\nwaypoints = [[2, 1], [5, 1]]";
    refused(MAP, elder, (8, 22), "the waypoint [5, 1] cannot be reached");
    let food = |at| format!("[[food]]\nname = 'cake'\nnutrition = 5\nat = {at}\n");
    refused(MAP, &(HER.to_owned() + &food("[5, 1]")), (10, 6), "no sister can reach the cake");
    refused(
        MAP,
        &(HER.to_owned() + &food("[0, 1]")),
        (10, 6),
        "the cake at [0, 1] is inside a wall",
    );
    refused(MAP, &(HER.to_owned() + &food("[3, 1]").repeat(2)), (14, 6), "already food at [3, 1]");
}

#[test]
fn a_misspelt_key_gets_a_suggestion_at_every_level() {
    refused(MAP, "[[sisters]]", (6, 3), "did you mean `sister`?");
    refused(MAP, "[[elder]]\nwaypoint = []", (7, 1), "did you mean `waypoints`?");
    refused(MAP, "[rules.eldar]", (6, 8), "did you mean `elder`?");
    refused(MAP, "[rules.elder]\nscold_tick = 3", (7, 1), "did you mean `scold_ticks`?");
    refused(MAP, &format!("{HER}[drop]\nnutriton = 3"), (8, 1), "did you mean `nutrition`?");
}

#[test]
fn a_wrong_or_missing_value_is_refused() {
    for wrong in ["101", "-1", "5.0", "'5'", "99999999999999999999"] {
        let sister = format!("[[sister]]\nat = [1, 1]\nfullness = {wrong}");
        refused(MAP, &sister, (8, 12), "`fullness` must be a whole number from 0 to 100");
    }
    refused(MAP, "[[sister]]\nfullness = 3", (6, 1), "this sister has no `at`");
    refused(MAP, "[sister]\nat = [1, 1]", (6, 1), "double brackets");
    refused(MAP, "[rules.sister]\ndaydream_min_ticks = 61", (7, 22), "more than");
    refused(MAP, "", (1, 7), "nobody lives");
    refused(MAP, "at = = 3", (6, 6), "not valid TOML");
}

#[test]
fn a_sign_that_only_looks_like_toml_is_named() {
    refused(MAP, "[[sister]]\nat = [1，1]", (7, 8), "'，' only inside quotes");
    refused(MAP, "[[sister]]\nat =\u{a0}[1, 1]", (7, 5), "looks like a space");
    refused(MAP, "[[sister]]\n\u{3000}at = [1, 1]", (7, 1), "looks like a space");
    refused(MAP, "[drop] # 零食\nname = “cake”", (7, 8), "straight quote");
    refused(MAP, "[drop]\nname = 蛋糕", (7, 8), "a name goes in quotes");
    refused(MAP, "at = = '，'\nname = 蛋糕", (6, 6), "not valid TOML");
}

#[test]
fn every_rule_can_be_set_to_its_greatest_value_and_no_higher() {
    for &rule in Rule::ALL {
        let (table, most) = (format!("{HER}[rules.{}]", rule.role().name()), *rule.range().end());
        let twin = rule.key().replace("_min_", "_max_");
        let other = if twin == rule.key() { String::new() } else { format!("{twin} = {most}") };
        let set = |value| load(MAP, &format!("{table}\n{} = {value}\n{other}", rule.key()));
        assert_eq!(set(most).unwrap().rules()[rule], most);
        assert!(set(most + 1).unwrap_err().message().contains(rule.key()));
    }
}

#[test]
fn a_slip_in_the_map_is_pointed_at() {
    refused("###\n#食#\n###", HER, (3, 2), "'食' is not a map symbol");
    refused("  ###\n  #.\n  ###", HER, (3, 5), "this row has 2 cells, but the first has 3");
    refused("###\n\n###", HER, (3, 1), "this row has 0 cells");
    refused("", HER, (1, 7), "empty");
}

#[test]
fn limits_are_met_exactly() {
    let her = "sister = [{ at = [0, 0] }]";
    assert!(load(&".".repeat(MAX_SIDE), her).is_ok() && load(&".\n".repeat(MAX_SIDE), her).is_ok());
    refused(&".".repeat(MAX_SIDE + 1), her, (2, 4_097), "wider than the limit of 4096");
    refused(&".\n".repeat(MAX_SIDE + 1), her, (4_098, 1), "taller than the limit of 4096");
    let million = "[[sister]]\nat = [1, 1]\ncount = 1_000_000\n";
    assert!(load(MAP, million).is_ok());
    refused(
        MAP,
        &format!("{million}[[elder]]\nat = [1, 1]"),
        (9, 1),
        "limit of 1000000 characters",
    );
}

#[test]
fn too_long_a_list_is_refused_before_it_is_built() {
    let words = "limit of 200000 tables";
    refused(MAP, &"[[elder]]\n".repeat(200_001), (200_006, 1), words);
    refused(MAP, &format!("elder = [\n{}]", "{},\n".repeat(200_001)), (200_007, 1), words);
    refused(MAP, &"a.b = 1\n".repeat(200_001), (200_006, 2), words);
    let waypoints = format!("[[elder]]\nwaypoints = [\n{}]", "[1,1],\n".repeat(300_000));
    refused(MAP, &waypoints, (285_719, 6), "limit of 2000000 words");
    let nests = format!("food = [\n{}]", "[[[[]]]],\n".repeat(100_000));
    refused(MAP, &nests, (100_006, 4), "limit of 400000 lists");
}

#[test]
fn a_file_saved_on_another_system_plays_the_same() {
    let clean = Scenario::built_in("house").unwrap();
    let text = assets::scenarios::HOUSE.replace("\r\n", "\n");
    let messy = format!("\u{feff}{}", text.replace('\n', " \t\r\n\t"));
    let messy = Scenario::parse(&Source::new("messy.toml", &messy)).unwrap();
    assert_eq!(World::new(&messy, 3).digest(), World::new(&clean, 3).digest());
    assert_eq!(format!("{:?}", messy.map()), format!("{:?}", clean.map()));
}

#[test]
fn chance_scatters_a_start_over_the_floors_she_can_reach_and_picks_a_fullness() {
    let cast = "sister = [{ at = [2, 1], count = 50, scatter = 4, fullness = [7, 8] }]";
    let world = World::new(&load(MAP, cast).unwrap(), 0);
    let starts = world.characters().iter().map(|her| (her.at().x, her.fullness()));
    assert_eq!(BTreeSet::from_iter(starts), [(1, 7), (1, 8), (2, 7), (2, 8)].into());
    for wrong in ["[8, 7]", "[7]", "[1, 2, 3]"] {
        let sister = format!("[[sister]]\nat = [1, 1]\nfullness = {wrong}");
        refused(MAP, &sister, (8, 12), "the least and the most");
    }
}

#[test]
fn the_manual_has_a_working_example_and_every_rule() {
    let manual = Source::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenarios.md"));
    let manual = manual.unwrap();
    let example = manual.text().split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    Scenario::parse(&Source::new("example.toml", example)).unwrap();
    for &rule in Rule::ALL {
        let (default, (least, most)) = (sim::Rules::default()[rule], rule.range().into_inner());
        let about = rule.about().trim_end_matches('.');
        let row = format!("| `{}` | {default} | {least} to {most} | {about} |", rule.key());
        assert!(manual.text().contains(&row), "missing: {row}");
    }
}
