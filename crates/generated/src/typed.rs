//! A game with enums of its own, whose leaves have every sort of parameter.

use core::fmt::Debug;

use ai_bt::{
    data::{Input, Output},
    Source, Tree, TreeFile,
};
use serde::{de::DeserializeOwned, Deserialize, Serialize};

/// What the archer can be asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Fact {
    SeesFoe,
    Near { metres: f32 },
}

/// What she can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Deed {
    Rest,
    Step(i8),
    GoTo { place: Place },
    Find { foe: Output<u32> },
    Shoot { at: Input<u32> },
}

/// Where she can go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Place {
    Wall,
}

const ARCHER: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Archer"><Priority>
  <Once if="Near(metres=1.5)"><Step value="-1"/></Once>
  <During if="SeesFoe"><Sequence><Find foe="{foe}"/><Shoot at="{foe}" _onSuccess="shots := 1"/></Sequence></During>
  <Otherwise><Sequence><GoTo place="Wall"/><Rest/></Sequence></Otherwise>
</Priority></BehaviorTree></root>"#;

/// Her tree.
pub fn archer() -> Tree<Fact, Deed> {
    archer_of()
}

/// The same for other types.
pub fn archer_of<C: Clone + Debug + DeserializeOwned, A: Debug + DeserializeOwned>() -> Tree<C, A> {
    TreeFile::parse(&Source::new("archer.xml", ARCHER))
        .and_then(|file| file.tree())
        .expect("it is well formed")
}

/// A chart for the same game.
pub fn sentry() -> ai_fsm::Chart<Fact, Deed, &'static str> {
    use ai_fsm::{state, when};
    let resting = state("Resting").run(Deed::Rest).go(when(Fact::SeesFoe).to("Stepping"));
    ai_fsm::Chart::new([resting, state("Stepping").run(Deed::Step(1))]).expect("it is well formed")
}
