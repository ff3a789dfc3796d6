//! The bounds that a program sets for itself.

use std::collections::HashMap;

use super::constants;
use super::statement::{Name, Statement};
use crate::image::Image;
use crate::keyword::DIM;
use crate::sysvar::DF_SZ;

#[derive(Default)]
pub struct Limits {
    /// The sizes in each DIM of an array, unless it can get others.
    pub arrays: HashMap<Name, Vec<Vec<f64>>>,
    /// Whether PRINT may have been given the two rows of the lower screen.
    pub has_whole_screen: bool,
}

impl Limits {
    pub fn of(statements: &[Statement], image: &Image) -> Self {
        let mut limits = Self {
            has_whole_screen: image.word(DF_SZ).is_some_and(|word| (word as u8) < 2),
            ..Self::default()
        };
        let mut of_any_size: Vec<Name> = image.variables().iter().map(Name::from).collect();
        for statement in statements {
            let found = constants::read(&statement.tokens, &Self::default());
            limits.has_whole_screen |= found.resizes_screen;
            let dimensioned = (statement.subject.as_ref()).filter(|_| statement.verb == Some(DIM));
            match (dimensioned.or(statement.creates()).cloned(), found.sizes) {
                (Some(name), Some(sizes)) => limits.arrays.entry(name).or_default().push(sizes),
                (name, _) => of_any_size.extend(name),
            }
        }
        for name in of_any_size {
            limits.arrays.remove(&name);
        }
        limits
    }
}
