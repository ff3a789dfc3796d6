//! Text to bytes and back.

mod check;
mod decode;
mod dialects;
mod image;
mod limits;
mod lister;
mod source;
mod text;
mod tokenise;

use zx81_basic::{Image, Options, Tokenised};

fn read(text: &str) -> Tokenised {
    zx81_basic::tokenise(text, &Options::default())
        .unwrap_or_else(|errors| panic!("{text}\n{errors}"))
}

fn image(text: &str) -> Image {
    read(text).image
}

/// The listing as it comes back from the machine's own form.
fn listed(text: &str) -> String {
    zx81_basic::list(&image(text))
}

fn errors(text: &str) -> String {
    zx81_basic::tokenise(text, &Options::default())
        .expect_err(text)
        .to_string()
}

fn warnings(text: &str) -> Vec<String> {
    read(text)
        .warnings
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The codes of the first line.
fn codes(text: &str) -> Vec<u8> {
    image(text).lines().next().unwrap().text.to_vec()
}

/// How many cases a random test tries. ZX81_FUZZ multiplies it.
fn rounds(usual: u64) -> u64 {
    usual * std::env::var("ZX81_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}
