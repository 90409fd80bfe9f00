//! A brain that a state or a leaf runs.

use ai_bt::{act, interrupt, otherwise, priority, run_brain, script, sequence};
use ai_core::{Form, LossKind, Note, data::Operand, limits, not, verify::verify};
use ai_fsm::{after, failed_state, final_state, on_event, on_failure, on_success, state, when};

use crate::*;

fn combo(moves: &[Word]) -> Any {
    tree(sequence(moves.iter().map(|&own| act(own))))
}

fn combo_chart() -> Any {
    chart([
        state("Jab").run("jab").go(on_success().to("Hook")).go(on_failure().to("Missed")),
        state("Hook").run("hook").go(on_success().to("Done")).go(on_failure().to("Missed")),
        final_state("Done"),
        failed_state("Missed"),
    ])
}

/// Is staggered while `hit` holds, and flees while `scared` does.
fn boxer(fight: Any) -> Any {
    chart([
        state("Fight")
            .run_brain(fight)
            .go(when("hit").push("Stagger"))
            .go(when("scared").to("Flee"))
            .go(on_failure().to("Sulk")),
        state("Stagger").run("reel").go(when(not("hit")).pop()),
        state("Flee").run("flee").go(when(not("scared")).to("Fight")),
        state("Sulk").run("sulk"),
    ])
}

/// In the hook.
fn mid_combo(brain: Any) -> Stage {
    let mut stage = Stage::new(brain);
    stage.tick("+jab", "start jab, start hook");
    stage
}

#[test]
fn an_inner_brain_resumes_after_a_pop_and_starts_afresh_after_an_exit() {
    for fight in [combo(&["jab", "hook"]), combo_chart()] {
        mid_combo(boxer(fight))
            .tick("hit", "halt hook, start reel")
            .tick("", "halt reel, start hook")
            .tick("scared", "halt hook, start flee")
            .tick("", "halt flee, start jab")
            .tick("-jab", "resume jab, start sulk");
    }
}

#[test]
fn a_leaf_runs_a_chart_which_keeps_its_place_under_an_interrupt() {
    let fight = sequence([run_brain(combo_chart()), act("bow")]);
    mid_combo(tree(interrupt(ai_bt::once("hit", act("reel")), fight)))
        .tick("hit", "halt hook, start reel")
        .tick("+reel", "resume reel")
        .tick("", "start hook")
        .tick("+hook", "resume hook, start bow");
}

#[test]
fn a_halt_at_the_top_reaches_the_bottom_and_runs_its_exit_actions() {
    let guard = chart([state("Up").run("block").on_exit("lower")]);
    let (mut stage, mut puppet) = (Stage::new(boxer(tree(run_brain(guard)))), Puppet("", vec![]));
    stage.tick("", "start block");
    stage.brain.halt(&mut stage.state, &mut puppet).unwrap();
    assert_eq!(puppet.1, ["halt block", "do lower"]);
}

#[test]
fn time_that_an_inner_brain_leaves_goes_to_the_next_action() {
    let pause = chart([state("A").go(after(TICK * 3 / 2).to("B")), final_state("B")]);
    let root = sequence([run_brain(pause), ai_bt::wait(TICK / 2), act("go")]);
    Stage::new(tree(root)).tick("", "").tick("", "start go");
}

#[test]
fn an_inner_brain_hears_events_and_shares_variables_of_the_same_name() {
    let hurt = script(HEALTH.subtract(HIT.payload()));
    let fight = priority([ai_bt::on_event(HIT, hurt), otherwise(act("fight"))]).declare(HEALTH);
    let mut stage = Stage::new(chart([
        state("Fight")
            .run_brain(tree(fight))
            .starting(HEALTH, 10)
            .go(when(HEALTH.at_most(0)).to("Down")),
        state("Down").run("lie").go(on_event(HIT).to("Fight")),
    ]));
    assert_eq!(stage.tick("", "start fight").hit(4).tick("", "halt fight").health(), 6);
    stage.tick("", "start fight").hit(6).tick("", "halt fight, start lie");
}

#[test]
fn an_observer_and_the_outline_agree_on_the_parts_of_an_inner_brain() {
    let brain = boxer(tree(sequence([act("bow"), run_brain(combo_chart())])));
    let (outline, mut state, mut seen) = (brain.outline(), brain.spawn(), Vec::new());
    let name = |part: usize| (outline.parts[part].label.as_str(), outline.form_of(part));
    let watch = |note: Note<'_, _, _>| match note {
        Note::Ran { part, action, .. } => seen.push((*action, name(part))),
        Note::Took { edge, .. } => seen.push(("leaves", name(outline.edges[edge].from))),
        _ => {}
    };
    brain.tick_watched(&mut state, &mut Puppet("+bow +jab", vec![]), TICK, watch).unwrap();
    let (jab, hook) = (("Jab", Form::Chart), ("Hook", Form::Chart));
    assert_eq!(seen, [("bow", ("bow", Form::Tree)), ("jab", jab), ("leaves", jab), ("hook", hook)]);
    let active: Vec<_> = brain.active(&state).unwrap().iter().map(|own| name(own.0).0).collect();
    assert!(["Fight", "sequence", "Hook"].iter().all(|own| active.contains(own)), "{active:?}");
}

/// Gives the calls that the patch makes, and what is lost.
fn patch(stage: &mut Stage, new: Any) -> (String, Vec<LossKind>) {
    let mut puppet = Puppet("", Vec::new());
    let lost = new.patch_from(&stage.brain).unwrap().apply(&mut stage.state, &mut puppet).unwrap();
    stage.brain = new;
    (puppet.1.join(", "), lost.iter().map(|own| own.kind).collect())
}

#[test]
fn a_patch_reaches_into_an_inner_brain_even_while_that_is_on_the_stack() {
    let mut stage = mid_combo(boxer(combo(&["jab", "hook"])));
    assert_eq!(patch(&mut stage, boxer(combo(&["feint", "jab", "hook"]))), ("".into(), vec![]));
    stage.tick("", "resume hook").tick("hit", "halt hook, start reel");
    assert_eq!(patch(&mut stage, boxer(combo(&["hook", "slam"]))), ("".into(), vec![]));
    stage.tick("+hook", "halt reel, start hook, start slam");
}

#[test]
fn a_patch_halts_what_an_inner_brain_can_no_longer_run() {
    for new in [boxer(combo(&["jab"])), boxer(combo_chart()), chart([state("Fight").run("jab")])] {
        let mut stage = mid_combo(boxer(combo(&["jab", "hook"])));
        let (calls, lost) = patch(&mut stage, new);
        assert_eq!((calls.as_str(), lost.is_empty()), ("halt hook", false));
        stage.tick("", "start jab");
    }
}

#[test]
fn a_stored_blueprint_holds_the_inner_brains() {
    struct Boxer(Vec<(u8, bool)>);
    impl Agent for Boxer {
        type Condition = ();
        type Action = u8;
        fn check(&self, _: &()) -> bool {
            false
        }
        fn run(&mut self, action: &u8, turn: &mut Turn) -> Status {
            self.0.push((*action, turn.is_first()));
            if *action == 1 { Status::Success } else { Status::Running }
        }
    }
    let build = |moves: &[u8]| {
        let combo = ai_bt::Tree::new(sequence(moves.iter().copied().map(act))).unwrap();
        ai_fsm::chart([state("Fight").run_brain(combo)]).build().unwrap()
    };
    let (old, new, mut boxer) = (build(&[1, 2]), build(&[3, 1, 2]), Boxer(Vec::new()));
    let mut state = old.spawn();
    old.tick(&mut state, &mut boxer, TICK).unwrap();
    let blueprint = serde_json::from_str(&serde_json::to_string(&old.blueprint()).unwrap());
    assert_eq!(new.patch_from(&blueprint.unwrap()).apply(&mut state, &mut boxer).unwrap(), []);
    new.tick(&mut state, &mut boxer, TICK).unwrap();
    assert_eq!(boxer.0, [(1, true), (2, true), (2, false)]);
}

#[test]
fn a_handover_finds_an_action_on_whichever_level_it_is() {
    let brains = [boxer(combo(&["jab", "hook"])), tree(run_brain(combo_chart())), combo_chart()];
    for (old, new) in brains.iter().flat_map(|old| brains.iter().map(move |new| (old, new))) {
        let mut puppet = Puppet("", Vec::new());
        let handover = old.hand_over(&mid_combo(old.clone()).state).unwrap();
        let state = new.take_over(&handover, &mut puppet);
        assert_eq!(puppet.1, [""; 0]);
        Stage { brain: new.clone(), state }.tick("", "resume hook");
    }
}

#[test]
fn a_proof_looks_inside() {
    let verdict = verify(&boxer(combo(&["jab", "hook"])), &boxer(combo_chart())).unwrap();
    assert!(verdict.is_equal(), "{verdict}");
    assert!(!verify(&boxer(combo(&["jab", "slam"])), &boxer(combo_chart())).unwrap().is_equal());
}

#[test]
fn the_state_of_a_brain_with_another_inner_one_is_refused() {
    let mut stage = mid_combo(boxer(combo(&["jab", "hook"])));
    let other = boxer(combo(&["jab", "slam"]));
    assert!(other.tick(&mut stage.state, &mut Puppet("", vec![]), TICK).is_err());
}

#[test]
fn nesting_stops_at_its_limit() {
    let deepest = (1..limits::NESTING).fold(combo(&["jab"]), |inner, _| tree(run_brain(inner)));
    Stage::new(deepest.clone()).tick("", "start jab");
    let error = ai_bt::Tree::new(run_brain(deepest)).unwrap_err().to_string();
    assert!(error.contains("nested more than 8 deep"), "{error}");
}
