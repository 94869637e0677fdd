//! Random expressions, printed in every notation, whose values are worked out here in plain integers.

use proptest::prelude::*;

use crate::support::checking::{check, verdicts};
use crate::support::seeded;

/// How one notation writes each construct. `A` and `B` stand for the operands.
struct Notation {
    file: &'static str,
    sentence: &'static str,
    times: &'static [&'static str],
    fraction: &'static [&'static str],
    square: &'static [&'static str],
    root: &'static [&'static str],
    brackets: &'static [&'static str],
    /// Markup that changes how something looks, and does not group it.
    dress: &'static [&'static str],
    thousands: &'static [&'static str],
    /// Ways to write `A` with a function or in another base, where `D` is its double.
    functions: &'static [&'static str],
}

const PROSE: Notation = Notation {
    file: "a.txt",
    sentence: "We get A = B, as promised.",
    times: &["A × B", "A x B", "A * B", "A·B"],
    fraction: &[],
    square: &["A²", "A^2"],
    root: &["√(A)", "sqrt(A)"],
    brackets: &["(A)"],
    dress: &["A"],
    thousands: &["", ",", "\u{202f}"],
    functions: &["D sin 30°", "A tan(π/4)", "D cos(60°)", "A exp(0)"],
};
const LATEX: Notation = Notation {
    file: "a.tex",
    sentence: r"\newcommand{\mk}[1]{\underline{#1}} We get \[A = B.\]",
    times: &[r"A \times B", r"A\cdot B"],
    fraction: &[r"\frac{A}{B}", r"{A \over B}", r"\dfrac{A}{B}"],
    square: &["A^2", "A^{2}"],
    root: &[r"\sqrt{A}"],
    brackets: &["(A)", r"\left(A\right)", r"\bigl[A\bigr]"],
    dress: &["A", "{A}", r"\mathbf{A}", r"\textcolor{red}{A}", r"\boxed{A}"],
    thousands: &["", "{,}", r"\,"],
    functions: &[r"D\sin 30^\circ", r"D\cos^2\frac{\pi}{4}", r"A \exp(0)", r"D \cdot 0.1_2"],
};
const NOTATIONS: [Notation; 7] = [
    PROSE,
    Notation {
        file: "a.md",
        square: &["A²", "A^2^", "A<sup>2</sup>"],
        times: &["A × B", r"A \* B", "A &times; B"],
        dress: &["A", "<b>A</b>", "A<!-- 1 + -->"],
        ..PROSE
    },
    Notation { file: "a.md", sentence: "We get $A = B$, as promised.", ..LATEX },
    Notation { file: "a.md", sentence: "> We get\n> $$\n> A\n> = B\n> $$", ..LATEX },
    Notation { dress: &["A", "{A}", r"\mk{A}", r"\mathbf{A}"], ..LATEX },
    Notation {
        file: "a.tex",
        times: &[r"A $\times$ B", "A x B"],
        square: &["A$^2$", r"A\textsuperscript{2}"],
        dress: &["A", r"\emph{A}", "{A}"],
        ..PROSE
    },
    Notation {
        file: "a.typ",
        sentence: "We get $A = B$.",
        times: &["A times B", "A dot B"],
        fraction: &["(A)/(B)", "frac(A, B)"],
        square: &["A^2", "A^(2)"],
        root: &["sqrt(A)", "root(2, A)"],
        brackets: &["(A)", "lr((A))"],
        dress: &["A", "bold(A)"],
        thousands: &[""],
        functions: &["D sin(30 degree)", "A tan(pi/4)", "A exp(0)", "D dot (0.1)_2"],
    },
];

#[derive(Clone, Debug)]
enum Tree {
    Number(i128),
    /// The root of this number's square.
    Root(i128),
    /// This number, by way of a function.
    Function(i128),
    Negative(Box<Tree>),
    Square(Box<Tree>),
    /// One of `+ - × ÷ /`, where `/` is a fraction.
    Operation(char, Box<Tree>, Box<Tree>),
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![4 => (1..30_i128).prop_map(Tree::Number), 1 => (1000..3000_i128).prop_map(Tree::Number), 1 => (2..30_i128).prop_map(Tree::Root), 1 => (2..30_i128).prop_map(Tree::Function)];
    leaf.prop_recursive(4, 12, 2, |inner| {
        let sign = prop::sample::select(&['+', '-', '×', '÷', '/'][..]);
        prop_oneof![
            6 => (sign, inner.clone(), inner.clone()).prop_map(|(sign, a, b)| Tree::Operation(sign, a.into(), b.into())),
            1 => inner.clone().prop_map(|a| Tree::Negative(a.into())),
            1 => inner.prop_map(|a| Tree::Square(a.into())),
        ]
    })
}

/// The top and the bottom of a fraction, unless it divides by zero or grows too long.
fn value(tree: &Tree) -> Option<(i128, i128)> {
    let (top, bottom) = match tree {
        Tree::Number(n) | Tree::Root(n) | Tree::Function(n) => (*n, 1),
        Tree::Negative(a) => value(a).map(|(a, b)| (-a, b))?,
        Tree::Square(a) => value(a).map(|(a, b)| (a * a, b * b))?,
        Tree::Operation(sign, left, right) => match (sign, value(left)?, value(right)?) {
            ('+', (a, b), (c, d)) => (a * d + c * b, b * d),
            ('-', (a, b), (c, d)) => (a * d - c * b, b * d),
            ('×', (a, b), (c, d)) => (a * c, b * d),
            (_, (a, b), (c, d)) => (a * d * c.signum(), b * c.abs()),
        },
    };
    (bottom != 0 && top.abs().max(bottom) < 1 << 60).then_some((top, bottom))
}

struct Printer<'a> {
    notation: &'a Notation,
    dice: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Printer<'_> {
    fn fill(&mut self, forms: &[&str], a: &str, b: &str) -> String {
        forms[self.dice.next().unwrap() % forms.len()].replace('A', a).replace('B', b)
    }

    /// In brackets if it binds less tightly than `least`: 0 for a sum, 1 a product, 2 a power, 3 an atom.
    fn print(&mut self, tree: &Tree, least: u8) -> String {
        let Notation { times, fraction, square, root, brackets, dress, thousands, file, .. } =
            *self.notation;
        let (text, binding) = match tree {
            Tree::Number(n @ 1000..) => {
                (format!("{}{}{:03}", n / 1000, self.fill(thousands, "", ""), n % 1000), 3)
            }
            Tree::Number(n) => (n.to_string(), 3),
            Tree::Root(n) => (self.fill(root, &(n * n).to_string(), ""), 2),
            Tree::Function(n) => {
                let form = self.fill(self.notation.functions, &n.to_string(), "");
                (format!("({})", form.replace('D', &(2 * n).to_string())), 3)
            }
            Tree::Negative(a) => (format!("-{}", self.print(a, 2)), 0),
            Tree::Square(a) => {
                let base = self.print(a, 3);
                (self.fill(square, &base, ""), 2)
            }
            Tree::Operation('/', a, b) if !fraction.is_empty() => {
                let (a, b) = (self.print(a, 0), self.print(b, 0));
                (self.fill(fraction, &a, &b), 2)
            }
            Tree::Operation(sign @ ('+' | '-'), a, b) => {
                (format!("{} {sign} {}", self.print(a, 0), self.print(b, 1)), 0)
            }
            Tree::Operation(sign, a, b) => {
                let (a, b) = (self.print(a, 1), self.print(b, 2));
                let obelus = match (file, fraction.is_empty()) {
                    (_, true) => "A ÷ B",
                    ("a.typ", _) => "A div B",
                    _ => r"A \div B",
                };
                (
                    if *sign == '×' {
                        self.fill(times, &a, &b)
                    } else {
                        self.fill(&[obelus], &a, &b)
                    },
                    1,
                )
            }
        };
        let text = self.fill(dress, &text, "");
        if binding < least { self.fill(brackets, &text, "") } else { text }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_true_is_confirmed_and_what_is_false_is_wrong(tree in tree(), dice in prop::collection::vec(0..60_usize, 31), slip in 1..4_i128) {
        let (top, bottom) = value(&tree).ok_or(TestCaseError::reject("it has no value"))?;
        for notation in &NOTATIONS {
            let mut printer = Printer { notation, dice: dice.iter().cycle() };
            let side = printer.print(&tree, 0);
            for (top, expected) in [(top, "C"), (top + slip, "W")] {
                let text = printer.fill(&[notation.sentence], &side, &format!("{top}/{bottom}"));
                prop_assert_eq!(verdicts(&check(notation.file, &text, true)), expected, "{}", text);
            }
        }
    }
}
