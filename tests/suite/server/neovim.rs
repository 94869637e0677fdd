//! The server in a real, headless Neovim, set up by the manual's own lines.

use std::process::Command;

use crate::support::folder::{FARM, Folder, LEDGER, ROOT, SAMPLE};

#[test]
#[cfg(unix)]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_shows_a_slip_and_mends_it() {
    let (book, home) = (Folder::book(), Folder::empty());
    book.write(FARM, book.read(FARM).replace("Its fence", "😀 Its fence").replace('\n', "\r\n"));
    let (saved, manual) =
        (book.read(FARM), std::fs::read_to_string(format!("{ROOT}/docs/editors.md")).unwrap());
    home.write("init.lua", manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap());
    home.write("author.lua", include_str!("author.lua"));
    std::os::unix::fs::symlink(SAMPLE, home.path("verify")).unwrap();

    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(home.path("init.lua")).arg(FARM);
    neovim.arg("-S").arg(home.path("author.lua"));
    neovim.env("PATH", format!("{}:{}", home.path("").display(), std::env::var("PATH").unwrap()));
    neovim.envs(
        ["CONFIG", "DATA", "STATE", "CACHE"].map(|it| (format!("XDG_{it}_HOME"), home.path(it))),
    );
    book.run(&mut neovim).is(0, "all as expected");

    assert_eq!(book.read(FARM), saved.replace("long walk", "short walk"));
    assert!(book.read(LEDGER).contains("short walk"));
    book.verify("check").is(0, "Passed");
}
