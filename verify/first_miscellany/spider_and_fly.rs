//! No. 75, The Spider and the Fly.
//!
//! Roll the room over a table like a box, and the spider's best route prints a straight line.

use verify::prelude::*;

#[derive(Parser)]
pub struct SpiderAndFly {
    /// The room's length, width and height, in feet.
    #[arg(long, default_value = "30,12,12", value_delimiter = ',', within = 1..=1000)]
    room: Vec<i32>,
    /// Feet from the spider to the ceiling, and from the fly to the floor.
    #[arg(long, default_value_t = 1, within = 0..=1000)]
    offset: i32,
}

/// The least and greatest corners of a face that lies on the table.
type Face = [[i32; 2]; 2];
/// The square of a route's length, the faces that it crosses, and where it ends; all in half feet.
type Route = (i32, Vec<Face>, [i32; 2]);

const ROUNDED: &str = "square of the length, rounded down";
const CRAWL: &str = "the best crawl between marks an inch apart, its square rounded down";

impl Puzzle for SpiderAndFly {
    const TITLE: &str = "The Spider and the Fly";
    const NUMBER: Option<u32> = Some(75);
    const KNOWN: &[Known] = &[
        Known::answer("--offset 6", "42"),
        Known::fact("--room 4,2,3 --offset 0", "square of the length", "41"),
        Known::refusal("--offset 13", "height"),
    ];

    fn solve(&self) -> Result<Report> {
        let (room, offset) = (exactly("--room", &self.room)?, self.offset);
        let [length, width, height] = room;
        ensure!(offset <= height, "the offset must be at most the height, {height}");
        let found = routes(room, offset);
        let (square, faces, fly) = found.first().context("there is no route")?;
        let feet = |square: i32| Real::root(square as u64) / 2;
        let others = found.iter().map(|it| it.0).dedup().skip(1).take(3);
        let exercise = (2..=height.min(6)).filter_map(|at| Some(routes(room, at).first()?.0));

        let scale = 280.0 / f64::from(length + width + height);
        let mut flat = Figure::new("The room unfolded, and the spider's route", scale);
        for [[x0, y0], [x1, y1]] in faces {
            flat.rectangle((*x0, *y0), (*x1, *y1), Fill::Pale);
        }
        let end = (fly[0], fly[1]);
        flat.line([(0, 0), end], Pen::Bold).line([(0, 0), (end.0, 0), end], Pen::Dashed);
        flat.dot((0, 0), Fill::Black).beside((0, 0), Side::Left, "spider");
        flat.dot(end, Fill::White).beside(end, Side::Right, "fly");

        // An even width makes the square whole; in a larger room the marks might err by too much.
        let is_feasible = width % 2 == 0 && length + width + height <= 54;
        Ok(Report::by("unfolding every chain of faces")
            .answer("feet", feet(*square))
            .worded("{feet} [feet/foot]")
            .fact("square of the length", ratio(*square, 4))
            .fact("faces crossed", faces.len())
            .fact("sides of the triangle", fly.map(|half_feet| ratio(half_feet, 2)))
            .fact("feet by way of the floor", length + height)
            .fact(
                "feet by the next best routes",
                others.map(|it| decimal(feet(it), 3)).collect_vec(),
            )
            .fact(
                "squared lengths at offsets 2 to 6",
                exercise.map(|it| ratio(it, 4)).collect_vec(),
            )
            .fact(ROUNDED, square / 4)
            .found_again_if(is_feasible, CRAWL, ROUNDED, || by_crawling(room, offset))
            .no_second_method("the crawl between marks is rounded, so only unfolding is exact")
            .figure("spider-and-fly", flat))
    }
}

/// Every straight route, shortest first. The spider is at the origin, and heads up or down.
fn routes(room: [i32; 3], offset: i32) -> Vec<Route> {
    let ([length, width, height], mut found) = (room.map(|feet| 2 * feet), Vec::new());
    for ahead in [2 * offset, height - 2 * offset] {
        let wall = [[ahead - height, -width / 2], [ahead, width / 2]];
        roll(vec![wall], length, [2 * ahead - height, 0, length], &mut found);
    }
    found.sort_by_key(|(square, faces, _)| (*square, faces.len()));
    found
}

/// The room stands `tall` on the last of the faces, and may tip over either of its far edges.
fn roll(faces: Vec<Face>, tall: i32, fly: [i32; 3], found: &mut Vec<Route>) {
    let ([x, y, z], [near, far]) = (fly, faces[faces.len() - 1]);
    let is_crossed = |[near, far]: &Face| x * near[1] <= y * far[0] && x * far[1] >= y * near[0];
    if z == 0 && x >= 0 && y >= 0 && faces.iter().all(is_crossed) {
        found.push((x * x + y * y, faces.clone(), [x, y]));
    }
    for way in (0..2).filter(|_| faces.len() < 6) {
        let (mut next, mut moved) = ([near, far], fly);
        (next[0][way], next[1][way]) = (far[way], far[way] + tall);
        (moved[way], moved[2]) = (far[way] + z, far[way] - fly[way]);
        roll([&faces[..], &[next]].concat(), far[way] - near[way], moved, found);
    }
}

/// Dijkstra's search among marks on the room's edges, with nothing unfolded. Steps are rounded up,
/// so it errs a little on the long side. It returns the whole part of the square, in feet.
fn by_crawling(room: [i32; 3], offset: i32) -> u64 {
    const FINE: i64 = 1 << 16;
    let (size, offset) = (room.map(|feet| 12 * i64::from(feet)), 12 * i64::from(offset));
    let (spider, fly) = ([0, size[1] / 2, size[2] - offset], [size[0], size[1] / 2, offset]);
    let mut marks = vec![spider, fly];
    for (axis, a, b) in iproduct!(0..3, 0..2, 0..2) {
        let mut mark = [0; 3];
        for (other, end) in [((axis + 1) % 3, a), ((axis + 2) % 3, b)] {
            mark[other] = end * size[other];
        }
        for inch in 0..=size[axis] {
            mark[axis] = inch;
            marks.push(mark);
        }
    }
    let faces = |at: [i64; 3]| -> u8 {
        (0..6)
            .filter(|face| at[face / 2] == size[face / 2] * (*face as i64 % 2))
            .map(|f| 1 << f)
            .sum()
    };
    let mut open = marks.into_iter().map(|at| (1_i64 << 30, at, faces(at))).collect_vec();
    let mut nearest = (0, spider, faces(spider));
    while nearest.1 != fly {
        let ((gone, [a, b, c], on), mut best) = (nearest, (i64::MAX, 0));
        for (n, (far, [x, y, z], faces)) in open.iter_mut().enumerate() {
            if on & *faces != 0 {
                let step = ((a - *x).pow(2) + (b - *y).pow(2) + (c - *z).pow(2)) * FINE * FINE;
                if step < (*far - gone).pow(2) {
                    *far = (*far).min(gone + step.isqrt() + 1);
                }
            }
            if *far < best.0 {
                best = (*far, n);
            }
        }
        nearest = open.swap_remove(best.1);
    }
    (nearest.0.pow(2) / (12 * FINE).pow(2)) as u64
}

puzzle!(SpiderAndFly);
