//! Reports in; tables, figure files and the proof sheet out.

mod answers;
mod fences;
mod generated;
mod markup;
mod proof;

pub use answers::answer_table;
pub use fences::stale_fences;
pub use generated::{GENERATED_FOLDERS, STAMP, generated_files};
pub use markup::TableFormat;
pub use proof::proof_sheet;
