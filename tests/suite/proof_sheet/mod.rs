//! What the proof sheet says, and how it looks.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod marks_in_a_browser;
mod notes;
mod typesetting;
