//! What things are called, in both languages.

use sim::{CharacterId, Event, Fact, FoodId, Tally, World};

use super::{food::Dish, player};
use crate::{Activity, Color, Lang, Phrase, Role, Term, Wording};

pub const FULLNESS: Term = Term::new("fullness", "Fullness", "饱腹度");

const fn activity(id: &'static str, en: &'static str, zh: &'static str, rgb: u32) -> Activity {
    Activity::new(Term::new(id, en, zh), Color::hex(rgb))
}

/// In the order of `sim::Role::ALL` and `sim::Activity::of`.
pub const ROLES: &[Role] = &[
    Role::new(
        Term::new("sister", "Little sister", "妹妹"),
        Color::hex(0x22c5d6),
        &[
            activity("frozen", "frozen", "吓呆", 0x9fc4ff),
            activity("sulk", "sulking", "生闷气", 0x7a78c8),
            activity("flee", "running away", "逃跑", 0xf2594b),
            activity("behave", "acting innocent", "装乖", 0xf5a3d0),
            activity("seek", "going to food", "去拿吃的", 0xf2994a),
            activity("eat", "eating", "偷吃", 0xf7d44c),
            activity("search", "looking for food", "找吃的", 0xb98a5e),
            activity("idle", "daydreaming", "发呆", 0x94a0b0),
            activity("wander", "strolling", "闲逛", 0x62c48a),
        ],
    )
    .played_with(player::SISTER)
    .with_rules(&[
        "never SeesElder && !Starving && Ran('Eat')",
        "never Chased && (Ran('GoToFood') || Ran('Eat'))",
        "Scolded leads to Ran('Freeze') || Ran('Sulk') within 0",
        "Starving leads to Ran('Complain') within 0",
        "always possibly Started('Eat')",
    ]),
    Role::new(
        Term::new("elder", "Elder sister", "姐姐"),
        Color::hex(0xe649a8),
        &[
            activity("chase", "chasing", "追赶", 0xf2594b),
            activity("scold", "scolding", "训话", 0xb565e0),
            activity("search", "searching", "搜寻", 0xb98a5e),
            activity("investigate", "going to look", "查看动静", 0xf7d44c),
            activity("patrol", "patrolling", "巡逻", 0x62c48a),
            activity("pause", "pausing", "休息", 0x94a0b0),
        ],
    )
    .played_with(player::ELDER)
    .with_rules(&[
        "SeesSnacking leads to Ran('Chase') || Ran('Scold') within 0",
        "never Started('Scold') && !Succeeded('Chase')",
        "Started('Chase') leads to Started('Scold') || Failed('Chase')",
        "always possibly Started('WalkToWaypoint')",
    ]),
];

const fn wording(id: &'static str, holds: [&'static str; 2], fails: [&'static str; 2]) -> Wording {
    Wording::new(id, Phrase::new(holds[0], holds[1]), Phrase::new(fails[0], fails[1]))
}

pub const FACTS: &[Wording] = &[
    wording("Scolded", ["she is being scolded", "她挨训了"], ["nobody scolds her", "没人训她"]),
    wording("Chased", ["she is being chased", "有人追她"], ["nobody chases her", "没人追她"]),
    wording(
        "SeesElder",
        ["she sees her sister", "她看见了姐姐"],
        ["her sister is out of sight", "她没看见姐姐"],
    ),
    wording("Starving", ["she is starving", "她饿坏了"], ["she is not starving", "她还没饿坏"]),
    wording("Hungry", ["she is hungry", "她饿了"], ["she is not hungry", "她不饿"]),
    wording("Peckish", ["she is peckish", "她嘴馋"], ["she is not peckish", "她不馋"]),
    wording(
        "KnowsFood",
        ["she knows of food", "她知道哪里有吃的"],
        ["she knows of no food", "她不知道哪里有吃的"],
    ),
    wording("FoodNearby", ["food is near", "附近有吃的"], ["no food is near", "附近没有吃的"]),
    wording(
        "SeesSnacking",
        ["she sees her sister eating", "她看见妹妹在偷吃"],
        ["she sees nobody eating", "她没看见有人偷吃"],
    ),
    wording(
        "LostSight",
        ["she has lost sight of her sister", "她跟丢了妹妹"],
        ["she has not lost sight of anyone", "她没有跟丢"],
    ),
    wording(
        "HeardNoise",
        ["she heard a noise", "她听到了动静"],
        ["she heard nothing", "她没听到动静"],
    ),
];

pub const SKILLS: &[Term] = &[
    Term::new("Freeze", "freezes", "吓得不敢动"),
    Term::new("Sulk", "sulks", "生闷气"),
    Term::new("Flee", "runs away", "逃跑"),
    Term::new("Behave", "acts innocent", "装乖"),
    Term::new("GoToFood", "walks to the food", "走向食物"),
    Term::new("Eat", "eats", "吃东西"),
    Term::new("SearchHouse", "looks for food", "到处找吃的"),
    Term::new("Daydream", "daydreams", "发呆"),
    Term::new("Stroll", "strolls", "闲逛"),
    Term::new("Complain", "complains", "喊饿"),
    Term::new("Chase", "gives chase", "追上去"),
    Term::new("Scold", "scolds", "训话"),
    Term::new("SearchLastSeen", "searches where she last saw her", "去最后看见她的地方找"),
    Term::new("Investigate", "goes to look", "过去查看"),
    Term::new("WalkToWaypoint", "walks her round", "巡逻"),
    Term::new("Pause", "pauses", "停下休息"),
];

pub fn color(role: sim::Role) -> Color {
    ROLES[role as usize].color
}

/// What an activity is called, even if an edited brain has borrowed it from the other role.
pub fn doing(role: sim::Role, activity: sim::Activity, lang: Lang) -> &'static str {
    let roles = [&ROLES[role as usize]].into_iter().chain(ROLES);
    let found = roles.flat_map(|role| role.activities).find(|own| own.term.id == activity.name());
    found.map_or(activity.name(), |own| own.term.name.get(lang))
}

pub fn fact(fact: Fact) -> Term {
    match fact {
        Fact::Scolded => Term::new("Scolded", "just scolded", "刚挨训"),
        Fact::Chased => Term::new("Chased", "being chased", "被追赶"),
        Fact::SeesElder => Term::new("SeesElder", "sees the elder", "看见姐姐"),
        Fact::Starving => Term::new("Starving", "starving", "饿坏了"),
        Fact::Hungry => Term::new("Hungry", "hungry", "饿了"),
        Fact::Peckish => Term::new("Peckish", "peckish", "嘴馋"),
        Fact::KnowsFood => Term::new("KnowsFood", "knows of food", "知道哪里有吃的"),
        Fact::FoodNearby => Term::new("FoodNearby", "food is near", "附近有吃的"),
        Fact::SeesSnacking => Term::new("SeesSnacking", "sees snacking", "看见偷吃"),
        Fact::LostSight => Term::new("LostSight", "just lost sight", "刚跟丢"),
        Fact::HeardNoise => Term::new("HeardNoise", "heard a noise", "听到动静"),
        _ => Term::new("Other", "something else", "其他"),
    }
}

pub fn score(tally: &Tally) -> [(Term, u64); 3] {
    [
        (Term::new("meals", "Meals", "吃到"), tally.meals),
        (Term::new("scoldings", "Scoldings", "挨训"), tally.scoldings),
        (Term::new("escapes", "Escapes", "逃脱"), tally.escapes),
    ]
}

/// Her name, with a number if she shares her role.
pub fn name(world: &World, who: CharacterId, lang: Lang) -> String {
    let all = world.characters();
    let sisters = all.partition_point(|her| her.role() == sim::Role::Sister);
    let (name, first, count) = match all[who.index()].role() {
        sim::Role::Sister => (Phrase::new("Xiaomei", "小美"), 0, sisters),
        _ => (Phrase::new("Aya", "阿雅"), sisters, all.len() - sisters),
    };
    match count {
        1 => name.get(lang).into(),
        _ => format!("{} {}", name.get(lang), who.index() - first + 1),
    }
}

/// The line of the log for an event, if it is worth one.
pub fn log(world: &World, event: Event, lang: Lang) -> Option<String> {
    let name = |who| name(world, who, lang);
    let dish = |food: FoodId| {
        let own = world.foods()[food.index()].name();
        Dish::named(own).map_or(own, |dish| dish.name.get(lang))
    };
    let (en, zh) = match event {
        Event::FoodAppeared { food, .. } => {
            let (at, dish) = (world.foods()[food.index()].at(), dish(food));
            (format!("Food at {at}: {dish}"), format!("{at} 出现了{dish}"))
        }
        Event::HungerLow { who, .. } => {
            (format!("{} is hungry", name(who)), format!("{}饿了", name(who)))
        }
        Event::Complained { who, .. } => {
            (format!("{}: I'm so hungry!", name(who)), format!("{}：我好饿啊", name(who)))
        }
        Event::Caught { elder, food: Some(food), .. } => {
            let (elder, dish) = (name(elder), dish(food));
            (format!("{elder} takes the {dish}"), format!("{elder}没收了{dish}"))
        }
        Event::Scolded { elder, sister, .. } => {
            let (elder, sister) = (name(elder), name(sister));
            (
                format!("{elder} scolds {sister}: No sneaking snacks!"),
                format!("{elder}训了{sister}：不许偷吃"),
            )
        }
        Event::Escaped { sister, .. } => {
            (format!("{} gets away", name(sister)), format!("{}逃掉了", name(sister)))
        }
        Event::Ate { who, food, .. } => {
            let (who, dish) = (name(who), dish(food));
            (format!("{who} finishes the {dish}"), format!("{who}吃完了{dish}"))
        }
        _ => return None,
    };
    Some(if lang == Lang::Zh { zh } else { en })
}
