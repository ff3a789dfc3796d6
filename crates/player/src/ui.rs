//! The player drawn into a frame buffer, with menus, shortcuts and a keyboard.

mod menu;
mod shortcuts;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;

use anyhow::Result;
pub use embedded_graphics::prelude::{Point, Size};

use crate::preview::Previewer;
use crate::{Command, Finger, HostKey, Message, Offer, Player, Press};
use menu::{Menu, Page};
pub(crate) use shortcuts::keys_for;
use shortcuts::{Action, REWIND_KEY, Shortcut};
pub use view::{Canvas, PICTURE_SIZE};
use view::{Scene, Target};

const MOUSE: Finger = Finger::Pointer(0);
const HINT: &str = "F1 help    F2 keyboard    Escape games and files";
const GAME_HINT: &str = "F1 help    Ctrl+K finds the game's keys    Escape games and files";
const SNAPSHOT_OFFER: &str =
    "You have a snapshot of this game. F10 goes on from there, now or at any time.";

/// Something that the user did to the host's window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down.
    Press(Press),
    /// A key came up.
    Release(HostKey),
    /// The left button went down here.
    MouseDown(Point),
    /// The left button came up.
    MouseUp,
    /// The pointer moved to here.
    MouseMove(Point),
    /// The wheel turned by this many rows; down is positive.
    Scroll(isize),
    /// Keys go elsewhere now, and their releases too.
    FocusLost,
}

/// A player, and all that is drawn around its picture.
pub struct Ui {
    /// The session.
    pub player: Player,
    /// Whether the user has asked to quit.
    pub quit: bool,
    /// Whether the user wants the window to fill the screen.
    pub full_screen: bool,
    menu: Option<Menu>,
    previewer: Previewer,
    show_keyboard: bool,
    show_hint: bool,
    /// What the canvas holds.
    drawn: Option<Scene>,
}

impl Ui {
    /// It begins with a hint of the main keys.
    pub fn new(mut player: Player, show_keyboard: bool) -> Self {
        let show_hint = player.file().is_none();
        if !show_hint {
            player.messages.flash(GAME_HINT);
        }
        Self {
            player,
            quit: false,
            full_screen: false,
            menu: None,
            previewer: Previewer::default(),
            show_keyboard,
            show_hint,
            drawn: None,
        }
    }

    /// The window's title.
    pub fn title(&self) -> String {
        match self.player.file().and_then(Path::file_name) {
            Some(name) => format!("{} - zx81", name.display()),
            None => "zx81".into(),
        }
    }

    /// Sends an event to the menu, a shortcut or the ZX81's keys. `size` is the window's.
    pub fn handle(&mut self, event: Event, size: Size) {
        match event {
            Event::Press(press) => self.press(press),
            Event::Release(REWIND_KEY) => self.player.perform(Command::Rewind(false)),
            Event::Release(key) => self.player.release(Finger::Host(key)),
            Event::MouseDown(point) => self.click(point, size),
            Event::MouseUp => self.player.release(MOUSE),
            Event::MouseMove(point) => drop(self.hover(point, size)),
            Event::Scroll(rows) => self.menu.iter_mut().for_each(|menu| menu.step(rows)),
            Event::FocusLost => self.player.release_all(),
        }
    }

    /// Call this every [`TICK`](crate::TICK).
    pub fn tick(&mut self) {
        self.tick_with(&mut zx81_headless::Zx81::run);
    }

    /// As [`Player::tick_with`].
    pub fn tick_with(&mut self, runner: crate::Runner) {
        match self.player.take_offer() {
            Some(Offer::KeepRom) => self.act(Page::KeepRom.into()),
            Some(Offer::Snapshot) => self.player.messages.flash(SNAPSHOT_OFFER),
            None => {}
        }
        let Some(menu) = &self.menu else {
            return self.player.tick_with(runner);
        };
        self.player.stand_still();
        (self.previewer).work(menu.file(), || self.player.options(), &*self.player.host);
    }

    /// Whether a preview, or the search for a game's keys, needs more ticks.
    pub fn is_busy(&self) -> bool {
        self.player.is_finding_keys() || self.menu.is_some() && self.previewer.is_busy()
    }

    /// Draws what has changed since the last call, which must have had the same canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, size: Size) {
        let scene = self.scene(size);
        if self.drawn.as_ref() != Some(&scene) {
            scene.draw(canvas, self.drawn.as_ref());
            self.drawn = Some(scene);
        }
    }

    fn scene(&self, size: Size) -> Scene {
        let mut messages = self.player.messages();
        messages.extend((self.show_hint && self.menu.is_none()).then(|| Message::news(HINT)));
        Scene {
            size,
            picture: self.player.zx81().machine().picture().clone(),
            border: self.player.settings().border,
            look: self.player.settings().look,
            keyboard: self.show_keyboard.then(|| self.player.keyboard()),
            lit: self.player.game_keys().to_vec(),
            panel: self
                .menu
                .as_ref()
                .map(|menu| menu.panel(&self.previewer.preview)),
            status: self.player.status(),
            messages,
        }
    }

    fn press(&mut self, press: Press) {
        if let Some(shortcut) = Shortcut::of(press) {
            if !press.repeat || shortcut.action == Action::Do(Command::Frame) {
                self.act(shortcut.action.clone());
            }
        } else if let Some(menu) = &mut self.menu {
            let action = menu.press(press);
            self.choose(action);
        } else if !press.ctrl {
            self.show_hint &= press.text.is_none();
            self.player.press(press);
        }
    }

    /// Selects the row under the pointer, and returns its action.
    fn hover(&mut self, point: Point, size: Size) -> Option<Action> {
        self.menu.as_ref()?;
        match self.scene(size).target(point) {
            Target::Row(row) => self.menu.as_mut()?.hover(row),
            _ => None,
        }
    }

    fn click(&mut self, point: Point, size: Size) {
        match self.scene(size).target(point) {
            Target::Row(_) => {
                let action = self.hover(point, size);
                self.choose(action);
            }
            Target::Key(key) => self.player.click(key, MOUSE),
            Target::Panel => {}
            Target::Elsewhere => self.menu = None,
        }
    }

    /// A page of settings stays open to show its change. Any other choice closes its menu or leads to another.
    fn choose(&mut self, action: Option<Action>) {
        let Some(action) = action else { return };
        if matches!(action, Action::Show(_)) {
            return self.act(action);
        }
        let old = self.menu.take();
        self.act(action);
        if let Some(old) = old
            && let Some((page, row)) = old.page.after_change()
        {
            let new = page.menu(&self.player).ok();
            self.menu = new.map(|new| new.selecting(row.unwrap_or(old.selected())));
        }
    }

    fn act(&mut self, action: Action) {
        if action == Action::Menu && self.player.cancel() {
            return;
        }
        self.player.messages.dismiss();
        if let Err(error) = self.try_to(action) {
            self.player.fail(&error);
        }
        self.show_hint &= self.player.file().is_none();
    }

    fn try_to(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Do(Command::FindKeys) => {
                self.player.perform(Command::FindKeys);
                self.show_keyboard |= self.player.is_finding_keys();
            }
            Action::Do(command) => self.player.perform(command),
            Action::Paste => {
                let text = self.player.host.paste()?;
                self.show_hint = false;
                self.player.perform(Command::Paste(text));
            }
            Action::Help | Action::Menu if self.menu.is_some() => self.menu = None,
            Action::Help => self.show(Page::Help)?,
            Action::Menu => self.show(Page::Main)?,
            Action::Show(page) => self.show(page)?,
            Action::Close => self.menu = None,
            Action::FullScreen => self.full_screen = !self.full_screen,
            Action::Keyboard => self.show_keyboard = !self.show_keyboard,
            Action::Quit => self.quit = true,
        }
        Ok(())
    }

    fn show(&mut self, page: Page) -> Result<()> {
        self.menu = Some(page.menu(&self.player)?);
        // A file may have changed since it was last previewed.
        self.previewer = Previewer::default();
        Ok(())
    }
}
