//! What the proof sheet says, and how it looks.

#[cfg(unix)]
mod browser;
mod notes;
mod typesetting;
