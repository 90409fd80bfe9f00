//! From TOML to a scenario that is known to be playable.

use ai_core::text::{Problem, Source};
use rustc_hash::FxHashSet;

use super::{Contents, MAX_CHARACTERS, Start, drawing};
use crate::{
    Cell, FULL, Food, Map, Role, Rule, Rules,
    document::{self, Table, Value},
    rules::{DAYDREAM, FURTHEST, LONGEST, PAUSE},
};

/// The most letters in a food's name.
const LONGEST_NAME: usize = 40;

pub(super) fn contents(source: &Source) -> Result<Contents, Problem> {
    let if_too_long =
        format!("`count` and `scatter` place up to {MAX_CHARACTERS} characters at once");
    document::read(source, &if_too_long, |document| {
        let top = document.table(&["map", "sister", "elder", "food", "drop", "rules"])?;
        let rules = top.get("rules").map(rules).transpose()?.unwrap_or_default();
        let map = drawing::read(top.need("map")?)?;
        let starts = starts(&top, &map)?;
        let (foods, dropped_food) = foods(&top, &map, &starts)?;
        Ok(Contents { map, rules, starts, foods, dropped_food, houses: 0 })
    })
}

fn rules(value: Value<'_>) -> Result<Rules, Problem> {
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
    let (tables, mut rules) = (value.table(&roles)?, Rules::default());
    for &role in Role::ALL {
        let Some(value) = tables.get(role.name()) else { continue };
        let own = Rule::ALL.iter().copied().filter(|rule| rule.role() == role);
        let table = value.table(&own.clone().map(Rule::key).collect::<Vec<_>>())?;
        for (rule, value) in own.filter_map(|rule| Some((rule, table.get(rule.key())?))) {
            let number = value.number(rule.range())?;
            rules.set(rule, number).map_err(|error| value.problem(error.to_string()))?;
        }
        let [min, max] = if role == Role::Sister { DAYDREAM } else { PAUSE };
        if let Some(value) = table.get(min.key()).or(table.get(max.key()))
            && rules[min] > rules[max]
        {
            let [min, max] = [min, max].map(|rule| format!("`{}` ({})", rule.key(), rules[rule]));
            return Err(value.problem(format!("{min} is more than {max}")));
        }
    }
    Ok(rules)
}

fn starts(top: &Table<'_>, map: &Map) -> Result<Vec<Start>, Problem> {
    let (mut starts, mut total) = (Vec::new(), 0);
    for &role in Role::ALL {
        for value in top.repeated(role.name())? {
            let start = start(value, role, map)?;
            total += start.count;
            if total > MAX_CHARACTERS {
                let message = format!("this is more than the limit of {MAX_CHARACTERS} characters");
                return Err(value.problem(message));
            }
            starts.push(start);
        }
    }
    if starts.is_empty() {
        let problem = top.need("map")?.problem("nobody lives on this map");
        return Err(problem.with_help("add a `[[sister]]` or an `[[elder]]` with `at = [x, y]`"));
    }
    Ok(starts)
}

fn start(value: Value<'_>, role: Role, map: &Map) -> Result<Start, Problem> {
    let table = value.table(match role {
        Role::Sister => &["at", "count", "scatter", "fullness"],
        Role::Elder => &["at", "count", "scatter", "waypoints"],
    })?;
    let at = floor(table.need("at")?, map, "start")?;
    let mut waypoints = Vec::new();
    if let Some(list) = table.get("waypoints") {
        for value in list.items().ok_or_else(|| list.must_be("a list of places"))? {
            let waypoint = floor(value, map, "waypoint")?;
            if map.region(waypoint) != map.region(at) {
                let message = format!("the waypoint {waypoint} cannot be reached from {at}");
                return Err(value.problem(message).with_help(WALLED_OFF));
            }
            waypoints.push(waypoint);
        }
    }
    if waypoints.is_empty() {
        waypoints.push(at);
    }
    let count = table.number("count", 1..=MAX_CHARACTERS)?.unwrap_or(1);
    let scatter = table.number("scatter", 0..=FURTHEST)?.unwrap_or(0);
    let fullness = table.get("fullness").map(fullness).transpose()?.unwrap_or([FULL; 2]);
    Ok(Start { role, at, count, scatter, fullness, waypoints })
}

/// One number, or the least and the most.
fn fullness(value: Value<'_>) -> Result<[u32; 2], Problem> {
    let Some(items) = value.items() else { return Ok([value.number(0..=FULL)?; 2]) };
    match items.map(|item| item.number(0..=FULL)).collect::<Result<Vec<_>, _>>()?[..] {
        [least, most] if least <= most => Ok([least, most]),
        _ => Err(value.must_be("one number, or the least and the most: `[40, 60]`")),
    }
}

const WALLED_OFF: &str = "walls or furniture shut it off, and nobody steps diagonally";

/// The scenario's food, and what a player drops.
fn foods(top: &Table<'_>, map: &Map, starts: &[Start]) -> Result<(Vec<Food>, Food), Problem> {
    let sisters = starts.iter().filter(|start| start.role == Role::Sister);
    let homes: FxHashSet<_> = sisters.map(|start| map.region(start.at)).collect();
    let read = |table: &Table<'_>| {
        let food = food(table, map)?;
        if homes.is_empty() || food.at.around(1).any(|cell| homes.contains(&map.region(cell))) {
            return Ok(food);
        }
        let message = format!("no sister can reach the {} at {}", food.name, food.at);
        Err(table.need("at")?.problem(message).with_help(WALLED_OFF))
    };
    let (mut foods, mut places) = (Vec::new(), FxHashSet::default());
    for value in top.repeated("food")? {
        let table = value.table(&["name", "at", "nutrition", "smell", "restock_ticks"])?;
        let food = read(&table)?;
        if !places.insert(food.at) {
            return Err(table.need("at")?.problem(format!("there is already food at {}", food.at)));
        }
        foods.push(food);
    }
    let dropped = match top.get("drop") {
        Some(value) => read(&value.table(&["name", "at", "nutrition", "smell"])?)?,
        None => Food {
            name: "snack".into(),
            at: starts[0].at,
            nutrition: 25,
            smell: FURTHEST,
            restock_ticks: None,
            taken: None,
        },
    };
    Ok((foods, dropped))
}

fn food(table: &Table<'_>, map: &Map) -> Result<Food, Problem> {
    let (name, place) = (table.need("name")?, table.need("at")?);
    let (text, at) = (name.text()?, cell(place, map)?);
    if !(1..=LONGEST_NAME).contains(&text.chars().count()) || text.contains(char::is_control) {
        return Err(name.must_be(&format!("one line of 1 to {LONGEST_NAME} letters")));
    }
    if map.tile(at).is_tall() {
        return Err(inside(place, map, text, at));
    }
    Ok(Food {
        name: text.into(),
        at,
        nutrition: table.need("nutrition")?.number(1..=FULL)?,
        smell: table.number("smell", 0..=FURTHEST)?.unwrap_or(0),
        restock_ticks: table.number("restock_ticks", 1..=LONGEST)?,
        taken: None,
    })
}

fn cell(value: Value<'_>, map: &Map) -> Result<Cell, Problem> {
    let pair = value.items().filter(|items| items.len() == 2);
    let pair =
        pair.and_then(|mut items| Some((items.next()?.integer()?, items.next()?.integer()?)));
    let (x, y) =
        pair.ok_or_else(|| value.problem("a place must be two whole numbers: `[x, y]`"))?;
    let cell = i32::try_from(x).ok().zip(i32::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
    cell.filter(|&cell| map.contains(cell)).ok_or_else(|| {
        let last = Cell::new(map.width() - 1, map.height() - 1);
        let help = format!("it runs from [0, 0] at the top left to {last}");
        value.problem(format!("[{x}, {y}] is outside the map")).with_help(help)
    })
}

fn floor(value: Value<'_>, map: &Map, what: &str) -> Result<Cell, Problem> {
    let at = cell(value, map)?;
    if map.tile(at).is_floor() { Ok(at) } else { Err(inside(value, map, what, at)) }
}

fn inside(value: Value<'_>, map: &Map, what: &str, at: Cell) -> Problem {
    let tile = drawing::name(map.tile(at));
    let problem = value.problem(format!("the {what} at {at} is inside a {tile}"));
    let floors = at.around(4).filter(|&cell| map.tile(cell).is_floor());
    match floors.min_by_key(|cell| cell.distance(at)) {
        Some(floor) => problem.with_help(format!("the nearest floor is {floor}")),
        None => problem,
    }
}
