//! Random charts.

use ai_fsm::{model::*, *};
use proptest::{collection::vec, option, prelude::*, sample::select};

use crate::{guards, leaf, numbered, times};

/// The events that random charts use.
pub const EVENTS: [&str; 4] = ["a", "b", "b.x", "c"];

type State = ai_fsm::State<Leaf, Leaf>;
type Transition = ai_fsm::Transition<Leaf, Leaf>;

/// The models of charts that can be built, with every kind of state, transition and effect. No two
/// states have one action.
pub fn charts() -> impl Strategy<Value = Model<Leaf, Leaf>> {
    let atomic =
        prop_oneof![6 => states(), 1 => select(vec![final_state(id(0)), failed_state(id(0))])];
    let nested = atomic.prop_recursive(3, 24, 2, |child| {
        let histories = option::weighted(0.4, select(vec![history(id(0)), deep_history(id(0))]));
        let initial = option::weighted(0.3, ids());
        (states(), prop::bool::weighted(0.35), histories, initial, vec(child, 1..4)).prop_map(
            |(mut state, is_parallel, history, initial, mut children)| {
                if is_parallel {
                    state.kind = Kind::Parallel;
                    children
                        .iter_mut()
                        .filter(|own| own.kind != Kind::Parallel)
                        .for_each(|region| region.kind = Kind::Plain);
                }
                state.initial.extend(initial);
                state.children(history).children(children)
            },
        )
    });
    (vec(nested, 1..4), option::weighted(0.2, transitions())).prop_map(chart)
}

/// A few states side by side, whose transitions mostly lead to each other. Such charts take the
/// fast path.
pub fn flat_charts() -> impl Strategy<Value = Model<Leaf, Leaf>> {
    (vec(states(), 2..5), option::weighted(0.1, transitions())).prop_map(chart)
}

/// Until the chart is whole, a state is referred to by any number.
fn id(number: usize) -> Name {
    number.to_string().into()
}

fn ids() -> impl Strategy<Value = Name> {
    (0..60usize).prop_map(id)
}

fn events() -> impl Strategy<Value = Name> {
    select(&EVENTS[..]).prop_map(Name::from)
}

fn effects() -> impl Strategy<Value = Vec<Effect<Leaf, Name, ai_fsm::data::Expr<Leaf>>>> {
    let effect = prop_oneof![
        3 => Just(Effect::Perform(leaf("P"))),
        2 => events().prop_map(Effect::Raise),
        1 => (events(), times()).prop_map(|(event, delay)| Effect::Send(event, delay)),
        1 => Just(Effect::Log("hello".into())),
    ];
    option::weighted(0.12, effect).prop_map(Vec::from_iter)
}

fn states() -> impl Strategy<Value = State> {
    let gates = option::weighted(0.25, ids());
    (prop::bool::weighted(0.7), effects(), effects(), gates, vec(transitions(), 0..4)).prop_map(
        |(runs, on_enter, on_exit, gate, transitions)| {
            let mut own = state(id(0));
            (own.action, own.gate, own.transitions) = (runs.then(|| leaf("A")), gate, transitions);
            (own.on_enter, own.on_exit) = (on_enter, on_exit);
            own
        },
    )
}

fn transitions() -> impl Strategy<Value = Transition> {
    let triggers = prop_oneof![
        3 => guards().prop_map(when),
        3 => select(vec![on_success(), on_finish(), on_failure(), on_done()]),
        3 => events().prop_map(on),
        1 => times().prop_map(after),
    ];
    (triggers, 0..12, 0..24, ids(), ids(), effects()).prop_map(
        |(own, way, twist, to, other, effects)| {
            let own = match way {
                0..8 => own.to(to),
                8 => own,
                9 => own.push(to),
                10 => own.pop(),
                _ => own.pop_or(to),
            };
            let mut own = match twist {
                14 | 15 => own.internal(),
                16 | 17 => own.next_tick(),
                18 => own.unless_in(other),
                19 => own.to(other),
                20 => own.when(leaf("C0")),
                21 => own.reenter(),
                _ => own,
            };
            (own.effects, own.options.any) = (effects, twist >= 21);
            own
        },
    )
}

/// Names the states, and points each reference at one of them. An initial state, a gate or a second
/// target stays only where the chart can be built with it.
fn chart((states, any): (Vec<State>, Option<Transition>)) -> Model<Leaf, Leaf> {
    let model = any.into_iter().fold(Chart::builder(states), Model::any);
    let mut model = model.map(|condition| condition, numbered());
    let count = model.states().count() - 1;
    let name =
        |number: &Name| Name::from(format!("s{}", number.as_str().parse().unwrap_or(0) % count));
    let (mut waiting, mut wishes) = (vec![&mut model.root], Vec::new());
    while let Some(state) = waiting.pop() {
        state.id = state.id.as_ref().map(|_| name(&id(wishes.len() + count - 1)));
        let mut seconds = Vec::new();
        for transition in &mut state.transitions {
            transition.guard = transition.guard.clone().map(|test| match test {
                Test::In(state) => Test::In(name(&state)),
                test => test,
            });
            transition.targets = transition.targets.iter().map(name).collect();
            seconds.push(transition.targets.drain(transition.targets.len().min(1)..).next());
        }
        wishes.push((
            state.initial.pop().as_ref().map(name),
            state.gate.take().as_ref().map(name),
            seconds,
        ));
        waiting.extend(state.children.iter_mut().rev());
    }
    for (id, (initial, gate, seconds)) in model.ids().iter().zip(wishes) {
        let mut grant = |edit: &dyn Fn(&mut State)| {
            let mut edited = model.clone();
            edited.state_mut(id).map(edit);
            if edited.clone().build().is_ok() {
                model = edited;
            }
        };
        initial.iter().for_each(|initial| grant(&|state| state.initial.push(initial.clone())));
        gate.iter().for_each(|gate| grant(&|state| state.gate = Some(gate.clone())));
        for (place, second) in seconds.iter().enumerate() {
            second
                .iter()
                .for_each(|to| grant(&|state| state.transitions[place].targets.push(to.clone())));
        }
    }
    model
}
