//! A fixed list of brains, for a test that has to compile them.

use ai_bt::{
    AnyBrain, Leaf, Tree,
    data::{Binding, Data, Operand, Var},
    model::Kind,
};
use ai_core::engine::nested::for_each_mut;
use ai_fsm::model::{Effect, Model, Test};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{charts, flat_charts, leaf, nests, seeded, trees};

/// Smaller ones have too little in them, and larger ones take too long to compile.
const PARTS: std::ops::Range<usize> = 5..24;

/// Each would end a string, a comment or a line of code, and add an error.
const HOSTILE: [&str; 6] = [
    "\"); compile_error!(\"string\"); (\"",
    "*/ compile_error!(\"comment\"); /*",
    "\"#; compile_error!(\"raw\"); r#\"",
    "x\ncompile_error!(\"line\");\r\u{2028}",
    "\u{202e}\\ {",
    "自己 fn 1",
];

/// Trees, charts and brains inside others, of every kind. They are the same in every call.
pub fn samples() -> Vec<AnyBrain<Leaf, Leaf>> {
    let built = |model: Model<Leaf, Leaf>| model.build().expect("it can be built").into();
    let mut all = draw(120, trees(), |root| Tree::new(root).expect("it can be built").into());
    all.extend(draw(70, charts(), built));
    all.extend(draw(20, flat_charts(), built));
    all.extend(draw(20, charts().prop_map(with_a_variable), built));
    all.extend(draw(20, nests(), |nest| nest.build()));
    all.extend(HOSTILE.into_iter().flat_map(hostile));
    all
}

fn draw<S: Strategy>(
    count: usize,
    strategy: S,
    build: impl Fn(S::Value) -> AnyBrain<Leaf, Leaf>,
) -> Vec<AnyBrain<Leaf, Leaf>> {
    let mut runner = TestRunner::new(seeded(0));
    let drawn = std::iter::repeat_with(|| {
        build(strategy.new_tree(&mut runner).expect("nothing is filtered").current())
    });
    drawn
        .filter(|own| PARTS.contains(&ai_bt::Brain::outline(own).parts.len()))
        .take(count)
        .collect()
}

/// Transitions count, and guards read the count in place of one of the conditions.
fn with_a_variable(mut model: Model<Leaf, Leaf>) -> Model<Leaf, Leaf> {
    const COUNT: Var<i32> = Var::new("count");
    for_each_mut(&mut model.root, |state| {
        for (place, transition) in state.transitions.iter_mut().enumerate() {
            let is_replaced = |(own, _): (&Test<_, _>, _)| *own == Test::Condition(leaf("C1"));
            if transition.guard.conditions().any(is_replaced) {
                transition.guard = transition.guard.clone() | COUNT.equals(2);
            }
            let script = if place == 0 { COUNT.add(1) } else { COUNT.set(1) };
            transition
                .effects
                .extend((!transition.targets.is_empty()).then_some(Effect::Script(script)));
        }
    });
    model.starting(COUNT, 0)
}

/// A tree that stands alone, one that has data, and a chart, with `name` in every place for a name.
fn hostile(name: &str) -> [AnyBrain<Leaf, Leaf>; 3] {
    let own = || Leaf::new(name, [(name.into(), name.into())]);
    let plain =
        || ai_bt::priority([ai_bt::during(own(), ai_bt::act(own()).named(name))]).named(name);
    let (variable, mut scripted) = (Var::<String>::named(name), plain());
    scripted.children[0].kind = Kind::Guarded(ai_bt::model::Guarded::Branch(
        variable.get().equals(name),
        ai_bt::Abort::Both,
    ));
    scripted.variables.push((name.into(), Binding::Starts(String::from(name).to_value())));
    let (id, event) =
        (|| ai_fsm::Name::from(name), ai_fsm::Name::from(name.replace(char::is_whitespace, "")));
    let state = ai_fsm::state(id()).run(own()).go(ai_fsm::on(event).when(own()).to(id()));
    let [plain, scripted] =
        [plain(), scripted].map(|root| Tree::new(root).expect("it can be built").into());
    [plain, scripted, ai_fsm::Chart::<_, _>::new([state]).expect("it can be built").into()]
}
