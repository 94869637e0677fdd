//! Tests that run the real commands on the sample book, with a file for each command or topic.

mod accept;
mod build_pdf;
mod build_web;
mod built_in;
mod check_and_run;
mod fences;
mod fix;
#[cfg(unix)]
mod interrupts;
mod move_and_remove;
mod new;
#[cfg(unix)]
mod review;
mod root_file;
mod safe_writes;
mod solutions_at_back;
mod sweep;
mod tables;
mod values;
