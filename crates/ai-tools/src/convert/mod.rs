//! A tree as a chart, and a chart as a tree.
//!
//! Each direction has a few styles, from the one that reads best to the most literal. The first whose
//! file is proved equal to the original is the result.

mod names;
mod to_chart;
mod to_tree;

use std::time::Duration;

use ai_core::{
    Form, Guard, Site,
    engine::{Explore, nanos},
    text::{Leaf, Problem, Source},
    verify::{Statement, Verdict, Verifier},
};

use crate::{BrainFile, RuleBook, UntypedBrain};

/// Timers are also proved with ticks of this share of the usual length, so that they end within ticks.
const ODD_TICK: f64 = 0.7;

/// What the other form cannot do exactly.
struct Refusal {
    site: Site,
    /// It follows the name of the site.
    why: String,
}

/// A brain in the other form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Twin {
    /// The file. It has the name of the original with the other extension, and lies beside that.
    pub source: Source,
    /// The original's rules that it lacks, since they name something that has no counterpart in it.
    pub dropped_rules: Vec<String>,
}

impl Twin {
    /// The tree in `source` as a chart, or the chart as a tree, with its rules.
    ///
    /// The result is proved to start, resume, halt and perform the same actions, with ticks of `dt`
    /// and with up to `most_states` pairs of states. What cannot be done exactly is an error that names it.
    pub fn of(source: &Source, dt: Duration, most_states: usize) -> Result<Self, Problem> {
        let book = RuleBook::read(source)?;
        let refuse = |Refusal { site, why }| {
            let name = book.brain().outline().name(site);
            book.problem_at(site, format!("`{name}` cannot be converted exactly: {why}"))
        };
        let verifier = Verifier::new().tick_length(dt).most_states(most_states).hasty();
        // An event that only the result has is one that it sends to itself.
        let has_events = !book.brain().any().events().is_empty();
        let verifier = if has_events { verifier } else { verifier.without_events() };
        let drafts = match book.brain() {
            UntypedBrain::Tree(tree) => to_chart::styles(tree).map_err(refuse)?,
            UntypedBrain::Chart(chart) => {
                // What the file shows is refused before the search for rings, which can be long.
                to_tree::file(chart, &[]).map_err(refuse)?;
                let rings = verifier.rings(chart).map_err(|why| book.problem(&why))?;
                vec![to_tree::file(chart, &rings).map_err(refuse)?]
            }
        };
        let extension = if let UntypedBrain::Tree(_) = book.brain() { "scxml" } else { "xml" };
        let mut doubt = None;
        for text in drafts {
            let twin = source.sibling(source.path().with_extension(extension), &text);
            match disproof(&book, &twin, &verifier, dt)? {
                None => return Self::with_rules(twin, &book),
                found => doubt = found,
            }
        }
        Err(doubt.expect("there is at least one style"))
    }

    fn with_rules(twin: Source, book: &RuleBook) -> Result<Self, Problem> {
        let brain = BrainFile::parse(&twin)?.untyped(&book.conditions())?.any();
        let fits = |own: &Statement| match own.is_assumption {
            true => Verifier::new().assuming(&own.text).check_rule(&brain, "possibly true").is_ok(),
            false => {
                Verifier::new().check_rule(&brain, &own.text).is_ok() && !own.text.contains("In(")
            }
        };
        let (kept, dropped): (Vec<_>, Vec<_>) = book.statements().cloned().partition(fits);
        let source = twin.sibling(twin.path(), &Statement::append(&kept, twin.text()));
        Ok(Self { source, dropped_rules: dropped.into_iter().map(|own| own.text).collect() })
    }
}

/// Why `twin` is not proved equal to the brain of `book`, unless it is.
fn disproof(
    book: &RuleBook,
    twin: &Source,
    verifier: &Verifier,
    dt: Duration,
) -> Result<Option<Problem>, Problem> {
    let (original, converted) =
        (book.brain().any(), BrainFile::parse(twin)?.untyped(&book.conditions())?.any());
    let (engine, leaves) = original.parts();
    let has_timers = engine.shortest_timer() < u64::MAX || !engine.layout().nests.is_empty();
    let is_performed = |action| engine.candidates(Some(&|own| own == action), "").is_empty();
    let has_effects = (0..leaves.actions.len()).any(is_performed);
    let odd = Duration::from_nanos((nanos(dt) as f64 * ODD_TICK).round().max(1.0) as u64);
    let nouns = if original.form() == Form::Tree {
        ["the tree", "the chart"]
    } else {
        ["the chart", "the tree"]
    };
    for dt in [dt].into_iter().chain(has_timers.then_some(odd)) {
        let verifier = verifier.clone().tick_length(dt);
        for verifier in
            has_effects.then(|| verifier.clone().with_effects()).into_iter().chain([verifier])
        {
            let at_start = |message: String| book.problem_at(Site::Part(0), message);
            match verifier
                .verify(&original, &converted)
                .map_err(|why| at_start(format!("it cannot be converted exactly: {why}")))?
            {
                Verdict::Equal { .. } => {}
                Verdict::Different(difference) => {
                    let site =
                        place_of(book.brain(), difference.left.iter().chain(&difference.right));
                    let message = format!(
                        "`{}` cannot be converted exactly: with ticks of {} s, {} would be {}",
                        book.brain().outline().name(site),
                        dt.as_secs_f64(),
                        nouns[1],
                        difference
                            .tell(nouns[0], nouns[1])
                            .replace(":\n  ", ". In ")
                            .replace("\n  ", "; in ")
                            .replace("\nthen", ". Then")
                            .replace('\n', " "),
                    );
                    let help = "the conversion has no exact way to write this; the brain itself is not at fault";
                    return Ok(Some(book.problem_at(site, message).with_help(help)));
                }
                undecided => {
                    let problem = at_start(format!(
                        "the result could not be proved equal to it ({undecided})"
                    ));
                    return Err(
                        problem.with_help("a higher --max-states or a longer --dt may decide it")
                    );
                }
            }
        }
    }
    Ok(None)
}

/// The part that runs the action of the first of these `calls`, or else the root.
fn place_of<'a>(
    brain: &UntypedBrain,
    mut calls: impl Iterator<Item = &'a ai_core::verify::Call<Leaf>>,
) -> Site {
    let brain = brain.any();
    let (engine, leaves) = brain.parts();
    let holder = |action: &Leaf| {
        engine
            .candidates(Some(&|own| leaves.actions.get(own) == Some(action)), "")
            .first()
            .map(|own| own.part)
    };
    Site::Part(calls.find_map(|call| holder(call.action())).unwrap_or(0))
}

/// `one && other`, with no brackets that it does not need.
fn both(one: Guard<Leaf>, other: Guard<Leaf>) -> Guard<Leaf> {
    match other {
        Guard::All(all) => all.into_iter().fold(one, both),
        other => one & other,
    }
}
