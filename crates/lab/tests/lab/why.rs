//! Reasons, and folded diagrams.

use std::collections::{BTreeMap, BTreeSet};

use ai_core::{Form, Site};
use lab::{diagram::Diagram, *};

use crate::open;

/// For each skill, every list of facts that was given as its reason in a long game.
fn reasons(backend: Backend) -> BTreeMap<String, BTreeSet<String>> {
    let setup = open("house");
    let outlines = [0, 1].map(|role| setup.outline(role, backend.form()));
    let mut game = setup.start(1, backend).unwrap();
    game.watch_only(&[0, 1]);
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    for _ in 0..6_000 {
        game.step();
        for (who, outline) in outlines.iter().enumerate() {
            for reason in Reason::all(&*game, who, outline) {
                let sentence = reason.sentence("She", &setup.scene(), Lang::En);
                assert!(sentence.contains(", because "), "{sentence}");
                let own_end = format!("because {} has", reason.skill);
                assert!(!sentence.contains(&own_end), "{sentence}");
                let facts = reason
                    .facts()
                    .map(|(_, fact, holds)| format!("{}{fact}", ["!", ""][usize::from(holds)]));
                all.entry(reason.skill.clone())
                    .or_default()
                    .insert(facts.collect::<Vec<_>>().join(" "));
            }
        }
    }
    all
}

#[test]
fn every_backend_gives_the_facts_that_decided_and_no_others() {
    for &backend in Backend::ALL {
        let all = reasons(backend);
        for (skill, facts) in [
            ("Behave", "SeesElder !Starving"),
            ("Flee", "Chased"),
            ("Sulk", "Scolded"),
            ("Scold", "SeesSnacking"),
            ("Investigate", "HeardNoise"),
        ] {
            assert_eq!(all[skill], BTreeSet::from([facts.into()]), "{skill} on {backend}");
        }
        assert!(all["Complain"].iter().eq(["Starving"]));
        assert!(all["Eat"].contains("KnowsFood Hungry"), "{backend}: {:?}", all["Eat"]);
        assert!(all["Eat"].iter().all(|facts| !facts.contains("!Hungry")), "{backend}");
    }
}

#[test]
fn a_folded_state_hides_its_inside_and_keeps_its_transitions_to_the_outside() {
    let outline = open("house").outline(0, Form::Chart);
    let part = |label| outline.parts.iter().position(|part| part.label == label).unwrap();
    let edge = |to| outline.edges.iter().position(|edge| edge.to == [part(to)]).unwrap();
    let diagram = Diagram::folded(&outline, &BTreeSet::from([part("Busy")]), 1.5, Lang::En);
    let hidden = [Site::Part(part("Eating")), Site::Edge(edge("Eating"))];
    assert_eq!(hidden.map(|site| diagram.site(site)), [None, None]);
    for site in
        [Site::Part(part("Busy")), Site::Part(part("Whining")), Site::Edge(edge("Innocent"))]
    {
        assert_eq!(diagram.site_at(diagram.site(site).unwrap().center()), Some(site));
    }
}
