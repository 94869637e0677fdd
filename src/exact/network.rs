//! Places joined by links, and the walks that use every link exactly once.

/// Places, numbered from 0, joined by links. Links may repeat, or lead back to the same place.
#[derive(Clone, Debug)]
pub struct Network {
    links: Vec<(usize, usize)>,
}

impl Network {
    /// The network with these links.
    pub fn new(links: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { links: links.into_iter().collect() }
    }

    /// How many ends of links meet at a place.
    pub fn degree(&self, place: usize) -> usize {
        self.links.iter().flat_map(|&(a, b)| [a, b]).filter(|&end| end == place).count()
    }

    /// The places where an odd number of ends meet. By Euler's rule, a connected network can be
    /// walked if there are none, or from one to the other if there are two.
    pub fn odd_places(&self) -> Vec<usize> {
        let last = self.links.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0);
        (0..=last).filter(|&place| self.degree(place) % 2 == 1).collect()
    }

    /// Every walk from `start` over each link once, by exhaustive search, so for small networks.
    ///
    /// A walk is a list of steps: the link taken, and the place reached.
    pub fn walks_from(&self, start: usize) -> Vec<Vec<(usize, usize)>> {
        let mut walks = Vec::new();
        self.extend(start, &mut Vec::new(), &mut walks);
        walks
    }

    fn extend(
        &self,
        here: usize,
        walk: &mut Vec<(usize, usize)>,
        walks: &mut Vec<Vec<(usize, usize)>>,
    ) {
        if walk.len() == self.links.len() {
            walks.push(walk.clone());
        }
        for (link, &(a, b)) in self.links.iter().enumerate() {
            if (a == here || b == here) && walk.iter().all(|&(used, _)| used != link) {
                let there = if a == here { b } else { a };
                walk.push((link, there));
                self.extend(there, walk, walks);
                walk.pop();
            }
        }
    }
}
