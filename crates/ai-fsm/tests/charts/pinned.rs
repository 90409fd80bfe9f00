//! Format 1, pinned on charts from a generator that therefore never changes, and files mutated from
//! those. The crate `properties` has what holds for every chart.

use ai_core::engine::mix;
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
                Ok(chart) => {
                    run += usize::from(
                        chart.send(&mut chart.spawn(), &mut Plodder, &dice.event()).is_ok(),
                    )
                }
            }
        }
    }
    assert!(refused > 1000 && run > 100, "{refused} refused, {run} run");
}
