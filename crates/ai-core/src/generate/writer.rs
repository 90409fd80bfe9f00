//! The text of generated code, as the engines write it.
//!
//! A name from a brain gets into the code in only three ways: reduced to an [`identifier`], in a
//! [`comment`], or as a string that `Debug` has escaped. So no file can inject code.

use alloc::{format, string::String, vec::Vec};

use super::{CannotGenerate, literals::Spelling};
use crate::{
    Guard,
    engine::{Ask, Engine, printable},
};

/// Longer names are cut, in identifiers and in comments.
const LONGEST_NAME: usize = 32;
const LONGEST_COMMENT: usize = 100;

/// Collects the lines of one module, and indents them.
pub struct Writer<'a> {
    text: String,
    depth: usize,
    /// The conditions and the actions.
    leaves: [&'a [Spelling]; 2],
    /// Whether the brain [stands alone](crate::generated). Its engine clears this if it cannot.
    pub stands_alone: bool,
    /// The name of a custom node that it has.
    pub custom_node: Option<String>,
}

/// What an engine says of the code that it has written. That has a `static HOOKS`, unless it stands alone.
pub struct Written {
    /// The crate that runs it.
    pub library: &'static str,
    /// The methods of [`Code`](crate::generated::Code) that it has of its own.
    pub methods: String,
}

impl<'a> Writer<'a> {
    pub(super) fn new(leaves: [&'a [Spelling]; 2], stands_alone: bool) -> Self {
        Self { text: String::new(), depth: 0, leaves, stands_alone, custom_node: None }
    }

    /// Adds `lines`, each indented by the brackets that are open.
    pub fn put(&mut self, lines: &str) {
        for line in lines.split('\n').map(str::trim) {
            let is_code = !line.starts_with("//");
            self.depth -= usize::from(line.starts_with(['}', ']', ')'])).min(self.depth);
            if !line.is_empty() {
                let depth =
                    self.depth + usize::from(line.starts_with('.') && !line.starts_with(".."));
                self.text.extend(core::iter::repeat_n("    ", depth).chain([line, "\n"]));
            } else if !self.text.ends_with("\n\n") && !self.text.ends_with("{\n") {
                self.text.push('\n');
            }
            self.depth += usize::from(is_code && line.ends_with(['{', '[', '(']));
        }
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    /// Writes the rules of `engine`, its recipe, and a module for each brain inside it.
    pub(super) fn brain(&mut self, engine: &dyn Engine) -> Result<Written, CannotGenerate> {
        self.stands_alone &= engine.layout().variables.is_none();
        let lacking =
            || CannotGenerate("the crate of one of its brains lacks the feature `generate`".into());
        let written = engine.write_rust(self).ok_or_else(lacking)?;
        let mut recipes = Vec::new();
        for (number, nest) in engine.layout().nests.iter().enumerate() {
            let leaves = [0, 1].map(|sort| &self.leaves[sort][nest.first_leaves[sort]..]);
            let (mut inner, module) =
                (Self::new(leaves, false), format!("{}_{number}", identifier(&nest.name)));
            let library = inner.brain(nest.engine().ok_or_else(lacking)?)?.library;
            self.custom_node = self.custom_node.take().or(inner.custom_node.take());
            self.put(&format!(
                "\n// The brain inside {}.\nmod {module} {{\nuse {library}::__generated::*;\n\nstruct Itself;\n\n{}}}",
                comment(&nest.name),
                inner.finish()
            ));
            recipes.push(format!("&{module}::RECIPE"));
        }
        let (hooks, recipes) = (if self.stands_alone { "()" } else { "HOOKS" }, recipes.join(", "));
        self.put(&format!("\npub static RECIPE: Recipe = Recipe {{ build, hooks: &{hooks}, inner: &[{recipes}] }};"));
        Ok(written)
    }

    /// The condition at `index`: a reference to it if the brain stands alone, and else that index.
    pub fn condition(&self, index: usize) -> String {
        self.leaf(0, index)
    }

    /// The same for an action.
    pub fn action(&self, index: usize) -> String {
        self.leaf(1, index)
    }

    fn leaf(&self, sort: usize, index: usize) -> String {
        let remark = self.leaves[sort]
            .get(index)
            .map_or("the brain inside".into(), |own| comment(&own.text));
        match self.leaves[sort].get(index) {
            Some(own) if self.stands_alone && own.is_literal => format!("&{}", own.value),
            _ if self.stands_alone => {
                format!(
                    "&support::<Itself>().leaves().{}[{index} /* {remark} */]",
                    ["conditions", "actions"][sort]
                )
            }
            _ => format!("{index} /* {remark} */"),
        }
    }

    /// `guard` as a `bool`, with what `spell` gives for each of its tests. The code of an expression
    /// ends in `?`, and a guard that has one is an `Option<bool>`.
    pub fn guard(guard: &Guard<Ask>, spell: &dyn Fn(Ask) -> String) -> String {
        let code = Self::operand(guard, spell, false);
        let can_fail = guard.conditions().any(|own| matches!(own.0, Ask::Expression(..)));
        if can_fail { format!("attempt(|| Some({code}))") } else { code }
    }

    fn operand(guard: &Guard<Ask>, spell: &dyn Fn(Ask) -> String, needs_brackets: bool) -> String {
        let (all, joint) = match guard {
            Guard::Is(asks) => return spell(*asks),
            Guard::Not(inner) => return format!("!{}", Self::operand(inner, spell, true)),
            Guard::All(all) => (all, " && "),
            Guard::Any(any) => (any, " || "),
            Guard::Test(_) => unreachable!("an expression is asked for by its index"),
        };
        let all: Vec<_> = all.iter().filter(|own| joint == " || " || !own.is_always()).collect();
        let joined = || {
            all.iter().map(|own| Self::operand(own, spell, true)).collect::<Vec<_>>().join(joint)
        };
        match &all[..] {
            [] => format!("{}", joint == " && "),
            [only] => Self::operand(only, spell, needs_brackets),
            _ if needs_brackets => format!("({})", joined()),
            _ => joined(),
        }
    }

    /// The same as a `bool` in any case, which can stand beside `&&`.
    pub fn truth(guard: &Guard<Ask>, spell: &dyn Fn(Ask) -> String) -> String {
        match Self::guard(guard, spell) {
            code if code.starts_with("attempt(") => format!("{code} == Some(true)"),
            code if matches!(guard, Guard::All(all) if all.len() > 1) => code,
            _ => Self::operand(guard, spell, true),
        }
    }
}

/// The ASCII words of `name` in snake case. It is never empty, and may be a keyword, so add to it.
pub fn identifier(name: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for sign in name.chars() {
        if sign.is_ascii_alphanumeric() && words.len() < LONGEST_NAME {
            let starts_word = !last.is_ascii_alphanumeric()
                || (sign.is_ascii_uppercase() && !last.is_ascii_uppercase());
            words.extend((starts_word && !words.is_empty()).then_some('_'));
            words.push(sign.to_ascii_lowercase());
        }
        last = sign;
    }
    match words.chars().next() {
        Some('a'..='z') => words,
        Some(_) => format!("part_{words}"),
        None => "part".into(),
    }
}

/// `text` as it can stand in a comment of either kind.
pub fn comment(text: &str) -> String {
    format!("{:.LONGEST_COMMENT$}", printable(text))
        .replace('*', "\u{d7}")
        .replace(['\u{2028}', '\u{2029}'], " ")
}

/// A time as code.
pub fn nanoseconds(time: u64) -> String {
    match time {
        u64::MAX => "u64::MAX".into(),
        1.. if time.is_multiple_of(crate::generated::MS) => {
            format!("{} * MS", time / crate::generated::MS)
        }
        _ => format!("{time}"),
    }
}
