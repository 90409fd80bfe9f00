//! Layouts are tidy for any outline.

use ai_core::{EdgeKind, Form, Outline, Shape, Site, limits};
use lab::{
    AnySetup, Backend, Figure, Lang, Point, Rect,
    diagram::{self, Diagram, Light, Live, Theme},
};

use crate::outlines::{built_in, part, random, vast};

fn encloses(outer: Rect, inner: Rect) -> bool {
    let corners = [Point::new(inner.x, inner.y), Point::new(inner.right(), inner.bottom())];
    corners.into_iter().all(|corner| outer.contains(corner))
}

fn is_on_rim(rect: Rect, point: Point) -> bool {
    rect.contains(point) && !rect.grow(-0.5).contains(point)
}

fn crosses(wire: &[Point], rect: Rect) -> bool {
    wire.windows(2).any(|ends| {
        let step = ends[1] - ends[0];
        let span = Rect::around(ends[0].lerp(ends[1], 0.5), step.x.abs(), step.y.abs());
        span.overlaps(rect.grow(-0.5))
    })
}

fn assert_tidy(outline: &Outline, aspect: f32, name: &str) {
    let diagram = Diagram::new(outline, aspect, Lang::En);
    let page = Rect::new(0.0, 0.0, diagram.size().x, diagram.size().y);
    let boxes: Vec<Rect> =
        (0..outline.parts.len()).map(|at| diagram.site(Site::Part(at)).unwrap()).collect();
    let labels: Vec<Rect> =
        (0..outline.edges.len()).map(|at| diagram.site(Site::Edge(at)).unwrap()).collect();
    let is_chart = outline.form == Form::Chart;
    let holds = |outer, inner| is_chart && outline.ancestry(inner).any(|part| part == outer);
    let is_leaf = |part| !is_chart || outline.parts.iter().all(|other| other.parent != Some(part));

    for (index, &rect) in boxes.iter().enumerate() {
        assert!(encloses(page, rect), "{name}: part {index} is off the page");
        for (earlier, &other) in boxes[..index].iter().enumerate() {
            let is_right =
                if holds(earlier, index) { encloses(other, rect) } else { !other.overlaps(rect) };
            assert!(is_right, "{name}: parts {earlier} and {index}");
        }
        for &label in &labels {
            let is_inside = !is_leaf(index) && encloses(rect, label);
            assert!(is_inside || !rect.overlaps(label), "{name}: a label lies on part {index}");
        }
    }
    let leaves = (0..boxes.len()).filter(|&part| is_leaf(part)).map(|part| boxes[part]);
    let solid: Vec<Rect> = leaves.chain(labels.iter().copied()).collect();
    for (index, (edge, &label)) in outline.edges.iter().zip(&labels).enumerate() {
        assert!(
            labels[..index].iter().all(|other| !other.overlaps(label)),
            "{name}: label {index}"
        );
        let wires: Vec<_> = diagram.wires(index).collect();
        let (stem, arrows) = wires.split_at(wires.len() - edge.to.len());
        match stem {
            [stem] => assert!(is_on_rim(boxes[edge.from], stem[0]), "{name}: stem {index}"),
            _ => assert!(edge.kind == EdgeKind::Any || edge.to.is_empty(), "{name}: stem {index}"),
        }
        for (arrow, &to) in arrows.iter().zip(&edge.to) {
            let joins = is_on_rim(label, arrow[0]) && is_on_rim(boxes[to], arrow[arrow.len() - 1]);
            assert!(joins, "{name}: arrow {index}");
        }
        let is_clear = |wire: &&[Point]| solid.iter().all(|&rect| !crosses(wire, rect));
        assert!(wires.iter().all(is_clear), "{name}: a wire of edge {index} runs through a box");
    }
    // A tree's only lines are its branches. They are drawn from under their parents.
    for mark in diagram.picture(&Live::default(), &Theme::LIGHT).marks.iter().filter(|_| !is_chart)
    {
        if let Figure::Line(branch) = &mark.figure {
            let mut others = boxes.iter().filter(|rect| !rect.contains(branch[0]));
            assert!(
                others.all(|&rect| !crosses(branch, rect)),
                "{name}: a branch runs through a box"
            );
        }
    }
}

#[test]
fn nothing_collides_in_the_built_in_brains_on_any_page() {
    for outline in [Form::Chart, Form::Tree].map(built_in).as_flattened() {
        for aspect in [0.5, 1.0, 1.5, 1.7, 2.0, 4.0] {
            assert_tidy(outline, aspect, &format!("{:?} at {aspect}", outline.form));
        }
    }
}

#[test]
fn nothing_collides_in_random_brains() {
    for (form, seeds) in [(Form::Chart, 60), (Form::Tree, 300)] {
        for seed in 0..seeds {
            assert_tidy(&random(form, seed), 1.5, &format!("{form:?} {seed}"));
        }
    }
}

#[test]
fn a_chart_takes_the_shape_of_its_page() {
    let [sister, _] = built_in(Form::Chart);
    let [tall, wide] = [0.5, 3.0].map(|aspect| Diagram::new(&sister, aspect, Lang::En).size());
    assert!(tall.y > tall.x && wide.x > 2.0 * wide.y, "{tall:?}, {wide:?}");
}

/// Every shape that has tempted a layout into recursion or into comparing all pairs.
#[test]
fn the_largest_outlines_are_drawn_in_every_format() {
    let flat: fn(usize) -> usize = |_| 0;
    let deep = |index: usize| if index % (limits::DEPTH - 1) == 1 { 0 } else { index - 1 };
    for form in [Form::Tree, Form::Chart] {
        for parent_of in [flat, deep] {
            let outline = vast(form, parent_of);
            for draw in [diagram::svg, diagram::dot, diagram::mermaid] {
                let text = draw(&outline);
                assert!(text.matches("State").count() >= limits::NODES);
                assert!(text.len() < 1500 * limits::NODES, "{} bytes", text.len());
            }
        }
    }
}

#[test]
fn an_empty_or_broken_outline_is_drawn_as_far_as_it_goes() {
    for form in [Form::Tree, Form::Chart] {
        let mut outline = Outline::new(form);
        assert!(diagram::svg(&outline).ends_with("</svg>\n"));
        outline
            .parts
            .extend([part(Some(1), Shape::State, "Egg"), part(Some(9), Shape::State, "Hen")]);
        outline.edges.push(ai_core::Edge::new(0, vec![7], EdgeKind::Plain));
        for draw in [diagram::svg, diagram::dot, diagram::mermaid] {
            assert!(draw(&outline).contains("Egg") && draw(&outline).contains("Hen"));
        }
    }
}

#[test]
fn both_diagrams_show_the_meal_that_she_was_chased_from() {
    let setup = crate::open("house");
    for &backend in Backend::ALL {
        let outline = setup.outline(0, backend.form());
        let find = |skill| outline.parts.iter().position(|p| p.label == skill || p.detail == skill);
        let mut game = setup.start(0, backend).unwrap();
        game.watch();
        let mut was_chased_off = false;
        // One tick later, when the lights have to be remembered.
        while !(was_chased_off && game.decision(0).tick + 2 == game.ticks()) {
            game.step();
            let choices = game.decision(0).choices();
            was_chased_off = choices.starts_with(&["halt Eat".into(), "start Flee".into()]);
            assert!(game.ticks() < 5000, "she is never chased from a meal");
        }
        let live = Live::of(&*game, 0);
        let lights = ["Flee", "Eat", "Sulk"].map(|skill| live.part(find(skill).unwrap()));
        assert_eq!(lights, [Some(Light::Running), Some(Light::Halted), None], "{backend}");
        let taken = outline.edges.iter().enumerate().filter(|&(edge, _)| live.took(edge));
        let by_chase = taken.map(|(_, edge)| &edge.guard).any(|guard| guard == "Chased");
        assert_eq!(by_chase, backend == Backend::Fsm);
    }
}
