//! The scenes that this crate brings, with their brains.

use ai_bt::Tree;
use ai_fsm::Chart;
use sim::{Fact, Skill};

use crate::{Cast, Scene, SceneInfo, Sisters};

/// The scenes in this crate. The first is the default.
pub fn scenes() -> Vec<SceneInfo> {
    vec![SceneInfo::of::<Sisters>()]
}

fn is_elder(role: usize) -> bool {
    Sisters::ROLES[role].term.id == "elder"
}

impl Cast for Sisters {
    fn tree(role: usize) -> Tree<Fact, Skill> {
        if is_elder(role) { ai_bt::sisters::elder() } else { ai_bt::sisters::sister() }
    }

    fn chart(role: usize) -> Chart<Fact, Skill> {
        if is_elder(role) { ai_fsm::sisters::elder() } else { ai_fsm::sisters::sister() }
    }
}
