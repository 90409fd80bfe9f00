//! Writes every brain of the tests as Rust.

#[path = "src/typed.rs"]
mod typed;

use std::{env, error::Error, fmt::Write, fs};

use ai_bt::Generator;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/typed.rs");
    let (mut code, mut list) = (String::new(), String::new());
    for (number, brain) in properties::samples().iter().enumerate() {
        code += &Generator::new(format!("Sample{number}"))
            .with_custom_nodes("custom_nodes")
            .generate(brain)?;
        write!(list, "|| Box::new(Sample{number}::new().spawn()), ")?;
    }
    writeln!(code, "/// One for each of `properties::samples`.")?;
    writeln!(code, "pub const REPLICAS: &[fn() -> Box<dyn Replica>] = &[{list}];")?;
    code += &Generator::new("Archer").public().generate(&typed::archer())?;
    code += &Generator::new("Sentry").public().generate(&typed::sentry())?;
    code += &Generator::new("UntypedArcher")
        .public()
        .with_types("Fact", "Deed")
        .generate_untyped(&typed::archer_of::<_, _>())?;
    Ok(fs::write(env::var("OUT_DIR")? + "/brains.rs", code)?)
}
