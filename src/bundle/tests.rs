use std::sync::Arc;

use super::limits::{MOST_INNER_FILES, MOST_ZIP_DEPTH};
use super::*;
use base::text::MOST_FILE_BYTES;
use python::Folder;

fn paths(bundle: &Bundle) -> Vec<&str> {
    bundle.files().map(|(path, _)| path).collect()
}

#[test]
fn zips_inside_zips_become_folders_without_system_files() {
    let inner = zipped([("game\\platformer.py", "A = 1"), ("game/.DS_Store", "")]).unwrap();
    let outer = zipped([
        ("Zoë/game.ZIP", &inner[..]),
        ("__MACOSX/Zoë/._game.zip", b"junk"),
        ("../../Bo/platformer.py", b"A = 1"),
    ]);
    let bundle = Bundle::from_iter([("class.zip", outer.unwrap())]);
    let expected = [
        "class.zip/Bo/platformer.py",
        "class.zip/Zoë/game.ZIP/game/platformer.py",
    ];
    assert_eq!(paths(&bundle), expected);
    assert_eq!(bundle.left_out, []);
    let [first, second] = expected.map(|path| bundle.get(path).unwrap());
    assert!(Arc::ptr_eq(first, second), "equal files are kept once");
}

#[test]
fn files_of_one_name_are_all_kept() {
    let bundle = Bundle::from_iter([("game.py.txt", "1"), ("game.py.txt", "2")]);
    assert_eq!(paths(&bundle), ["game (2).py.txt", "game.py.txt"]);
}

#[test]
fn a_damaged_zip_is_listed_and_the_rest_is_read() {
    let whole = zipped([("a.py", "A = 1")]).unwrap();
    let outer = zipped([("cut.zip", &whole[..30]), ("b.py", b"B = 2")]).unwrap();
    let bundle = Bundle::from_iter([("class.zip", outer)]);
    assert_eq!(paths(&bundle), ["class.zip/b.py"]);
    assert_eq!(bundle.left_out[0].path, "class.zip/cut.zip");
    assert!(bundle.left_out[0].reason.contains("damaged"));
}

#[test]
fn zips_may_only_go_so_deep() {
    let nested = |depth| {
        let innermost = zipped([("a.py", "")]).unwrap();
        let zip = (1..depth).fold(innermost, |zip, _| zipped([("z.zip", zip)]).unwrap());
        Bundle::from_iter([("z.zip", zip)])
    };
    assert_eq!(nested(MOST_ZIP_DEPTH).programs().count(), 1);
    let too_deep = nested(MOST_ZIP_DEPTH + 1);
    assert_eq!(too_deep.programs().count(), 0);
    assert!(too_deep.left_out[0].reason.contains("deep"));
}

/// A zip whose list of contents gives every file this size.
fn claiming(size: usize, files: usize) -> Vec<u8> {
    let mut zip = zipped((0..files).map(|n| (format!("{n}.py"), "pass\n".repeat(9)))).unwrap();
    for at in 0..zip.len() - 28 {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&(size as u32).to_le_bytes());
        }
    }
    zip
}

#[test]
fn sizes_are_refused_from_the_list_and_a_false_size_is_noticed() {
    let outer = zipped([
        ("crowd.zip", claiming(45, MOST_INNER_FILES + 1)),
        ("large.zip", claiming(MOST_FILE_BYTES + 1, 1)),
        ("liar.zip", claiming(3, 1)),
        ("fine.py", vec![]),
    ]);
    let bundle = Bundle::from_iter([("c.zip", outer.unwrap())]);
    assert_eq!(paths(&bundle), ["c.zip/fine.py"]);
    let reasons: Vec<_> = bundle.left_out.iter().map(|file| &file.reason).collect();
    assert!(reasons[0].contains("10000 files"), "{reasons:?}");
    assert!(reasons[1].contains("16 MB"), "{reasons:?}");
    assert!(reasons[2].contains("damaged"), "{reasons:?}");
}

#[test]
fn a_program_sees_only_its_own_folder() {
    let bundle = Bundle::from_iter([
        ("Ann/settings.py", "GRAVITY = 1"),
        (
            "Ann/my game.py",
            "from settings import *\ndef update(): pass",
        ),
        (
            "Ann/notes.py",
            "# a long list of things that are still to be done, some day",
        ),
        ("Ann/images/hero.png", "picture"),
        ("Anna/secret.txt", "hers"),
    ]);
    assert_eq!(bundle.main_programs(), ["Ann/my game.py", "Ann/notes.py"]);
    let folder = bundle.beside("Ann/my game.py");
    assert_eq!(
        folder.list("").unwrap(),
        ["images", "my game.py", "notes.py", "settings.py"]
    );
    assert_eq!(folder.list("sounds"), None);
    assert_eq!(&*folder.read("images/hero.png").unwrap(), b"picture");
    assert_eq!(folder.read("../Anna/secret.txt"), None);
}

#[test]
fn much_waits_until_it_is_wanted_and_the_largest_files_give_way() {
    let picture = |pupil: u8| vec![pupil; 7 << 20];
    let own =
        |pupil| zipped([("game.py", vec![b'#']), ("images/sky.png", picture(pupil))]).unwrap();
    let mut gatherer = Gatherer::default();
    gatherer.add(
        "c.zip",
        zipped((0..5).map(|pupil| (format!("{pupil}.zip"), own(pupil)))).unwrap(),
    );
    let class = gatherer.finish();
    assert_eq!(
        (
            class.programs().count(),
            class.files().count(),
            class.names().count()
        ),
        (5, 8, 10)
    );
    let last = class.within("c.zip/4.zip");
    assert_eq!(
        last.clone().loaded().get("images/sky.png").unwrap()[..],
        picture(4)
    );
    let cut = last.loaded_within(6 << 20, 9);
    assert_eq!(
        (paths(&cut), cut.left_out[0].path.as_str()),
        (vec!["game.py"], "images/sky.png")
    );
}

#[test]
fn names_are_read_in_the_code_page_that_windows_wrote() {
    let classes: [(&[&[u8]], &[&str]); 3] = [
        (
            &[b"Zo\x89", b"S\x9bren", b"Jo\xc6o", "Ōta".as_bytes()],
            &["Zoë", "Søren", "João", "Ōta"],
        ),
        (
            &[b"Micha\x88", b"Ma\x88gorzata \xbdak"],
            &["Michał", "Małgorzata Żak"],
        ),
        (
            &[b"\x80\xad\xad\xa0/game.py", b"\x88\xa2\xa0\xad"],
            &["Анна/game.py", "Иван"],
        ),
    ];
    for (raw, names) in classes {
        assert_eq!(code_page::names(raw), names);
    }
}
