//! What colour each token takes.

use serde::Serialize;
use zx81_basic::analysis::Kind;
use zx81_basic::keyword::{AT_MOST, FUNCTIONS, PI, POWER, RND, UNEQUAL};

use crate::document::Document;
use crate::text::Range;

/// A kind of text, for a theme to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs)]
pub enum Colour {
    LineNumber,
    Keyword,
    Function,
    Name,
    Number,
    String,
    Comment,
    Operator,
    Label,
    Directive,
}

/// A stretch of one colour. It may run over several lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs)]
pub struct Coloured {
    pub range: Range,
    pub colour: Colour,
}

impl Colour {
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::LineNumber => Self::LineNumber,
            Kind::Keyword(POWER | AT_MOST..=UNEQUAL) | Kind::Symbol => Self::Operator,
            Kind::Keyword(RND..=PI) => Self::Function,
            Kind::Keyword(code) if FUNCTIONS.contains(&code) => Self::Function,
            Kind::Keyword(_) => Self::Keyword,
            Kind::Name => Self::Name,
            Kind::Number => Self::Number,
            Kind::Text => Self::String,
            Kind::Remark | Kind::Comment => Self::Comment,
            Kind::Label(_) => Self::Label,
            Kind::Directive => Self::Directive,
        }
    }
}

impl Document {
    /// The colours, in the order of the text. A faulty line has them as far as its fault.
    pub fn colours(&self) -> Vec<Coloured> {
        let coloured = self.tokens.iter().map(|token| Coloured {
            range: token.range,
            colour: Colour::of(token.kind),
        });
        coloured.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(text: &str) -> String {
        let document = Document::new(text);
        let show = |it: &Coloured| format!("{:?}[{}]", it.colour, document.text.slice(it.range));
        Vec::from_iter(document.colours().iter().map(show)).join(" ")
    }

    #[test]
    fn colours_follow_the_grammar_and_not_the_spaces() {
        assert_eq!(
            coloured("#!fast\n10 LETTOTAL=INTPI\n@a: REM TO"),
            "Directive[#!fast] LineNumber[10] Keyword[LET] Name[TOTAL] Operator[=] Function[INT] Function[PI] \
             Label[@a:] Keyword[REM] Comment[TO]"
        );
    }

    #[test]
    fn columns_count_wide_graphics_twice_and_a_byte_order_mark_once() {
        assert_eq!(
            coloured("\u{FEFF}1 PRINT \"🮏🮎\";2;?"),
            "LineNumber[1] Keyword[PRINT] String[\"🮏🮎\"] Operator[;] Number[2] Operator[;]"
        );
    }
}
