//! What each change does to the text of a file.

#![cfg(feature = "edit")]

use std::path::Path;

use ai_core::{Form, Shape, Site};
use ai_tools::edit::{Change, Document, Id, NodeType, Palette, Place, Report, words};

const TREE: &str = "<?xml version='1.0'?>
<!-- A guard. -->
<root BTCPP_format='4'>
\t<BehaviorTree ID='Guard'>
\t\t<Priority _at='3,4'>
\t\t\t<!-- First things first. -->
\t\t\t<Once if='Sees'><Chase speed='2'/></Once>
\t\t\t<Otherwise>
\t\t\t\t<Sequence>
\t\t\t\t\t<Walk/> <!-- slowly -->
\t\t\t\t\t<Look/>
\t\t\t\t</Sequence>
\t\t\t</Otherwise>
\t\t</Priority>
\t</BehaviorTree>
</root>
";

const CHART: &str = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:g="urn:sisters:game" xmlns:qt="urn:qt" initial="Idle">
  <state id="Idle" g:run="Walk">
    <qt:editorinfo geometry="1;2;3;4"/>
    <transition event="noise" target="Alert"/>
  </state>
  <state id="Alert" initial="Look">
    <transition event="done.state.Alert" cond="!In('Idle')" target="Idle"/>
    <state id="Look"/>
  </state>
</scxml>
"#;

struct File(Document, &'static str);

impl File {
    fn of(text: &'static str) -> Self {
        Self(Document::open(Path::new("brain"), text.as_bytes()).unwrap(), text)
    }

    fn palette(&self) -> Palette {
        Palette::new(&self.0, &[], None)
    }

    fn part(&self, label: &str) -> Id {
        let drawing = self.0.drawing(self.0.pages()[0].0, &self.palette());
        let place = drawing.outline.parts.iter().position(|own| own.label == label);
        drawing.id(Site::Part(place.expect(label))).unwrap()
    }

    fn node(&self, id: &str) -> NodeType {
        self.palette().entries().find(|own| own.0.id == id).expect(id).0.clone()
    }

    /// Makes the change, and gives the lines that have gone and come. Then it undoes it.
    fn diff(&mut self, change: Change) -> String {
        self.0.apply(&change, &self.palette()).unwrap();
        let text = self.0.text();
        let (mut old, mut new): (Vec<_>, Vec<_>) = (self.1.lines().collect(), Vec::new());
        for line in text.lines() {
            match old.iter().position(|own| *own == line) {
                Some(place) => _ = old.remove(place),
                None => new.push(line),
            }
        }
        assert!(self.0.undo());
        assert_eq!(self.0.bytes().unwrap(), self.1.as_bytes());
        let signed = old.iter().map(|own| ('-', own)).chain(new.iter().map(|own| ('+', own)));
        signed.map(|(sign, line)| format!("{sign}{}", line.trim())).collect::<Vec<_>>().join("\n")
    }
}

#[test]
fn one_edit_of_a_tree_is_a_small_diff_in_the_style_of_the_file() {
    let mut file = File::of(TREE);
    let [once, chase, walk, look] = ["Once", "Chase", "Walk", "Look"].map(|own| file.part(own));
    let set = Change::Set(chase, "speed".into(), Some("it's <3".into()));
    assert_eq!(
        file.diff(set),
        "-<Once if='Sees'><Chase speed='2'/></Once>\n+<Once if='Sees'><Chase speed='it&apos;s &lt;3'/></Once>"
    );
    assert_eq!(file.diff(Change::Add(file.node("Walk"), Place::After(look))), "+<Walk/>");
    assert_eq!(file.diff(Change::Delete(vec![look])), "-<Look/>");
    assert_eq!(file.diff(Change::Move(vec![walk], Place::After(look))), "");
    assert_eq!(
        file.diff(Change::ToggleDisabled(vec![look])),
        "-<Look/>\n+<!--disabled: <Look/> -->"
    );
    assert_eq!(
        file.diff(Change::Add(file.node("Look"), Place::Before(once))),
        "+<During if=\"true\">\n+<Look/>\n+</During>"
    );
}

#[test]
fn a_comment_moves_with_its_node() {
    let mut file = File::of(TREE);
    let change = Change::Move(vec![file.part("Walk")], Place::After(file.part("Look")));
    file.0.apply(&change, &file.palette()).unwrap();
    assert!(file.0.text().contains("<Look/>\n\t\t\t\t\t<Walk/> <!-- slowly -->\n"));
}

#[test]
fn a_subtree_does_what_its_nodes_did() {
    let mut file = File::of(TREE);
    let before = file.0.source();
    file.0
        .apply(&Change::MakeSubtree(vec![file.part("Walk"), file.part("Look")]), &file.palette())
        .unwrap();
    assert_eq!(file.0.pages().iter().map(|own| &own.1).collect::<Vec<_>>(), ["Guard", "Subtree"]);
    let [old, new] = ai_tools::UntypedBrain::pair([&before, &file.0.source()]).unwrap();
    assert!(old.verify(&new, &Default::default()).unwrap().is_equal());

    let rename = Change::Set(file.0.pages()[1].0, "ID".into(), Some("Rounds".into()));
    file.0.apply(&rename, &file.palette()).unwrap();
    assert_eq!(
        (file.0.text().matches("\"Rounds\"").count(), file.0.text().contains("Subtree\"")),
        (2, false)
    );
}

#[test]
fn renaming_a_state_follows_every_reference() {
    let mut file = File::of(CHART);
    for (old, new) in [("Idle", "Calm"), ("Alert", "Wary"), ("Look", "Peer")] {
        file.0
            .apply(&Change::Set(file.part(old), "id".into(), Some(new.into())), &file.palette())
            .unwrap();
    }
    assert_eq!(
        file.0.text(),
        CHART.replace("Idle", "Calm").replace("Alert", "Wary").replace("Look", "Peer")
    );
    let taken = Change::Set(file.part("Calm"), "id".into(), Some("Wary".into()));
    assert_eq!(file.0.apply(&taken, &file.palette()), Err(words::NAME_IS_TAKEN));
}

#[test]
fn one_edit_of_a_chart_is_a_small_diff_with_the_files_own_prefix() {
    let mut file = File::of(CHART);
    let [idle, alert, look] = ["Idle", "Alert", "Look"].map(|own| file.part(own));
    assert_eq!(
        file.diff(Change::Connect(idle, look)),
        r#"+<transition cond="false" target="Look"/>"#
    );
    assert_eq!(
        file.diff(Change::Add(file.node("Walk"), Place::After(look))),
        r#"+<state id="Walk" g:run="Walk"/>"#
    );
    assert_eq!(
        file.diff(Change::AddContent(alert, Some("onentry"), "game:perform")),
        "+<onentry>\n+<g:perform action=\"Action\"/>\n+</onentry>"
    );
    let gone = file.diff(Change::Delete(vec![alert]));
    assert!(
        gone.contains(r#"-<transition event="noise" target="Alert"/>"#) && !gone.contains('+'),
        "{gone}"
    );
    let moved = file.diff(Change::Move(vec![look], Place::Into(idle)));
    assert_eq!(moved, "-<state id=\"Alert\" initial=\"Look\">\n+<state id=\"Alert\">");
}

#[test]
fn a_rule_is_added_to_the_root_and_follows_a_renamed_state() {
    let mut tree = File::of(TREE);
    let page = tree.0.pages()[0].0;
    assert_eq!(tree.diff(Change::AddContent(page, None, "Assume")), r#"+<Assume that="true"/>"#);

    let mut chart = File::of(CHART);
    let (page, look, palette) = (chart.0.pages()[0].0, chart.part("Look"), chart.palette());
    let rule = chart.0.apply(&Change::AddContent(page, None, "game:rule"), &palette).unwrap()[0];
    for (id, key, text) in [(rule, "that", "possibly In('Look')"), (look, "id", "Peer")] {
        chart.0.apply(&Change::Set(id, key.into(), Some(text.into())), &palette).unwrap();
    }
    assert!(
        chart.0.text().contains(r#"<g:rule that="possibly In('Peer')"/>"#),
        "{}",
        chart.0.text()
    );
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let text = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<scxml>\r\n<state id='Caf\u{e9}'/>\r\n\n</scxml>";
    let latin: fn(&str) -> Vec<u8> = |text| text.chars().map(|sign| sign as u8).collect();
    let marked: fn(&str) -> Vec<u8> = |text| format!("\u{feff}{text}").into();
    let wide: fn(&str) -> Vec<u8> =
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for encode in [latin, marked, wide] {
        let mut file = File(Document::open(Path::new("chart"), &encode(text)).unwrap(), "");
        assert_eq!(file.0.bytes().unwrap(), encode(text));
        let rename = Change::Set(file.part("Caf\u{e9}"), "id".into(), Some("Th\u{e9}".into()));
        file.0.apply(&rename, &file.palette()).unwrap();
        assert_eq!(file.0.bytes().unwrap(), encode(&text.replace("Caf", "Th")));
    }
}

#[test]
fn every_built_in_node_has_help_and_begins_with_values_that_can_be_read() {
    // These two name something else, which has to be there.
    for node in
        NodeType::built_in().filter(|own| !["RunBrain", "ResetNode"].contains(&own.id.as_str()))
    {
        let mut file = File(Document::empty(Path::new("tree.xml"), Form::Tree), "");
        let add = |file: &mut File, node: NodeType, parent| {
            file.0.apply(&Change::Add(node, Place::Into(parent)), &file.palette()).unwrap();
        };
        let home = match node.role {
            Some("During") => "Priority",
            Some("Weight") => "WeightedFallback",
            Some(_) => "UtilityFallback",
            None => "Sequence",
        };
        let (home, root) = (file.node(home), file.0.pages()[0].0);
        add(&mut file, home.clone(), root);
        let parent = file.part(&home.id);
        let new =
            file.0.apply(&Change::Add(node.clone(), Place::Into(parent)), &file.palette()).unwrap()
                [0];
        for _ in 0..(*node.children.start()).max(1).min(*node.children.end()) {
            add(&mut file, NodeType::new("Leaf", Shape::Action, 0..=0), new);
        }
        let report = Report::of(&file.0.source());
        assert!(
            node.help.is_some() && report.can_run(),
            "{}\n{:?}",
            file.0.text(),
            report.findings
        );
    }
}

#[test]
fn completion_finishes_the_word_at_the_cursor() {
    let palette = File::of(TREE).palette();
    let found = palette.complete(&ai_core::text::format::Type::Guard, "!se && Far", 3..3);
    assert_eq!((found[0].text.as_str(), found[0].cursor), ("!Sees && Far", 5));
}

#[test]
fn a_chart_goes_on_doing_what_it_did_when_states_are_unwrapped_reordered_or_disabled() {
    const NESTED: &str = "<scxml>\n<state id='Fight'>\n<transition event='won' target='Rest'/>\n<state id='Hit'/>\n<state id='Duck'/>\n</state>\n<state id='Rest'><onentry/><state id='Sit'/></state>\n</scxml>";
    let mut file = File::of(NESTED);
    let [fight, rest] = ["Fight", "Rest"].map(|own| file.part(own));
    assert_eq!(
        file.diff(Change::Move(vec![fight], Place::After(rest))),
        "-<scxml>\n+<scxml initial=\"Fight\">"
    );
    assert!(
        file.diff(Change::ToggleDisabled(vec![rest]))
            .contains("+<!--disabled: <transition event='won'")
    );
    assert_eq!(file.0.apply(&Change::Unwrap(rest), &file.palette()), Err(words::HAS_ITS_OWN_WORK));
    file.0.apply(&Change::Unwrap(fight), &file.palette()).unwrap();
    assert_eq!(file.0.text().matches("<transition event='won' target='Rest'/>").count(), 2);
}

#[test]
fn renaming_a_variable_follows_its_uses_and_nothing_else() {
    const DATA: &str = r#"<scxml xmlns:game="urn:sisters:game"><datamodel><data id="HP" expr="3"/></datamodel>
<state id="hp" game:run="Heal(by={HP})"><onentry><assign location="HP" expr="HP+hp2"/><script>HP = HP.max</script></onentry>
<transition cond="!HP || In('hp') || _event.data.hp == 'a hp'" target="hp"/></state></scxml>"#;
    let mut file = File::of(DATA.replace("HP", "hp").leak());
    let form = file.0.form_of(file.0.pages()[0].0, &file.palette());
    let name = form.iter().flat_map(|own| &own.fields).next().unwrap();
    file.0.apply(&name.set_to("life"), &file.palette()).unwrap();
    assert_eq!(file.0.text(), DATA.replace("HP", "life"));
}
