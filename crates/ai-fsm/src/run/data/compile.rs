//! Compiling a chart's variables, expressions and inner brains.

use alloc::{boxed::Box, collections::BTreeSet, format, string::String, sync::Arc, vec::Vec};
use core::mem;

use ai_core::{
    data::{Dialect, Expr, Term, Usage, Value},
    engine::{Ask, Indexed, Variables, payload_name, ports_of},
    limits,
};

use super::{ChartData, Invocation, SYSTEM_VARIABLES, StateData};
use crate::{
    Fault, Name,
    model::{Effect, Invoke, Mapping, Test, Variable, effect::Convert},
    run::{
        compile::{Compiler, State, require},
        program::{Effects, ROOT},
    },
};

type Written = Effect<Indexed, Name, Expr<Indexed>>;

#[derive(Default)]
pub(crate) struct DataCompiler {
    variables: Variables,
    chart: ChartData,
    /// Whether the chart has any.
    is_needed: bool,
    nests: usize,
    /// The first thing that is wrong with an expression.
    fault: Option<Fault>,
}

/// The variables that a chart names.
#[derive(Default)]
struct Survey {
    named: BTreeSet<String>,
    created: BTreeSet<String>,
    has_expressions: bool,
}

impl Survey {
    fn note<C>(&mut self, expr: &Expr<C>, usage: Usage) {
        self.has_expressions = true;
        for (term, usage) in expr.terms(usage) {
            let Term::Variable(name) = term else { continue };
            self.named.insert(name.clone());
            self.created.extend((usage == Usage::Create).then(|| name.clone()));
        }
    }

    fn state(&mut self, state: &State) {
        let (mut conditions, mut actions) = (Vec::new(), Vec::new());
        let mut to = Mapping {
            condition: &mut |own: Indexed| conditions.push(own),
            action: &mut |own: Indexed| actions.push(own),
            state: &mut drop,
            event: &mut drop,
        };
        _ = to.one_state(state.clone());
        let ports = conditions.iter().chain(&actions).flat_map(ports_of);
        self.named.extend(ports.filter(|name| name.starts_with('$')).map(String::from));

        let lists = [&state.on_enter, &state.on_exit, &state.on_initial].into_iter();
        let lists = lists.chain(state.transitions.iter().map(|own| &own.effects));
        for effects in lists.chain(state.invokes.iter().map(|own| &own.finalize)) {
            self.has_expressions |= !effects.iter().all(Effect::is_plain);
            self.effects(effects.clone());
        }
        state
            .transitions
            .iter()
            .flat_map(|own| own.guard.tests())
            .for_each(|own| self.note(own, Usage::Truth));
        self.named.extend(state.variables.iter().map(|own| own.name.clone()));
        let of_invokes =
            state.invokes.iter().flat_map(|own| [&own.choice, &own.processor, &own.parameters]);
        let read = state
            .variables
            .iter()
            .map(|own| &own.start)
            .chain([&state.done_data])
            .chain(of_invokes);
        read.flatten().for_each(|own| self.note(own, Usage::Read));
        state
            .invokes
            .iter()
            .filter_map(|own| own.id_location.as_ref())
            .for_each(|own| self.note(own, Usage::Create));
    }
}

impl Convert<Indexed, Name, Expr<Indexed>> for Survey {
    type Action = ();
    type Event = ();
    type Expr = ();

    fn action(&mut self, _: Indexed) {}

    fn event(&mut self, _: Name) {}

    fn expr(&mut self, expr: Expr<Indexed>, usage: Usage) {
        self.note(&expr, usage);
    }
}

impl Convert<Indexed, Name, Expr<Indexed>> for Compiler {
    type Action = Indexed;
    type Event = usize;
    type Expr = usize;

    fn action(&mut self, action: Indexed) -> Indexed {
        self.data.variables.note_performed(self.at.0, &action);
        action
    }

    fn event(&mut self, mut event: Name) -> usize {
        Self::event(self, &mut event)
    }

    fn expr(&mut self, expr: Expr<Indexed>, usage: Usage) -> usize {
        let fault = match expr.fault() {
            Some(why) => format!("an expression is wrong: {why}"),
            None if usage == Usage::Create && !expr.is_place() => {
                format!("`{expr:#}` is written to, and is no variable")
            }
            None => return self.data.variables.compile((self.at.0, 0), &expr, usage),
        };
        self.data.fault.get_or_insert(Fault::Malformed(fault));
        0
    }
}

/// Whether `effects` lie inside each other on more than this many `levels`.
fn are_too_deep(effects: &[Written], levels: usize) -> bool {
    let deeper = |body: &Vec<Written>| levels == 0 || are_too_deep(body, levels - 1);
    effects.iter().any(|effect| match effect {
        Effect::If(branches) => branches.iter().any(|(_, body)| deeper(body)),
        _ => matches!(effect, Effect::ForEach { body, .. } | Effect::Block(body) if deeper(body)),
    })
}

impl Compiler {
    /// Gives each variable its slot, in the order of their names. One that only a script creates is
    /// declared in the model, as a file has to.
    pub fn declare_variables(&mut self, rows: &mut [(usize, State)]) -> Result<(), Fault> {
        let mut survey = Survey::default();
        rows.iter().for_each(|(_, state)| survey.state(state));
        let has_more = |(_, own): &(usize, State)| {
            own.brain.is_some() || !own.invokes.is_empty() || !own.deferred.is_empty()
        };
        self.data.is_needed =
            survey.has_expressions || !survey.named.is_empty() || rows.iter().any(has_more);
        if !self.data.is_needed {
            return Ok(());
        }
        self.at = (ROOT, None);
        let too_many =
            || Fault::Malformed(format!("the chart has more than {} variables", limits::VARIABLES));
        require(survey.named.len() <= limits::VARIABLES, too_many())?;
        for own in rows.iter().flat_map(|(_, state)| &state.variables) {
            survey.created.remove(&own.name);
        }
        let undeclared =
            survey.created.iter().filter(|name| !SYSTEM_VARIABLES.contains(&name.as_str()));
        rows[ROOT].1.variables.extend(undeclared.map(|name| Variable::new(name, None)));

        let DataCompiler { variables, chart, .. } = &mut self.data;
        (variables.dialect, variables.is_lenient) = (Dialect::Chart, self.program.model.is_lenient);
        survey.named.insert("_sessionid".into());
        survey.named.iter().for_each(|name| _ = variables.resolve(0, name));
        let [event, session, name, processors] = SYSTEM_VARIABLES.map(|name| variables.named(name));
        let title = Some(&self.program.model.name)
            .filter(|own| !own.is_empty())
            .map(|own| Value::text(own));
        for (slot, initial) in
            [(event, None), (processors, None), (name, title), (session, Some(Value::name("1")))]
        {
            let Some(own) = slot.map(|slot| &mut variables.slots[slot]) else { continue };
            (own.is_read_only, own.initial) = (true, initial.unwrap_or_default());
        }
        (chart.event, chart.processors, chart.session) = (event, processors, session.unwrap_or(0));
        chart.counter = variables.cell(ROOT, "ids", Value::Number(0.0));
        Ok(())
    }

    pub fn effects(&mut self, written: &mut [Written]) -> Result<Effects, Fault> {
        let too_deep =
            Fault::Malformed(format!("its content is more than {} levels deep", limits::DEPTH));
        require(!are_too_deep(written, limits::DEPTH), too_deep)?;
        for effect in written.iter_mut() {
            if let Effect::Raise(event) | Effect::Send(event, _) = effect {
                self.event(event);
            }
        }
        let effects = Convert::effects(self, written.to_vec());
        self.data.fault.take().map_or(Ok(effects), Err)
    }

    /// Compiles an expression in a guard.
    pub fn test(
        &mut self,
        test: &Expr<Test<Indexed, Name>>,
        is_polled: bool,
    ) -> Result<Ask, Fault> {
        let test = test.clone().try_map(&mut |own| match own {
            Test::Condition(condition) => Ok(condition),
            Test::In(_) => Err(Fault::Misplaced("inside an expression, `In` is a function")),
        })?;
        let variables = &mut self.data.variables;
        for (term, _) in test.terms(Usage::Truth).filter(|_| is_polled) {
            if let Term::Variable(name) = term
                && let Some(slot) = variables.named(name)
            {
                variables.slots[slot].is_polled = true;
            }
        }
        let index = self.expr(test, Usage::Truth);
        self.data.fault.take().map_or(Ok(Ask::Expression(index, None)), Err)
    }

    pub fn resolve_data(&mut self, id: usize, state: &mut State) -> Result<(), Fault> {
        if !self.data.is_needed {
            return Ok(());
        }
        let is_late = self.program.model.late_binding && id != ROOT;
        let mut own = StateData::default();
        for Variable { name, start, is_open } in &state.variables {
            let variables = &mut self.data.variables;
            let slot = variables.resolve(0, name);
            let constant =
                start.as_ref().filter(|_| !is_late).and_then(|own| variables.constant(own));
            let declared = &mut variables.slots[slot];
            require(
                !declared.is_read_only,
                Fault::Malformed(format!("`{name}` is a system variable")),
            )?;
            declared.is_open |= is_open;
            declared.is_written |= !is_open;
            match constant {
                Some(value) => declared.initial = value,
                None => own
                    .starts
                    .extend(self.optional(start.clone(), Usage::Read).map(|start| (slot, start))),
            }
        }
        own.is_bound = (is_late && !own.starts.is_empty())
            .then(|| self.data.variables.cell(id, "bound", Value::Unset));
        own.deferred = state.deferred.iter_mut().map(|event| self.event(event)).collect();
        self.data.chart.deferring.extend((!own.deferred.is_empty()).then_some(id));
        own.done_data = self.optional(state.done_data.clone(), Usage::Read);
        if let Some(inner) = &state.brain {
            self.program.nodes[id].action = Some(Indexed::of_nest(self.data.nests, inner.noun()));
            own.brain = Some(self.data.nests);
            self.data.nests += 1;
        }
        let first = self.data.chart.invokes.len();
        for (place, invoke) in state.invokes.iter_mut().enumerate() {
            let invocation = self.invoke((id, place + 1), invoke)?;
            self.data.chart.invokes.push(invocation);
        }
        self.data
            .chart
            .states
            .push(StateData { invokes: first..first + state.invokes.len(), ..own });
        self.data.fault.take().map_or(Ok(()), Err)
    }

    fn invoke(
        &mut self,
        (state, nth): (usize, usize),
        own: &mut Invoke<Indexed, Indexed, Name>,
    ) -> Result<Invocation, Fault> {
        let first = self.data.nests;
        self.data.nests += own.charts.len();
        let made_up = || format!("{}.{nth}", self.program.nodes[state].name);
        Ok(Invocation {
            state,
            id: Value::text(&own.id.clone().unwrap_or_else(made_up)),
            nests: first..self.data.nests,
            keys: own.charts.iter().map(|(key, _)| key.clone()).collect(),
            choice: self.optional(own.choice.clone(), Usage::Read),
            processor: self.optional(own.processor.clone(), Usage::Read),
            id_location: self.optional(own.id_location.clone(), Usage::Create),
            parameters: self.optional(own.parameters.clone(), Usage::Read),
            autoforward: own.autoforward,
            finalize: self.effects(&mut own.finalize)?,
            started: self.data.variables.cell(state, &format!("invoke {nth}"), Value::Unset),
        })
    }

    /// All states and events have been resolved.
    pub fn finish_data(&mut self, rows: &[(usize, State)]) -> Result<(), Fault> {
        let program = &mut self.program;
        let defaults = rows.iter().filter(|(_, own)| {
            matches!(own.kind, crate::model::Kind::History { .. }) && !own.initial.is_empty()
        });
        program.layout.size = [rows.len(), program.edges.len() + defaults.count()];
        let DataCompiler { mut variables, mut chart, is_needed, .. } = mem::take(&mut self.data);
        if !is_needed {
            return Ok(());
        }
        let inner = rows.iter().flat_map(|(_, own)| &own.brain).filter_map(|own| own.engine());
        let heard_inside: Vec<_> = inner.flat_map(|own| own.all_events()).collect();
        for event in program.awaited_events().chain(heard_inside.iter().map(String::as_str)) {
            // A variable of that name which the chart gives a value itself is an ordinary one.
            let own = variables.named(&payload_name(event)).map(|slot| &variables.slots[slot]);
            if own.is_some_and(|own| !own.is_written) {
                variables.keep_payload(event).map_err(Fault::Malformed)?;
            }
        }
        if let Some((state, name)) = variables.never_written() {
            self.at = (state, None);
            return Err(Fault::NeverWritten(name.into()));
        }
        chart.event_names = program.events.names().map(Value::text).collect();
        chart.numbers = self.numbers.clone();
        program.data = Some(Box::new(chart));
        (program.layout.variables, program.layout.has_mail) = (Some(Arc::new(variables)), true);
        for (id, (_, state)) in rows.iter().enumerate() {
            self.at = (id, None);
            for (place, inner) in state.inner_brains().enumerate() {
                let shares_variables = place == 0 && state.brain.is_some();
                program
                    .layout
                    .add_nest((id, &program.nodes[id].name), inner, shares_variables)
                    .map_err(Fault::Malformed)?;
            }
        }
        Ok(())
    }
}
