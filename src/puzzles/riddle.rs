//! A puzzle that has no program, and that the book knows only from its text.

use super::{Book, Entry, Part, Phrase, Report, Solved};

pub struct Riddle {
    pub chapter: String,
    /// The puzzle of that chapter which is printed before it, if any is.
    pub follows: Option<String>,
    pub name: String,
    pub number: Option<u32>,
    pub title: String,
    /// The words of its Answer line.
    pub answer: String,
    /// Why they are not computed.
    pub why: String,
}

impl Riddle {
    fn entry(self) -> Entry {
        let report = Report::by("no program")
            .not_computed("the answer", self.why)
            .no_second_method("there is no first");
        let file = format!("{}/{}.rs", self.chapter, self.name);
        let mut entry = Entry::new(&file, self.title.leak(), |_, _| Ok(Report::default()));
        entry.number = self.number;
        let words = Some(self.answer).filter(|answer| !answer.is_empty());
        let wordings = words.map(|words| Phrase(vec![Part::Text(words)])).into_iter().collect();
        entry.told = Some(Solved { wordings, ..Solved::new(&entry, Vec::new(), report, true) });
        entry
    }
}

impl Book {
    /// The book with these in their places. One whose name is taken is left out.
    pub(crate) fn with_riddles(&self, mut riddles: Vec<Riddle>) -> Self {
        let mut book = self.clone();
        // A question in front may have the marker as well as its solution at the back.
        riddles.sort_by_key(|riddle| riddle.answer.is_empty());
        for riddle in riddles.into_iter().filter(|riddle| !riddle.name.is_empty()) {
            let chapter = book.chapters.iter_mut().find(|chapter| chapter.name == riddle.chapter);
            let Some(entries) = chapter.map(|chapter| &mut chapter.entries) else { continue };
            if entries.iter().all(|entry| entry.name != riddle.name && entry.title != riddle.title)
            {
                let after = entries.iter().position(|it| Some(&it.name) == riddle.follows.as_ref());
                let next = after.map_or(0, |at| at + 1);
                let others = entries[next..].iter().take_while(|entry| entry.is_riddle()).count();
                entries.insert(next + others, riddle.entry());
            }
        }
        book
    }
}
