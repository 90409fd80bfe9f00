//! A tree as data.

use ai_bt::{model::*, *};

use crate::{Node, Stage, ms};

fn ids(model: &Node) -> Vec<String> {
    model.ids().iter().map(Id::to_string).collect()
}

#[test]
fn an_id_is_a_name_or_a_place_under_the_nearest_name_and_survives_edits_elsewhere() {
    let walk = || subtree("walk", sequence([act("a"), act("b").named("x/0")]));
    let mut model = sequence([act("first"), walk(), walk()]);
    let expected = [
        "/",
        "/0",
        "walk",
        "walk/0",
        "walk/0/0",
        r"x\/0",
        "walk#2",
        "walk#2/0",
        "walk#2/0/0",
        r"x\/0#2",
    ];
    assert_eq!(ids(&model), expected);
    model.children.insert(1, invert(act("new")));
    assert_eq!(ids(&model)[4..], expected[2..]);
    assert_eq!(model.find_mut(&"walk#2/0/0".into()), Some(&mut act("a")));
    assert_eq!(model.find_mut(&"walk/7".into()), None);
}

#[test]
fn a_child_added_to_a_parallel_node_has_to_succeed_too() {
    let mut model = Stage::new(parallel([act("a")])).tree.model();
    model.children.push(act("b"));
    Stage::new(model).plays(&[("+a", "start a, start b"), ("+b", "resume b, Success")]);
}

#[test]
fn an_edit_that_leaves_no_tree_is_an_error_when_it_is_built() {
    let refusal = |model: Node| Tree::new(model.named("here")).unwrap_err().to_string();
    assert_eq!(
        refusal(Node::new(Decorator::Invert, [])),
        "in node `here`: `invert` takes one child, and has 0"
    );
    assert!(
        refusal(Node::new(LeafNode::Wait(ms(1)), [idle()]))
            .ends_with("takes no children, and has 1")
    );
    assert!(
        refusal(Node::new(Guarded::Priority, [act("a")])).contains("`a` must be wrapped in `Once`")
    );
    assert!(refusal(Node::new(Reactive::Interrupt, [idle(), idle()])).contains("must be wrapped"));
    assert!(
        refusal(sequence([Node::new(Pick::Weight(2), [idle()])]))
            .contains("belongs in a `WeightedFallback`")
    );
}

#[test]
fn the_deepest_tree_and_guard_go_through_json_and_a_broken_list_is_refused() {
    let guard = (0..200).fold(is(0), |guard, own| !(guard & is(own)));
    let model = (1..limits::DEPTH).fold(check::<u8, u8>(guard), |child, _| invert(child));
    let json = serde_json::to_string(&Tree::new(model.clone()).unwrap().model()).unwrap();
    let read = |json: &str| {
        serde_json::from_str::<ai_bt::Node<u8, u8>>(json).map_err(|error| error.to_string())
    };
    assert_eq!(read(&json), Ok(model));
    for (old, new) in [(r#""depth":3,"#, r#""depth":9,"#), (r#""depth":3,"#, r#""depth":0,"#)] {
        assert!(read(&json.replace(old, new)).unwrap_err().contains("not those of one tree"));
    }
    assert!(
        read(&json.replace(r#"{"all":2}"#, r#"{"all":3}"#)).unwrap_err().contains("not one guard")
    );
    assert!(read("[]").is_err());
}

#[cfg(feature = "sisters")]
#[test]
fn bonsais_own_composites_decide_all_of_the_sisters_but_one_interrupt() {
    let hooked = |tree: Tree<_, _>| {
        let (outline, bonsai) = (tree.outline(), Bonsai::new(tree).unwrap());
        bonsai.hooked_nodes().map(|node| outline.parts[node].label.clone()).collect::<Vec<_>>()
    };
    assert_eq!(hooked(sisters::elder()), [""; 0]);
    assert_eq!(hooked(sisters::sister()), ["interrupt"]);
}
