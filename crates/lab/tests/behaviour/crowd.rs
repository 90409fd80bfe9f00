//! The generated streets of houses.

use lab::{AnyGame, AnySetup, Backend, Figure, Lang, Rect, Setup, Sisters, View};
use rayon::ThreadPoolBuilder;

fn crowd(characters: usize, backend: Backend, ticks: u32) -> Box<dyn AnyGame> {
    let mut game =
        Setup::<Sisters>::generate("crowd", characters).unwrap().start(1, backend).unwrap();
    (0..ticks).for_each(|_| game.step());
    game
}

fn looking_at(region: Rect) -> View {
    let mut view = View::new(Lang::En);
    (view.region, view.scale) = (Some(region), 800.0 / region.width);
    view
}

#[test]
fn neither_the_threads_nor_the_backend_change_the_hash() {
    let play = |threads, backend| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let game = pool.install(|| crowd(3_301, backend, 200));
        (game.hash(), game.statistics(), game.activities())
    };
    let alone = play(1, Backend::BtCompiled);
    assert!(alone.1.iter().all(|&(_, total)| total > 0), "{alone:?}");
    assert_eq!(play(2, Backend::BtCompiled), alone);
    assert_eq!(play(5, Backend::Fsm), alone);
}

#[test]
fn a_picture_keeps_its_bounds_and_a_bounded_size_at_every_zoom() {
    let game = crowd(10_000, Backend::BtCompiled, 3);
    let whole = game.picture(&View::new(Lang::En));
    for width in [0.0, 5.0, 30.0, 120.0, 150.0, 400.0, 500.0, 3_000.0] {
        let picture = game.picture(&looking_at(Rect::around((700.0, 500.0), width, width * 0.6)));
        assert_eq!((picture.width, picture.height), (whole.width, whole.height));
        assert!(picture.marks.len() < 25_000, "{} marks at {width}", picture.marks.len());
        assert!(!picture.to_svg(1.0).contains("NaN"), "{width}");
    }
}

#[test]
fn from_afar_everybody_is_a_dot_and_close_up_only_the_near_are_drawn() {
    let game = crowd(4_000, Backend::BtCompiled, 3);
    let is_dot =
        |figure: &Figure| matches!(figure, Figure::Rect { rect, .. } if rect.width == rect.height);
    let marks = game.picture(&View::new(Lang::En)).marks;
    assert_eq!(marks.iter().filter(|mark| is_dot(&mark.figure)).count(), 4_000);

    let region = Rect::new(320.0, 200.0, 32.0, 20.0);
    let marks = game.picture(&looking_at(region)).marks;
    let rounds = marks.iter().filter_map(|mark| match mark.figure {
        Figure::Ellipse { center, .. } => Some(center),
        _ => None,
    });
    assert!(rounds.clone().count() > 40 && rounds.into_iter().all(|at| region.contains(at)));
}

#[test]
fn the_cells_of_a_region_begin_at_its_corner() {
    let game = crowd(50, Backend::Fsm, 0);
    let cells = game.cells(&looking_at(Rect::new(32.0, 20.0, 32.0, 20.0)));
    let all = game.cells(&View::new(Lang::En));
    assert_eq!([cells.width(), cells.height(), all.width(), all.height()], [32, 20, 160, 100]);
    let mut people = Vec::new();
    for (x, y) in (0..32).flat_map(|x| (0..20).map(move |y| (x, y))) {
        assert_eq!(cells.get(x, y), all.get(x + 32, y + 20));
        people.extend(cells.get(x, y).map(|it| it.symbol).filter(|it| "妹姐".contains(*it)));
    }
    assert_eq!(people.len(), 2);
}

#[test]
fn a_view_from_absurdly_far_off_still_shows_everybody() {
    let mut view = View::new(Lang::En);
    view.scale = 1e-12;
    assert!(crowd(1_000, Backend::Fsm, 0).picture(&view).marks.len() > 1_000);
}
