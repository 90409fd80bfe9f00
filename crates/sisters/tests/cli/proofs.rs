//! `prove`, `check --deep` and `convert`.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_refused, sisters, stdout};

const MAGE: &str = r#"<Priority>
  <During if="Stunned"><Reel/></During>
  <Otherwise><Fallback>
    <Sequence><Condition ID="Near"/><Cooldown msec="60000"><Blast/></Cooldown></Sequence>
    <Timeout msec="10000"><Search/></Timeout>
    <Idle/>
  </Fallback></Otherwise>
</Priority>"#;

struct Desk(TempDir);

impl Desk {
    /// With `body` as the file `brain`. It is the inside of a chart, or else of a tree.
    fn with(body: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("brain", &if body.contains("<state") {
            format!(r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game" version="1.0">{body}</scxml>"#)
        } else {
            format!(r#"<root BTCPP_format="4"><BehaviorTree ID="T">{body}</BehaviorTree></root>"#)
        });
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The arguments are separated by ` ; `.
    fn command(&self, arguments: &str) -> Command {
        let mut command = sisters("");
        command.args(arguments.split(" ; ")).current_dir(self.0.path());
        command
    }

    /// The exit status, and all that it prints.
    fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    #[track_caller]
    fn prove(&self, rule: &str) -> Value {
        let (status, out) = self.run(&format!("prove ; brain ; --json ; {rule}"));
        let answer: Value = serde_json::from_str(out.lines().next().unwrap()).expect(&out);
        assert_eq!(status, answer["holds"].as_bool().map_or(2, |own| i32::from(!own)), "{out}");
        answer
    }

    #[track_caller]
    fn holds(&self, rule: &str) -> Value {
        let answer = self.prove(rule);
        assert_eq!(answer["holds"], true, "{answer}");
        answer
    }

    /// The trace of the counterexample.
    #[track_caller]
    fn fails(&self, rule: &str) -> Vec<Value> {
        let answer = self.prove(&format!("{rule} ; --script ; story.json"));
        assert_eq!(answer["holds"], false, "{answer}");
        let trace = self.command("trace ; brain ; --script ; story.json").output().unwrap().stdout;
        String::from_utf8(trace)
            .unwrap()
            .lines()
            .map(|own| serde_json::from_str(own).unwrap())
            .collect()
    }
}

#[test]
fn long_timers_do_not_multiply_the_states_and_a_counterexample_waits_for_them() {
    let desk = Desk::with(MAGE);
    for rule in ["never Stunned && Started('Blast')", "always possibly Started('Blast')"] {
        let states = desk.holds(&format!("{rule} ; --dt ; 1/60"))["states"].as_u64().unwrap();
        assert!(states < 100, "{states}");
    }
    let trace = desk.fails("never Started('Idle') ; --dt ; 1/60 ; --assume ; !Failed('Search')");
    assert_eq!((trace.len(), &trace[599]["halted"]), (600, &json!(["Search"])));
    desk.holds("Ran('Search') leads to !Ran('Search') || Halted('Search') || Succeeded('Search') || Failed('Search') within 99");
    desk.fails("Ran('Search') leads to !Ran('Search') || Halted('Search') || Succeeded('Search') || Failed('Search') within 98");
}

#[test]
fn a_counter_is_followed_only_as_far_as_the_rule_needs() {
    let chart = r#"<datamodel><data id="n" expr="0"/></datamodel>
        <state id="Work" game:run="Dig">
          <transition event="done.action" target="Work" PACE><assign location="n" expr="n + 1"/></transition>
          <transition cond="n == 40" target="Rest"/>
        </state>
        <state id="Rest" game:run="Nap">
          <transition event="done.action" target="Work" PACE><assign location="n" expr="n + 1"/></transition>
        </state>"#;
    let desk = Desk::with(&chart.replace("PACE", r#"game:next-tick="true""#));
    assert!(desk.holds("never n < 0")["states"].as_u64() < Some(20));
    assert_eq!(desk.fails("never In('Rest')").last().unwrap()["vars"]["n"], 40);

    let (status, out) = Desk::with(&chart.replace("PACE", ""))
        .run("prove ; brain ; never n < 0 ; --max-states ; 9000");
    assert!(status == 2 && out.contains("until a tick reaches its limit"), "{out}");
}

#[test]
fn with_no_bound_actions_end_at_last_and_a_counterexample_is_a_loop() {
    let desk = Desk::with("<Sequence><Walk/><Eat/></Sequence>");
    let rule = "Started('Walk') leads to Started('Eat')";
    assert!(desk.prove(rule)["loop"].is_u64());
    assert!(desk.run(&format!("prove ; brain ; {rule}")).1.contains("can repeat for ever"));
    desk.holds(&format!("{rule} ; --assume ; !Failed('Walk')"));
    desk.fails(&format!("{rule} within 50 ; --assume ; !Failed('Walk')"));
}

#[test]
fn chance_and_scores_can_pick_any_child_and_the_pick_replays() {
    for body in [
        r#"<UtilityFallback><Score of="{1}"><Eat/></Score><Score of="Tired"><Nap where="bed"/></Score></UtilityFallback>"#,
        r#"<ShuffledFallback><Eat/><Nap where="bed"/></ShuffledFallback>"#,
    ] {
        let desk = Desk::with(body);
        let trace = desk.fails("never Started('Nap') && !Ran('Eat')");
        assert!(trace[0]["calls"].to_string().contains("start Nap"), "{trace:?}");
        desk.holds("possibly Started('Nap(where=bed)')");
        desk.holds("always possibly Started('Eat')");
    }
}

#[test]
fn a_variable_of_the_games_and_a_payload_take_any_value_that_is_assumed() {
    let desk = Desk::with(
        r#"<Priority><During if="health &lt; 30"><Flee/></During><Otherwise><Fight/></Otherwise></Priority>"#,
    );
    desk.holds("never Ran('Fight') && health < 30 ; --assume ; 0 <= health <= 100");
    desk.fails("never Ran('Fight') && health < 31 ; --assume ; 0 <= health <= 100");
    desk.holds("never Ran('Flee') ; --assume ; 30 <= health <= 100");

    let desk = Desk::with(
        r#"<state id="Up" game:run="Stand"><transition event="hit" cond="_event.data * 2 &gt; 50" target="Down"/></state>
        <state id="Down" game:run="Lie"/>"#,
    );
    desk.holds("never In('Down') ; --assume ; 1 <= $hit <= 25");
    assert_eq!(desk.prove("never In('Down') ; --assume ; 1 <= $hit <= 26")["steps"][0]["data"], 26);
}

#[test]
fn a_rule_that_is_empty_misspelt_or_under_contradictory_assumptions_says_so() {
    let desk = Desk::with(MAGE);
    let empty = desk.holds("Ran('Reel') leads to Ran('Idle') within 0 ; --assume ; !Stunned");
    assert_eq!(empty["vacuous"], "Ran('Reel')");
    for (arguments, cause) in [
        ("never Stuned", "did you mean `Stunned`?"),
        ("never Started('Blsat')", "did you mean `Blast`?"),
        ("never Near ; --assume ; Naer", "did you mean `Near`?"),
        (
            "never Near ; --assume ; Near ; --assume ; !Near || Stunned ; --assume ; !Stunned",
            "contradict",
        ),
        ("always Near", "never !(Near)"),
        ("Near leads to Stunned within -1", "a number of ticks"),
    ] {
        assert_refused(&mut desk.command(&format!("prove ; brain ; {arguments}")), cause);
    }
    assert_eq!(
        desk.prove("never Started('Idle') && Stunned ; --max-states ; 1")["undecided"],
        true
    );
}

#[test]
fn verify_takes_assumptions_too() {
    let desk = Desk::with(
        r#"<Priority><During if="Near"><Bite/></During><During if="Far"><Spit/></During></Priority>"#,
    );
    let swapped = r#"<Priority><During if="Far"><Spit/></During><During if="Near"><Bite/></During></Priority>"#;
    fs::copy(Desk::with(swapped).0.path().join("brain"), desk.0.path().join("other")).unwrap();
    assert_eq!(desk.run("verify ; brain ; other").0, 1);
    assert_eq!(desk.run("verify ; brain ; other ; --assume ; !(Near && Far)").0, 0);
}

#[test]
fn a_file_of_rules_gives_a_recording_of_the_first_that_fails() {
    let desk = Desk::with(MAGE);
    desk.write("rules", "\u{feff}# Mage\r\nassume !Failed('Reel')\r\n\r\npossibly Near\r\nnever Halted('Blast')\r\n");
    let (status, out) = desk.run("prove ; brain ; --rules ; rules ; --record ; story.rec");
    assert!(
        status == 1 && out.contains("step 2: Stunned holds; it halts Blast and starts Reel"),
        "{out}"
    );
    let file = ai_debug::RecordingFile::open(desk.0.path().join("story.rec")).unwrap();
    assert_eq!(file.frames(), 1..=2);
}

#[test]
fn a_deep_check_finds_what_never_runs_a_trap_and_an_action_that_is_halted_at_once() {
    let desk = Desk::with(
        r#"<state id="Idle" game:run="Wait">
          <transition cond="Near" target="Fight"/><transition cond="Near &amp;&amp; Hurt" target="Flee"/>
        </state>
        <state id="Fight" game:run="Hit"/><state id="Flee" game:run="Run"/>"#,
    );
    let out = desk.run("check ; --deep ; brain").1;
    assert!(
        out.contains("can never") && out.contains("Flee") && out.contains("no way back"),
        "{out}"
    );
    let desk = Desk::with(r#"<Parallel success_count="1"><Aim/><Shoot/></Parallel>"#);
    assert!(desk.run("check ; --deep ; brain").1.contains("`Aim` can be started and halted"));
    assert!(!Desk::with(MAGE).run("check ; --deep ; brain").1.contains("never"));
}

#[test]
fn the_rules_of_the_boss_and_the_squad_hold_and_find_planted_bugs() {
    let desk = Desk::with("");
    for folder in ["ai-debug/examples/boss", "ai-bevy/examples/squad"] {
        for entry in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)).unwrap()
        {
            let entry = entry.unwrap();
            fs::copy(entry.path(), desk.0.path().join(entry.file_name())).unwrap();
        }
    }
    for brain in ["boss.scxml", "guard.xml", "camera.scxml"] {
        let out = stdout(&mut desk.command(&format!("prove ; {brain}")));
        assert!(!out.contains("only because"), "{out}");
    }
    let bugs = [
        (
            "boss.scxml",
            r#"cond="Slain""#,
            r#"cond="Slain &amp;&amp; !In('Stagger')""#,
            "Slain leads to",
        ),
        (
            "boss.scxml",
            r#"cond="PlayerDown""#,
            r#"cond="PlayerDown &amp;&amp; !Dying""#,
            "never PlayerDown",
        ),
        (
            "boss.scxml",
            r#"event="done.action""#,
            r#"event="done.action.success""#,
            "In('Stagger') leads to",
        ),
        ("frenzy.xml", "combo &lt; 4", "combo &lt;= 4", "never combo > 4"),
        (
            "guard.xml",
            r#"if="SeesThief""#,
            r#"if="SeesThief &amp;&amp; fatigue &lt; 90""#,
            "never SeesThief",
        ),
        ("camera.scxml", r#"cond="!SeesThief""#, r#"cond="false""#, "never Performed('Ring')"),
    ];
    for (file, good, bad, rule) in bugs {
        let text = fs::read_to_string(desk.0.path().join(file)).unwrap();
        desk.write(file, &text.replace(good, bad));
        let (status, out) =
            desk.run(&format!("prove ; {}", file.replace("frenzy.xml", "boss.scxml")));
        assert!(status == 1 && out.contains(&format!("fails: {rule}")), "{bad}: {out}");
        desk.write(file, &text);
    }
}

#[test]
fn every_built_in_brain_converts_to_one_that_is_equal_to_the_one_written_by_hand() {
    let desk = Desk::with("");
    for scene in ["sisters", "hunger", "errands", "villager", "soldiers", "hacker"] {
        stdout(&mut desk.command(&format!("export ; . ; --force ; --scene ; {scene}")));
    }
    for role in ["sister", "elder", "camper", "photographer", "villager", "soldier", "hacker"] {
        for (from, form, to) in [("xml", "chart", "scxml"), ("scxml", "tree", "xml")] {
            let output =
                desk.command(&format!("convert ; {role}.{from} ; --to ; {form}")).output().unwrap();
            desk.write("twin", &String::from_utf8(output.stdout).unwrap());
            let (status, out) = desk.run(&format!("verify ; twin ; {role}.{to}"));
            assert_eq!(status, 0, "{role}.{from}: {out}");
        }
    }
}

#[test]
fn a_priority_becomes_ordered_transitions_and_what_has_no_counterpart_is_refused_by_name() {
    let desk = Desk::with(
        r#"<Priority><During if="Stunned"><Reel/></During>
        <Otherwise><Sequence name="Rounds"><Walk/><Look/></Sequence></Otherwise></Priority>"#,
    );
    let chart = stdout(&mut desk.command("convert ; brain ; --to ; chart"));
    for piece in [r#"<state id="Rounds""#, r#"cond="Stunned" target="Reel""#, r#"target="Look""#] {
        assert!(chart.contains(piece), "{chart}");
    }
    assert_refused(&mut desk.command("convert ; brain ; --to ; tree"), "a tree already");
    let desk = Desk::with("<ShuffledFallback><Eat/><Nap/></ShuffledFallback>");
    assert_refused(
        &mut desk.command("convert ; brain ; --to ; chart"),
        "cannot be converted exactly",
    );
}

#[test]
fn a_cooldown_that_a_timer_starts_within_a_tick_converts() {
    let desk =
        Desk::with(r#"<Cooldown msec="700"><Timeout msec="500"><Chase/></Timeout></Cooldown>"#);
    let (status, chart) = desk.run("convert ; brain ; --to ; chart");
    assert!(status == 0 && chart.contains(r#"delay="0.7s""#), "{chart}");
    desk.write("twin", &chart);
    assert_eq!(desk.run("verify ; brain ; twin ; --no-events ; --dt ; 0.03").0, 0);
}

#[test]
fn rust_names_each_leaf_as_a_variant_for_the_compiler_to_check() {
    let desk = Desk::with(r#"<Sequence><Rest/><Walk to="gate"/></Sequence>"#);
    let (status, code) = desk.run("convert ; brain ; --to ; rust ; --action-type ; Deed");
    assert_eq!(status, 0, "{code}");
    for part in
        ["type Brain =", "type Action = super::Deed;", "&Action::Rest", "Action::Walk { .. }"]
    {
        assert!(code.contains(part), "{part} is not in {code}");
    }
}
