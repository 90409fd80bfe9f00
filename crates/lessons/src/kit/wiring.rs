//! The parts of [`lab::Scene`] and [`lab::Cast`] that the lessons have in common. They count on the
//! names that every lesson uses: `Fact`, `Skill`, `dice`, `brains`, `picture`, and the
//! `Knobs`, `SHEET` and `parse` of `world`.

/// For every `impl Scene`. A checked scenario is the world before its first tick.
macro_rules! usual_scene_items {
    () => {
        type Fact = Fact;
        type Skill = Skill;
        type Scenario = Self;

        const FACTS: &'static [lab::Wording] = Fact::WORDS;
        const SKILLS: &'static [lab::Term] = Skill::WORDS;

        fn read(source: &ai_core::text::Source) -> Result<Self, ai_core::text::Problem> {
            $crate::kit::Sheet::read(source, world::Knobs::ALL, world::SHEET, Self::parse)
        }

        fn start(scenario: &Self, seed: u64) -> Self {
            Self { dice: $crate::kit::Dice::new(seed), ..scenario.clone() }
        }

        fn digest(&self) -> u64 {
            $crate::kit::digest(self)
        }

        fn picture(&self, view: &lab::View) -> lab::Picture {
            picture::draw(self, view)
        }

        fn cells(&self, _: &lab::View) -> lab::Cells {
            picture::cells(self)
        }
    };
}

/// For the `impl Scene` of a world that is its own agent, with the activity in `doing`.
macro_rules! one_character {
    () => {
        fn agents(
            &mut self,
        ) -> impl Iterator<Item = impl ai_core::Agent<Condition = Fact, Action = Skill> + Send> {
            std::iter::once(self)
        }

        fn characters(&self) -> usize {
            1
        }

        fn activity(&self, _: usize) -> Option<usize> {
            self.doing.map(|doing| doing as usize)
        }
    };
}

/// Gives a scene's one role the tree and the chart in `brains`.
macro_rules! impl_cast {
    ($scene:ty) => {
        impl lab::Cast for $scene {
            fn tree(_: usize) -> ai_bt::Tree<Fact, Skill> {
                brains::tree()
            }

            fn chart(_: usize) -> ai_fsm::Chart<Fact, Skill> {
                brains::chart()
            }
        }
    };
}

pub(crate) use {impl_cast, one_character, usual_scene_items};
