//! Files with scripts, as tools write them and as they go wrong.

use std::{thread, time::Instant};

use ai_bt::*;

use crate::{
    assert_refused, file, ms,
    random::{Dice, Gambler},
    read,
};

/// Plays some ticks. Gives the last status, the variables, and each error with its place.
fn play(tree: &Tree<Leaf, Leaf>, ticks: usize) -> String {
    let (mut state, mut agent, mut errors) = (tree.spawn(), Gambler::new(1), String::new());
    let mut observer = |note: Note<'_, _, _>| {
        if let Note::Error { origin, expression, error, .. } = note {
            errors = format!(" {origin}: `{expression}`: {error}");
        }
    };
    let mut tick =
        |_| tree.tick_with(&mut state, &mut agent, &mut Turn::first(ms(100)), &mut observer);
    let status = (0..ticks).map(&mut tick).fold(None, |_, own| own.ok()).unwrap();
    let all = tree.variables(&state).unwrap();
    let all: String =
        all.iter().map(|(name, value)| format!(" {name}={}", value.brief())).collect();
    format!("{status:?}{all}{errors}")
}

fn run(body: &str, ticks: usize) -> String {
    play(&Tree::read(&file(body)).unwrap(), ticks)
}

#[test]
fn an_expression_that_cannot_be_worked_out_fails_its_node_and_says_where_and_why() {
    let second =
        |node: &str| run(&format!("<Sequence><Script code=\"n := 0\"/>\n{node}</Sequence>"), 1);
    for (node, told) in [
        (r#"<Script code="n = 1 / n"/>"#, "n=0 t.xml:3: `n = 1 / n`: division by zero"),
        (r#"<Check if="!(1 / n > 1)"/>"#, "n=0 t.xml:3: `1 / n > 1`: division by zero"),
        (r#"<A _skipIf="m > 0"/>"#, "m=unset n=0 t.xml:3: `m > 0`: `m` has no value yet"),
        (
            r#"<Script code="n = 'a'"/>"#,
            "n=0 t.xml:3: `n = 'a'`: `n` holds a number, and cannot take 'a'",
        ),
        (
            r#"<Sleep msec="{n - 1}"/>"#,
            "n=0 t.xml:3: `n - 1`: expected a number of milliseconds, found -1",
        ),
    ] {
        assert_eq!(second(node), format!("Failure {told}"));
    }
}

#[test]
fn a_text_or_a_list_that_doubles_in_every_tick_stops_at_the_limit() {
    for (start, double) in [("'ab'", "t .. t"), ("[1]", "t + t"), ("[1]", "[t, t]")] {
        let body = format!(
            "<Sequence><RunOnce><Script code=\"t := {start}\"/></RunOnce>\n<Script code=\"t := {double}\"/></Sequence>"
        );
        let told = run(&body, 200);
        assert!(told.starts_with("Failure") && told.contains("t.xml:3"), "{told}");
        assert!(told.ends_with("the value is beyond the limit of 64 KiB and 32 levels"), "{told}");
    }
}

#[test]
fn an_expression_10_000_levels_deep_is_refused_with_its_place() {
    for deep in ["(".repeat(10_000) + "1" + &")".repeat(10_000), "1+".repeat(10_000) + "1"] {
        for node in ["<Script code='x := @'/>", "<A _while='@'/>", "<Sleep msec='{@}'/>"] {
            assert_refused(
                read(&file(&node.replace('@', &deep))),
                &["t.xml:2:", "256 levels deep"],
            );
        }
    }
}

#[test]
fn format_3s_checks_and_unsetting_and_attributes_from_variables_run() {
    for (node, told) in [
        (
            r#"<BlackboardCheckInt value_A="{n}" value_B="2"><AlwaysSuccess/></BlackboardCheckInt>"#,
            "Success n=2",
        ),
        (
            r#"<BlackboardCheckString value_A="{n}" value_B="3" return_on_mismatch="RUNNING"><A/></BlackboardCheckString>"#,
            "Running n=2",
        ),
        (r#"<UnsetBlackboard key="n"/>"#, "Success n=unset"),
        (
            r#"<Parallel success_count="{n}"><AlwaysSuccess/><WaitForever/><AlwaysSuccess/></Parallel>"#,
            "Success n=2",
        ),
        (r#"<Delay delay_msec="{n * 60}"><AlwaysSuccess/></Delay>"#, "Running n=2"),
        (r#"<Timeout msec="{n}"><WaitForever/></Timeout>"#, "Failure n=2"),
        (r#"<SleepBetween min_msec="{n}" max_msec="50"/>"#, "Success n=2"),
        (
            r#"<Timeout msec="1"><TryCatch catch_on_halt="{n}"><WaitForever/><Script code="n = 9"/></TryCatch></Timeout>"#,
            "Failure n=9",
        ),
    ] {
        assert_eq!(run(&format!(r#"<Sequence><Script code="n := 2"/>{node}</Sequence>"#), 1), told);
    }
}

#[test]
fn moveits_defaults_a_required_port_and_an_absent_include_get_a_warning_at_most() {
    let text = r#"<root BTCPP_format="4" main_tree_to_execute="Main">
        <include path="nowhere.xml"/>
        <BehaviorTree ID="Main" speed="2" _favorite="true">
          <Sequence><SubTree ID="Move" out="{a}"/><SubTree ID="Move" out="{b}" step="{speed}"/></Sequence>
        </BehaviorTree>
        <BehaviorTree ID="Move" step="5"><Script code="out := step * 2"/></BehaviorTree>
        <TreeNodesModel><SubTree ID="Move"><inout_port name="out" required="true"/></SubTree></TreeNodesModel>
        </root>"#;
    let parsed = TreeFile::parse(&Source::new("t.xml", text)).unwrap();
    let warnings: Vec<_> = parsed.warnings().iter().map(|own| own.message().to_string()).collect();
    assert_eq!(
        (parsed.errors(), warnings),
        (vec![], vec!["the included file `nowhere.xml` is absent".into()])
    );
    assert_eq!(play(&parsed.tree().unwrap(), 1), "Success a=10 b=4 speed=2 Move#1/step=5");
}

const SCRIPTED: &str = r#"<root BTCPP_format="4" main_tree_to_execute="M">
<BehaviorTree ID="M" n="3" list="[1, 2]"><Sequence _onHalted="n = ~n ^ 0x1F">
<Script code="r := {x: [n, 'a'], y: -1.5e1}; r.x[2] = n .. 'b'; n += 0 < n <= 3 ? 1 : r.x.length"/>
<LoopInt queue="{list}" value="{i}" if_empty="SKIPPED"><SubTree ID="S" a="{i}" b="2" _skipIf="i == 2"/></LoopInt>
<Switch2 variable="{n}" case_1="4" case_2="{i}"><A/><B _while="C && !(n > 9)"/><UnsetBlackboard key="n"/></Switch2>
<WithCleanUp name="x"><Repeat num_cycles="{n / 2}"><Sleep msec="{n * 9}"/></Repeat><ResetNode node_name="x"/></WithCleanUp>
</Sequence></BehaviorTree>
<BehaviorTree ID="S"><Precondition if="a != b || @n" else="{_e}" _post="_e := 'FAILURE'"><D/></Precondition></BehaviorTree></root>"#;

#[test]
fn a_mutated_file_with_scripts_runs_or_is_refused_with_a_place_and_its_export_reads_back() {
    let (mut dice, mut ran) = (Dice(15), 0);
    let signs: Vec<_> = "(){}[]'.;:=?!-+*/&|<>@_,09nié \u{1}".chars().collect();
    // The attributes are at the odd places.
    let pieces: Vec<_> = SCRIPTED.split('"').collect();
    for _ in 0..3_000 {
        let mut mutant: Vec<Vec<char>> = pieces.iter().map(|own| own.chars().collect()).collect();
        for _ in 0..=dice.below(2) {
            let [one, other] =
                [(); 2].map(|()| dice.below(pieces.len() as u64 / 2) as usize * 2 + 1);
            let at = dice.below(mutant[one].len() as u64 + 1) as usize;
            let end = mutant[one].len().min(at + dice.below(3) as usize);
            match dice.below(4) {
                0 => mutant[one] = mutant[other].clone(),
                1 => _ = mutant[one].drain(at..end),
                _ => {
                    _ = mutant[one]
                        .splice(at..end, [signs[dice.below(signs.len() as u64) as usize]])
                }
            }
        }
        let text = mutant.iter().map(String::from_iter).collect::<Vec<_>>().join("\"");
        match Tree::<Leaf, Leaf>::read(&Source::new("t.xml", &text)) {
            Err(problem) => assert!(problem.to_string().starts_with("t.xml:"), "{problem}"),
            Ok(tree) => {
                let values = |tree| play(tree, 12).split(" t.xml").next().map(String::from);
                let exported =
                    tree.to_xml().map(|xml| Tree::read(&Source::new("t.xml", &xml)).unwrap());
                let ours = values(&tree);
                assert!(exported.iter().all(|own| values(own) == ours), "{text}");
                ran += usize::from(exported.is_ok());
            }
        }
    }
    assert!(ran > 300, "{ran}");
}

#[test]
fn a_mutated_script_is_refused_or_reads_back_as_it_prints() {
    let seed = "r.x[2] := {x: [n, 'a'], y: -1.5e1}; n += 0 < n <= 3 ? ~1 & 0x2 : !F(a=1) .. @g";
    let (mut dice, mut parsed, signs) =
        (Dice(4), 0, Vec::from_iter(seed.chars().chain("é\"|*/^".chars())));
    for _ in 0..20_000 {
        let mut text: Vec<_> = seed.chars().collect();
        for _ in 0..=dice.below(3) {
            let (at, length) = (dice.below(text.len() as u64 - 2) as usize, dice.below(3) as usize);
            text.splice(
                at..at + length,
                dice.several(0..3, |dice| signs[dice.below(signs.len() as u64) as usize]),
            );
        }
        let text = String::from_iter(text);
        if let Ok(script) = ai_core::text::format::parse_script(&text) {
            let again = ai_core::text::format::parse_script(&script.to_string());
            assert_eq!(again.map(|own| own.to_string()), Ok(script.to_string()), "{text}");
            parsed += 1;
        }
    }
    assert!(parsed > 1_000, "{parsed}");
}

#[test]
fn the_deepest_tree_with_the_deepest_expression_needs_less_than_2_mib_of_stack() {
    let pass = [CustomNode::decorator("Pass", |node| Some(node.tick(0)))];
    let (sum, nest) = ("1+".repeat(250) + "1", "-(".repeat(125) + "x" + &")".repeat(125));
    let leaf = format!(r#"<WaitForever _onHalted="y := {nest}" _skipIf="{sum} == 0"/>"#);
    let check = move || {
        for (open, close) in [
            ("<Pass>", "</Pass>"),
            ("<WithCleanUp>", "<AlwaysSuccess/></WithCleanUp>"),
            ("<WithService msec='5'><AlwaysSuccess/>", "</WithService>"),
            ("<AsLongAs if='x'>", "</AsLongAs>"),
            ("<TryCatch catch_on_halt='true'><WaitForever/>", "</TryCatch>"),
        ] {
            let body = format!(
                "<Sequence><Script code='x := 1'/>{}{leaf}{}</Sequence>",
                open.repeat(252),
                close.repeat(252)
            );
            let tree: Tree<Leaf, Leaf> =
                TreeFile::parse_with(&file(&body), &pass).unwrap().tree().unwrap();
            let (mut state, mut agent) = (tree.spawn(), Gambler::new(1));
            assert_eq!(tree.tick(&mut state, &mut agent, ms(1)), Ok(Status::Running));
            assert_eq!(play(&tree, 2), "Running x=1 y=unset");
            tree.halt(&mut state, &mut agent).unwrap();
            assert_eq!(tree.variable(&state, &data::Var::new("y")), Ok(-1), "{open}");
            assert!(tree.to_xml().is_ok() && tree.patch_from(&tree.blueprint()).edits().is_empty());
        }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn the_widest_trees_tick_in_a_time_that_does_not_grow_with_the_square() {
    let all = CustomNode::composite("All", |node| {
        (0..node.children()).map(|own| node.tick(own)).max_by_key(|_| 0)
    });
    let many = |count, node: crate::Node| vec![node; count];
    let tidy = with_clean_up(idle(), idle());
    for (root, calls) in [
        (all.node(many(59_000, perform("a"))), 59_000),
        (try_catch(many(59_000, perform("a")), idle()), 59_000),
        (sequence(many(19_000, sequence([reset("all"), perform("a")]))).named("all"), 999),
        (
            parallel(
                [timeout(ms(1), parallel(many(1_000, tidy.clone()))), idle()]
                    .map(force_success)
                    .into_iter()
                    .chain(many(5_000, perform("a"))),
            ),
            5_000,
        ),
    ] {
        let (mut stage, start) = (crate::Stage::new(root), Instant::now());
        assert_eq!(stage.tick("").matches("do a").count(), calls);
        assert!(start.elapsed().as_secs() < 10);
    }
    let error = Tree::new(parallel(many(1_001, tidy))).unwrap_err();
    assert_eq!(error.to_string(), "the tree has more than 1000 clean-ups that take time");
}
