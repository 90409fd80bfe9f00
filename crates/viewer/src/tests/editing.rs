//! The editor's window, in a scene and attached to a game.

use std::time::{Duration, Instant};

use ai_core::Form;
use lab::{Lang, diagram::Light};

use super::{inspecting::Game, *};
use crate::editor::{self, Drafts, Editor, OpenFile, Player, Standalone, Standing};

impl Model for Standalone {
    type Screen = editor::ui::Screen;

    fn frame(&mut self, screen: &mut Self::Screen, context: &Context) {
        self.pass(0.0);
        self.show(screen, context);
    }
}

impl<M: Model> Desk<M> {
    /// Words between bars. One that names a key presses it, and any other is typed.
    pub fn keys(&mut self, script: &str) {
        for word in script.split('|') {
            let (modifiers, name) = match word.split_once(' ') {
                Some(("Ctrl", name)) => (Modifiers::COMMAND, name),
                Some(("Shift", name)) => (Modifiers::SHIFT, name),
                _ => (Modifiers::NONE, word),
            };
            match Key::from_name(name).filter(|_| name.len() > 1 || name != word) {
                Some(key) => self.press(key, modifiers),
                None => self.send(word.chars().map(|sign| Event::Text(sign.into()))),
            }
        }
    }

    /// The rightmost place where `words` stand, left of the form.
    fn in_diagram(&self, words: &str) -> Pos2 {
        let all = self.texts.iter().filter(|own| own.words == words).map(|own| own.ink.center());
        all.filter(|at| at.x < self.size.x - 272.0).max_by_key(|at| at.x as i32).expect(words)
    }

    fn hold(&mut self, from: Pos2, to: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = Event::PointerButton { pos: from, button, pressed: true, modifiers };
        self.send([
            Event::PointerMoved(from),
            press,
            Event::PointerMoved(from.lerp(to, 0.5)),
            Event::PointerMoved(to),
        ]);
    }

    fn drop_at(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.send([
            Event::PointerButton { pos, button, pressed: false, modifiers },
            Event::PointerGone,
        ]);
    }
}

impl Desk {
    fn editing(role: &str, form: Form) -> Self {
        let mut desk = Self::sized(Options::new(house()), 1280.0, 720.0);
        desk.session.apply(Command::Edit { role: desk.session.scene.role(role).unwrap(), form });
        desk.prove();
        desk
    }

    fn editor(&self) -> &Editor {
        &self.session.editing().unwrap().editor
    }

    /// Lets the proof end, and no tick pass.
    fn prove(&mut self) {
        while {
            self.session.pass(0.0);
            matches!(self.session.equality(), Some(crate::session::Equality::Proving(_)))
                || self.session.editors().any(|own| !own.editor.rules.is_settled())
        } {}
        self.send([]);
    }

    /// The text of the file, with no white space between its elements.
    fn xml(&self) -> String {
        self.editor().document().text().lines().map(str::trim).collect()
    }
}

#[test]
fn rules_pass_and_fail_as_the_brain_is_edited_and_can_be_added_and_removed() {
    for form in [Form::Tree, Form::Chart] {
        let mut desk = Desk::editing("elder", form);
        let before = desk.xml();
        assert!(!desk.shows("Fails:"));
        desk.click_on("Holds: SeesSnacking leads to Ran('Chase') || Ran('Scold') within 0");
        desk.keys(if form == Form::Tree { "1" } else { "2" });
        let mut write = |text: &str| {
            desk.session.apply(Command::InEditor(editor::Command::Type(text.into())));
            desk.session.pass(1.0);
            desk.prove();
            desk.texts.iter().map(|own| own.words.clone()).collect::<Vec<_>>().join("\n")
        };
        assert!(write("never Ran('Chace')").contains("did you mean `Chase`?"));
        let told = write("never HeardNoise && Ran('Chase')");
        assert!(
            told.contains("Fails: never HeardNoise") && told.contains("starts Chase"),
            "{told}"
        );

        let item = desk.editor().sections().into_iter().rev().find_map(|own| own.item).unwrap().1;
        let change = editor::Command::Change(ai_tools::edit::Change::Delete(vec![item]));
        desk.session.apply(Command::InEditor(change));
        assert_eq!((desk.xml(), desk.editor().part()), (before, desk.editor().view.page));
    }
    let mut desk = Desk::editing("elder", Form::Tree);
    desk.click_on("Freeze");
    desk.prove();
    desk.expect("Fails: SeesSnacking leads to");
}

#[test]
fn one_click_gives_the_other_side_a_twin_of_an_edited_brain() {
    let mut desk = Desk::usual();
    for words in ["Edit", "Aya", "Tree", "Daydream"] {
        desk.click_on(words);
    }
    desk.prove();
    desk.click_on("Done");
    desk.play(50);
    assert_ne!(desk.hashes()[0], desk.hashes()[1]);
    let buttons = desk.texts.iter().filter(|own| own.words == "Twin").map(|own| own.ink.center());
    desk.click(buttons.max_by_key(|at| at.x as i32).unwrap());
    desk.expect("proved equal");
    desk.session.paused = false;
    desk.play(300);
    assert_eq!(desk.hashes()[0], desk.hashes()[1]);
    desk.expect("Aya daydreams");
}

#[test]
fn four_clicks_give_aya_a_new_top_priority_and_she_obeys_it() {
    let mut desk = Desk::usual();
    for words in ["Edit", "Aya", "Tree", "Daydream"] {
        desk.click_on(words);
    }
    desk.play(3);
    desk.prove();
    desk.expect("Aya daydreams");
    assert_eq!(desk.doing(1), "patrol", "her chart is as it was");
    assert!(!desk.session.paused);
    desk.expect("Tree and chart differ");
    desk.expect("then the tree starts Daydream");

    desk.click_on("HeardNoise");
    assert!(desk.xml().contains(r#"<Priority><During if="HeardNoise"><Daydream/></During><Once"#));
    desk.click_on("Done");
    desk.prove();
    desk.click_on("Tree and chart differ");
    desk.expect("HeardNoise holds");

    desk.session.apply(Command::Focus(1));
    desk.press(Key::E, Modifiers::NONE);
    desk.keys("Ctrl Z|Ctrl Z");
    desk.prove();
    desk.expect("Tree and chart are proved equal");
    assert!(!desk.editor().is_unsaved());
}

#[test]
fn opening_the_editor_changes_no_game_and_lights_the_diagram() {
    for form in [Form::Tree, Form::Chart] {
        let mut desk = Desk::editing("sister", form);
        desk.play(20);
        assert!(desk.session.timeline.recording().changes().is_empty());
        let side = usize::from(form == Form::Tree);
        let live =
            desk.editor().lights(&lab::diagram::Live::new(&[], &desk.session.side(side).active(0)));
        let parts = desk.editor().review.drawing.outline.parts.iter().enumerate();
        let lit: Vec<_> = parts
            .filter(|own| live.part(own.0) == Some(Light::Running))
            .map(|own| &own.1.label)
            .collect();
        assert!(
            lit.iter().any(|own| own.starts_with("Eat"))
                && !lit.iter().any(|own| own.starts_with("Flee")),
            "{lit:?}"
        );
    }
}

#[test]
fn a_mistake_shows_as_it_is_typed_and_the_game_keeps_the_last_good_brain() {
    let mut desk = Desk::editing("elder", Form::Tree);
    desk.keys("Right|Enter|SeesSnaking");
    desk.session.pass(0.3);
    desk.play(1);
    desk.expect("did you mean `SeesSnacking`?");
    desk.expect("The game keeps the last brain");
    assert!(desk.shows("!") && desk.session.timeline.recording().changes().is_empty());

    desk.keys("Ctrl A|!los|Tab| && hea|Tab|Enter");
    assert!(
        desk.xml().contains("!LostSight &amp;&amp; HeardNoise")
            && desk.editor().standing() == Standing::Running
    );
    desk.keys("Ctrl Z");
    assert_eq!(desk.editor().document().can_undo_and_redo(), [false, true]);
}

#[test]
fn a_drag_says_where_it_would_drop_and_moves_the_node_there() {
    let mut desk = Desk::editing("elder", Form::Tree);
    let to = desk.in_diagram("Chase") - vec2(0.0, 8.0);
    desk.hold(desk.in_diagram("Pause"), to);
    desk.expect("Pause before Chase");
    desk.drop_at(to);
    assert!(desk.xml().contains("<Sequence><Pause/><Chase/><Scold/></Sequence>"));

    let to = desk.in_diagram("Investigate") + vec2(0.0, 8.0);
    let from = desk
        .texts
        .iter()
        .find(|own| own.words == "Scold" && own.ink.left() < 200.0)
        .unwrap()
        .ink
        .center();
    desk.hold(from, to);
    desk.drop_at(to);
    assert!(desk.xml().contains("<Sequence><Investigate/><Scold/></Sequence>"));

    let before = desk.xml();
    let to = desk.in_diagram("Chase");
    desk.hold(desk.in_diagram("Priority"), to);
    desk.drop_at(to);
    assert_eq!(desk.xml(), before);
}

#[test]
fn keys_alone_wrap_copy_disable_and_make_a_subtree() {
    let mut desk = Desk::editing("elder", Form::Tree);
    desk.keys("Right|Right|Right|w|timeo|Enter|Enter|2500|Enter");
    assert!(desk.xml().contains(r#"<Timeout msec="2500"><Chase/></Timeout><Scold/>"#));
    // An undo goes back to the part that it changes.
    desk.keys("u|r|stro|Enter|Delete|Left|Left|Ctrl Z|d|x|Ctrl Down");
    assert!(
        desk.xml().contains("<Sequence><Stroll/><Scold/><!--disabled: <Stroll/> --></Sequence>")
    );
    desk.keys("Delete|Shift Up");
    desk.send([Event::Copy]);
    desk.keys("s|o|Enter");
    assert_eq!(desk.editor().tree().unwrap(), "Subtree");
    desk.keys("Escape");
    desk.click_on("Paste");
    assert!(desk.xml().contains("<Stroll/><Scold/><Stroll/><Scold/>"));
    desk.keys("b");
    assert_eq!(
        (desk.editor().tree().unwrap().as_str(), desk.editor().standing()),
        ("MainTree", Standing::Running)
    );
}

#[test]
fn a_transition_is_drawn_from_state_to_state() {
    let mut desk = Desk::editing("elder", Form::Chart);
    desk.click(desk.in_diagram("Scolding"));
    desk.click_on("Transition");
    desk.click(desk.in_diagram("Searching"));
    desk.click_on("LostSight");
    desk.click_on("push");
    assert!(
        desk.xml()
            .contains(r#"<transition cond="LostSight" target="Searching" game:stack="push"/>"#)
    );

    let to = desk.in_diagram("Catching");
    desk.hold(desk.in_diagram("Investigating"), to);
    desk.expect("Investigating into Catching");
    desk.drop_at(to);
    desk.keys("Enter|Peering|Enter|i");
    assert!(
        desk.xml().contains(r#"target="Peering""#) && desk.xml().contains(r#"initial="Peering""#)
    );
    assert_eq!(desk.editor().standing(), Standing::Running);
}

#[test]
fn an_inner_brain_moves_the_tree_off_bonsai_and_can_be_edited_live() {
    let (folder, mut desk) = (tempfile::tempdir().unwrap(), Desk::usual());
    std::fs::write(
        folder.path().join("brain.xml"),
        "<root><BehaviorTree><Stroll/></BehaviorTree></root>",
    )
    .unwrap();
    desk.session.edit_file(1, OpenFile::open(&folder.path().join("new.xml"), None).unwrap());
    desk.keys("a|runbrain|Enter");
    assert_eq!(
        (desk.editor().standing(), desk.backends()[1]),
        (Standing::Running, [Backend::BtCompiled; 2])
    );
    desk.expect("bonsai-bt cannot run this tree");
    desk.keys("o|r|daydream|Enter");
    desk.play(1);
    desk.expect("Aya daydreams");
}

#[test]
fn quitting_asks_about_each_unsaved_brain_even_when_its_editor_is_closed() {
    let mut desk = Desk::editing("elder", Form::Tree);
    desk.keys("Right|Delete|c|Right|Delete|Escape");
    desk.press(Key::Q, Modifiers::NONE);
    desk.expect("elder.xml has changes that are not saved");
    desk.keys("Escape");
    assert!(!desk.session.quit);
    desk.keys("q|d");
    desk.expect("sister.xml has changes that are not saved");
    desk.keys("d");
    assert!(desk.session.quit);
}

#[test]
fn nothing_overlaps_in_the_bars_or_the_help_in_either_language() {
    let mut desk = Desk::editing("elder", Form::Chart);
    for script in ["l", "l", "?", "Escape|l|?"] {
        desk.keys(script);
        desk.send([]);
        let help = desk.texts.iter().position(|own| own.size == 19.0);
        desk.texts.drain(..help.unwrap_or(0));
        desk.texts.retain(|own| {
            help.is_some()
                || own.ink.bottom() < 170.0
                || (695.0..703.0).contains(&own.ink.top()) && own.ink.left() > 250.0
        });
        assert!(desk.texts.len() > 30);
        desk.assert_nothing_overlaps_or_is_cut_off();
    }
}

#[test]
fn attached_to_a_game_it_offers_that_games_leaves_and_patches_every_agent() {
    let mut game = Game::new(2);
    let address = game.recorder.listen(0).unwrap();
    let player = Player::Game(address, None);
    let file = OpenFile::open("mine/any.xml".as_ref(), Some(inspecting::GUARD.into())).unwrap();
    let mut desk =
        Desk::with(editor::begin(file, &player, Drafts::default(), Lang::En), 1280.0, 720.0);
    let until = |game: &mut Game, desk: &mut Desk<Standalone>, words: &str| {
        let began = Instant::now();
        while !desk.shows(words) && began.elapsed() < Duration::from_secs(30) {
            game.frame();
            desk.send([]);
        }
        desk.expect(words);
    };
    until(&mut game, &mut desk, "guard #0 runs Patrol");
    desk.click_on("Nap");
    until(&mut game, &mut desk, "guard #0 runs Nap");
    desk.keys("c");
    until(&mut game, &mut desk, "guard #1 runs Nap");

    desk.keys("Right|r|Snore|Enter");
    until(&mut game, &mut desk, "there is no condition or action `Snore`");
    desk.keys("Left|p");
    let editor = &desk.session.editor;
    assert_eq!(editor.document().copy(&editor.view.chosen), "<Snore/>");
    assert!(desk.shows("guard #1 runs Nap") && desk.shows("Not ready to run"));

    // A game that starts again gets the last good version.
    game = Game::new(1);
    game.recorder.listen(address.port()).unwrap();
    until(&mut game, &mut desk, "guard #0 runs Nap");
}
