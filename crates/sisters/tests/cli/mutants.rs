//! Can the proof fail? Each guard, target and child order of each built-in brain is changed in turn.

use ai_core::{
    text::{Source, format::Element},
    verify::{Verdict, Verifier},
};
use lab::{AnySetup, Backend, BrainFile, Script, TraceLine, UntypedBrain};

/// Every way of changing one thing at or below `element`. `states` are the possible targets.
fn mutants(element: &Element, states: &[String]) -> Vec<Element> {
    let mut all = Vec::new();
    for (index, attribute) in element.attributes.iter().enumerate() {
        let values = match attribute.key.as_str() {
            "if" | "cond" => vec![format!("!({})", attribute.value), "false".into(), "true".into()],
            "target" => {
                let own = states.iter().position(|state| *state == attribute.value).unwrap_or(0);
                [1, states.len() - 1].map(|step| states[(own + step) % states.len()].clone()).into()
            }
            _ => Vec::new(),
        };
        for value in values {
            all.push_mut(element.clone()).attributes[index].value = value;
        }
    }
    let is_root = element.tag == "root";
    for (index, child) in
        element.children.iter().enumerate().filter(|(_, child)| child.tag != "TreeNodesModel")
    {
        if index > 0 && !is_root {
            all.push_mut(element.clone()).children.swap(index - 1, index);
        }
        for mutant in mutants(child, states) {
            all.push_mut(element.clone()).children[index] = mutant;
        }
    }
    all
}

fn ids(element: &Element) -> Vec<String> {
    element
        .get("id")
        .map(String::from)
        .into_iter()
        .chain(element.children.iter().flat_map(ids))
        .collect()
}

fn as_source(mut root: Element) -> Source {
    if root.tag == "scxml" {
        root = root.with("xmlns:game", "urn:sisters:game");
    }
    Source::new("mutant", &root.to_document())
}

fn untyped(source: &Source) -> Option<UntypedBrain> {
    BrainFile::parse(source).and_then(|file| file.untyped(&[])).ok()
}

/// The hashes of a few games, in which somebody also presses keys.
fn hashes(setup: &dyn AnySetup, backend: Backend) -> [u64; 2] {
    [0, 1].map(|seed| {
        let mut game = setup.start(seed, backend).unwrap();
        for tick in 0..1200 {
            if tick % 150 == 149 {
                game.input(game.random_input(ai_core::engine::mix(seed << 32 | tick)));
            }
            game.step();
        }
        game.hash()
    })
}

/// What the agent can tell of a step.
fn seen(line: TraceLine) -> (Vec<String>, Vec<String>, Vec<String>) {
    let is_check = |call: &String| call.starts_with("check ");
    let calls = line.calls.into_iter().chain(line.parameters).filter(|call| !is_check(call));
    let mut halted = line.halted;
    halted.sort();
    (calls.collect(), halted, line.performed)
}

#[test]
fn every_mutant_that_a_game_tells_apart_is_caught_and_every_counterexample_replays() {
    let (mut total, mut by_game, mut by_proof) = (0, 0, 0);
    for scene in [lab::scenes(), lessons::scenes()].concat() {
        let setup = scene.open(None).unwrap();
        let expected = hashes(&*setup, Backend::BtCompiled);
        let verifier = Verifier::default().tick_length(scene.tick).with_effects();
        for (index, role) in scene.roles.iter().enumerate() {
            let [tree, chart] = scene.brain_files(index).unwrap();
            for (source, other, backend) in
                [(&tree, &chart, Backend::BtCompiled), (&chart, &tree, Backend::Fsm)]
            {
                let (root, other) = (Element::parse(source).unwrap(), untyped(other).unwrap());
                for source in mutants(&root, &ids(&root)).into_iter().map(as_source) {
                    // Some changes make a file that is refused, such as an interrupt with its branch second.
                    let Some(mutant) = untyped(&source) else { continue };
                    let differs =
                        hashes(&*setup.with_brain(role.term.id, &source).unwrap(), backend)
                            != expected;
                    (total, by_game) = (total + 1, by_game + usize::from(differs));
                    let verdict = mutant.verify(&other, &verifier).unwrap();
                    let Verdict::Different(difference) = verdict else {
                        assert!(verdict.is_equal() && !differs, "{verdict}:\n{}", source.text());
                        continue;
                    };
                    by_proof += 1;
                    let script = Script::of_difference(&difference, scene.tick, [&mutant, &other]);
                    let [left, right] = [&mutant, &other].map(|brain| {
                        let lines: Vec<_> = brain.trace(&script).map(seen).collect();
                        lines[lines.len() - difference.steps.len()..].to_vec()
                    });
                    let first = left.iter().zip(&right).position(|(left, right)| left != right);
                    assert_eq!(first, Some(difference.steps.len() - 1), "{}", source.text());
                }
            }
        }
    }
    println!("{total} mutants: {by_game} told apart by a game, {by_proof} by the proof");
    assert!(by_game > total / 3 && by_proof > by_game, "{total} {by_game} {by_proof}");
}
