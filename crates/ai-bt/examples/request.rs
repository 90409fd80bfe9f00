//! A request that is answered some frames later, and cancelled when its action is halted.
//!
//! Two equal actions run side by side. Each keeps its ticket under the number of its node.

use std::{collections::BTreeMap, time::Duration};

use ai_bt::{data::Context, *};

/// Stands for a path-finder on another thread.
#[derive(Default)]
struct Planner {
    issued: u32,
    /// For each ticket, the frames until its answer.
    waiting: BTreeMap<u32, u32>,
}

impl Planner {
    fn ask(&mut self) -> u32 {
        self.issued += 1;
        self.waiting.insert(self.issued, 2 * self.issued);
        self.issued
    }

    fn work(&mut self) {
        self.waiting.values_mut().for_each(|frames| *frames -= 1);
        self.waiting.retain(|_, frames| *frames > 0);
    }
}

#[derive(Default)]
struct Scout {
    planner: Planner,
    /// The ticket of each node that waits for an answer.
    tickets: BTreeMap<usize, u32>,
    log: Vec<String>,
}

#[derive(Debug)]
struct FindPath;

impl Agent for Scout {
    type Condition = ();
    type Action = FindPath;

    fn check(&self, (): &()) -> bool {
        false
    }

    fn run(&mut self, action: &FindPath, turn: &mut Turn) -> Status {
        self.run_with(action, turn, &mut Context::none())
    }

    fn run_with(&mut self, _: &FindPath, _: &mut Turn, context: &mut Context<'_>) -> Status {
        let ticket = *self.tickets.entry(context.node()).or_insert_with(|| self.planner.ask());
        if self.planner.waiting.contains_key(&ticket) {
            return Status::Running;
        }
        self.tickets.remove(&context.node());
        self.log.push(format!("request {ticket} is answered"));
        Status::Success
    }

    fn halt_with(&mut self, _: &FindPath, context: &mut Context<'_>) {
        if let Some(ticket) = self.tickets.remove(&context.node()) {
            self.planner.waiting.remove(&ticket);
            self.log.push(format!("request {ticket} is cancelled"));
        }
    }

    /// A patch gives the nodes new numbers, and the tickets follow them.
    fn renumber(&mut self, moves: &[(usize, usize)]) {
        let moved = |&(old, new): &(usize, usize)| Some((new, *self.tickets.get(&old)?));
        self.tickets = moves.iter().filter_map(moved).collect();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tree = Tree::new(race([act(FindPath), act(FindPath)]))?;
    let (mut scout, mut state) = (Scout::default(), tree.spawn());
    while tree.tick(&mut state, &mut scout, Duration::from_millis(16))? == Status::Running {
        scout.planner.work();
    }
    println!("{}", scout.log.join("\n"));
    assert_eq!(scout.log, ["request 1 is answered", "request 2 is cancelled"]);
    assert!(scout.tickets.is_empty() && scout.planner.waiting.is_empty());
    Ok(())
}
