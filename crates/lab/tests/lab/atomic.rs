//! A file is written whole or not at all.

use std::{fs, path::Path};

use lab::{check_writable, write_atomically};

fn entries(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_file_is_replaced_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    // As long as a name can be on most systems, so that the draft's name cannot be a longer one.
    let path = folder.path().join("n".repeat(if cfg!(windows) { 100 } else { 255 }));
    check_writable(&path).unwrap();
    assert_eq!(entries(folder.path()), 0);
    write_atomically(&path, b"old").unwrap();
    write_atomically(&path, b"new").unwrap();
    assert_eq!((fs::read(&path).unwrap(), entries(folder.path())), (b"new".into(), 1));
}

#[test]
fn a_read_only_file_a_folder_and_a_path_in_no_folder_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for (path, cause) in [
        (path.clone(), "read-only"),
        (folder.path().into(), "not a file"),
        (folder.path().join("absent").join("file"), "folder does not exist"),
    ] {
        let problem = write_atomically(&path, b"new").unwrap_err();
        assert!(problem.message().contains(cause), "{problem}");
        assert_eq!(check_writable(&path), Err(problem));
    }
    assert_eq!((fs::read(&path).unwrap(), entries(folder.path())), (b"old".into(), 1));
}

#[test]
#[cfg(unix)]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, file, plain, ring] =
        ["link", "file", "plain", "ring"].map(|own| folder.path().join(own));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file", &link).unwrap();
    write_atomically(&link, b"old").unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&file), mode(&plain), "a new file is like any other");

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&file).unwrap(), mode(&file)), (b"new".into(), 0o640));

    symlink("ring", &ring).unwrap();
    assert!(write_atomically(&ring, b"new").is_err() && ring.is_symlink());
}

#[test]
fn the_draft_of_a_killed_program_is_removed_and_that_of_a_running_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let [abandoned, in_use, foreign] = [".sisters-a.partial", ".sisters-b.partial", "film.partial"]
        .map(|own| folder.path().join(own));
    [&abandoned, &in_use, &foreign].into_iter().for_each(|path| fs::write(path, "half").unwrap());
    let writer = fs::File::open(&in_use).unwrap();
    writer.lock().unwrap();
    write_atomically(&folder.path().join("game.json"), b"whole").unwrap();
    assert_eq!([abandoned, in_use, foreign].map(|path| path.exists()), [false, true, true]);
}
