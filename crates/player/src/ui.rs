//! The player drawn into a frame buffer, with menus, shortcuts and a keyboard.

mod menu;
mod shortcuts;
mod view;

use std::path::Path;

use anyhow::Result;
pub use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::{Command, Finger, HostKey, Message, Player, Press};
use menu::Menu;
use shortcuts::{Action, REWIND_KEY, Shortcut};
pub use view::{Canvas, PICTURE_SIZE};
use view::{Scene, Target};

const HINT: &str = "F1 help    F2 keyboard    Escape games and files";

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
    menu: Option<Menu>,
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
            player.messages.flash(HINT);
        }
        Self {
            player,
            quit: false,
            menu: None,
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
            Event::MouseUp => self.player.release(Finger::Mouse),
            Event::MouseMove(point) => self.hover(point, size),
            Event::Scroll(rows) => self.menu.iter_mut().for_each(|menu| menu.step(rows)),
            Event::FocusLost => self.player.release_all(),
        }
    }

    /// Call this every [`TICK`](crate::TICK).
    pub fn tick(&mut self) {
        match self.menu {
            Some(_) => self.player.stand_still(),
            None => self.player.tick(),
        }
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
        messages.extend(self.show_hint.then(|| Message::news(HINT)));
        Scene {
            size,
            picture: self.player.zx81().machine().picture().clone(),
            border: self.player.border(),
            keyboard: self.show_keyboard.then(|| self.player.keyboard()),
            panel: self.menu.as_ref().map(Menu::panel),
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

    fn hover(&mut self, point: Point, size: Size) {
        if let Some(menu) = &mut self.menu
            && let Some(row) = menu
                .panel()
                .row_at(Rectangle::new(Point::zero(), size), point)
        {
            menu.hover(row);
        }
    }

    fn click(&mut self, point: Point, size: Size) {
        match (self.scene(size).target(point), &mut self.menu) {
            (Target::Row(row), Some(menu)) => {
                let action = menu.click(row);
                self.choose(action);
            }
            (Target::Key(key), _) => self.player.click(key),
            _ => self.menu = None,
        }
    }

    fn choose(&mut self, action: Option<Action>) {
        if let Some(action) = action {
            self.menu = None;
            self.act(action);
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
        let (player, zx81) = (&self.player, self.player.zx81());
        match action {
            Action::Do(command) => self.player.perform(command),
            Action::Paste => {
                let text = self.player.host.paste()?;
                self.show_hint = false;
                self.player.perform(Command::Paste(text));
            }
            Action::Help | Action::Menu if self.menu.is_some() => self.menu = None,
            Action::Help => self.menu = Some(Menu::help()),
            Action::Menu => {
                let ram = zx81.machine().config().ram;
                let unsaved = player.unsaved.folder(&*player.host);
                self.menu = Some(Menu::main(zx81.tape().len(), ram, unsaved));
            }
            Action::ChooseProgram => self.menu = Some(Menu::programs(zx81.tape())),
            Action::ChooseRam => self.menu = Some(Menu::ram()),
            Action::Browse(Some(folder)) => {
                self.menu = Some(Menu::files(player.host.list(&folder)?));
            }
            Action::Browse(None) => {
                let beside = player.file().and_then(Path::parent);
                let listed = beside.and_then(|folder| player.host.list(folder).ok());
                let listed = listed.map_or_else(|| player.host.list(Path::new(".")), Ok)?;
                self.menu = Some(Menu::files(listed));
            }
            Action::Keyboard => self.show_keyboard = !self.show_keyboard,
            Action::Quit => self.quit = true,
        }
        Ok(())
    }
}
