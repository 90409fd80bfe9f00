//! Priorities on bonsai-bt.

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};

use crate::world::{Acts, Body};

/// A leaf for bonsai.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leaf {
    Do(u8),
    Holds(u8),
    /// Succeeds if this branch is the most urgent.
    IsTop(u8),
    /// Runs while this branch is the most urgent, and then fails.
    Watch(u8),
}

/// Priorities that keep progress, in the quickest form that bonsai has for them.
pub(crate) fn bonsai_priority(bodies: impl IntoIterator<Item = Behavior<Leaf>>) -> BT<Leaf, ()> {
    use Behavior::{Action, Race, Select, Sequence};
    let branch = |(branch, body)| {
        Sequence(vec![Action(Leaf::IsTop(branch)), Race(vec![Action(Leaf::Watch(branch)), body])])
    };
    BT::new(Select((0..).zip(bodies).map(branch).collect()), ())
}

/// Ticks such a tree. It is begun again if it fails, which it does when a higher branch wants in.
#[inline]
pub(crate) fn bonsai_tick<const LAYERS: usize>(
    tree: &mut BT<Leaf, ()>,
    body: &mut Body<LAYERS>,
    layer: usize,
    top: u8,
) {
    use bonsai_bt::{Failure, RUNNING, Running, Success};
    loop {
        let result =
            tree.tick(&Event::from(UpdateArgs { dt: 1.0 }), &mut |args, ()| match *args.action {
                Leaf::Do(action) if body.act(layer, action) => (Success, args.dt),
                Leaf::Holds(input) if body.holds(input) => (Success, args.dt),
                Leaf::IsTop(branch) if branch == top => (Success, args.dt),
                Leaf::Watch(branch) if branch == top => RUNNING,
                Leaf::Do(_) => RUNNING,
                _ => (Failure, args.dt),
            });
        match result {
            Some((Running, _)) => return,
            Some((Success, _)) => return tree.reset_bt(),
            _ => tree.reset_bt(),
        }
    }
}
