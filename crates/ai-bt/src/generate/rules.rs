//! The function of each kind of node. Each does what the rule of that kind in `nodes` does.

use alloc::{format, string::String, vec::Vec};

use ai_core::{
    Status::{self, Failure, Success},
    engine::Indexed,
    generated::{Writer, nanoseconds},
};

use super::{Coder, Form};
use crate::{
    Abort, Outcome,
    model::{Chain, Conditional, Decorator, Ending, Kind, Loop, Parallel, Reactive},
    nodes::loops::{Pace, Rounds},
};

impl Coder<'_, '_> {
    pub(super) fn write_function(&mut self, node: usize) {
        if self.forms[node] != Form::Function {
            return;
        }
        let op = &self.program.ops[node];
        let body = match &op.kind {
            Kind::Chain(kind) => self.chain(*kind, node),
            Kind::Loop(kind) => self.rounds(*kind, node),
            Kind::Decorator(kind) => self.decorator(kind, node),
            Kind::Conditional(kind) => self.conditional(kind, node),
            Kind::Parallel(kind) => self.parallel(*kind, node) + &self.end_fork(node),
            Kind::Reactive(kind) => self.reactive(*kind, node) + &self.end_fork(node),
            _ if op.forgets.is_empty() => self.priority(node),
            _ => format!(
                "let outcome = (|| {{\n{}\n}})();\ntick.clear_after({}, outcome)",
                self.priority(node),
                self.place(node)
            ),
        };
        let (name, gives) = (
            self.names[node].clone(),
            if op.may_skip { " -> Option<Status>" } else { " -> Status" },
        );
        self.out.put(&format!("// {}", self.title(node)));
        self.function(&name, gives, &body);
    }

    /// `status`, as the function of `node` gives it.
    fn gives(&self, node: usize, status: &str) -> String {
        if self.program.ops[node].may_skip { format!("Some({status})") } else { status.into() }
    }

    /// The numbers of a tip that lies in `child`.
    fn tips_in(&self, child: usize) -> String {
        let op = &self.program.ops[child];
        match (op.sibling, op.end - 1) {
            (None, _) => "_".into(),
            (_, last) if child == op.parent + 1 => format!("..={last}"),
            (_, last) if child == last => format!("{last}"),
            (_, last) => format!("{child}..={last}"),
        }
    }

    fn chain(&self, kind: Chain, node: usize) -> String {
        let (program, place) = (self.program, self.place(node));
        let on = Status::from(!matches!(kind, Chain::Fallback | Chain::AsyncFallback));
        let (children, end) = (program.children(node).collect::<Vec<_>>(), program.ops[node].end);
        let arm = |&child: &usize| {
            format!(
                "{} => ({}, {}),\n",
                self.tips_in(child),
                self.status_or(child, on),
                program.ops[child].end
            )
        };
        match (kind, &children[..]) {
            (_, []) => format!("{on:?}"),
            (Chain::IfElse, &[test, then, ref or_else @ ..]) => format!(
                "let test = match tick.tip({place}) {{
                {} => {},
                ..={} => Success,
                _ => Failure,
                }};
                match test {{
                Running => Running,
                Success => {},
                Failure => {},
                }}",
                self.tips_in(test),
                self.call(test),
                program.ops[then].end - 1,
                self.call(then),
                or_else.first().map_or("Failure".into(), |&own| self.call(own)),
            ),
            (Chain::Sequence | Chain::Fallback, &[only]) => self.status_or(only, on),
            (Chain::Sequence | Chain::Fallback, &[ref earlier @ .., last]) => format!(
                "let mut at = tick.tip({place});
                loop {{
                let (status, next) = match at {{
                {}_ => return {},
                }};
                if status != {on:?} {{
                return status;
                }}
                at = next;
                }}",
                earlier.iter().map(arm).collect::<String>(),
                self.status_or(last, on),
            ),
            _ => format!(
                "let mut at = tick.place({place});
                loop {{
                let round = tick.begin_round({place});
                let (status, next) = match at {{
                {arms}}};
                if status != {on:?} {{
                return tick.{on_stop}({place}, status);
                }} else if next == {end} {{
                return tick.end_and_forget({place}, status);
                }}
                tick.keep_place({place}, next);
                if tick.took_no_time(round) {{
                return tick.stay({place});
                }}
                at = next;
                }}",
                arms = children.iter().map(arm).collect::<String>(),
                on_stop = if kind == Chain::MemorySequence { "end" } else { "end_and_forget" },
            ),
        }
    }

    fn priority(&self, node: usize) -> String {
        let (program, place, halt) = (self.program, self.place(node), self.halt_of_branch(node));
        let rules = || program.children(node).map(|branch| program.abort_rule(branch));
        // When a branch gives way, the guards above it that abort nothing have yet to be read.
        let looks_back = rules().skip_while(|own| own.lower()).skip(1).any(Abort::own);
        let mut body = String::new();
        for branch in program.children(node) {
            let (rule, own, guard) =
                (program.abort_rule(branch), self.place(branch), self.truth(branch));
            let unread = if looks_back { format!("read < {branch} && ") } else { String::new() };
            let run =
                if program.ops[node].may_skip { self.outcome(branch) } else { self.call(branch) };
            let is_last = program.next_sibling(branch).is_none();
            if guard == "true" && is_last && !looks_back {
                body += &format!("// {}\n{run}", self.title(branch));
                return body;
            }
            let test = match rule {
                Abort::Both => format!("{unread}{guard}"),
                Abort::Lower => format!("tick.is_in({own}) || ({unread}{guard})"),
                Abort::Nothing => {
                    format!("tick.is_in({own}) || (tick.is_idle({place}) && {guard})")
                }
                Abort::Own if looks_back => format!(
                    "(tick.is_in({own}) || (tick.is_idle({place}) && read != {branch})) && {guard}"
                ),
                Abort::Own => format!("(tick.is_in({own}) || tick.is_idle({place})) && {guard}"),
            };
            let abort = if rule.lower() && !is_last {
                format!("tick.abort_lower({own}, {halt});\n")
            } else {
                String::new()
            };
            body += &format!("// {}\nif {test} {{\n{abort}return {run};\n}}\n", self.title(branch));
            body += &match (rule.own(), looks_back) {
                (false, _) => String::new(),
                (true, false) => format!("tick.abort_own({own}, {halt});\n"),
                (true, true) => format!(
                    "if tick.abort_own({own}, {halt}) {{\nread = {branch};\ncontinue;\n}}\n"
                ),
            };
        }
        let failure = self.gives(node, "Failure");
        if looks_back {
            format!("let mut read = 0;\nloop {{\n{body}return {failure};\n}}")
        } else {
            body + &failure
        }
    }

    fn rounds(&self, kind: Loop, node: usize) -> String {
        let (Rounds { on, times, pace }, place, child) =
            (kind.rounds(), self.place(node), self.call(node + 1));
        let end = format!(
            "return tick.{}({place}, status);",
            if times.is_some() { "end_and_forget" } else { "end" }
        );
        let mut body = match on {
            Some(on) if times == Some(0) => return format!("{on:?}"),
            Some(on) => format!("let status = {child};\nif status != {on:?} {{\n{end}\n}}\n"),
            None => format!("if {child} == Running {{\nreturn Running;\n}}\n"),
        };
        body.extend(
            times.map(|times| format!("if tick.is_last_round({place}, {times}) {{\n{end}\n}}\n")),
        );
        let (begin, waits) = match pace {
            Pace::NextTick => return format!("{body}tick.stay({place})"),
            Pace::Steady => (
                format!("let round = tick.begin_round({place});\n"),
                "tick.took_no_time(round) || ",
            ),
            Pace::AtOnce => (String::new(), ""),
        };
        format!(
            "loop {{\n{begin}{body}if {waits}!tick.may_go_round({place}) {{\nreturn tick.stay({place});\n}}\n}}"
        )
    }

    fn decorator(&self, kind: &Decorator<Indexed>, node: usize) -> String {
        let (op, place, child) = (&self.program.ops[node], self.place(node), self.call(node + 1));
        match kind {
            Decorator::Finally(action) => format!(
                "let status = {child};\nif status != Running {{\ntick.perform({place}, {});\n}}\nstatus",
                self.out.action(action.index)
            ),
            Decorator::RunOnce { then_skip } => format!(
                "if let Some(result) = tick.result({place}) {{\nreturn {};\n}}\nlet status = {child};\n{}",
                if *then_skip { format!("{:?}", op.skips_by) } else { "result".into() },
                self.gives(node, &format!("tick.keep_result({place}, status)")),
            ),
            _ => format!("tick.cooldown({place}, {}, |tick| {child})", nanoseconds(op.time)),
        }
    }

    fn conditional(&self, kind: &Conditional<Indexed>, node: usize) -> String {
        let (place, child) = (self.place(node), self.call(node + 1));
        let (wanted, gives) = match *kind {
            Conditional::Unless(_, gives) => (false, gives),
            Conditional::If(_, gives)
            | Conditional::While(_, gives)
            | Conditional::IfUpdated(_, gives) => (true, gives),
            Conditional::After(ending, _) => {
                let due = match ending {
                    Ending::Success => "Success",
                    Ending::Failure => "Failure",
                    Ending::Finish | Ending::Halt => "(Success | Failure)",
                };
                return format!(
                    "match {child} {{\nstatus @ {due} => {},\nstatus => status,\n}}",
                    self.script(node, "status")
                );
            }
        };
        let guard = self.program.guard_of[node]
            .iter()
            .map(|own| Writer::guard(own, &|asks| self.ask(node, asks)));
        let test = guard
            .map(|own| if own.starts_with("attempt(") { own } else { format!("Some({own})") })
            .collect::<String>();
        let instead = match gives {
            Outcome::Skipped => "None".into(),
            other => self.gives(node, &format!("tick.leave({place}, {other:?})")),
        };
        let instead = if gives == Outcome::Skipped {
            format!("{{ tick.leave({place}, Failure); {instead} }}")
        } else {
            instead
        };
        let failure = self.gives(node, &format!("tick.leave({place}, Failure)"));
        if let Conditional::While(..) = kind {
            return format!(
                "let test = {test};\nif test == Some(true) {{\nlet status = {child};\nreturn {};\n}}\n{}\nif test.is_some() {{ {instead} }} else {{ {failure} }}",
                self.gives(node, &self.end_fork(node)),
                self.abort_lane(node + 1),
            );
        }
        // It may have been its lane's tip, waiting to be let in.
        let child = if gives == Outcome::Running {
            format!("{{ let status = {child}; tick.end({place}, status) }}")
        } else {
            child
        };
        format!(
            "match if tick.is_idle({place}) {{ {test} }} else {{ Some({wanted}) }} {{\nSome({wanted}) => {},\nSome(_) => {instead},\nNone => {failure},\n}}",
            self.gives(node, &child),
        )
    }

    /// What a fork gives, once its `status` is known.
    fn end_fork(&self, node: usize) -> String {
        format!("tick.end_fork({}, status, {})", self.place(node), self.end_of_fork(node))
    }

    fn parallel(&self, kind: Parallel, node: usize) -> String {
        let children = || self.program.children(node);
        let ((successes, failures), all) =
            (kind.thresholds(children().count()), self.list(children()));
        let (new, at_the_end) = match kind {
            Parallel::All { .. } => (format!("of_all(tick, [{all}])"), format!("{failures}")),
            _ => (format!("new(tick, [{all}], {successes}, {failures})"), "usize::MAX".into()),
        };
        let run = |child| {
            format!("quorum.run(tick, {}, |tick| {});\n", self.place(child), self.call(child))
        };
        let runs: String = children().map(run).collect();
        format!(
            "let mut quorum = Quorum::{new};\n{runs}let status = quorum.status(tick, {at_the_end});\n"
        )
    }

    fn reactive(&self, kind: Reactive, node: usize) -> String {
        let (program, first) = (self.program, node + 1);
        let children: Vec<_> = program.children(node).collect();
        let status = match (kind, &children[..]) {
            (Reactive::Sequence | Reactive::Fallback, all) => {
                return self.reactive_chain(
                    if kind == Reactive::Sequence { Success } else { Failure },
                    all,
                );
            }
            (Reactive::Timeout(_), _) => {
                format!(
                    "tick.within({}, {}, |tick| {})",
                    self.place(node),
                    nanoseconds(program.ops[node].time),
                    self.call(first)
                )
            }
            (Reactive::Restart, _) => {
                return format!("{}\nlet status = {};\n", self.abort_lane(first), self.call(first));
            }
            (Reactive::WhileElse, &[test, then, ref or_else @ ..]) => format!(
                "match {} {{\nRunning => Running,\nSuccess => {{\n{}\n{}\n}}\nFailure => {{\n{}\n{}\n}}\n}}",
                self.call(test),
                or_else.first().map(|&own| self.abort_lane(own)).unwrap_or_default(),
                self.call(then),
                self.abort_lane(then),
                or_else.first().map_or("Failure".into(), |&own| self.call(own)),
            ),
            (Reactive::Interrupt, &[handler, body]) => format!(
                "if {}{} {{\n{}\n{};\nRunning\n}} else {{\n{}\n{}\n}}",
                if program.abort_rule(handler).own() {
                    String::new()
                } else {
                    format!("tick.is_in({}) || ", self.place(handler))
                },
                self.truth(handler),
                self.suspend_lane(body),
                self.call(handler),
                self.abort_lane(handler),
                self.call(body),
            ),
            _ => self.call(first),
        };
        format!("let status = {status};\n")
    }

    fn reactive_chain(&self, on: Status, children: &[usize]) -> String {
        let [earlier @ .., last] = children else { return format!("let status = {on:?};\n") };
        let step = |&child: &usize| {
            format!(
                "match {} {{\n{on:?} => {{}}\nstatus => break 'children (status, {child}),\n}}\n",
                self.call(child)
            )
        };
        let halt =
            |&child: &usize| format!("if reached < {child} {{\n{}\n}}\n", self.abort_lane(child));
        format!(
            "let (status, reached) = 'children: {{\n{}({}, {last})\n}};\n{}",
            earlier.iter().map(step).collect::<String>(),
            self.call(*last),
            children[1..]
                .iter()
                .filter(|&&child| self.can_run(child))
                .map(halt)
                .collect::<String>(),
        )
    }
}
