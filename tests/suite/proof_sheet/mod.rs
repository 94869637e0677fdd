//! Tests of the proof sheet. `notes` and `typesetting` read its HTML, and the other two open it in
//! a browser.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod marks_in_a_browser;
mod notes;
mod typesetting;
