//! Reasons in brains that are nested, hear events or defer them.

use std::time::Duration;

use ai_bt::{data::Event, *};
use ai_fsm::{Chart, State, on_failure, on_success, state, when};
use ai_tools::{Diary, Lang, PlainNames, Reason};

type Name = &'static str;

const BANG: Event<()> = Event::new("bang");

/// Does what its cue says: `hurt` holds, `+a` succeeds and `-a` fails.
struct Puppet(Name);

impl Agent for Puppet {
    type Condition = Name;
    type Action = Name;

    fn check(&self, word: &Name) -> bool {
        self.0.split(' ').any(|own| own == *word)
    }

    fn run(&mut self, action: &Name, _: &mut Turn) -> Status {
        let says = |sign| self.0.split(' ').any(|own| own.strip_prefix(sign) == Some(action));
        if says('+') || says('-') { says('+').into() } else { Status::Running }
    }
}

/// The reason after a tick for each cue. The cue `bang` also posts that event.
fn reason(brain: &impl Brain<Condition = Name, Action = Name>, cues: &[Name]) -> Reason {
    let (mut state, mut diary) = (brain.spawn(), Diary::new(24));
    for (tick, &cue) in (0..).zip(cues) {
        if Puppet(cue).check(&"bang") {
            brain.post_event(&mut state, &BANG, ()).unwrap();
        }
        diary.begin(tick);
        let mut turn = Turn::first(Duration::from_millis(100));
        brain.tick_with(&mut state, &mut Puppet(cue), &mut turn, &mut diary).unwrap();
    }
    Reason::from_thoughts(&diary.recall(), &brain.outline()).remove(0)
}

fn why(brain: &impl Brain<Condition = Name, Action = Name>, cues: &[Name]) -> String {
    reason(brain, cues).sentence("Bo", &PlainNames, Lang::En)
}

fn tree(root: Node<Name, Name>) -> Tree<Name, Name> {
    Tree::new(root).unwrap()
}

fn chart<const N: usize>(states: [State<Name, Name, Name>; N]) -> Chart<Name, Name> {
    Chart::new(states).unwrap().into_named()
}

fn volley() -> Chart<Name, Name> {
    chart([state("Aiming").run("aim").go(when("locked").to("Firing")), state("Firing").run("fire")])
}

#[test]
fn an_inner_tree_gives_its_guard_and_then_the_transition_into_its_state() {
    let angry = tree(priority([once("near", act("slam")), otherwise(act("charge"))]));
    let boss = chart([
        state("Calm").run("prowl").go(when("hurt").to("Angry")),
        state("Angry").run_brain(angry),
    ]);
    let cues = ["", "hurt", "near"];
    assert_eq!(
        why(&boss, &cues),
        "Bo runs slam, because near holds and hurt holds (as of tick 1)."
    );
    assert_eq!(
        reason(&boss, &cues).route(&boss.outline()),
        "Calm → Angry → priority → once → slam"
    );
}

#[test]
fn an_inner_chart_gives_its_transition_and_then_the_guard_over_its_leaf() {
    let guard = tree(priority([during("foe", run_brain(volley())), otherwise(act("patrol"))]));
    let cues = ["foe", "foe locked"];
    assert_eq!(why(&guard, &cues), "Bo runs fire, because locked holds and foe holds.");
    let route = reason(&guard, &cues).route(&guard.outline());
    assert_eq!(route, "priority → during → chart → Aiming → Firing");
}

#[test]
fn each_of_two_charts_gives_only_its_own_transition() {
    let outer = chart([
        state("Idle").run("rest").go(when("foe").to("Fighting")),
        state("Fighting").run_brain(volley()),
    ]);
    assert_eq!(
        why(&outer, &["", "foe locked"]),
        "Bo runs fire, because locked holds and foe holds."
    );
}

#[test]
fn a_transition_of_an_inner_charts_earlier_run_is_no_reason() {
    let cues = ["foe", "foe locked", "", "foe"];
    let in_tree = tree(priority([during("foe", run_brain(volley())), otherwise(act("rest"))]));
    assert_eq!(why(&in_tree, &cues), "Bo runs aim, because foe holds.");
    let in_chart = chart([
        state("Idle").run("rest").go(when("foe").to("Fighting")),
        state("Fighting").run_brain(volley()).go(when(not("foe")).to("Idle")),
    ]);
    assert_eq!(why(&in_chart, &cues), "Bo runs aim, because foe holds.");
}

#[test]
fn an_inner_charts_transition_is_still_the_reason_after_a_pop() {
    let outer = chart([
        state("Fighting").run_brain(volley()).go(when("hit").push("Stunned")),
        state("Stunned").run("reel").go(on_success().pop()),
    ]);
    let sentence = why(&outer, &["", "locked", "hit", "+reel", ""]);
    assert!(sentence.starts_with("Bo runs fire, because locked holds and reel has"), "{sentence}");
}

#[test]
fn a_states_result_is_that_of_its_tree_and_not_of_the_last_action() {
    let boss = chart([
        state("Stalking")
            .run_brain(tree(sequence([act("creep"), check("near")])))
            .go(on_failure().to("Sulking")),
        state("Sulking").run("sulk"),
    ]);
    assert_eq!(why(&boss, &["", "+creep"]), "Bo runs sulk, because Stalking has failed.");
}

#[test]
fn a_leaf_follows_the_last_action_of_the_brain_before_it() {
    let outer = tree(sequence([run_brain(tree(act("creep"))), act("pounce")]));
    assert_eq!(why(&outer, &["", "+creep"]), "Bo runs pounce, because creep has succeeded.");
}

#[test]
fn a_branch_says_which_event_it_heard_long_afterwards() {
    let startled = sequence([wait(Duration::from_millis(250)), act("look")]);
    let guard = tree(priority([on_event(BANG, startled), otherwise(wait(Duration::MAX))]));
    let reason = reason(&guard, &["", "bang", "", "", "", ""]);
    let [english, chinese] =
        [Lang::En, Lang::Zh].map(|own| reason.sentence("Bo", &PlainNames, own));
    assert_eq!(english, "Bo runs look, because the event “bang” was heard.");
    assert_eq!(chinese, "Bo正在执行 look，因为收到了事件“bang”。");
    assert_eq!(reason.sites, [Site::Part(1)]);
}

#[test]
fn an_event_comes_with_its_guard_and_is_no_reason_if_that_fails() {
    let guard = tree(priority([on_event_if(BANG, "near", act("look")), otherwise(act("patrol"))]));
    let heard = "Bo runs look, because the event “bang” was heard and near holds.";
    assert_eq!(why(&guard, &["", "bang near"]), heard);
    assert!(!why(&guard, &["", "bang"]).contains("heard"));
}

#[test]
fn the_step_after_a_wait_says_which_event_ended_it() {
    let runner = tree(sequence([wait_for_event(BANG), act("run")]));
    assert_eq!(why(&runner, &["", "bang", ""]), "Bo runs run, because the event “bang” was heard.");
}

#[test]
fn a_deferred_event_is_named_while_it_waits_and_when_it_is_handled() {
    let cook = chart([
        state("Busy").run("stir").defer("bang".to_string()).go(on_success().to("Free")),
        state("Free").run("rest").go(ai_fsm::on_event(BANG).to("Looking")),
        state("Looking").run("look").go(on_success().to("Free")),
    ]);
    let waits = " The event “bang” is kept waiting until Busy ends.";
    assert!(why(&cook, &["", "bang", ""]).ends_with(waits));
    let in_chinese = reason(&cook, &["", "bang"]).sentence("Bo", &PlainNames, Lang::Zh);
    assert!(in_chinese.ends_with("。事件“bang”被推迟到“Busy”结束。"));
    assert_eq!(
        why(&cook, &["", "bang", "+stir", ""]),
        "Bo runs look, because the event “bang” was kept waiting until Busy ended."
    );
    assert_eq!(
        why(&cook, &["", "bang", "+stir", "+look", "bang"]),
        "Bo runs look, because the trigger “bang” has fired."
    );
}
