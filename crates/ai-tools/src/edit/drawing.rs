//! A document as something to draw, however unfinished it is.

use std::{collections::HashMap, sync::Arc};

use ai_core::{Edge, EdgeKind, Outline, Part, Shape, Site};

use super::{
    Document, Id, Palette, fields, states, tree,
    xml::{Row, Xml},
};

/// One page of a document, with one part for each node or state as the file has it.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// What to draw.
    pub outline: Arc<Outline>,
    ids: HashMap<Site, Id>,
    sites: HashMap<Id, Site>,
}

impl Drawing {
    /// One of nothing.
    pub fn blank(form: ai_core::Form) -> Self {
        Self { outline: Outline::new(form).into(), ids: HashMap::new(), sites: HashMap::new() }
    }

    /// The element that `site` is.
    pub fn id(&self, site: Site) -> Option<Id> {
        self.ids.get(&site).copied()
    }

    /// Where the element `id` is drawn, if it is.
    pub fn site(&self, id: Id) -> Option<Site> {
        self.sites.get(&id).copied()
    }
}

impl Document {
    /// One of its [`pages`](Self::pages).
    pub fn drawing(&self, page: Id, palette: &Palette) -> Drawing {
        let (outline, sites) = (Outline::new(self.form()), HashMap::new());
        let mut pen = Pen { xml: &self.xml, outline, sites };
        if self.xml.is_chart() {
            pen.chart()
        } else {
            pen.tree(page, palette)
        }
        let ids = pen.sites.iter().map(|(&id, &site)| (site, id)).collect();
        Drawing { outline: pen.outline.into(), ids, sites: pen.sites }
    }

    /// The children of `id` that `drawing` shows, in the order of the file.
    pub fn drawn_children(&self, id: Id, drawing: &Drawing) -> Vec<Id> {
        self.xml[id].children.iter().copied().filter(|&own| drawing.site(own).is_some()).collect()
    }

    /// The children of its parent that are of its own sort: nodes, states, transitions or actions.
    pub fn siblings(&self, id: Id) -> Vec<Id> {
        let sort = |row: &Row| {
            let kind = [row.is_state(), row.is_transition(), row.name().is_empty()];
            (self.xml.is_chart().then_some(kind), super::rules::is_rule(&self.xml, row.id))
        };
        let all = self.xml[id].parent.into_iter().flat_map(|parent| self.xml.children(parent));
        let is_alike = |row: &&Row| sort(row) == sort(&self.xml[id]);
        all.filter(is_alike).map(|row| row.id).collect()
    }
}

struct Pen<'a> {
    xml: &'a Xml,
    outline: Outline,
    sites: HashMap<Id, Site>,
}

impl Pen<'_> {
    fn part_of(&self, id: Option<Id>) -> Option<usize> {
        if let Site::Part(part) = self.sites.get(&id?)? { Some(*part) } else { None }
    }

    fn add(&mut self, row: &Row, shape: Shape, label: &str, detail: String) {
        let part = Part::new(self.part_of(row.parent), shape, label.into(), detail);
        self.sites.insert(row.id, Site::Part(self.outline.parts.len()));
        self.outline.parts.push(part);
    }

    fn tree(&mut self, page: Id, palette: &Palette) {
        self.add(&self.xml[page], Shape::Subtree, tree::tree_id(&self.xml[page]), String::new());
        for row in self.xml.inside(page).skip(1).filter(|row| row.name() != "remap") {
            let is_shown = |key: &str| match key {
                "ID" => !row.is_long_form(),
                "name" => row.get(key) != Some(row.type_id()),
                _ => !key.contains(':') && (!key.starts_with('_') || palette.is_common(key)),
            };
            let attributes = row
                .element
                .attributes
                .iter()
                .filter(|own| is_shown(&own.key) && !own.value.is_empty());
            let detail = attributes.map(|own| match own.key.as_str() {
                "name" => format!("\"{}\"", own.value),
                "if" | "code" | "action" | "event" | "of" | "src" => own.value.clone(),
                key => format!("{key}={}", own.value),
            });
            let shape = palette.type_of(row).map_or(Shape::Unsupported, |own| own.shape);
            self.add(row, shape, row.type_id(), detail.collect::<Vec<_>>().join(" "));
        }
    }

    fn chart(&mut self) {
        let all = states::states(self.xml, self.xml.root());
        for row in &all {
            let shape = match row.name() {
                "parallel" => Shape::Parallel,
                "final" => Shape::Final,
                "history" => Shape::History,
                _ => Shape::State,
            };
            let label = row.state_id().unwrap_or(if row.is_state() { row.name() } else { "" });
            self.add(row, shape, label, self.detail(row));
        }
        let numbers: HashMap<_, _> =
            (0..).zip(&all).filter_map(|(part, row)| Some((row.state_id()?, part))).collect();
        for (part, row) in all.iter().enumerate() {
            for initial in
                states::starts_in(self.xml, row.id).into_iter().filter(|_| row.name() != "parallel")
            {
                self.part_of(Some(initial)).inspect(|&own| self.outline.parts[own].initial = true);
            }
            for transition in self.xml.children(row.id).filter(|own| own.is_transition()) {
                let to = transition.words("target").filter_map(|name| numbers.get(name).copied());
                self.sites.insert(transition.id, Site::Edge(self.outline.edges.len()));
                self.outline.edges.push(self.edge(
                    row,
                    transition,
                    Edge::new(part, to.collect(), EdgeKind::Plain),
                ));
            }
        }
    }

    fn detail(&self, state: &Row) -> String {
        let with = |word, text: Option<&str>| {
            Some(format!("{word} {}", text.filter(|own| !own.is_empty())?))
        };
        let details = [
            state.get("game:run").or(state.get("game:brain")).map(String::from),
            with("enter /", Some(&self.actions(state, Some("onentry")))),
            with("exit /", Some(&self.actions(state, Some("onexit")))),
            with("defer", state.get("game:defer")),
            with("only in", state.get("game:only-in")),
            state.words("game:result").eq(["failure"]).then(|| "fails".into()),
            state.words("type").eq(["deep"]).then(|| "deep".into()),
        ];
        details.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn actions(&self, part: &Row, list: Option<&str>) -> String {
        let words = |row: &Row| match (row.name(), |key| row.get(key).unwrap_or_default()) {
            ("perform", get) => get("action").into(),
            ("assign", get) => format!("{} = {}", get("location"), get("expr")),
            (tag, get) => format!("{tag} {}", get("event")).trim().into(),
        };
        let all = states::content(self.xml, part, list).filter(|row| !row.is_disabled());
        all.map(words).collect::<Vec<String>>().join("; ")
    }

    fn edge(&self, source: &Row, row: &Row, mut edge: Edge) -> Edge {
        let get = |key| row.get(key).unwrap_or_default().trim();
        edge.kind = match get("game:stack") {
            _ if source.name() == "history" => EdgeKind::Default,
            "push" => EdgeKind::Push,
            "pop" => EdgeKind::Pop,
            _ if edge.from == 0 || get("game:any") == "true" => EdgeKind::Any,
            _ => EdgeKind::Plain,
        };
        edge.trigger = match fields::trigger_of(row) {
            "guard" | "event" => get("event").into(),
            "after" => format!("after {}", get("game:after")),
            result => result.into(),
        };
        (edge.guard, edge.actions) = (get("cond").into(), self.actions(row, None));
        edge.next_tick = get("game:next-tick") == "true";
        edge
    }
}
