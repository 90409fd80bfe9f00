//! What is too deep to build, and what a file cannot hold.

use ai_bt::*;

fn deep_guard(levels: usize) -> Guard<String> {
    (1..levels).fold(is("a".into()), |inner, level| match level % 2 {
        0 => Guard::All(vec![inner, is("b".into())]),
        _ => Guard::Any(vec![inner, is("c".into())]),
    })
}

#[test]
fn a_guard_that_is_too_deep_is_an_error_and_no_overflow() {
    let build = |levels| Tree::<String, String>::new(check(deep_guard(levels)).named("test"));
    assert!(build(limits::GUARD_DEPTH).is_ok());
    for levels in [limits::GUARD_DEPTH + 1, 5_000, 200_000] {
        let error = build(levels).unwrap_err();
        assert_eq!((error.fault(), error.name()), (&Fault::GuardTooDeep, "test"));
    }
}

#[test]
fn what_would_not_read_back_alike_is_not_exported() {
    let export =
        |root| Tree::<String, String>::new(root).unwrap().to_xml().map_err(|why| why.to_string());
    assert!(export(check(deep_guard(200))).is_ok() && export(act("a b".into())).is_ok());
    assert!(export(check(deep_guard(300))).unwrap_err().contains("levels deep"));
    for name in [" a", "a "] {
        assert!(export(act(name.into())).unwrap_err().contains("another brain"));
    }
}
