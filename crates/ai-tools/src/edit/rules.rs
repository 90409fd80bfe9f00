//! The rules and assumptions in a file. They are children of its root, in both forms.

use ai_core::text::format::Element;

use super::{Change, Document, Id, Outcome, Place, xml::Xml};

/// The tags of a rule and of an assumption.
pub fn tags(xml: &Xml) -> [&'static str; 2] {
    if xml.is_chart() { ["game:rule", "game:assume"] } else { ["Rule", "Assume"] }
}

pub fn is_rule(xml: &Xml, id: Id) -> bool {
    let names = tags(xml).map(|tag| tag.trim_start_matches("game:"));
    xml[id].parent == Some(xml.root()) && names.contains(&xml[id].name())
}

/// `None` if `change` is not about a rule.
pub fn apply(xml: &mut Xml, change: &Change) -> Option<Outcome> {
    Some(match change {
        Change::AddContent(_, None, tag) if tags(xml).contains(tag) => add(xml, tag),
        Change::Delete(parts) if is_rule(xml, parts[0]) => {
            xml.remove_all(parts, false).map(|_| vec![xml.root()])
        }
        Change::Move(parts, place) if is_rule(xml, parts[0]) => {
            xml.move_to(parts, *place).map(|()| parts.clone())
        }
        _ => return None,
    })
}

fn add(xml: &mut Xml, tag: &str) -> Outcome {
    if xml.is_chart() {
        xml.declare_game_prefix()?;
    }
    let text = if tag == tags(xml)[0] { "never false" } else { "true" };
    let last = xml.children(xml.root()).rfind(|row| is_rule(xml, row.id));
    let place = last.map_or(Place::Into(xml.root()), |row| Place::After(row.id));
    xml.add(place, &Element::new(xml.spelt(tag)).with("that", text)).map(|id| vec![id])
}

impl Document {
    /// Whether `id` is a rule or the root that holds them. The form of every page has those.
    pub fn is_about_rules(&self, id: Id) -> bool {
        self.has(id) && (id == self.xml.root() || is_rule(&self.xml, id))
    }
}
