//! Brains of either form that hear events, and run others.

use ai_bt::{
    AnyBrain, Leaf, Node, Tree, act,
    data::Event,
    model::{Kind, LeafNode},
    on_event, otherwise, priority, wait_for_event,
};
use ai_core::{
    Inner,
    engine::{mix, nested::for_each_mut},
};
use ai_fsm::model::Model;
use proptest::{collection::vec, prelude::*};

use crate::{EVENTS, charts, leaf, trees};

/// What a brain is built from.
#[derive(Clone, Debug)]
pub struct Nest {
    outer: Outer,
    /// They take the place of some of its actions.
    pub inner: Vec<Nest>,
    /// Decides which those are, and which parts listen for or defer an event.
    pub seed: u64,
}

#[derive(Clone, Debug)]
enum Outer {
    Tree(Box<Node<Leaf, Leaf>>),
    Chart(Box<Model<Leaf, Leaf>>),
}

/// Brains on up to three levels.
pub fn nests() -> impl Strategy<Value = Nest> {
    let around = |inner: BoxedStrategy<Vec<Nest>>| {
        let outer = prop_oneof![
            trees().prop_map(|own| Outer::Tree(own.into())),
            charts().prop_map(|own| Outer::Chart(own.into())),
        ];
        (outer, inner, any::<u64>()).prop_map(|(outer, inner, seed)| Nest { outer, inner, seed })
    };
    let middle = around(vec(around(Just(Vec::new()).boxed()), 0..2).boxed());
    around(vec(middle, 1..3).boxed())
}

impl Nest {
    /// No two of its actions have one name.
    pub fn build(&self) -> AnyBrain<Leaf, Leaf> {
        self.build_as("In")
    }

    fn build_as(&self, name: &str) -> AnyBrain<Leaf, Leaf> {
        let rename = |action: Leaf| leaf(format!("{name}{action}"));
        let mut inner = (0..).zip(&self.inner).map(|(place, own)| {
            let file = format!("{name}{place}_");
            let mut inner = Inner::from(own.build_as(&file));
            inner.file = file;
            inner
        });
        let mut rolls = (0..).map(|count| mix(self.seed.wrapping_add(count)) as usize % 12);
        let event = |roll: usize| Event::<()>::new(EVENTS[roll % EVENTS.len()]);
        match self.outer.clone() {
            Outer::Tree(root) => {
                let (mut root, mut numbers) = (root.map(|own| own, rename), 0..);
                for_each_mut(&mut root, |node| {
                    let Kind::Leaf(LeafNode::Action(action)) = &node.kind else { return };
                    let (is_new, old) = (action.name().contains("Heard"), node.clone());
                    match rolls.next() {
                        _ if is_new => {}
                        Some(roll @ 0) => *node = wait_for_event(event(roll)),
                        Some(roll @ 1..3) => {
                            let heard = leaf(format!("{name}Heard{}", numbers.next().unwrap_or(0)));
                            *node = priority([on_event(event(roll), act(heard)), otherwise(old)]);
                        }
                        Some(3..9) if let Some(own) = inner.next() => {
                            node.kind = Kind::Leaf(LeafNode::Brain(own.into()));
                        }
                        _ => {}
                    }
                });
                Tree::new(root).expect("a leaf can stand where another did").into()
            }
            Outer::Chart(model) => {
                let mut model = model.map(|own| own, rename);
                for_each_mut(&mut model.root, |state| match rolls.next() {
                    _ if state.action.is_none() => {}
                    Some(roll @ 0..3) => state.deferred.push(event(roll).into()),
                    Some(3..) if let Some(own) = inner.next() => {
                        (state.action, state.brain) = (None, Some(own));
                    }
                    _ => {}
                });
                model.build().expect("a brain can stand where an action did").into()
            }
        }
    }
}
