//! Editing a chart while it runs.

use ai_fsm::*;

use crate::{Stage, Word, file, ms};

/// Notes what it is told to do.
struct Clerk(Vec<String>);

impl Agent for Clerk {
    type Condition = Word;
    type Action = Word;

    fn check(&self, _: &Word) -> bool {
        false
    }

    fn run(&mut self, action: &Word, _: &mut Turn) -> Status {
        self.0.push(format!("do {action}"));
        Status::Success
    }

    fn halt(&mut self, action: &Word) {
        self.0.push(format!("halt {action}"));
    }
}

impl Stage {
    /// Patches it to `states`, and checks the calls that this makes and then its losses.
    #[track_caller]
    fn becomes(
        &mut self,
        states: impl IntoIterator<Item = crate::State>,
        expected: &str,
    ) -> &mut Self {
        let (new, mut clerk) = (Chart::new(states).unwrap(), Clerk(Vec::new()));
        let lost = new.patch_from(&self.chart.blueprint()).apply(&mut self.state, &mut clerk);
        clerk.0.extend(lost.unwrap().iter().map(|loss| format!("{:?} {}", loss.kind, loss.id)));
        assert_eq!(clerk.0.join(", "), expected);
        self.chart = new;
        self
    }
}

fn played(states: impl IntoIterator<Item = crate::State>, cues: &[Word]) -> Stage {
    let mut stage = Stage::new(states);
    stage.skip(cues);
    stage
}

#[test]
fn a_state_whose_action_changes_keeps_its_agent_and_its_timer() {
    let boss = |attack| {
        let two = state("Two").on_enter("roar").run(attack).go(after(ms(200)).to("One"));
        [state("One").run("swipe").go(when("Hurt").to("Two")), two]
    };
    played(boss("smash"), &["Hurt"])
        .becomes(boss("stomp"), "halt smash, Progress Two")
        .plays(&[("", "start stomp, halt stomp, <Two, >One, start swipe")]);
}

#[test]
fn a_removed_state_is_left_and_its_nearest_ancestor_starts_again() {
    let fight = |inner: Vec<_>| {
        [state("Idle").go(on("go").to("Fight")), state("Fight").on_exit("sheathe").children(inner)]
    };
    let circle = || state("Circle").on_enter("growl").run("circle");
    let lunge = state("Lunge").on_exit("land").run("lunge");
    played(fight(vec![circle().go(on("go").to("Lunge")), lunge]), &["!go", "!go", ""])
        .becomes(fight(vec![circle()]), "halt lunge, do land, do growl, Place Lunge")
        .plays(&[("", "start circle")]);
}

#[test]
fn a_state_can_be_renamed_and_wrapped_but_is_not_followed_into_another_state() {
    let (idle, dead) =
        (|to| state("Idle").go(on("go").to(to)), || state("Dead").on_enter("despawn"));
    played([idle("Walk"), state("Walk").run("walk"), dead()], &["!go", ""])
        .becomes([idle("Stroll"), state("Stroll").run("walk"), dead()], "")
        .becomes(
            [
                idle("Stroll"),
                state("Out").on_enter("lock").children([state("Stroll").run("walk")]),
                dead(),
            ],
            "do lock",
        )
        .plays(&[("", "resume walk")])
        .becomes(
            [idle("Stroll"), dead().children([state("Stroll").run("walk")])],
            "halt walk, Place Out, Place Stroll",
        )
        .plays(&[("", "")]);
}

#[test]
fn a_new_state_in_the_place_of_a_removed_one_is_another_state() {
    let states = |event, name| [state("A").go(on(event).to(name)), state(name)];
    let mut stage = played(states("rest", "Resting"), &["!rest"]);
    assert_eq!(stage.becomes(states("die", "Dead"), "Place Resting").active(), ["A"]);
}

#[test]
fn history_stack_and_queue_outlast_an_edit_elsewhere() {
    let states = |extra| {
        let steps =
            [history("Back"), state("Chop").go(on("next").to("Fry")), state("Fry").run("fry")];
        let read = state("Read")
            .go(on("ring").push("Phone").send("bye", ms(200)))
            .go(after(ms(200)).to("Back"));
        [
            state("Cook").children(steps).go(on("pause").to("Read")),
            state(extra),
            read,
            state("Phone").go(on("bye").pop()),
        ]
    };
    let mut wider = states("Y");
    wider[1].children.push(parallel("P", [state("Q").run("q"), state("R").run("r")]));
    played(states("X"), &["!next", "!pause", "", "!ring", ""])
        .becomes(wider, "")
        .plays(&[("", "<Phone, >Read"), ("", "<Read, >Cook, >Fry, start fry")]);
}

#[test]
fn a_pushed_state_that_is_gone_and_an_event_that_nobody_hears_are_reported() {
    let phone = || state("Phone").go(on("bye").pop());
    let rings = |name| state(name).go(on("ring").push("Phone"));
    let mut stage =
        played([rings("Read").run("read").go(on("knock").to("Read")), phone()], &["!ring"]);
    stage.chart.post(&mut stage.state, &"knock").unwrap();
    stage
        .becomes([rings("Nap"), phone()], "Stack Read, Event knock")
        .plays(&[("!bye", "<Phone, >Nap")]);
}

#[test]
fn removing_the_last_unfinished_region_ends_a_parallel_state() {
    let done = || state("A").children([final_state("ADone")]);
    let states = |regions: Vec<_>| {
        [parallel("All", regions).go(on_done().to("End")), state("End").on_enter("cheer")]
    };
    played(states(vec![done(), state("B")]), &[""])
        .becomes(states(vec![done()]), "do cheer, Place B");
}

#[test]
fn a_state_that_now_waits_for_an_event_of_its_own_is_sent_it() {
    let states = |asleep: crate::State| [asleep, state("Up")];
    played(states(state("Asleep").go(after(ms(900)).to("Up"))), &[""])
        .becomes(states(state("Asleep").send_on_enter("wake", ms(100)).go(on("wake").to("Up"))), "")
        .plays(&[("", "<Asleep, >Up")]);
}

fn read(body: &str) -> Chart<Leaf, Leaf> {
    Chart::read(&file(body)).unwrap()
}

#[test]
fn states_without_ids_are_matched_by_what_they_are_and_not_by_their_numbers() {
    let old = read(r#"<parallel id="P"><state game:run="walk"/></parallel>"#);
    let new =
        read(r#"<parallel id="P"><state game:run="sing"/><state game:run="walk"/></parallel>"#);
    assert_eq!(new.patch_from(&old.blueprint()).risks(), []);
}

#[test]
fn the_edits_of_states_and_transitions_are_known_beforehand() {
    let old = read(
        r#"<state id="A" game:run="a"><transition cond="X" target="B"/><transition event="e" target="C"/></state><state id="B"/><state id="C"/>"#,
    );
    let new = read(
        r#"<state id="A" game:run="z"><transition cond="Y" target="B"/></state><state id="B"/>"#,
    );
    let patch = new.patch_from(&old.blueprint());
    let edits = patch.edits().into_iter().map(|own| own.to_string());
    let told: Vec<_> = edits.chain(patch.risks().iter().map(Loss::to_string)).collect();
    let expected = "removed C: state C|removed A>1: transition on e => C|changed A: state A, a -> state A, z|\
        changed A>0: transition if X => B -> transition if Y => B|the progress of A: state A, a|\
        the place in C: state C|the waiting event e";
    assert_eq!(told.join("|"), expected);
}

/// That of a chart in which `A` pushes `B` and sends an event, after 100 ms in `B`. Never replace it.
#[test]
fn a_blueprint_of_format_1_still_patches_its_states() {
    let stored = serde_json::from_str(include_str!("stored/blueprint-1.json"));
    let (blueprint, mut state): (Blueprint<String>, RunState) = stored.unwrap();
    let new: Chart<String, String, Word> =
        Chart::new([self::state("C"), self::state("B").run("b".into())]).unwrap();
    struct Untouched;
    impl Agent for Untouched {
        type Condition = String;
        type Action = String;
        fn check(&self, _: &String) -> bool {
            false
        }
        fn run(&mut self, _: &String, turn: &mut Turn) -> Status {
            assert_eq!(turn.elapsed(), ms(100));
            Status::Running
        }
    }
    let lost = new.patch_from(&blueprint).apply(&mut state, &mut Untouched).unwrap();
    assert_eq!(
        Vec::from_iter(lost.iter().map(|loss| loss.kind)),
        [LossKind::Stack, LossKind::Event]
    );
    new.tick(&mut state, &mut Untouched, ms(100)).unwrap();
    assert_eq!(new.is_in(&state, &"B"), Ok(true));
}
