//! `sisters compare`: all backends in lockstep, over many seeds.

use std::{
    num::NonZeroU64,
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use ai_core::text::printable;
use assets::strings;
use clap::Args;
use lab::{AnySetup, Backend, Difference, Lang, Lockstep, Trial};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    error::{Error, Verdict},
    game_flags::GameFlags,
    output::{Output, progress},
};

/// The progress bar is shared by all threads, so it is told only once in this many ticks, unless
/// there are more characters than that and ticks are slow.
const STRIDE: u64 = 100;

#[derive(Args)]
pub struct Compare {
    /// The seeds to play, from A up to but not including B [default: 0..100]
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// How many ticks to play of each
    #[arg(long, value_name = "N", default_value = "5000")]
    ticks: NonZeroU64,
    /// Press the scene's keys at random, once in about N ticks. For the sisters this drops food
    #[arg(long, value_name = "N")]
    random_inputs: Option<NonZeroU64>,
    /// Add a fourth side that changes backend at random, once in about N ticks
    #[arg(long, value_name = "N")]
    random_swaps: Option<NonZeroU64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| a.parse::<u64>().ok().zip(b.parse().ok()));
    match ends {
        Some((first, end)) if first < end => Ok(first..=end - 1),
        Some(_) => Err("this range holds no seed: A..B leaves out B"),
        None => Err("expected a range of seeds, such as 0..1000"),
    }
}

enum Finding {
    Agreed { inputs: u64, swaps: u64 },
    Differed { seed: u64, lockstep: Lockstep, difference: Difference },
}

impl Compare {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let setup = self.game.setup(Backend::ALL)?;
        let seeds = self.seeds.clone().or(self.game.seed.map(|seed| seed..=seed)).unwrap_or(0..=99);
        let finding = self.search(&*setup, &seeds)?;
        if self.json {
            out.json(&self.as_json(&*setup, &seeds, &finding))?;
        } else {
            self.describe(out, &*setup, &seeds, &finding);
        }
        Ok(if matches!(finding, Finding::Agreed { .. }) {
            Verdict::Fine
        } else {
            Verdict::Different
        })
    }

    /// Finds the lowest seed that differs, however the threads share the work.
    fn search(&self, setup: &dyn AnySetup, seeds: &RangeInclusive<u64>) -> Result<Finding, Error> {
        let mut trial = Trial::new(self.ticks.get());
        (trial.inputs_every, trial.swaps_every) = (self.random_inputs, self.random_swaps);
        let bar = progress(count(seeds).saturating_mul(trial.ticks), "ticks");
        let report = |lockstep: &Lockstep| {
            let stride = if lockstep.sides()[0].characters() as u64 > STRIDE { 1 } else { STRIDE };
            match lockstep.ticks() % stride {
                0 => bar.inc(stride),
                rest if lockstep.ticks() == trial.ticks => bar.inc(rest),
                _ => {}
            }
        };
        let (inputs, swaps) = (AtomicU64::new(0), AtomicU64::new(0));
        let play = |seed| {
            let outcome = trial.play(setup, seed, report)?;
            inputs.fetch_add(outcome.inputs, Relaxed);
            swaps.fetch_add(outcome.swaps, Relaxed);
            let (difference, lockstep) = (outcome.lockstep.difference().cloned(), outcome.lockstep);
            let differed = |difference| Finding::Differed { seed, lockstep, difference };
            Ok::<_, lab::Error>(difference.map(differed))
        };
        let found = seeds.clone().into_par_iter().find_map_first(|seed| play(seed).transpose());
        let agreed = Finding::Agreed { inputs: inputs.into_inner(), swaps: swaps.into_inner() };
        Ok(found.transpose()?.unwrap_or(agreed))
    }

    fn as_json(
        &self,
        setup: &dyn AnySetup,
        seeds: &RangeInclusive<u64>,
        finding: &Finding,
    ) -> Value {
        let mut object = json!({
            "equal": matches!(finding, Finding::Agreed { .. }),
            "scene": setup.scene().term.id,
            "scenario": setup.scenario(),
            "backends": Backend::ALL.iter().map(|backend| backend.id()).collect::<Vec<_>>(),
            "first_seed": seeds.start(),
            "seeds": count(seeds),
            "ticks": self.ticks,
        });
        match finding {
            Finding::Agreed { inputs, swaps } => {
                (object["inputs"], object["swaps"]) = (json!(inputs), json!(swaps));
            }
            Finding::Differed { seed, lockstep, difference } => {
                let game = &lockstep.sides()[0];
                let sides = difference.sides.iter().enumerate().map(|(side, choice)| {
                    let facts = choice.thought.facts().into_iter();
                    let facts: Map<_, _> =
                        facts.map(|(fact, holds)| (fact.into(), holds.into())).collect();
                    json!({
                        "backend": choice.backend.id(),
                        "swapping": side == Trial::SWAPPING_SIDE,
                        "chose": choice.thought.choices(),
                        "facts": facts,
                    })
                });
                object["difference"] = json!({
                    "seed": seed,
                    "tick": difference.tick,
                    "character": difference.who,
                    "name": difference.who.map(|who| game.profile(who, Lang::En).name),
                    "role": difference.who.map(|who| setup.scene().roles[game.role(who)].term.id),
                    "sides": sides.collect::<Vec<_>>(),
                });
            }
        }
        object
    }

    fn describe(
        &self,
        out: &mut Output,
        setup: &dyn AnySetup,
        seeds: &RangeInclusive<u64>,
        finding: &Finding,
    ) {
        let lang = self.game.lang;
        let mut rows = vec![(strings::SCENARIO, printable(setup.scenario()))];
        let difference = match finding {
            Finding::Agreed { inputs, swaps } => {
                writeln!(out, "{}", strings::ALL_AGREE.get(lang));
                let end = u128::from(*seeds.end()) + 1;
                rows.push((strings::SEEDS, format!("{}..{end}", seeds.start())));
                rows.push((strings::TICKS, self.ticks.to_string()));
                rows.extend(self.random_inputs.map(|_| (strings::INPUTS, inputs.to_string())));
                rows.extend(self.random_swaps.map(|_| (strings::SWAPS, swaps.to_string())));
                None
            }
            Finding::Differed { seed, lockstep, difference } => {
                writeln!(out, "{}", strings::THEY_DIFFER.get(lang));
                rows.push((strings::SEED, seed.to_string()));
                rows.push((strings::TICK, difference.tick.to_string()));
                let name = difference.who.map(|who| lockstep.sides()[0].profile(who, lang).name);
                rows.extend(name.map(|name| (strings::CHARACTER, printable(&name))));
                Some(difference)
            }
        };
        out.table(rows.into_iter().map(|(name, value)| (name.get(lang), value)));

        let Some(difference) = difference else { return };
        if difference.who.is_none() {
            writeln!(out, "\n{}", strings::SAME_CHOICES.get(lang));
        }
        for (side, choice) in difference.sides.iter().enumerate() {
            let name = match side {
                Trial::SWAPPING_SIDE => strings::SWAPPING.fill(lang, choice.backend),
                _ => choice.backend.to_string(),
            };
            writeln!(out, "\n{name}");
            for line in choice.thought.summary(lang) {
                writeln!(out, "  {}", printable(&line));
            }
        }
    }
}

fn count(seeds: &RangeInclusive<u64>) -> u64 {
    seeds.end() - seeds.start() + 1
}

#[cfg(test)]
mod tests {
    use clap::{Command, FromArgMatches};
    use lab::{Setup, Sisters};

    use super::*;

    #[test]
    fn a_difference_is_reported_for_the_lowest_seed_with_each_sides_choice() {
        let flags = Compare::augment_args(Command::new("compare")).get_matches_from([""]);
        let compare = Compare::from_arg_matches(&flags).unwrap();
        let mut setup = Setup::<Sisters>::open(None).unwrap();
        setup.set_tree("sister", ai_bt::sisters::elder()).unwrap();

        let finding = compare.search(&setup, &(5..=500)).unwrap();
        let report = compare.as_json(&setup, &(5..=500), &finding);
        assert_eq!(report["equal"], false);
        let difference = &report["difference"];
        assert_eq!([&difference["seed"], &difference["tick"]], [5, 0]);
        assert_eq!([&difference["name"], &difference["role"]], ["Xiaomei", "sister"]);
        assert_eq!(difference["sides"][0]["facts"]["Chased"], false);
        assert_eq!(difference["sides"][2]["backend"], "bt-compiled");
        assert_ne!(difference["sides"][0]["chose"], difference["sides"][2]["chose"]);
    }
}
