//! Why a request has no result.

use lsp_server::ErrorCode;

pub(super) type Answer<T> = Result<T, Failure>;

pub(super) struct Failure {
    pub code: ErrorCode,
    pub message: String,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn invalid_params(message: impl ToString) -> Self {
        Self::new(ErrorCode::InvalidParams, message)
    }

    /// The request was well formed, but cannot be done.
    pub fn request_failed(message: impl ToString) -> Self {
        Self::new(ErrorCode::RequestFailed, message)
    }
}
