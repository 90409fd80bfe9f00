//! A chart as SCXML.

use alloc::{format, string::String, vec::Vec};
use core::{any::Any, time::Duration};

use ai_core::{
    data::{Expr, Operator, Term},
    engine::{Leaves, nanos},
    text::{
        CannotWrite, Leaf,
        format::{
            Element, SECOND, VARIABLE_MARK, for_guard, is_identifier, parse_expression, write_time,
        },
    },
};

use super::{FAILURE, FINISH, GAME, SCXML, SUCCESS, TIMER, is_reserved};
use crate::{
    Name,
    model::{Dispatch, Effect, Invoke, Kind, Stack, Trigger, Variable, transition::done_event},
    run::Program,
};

type State = crate::State<Leaf, Leaf>;
type Content = Effect<Leaf, Name, Expr<Leaf>>;
type Written = Result<Element, CannotWrite>;

pub(super) fn write(program: &Program, leaves: &Leaves<Leaf, Leaf>) -> Result<String, CannotWrite> {
    let unmarked = |leaf: &Leaf| {
        let parameters =
            leaf.parameters().map(|(key, own)| (key.into(), own.replace(VARIABLE_MARK, "")));
        for_guard(&Leaf::new(leaf.name(), parameters)).cloned()
    };
    let [conditions, actions] = [&leaves.conditions, &leaves.actions]
        .map(|all| all.iter().map(unmarked).collect::<Result<Vec<_>, _>>());
    let root = Element::new("scxml").with("xmlns", SCXML).with("xmlns:game", GAME);
    Ok(chart(program, (&conditions?, &actions?), root)?.to_document())
}

fn chart(program: &Program, (conditions, actions): (&[Leaf], &[Leaf]), root: Element) -> Written {
    let model = program
        .model
        .clone()
        .map(|own| conditions[own.index].clone(), |own| actions[own.index].clone());
    let root = root
        .with("version", "1.0")
        .with_some("datamodel", program.data.as_ref().map(|_| "ecmascript"))
        .with_some(
            "name",
            Some(&model.name).filter(|own| !own.is_empty() && program.data.is_some()),
        )
        .with_some("binding", model.late_binding.then_some("late"))
        .with_some("game:strict", (program.data.is_some() && !model.is_lenient).then_some(true))
        .with_some("game:stack-depth", model.stack_depth)
        .with_some("game:queue-size", model.queue_size);
    fill(&model.root, root)
}

fn text(expr: &Expr<Leaf>) -> String {
    format!("{expr:#}")
}

/// `element` with each expression that there is as an attribute.
fn with_all<const N: usize>(element: Element, all: [(&str, &Option<Expr<Leaf>>); N]) -> Element {
    all.into_iter()
        .fold(element, |element, (key, expr)| element.with_some(key, expr.as_ref().map(text)))
}

fn payload(data: &Option<Expr<Leaf>>) -> Option<Element> {
    data.as_ref().map(|own| Element::new("content").with("expr", text(own)))
}

fn invoke(own: &Invoke<Leaf, Leaf, Name>) -> Written {
    let Invoke { charts, choice, processor, id, id_location, parameters, autoforward, finalize } =
        own;
    let element = Element::new("invoke")
        .with_some("id", id.as_ref())
        .with_some("autoforward", autoforward.then_some(true));
    let mut element = with_all(element, [("typeexpr", processor), ("idlocation", id_location)]);
    let fields = parameters.iter().flat_map(|record| record.operands().chunks_exact(2));
    let param = |field: &[Expr<Leaf>]| {
        Element::new("param")
            .with("name", text(&field[0]).trim_matches('\''))
            .with("expr", text(&field[1]))
    };
    element.children.extend(fields.map(param));
    let first = charts.first().map(|(_, inner)| inner);
    let program = first.and_then(|own| (own.engine()? as &dyn Any).downcast_ref::<Program>());
    element = match (choice, first.map(|own| &own.file).filter(|own| !own.is_empty())) {
        (Some(choice), Some(_)) => element.with("srcexpr", text(choice)),
        (Some(_), None) => element.holding(payload(choice)),
        (None, Some(file)) => element.with("src", file),
        (None, None) => {
            let inline = program
                .zip(first)
                .map(|(program, inner)| chart(program, inner.leaves(), Element::new("scxml")));
            element.holding([Element::new("content").holding(inline.transpose()?)])
        }
    };
    let finalize = (!finalize.is_empty()).then(|| content(Element::new("finalize"), finalize));
    Ok(element.holding(finalize.transpose()?))
}

fn state(state: &State) -> Written {
    let start = |tag| Ok(Element::new(tag).with("id", word(&state.name(), "a state")?));
    let element = match state.kind {
        Kind::Plain => start("state")?,
        Kind::Parallel => start("parallel")?,
        Kind::Final { fails } => {
            start("final")?.with_some("game:result", fails.then_some("failure"))
        }
        Kind::History { deep } => {
            start("history")?.with("type", if deep { "deep" } else { "shallow" })
        }
    };
    let (action, gate) = (state.action.as_ref(), state.gate.as_ref());
    let brain = state.brain.as_ref().map(CannotWrite::unless_filed).transpose()?;
    let element = element.with_some("game:run", action).with_some("game:brain", brain);
    fill(
        state,
        element.with_some("game:defer", list(&state.deferred)).with_some("game:only-in", gate),
    )
}

fn fill(own: &State, mut element: Element) -> Written {
    for Variable { name, start, .. } in &own.variables {
        let read = parse_expression(name, &|_| false);
        if !read.is_ok_and(|own| matches!(own.code.term(), Term::Variable(own) if own == name)) {
            return Err(CannotWrite::new(format!("`{name}` cannot name a variable in ECMAScript")));
        }
        let reads_back = |own| parse_expression(&text(own), &|_| true).is_ok();
        if start
            .as_ref()
            .is_some_and(|own| own.operator() != Some(Operator::Fail) && !reads_back(own))
        {
            return Err(CannotWrite::new(format!("a file cannot hold what `{name}` starts as")));
        }
    }
    // A payload needs no declaration.
    let declared = own.variables.iter().filter(|own| !own.is_open || !own.name.starts_with('$'));
    let data = declared
        .map(|own| with_all(Element::new("data").with("id", &own.name), [("expr", &own.start)]));
    element.children.extend(
        Some(Element::new("datamodel").holding(data)).filter(|own| !own.children.is_empty()),
    );
    if let Some(targets) = list(&own.initial) {
        let way = content(Element::new("transition").with("target", &targets), &own.on_initial)?;
        element = match own.kind {
            Kind::History { .. } => element.holding([way]),
            _ if own.on_initial.is_empty() => element.with("initial", targets),
            _ => element.holding([Element::new("initial").holding([way])]),
        };
    }
    for (tag, effects) in [("onentry", &own.on_enter), ("onexit", &own.on_exit)] {
        for block in effects
            .chunk_by(|one, next| ![one, next].iter().any(|own| matches!(own, Effect::Block(_))))
        {
            match own.id {
                Some(_) => element.children.push(content(Element::new(tag), block)?),
                None => element.children.extend(Effect::unconditional(block).filter_map(script)),
            }
        }
    }
    element
        .children
        .extend(payload(&own.done_data).map(|own| Element::new("donedata").holding([own])));
    element.children.extend(own.invokes.iter().map(invoke).collect::<Result<Vec<_>, _>>()?);
    let transitions = own.transitions.iter().map(|way| transition(own, way));
    let inner = transitions.chain(own.children.iter().map(state));
    Ok(element.holding(inner.collect::<Result<Vec<_>, _>>()?))
}

fn transition(source: &State, own: &crate::Transition<Leaf, Leaf>) -> Written {
    let (event, after) = match &own.trigger {
        Trigger::Polled => (None, None),
        Trigger::Done => (Some(done_event(&source.name())), None),
        Trigger::Finish => (Some(FINISH.into()), None),
        Trigger::Success => (Some(SUCCESS.into()), None),
        Trigger::Failure => (Some(FAILURE.into()), None),
        Trigger::After(time) => (Some(TIMER.into()), Some(seconds(*time))),
        Trigger::Events(all) => {
            (Some(all.iter().map(event).collect::<Result<Vec<_>, _>>()?.join(" ")), None)
        }
    };
    // SCXML wants at least one of an event, a guard and a target.
    let needs_guard = !own.guard.is_always() || (event.is_none() && own.targets.is_empty());
    let (options, flag) = (own.options, |on: bool| on.then_some(true));
    let stack = options.stack.map(|stack| if stack == Stack::Push { "push" } else { "pop" });
    let element = Element::new(if source.id.is_none() { "game:transition" } else { "transition" })
        .with_some("event", event)
        .with_some("game:after", after)
        .with_some("cond", needs_guard.then(|| format!("{:#}", own.guard)))
        .with_some("target", list(&own.targets))
        .with_some("type", options.internal.then_some("internal"))
        .with_some("game:stack", stack)
        .with_some("game:any", flag(options.any))
        .with_some("game:reenter", flag(options.reenter))
        .with_some("game:next-tick", flag(options.next_tick));
    content(element, &own.effects)
}

fn script(effect: &Content) -> Option<Element> {
    let Effect::Script(script) = effect else { return None };
    Some(Element { text: text(script), ..Element::new("script") })
}

fn content(mut element: Element, effects: &[Content]) -> Written {
    for effect in effects {
        let written = match effect {
            Effect::Perform(action) => Element::new("game:perform").with("action", action),
            Effect::Raise(own) => Element::new("raise").with("event", event(own)?),
            Effect::Send(own, delay) => Element::new("send")
                .with("event", event(own)?)
                .with_some("delay", (!delay.is_zero()).then(|| seconds(*delay))),
            Effect::Log(text) => Element::new("log").with("label", text),
            Effect::LogValue(label, value) => {
                Element::new("log").with("label", label).with("expr", text(value))
            }
            Effect::Script(own) => match (own.operator(), own.operands()) {
                (Some(Operator::Assign | Operator::Create), [location, value]) => {
                    Element::new("assign")
                        .with("location", text(location))
                        .with("expr", text(value))
                }
                _ => script(effect).unwrap_or_default(),
            },
            Effect::Dispatch(own) => {
                let Dispatch { event, data, delay, target, processor, id, id_location } = &**own;
                let send = Element::new("send")
                    .with("eventexpr", text(event))
                    .with_some("id", id.as_ref());
                let all = [
                    ("delayexpr", delay),
                    ("targetexpr", target),
                    ("typeexpr", processor),
                    ("idlocation", id_location),
                ];
                with_all(send, all).holding(payload(data))
            }
            Effect::Cancel(id) => Element::new("cancel").with("sendidexpr", text(id)),
            Effect::If(branches) => {
                let first = branches.first().map_or("false".into(), |own| text(&own.0));
                let mut all = Element::new("if").with("cond", first);
                for (place, (test, body)) in branches.iter().enumerate() {
                    all = content(
                        all.holding(
                            (place > 0).then(|| Element::new("elseif").with("cond", text(test))),
                        ),
                        body,
                    )?;
                }
                all
            }
            Effect::ForEach { list, item, index, body } => {
                let each =
                    Element::new("foreach").with("array", text(list)).with("item", text(item));
                content(with_all(each, [("index", index)]), body)?
            }
            Effect::Block(body) => {
                element = content(element, body)?;
                continue;
            }
        };
        element.children.push(written);
    }
    Ok(element)
}

fn event(event: &Name) -> Result<&str, CannotWrite> {
    match event.as_str() {
        "*" => Ok("*"),
        name if is_reserved(name) => {
            Err(CannotWrite::new(format!("a file keeps `{name}` for results; rename the event")))
        }
        name => word(name, "an event"),
    }
}

fn list(states: &[Name]) -> Option<String> {
    (!states.is_empty()).then(|| states.iter().map(Name::as_str).collect::<Vec<_>>().join(" "))
}

fn word<'a>(name: &'a str, what: &str) -> Result<&'a str, CannotWrite> {
    let refusal =
        || CannotWrite::new(format!("`{name}` cannot name {what} in SCXML: it must be one word"));
    Some(name).filter(|name| is_identifier(name)).ok_or_else(refusal)
}

fn seconds(time: Duration) -> String {
    format!("{}s", write_time(nanos(time), SECOND))
}
