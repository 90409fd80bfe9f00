//! Disabled parts.
//!
//! In a file such a part is a comment, `<!--disabled: <Chase/> -->`, so that every reader leaves it
//! out. In a document it is an element like any other, with a mark, so that it can be drawn and edited.

use ai_core::text::Source;

use super::{
    Id, Outcome,
    states::states,
    words,
    xml::{Row, Xml},
};

/// The key of the attribute that marks it. No file can hold a NUL.
const MARK: &str = "_\0";
const OPEN: &str = "<!--disabled: ";
const CLOSE: &str = " -->";

impl Row {
    pub fn is_disabled(&self) -> bool {
        self.element.attribute(MARK).is_some()
    }
}

fn mark() -> String {
    format!(" {MARK}=\"\"")
}

/// The transitions that lead to a state from outside it go with the state.
pub fn toggle(xml: &mut Xml, parts: &[Id]) -> Outcome {
    let is_page = |&id: &Id| id == xml.root() || xml[id].name() == "BehaviorTree";
    if parts.iter().any(is_page) {
        return Err(words::NOT_THE_ROOT);
    }
    let disables = !parts.iter().all(|&id| xml[id].is_disabled());
    let change = |row: &Row| {
        let at = row.element.at + 1 + row.element.tag.len();
        if disables { (at..at, mark()) } else { (at..at + mark().len(), String::new()) }
    };
    let names: Vec<_> =
        parts.iter().flat_map(|&id| states(xml, id)).filter_map(Row::state_id).collect();
    let leads_in = |row: &&Row| {
        let is_inside = xml.ancestry(row.id).any(|id| parts.contains(&id));
        row.is_transition() && !is_inside && row.words("target").any(|own| names.contains(&own))
    };
    let arrows =
        states(xml, xml.root()).into_iter().flat_map(|own| xml.children(own.id)).filter(leads_in);
    let rows =
        parts.iter().map(|&id| &xml[id]).chain(arrows).filter(|row| row.is_disabled() != disables);
    xml.replace_all(rows.map(change).collect()).map(|()| parts.into())
}

/// The text of `id`, with each disabled part below it as `hide` writes it.
fn hiding(xml: &Xml, id: Id, hide: &dyn Fn(&Row) -> String) -> String {
    let (element, mut text) = (&xml[id].element, String::new());
    let mut done = element.at;
    for row in xml.inside(id).skip(1).filter(|row| row.is_disabled()) {
        if row.element.at >= done {
            text.extend([&xml.text()[done..row.element.at], &hide(row)]);
            done = row.element.end;
        }
    }
    text + &xml.text()[done..element.end]
}

fn whole(xml: &Xml, hide: &dyn Fn(&Row) -> String) -> String {
    let (text, root) = (xml.text(), &xml[xml.root()].element);
    [&text[..root.at], &hiding(xml, xml.root(), hide), &text[root.end..]].concat()
}

/// The text with spaces for its disabled parts, so that offsets and lines stay as they are.
pub fn blanked(xml: &Xml) -> String {
    whole(xml, &|row| {
        let bytes = xml.text()[row.element.at..row.element.end].bytes();
        bytes.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    })
}

/// The text as a file has it.
pub fn commented(xml: &Xml) -> String {
    whole(xml, &|row| comment(xml, row))
}

fn comment(xml: &Xml, row: &Row) -> String {
    // A comment cannot hold `--`, which any comment inside it has. So a `~` goes after each `-` that
    // another `-` follows, and after each that a `~` does.
    let text = hiding(xml, row.id, &|row| comment(xml, row)).replacen(&mark(), "", 1);
    let text = text.replace("-~", "-~~").replace("--", "-~-").replace("--", "-~-");
    [OPEN, &text, CLOSE].concat()
}

/// `xml` with each of those comments as a marked element. If saving that would not give the same
/// text, as when somebody has broken one, they all stay comments.
pub fn uncomment(xml: Xml) -> Xml {
    let opened = xml.text().contains(OPEN).then(|| uncommented(xml.text(), ai_core::limits::DEPTH));
    let opened = opened.and_then(|text| Xml::parse(&Source::new("", &text)).ok());
    opened.filter(|own| commented(own) == xml.text()).unwrap_or(xml)
}

fn uncommented(mut text: &str, depth: usize) -> String {
    let mut done = String::new();
    while let Some((before, rest)) = text.split_once(OPEN).filter(|_| depth > 0)
        && let Some((inside, after)) = rest.split_once(CLOSE)
        && let Some(name_end) =
            inside.find(|sign: char| sign.is_whitespace() || "/>".contains(sign))
    {
        let (name, rest) = inside.split_at(name_end);
        let rest = uncommented(&rest.replace("-~", "-"), depth - 1);
        done.extend([before, &name.replace("-~", "-"), &mark(), &rest]);
        text = after;
    }
    done + text
}
