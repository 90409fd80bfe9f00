//! Composites and decorators that are defined outside the crate.

use ai_bt::{data::*, *};

use crate::{Node, Stage, assert_refused, file, sketch};

/// Ticks another child in each tick, and never halts one.
fn juggle() -> CustomNode {
    CustomNode::composite("Juggle", |node| {
        let turn: usize = node.get("turn")?;
        let step: usize = node.get("step")?;
        node.set("turn", turn + step)?;
        node.set("last", turn)?;
        Some(node.tick(turn % node.children()))
    })
    .input("step", 1)
    .output("last")
    .memory("turn", 0, Keep::UntilItEnds)
}

const LAST: Var<u32> = Var::new("last");

fn juggler() -> Node {
    juggle().node([act("a"), act("b")]).with_port("last", LAST)
}

#[test]
fn the_engine_halts_what_a_custom_node_leaves_running_and_resets_its_memory() {
    let mut stage = Stage::new(juggler());
    stage.plays(&[("", "start a"), ("", "start b"), ("+a", "resume a, halt b, Success")]);
    assert_eq!(stage.variables(), "last = 2");
    assert_eq!(stage.plays(&[("", "start a"), ("", "start b")]).halt(), "halt a, halt b");
}

#[test]
fn its_memory_is_saved_and_patched_and_forgotten_when_a_patch_ends_it() {
    let mut stage = Stage::new(juggler());
    stage.plays(&[("", "start a")]);
    stage.state = serde_json::from_str(&serde_json::to_string(&stage.state).unwrap()).unwrap();
    assert_eq!(stage.patch(invert(juggler())), "");
    stage.plays(&[("", "start b"), ("", "resume a")]);
    stage.patch(invert(if_else(check("Go"), juggler(), idle())));
    stage.plays(&[("Go", "halt a, halt b, start a")]);
}

#[test]
fn a_rule_that_never_stops_ticking_is_told_that_its_child_runs() {
    let spin = CustomNode::decorator("Spin", |node| {
        std::iter::repeat_with(|| node.tick(0)).find(|&own| own != Status::Success)
    });
    let trace = Stage::new(spin.node([perform("a")])).tick("");
    assert_eq!(trace.matches("do a").count(), limits::STEPS_PER_TICK);
}

#[test]
fn a_file_names_it_and_its_ports_and_an_export_reads_back() {
    let read = |body: &str| {
        let tree = TreeFile::parse_with(&file(body), &[juggle()]).and_then(|own| own.tree());
        tree.map_err(|problem| problem.to_string())
    };
    let tree: Tree<Leaf, Leaf> = read(r#"<Juggle step="2" last="{n}"><A/><B/></Juggle>"#).unwrap();
    assert_eq!(sketch(&tree), "Juggle(last=n step=2, A, B)");
    let xml = tree.to_xml().unwrap();
    for part in [
        r#"<Juggle last="{n}" step="2">"#,
        r#"<Control ID="Juggle""#,
        r#"<output_port name="last"/>"#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
    for (body, cause) in [
        (r#"<Juggle stpe="2"><A/></Juggle>"#, "did you mean `step`?"),
        (r#"<Jugle><A/></Jugle>"#, "did you mean `Juggle`?"),
        (r#"<Juggle last="2"><A/></Juggle>"#, "is no variable"),
    ] {
        assert_refused(read(body).map(|tree| sketch(&tree)), &["t.xml:2:", cause]);
    }
}

#[test]
fn a_deserialised_model_asks_for_its_rule_again() {
    let model = serde_json::to_string(&juggler()).unwrap().leak();
    let error = Tree::new(serde_json::from_str::<Node>(model).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the custom node `Juggle` needs its `definition` set again");
}
