//! No. 74, The Broken Chessboard.
//!
//! The colours forbid half the places where a piece would fit, so every way can be tried.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct BrokenChessboard {}

/// The pieces, row by row, in black and white.
const PIECES: &str = "wbw/b/w .wb/.b/bw .w/wbw/.w .w/.bw/bw bwbw/...b b/wb/.wb bwbwb \
                      bw/wb wb/bwb .b/bwbw wbw/.w/.b ..bw/wbw bw/.b/bw";
const NAMES: &str = "VZXFLWIOPYTNU";
const DUDENEYS: &str = "UUUWWPPPUXUYWWPPXXXYNWOOFXYYNNOOFFFYTNZZLFTTTNZVLLLLTZZVIIIIIVVV";

/// A piece's squares, and whether each is black.
type Piece = Vec<(Cell, bool)>;

impl Puzzle for BrokenChessboard {
    const TITLE: &str = "The Broken Chessboard";
    const NUMBER: Option<u32> = Some(74);

    fn solve(&self) -> Result<Report> {
        let (board, pieces) = (Board::square(8), PIECES.split(' ').map(read).collect_vec());
        let mut placings = Vec::new();
        for (name, piece) in NAMES.chars().zip(&pieces) {
            // A half turn keeps the board's colours, so the V need only point two ways of the four.
            let turns = Symmetry::turns().skip(if name == 'V' { 2 } else { 0 });
            for (turn, to) in iproduct!(turns, board.cells()) {
                let lay = |cell| turn.of(cell - piece[0].0) + to;
                let fits = |at: Cell, black| board.contains(at) && is_black(at) == black;
                if piece.iter().all(|&(cell, black)| fits(lay(cell), black)) {
                    placings.push((name, piece.iter().map(|it| lay(it.0)).sorted().collect_vec()));
                }
            }
        }
        let placings = placings.into_iter().unique();
        let covers = exact_covers(board.cells().map(Ok), placings, |(name, cells)| {
            cells.iter().copied().map(Ok).chain([Err(*name)]).collect_vec()
        });
        let spell = |cover: Vec<(char, Vec<Cell>)>| -> String {
            let name = |at| cover.iter().find(|it| it.1.contains(&at)).map(|it| it.0);
            board.cells().filter_map(name).collect()
        };
        let boards = covers.map(spell).sorted().rev().collect_vec();

        let mut broken = Figure::new("The thirteen pieces", 24.0);
        for (n, (name, piece)) in (0..).zip(NAMES.chars().zip(&pieces)) {
            broken.panel((n % 5 * 11 / 2, n / 5 * -4));
            draw(&mut broken, piece.iter().map(|&(at, black)| (at, black, name)).collect());
        }
        let mut mended = Figure::new("Every way to mend the board", 30.0);
        for (n, names) in (0..).zip(&boards) {
            let squares = board.cells().zip(names.chars()).map(|(at, it)| (at, is_black(at), it));
            draw(mended.panel((n % 2 * 9, n / 2 * -9)), squares.collect());
        }
        Ok(Report::by("exact cover")
            .answer("boards", boards.len())
            .worded("{boards} [ways|boards]")
            .fact("pieces", pieces.len())
            .found_again("filling the first gap, and backing up", "boards", by_filling(&pieces))
            .holds("Dudeney's board is the first", boards.first().is_some_and(|it| it == DUDENEYS))
            .holds("the V always fills a corner", boards.iter().all(|it| it.ends_with("VVV")))
            .figure("broken-chessboard", broken)
            .figure("mended-chessboards", mended))
    }
}

fn is_black(Cell(row, column): Cell) -> bool {
    (row + column) % 2 == 1
}

fn read(picture: &str) -> Piece {
    let marks = (1..).zip(picture.split('/')).flat_map(|(row, marks)| {
        (1..).zip(marks.chars()).map(move |(column, mark)| (Cell(row, column), mark))
    });
    marks.filter(|it| it.1 != '.').map(|(at, mark)| (at, mark == 'b')).collect()
}

/// It counts each board twice, once upside down. Squares are bits, and so are pieces.
fn by_filling(pieces: &[Piece]) -> u32 {
    fn fill(starts: &[Vec<(u64, u32)>], full: u64, used: u32) -> u32 {
        let Some(choices) = starts.get(full.trailing_ones() as usize) else { return 1 };
        let mut ways = 0;
        for &(squares, piece) in choices {
            if squares & full == 0 && piece & used == 0 {
                ways += fill(starts, full | squares, used | piece);
            }
        }
        ways
    }
    let mut starts = vec![Vec::new(); 64];
    for (n, mut piece) in pieces.iter().cloned().enumerate() {
        for _ in 0..4 {
            piece =
                piece.iter().map(|&(Cell(y, x), black)| (Cell(x, -y), black)).sorted().collect();
            let (first, black) = piece[0];
            for start in (0..64).filter(|at| (at / 8 % 2 != at % 2) == black) {
                let cells = piece.iter().map(|it| it.0 - first + Cell(start / 8, start % 8));
                let bit = |Cell(y, x)| (y < 8 && (0..8).contains(&x)).then(|| 1_u64 << (8 * y + x));
                let choice = cells.map(bit).sum::<Option<u64>>().map(|squares| (squares, 1 << n));
                let choices = &mut starts[start as usize];
                choices.extend(choice.filter(|it| !choices.contains(it)));
            }
        }
    }
    fill(&starts, 0, 0) / 2
}

fn draw(figure: &mut Figure, squares: Vec<(Cell, bool, char)>) {
    for name in NAMES.chars() {
        figure.regions([squares.iter().filter(|it| it.2 == name).map(|it| it.0)]);
    }
    for (at, black, name) in squares {
        if black {
            let (x, y) = at.xy();
            figure.rectangle((x - 0.32, y - 0.32), (x + 0.32, y + 0.32), Fill::Dark);
        }
        figure.note(at, name);
    }
}

puzzle!(BrokenChessboard);
