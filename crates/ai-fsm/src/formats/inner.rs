//! The brains inside an SCXML file: `game:brain`, and `<invoke>`.

use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec, vec::Vec};

use ai_core::{
    Form, Inner,
    data::{Expr, Operand, Operator, Term},
    engine::Indexed,
    text::{
        Problem, Source,
        format::{Attribute, Element, Table},
    },
};

use super::read::{Reader, name, read};
use crate::{
    Name,
    model::{Effect, Invoke},
    run::data::is_scxml_service,
};

const ATTRIBUTES: &[&str] =
    &["type", "typeexpr", "src", "srcexpr", "id", "idlocation", "namelist", "autoforward"];

type Loaded = Result<Inner<Indexed, Indexed>, Problem>;

impl Reader<'_> {
    /// The brain in the file that `attribute` names. `None` once it has been reported.
    pub fn brain(&mut self, attribute: &Attribute) -> Option<Inner<Indexed, Indexed>> {
        let own = self
            .survey
            .declared
            .iter()
            .chain(self.survey.given.iter().filter(|own| own.starts_with('$')));
        let shared = own.chain(&self.survey.nesting.variables).cloned().collect();
        let inner = self.file(attribute.value.trim(), shared, attribute.at);
        let inner = self.report(inner)?;
        // A variable that only a brain inside names must still be this chart's, or they would not share it.
        let theirs = inner.engine().and_then(|own| own.layout().variables.as_ref());
        for own in theirs
            .iter()
            .flat_map(|all| &all.slots)
            .filter(|own| own.scope == 0 && !own.name.starts_with('_'))
        {
            if self.survey.is_variable(&own.name) {
                self.variables
                    .entry(own.name.clone())
                    .or_insert(self.survey.nesting.variables.contains(&own.name));
            }
        }
        Some(inner)
    }

    fn file(&mut self, file: &str, shared: BTreeSet<String>, at: usize) -> Loaded {
        let (source, tables) =
            (self.source, [&mut *self.condition_table as &mut dyn Table, &mut *self.action_table]);
        self.survey
            .nesting
            .inner_file((source, file), shared, tables, &|why| source.problem(at, why))
    }

    /// The chart that `root`, an element of `source`, is.
    fn inline(&mut self, (source, root): (&Source, &Element), at: usize) -> Loaded {
        let (outer, tables) =
            (self.source, [&mut *self.condition_table as &mut dyn Table, &mut *self.action_table]);
        self.survey.nesting.inner(
            BTreeSet::new(),
            tables,
            &|why| outer.problem(at, why),
            |nesting, tables| {
                let (program, notes) = read((source, root), Default::default(), nesting, tables)?;
                Ok(Arc::new(notes.refuse_flaws().map(|()| program)?))
            },
        )
    }

    fn report(&mut self, inner: Loaded) -> Option<Inner<Indexed, Indexed>> {
        inner.map_err(|problem| self.cannot_run(problem)).ok()
    }

    pub fn invoke(
        &mut self,
        element: &Element,
    ) -> Result<Option<Invoke<Indexed, Indexed, Name>>, Problem> {
        self.only(element, ATTRIBUTES);
        self.not_both(element, ["src", "srcexpr"]);
        let valid = ["param", "content", "finalize"];
        let strays = element
            .children
            .iter()
            .filter(|own| !name(own).is_some_and(|tag| valid.contains(&tag)));
        strays.for_each(|own| self.stray(own, &valid));
        if let Some(kind) =
            element.attribute("type").filter(|own| !is_scxml_service(own.value.trim()))
        {
            self.unsupported(
                kind.at,
                format!("`<invoke>` of the type `{}` cannot be run; only a chart can", kind.value),
            );
            return Ok(None);
        }
        let child = |tag| element.children.iter().find(|own| name(own) == Some(tag));
        let content = child("content").inspect(|own| self.only_attributes(own, &["expr"]));
        let computed =
            element.attribute("srcexpr").or(content.and_then(|own| own.attribute("expr")));
        let charts = match (
            computed,
            element.attribute("src"),
            content.and_then(|own| own.children.first()),
        ) {
            // So a chart can invoke itself, and fails to only if it gets this deep.
            _ if self.survey.nesting.is_deepest() => Vec::new(),
            (Some(choice), ..) => self.choices(choice),
            (None, Some(src), _) => {
                let inner = self.file(src.value.trim(), BTreeSet::new(), src.at);
                let Some(inner) = self.report(inner) else { return Ok(None) };
                vec![(String::new(), inner)]
            }
            (None, None, Some(root)) => {
                let inner = self.inline((self.source, root), root.at);
                let Some(inner) = self.report(inner) else { return Ok(None) };
                vec![(String::new(), inner)]
            }
            (None, None, None) => {
                self.unsupported(
                    element.at,
                    "`<invoke>` needs a chart: a `src`, or `<scxml>` in its `<content>`".into(),
                );
                return Ok(None);
            }
        };
        if charts.iter().any(|(_, own)| own.form() != Form::Chart) {
            self.error(
                element.at,
                "`<invoke>` starts a chart; a state runs a tree with `game:brain`".into(),
            );
        }
        let finalize = match child("finalize").inspect(|own| self.only(own, &[])) {
            Some(own) if own.children.is_empty() => self.take_back(element)?,
            Some(own) => self.effects(&own.children)?,
            None => Vec::new(),
        };
        Ok(Some(Invoke {
            choice: computed.map(|own| self.expression(own.into())).transpose()?,
            processor: self.optional(element, "typeexpr")?,
            id: element.get("id").map(|own| own.trim().into()),
            id_location: self.id_location(element)?,
            parameters: self.record(element)?,
            autoforward: self.one_of(element.attribute("autoforward"), ["true", "false"])?
                == Some("true"),
            finalize,
            ..Invoke::new(charts)
        }))
    }

    /// Nothing is read while a chart runs. So `choice` can mean any chart that stands in this file as a
    /// value, or whose file is named by a text in it.
    fn choices(&mut self, choice: &Attribute) -> Vec<(String, Inner<Indexed, Indexed>)> {
        let mut charts = Vec::new();
        for text in self.survey.texts.clone() {
            let inner = if choice.key == "srcexpr" {
                let is_there = text.ends_with("xml") && self.survey.nesting.has(self.source, &text);
                is_there.then(|| self.file(&text, BTreeSet::new(), choice.at))
            } else {
                let source = Source::new(self.source.path(), &text);
                let root = Element::parse(&source).ok().filter(|root| name(root) == Some("scxml"));
                root.map(|root| self.inline((&source, &root), choice.at))
            };
            charts.extend(inner.and_then(|own| self.report(own)).map(|own| (text, own)));
        }
        charts
    }

    /// What an empty `<finalize>` does: an event's fields go back to the variables that were passed.
    fn take_back(&mut self, invoke: &Element) -> Result<Vec<super::content::Content>, Problem> {
        self.variables.entry("_event".into()).or_insert(false);
        let data = Expr::from(Term::Variable("_event".into())).member("data");
        let mut effects = Vec::new();
        for (name, location, _) in self.parameters(invoke)?.into_iter().filter(|own| own.2) {
            let has = Expr::apply(
                Operator::Call(ai_core::data::Function::HasOwn),
                [data.clone(), name.into()],
            );
            let assignment = Expr::apply(
                Operator::Assign,
                [self.location(location)?, data.clone().member(name)],
            );
            effects.push(Effect::If(vec![(
                Expr::apply(Operator::And, [data.clone(), has]),
                vec![Effect::Script(assignment)],
            )]));
        }
        Ok(effects)
    }
}
