//! Each command, run for real on the sample book.

mod accept_and_fix;
mod check_and_run;
mod fences;
#[cfg(unix)]
mod interrupts;
mod move_and_remove;
mod new;
mod safe_writes;
mod tables;
mod values;
