//! Random trees.

use ai_bt::{model::*, *};
use proptest::{collection::vec, option, prelude::*, sample::select, strategy::Union};

use crate::{conditions, data, guards, leaf, numbered, times};

type Node = ai_bt::Node<Leaf, Leaf>;
type Kind = model::Kind<Leaf, Leaf>;

/// The models of trees that can be built, with every kind of node. No two leaves have one action.
pub fn trees() -> impl Strategy<Value = Node> {
    // A tree without data has a tick of its own, and one node can keep a tree off bonsai's runtime.
    prop_oneof![2 => trees_with(0, 0), 1 => trees_with(1, 0), 2 => trees_with(1, 1)]
}

/// `data` is 1 to have variables, and `native` is 1 to have what only the compiled runner can run.
fn trees_with(data: u32, native: u32) -> impl Strategy<Value = Node> {
    let plain = prop_oneof![
        8 => Just(act(leaf("A"))),
        2 => guards().prop_map(check),
        1 => times().prop_map(wait),
        1 => select(vec![succeed(), fail(), idle(), perform(leaf("P"))]),
    ];
    let leaves = weighted_union([(3, plain.boxed()), (data, data::leaves().boxed())]);
    let nodes = leaves.prop_recursive(5, 600, 2, move |child| {
        let parents = weighted_union([
            (3, parents(child.clone()).boxed()),
            (2 * data, data::parents(child.clone()).boxed()),
            (3 * native, data::native_parents(child).boxed()),
        ]);
        (parents, option::weighted(0.15, 0..3)).prop_map(|(node, name)| match name {
            Some(name) => node.named(format!("N{name}")),
            None => node,
        })
    });
    nodes.prop_map(|root| root.map(|condition| condition, numbered()))
}

/// Leaves out the choices of weight 0, which a case could otherwise shrink to.
fn weighted_union<const N: usize>(
    all: [(u32, BoxedStrategy<Node>); N],
) -> Union<BoxedStrategy<Node>> {
    Union::new_weighted(all.into_iter().filter(|&(weight, _)| weight > 0).collect())
}

fn parents(child: BoxedStrategy<Node>) -> impl Strategy<Value = Node> {
    let over = |kinds: BoxedStrategy<Kind>, count| {
        (kinds, vec(child.clone(), count)).prop_map(|(kind, children)| Node::new(kind, children))
    };
    let aborts = select(vec![Abort::Nothing, Abort::Lower, Abort::Own, Abort::Both]);
    let branches = prop_oneof![
        4 => (guards(), aborts, child.clone()).prop_map(|(guard, abort, body)| branch(guard, abort, body)),
        1 => child.clone().prop_map(otherwise),
    ]
    .boxed();
    let tests = select(vec![Chain::IfElse.into(), Reactive::WhileElse.into()]);
    let quorums = (0..4usize, 0..4usize, vec(child.clone(), 0..4))
        .prop_map(|(successes, failures, all)| quorum(successes.min(all.len()), failures, all));
    prop_oneof![
        12 => over(decorators().boxed(), 1..2),
        12 => over(composites().boxed(), 0..4),
        2 => over(tests.boxed(), 2..4),
        2 => quorums,
        4 => vec(branches.clone(), 0..4).prop_map(priority),
        2 => (branches, child.clone()).prop_map(|(handler, body)| interrupt(handler, body)),
        1 => vec((0..3u32, child.clone()), 0..4).prop_map(weighted),
        1 => vec((conditions(), child.clone()), 0..4).prop_map(utility),
        1 => child.clone().prop_map(|root| subtree("Part", root)),
        // Its rounds need an action, or they would run into the limit of a tick.
        1 => (child.clone(), child).prop_map(|(test, body)| {
            Node::new(Reactive::WhileAll, [test, sequence([body, act(leaf("A"))])])
        }),
    ]
}

fn decorators() -> impl Strategy<Value = Kind> {
    use Decorator::*;
    let counts = || option::weighted(0.8, 0..4u32);
    prop_oneof![
        5 => select(vec![Invert, ForceSuccess, ForceFailure, RunOnce { then_skip: false }, Finally(leaf("Clean"))]).prop_map(Kind::from),
        3 => select(vec![Loop::KeepRunning, Loop::Forever, Loop::RepeatAtOnce]).prop_map(Kind::from),
        1 => counts().prop_map(|times| Loop::Repeat(times).into()),
        1 => counts().prop_map(|times| Loop::Retry(times).into()),
        1 => times().prop_map(|time| Cooldown(time).into()),
        1 => times().prop_map(|time| Reactive::Timeout(time).into()),
        1 => select(vec![Reactive::Restart, Reactive::NoTimeout]).prop_map(Kind::from),
    ]
}

fn composites() -> impl Strategy<Value = Kind> {
    prop_oneof![
        6 => select(vec![Chain::Sequence, Chain::Sequence, Chain::Fallback, Chain::MemorySequence, Chain::AsyncSequence, Chain::AsyncFallback]).prop_map(Kind::from),
        2 => select(vec![Reactive::Sequence, Reactive::Fallback]).prop_map(Kind::from),
        1 => select(vec![Pick::ShuffledSequence, Pick::ShuffledFallback]).prop_map(Kind::from),
        2 => select(vec![Parallel::Quorum { successes: None, failures: Some(1), counts_skips: true }, Parallel::InOrder]).prop_map(Kind::from),
        1 => option::of(0..3usize).prop_map(|failures| Parallel::All { failures }.into()),
    ]
}
