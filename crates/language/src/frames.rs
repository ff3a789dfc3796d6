//! JSON messages after a `Content-Length` header, as both of the editors' protocols send them.
//!
//! `lsp-server` would do this, but it trusts any length, and gives up at the first bad message.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

/// Four times the longest listing.
const LONGEST: u64 = 16 << 20;
const LENGTH: &str = "content-length:";

/// The next message, or why it cannot be read; either way another may follow. `None` when the input ends.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Value, String>>> {
    let (mut length, mut has_begun) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        // What is left of a bad message runs straight into the next header.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = Some(value.trim().parse::<u64>());
        } else if line.is_empty() && has_begun {
            break;
        } else if !line.is_empty() && !line.split_once(':').is_some_and(|(name, _)| is_name(name)) {
            return Ok(Some(Err("expected a Content-Length header".into())));
        }
        has_begun |= !line.is_empty();
    }
    let why = match length {
        Some(Ok(length @ ..=LONGEST)) => {
            let mut body = Vec::new();
            let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
            let parse = || {
                serde_json::from_slice(&body)
                    .map_err(|error| format!("the message is not JSON: {error}"))
            };
            return Ok(is_whole.then(parse));
        }
        Some(Ok(_)) => "the message is over the limit of 16 MB",
        Some(Err(_)) => "Content-Length is not a number of bytes",
        None => "the message has no Content-Length",
    };
    Ok(Some(Err(why.into())))
}

/// Sends a message at once.
pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_good_message_is_read_after_any_bad_one() {
        for (bad, why) in [
            ("Content-Length: 2\r\n\r\n{]", "not JSON"),
            ("Content-Length: 1\r\n\r\n{}", "not JSON"),
            ("Content-Length: x\r\n\r\n{}", "not a number"),
            ("Content-Length: 99999999999\r\n\r\n{}", "over the limit"),
            ("Content-Type: text\r\n\r\n{}", "has no Content-Length"),
            ("{\"id\":1}\n\n", "expected a Content-Length"),
        ] {
            let mut bytes = Vec::from(bad);
            write(&mut bytes, &"é".into()).unwrap();
            bytes.extend(b"content-length: 9\n\n{");
            let input = &mut &bytes[..];
            assert!(
                read(input).unwrap().unwrap().unwrap_err().contains(why),
                "{bad}"
            );
            assert_eq!(read(input).unwrap(), Some(Ok("é".into())));
            assert_eq!(read(input).unwrap(), None);
        }
    }
}
