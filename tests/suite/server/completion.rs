//! Completion of markers, facts and value names.

use super::{bytes, editor};
use crate::support::folder::{FARM, Folder};

#[test]
fn markers_facts_and_values_are_completed_in_each_markup() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    let mut completed = |name: &str, line: &str| -> Vec<String> {
        let heading = match name {
            "a.tex" => "\\section{The Farmer's Field}\n\\textbf{Answer:} 2916\n",
            "a.typ" => "= The Farmer's Field\n*Answer:* 2916\n",
            _ => "## The Farmer's Field\n**Answer:** 2916\n",
        };
        editor.type_in(name, &format!("{heading}\n😀 {}\n", line.replace('‸', "")));
        let (list, text) = (editor.at("completion", name, line), editor.text(name));
        let each = list["items"].as_array().unwrap().iter().map(|item| {
            let (edit, mut text) = (&item["textEdit"], text.clone());
            text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
            text.split_once("😀 ").unwrap().1.trim_end_matches('\n').to_owned()
        });
        each.collect()
    };
    for (name, typed, offered) in [
        (FARM, "<!-- ver‸", "<!-- verify: pin "),
        (FARM, "<!-- verify: ‸ -->", "<!-- verify: not computed:  -->"),
        (FARM, "<!-- Verify: ex‸ -->", "<!-- Verify: excuse passage:  -->"),
        (FARM, "0.29<!-- verify: pin share of‸ -->", "0.29<!-- verify: pin share of a hectare -->"),
        (FARM, "<!-- verify: table ‸", "<!-- verify: table farm/field: sides -->"),
        (FARM, "6<!-- verify: pin ga‸>", "6<!-- verify: pin gates -->"),
        (FARM, "<!-- verify: puzzle ‸ -->", "<!-- verify: puzzle road/monk -->"),
        (FARM, "{{< meta mo‸ >}}", "{{< meta monkWays >}}"),
        ("a.tex", "54 % verify: pin ‸", "54 % verify: pin --side"),
        ("a.tex", "216\\verify{pin f‸}", "216\\verify{pin fence}"),
        ("a.tex", "So \\‸", "So \\farmFieldArea"),
        ("a.typ", "216 /* verify: pin ‸ */", "216 /* verify: pin fence */"),
        ("a.typ", "#dyer‸", "#dyerWays"),
    ] {
        let all = completed(name, typed);
        assert!(all.iter().any(|it| it == offered), "{typed}: {all:?}");
    }
    for (name, typed) in [
        (FARM, "Some words ‸"),
        (FARM, "<!-- a remark ‸"),
        (FARM, "<!-- verify: end --> ‸"),
        ("a.tex", "50\\% ‸"),
    ] {
        assert_eq!(completed(name, typed), super::NONE, "{typed}");
    }
}
