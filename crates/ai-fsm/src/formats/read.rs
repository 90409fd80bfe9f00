//! The states of an SCXML file. `content` reads what is inside them.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::{
    engine::{Indexed, Rules, nested},
    limits,
    text::{
        Problem, Source,
        format::{Attribute, Element, Table},
        nearest,
    },
};

use super::{GAME, MOST_FINDINGS, SCXML};
use crate::{
    BuildError, Fault, Name,
    model::{Kind, name::MADE_UP},
    run::Program,
};

type State = crate::State<Indexed, Indexed>;

/// The elements and attributes of our namespace.
const OURS: [&str; 12] = [
    "run",
    "only-in",
    "result",
    "after",
    "stack",
    "any",
    "reenter",
    "next-tick",
    "perform",
    "transition",
    "stack-depth",
    "queue-size",
];

/// The attributes of `<scxml>`.
const ROOT: &[&str] =
    &["initial", "name", "version", "datamodel", "binding", "game:stack-depth", "game:queue-size"];

/// The elements that a state can hold.
const IN_A_STATE: &[&str] =
    &["state", "parallel", "final", "history", "initial", "transition", "onentry", "onexit"];

/// What reading found out besides the chart.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub errors: Vec<Problem>,
    pub unsupported: Vec<Problem>,
    /// What is passed over, and may have been meant for us.
    pub doubts: Vec<Problem>,
    /// Elements that are not in the chart, and the state of each.
    pub undrawn: Vec<(usize, String)>,
    pub conditions: BTreeSet<String>,
    /// For each state in document order, its offset and those of its transitions.
    offsets: Vec<(usize, Vec<usize>)>,
}

impl Notes {
    pub fn offset(&self, (state, transition): (usize, Option<usize>)) -> usize {
        let (own, transitions) = &self.offsets[state];
        transition.map_or(*own, |transition| transitions[transition])
    }
}

/// Compiles the chart in `root`, and adds its leaves to the game's tables.
pub(super) fn read(
    (source, root): (&Source, &Element),
    rules: Rules,
    condition_table: &mut dyn Table,
    action_table: &mut dyn Table,
) -> Result<(Program, Notes), Problem> {
    if name(root) != Some("scxml") {
        let message = match local(&root.tag) {
            "scxml" => "this `<scxml>` is in the wrong namespace".into(),
            other => format!("expected `<scxml>`, found `<{other}>`"),
        };
        let help = format!("its namespace is xmlns=\"{SCXML}\"");
        return Err(source.problem(root.at, message).with_help(help));
    }
    let has_scripts = root.get("datamodel").is_some_and(|model| model != "null")
        || root.children.iter().any(|child| matches!(name(child), Some("datamodel" | "script")));
    let (notes, names) = (Notes::default(), ids(root).collect());
    let mut reader = Reader {
        source,
        notes,
        names,
        has_scripts,
        state: 0,
        transitions: 0,
        conditions: 0,
        events: 0,
        condition_table,
        action_table,
    };
    let (stack, queue) = (reader.count(root, "stack-depth")?, reader.count(root, "queue-size")?);
    let rows = nested::flatten(reader.state(root)?).collect();
    let program =
        Program::compile(rows, stack, queue, rules).map_err(|error| reader.explain(&error))?;
    Ok((program, reader.notes))
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub notes: Notes,
    /// The ids that the file gives its states.
    pub names: BTreeSet<&'a str>,
    /// Whether the file is meant for a processor with a data model.
    pub has_scripts: bool,
    /// The number of the state being read.
    state: usize,
    transitions: usize,
    /// In all the guards so far.
    pub conditions: usize,
    /// On all the transitions so far.
    pub events: usize,
    pub condition_table: &'a mut dyn Table,
    pub action_table: &'a mut dyn Table,
}

/// An element's name without its prefix, if it is SCXML's.
pub(super) fn name(element: &Element) -> Option<&str> {
    match (element.namespace.as_deref(), element.tag.split_once(':')) {
        (Some(SCXML), Some((_, local))) => Some(local),
        (Some(SCXML | "") | None, None) => Some(&element.tag),
        _ => None,
    }
}

/// An element's name without its prefix, if it is ours.
pub(super) fn game_name(element: &Element) -> Option<&str> {
    (element.namespace.as_deref() == Some(GAME)).then(|| local(&element.tag))
}

/// Our attribute `key` of `element`.
pub(super) fn game<'a>(element: &'a Element, key: &str) -> Option<&'a Attribute> {
    element.attributes.iter().find(|a| a.namespace.as_deref() == Some(GAME) && local(&a.key) == key)
}

/// The ids of the states inside `element`.
fn ids(element: &Element) -> impl Iterator<Item = &str> {
    let mut waiting: Vec<_> = element.children.iter().collect();
    let elements =
        core::iter::from_fn(move || waiting.pop().inspect(|own| waiting.extend(&own.children)));
    let states = elements
        .filter(|own| matches!(name(own), Some("state" | "parallel" | "final" | "history")));
    states.filter_map(|state| Some(state.get("id")?.trim()))
}

fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

pub(super) fn names(list: Option<&str>) -> Vec<Name> {
    list.unwrap_or_default().split_whitespace().map(Name::from).collect()
}

impl Reader<'_> {
    fn state(&mut self, element: &Element) -> Result<State, Problem> {
        let number = self.notes.offsets.len();
        if number > limits::NODES {
            return self.fail(element.at, Fault::TooLarge);
        }
        self.notes.offsets.push((element.at, Vec::new()));
        let mut id =
            element.get("id").map_or_else(|| format!("{MADE_UP}{number}"), |id| id.trim().into());
        while element.get("id").is_none() && self.names.contains(id.as_str()) {
            id.push('_');
        }
        if id.is_empty() || id.contains(char::is_whitespace) {
            return self.fail(element.at, format!("`{id}` cannot be an id: it must be one word"));
        }

        let (kind, known): (_, &[&str]) = match name(element) {
            Some("scxml") => (Kind::Plain, ROOT),
            Some("parallel") => (Kind::Parallel, &["id", "game:run", "game:only-in"]),
            Some("final") => {
                let fails = self.one_of(game(element, "result"), ["success", "failure"])?
                    == Some("failure");
                (Kind::Final { fails }, &["id", "game:result"])
            }
            Some("history") => {
                let deep =
                    self.one_of(element.attribute("type"), ["shallow", "deep"])? == Some("deep");
                (Kind::History { deep }, &["id", "type"])
            }
            _ => (Kind::Plain, &["id", "initial", "game:run", "game:only-in"]),
        };
        self.only(element, known);
        let mut state = State::new((number > 0).then(|| id.into()), kind);
        state.initial = names(element.get("initial"));
        state.action = game(element, "run").map(|run| self.action(run)).transpose()?;
        state.gate = game(element, "only-in").map(|gate| gate.value.trim().into());
        for child in &element.children {
            self.state = number;
            self.child(child, &mut state)?;
        }
        Ok(state)
    }

    fn child(&mut self, child: &Element, state: &mut State) -> Result<(), Problem> {
        let is_root = state.id.is_none();
        match (name(child), game_name(child)) {
            (Some("state" | "parallel" | "final" | "history"), _) => {
                state.children.push(self.state(child)?)
            }
            (Some("transition"), _) if matches!(state.kind, Kind::History { .. }) => {
                self.initial(child, state)?
            }
            // SCXML has no transitions on the chart itself, so ours go in our namespace.
            (Some("transition"), _) | (_, Some("transition")) => {
                self.transitions += 1;
                if self.transitions > limits::NODES {
                    return self.fail(child.at, Fault::TooLarge);
                }
                self.notes.offsets[self.state].1.push(child.at);
                state.transitions.push(self.transition(child)?);
            }
            (Some("initial"), _) => {
                self.only(child, &["id"]);
                for inner in &child.children {
                    match name(inner) {
                        Some("transition") => self.initial(inner, state)?,
                        _ => self.stray(inner, &["transition"]),
                    }
                }
            }
            (Some(tag @ ("onentry" | "onexit")), _) if !is_root => {
                self.only(child, &[]);
                let effects = self.effects(child)?;
                if tag == "onentry" { &mut state.on_enter } else { &mut state.on_exit }
                    .extend(effects);
            }
            _ => self.stray(child, IN_A_STATE),
        }
        Ok(())
    }

    /// The transition of an `<initial>` or a `<history>`.
    fn initial(&mut self, element: &Element, state: &mut State) -> Result<(), Problem> {
        self.only(element, &["target", "type"]);
        if !state.initial.is_empty() {
            return self.fail(element.at, "this state is told twice where to start");
        }
        state.initial = names(element.get("target"));
        if state.initial.is_empty() {
            return self.fail(element.at, "this transition needs a `target`");
        }
        state.on_initial = self.effects(element)?;
        Ok(())
    }

    /// An element that has no meaning for us where it is. Editors' own elements are ignored.
    pub fn stray(&mut self, element: &Element, valid: &[&str]) {
        const SCRIPTED: [&str; 8] =
            ["datamodel", "script", "assign", "if", "foreach", "invoke", "cancel", "donedata"];
        match name(element).or(game_name(element)) {
            Some(tag) if SCRIPTED.contains(&tag) => {
                self.unsupported(element.at, format!("`<{tag}>` cannot be run"));
                self.notes.undrawn.push((self.state, format!("<{tag}>")));
            }
            Some(tag) => {
                let message = format!("`<{}>` does not belong here", element.tag);
                self.misnamed(element.at, message, tag, valid);
            }
            None => self.foreign(element.at, &element.tag, element.namespace.as_deref()),
        }
    }

    /// To ignore a name that was meant to be ours would drop an action unseen.
    fn foreign(&mut self, at: usize, name: &str, namespace: Option<&str>) {
        let (findings, fault) = match namespace.filter(|other| nearest(other, [GAME]).is_none()) {
            None => (&mut self.notes.errors, "is not declared as it should be"),
            Some(_) if name.strip_prefix("game:").is_some_and(|own| OURS.contains(&own)) => (
                &mut self.notes.errors,
                "stands for another namespace, and yet the name is one of ours",
            ),
            Some(_) if name.starts_with("game:") => {
                (&mut self.notes.doubts, "stands for another namespace than ours, so it is ignored")
            }
            Some(_) => return,
        };
        if findings.len() < MOST_FINDINGS {
            let problem = self.source.problem(at, format!("the prefix of `{name}` {fault}"));
            findings.push(problem.with_help(format!("ours is xmlns:game=\"{GAME}\" on `<scxml>`")));
        }
    }

    /// Reports every attribute of `element` that is not `known`, and any text in it.
    pub fn only(&mut self, element: &Element, known: &[&str]) {
        for attribute in &element.attributes {
            let key = match (attribute.namespace.as_deref(), attribute.key.split_once(':')) {
                (Some(GAME), Some((_, local))) => format!("game:{local}"),
                (_, None) => attribute.key.clone(),
                (_, Some(("xml", _))) => continue,
                (namespace, _) => {
                    self.foreign(attribute.at, &attribute.key, namespace);
                    continue;
                }
            };
            if !known.contains(&key.as_str()) {
                let ours = format!("game:{key}");
                let meant = if known.contains(&ours.as_str()) { ours } else { key };
                let message = format!("`<{}>` has no attribute `{}`", element.tag, attribute.key);
                self.misnamed(attribute.at, message, &meant, known);
            }
        }
        if let Some(at) = element.text_at {
            self.error(at, format!("`<{}>` holds text, where only elements can be", element.tag));
        }
    }

    pub fn one_of<const N: usize>(
        &self,
        attribute: Option<&Attribute>,
        valid: [&'static str; N],
    ) -> Result<Option<&'static str>, Problem> {
        let Some(Attribute { key, value, at, .. }) = attribute else { return Ok(None) };
        let wrong = || self.source.problem(*at, format!("`{key}` cannot be `{value}`"));
        let word = valid.into_iter().find(|&word| word == value.trim());
        word.map(Some).ok_or_else(|| wrong().suggesting(value, valid))
    }

    fn count(&self, element: &Element, key: &str) -> Result<Option<usize>, Problem> {
        let Some(Attribute { key, value, at, .. }) = game(element, key) else { return Ok(None) };
        let wrong = |_| self.fail(*at, format!("`{key}` must be a count, not `{value}`"));
        value.trim().parse().map(Some).or_else(wrong)
    }

    pub fn error(&mut self, at: usize, message: String) {
        self.misnamed(at, message, "", &[]);
    }

    /// An error that suggests which of the `valid` names was meant by `wrong`.
    fn misnamed(&mut self, at: usize, message: String, wrong: &str, valid: &[&str]) {
        if self.notes.errors.len() < MOST_FINDINGS {
            let problem = self.source.problem(at, message);
            self.notes.errors.push(problem.suggesting(wrong, valid.iter().copied()));
        }
    }

    pub fn unsupported(&mut self, at: usize, message: String) {
        if self.notes.unsupported.len() < MOST_FINDINGS {
            self.notes.unsupported.push(self.source.problem(at, message));
        }
    }

    /// A mistake after which there is no reading on.
    pub fn fail<T>(&self, at: usize, message: impl ToString) -> Result<T, Problem> {
        Err(self.source.problem(at, message.to_string()))
    }

    fn explain(&self, error: &BuildError) -> Problem {
        let problem = self.source.problem(self.notes.offset(error.at), error.to_string());
        match &error.fault {
            Fault::NoSuchState(name) => problem.suggesting(name, self.names.iter().copied()),
            _ => problem,
        }
    }
}
