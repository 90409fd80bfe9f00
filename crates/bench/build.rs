//! Writes the benchmark's brains as Rust.

#[path = "src/brains/mod.rs"]
mod brains;

use std::{env, error::Error, fs};

use ai_bt::Generator;
use brains::{large, npc, scripted};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/brains");
    let code = [
        Generator::new("NpcTree").generate(&npc::tree())?,
        Generator::new("NpcChart").generate(&npc::chart())?,
        Generator::new("LargeTree").generate(&large::tree())?,
        Generator::new("LargeChart").generate(&large::chart())?,
        Generator::new("SisterTree").generate(&ai_bt::sisters::sister())?,
        Generator::new("SisterChart").generate(&ai_fsm::sisters::sister())?,
        Generator::new("ScriptedTree").generate(&scripted::tree())?,
    ];
    Ok(fs::write(env::var("OUT_DIR")? + "/brains.rs", code.join("\n"))?)
}
