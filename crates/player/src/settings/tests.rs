use super::*;
use crate::Command;
use crate::testing::FakeHost;

const FILE: &str = "/config/settings.json";

fn log(player: &mut crate::Player) -> String {
    player
        .take_log()
        .into_iter()
        .map(|message| message.text + "\n")
        .collect()
}

#[test]
fn the_manuals_example_is_read_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let example = manual
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("json")
        .unwrap();
    let mut host = FakeHost::default();
    host.put(FILE, example);
    let mut messages = crate::messages::Messages::default();
    let (_, read) = Store::open(Some(FILE.into()), &mut host, &mut messages);
    assert_eq!(messages.take_log(), []);
    let snapshot = Some("/home/ann/zx81/maze.z81s".into());
    let expected = Settings {
        rom: RomChoice::File("/home/ann/.config/zx81/zx81.rom".into()),
        tv: Tv::Ntsc,
        ram: Some(Ram::K32),
        tape_speed: TapeSpeed::Real,
        save_folder: "/home/ann/zx81".into(),
        look: Look::Tv,
        border: Border::Hidden,
        recent: vec!["/home/ann/tapes/maze.p".into()],
        games: [(
            "5b1e0c7a93d2f468".into(),
            Game {
                snapshot,
                joystick: "5,,7,8,".parse().ok(),
            },
        )]
        .into(),
    };
    assert_eq!(read, expected);
}

#[test]
fn every_size_of_memory_is_remembered() {
    let host = FakeHost::default();
    for ram in Ram::ALL {
        host.player(None)
            .perform(Command::Set(Setting::Ram(Some(ram))));
        assert_eq!(host.player(None).zx81().machine().config().ram, ram);
    }
}

#[test]
fn two_sessions_keep_each_others_changes_and_neither_stores_its_flags() {
    let host = FakeHost::default();
    let (mut one, mut two) = (host.player(None), host.player(None));
    one.perform(Command::Set(Setting::Tv(Tv::Ntsc)));
    two.perform(Command::Set(Setting::Look(Look::Tv)));
    let settings = host.player(None).settings().clone();
    assert_eq!((settings.tv, settings.look), (Tv::Ntsc, Look::Tv));
    assert_eq!(settings.save_folder, PathBuf::from("/saves"));
    assert!(!host.texts(FILE)[0].contains("/saves"));
}

#[test]
fn a_damaged_file_is_set_aside_whole() {
    for (damaged, cause) in [
        ("", "EOF"),
        ("{\"version\": 1, \"tv\": \"pa", "EOF"),
        (
            "{\"version\": 1, \"tv\": \"secam\"}",
            "`secam` is not one of pal, ntsc",
        ),
        ("{\"tv\": \"pal\"}", "version"),
        ("[1]", "invalid type"),
    ] {
        let host = FakeHost::default();
        host.put(FILE, damaged);
        let mut player = host.player(None);
        let log = log(&mut player);
        assert!(
            log.contains(cause) && log.contains("settings-damaged.json"),
            "{log}"
        );
        assert_eq!(host.texts("/config"), [damaged]);
        player.perform(Command::Set(Setting::Tv(Tv::Ntsc)));
        assert_eq!(host.player(None).settings().tv, Tv::Ntsc);
    }
}

#[test]
fn a_later_format_is_left_alone() {
    let (host, later) = (FakeHost::default(), "{\"version\": 2, \"tv\": 60}");
    host.put(FILE, later);
    let mut player = host.player(None);
    player.perform(Command::Set(Setting::Look(Look::Tv)));
    assert_eq!(log(&mut player).matches("from a later zx81").count(), 1);
    assert_eq!(host.texts("/config"), [later]);
}

#[test]
fn an_unknown_name_is_told_and_kept() {
    let host = FakeHost::default();
    host.put(FILE, "{\"version\": 1, \"tvv\": \"ntsc\"}");
    let mut player = host.player(None);
    player.perform(Command::Set(Setting::Look(Look::Tv)));
    assert!(log(&mut player).contains("`tvv` is not a setting"));
    assert!(host.texts(FILE)[0].contains("\"tvv\": \"ntsc\""));
}

#[test]
fn a_rom_that_has_gone_gives_way_to_the_built_in_one() {
    let host = FakeHost::default();
    host.put(FILE, "{\"version\": 1, \"rom\": \"/gone.rom\"}");
    let mut player = host.player(None);
    assert!(log(&mut player).contains("/gone.rom"));
    assert_eq!(player.settings().rom, RomChoice::BuiltIn);
}

#[test]
fn remembered_memory_gives_way_to_a_program_that_needs_more() {
    let host = FakeHost::default();
    host.put("/big.p", zx81_tapes::find("escape").unwrap().image);
    let mut player = host.player(None);
    player.perform(Command::Set(Setting::Ram(Some(Ram::K1))));
    player.perform(Command::Open("/big.p".into()));
    assert!(log(&mut player).contains("too big for 1K"));
    let later = host.player(Some("/big.p"));
    assert_eq!(later.zx81().machine().config().ram, Ram::K16);
    assert_eq!(later.settings().ram, Some(Ram::K1));
}
