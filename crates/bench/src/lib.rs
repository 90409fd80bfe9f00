//! Workloads, each written for several engines so that all make the same calls.

mod brains;
pub mod heap;
pub mod large;
pub mod npc;
pub mod patching;
mod peers;
mod population;
pub mod proving;
pub mod recording;
pub mod scripted;
pub mod sister;
pub mod town;
mod world;
mod yardsticks;

mod generated {
    use ai_bt::sisters::{Fact, Skill};

    use crate::brains::Deed;

    include!(concat!(env!("OUT_DIR"), "/brains.rs"));
}

pub use population::{Contender, Population};
