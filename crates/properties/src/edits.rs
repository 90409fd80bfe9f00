//! Random edits of a model. The result may be one that cannot be built.

use std::{mem, time::Duration};

use ai_bt::{Leaf, act, model as bt};
use ai_fsm::{Name, model as fsm};

use crate::{Gambler, leaf};

type Node = ai_bt::Node<Leaf, Leaf>;
type State = ai_fsm::State<Leaf, Leaf>;
type Model = fsm::Model<Leaf, Leaf>;

/// Any node of `tree`.
pub fn any_node<'a>(tree: &'a mut Node, dice: &Gambler) -> &'a mut Node {
    let ids = tree.ids();
    tree.find_mut(&ids[dice.roll(ids.len())]).expect("it is one of the tree's ids")
}

/// Any state of `chart`, or the chart itself.
pub fn any_state<'a>(chart: &'a mut Model, dice: &Gambler) -> &'a mut State {
    let ids = chart.ids();
    chart.state_mut(&ids[dice.roll(ids.len())]).expect("it is one of the chart's ids")
}

fn take_any<T>(all: &mut Vec<T>, dice: &Gambler) -> Option<T> {
    (!all.is_empty()).then(|| all.remove(dice.roll(all.len())))
}

fn put_anywhere<T>(all: &mut Vec<T>, new: Option<T>, dice: &Gambler) {
    let at = dice.roll(all.len() + 1);
    all.splice(at..at, new);
}

/// Adds, removes, replaces, moves, wraps, unwraps, names or changes one node. New parts come from
/// `spare`, and their actions are called after `tag`, so that no two leaves have one action.
pub fn edit_tree(tree: &mut Node, spare: &Node, tag: &str, dice: &Gambler) {
    let spare = any_node(&mut spare.clone(), dice).clone();
    let mut spare = spare.map(|own| own, |own| leaf(format!("{own}{tag}")));
    let node = any_node(tree, dice);
    match dice.roll(9) {
        0 => put_anywhere(&mut node.children, Some(spare), dice),
        1 => _ = take_any(&mut node.children, dice),
        2 => *node = spare,
        3 => {
            let child = take_any(&mut node.children, dice);
            put_anywhere(&mut node.children, child, dice);
        }
        4 => {
            let child = take_any(&mut node.children, dice);
            put_anywhere(&mut any_node(tree, dice).children, child, dice);
        }
        5 => {
            mem::swap(node, &mut spare);
            *any_node(node, dice) = spare;
        }
        6 => *node = take_any(&mut node.children, dice).unwrap_or(act(leaf(tag))),
        7 => node.name = format!("N{}", dice.roll(3)),
        _ => {
            node.kind = match node.kind {
                bt::Kind::Leaf(bt::LeafNode::Wait(time)) => bt::LeafNode::Wait(time / 2).into(),
                _ => spare.kind.clone(),
            }
        }
    }
}

/// Adds, removes, moves, wraps, renames or changes one state. A new state is made by `make` and
/// called `tag`, and so is a new action. Transitions to a state that is gone go with it.
pub fn edit_chart(chart: &mut Model, make: fn(Name) -> State, tag: &str, dice: &Gambler) {
    let (state, mut renamed) = (any_state(chart, dice), None);
    match dice.roll(10) {
        0 => put_anywhere(&mut state.children, Some(make(tag.into())), dice),
        1 => _ = take_any(&mut state.children, dice),
        2 => {
            let child = take_any(&mut state.children, dice);
            put_anywhere(&mut any_state(chart, dice).children, child, dice);
        }
        3 => state.children = vec![make(tag.into()).children(mem::take(&mut state.children))],
        4 => renamed = state.id.replace(tag.into()),
        5 => state.action = (dice.roll(4) > 0).then(|| leaf(tag)),
        6 => _ = take_any(&mut state.transitions, dice),
        7 => state.transitions.push(ai_fsm::after(Duration::from_millis(120))),
        8 => (chart.stack_depth, chart.queue_size) = (Some(dice.roll(3)), Some(dice.roll(3))),
        _ => {
            state.kind = match state.kind {
                fsm::Kind::Plain => fsm::Kind::Parallel,
                fsm::Kind::History { deep } => fsm::Kind::History { deep: !deep },
                _ => fsm::Kind::Plain,
            }
        }
    }
    let names: Vec<_> = chart.states().filter_map(|state| state.id.clone()).collect();
    let follow = |targets: &mut Vec<Name>| {
        targets
            .iter_mut()
            .filter(|own| Some(&**own) == renamed.as_ref())
            .for_each(|own| *own = tag.into());
        targets.iter().all(|own| names.contains(own))
    };
    for id in chart.ids() {
        let state = chart.state_mut(&id).expect("it is one of the chart's ids");
        state.transitions.retain_mut(|own| follow(&mut own.targets));
        if !follow(&mut state.initial) {
            state.initial.clear();
        }
    }
}
