//! `zx81-language`, for the page's editor.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::json;
use zx81_language::{Document, Position};
use zx81_web_bridge::{Reply, read};

thread_local! {
    static DOCUMENT: RefCell<Document> = RefCell::new(Document::new(""));
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// The requests that follow are about this text.
    Analyse(String),
    Complete(Position),
    Hover(Position),
    Renumber,
    Image,
    Palette,
    /// A text file's bytes.
    Decode(Vec<u8>),
}

pub fn serve() {
    zx81_web_bridge::serve(|request| {
        DOCUMENT.with_borrow_mut(|document| answer(request, document))
    });
}

fn answer(request: Request, document: &mut Document) -> Result<Reply> {
    match request {
        Request::Analyse(text) => {
            let mut has_files = false;
            *document = Document::with_files(&text, |name| {
                has_files = true;
                read(Path::new(name), usize::MAX)
            });
            Reply::json(json!({
                "colours": document.colours(),
                "problems": document.problems(),
                "lines": document.lines(),
                "size": document.size(),
                "hasFiles": has_files,
            }))
        }
        Request::Complete(position) => Reply::json(document.complete(position)),
        Request::Hover(position) => Reply::json(document.hover(position)),
        Request::Renumber => Reply::json(document.renumber(10, 10).map_err(|why| anyhow!(why))?),
        Request::Image => {
            let image = document.image().context("the listing has errors")?;
            Ok(Reply::file(image.bytes().to_vec()))
        }
        Request::Palette => Reply::json(zx81_language::palette()),
        Request::Decode(bytes) => Reply::json(zx81_basic::decode_text(&bytes)),
    }
}
