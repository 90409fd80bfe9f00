//! How generated nodes are halted and suspended, as `run::halt` does it. A hosted tree leaves that to
//! the interpreter.

use alloc::{format, string::String, vec::Vec};

use ai_core::generated::nanoseconds;

use super::{Coder, Form};
use crate::{
    model::{Guarded, Kind, LeafNode, Reactive},
    nodes::spec::{Flow, Memory},
    run::Work,
};

impl Coder<'_, '_> {
    /// Whether `node` can be running when a tick ends.
    pub(super) fn can_run(&self, node: usize) -> bool {
        !matches!(
            self.program.ops[node].kind,
            Kind::Leaf(LeafNode::Check(_) | LeafNode::Succeed | LeafNode::Fail)
        )
    }

    /// The statement that halts the lane which starts at `top`.
    pub(super) fn abort_lane(&self, top: usize) -> String {
        let place = self.place(top);
        match self.out.stands_alone {
            true => format!("tick.abort({place}, {});", self.halt(top)),
            false => format!("tick.abort({place}, |tick| tick.halt_all({place}));"),
        }
    }

    /// The statement that halts the actions in that lane, and keeps all else.
    pub(super) fn suspend_lane(&self, top: usize) -> String {
        match self.out.stands_alone {
            true => format!("suspend_{}(tick);", self.names[top]),
            false => format!("tick.suspend({});", self.place(top)),
        }
    }

    /// The function that halts the running branch of `priority`.
    pub(super) fn halt_of_branch(&self, priority: usize) -> String {
        format!("halt_{}", self.names[priority])
    }

    /// The function that ends what runs in a `fork` which has finished.
    pub(super) fn end_of_fork(&self, fork: usize) -> String {
        match self.out.stands_alone {
            true => format!("halt_{}", self.names[fork]),
            false => format!("|tick| tick.clear({})", self.place(fork)),
        }
    }

    /// The function that halts `node`.
    fn halt(&self, node: usize) -> String {
        match self.halt_statement(node) {
            _ if self.has_halt_function(node) => format!("halt_{}", self.names[node]),
            Some(statement) => format!("|tick| {statement}"),
            None if self.forms[node] == Form::Passed => self.halt(node + 1),
            None => "|_| {}".into(),
        }
    }

    /// What halts `node` and all below it, unless that takes a look at its children.
    fn halt_statement(&self, node: usize) -> Option<String> {
        let place = self.place(node);
        match self.program.ops[node].work {
            Work::Action(action) => {
                Some(format!("tick.halt({place}, {})", self.out.action(action)))
            }
            Work::Wait(_) => Some(format!("tick.stop_timer({place})")),
            Work::Other => {
                self.has_halt_function(node).then(|| format!("halt_{}(tick)", self.names[node]))
            }
        }
    }

    fn has_halt_function(&self, node: usize) -> bool {
        let op = &self.program.ops[node];
        let mut wrappers = self.program.path(node, op.top).skip(1);
        let begins_lane =
            self.forms[node] != Form::Passed && wrappers.all(|own| self.forms[own] == Form::Passed);
        op.flow == Flow::Fork
            || matches!(op.kind, Kind::Guarded(Guarded::Priority))
            || (op.end > node + 1 && (begins_lane || !self.own_part_of_halt(node).is_empty()))
    }

    /// What `node` itself does when it is halted, after all below it.
    fn own_part_of_halt(&self, node: usize) -> String {
        let (op, place) = (&self.program.ops[node], self.place(node));
        match (op.memory, op.clean_up) {
            (Memory::Timer, _) => format!("tick.stop_timer({place});\n"),
            (Memory::Count | Memory::Next, _) => format!("tick.forget({place});\n"),
            (Memory::Countdown, _) => {
                format!("tick.start_cooldown({place}, {});\n", nanoseconds(op.time))
            }
            (_, Some(action)) => format!("tick.perform({place}, {});\n", self.out.action(action)),
            _ => String::new(),
        }
    }

    /// A `match` on the tip of the lane of `within`, for the nodes from `first` on. A node for which
    /// `statement` gives one stands for all below it.
    fn by_tip(
        &self,
        (within, first): (usize, usize),
        statement: impl Fn(usize) -> Option<String>,
    ) -> String {
        let (ops, mut node, mut arms) = (&self.program.ops, first, Vec::new());
        while node < ops[within].end {
            let Some(statement) = statement(node) else {
                node += 1;
                continue;
            };
            let last = if ops[node].flow == Flow::Fork { node } else { ops[node].end - 1 };
            let tips = if last == node { format!("{node}") } else { format!("{node}..={last}") };
            arms.push(format!("{tips} => {statement},\n"));
            node = ops[node].end;
        }
        match arms.is_empty() {
            true => String::new(),
            false => format!(
                "match tick.tip({}) {{\n{}_ => {{}}\n}}\n",
                self.place(within),
                arms.concat()
            ),
        }
    }

    pub(super) fn write_halts(&mut self, node: usize) {
        let (program, name) = (self.program, self.names[node].clone());
        let op = &program.ops[node];
        if !self.out.stands_alone {
            if let Kind::Guarded(Guarded::Priority) = op.kind {
                self.function(
                    &format!("halt_{name}"),
                    "",
                    &format!("tick.halt_branch({});", self.place(node)),
                );
            }
            return;
        }
        if self.has_halt_function(node) {
            let below = match op.flow {
                Flow::Fork => {
                    program.children(node).map(|child| self.abort_lane(child) + "\n").collect()
                }
                _ => self.by_tip((node, node + 1), |own| self.halt_statement(own)),
            };
            self.function(&format!("halt_{name}"), "", &(below + &self.own_part_of_halt(node)));
        }
        let is_body = |own: usize| {
            let parent = program.ops[own].parent;
            matches!(program.ops[parent].kind, Kind::Reactive(Reactive::Interrupt))
                && own > parent + 1
        };
        if op.top == node && program.path(node, 0).any(is_body) {
            let body = self.by_tip((node, node), |own| {
                match (program.ops[own].work, program.ops[own].flow) {
                    (Work::Action(_), _) => self.halt_statement(own),
                    (_, Flow::Fork) => {
                        let lanes: String = program
                            .children(own)
                            .map(|child| self.suspend_lane(child) + "\n")
                            .collect();
                        Some(format!("{{\n{lanes}}}"))
                    }
                    _ => None,
                }
            });
            self.function(&format!("suspend_{name}"), "", &body);
        }
    }
}
