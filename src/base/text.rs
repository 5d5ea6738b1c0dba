//! Users' files as text.

/// The largest file that platlab reads.
pub const MOST_FILE_BYTES: usize = 16 << 20;

/// A user's file as text.
pub fn text_of(bytes: &[u8]) -> Result<&str, String> {
    text_or_advice(bytes, " from your editor, with the encoding UTF-8")
}

/// The same, with the advice that suits a file of this name.
pub fn text_of_file<'a>(name: &str, bytes: &'a [u8]) -> Result<&'a str, String> {
    let name = name.to_lowercase();
    if name.ends_with(".py") || name.ends_with(".toml") {
        return text_of(bytes);
    }
    text_or_advice(bytes, " as UTF-8 (in a spreadsheet: \"CSV UTF-8\")")
}

/// The mark at the start tells a spreadsheet that accents are UTF-8.
pub fn for_spreadsheet(csv: &str) -> String {
    format!("\u{feff}{csv}")
}

fn text_or_advice<'a>(bytes: &'a [u8], remedy: &str) -> Result<&'a str, String> {
    if bytes.len() > MOST_FILE_BYTES {
        return Err(format!(
            "This file is over the limit of {} MB. Is it the right file?",
            MOST_FILE_BYTES >> 20
        ));
    }
    let not_text = |at: usize| {
        let line = line_of(bytes, at);
        format!("Line {line} is not UTF-8 text. Save the file again{remedy}.")
    };
    let text = std::str::from_utf8(bytes).map_err(|error| not_text(error.valid_up_to()))?;
    match text.find('\0') {
        Some(at) => Err(not_text(at)),
        None => Ok(text.trim_start_matches('\u{feff}')),
    }
}

pub fn plain_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line, counting from 1, that holds a byte.
pub fn line_of(text: impl AsRef<[u8]>, offset: usize) -> usize {
    1 + text
        .as_ref()
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}
