//! Variables, scripts, skipping and computed settings, in trees that are built in Rust.

use ai_bt::{data::*, verify::*, *};

use crate::{Node, Stage, ms};

const AMMO: Var<u32> = Var::new("ammo");
const N: Var<i32> = Var::new("n");

fn gunner(clip: u32) -> Node {
    priority([
        once(AMMO.below(1) & not("Cornered"), act("reload").on_success(AMMO.set(clip))),
        otherwise(act("shoot").on_success(AMMO.subtract(1))),
    ])
    .starting(AMMO, clip)
}

#[test]
fn a_guard_counts_her_shots_and_reloads() {
    let mut stage = Stage::new(gunner(2));
    stage.plays(&[("+shoot", "start shoot, Success"); 2]).plays(&[
        ("Cornered", "start shoot"),
        ("", "halt shoot, start reload"),
        ("+reload", "resume reload, Success"),
    ]);
    assert_eq!(stage.variables(), "ammo = 2");
}

#[test]
fn each_agent_has_its_own_wait_count_and_cooldown() {
    let root =
        || cooldown_for(N.get() * 100, repeat(0, wait_for(N.get() * 50)).with(Setting::Times, N));
    let traces = [1, 2].map(|n| {
        let mut stage = Stage::new(root().declare(N));
        stage.tree.set_variable(&mut stage.state, &N, n).unwrap();
        [(); 5].map(|()| stage.tick("")).join("|")
    });
    assert_eq!(traces, ["Success|Failure|Success|Failure|Success", "|Success|Failure|Failure|"]);
}

#[test]
fn a_wait_keeps_the_length_that_it_started_with() {
    let mut stage = Stage::new(wait_for(N).starting(N, 250));
    stage.plays(&[("", "")]).tree.clone().set_variable(&mut stage.state, &N, 0).unwrap();
    stage.plays(&[("", ""), ("", "Success"), ("", "Success")]);
}

#[test]
fn a_random_wait_covers_its_range_and_follows_the_agents_seed() {
    let mut stage = Stage::new(wait_between(ms(200), ms(600)));
    let mut ticks = |seed| {
        stage.state = stage.tree.spawn_seeded(seed);
        (1..).find(|_| stage.tick("") == "Success").unwrap()
    };
    let lengths: Vec<i32> = (0..60).map(&mut ticks).collect();
    assert_eq!(lengths, (0..60).map(ticks).collect::<Vec<_>>());
    assert_eq!(std::collections::BTreeSet::from_iter(lengths), [3, 4, 5, 6].into());
}

#[test]
fn conditions_come_before_a_node_and_scripts_after_it() {
    let work = act("work").on_halt(N.add(100)).only_while("Awake").on_failure(N.add(10));
    let root = sequence([act("greet").skip_if("Shy"), work.fail_if("Ill").on_finish(N.add(1))]);
    let mut stage = Stage::new(root.starting(N, 0));
    stage.plays(&[
        ("Shy Awake", "start work"),
        ("Ill Awake -work", "resume work, Failure"),
        ("Ill +greet", "start greet, Failure"),
        ("Shy Awake", "start work"),
        ("", "halt work, Success"),
    ]);
    assert_eq!(stage.variables(), "n = 112");
}

#[test]
fn a_switch_halts_the_case_that_it_leaves_and_a_loop_takes_one_item_in_a_tick() {
    let choice = switch(N, [(1, act("one")), (2, act("two"))], act("other"));
    let mut stage = Stage::new(for_each(vec![2, 7], N, choice));
    stage.plays(&[("+two", "start two"), ("", "start other")]);
    stage.tree.set_variable(&mut stage.state, &N, 1).unwrap();
    stage.plays(&[("+one", "halt other, start one"), ("", "Success")]);
}

#[test]
fn a_write_is_noticed_once_and_a_variable_can_lose_its_value() {
    let steps =
        [if_else(was_updated(N), perform("look"), unset(N)), act("wait").on_success(N.set(1))];
    let mut stage = Stage::new(force_success(sequence(steps)).starting(N, 1));
    stage.plays(&[("-wait", "do look, start wait, Success"), ("", "start wait")]);
    assert_eq!(stage.variables(), "n = unset");
    stage.plays(&[("+wait", "resume wait, Success"), ("", "do look, start wait")]);
}

#[test]
fn each_use_of_a_subtree_has_its_own_variables_and_reaches_others_through_its_ports() {
    let (total, global) = (Var::<i32>::new("total"), Var::<u32>::new("@ammo"));
    let count = |start: i32| {
        let ports =
            [("total", Binding::Outer("n".into())), ("n", Binding::Starts(start.to_value()))];
        scoped("Count", ports, script(N.add(1).then(total.add(N)).then(global.clone().set(N))))
    };
    let mut stage = Stage::new(sequence([count(0), count(10)]).starting(N, 0));
    stage.plays(&[("", "Success"); 2]);
    assert_eq!(stage.variables(), "ammo = 12, n = 26, Count#1/n = 2, Count#2/n = 12");
}

#[test]
fn what_is_wrong_with_data_is_an_error_when_the_tree_is_built() {
    let deep = (0..10_000).fold(N.get(), |inner, _| inner + 1);
    let many =
        (0..=limits::VARIABLES).map(|own| script(Var::<i32>::named(format!("v{own}")).set(1)));
    for (node, cause) in [
        (check(N.above(1)), "the variable `n` is read, but is never written or declared"),
        (script(N.set(deep)), "an expression is wrong: it is nested more than 256 levels deep"),
        (act("a").with(Setting::Times, 2), "`a` has no setting `Times`"),
        (act("a").with_port("hz", 2), "only a custom node has a port such as `hz`"),
        (reset("shout"), "there is no node named `shout` to reset"),
        (sequence(many), "the tree has more than 10000 variables"),
    ] {
        let error = Tree::new(Node::named(node, "here")).unwrap_err();
        assert_eq!(error.to_string(), format!("in node `here`: {cause}"));
    }
}

#[test]
fn a_declared_variable_does_not_keep_an_action_from_being_performed() {
    Stage::new(finally(perform("a"), "b").declare(N)).plays(&[("", "do a, do b, Success")]);
}

#[test]
fn a_tree_without_variables_keeps_32_bytes_and_format_1() {
    let state = Stage::new(sequence([act("a").skip_if("Shy"), wait(ms(5))])).state;
    assert_eq!((size_of::<RunState>(), state.bytes()), (32, 32));
    assert!(serde_json::to_string(&state).unwrap().starts_with(r#"{"format":1,"#));
}

#[test]
fn variables_survive_a_patch_and_one_that_is_gone_is_reported() {
    let mut stage = Stage::new(gunner(3).on_success(N.set(7)));
    stage.plays(&[("+shoot", "start shoot, Success"), ("", "start shoot")]);
    assert_eq!(stage.patch(force_success(gunner(9))), "the value of the variable n");
    stage.plays(&[("+shoot", "resume shoot, Success")]);
    assert_eq!(stage.variables(), "ammo = 1");

    // One that is still as it started takes the new starting value.
    let mut unused = Stage::new(gunner(3));
    assert_eq!((unused.patch(gunner(9)), unused.variables()), ("".into(), "ammo = 9".into()));
}

#[test]
fn a_patch_that_removes_a_running_node_runs_its_script_for_a_halt() {
    let mut stage = Stage::new(sequence([act("a").on_halt(N.set(5)), act("b")]).starting(N, 0));
    stage.plays(&[("", "start a")]).patch(sequence([act("b")]).starting(N, 0));
    assert_eq!(stage.plays(&[("", "halt a, start b")]).variables(), "n = 5");
}

#[test]
fn a_proof_counts_with_the_variables_and_tries_those_that_the_game_sets() {
    let tree = |root: Node| Tree::new(root).unwrap();
    let counted = |shots: i32| {
        let reload = act("reload").on_success(N.set(0));
        let branches = [
            once(N.at_least(shots) & not("Cornered"), reload),
            otherwise(act("shoot").on_success(N.add(1))),
        ];
        tree(priority(branches).starting(N, 0))
    };
    let Ok(Verdict::Different(difference)) = verify(&tree(gunner(2)), &counted(3)) else {
        panic!()
    };
    assert_eq!(difference.steps.len(), 3);
    let twice = sequence([
        script(N.set(0)),
        retry(None, check(N.above(1)).on_failure(N.add(1))),
        act("go"),
    ]);
    let paused = async_sequence([succeed(), succeed(), act("go")]);
    assert!(verify(&tree(twice), &tree(paused)).unwrap().is_equal());
    let Ok(Verdict::Different(difference)) = verify(&tree(gunner(2).declare(AMMO)), &counted(2))
    else {
        panic!()
    };
    assert_eq!(difference.steps[0].set[0].0, "ammo");
}

#[test]
fn bonsais_runtime_runs_scripts_and_names_the_node_that_it_cannot_run() {
    let bonsai = Bonsai::new(Tree::new(gunner(2)).unwrap()).unwrap();
    let mut puppet = crate::Puppet { cue: "+shoot".into(), ..Default::default() };
    let mut state = bonsai.spawn();
    bonsai.tick(&mut state, &mut puppet, ms(1)).unwrap();
    assert_eq!(bonsai.variable(&state, &AMMO), Ok(1));
    let tree = Tree::new(invert(gunner(2).only_while("Awake").named("shift"))).unwrap();
    assert!(
        Bonsai::new(tree)
            .unwrap_err()
            .to_string()
            .starts_with("node 1, `only while` named \"shift\"")
    );
}

#[test]
fn each_comparison_aborts_a_branch_exactly_at_its_edge() {
    let holds_for = |guard: Guard<&'static str>| {
        let root = priority([during(guard, succeed()), otherwise(idle())]).starting(N, 0);
        let holds = |n: &i32| {
            let mut stage = Stage::new(root.clone());
            // Where it can, the tree is under way before the variable changes.
            stage.tree.set_variable(&mut stage.state, &N, 4 - n).unwrap();
            stage.tick("");
            stage.tree.set_variable(&mut stage.state, &N, *n).unwrap();
            stage.tick("") == "Success"
        };
        (1..=3).filter(holds).collect::<Vec<_>>()
    };
    assert_eq!(holds_for(N.below(2)), [1]);
    assert_eq!(holds_for(N.at_most(2)), [1, 2]);
    assert_eq!(holds_for(N.above(2)), [3]);
    assert_eq!(holds_for(N.at_least(2)), [2, 3]);
    assert_eq!(holds_for(N.equals(2)), [2]);
    assert_eq!(holds_for(N.differs_from(2)), [1, 3]);
    assert_eq!(holds_for(!N.below(2) & (N.get() * 2).below(6)), [2]);
}

#[test]
fn a_script_stops_at_the_statement_whose_number_is_too_large() {
    const BIG: Var<f64> = Var::new("big");
    let code = N.add(1).then(BIG.set(BIG.get() * 1e308)).then(N.add(10));
    let mut stage = Stage::new(script(code).starting(N, 0).starting(BIG, 2.0));
    stage.plays(&[("", "Failure")]);
    assert_eq!(stage.variables(), "big = 2, n = 1");
}

#[test]
fn a_patch_warns_of_a_variable_whose_type_changes() {
    let tree = |root: Node| Tree::new(root).unwrap();
    let old = tree(idle().starting(N, 0)).blueprint();
    let risks = |root| tree(root).patch_from(&old).risks().into_iter().map(|own| own.part);
    assert_eq!(risks(idle().starting(N, 5)).count(), 0);
    assert!(risks(idle().starting(Var::new("n"), vec![1])).eq(["n"]));
}

#[test]
fn a_patch_keeps_the_rounds_of_a_loop_whose_count_is_computed() {
    let laps = |last| {
        sequence([repeat(0, wait(ms(150))).with(Setting::Times, N), act(last)]).starting(N, 2)
    };
    let mut stage = Stage::new(laps("rest"));
    stage.plays(&[("", ""); 2]);
    assert_eq!(stage.patch(laps("eat")), "");
    stage.plays(&[("", "start eat")]);
}
