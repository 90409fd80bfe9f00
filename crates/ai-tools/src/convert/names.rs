//! Names for the states and the variables that a conversion makes.

use std::collections::BTreeSet;

/// A name that is made from a guard is cut to this many signs.
const LONGEST: usize = 40;

/// Gives no name twice.
#[derive(Default)]
pub struct Namer(BTreeSet<String>);

impl Namer {
    /// One that avoids these names.
    pub fn avoiding(taken: impl IntoIterator<Item = String>) -> Self {
        Self(taken.into_iter().collect())
    }

    /// `wish` as one word, with a number after it if that is taken.
    pub fn unique(&mut self, wish: &str) -> String {
        self.as_it_is(&word(wish))
    }

    /// The same for what is a word already.
    pub fn as_it_is(&mut self, word: &str) -> String {
        let mut names =
            (1..).map(|nth| if nth == 1 { word.into() } else { format!("{word}_{nth}") });
        names.find(|name: &String| self.0.insert(name.clone())).expect("the numbers do not run out")
    }
}

fn word(text: &str) -> String {
    let pieces = text.split(|sign: char| !sign.is_alphanumeric()).filter(|own| !own.is_empty());
    let word = pieces.collect::<Vec<_>>().join("_");
    if word.starts_with(char::is_alphabetic) { word } else { format!("n{word}") }
}

/// `guard` as part of a name: `Hungry_and_not_Watched`.
pub fn spelt(guard: &impl ToString) -> String {
    let signs = [
        ("&&", " and "),
        ("||", " or "),
        ("!=", " is not "),
        ("!", " not "),
        ("<=", " at most "),
        (">=", " at least "),
        ("<", " below "),
        (">", " above "),
    ];
    let word = word(
        &signs.iter().fold(guard.to_string(), |text, (sign, words)| text.replace(sign, words)),
    );
    let cut = word.char_indices().nth(LONGEST).and_then(|(at, _)| word[..at].rfind('_'));
    let mut word = &word[..cut.unwrap_or(word.len())];
    while let Some(rest) = ["_and", "_or", "_not"].iter().find_map(|own| word.strip_suffix(own)) {
        word = rest;
    }
    word.into()
}
