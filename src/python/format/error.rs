//! Why a value cannot be formatted.

#[derive(Debug, PartialEq)]
pub enum FormatError {
    /// The message of CPython's `ValueError`.
    Value(String),
    /// A width or a precision past ten million.
    TooLarge,
}

pub fn invalid<T>(message: impl Into<String>) -> Result<T, FormatError> {
    Err(FormatError::Value(message.into()))
}
