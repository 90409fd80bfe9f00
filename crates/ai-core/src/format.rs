//! How one engine lends its readers to the other.

use alloc::sync::Arc;
use core::fmt;

use crate::{Form, engine::Engine};

/// Builds a brain from its model as JSON, and the brains inside it by these formats.
type Restore = fn(&str, &[Format]) -> Option<Arc<dyn Engine>>;

/// What it takes to read brains of one form. Neither engine knows the other, so a game that nests one
/// form in the other gives these where it reads them: `ai_bt::tree_format()` and `ai_fsm::chart_format()`.
#[derive(Clone)]
pub struct Format {
    form: Form,
    #[doc(hidden)]
    pub restore: Option<Restore>,
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub read: Option<crate::text::format::Read>,
}

impl Format {
    /// One that can read nothing yet.
    #[doc(hidden)]
    pub fn new(form: Form) -> Self {
        Self {
            form,
            restore: None,
            #[cfg(feature = "files")]
            read: None,
        }
    }

    /// The form that it reads.
    pub fn form(&self) -> Form {
        self.form
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Format").field(&self.form).finish()
    }
}
