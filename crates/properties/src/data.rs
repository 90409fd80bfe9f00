//! Random nodes that have variables, skip, clean up or are custom.
//!
//! Each declares the variables that it reads, so that it can be built wherever an edit puts it.

use ai_bt::{data::*, model::*, *};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{guards, leaf, times};

type Node = ai_bt::Node<Leaf, Leaf>;
type Expr = data::Expr<Leaf>;

const X: Var<i32> = Var::new("x");
const Y: Var<i32> = Var::new("y");
/// Each subtree has its own.
const PRIVATE: Var<i32> = Var::new("_p");
const QUEUE: Var<Vec<i32>> = Var::new("queue");

fn declared(mut node: Node) -> Node {
    // A weight or a score is a child of the node that was made.
    let wrappers = node.children.iter().filter(|own| matches!(own.kind, Kind::Pick(_)));
    let parts = wrappers.chain([&node]).map(|own| format!("{:?} {:?}", own.kind, own.settings));
    let own: String = parts.collect();
    let all = [
        ("x", Binding::Starts(1.to_value())),
        ("y", Binding::Starts(2.to_value())),
        ("_p", Binding::Open),
        ("queue", Binding::Starts(vec![2, 0, 1].to_value())),
    ];
    let used = all.into_iter().filter(|(name, _)| own.contains(&format!("{name:?}")));
    node.variables.extend(used.map(|(name, binding)| (name.into(), binding)));
    node
}

fn variables() -> impl Strategy<Value = Var<i32>> {
    select(vec![X, X, X, Y, Y, Y, PRIVATE])
}

/// Mostly from -1 to 3. Some divide by zero, or are not whole.
fn numbers() -> impl Strategy<Value = Expr> {
    prop_oneof![
        4 => variables().prop_map(Expr::from),
        2 => variables().prop_map(|own| Expr::from(2) - own),
        1 => (variables(), variables()).prop_map(|(one, other)| one.get() / other),
    ]
}

fn milliseconds() -> impl Strategy<Value = Expr> {
    numbers().prop_map(|own| own * 70)
}

fn scripts() -> impl Strategy<Value = Expr> {
    prop_oneof![
        (variables(), 0..3).prop_map(|(own, value)| own.set(value)),
        (variables(), numbers()).prop_map(|(own, value)| own.set(value)),
        variables().prop_map(|own| own.add(1).then(QUEUE.set(vec![1, 3]))),
    ]
}

fn tests() -> impl Strategy<Value = Guard<Leaf>> {
    prop_oneof![
        2 => guards(),
        1 => (numbers(), 0..3).prop_map(|(own, limit)| own.above(limit)),
        1 => (variables(), guards()).prop_map(|(own, guard)| !own.equals(1) | guard),
    ]
}

pub fn leaves() -> impl Strategy<Value = Node> {
    let all = prop_oneof![
        5 => scripts().prop_map(script),
        2 => tests().prop_map(check),
        1 => variables().prop_map(unset),
        1 => variables().prop_map(was_updated),
        2 => milliseconds().prop_map(wait_for),
        1 => (times(), times()).prop_map(|(one, other)| wait_between(one, other)),
    ];
    all.prop_map(declared)
}

/// Those that bonsai's runtime can run too.
pub fn parents(child: BoxedStrategy<Node>) -> impl Strategy<Value = Node> {
    let (one, some) = (|| child.clone(), || vec(child.clone(), 1..4));
    let endings = select(vec![Ending::Success, Ending::Failure, Ending::Finish, Ending::Halt]);
    let outcomes = select(vec![Outcome::Success, Outcome::Failure, Outcome::Running]);
    let after = (endings, scripts()).prop_map(|(ending, own)| Conditional::After(ending, own));
    let before = prop_oneof![
        (tests(), outcomes.clone()).prop_map(|(test, gives)| Conditional::Unless(test, gives)),
        (tests(), outcomes).prop_map(|(test, gives)| Conditional::If(test, gives)),
        Just(Conditional::IfUpdated("x".into(), Outcome::Running)),
    ];
    let computed = prop_oneof![
        (milliseconds(), one()).prop_map(|(time, child)| cooldown_for(time, child)),
        (milliseconds(), one())
            .prop_map(|(time, child)| timeout(Default::default(), child).with(Setting::Time, time)),
        (numbers(), one()).prop_map(|(times, child)| repeat(1, child).with(Setting::Times, times)),
        (numbers(), one()).prop_map(|(times, child)| retry(1, child).with(Setting::Times, times)),
        (numbers(), some()).prop_map(|(count, all)| parallel(all).with(Setting::Successes, count)),
        (numbers(), some())
            .prop_map(|(count, all)| parallel_all(1, all).with(Setting::Failures, count)),
        vec((numbers(), one()), 0..3).prop_map(|all| {
            let weigh =
                |(weight, child)| Node::new(Pick::Weight(1), [child]).with(Setting::Weight, weight);
            Node::new(Pick::Weighted, all.into_iter().map(weigh))
        }),
    ];
    let outer = || variables().prop_map(|own| Binding::Outer(own.name().into()));
    let all = prop_oneof![
        4 => (after, one()).prop_map(|(kind, child)| Node::new(kind, [child])),
        3 => (before, one()).prop_map(|(kind, child)| Node::new(kind, [child])),
        6 => computed,
        2 => (some(), one()).prop_map(|(steps, catch)| try_catch(steps, catch)),
        1 => vec((numbers(), one()), 0..3).prop_map(utility_by),
        1 => one().prop_map(|child| for_each(QUEUE, Y, child)),
        1 => one().prop_map(|child| queue_loop(Outcome::Failure, child)),
        1 => one().prop_map(|child| sequence([force_success(child).named("again"), reset("again")])),
        2 => (outer(), one()).prop_map(|(outer, root)| subtree_with(outer, root)),
    ];
    all.prop_map(declared)
}

fn subtree_with(outer: Binding<Leaf>, root: Node) -> Node {
    let z = Var::<i32>::new("z");
    scoped("Own", [("z", outer)], declared(root.on_success(z.set(X))))
}

fn queue_loop(if_empty: Outcome, child: Node) -> Node {
    Node::new(
        Scripted::ForEach { list: QUEUE.get(), item: X.get(), takes: true, if_empty },
        [child],
    )
}

/// Those that only the compiled runner can run.
pub fn native_parents(child: BoxedStrategy<Node>) -> impl Strategy<Value = Node> {
    let (one, some) = (|| child.clone(), || vec(child.clone(), 1..4));
    let skipping = prop_oneof![
        4 => (one(), tests()).prop_map(|(child, test)| child.skip_if(test)),
        3 => (one(), tests()).prop_map(|(child, test)| child.only_while(test)),
        1 => (one(), tests()).prop_map(|(child, test)| Node::new(Conditional::While(test, Outcome::Failure), [child])),
        1 => (one(), tests()).prop_map(|(child, test)| precondition(test, Outcome::Skipped, child)),
        1 => one().prop_map(|child| Node::new(Conditional::IfUpdated("x".into(), Outcome::Skipped), [child])),
        1 => one().prop_map(|child| Node::new(Decorator::RunOnce { then_skip: true }, [child])),
        1 => (one(), numbers()).prop_map(|(child, flag)| run_once(child).with(Setting::ThenSkip, flag)),
        1 => one().prop_map(|child| queue_loop(Outcome::Skipped, child)),
    ];
    let cases = (numbers(), vec((0..3, one()), 0..3), one());
    let all = prop_oneof![
        8 => skipping,
        4 => (one(), one()).prop_map(|(body, clean_up)| with_clean_up(body, clean_up)),
        2 => (times(), one(), one()).prop_map(|(time, own, body)| service(time, own, body)),
        1 => (milliseconds(), one(), one()).prop_map(|(time, own, body)| {
            service(Default::default(), own, body).with(Setting::Time, time)
        }),
        2 => cases.prop_map(|(value, cases, or_else)| switch(value, cases, or_else)),
        2 => (0..2, vec((numbers(), one()), 0..4)).prop_map(|(margin, all)| reactive_utility(margin, utility_by(all))),
        2 => vec(one(), 2..4).prop_map(|all| Node::new(Upkeep::TryCatch { on_halt: true }, all)),
        2 => some().prop_map(|all| juggle().node(all).with_port("turns", Y)),
        1 => (one(), numbers()).prop_map(|(child, ticks)| rest().node([child]).with_port("ticks", ticks)),
        // Puts a halt within reach of most children.
        3 => (guards(), one()).prop_map(|(guard, body)| priority([during(guard, act(leaf("A"))), otherwise(body)])),
    ];
    all.prop_map(declared)
}

/// The custom nodes that random trees have.
pub fn custom_nodes() -> [CustomNode; 2] {
    [juggle(), rest()]
}

/// Ticks one child in a tick and leaves the others running, but for the one that it halts.
fn juggle() -> CustomNode {
    CustomNode::composite("Juggle", |node| {
        let turns: usize = node.get("count")?;
        node.set("count", turns + 1)?;
        node.set("turns", turns % 3)?;
        if turns % 4 == 3 {
            node.halt(0);
        }
        Some(node.tick(turns % node.children()))
    })
    .output("turns")
    .memory("count", 0, Keep::UntilItEnds)
}

/// Fails for some `ticks` after its child has succeeded.
fn rest() -> CustomNode {
    CustomNode::decorator("Rest", |node| {
        if let Some(left) = node.get::<u32>("left")?.checked_sub(1) {
            return node.set("left", left).map(|()| Status::Failure);
        }
        let (status, ticks) = (node.tick(0), node.get::<u32>("ticks")?);
        node.set("left", if status == Status::Success { ticks } else { 0 }).map(|()| status)
    })
    .input("ticks", 1)
    .memory("left", 0, Keep::UntilParentEnds)
}
