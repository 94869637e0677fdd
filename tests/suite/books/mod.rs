//! Whole books: ours, a new one, and those that were released.

mod guide;
mod installed;
mod new_books;
mod our_book;
mod released;
