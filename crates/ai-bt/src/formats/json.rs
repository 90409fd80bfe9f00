//! A `bonsai_bt::Behavior` as serde writes it in JSON.

use alloc::{format, string::ToString, vec::Vec};

use ai_core::{
    limits,
    text::{Leaf, Problem, Source},
};
use bonsai_bt::Behavior;
use serde::Deserialize;

use super::{
    draft::{Draft, Spot, What},
    project::NamedTree,
};
use crate::{
    Node, act,
    bonsai::convert,
    model::{Kind, LeafNode},
    nodes::spec::Spec,
};

pub(super) fn read(source: &Source) -> Result<NamedTree, Problem> {
    let leaves = survey(source)?;
    let mut reader = serde_json::Deserializer::from_str(source.text());
    reader.disable_recursion_limit();
    let behavior =
        Behavior::<Leaf>::deserialize(&mut reader).and_then(|read| reader.end().map(|()| read));
    let behavior = behavior.map_err(|error| source.json_problem(&error))?;
    let node = convert(behavior, &mut act)
        .map_err(|bad| Problem::in_file(source.path(), bad.to_string()))?;
    let spot = Spot { file: 0, at: 0 };
    Ok(NamedTree { id: "MainTree".into(), spot, roots: alloc::vec![draft(&node, &leaves, &mut 0)] })
}

/// Checks the limits before anything recurses, and finds where each leaf is.
fn survey(source: &Source) -> Result<Vec<usize>, Problem> {
    let (mut depth, mut values, mut leaves) = (0usize, 0, Vec::new());
    let mut bytes = source.text().bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            b'"' => {
                leaves.extend(source.text()[at..].starts_with("\"Action\"").then_some(at));
                while let Some((_, inner)) = bytes.next().filter(|&(_, inner)| inner != b'"') {
                    (inner == b'\\').then(|| bytes.next());
                }
            }
            _ => {}
        }
        // A level of tree takes an object and an array.
        if depth > 2 * limits::DEPTH {
            return Err(source
                .problem(at, format!("this is nested more than {} levels deep", limits::DEPTH)));
        }
        if leaves.len() > limits::NODES || values > 8 * limits::NODES {
            return Err(
                source.problem(at, format!("this tree has more than {} nodes", limits::NODES))
            );
        }
    }
    Ok(leaves)
}

/// A composite is placed at its first leaf, since serde does not say where anything was.
fn draft(node: &Node<Leaf, Leaf>, leaves: &[usize], next: &mut usize) -> Draft {
    let spot = Spot { file: 0, at: leaves.get(*next).copied().unwrap_or(0) };
    let Spec { label, detail, .. } = node.kind.spec(node.children.len());
    let what = match node.kind.clone() {
        Kind::Leaf(LeafNode::Action(leaf)) => {
            *next += 1;
            What::Leaf { leaf, is_condition: None }
        }
        kind => What::Known(kind),
    };
    let children = node.children.iter().map(|child| draft(child, leaves, next)).collect();
    Draft {
        what,
        label,
        detail,
        name: node.name.clone(),
        children,
        spot,
        settings: Vec::new(),
        wrappers: Vec::new(),
        findings: Vec::new(),
        unsettled: None,
    }
}
