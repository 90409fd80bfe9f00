//! A game with its own types: ports, handles, enums, its own variables, and export.

use ai_bt::{data::*, *};
use serde::{Deserialize, Serialize};

use crate::{assert_refused, file, ms};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Entity(u64);

impl Data for Entity {
    fn to_value(&self) -> Value {
        Value::Handle(self.0)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Handle(bits) = value { Some(Self(*bits)) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stance {
    Stand,
    Crouch,
}
impl_data!(
    enum Stance {
        Stand,
        Crouch,
    }
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Fact {
    Health,
    IsBoss { who: Input<Entity> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Deed {
    Find { found: Output<Entity> },
    Attack { who: Input<Entity>, power: Input<u32> },
    Take { stance: Input<Stance> },
    Heal { to: Output<u32> },
    Rest { turns: u32 },
    Wait,
}

#[derive(Default)]
struct Soldier {
    health: u32,
    /// `None` for a soldier who must not allocate.
    log: Option<Vec<String>>,
}

impl Soldier {
    fn new() -> Self {
        Self { health: 50, log: Some(Vec::new()) }
    }

    fn say(&mut self, what: std::fmt::Arguments<'_>) {
        self.log.iter_mut().for_each(|log| log.push(what.to_string()));
    }

    fn said(&mut self) -> String {
        self.log.replace(Vec::new()).unwrap().join(", ")
    }

    fn act(&mut self, deed: &Deed, context: &mut Context<'_>) -> Option<Status> {
        match deed {
            Deed::Find { found } => return Some(context.set(found, Entity(7)).into()),
            Deed::Heal { to } => return Some(context.set(to, 100).into()),
            Deed::Attack { who, power } => {
                self.say(format_args!("hit {} by {}", context.input(who)?.0, context.input(power)?))
            }
            Deed::Take { stance } => self.say(format_args!("{:?}", context.input(stance)?)),
            Deed::Rest { turns } => self.say(format_args!("rest {turns}")),
            Deed::Wait => {
                self.say(format_args!("wait in {}", context.node()));
                return Some(Status::Running);
            }
        }
        Some(Status::Success)
    }
}

impl Agent for Soldier {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, fact: &Fact) -> bool {
        self.check_with(fact, &Context::none())
    }

    fn check_with(&self, fact: &Fact, context: &Context<'_>) -> bool {
        match fact {
            Fact::Health => self.health > 0,
            Fact::IsBoss { who } => context.input(who) == Some(Entity(7)),
        }
    }

    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        self.run_with(deed, turn, &mut Context::none())
    }

    fn run_with(&mut self, deed: &Deed, _: &mut Turn, context: &mut Context<'_>) -> Status {
        self.act(deed, context).unwrap_or(Status::Failure)
    }

    fn halt_with(&mut self, _: &Deed, context: &mut Context<'_>) {
        self.say(format_args!("halt in {}", context.node()));
    }

    fn value(&self, fact: &Fact, context: &Context<'_>) -> Value {
        if *fact == Fact::Health {
            self.health.to_value()
        } else {
            self.check_with(fact, context).to_value()
        }
    }

    fn set_value(&mut self, fact: &Fact, value: Value) -> bool {
        u32::from_value(&value)
            .filter(|_| *fact == Fact::Health)
            .map(|own| self.health = own)
            .is_some()
    }

    fn renumber(&mut self, moves: &[(usize, usize)]) {
        self.say(format_args!("{moves:?}"));
    }
}

type Brains = Tree<Fact, Deed>;

const FOE: Var<Entity> = Var::new("foe");
const POWER: Var<u32> = Var::new("power");
const STANCE: Var<Stance> = Var::new("stance");

/// One tick from the start: what the soldier did, the errors, the status and her health.
fn play(tree: &Brains) -> String {
    let (mut soldier, mut errors) = (Soldier::new(), String::new());
    let mut observer = |note: Note<'_, _, _>| {
        if let Note::Error { origin, error, .. } = note {
            errors += &format!("{origin}: {error}; ");
        }
    };
    let turn = &mut Turn::first(ms(100));
    let status = tree.tick_with(&mut tree.spawn(), &mut soldier, turn, &mut observer).unwrap();
    format!("{}; {errors}{status:?} at {}", soldier.said(), soldier.health)
}

fn read(body: &str) -> Result<Brains, String> {
    let mut parsed = TreeFile::parse(&file(body)).unwrap();
    parsed.define_enum::<Stance>();
    parsed.define("HEAVY", 9);
    parsed.tree().map_err(|problem| problem.to_string())
}

fn fighter() -> Brains {
    let (health, is_hurt) = (Var::new("health"), value_of(Fact::Health).below(60));
    let root = sequence([
        act(Deed::Find { found: FOE }),
        check(is(Fact::IsBoss { who: FOE.into() }) & is_hurt),
        script(POWER.set(value_of(Fact::Health) / 10).then(STANCE.set(Stance::Crouch))),
        act(Deed::Take { stance: STANCE.into() }),
        act(Deed::Attack { who: FOE.into(), power: POWER.into() }),
        act(Deed::Heal { to: health.clone() }),
        script(value_of(Fact::Health).set(value_of(Fact::Health) - POWER)),
    ]);
    Tree::new(root.declare(FOE).tie(health, Fact::Health)).unwrap()
}

#[test]
fn ports_and_the_games_variables_work_alike_in_rust_and_in_a_file() {
    let from_file = read(
        r#"<Sequence>
             <Find found="{foe}"/>
             <Check if="IsBoss(who={foe}) && Health < 60"/>
             <Script code="power := Health / 10; stance := Crouch"/>
             <Take stance="{stance}"/>
             <Attack who="{foe}" power="{power}"/>
             <Heal to="{Health}"/>
             <Script code="Health -= power"/>
           </Sequence>"#,
    );
    let from_file = from_file.unwrap();
    let exported = Tree::read(&Source::new("t.xml", &from_file.to_xml().unwrap())).unwrap();
    for tree in [fighter(), from_file, exported] {
        assert_eq!(play(&tree), "Crouch, hit 7 by 5; Success at 95");
    }
}

#[test]
fn a_tree_with_ports_that_was_built_in_rust_is_exported() {
    let root = sequence([
        act(Deed::Find { found: FOE }),
        act(Deed::Attack { who: FOE.into(), power: 3.into() }),
    ]);
    let xml = Brains::new(root.declare(FOE)).unwrap().to_xml().unwrap();
    assert_eq!(
        play(&Tree::read(&Source::new("t.xml", &xml)).unwrap()),
        "hit 7 by 3; Success at 50"
    );
}

#[test]
fn an_action_that_is_performed_reaches_its_ports() {
    let root = finally(
        perform(Deed::Find { found: FOE }),
        Deed::Attack { who: FOE.into(), power: 1.into() },
    );
    assert_eq!(play(&Tree::new(root.declare(FOE)).unwrap()), "hit 7 by 1; Success at 50");
}

#[test]
fn a_tick_with_only_numbers_enums_and_handles_allocates_nothing() {
    let (tree, mut soldier) = (fighter(), Soldier::default());
    let mut state = tree.spawn();
    let heap = allocation_counter::measure(|| {
        for _ in 0..3 {
            soldier.health = 50;
            assert_eq!(tree.tick(&mut state, &mut soldier, ms(100)), Ok(Status::Success));
        }
    });
    assert_eq!((heap.count_total, tree.variable(&state, &FOE)), (0, Ok(Entity(7))));
}

#[test]
fn a_script_enum_is_a_name_in_a_script_and_in_a_case() {
    let body = r#"<Sequence><Script code="n := HEAVY; s := n > 8 ? Crouch : Stand"/>
        <Switch2 variable="{n}" case_1="1" case_2="HEAVY"><Wait/><Take stance="{s}"/><Wait/></Switch2>
        <Take stance="Stand" _skipIf="s != Crouch"/></Sequence>"#;
    assert_eq!(play(&read(body).unwrap()), "Crouch, Stand; Success at 50");
}

#[test]
fn a_port_of_a_subtree_reaches_its_leaves() {
    let body = r#"<Sequence><Find found="{foe}"/><SubTree ID="Hit" target="{foe}" force="4"/>
        <SubTree ID="Hit" target="{foe}" force="{Health}"/></Sequence>
        </BehaviorTree><BehaviorTree ID="Hit"><Attack who="{target}" power="{force}"/>"#;
    assert_eq!(play(&read(body).unwrap()), "hit 7 by 4, hit 7 by 50; Success at 50");
}

#[test]
fn a_port_that_holds_the_wrong_type_or_nothing_is_reported_with_its_line() {
    let tree =
        |script| read(&format!("<Sequence>{script}\n<Take stance=\"{{s}}\"/></Sequence>")).unwrap();
    assert_eq!(
        play(&tree(r#"<Script code="s := 2"/>"#)),
        "; t.xml:3: `s` is 2, which is no `trees::ports::Stance`; Failure at 50"
    );
    assert_eq!(
        play(&tree(r#"<Script code="s := 2" _skipIf="true"/>"#)),
        "; t.xml:3: `s` has no value yet; Failure at 50"
    );
}

#[test]
fn a_misspelt_or_never_written_variable_is_refused_when_the_file_is_read() {
    for (node, cause) in [
        (r#"<Attack who="{fo}" power="1"/>"#, "did you mean `foe`?"),
        (r#"<Check if="amo < 3"/>"#, "did you mean `ammo`?"),
        (r#"<Wait _skipIf="Helth < 3"/>"#, "did you mean `Health`?"),
        (r#"<Script code="ammo := Crouh"/>"#, "did you mean `Crouch`?"),
        (r#"<Script code="shots += 1"/>"#, "`shots` is read, but never written"),
        (r#"<Attack who="{foe}" power="{ammo * 2}"/>"#, "in a `Script` before it"),
        (r#"<Sleep msec="{patience}"/>"#, "give it a default"),
        (r#"<SubTree ID="Sub"/>"#, "write `@ammo`"),
    ] {
        let sub = r#"</BehaviorTree><BehaviorTree ID="Sub"><Check if="ammo > 0"/>"#;
        let sub = if node.contains("SubTree") { sub } else { "" };
        let body = format!(
            "<Sequence><Find found=\"{{foe}}\"/><Script code=\"ammo := 6\"/>\n{node}</Sequence>{sub}"
        );
        assert_refused(read(&body).map(|tree| play(&tree)), &["t.xml:3:", cause]);
    }
}

#[test]
fn an_action_knows_its_node_and_is_told_the_new_one_after_a_patch_or_a_handover() {
    let waits = || [act(Deed::Wait).named("a"), act(Deed::Wait).named("b")];
    let [old, patched, swapped] = [parallel(waits()), invert(parallel(waits())), race(waits())]
        .map(|root| Brains::new(root).unwrap());
    let (mut state, mut soldier) = (old.spawn(), Soldier::new());
    old.tick(&mut state, &mut soldier, ms(1)).unwrap();
    patched.patch_from(&old.blueprint()).apply(&mut state, &mut soldier).unwrap();
    patched.tick(&mut state, &mut soldier, ms(1)).unwrap();
    assert_eq!(soldier.said(), "wait in 1, wait in 2, [(1, 2), (2, 3)], wait in 2, wait in 3");
    state = swapped.take_over(&patched.hand_over(&state).unwrap(), &mut soldier);
    swapped.halt(&mut state, &mut soldier).unwrap();
    assert_eq!(soldier.said(), "[(2, 1), (3, 2)], halt in 1, halt in 2");
}

#[test]
fn an_export_keeps_a_subtree_as_one_and_lists_every_leaf_of_the_game() {
    let body = r#"<Sequence><SubTree ID="Nap" n="1" ms="0"/><SubTree ID="Nap" n="2" ms="50"/></Sequence>
        </BehaviorTree><BehaviorTree ID="Nap"><Sequence><Sleep msec="{ms}"/><Rest turns="{n}"/></Sequence>"#;
    let xml = read(body).unwrap().to_xml().unwrap();
    assert_eq!(
        (xml.matches("<BehaviorTree").count(), xml.matches("<Rest ").count()),
        (2, 1),
        "{xml}"
    );
    assert_eq!(
        play(&Tree::read(&Source::new("t.xml", &xml)).unwrap()),
        "rest 1, rest 2; Success at 50"
    );
    for part in [
        r#"<Condition ID="Health""#,
        r#"<Action ID="Wait""#,
        r#"<input_port name="power"/>"#,
        r#"<output_port name="found"/>"#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}
