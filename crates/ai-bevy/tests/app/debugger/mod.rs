//! The debug plugin: what it records, and what a debugger does over a real socket.

mod link;
mod pausing;
mod recording;
mod squad;

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use ai_bevy::{
    BrainDebugPlugin, BrainDebugger,
    debug::{Link, LinkState, News, Recorder, Request, Who},
};
use bevy_ecs::entity::Entity;

use crate::game::Game;

impl Game {
    fn debugged(mut self, plugin: BrainDebugPlugin) -> Self {
        self.app.add_plugins(plugin);
        self
    }

    fn debugger(&self) -> &BrainDebugger {
        self.app.world().resource()
    }

    fn recorder(&self) -> &Recorder {
        self.debugger().recorder()
    }
}

fn number(npc: Entity) -> u64 {
    BrainDebugger::number(npc)
}

/// A debugger, and the game if that is in this process. The two then take turns on one thread.
struct Session<G = Game> {
    game: G,
    link: Link,
    news: Vec<News>,
}

trait Play {
    fn frame(&mut self);
}

impl Play for Game {
    fn frame(&mut self) {
        self.app.update();
    }
}

impl Session {
    fn new(game: Game, plugin: BrainDebugPlugin) -> Self {
        let game = game.debugged(plugin.listen(0).unwrap());
        let link = Link::to(game.debugger().address().unwrap());
        Self::attach(game, link)
    }
}

impl<G: Play> Session<G> {
    fn attach(game: G, link: Link) -> Self {
        let mut session = Self { game, link, news: Vec::new() };
        session.hear(|news| matches!(news, News::Status(_)));
        session
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened; news: {:?}", self.news);
            sleep(Duration::from_millis(1));
            self.game.frame();
            self.news.extend(self.link.poll());
        }
    }

    /// Plays until such news comes.
    #[track_caller]
    fn hear(&mut self, is_it: impl Fn(&News) -> bool) -> News {
        self.until(|session| session.news.iter().any(&is_it));
        let place = self.news.iter().position(is_it).unwrap();
        self.news.drain(..=place).next_back().unwrap()
    }

    /// Plays until the game has dealt with `request`, as its answer to a later one shows.
    #[track_caller]
    fn ask(&mut self, request: Request) {
        self.link.send(request);
        self.link.send(Request::Unwatch(Who::new("nobody", 0)));
        self.hear(|news| matches!(news, News::Refused(why) if why.contains("nobody")));
    }

    fn is_paused(&self) -> bool {
        matches!(self.link.state(), LinkState::Attached(status) if status.is_paused)
    }
}
