//! The states of an SCXML file. `content` reads what is inside them.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};

use ai_core::{
    engine::{Indexed, Rules},
    limits,
    text::{
        Problem, Source,
        format::{Attribute, Element, Nesting, Table, Tables},
    },
};

use super::{
    GAME, SCXML,
    survey::{Language, Survey, elements},
};
use crate::{
    BuildError, Fault, Name,
    model::{Effect, Kind, Model, Variable, name::MADE_UP},
    run::Program,
};

type State = crate::State<Indexed, Indexed>;

/// The attributes of `<scxml>`.
const ROOT: &[&str] = &[
    "initial",
    "name",
    "version",
    "datamodel",
    "binding",
    "game:stack-depth",
    "game:queue-size",
    "game:strict",
];

/// The elements that a state can hold.
const IN_A_STATE: &[&str] = &[
    "state",
    "parallel",
    "final",
    "history",
    "initial",
    "transition",
    "onentry",
    "onexit",
    "datamodel",
    "invoke",
    "donedata",
];

/// What reading found out besides the chart.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub errors: Vec<Problem>,
    pub unsupported: Vec<Problem>,
    /// What can be run, but is probably a mistake.
    pub doubts: Vec<Problem>,
    /// Elements that are not in the chart, and the state of each.
    pub undrawn: Vec<(usize, String)>,
    /// For each state in document order, its offset and those of its transitions.
    offsets: Vec<(usize, Vec<usize>)>,
}

impl Notes {
    /// Fails with the first thing that keeps the chart from being run.
    pub fn refuse_flaws(&self) -> Result<(), Problem> {
        self.errors.first().or(self.unsupported.first()).cloned().map_or(Ok(()), Err)
    }

    pub fn offset(&self, (state, transition): (usize, Option<usize>)) -> usize {
        let (own, transitions) = &self.offsets[state];
        transition.map_or(*own, |transition| transitions[transition])
    }
}

/// Compiles the chart in `root`, and adds its leaves to the game's tables.
pub(super) fn read(
    (source, root): (&Source, &Element),
    rules: Rules,
    nesting: &Nesting,
    [condition_table, action_table]: Tables<'_, '_>,
) -> Result<(Program, Notes), Problem> {
    if name(root) != Some("scxml") {
        let message = match local(&root.tag) {
            "scxml" => "this `<scxml>` is in the wrong namespace".into(),
            other => format!("expected `<scxml>`, found `<{other}>`"),
        };
        let help = format!("its namespace is xmlns=\"{SCXML}\"");
        return Err(source.problem(root.at, message).with_help(help));
    }
    let mut nesting = nesting.afresh();
    nesting.formats.push(crate::chart_format());
    let mut survey = Survey::new(root, source.text(), condition_table.variants(), &nesting);
    let scripts =
        elements(root).filter(|own| name(own) == Some("script")).filter_map(|own| own.get("src"));
    scripts
        .filter_map(|src| nesting.open(source, src).ok())
        .for_each(|own| survey.note_script(own.text()));
    let mut reader = Reader {
        source,
        notes: Notes::default(),
        has_data: survey.language != Language::Other && survey.has_data(root),
        survey,
        variables: BTreeMap::new(),
        state: 0,
        transitions: 0,
        conditions: 0,
        events: 0,
        condition_table,
        action_table,
    };
    let mut program =
        Program::compile(reader.model(root)?, rules).map_err(|error| reader.explain(&error))?;
    if let Some(variables) = program.layout.variables.as_mut().and_then(Arc::get_mut) {
        let origin = |at| source.origin(reader.notes.offset(at));
        variables.origins = (0..program.nodes.len()).map(|state| origin((state, None))).collect();
        variables.edge_origins =
            program.edges.iter().map(|own| origin((own.source, Some(own.written)))).collect();
    }
    Ok((program, reader.notes))
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub notes: Notes,
    pub survey: Survey<'a>,
    /// As [`Survey::has_data`].
    pub has_data: bool,
    /// The variables that have been used so far, each with whether it is [open](Variable::is_open).
    pub variables: BTreeMap<String, bool>,
    /// The number of the state being read.
    pub state: usize,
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

fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

pub(super) fn names(list: Option<&str>) -> Vec<Name> {
    list.unwrap_or_default().split_whitespace().map(Name::from).collect()
}

impl Reader<'_> {
    fn model(&mut self, root: &Element) -> Result<Model<Indexed, Indexed>, Problem> {
        let mut model = Model::new(self.state(root)?);
        (model.stack_depth, model.queue_size) =
            (self.count(root, "stack-depth")?, self.count(root, "queue-size")?);
        model.name = root.get("name").unwrap_or_default().into();
        model.late_binding = self.has_data
            && self.one_of(root.attribute("binding"), ["early", "late"])? == Some("late");
        let strict = self.one_of(game(root, "strict"), ["true", "false"])?;
        model.is_lenient = self.has_data && strict != Some("true");
        // What `<data>` has not declared, and what a port makes open.
        for own in model.states().flat_map(|state| &state.variables) {
            if self.variables.get(&own.name) == Some(&false) {
                self.variables.remove(&own.name);
            }
        }
        let is_own = |name: &str| {
            !self.survey.given.contains(name)
                || self.survey.declared.contains(name) && name.starts_with('$')
        };
        let others = self.variables.iter().filter(|(name, _)| is_own(name));
        model.root.variables.extend(
            others.map(|(name, &is_open)| Variable { is_open, ..Variable::new(name, None) }),
        );
        // An inner brain may be all that reads a payload.
        let payloads = self.variables.keys().filter(|name| !is_own(name) && name.starts_with('$'));
        model
            .root
            .variables
            .extend(payloads.map(|name| Variable { is_open: true, ..Variable::new(name, None) }));
        Ok(model)
    }

    fn state(&mut self, element: &Element) -> Result<State, Problem> {
        let number = self.notes.offsets.len();
        if number > limits::NODES {
            return self.fail(element.at, Fault::TooLarge);
        }
        self.notes.offsets.push((element.at, Vec::new()));
        let mut id =
            element.get("id").map_or_else(|| format!("{MADE_UP}{number}"), |id| id.trim().into());
        while element.get("id").is_none() && self.survey.states.contains(id.as_str()) {
            id.push('_');
        }
        if id.is_empty() || id.contains(char::is_whitespace) {
            return self.fail(element.at, format!("`{id}` cannot be an id: it must be one word"));
        }

        let (kind, known): (_, &[&str]) = match name(element) {
            Some("scxml") => (Kind::Plain, ROOT),
            Some("parallel") => {
                (Kind::Parallel, &["id", "game:run", "game:brain", "game:defer", "game:only-in"])
            }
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
            _ => (
                Kind::Plain,
                &["id", "initial", "game:run", "game:brain", "game:defer", "game:only-in"],
            ),
        };
        self.only(element, known);
        let mut state = State::new((number > 0).then(|| id.into()), kind);
        state.initial = names(element.get("initial"));
        state.action = game(element, "run").map(|run| self.action(run)).transpose()?;
        state.gate = game(element, "only-in").map(|gate| gate.value.trim().into());
        state.deferred = names(game(element, "defer").map(|own| own.value.as_str()));
        if let Some(file) = game(element, "brain") {
            state.brain = self.brain(file);
            self.notes.undrawn.extend(state.brain.is_none().then(|| (number, file.value.clone())));
        }
        for child in &element.children {
            self.state = number;
            if !self.refuses(child) {
                self.child(child, &mut state)?;
            }
        }
        for effects in [&mut state.on_enter, &mut state.on_exit] {
            // One block needs no telling apart from others.
            if let [Effect::Block(only)] = &mut effects[..] {
                *effects = core::mem::take(only);
            }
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
                let effects = self.effects(&child.children)?;
                let all = if tag == "onentry" { &mut state.on_enter } else { &mut state.on_exit };
                if self.has_data && !effects.is_empty() {
                    all.push(Effect::Block(effects))
                } else {
                    all.extend(effects)
                }
            }
            (_, Some("rule" | "assume")) if is_root => self.only(child, &["that"]),
            (Some("script"), _) if is_root => state.on_enter.extend(self.script_element(child)?),
            (Some("datamodel"), _) => {
                self.only(child, &[]);
                for data in &child.children {
                    match name(data) {
                        Some("data") => state.variables.extend(self.variable(data)?),
                        _ => self.stray(data, &["data"]),
                    }
                }
            }
            (Some("invoke"), _) if !is_root => match self.invoke(child)? {
                Some(invoke) => state.invokes.push(invoke),
                None => self.notes.undrawn.push((self.state, "<invoke>".into())),
            },
            (Some("donedata"), _) => {
                self.only(child, &[]);
                state.done_data = self.payload(child, &["param", "content"])?;
            }
            _ => self.stray(child, IN_A_STATE),
        }
        Ok(())
    }

    /// `None` for one that stands for a condition of the game's, so that other processors run the file.
    fn variable(&mut self, data: &Element) -> Result<Option<Variable<Indexed>>, Problem> {
        self.only_attributes(data, &["id", "expr", "src"]);
        let id = self.needed(data, "id")?.value.trim();
        let is_own = !self.survey.is_known_condition(id);
        is_own.then(|| Ok(Variable::new(id, self.value(data)?))).transpose()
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
        state.on_initial = self.effects(&element.children)?;
        Ok(())
    }

    fn explain(&self, error: &BuildError) -> Problem {
        let problem = self.source.problem(self.notes.offset(error.at), error.to_string());
        match &error.fault {
            Fault::NoSuchState(name) => {
                problem.suggesting(name, self.survey.states.iter().copied())
            }
            _ => problem,
        }
    }
}
