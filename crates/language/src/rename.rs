//! A new name for a variable or a label.

use crate::document::Document;
use crate::mention::{Subject, mention_at, plain};
use crate::text::{Edit, Position, Range};

const NOTHING_HERE: &str = "only a variable or a label can be renamed";

impl Document {
    /// The name at a position, if it can be renamed.
    pub fn name_at(&self, position: Position) -> Result<Range, String> {
        let mentions = self.mentions();
        let named =
            mention_at(&mentions, position).filter(|it| !matches!(it.subject, Subject::Line(_)));
        Ok(named.ok_or(NOTHING_HERE)?.range)
    }

    /// The edits that rename what is at a position, or why that would change the program.
    pub fn rename(&self, position: Position, new: &str) -> Result<Vec<Edit>, String> {
        self.ensure_sound()?;
        let mentions = self.mentions_like(position);
        let old = &mentions.first().ok_or(NOTHING_HERE)?.subject;
        let new = match old {
            Subject::Variable { name, .. } => variable_name(new.trim(), name.ends_with('$'))?,
            Subject::Label(..) => new.trim().trim_start_matches('@').into(),
            Subject::Line(_) => return Err(NOTHING_HERE.into()),
        };
        let clashes = |other: &Subject| match (old, other) {
            (Subject::Variable { is_array: old, .. }, Subject::Variable { name, is_array }) => {
                old == is_array && *name == plain(&new)
            }
            (Subject::Label(..), Subject::Label(name, _)) => {
                name.to_lowercase() == new.to_lowercase()
            }
            _ => false,
        };
        if (self.mentions().iter()).any(|it| it.subject != *old && clashes(&it.subject)) {
            return Err(format!("{new} is already in use"));
        }

        let edits = Vec::from_iter(mentions.iter().map(|mention| Edit {
            range: mention.range,
            text: new.clone(),
        }));
        let renamed = self.edited(&edits);
        let kinds = |document: &Self| Vec::from_iter(document.tokens.iter().map(|it| it.kind));
        match renamed.first_error() {
            Some(error) => Err(format!("{new} will not do: {}", error.message)),
            None if kinds(&renamed) != kinds(self) => {
                Err(format!("{new} would change how a line is read"))
            }
            None => Ok(edits),
        }
    }

    /// What follows an error in its line is unread, and so would be missed.
    pub(crate) fn ensure_sound(&self) -> Result<(), String> {
        self.first_error().map_or(Ok(()), |error| {
            let line = error.range.start.line + 1;
            Err(format!(
                "first mend line {line} of the text: {}",
                error.message
            ))
        })
    }
}

/// A string keeps its `$`, whether or not that was typed.
fn variable_name(typed: &str, is_string: bool) -> Result<String, String> {
    let stem = typed
        .strip_suffix('$')
        .filter(|_| is_string)
        .unwrap_or(typed);
    let is_name = stem.starts_with(|c: char| c.is_ascii_alphabetic())
        && stem.chars().all(|c| c.is_ascii_alphanumeric());
    match is_name {
        true => Ok(format!("{stem}{}", if is_string { "$" } else { "" })),
        false => Err("a name is a letter, then any letters and digits".into()),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::with_cursor;

    fn renamed(text: &str, new: &str) -> String {
        let (document, cursor) = with_cursor(text);
        (document.rename(cursor, new)).map_or_else(|why| why, |edits| document.text.edited(&edits))
    }

    #[test]
    fn only_the_thing_itself_is_renamed() {
        assert_eq!(
            renamed(
                "1 DIM S(1)\n2 LET ‸S=S(1)\n3 PRINT \"🮏S\";s;VAL \"S+1\"",
                "SCORE"
            ),
            "1 DIM S(1)\n2 LET SCORE=S(1)\n3 PRINT \"🮏S\";SCORE;VAL \"SCORE+1\""
        );
        assert_eq!(renamed("1 INPUT ‸A$", "N"), "1 INPUT N$");
        assert_eq!(
            renamed("#!autorun @a\n@‸a: GOTO VAL \"@A\"\n@ab: GOTO @ab", "@top"),
            "#!autorun @top\n@top: GOTO VAL \"@top\"\n@ab: GOTO @ab"
        );
    }

    #[test]
    fn a_name_that_would_change_the_program_is_refused() {
        for (text, new, why) in [
            ("1 LET ‸A=1\n2 LET B=A", "b", "b is already in use"),
            (
                "1 FOR ‸I=1 TO 2",
                "COUNT",
                "COUNT will not do: expected a name of one letter",
            ),
            (
                "1 LET ‸A=1\n2 PRINT PI",
                "PI",
                "PI would change how a line is read",
            ),
            ("1 LET ‸A=1", "A$", "a name is a letter"),
            ("1 LET ‸A=1\n2 PRINT ?A", "B", "first mend line 2"),
            ("@‸a: GOTO @a", "b c", "b c will not do"),
            ("‸1 CLS", "2", "only a variable or a label"),
        ] {
            assert!(
                renamed(text, new).starts_with(why),
                "{}",
                renamed(text, new)
            );
        }
    }
}
