//! Follows `\input`, `\include` and the author's own packages, and finds the files of pictures.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Reader;
use super::input::Input;
use super::lexer::Lexer;
use super::token::{Kind, Token, spelling};
use crate::document::{Content, Fault, FileId, Span};

/// Files that come with TeX, and that authors include by name.
const SYSTEM_FILES: &str = "glyphtounicode epsf epsfig psfig xy xypic amssym amssym.def amstex \
    pictex prepictex postpictex colordvi pdfcolor eplain insbox binhex random tikz pstricks \
    ulem.sty miniltx supp-pdf cyracc.def kvmacros longdiv xlop ix-utf8enc.dfu";
const PICTURES: [&str; 6] = ["pdf", "png", "jpg", "jpeg", "eps", "svg"];
/// How far above the root to look, for a chapter that is checked without its book.
const MOST_FOLDERS_UP: usize = 3;

impl Reader<'_, '_> {
    /// Carries out a command, if it is one that reads another file or ends this one.
    pub(super) fn include(&mut self, command: &str, token: &Token) -> bool {
        if self.is_apart || self.is_foreign {
            return false;
        }
        match command {
            // Any other manuscript is checked whole, whatever its author is working on.
            "includeonly" if self.printer.page.source(FileId::ROOT).is_root_file() => {
                let names = self.word();
                self.only_included = Some(names.split(',').map(included_name).collect());
            }
            "input" | "include" | "subfile" | "subfileinclude" | "includestandalone" | "@input" => {
                self.input.discard("o");
                let name = self.file_name();
                let only = self.only_included.as_ref().filter(|_| command == "include");
                if only.is_some_and(|only| !only.contains(&included_name(&name))) {
                    self.counters.lose_count();
                    return true;
                }
                let (paths, span) = (self.tex_paths(&name), self.since(token));
                let is_system = SYSTEM_FILES.split(' ').contains(&name.trim_end_matches(".tex"));
                let may_be_absent =
                    is_system || command == "@input" || self.is_silent() && self.is_in_doubt();
                if may_be_absent && !self.printer.page.has_any(&paths) {
                    return true;
                }
                let breaks = command.ends_with("include").then(|| token.with(Kind::Par));
                self.input.pending.extend(breaks.clone());
                if self.enter_file(&paths, span, false) {
                    self.input.pending.extend(breaks);
                    if command.starts_with("subfile") {
                        self.input.base = Some(self.input.lexer.source.folder().to_owned());
                    }
                } else {
                    self.counters.lose_count();
                }
            }
            "import" | "inputfrom" | "includefrom" | "subimport" | "subinputfrom"
            | "subincludefrom" => {
                self.input.discard("s");
                let (folder, name) = (self.word(), self.word());
                let paths = self.tex_paths(&Path::new(&folder).join(&name).to_string_lossy());
                if self.enter_file(&paths, self.since(token), false) {
                    let path = &self.input.lexer.source.path;
                    let base = path.ancestors().nth(Path::new(&name).components().count());
                    self.input.base = base.map(Path::to_owned);
                } else {
                    self.counters.lose_count();
                }
            }
            "IfFileExists" | "InputIfFileExists" => {
                let name = self.word();
                let paths = self.tex_paths(&name);
                let exists = self.printer.page.has_any(&paths);
                self.choose(Some(exists), token);
                if exists && command.starts_with("Input") {
                    self.enter_file(&paths, self.since(token), false);
                }
            }
            "usepackage"
            | "RequirePackage"
            | "documentclass"
            | "LoadClass"
            | "LoadClassWithOptions"
            | "RequirePackageWithOptions" => {
                self.input.discard("o");
                let names = self.words();
                self.input.discard("o");
                let is_class = command.to_lowercase().contains("class");
                names.iter().filter(|_| is_class).for_each(|class| self.counters.load_class(class));
                self.packages(&names, if is_class { "cls" } else { "sty" }, token);
            }
            "endinput" if !self.is_in_doubt() => {
                let lexer = &mut self.input.lexer;
                let rest = lexer.source.text().get(token.span.range().end..).unwrap_or_default();
                lexer.stop_at(token.span.range().end + rest.find('\n').unwrap_or(rest.len()));
            }
            "endinput" => {}
            "graphicspath" => {
                let folders = self.input.argument();
                let folders = self.expanded(folders);
                self.picture_folders =
                    folders.split(|token| token.kind == Kind::Close).map(spelling).collect();
            }
            _ => return false,
        }
        true
    }

    fn file_name(&mut self) -> String {
        if self.input.comes_to(&Kind::Open) {
            return self.word().replace('"', "");
        }
        let mut name = Vec::new();
        self.input.skip_blanks();
        while self.input.peek().is_some_and(|next| matches!(next.kind, Kind::Char(_)))
            || name.is_empty() && self.input.peek().is_some_and(|next| next.name().is_some())
        {
            name.extend(self.input.next());
        }
        self.plain_text(name).replace('"', "")
    }

    /// Enters the first package, if it is the author's own, and leaves the others to follow it.
    fn packages(&mut self, names: &[String], extension: &str, token: &Token) {
        let span = self.since(token);
        for (index, name) in names.iter().enumerate() {
            let paths = self.paths(&[format!("{name}.{extension}")]);
            if self.packages.insert(format!("{name}.{extension}"))
                && self.printer.page.has_any(&paths)
            {
                let others = names[index + 1..].join(",");
                self.put_back_group(others.chars().map(|c| token.with(Kind::Char(c))).collect());
                self.input.pending.push(token.with(Kind::Command("usepackage".into())));
                self.enter_file(&paths, span, true);
                return;
            }
        }
    }

    fn tex_paths(&self, name: &str) -> Vec<PathBuf> {
        match Path::new(name).extension() {
            Some(extension) if extension == "tex" => self.paths(&[name.to_owned()]),
            Some(extension) if extension.to_string_lossy().chars().all(char::is_alphabetic) => {
                self.paths(&[name.to_owned(), format!("{name}.tex")])
            }
            _ => self.paths(&[format!("{name}.tex"), name.to_owned()]),
        }
    }

    fn paths(&self, names: &[String]) -> Vec<PathBuf> {
        let source = self.printer.page.source(FileId::ROOT);
        let root = source.folder();
        let near =
            self.input.base.as_deref().into_iter().chain([root, self.input.lexer.source.folder()]);
        let above = std::iter::successors(Some(root.to_owned()), |folder| Some(parent(folder)));
        let folders = near.map(Path::to_owned).chain(above.skip(1).take(MOST_FOLDERS_UP));
        folders.cartesian_product(names).map(|(folder, name)| folder.join(name)).unique().collect()
    }

    fn enter_file(&mut self, paths: &[PathBuf], span: Span, is_package: bool) -> bool {
        self.report_comments(span.end);
        self.printer.flush();
        // A macro that calls itself may come back to the same bad include again and again.
        if self.failed_include.as_ref().is_some_and(|(at, tried)| *at == span && tried == paths) {
            return false;
        }
        let Some(file) = self.printer.page.enter(paths, span) else {
            self.failed_include = Some((span, paths.to_vec()));
            return false;
        };
        let at_is_letter = is_package || self.input.lexer.at_is_letter;
        let lexer = Lexer::of_file(self.printer.page.source(file), file, at_is_letter);
        let (is_silent, base) = (is_package || self.is_silent(), self.input.base.clone());
        let outer =
            std::mem::replace(&mut self.input, Input { is_silent, base, ..Input::new(lexer) });
        self.outer_files.push(outer);
        true
    }

    /// Goes back to the file that included this one, if there is one.
    pub(super) fn leave_file(&mut self) -> bool {
        self.report_comments(u32::MAX);
        let Some(outer) = self.outer_files.pop() else { return false };
        self.printer.page.leave();
        self.input = outer;
        true
    }

    pub(super) fn picture(&mut self, token: &Token) {
        let name = self.word().replace('"', "");
        if token.is("includepdf") {
            let fault = Fault::NotFollowed { path: name, why: "a PDF is not read" };
            return self.fault(fault, self.since(token));
        }
        let extension = Path::new(&name).extension().map(|it| it.to_string_lossy().to_lowercase());
        let files = match extension {
            Some(extension) if PICTURES.contains(&&*extension) => vec![name.clone()],
            _ if token.is("includesvg") => vec![format!("{name}.svg"), name.clone()],
            _ => PICTURES.iter().map(|it| format!("{name}.{it}")).chain([name.clone()]).collect(),
        };
        let folders = std::iter::once("").chain(self.picture_folders.iter().map(String::as_str));
        let names =
            folders.cartesian_product(&files).map(|(folder, file)| Path::new(folder).join(file));
        let names = names.map(|name| name.to_string_lossy().into_owned()).collect_vec();
        let paths = if name.contains("://") { Vec::new() } else { self.paths(&names) };
        self.printer.inset(Content::Picture(paths), &name, self.since(token));
    }
}

fn parent(folder: &Path) -> PathBuf {
    match folder.file_name().and(folder.parent()) {
        Some(parent) => parent.to_owned(),
        None => folder.join(".."),
    }
}

fn included_name(typed: &str) -> String {
    typed.trim().trim_end_matches(".tex").to_owned()
}
