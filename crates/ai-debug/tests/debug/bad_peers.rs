//! Peers that are slow, dead, garbled, of another version, or web pages.

use std::{
    io::{ErrorKind, Read, Write},
    net::{TcpListener, TcpStream},
};

use ai_debug::{Breakpoint, Link, LinkState, News, Request, Who};

use super::{link::*, *};

const HEADER: &[u8] = b"\x89sisters\x01\0\0\0";

fn block(contents: &[u8]) -> Vec<u8> {
    let prefix = [contents.len() as u32, crc32fast::hash(contents)].map(u32::to_le_bytes);
    [prefix.as_flattened(), contents].concat()
}

fn requests(all: &[Request]) -> Vec<u8> {
    all.iter().flat_map(|request| block(&postcard::to_allocvec(request).unwrap())).collect()
}

fn peer(game: &Game, says: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(game.recorder.listen(0).unwrap()).unwrap();
    stream.write_all(says).unwrap();
    stream.set_nonblocking(true).unwrap();
    stream
}

/// Plays until the game hangs up on `peer`, and gives what it has said.
fn answer(game: &mut Game, mut peer: TcpStream) -> Vec<u8> {
    let mut said = Vec::new();
    wait_for(|| {
        game.frame();
        !peer.read_to_end(&mut said).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    });
    said
}

#[test]
fn a_web_page_gets_no_answer_and_its_body_is_never_read() {
    let mut game = Game::new(1);
    let body =
        [HEADER, &requests(&[Request::edit("guard", &GUARD.replace("Patrol", "Nap"))])].concat();
    let head =
        format!("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", body.len());
    let page = peer(&game, &[head.as_bytes(), &body].concat());
    assert_eq!(answer(&mut game, page), b"");
    game.play(5);
    assert_eq!(game.guards[0].1.doing, Some(Deed::Patrol));
}

#[test]
fn another_version_is_told_ours_and_nothing_more() {
    let mut game = Game::new(1);
    let later = peer(&game, b"\x89sisters\x02\0\0\0");
    assert_eq!(answer(&mut game, later), HEADER);
}

#[test]
fn a_debugger_that_is_garbled_or_falls_silent_does_not_keep_the_game_paused() {
    let pause = [HEADER, &requests(&[Request::Pause])].concat();
    for ending in [&b"\xff\xff\xff\xff"[..], b"\x01\0\0\0 bad checksum", &block(&[99]), b""] {
        let mut game = Game::new(1);
        let mut debugger = peer(&game, &pause);
        wait_for(|| !game.recorder.begin_frame_unless_paused());
        debugger.write_all(ending).unwrap();
        answer(&mut game, debugger);
        assert!(game.recorder.begin_frame_unless_paused());
    }
}

#[test]
fn a_debugger_that_reads_nothing_is_dropped_and_never_holds_up_a_frame() {
    let wordy = format!(r#"<Script code="chases += 1; words := '{}'"/>"#, "la".repeat(25_000));
    let mut game = Game::with(&GUARD.replace(r#"<Script code="chases += 1"/>"#, &wordy), 16);
    game.recorder.keep_bytes(1 << 20);
    let mut slow = peer(&game, HEADER);
    wait_for(|| {
        game.play_busily(0..3, 3);
        slow.write_all(&requests(&[Request::Ping])).is_err()
    });
}

#[test]
fn strangers_who_say_nothing_do_not_keep_a_debugger_out() {
    let mut pair = Pair::new(1);
    let _strangers: Vec<_> = (0..50).map(|_| TcpStream::connect(pair.address).unwrap()).collect();
    pair.link = Link::to(pair.address);
    pair.hear(|news| *news == News::Attached);
}

#[test]
fn mutated_requests_never_make_the_game_panic() {
    let who = Who::new("guard", 1);
    let breakpoints = vec![
        Breakpoint::at("guard", "Chase").only_if("chases > 1 && !Hurt"),
        Breakpoint::when("guard", "SeesThief"),
    ];
    let set = Request::SetVariable {
        who: who.clone(),
        name: "chases".into(),
        value: ai_bt::data::Value::text("many"),
    };
    let all = [
        Request::Breakpoints(breakpoints),
        Request::Unwatch(who),
        set,
        Request::Step,
        Request::edit("guard", GUARD),
        Request::Resume,
    ];
    let bytes = [HEADER, &requests(&all)].concat();
    for seed in 0..200 {
        let mut game = Game::new(2);
        let mut debugger = peer(&game, &mutated(&bytes, seed));
        wait_for(|| {
            game.frame();
            debugger.read(&mut [0]).is_ok()
        });
        game.play_busily(0..10, 3);
        debugger.shutdown(std::net::Shutdown::Write).ok();
        answer(&mut game, debugger);
        assert!(game.recorder.begin_frame_unless_paused());
    }
}

#[test]
fn a_link_says_what_is_wrong_with_what_answers() {
    let answers = [
        (&b"HTTP/1.1 400 Bad Request\r\n\r\n"[..], "not a game"),
        (b"\x89sisters\x07\0\0\0", "version 7"),
        (b"\x89sisters\x01\0\0\0\x01\0\0\0 bad checksum", "damaged"),
    ];
    for (answer, wanted) in answers {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut link = Link::to(listener.local_addr().unwrap());
        link.poll();
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(answer).unwrap();
        wait_for(|| {
            link.poll();
            matches!(link.state(), LinkState::Mismatch(why) if why.contains(wanted))
        });
    }
}
