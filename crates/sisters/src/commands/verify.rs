//! `sisters verify`: a proof that two brains decide alike, or a shortest script on which they differ.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use ai_core::{
    text::{Leaf, Problem, Source, printable},
    verify::{self, Verifier},
};
use clap::Args;
use lab::{SceneInfo, Script, UntypedBrain, check_writable, write_atomically};
use serde_json::{Value, json};

use crate::{
    error::{Error, Verdict},
    game_flags::scenes,
    output::{Output, spinner},
};

#[derive(Args)]
pub struct Verify {
    /// Two files, each a tree or a chart [default: the tree and the chart of every built-in role]
    #[arg(num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    files: Vec<PathBuf>,
    /// Prove only this scene's built-in pairs
    #[arg(long, value_name = "NAME", conflicts_with = "files")]
    scene: Option<String>,
    /// The tick length in seconds [default: 0.1, or the scene's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    dt: Option<Duration>,
    /// Answer "undecided" past this many pairs of states
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_states: usize,
    /// Assume that no event comes from outside
    #[arg(long)]
    no_events: bool,
    /// Also compare entry, exit, transition and clean-up actions
    #[arg(long)]
    effects: bool,
    /// Write a difference to this file, as a script for `sisters trace`
    #[arg(long, value_name = "FILE", requires = "files")]
    script: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (1e-9..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, such as 0.1")
}

/// The answer for one pair.
struct Answer {
    verdict: verify::Verdict<Leaf, Leaf>,
    script: Option<Script>,
    told: String,
    /// Whether an event from outside can move either.
    can_hear_events: bool,
}

impl Verify {
    pub fn run(self, out: &mut Output) -> Result<Verdict, Error> {
        let answers = match &self.files[..] {
            [left, right] => vec![self.files(out, left, right)?],
            _ => self.built_in(out)?,
        };
        if answers.iter().any(|answer| answer.script.is_some()) {
            Ok(Verdict::Different)
        } else if answers.iter().all(|answer| answer.verdict.is_equal()) {
            Ok(Verdict::Fine)
        } else {
            Err(Error::new(
                "undecided: no difference was found, and no proof; a higher --max-states or a longer --dt may decide it",
            ))
        }
    }

    fn files(&self, out: &mut Output, left: &Path, right: &Path) -> Result<Answer, Error> {
        let dt = self.dt.unwrap_or(Script::DEFAULT_DT);
        // `trace` reads from the same flag, so people will name a file that they mean to keep.
        if let Some(path) = self.script.as_ref().filter(|path| path.exists())
            && !(path.is_file() && Source::read(path).and_then(|old| Script::read(&old)).is_ok())
        {
            return Err(Problem::in_file(
                path,
                "--script writes this file, and what is there is not a script",
            )
            .into());
        }
        self.script.as_deref().map(check_writable).transpose()?;
        let answer = self.prove([&Source::read(left)?, &Source::read(right)?], dt)?;
        if let Some((path, script)) = self.script.as_ref().zip(answer.script.as_ref()) {
            let text = serde_json::to_string_pretty(script)?;
            let replayable =
                Source::decode(path, text.as_bytes()).and_then(|own| Script::read(&own));
            replayable.map_err(|why| {
                let message = format!(
                    "they differ, but `trace` could not replay the script: {}",
                    why.message()
                );
                Problem::in_file(path, message).with_help("a longer --dt makes it shorter")
            })?;
            write_atomically(path, text.as_bytes())?;
        }
        if self.json {
            out.json(&answer.as_json())?;
        } else {
            writeln!(out, "{}", answer.told);
            if answer.verdict.is_equal() {
                writeln!(out, "with ticks of {} s, and {}", dt.as_secs_f64(), self.assumptions());
            }
        }
        Ok(answer)
    }

    /// The pairs are proved as they are exported, so that this is what `verify A B` would say.
    fn built_in(&self, out: &mut Output) -> Result<Vec<Answer>, Error> {
        let scenes = scenes();
        let chosen = self.scene.as_deref().map(|id| SceneInfo::find(&scenes, id)).transpose()?;
        let (mut names, mut answers) = (Vec::new(), Vec::new());
        for scene in chosen.map_or(&scenes[..], std::slice::from_ref) {
            for (index, role) in scene.roles.iter().enumerate() {
                let [tree, chart] = scene.brain_files(index)?;
                answers.push(self.prove([&tree, &chart], self.dt.unwrap_or(scene.tick))?);
                names.push((scene.term.id, role.term.id));
            }
        }
        let pairs = names.iter().zip(&answers);
        if self.json {
            let pair = |((scene, role), answer): (&(&str, &str), &Answer)| {
                let mut pair = answer.as_json();
                (pair["scene"], pair["role"]) = (json!(scene), json!(role));
                pair
            };
            let pairs: Vec<_> = pairs.map(pair).collect();
            let worst = [json!(false), Value::Null]
                .into_iter()
                .find(|bad| pairs.iter().any(|pair| pair["equal"] == *bad));
            out.json(&json!({"equal": worst.unwrap_or(json!(true)), "pairs": pairs}))?;
        } else {
            out.table(
                pairs.map(|((scene, role), answer)| {
                    (format!("{scene}, {role}"), answer.told.clone())
                }),
            );
            writeln!(out, "\nEach is a tree against a chart, with {}.", self.assumptions());
        }
        Ok(answers)
    }

    fn assumptions(&self) -> &'static str {
        if self.no_events {
            "no assumption about the conditions, but no outside events"
        } else {
            "no assumption about which conditions can hold together, but no event sent that neither listens for"
        }
    }

    fn prove(&self, sources: [&Source; 2], dt: Duration) -> Result<Answer, Error> {
        let _spinner = spinner("proving");
        let [left, right] = UntypedBrain::pair(sources)?;

        let verifier = Verifier::default().tick_length(dt).most_states(self.max_states);
        let verifier = if self.no_events { verifier.without_events() } else { verifier };
        let verifier = if self.effects { verifier.with_effects() } else { verifier };
        let verdict = left.verify(&right, &verifier).map_err(|uncovered| {
            Problem::in_file(
                sources[usize::from(!uncovered.is_left())].path(),
                uncovered.to_string(),
            )
        })?;

        let [first, second] = sources.map(|source| source.path().to_string_lossy());
        let (script, told) = match &verdict {
            verify::Verdict::Different(difference) => (
                Some(Script::of_difference(difference, dt, [&left, &right])),
                difference.tell(&first, &second),
            ),
            verdict => (None, verdict.to_string()),
        };
        Ok(Answer {
            verdict,
            script,
            can_hear_events: !self.no_events
                && [left, right].iter().any(|own| matches!(own, UntypedBrain::Chart(_))),
            told: told.lines().map(printable).collect::<Vec<_>>().join("\n"),
        })
    }
}

impl Answer {
    fn as_json(&self) -> Value {
        let calls = |calls: &[verify::Call<Leaf>]| {
            calls.iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        match &self.verdict {
            verify::Verdict::Equal { states, .. } if !self.can_hear_events => {
                json!({"equal": true, "states": states})
            }
            verify::Verdict::Equal { states, .. } => {
                json!({"equal": true, "states": states, "assumes": ["no event is sent that neither listens for"]})
            }
            verify::Verdict::Undecided { states, .. } => {
                json!({"equal": null, "undecided": true, "states": states})
            }
            verify::Verdict::Different(difference) => {
                json!({"equal": false, "steps": self.script, "a": calls(&difference.left), "b": calls(&difference.right)})
            }
        }
    }
}
