//! Brains inside brains are drawn in place.

use std::{collections::BTreeSet, time::Duration};

use ai_bt::{
    Agent, Brain, Status, Tree, Turn, act, once, otherwise, priority, run_brain, sequence,
};
use ai_core::{Edge, EdgeKind, Form, Outline, Part, Shape, Site};
use ai_draw::{
    Figure, Lang, Point, Rect,
    diagram::{self, Diagram, Light, Live, Theme},
};
use ai_fsm::{Chart, on_success, state, when};
use ai_tools::Diary;

type Name = &'static str;

/// Three phases with a tree in each. The last tree runs a chart.
fn boss() -> Chart<Name, Name, Name> {
    let tree = |root| Tree::new(root).unwrap();
    let volley: Chart<Name, Name, Name> = Chart::new([
        state("Aiming").run("aim").go(on_success().to("Firing")),
        state("Firing").run("fire"),
    ])
    .unwrap();
    let calm = priority([once("near", act("swipe")), otherwise(act("prowl"))]);
    Chart::new([
        state("Calm").run_brain(tree(calm)).go(when("hurt").to("Angry")),
        state("Angry")
            .run_brain(tree(sequence([act("roar"), act("charge")])))
            .go(when("dying").to("Desperate")),
        state("Desperate").run_brain(tree(sequence([act("leap"), run_brain(volley)]))),
    ])
    .unwrap()
}

fn find(outline: &Outline, label: &str) -> usize {
    outline.parts.iter().position(|part| part.label == label).unwrap()
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    let corners = [Point::new(inner.x, inner.y), Point::new(inner.right(), inner.bottom())];
    corners.into_iter().all(|corner| outer.contains(corner))
}

fn texts(diagram: &Diagram) -> Vec<String> {
    let marks = diagram.picture(&Live::default(), &Theme::LIGHT).marks.into_iter();
    let text = |figure| if let Figure::Text { text, .. } = figure { Some(text) } else { None };
    marks.filter_map(|mark| text(mark.figure)).collect()
}

/// A box lies inside those of the states and the leaves that hold it, and clear of all others. A
/// transition lies inside its own chart, from its source to its target.
#[track_caller]
fn assert_tidy(outline: &Outline, aspect: f32) {
    let diagram = Diagram::new(outline, aspect, Lang::En);
    let page = Rect::new(0.0, 0.0, diagram.size().x, diagram.size().y);
    let rect = |part| diagram.site(Site::Part(part)).unwrap();
    let is_box = |part| {
        let runs = |own: &Part| own.parent == Some(part) && own.inner.is_some();
        outline.form_of(part) == Form::Chart || outline.parts.iter().any(runs)
    };
    let holds = |outer, inner| is_box(outer) && outline.ancestry(inner).any(|own| own == outer);
    for part in 0..outline.parts.len() {
        assert!(encloses(page, rect(part)), "part {part} is off the page");
        for other in 0..part {
            match holds(other, part) {
                true => assert!(encloses(rect(other), rect(part)), "{part} sticks out of {other}"),
                false => assert!(!rect(other).overlaps(rect(part)), "{part} lies on {other}"),
            }
        }
    }
    for (index, edge) in outline.edges.iter().enumerate() {
        let label = diagram.site(Site::Edge(index)).unwrap();
        let [stem, arrow] = diagram.wires(index).collect::<Vec<_>>()[..] else { panic!() };
        let is_on = |rect: Rect, at| rect.grow(0.01).contains(at) && !rect.grow(-0.5).contains(at);
        assert!(is_on(rect(edge.from), stem[0]) && is_on(label, arrow[0]), "edge {index}");
        assert!(is_on(rect(edge.to[0]), arrow[arrow.len() - 1]), "edge {index}");
        for part in 0..outline.parts.len() {
            let is_home = part != edge.from && holds(part, edge.from);
            let is_right =
                if is_home { encloses(rect(part), label) } else { !rect(part).overlaps(label) };
            assert!(is_right, "label {index} and part {part}");
        }
    }
}

#[test]
fn a_boss_with_a_tree_in_each_phase_is_drawn_whole() {
    let outline = boss().outline();
    [0.3, 1.0, 1.5, 4.0].into_iter().for_each(|aspect| assert_tidy(&outline, aspect));
    let texts = texts(&Diagram::new(&outline, 1.5, Lang::En));
    for words in ["Calm / tree", "swipe", "charge", "chart", "Firing", "success", "dying"] {
        assert!(texts.iter().any(|text| text == words), "{words}");
    }
}

#[test]
fn an_inner_tree_is_laid_out_as_it_would_be_alone() {
    let tree = Tree::new(priority([once("near", act("swipe")), otherwise(act("prowl"))])).unwrap();
    let whole = boss().outline();
    let steps_from_root = |outline: &Outline| {
        let diagram = Diagram::new(outline, 1.5, Lang::En);
        let at = |label| diagram.site(Site::Part(find(outline, label))).unwrap().center();
        ["once", "swipe", "otherwise", "prowl"].map(|label| at(label) - at("priority"))
    };
    assert_eq!(steps_from_root(&whole), steps_from_root(&tree.outline()));
}

/// A root with three children. If it is a chart, each of those leads to the next.
fn small(form: Form) -> Outline {
    let mut outline = Outline::new(form);
    let shape = if form == Form::Chart { Shape::State } else { Shape::Action };
    for parent in [None, Some(0), Some(0), Some(0)] {
        outline.parts.push(Part::new(parent, shape, "part".into(), String::new()));
    }
    let steps = (1..3).map(|from| Edge::new(from, vec![from + 1], EdgeKind::Plain));
    outline.edges.extend(steps.filter(|_| form == Form::Chart));
    outline
}

#[test]
fn any_form_fits_in_any_other_and_beside_other_brains() {
    for forms in 0..16 {
        let form = |level: usize| [Form::Tree, Form::Chart][forms >> level & 1];
        let mut outline = small(form(0));
        for level in 1..4 {
            let mut outer = small(form(level));
            outer.nest(2, outline);
            // As with invokes: two in one part, and one in a state that has children.
            outer.nest(2, small(Form::Chart));
            outer.nest(if outer.form == Form::Chart { 0 } else { 3 }, small(Form::Tree));
            outline = outer;
        }
        assert_tidy(&outline, 1.5);
    }
}

#[test]
fn a_click_finds_the_innermost_part_or_else_the_holder() {
    let outline = boss().outline();
    let diagram = Diagram::new(&outline, 1.5, Lang::En);
    let site = |label| Site::Part(find(&outline, label));
    let rect = |label| diagram.site(site(label)).unwrap();
    assert_eq!(diagram.site_at(rect("Firing").center()), Some(site("Firing")));
    let title = Point::new(rect("chart").x + 9.0, rect("chart").y + 9.0);
    assert_eq!(diagram.site_at(title), Some(site("chart")));
}

#[test]
fn a_folded_holder_hides_its_brain_and_leaves_the_others_open() {
    let outline = boss().outline();
    let fold =
        |label| Diagram::folded(&outline, &BTreeSet::from([find(&outline, label)]), 1.5, Lang::En);
    let shows = |diagram: &Diagram| {
        let parts = ["swipe", "leap", "Firing"].map(|label| Site::Part(find(&outline, label)));
        let edges = [0, 1, 2].map(Site::Edge);
        [parts, edges].map(|sites| sites.map(|site| diagram.site(site).is_some()))
    };
    assert_eq!(shows(&fold("Calm")), [[false, true, true], [true, true, true]]);
    assert_eq!(shows(&fold("chart")), [[true, true, false], [true, true, false]]);
    assert_eq!(shows(&fold("Desperate")), [[true, false, false], [true, true, false]]);
    assert_eq!(shows(&fold("priority")), [[false, true, true], [true, true, true]]);
    assert!(texts(&fold("Desperate")).contains(&"tree [+6]".into()));
}

/// The words of its cue are the conditions that hold and the actions that succeed.
struct Puppet(Name);

impl Agent for Puppet {
    type Condition = Name;
    type Action = Name;

    fn check(&self, word: &Name) -> bool {
        self.0.split(' ').any(|own| own == *word)
    }

    fn run(&mut self, action: &Name, _: &mut Turn) -> Status {
        if self.check(action) { Status::Success } else { Status::Running }
    }
}

/// The boss after a tick for each cue.
fn live_after(cues: &[Name]) -> Live {
    let boss = boss();
    let (mut state, mut diary) = (boss.spawn(), Diary::new(8));
    for (tick, cue) in (0..).zip(cues) {
        diary.begin(tick);
        let mut turn = Turn::first(Duration::from_millis(100));
        boss.tick_with(&mut state, &mut Puppet(cue), &mut turn, &mut diary).unwrap();
    }
    Live::new(&diary.recall(), &boss.active(&state).unwrap())
}

#[test]
fn the_way_to_the_running_action_is_lit_through_every_brain() {
    let (outline, live) = (boss().outline(), live_after(&["", "hurt", "dying leap aim"]));
    let light = |label| live.part(find(&outline, label));
    assert_eq!(["Desperate", "chart", "Firing"].map(light), [Some(Light::Running); 3]);
    assert_eq!(["leap", "Aiming"].map(light), [Some(Light::Succeeded); 2]);
    assert_eq!(["roar", "prowl"].map(light), [Some(Light::Halted), None]);
    assert_eq!([0, 1, 2].map(|edge| live.took(edge)), [false, true, true]);
}

#[test]
fn the_lit_branches_of_an_inner_tree_are_painted_over_its_holder() {
    let outline = boss().outline();
    let diagram = Diagram::new(&outline, 1.5, Lang::En);
    let marks = diagram.picture(&live_after(&[""]), &Theme::LIGHT).marks;
    let prowl = diagram.site(Site::Part(find(&outline, "prowl"))).unwrap();
    let end = Point::new(prowl.x, prowl.center().y);
    let branch = marks
        .iter()
        .position(|mark| matches!(&mark.figure, Figure::Line(own) if own.last() == Some(&end)))
        .unwrap();
    assert_eq!(marks[branch].stroke.unwrap().color, Theme::LIGHT.light(Light::Running));
    let covers = |rect: Rect| rect != prowl && rect.contains(end);
    let mut later = marks[branch..].iter();
    assert!(!later.any(|mark| matches!(mark.figure, Figure::Rect { rect, .. } if covers(rect))));
}

/// A tree whose second leaf runs a chart, whose first state runs a tree.
fn three_levels() -> Outline {
    let inner = Tree::new(sequence([act("aim"), act("fire")])).unwrap();
    let chart: Chart<Name, Name, Name> =
        Chart::new([state("Armed").run_brain(inner).go(on_success().to("Spent")), state("Spent")])
            .unwrap();
    Tree::new(sequence([act("leap"), run_brain(chart)])).unwrap().outline()
}

#[test]
fn in_dot_a_holder_is_a_cluster_and_only_trees_have_branches() {
    let dot = diagram::dot(&three_levels());
    let expected = r#"
  p0 [label="sequence"];
  p1 [label="leap", style=rounded];
  subgraph cluster_2 { label="chart"; style=rounded; p2 [shape=point, style=invis];
    subgraph cluster_3 { label=""; style=rounded; p3 [shape=point, style=invis];
      subgraph cluster_4 { label="Armed"; style=rounded; p4 [shape=point, style=invis];
        p6 [label="sequence"];
        p7 [label="aim", style=rounded];
        p8 [label="fire", style=rounded];
      }
      start4 [shape=point]; start4 -> p4 [lhead=cluster_4];
      p5 [label="Spent", style=rounded];
    }
  }
  p0 -> p1 [label=1];
  p0 -> p2 [label=2] [lhead=cluster_2];
  p6 -> p7 [label=1];
  p6 -> p8 [label=2];
  p4 -> p5 [label="success", ltail=cluster_4];
}
"#;
    assert!(dot.ends_with(expected), "{dot}");
}

#[test]
fn in_mermaid_a_holder_is_a_subgraph_and_only_trees_have_branches() {
    let expected = r##"flowchart LR
  p0["sequence"]
  p1("leap")
  subgraph p2 ["chart"]
    direction LR
    subgraph p3 ["#160;"]
      subgraph p4 ["Armed"]
        direction LR
        p6["sequence"]
        p7("aim")
        p8("fire")
      end
      start4(("#160;")) --> p4
      p5("Spent")
    end
  end
  p0 -->|1| p1
  p0 -->|2| p2
  p6 -->|1| p7
  p6 -->|2| p8
  p4 -->|"success"| p5
"##;
    assert_eq!(diagram::mermaid(&three_levels()), expected);
}
