//! The tables of commands that print one character, word or name, such as `\times`, and of accents.

use std::sync::LazyLock;

use foldhash::HashMap;

/// Each name, and then what it prints.
const SIGNS: &str = "\
    alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι \
    kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π uppi π varpi ϖ rho ρ varrho ϱ sigma σ \
    varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ \
    Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω varGamma Γ varDelta Δ varPhi Φ varOmega Ω \
    aleph ℵ beth ℶ hbar ℏ ell ℓ wp ℘ Re ℜ Im ℑ imath ı jmath ȷ partial ∂ nabla ∇ infty ∞ \
    times × cdot ⋅ cdotp ⋅ centerdot ⋅ div ÷ pm ± mp ∓ ast ∗ star ⋆ circ ∘ bullet ∙ oplus ⊕ \
    ominus ⊖ otimes ⊗ oslash ⊘ odot ⊙ cap ∩ cup ∪ uplus ⊎ sqcap ⊓ sqcup ⊔ vee ∨ lor ∨ wedge ∧ \
    land ∧ veebar ⊻ setminus ∖ smallsetminus ∖ wr ≀ diamond ⋄ amalg ⨿ ltimes ⋉ rtimes ⋊ \
    boxplus ⊞ boxtimes ⊠ triangleleft ◁ triangleright ▷ lhd ⊲ rhd ⊳ unlhd ⊴ trianglelefteq ⊴ \
    le ≤ leq ≤ leqq ≤ leqslant ≤ ge ≥ geq ≥ geqq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ approx ≈ \
    thickapprox ≈ approxeq ≊ equiv ≡ nequiv ≢ sim ∼ thicksim ∼ simeq ≃ cong ≅ ncong ≇ nsim ≁ \
    doteq ≐ triangleq ≜ coloneqq ≔ coloneq ≔ eqqcolon ≕ propto ∝ asymp ≍ ll ≪ gg ≫ lll ⋘ ggg ⋙ \
    lesssim ≲ gtrsim ≳ lessapprox ⪅ gtrapprox ⪆ nless ≮ ngtr ≯ nleq ≰ ngeq ≱ lneq ⪇ gneq ⪈ prec ≺ \
    succ ≻ preceq ⪯ succeq ⪰ mid ∣ divides ∣ nmid ∤ parallel ∥ nparallel ∦ perp ⊥ in ∈ notin ∉ \
    ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ subsetneq ⊊ supsetneq ⊋ nsubseteq ⊈ nsupseteq ⊉ \
    sqsubset ⊏ sqsubseteq ⊑ vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ bowtie ⋈ smile ⌣ frown ⌢ \
    sum ∑ prod ∏ coprod ∐ int ∫ iint ∬ iiint ∭ oint ∮ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ \
    bigoplus ⨁ bigotimes ⨂ bigodot ⨀ bigsqcup ⨆ biguplus ⨄ surd √ \
    to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ \
    Leftrightarrow ⇔ longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ \
    implies ⟹ Longleftarrow ⟸ impliedby ⟸ Longleftrightarrow ⟺ iff ⟺ mapsto ↦ longmapsto ⟼ \
    uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑ Downarrow ⇓ nearrow ↗ searrow ↘ swarrow ↙ \
    nwarrow ↖ hookrightarrow ↪ hookleftarrow ↩ twoheadrightarrow ↠ rightsquigarrow ⇝ leadsto ⇝ \
    rightleftharpoons ⇌ rightleftarrows ⇄ nRightarrow ⇏ nrightarrow ↛ \
    lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ lbrace { rbrace } lbrack [ rbrack ] \
    lparen ( rparen ) vert | lvert | rvert | Vert ‖ lVert ‖ rVert ‖ | ‖ llbracket ⟦ rrbracket ⟧ \
    backslash \\ { { } } % % $ $ & & # # _ _ colon : ldotp . \
    ldots … dots … dotsc … dotso … textellipsis … cdots ⋯ dotsb ⋯ dotsm ⋯ dotsi ⋯ vdots ⋮ ddots ⋱ \
    forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ emptyset ∅ varnothing ∅ complement ∁ top ⊤ bot ⊥ \
    intercal ⊺ angle ∠ measuredangle ∡ triangle △ bigtriangleup △ bigtriangledown ▽ square □ \
    Box □ blacksquare ■ Diamond ◇ lozenge ◊ bigcirc ◯ bigstar ★ therefore ∴ because ∵ prime ′ \
    degree ° textdegree ° checkmark ✓ clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ flat ♭ \
    sharp ♯ natural ♮ dagger † ddagger ‡ dag † ddag ‡ pounds £ textsterling £ mathsterling £ \
    euro € texteuro € yen ¥ textyen ¥ textcent ¢ textdollar $ textperthousand ‰ texttimes × \
    textdiv ÷ textpm ± textminus − textonehalf ½ textonequarter ¼ textthreequarters ¾ \
    texttwosuperior ² textthreesuperior ³ textperiodcentered · textbullet • textmu µ textless < \
    textgreater > textbar | textbackslash \\ textasciitilde ~ textasciicircum ^ textunderscore _ \
    textbraceleft { textbraceright } textquotesingle ' textquotedbl \" textasciigrave ` slash / \
    digamma ϝ varTheta Θ varLambda Λ varXi Ξ varPi Π varSigma Σ varUpsilon Υ varPsi Ψ upmu μ \
    upalpha α upbeta β updelta δ gimel ℷ daleth ℸ hslash ℏ eth ð mho ℧ Finv Ⅎ Game ⅁ Bbbk 𝕜 \
    backprime ‵ circledS Ⓢ circledR ® maltese ✠ diagup ╱ diagdown ╲ sphericalangle ∢ vartriangle △ \
    triangledown ▽ blacktriangle ▲ blacktriangledown ▼ blacktriangleleft ◀ blacktriangleright ▶ \
    blacklozenge ⧫ dotplus ∔ Cap ⋒ Cup ⋓ barwedge ⊼ doublebarwedge ⩞ boxminus ⊟ boxdot ⊡ \
    divideontimes ⋇ leftthreetimes ⋋ rightthreetimes ⋌ curlywedge ⋏ curlyvee ⋎ circleddash ⊝ \
    circledast ⊛ circledcirc ⊚ And & unrhd ⊵ trianglerighteq ⊵ vartriangleleft ⊲ \
    vartriangleright ⊳ ntriangleleft ⋪ ntriangleright ⋫ ntrianglelefteq ⋬ ntrianglerighteq ⋭ \
    eqslantless ⪕ eqslantgtr ⪖ lessdot ⋖ gtrdot ⋗ lessgtr ≶ gtrless ≷ lesseqgtr ⋚ gtreqless ⋛ \
    lesseqqgtr ⪋ gtreqqless ⪌ doteqdot ≑ risingdotseq ≓ fallingdotseq ≒ backsim ∽ backsimeq ⋍ \
    eqsim ≂ eqcirc ≖ circeq ≗ bumpeq ≏ Bumpeq ≎ subseteqq ⫅ supseteqq ⫆ subsetneqq ⫋ supsetneqq ⫌ \
    varsubsetneq ⊊ varsupsetneq ⊋ Subset ⋐ Supset ⋑ sqsupset ⊐ sqsupseteq ⊒ preccurlyeq ≼ \
    succcurlyeq ≽ curlyeqprec ⋞ curlyeqsucc ⋟ precsim ≾ succsim ≿ precapprox ⪷ succapprox ⪸ \
    nprec ⊀ nsucc ⊁ npreceq ⋠ nsucceq ⋡ precnsim ⋨ succnsim ⋩ nleqslant ≰ ngeqslant ≱ nleqq ≰ \
    ngeqq ≱ lneqq ≨ gneqq ≩ lnsim ⋦ gnsim ⋧ lnapprox ⪉ gnapprox ⪊ napprox ≉ Vdash ⊩ Vvdash ⊪ \
    nvdash ⊬ nvDash ⊭ nVdash ⊮ nVDash ⊯ shortmid ∣ nshortmid ∤ shortparallel ∥ smallsmile ⌣ \
    smallfrown ⌢ between ≬ pitchfork ⋔ varpropto ∝ backepsilon ϶ owns ∋ Join ⋈ multimap ⊸ \
    vcentcolon : dblcolon ∷ Coloneqq ⩴ eqcolon ≕ colonequals ≔ iiiint ⨌ oiint ∯ oiiint ∰ \
    smallint ∫ bigtimes ⨉ bigsqcap ⨅ Updownarrow ⇕ mapsfrom ↤ dashrightarrow ⇢ dashleftarrow ⇠ \
    leftleftarrows ⇇ rightrightarrows ⇉ leftrightarrows ⇆ upuparrows ⇈ downdownarrows ⇊ \
    Lleftarrow ⇚ Rrightarrow ⇛ twoheadleftarrow ↞ leftarrowtail ↢ rightarrowtail ↣ looparrowleft ↫ \
    looparrowright ↬ curvearrowleft ↶ curvearrowright ↷ circlearrowleft ↺ circlearrowright ↻ Lsh ↰ \
    Rsh ↱ leftrightsquigarrow ↭ leftharpoonup ↼ leftharpoondown ↽ rightharpoonup ⇀ \
    rightharpoondown ⇁ upharpoonleft ↿ upharpoonright ↾ restriction ↾ downharpoonleft ⇃ \
    downharpoonright ⇂ leftrightharpoons ⇋ nleftarrow ↚ nLeftarrow ⇍ nleftrightarrow ↮ \
    nLeftrightarrow ⇎ lightning ↯ ulcorner ⌜ urcorner ⌝ llcorner ⌞ lrcorner ⌟ lgroup ⟮ rgroup ⟯ \
    lAngle ⟪ rAngle ⟫ iddots ⋰ adots ⋰ mathellipsis … mathdollar $ qedsymbol □ diameter ⌀ permil ‰ \
    textrightarrow → textleftarrow ← textuparrow ↑ textdownarrow ↓ textdagger † textdaggerdbl ‡ \
    textasteriskcentered ∗ textohm Ω textsurd √ textonesuperior ¹ textlangle ⟨ textrangle ⟩ \
    textbardbl ‖";

const WORDS: &str = "\
    textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotedblleft “ \
    textquotedblright ” lq ‘ rq ’ guillemotleft « guillemotright » S § textsection § P ¶ \
    copyright © textcopyright © textregistered ® texttrademark ™ textnumero № ss ß ae æ AE Æ \
    oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j ȷ TeX TeX LaTeX LaTeX LaTeXe LaTeX2ε \
    figurename Figure tablename Table chaptername Chapter , \u{2009} : \u{2009} \
    dh ð DH Ð th þ TH Þ ng ŋ dj đ DJ Đ textcelsius °C textquestiondown ¿ textexclamdown ¡ \
    textparagraph ¶ guilsinglleft ‹ guilsinglright › quotedblbase „ textvisiblespace ␣ \
    thinspace \u{2009} nobreakspace \u{a0}";

const NAMES: &str = "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp \
    lim liminf limsup max min sup inf arg det dim ker hom deg gcd lcm Pr \
    sech csch arccot arcsec arccsc arsinh arcosh artanh sgn tr Tr rank erf Res argmax argmin";

/// Each accent's command and mark, some letters, and those letters with the mark.
const ACCENTS: [(&str, char, &str, &str); 16] = [
    ("textcircled", '\u{20dd}', "123456789", "①②③④⑤⑥⑦⑧⑨"),
    ("'", '\u{301}', "aeiıouycnszAEIOU", "áéííóúýćńśźÁÉÍÓÚ"),
    ("`", '\u{300}', "aeiıouAEIOU", "àèììòùÀÈÌÒÙ"),
    ("^", '\u{302}', "aeiıouAEIOU", "âêîîôûÂÊÎÔÛ"),
    ("\"", '\u{308}', "aeiıouyAEIOU", "äëïïöüÿÄËÏÖÜ"),
    ("~", '\u{303}', "anoANO", "ãñõÃÑÕ"),
    ("=", '\u{304}', "aeiıou", "āēīīōū"),
    (".", '\u{307}', "ezI", "ėżİ"),
    ("c", '\u{327}', "csCS", "çşÇŞ"),
    ("v", '\u{30c}', "cenrszCRSZ", "čěňřšžČŘŠŽ"),
    ("H", '\u{30b}', "ouOU", "őűŐŰ"),
    ("u", '\u{306}', "ag", "ăğ"),
    ("r", '\u{30a}', "auA", "åůÅ"),
    ("d", '\u{323}', "", ""),
    ("b", '\u{331}', "", ""),
    ("k", '\u{328}', "ae", "ąę"),
];

#[derive(Clone, Copy)]
pub enum Symbol {
    Sign(&'static str),
    Word(&'static str),
    Name(&'static str),
}

pub fn find(name: &str) -> Option<Symbol> {
    static SYMBOLS: LazyLock<HashMap<&str, Symbol>> = LazyLock::new(|| {
        let pairs = |table: &'static str| itertools::Itertools::tuples(table.split(' '));
        let signs = pairs(SIGNS).map(|(name, sign)| (name, Symbol::Sign(sign)));
        let words = pairs(WORDS).map(|(name, word)| (name, Symbol::Word(word)));
        signs.chain(words).chain(NAMES.split(' ').map(|name| (name, Symbol::Name(name)))).collect()
    });
    SYMBOLS.get(name).copied()
}

pub fn in_text(name: &str) -> Option<&'static str> {
    let (Symbol::Sign(text) | Symbol::Word(text) | Symbol::Name(text)) =
        find(name).or((name == " ").then_some(Symbol::Word(" ")))?;
    Some(text)
}

pub fn is_accent(name: &str) -> bool {
    ACCENTS.iter().any(|accent| accent.0 == name)
}

pub fn accented(name: &str, letter: &str) -> String {
    let accent = ACCENTS.iter().find(|accent| accent.0 == name && !letter.is_empty());
    let Some((_, mark, bare, marked)) = accent else { return name.to_owned() };
    let known = bare.chars().zip(marked.chars()).find(|(bare, _)| letter.chars().eq([*bare]));
    known.map_or_else(|| format!("{letter}{mark}"), |(_, marked)| marked.to_string())
}

/// What `\not` makes of a relation.
pub fn negated(relation: &str) -> Option<char> {
    let mut pairs = "=≡<>≤≥≈∼≃≅∣|∥∈∋⊂⊃⊆⊇∃→⇒⟹⇔".chars().zip("≠≢≮≯≰≱≉≁≄≇∤∤∦∉∌⊄⊅⊈⊉∄↛⇏⇏⇎".chars());
    pairs.find(|(plain, _)| relation.chars().eq([*plain])).map(|(_, negated)| negated)
}
