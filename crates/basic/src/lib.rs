//! ZX81 BASIC programs as bytes and as text.
//!
//! ```
//! let options = zx81_basic::Options::default();
//! let image = zx81_basic::tokenise("10 print \"HI\"\n20 go to 10", &options)?.image;
//! assert_eq!(zx81_basic::list(&image), "10 PRINT \"HI\"\n20 GOTO 10\n");
//! # Ok::<(), zx81_basic::Diagnostics>(())
//! ```

#[doc(hidden)]
pub mod analysis;
pub mod charset;
mod check;
mod decode;
mod diagnostic;
mod image;
#[doc(hidden)]
pub mod keyword;
mod lister;
mod listing;
mod number;
mod priority;
mod report;
pub mod sysvar;
mod token;
mod tokenise;
mod variables;

pub use check::{Finding, check};
pub use decode::decode_text;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use image::{Image, ImageError, Line};
pub use lister::list;
#[doc(hidden)]
pub use listing::Listing;
pub use number::Number;
#[doc(hidden)]
pub use report::report_meaning;
pub use tokenise::{Dialect, Options, Tokenised, tokenise, tokenise_with};
pub use variables::{Value, Variable};
