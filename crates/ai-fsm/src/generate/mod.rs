//! Writing a chart as Rust. This file has what things are called and what stands round the rules, `select`
//! writes the guards, `step` the exits and entries, and `work` the actions and timers. Each does what the
//! file of that name in `run` does. The code calls [`crate::__generated`].

mod select;
mod step;
mod tables;
mod work;

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use ai_core::generated::{Writer, Written, identifier};

use crate::run::{Occasion, Program, Shape, program::ROOT};
use select::Chain;

/// Among so few states, comparisons find the active one sooner than a jump table, which is harder to predict.
const MOST_COMPARISONS: usize = 8;

/// A function that is written only if something calls it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Function {
    /// Tries the transitions of a chain.
    Find(Chain),
    /// Polls a state and those inside it.
    Poll(usize),
    /// Finds their transitions on an event.
    Listen(usize),
    /// Gives time to a state, and to those inside one.
    Work(usize),
    WorkInside(usize),
    /// Leaves the states inside one.
    ExitInside(usize),
    /// Enters the initial states inside one.
    Start(usize),
    /// Enters what a history leads to.
    Resume(usize),
    /// Enters the recorded states inside one.
    Restore(usize),
    /// Raises the event that says that a state is done, and that of a parallel one which is done with it.
    Complete(usize),
    /// Says whether each region of a parallel state is done.
    IsDone(usize),
}

struct Coder<'a, 'b> {
    program: &'a Program,
    out: &'a mut Writer<'b>,
    /// Those that have been called for, and those of them that are still to be written.
    called: BTreeSet<Function>,
    unwritten: BTreeSet<Function>,
}

pub(crate) fn write(program: &Program, out: &mut Writer<'_>) -> Written {
    let mut coder = Coder { program, out, called: BTreeSet::new(), unwritten: BTreeSet::new() };
    let methods = if coder.out.stands_alone { coder.begin_alone() } else { coder.begin_hosted() };
    while let Some(function) = coder.unwritten.pop_first() {
        coder.write(function);
    }
    coder.write_tables();
    Written { library: "ai_fsm", methods }
}

impl Coder<'_, '_> {
    fn begin_alone(&mut self) -> String {
        let words = format!("[u32; {}]", self.program.layout.len - 1);
        let [poll, listen] = [Some(Occasion::Poll), None].map(|occasion| self.select(occasion));
        let find = self.find().map_or(String::new(), |body| {
            format!("fn find(tick: &mut Tick<G>, state: usize, event: Option<usize>, search: Search) -> Option<usize> {{\n{body}\n}}\n\n")
        });
        let (work, steps) = (self.work_all(), self.steps());
        self.out.put(&format!(
            "trait Game: Agent<Condition = Condition, Action = Action> {{}}
            impl<G: Agent<Condition = Condition, Action = Action>> Game for G {{}}
            type Tick<'a, G> = Run<'a, G, Fixed<Itself>>;

            impl<G: Game> Alone<G> for Itself {{
            #[inline(always)]
            fn poll(tick: &mut Tick<G>, choices: &mut Choices) {{\n{poll}\n}}

            #[inline(always)]
            fn work(tick: &mut Tick<G>, time: u64) {{\n{work}\n}}

            fn listen(tick: &mut Tick<G>, event: usize, choices: &mut Choices) {{\n{listen}\n}}

            {find}{steps}}}\n"
        ));
        format!(
            "#[inline(always)]
            fn tick<G: Game>(words: &mut {words}, agent: &mut G, dt: u64) -> (Status, u64) {{
            Self::tick_alone(words, agent, dt)
            }}

            #[inline(always)]
            fn pass_time(words: &mut {words}, time: u64) -> u64 {{
            Fixed::<Self>::pass_time(words, time)
            }}

            fn start<G: Game>(words: &mut {words}, agent: &mut G) {{ Self::start_alone(words, agent) }}
            fn send<G: Game>(words: &mut {words}, agent: &mut G, event: Message) -> Status {{ Self::send_alone(words, agent, event) }}
            fn post(words: &mut {words}, event: Message) -> Result<(), PostError> {{ Fixed::<Self>::post(words, event) }}
            fn halt<G: Game>(words: &mut {words}, agent: &mut G) {{ Self::halt_alone(words, agent) }}
            "
        )
    }

    fn begin_hosted(&mut self) -> String {
        let (poll, work) = (self.select(Some(Occasion::Poll)), self.work_all());
        let find = self.find().unwrap_or_default();
        self.out.put(&format!(
            "type Tick<'a, 'h> = Run<'a, dyn Host + 'h>;
            static HOOKS: Hooks = Hooks {{ poll, find, work }};

            fn poll(tick: &mut Tick, choices: &mut Choices) {{\n{poll}\n}}

            fn work(tick: &mut Tick, time: u64) {{\n{work}\n}}

            fn find(tick: &mut Tick, state: usize, event: Option<usize>, search: Search) -> Option<usize> {{\n{find}\n}}\n"
        ));
        String::new()
    }

    /// The name of `function`, which will be written.
    fn call(&mut self, function: Function) -> String {
        if self.called.insert(function) {
            self.unwritten.insert(function);
        }
        // No verb is the start of another, so no two functions have one name.
        let (verb, state) = match function {
            Function::Find(chain) => (chain.verb(), chain.state),
            Function::Poll(state) => ("poll", state),
            Function::Listen(state) => ("listen_in", state),
            Function::Complete(state) => ("complete", state),
            Function::IsDone(state) => ("is_done", state),
            Function::Work(state) => ("run", state),
            Function::WorkInside(state) => ("work_in", state),
            Function::ExitInside(state) => ("exit_in", state),
            Function::Start(state) => ("start", state),
            Function::Resume(state) => ("resume", state),
            Function::Restore(state) => ("restore", state),
        };
        format!("{verb}_{}", self.state(state).to_lowercase())
    }

    fn write(&mut self, function: Function) {
        let (parameters, gives, body) = match function {
            Function::Find(chain) => (chain.parameters(), " -> Option<usize>", self.find_in(chain)),
            Function::Poll(state) => (
                ", innermost: usize, choices: &mut Choices",
                " -> Option<usize>",
                self.search_in(state, Some(Occasion::Poll)),
            ),
            Function::Listen(state) => (
                ", event: usize, innermost: usize, choices: &mut Choices",
                " -> Option<usize>",
                self.search_in(state, None),
            ),
            Function::Complete(state) => ("", "", self.complete(state)),
            Function::IsDone(state) => ("", " -> bool", self.is_done(state)),
            Function::Work(state) => (", time: u64", " -> Reentered", self.work(state)),
            Function::WorkInside(state) => {
                (", time: u64", " -> Reentered", self.work_inside(state))
            }
            Function::ExitInside(state) => (", frame: Option<Record>", "", self.exit_inside(state)),
            Function::Start(state) => ("", "", self.enter_initial(state, state)),
            Function::Resume(history) => ("", "", self.resume(history)),
            Function::Restore(state) => (", aim: Aim", "", self.restore(state)),
        };
        let (name, tick) =
            (self.call(function), if self.out.stands_alone { "Tick<impl Game>" } else { "Tick" });
        // States are polled in every tick, and each from one place.
        let always = if matches!(function, Function::Poll(_)) { "(always)" } else { "" };
        self.out.put(&format!(
            "#[inline{always}]\nfn {name}(tick: &mut {tick}{parameters}){gives} {{\n{}\n}}\n",
            body.trim_end()
        ));
    }

    /// The constant that is the number of `state`.
    fn state(&self, state: usize) -> String {
        if state == ROOT {
            return "CHART".into();
        }
        format!("{}_{state}", identifier(&self.program.nodes[state].name)).to_uppercase()
    }

    /// The same for a transition.
    fn transition(&self, edge: usize) -> String {
        let own = &self.program.edges[edge];
        let way = match (own.options.stack, own.targets.first()) {
            (Some(crate::model::Stack::Pop), _) => "pop".into(),
            (_, Some(&target)) => format!("to_{}", identifier(&self.program.nodes[target].name)),
            (_, None) => "stay".into(),
        };
        format!("{way}_t{edge}").to_uppercase()
    }

    /// The same for an event.
    fn event(&self, event: usize) -> String {
        format!("{}_e{event}", identifier(self.program.events.name(event))).to_uppercase()
    }

    /// The pattern of the states from `first` to `last`.
    fn states(&self, first: usize, last: usize) -> String {
        if first == last {
            self.state(first)
        } else {
            format!("{}..={}", self.state(first), self.state(last))
        }
    }

    /// The `match` that gives what `code` has for the active child of the compound `state`, or else `None`.
    fn by_child(
        &mut self,
        state: usize,
        mut code: impl FnMut(&mut Self, usize) -> Option<String>,
    ) -> String {
        let program = self.program;
        let all: Vec<_> = program.children(state).map(|child| (child, code(self, child))).collect();
        let runs: Vec<_> = all.chunk_by(|one, next| one.1.is_none() && next.1.is_none()).collect();
        let arm = |run: &&[(usize, Option<String>)]| {
            let (child, code) = run[run.len() - 1].clone();
            if runs.len() > MOST_COMPARISONS {
                return Some((self.inside(child), code?));
            }
            let last = program.end(child) - 1;
            Some((format!("..={}", self.state(last)), code.unwrap_or("None".into())))
        };
        let mut arms: Vec<_> = runs.iter().filter_map(arm).collect();
        let otherwise = arms.pop_if(|_| runs.len() <= MOST_COMPARISONS);
        let otherwise = otherwise.map_or("None".into(), |own| own.1);
        match_on("innermost", &arms, &otherwise).trim_end().into()
    }

    /// The pattern of `state` and all inside it.
    fn inside(&self, state: usize) -> String {
        self.states(state, self.program.end(state) - 1)
    }
}

/// A `match` on `subject` with these `arms`, or only what it does `otherwise` if it has none.
fn match_on(subject: &str, arms: &[(String, String)], otherwise: &str) -> String {
    let arm = |pattern: &str, code: &str| match code.trim_end() {
        "" => format!("{pattern} => {{}}\n"),
        code if code.contains('\n') => format!("{pattern} => {{\n{code}\n}}\n"),
        code => format!("{pattern} => {},\n", code.trim_end_matches(';')),
    };
    let all: Vec<_> = arms.iter().map(|(pattern, code)| arm(pattern, code)).collect();
    if all.is_empty() {
        otherwise.into()
    } else {
        format!("match {subject} {{\n{}{}}}\n", all.concat(), arm("_", otherwise))
    }
}
