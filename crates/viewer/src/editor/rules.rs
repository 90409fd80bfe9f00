//! Whether the rules in the brain's file hold of it as it is now. The proofs get a little of each frame.

use ai_core::{
    text::{Problem, Source},
    verify::{Answer, Proof, RuleError, Statement, Verifier},
};
use ai_tools::{RuleBook, Script};

use super::Game;
use crate::session::{MOST_STATES, SLICE, now};

pub enum Progress {
    Proving(Proof<Result<Answer, RuleError>>),
    Answered(Answer),
    /// The rule or an assumption is wrong, or the brain cannot be read. With the reason.
    Refused(String),
}

/// Each rule with its text, in the order of the file.
#[derive(Default)]
pub struct Rules(pub Vec<(String, Progress)>);

impl Rules {
    pub fn of(source: &Source, game: &Game) -> Self {
        let all = Statement::all_in(source).unwrap_or_default();
        let texts: Vec<_> = all.into_iter().filter(|own| !own.is_assumption).collect();
        if texts.is_empty() {
            return Self::default();
        }
        let conditions = game.vocabulary.iter().flat_map(|own| &own.conditions);
        let conditions: Vec<_> = conditions.map(|own| own.name.clone()).collect();
        let dt = game.scene.as_ref().map_or(Script::DEFAULT_DT, |own| own.tick);
        let settings = Verifier::new().tick_length(dt).most_states(MOST_STATES);
        let book = RuleBook::read_in_game(source, &conditions);
        let ready = book.map(|book| (book.verifier(settings), book.brain().any()));
        let begin = |rule: &str| match &ready {
            Ok((verifier, brain)) => {
                Progress::Proving(verifier.prove_in_steps(brain.clone(), rule))
            }
            Err(why) => Progress::Refused(Problem::message(why).into()),
        };
        Self(texts.into_iter().map(|own| (own.text.clone(), begin(&own.text))).collect())
    }

    pub fn is_settled(&self) -> bool {
        !self.0.iter().any(|own| matches!(own.1, Progress::Proving(_)))
    }

    /// They take turns, so that a long proof does not hold up a short one.
    pub fn prove_a_little(&mut self) {
        let deadline = now() + SLICE;
        while !self.is_settled() && now() < deadline {
            for (text, progress) in &mut self.0 {
                let Progress::Proving(proof) = progress else { continue };
                match proof.advance() {
                    Some(Ok(answer)) => *progress = Progress::Answered(answer),
                    Some(Err(why)) if why.text() == text => {
                        *progress = Progress::Refused(why.message().into());
                    }
                    Some(Err(why)) => *progress = Progress::Refused(why.to_string()),
                    None => {}
                }
            }
        }
    }
}
