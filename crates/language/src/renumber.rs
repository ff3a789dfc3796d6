//! New numbers for the lines, and for the jumps to them.

use zx81_basic::analysis::Kind;

use crate::document::Document;
use crate::mention::{JUMPS, Subject};
use crate::problem::Fix;
use crate::text::Edit;

const LAST_LINE: usize = 9999;
const MOST_LINES_NAMED: usize = 8;

impl Document {
    /// Numbers the lines from `first`, `step` apart; line 0 stays. The title names the lines whose jumps are computed.
    pub fn renumber(&self, first: u16, step: u16) -> Result<Fix, String> {
        self.ensure_sound()?;
        let old = self.numbers();
        let kept = usize::from(old.first() == Some(&0));
        let new = |index: usize| match index.checked_sub(kept) {
            Some(index) => usize::from(first) + index * usize::from(step),
            None => 0,
        };
        if first == 0 || step == 0 || new(old.len().saturating_sub(1)) > LAST_LINE {
            return Err(format!(
                "from {first} in steps of {step}, the lines do not fit in 1 to {LAST_LINE}"
            ));
        } else if !old.is_sorted_by(|a, b| a < b) {
            return Err("the lines are out of order, and are to stay as written".into());
        }

        let mut edits = Vec::new();
        let mut numbered = Vec::new();
        for mention in self.mentions() {
            let Subject::Line(number) = mention.subject else {
                continue;
            };
            let index = old.partition_point(|&line| line < number);
            if mention.defines {
                numbered.push(number);
            }
            // Jumps to 0, and past the end, can keep doing what they did.
            let stays = number == 0 || index == old.len() && usize::from(number) >= new(index);
            if !stays && new(index) != usize::from(number) {
                edits.push(Edit {
                    range: mention.range,
                    text: new(index).to_string(),
                });
            }
        }
        numbered.sort();
        if numbered != old {
            return Err("each line must have a number of its own, written once".into());
        }
        let title = format!(
            "Renumber from {first} in steps of {step}{}",
            self.caution(new, &old)
        );
        Ok(Fix { title, edits })
    }

    /// Names, by their new numbers, the lines whose jumps cannot be followed.
    fn caution(&self, new: impl Fn(usize) -> usize, old: &[u16]) -> String {
        let computed = (0..self.tokens.len()).filter(|&index| self.is_computed_jump(index));
        let lines = computed.filter_map(|index| self.line_at(self.tokens[index].range.start.line));
        let mut named: Vec<String> = (lines.take(MOST_LINES_NAMED + 1))
            .map(|line| new(old.partition_point(|&other| other < line)).to_string())
            .collect();
        if let Some(more) = named.get_mut(MOST_LINES_NAMED) {
            *more = "and more".into();
        }
        match named.len() {
            0 => String::new(),
            1 => format!(", but not the computed jump in new line {}", named[0]),
            _ => format!(
                ", but not the computed jumps in new lines {}",
                named.join(", ")
            ),
        }
    }

    fn is_computed_jump(&self, index: usize) -> bool {
        let is_jump =
            matches!(self.tokens[index].kind, Kind::Keyword(code) if JUMPS.contains(&code));
        is_jump
            && self.target(index).is_none()
            && self.next(index).is_some_and(|argument| {
                !matches!(argument.kind, Kind::Label(_)) || self.next(index + 1).is_some()
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn renumbered(text: &str) -> Result<(String, String), String> {
        let document = Document::with_files(text, |_| Ok(vec![0xC9]));
        let fix = document.renumber(10, 10)?;
        Ok((document.text.edited(&fix.edits), fix.title))
    }

    #[test]
    fn jumps_keep_their_lines() {
        let old = "#!binary 1 a.bin\n#!autorun 3\n0 REM\n2 GOSUB VAL \"4\"\n5 @a: IF RND THEN RUN 1E0\n3 GOTO @a\n6 GOTO 7\n# 5\n0006 GOTO 9999";
        assert!(renumbered(old).unwrap_err().starts_with("each line must"));
        let (text, title) = renumbered(&old.replace("6 GOTO 7", "4 GOTO 7")).unwrap();
        assert_eq!(
            text,
            "#!binary 10 a.bin\n#!autorun 30\n0 REM\n20 GOSUB VAL \"40\"\n50 @a: IF RND THEN RUN 10\n30 GOTO @a\n40 GOTO 70\n# 5\n60 GOTO 9999"
        );
        assert_eq!(title, "Renumber from 10 in steps of 10");
    }

    #[test]
    fn computed_jumps_are_named_and_left() {
        let (text, title) = renumbered("1 GOTO 2+RND\n2 RUN\n3 GOSUB VAL \"1+1\"").unwrap();
        assert_eq!(text, "10 GOTO 2+RND\n20 RUN\n30 GOSUB VAL \"1+1\"");
        assert!(
            title.ends_with("not the computed jumps in new lines 10, 30"),
            "{title}"
        );
    }

    #[test]
    fn what_cannot_be_renumbered_says_why() {
        let many: String = (1..=1000).map(|line| format!("{line} CLS\n")).collect();
        for (text, why) in [
            (&many[..], "from 10 in steps of 10, the lines do not fit"),
            ("@a: CLS\nGOTO 10", "each line must have a number"),
            ("#!as-written\n2 CLS\n1 CLS", "the lines are out of order"),
            ("1 GOTO (", "first mend line 1"),
        ] {
            assert!(renumbered(text).unwrap_err().starts_with(why), "{text}");
        }
    }
}
