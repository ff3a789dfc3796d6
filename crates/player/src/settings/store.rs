//! The settings' file. It is read again before each change, since several sessions may share it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::messages::Messages;
use crate::{HAS_TOOLS, Host};

const VERSION: u32 = 1;
const LARGEST: usize = 4 << 20;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct File {
    version: u32,
    #[serde(flatten)]
    settings: Settings,
    /// A later release's, or a slip of the user's. Either way they are kept.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

pub struct Store {
    /// `None` once the file has proved to be one that must be left alone, or cannot be written.
    path: Option<PathBuf>,
}

impl Store {
    /// Whatever is wrong with the file, it is told in `messages`, and there are settings to go on with.
    pub fn open(
        path: Option<PathBuf>,
        host: &mut dyn Host,
        messages: &mut Messages,
    ) -> (Self, Settings) {
        let mut store = Self { path };
        let mut settings = Settings::default();
        store.attempt(messages, |path, messages| {
            let file = read(path, host, messages)?;
            if let Some(name) = file.unknown.keys().next() {
                messages.tell(format!("{}: `{name}` is not a setting", path.display()));
            }
            settings = file.settings;
            Ok(())
        });
        (store, settings)
    }

    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Settings),
        host: &mut dyn Host,
        messages: &mut Messages,
    ) {
        self.attempt(messages, |path, messages| {
            let mut file = read(path, host, messages)?;
            let before = file.settings.clone();
            change(&mut file.settings);
            file.version = VERSION;
            // JSON cannot hold a path that is not Unicode, so such a change lasts only for the session.
            match serde_json::to_string_pretty(&file) {
                Ok(text) if file.settings != before => host.replace(path, (text + "\n").as_bytes()),
                _ => Ok(()),
            }
        });
    }

    fn attempt(
        &mut self,
        messages: &mut Messages,
        work: impl FnOnce(&Path, &mut Messages) -> Result<()>,
    ) {
        if HAS_TOOLS && let Some(Err(error)) = self.path.as_deref().map(|path| work(path, messages))
        {
            messages.tell(format!("{error:#}; no setting will be remembered"));
            self.path = None;
        }
    }
}

/// A damaged file is set aside, and then counts as missing.
fn read(path: &Path, host: &mut dyn Host, messages: &mut Messages) -> Result<File> {
    if host.locate(path).is_none() {
        return Ok(File::default());
    }
    let bytes = host.read(path, LARGEST)?;
    let text = zx81_basic::decode_text(&bytes);
    let parsed = match serde_json::from_str(&text) {
        Ok(Header { version }) => {
            let name = path.display();
            ensure!(
                version <= VERSION,
                "{name} has format {version}, from a later zx81"
            );
            serde_json::from_str(&text)
        }
        Err(cause) => Err(cause),
    };
    parsed.or_else(|cause| {
        let folder = path.parent().unwrap_or(path);
        let damaged = format!("{} is damaged: {cause}", path.display());
        let aside =
            (host.store(folder, "settings-damaged", "json", &bytes)).context(damaged.clone())?;
        host.remove(path);
        messages.tell(format!("{damaged}. It is set aside as {}", aside.display()));
        Ok(File::default())
    })
}
