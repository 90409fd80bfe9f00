//! One XML element as a [`Draft`].

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::text::{
    Leaf,
    format::{Attribute, Element},
};

use super::{
    adopt::adopt,
    attributes::boolean,
    catalogue::{Entry, SCRIPT_ATTRIBUTES, SCRIPTS, entries, lookup},
    draft::{Call, Draft, Finding, Severity, Spot, What},
    project::Declarations,
};

pub(super) const LONG_FORMS: &[&str] =
    &["Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus"];

/// What is the same for every node of one file.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub declared: &'a Declarations,
    pub file: usize,
    pub is_format_4: bool,
}

pub(super) fn read(element: &Element, context: Context<'_>) -> Draft {
    let long_id = element.get("ID").filter(|_| LONG_FORMS.contains(&element.tag.as_str()));
    let id = long_id.unwrap_or(&element.tag).trim();
    let is_own = |key: &str| {
        key == "name" || (key == "ID" && (long_id.is_some() || element.get("ID") == Some(id)))
    };
    let attributes = || element.attributes.iter().filter(|attribute| !is_own(&attribute.key));
    // Groot and other editors keep their own notes in attributes that begin with an underscore.
    let ports: Vec<_> = attributes().filter(|attribute| !attribute.key.starts_with('_')).collect();
    let mut reader = Reader { element, id, context, ports, names: &[], findings: Vec::new() };

    let category =
        if long_id.is_some() { Some(element.tag.as_str()) } else { context.declared.category(id) };
    let what = reader.classify(category, long_id.is_some());
    let mut shown = reader.ports.clone();
    for attribute in attributes().filter(|attribute| attribute.key.starts_with('_')) {
        let key = attribute.key.as_str();
        if SCRIPT_ATTRIBUTES.contains(&key) && !attribute.value.trim().is_empty() {
            reader.report(
                Severity::Unsupported,
                attribute.at,
                format!("`{key}` is a script, which cannot be run"),
            );
            shown.push(attribute);
        } else if let Some(meant) = misspelling(key) {
            reader.unknown(attribute, alloc::vec![meant]);
        }
    }
    if let Some(at) = element.text_at {
        reader.report(Severity::Error, at, format!("`{id}` holds text, where only nodes can be"));
    }

    let is_call = matches!(what, What::SubTree(_));
    let nodes = element.children.iter().filter(|child| !(is_call && child.tag == "remap"));
    let mut children: Vec<_> = nodes.map(|child| read(child, context)).collect();
    if is_call && !children.is_empty() {
        reader.report(
            Severity::Error,
            element.at,
            format!("the subtree `{id}` cannot have children"),
        );
    }
    adopt(Some(&what), &mut children);
    let detail: Vec<_> = shown.iter().map(|port| format!("{}={}", port.key, port.value)).collect();
    let is_unsettled = !is_call && reader.findings.iter().any(|finding| finding.key.is_some());
    let unsettled = is_unsettled.then(|| Element {
        attributes: reader.ports.iter().copied().cloned().collect(),
        at: element.at,
        ..Element::new(id).holding(element.children.iter().map(|_| Element::default()))
    });
    Draft {
        unsettled,
        what,
        label: id.into(),
        detail: detail.join(" "),
        name: element.get("name").filter(|&name| name != id).unwrap_or_default().into(),
        children,
        spot: Spot { file: context.file, at: element.at },
        findings: reader.findings,
    }
}

/// What an [unsettled](Draft::unsettled) `element` is, now that its keys have their values.
pub(super) fn settle(element: &Element, context: Context<'_>) -> Result<What, Finding> {
    let (id, ports) = (element.tag.as_str(), element.attributes.iter().collect());
    let mut reader = Reader { element, id, context, ports, names: &[], findings: Vec::new() };
    let what = lookup(id).and_then(|entry| reader.built_in(entry));
    reader.findings.into_iter().next().map_or(Ok(what.unwrap_or(What::Unknown)), Err)
}

/// The attribute that `key` is probably a slip for. To ignore it would drop a guard unseen.
fn misspelling(key: &str) -> Option<&'static str> {
    let known = SCRIPT_ATTRIBUTES.iter().copied().chain([
        "_autoremap",
        "__autoremap",
        "__shared_blackboard",
    ]);
    ai_core::text::nearest(key, known.clone()).filter(|_| !known.clone().any(|known| known == key))
}

pub struct Reader<'a> {
    pub element: &'a Element,
    pub id: &'a str,
    context: Context<'a>,
    pub ports: Vec<&'a Attribute>,
    /// The names of the ports of a built-in node.
    pub(super) names: &'static [&'static [&'static str]],
    pub(super) findings: Vec<Finding>,
}

impl<'a> Reader<'a> {
    fn classify(&mut self, category: Option<&str>, is_long: bool) -> What {
        let (id, element) = (self.id, self.element);
        let is_childless = element.children.is_empty();
        let only_remaps = element.children.iter().all(|child| child.tag == "remap");
        if !is_long && LONG_FORMS.contains(&id) {
            self.error("needs an `ID`".into());
            return What::Unknown;
        }
        let entry = lookup(id);
        let names_a_tree = category.is_none()
            && entry.is_none()
            && only_remaps
            && self.context.declared.has_tree(id);
        if matches!(category, Some("SubTree" | "SubTreePlus")) || names_a_tree {
            return What::SubTree(self.call());
        }
        // A game may have its own leaf called `Sleep`, `Check` or `Cooldown`.
        let is_games_own = |entry: &Entry| match *entry.children.end() {
            0 => {
                let lacks =
                    |port| element.get(port).is_none() && !self.context.declared.has_port(id, port);
                entry.ports.iter().any(|names| lacks(names[0]))
                    && (is_long || category.is_some() || self.ports.is_empty())
            }
            _ => is_childless && matches!(category, Some("Action" | "Condition")),
        };
        if let Some(entry) = entry.filter(|entry| !is_games_own(entry)) {
            return self.built_in(entry).unwrap_or(What::Unknown);
        }
        let is_script = SCRIPTS.contains(&id);
        if is_childless && !is_script && !matches!(category, Some("Control" | "Decorator")) {
            let leaf =
                Leaf::new(id, self.ports.iter().map(|port| (port.key.clone(), port.value.clone())));
            return What::Leaf {
                leaf,
                is_condition: category.map(|category| category == "Condition"),
            };
        }
        let what = if is_script {
            "needs BehaviorTree.CPP's scripts or blackboard"
        } else {
            "is a custom node"
        };
        self.report(Severity::Unsupported, element.at, format!("`{id}` {what}, and cannot be run"));
        let ids = || entries().map(|entry| entry.id);
        if let (Some(finding), Some(near)) =
            (self.findings.last_mut(), ai_core::text::nearest(id, ids()))
        {
            finding.choices = Some((id.into(), alloc::vec![near]));
        }
        What::Unknown
    }

    fn call(&mut self) -> Call {
        // In format 3 a plain `SubTree` gives keys without their braces, and has no literals.
        let is_bare = !self.context.is_format_4 && self.element.tag != "SubTreePlus";
        let key =
            |text: &str| if text.starts_with('{') { text.into() } else { format!("{{{text}}}") };
        let value = |text: &str| if is_bare { key(text) } else { text.to_string() };
        // Without its underscore it would be taken for a key.
        if let Some(slip) = self.element.attribute("autoremap") {
            self.unknown(slip, alloc::vec!["_autoremap"]);
        }
        let mut remap: Vec<_> =
            self.ports.iter().map(|port| (port.key.clone(), value(&port.value))).collect();
        for child in self.element.children.iter().filter(|child| child.tag == "remap") {
            match child.get("internal").zip(child.get("external")) {
                Some((inside, outside)) => remap.push((inside.into(), key(outside))),
                None => {
                    _ = self.report(
                        Severity::Error,
                        child.at,
                        "`remap` needs `internal` and `external`".into(),
                    )
                }
            }
        }
        let element = self.element;
        let mut flags = ["_autoremap", "__autoremap", "__shared_blackboard"]
            .into_iter()
            .filter_map(|key| element.attribute(key));
        let shares = flags.any(|flag| self.parse(flag, "true or false", boolean) == Some(true));
        Call { id: self.id.into(), remap, shares }
    }

    pub fn unknown(&mut self, attribute: &Attribute, valid: Vec<&'static str>) {
        let message = format!("`{}` has no attribute `{}`", self.id, attribute.key);
        let finding = Finding::new(
            Severity::Error,
            Spot { file: self.context.file, at: attribute.at },
            message,
        );
        self.findings.push(Finding { choices: Some((attribute.key.clone(), valid)), ..finding });
    }

    pub(super) fn report(
        &mut self,
        severity: Severity,
        at: usize,
        message: String,
    ) -> &mut Finding {
        self.findings.push_mut(Finding::new(
            severity,
            Spot { file: self.context.file, at },
            message,
        ))
    }
}
