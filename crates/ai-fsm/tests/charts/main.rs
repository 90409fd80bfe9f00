//! The statechart engine through its public API.
#![cfg(all(feature = "files", feature = "verify"))]

mod building;
mod events;
mod foreign;
mod handover;
mod model;
mod patch;
mod pinned;
mod recommendation;
mod regions;
mod scxml;
mod stack;
mod ticks;

use std::time::Duration;

use ai_core::Cause;
use ai_fsm::{Agent, Brain, Note, RunState, Source, Status, Turn};

type Word = &'static str;
type Chart = ai_fsm::Chart<Word, Word, Word, Word>;
type State = ai_fsm::State<Word, Word, Word, Word>;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Does what its cue says: `Hungry` holds, `+walk` succeeds and `-walk` fails.
struct Puppet<'a>(&'a str);

impl Puppet<'_> {
    fn says(&self, word: &str) -> bool {
        self.0.split_whitespace().any(|own| own == word)
    }
}

impl Agent for Puppet<'_> {
    type Condition = Word;
    type Action = Word;

    fn check(&self, condition: &Word) -> bool {
        self.says(condition)
    }

    fn run(&mut self, action: &Word, _: &mut Turn) -> Status {
        match (self.says(&format!("+{action}")), self.says(&format!("-{action}"))) {
            (false, false) => Status::Running,
            (succeeds, _) => succeeds.into(),
        }
    }
}

/// A chart with one agent.
#[derive(Clone)]
struct Stage {
    chart: Chart,
    state: RunState,
    /// The causes of the transitions taken so far.
    causes: Vec<String>,
}

impl Stage {
    /// A chart that has been started.
    fn of(chart: Chart) -> Self {
        let mut state = chart.spawn();
        chart.start(&mut state, &mut Puppet("")).unwrap();
        Self { chart, state, causes: Vec::new() }
    }

    fn new(states: impl IntoIterator<Item = State>) -> Self {
        Self::of(Chart::new(states).unwrap())
    }

    /// The whole ordered trace of one tick of 100 ms or, for a cue `!name`, of that event.
    /// `>A` is an entry and `<A` an exit.
    fn step(&mut self, cue: Word) -> String {
        let (outline, mut trace) = (self.chart.outline(), Vec::new());
        let name = |part: usize| &outline.parts[part].label;
        let mut observer = |note: Note<'_, Word, Word>| match note {
            Note::Entered { part } => trace.push(format!(">{}", name(part))),
            Note::Exited { part } => trace.push(format!("<{}", name(part))),
            Note::Ran { action, first, .. } => {
                trace.push(format!("{} {action}", if first { "start" } else { "resume" }))
            }
            Note::Halted { action, .. } => trace.push(format!("halt {action}")),
            Note::Performed { action, .. } => trace.push(format!("do {action}")),
            Note::Ring { edges } => {
                trace.push(edges.iter().fold("ring".into(), |ring, &edge| {
                    format!("{ring} {}", name(outline.edges[edge].from))
                }));
            }
            Note::Refused { why, .. } if trace.last() != Some(&format!("{why:?}")) => {
                trace.push(format!("{why:?}"))
            }
            Note::Took { cause: Cause::Event(event), .. } => self.causes.push(event.into()),
            Note::Took { cause, .. } => self.causes.push(format!("{cause:?}")),
            _ => {}
        };
        let (state, puppet) = (&mut self.state, &mut Puppet(cue));
        let status = match cue.strip_prefix('!') {
            Some(event) => {
                self.chart.send_with(state, puppet, &event, &mut observer).map(|()| Status::Running)
            }
            None => self.chart.tick_with(state, puppet, &mut Turn::first(ms(100)), &mut observer),
        };
        trace.extend(
            status
                .map(|status| (status != Status::Running).then(|| format!("{status:?}")))
                .unwrap(),
        );
        trace.join(", ")
    }

    /// Each cue, with the trace of its step.
    #[track_caller]
    fn plays(&mut self, script: &[(Word, &str)]) -> &mut Self {
        let got: Vec<_> = script.iter().map(|&(cue, _)| (cue, self.step(cue))).collect();
        assert_eq!(
            got,
            script.iter().map(|&(cue, trace)| (cue, trace.to_string())).collect::<Vec<_>>()
        );
        self
    }

    fn skip(&mut self, cues: &[Word]) {
        cues.iter().for_each(|cue| _ = self.step(cue));
    }

    fn active(&self) -> Vec<Word> {
        self.chart.states(&self.state).unwrap().copied().collect()
    }
}

/// A file whose states are `body`, which begins on line 2.
fn file(body: &str) -> Source {
    let root = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game" version="1.0">"#;
    Source::new("c.scxml", &format!("{root}\n{body}\n</scxml>"))
}
