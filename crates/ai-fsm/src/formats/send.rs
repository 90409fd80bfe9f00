//! `<send>`, and the values that it, `<data>`, `<assign>` and `<donedata>` hold.

use alloc::{format, vec::Vec};
use core::time::Duration;

use ai_core::{
    data::{Expr, Operator},
    engine::Indexed,
    text::{
        Problem, Source,
        format::{Attribute, Element, parse_time},
    },
};

use super::{
    content::Content,
    expressions::{Text, literal},
    read::{Reader, name},
    survey::Language,
};
use crate::{
    model::{Dispatch, Effect, effect::INTERNAL},
    run::data::{UNITS, is_scxml_processor},
};

const ATTRIBUTES: &[&str] = &[
    "event",
    "eventexpr",
    "target",
    "targetexpr",
    "type",
    "typeexpr",
    "id",
    "idlocation",
    "delay",
    "delayexpr",
    "namelist",
];

type Optional = Result<Option<Expr<Indexed>>, Problem>;

/// Whether `send` is no more than an event to the chart itself, with a delay.
pub(super) fn is_plain(send: &Element) -> bool {
    let is_plain = |own: &Attribute| match own.key.as_str() {
        "target" => own.value == INTERNAL && send.get("delay").is_none(),
        "type" => is_scxml_processor(&own.value),
        key => !key.ends_with("expr") && !["idlocation", "namelist"].contains(&key),
    };
    send.attributes.iter().all(is_plain) && send.children.iter().all(|own| name(own).is_none())
}

impl Reader<'_> {
    pub fn send(&mut self, element: &Element) -> Result<Content, Problem> {
        self.only(element, ATTRIBUTES);
        if is_plain(element) && !(self.has_data && element.get("id").is_some()) {
            element.children.iter().for_each(|child| self.stray(child, &[]));
            let event = self.event(element)?;
            return Ok(match element.attribute("delay") {
                _ if element.get("target").is_some() => Effect::Raise(event),
                Some(delay) => Effect::Send(event, self.time(delay)?),
                None => Effect::Send(event, Duration::ZERO),
            });
        }
        if let Some(kind) =
            element.attribute("type").filter(|own| own.value.to_lowercase().contains("basichttp"))
        {
            self.unsupported(
                kind.at,
                "`<send>` with the HTTP event processor cannot be run: nothing goes over a network"
                    .into(),
            );
        } else if element.get("event").is_some()
            || (element.get("eventexpr").or(element.get("type")).is_none())
        {
            self.event(element)?;
        }
        let is_no_target = |own: &&Attribute| !own.value.trim().starts_with("#_");
        if let Some(Attribute { value, at, .. }) = element.attribute("target").filter(is_no_target)
        {
            let why =
                format!("`<send>` with `target` `{value}` reaches nothing: one begins with `#_`");
            match self.survey.language {
                Language::Null => self.unsupported(*at, why),
                _ => self.doubt(self.source.problem(*at, why)),
            }
        }
        element.attribute("delay").map(|own| self.time(own)).transpose()?;
        let (event, id_location) = (self.either(element, "event")?, self.id_location(element)?);
        Ok(Effect::Dispatch(
            Dispatch {
                event: event
                    .unwrap_or_else(|| Expr::failing("this `<send>` names no event", "undefined")),
                data: self.payload(element, &["param", "content"])?,
                delay: self.either(element, "delay")?,
                target: self.either(element, "target")?,
                processor: self.either(element, "type")?,
                id: element.get("id").map(Into::into),
                id_location,
            }
            .into(),
        ))
    }

    pub fn id_location(&mut self, element: &Element) -> Optional {
        self.not_both(element, ["id", "idlocation"]);
        element.attribute("idlocation").map(|own| self.location(own.into())).transpose()
    }

    /// The text of the attribute `key`, or the expression in the one that ends in `expr`.
    pub fn either(&mut self, element: &Element, key: &str) -> Optional {
        let computed = format!("{key}expr");
        self.not_both(element, [key, &computed]);
        Ok(self.optional(element, &computed)?.or(element.get(key).map(|own| own.trim().into())))
    }

    pub fn not_both(&mut self, element: &Element, [one, other]: [&str; 2]) {
        if let Some(second) = element.attribute(one).and(element.attribute(other)) {
            self.error(
                second.at,
                format!("`<{}>` cannot have both `{one}` and `{other}`", element.tag),
            );
        }
    }

    /// The value of `element`: its `expr`, or the file of its `src`, or what it holds.
    pub fn value(&mut self, element: &Element) -> Optional {
        self.not_both(element, ["expr", "src"]);
        if let Some(expr) = element.attribute("expr").filter(|own| !own.value.trim().is_empty()) {
            element.text_at.inspect(|&at| {
                self.error(at, format!("`<{}>` cannot have both `expr` and text", element.tag))
            });
            return self.expression(expr.into()).map(Some);
        }
        Ok(match (element.attribute("src"), &element.children[..]) {
            (Some(src), _) => self.open(src).map(|own| literal(own.text())),
            (None, [first, ..]) => {
                let end = element.children.last().map_or(first.end, |own| own.end);
                Some(self.source.text()[first.at..end].into())
            }
            (None, []) => element.text_at.map(|_| literal(&element.text)),
        })
    }

    /// The file that `src` names. `None` once it has been reported.
    pub fn open(&mut self, src: &Attribute) -> Option<Source> {
        let source = self.survey.nesting.open(self.source, &src.value);
        source
            .map_err(|why| self.unsupported(src.at, format!("`{}` cannot be read: {why}", src.key)))
            .ok()
    }

    /// The names in the `namelist` and the `<param>`s of `element`, each with its expression or its
    /// location. The flag is set for a location.
    pub fn parameters<'e>(
        &mut self,
        element: &'e Element,
    ) -> Result<Vec<(&'e str, Text<'e>, bool)>, Problem> {
        let listed = element.attribute("namelist").into_iter();
        let listed = listed.flat_map(|all| {
            all.value.split_whitespace().map(|text| (text, Text { text, ..all.into() }, true))
        });
        let mut all: Vec<_> = listed.collect();
        for param in element.children.iter().filter(|own| name(own) == Some("param")) {
            self.childless(param, &["name", "expr", "location"]);
            self.not_both(param, ["expr", "location"]);
            let value =
                param.attribute("location").map_or_else(|| self.needed(param, "expr"), Ok)?;
            all.push((
                self.needed(param, "name")?.value.trim(),
                value.into(),
                value.key == "location",
            ));
        }
        Ok(all)
    }

    /// Those as a record. `None` if there are none.
    pub fn record(&mut self, element: &Element) -> Optional {
        let mut fields = Vec::new();
        for (name, value, _) in self.parameters(element)? {
            fields.extend([name.into(), self.expression(value)?]);
        }
        Ok((!fields.is_empty()).then(|| Expr::apply(Operator::Record, fields)))
    }

    /// What an event carries: the parameters or the `<content>` of `element`, which can hold `valid` ones.
    pub fn payload(&mut self, element: &Element, valid: &[&str]) -> Optional {
        let strays = element
            .children
            .iter()
            .filter(|own| !name(own).is_some_and(|tag| valid.contains(&tag)));
        strays.for_each(|own| self.stray(own, valid));
        let record = self.record(element)?;
        let mut contents = element.children.iter().filter(|own| name(own) == Some("content"));
        let Some(content) = contents.next() else { return Ok(record) };
        if record.is_some() || contents.next().is_some() {
            self.error(
                content.at,
                format!("`<{}>` has either parameters or one `<content>`", element.tag),
            );
        }
        self.only_attributes(content, &["expr"]);
        self.value(content)
    }

    pub fn time(&self, Attribute { key, value, at, .. }: &Attribute) -> Result<Duration, Problem> {
        let unit = |(suffix, unit)| parse_time(value.trim().strip_suffix(suffix)?, unit);
        match UNITS.into_iter().find_map(unit) {
            Some(nanos) => Ok(Duration::from_nanos(nanos)),
            None => {
                self.fail(*at, format!("`{key}` must be a time such as 2s or 500ms, not `{value}`"))
            }
        }
    }
}
