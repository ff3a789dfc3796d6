use std::fs;

use zx81_tape::{Name, save_new, write_file};

#[test]
fn no_name_leaves_its_folder_or_names_a_device() {
    for (name, stem) in [
        ("../../etc/x", "ETC_X"),
        ("..", "PROGRAM"),
        ("", "PROGRAM"),
        ("c:*?", "C"),
        ("nul", "NUL_"),
        ("-rf", "RF"),
        ("MY GAME", "MY GAME"),
    ] {
        assert_eq!(Name::from_text(name).file_stem(), stem);
    }
    assert_eq!(Name::from_codes(&[38; 300]).codes().len(), 127);
}

#[test]
fn nothing_is_overwritten_unasked_or_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let save = |bytes: &[u8]| save_new(folder.path(), "GAME", "p", bytes).unwrap();
    let (first, second) = (save(b"1"), save(b"2"));
    assert_eq!(second, folder.path().join("GAME-2.p"));
    assert!(
        write_file(&first, b"3", false)
            .unwrap_err()
            .to_string()
            .ends_with("already exists")
    );
    assert_eq!(fs::read(&first).unwrap(), b"1");
    write_file(&first, b"4", true).unwrap();
    assert_eq!(fs::read(&first).unwrap(), b"4");
    assert!(write_file(&folder.path().join("no/folder.p"), b"5", true).is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn writing_goes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, b"old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_file(&link, b"new", true).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
}
