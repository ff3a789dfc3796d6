//! News and errors for the user, shown in the window and written to stderr.

use std::time::{Duration, Instant};

/// Time to notice a message; its length adds the time to read it.
const GLANCE: Duration = Duration::from_secs(2);
const PER_CHARACTER: Duration = Duration::from_millis(60);

#[derive(Clone, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

impl Message {
    pub fn news(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: false,
        }
    }
}

/// News fades; an error stays until it is dismissed.
#[derive(Default)]
pub struct Messages {
    news: Vec<(String, Instant)>,
    error: Option<String>,
}

impl Messages {
    /// Shows something that is of no interest later.
    pub fn flash(&mut self, text: impl Into<String>) {
        let text = text.into();
        let now = Instant::now();
        self.news
            .retain(|(old, until)| *until > now && *old != text);
        let until = now + GLANCE + PER_CHARACTER * text.len() as u32;
        self.news.push((text, until));
    }

    pub fn tell(&mut self, text: String) {
        eprintln!("note: {text}");
        self.flash(text);
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        eprintln!("error: {text}");
        self.error = Some(text);
    }

    pub fn report(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(news) => self.tell(news),
            Err(error) => self.fail(&error),
        }
    }

    /// Returns whether there was an error to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    pub fn current(&self) -> Vec<Message> {
        let now = Instant::now();
        let error = self.error.iter().map(|text| Message {
            text: text.clone(),
            is_error: true,
        });
        let news = self.news.iter().filter(|(_, until)| *until > now);
        error
            .chain(news.map(|(text, _)| Message::news(text)))
            .collect()
    }
}
