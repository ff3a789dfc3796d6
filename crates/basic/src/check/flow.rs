//! Where control can go from each line.

use super::statement::Statement;
use crate::keyword::*;

/// How a walk treats subroutines.
#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    Skip,
    Enter,
    /// For a walk that may start inside one.
    EnterAndReturn,
}

/// Which lines can follow the starting ones, or `None` if a computed jump could go anywhere.
pub fn reach(
    statements: &[Statement],
    starts: impl IntoIterator<Item = usize>,
    calls: Calls,
) -> Option<Vec<bool>> {
    let mut reached = vec![false; statements.len()];
    let mut pending: Vec<usize> = starts.into_iter().collect();
    let mut returns: Vec<usize> = (1..=statements.len())
        .filter(|&next| statements[next - 1].verb == Some(GOSUB))
        .collect();
    while let Some(index) = pending.pop() {
        if reached
            .get_mut(index)
            .is_none_or(|reached| std::mem::replace(reached, true))
        {
            continue;
        }
        let statement = &statements[index];
        match statement.verb {
            Some(GOSUB) if calls == Calls::Skip => {}
            Some(GOTO | GOSUB | RUN) => pending.push(statement.landing?),
            Some(RETURN) if calls == Calls::EnterAndReturn => pending.append(&mut returns),
            Some(CONT) => return None,
            _ => {}
        }
        if statement.is_conditional()
            || !matches!(statement.verb, Some(GOTO | RUN | RETURN | STOP | NEW))
        {
            pending.push(index + 1);
        }
    }
    Some(reached)
}
