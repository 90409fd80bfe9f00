//! Periods, budgets and the checking mode. Property tests compare sleeping agents with waking ones.

use std::time::Duration;

use ai_bt::*;

const DT: Duration = Duration::from_millis(100);
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
struct Gunner {
    is_alarmed: bool,
    shots: u32,
    turns: u32,
    walked: Duration,
}

impl Agent for Gunner {
    type Condition = ();
    type Action = &'static str;

    fn check(&self, (): &()) -> bool {
        self.is_alarmed
    }

    fn run(&mut self, action: &&str, turn: &mut Turn) -> Status {
        self.turns += 1;
        self.shots += u32::from(*action == "shoot");
        match *action {
            "shoot" => Status::Success,
            "aim" => turn.wait(DT * 2),
            "doze" if !self.is_alarmed => turn.sleep(Duration::MAX),
            "walk" | "step" => {
                self.walked += turn.left();
                if *action == "step" { Status::Success } else { Status::Running }
            }
            _ => Status::Success,
        }
    }
}

struct Crowd {
    tree: Tree<(), &'static str>,
    schedule: Scheduler,
    all: Vec<(RunState, Gunner)>,
}

impl Crowd {
    fn new(size: usize, root: Node<(), &'static str>) -> Self {
        let (tree, mut schedule) = (Tree::new(root).unwrap(), Scheduler::new());
        (0..size).for_each(|number| assert_eq!(schedule.add(), number));
        Self { all: vec![(tree.spawn(), Gunner::default()); size], tree, schedule }
    }

    fn tick(&mut self, number: usize) -> Result<Option<Status>, ScheduleError> {
        let (state, gunner) = &mut self.all[number];
        self.schedule.tick(number, &self.tree, state, gunner)
    }

    /// Gives those who had a turn.
    fn frame(&mut self) -> Result<Vec<usize>, ScheduleError> {
        self.schedule.begin_frame(DT);
        let mut turns = Vec::new();
        while let Some(number) = self.schedule.next_due() {
            self.tick(*turns.push_mut(number))?;
        }
        Ok(turns)
    }

    /// Its only agent after ten seconds with one turn in each.
    fn seen_from_afar(mut self) -> Gunner {
        self.schedule.set_period(0, SECOND);
        let turns: usize = (0..100).map(|_| self.frame().unwrap().len()).sum();
        assert!((10..=11).contains(&turns), "{turns}");
        self.tick(0).unwrap();
        self.all.remove(0).1
    }
}

#[test]
fn slow_thinking_does_not_slow_timed_behaviour() {
    let volley = || sequence([act("shoot"), wait(DT * 2)]);
    let aimed = || sequence([act("aim"), act("shoot")]);
    for root in
        [volley(), forever(volley()), aimed(), forever(aimed()), cooldown(DT * 2, act("shoot"))]
    {
        assert_eq!(Crowd::new(1, root).seen_from_afar().shots, 50);
    }
    assert_eq!(
        Crowd::new(1, forever(sequence([act("shoot"), wait(DT)]))).seen_from_afar().shots,
        100
    );
}

#[test]
fn a_slow_thinker_has_few_long_turns_and_loses_no_time() {
    for action in ["walk", "step"] {
        let gunner = Crowd::new(1, act(action)).seen_from_afar();
        assert!(gunner.walked == SECOND * 10 && gunner.turns <= 12, "{action}: {}", gunner.turns);
    }
}

#[test]
fn agents_with_one_period_are_spread_over_its_frames() {
    let mut crowd = Crowd::new(1000, act("walk"));
    (0..1000).for_each(|number| crowd.schedule.set_period(number, SECOND));
    crowd.frame().unwrap();
    (0..20).for_each(|_| assert!((60..140).contains(&crowd.frame().unwrap().len())));
}

#[test]
fn a_budget_is_shared_in_turn_and_nobody_loses_time() {
    let mut crowd = Crowd::new(5, act("walk"));
    crowd.frame().unwrap();
    crowd.schedule.set_budget(Some(2));
    let turns: Vec<_> = (0..4).map(|_| crowd.frame().unwrap()).collect();
    assert_eq!(turns, [[0, 1], [2, 3], [4, 0], [1, 2]]);
    crowd.schedule.set_budget(None);
    assert_eq!(
        [crowd.frame().unwrap(), crowd.frame().unwrap()],
        [[3, 4, 0, 1, 2], [0, 1, 2, 3, 4]]
    );
    assert!(crowd.all.iter().all(|own| own.1.walked == DT * 7));
}

#[test]
fn a_sleeper_has_no_turn_until_it_is_woken_or_its_deadline_comes() {
    let mut crowd = Crowd::new(3, timeout(SECOND * 100, act("doze")));
    crowd.frame().unwrap();
    assert!(crowd.schedule.is_asleep(0) && crowd.frame().unwrap().is_empty());
    crowd.schedule.wake(1);
    crowd.schedule.remove(2);
    assert_eq!(crowd.frame().unwrap(), [1]);
    assert!((3..999).all(|_| crowd.frame().unwrap().is_empty()));
    assert_eq!(crowd.frame().unwrap(), [0, 1]);
    assert_eq!((crowd.tick(0), crowd.tick(2)), (Ok(None), Err(ScheduleError::NoSuchAgent(2))));
    assert_eq!(crowd.schedule.add(), 2);
}

#[test]
fn the_checking_mode_finds_a_forgotten_wake_up() {
    let guarded = |calm| priority([during((), act("walk")), otherwise(calm)]);
    for (root, part) in [(act("doze"), "doze"), (guarded(idle()), "walk")] {
        for is_woken in [false, true] {
            let mut crowd = Crowd::new(2, root.clone());
            crowd.schedule.set_checking(true);
            (0..3).for_each(|_| _ = crowd.frame().unwrap());
            crowd.all[1].1.is_alarmed = true;
            is_woken.then(|| crowd.schedule.wake(1));
            let error = crowd.frame().err().map(|own| own.to_string());
            let told = format!("agent 1 was asleep and had something to do in `{part}`");
            assert_eq!(error.map(|own| own.starts_with(&told)), (!is_woken).then_some(true));
        }
    }
}
