//! `sisters run`: one game with no window.

use std::path::{Path, PathBuf};

use ai_core::text::printable;
use ai_debug::Recorder;
use assets::strings;
use clap::Args;
use lab::{AnyGame, Backend, Change, Recording, Save, Term, Who};
use serde_json::{Map, Value, json};

use crate::{
    error::{Error, Verdict},
    game_flags::{self, GameFlags},
    output::{Output, progress, spinner},
};

#[derive(Args)]
pub struct Run {
    /// What runs the characters: fsm, bt or bt-compiled
    #[arg(long, value_name = "B", default_value = "bt-compiled")]
    backend: Backend,
    /// How many ticks to play. With --load, how many more
    #[arg(long, value_name = "N", default_value_t = 5000)]
    ticks: u64,
    /// Have another backend play from this tick on. May be repeated
    #[arg(long, value_name = "TICK:BACKEND", value_parser = swap)]
    swap: Vec<(u64, Backend)>,
    /// How many threads a crowd thinks on. The hash is the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Save the game when it ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save, which brings its own scenario, seed and brains
    #[arg(long, value_name = "FILE", conflicts_with_all = game_flags::SAVED)]
    load: Option<PathBuf>,
    /// Write a recording of the brains, for `sisters inspect`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

fn swap(text: &str) -> Result<(u64, Backend), String> {
    let parts =
        text.split_once(':').and_then(|(tick, backend)| Some((tick.parse().ok()?, backend)));
    let (tick, backend) = parts.ok_or("expected a tick and a backend, such as 100:fsm")?;
    Ok((tick, backend.parse().map_err(|error: lab::Error| error.to_string())?))
}

fn hand_over(
    recording: &mut Recording,
    game: &mut dyn AnyGame,
    backend: Backend,
) -> Result<(), Error> {
    game.swap(Who::Everyone, backend)?;
    recording.add(game.ticks(), Change::Swap { side: 0, who: Who::Everyone, backend });
    Ok(())
}

impl Run {
    pub fn run(mut self, out: &mut Output) -> Result<Verdict, Error> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        // What can be refused is refused before the time is spent.
        self.save.as_deref().map(Save::check_path).transpose()?;
        let read = |path: &Path| Save::read(path, &game_flags::scenes());
        let loaded = self.load.as_deref().map(read).transpose()?;
        // The sort is stable, so swaps at one tick are made in the order given.
        self.swap.sort_by_key(|&(tick, _)| tick);
        self.check_swaps(loaded.as_ref().map_or(0, Save::ticks))?;

        let (mut recording, mut game) = self.begin(loaded)?;
        self.swap.iter().try_for_each(|&(_, to)| game.check_swap(Who::Everyone, to))?;
        let recorder = Recorder::new();
        if let Some(path) = &self.record {
            recorder.write_to(path)?;
            game.record(&recorder, self.game.lang);
        }
        self.play(&mut recording, &mut *game)?;
        recorder.flush()?;
        if let Some(path) = &self.save {
            Save::new(&recording, std::slice::from_ref(&game))?.write(path)?;
        }
        if self.json {
            out.json(&self.as_json(&recording, &*game))?;
        } else {
            self.describe(out, &recording, &*game);
        }
        Ok(Verdict::Fine)
    }

    fn check_swaps(&self, first: u64) -> Result<(), Error> {
        let ticks = first..first.saturating_add(self.ticks);
        let Some((tick, backend)) = self.swap.iter().find(|(tick, _)| !ticks.contains(tick)) else {
            return Ok(());
        };
        let why = if *tick < first {
            format!("the save goes on from tick {first}")
        } else {
            format!("--ticks {} stops before tick {tick}", self.ticks)
        };
        Err(Error::new(format_args!("--swap {tick}:{backend} would never happen: {why}")))
    }

    /// A save is played as it was recorded, and only then handed over to `--backend`.
    fn begin(&self, loaded: Option<Save>) -> Result<(Recording, Box<dyn AnyGame>), Error> {
        let Some(save) = loaded.map(|save| save.with_sides(1)) else {
            let backends: Vec<_> =
                self.swap.iter().map(|&(_, to)| to).chain([self.backend]).collect();
            let (setup, seed) = (self.game.setup(&backends)?, self.game.seed.unwrap_or(0));
            let _spinner = spinner("setting up");
            let game = setup.start(seed, self.backend)?;
            return Ok((Recording::new(setup.into(), seed, &[self.backend]), game));
        };
        let bar = progress(save.ticks(), "saved ticks");
        let (mut recording, mut game) = (save.recording().clone(), save.replay(|| bar.inc(1))?);
        hand_over(&mut recording, &mut *game, self.backend)?;
        Ok((recording, game))
    }

    fn play(&self, recording: &mut Recording, game: &mut dyn AnyGame) -> Result<(), Error> {
        let mut swaps = self.swap.iter().peekable();
        let bar = progress(self.ticks, "ticks");
        for _ in 0..self.ticks {
            while let Some(&(_, backend)) = swaps.next_if(|(at, _)| *at == game.ticks()) {
                hand_over(recording, game, backend)?;
            }
            game.step();
            bar.inc(1);
        }
        Ok(())
    }

    fn as_json(&self, recording: &Recording, game: &dyn AnyGame) -> Map<String, Value> {
        let setup = recording.setup();
        let counts = |counts: Vec<(Term, u64)>| -> Map<String, Value> {
            counts.into_iter().map(|(term, count)| (term.id.into(), count.into())).collect()
        };
        let activities = game.activities().into_iter();
        let activities = activities.map(|(role, ticks)| (role.id.into(), counts(ticks).into()));
        let swaps = self.swap.iter().map(|(tick, to)| json!({"tick": tick, "backend": to.id()}));
        let mut object = counts(game.statistics());
        object.extend(
            [
                ("scene", setup.scene().term.id.into()),
                ("scenario", setup.scenario().into()),
                ("seed", recording.seed().into()),
                ("backend", self.backend.id().into()),
                ("swaps", swaps.collect()),
                ("ticks", game.ticks().into()),
                // Text, because many readers of JSON lose the low bits of a number this large.
                ("hash", format!("{:016x}", game.hash()).into()),
                ("activities", Value::Object(activities.collect())),
            ]
            .map(|(key, value)| (key.into(), value)),
        );
        object
    }

    fn describe(&self, out: &mut Output, recording: &Recording, game: &dyn AnyGame) {
        let (setup, lang) = (recording.setup(), self.game.lang);
        let swaps: String = self.swap.iter().map(|(tick, to)| format!(", {tick}:{to}")).collect();
        let facts = [
            (strings::SCENARIO, printable(setup.scenario())),
            (strings::SEED, recording.seed().to_string()),
            (strings::BACKEND, format!("{}{swaps}", self.backend)),
            (strings::TICKS, game.ticks().to_string()),
            (strings::HASH, format!("{:016x}", game.hash())),
        ];
        let totals =
            game.statistics().into_iter().map(|(term, total)| (term.name, total.to_string()));
        out.table(facts.into_iter().chain(totals).map(|(name, value)| (name.get(lang), value)));

        for (role, activities) in game.activities() {
            let all: u64 = activities.iter().map(|&(_, ticks)| ticks).sum();
            if all > 0 {
                writeln!(out, "\n{}", role.name.get(lang));
                out.table(activities.into_iter().map(|(activity, ticks)| {
                    let share = ticks as f64 * 100.0 / all as f64;
                    (format!("  {}", activity.name.get(lang)), format!("{ticks:>7} {share:5.1}%"))
                }));
            }
        }
    }
}
