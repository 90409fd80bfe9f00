//! Attributes as the parameters of a game's own enums.

use ai_bt::*;
use serde::{Deserialize, Serialize};

use crate::{assert_refused, file, sketch};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Sense {
    Awake,
    Below { level: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Gait {
    Walk,
    Run { boost: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Aim {
    x: i32,
    y: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Deed {
    Sleep,
    Hit(f32),
    Jump(i8, i8),
    Look(Aim),
    Move(Gait),
    Say { text: String, loud: bool, times: Option<u32> },
    Patrol { points: Vec<u16>, gait: Gait, aim: Aim },
    Go { to: Port<u32> },
}

fn typed(source: &Source) -> Result<String, String> {
    Tree::<Sense, Deed>::read(source)
        .map(|tree| sketch(&tree))
        .map_err(|problem| problem.to_string())
}

#[test]
fn attributes_become_fields_and_the_enums_say_which_leaves_are_conditions() {
    for (body, leaf) in [
        (r#"<Below level=" 20 "/>"#, "Below { level: 20 }"),
        (r#"<Check if="Awake && !Below(level=5)"/>"#, "Awake && !Below { level: 5 }"),
        (r#"<Hit value="0.1"/>"#, "Hit(0.1)"),
        (
            r#"<Say text="7" loud="True" times=""/>"#,
            r#"Say { text: "7", loud: true, times: None }"#,
        ),
        (
            r#"<Patrol points="1;2" gait="Walk" aim="3;4"/>"#,
            "Patrol { points: [1, 2], gait: Walk, aim: Aim { x: 3, y: 4 } }",
        ),
        (r#"<Look x="1" y="-2"/>"#, "Look(Aim { x: 1, y: -2 })"),
    ] {
        assert_eq!(typed(&file(body)).unwrap(), leaf);
    }
}

#[test]
fn every_shape_of_variant_is_written_and_read_back() {
    let (gait, aim) = (Gait::Run { boost: 0.1 }, Aim { x: 1, y: 2 });
    for deed in [
        Deed::Sleep,
        Deed::Hit(0.1),
        Deed::Jump(-1, 2),
        Deed::Look(aim.clone()),
        Deed::Move(Gait::Walk),
        Deed::Move(gait.clone()),
        Deed::Say { text: "it's <\"a\">\n& \\ b".into(), loud: false, times: Some(2) },
        Deed::Patrol { points: vec![], gait, aim },
        Deed::Go { to: Port::Value(4) },
        Deed::Go { to: Port::Key("home".into()) },
    ] {
        let root = sequence([check(Sense::Below { level: 3 }), act(deed.clone()), perform(deed)]);
        let tree = Tree::<Sense, Deed>::new(root).unwrap();
        assert_eq!(typed(&Source::new("t.xml", &tree.to_xml().unwrap())), Ok(sketch(&tree)));
    }
}

#[test]
fn a_leaf_that_does_not_fit_is_refused_with_the_nearest_name() {
    for (body, words) in [
        ("<Awak/>", &["t.xml:2:1", "no condition or action `Awak`", "did you mean `Awake`?"][..]),
        (r#"<Action ID="Hitt"/>"#, &["no action `Hitt`", "`Hit`"]),
        (r#"<Below levle="1"/>"#, &["parameter `levle`", "did you mean `level`?"]),
        (r#"<Awake fully="1"/>"#, &["parameter `fully`"]),
        ("<Below/>", &["`level` is missing"]),
        (r#"<Below level="300"/>"#, &["parameter `level`", "300"]),
        (r#"<Below level="{limit}"/>"#, &["blackboard key", "`Port`"]),
        (r#"<Move value="Wakl"/>"#, &["did you mean `Walk`?"]),
    ] {
        assert_refused(typed(&file(body)), words);
    }
}

/// What `{goal}` means inside a subtree, when the main tree calls a middle one like this.
fn key(format: &str, outer: &str, middle: &str) -> String {
    let text = format!(
        r#"<root {format}><BehaviorTree ID="Main">{outer}</BehaviorTree><BehaviorTree ID="Mid">{middle}</BehaviorTree>
           <BehaviorTree ID="In"><Go to="{{goal}}"/></BehaviorTree></root>"#
    );
    let file = TreeFile::parse(&Source::new("t.xml", &text)).unwrap();
    file.tree_named::<Sense, Deed>("Main").unwrap().outline().parts.pop().unwrap().label
}

#[test]
fn a_key_reaches_the_game_resolved_through_subtree_remapping() {
    let four = r#"BTCPP_format="4""#;
    let inner = r#"<SubTree ID="In" goal="{target}"/>"#;
    for (format, outer, middle, to) in [
        (four, r#"<SubTree ID="Mid" target="{home}"/>"#, inner, r#"Key("home")"#),
        (four, r#"<SubTree ID="Mid" target="7"/>"#, inner, "Value(7)"),
        (four, r#"<SubTree ID="Mid" _autoremap="true"/>"#, inner, r#"Key("target")"#),
        (four, r#"<SubTree ID="Mid" target="{=}"/>"#, inner, r#"Key("target")"#),
        (four, r#"<SubTree ID="Mid"/>"#, inner, r#"Key("Mid#1/target")"#),
        (four, r#"<SubTree ID="Mid"/>"#, r#"<SubTree ID="In" goal="{@home}"/>"#, r#"Key("home")"#),
        (
            "",
            r#"<SubTree ID="Mid" target="home"/>"#,
            r#"<SubTree ID="In" goal="target"/>"#,
            r#"Key("home")"#,
        ),
        (
            "",
            r#"<SubTree ID="Mid" __shared_blackboard="true"/>"#,
            r#"<In><remap internal="goal" external="t"/></In>"#,
            r#"Key("t")"#,
        ),
        (
            "",
            r#"<SubTreePlus ID="Mid" target="7"/>"#,
            r#"<SubTreePlus ID="In" goal="{target}"/>"#,
            "Value(7)",
        ),
    ] {
        assert_eq!(key(format, outer, middle), format!("Go {{ to: {to} }}"), "{outer}");
    }
}

#[test]
fn bonsais_json_is_read_with_the_same_enums() {
    use bonsai_bt::Behavior::*;
    let behavior = Sequence(vec![
        Action(Deed::Hit(0.1)),
        Wait(0.5),
        Invert(Box::new(Action(Deed::Look(Aim { x: 1, y: 2 })))),
    ]);
    let json = serde_json::to_string_pretty(&behavior).unwrap();
    let json = |text: &str| typed(&Source::new("t.json", &json.replace("Look", text)));
    assert_eq!(
        json("Look").unwrap(),
        "sequence(Hit(0.1), wait(500 ms), invert(Look(Aim { x: 1, y: 2 })))"
    );
    assert_refused(json("Lok"), &["t.json:13:", "did you mean `Look`?"]);
    assert_refused(
        typed(&Source::new("t.json", r#"{"Sequnce": []}"#)),
        &["t.json:1:", "did you mean `Sequence`?"],
    );
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Odd {
    Shoot {
        #[serde(default = "three")]
        ammo: Option<u8>,
    },
    Reach(f64),
    Go(Port<String>),
    Play {
        #[serde(default)]
        name: String,
    },
}

fn three() -> Option<u8> {
    Some(3)
}

#[test]
fn a_leaf_is_written_exactly_or_not_at_all() {
    let write = |odd| Tree::<Sense, Odd>::new(act(odd)).unwrap().to_xml();
    assert!(write(Odd::Reach(0.45175395145262565)).unwrap().contains("0.45175395145262565"));
    for (odd, cause) in [
        (Odd::Shoot { ammo: None }, "would be read as `Shoot { ammo: Some(3) }`"),
        (Odd::Reach(f64::INFINITY), "cannot be read"),
        (Odd::Go(Port::Value("{key}".into())), "would be read as"),
    ] {
        assert!(write(odd).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_field_called_name_gets_the_name_of_its_node() {
    let body = r#"<Sequence><Play name="wave"/><Shoot name="fire"/></Sequence>"#;
    let parts = Tree::<Sense, Odd>::read(&file(body)).unwrap().outline().parts;
    assert_eq!(parts[1].label, r#"Play { name: "wave" }"#);
    assert_eq!(parts[2].label, "Shoot { ammo: Some(3) }");
}
