//! Text that exists in both languages.

use alloc::{format, string::String};
use core::fmt::Display;

/// A language that everything on screen can be shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

/// One thing to say, in English and in Chinese. Neither can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    en: &'static str,
    zh: &'static str,
}

impl Phrase {
    /// A phrase from its English and its Chinese.
    pub const fn new(en: &'static str, zh: &'static str) -> Self {
        Self { en, zh }
    }

    /// Its words in `lang`.
    pub const fn get(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.en,
            Lang::Zh => self.zh,
        }
    }

    /// Its words in `lang`, with `value` in place of `{}`.
    pub fn fill(self, lang: Lang, value: impl Display) -> String {
        self.fill_all(lang, &[&value])
    }

    /// Its words in `lang`, with one of `values` in place of each `{}`, in order. A `{}` for which
    /// there is no value stays as it is.
    ///
    /// ```
    /// use ai_core::{Lang, Phrase};
    ///
    /// let score = Phrase::new("{} to {}.", "{}比{}。");
    /// assert_eq!(score.fill_all(Lang::Zh, &[&2, &1]), "2比1。");
    /// assert_eq!(score.fill(Lang::En, 2), "2 to {}.");
    /// ```
    pub fn fill_all(self, lang: Lang, values: &[&dyn Display]) -> String {
        let mut pieces = self.get(lang).split("{}");
        let mut text = String::from(pieces.next().unwrap_or_default());
        for (index, piece) in pieces.enumerate() {
            let value = values.get(index).copied().unwrap_or(&"{}");
            text += &format!("{value}{piece}");
        }
        text
    }
}

/// Declares a constant [`Phrase`] for each line, and `ALL`, which lists them.
#[doc(hidden)]
#[macro_export]
macro_rules! phrases {
    ($($name:ident = $en:literal, $zh:literal;)*) => {
        $(
            #[doc = concat!("`", $en, "`")]
            pub const $name: $crate::Phrase = $crate::Phrase::new($en, $zh);
        )*
        /// The whole table.
        pub const ALL: &[$crate::Phrase] = &[$($name),*];
    };
}
