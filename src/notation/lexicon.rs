//! The classes of words that bear on a sum. A few words that only one phrase needs stand beside it.

use std::sync::LazyLock;

use foldhash::HashMap;

/// In bytes.
const LONGEST: usize = 16;

macro_rules! lexicon {
    ($($(#[$about:meta])* $class:ident: $words:literal)*) => {
        /// A word may be in several classes. Its case does not matter.
        #[derive(Clone, Copy)]
        pub enum Class { $($(#[$about])* $class,)* }
        const LISTS: &[&str] = &[$($words),*];
    };
}

lexicon! {
    /// From nought to twenty, and then the tens, in order.
    Number: "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty \
        ninety"
    /// With a capital and a number, it is a reference.
    Part: "figure table section part equation exercise example theorem lemma corollary proposition \
        definition puzzle problem volume appendix"
    /// A thing that is known by its number.
    Numbered: "age ages aged page pages row rows line lines year years day days week weeks step \
        steps stage part question questions problem problems exercise exercises example chapter \
        chapters grade grades level levels round rounds item items option case method"
    Function: "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp lg log ln sqrt cbrt \
        det lim abs"
    /// It does arithmetic with the number before it.
    Suffix: "squared cubed factorial hundred"
    /// It does arithmetic with the number after it.
    Operator: "half twice thrice double times plus minus less"
    Share: "half halves third thirds quarter quarters fifth fifths tenth tenths square cube root \
        double cent"
    /// After a number, it names nothing that is counted.
    Operation: "plus minus times twice thrice double triple half halves third thirds fourths fifths \
        sixths eighths tenths hundredths divided multiplied over squared cubed root score gross \
        hundred hundreds thousand thousands tens million millions mod modulo remainder rem base \
        factorial choose sin cos tan log ln exp sqrt pi pm am bn negative"
    /// A claim in words may open with it.
    Opening: "a the both twice double thrice half two minus negative nought nothing divide dividing when"
    /// It leads from one statement to the next.
    Link: "and or so but then hence thus therefore since because if when where while is gives get \
        have that for"
    /// It starts another clause.
    Verb: "are was were be which give gets has had with as we rounded roughly approximately equals \
        makes"
    Preposition: "after before in on for to at from of by per than over left more fewer less total just"

    /// It says that something is false, but may be about the story: "she got three wrong".
    False: "false wrong untrue incorrect impossible erroneous mistaken mistake error fails"
    /// It can only be about a statement.
    Refuting: "absurd absurdity contradiction contradicts contradict contradicting contradictory \
        fallacy fallacious nonsense falsely wrongly mistakenly incorrectly erroneously"
    True: "true hold holds right correct possible case satisfy work valid"
    /// "Doesn't" is two words, of which the second is "t".
    Not: "not no never cannot t"
    /// A noun for a relation, or a word that brings one in.
    Statement: "that say says saying write writes wrote writing claim claims claimed conclude \
        concludes concluded think thinks believe statement statements equation equations \
        inequality result results sum conclusion"
    /// It may stand between a relation and what is said of it.
    Empty: "a an the this these which it is are was would be to of we get have gives giving leads \
        clearly obviously plainly certainly simply just also course does do doesn isn can longer \
        both common obvious following include"
    /// It opens a new clause.
    Joint: "and but so because since as for in when again"
    /// The author may not mean what follows to be true.
    Reporting: "if unless whether suppose supposing assume assuming pretend imagine would says said \
        claims claimed thinks thought believes believed either disprove"
    /// After a claim, it may limit it.
    Proviso: "if unless when whenever where only"

    Hedge: "about approximately roughly nearly around almost"
    /// A value is chosen, and not worked out.
    Adopting: "take takes took taking use uses used using assume assuming estimate estimated \
        estimates approximation"
    /// A value was found by working or measuring, and so is printed to only so many places.
    Derived: "compute computed calculate calculated estimate estimated measured"
    Remainder: "remainder rem r remaining remain remains left leftover spare"
    Nothing: "no none nothing without exactly evenly"
    /// The dots in a sum may stand for such numbers.
    Sequence: "prime primes fibonacci squares triangular"
    /// A length stands for another, or a day is a working one.
    Convention: "map maps plan scale model drawing diagram represents key work works worked working \
        school shift shifts business office"

    /// Numbers may be residues.
    OtherNumbers: "mod modulo modulus ring field binary ℤ 𝔽 gaussian residue residues"
    /// Letters may not stand for numbers.
    OtherLetters: "congruence group characteristic boolean xor nim permutation"
    /// A pair may be a gcd, a cycle or a point on a curve.
    OtherPairs: "gf gcd divisor divisors elliptic group boolean tropical permutation permutations \
        cycle cycles ideal ideals parity cipher projective homogeneous quaternion quaternions \
        hadamard elementwise entrywise"

    Giving: "let letting take taking set setting put putting choose choosing pick fix define defined \
        given suppose assume consider substitute substituting plugging using here"
    /// What it gives lasts only for its sentence.
    Supposing: "if when for with at where since"
    Therefore: "then so thus hence therefore"
    /// It brings in a result.
    Yielding: "get gets gives giving yields have obtain find"
    /// After it, the letters may stand for something else.
    Turning: "all any every each general generally arbitrary another other otherwise instead next \
        case exercise problem example question solve solving equation want need seek whether \
        unless would not until change changes changed increase increases decrease decreases double \
        doubles doubling replace replacing swap new after later again similarly but or such which \
        must should require requires"
    /// An equation is to be solved, and so is no identity.
    Solving: "solve solves solving solved solution solutions equation equations root roots satisfy \
        satisfies satisfied satisfying equating"
    Rewriting: "identity identically partial split splits splitting decompose decomposes \
        decomposing decomposition simplify simplifies simplifying combine combines combining \
        cancel cancels cancelling canceling telescopes telescoping"
    /// Rows do not follow from each other.
    Listing: "system systems simultaneous cases equations lines inconsistent respectively following \
        list match"

    /// Figures under this heading need not add up.
    NotAdded: "average avg mean median rate ratio per max min maximum minimum cumulative running sd \
        rank density index unique distinct"
    /// Columns with these headings carry into each other.
    Carried: "s d shillings pence oz lb cwt ft inches minutes seconds cents tens carry"
    /// A figure with this label is taken off, counted already, or multiplied.
    NoTerm: "less minus discount refund deduction deductions which whom qty quantity"
    Rough: "percent percentage share thousand thousands million millions billion billions rounded \
        rounding approx estimate estimated expected model predicted fitted"
}

/// Each word, with a bit for each class that it is in.
static CLASSES: LazyLock<HashMap<&[u8], u64>> = LazyLock::new(|| {
    let mut classes = HashMap::default();
    for (class, list) in LISTS.iter().enumerate() {
        list.split(' ').for_each(|word| *classes.entry(word.as_bytes()).or_default() |= 1 << class);
    }
    classes
});

impl Class {
    pub fn has(self, word: &str) -> bool {
        let mut buffer = [0; LONGEST];
        let Some(small) = buffer.get_mut(..word.len()) else { return false };
        small.copy_from_slice(word.as_bytes());
        small.make_ascii_lowercase();
        CLASSES.get(&*small).is_some_and(|classes| classes >> self as u32 & 1 == 1)
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        LISTS[self as usize].split(' ')
    }

    pub fn is_in(self, text: &str) -> bool {
        words(text).any(|word| self.has(word))
    }
}

/// The words and numbers of a text.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '%').filter(|word| !word.is_empty())
}

/// Whether a word is one of a few, which are parted by spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|byte| *byte == b' ')
        .any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}

pub fn has_any(text: &str, list: &str) -> bool {
    words(text).any(|word| is_among(word, list))
}

pub fn has_only(text: &str, list: &str) -> bool {
    words(text).all(|word| is_among(word, list))
}
