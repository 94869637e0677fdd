//! Makes the text that goes from the reports into a manuscript. It writes no files itself.
//!
//! `answers`, `exhibits` and `values` make the tables, grids and named values, which `sheet` and
//! `typeset` put into each markup. `fences` are their places within a chapter, and `generated`
//! lists the files of their own. `respell` spells the new numbers for `verify fix`.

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
