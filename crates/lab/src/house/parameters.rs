//! The rules of the world as parameters that can be edited while it runs.

use sim::{Rule, Rules};

use crate::{Parameter, Phrase, Term};

/// A rule as it stands in `rules`.
pub fn describe(rule: Rule, rules: &Rules) -> Parameter {
    let (term, (least, most)) =
        (Term { id: rule.key(), name: name(rule) }, rule.range().into_inner());
    let parameter = Parameter::number(term, rules[rule] as i32, least as i32..=most as i32);
    // A speed is in hundredths of a cell a tick, which reads as cells a second.
    let decimals = u8::from(rule.key().ends_with("_speed"));
    let at_most = match rule {
        Rule::DaydreamMinTicks => Some(Rule::DaydreamMaxTicks.key()),
        Rule::PauseMinTicks => Some(Rule::PauseMaxTicks.key()),
        _ => None,
    };
    Parameter { at_most, ..parameter.of_role(rule.role() as usize).with_decimals(decimals) }
}

fn name(rule: Rule) -> Phrase {
    match rule {
        Rule::HungerTicks => Phrase::new("Ticks to lose 1 fullness", "每饿一点的步数"),
        Rule::PeckishBelow => Phrase::new("Peckish below", "嘴馋的饱腹度"),
        Rule::HungryBelow => Phrase::new("Hungry below", "饿了的饱腹度"),
        Rule::StarvingBelow => Phrase::new("Starving below", "饿坏的饱腹度"),
        Rule::TemptRange => Phrase::new("Tempted within", "嘴馋的距离"),
        Rule::MealTicks => Phrase::new("Ticks to eat", "吃完的步数"),
        Rule::NoiseRange => Phrase::new("Noise carries", "动静传出的距离"),
        Rule::NoiseTicks => Phrase::new("Ticks between noises", "动静的间隔步数"),
        Rule::DaydreamMinTicks => Phrase::new("Shortest daydream", "发呆最少步数"),
        Rule::DaydreamMaxTicks => Phrase::new("Longest daydream", "发呆最多步数"),
        Rule::SulkTicks => Phrase::new("Ticks to sulk", "生闷气的步数"),
        Rule::ComplainTicks => Phrase::new("Ticks between complaints", "喊饿的间隔步数"),
        Rule::WaryTicks => Phrase::new("Ticks of wariness", "保持警觉的步数"),
        Rule::WaryRange => Phrase::new("Extra sight when wary", "警觉时多看的距离"),
        Rule::StrollRange => Phrase::new("Longest stroll", "闲逛的距离"),
        Rule::SearchRange => Phrase::new("Longest search", "找吃的距离"),
        Rule::FleeRange => Phrase::new("Longest flight", "逃跑的距离"),
        Rule::SisterWalkSpeed | Rule::ElderWalkSpeed => Phrase::new("Walking speed", "走路速度"),
        Rule::SisterRunSpeed | Rule::ElderRunSpeed => Phrase::new("Running speed", "跑步速度"),
        Rule::SisterSightRange | Rule::ElderSightRange => Phrase::new("Sight range", "视野距离"),
        Rule::SisterSightCone | Rule::ElderSightCone => Phrase::new("Sight angle", "视野角度"),
        Rule::ScoldTicks => Phrase::new("Ticks to scold", "训话的步数"),
        Rule::PauseMinTicks => Phrase::new("Shortest pause", "休息最少步数"),
        Rule::PauseMaxTicks => Phrase::new("Longest pause", "休息最多步数"),
        Rule::LookTicks => Phrase::new("Ticks to look round", "张望的步数"),
        Rule::PatienceTicks => Phrase::new("Ticks of patience", "跟丢前的步数"),
        Rule::WaypointReach => Phrase::new("Waypoint reached within", "到达巡逻点的距离"),
        _ => Phrase::new(rule.key(), rule.key()),
    }
}
