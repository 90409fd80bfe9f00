//! A second scene, from outside the lab: the smallest that there can be.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use ai_bt::{Tree, act, during, not, priority};
use ai_core::{
    Agent, Status, Turn,
    text::{Problem, Source},
};
use ai_fsm::{Chart, state, when};
use lab::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Daylight;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Shine;

/// Shines while it is dark. Any input turns night to day or day to night.
#[derive(Clone, Default)]
struct Lamp {
    day: bool,
    shone: u64,
    is_leaky: bool,
}

/// What the scenario `leaky` wrongly shares between its games.
static GRID: AtomicU64 = AtomicU64::new(0);

impl Agent for &mut Lamp {
    type Condition = Daylight;
    type Action = Shine;

    fn check(&self, _: &Daylight) -> bool {
        self.day
    }

    fn run(&mut self, _: &Shine, _: &mut Turn) -> Status {
        self.shone += 1;
        Status::Running
    }
}

impl Scene for Lamp {
    type Fact = Daylight;
    type Skill = Shine;
    type Scenario = bool;

    const NAME: Term = Term::new("lamp", "Lamp", "灯");
    const TICK: Duration = Duration::from_secs(1);
    const ROLES: &'static [Role] = &[Role::new(Self::NAME, Color::WHITE, &[])];
    const SCENARIOS: &'static [(Term, &'static str)] = &[
        (Term::new("sound", "Sound", "完好"), ""),
        (Term::new("leaky", "Leaky", "漏电"), "leaky"),
    ];
    const CONTROLS: &'static [Control] = &[];

    fn read(source: &Source) -> Result<bool, Problem> {
        Ok(source.text() == "leaky")
    }

    fn start(&is_leaky: &bool, _: u64) -> Self {
        Self { is_leaky, ..Self::default() }
    }

    fn input(&mut self, _: Input) {
        self.day = !self.day;
    }

    fn random_input(&self, _: u64) -> Input {
        Input::Press(Key::Up)
    }

    fn agents(
        &mut self,
    ) -> impl Iterator<Item = impl Agent<Condition = Daylight, Action = Shine> + Send> {
        std::iter::once(self)
    }

    fn act(&mut self) {
        if self.is_leaky && self.shone > 4 {
            self.shone += GRID.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn digest(&self) -> u64 {
        self.shone * 2 + u64::from(self.day)
    }

    fn characters(&self) -> usize {
        1
    }

    fn activity(&self, _: usize) -> Option<usize> {
        None
    }

    fn profile(&self, _: usize, lang: Lang) -> Profile {
        Profile::new(Self::NAME.name.get(lang), Rect::default())
    }

    fn statistics(&self) -> Vec<(Term, u64)> {
        vec![(Term::new("shone", "Shone", "亮"), self.shone)]
    }

    fn picture(&self, _: &View) -> Picture {
        Picture::new(1.0, 1.0, if self.day { Color::WHITE } else { Color::BLACK })
    }
}

impl Cast for Lamp {
    fn tree(_: usize) -> Tree<Daylight, Shine> {
        Tree::new(priority([during(not(Daylight), act(Shine))])).unwrap()
    }

    fn chart(_: usize) -> Chart<Daylight, Shine> {
        let chart: Result<Chart<_, _, &str>, _> = Chart::new([
            state("Off").go(when(not(Daylight)).to("On")),
            state("On").run(Shine).go(when(Daylight).to("Off")),
        ]);
        chart.unwrap().into_named()
    }
}

#[test]
fn a_scene_from_outside_the_lab_is_compared_and_swapped_like_its_own() {
    let setup = SceneInfo::of::<Lamp>().open(None).unwrap();
    let mut trial = Trial::new(500);
    (trial.inputs_every, trial.swaps_every) = (5.try_into().ok(), 2.try_into().ok());
    let lockstep = trial.play(&*setup, 0, |_| ()).unwrap().lockstep;
    assert_eq!(lockstep.difference(), None);
    assert!((100..400).contains(&lockstep.sides()[3].statistics()[0].1));
}

#[test]
fn worlds_that_differ_although_the_brains_chose_alike_blame_nobody() {
    let setup = SceneInfo::of::<Lamp>().open(Some("leaky".as_ref())).unwrap();
    let mut lockstep = Lockstep::new(&*setup, 0, Backend::ALL).unwrap();
    (0..10).for_each(|_| lockstep.step());
    let difference = lockstep.difference().unwrap();
    assert_eq!((difference.tick, difference.who), (4, None));
}

#[test]
fn the_hash_remembers_ticks_that_the_world_has_forgotten() {
    let setup = SceneInfo::of::<Lamp>().open(None).unwrap();
    let [first, second] = [[0, 1], [1, 2]].map(|switches| {
        let mut game = setup.start(0, Backend::Fsm).unwrap();
        for tick in 0..5 {
            if switches.contains(&tick) {
                game.input(Input::Press(Key::Up));
            }
            game.step();
        }
        game
    });
    assert_eq!(first.digest(), second.digest());
    assert_ne!(first.hash(), second.hash());
}
