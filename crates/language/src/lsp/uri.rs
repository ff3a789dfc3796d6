//! The file that a URI names.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

/// For any scheme but `file`, it is a path that does not exist, with the right extension.
pub fn path(uri: &str) -> PathBuf {
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    let Some(rest) = decoded.strip_prefix("file:") else {
        return PathBuf::from(&*decoded);
    };
    let local = (rest
        .strip_prefix("//localhost/")
        .or(rest.strip_prefix("///")))
    .or(rest.strip_prefix('/').filter(|it| !it.starts_with('/')));
    match local {
        Some(path) if cfg!(windows) => path.into(),
        Some(path) => format!("/{path}").into(),
        // `//server/share`.
        None => rest.into(),
    }
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn each_way_to_write_a_file_gives_its_path() {
        for uri in [
            "file:///a%20b/%C3%A9.bas",
            "file://localhost/a b/é.bas",
            "file:/a%20b/é.bas",
        ] {
            assert_eq!(super::path(uri).to_str(), Some("/a b/é.bas"));
        }
    }
}
