//! The tree engine through its public API.
#![cfg(all(feature = "bonsai", feature = "files", feature = "verify"))]

mod custom;
mod from_bonsai;
mod halting;
mod handover;
mod limits;
mod lints;
mod model;
mod nodes;
mod parameters;
mod patch;
mod pinned;
mod ports;
mod random;
mod saving;
mod schedule;
mod scripts;
mod upkeep;
mod variables;
mod xml;

use std::{collections::BTreeMap, time::Duration};

use ai_bt::{Agent, Brain, Leaf, RunState, Source, Status, Tree, Turn};

type Node = ai_bt::Node<&'static str, &'static str>;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Does what its cue says: `Hungry` holds, `+walk` succeeds and `-walk` fails.
#[derive(Clone, Default)]
struct Puppet {
    cue: String,
    scores: BTreeMap<&'static str, f32>,
    calls: Vec<String>,
}

impl Puppet {
    fn says(&self, word: &str) -> bool {
        self.cue.split_whitespace().any(|own| own == word)
    }
}

impl Agent for Puppet {
    type Condition = &'static str;
    type Action = &'static str;

    fn check(&self, condition: &&str) -> bool {
        self.says(condition)
    }

    fn run(&mut self, action: &&str, turn: &mut Turn) -> Status {
        self.calls.push(format!("{} {action}", if turn.is_first() { "start" } else { "resume" }));
        match (self.says(&format!("+{action}")), self.says(&format!("-{action}"))) {
            (false, false) => Status::Running,
            (succeeds, _) => succeeds.into(),
        }
    }

    fn halt(&mut self, action: &&str) {
        self.calls.push(format!("halt {action}"));
    }

    fn perform(&mut self, action: &&str) {
        self.calls.push(format!("do {action}"));
    }

    fn score(&self, condition: &&str) -> f32 {
        self.scores[condition]
    }
}

/// A tree with one agent.
#[derive(Clone)]
struct Stage {
    tree: Tree<&'static str, &'static str>,
    state: RunState,
    puppet: Puppet,
}

impl Stage {
    fn new(root: Node) -> Self {
        let tree = Tree::new(root).unwrap();
        Self { state: tree.spawn(), tree, puppet: Puppet::default() }
    }

    /// One tick of 100 ms: its calls, and how the tree ended if it did.
    fn tick(&mut self, cue: &str) -> String {
        self.puppet.cue = cue.into();
        let status = self.tree.tick(&mut self.state, &mut self.puppet, ms(100)).unwrap();
        self.puppet.calls.extend((status != Status::Running).then(|| format!("{status:?}")));
        std::mem::take(&mut self.puppet.calls).join(", ")
    }

    /// Each cue, with the whole trace of its tick.
    #[track_caller]
    fn plays(&mut self, script: &[(&str, &str)]) -> &mut Self {
        let got: Vec<_> = script.iter().map(|&(cue, _)| (cue, self.tick(cue))).collect();
        assert_eq!(
            got,
            script.iter().map(|&(cue, calls)| (cue, calls.to_string())).collect::<Vec<_>>()
        );
        self
    }

    fn variables(&self) -> String {
        let all = self.tree.variables(&self.state).unwrap().into_iter();
        all.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    /// Goes on in an edited tree, and says what was lost.
    fn patch(&mut self, root: Node) -> String {
        let old = std::mem::replace(&mut self.tree, Tree::new(root).unwrap()).blueprint();
        let lost = self.tree.patch_from(&old).apply(&mut self.state, &mut self.puppet).unwrap();
        lost.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    fn halt(&mut self) -> String {
        self.tree.halt(&mut self.state, &mut self.puppet).unwrap();
        std::mem::take(&mut self.puppet.calls).join(", ")
    }
}

/// A file whose one tree is `body`, which begins on line 2.
fn file(body: &str) -> Source {
    Source::new(
        "t.xml",
        &format!(
            "<root BTCPP_format=\"4\"><BehaviorTree ID=\"T\">\n{body}\n</BehaviorTree></root>"
        ),
    )
}

/// A tree on one line: `sequence(A, invert(B))`.
fn sketch<B: Brain>(brain: &B) -> String {
    fn part(outline: &ai_core::Outline, index: usize) -> String {
        let own = &outline.parts[index];
        let children =
            (0..outline.parts.len()).filter(|&child| outline.parts[child].parent == Some(index));
        let inside: Vec<_> = Some(own.detail.clone())
            .filter(|detail| !detail.is_empty())
            .into_iter()
            .chain(children.map(|child| part(outline, child)))
            .collect();
        if inside.is_empty() {
            own.label.clone()
        } else {
            format!("{}({})", own.label, inside.join(", "))
        }
    }
    part(&brain.outline(), 0)
}

fn read(source: &Source) -> Result<String, String> {
    Tree::<Leaf, Leaf>::read(source)
        .map(|tree| sketch(&tree))
        .map_err(|problem| problem.to_string())
}

#[track_caller]
fn assert_refused(result: Result<String, String>, words: &[&str]) {
    let message = result.unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}
