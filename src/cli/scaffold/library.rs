//! Writes a new book's dependency on this library. It is a git URL if one is known, since a path
//! works on only one machine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Value};

use crate::cli::checkout::Checkout;
use crate::cli::{files, terminal};

const NAME: &str = env!("CARGO_PKG_NAME");

/// The library's line in `Cargo.toml`, and its lock file if it is at hand.
pub fn dependency(given: Option<&str>) -> Result<(String, Option<String>)> {
    let here = Checkout::find().map(|checkout| checkout.root);
    let (folder, url) = match given.map(|given| (given, public_url(given))) {
        Some((_, Some(url))) => (None, Some(url)),
        Some((path, None)) => {
            ensure!(
                is_library(Path::new(path)),
                "{path} is not the `verify` library's folder, nor a URL such as https://… or file://…"
            );
            (Some(PathBuf::from(path)), None)
        }
        None => {
            let mut likely = here.clone().into_iter().chain([env!("CARGO_MANIFEST_DIR").into()]);
            let folder = likely.find(|root| is_library(root));
            let urls = [
                installed_from(),
                here.as_deref().and_then(used_by),
                folder.as_deref().and_then(remote),
            ];
            let mut urls = urls.iter().flatten().filter_map(|url| public_url(url));
            (folder, urls.find(|url| !url.starts_with("file:")))
        }
    };
    let lock = folder.as_ref().and_then(|folder| files::read(&folder.join("Cargo.lock")).ok());
    let line = match &url {
        Some(url) => format!("git = {}", Value::from(url)),
        None => {
            let folder = folder.context(
                "say where the `verify` library is, with --library PATH or --library URL",
            )?;
            format!("path = {}", Value::from(plain_path(&folder.canonicalize()?.to_string_lossy())))
        }
    };
    if url.is_none_or(|url| url.starts_with("file:")) {
        terminal::remark(
            "note: the book finds its library on this machine only, so its workflow will fail. To build it elsewhere, put `verify = { git = \"URL\" }` in its Cargo.toml.",
        );
    }
    Ok((line, lock))
}

fn toml(path: &Path) -> Option<DocumentMut> {
    files::read(path).ok()?.parse().ok()
}

fn is_library(root: &Path) -> bool {
    let is_named =
        |manifest: DocumentMut| Some(manifest.get("package")?.get("name")?.as_str()? == NAME);
    root.join("src/lib.rs").is_file()
        && toml(&root.join("Cargo.toml")).and_then(is_named) == Some(true)
}

/// `cargo install` lists each package above its programs' folder, as `NAME VERSION (git+URL#COMMIT)`.
fn installed_from() -> Option<String> {
    let list = toml(&std::env::current_exe().ok()?.parent()?.with_file_name(".crates.toml"))?;
    list.get("v1")?.as_table()?.iter().find_map(|(package, _)| {
        let (_, source) = package.strip_prefix(NAME)?.strip_prefix(' ')?.split_once("(git+")?;
        Some(source.trim_end_matches(')').to_owned())
    })
}

/// The URL from which another book has the library.
fn used_by(book: &Path) -> Option<String> {
    Some(
        toml(&book.join("Cargo.toml"))?
            .get("dependencies")?
            .get(NAME)?
            .get("git")?
            .as_str()?
            .to_owned(),
    )
}

fn remote(library: &Path) -> Option<String> {
    // A folder with no repository of its own would give that of whatever holds it.
    if !library.join(".git").exists() {
        return None;
    }
    let arguments = ["config", "--get", "remote.origin.url"];
    let output = Command::new("git").args(arguments).current_dir(library).output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}

/// A URL as Cargo takes it, with no password or token. SSH needs its user's name, which is no secret.
fn public_url(url: &str) -> Option<String> {
    let short = || {
        let (host, path) = url.split_once(':').filter(|(host, _)| host.contains('@'))?;
        Some(("ssh", format!("{host}/{}", path.trim_start_matches('/'))))
    };
    let (scheme, rest) =
        url.split_once("://").map(|(scheme, rest)| (scheme, rest.to_owned())).or_else(short)?;
    // A password may have any character but `@`, so all before the last of those goes.
    let (login, place) = rest.rsplit_once('@').filter(|_| scheme != "file").unwrap_or(("", &rest));
    let user = login.split(':').next().filter(|user| scheme == "ssh" && !user.is_empty());
    let user = user.map(|user| format!("{user}@")).unwrap_or_default();
    Some(format!("{scheme}://{user}{}", place.split(['?', '#']).next()?))
}

/// Windows gives a true path a prefix that Cargo cannot read.
fn plain_path(path: &str) -> String {
    path.replacen(r"\\?\UNC\", r"\\", 1).replacen(r"\\?\", "", 1)
}
