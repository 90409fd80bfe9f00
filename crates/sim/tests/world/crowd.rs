use sim::{
    Cell, Role, Scenario, World,
    lots::{HOUSE_HEIGHT, HOUSE_WIDTH, LOT_HEIGHT, LOT_WIDTH},
};

fn lot(cell: Cell) -> (i32, i32) {
    (cell.x / LOT_WIDTH, cell.y / LOT_HEIGHT)
}

#[test]
fn a_crowd_has_the_characters_asked_for_and_a_pair_in_each_house() {
    for count in [1, 2, 3, 7, 50, 1_001] {
        let world = World::new(&Scenario::crowd(count).unwrap(), 0);
        let (sisters, elders) = world.characters().split_at(count.div_ceil(2));
        assert_eq!((elders.len(), world.scenario().houses()), (count / 2, sisters.len()));
        let columns = world.map().width() / LOT_WIDTH;
        for (role, all) in [(Role::Sister, sisters), (Role::Elder, elders)] {
            for (her, house) in all.iter().zip(0..) {
                assert_eq!((her.role(), lot(her.at())), (role, (house % columns, house / columns)));
                let round = world.scenario().waypoints(her).iter().copied();
                for cell in round.chain([her.at()]) {
                    assert!(world.map().tile(cell).is_floor() && lot(cell) == lot(her.at()));
                }
            }
        }
    }
}

#[test]
fn a_crowd_has_its_limits() {
    for count in [0, 1_000_001] {
        let problem = Scenario::crowd(count).unwrap_err().to_string();
        assert!(
            problem.contains(&format!("from 1 to 1000000 characters, not {count}")),
            "{problem}"
        );
    }
}

#[test]
fn every_floor_plan_fits_its_lot_and_holds_one_pair() {
    for (name, text) in assets::scenarios::FLOOR_PLANS {
        let plan = Scenario::parse(&ai_core::text::Source::new(name, text)).unwrap();
        assert_eq!((plan.map().width(), plan.map().height()), (HOUSE_WIDTH, HOUSE_HEIGHT));
        assert!(
            World::new(&plan, 0)
                .characters()
                .iter()
                .map(|her| her.role())
                .eq([Role::Sister, Role::Elder])
        );
    }
}

#[test]
fn the_smell_next_door_teaches_a_sister_nothing() {
    let mut world = World::new(&Scenario::crowd(8).unwrap(), 0);
    let next_door = world.characters()[1].at();
    let food = world.drop_food(Some(next_door)).unwrap();
    world.advance();
    let at = world.foods()[food.index()].at();
    let knows = world.characters()[..4].iter().map(|her| her.known_foods().contains(&at));
    assert_eq!(knows.collect::<Vec<_>>(), [false, true, false, false]);
}
