//! Saves: what they hold, and what is refused.

use std::{fs, path::Path, sync::Arc};

use ai_core::text::Source;
use lab::*;

use crate::{open, timeline::eventful};

fn decode(file: impl AsRef<[u8]>) -> Result<Save, Error> {
    Save::decode(Path::new("game.json"), file.as_ref(), &scenes())
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    decode(file).err().expect("it is refused").to_string()
}

/// An edited save with its checksum put right: FNV-1a of the game as written, but with no spaces.
fn resealed(text: &str) -> String {
    let (head, game) = text.split_once("\"game\": ").unwrap();
    let packed: String = game.lines().map(|line| line.trim().replacen("\": ", "\":", 1)).collect();
    let add = |sum: u64, byte| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let sum = packed[..packed.len() - 1].bytes().fold(0xcbf2_9ce4_8422_2325, add);
    let (head, _) = head.split_once("\"checksum\"").unwrap();
    format!("{head}\"checksum\": \"{sum:016x}\", \"game\": {game}")
}

#[test]
fn a_save_from_any_backend_goes_on_alike_on_any_other() {
    for &from in Backend::ALL {
        let (mut timeline, seen) = eventful(&[from], 500);
        timeline.seek(350);
        let save = decode(timeline.save().encode().unwrap()).unwrap();
        for &to in Backend::ALL {
            let mut game = save.replay(|| ()).unwrap();
            game.swap(Who::Everyone, to).unwrap();
            (350..500).for_each(|_| game.step());
            assert_eq!([game.hash()], *seen[500], "{from} to {to}");
        }
    }
}

#[test]
fn a_save_outlives_the_files_that_its_tree_included() {
    let folder = tempfile::tempdir().unwrap();
    let part = r#"<root BTCPP_format="4"><BehaviorTree ID="Part"><Stroll/></BehaviorTree></root>"#;
    fs::write(folder.path().join("part.xml"), part).unwrap();
    let main = r#"<root BTCPP_format="4"><include path="part.xml"/>
        <BehaviorTree ID="Main"><Forever><SubTree ID="Part"/></Forever></BehaviorTree></root>"#;
    let source = Source::new(folder.path().join("main.xml"), main);
    let setup = open("house").with_brain("sister", &source).unwrap();
    let mut timeline = Timeline::new(Recording::new(setup.into(), 0, &[Backend::Bt])).unwrap();
    timeline.seek(100);
    drop(folder);
    let game = decode(timeline.save().encode().unwrap()).unwrap().replay(|| ()).unwrap();
    assert!(
        game.activities()[0].1.iter().any(|&(term, ticks)| (term.id, ticks) == ("wander", 100))
    );
}

#[test]
fn a_cut_damaged_newer_or_foreign_file_is_told_apart() {
    let text = eventful(&[Backend::Fsm], 10).0.save().encode().unwrap();
    for length in (0..text.len() - 1).step_by(97) {
        assert!(refusal(&text.as_bytes()[..length]).contains("cut short"), "at {length}");
    }
    let in_a_character = &r#"{"format": "sisters-save", "家"#.as_bytes()[..30];
    assert!(refusal(in_a_character).contains("cut short"));
    assert!(refusal(text.replace("\"seed\": \"7\"", "\"seed\": \"8\"")).contains("checksum"));
    assert!(refusal(text.replacen(',', ";", 3)).contains("damaged"));
    assert!(refusal(text.replace("\"changes\"", "\"chnages\"")).contains("`chnages`"));
    assert!(
        refusal(text.replace("\"version\": 2", "\"version\": 3"))
            .contains("version 3, which is newer")
    );
    for foreign in ["[1]", "{}", "map = 3"] {
        assert!(refusal(foreign).contains("not a save"), "{foreign}");
    }
}

#[test]
fn a_save_that_an_editor_has_stored_in_its_own_way_is_the_same_save() {
    let text = eventful(&[Backend::Fsm], 100).0.save().encode().unwrap();
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let sorted = serde_json::from_str::<serde_json::Value>(&text).unwrap().to_string();
    let files: [Vec<u8>; _] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
        sorted.into(),
        (text.clone() + &" ".repeat(ai_core::limits::FILE_BYTES)).into(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    for file in files {
        fs::write(&path, file).unwrap();
        assert_eq!(Save::read(&path, &scenes()).unwrap().encode().unwrap(), text);
        assert_eq!(Save::check_path(&path), Ok(()));
    }
}

#[test]
fn a_file_that_only_speaks_of_saves_is_not_replaced_by_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, save) = (folder.path().join("notes"), eventful(&[Backend::Fsm], 1).0.save());
    for notes in ["cp sisters-save.json ~", r#"{"last": "sisters-save"}"#] {
        fs::write(&path, notes).unwrap();
        assert!(save.write(&path).unwrap_err().to_string().contains("not a save"));
        assert_eq!(fs::read_to_string(&path).unwrap(), notes);
    }
}

#[test]
fn a_game_that_plays_otherwise_than_it_was_saved_is_refused_long_before_its_end() {
    let (timeline, _) = eventful(&[Backend::Fsm], 1000);
    let without_inputs = Recording::new(Arc::new(open("house")), 7, &[Backend::Fsm]);
    let played = Save::new(&without_inputs, timeline.now().sides()).unwrap().replay(|| ());
    assert!(matches!(played, Err(Error::NotAsSaved { ticks: 1, .. })));
}

#[test]
fn a_save_that_claims_more_ticks_than_were_played_is_refused_without_playing_them() {
    let text = eventful(&[Backend::Fsm], 100).0.save().encode().unwrap();
    let claiming = |ticks: u64| {
        let text = text.replace("\"ticks\": 100", &format!("\"ticks\": {ticks}"));
        decode(resealed(&text)).and_then(|save| save.replay(|| ())).err()
    };
    assert_eq!(claiming(100), None);
    assert!(matches!(claiming(127), Some(Error::NotAsSaved { ticks: 127, .. })));
    assert!(claiming(u64::MAX).unwrap().to_string().contains("not those of a game of"));
}

#[test]
fn an_edit_stores_only_the_brain_that_changed() {
    let tree = |body: &str| {
        let text =
            format!(r#"<root BTCPP_format="4"><BehaviorTree ID="T">{body}</BehaviorTree></root>"#);
        Source::new("tree.xml", &text)
    };
    let waits = tree(r#"<Sequence><Sleep msec="3000"/><WalkToWaypoint/></Sequence>"#);
    let setup: Arc<_> = open("house").with_brain("elder", &waits).unwrap().into();
    let edited = AnySetup::with_brain(&*setup, "sister", &tree("<Stroll/>")).unwrap();
    let mut timeline = Timeline::new(Recording::new(setup, 0, &[Backend::BtCompiled])).unwrap();
    timeline.seek(20);
    timeline.change(Change::Brains(edited.into())).unwrap();
    timeline.seek(100);
    let text = timeline.save().encode().unwrap();
    assert_eq!(text.matches("Sleep msec").count(), 1);
    let game = decode(text).unwrap().replay(|| ()).unwrap();
    assert_eq!(game.hash(), timeline.now().sides()[0].hash());
}

#[test]
fn no_value_in_a_save_makes_it_panic_or_hang_even_with_a_true_checksum() {
    let text = eventful(&[Backend::Fsm, Backend::Bt], 240).0.save().encode().unwrap();
    let numbers = ["0", "1", "3", "255", "-1", "2147483647", "18446744073709551615", "null"];
    let words = ["", "NaN", "inf", "-1e30", "1e30", "é", "bt", "elder", "<root/>", "<scxml/>"];
    let (lines, mut opened, mut refused): (Vec<_>, _, _) = (text.lines().collect(), 0, 0);
    for (index, line) in lines.iter().enumerate().skip(4) {
        let (key, value) = line.split_at(line.find("\": ").map_or(0, |at| at + 3));
        let others = match value.trim_start().chars().next() {
            Some('"') => words.map(|word| format!("{word:?}")).to_vec(),
            Some('0'..='9' | 'n') => numbers.map(String::from).to_vec(),
            _ => continue,
        };
        for other in others {
            let line = format!("{key}{other}{}", if value.ends_with(',') { "," } else { "" });
            let mutant =
                [&lines[..index], &[line.as_str()], &lines[index + 1..]].concat().join("\n");
            match decode(resealed(&mutant)).and_then(|save| save.replay(|| ())) {
                Ok(_) => opened += 1,
                Err(why) => refused += usize::from(!why.to_string().contains("checksum")),
            }
        }
    }
    assert!(opened > 20 && refused > 200, "{opened} opened, {refused} refused");
}
