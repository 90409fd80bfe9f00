//! The scene's words and picture.

use ai_core::text::Source;
use lab::{Figure, Input, Key, Lang, Picture, Point, Scene, Sisters, View};
use sim::{Activity, Cell, Fact, Role, Scenario};

use crate::Game;

fn house() -> Game {
    Game::new(&Scenario::built_in("house").unwrap(), 0)
}

fn says(picture: &Picture, words: &str) -> bool {
    picture
        .marks
        .iter()
        .any(|mark| matches!(&mark.figure, Figure::Text { text, .. } if text == words))
}

#[test]
fn the_scene_names_things_as_the_world_does() {
    assert!(Sisters::SCENARIOS.iter().all(|(term, _)| Scenario::built_in(term.id).is_some()));
    for (who, (role, shown)) in Role::ALL.iter().copied().zip(Sisters::ROLES).enumerate() {
        assert_eq!(shown.term.id, role.name());
        let activities = Activity::of(role).iter().map(|activity| activity.name());
        assert!(shown.activities.iter().map(|activity| activity.term.id).eq(activities));
        let facts = house().scene.profile(who, Lang::En).facts;
        let names = Fact::of(role).iter().map(|fact| format!("{fact:?}"));
        assert!(facts.iter().map(|(term, _)| term.id).eq(names));
    }
}

#[test]
fn a_scolding_is_spoken_in_both_languages() {
    let mut game = house();
    game.until(1, Activity::Scold);
    assert!(says(&game.scene.picture(&View::new(Lang::En)), "No sneaking snacks!"));
    assert!(says(&game.scene.picture(&View::new(Lang::Zh)), "不许偷吃"));
    assert_eq!(
        game.scene.events(Lang::En).last().unwrap(),
        "Aya scolds Xiaomei: No sneaking snacks!"
    );
}

#[test]
fn a_key_or_a_click_drops_food_and_a_click_outside_does_not() {
    let mut scene = house().scene;
    let stocked = scene.world().foods().len();
    for at in [(-0.5, 3.0), (3.0, 15.2), (f32::NAN, 1.0), (1e30, 1.0), (3.9, 2.1)] {
        scene.input(Input::Click(at.into()));
    }
    scene.input(Input::Press(Key::Char('f')));
    let dropped = scene.world().foods()[stocked..].iter().map(|food| food.at());
    assert_eq!(dropped.collect::<Vec<_>>(), [Cell::new(3, 2), Cell::new(11, 3)]);
}

#[test]
fn the_drawn_cone_stops_at_a_wall() {
    let mut game = Game::in_rooms("elder = [{ at = [9, 1], waypoints = [[10, 1]] }]");
    game.until(0, Activity::Pause);
    let picture = game.scene.picture(&View::new(Lang::En));
    let cone = picture.marks.iter().find_map(|mark| match &mark.figure {
        Figure::Polygon(corners) if corners[0] == Point::new(10.5, 1.5) => Some(corners),
        _ => None,
    });
    let furthest = cone.unwrap().iter().map(|corner| corner.x).fold(0.0, f32::max);
    assert!((furthest - 12.0).abs() < 0.01, "{furthest}");
}

#[test]
fn every_frame_has_only_finite_numbers() {
    let (mut game, mut view) = (house(), View::new(Lang::En));
    for tick in 0..200 {
        (view.glide, view.chosen) = (tick as f32 % 5.0 / 4.0, Some(tick % 3));
        let svg = game.scene.picture(&view).to_svg(10.0);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "frame {tick}");
        (0..7).for_each(|_| game.tick());
    }
}

#[test]
fn a_vast_map_and_a_crowd_make_a_picture_of_bounded_size() {
    let map = vec![".#".repeat(300); 600].join("\n");
    let text = format!("map = '''\n{map}'''\nsister = [{{ at = [0, 0], count = 50000 }}]");
    let scene = Sisters::start(&Sisters::read(&Source::new("vast.toml", &text)).unwrap(), 0);
    assert!((1_000..40_000).contains(&scene.picture(&View::new(Lang::En)).marks.len()));
}

#[test]
fn every_fact_and_skill_has_its_words() {
    let mut worded: Vec<_> = Sisters::FACTS.iter().map(|fact| fact.id).collect();
    worded.extend(Sisters::SKILLS.iter().map(|skill| skill.id));
    assert_eq!(worded, lab::SceneInfo::of::<Sisters>().vocabulary());
}

#[test]
fn words_never_cover_anybody_in_a_full_room() {
    let mut game =
        Game::in_rooms("sister = [{ at = [5, 3], count = 6, scatter = 9, fullness = 5 }]");
    let mut spoken = 0;
    for _ in 0..300 {
        game.tick();
        let marks = game.scene.picture(&View::new(Lang::En)).marks;
        // A bubble is a body, two shapes for its tail, and the words.
        for bubble in marks.windows(4) {
            if let (Figure::Rect { rect, .. }, Figure::Text { text, .. }) =
                (&bubble[0].figure, &bubble[3].figure)
                && text == "I'm so hungry!"
            {
                spoken += 1;
                let middle = |who| game.scene.profile(who, Lang::En).bounds.center();
                assert!(!(0..6).any(|who| rect.contains(middle(who))));
            }
        }
    }
    assert!(spoken > 100, "{spoken}");
}
