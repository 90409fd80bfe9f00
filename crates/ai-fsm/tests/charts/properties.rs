//! What holds for every chart, on seeded random ones.

use std::{cell::RefCell, collections::BTreeSet};

use ai_core::{Outline, Shape, engine::mix};
use ai_fsm::*;

use crate::ms;

const CHARTS: u64 = 1500;
const EVENTS: [&str; 4] = ["a", "b", "b.x", "c"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (mix(self.0) % bound as u64) as usize
    }

    fn event(&mut self) -> Name {
        EVENTS[self.below(4)].into()
    }

    fn leaf(&mut self) -> Leaf {
        Leaf::new(format!("C{}", self.below(3)), [])
    }

    /// Its targets may not exist, or may clash. Such a chart is drawn again.
    fn transition(&mut self, states: usize) -> Transition<Leaf, Leaf> {
        let mut transition = match self.below(9) {
            0 | 1 => when(self.leaf()),
            2 => on_success(),
            3 => on_finish(),
            4 => after(ms(50 * self.below(5) as u64)),
            5 => on_done(),
            _ => on(self.event()),
        };
        let mut id = || Name::from(format!("s{}", self.below(states)));
        let (target, other) = (id(), id());
        transition = match self.below(12) {
            0 => transition,
            1 | 2 => transition.push(target),
            3 => transition.pop(),
            4 => transition.pop_or(target),
            _ => transition.to(target),
        };
        match self.below(30) {
            0..=2 => transition.internal(),
            3..=5 => transition.next_tick(),
            6 | 7 => transition.raise(self.event()),
            8 => transition.send(self.event(), ms(70 * self.below(3) as u64)),
            9 | 10 => transition.unless_in(other),
            11 => transition.reenter(),
            12 => transition.to(other),
            _ => transition,
        }
    }

    /// `most` is a guess at the number of states, and `next` counts them.
    fn state(
        &mut self,
        next: &mut usize,
        most: usize,
        depth: usize,
        is_region: bool,
    ) -> State<Leaf, Leaf> {
        let mut id = || Name::from(format!("s{}", std::mem::replace(next, *next + 1)));
        let (own, kind) = (id(), if depth == 0 { 6 + self.below(8) } else { self.below(10) });
        if kind == 6 && !is_region && depth < 3 {
            return final_state(own);
        }
        let action = Leaf::new(format!("Do{own}"), []);
        let mut built = if kind < 2 { parallel(own, []) } else { state(own) };
        if kind < 6 {
            let remembered =
                [history, deep_history].get(self.below(5)).map(|history| history(id()));
            built = built.children(remembered);
            for _ in 0..=self.below(3) {
                built = built.children([self.state(next, most, depth - 1, kind < 2)]);
            }
        }
        if is_region && self.below(6) == 0 {
            built = built.only_in(format!("s{}", next.saturating_sub(1 + self.below(6))).into());
        }
        if self.below(3) > 0 {
            built = built.run(action);
        }
        (0..self.below(4)).fold(built, |built, _| {
            let transition = self.transition(most);
            if self.below(8) == 0 { built.any(transition) } else { built.go(transition) }
        })
    }
}

fn random_chart(seed: u64) -> Chart<Leaf, Leaf> {
    let dice = &mut Dice(seed << 20);
    loop {
        let (mut next, most) = (0, 2 + dice.below(14));
        if let Ok(chart) = Chart::new([(); 2].map(|()| dice.state(&mut next, most, 3, false))) {
            return chart;
        }
    }
}

/// A few states side by side, whose transitions mostly lead to each other.
fn random_flat_chart(seed: u64) -> Chart<Leaf, Leaf> {
    let dice = &mut Dice(seed << 20);
    loop {
        let (mut next, most) = (0, 2 + dice.below(3));
        if let Ok(chart) = Chart::new((0..most).map(|_| dice.state(&mut next, most, 0, true))) {
            return chart;
        }
    }
}

/// Gives a new random answer to every call, and fails the test if an action is not started, run
/// and ended in that order.
struct Gambler {
    dice: RefCell<Dice>,
    running: BTreeSet<Leaf>,
}

impl Agent for Gambler {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, _: &Leaf) -> bool {
        self.dice.borrow_mut().below(4) == 0
    }

    fn run(&mut self, action: &Leaf, turn: &mut Turn) -> Status {
        assert_eq!(turn.is_first(), !self.running.remove(action), "{action}");
        // So that two agents stay alike only while they are given the same time.
        self.dice.get_mut().0 ^= (turn.left() + 3 * turn.elapsed()).as_nanos() as u64;
        turn.spend(ms(30 * self.dice.get_mut().below(2) as u64));
        let status = [Status::Success, Status::Failure].get(self.dice.get_mut().below(6));
        self.running.extend(status.is_none().then(|| action.clone()));
        status.copied().unwrap_or(Status::Running)
    }

    fn halt(&mut self, action: &Leaf) {
        assert!(self.running.remove(action), "{action} was halted and is not running");
    }
}

/// Plays `steps` ticks and events, and checks every note and configuration on the way.
fn play(
    chart: &Chart<Leaf, Leaf>,
    state: &mut RunState,
    agent: &mut Gambler,
    steps: usize,
) -> usize {
    let outline = chart.outline();
    let part =
        |name: &Name| outline.parts.iter().position(|part| part.label == name.as_str()).unwrap();
    let active = |state: &RunState| chart.states(state).unwrap().map(part).collect::<BTreeSet<_>>();
    let (mut entered, mut entries) = (active(state), 0);
    for _ in 0..steps {
        let mut observer = |note: Note<'_, _, _>| match note {
            Note::Entered { part } => {
                let parent = outline.parts[part].parent.unwrap();
                assert!(
                    (parent == 0 || entered.contains(&parent)) && entered.insert(part),
                    "enter {part}"
                );
                entries += 1;
            }
            Note::Exited { part } => {
                assert!(entered.remove(&part), "exit {part}");
                assert!(entered.iter().all(|&other| outline.parts[other].parent != Some(part)));
            }
            Note::Ran { part, .. } => {
                assert!(entered.contains(&part), "a state that was left has worked")
            }
            _ => {}
        };
        let event = agent.dice.get_mut().event();
        match agent.dice.get_mut().below(5) {
            0 | 1 => chart.send_with(state, agent, &event, &mut observer).unwrap(),
            roll => {
                _ = (roll == 2).then(|| chart.post(state, &event));
                chart.tick_with(state, agent, &mut Turn::first(ms(100)), &mut observer).unwrap();
            }
        }
        assert_eq!(active(state), entered);
        assert_legal(&outline, &entered);
        let is_active = |action: &Leaf| {
            entered
                .iter()
                .any(|&part| outline.parts[part].detail.split(',').next() == Some(action.name()))
        };
        assert!(agent.running.iter().all(is_active), "an action runs outside its state");
    }
    entries
}

fn assert_legal(outline: &Outline, active: &BTreeSet<usize>) {
    for &state in active.iter().chain(&[0]) {
        let is_child = |&part: &usize| {
            outline.parts[part].parent == Some(state) && outline.parts[part].shape != Shape::History
        };
        let children: Vec<_> = (0..outline.parts.len()).filter(is_child).collect();
        let wanted = match outline.parts[state].shape {
            Shape::History => panic!("a history is active"),
            Shape::Parallel => children.len(),
            _ => children.len().min(1),
        };
        assert_eq!(
            children.iter().filter(|child| active.contains(child)).count(),
            wanted,
            "in part {state}"
        );
    }
}

fn gambler(seed: u64) -> Gambler {
    Gambler { dice: Dice(seed).into(), running: BTreeSet::new() }
}

#[test]
fn the_configuration_is_always_legal_and_every_entry_has_one_exit() {
    let mut entries = 0;
    for seed in 0..CHARTS {
        let (chart, mut agent) = (random_chart(seed), gambler(seed));
        let mut state = chart.spawn();
        entries += play(&chart, &mut state, &mut agent, 30);
        chart.halt(&mut state, &mut agent).unwrap();
        assert!(agent.running.is_empty() && state == chart.spawn(), "seed {seed}");
    }
    assert!(entries > 30 * CHARTS as usize, "{entries}");
}

/// Without an observer a chart takes short cuts.
#[test]
fn a_chart_does_the_same_whether_or_not_it_is_observed() {
    for seed in 0..8 * CHARTS {
        let chart = if seed < CHARTS { random_chart(seed) } else { random_flat_chart(seed) };
        let [mut seen, mut unseen] = [(); 2].map(|()| (chart.spawn(), gambler(seed)));
        for tick in 0..30 {
            let [mut turn, mut same] = [(); 2].map(|()| Turn::first(ms(100)));
            let mut observer = |_: Note<'_, _, _>| {};
            assert_eq!(
                chart.tick_with(&mut seen.0, &mut seen.1, &mut turn, &mut observer),
                chart.tick_with(&mut unseen.0, &mut unseen.1, &mut same, &mut ())
            );
            assert_eq!(
                (&seen.0, &seen.1.running, seen.1.dice.borrow().0, turn),
                (&unseen.0, &unseen.1.running, unseen.1.dice.borrow().0, same),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

/// Gives the same answers however often it is asked.
struct Plodder;

impl Agent for Plodder {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        condition.name() == "C0"
    }

    fn run(&mut self, _: &Leaf, turn: &mut Turn) -> Status {
        turn.wait(ms(150))
    }
}

/// Players keep saves, so nothing in a chart may change its words or its part of the fingerprint.
#[test]
fn the_states_of_all_kinds_of_chart_are_those_of_format_1() {
    let mut digest = ai_core::engine::Fingerprint::default();
    for seed in 0..CHARTS {
        let chart = random_chart(seed);
        let mut state = chart.spawn();
        for event in EVENTS {
            chart.tick(&mut state, &mut Plodder, ms(100)).unwrap();
            _ = chart.post(&mut state, &event.into());
        }
        digest.text(&serde_json::to_string(&state).unwrap());
    }
    assert_eq!(digest.finish(), 2_886_694_794);
}

#[test]
fn a_handover_between_any_two_charts_leaves_a_legal_configuration_and_no_stray_action() {
    for seed in 0..CHARTS {
        let (old, mut agent) = (random_chart(seed), gambler(seed));
        let mut state = old.spawn();
        play(&old, &mut state, &mut agent, 1 + seed as usize % 9);
        let (handover, running) = (old.hand_over(&state).unwrap(), agent.running.clone());

        let edited = old.to_scxml().unwrap().replace("</scxml>", "<state id=\"new\"/></scxml>");
        let edited = Chart::read(&Source::new("c.scxml", &edited)).unwrap();
        let mut state = edited.take_over(&handover, &mut agent);
        assert_eq!(agent.running, running, "seed {seed}");
        play(&edited, &mut state, &mut agent, 4);

        let other = random_chart(seed + 1);
        let mut state = other.take_over(&edited.hand_over(&state).unwrap(), &mut agent);
        play(&other, &mut state, &mut agent, 4);
    }
}

#[test]
fn a_chart_written_and_read_back_is_the_same_chart() {
    for seed in 0..CHARTS {
        let chart = random_chart(seed);
        let text = chart.to_scxml().unwrap();
        let again = Chart::<Leaf, Leaf>::read(&Source::new("c.scxml", &text))
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        // A state is marked with every state, transition and setting of its chart.
        assert_eq!((again.spawn(), again.outline()), (chart.spawn(), chart.outline()), "{text}");
    }
}

#[test]
fn no_mutated_file_makes_anything_panic() {
    let (mut refused, mut run) = (0, 0);
    for seed in 0..CHARTS {
        let (text, dice) = (random_chart(seed).to_scxml().unwrap(), &mut Dice(seed));
        for _ in 0..4 {
            let mut pieces: Vec<_> = text.split_inclusive(['"', '\n']).collect();
            let (at, other) = (dice.below(pieces.len()), dice.below(pieces.len()));
            pieces[at] = ["", "s1 s2\"", "99999999999999999999s\"", pieces[other], pieces[other]]
                [dice.below(5)];
            let chart =
                ChartFile::parse(&Source::new("c.scxml", &pieces.concat())).and_then(|file| {
                    _ = (file.outline(), file.warnings());
                    file.chart::<Leaf, Leaf>()
                });
            match chart {
                Err(problem) => refused += usize::from(problem.to_string().starts_with("c.scxml")),
                // A mutation can give two states one action, which `play` would take for a fault.
                Ok(chart) => {
                    run += usize::from(
                        chart.send(&mut chart.spawn(), &mut gambler(seed), &dice.event()).is_ok(),
                    )
                }
            }
        }
    }
    assert!(refused > 1000 && run > 100, "{refused} refused, {run} run");
}
