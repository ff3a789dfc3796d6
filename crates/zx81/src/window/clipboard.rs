//! The host's clipboard.

use anyhow::{Context, Result};

/// Opened on first use and then kept, since on X11 copied text lives only as long as its owner.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn read(&mut self) -> Result<String> {
        self.open()?.get_text().context("cannot paste")
    }

    pub fn write(&mut self, text: String) -> Result<()> {
        self.open()?.set_text(text).context("cannot copy")
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self
            .0
            .insert(clipboard.context("cannot reach the clipboard")?))
    }
}
