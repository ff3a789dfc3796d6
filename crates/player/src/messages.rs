//! News and errors for the user.

use std::time::Duration;

/// Time to notice a message; its length adds the time to read it.
const GLANCE: Duration = Duration::from_secs(2);
const PER_CHARACTER: Duration = Duration::from_millis(60);
/// A damaged tape has a warning for each place. The log has them all.
const MOST_SHOWN: usize = 4;

/// A line for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// Plain text, which may hold names from a user's file.
    pub text: String,
    /// How much it matters.
    pub weight: Weight,
}

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    /// Something has happened.
    Note,
    /// Something is amiss in a file, which has opened all the same.
    Warning,
    /// It stays until it is dismissed.
    Error,
}

impl Message {
    pub(crate) fn news(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            weight: Weight::Note,
        }
    }
}

/// News fades; an error stays until it is dismissed.
#[derive(Default)]
pub struct Messages {
    /// Each with the time when it fades, from the first tick that shows it.
    news: Vec<(Message, Option<Duration>)>,
    error: Option<Message>,
    log: Vec<Message>,
}

impl Messages {
    /// Shows something that is of no interest later.
    pub fn flash(&mut self, text: impl Into<String>) {
        let news = Message::news(text);
        self.news.retain(|(old, _)| *old != news);
        self.news.push((news, None));
    }

    pub fn tell(&mut self, text: String) {
        self.log.push(Message::news(&text));
        self.flash(text);
    }

    pub fn warn(&mut self, text: String) {
        let weight = Weight::Warning;
        self.flash(&text);
        self.log.push(Message { text, weight });
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        let error = Message {
            text: format!("{error:#}"),
            weight: Weight::Error,
        };
        self.log.push(error.clone());
        self.error = Some(error);
    }

    /// Returns whether there was an error to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    /// Drops the news that has had its time.
    pub fn age(&mut self, now: Duration) {
        self.news.retain_mut(|(news, until)| {
            now < *until.get_or_insert(now + GLANCE + PER_CHARACTER * news.text.len() as u32)
        });
    }

    pub fn current(&self) -> Vec<Message> {
        let news = self.news.iter().map(|(news, _)| news).take(MOST_SHOWN);
        self.error.iter().chain(news).cloned().collect()
    }

    pub fn take_log(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.log)
    }
}
