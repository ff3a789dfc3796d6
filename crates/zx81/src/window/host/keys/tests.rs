//! Each list of reports is what minifb's source for that system would send.

use Key::*;
use Raw::{Down, Mark, Text, Up};

use super::*;

const X11: Quirks = Quirks {
    names_by_place: false,
    super_is_ctrl: false,
    unreported: Vec::new,
};
const WINDOWS: Quirks = Quirks {
    names_by_place: true,
    ..X11
};
const MACOS: Quirks = Quirks {
    super_is_ctrl: true,
    ..WINDOWS
};

fn events(quirks: Quirks, reports: &[Raw]) -> Vec<Event> {
    let (sender, raw) = channel();
    reports.iter().for_each(|&raw| sender.send(raw).unwrap());
    let down = HashMap::new();
    Keys { raw, quirks, down }.events()
}

/// The last event, which must be a press.
fn press(quirks: Quirks, reports: &[Raw]) -> Press {
    match events(quirks, reports).pop() {
        Some(Event::Press(press)) => press,
        other => panic!("{other:?}"),
    }
}

/// The letter that the last press gives a shortcut.
fn shortcut(quirks: Quirks, reports: &[Raw]) -> Option<char> {
    let press = press(quirks, reports);
    press.key?.character().filter(|_| press.ctrl)
}

#[test]
fn a_character_joins_its_key_and_no_other() {
    let joined = press(X11, &[Down(A), Text('a')]);
    assert_eq!(
        (joined.key, joined.text),
        (Some(HostKey::Char('a')), Some('a'))
    );
    let alone = press(X11, &[Down(LeftShift), Text('£')]);
    assert_eq!(
        (alone.key, alone.text, alone.shift),
        (None, Some('£'), true)
    );
}

#[test]
fn a_key_that_is_already_down_is_a_repeat() {
    assert!(press(X11, &[Down(Left), Down(Left)]).repeat);
    assert!(!press(X11, &[Down(Left), Up(Left), Down(Left)]).repeat);
}

#[test]
fn a_modifier_is_told_of_only_when_it_changes() {
    let reports = [Down(LeftAlt), Up(RightAlt), Down(LeftAlt), Up(RightAlt)];
    assert_eq!(events(WINDOWS, &reports).len(), 1);
}

#[test]
fn alt_gr_types_its_symbol() {
    for alt in [RightAlt, LeftAlt] {
        let at = press(WINDOWS, &[Down(LeftCtrl), Down(alt), Down(Q), Text('@')]);
        assert_eq!((at.text, at.ctrl, at.alt), (Some('@'), false, false));
    }
    assert_eq!(
        shortcut(WINDOWS, &[Down(LeftCtrl), Down(RightAlt), Down(Q)]),
        None
    );
}

#[test]
fn shortcuts_follow_the_layout() {
    let (ctrl, cmd) = (Down(LeftCtrl), Down(LeftSuper));
    assert_eq!(shortcut(WINDOWS, &[ctrl, Down(Q), Text('\x01')]), Some('a'));
    assert_eq!(shortcut(WINDOWS, &[ctrl, Down(A), Text('\x11')]), Some('q'));
    assert_eq!(
        shortcut(MACOS, &[cmd, Mark('a'), Down(Q), Text('a')]),
        Some('a')
    );
    assert_eq!(shortcut(MACOS, &[ctrl, Mark('a'), Down(Q)]), Some('a'));
    assert_eq!(shortcut(MACOS, &[ctrl, Mark('й'), Down(Q)]), Some('q'));
    // Dvorak has an apostrophe there.
    assert_eq!(shortcut(WINDOWS, &[ctrl, Down(Q)]), None);
    assert_eq!(
        shortcut(MACOS, &[cmd, Mark('\''), Down(Q), Text('\'')]),
        None
    );
    assert_eq!(shortcut(X11, &[cmd, Down(Q), Text('q')]), None);
}

#[test]
fn a_key_keeps_its_place_and_comes_up_under_its_own_name() {
    let a = press(WINDOWS, &[Down(Q), Text('a')]);
    assert_eq!(
        (a.key, a.place),
        (Some(HostKey::Char('a')), Some(HostKey::Char('q')))
    );
    let released = events(WINDOWS, &[Down(Q), Text('a'), Up(Q)]).pop();
    assert_eq!(released, Some(Event::Release(HostKey::Char('a'))));
    let digit = press(WINDOWS, &[Down(Key1), Text('&')]);
    assert_eq!(digit.key, Some(HostKey::Char('1')));
}

#[test]
fn keys_that_type_nothing_have_no_text() {
    let left = press(MACOS, &[Mark('\u{f702}'), Down(Left), Text('\u{f702}')]);
    assert_eq!(left, HostKey::Left.into());
    let enter = press(X11, &[Down(LeftCtrl), Down(Enter), Text('\r')]);
    assert_eq!((enter.key, enter.text), (Some(HostKey::Enter), None));
}
