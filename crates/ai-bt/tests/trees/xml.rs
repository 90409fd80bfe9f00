//! Reading the files that BehaviorTree.CPP, Groot and bonsai write.

use std::fs;

use ai_bt::*;
use ai_core::Shape;

use crate::{assert_refused, file, read, sketch};

fn whole(text: &str) -> Source {
    Source::new("t.xml", text)
}

#[test]
fn short_and_long_forms_read_alike() {
    let short = whole(
        r#"<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence><Near/><Inverter><Go/></Inverter></Sequence></BehaviorTree>
           <TreeNodesModel><Condition ID="Near"/></TreeNodesModel></root>"#,
    );
    let long = file(
        r#"<Control ID="Sequence"><Condition ID="Near"/><Decorator ID="Inverter"><Action ID="Go"/></Decorator></Control>"#,
    );
    let tree = |source| {
        ai_bt::Tree::<Leaf, Leaf>::read(source).map(|tree| ai_bt::Brain::outline(&tree)).unwrap()
    };
    assert_eq!(tree(&short), tree(&long));
    assert_eq!(tree(&short).parts[1].shape, Shape::Condition);
}

#[test]
fn older_names_of_nodes_and_attributes_are_read() {
    for (old, meaning) in [
        ("<SequenceStar><A/></SequenceStar>", "memory sequence(A)"),
        (
            r#"<RetryUntilSuccesful num_attempts="3"><A/></RetryUntilSuccesful>"#,
            "retry(3 times, A)",
        ),
        (
            r#"<Parallel success_threshold="2" failure_threshold="2"><A/><B/><C/></Parallel>"#,
            "quorum(2 succeed or 2 fail, A, B, C)",
        ),
        (r#"<Parallel threshold="1"><A/><B/></Parallel>"#, "quorum(1 succeed or 2 fail, A, B)"),
    ] {
        assert_eq!(read(&file(old)).unwrap(), meaning);
    }
}

#[test]
fn a_raw_ampersand_or_angle_bracket_in_an_attribute_stands_for_itself() {
    assert_eq!(read(&file(r#"<Check if="A && B &amp;&amp; C"/>"#)).unwrap(), "A && B && C");
    assert_eq!(read(&file(r#"<Say text="a<b & c&#33;"/>"#)).unwrap(), "Say(text='a<b & c!')");
}

#[test]
fn the_main_tree_is_the_named_one_or_else_the_one_that_no_other_uses() {
    let trees = r#"<BehaviorTree ID="Inner"><A/></BehaviorTree><BehaviorTree ID="Outer"><Inner/></BehaviorTree>"#;
    assert_eq!(read(&whole(&format!("<root>{trees}</root>"))).unwrap(), "Inner(A)");
    assert_eq!(
        read(&whole(&format!(r#"<root main_tree_to_execute="Inner">{trees}</root>"#))).unwrap(),
        "A"
    );
    assert_refused(
        read(&whole(&format!(r#"<root main_tree_to_execute="Iner">{trees}</root>"#))),
        &["absent", "`Inner`"],
    );

    let two = whole(
        r#"<root><BehaviorTree ID="X"><A/></BehaviorTree><BehaviorTree ID="Y"><B/></BehaviorTree></root>"#,
    );
    assert_refused(read(&two), &["several trees", "main_tree_to_execute"]);
    assert_eq!(sketch(&TreeFile::parse(&two).unwrap().tree_named::<Leaf, Leaf>("Y").unwrap()), "B");
}

#[test]
fn a_groot_project_is_read_through_its_includes_each_once() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("树")).unwrap();
    for (name, text) in [
        (
            "game.btproj",
            r#"<root BTCPP_format="4" project_name="P"><include path="main.xml"/><include path=".\树\part.xml"/></root>"#,
        ),
        (
            "main.xml",
            r#"<root><include path="树/part.xml"/><BehaviorTree ID="Main"><SubTree ID="Part"/></BehaviorTree></root>"#,
        ),
        ("树/part.xml", r#"<root><BehaviorTree ID="Part"><A/></BehaviorTree></root>"#),
        ("loop.xml", r#"<root><include path="树/back.xml"/></root>"#),
        ("树/back.xml", "<root>\n<include path=\"../loop.xml\"/></root>"),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    let open = |name| read(&Source::read(dir.path().join(name)).unwrap());
    assert_eq!(open("game.btproj").unwrap(), "Part(A)");
    assert_refused(open("loop.xml"), &["back.xml:2:1", "recursive include"]);
}

#[test]
fn a_recursive_subtree_is_a_load_error() {
    let source = whole(
        "<root><BehaviorTree ID=\"A\"><SubTree ID=\"B\"/></BehaviorTree>\n<BehaviorTree ID=\"B\"><SubTree ID=\"A\"/></BehaviorTree></root>",
    );
    assert!(
        TreeFile::parse(&source)
            .unwrap_err()
            .to_string()
            .starts_with("t.xml:2:22: `A` is a recursive subtree")
    );
}

#[test]
fn what_cannot_be_run_is_drawn_and_refused_by_name_and_line() {
    for (body, name, note) in [
        (r#"<RecoveryNode retries="2"><A/></RecoveryNode>"#, "`RecoveryNode`", "(custom node)"),
        (r#"<SubTree ID="Elsewhere"/>"#, "`Elsewhere`", "(absent subtree)"),
        (r#"<Priority><Branch if="X" abort="{how}"><A/></Branch></Priority>"#, "`abort`", ""),
    ] {
        let parsed = TreeFile::parse(&file(body)).unwrap();
        assert_eq!((parsed.errors().len(), parsed.warnings().len()), (0, 1), "{body}");
        assert!(parsed.outline().parts[1].detail.contains(note), "{body}");
        assert_refused(read(&file(body)), &["t.xml:2:", name]);
    }
}

#[test]
fn a_mistake_is_refused_with_its_place_and_the_nearest_valid_name() {
    for (body, words) in [
        (
            r#"<Repeat num_cycle="2"><A/></Repeat>"#,
            &["t.xml:2:9", "did you mean `num_cycles`?"][..],
        ),
        ("<Sequnce><A/></Sequnce>", &["t.xml:2:1", "did you mean `Sequence`?"]),
        (r#"<A _skipif="x"/>"#, &["did you mean `_skipIf`?"]),
        ("<Inverter><A/><B/></Inverter>", &["takes one child, and has 2"]),
        (r#"<Sleep msec="1,5"/>"#, &["milliseconds", "`1,5`"]),
        ("<Priority><A/></Priority>", &["must be wrapped in `Once`"]),
        (r#"<Once if="X"><A/></Once>"#, &["belongs in a `Priority`"]),
        (r#"<Check if="A &"/>"#, &["cannot read `if`"]),
        ("<Sequence>Walk</Sequence>", &["holds text"]),
        ("<Sequence><A/>", &["not valid XML"]),
        (r#"<A x="1" x="2"/>"#, &["given twice"]),
        ("<A/><B/>", &["2 roots"]),
    ] {
        assert_refused(read(&file(body)), words);
    }
}

#[test]
fn a_slip_outside_the_nodes_is_refused_too() {
    let model = |body| format!("<TreeNodesModel>{body}</TreeNodesModel>");
    for (beside, word) in [
        (r#"<BehaviorTree id="U"><B/></BehaviorTree>"#.into(), "did you mean `ID`?"),
        (r#"<include path="u.xml" ros_pgk="p"/>"#.into(), "did you mean `ros_pkg`?"),
        (model(r#"<Conditon ID="A"/>"#), "did you mean `Condition`?"),
        (model(r#"<Condition Id="A"/>"#), "needs an `ID`"),
    ] {
        let tree = r#"<BehaviorTree ID="T" _description="mine"><A/></BehaviorTree>"#;
        let text = format!("<root main_tree_to_execute=\"T\">{tree}\n{beside}</root>");
        assert_refused(read(&Source::new("t.xml", &text)), &["t.xml:2:", word]);
    }
}

#[test]
fn an_unknown_attribute_of_a_port_is_only_warned_of_since_tools_add_their_own() {
    let model = r#"<TreeNodesModel><SubTree ID="U"><input_port name="p" defualt="1"/></SubTree></TreeNodesModel></root>"#;
    let source = whole(&file("<A/>").text().replace("</root>", model));
    assert_eq!(read(&source).unwrap(), "A");
    assert_eq!(
        TreeFile::parse(&source).unwrap().warnings()[0].help(),
        Some("did you mean `default`?")
    );
}

#[test]
fn utf_32_is_refused_as_an_encoding() {
    let bytes: Vec<_> =
        "\u{feff}<root/>".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    assert_eq!(Source::decode("t.xml", &bytes).unwrap_err().help(), Some("save the file as UTF-8"));
}

#[test]
fn a_skipped_run_once_lets_its_chain_go_on() {
    for (chain, cue) in [("Sequence", true), ("Fallback", false)] {
        let tree = ai_bt::Tree::<Leaf, Leaf>::read(&file(&format!(
            "<{chain}><RunOnce><A/></RunOnce><B/></{chain}>"
        )))
        .unwrap();
        let (mut mind, mut agent) = (ai_bt::Mind::new(tree), Instant(cue, Vec::new()));
        (0..2).for_each(|_| _ = mind.tick(&mut agent, crate::ms(1)));
        assert_eq!(agent.1.join(" "), "A B B");
    }
}

/// Every action ends at once, in one way.
struct Instant(bool, Vec<String>);

impl ai_bt::Agent for Instant {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, _: &Leaf) -> bool {
        self.0
    }

    fn run(&mut self, action: &Leaf, _: &mut ai_bt::Turn) -> ai_bt::Status {
        self.1.push(action.to_string());
        self.0.into()
    }
}

#[test]
fn a_games_own_leaf_may_share_a_name_with_a_built_in_node() {
    assert_eq!(
        read(&file(r#"<Sequence><Sleep/><Action ID="Cooldown"/><Sleep msec="5"/></Sequence>"#))
            .unwrap(),
        "sequence(Sleep, Cooldown, wait(5 ms))"
    );
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let clean = "<?xml version=\"1.0\"?>\n<root>\n\t<BehaviorTree ID=\"T\">  \n<吃 place=\"café\"/></BehaviorTree></root>\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{clean}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    for bytes in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
    ] {
        assert_eq!(read(&Source::decode("t.xml", &bytes).unwrap()).unwrap(), "吃(place=café)");
    }
    let latin = b"<root><BehaviorTree><Caf\xe9/></BehaviorTree></root>";
    assert!(
        Source::decode("t.xml", latin).unwrap_err().to_string().contains("save the file as UTF-8")
    );
    let declared = [b"<?xml version='1.0' encoding='ISO-8859-1'?>", &latin[..]].concat();
    assert_eq!(read(&Source::decode("t.xml", &declared).unwrap()).unwrap(), "Café");
}

#[test]
fn what_goes_beyond_the_limits_is_refused() {
    let nested = |levels| {
        file(&format!("{}<A/>{}", "<Inverter>".repeat(levels), "</Inverter>".repeat(levels)))
    };
    assert!(read(&nested(255)).is_ok());
    assert_refused(read(&nested(256)), &["256 levels"]);
    assert_refused(read(&nested(100_000)), &["256 levels"]);
    assert_refused(read(&whole(&r#"{"Invert":"#.repeat(100_000))), &["256 levels"]);

    let doubling = |n| {
        format!(
            r#"<BehaviorTree ID="T{n}"><Sequence><T{0}/><T{0}/></Sequence></BehaviorTree>"#,
            n + 1
        )
    };
    let trees: String = (0..60).map(doubling).collect();
    assert_refused(
        read(&whole(&format!(r#"<root>{trees}<BehaviorTree ID="T60"><A/></BehaviorTree></root>"#))),
        &["60000 nodes"],
    );
    assert_refused(read(&whole(r#"<!DOCTYPE root [<!ENTITY a "aaaa">]><root/>"#)), &["entities"]);
    assert!(
        Source::decode("t.xml", &vec![b' '; (16 << 20) + 1])
            .unwrap_err()
            .to_string()
            .contains("16 MiB")
    );
}

#[test]
fn subtrees_that_multiply_a_long_guard_or_attribute_are_refused_on_reading() {
    let guard = format!(r#"<Check if="{}a"/>"#, "a||".repeat(999));
    for (leaf, cause) in
        [(guard, "250000 conditions"), (format!(r#"<A x="{}"/>"#, "x".repeat(20_000)), "16 MiB")]
    {
        let uses = "<T/>".repeat(1000);
        let trees = format!(
            r#"<BehaviorTree ID="M"><Sequence>{uses}</Sequence></BehaviorTree><BehaviorTree ID="T">{leaf}</BehaviorTree>"#
        );
        assert!(
            TreeFile::parse(&whole(&format!("<root>{trees}</root>")))
                .unwrap_err()
                .message()
                .contains(cause)
        );
    }
}

fn calls(call: &str, subtree: &str) -> Source {
    file(&format!("{call}</BehaviorTree><BehaviorTree ID=\"Sub\">{subtree}"))
}

#[test]
fn a_value_given_to_a_subtree_reaches_built_in_nodes_and_guards() {
    let body = r#"<Repeat num_cycles="{n}"><Sequence><Sleep msec="{ms}"/><Check if="Low(v={n})"/></Sequence></Repeat>"#;
    let given = calls(r#"<SubTree ID="Sub" n="3" ms="200"/>"#, body);
    assert_eq!(read(&given).unwrap(), "Sub(repeat(3 times, sequence(wait(200 ms), Low(v=3))))");
    assert_eq!(TreeFile::parse(&given).unwrap().warnings(), []);
    assert_eq!(
        read(&calls(r#"<SubTree ID="Sub" n="3" ms="{x}"/>"#, body)).unwrap(),
        "Sub(ms is x, repeat(3 times, sequence(wait(ms ms), Low(v=3))))"
    );
    assert_refused(
        read(&calls(r#"<SubTree ID="Sub" n="3" ms="soon"/>"#, body)),
        &["`msec`", "`soon`"],
    );
}

#[test]
fn a_port_that_a_use_of_a_subtree_leaves_out_or_misspells_is_warned_of() {
    let warning = |source: Source| {
        TreeFile::parse(&source).unwrap().warnings().pop().map(|own| own.to_string())
    };
    let misspelt =
        warning(calls(r#"<SubTree ID="Sub" gaol="door"/>"#, r#"<Go to="{goal}"/>"#)).unwrap();
    assert!(
        misspelt.contains("never uses its port `gaol`") && misspelt.contains("`goal`?"),
        "{misspelt}"
    );

    let declared = |call, port| {
        let model = format!(
            r#"<TreeNodesModel><SubTree ID="Sub"><input_port name="goal" {port}/></SubTree></TreeNodesModel></root>"#
        );
        Source::new("t.xml", &calls(call, r#"<Go to="{goal}"/>"#).text().replace("</root>", &model))
    };
    assert!(
        warning(declared(r#"<SubTree ID="Sub"/>"#, ""))
            .unwrap()
            .contains("leaves out the port `goal`")
    );
    assert_eq!(warning(declared(r#"<SubTree ID="Sub"/>"#, r#"default="bed""#)), None);
    assert_eq!(warning(declared(r#"<SubTree ID="Sub" _autoremap="true"/>"#, "")), None);
}

#[test]
fn a_timeout_of_zero_in_a_file_is_none_and_takes_the_states_that_it_had_before() {
    let dig = || act(Leaf::new("Dig", []));
    let from_file =
        Tree::<Leaf, Leaf>::read(&file(r#"<Timeout msec="0"><Dig/></Timeout>"#)).unwrap();
    assert_eq!(from_file.model(), ai_bt::Node::new(model::Reactive::NoTimeout, [dig()]));
    let at_once = Tree::<Leaf, Leaf>::new(timeout(crate::ms(0), dig())).unwrap();
    assert_eq!(from_file.spawn(), at_once.spawn());
    assert_eq!(
        Tree::read(&Source::new("t.xml", &at_once.to_xml().unwrap())).unwrap().model(),
        at_once.model()
    );
    crate::Stage::new(crate::Node::new(model::Reactive::NoTimeout, [act("dig")]))
        .plays(&[("", "start dig"), ("", "resume dig")]);
}
