//! One game, and what the user has chosen to see of it.

use std::{collections::VecDeque, time::Duration};

use ai_core::{Form, Outline};
use assets::strings;
use lab::{AnyGame, AnySetup, Backend, Input, Key, Lang, SceneInfo, Who};

use super::camera::Camera;
use crate::error::Error;

/// How many messages are kept: more than a tall terminal shows.
const MESSAGES: usize = 100;
/// A terminal never says that a key came up, so a key counts as down for this long after each
/// press or repeat.
const HOLD: Duration = Duration::from_millis(200);

/// A line of the log. It is kept in both languages, since the language can change.
pub struct Message {
    pub tick: u64,
    /// By [`Lang`].
    pub texts: [String; 2],
}

pub struct Session {
    setup: Box<dyn AnySetup>,
    seed: u64,
    /// Each role's chart and tree.
    outlines: Vec<[Outline; 2]>,
    /// The keys that are down, each with the tick in which it comes up.
    held: Vec<(Key, u64)>,
    pub scene: SceneInfo,
    pub game: Box<dyn AnyGame>,
    pub backend: Backend,
    pub camera: Camera,
    pub messages: VecDeque<Message>,
    pub chosen: usize,
    pub lang: Lang,
    pub paused: bool,
}

impl Session {
    pub fn new(
        setup: Box<dyn AnySetup>,
        seed: u64,
        backend: Backend,
        lang: Lang,
    ) -> Result<Self, Error> {
        let (scene, game) = (setup.scene(), setup.start(seed, backend)?);
        let both = |role| [Form::Chart, Form::Tree].map(|form| setup.outline(role, form));
        Ok(Self {
            outlines: (0..scene.roles.len()).map(both).collect(),
            camera: Camera::new(&*game),
            held: Vec::new(),
            messages: VecDeque::new(),
            chosen: 0,
            paused: false,
            setup,
            seed,
            scene,
            game,
            backend,
            lang,
        })
    }

    pub fn scenario(&self) -> &str {
        self.setup.scenario()
    }

    /// The brain that runs a character now.
    pub fn outline(&self, who: usize) -> &Outline {
        &self.outlines[self.game.role(who)][usize::from(self.backend.form() == Form::Tree)]
    }

    pub fn step(&mut self) {
        let tick = self.game.ticks();
        self.game.step();
        let [en, zh] = [Lang::En, Lang::Zh].map(|lang| self.game.events(lang));
        en.into_iter().zip(zh).for_each(|texts| self.log(Message { tick, texts: texts.into() }));
        for (key, _) in self.held.extract_if(.., |&mut (_, until)| until <= tick + 1) {
            self.game.input(Input::Release(key));
        }
    }

    fn log(&mut self, message: Message) {
        if self.messages.len() == MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(message);
    }

    /// Hands everybody to the next backend that can run their brains, and says why any cannot.
    pub fn swap(&mut self) {
        for backend in [self.backend.next(), self.backend.next().next()] {
            let outcome = self.game.swap(Who::Everyone, backend);
            let texts = [Lang::En, Lang::Zh].map(|lang| match &outcome {
                Ok(()) => strings::TAKES_OVER.fill(lang, backend),
                Err(error) => error.to_string(),
            });
            self.log(Message { tick: self.game.ticks(), texts });
            if outcome.is_ok() {
                self.backend = backend;
                return;
            }
        }
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        self.game = self.setup.start(self.seed, self.backend)?;
        self.held.clear();
        self.messages.clear();
        Ok(())
    }

    pub fn choose_next(&mut self) {
        // After the map was moved, the first press only goes back to her.
        if std::mem::replace(&mut self.camera.follows, true) {
            self.chosen = (self.chosen + 1) % self.game.characters();
        }
    }

    /// Takes the chosen character from her brain, or gives back whoever was taken.
    pub fn toggle_play(&mut self) {
        self.game.input(Input::Play(self.game.played().is_none().then_some(self.chosen)));
        self.camera.follows = true;
    }

    /// Whether the scene, or the character being played, has a use for `key`.
    pub fn wants(&self, key: Key) -> bool {
        let own = self.game.played().map(|who| self.scene.roles[self.game.role(who)].controls);
        let mut controls = self.scene.controls.iter().chain(own.unwrap_or_default());
        controls.any(|control| control.key == Some(key))
    }

    /// Presses a key of the scene. A latched one stays down until it is pressed again.
    pub fn press(&mut self, key: Key, latch: bool) {
        let before = self.held.extract_if(.., |(other, _)| *other == key).next();
        if let Some((_, until)) = before {
            self.game.input(Input::Release(key));
            if until == u64::MAX {
                return;
            }
        }
        self.game.input(Input::Press(key));
        let until = self.game.ticks() + HOLD.div_duration_f32(self.scene.tick).round() as u64;
        self.held.push((key, if latch { u64::MAX } else { until }));
    }
}
