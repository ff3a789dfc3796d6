//! What minifb leaves out on macOS. This has been type-checked, and never run.

use std::ops::Range;

use anyhow::{Context, Result};
use minifb::{Window, WindowOptions};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{NSApplication, NSEventMask, NSEventType, NSMenuItem, NSScreen};
use objc2_foundation::ns_string;
use zx81_player::ui::{Canvas, Event, Size};

use super::keys::{Keys, Quirks, Raw};
use super::mouse::Mouse;
use super::{Platform, show_whole};

pub struct MacOs {
    app: Retained<NSApplication>,
    mouse: Mouse,
}

impl Platform for MacOs {
    const KEYS: Quirks = Quirks {
        names_by_place: true,
        super_is_ctrl: true,
        unreported: || mark().into_iter().collect(),
    };

    fn open(create: impl FnOnce(Size, WindowOptions) -> Result<Window>) -> Result<(Window, Self)> {
        let main = MainThreadMarker::new().context("this is not the main thread")?;
        let app = NSApplication::sharedApplication(main);
        let screen = NSScreen::mainScreen(main).context("there is no display")?;
        let size = screen.frame().size;
        let screen = Size::new(size.width as u32, size.height as u32);
        let window = create(screen, WindowOptions::default())?;
        remove_quit(&app);
        let mouse = Mouse::default();
        Ok((window, Self { app, mouse }))
    }

    fn events(&mut self, window: &mut Window, keys: &mut Keys) -> Vec<Event> {
        let clicked = is_click_waiting(&self.app);
        window.update();
        self.mouse.look(window, clicked);
        let mut events = keys.events();
        events.append(&mut self.mouse.events);
        events
    }

    fn show(&mut self, window: &mut Window, canvas: &Canvas, _: Range<u32>) -> Result<()> {
        let clicked = is_click_waiting(&self.app);
        show_whole(window, canvas.pixels(), canvas.size())?;
        self.mouse.look(window, clicked);
        Ok(())
    }

    fn toggle_full_screen(&mut self) -> Result<()> {
        let window = self.app.keyWindow().context("the window is not in front")?;
        window.toggleFullScreen(None);
        Ok(())
    }

    /// minifb's answer is the same in front and behind.
    fn is_active(&self, _: &mut Window) -> bool {
        self.app.isActive()
    }
}

/// minifb's Quit ends the process at once, which would lose a recording. Without it, Cmd+Q comes as a key.
fn remove_quit(app: &NSApplication) -> Option<()> {
    let menu = app.mainMenu()?.itemAtIndex(0)?.submenu()?;
    let is_quit = |item: Retained<_>| NSMenuItem::keyEquivalent(&item).to_string() == "q";
    let quit = (0..menu.numberOfItems()).find(|&row| menu.itemAtIndex(row).is_some_and(is_quit))?;
    menu.removeItemAtIndex(quit);
    Some(())
}

/// With Ctrl or Option, the character that minifb gives is none or another.
fn mark() -> Option<Raw> {
    let event = NSApplication::sharedApplication(MainThreadMarker::new()?).currentEvent();
    // Asking any other kind of event for its characters raises an exception.
    let event = event.filter(|event| event.r#type() == NSEventType::KeyDown)?;
    let text = event.charactersIgnoringModifiers()?.to_string();
    text.chars().next().map(Raw::Mark)
}

fn is_click_waiting(app: &NSApplication) -> bool {
    let (click, mode) = (
        NSEventMask::LeftMouseDown,
        ns_string!("kCFRunLoopDefaultMode"),
    );
    (app.nextEventMatchingMask_untilDate_inMode_dequeue(click, None, mode, false)).is_some()
}
