//! Reports in; tables, figure files and new values for the author's prose out.

mod answers;
mod exhibits;
mod fences;
mod generated;
mod respell;
mod sheet;
mod table_format;
mod typeset;
mod values;

pub use answers::{Column, answer_table};
pub use fences::{answered_by, fence_problems, misprints, stale_fences};
pub use generated::{GENERATED_FOLDERS, drawn_figure, figure_name, generated_files};
pub use respell::Speller;
pub use sheet::plain_form;
pub use table_format::TableFormat;
pub use values::ValuesFormat;
