//! Whole books: ours, a new one, and those that were released; and the manual that leads to them.

#[cfg(unix)]
mod first_pages;
mod guide;
mod installed;
mod links;
mod new_books;
mod our_book;
mod page;
mod released;
