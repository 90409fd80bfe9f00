//! The nodes that XML can name, with their attributes and how many children they take.

use core::ops::RangeInclusive;

use ai_core::{Lang, Phrase, text::Leaf};

use super::{draft::What, read::Reader};
use crate::{model::Kind, nodes::CATALOGUE};

/// Makes a node from its attributes. It gives `None` once it has reported something.
type Read = fn(&mut Reader<'_>) -> Option<What>;

pub struct Entry {
    pub id: &'static str,
    pub children: RangeInclusive<usize>,
    /// Each attribute's name, and then its older names.
    pub ports: &'static [&'static [&'static str]],
    /// What it does, in a line. A node that has none is only read, and not offered in the editor.
    pub help: Option<Phrase>,
    is_ours: bool,
    pub read: Read,
}

/// What a [`Read`] gives for a node that is just one kind.
pub fn known(kind: impl Into<Kind<Leaf, Leaf>>) -> Option<What> {
    Some(What::Known(kind.into()))
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    CATALOGUE.iter().copied().flatten()
}

pub(super) fn lookup(id: &str) -> Option<&'static Entry> {
    let id = match id {
        "SequenceStar" => "SequenceWithMemory",
        "RetryUntilSuccesful" => "RetryUntilSuccessful",
        "FallbackStar" => "Fallback",
        "LoopInt" | "LoopDouble" | "LoopBool" => "LoopString",
        "BlackboardCheckDouble" | "BlackboardCheckString" | "BlackboardCheckBool" => {
            "BlackboardCheckInt"
        }
        _ => id,
    };
    entries().find(|entry| entry.id == id)
}

impl Entry {
    pub const fn new(id: &'static str, children: RangeInclusive<usize>, read: Read) -> Self {
        Self { id, children, ports: &[], help: None, is_ours: false, read }
    }

    pub const fn leaf(id: &'static str, read: Read) -> Self {
        Self::new(id, 0..=0, read)
    }

    pub const fn decorator(id: &'static str, read: Read) -> Self {
        Self::new(id, 1..=1, read)
    }

    pub const fn composite(id: &'static str, read: Read) -> Self {
        Self::new(id, 0..=usize::MAX, read)
    }

    pub const fn ports(self, ports: &'static [&[&str]]) -> Self {
        Self { ports, ..self }
    }

    pub const fn help(self, en: &'static str, zh: &'static str) -> Self {
        Self { help: Some(Phrase::new(en, zh)), ..self }
    }

    /// The help of a node that BehaviorTree.CPP lacks.
    pub const fn ours(self, en: &'static str, zh: &'static str) -> Self {
        Self { is_ours: true, ..self.help(en, zh) }
    }

    /// For such a node, what the node model says of it.
    pub fn about(&self) -> Option<&'static str> {
        self.help.filter(|_| self.is_ours).map(|help| help.get(Lang::En))
    }

    /// Whether a file of the first release may have a leaf or a subtree of this name, which it must
    /// still mean.
    pub fn is_recent(&self) -> bool {
        use crate::nodes::{conditions, events, scripts, upkeep};
        let families =
            [conditions::XML, events::XML, scripts::XML, upkeep::XML].into_iter().flatten();
        let others =
            ["AsyncSequence", "AsyncFallback", "ReactiveUtility", "RunBrain", "SleepBetween"];
        let was_refused = !self.is_ours && self.children == (0..=0);
        !was_refused && families.map(|entry| entry.id).chain(others).any(|id| id == self.id)
    }

    /// Its tag in a node model, and in the long form.
    pub fn category(&self) -> &'static str {
        match self.children.end() {
            0 if self.id == "Check" => "Condition",
            0 => "Action",
            1 => "Decorator",
            _ => "Control",
        }
    }
}
