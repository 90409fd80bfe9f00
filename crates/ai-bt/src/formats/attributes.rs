//! The attributes of a built-in node. Each is asked for by its place in the node's [`Entry`].

use alloc::{format, string::String};
use core::time::Duration;

use ai_core::{
    Guard,
    text::{
        Leaf,
        format::{Attribute, MILLISECOND, parse_guard, parse_leaf, parse_time},
    },
};

use super::{
    catalogue::Entry,
    draft::{Severity, What, key_of},
    read::Reader,
};
use crate::nodes::spec::miscount;

impl<'a> Reader<'a> {
    /// `None` once something has been reported.
    pub(super) fn built_in(&mut self, entry: &'static Entry) -> Option<What> {
        self.names = entry.ports;
        for port in self.ports.clone() {
            if !entry.ports.iter().any(|names| names.contains(&port.key.as_str())) {
                self.unknown(
                    port,
                    entry.ports.iter().map(|names| names[0]).chain(["name"]).collect(),
                );
            }
        }
        if let Some(message) = miscount(self.id, &entry.children, self.element.children.len()) {
            self.report(Severity::Error, self.element.at, message);
        }
        (entry.read)(self)
    }

    /// Reports that the node is wrong. `why` follows its name.
    pub fn error(&mut self, why: String) {
        self.report(Severity::Error, self.element.at, format!("`{}` {why}", self.id));
    }

    pub fn time(&mut self, port: usize) -> Option<Duration> {
        let parse = |text: &str| parse_time(text, MILLISECOND).map(Duration::from_nanos);
        self.required(port, "a number of milliseconds", parse)
    }

    pub fn whole_number(&mut self, port: usize) -> Option<u32> {
        self.required(port, "a whole number from 0", |text| text.parse().ok())
    }

    pub fn times(&mut self, port: usize) -> Option<Option<u32>> {
        let times =
            |text: &str| if text == "-1" { Some(None) } else { text.parse().ok().map(Some) };
        self.required(port, "a count, or -1 for no limit", times)
    }

    /// -1 is all the children, -2 all but one, and so on.
    pub fn threshold(&mut self, port: usize, default: Option<usize>) -> Option<Option<usize>> {
        let all = self.element.children.len();
        self.optional(port, default, "a count, or -1 for all", |text| {
            Some(match text.parse::<i32>().ok()? {
                -1 => None,
                count @ 0.. => Some(count as usize),
                back => Some((all + 1).saturating_sub(back.unsigned_abs() as usize)),
            })
        })
    }

    pub fn guard(&mut self, port: usize) -> Option<Guard<Leaf>> {
        self.expression(port, parse_guard)
    }

    pub fn leaf(&mut self, port: usize) -> Option<Leaf> {
        self.expression(port, parse_leaf)
    }

    fn expression<T>(&mut self, index: usize, parse: fn(&str) -> Result<T, String>) -> Option<T> {
        let port = self.needed(index)?;
        let report = |why| {
            self.report(Severity::Error, port.at, format!("cannot read `{}`: {why}", port.key));
        };
        parse(&port.value).map_err(report).ok()
    }

    fn port(&mut self, index: usize) -> Option<&'a Attribute> {
        let mut given = self
            .ports
            .iter()
            .copied()
            .filter(|port| self.names[index].contains(&port.key.as_str()));
        let (first, second) = (given.next()?, given.next());
        if let Some(second) = second {
            self.report(
                Severity::Error,
                second.at,
                format!("`{}` is another name for `{}`", second.key, first.key),
            );
        }
        Some(first)
    }

    fn needed(&mut self, index: usize) -> Option<&'a Attribute> {
        let port = self.port(index);
        if port.is_none() && self.findings.is_empty() {
            self.error(format!("needs `{}`", self.names[index][0]));
        }
        port
    }

    fn required<T>(
        &mut self,
        index: usize,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let port = self.needed(index)?;
        self.parse(port, what, parse)
    }

    pub fn optional<T>(
        &mut self,
        index: usize,
        default: T,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        self.port(index).map_or(Some(default), |port| self.parse(port, what, parse))
    }

    pub(super) fn parse<T>(
        &mut self,
        port: &Attribute,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let (key, text) = (&port.key, port.value.trim());
        let value = parse(text);
        if value.is_none() && text.starts_with('{') {
            let message = format!("`{key}` cannot be read from the blackboard");
            self.report(Severity::Unsupported, port.at, message).key =
                key_of(key, text).map(String::from);
            // Any value will do to draw the node, until a use of its tree gives the real one.
            return ["1", "nothing"].into_iter().find_map(parse);
        } else if value.is_none() {
            self.report(Severity::Error, port.at, format!("`{key}` must be {what}, not `{text}`"));
        }
        value
    }
}

pub fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}
