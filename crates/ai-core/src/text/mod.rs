//! Reading people's files, with errors that point at the place.

mod bind;
mod expression;
mod leaf;
mod mismatch;
mod parameter;
mod problem;
mod script;
mod source;
mod time;
mod xml;

pub use leaf::{Leaf, Port};
pub use problem::Problem;
pub use source::Source;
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
        expression::{parse_guard, parse_leaf},
        leaf::{VARIABLE_MARK, is_identifier, key_of},
        mismatch::Mismatch,
        parameter::PortUse,
        script::{parse_script, parse_test},
        time::{MILLISECOND, SECOND, parse_time, write_time},
        xml::{Attribute, Element},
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
                "a file would read back as another brain; look for a name with a space at its edge",
            )),
            Err(why) => Err(Self::new(alloc::format!("it would not read back: {}", why.message()))),
        }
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
