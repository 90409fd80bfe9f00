//! A game whose agents write down what their brains have them do.

use std::{
    fs, mem,
    thread::sleep,
    time::{Duration, Instant},
};

use ai_bevy::{
    Agent, BrainAsset, BrainPlugin, BrainSchedule, BrainState, Brains, EntityHandle, Status, Turn,
    bt::{Node, Tree},
    data::{Context, Input},
};
use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub const FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Fact {
    Night,
}

/// The last two succeed at once, and the others never end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Walk,
    Run,
    Rest,
    Say { number: Input<u32> },
    Greet { who: Input<EntityHandle> },
}

pub type State = BrainState<Fact, Deed>;
pub type Asset = BrainAsset<Fact, Deed>;

#[derive(Resource, Default)]
pub struct Night(pub bool);

#[derive(Resource, Default)]
pub struct Failures(pub Vec<String>);

#[derive(Component, Default)]
pub struct Diary {
    pub lines: Vec<String>,
    /// How long the last action had run by the end of its last turn.
    pub age: Duration,
    pub turns: u32,
}

pub struct Npc<'a>(pub &'a mut Diary, pub &'a Night);

impl Agent for Npc<'_> {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, Fact::Night: &Fact) -> bool {
        self.1.0
    }

    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        self.run_with(deed, turn, &mut Context::none())
    }

    fn run_with(&mut self, deed: &Deed, turn: &mut Turn, ports: &mut Context) -> Status {
        (self.0.age, self.0.turns) = (turn.elapsed() + turn.left(), self.0.turns + 1);
        let (line, status) = match deed {
            Deed::Say { number } => {
                (format!("say {}", ports.input(number).unwrap()), Status::Success)
            }
            Deed::Greet { who } => {
                (format!("greet {}", ports.input(who).unwrap().0), Status::Success)
            }
            Deed::Rest => ("start Rest".into(), turn.sleep(Duration::MAX)),
            _ => (format!("start {deed:?}"), Status::Running),
        };
        self.0.lines.extend(turn.is_first().then_some(line));
        status
    }

    fn halt(&mut self, deed: &Deed) {
        self.0.lines.push(format!("halt {deed:?}"));
    }
}

fn think(
    brains: Brains<Fact, Deed>,
    mut npcs: Query<(&mut State, &mut Diary)>,
    night: Res<Night>,
    (schedule, time): (Option<ResMut<BrainSchedule<Fact, Deed>>>, Res<Time>),
) {
    if let Some(mut schedule) = schedule {
        schedule.begin_frame(time.delta());
        while let Some(entity) = schedule.next_due() {
            let (mut state, mut diary) = npcs.get_mut(entity).unwrap();
            brains.tick_scheduled(&mut schedule, &mut state, &mut Npc(&mut diary, &night));
        }
        return;
    }
    npcs.par_iter_mut().for_each(|(mut state, mut diary)| {
        brains.tick(&mut state, &mut Npc(&mut diary, &night));
    });
}

fn note_failures(mut new: MessageReader<AssetLoadFailedEvent<Asset>>, mut all: ResMut<Failures>) {
    all.0.extend(new.read().map(|failure| failure.error.to_string()));
}

/// The text of a file whose one tree has this `root`.
pub fn xml(root: &str) -> String {
    format!("<root BTCPP_format=\"4\"><BehaviorTree ID=\"Main\">\n{root}\n</BehaviorTree></root>")
}

pub fn asset(root: Node<Fact, Deed>) -> Asset {
    Asset::new("npc", Tree::new(root).unwrap())
}

pub struct Game {
    pub app: App,
    folder: TempDir,
}

impl Game {
    pub fn new() -> Self {
        Self::with(Update, &[])
    }

    /// Agents think in `schedule`. The folder is watched if it has `files`.
    pub fn with(schedule: impl ScheduleLabel, files: &[(&str, &str)]) -> Self {
        let mut game = Self { app: App::new(), folder: TempDir::new().unwrap() };
        files.iter().for_each(|(name, text)| game.write(name, text));
        let assets = AssetPlugin {
            file_path: game.folder.path().join("assets").to_str().unwrap().into(),
            watch_for_changes_override: Some(!files.is_empty()),
            ..AssetPlugin::default()
        };
        game.app
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets))
            .add_plugins(BrainPlugin::<Fact, Deed>::default())
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Night>()
            .init_resource::<Failures>()
            .add_systems(schedule, think)
            .add_systems(Update, note_failures);
        // No time passes in Bevy's first frame.
        game.app.update();
        game
    }

    /// By a rename, so that the watcher never sees half a file.
    pub fn write(&self, name: &str, text: &str) {
        let [draft, path] = ["draft", "assets"].map(|own| self.folder.path().join(own));
        let path = path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn assets(&mut self) -> Mut<'_, Assets<Asset>> {
        self.world().resource_mut()
    }

    pub fn add(&mut self, root: Node<Fact, Deed>) -> Handle<Asset> {
        self.assets().add(asset(root))
    }

    pub fn load(&mut self, path: &'static str) -> Handle<Asset> {
        self.world().resource::<AssetServer>().load(path)
    }

    pub fn spawn(&mut self, state: State) -> Entity {
        self.world().spawn((state, Diary::default())).id()
    }

    pub fn spawn_with(&mut self, root: Node<Fact, Deed>) -> Entity {
        let handle = self.add(root);
        self.spawn(State::new(handle))
    }

    pub fn state(&mut self, npc: Entity) -> Mut<'_, State> {
        self.world().get_mut(npc).unwrap()
    }

    pub fn diary(&mut self, npc: Entity) -> Mut<'_, Diary> {
        self.world().get_mut(npc).unwrap()
    }

    /// Plays `frames`, and takes what `npc` has written since it was last asked.
    pub fn play(&mut self, frames: u32, npc: Entity) -> Vec<String> {
        (0..frames).for_each(|_| self.app.update());
        mem::take(&mut self.diary(npc).lines)
    }

    #[track_caller]
    pub fn play_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            let failures = &self.world().resource::<Failures>().0;
            assert!(Instant::now() < deadline, "it never happened; failures: {failures:?}");
            sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    /// Plays until `npc` writes something, and takes that.
    #[track_caller]
    pub fn next_lines(&mut self, npc: Entity) -> Vec<String> {
        self.play_until(|game| !game.diary(npc).lines.is_empty());
        self.play(0, npc)
    }

    /// Plays until a load fails, and gives the reason.
    #[track_caller]
    pub fn next_failure(&mut self) -> String {
        self.play_until(|game| !game.world().resource::<Failures>().0.is_empty());
        mem::take(&mut self.world().resource_mut::<Failures>().0).remove(0)
    }
}
