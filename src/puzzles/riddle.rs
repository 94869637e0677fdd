//! Registers riddles: puzzles that have no program, and that the book knows only from their text.

use super::{Book, Entry, Part, Phrase, Report, Solved};

pub struct Riddle {
    pub chapter: String,
    pub name: String,
    pub title: String,
    /// Why its answer is not computed.
    pub why: String,
}

impl Riddle {
    fn entry(self) -> Entry {
        let report = Report::by("no program")
            .not_computed("the answer", self.why)
            .no_second_method("there is no first");
        let file = format!("{}/{}.rs", self.chapter, self.name);
        let mut entry = Entry::new(&file, self.title.leak(), |_, _| Ok(Report::default()));
        entry.told = Some(Solved::new(&entry, Vec::new(), report, true));
        entry
    }
}

impl Book {
    /// Adds a riddle to its chapter, unless its name or its title is taken.
    pub(crate) fn add_riddle(&mut self, riddle: Riddle) {
        let chapter = self.chapters.iter_mut().find(|chapter| chapter.name == riddle.chapter);
        let is_other = |entry: &Entry| entry.name != riddle.name && entry.title != riddle.title;
        if let Some(chapter) = chapter
            && !riddle.name.is_empty()
            && chapter.entries.iter().all(is_other)
        {
            chapter.entries.push(riddle.entry());
        }
    }

    /// Gives each riddle the words of its Answer line, which `answer` finds by its id.
    pub(crate) fn answer_riddles(&mut self, answer: impl Fn(&str) -> Option<String>) {
        for entry in self.entries_mut() {
            let id = entry.id();
            if let Some(told) = &mut entry.told {
                told.wordings = Vec::from_iter(answer(&id).map(|it| Phrase(vec![Part::Text(it)])));
            }
        }
    }
}
