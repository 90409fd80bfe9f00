//! Reading people's files, with errors that point at the place.

mod bind;
mod ecmascript;
mod encoding;
mod expression;
mod leaf;
mod mismatch;
mod nesting;
mod parameter;
mod problem;
mod script;
mod source;
mod time;
mod unbound;
mod vocabulary;
mod watch;
mod xml;

#[cfg(feature = "generate")]
pub(crate) use bind::bind_local;
pub use leaf::{Leaf, Port};
pub use problem::Problem;
pub use source::Source;
pub use watch::FileWatch;
#[doc(hidden)]
pub use {
    crate::engine::{printable, steers_terminal},
    problem::nearest,
};

/// What the engines' readers and writers share. Not part of the public API.
#[doc(hidden)]
pub mod format {
    pub use super::{
        bind::{Table, for_guard, variants},
        ecmascript::{Flaw, Script, is_reserved_word, parse_expression, parse_statements},
        encoding::encode_like,
        expression::{parse_guard, parse_leaf},
        leaf::{VARIABLE_MARK, is_identifier, key_of},
        mismatch::Mismatch,
        nesting::{Nesting, Read, Tables, beside},
        parameter::PortUse,
        script::{parse_script, parse_test},
        time::{MILLISECOND, SECOND, parse_time, write_time},
        unbound::Unbound,
        vocabulary::{Parameter, Signature, Type, Vocabulary},
        xml::{Attribute, Element, escape_value},
    };
}

/// Why a tree or a chart cannot be written to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CannotWrite(alloc::string::String);

impl CannotWrite {
    /// `text`, if the brain that is `read` from it has the fingerprint `mark`.
    #[doc(hidden)]
    pub fn unless_it_reads_back(
        text: alloc::string::String,
        mark: u32,
        read: &dyn Fn(&Source) -> Result<u32, Problem>,
    ) -> Result<alloc::string::String, Self> {
        match read(&Source::new("", &text)) {
            Ok(read) if read == mark => Ok(text),
            Ok(_) => Err(Self::new(
                "a file would read back as another brain; look for a name with a space at its edge, or a variable that has the name of a condition",
            )),
            Err(why) => Err(Self::new(alloc::format!("it would not read back: {}", why.message()))),
        }
    }

    /// The name of the file of `inner`, which a file of the brain round it needs.
    #[doc(hidden)]
    pub fn unless_filed<C, A>(inner: &crate::Inner<C, A>) -> Result<&str, Self> {
        let noun = inner.noun();
        let why = || {
            Self::new(alloc::format!(
                "the {noun} inside it has no file; write that one too, and set its `Inner::file` in the model"
            ))
        };
        Some(inner.file.as_str()).filter(|file| !file.is_empty()).ok_or_else(why)
    }

    #[doc(hidden)]
    pub fn new(why: impl Into<alloc::string::String>) -> Self {
        Self(why.into())
    }
}

impl core::fmt::Display for CannotWrite {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.write_str(&self.0)
    }
}

impl core::error::Error for CannotWrite {}
