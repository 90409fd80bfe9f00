//! Writing a tree as Rust. This file has what a node is called and how it is reached, `rules` has the
//! function of each kind of node, and `halts` how nodes end. The code calls [`crate::__generated`].

mod halts;
mod rules;

use alloc::{format, string::String, vec::Vec};

use ai_core::{
    Status,
    engine::Ask,
    generated::{Writer, Written, comment, identifier, nanoseconds},
};

use crate::{
    model::{Chain, Conditional, Decorator, Guarded, Kind, LeafNode, Parallel, Reactive, Scripted},
    nodes::spec::{Flow, Memory},
    run::{Program, Work},
};

/// What becomes of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Nothing: its parent calls its child.
    Passed,
    /// An expression in its parent's function.
    Inline,
    Function,
    /// A call of the interpreter's rule for it.
    ByRule,
}

struct Coder<'a, 'b> {
    program: &'a Program,
    out: &'a mut Writer<'b>,
    forms: Vec<Form>,
    /// In snake case, each with its number at the end.
    names: Vec<String>,
}

pub fn write(program: &Program, out: &mut Writer<'_>) -> Written {
    let nodes = 0..program.ops.len();
    let forms: Vec<_> = nodes.clone().map(|node| form_of(program, node)).collect();
    let name = |node: usize| {
        let (own, label) = (&program.ops[node].name, program.spec(node).label);
        format!("{}_{node}", identifier(if own.is_empty() { &label } else { own }))
    };
    out.stands_alone &= !forms.contains(&Form::ByRule);
    out.custom_node = program.ops.iter().find_map(|op| match &op.kind {
        Kind::Custom(custom) => Some(custom.definition.name().into()),
        _ => None,
    });
    let mut coder = Coder { program, out, forms, names: nodes.clone().map(name).collect() };
    let methods = if coder.out.stands_alone { coder.begin_alone() } else { coder.begin_hosted() };
    nodes.clone().for_each(|node| coder.write_function(node));
    nodes.for_each(|node| coder.write_halts(node));
    coder.write_places();
    Written { library: "ai_bt", methods }
}

fn form_of(program: &Program, node: usize) -> Form {
    let op = &program.ops[node];
    let has_skips = program.children(node).any(|child| program.ops[child].may_skip);
    match &op.kind {
        Kind::Guarded(Guarded::Priority) => Form::Function,
        _ if !op.forgets.is_empty() => Form::ByRule,
        _ if op.flow == Flow::Through => Form::Passed,
        _ if !op.settings.is_empty() => Form::ByRule,
        Kind::Chain(Chain::Sequence | Chain::Fallback) if !op.may_skip => Form::Function,
        _ if has_skips || !op.extra_words.is_empty() => Form::ByRule,
        Kind::Leaf(LeafNode::Brain(_)) => Form::ByRule,
        Kind::Leaf(LeafNode::Perform(_)) if !program.clean_ups.is_empty() => Form::ByRule,
        Kind::Leaf(_)
        | Kind::Scripted(Scripted::Script(_))
        | Kind::Decorator(Decorator::Invert | Decorator::ForceSuccess | Decorator::ForceFailure) => {
            Form::Inline
        }
        Kind::Parallel(Parallel::InOrder)
        | Kind::Reactive(Reactive::WhileAll)
        | Kind::Conditional(Conditional::IfUpdated(..)) => Form::ByRule,
        Kind::Chain(_)
        | Kind::Loop(_)
        | Kind::Decorator(_)
        | Kind::Parallel(_)
        | Kind::Reactive(_)
        | Kind::Conditional(_) => Form::Function,
        Kind::Guarded(_)
        | Kind::Pick(_)
        | Kind::Scripted(_)
        | Kind::Upkeep(_)
        | Kind::Listener(_)
        | Kind::Custom(_) => Form::ByRule,
    }
}

impl Coder<'_, '_> {
    fn begin_alone(&mut self) -> String {
        let (program, words) = (self.program, self.program.layout.len - 1);
        self.out.put(&format!(
            "trait Game: Agent<Condition = Condition, Action = Action> {{}}
            impl<G: Agent<Condition = Condition, Action = Action>> Game for G {{}}
            type Tick<'a, G> = Alone<'a, G, {words}>;\n"
        ));
        let cooldowns =
            (0..program.ops.len()).filter(|&node| program.ops[node].memory == Memory::Countdown);
        format!(
            "#[inline(always)]
            fn tick<G: Game>(words: &mut [u32; {words}], agent: &mut G, dt: u64) -> (Status, u64) {{
            let mut whole = Alone::new(words, agent, dt);
            let tick = &mut whole;
            let status = {root};
            whole.finish(status, [{cooldowns}])
            }}

            fn halt<G: Game>(words: &mut [u32; {words}], agent: &mut G) {{
            let tick = &mut Alone::new(words, agent, 0);
            {halt}
            }}

            // It listens for no event.
            fn start<G>(_: &mut [u32; {words}], _: &mut G) {{}}
            fn send<G>(_: &mut [u32; {words}], _: &mut G, _: Message) -> Status {{ Running }}
            fn post(_: &mut [u32; {words}], _: Message) -> Result<(), PostError> {{ Ok(()) }}
            ",
            root = self.status_or(0, Status::Success),
            cooldowns = self.list(cooldowns),
            halt = self.abort_lane(0),
        )
    }

    fn begin_hosted(&mut self) -> String {
        let is_asked_for =
            |&node: &usize| node > 0 && self.forms[self.program.ops[node].parent] == Form::ByRule;
        let arm = |node| format!("{node} => {},\n", self.outcome(node));
        let arms: String = (0..self.program.ops.len()).filter(is_asked_for).map(arm).collect();
        self.out.put(&format!(
            "type Tick<'r, 'a, H> = Hosted<'r, 'a, Itself, H>;
            static HOOKS: Hook = Itself::HOOK;

            impl Nodes for Itself {{
            #[inline]
            fn run<H: Host + ?Sized>(tick: &mut Tick<H>, node: usize) -> Option<Status> {{
            match node {{
            {arms}_ => {root},
            }}
            }}
            }}\n",
            root = self.outcome(0),
        ));
        "#[inline(always)]
        fn tick<G: Agent<Condition = Condition, Action = Action>>(memory: &mut Self::Memory, agent: &mut G, dt: u64) -> (Status, u64) {
        Self::tick_hosted(memory, agent, dt)
        }
        "
        .into()
    }

    fn write_places(&mut self) {
        // A state that stands alone has no mark in its first word.
        let shift = usize::from(self.out.stands_alone);
        self.out.put("// Each node's number with those below it, the word of its lane, and that of its memory.");
        for (node, op) in self.program.ops.iter().enumerate() {
            let has_slot = !matches!(op.memory, Memory::Nothing | Memory::Timer);
            let (name, lane, slot) =
                (self.place(node), op.lane - shift, if has_slot { op.slot - shift } else { 0 });
            self.out
                .put(&format!("const {name}: Node = node({node}..{}, {lane}, {slot});", op.end));
        }
    }

    /// Writes a function of the tick. `tail` follows its parameter.
    fn function(&mut self, name: &str, tail: &str, body: &str) {
        let host = if self.out.stands_alone { "impl Game" } else { "impl Host + ?Sized" };
        self.out.put(&format!(
            "#[inline]\nfn {name}(tick: &mut Tick<{host}>){tail} {{\n{}\n}}\n",
            body.trim_end()
        ));
    }

    /// The constant that says where `node` lies.
    fn place(&self, node: usize) -> String {
        self.names[node].to_uppercase()
    }

    fn list(&self, nodes: impl Iterator<Item = usize>) -> String {
        nodes.map(|node| self.place(node)).collect::<Vec<_>>().join(", ")
    }

    /// `node` in words.
    fn title(&self, node: usize) -> String {
        let (name, spec) = (&self.program.ops[node].name, self.program.spec(node));
        let name = if name.is_empty() { String::new() } else { format!("{name}: ") };
        comment(format!("{name}{} {}", spec.label, spec.detail).trim_end())
    }

    /// The code that ticks `node`. It is an `Option<Status>` if that can be skipped, and else a `Status`.
    fn call(&self, node: usize) -> String {
        let (op, place) = (&self.program.ops[node], self.place(node));
        match (self.forms[node], &op.kind) {
            (Form::Passed, _) => self.call(node + 1),
            (Form::Function, _) => format!("{}(tick)", self.names[node]),
            (Form::ByRule, _) if op.may_skip => format!("tick.by_rule_or_skip({place})"),
            (Form::ByRule, _) => format!("tick.by_rule({place})"),
            (Form::Inline, Kind::Leaf(leaf)) => match (leaf, op.work) {
                (_, Work::Action(action)) => {
                    format!("tick.act({place}, {})", self.out.action(action))
                }
                (_, Work::Wait(time)) => format!("tick.wait({place}, {})", nanoseconds(time)),
                (LeafNode::Perform(action), _) => {
                    format!("tick.perform({place}, {})", self.out.action(action.index))
                }
                (LeafNode::Check(_), _) => format!("Status::from({})", self.truth(node)),
                _ => format!("{:?}", Status::from(matches!(leaf, LeafNode::Succeed))),
            },
            (Form::Inline, Kind::Decorator(Decorator::Invert)) => {
                format!("invert({})", self.call(node + 1))
            }
            (Form::Inline, Kind::Decorator(kind)) => {
                let result = Status::from(matches!(kind, Decorator::ForceSuccess));
                format!("force({result:?}, {})", self.call(node + 1))
            }
            (Form::Inline, _) => self.script(node, "Success"),
        }
    }

    /// The same as an `Option<Status>`.
    fn outcome(&self, node: usize) -> String {
        if self.program.ops[node].may_skip {
            self.call(node)
        } else {
            format!("Some({})", self.call(node))
        }
    }

    /// The same as a `Status`, in which a skip is `skipped`.
    fn status_or(&self, node: usize, skipped: Status) -> String {
        match self.program.ops[node].may_skip {
            true => format!("{}.unwrap_or({skipped:?})", self.call(node)),
            false => self.call(node),
        }
    }

    fn script(&self, node: usize, status: &str) -> String {
        let text = self.program.variables().text(self.program.ops[node].expressions);
        format!("tick.script({} /* {} */, {status})", self.place(node), comment(text))
    }

    /// Whether the guard of `node` holds.
    fn truth(&self, node: usize) -> String {
        let guard = self.program.guard_of[node].as_ref();
        guard.map_or("true".into(), |guard| Writer::truth(guard, &|asks| self.ask(node, asks)))
    }

    fn ask(&self, node: usize, asks: Ask) -> String {
        let place = self.place(node);
        match asks {
            Ask::Condition(condition) => {
                format!("tick.holds({place}, {})", self.out.condition(condition))
            }
            Ask::Expression(index, _) => {
                format!(
                    "tick.test({place}, {index} /* {} */)?",
                    comment(self.program.variables().text(index))
                )
            }
            Ask::Heard(flag) => format!(
                "tick.hears({place}, {flag} /* {} */)",
                comment(self.program.event_of(node))
            ),
            Ask::In(_) => unreachable!("a tree has no states"),
        }
    }
}
