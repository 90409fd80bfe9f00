//! Names for nodes, states and transitions that survive edits.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt;

use super::nested::{Nested, walk};

/// Tells one node, state or transition of a model from all the others. An edit elsewhere leaves it
/// as it is, unless the edit moves the part or an unnamed ancestor among its siblings.
///
/// | Id | Is |
/// |---|---|
/// | `Patrol` | The node or state of that name |
/// | `Patrol#2` | The second node of that name, such as the second use of a subtree |
/// | `Patrol/0/2` | A node with no name: child 2 of child 0 of `Patrol`, its nearest named ancestor |
/// | `/`, `/1` | A root with no name, and its child 1 |
/// | `Idle>1`, `/>0` | Transition 1 of the state `Idle`, and transition 0 of the chart itself |
/// | `Fight:Combo` | In a report of an edit, `Combo` of the brain that `Fight` runs |
///
/// A `/`, `#`, `>` or `\` in a name has a `\` before it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Id(String);

impl Id {
    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The id of everything under `root`, in document order. An empty name is no name.
    #[doc(hidden)]
    pub fn all<T: Nested>(root: &T, name: impl Fn(&T) -> String) -> Vec<Self> {
        let (mut ids, mut uses) = (Vec::<Self>::new(), BTreeMap::new());
        for row in walk(root) {
            let escape = |name: String, sign| name.replace(sign, &format!("\\{sign}"));
            let name = ['\\', '/', '#', '>'].into_iter().fold(name(row.part), escape);
            let nth = uses.entry(name.clone()).and_modify(|nth| *nth += 1).or_insert(1);
            ids.push(Self(
                match (name.is_empty(), row.parent.map(|parent| ids[parent].as_str())) {
                    (false, _) if *nth == 1 => name,
                    (false, _) => format!("{name}#{nth}"),
                    (true, None) => "/".into(),
                    (true, Some("/")) => format!("/{}", row.place),
                    (true, Some(parent)) => format!("{parent}/{}", row.place),
                },
            ));
        }
        ids
    }

    /// The id of this state's transition at `place`.
    #[must_use]
    pub fn transition(&self, place: usize) -> Self {
        Self(format!("{self}>{place}"))
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}
