//! Writing a brain as Rust. Each engine writes its own rules; this file writes what stands round them.

mod literals;
pub mod writer;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Debug, Write};

use serde::Serialize;

use crate::{
    Format,
    engine::{Engine, Explore},
};
use literals::Spelling;
use writer::{Writer, identifier};

/// Writes a tree or a chart as Rust, to ship a brain that was edited and debugged as data.
///
/// The code defines two types: the brain, which is a [`Generated`](crate::Generated), and its state,
/// whose name has `State` added. It needs the feature `generate` of the same version of the engine.
///
/// ```no_run
/// # fn build(tree: ai_core::AnyBrain<u8, u8>) -> Result<(), Box<dyn std::error::Error>> {
/// # use ai_core::Generator;
/// let code = Generator::new("Guard").generate(&tree)?;
/// std::fs::write(std::env::var("OUT_DIR")? + "/guard.rs", code)?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    name: String,
    types: Option<[String; 2]>,
    custom_nodes: Option<String>,
    is_public: bool,
    has_literals: bool,
}

/// Why a brain cannot be written as Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CannotGenerate(String);

impl fmt::Display for CannotGenerate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl core::error::Error for CannotGenerate {}

impl Generator {
    /// One that calls the brain's type `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            types: None,
            custom_nodes: None,
            is_public: false,
            has_literals: true,
        }
    }

    /// Sets the paths of the types of the conditions and the actions, as the module that includes the code
    /// knows them. By default they are their bare names, so a `use` there is enough.
    pub fn with_types(self, conditions: impl Into<String>, actions: impl Into<String>) -> Self {
        Self { types: Some([conditions.into(), actions.into()]), ..self }
    }

    /// Sets the path of a function that gives the game's custom nodes, in an array or a `Vec`.
    pub fn with_custom_nodes(self, function: impl Into<String>) -> Self {
        Self { custom_nodes: Some(function.into()), ..self }
    }

    /// Makes the two types `pub`, and not `pub(crate)`. The conditions and actions must be as visible.
    pub fn public(self) -> Self {
        Self { is_public: true, ..self }
    }

    /// Has every condition and action deserialised when the first agent is spawned. Otherwise one that
    /// holds nothing but numbers and truths is written as its `Debug` text, which may not compile if a
    /// field is private or of a type such as `NonZeroU8`.
    pub fn without_literals(self) -> Self {
        Self { has_literals: false, ..self }
    }

    /// The code of `brain`. A condition or an action that has no literal must also deserialise.
    pub fn generate<B>(&self, brain: &B) -> Result<String, CannotGenerate>
    where
        B: Explore<Condition: Debug + Serialize, Action: Debug + Serialize>,
    {
        let (engine, leaves) = brain.parts();
        let types = [literals::type_name::<B::Condition>(), literals::type_name::<B::Action>()];
        let conditions =
            leaves.conditions.iter().map(|own| Spelling::of("Condition", own, self.has_literals));
        let actions =
            leaves.actions.iter().map(|own| Spelling::of("Action", own, self.has_literals));
        let leaves = [conditions.collect::<Result<_, _>>()?, actions.collect::<Result<_, _>>()?];
        self.write(engine, self.types.clone().unwrap_or(types), &leaves)
    }

    /// The code of a brain that has been read without its game, for a game whose enums have these
    /// leaves. The enums are called `Condition` and `Action` by default.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn generate_untyped<B>(&self, brain: &B) -> Result<String, CannotGenerate>
    where
        B: Explore<Condition = crate::text::format::Unbound, Action = crate::text::format::Unbound>,
    {
        let ((engine, leaves), types) = (brain.parts(), ["Condition", "Action"]);
        let leaves =
            [(types[0], &leaves.conditions), (types[1], &leaves.actions)].map(|(alias, all)| {
                all.iter().map(|own| Spelling::of_file(alias, own, self.has_literals)).collect()
            });
        self.write(engine, self.types.clone().unwrap_or(types.map(String::from)), &leaves)
    }

    fn write(
        &self,
        engine: &dyn Engine,
        types: [String; 2],
        leaves: &[Vec<Spelling>; 2],
    ) -> Result<String, CannotGenerate> {
        let name = &self.name;
        if !literals::is_name(name) || !name.starts_with(char::is_uppercase) {
            return Err(CannotGenerate(format!(
                "{name:?} is not a name for a type, such as `Guard`"
            )));
        }
        let [condition, action] = types.each_ref().map(|own| literals::path(own));
        let (module, model) = (format!("{}_code", identifier(name)), model_of(engine)?);
        let (condition, action, public) =
            (condition?, action?, if self.is_public { "pub" } else { "pub(crate)" });

        let mut body = Writer::new([&leaves[0], &leaves[1]], true);
        let written = body.brain(engine)?;
        let custom_nodes = match (&self.custom_nodes, &body.custom_node) {
            (Some(path), Some(_)) => format!(
                "fn custom_nodes() -> Box<dyn Any> {{\nBox::new(Vec::from({}()))\n}}\n",
                literals::path(path)?
            ),
            (None, Some(node)) => {
                return Err(CannotGenerate(format!(
                    "it has the custom node {node:?}, so name the function that gives the game's custom nodes"
                )));
            }
            (_, None) => String::new(),
        };
        let (layout, library) = (engine.layout(), written.library);
        let memory = match body.stands_alone {
            true => format!("[u32; {}]", layout.len - 1),
            false => format!(
                "WithData<{}, {}, {}>",
                layout.len,
                layout.slots().len(),
                u8::from(layout.has_mail)
            ),
        };
        let needs_support =
            !body.stands_alone || leaves.iter().flatten().any(|own| !own.is_literal);
        let [conditions, actions] = leaves
            .each_ref()
            .map(|all| all.iter().map(|own| format!("{},\n", own.value)).collect::<String>());

        let mut out = Writer::new([&[], &[]], true);
        out.put(&format!(
            "// Generated by {library} {version}. Edit the brain, and generate this again.

            /// A generated brain.
            {public} type {name} = {library}::Generated<{module}::{name}Code>;
            /// Where one agent is in a [`{name}`].
            #[allow(dead_code)]
            {public} type {name}State = {library}::GeneratedState<{module}::{name}Code>;

            #[rustfmt::skip]
            #[allow(unused, private_bounds, clippy::all, clippy::pedantic, clippy::nursery)]
            mod {module} {{
            use {library}::__generated::*;
            use self::{name}Code as Itself;

            type Condition = {condition};
            type Action = {action};

            {rules}
            /// The code of the brain.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            {public} struct {name}Code;

            impl Code for Itself {{
            type Condition = Condition;
            type Action = Action;
            type Memory = {memory};

            {methods}
            // The rest builds the interpreted brain.
            const NEEDS_SUPPORT: bool = {needs_support};
            const MODEL: &'static str = r#\"{model}\"#;

            fn recipe() -> &'static Recipe {{
            &RECIPE
            }}

            fn cell() -> &'static OnceBox<Support<Self>> {{
            static CELL: OnceBox<Support<Itself>> = OnceBox::new();
            &CELL
            }}

            fn leaves() -> (Vec<Condition>, Vec<Action>) {{
            let conditions = Vec::from([
            {conditions}]);
            let actions = Vec::from([
            {actions}]);
            (conditions, actions)
            }}
            {custom_nodes}}}
            }}",
            version = env!("CARGO_PKG_VERSION"),
            rules = body.finish(),
            methods = written.methods,
        ));
        Ok(out.finish())
    }
}

/// Its model as JSON in ASCII and with no `#`, so that it can stand in a raw string.
fn model_of(engine: &dyn Engine) -> Result<String, CannotGenerate> {
    let formats: Vec<Format> = engine.family().into_iter().map(Engine::format).collect();
    let reads_back = |text: &String| {
        let read = engine.format().restore.and_then(|restore| restore(text, &formats));
        read.is_some_and(|own| own.layout().mark == engine.layout().mark)
    };
    let why = || {
        CannotGenerate(
            "its model cannot be stored; look for a number that is not finite".to_string(),
        )
    };
    let mut escaped = String::new();
    for unit in engine.stored_model().filter(reads_back).ok_or_else(why)?.encode_utf16() {
        match char::from_u32(unit.into()).filter(|&own| matches!(own, ' '..='~') && own != '#') {
            Some(plain) => escaped.push(plain),
            None => _ = write!(escaped, "\\u{unit:04x}"),
        }
    }
    Ok(escaped)
}
