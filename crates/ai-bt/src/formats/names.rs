//! Telling the brain's variables from the game's conditions in a file's expressions, and noting
//! which variables are read and which are written.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};
use core::convert::Infallible;

use ai_core::{
    Guard,
    data::{Binding, Expr, Operand, Term, Usage},
    engine::payload_name,
    text::{
        Leaf, Problem,
        format::{key_of, parse_script},
    },
};

use super::{
    draft::{Draft, Spot, What},
    project::{MOST_FINDINGS, Project},
    scopes::Scopes,
};
use crate::model::{Kind, Pick, Scripted};

type Node = crate::Node<Leaf, Leaf>;

/// How one tree, with its subtrees expanded, uses its variables. They are known by their full names.
#[derive(Default)]
pub(super) struct Survey {
    /// Each with the first place that reads it, and its name there.
    read: BTreeMap<String, (Spot, String)>,
    /// By a script, an output port or an event.
    pub created: BTreeSet<String>,
    /// The same, with those that are only updated.
    pub changed: BTreeSet<String>,
    /// Those that start with a value, or that a leaf of no known type names.
    pub given: BTreeSet<String>,
    /// All that need a slot.
    pub used: BTreeSet<String>,
}

pub(super) struct Names<'a> {
    project: &'a Project,
    pub scopes: Scopes<'a>,
    pub survey: Survey,
    /// The names that some expression of the file uses as a value, or that the game sets.
    values: BTreeSet<&'a str>,
    /// The names that some port or subtree has in braces.
    keys: BTreeSet<&'a str>,
    is_typed: bool,
}

impl<'a> Names<'a> {
    /// `conditions` are the game's, if they are known.
    pub fn new(project: &'a Project, conditions: Option<&'static [&'static str]>) -> Self {
        let mut values: BTreeSet<_> = project.variables.iter().map(String::as_str).collect();
        let trees = project.trees.iter().filter_map(|tree| project.declared.ports.get(&tree.id));
        values.extend(trees.flatten().map(String::as_str));
        let (mut keys, mut payloads) = (BTreeSet::new(), BTreeSet::new());
        for draft in project.drafts() {
            values.extend(draft.variables().filter(|own| own.1 != Usage::Truth).map(|own| own.0));
            keys.extend(draft.parameters().filter_map(|(port, value)| key_of(port, value)));
            payloads.extend(draft.specs().filter_map(|spec| spec.event).map(payload_name));
            if let What::SubTree(call) = &draft.what {
                keys.extend(call.remap.iter().map(|(port, _)| port.as_str()));
            }
        }
        let [values, keys] = [values, keys]
            .map(|all| all.into_iter().map(|own| own.trim_start_matches('@')).collect());
        let mut scopes = Scopes::default();
        scopes.games.extend(conditions.unwrap_or_default());
        Self {
            project,
            scopes,
            survey: Survey { created: payloads, ..Survey::default() },
            values,
            keys,
            is_typed: conditions.is_some(),
        }
    }

    /// The names that may be variables.
    pub fn variables(&self) -> BTreeSet<String> {
        self.values.iter().chain(&self.keys).map(|&name| name.into()).collect()
    }

    /// Settles what each name in the expressions of `node`, which was read from `draft`, stands for.
    pub fn resolve(&mut self, node: &mut Node, draft: &Draft) {
        let spec = node.spec();
        let (usages, watched): (Vec<_>, _) =
            (spec.uses.iter().map(|own| own.1).collect(), spec.watches.map(String::from));
        watched.inspect(|name| self.note(name, Usage::Read, draft.spot));
        // Our own guards could name a condition that is also a key before there were variables.
        let keys_count = self.is_typed
            || matches!(node.kind, Kind::Conditional(_))
            || draft.label == "ScriptCondition";
        if let Kind::Scripted(Scripted::Switch(_, cases)) = &mut node.kind {
            for case in cases {
                let name = if let Term::Value(own) = case.term() { own.as_text() } else { None };
                if let Some(constant) = name.and_then(|name| self.project.constants.get(name)) {
                    *case = constant.clone().into();
                }
            }
        }
        let all = node
            .kind
            .expressions_mut()
            .into_iter()
            .chain(node.settings.iter_mut().map(|own| &mut own.1));
        for (expr, usage) in all.zip(usages) {
            *expr = self.expression(expr, usage, draft.spot);
        }
        if let Kind::Pick(Pick::Score(leaf)) = &node.kind
            && let Some(expr) = self.as_expression(leaf, keys_count)
        {
            node.kind = Pick::ScoreBy(self.expression(&expr, Usage::Read, draft.spot)).into();
        }
        if let Some(guard) = node.kind.guard_mut() {
            *guard = guard.replace(&mut |atom| match atom {
                Err(test) => self.expression(test, Usage::Truth, draft.spot).holds(),
                Ok(leaf) => match self.as_expression(leaf, keys_count) {
                    Some(test) => self.expression(&test, Usage::Truth, draft.spot).holds(),
                    None => Guard::Is(leaf.clone()),
                },
            });
        }
    }

    /// The expression that a guard's bare name is, if it has a variable in it: `armed`, `foe.alive`.
    fn as_expression(&self, leaf: &Leaf, keys_count: bool) -> Option<Expr<Leaf>> {
        let is_bare =
            leaf.parameters().next().is_none() && !self.scopes.games.contains(leaf.name());
        let expr = parse_script(leaf.name()).ok().filter(|_| is_bare)?;
        let is_variable = |name: &str| {
            self.values.contains(name)
                || self.project.constants.contains_key(name)
                || (keys_count && self.keys.contains(name))
        };
        let has_variable = expr
            .terms(Usage::Truth)
            .any(|own| matches!(own.0, Term::Variable(name) if is_variable(name)));
        has_variable.then_some(expr)
    }

    fn expression(&mut self, expr: &Expr<Leaf>, usage: Usage, spot: Spot) -> Expr<Leaf> {
        let Ok(expr) = expr.replace::<_, Infallible>(usage, &mut |term, usage| {
            Ok(term
                .map_or_else(|name| self.term(name, usage, spot), |leaf| Term::Game(leaf.clone())))
        });
        expr
    }

    fn term(&mut self, name: &str, usage: Usage, spot: Spot) -> Term<Leaf> {
        let is_known =
            name.starts_with(['@', '$']) || self.values.contains(name) || self.keys.contains(name);
        if let Some(constant) = self.project.constants.get(name) {
            Term::Value(constant.clone())
        } else if let Some(condition) = self.games_own(name) {
            Term::Game(condition)
        } else if usage == Usage::Truth && !is_known {
            Term::Game(Leaf::new(name, []))
        } else {
            self.note(name, usage, spot);
            Term::Variable(name.into())
        }
    }

    /// The game's variable that `name` stands for here, if it does for one.
    pub fn games_own(&self, name: &str) -> Option<Leaf> {
        let full_name = self.scopes.meaning(name).full_name;
        self.scopes.games.contains(&*full_name).then(|| Leaf::new(full_name, []))
    }

    /// Notes that a node at `spot` uses the variable `name` so.
    pub fn note(&mut self, name: &str, usage: Usage, spot: Spot) {
        let (meaning, survey) = (self.scopes.meaning(name), &mut self.survey);
        let is_games = self.scopes.games.contains(&*meaning.full_name);
        for (set, belongs) in [
            (&mut survey.used, true),
            (&mut survey.given, meaning.is_literal || is_games),
            (&mut survey.created, usage == Usage::Create),
            (&mut survey.changed, matches!(usage, Usage::Create | Usage::Update)),
        ] {
            set.extend(belongs.then(|| meaning.full_name.clone()));
        }
        if usage != Usage::Create {
            survey.read.entry(meaning.full_name).or_insert_with(|| (spot, name.into()));
        }
    }

    /// Declares the variables that `node` reads and that only the game can give a value.
    pub fn declare_inputs(&self, node: &mut Node, survey: &Survey, defaults: &[(String, String)]) {
        let has_source = |name: &str| {
            let meaning = self.scopes.meaning(name);
            meaning.is_literal
                || survey.created.contains(&meaning.full_name)
                || defaults.iter().any(|own| own.0 == meaning.full_name)
        };
        let open: BTreeSet<_> = node
            .spec()
            .variables()
            .map(|own| own.0)
            .filter(|name| !has_source(name))
            .map(String::from)
            .collect();
        node.variables.extend(open.into_iter().map(|name| (name, Binding::Open)));
    }

    /// A problem for each variable that is read and never written, when `main` is the tree that runs.
    pub fn never_written(&self, main: &str) -> Vec<Problem> {
        let Survey { read, created, given, .. } = &self.survey;
        let declared = self.project.declared.ports.get(main).into_iter().flatten();
        let written: BTreeSet<_> =
            created.iter().chain(given).chain(declared).chain(&self.project.variables).collect();
        let mut missing: Vec<_> =
            read.iter().filter(|own| !written.contains(own.0)).map(|own| own.1).collect();
        missing.sort_by_key(|(spot, _)| (spot.file, spot.at));
        let names: BTreeSet<_> =
            written.iter().map(|own| own.rsplit('/').next().unwrap_or(own)).collect();
        let explain = |(spot, name): &(Spot, String)| {
            let problem = self
                .project
                .problem(*spot, format!("the variable `{name}` is read, but never written"));
            let others = names
                .iter()
                .chain(&self.scopes.games)
                .copied()
                .chain(self.project.constants.keys().map(String::as_str));
            problem.with_help(match ai_core::text::nearest(name, others) {
                _ if parse_script(name).is_ok_and(|own| !own.operands().is_empty()) => {
                    "a leaf's port takes one variable; work the value out in a `Script` before it".into()
                }
                Some(near) if near == name => format!("this tree has its own variables: give it `{name}=\"{{{name}}}\"`, or write `@{name}`"),
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("if the game sets it, give it a default: <BehaviorTree ID=\"{main}\" {name}=\"0\">"),
            })
        };
        missing.into_iter().take(MOST_FINDINGS).map(explain).collect()
    }
}
