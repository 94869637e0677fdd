//! Reads `\begin{…}` in text, for LaTeX's own environments, the author's, and those that are not
//! known.

use std::rc::Rc;

use super::commands::{self, Action};
use super::formula::Closer;
use super::lengths::is_length;
use super::macros::{Macro, Meaning, Parameter};
use super::scopes::Ending;
use super::token::{Kind, Name, Title, Token, option, spelling};
use super::{Reader, grids};
use crate::document::{Fault, Piece, Role, Span};

/// A longer argument is taken for a paragraph, rather than a title.
const LONGEST_TITLE: usize = 80;

#[derive(Clone, Copy)]
enum Layout {
    /// Changes only how its text looks.
    Inline,
    Block,
    Quotation,
    List,
    Table,
    Drawing,
    Listing,
    Unprinted,
    /// A box that may have a title among its options.
    Frame,
    Theorem,
}

/// Each name is followed by the arguments that it does not print, if it has any.
const TABLE: [(Layout, &str); 10] = [
    (
        Layout::Inline,
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge em bf it \
        bfseries itshape sloppypar subequations otherlanguage:m turn:m rotate:m sideways onlyenv:v \
        visibleenv:v uncoverenv:v alertenv:v",
    ),
    (
        Layout::Block,
        "center flushleft flushright centering raggedright figure:o table:o subfigure:oom \
        subtable:om wrapfigure:omom wraptable:omom sidewaysfigure:o sidewaystable:o marginfigure:o \
        minipage:ooom fullminipage:o varwidth:om multicols:m spacing:m singlespace onehalfspace \
        doublespace adjustwidth:mm adjustbox:m landscape titlepage samepage framed shaded Shaded \
        threeparttable tabbing columns:o column:om appendices textblock:mor Spacing:m \
        linenumbers:o tablenotes:o addmargin:om",
    ),
    (Layout::Quotation, "quote quotation verse displayquote:oo"),
    (
        Layout::List,
        "itemize:o enumerate:o description:o list:mm trivlist compactitem:o compactenum:o \
        inparaenum:o thebibliography:m questions parts subparts choices tasks:or",
    ),
    (
        Layout::Table,
        "tabular:om tabular*:mom tabularx:mom tabulary:mom longtable:om xltabular:omm \
        supertabular:m tblr:om longtblr:om NiceTabular:omo",
    ),
    (Layout::Drawing, "tikzpicture picture pspicture pgfpicture asy circuitikz forest tikzcd xy"),
    (Layout::Listing, "verbatim"),
    (Layout::Unprinted, "comment"),
    (Layout::Frame, "mdframed tcolorbox"),
    (Layout::Theorem, "proof abstract theorem lemma corollary proposition answer"),
];

fn find(name: &str) -> Option<(Layout, &'static str)> {
    let named = |name: &str| {
        TABLE.iter().find_map(|(layout, entries)| {
            let mut entries = entries.split(' ').map(|it| it.split_once(':').unwrap_or((it, "")));
            entries.find(|entry| entry.0 == name).map(|(_, arguments)| (*layout, arguments))
        })
    };
    named(name).or_else(|| named(name.strip_suffix('*')?))
}

pub fn is_known(name: &str) -> bool {
    grids::find(name).is_some()
        || find(name).is_some_and(|it| !matches!(it.0, Layout::Theorem | Layout::Frame))
}

/// For an environment that holds text even in a formula: whether it is a table, and its arguments.
pub fn of_text(name: &str) -> Option<(bool, &'static str)> {
    match find(name)? {
        (Layout::Table, arguments) => Some((true, arguments)),
        (Layout::Inline | Layout::Block | Layout::Quotation | Layout::List, arguments) => {
            Some((false, arguments))
        }
        _ => None,
    }
}

pub fn is_drawing(name: &str) -> bool {
    matches!(find(name), Some((Layout::Drawing, _)))
}

/// Whether an argument is a length or a list of options, rather than something to print.
pub fn is_setting(tokens: &[Token]) -> bool {
    let Some(equals) = tokens.iter().position(|token| token.kind == Kind::Char('=')) else {
        return is_length(tokens);
    };
    let is_key = |token: &Token| {
        token.is_blank()
            || matches!(token.kind, Kind::Char(c) if c.is_alphabetic() || "-,/*".contains(c))
    };
    equals > 1 && tokens[..equals].iter().all(is_key)
}

/// Whether an argument is only a length, a bare number or a label such as `fig:7`.
fn is_layout(tokens: &[Token]) -> bool {
    let text = spelling(tokens);
    let is_number = text.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_label = text.split_once(':').is_some_and(|(kind, name)| {
        kind.starts_with(char::is_lowercase) && !name.is_empty() && !text.contains([' ', '='])
    });
    let is_bare = tokens.iter().all(|token| token.character().is_some());
    is_length(tokens) || is_bare && (is_number || is_label)
}

fn is_answer(role: &Role) -> bool {
    matches!(role, Role::Opening(kind) if kind.eq_ignore_ascii_case("answer"))
}

fn is_short(tokens: &[Token]) -> bool {
    tokens.len() <= LONGEST_TITLE && tokens.iter().all(|token| token.kind != Kind::Par)
}

/// The title for the opening of one of the author's environments. One that makes a heading or a
/// formula of its own has no opening.
pub fn title(
    code: &Macro,
    arguments: Vec<Vec<Token>>,
    is_authors: impl Fn(&str) -> bool,
) -> Option<Rc<Title>> {
    let is_heading = |name: &str| matches!(commands::find(name), Some(it) if matches!(it.action, Action::Heading(_)));
    let letters: String =
        code.body.iter().map(|kind| if let Kind::Char(c) = kind { *c } else { ' ' }).collect();
    let is_display = |word: &str| grids::find(word).is_some_and(|grid| grid.is_display);
    let is_formula =
        code.body.contains(&Kind::Command("begin".into())) && letters.split(' ').any(is_display);
    if is_formula
        || code
            .body
            .iter()
            .any(|kind| matches!(kind, Kind::Command(name) if is_heading(name) || is_display(name) || &**name == "["))
    {
        return None;
    }
    // The environment prints its arguments too, and a sum must not be counted twice.
    let is_title = |tokens: &Vec<Token>| {
        let text = spelling(tokens);
        tokens.iter().any(|token| token.made_by.is_none())
            && is_short(tokens)
            && !is_layout(tokens)
            && !text.contains('=')
            && text.contains(char::is_alphabetic)
    };
    let candidates = code.parameters.iter().take_while(|it| **it != Parameter::Plain).count() + 1;
    let tokens = arguments.into_iter().take(candidates).find(is_title).unwrap_or_default();
    let is_layout =
        |name: &str| find(name).map_or(is_authors(name), |it| !matches!(it.0, Layout::Theorem));
    let is_box = code.body.contains(&Kind::Command("begin".into()))
        && letters.split(' ').any(|word| !word.is_empty() && is_layout(word));
    Some(Rc::new(Title { tokens, says_answer: letters.contains("Answer"), is_box }))
}

impl Reader<'_, '_> {
    pub(super) fn environment(&mut self, name: &Name, token: &Token) {
        let span = token.span;
        let (known, kind) = match self.macros.get(&format!("{{{name}}}")) {
            Some(Meaning::Environment(known)) => (find(known), name.clone()),
            Some(Meaning::Theorem(kind)) => (Some((Layout::Theorem, "")), kind.clone()),
            _ if &**name == "document" => return,
            _ if grids::find(name).is_some() => {
                return self.formula(Closer::End(name.clone()), span);
            }
            _ => (find(name), name.trim_end_matches('*').into()),
        };
        let Some((layout, arguments)) = known else {
            return self.callout(name, Role::Opening((*kind).into()), true, span);
        };
        let is_list = matches!(layout, Layout::List) && arguments == "o";
        let options = is_list.then(|| self.input.optional()).flatten().unwrap_or_default();
        self.input.discard(if is_list || matches!(layout, Layout::Table) { "" } else { arguments });
        let (piece, ending) = match layout {
            Layout::Inline => {
                self.open(Some(name.clone()), Ending::Nothing, span);
                return self.count_environment(name);
            }
            Layout::Block => (Piece::End, Ending::Block),
            Layout::Quotation => (Piece::Indent, Ending::Outdent),
            Layout::List => {
                self.start_list(name, &options);
                (Piece::Indent, Ending::List)
            }
            Layout::Table => return self.start_table(name, arguments, span),
            Layout::Frame => {
                // A frame that one of the author's environments makes is of that one's kind.
                let maker = token.made_by.as_ref().and_then(|_| self.innermost_environment());
                return self.callout(
                    name,
                    Role::Panel((*maker.unwrap_or(kind)).into()),
                    false,
                    span,
                );
            }
            Layout::Theorem => {
                return self.callout(name, Role::Opening((*kind).into()), false, span);
            }
            Layout::Drawing => {
                let mut code = Vec::new();
                self.skip_environment(name, span, |token| code.push(token));
                return self.drawing(name, &code, self.since(token));
            }
            Layout::Listing => {
                let inner = self.skip_environment(name, span, drop);
                let source = self.printer.page.source(inner.file);
                let code = source.text()[inner.range()].replace('\r', "");
                return self.listing(code.trim_matches('\n'), inner);
            }
            Layout::Unprinted => {
                self.skip_environment(name, span, drop);
                return;
            }
        };
        self.printer.block(piece, span);
        self.open(Some(name.clone()), ending, span);
        self.count_environment(name);
        if &**name == "tabbing" {
            // Here they are tabs, and no accents.
            for tab in ["=", "'", "`"] {
                self.macros.set(tab.into(), Meaning::Token(Kind::Builtin("quad".into())), false);
            }
        }
    }

    /// Passes all up to the end of an environment, and gives the span of what was in it.
    pub(super) fn skip_environment(
        &mut self,
        name: &Name,
        opener: Span,
        mut passed: impl FnMut(Token),
    ) -> Span {
        let (mut depth, mut inner) = (1, opener.at_end());
        while let Some(token) = self.input.next() {
            if token.is("begin") || token.is("end") {
                let other = spelling(&self.input.argument());
                // The author's own environment may be what opened this one.
                let opened_it = |name: &Name| **name == other && token.is("end");
                if let Some(outer) = self.innermost_environment().filter(opened_it)
                    && outer != *name
                    && self.macros.get(&format!("end{outer}")).is_some()
                {
                    self.close(Some(&outer), token.span);
                    return inner;
                }
                depth += i32::from(**name == other) * if token.is("end") { -1 } else { 1 };
            } else if let Some(Meaning::Macro(it)) = token.name().and_then(|it| self.macros.get(it))
            {
                let ends = it.body.first() == Some(&Kind::Command("end".into()));
                let letters = name.chars().map(Kind::Char);
                depth -=
                    i32::from(ends && it.body.iter().skip(2).take(name.len()).cloned().eq(letters));
            }
            if depth == 0 {
                return inner;
            }
            inner = inner.through(self.input.last);
            passed(token);
        }
        self.fault(Fault::Unclosed(format!("\\begin{{{name}}}")), opener);
        inner
    }

    /// A theorem, or an environment that is not known and so may have arguments in braces.
    fn callout(&mut self, name: &Name, role: Role, has_arguments: bool, span: Span) {
        let is_answer = is_answer(&role);
        if self.input.is_at(&Kind::Char('<')) {
            self.input.discard("v");
        }
        let is_given = self.input.is_at(&Kind::Char('[')) || self.input.is_at(&Kind::Space);
        let mut title = is_given.then(|| self.input.optional()).flatten().unwrap_or_default();
        if is_setting(&title) {
            let given = ["title", "frametitle", "name"].iter().find_map(|key| option(&title, key));
            title = given.unwrap_or_default().to_vec();
        } else if has_arguments && !is_answer && is_layout(&title) {
            title.clear();
        }
        while has_arguments && self.input.is_at(&Kind::Open) {
            let argument = self.input.argument();
            if !is_answer && is_layout(&argument) {
                continue;
            }
            if is_answer || !title.is_empty() || !is_short(&argument) {
                self.put_back_group(argument);
                break;
            }
            title = argument;
        }
        let has_more = has_arguments && self.input.is_at(&Kind::Open);
        self.open(Some(name.clone()), Ending::Outdent, span);
        let number = self.count_theorem(name);
        self.opening(role, title, true, number, span);
        self.is_argument_next = has_more;
    }

    pub(super) fn authors_environment(&mut self, name: &Name, title: Option<&Title>, span: Span) {
        let ending = if title.is_some() { Ending::Outdent } else { Ending::Nothing };
        self.open(Some(name.clone()), ending, span);
        if let Some(Title { tokens, says_answer, is_box }) = title {
            let kind = name.trim_end_matches('*');
            let is_panel = *is_box && !kind.eq_ignore_ascii_case("answer");
            let role = if is_panel { Role::Panel } else { Role::Opening };
            self.opening(role(kind.into()), tokens.clone(), !says_answer, None, span);
        }
    }

    fn opening(
        &mut self,
        role: Role,
        title: Vec<Token>,
        may_say_answer: bool,
        number: Option<String>,
        span: Span,
    ) {
        let says_answer = title.is_empty() && may_say_answer && is_answer(&role);
        self.printer.block(Piece::Start(role), span);
        self.printer.number(number, span);
        if says_answer {
            self.printer.text("Answer", span);
        }
        let kept = self.scopes.len();
        self.open(None, Ending::Nothing, span);
        self.printer.is_confined = true;
        self.apart(title, Self::text);
        self.close_all_but(kept, false, span);
        self.printer.block(Piece::Indent, span);
    }
}
