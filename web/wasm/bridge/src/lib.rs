//! Internal to zx81, with no stable API: calls between a wasm module and the script that loaded it.
//!
//! A module's functions take and give nothing: all goes through [`ask`]. `web/src/wasm.ts` is the other side.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Calls the script's function `name`. Gives the bytes that it returns, if any.
#[expect(unsafe_code, reason = "wasm has no other way to reach its host")]
pub fn ask(name: &str, argument: impl Serialize, bytes: &[u8]) -> Option<Vec<u8>> {
    #[link(wasm_import_module = "script")]
    unsafe extern "C" {
        /// Gives the length of the answer, or -1 for none.
        fn call(json: *const u8, json_length: usize, bytes: *const u8, length: usize) -> isize;
        fn copy_answer(to: *mut u8);
    }

    let json = serde_json::to_vec(&(name, argument)).ok()?;
    // SAFETY: the script reads only these two slices, and only during the call.
    let length = unsafe { call(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) };
    let mut answer = vec![0; usize::try_from(length).ok()?];
    // SAFETY: the script writes as many bytes as it has just announced.
    unsafe { copy_answer(answer.as_mut_ptr()) };
    Some(answer)
}

/// As [`ask`], for an answer in JSON.
pub fn ask_for<T: DeserializeOwned>(name: &str, argument: impl Serialize) -> Result<T> {
    let answer = ask(name, argument, &[]).unwrap_or_default();
    Ok(serde_json::from_slice(&answer)?)
}

/// The first `most` bytes of one of the script's files.
pub fn read(path: &std::path::Path, most: usize) -> std::io::Result<Vec<u8>> {
    let missing = || std::io::Error::new(std::io::ErrorKind::NotFound, "no such file");
    let mut bytes = ask("read", path, &[]).ok_or_else(missing)?;
    bytes.truncate(most);
    Ok(bytes)
}

/// What a request gives.
#[derive(Default)]
pub struct Reply {
    /// Its result.
    pub value: Value,
    /// A file, which would be slow as JSON.
    pub bytes: Vec<u8>,
}

impl Reply {
    /// A reply with no file.
    pub fn json(value: impl Serialize) -> Result<Self> {
        let (value, bytes) = (serde_json::to_value(value)?, Vec::new());
        Ok(Self { value, bytes })
    }

    /// A reply that is only a file.
    pub fn file(bytes: Vec<u8>) -> Self {
        let value = Value::Null;
        Self { value, bytes }
    }
}

/// Fetches the script's request, and hands back the reply or the error.
pub fn serve<R: DeserializeOwned>(handle: impl FnOnce(R) -> Result<Reply>) {
    std::panic::set_hook(Box::new(|panic| drop(ask("fail", panic.to_string(), &[]))));
    match ask_for("request", ()).and_then(handle) {
        Ok(reply) => ask("reply", reply.value, &reply.bytes),
        Err(error) => ask("fail", format!("{error:#}"), &[]),
    };
}
