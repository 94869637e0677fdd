//! Embeds a manuscript's pictures in the page, or says why one is not shown.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use xmlparser::{EntityDefinition, Token, Tokenizer};

use super::Article;
use crate::check::Review;
use crate::document::{Content, Document, Inset};

const MOST_MEBIBYTES: usize = 256;
/// What every browser can show, besides SVG.
const KINDS: [&str; 6] =
    ["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "image/bmp"];
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Gives the bytes of a file, or nothing if there is no such file.
pub trait Load: Fn(&Path) -> Option<anyhow::Result<Vec<u8>>> {}

impl<F: Fn(&Path) -> Option<anyhow::Result<Vec<u8>>>> Load for F {}

pub struct Pictures {
    /// Each picture, by its manuscript and its position there.
    uses: BTreeMap<(usize, usize), Picture>,
    /// No two are alike.
    files: Vec<File>,
}

struct File {
    /// A `data:` address.
    address: String,
    uses: usize,
}

/// What is shown, or why nothing is.
type Picture = Result<Shown, String>;

struct Shown {
    file: usize,
    /// The file, if it is not the one that the typesetter will use.
    substitute: Option<PathBuf>,
}

/// A file's place among those on the sheet, or why it cannot have one.
type Embedded = Result<usize, String>;

impl Pictures {
    pub fn find(review: &Review, load: impl Load) -> Self {
        let mut pictures = Self { uses: BTreeMap::new(), files: Vec::new() };
        let mut known: HashMap<PathBuf, Option<Embedded>> = HashMap::new();
        for article in Article::all(review) {
            for inset in &article.document.insets {
                let Content::Picture(paths) = &inset.content else { continue };
                let mut embed = |path: &Path| {
                    let read = || load(path).map(|bytes| pictures.add(address(path, bytes)?));
                    known.entry(path.to_owned()).or_insert_with(read).clone()
                };
                let picture = choose(paths, &mut embed)
                    .unwrap_or_else(|| Err(why_no_file(article.document, inset).into()));
                if let Ok(shown) = &picture {
                    pictures.files[shown.file].uses += 1;
                }
                pictures.uses.insert((article.index, inset.range.start), picture);
            }
        }
        pictures
    }

    fn add(&mut self, address: String) -> Embedded {
        if let Some(same) = self.files.iter().position(|file| file.address == address) {
            return Ok(same);
        }
        let taken: usize = self.files.iter().map(|file| file.address.len()).sum();
        if taken + address.len() > MOST_MEBIBYTES << 20 {
            return Err(format!("the pictures on one sheet are limited to {MOST_MEBIBYTES} MiB"));
        }
        self.files.push(File { address, uses: 0 });
        Ok(self.files.len() - 1)
    }

    /// The rules that hold the pictures that are used more than once. Unlike a background, `content`
    /// has the picture's own size and is printed.
    pub fn style(&self) -> PreEscaped<String> {
        let shared = self.files.iter().enumerate().filter(|(_, file)| file.uses > 1);
        let rule = |(index, file): (usize, &File)| {
            format!(".shared-{index} {{ content: url({}); }}\n", file.address)
        };
        PreEscaped(shared.map(rule).collect())
    }

    /// A picture where it stands in the text.
    pub fn set(&self, article: Article, inset: &Inset) -> Markup {
        let name = &article.document.text[inset.range.clone()];
        html! {
            span.figure id=(article.id_of("picture", inset.range.start)) {
                @match &self.uses[&(article.index, inset.range.start)] {
                    Ok(Shown { file, substitute }) => {
                        @match &self.files[*file] {
                            File { address, uses: 1 } => { img src=(address) alt=(name); }
                            _ => { span class={ "shared-" (file) } role="img" aria-label=(name) {} }
                        }
                        @if let Some(path) = substitute {
                            small { (path.display()) " is shown for " (name) }
                        }
                    }
                    Err(why) => small { "Picture not shown: " code { (name) } " (" (why) ")" },
                }
            }
        }
    }

    /// Each picture that is shown, as it is embedded.
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        self.uses.values().flatten().map(|shown| &*self.files[shown.file].address)
    }

    /// A line for each picture that is not shown, with a link to its first use.
    pub fn not_shown(&self, review: &Review) -> Vec<Markup> {
        let articles = Article::all(review).collect_vec();
        let missing = self.uses.iter().filter_map(|(&(index, at), picture)| {
            let (why, article) = (picture.as_ref().err()?, articles[index]);
            let name = &article.document.text[article.document.inset_at(at)?.range.clone()];
            Some((name, why, article.id_of("picture", at)))
        });
        let line = |(name, why, id)| html! { li { a href={ "#" (id) } { (name) } ": " (why) } };
        missing.unique_by(|&(name, why, _)| (name, why)).map(line).collect()
    }
}

/// The typesetter takes the first of the paths that is there. If that is a PDF, or is yet to be
/// made, a browser can only show another form of it.
fn choose(paths: &[PathBuf], embed: &mut impl FnMut(&Path) -> Option<Embedded>) -> Option<Picture> {
    let first = paths.first()?;
    let (named, file) = paths
        .iter()
        .find_map(|path| Some((path, embed(path)?)))
        .unwrap_or_else(|| (first, Err("there is no such file".into())));
    let is_for_print = ["pdf", "eps"]
        .iter()
        .any(|known| named.extension().is_some_and(|end| end.eq_ignore_ascii_case(known)));
    Some(file.map(|file| Shown { file, substitute: None }).or_else(|why| {
        let others = ["svg", "png", "jpg"].map(|extension| named.with_extension(extension));
        let shown =
            |path: PathBuf| Some(Shown { file: embed(&path)?.ok()?, substitute: Some(path) });
        others.into_iter().filter(|_| is_for_print).find_map(shown).ok_or(why)
    }))
}

fn why_no_file(document: &Document, picture: &Inset) -> &'static str {
    let address = &document.text[picture.range.clone()];
    match () {
        () if address.contains("://") || address.starts_with("//") => "it is on the web",
        () if document.source(picture.span.file).is_from_pandoc() => {
            "it is packed into the document"
        }
        () => "it is given by code, and not by the name of a file",
    }
}

/// A file is judged by what it holds and not by its name, so that nothing else is given away with the sheet.
fn address(path: &Path, bytes: anyhow::Result<Vec<u8>>) -> Result<String, String> {
    let bytes = bytes.map_err(|error| format!("{error:#}"))?;
    let kind = media_type(&bytes).map_err(|why| format!("{} {why}", path.display()))?;
    Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

/// The type of a picture that a browser can show, or else what is to be said after its name.
fn media_type(bytes: &[u8]) -> Result<&'static str, String> {
    let is_picture = |kind: &infer::Type| {
        kind.matcher_type() == infer::MatcherType::Image
            || ["pdf", "ps"].contains(&kind.extension())
    };
    match infer::get(bytes).filter(is_picture) {
        Some(kind) if KINDS.contains(&kind.mime_type()) => Ok(kind.mime_type()),
        Some(kind) => Err(format!(
            "is in the {} format, which not every browser can show",
            kind.extension().to_uppercase()
        )),
        None => match svg_namespace(&String::from_utf8_lossy(bytes)) {
            Some(SVG_NAMESPACE) => Ok("image/svg+xml"),
            Some(_) => Err(format!("lacks xmlns=\"{SVG_NAMESPACE}\", so no browser draws it")),
            None => Err("is not a picture of any known kind".into()),
        },
    }
}

/// The namespace of a text's root element, which may be empty, if that element is an `svg`.
fn svg_namespace(text: &str) -> Option<&str> {
    let (mut tokens, mut entities) = (Tokenizer::from(text).map_while(Result::ok), HashMap::new());
    let root_prefix = loop {
        match tokens.next()? {
            Token::EntityDeclaration {
                name,
                definition: EntityDefinition::EntityValue(value),
                ..
            } => {
                entities.insert(format!("&{name};"), value.as_str());
            }
            Token::ElementStart { prefix, local, .. } => {
                break (local == "svg").then_some(prefix)?;
            }
            _ => {}
        }
    };
    let wanted = match root_prefix.as_str() {
        "" => ["", "xmlns"],
        prefix => ["xmlns", prefix],
    };
    let mut attributes = tokens.map_while(|token| match token {
        Token::Attribute { prefix, local, value, .. } => {
            Some(([prefix.as_str(), local.as_str()], value.as_str()))
        }
        _ => None,
    });
    let namespace = attributes.find(|(name, _)| *name == wanted).map_or("", |(_, value)| value);
    // Illustrator gives it by an entity.
    Some(entities.get(namespace).copied().unwrap_or(namespace))
}
