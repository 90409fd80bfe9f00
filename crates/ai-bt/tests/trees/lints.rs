//! Warnings about trees that are valid but probably not meant.

use ai_bt::TreeFile;

use crate::file;

fn warnings(body: &str) -> Vec<String> {
    let file = TreeFile::parse(&file(body)).unwrap();
    [file.errors(), file.warnings()]
        .concat()
        .iter()
        .map(|problem| problem.message().into())
        .collect()
}

#[test]
fn unreachable_children_are_found() {
    for (body, warning) in [
        (
            "<Fallback><ForceSuccess><AlwaysFailure/></ForceSuccess><B/></Fallback>",
            "`ForceSuccess` before it never fails",
        ),
        (
            "<Sequence><KeepRunningUntilFailure><A/></KeepRunningUntilFailure><B/></Sequence>",
            "`KeepRunningUntilFailure` before it never succeeds",
        ),
        (
            "<IfThenElse><AlwaysSuccess/><A/><B/></IfThenElse>",
            "`AlwaysSuccess` before it never fails",
        ),
        (r#"<Repeat num_cycles="0"><B/></Repeat>"#, "`Repeat` runs it 0 times"),
    ] {
        assert_eq!(warnings(body), [format!("`B` is unreachable: {warning}")]);
    }
    let shadowed = r#"<Priority><Otherwise><A/></Otherwise><Once if="X"><B/></Once></Priority>"#;
    assert_eq!(warnings(shadowed), ["`Once` is unreachable: an earlier branch always holds"]);
}

#[test]
fn impossible_thresholds_are_found() {
    assert_eq!(
        warnings(r#"<Parallel success_count="3"><A/><B/></Parallel>"#),
        ["`Parallel` is impossible: it needs 3 successes from 2 children"]
    );
    assert_eq!(
        warnings(r#"<ParallelAll max_failures="3"><A/><B/></ParallelAll>"#),
        ["`ParallelAll` has an impossible threshold: 3 failures from 2 children"]
    );
}

#[test]
fn empty_composites_are_found() {
    assert_eq!(
        warnings("<Sequence><A/><Fallback/></Sequence>"),
        ["`Fallback` is empty: it has no children"]
    );
}

#[test]
fn a_sound_tree_has_no_warning() {
    let body = r#"<Fallback><Sequence><ForceSuccess><A/></ForceSuccess><B/></Sequence><Timeout msec="5"><WaitForever/></Timeout><C/></Fallback>"#;
    assert_eq!(warnings(body), [""; 0]);
}

#[test]
fn a_misspelt_built_in_leaf_is_found() {
    assert!(warnings(r#"<Sleeep msec="100"/>"#)[0].ends_with("did you mean `Sleep`?"));
    assert!(warnings("<AlwaysSucess/>")[0].ends_with("did you mean `AlwaysSuccess`?"));
    assert_eq!(warnings("<Sweep/>"), [""; 0]);
}

#[test]
fn a_slip_in_the_name_of_a_port_is_found_by_the_model() {
    let model = r#"<Action ID="Go"><input_port name="speed"/></Action>
        <Action ID="Perform"><input_port name="action"/></Action>
        <SubTree ID="S"><input_port name="speed" default="1"/></SubTree>"#;
    let found = |node| {
        warnings(&format!(
            r#"{node}</BehaviorTree><TreeNodesModel>{model}</TreeNodesModel>
            <BehaviorTree ID="S"><Go speed="{{speed}}"/>"#
        ))
    };
    assert_eq!(found(r#"<SubTree ID="S" speed="5"/>"#), [""; 0]);
    for (node, message) in [
        (r#"<Go sped="3"/>"#, "the model of `Go` has no port `sped`"),
        (r#"<SubTree ID="S" sped="5"/>"#, "the model of `S` has no port `sped`"),
        (r#"<SubTree ID="S" autoremap="true"/>"#, "`S` has no attribute `autoremap`"),
        (r#"<Perform acton="Wave"/>"#, "`Perform` has no attribute `acton`"),
    ] {
        assert_eq!(found(node)[0], message);
    }
}
