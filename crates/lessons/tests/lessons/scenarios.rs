//! Scenario files as people save them, and with mistakes in them.

use ai_core::text::Source;
use lab::Backend;

use crate::{scenario, scene};

#[test]
fn a_mistake_is_refused_with_its_place_and_its_cause() {
    let cases = [
        ("villager", "idle_time", "idle_tme", [":2:1", "`idle_time`"]),
        ("villager", "idle_time = 2", "", ["edited.toml", "`idle_time` is missing"]),
        ("villager", "= 2.5", "= 2.55", [":3:14", "at most one decimal"]),
        ("villager", "= 2.5", "= nan", [":3:14", "from 0.5 to 10"]),
        ("villager", "= 2.5", "= \"fast\"", [":3:14", "must be a number"]),
        ("villager", "= 2.5", "2.5", [":3:", "not valid TOML"]),
        ("villager", "[5, 6.5]", "[5, 60]", [":5:18", "from [1, 3] to [23, 12]"]),
        ("villager", "[5, 6.5]", "[5, 6, 7]", [":5:18", "a list of 1 to 9 places"]),
        ("hunger", "[[12, 6], [13, 9], [10, 11.5]]", "[]", [":8:10", "1 to 8"]),
        ("errands", "do_mission = true", "do_mission = 1", [":8:14", "true or false"]),
        ("hacker", "# S   o", "# S   ?", [":27:7", "'?' is not a tile"]),
        ("hacker", "# S   o", "# S  o", [":27:1", "25 cells, not 26"]),
        ("hacker", "# S   o", "# S   S", [":27:7", "exactly one `S`"]),
        ("hacker", "# H                      #\n", "", [":15:7", "12 rows, not 13"]),
        ("hacker", "# S   o", "#     o", [":15:7", "exactly one `S`"]),
        ("hacker", "# S   o", "  S   o", [":27:3", "space round a row"]),
        ("hacker", "#\n'''", "#\n#\n'''", [":29:1", "more than 13 rows"]),
        ("soldiers", "stand_in", "[squad]\nstand_in", [":12:2", "no key `squad`"]),
        ("soldiers", "[22, 9]", "{ x = 22, y = 9 }", [":10:28", "1 to 20 places"]),
    ];
    for (id, old, new, expected) in cases {
        let error = scene(id).read(&scenario(id, &[(old, new)])).err().expect(new).to_string();
        assert!(expected.iter().all(|part| error.contains(part)), "{new}: {error}");
    }
}

#[test]
fn too_long_a_list_is_refused_before_it_is_built() {
    let source = Source::new("long.toml", &"[[camp]]\n".repeat(200_001));
    for scene in lessons::scenes() {
        let error = scene.read(&source).err().unwrap().to_string();
        assert!(error.contains("limit of 200000 tables"), "{error}");
    }
}

#[test]
fn a_file_saved_on_another_system_plays_the_same() {
    for scene in lessons::scenes() {
        let clean = scenario(scene.term.id, &[]);
        let messy = format!("\u{feff}{}", clean.text().replace('\n', " \t\r\n\t"));
        let utf16: Vec<_> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let [clean, messy] = [clean, Source::decode("课程 é.TOML", &utf16).unwrap()]
            .map(|source| scene.read(&source).unwrap().start(1, Backend::Fsm).unwrap().hash());
        assert_eq!(clean, messy, "{}", scene.term.id);
    }
}
