//! The whole picture, back to front. One unit is one cell.

use sim::{Activity, Cell, Character, Event, Role, Rule, STRIDE, Tile, World};

use super::{afar, area::Area, food, furniture, girl::Girl, overlay, rooms, speech, words};
use crate::{
    Color, Picture, Point, Rect, View,
    pen::{INK, Pen},
};

/// With more than these in view, things would be specks, so they are drawn as specks.
const DETAILED_CELLS: usize = 10_000;
const DETAILED_CHARACTERS: usize = 100;
/// The size of map for which the lettering is made. On a larger one it grows, up to a point.
const USUAL_MAP: Point = Point::new(28.0, 15.0);
const LARGEST_LETTERING: f32 = 2.0;
/// How many cells a character's picture reaches beyond her own.
const OVERHANG: i32 = 2;
/// The width in pixels that a view is taken to have if it does not say.
const USUAL_WIDTH: f32 = 800.0;

pub fn center(cell: Cell) -> Point {
    Point::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// Where she is when `glide` of the last tick has passed.
pub fn place(her: &Character, glide: f32) -> Point {
    let [before, now] = her.poses().map(|pose| Point::new(pose.x as f32, pose.y as f32));
    before.lerp(now, glide) * (STRIDE as f32).recip() + (0.5, 0.5)
}

pub fn draw(world: &World, view: &View) -> Picture {
    let map = world.map();
    let (whole, area) = (Area::of_map(map), Area::in_view(map, view));
    let is_small = whole.size() <= DETAILED_CELLS;
    let seen = area.rect();
    let foot = strip_under(world);
    let strip = if is_small { foot } else { strip_over(view, foot) };
    let height = foot.bottom().max(map.height() as f32);
    let mut picture = Picture::new(map.width() as f32, height, rooms::WALL);

    let near = area.grown(OVERHANG);
    let cast = world.characters().iter().filter(|her| near.contains(her.at()));
    let cast: Vec<_> = cast.take(DETAILED_CHARACTERS + 1).collect();
    if area.size() <= DETAILED_CELLS && cast.len() <= DETAILED_CHARACTERS {
        // Whole lots, so that no furniture is cut, and the start of the picture seldom changes.
        let part = if is_small { whole } else { area.whole_lots(map) };
        let hideouts = rooms::draw(&mut picture, map, part);
        let unit =
            (seen.width / USUAL_MAP.x).max(seen.height / USUAL_MAP.y).clamp(0.5, LARGEST_LETTERING);
        close_up(&mut picture, world, view, &Shot { area, cast, hideouts, unit });
    } else {
        let scale = if view.scale.is_normal() { view.scale } else { USUAL_WIDTH / seen.width };
        afar::draw(&mut picture, world, view, area, scale);
    }

    // The scoreboard shows the chosen one, and the nearest of the other role.
    let chosen = view.chosen.and_then(|who| world.characters().get(who));
    let shown = chosen.or(world.characters().first()).into_iter().flat_map(|one| {
        let others = world.characters().iter().filter(|her| her.role() != one.role());
        [Some(one), others.min_by_key(|her| her.at().distance(one.at()))]
    });
    let shown: Vec<_> = shown.flatten().collect();
    overlay::scoreboard(&mut picture, world, strip, &shown, view.lang);
    picture
}

/// The scoreboard lies under the map, and covers most of a bottom row that is only wall.
fn strip_under(world: &World) -> Rect {
    let map = world.map();
    let walled = (0..map.width()).all(|x| map.tile(Cell::new(x, map.height() - 1)) == Tile::Wall);
    let (top, width) = (map.height() as f32 - if walled { 0.7 } else { 0.0 }, map.width() as f32);
    // Numbered names and high scores need smaller letters.
    let height = if world.characters().len() > 2 { 0.9 } else { 1.2 };
    Rect::new(0.0, top, width, height * width / USUAL_MAP.x)
}

/// On a large map it moves from there, to stay at the foot of what is in view.
fn strip_over(view: &View, foot: Rect) -> Rect {
    let Some(region) = view.region else { return foot };
    let left = region.x.max(0.0);
    let width = (region.right().min(foot.width) - left).max(0.0);
    let height = foot.height * width / foot.width;
    Rect::new(left, region.bottom().min(foot.bottom()) - height, width, height)
}

/// What is in view from close up.
struct Shot<'a> {
    area: Area,
    cast: Vec<&'a Character>,
    hideouts: Vec<Rect>,
    /// How many times its usual size the lettering is.
    unit: f32,
}

fn close_up(picture: &mut Picture, world: &World, view: &View, shot: &Shot<'_>) {
    let &Shot { area, ref cast, ref hideouts, unit } = shot;
    let time = world.tick() as f32 - 1.0 + view.glide;
    let girl = |her| {
        let at = place(her, view.glide);
        let crouching = hideouts.iter().any(|hideout| hideout.grow(-0.2).contains(at));
        Girl { her, at, time, crouching, holding: holding(world, her) }
    };
    let mut girls: Vec<_> = cast.iter().copied().map(girl).collect();
    // An elder who is out of view may be looking in.
    let looking_in = area.grown(world.rules()[Rule::ElderSightRange] as i32);
    let elders = world.characters().iter().filter(|her| her.role() == Role::Elder);
    for elder in elders.filter(|her| looking_in.contains(her.at())).take(DETAILED_CHARACTERS) {
        overlay::cone(picture, world, elder, view.glide);
    }
    girls.iter().for_each(|girl| overlay::path(picture, girl.her));
    for food in world.foods().iter().filter(|it| it.is_present() && area.grown(1).contains(it.at()))
    {
        let mut pen =
            Pen::new(picture, center(food.at()) - (0.0, 0.15), 1.05 * unit.clamp(1.0, 1.3));
        pen.oval((0.0, 0.3), (0.58, 0.22), Color::WHITE).outline(0.04, INK.alpha(0.5));
        food::draw(&mut pen, food.name());
    }
    overlay::rings(picture, world, area, time);

    make_room(&mut girls);
    girls.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    for girl in &girls {
        if view.chosen == Some(girl.her.id().index()) {
            let color = words::color(girl.her.role());
            picture
                .ellipse(girl.at + (0.0, 0.36), (0.72, 0.3), Color::WHITE.alpha(0.6))
                .outline(0.09, color);
        }
        girl.draw(picture);
        for hideout in hideouts.iter().filter(|area| girl.crouching && area.contains(girl.at)) {
            let mut pen = Pen::new(picture, (hideout.x, hideout.y), 1.0);
            furniture::box_front(&mut pen, hideout.width, hideout.height);
        }
        if girl.her.role() == Role::Sister {
            let bar = Rect::around(girl.at + (0.0, 0.66), 1.1, 0.17);
            overlay::fullness(picture, world, girl.her, bar);
        }
    }
    speech::draw(picture, world, &girls, view, area, 0.72 * unit);
}

/// The food in her hand, which for a scolding elder is what she has just taken.
fn holding<'a>(world: &'a World, her: &Character) -> Option<(&'a str, f32)> {
    let meal = world.rules()[Rule::MealTicks] as f32;
    let own = her.snack().map(|snack| (snack.food, (1.0 - snack.bites as f32 / meal).max(0.0)));
    let last_catch = || {
        world.recent_events().rev().find_map(|(_, event)| match event {
            Event::Caught { elder, food, .. } if elder == her.id() => Some(food),
            _ => None,
        })
    };
    let (food, left) = match own {
        None if her.activity() == Activity::Scold => (last_catch()??, 0.5),
        own => own?,
    };
    Some((world.foods()[food.index()].name(), left))
}

/// Characters are taller than a cell and may share one. Those who would hide each other lean
/// apart, the more the nearer they are, so that nobody jumps.
fn make_room(girls: &mut [Girl<'_>]) {
    let places: Vec<Point> = girls.iter().map(|girl| girl.at).collect();
    for (index, girl) in girls.iter_mut().enumerate().filter(|(_, girl)| !girl.crouching) {
        let push = |(other, &at): (usize, &Point)| {
            let gap = places[index] - at;
            let overlap = (1.0 - gap.x.abs() / 2.0).max(0.0) * (2.0 - gap.y.abs()).clamp(0.0, 1.0);
            // In one column, their numbers say who leans which way.
            let tie = (index as f32 - other as f32).clamp(-1.0, 1.0);
            overlap * (3.0 * gap.x + tie).clamp(-1.0, 1.0)
        };
        girl.at.x += 0.45 * places.iter().enumerate().map(push).sum::<f32>().clamp(-1.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use ai_core::text::Source;
    use sim::{Command::*, Scenario};

    use super::*;

    #[test]
    fn an_elder_who_scolds_twice_in_a_row_holds_what_she_took_last() {
        let text = "map = '''...'''
            sister = [{ at = [0, 0] }, { at = [2, 0] }]
            elder = [{ at = [1, 0] }]
            food = [{ name = 'apple', at = [0, 0], nutrition = 5 },
                    { name = 'cake', at = [2, 0], nutrition = 5 }]";
        let mut world = World::new(&Scenario::parse(&Source::new("test", text)).unwrap(), 0);
        for (who, command) in [(0, Bite), (2, Scold), (1, Bite), (2, Scold)] {
            world.actor(who).unwrap().command(command);
            world.advance();
        }
        assert_eq!(holding(&world, &world.characters()[2]), Some(("cake", 0.5)));
    }
}
