//! One character: her body, what she remembers, and how far she has got with things.

use arrayvec::ArrayVec;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::{
    Activity, Cell, Command, Fact, Map, Pose, Rule, Rules, Sight, Snack,
    body::Body,
    digest::{digest_fields, mix},
    path::Route,
    scenario::Start,
    vocabulary::Facts,
};

/// The fullness of someone who could not eat more.
pub const FULL: u32 = 100;
/// How many foods a character keeps in mind. When there are more, she forgets the furthest.
const REMEMBERED_FOODS: usize = 8;
/// How many cells a scattered character tries, before she settles for the middle.
const SCATTER_TRIES: usize = 32;

/// Which of the two a character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The little sister, who sneaks snacks.
    Sister,
    /// The elder sister, who would rather she did not.
    Elder,
}

impl Role {
    /// Every role, in the order in which a world lists its characters.
    pub const ALL: &[Self] = &[Self::Sister, Self::Elder];

    /// Its name in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sister => "sister",
            Self::Elder => "elder",
        }
    }
}

/// A character's place in [`World::characters`](crate::World::characters).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId(pub(crate) u32);

impl CharacterId {
    /// That place, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where someone was, and how many ticks ago.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    pub at: Cell,
    pub age: u32,
}

digest_fields!(Trace { at, age });

impl Trace {
    pub fn fresh(at: Cell) -> Self {
        Self { at, age: 0 }
    }
}

/// What her senses have told her. Skills steer by this, never by where others really are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub foods: ArrayVec<Cell, REMEMBERED_FOODS>,
    pub elder: Option<Trace>,
    pub chaser: Option<Trace>,
    /// Where she is being scolded from, while it lasts.
    pub scolder: Option<Cell>,
    pub noise: Option<Cell>,
    /// The sister whom she can see eating now.
    pub snacker: Option<(Cell, CharacterId)>,
    /// The one she is after. The sighting outlasts the chase, for the search that follows.
    pub quarry: Option<CharacterId>,
    pub sighting: Option<Trace>,
}

digest_fields!(Memory { foods, elder, chaser, scolder, noise, snacker, quarry, sighting });

/// How far she has got with things. It is kept here, so a brain can drop a skill and go back to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub route: Route,
    /// Which of her waypoints is current, and where it is. A crowd's lists of them fit no cache.
    pub waypoint: (u32, Cell),
    pub scolding: Option<CharacterId>,
    /// Ticks left of a daydream, of a pause, and until she may complain again.
    pub daydream: u32,
    pub pause: u32,
    pub quiet: u32,
    /// Ticks spent sulking, and looking round.
    pub sulked: u32,
    pub looked: u32,
    /// Ticks that a player has been scolding. A skill is told the time by its brain.
    pub scolded: u32,
}

digest_fields!(Progress {
    route,
    waypoint,
    scolding,
    daydream,
    pause,
    quiet,
    sulked,
    looked,
    scolded
});

/// What has been asked of her in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orders {
    pub body: Option<Command>,
    pub complain: bool,
    pub activity: Option<Activity>,
}

/// A little sister or an elder.
#[derive(Clone, Debug)]
pub struct Character {
    pub(crate) id: CharacterId,
    pub(crate) role: Role,
    /// Her entry among the scenario's starts.
    pub(crate) start: u32,
    pub(crate) body: Body,
    pub(crate) fullness: u32,
    pub(crate) snack: Option<Snack>,
    /// Whether she took a bite in the last tick.
    pub(crate) chewing: bool,
    pub(crate) facts: Facts,
    pub(crate) memory: Memory,
    pub(crate) progress: Progress,
    pub(crate) random: Pcg32,
    pub(crate) activity: Activity,
    pub(crate) orders: Orders,
    pub(crate) last_pose: Pose,
    pub(crate) last_facts: Facts,
}

digest_fields!(
    Character { id, role, body, fullness, snack, chewing, facts, memory, progress, random, activity }
    except { start, orders, last_pose, last_facts }
);

impl Character {
    pub(crate) fn new(
        id: CharacterId,
        (index, start): (u32, &Start),
        map: &Map,
        seed: u64,
    ) -> Self {
        let (body, stream) = (Body::new(start.at), u64::from(id.0));
        let [least, most] = start.fullness;
        let mut me = Self {
            id,
            role: start.role,
            start: index,
            last_pose: body.pose(),
            body,
            fullness: least,
            snack: None,
            chewing: false,
            facts: Facts::default(),
            last_facts: Facts::default(),
            memory: Memory::default(),
            progress: Progress::default(),
            // Streams that begin in the same state resemble each other, so that differs too.
            random: Pcg32::new(mix(mix(seed) ^ stream), stream),
            activity: Activity::of_command(start.role, None),
            orders: Orders::default(),
        };
        me.progress.waypoint = (0, start.waypoints[0]);
        if least < most {
            me.fullness += me.roll(most - least + 1);
        }
        if start.scatter > 0 {
            me.scatter(start, map);
        }
        me
    }

    /// Puts her on a random floor from which she could walk to her start, and anywhere in her round.
    fn scatter(&mut self, start: &Start, map: &Map) {
        let mut near =
            |middle| middle + self.roll(2 * start.scatter + 1) as i32 - start.scatter as i32;
        let mut tries = (0..SCATTER_TRIES).map(|_| Cell::new(near(start.at.x), near(start.at.y)));
        let found = tries.find(|&cell| {
            cell.distance(start.at) <= start.scatter && map.region(cell) == map.region(start.at)
        });
        self.body = Body::new(found.unwrap_or(start.at));
        self.last_pose = self.body.pose();
        let first = self.roll(start.waypoints.len() as u32);
        self.progress.waypoint = (first, start.waypoints[first as usize]);
    }

    /// Her number in the world.
    pub fn id(&self) -> CharacterId {
        self.id
    }

    /// Which of the two she is.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Her cell.
    pub fn at(&self) -> Cell {
        self.body.at
    }

    /// Where to draw her before and after the last tick.
    pub fn poses(&self) -> [Pose; 2] {
        [self.last_pose, self.body.pose()]
    }

    /// From [`FULL`] down to 0. An elder is never hungry.
    pub fn fullness(&self) -> u32 {
        self.fullness
    }

    /// The food in her hand.
    pub fn snack(&self) -> Option<Snack> {
        self.snack
    }

    /// What she did in the last tick.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Whether `fact` holds for the coming tick.
    pub fn holds(&self, fact: Fact) -> bool {
        self.facts.has(fact)
    }

    /// Whether `fact` held when she chose her last [activity](Self::activity).
    pub fn held(&self, fact: Fact) -> bool {
        self.last_facts.has(fact)
    }

    /// Where she believes there is food: the nearest few places that she has seen or smelt.
    pub fn known_foods(&self) -> &[Cell] {
        &self.memory.foods
    }

    /// Which of her [waypoints](crate::Scenario::waypoints) comes next, counted from 0.
    pub fn waypoint(&self) -> usize {
        self.progress.waypoint.0 as usize
    }

    /// The cells ahead on the way that she is walking. Empty while she does something else.
    pub fn path(&self) -> impl Iterator<Item = Cell> {
        let Route { purpose, steps, .. } = &self.progress.route;
        let walking = purpose.and_then(Activity::of_skill) == Some(self.activity);
        steps.ahead().take_while(move |_| walking)
    }

    /// Her eyes, under these rules.
    pub fn sight(&self, rules: &Rules) -> Sight {
        let (range, cone) = match self.role {
            Role::Sister => (rules[Rule::SisterSightRange], rules[Rule::SisterSightCone]),
            Role::Elder => (rules[Rule::ElderSightRange], rules[Rule::ElderSightCone]),
        };
        Sight { from: self.body.at, facing: self.body.facing, range, cone }
    }

    /// A number from 0 to `bound - 1`, from her own stream.
    pub(crate) fn roll(&mut self, bound: u32) -> u32 {
        ((u64::from(self.random.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}
