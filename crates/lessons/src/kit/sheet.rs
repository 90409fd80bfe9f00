//! A lesson's scenario: a flat TOML file in which every key is known and none is missing.

use std::ops::RangeInclusive;

use ai_core::text::{Problem, Source};
use sim::document::{self, Table, Value};

use super::{CELL, Knob, Spot, Tenths};

pub struct Sheet<'a> {
    source: &'a Source,
    table: Table<'a>,
}

impl Sheet<'_> {
    /// Parses `source`, which may hold the keys of `knobs` and `others`, and gives it to `read`.
    pub fn read<T>(
        source: &Source,
        knobs: &[Knob],
        others: &[&str],
        read: impl FnOnce(&Sheet<'_>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let keys = knobs.iter().map(|knob| knob.term.id).chain(others.iter().copied());
        let keys: Vec<_> = keys.collect();
        document::read(source, "a lesson's scenario has only a few keys", |top| {
            read(&Sheet { source, table: top.table(&keys)? })
        })
    }

    /// The value of `key`. `what` it must be is the help if it is missing.
    pub fn get(&self, key: &'static str, what: &str) -> Result<Value<'_>, Problem> {
        self.table.get(key).ok_or_else(|| {
            let problem = Problem::in_file(self.source.path(), format!("`{key}` is missing"));
            problem.with_help(format!("add it, as {what}"))
        })
    }

    pub fn switch(&self, key: &'static str) -> Result<bool, Problem> {
        let what = "true or false";
        let value = self.get(key, what)?;
        value.boolean().ok_or_else(|| value.must_be(what))
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<Tenths, Problem> {
        let what = format!("a number from {} to {}, {ONE_DECIMAL}", range.start(), range.end());
        let value = self.get(key, &what)?;
        let number = value.decimal().filter(|number| range.contains(number));
        number.and_then(Tenths::exactly).ok_or_else(|| value.must_be(&what))
    }

    pub fn spot(&self, key: &'static str) -> Result<Spot, Problem> {
        let what = format!("a place {}", ground());
        let value = self.get(key, &what)?;
        spot(value).ok_or_else(|| value.must_be(&what))
    }

    /// From one to `most` places.
    pub fn spots(&self, key: &'static str, most: usize) -> Result<Vec<Spot>, Problem> {
        let what = format!("a list of 1 to {most} places {}", ground());
        let list = self.get(key, &what)?;
        let items = list.items().filter(|items| (1..=most).contains(&items.len()));
        let items = items.ok_or_else(|| list.must_be(&what))?;
        items.map(|item| spot(item).ok_or_else(|| item.must_be(&what))).collect()
    }
}

const ONE_DECIMAL: &str = "with at most one decimal";

fn spot(value: Value<'_>) -> Option<Spot> {
    let pair = value.items().filter(|items| items.len() == 2)?;
    let mut lengths = pair.map(|item| Some(Tenths::exactly(item.decimal()?)?.thousandths()));
    let spot = Spot::new(lengths.next()??, lengths.next()??);
    (spot == spot.on_the_ground()).then_some(spot)
}

fn ground() -> String {
    let [first, last] =
        [Spot::FIRST, Spot::LAST].map(|spot| format!("[{}, {}]", spot.x / CELL, spot.y / CELL));
    format!("from {first} to {last}, {ONE_DECIMAL}")
}
