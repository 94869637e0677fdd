//! The commands of LaTeX and its common packages: what each does in text, and what it does not print.

use std::sync::LazyLock;

use foldhash::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Prints nothing. Any group after its own arguments is ordinary text.
    Nothing,
    /// Sets its argument in a box, which holds text even in a formula.
    Boxed,
    Space,
    /// A space whose length is given.
    Skip,
    Line,
    /// Ends a line, or a row of a table.
    Row,
    Paragraph,
    /// A length or a count, or a command that takes one without braces.
    Register,
    Rule,
    Heading(u8),
    Item,
    Caption,
    Footnote,
    /// Its argument is set off from the text round it.
    Apart,
    Strong,
    Emphasis,
    /// Changes the style for the rest of the group.
    Switch {
        strong: Option<bool>,
        emphasis: Option<bool>,
    },
    Code,
    Raised,
    Lowered,
    Reference,
    Picture,
    Drawing,
    Columns,
    Answer,
}

#[derive(Clone, Copy)]
pub struct Command {
    pub action: Action,
    /// The arguments that it does not print, as `Input::discard` takes them.
    pub arguments: &'static str,
}

const STRONG: Action = Action::Switch { strong: Some(true), emphasis: None };
const EMPHASIS: Action = Action::Switch { strong: None, emphasis: Some(true) };
const PLAIN: Action = Action::Switch { strong: Some(false), emphasis: Some(false) };

/// Each name is followed by the arguments that it does not print, if it has any.
const TABLE: &[(Action, &str)] = &[
    (
        Action::Nothing,
        "relax - / @ ! noindent indent centering raggedright raggedleft raggedbottom flushbottom \
        RaggedRight tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sc \
        sf tt scshape sffamily rmfamily ttfamily selectfont boldmath unboldmath normalcolor sloppy \
        fussy frenchspacing nonfrenchspacing nobreak allowbreak leavevmode strut mathstrut null \
        ignorespaces ignorespacesafterend nointerlineskip offinterlineskip makeatletter \
        makeatother makeindex appendix frontmatter mainmatter backmatter tableofcontents \
        listoffigures listoftables printindex printbibliography:o phantomsection tightlist \
        arraybackslash qedhere qed nonumber notag displaybreak:o allowdisplaybreaks:o nopagebreak:o \
        nolinebreak:o samepage singlespacing onehalfspacing doublespacing FloatBarrier immediate \
        displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits negthinspace \
        negmedspace negthickspace pause:o BooleanTrue BooleanFalse ExplSyntaxOn ExplSyntaxOff \
        hline hdashline toprule:l midrule:l bottomrule:l addlinespace:l cline:m cmidrule:lrm \
        hhline:m specialrule:mmm noalign:m endhead endfirsthead endfoot endlastfoot rowcolor:om \
        cellcolor:om columncolor:om rowcolors:ommm arrayrulecolor:om newcolumntype:mom \
        multirow:omomo label:om index:om glossary:m nocite:m bibliography:m bibliographystyle:m \
        addbibresource:om color:vom pagecolor:om textcolor:vom definecolor:ommm colorlet:mm \
        setlength:mm addtolength:mm settowidth:mm settoheight:mm setcounter:mm addtocounter:mm \
        stepcounter:m refstepcounter:m newcounter:mo numberwithin:omm counterwithin:smm \
        counterwithout:smm usecounter:m pagestyle:m thispagestyle:m pagenumbering:m markboth:mm \
        markright:m fancyhead:om fancyfoot:om fancyhf:om fancypagestyle:mm lhead:om chead:om \
        rhead:om lfoot:om cfoot:om rfoot:om addcontentsline:mmm addtocontents:mm fontsize:mm \
        fontfamily:m fontseries:m fontshape:m fontencoding:m usefont:mmmm linespread:m \
        setstretch:m geometry:m newgeometry:m restoregeometry hypersetup:m urlstyle:m \
        captionsetup:som setlist:som lstset:m tikzset:m pgfplotsset:m tcbset:m usetikzlibrary:m \
        titleformat:smommmmo titlespacing:smmmmo titlerule:so theoremstyle:m newtcolorbox:omoom \
        newtcbtheorem:ommmm newmdenv:om declaretheorem:omo selectlanguage:m foreignlanguage:om \
        hyphenation:m enlargethispage:sm needspace:m Needspace:sm includeonly:m newsavebox:m \
        sbox:mm savebox:moom typeout:m message:m PackageWarning:mm PackageError:mmm @gobble:m \
        @gobbletwo:mm DeclareOption:smm phantom:m hphantom:m vphantom:m sout:m st:m xout:m \
        href:om hyperref:o hyperlink:m hypertarget:m pdfbookmark:omm pdftooltip underline uline \
        uuline uwave ul hl smash:o pandocbounded passthrough MakeUppercase MakeLowercase uppercase \
        lowercase detokenize unexpanded scalebox:mo resizebox:smm rotatebox:om reflectbox \
        adjustbox:m rule:omm hrulefill dotfill twocolumn onecolumn shortstack:o makecell:o thead:o \
        footnotemark:o require:m added:o chadded:o deleted:om chdeleted:om listofchanges:o todo:om \
        missingfigure:om listoftodos:o fxnote:om fxwarning:om fxerror:om fxfatal:om pdfcomment:om \
        alert:v visible:v invisible:v uncover:v onslide:sv structure:v \
        smashoperator:o adjustlimits cramped:o mathmakebox:oo delimsize nonscript displaylimits \
        leftroot:m uproot:m mathtoolsset:m raisetag:m noeqref:m mathversion:m smaller:o larger:o \
        fontspec:omo setmainfont:omo addfontfeatures:m textls:o so caps ovalbox Ovalbox shadowbox \
        doublebox tcbox:o tcblower MakeTextUppercase MakeTextLowercase nomenclature:omm numberline \
        chaptermark:m sectionmark:m rowfont:om Xhline:m Xcline:mm firsthline lasthline \
        extracolsep:m cdashline:m morecmidrules ContinuedFloat",
    ),
    (
        Action::Boxed,
        "text textrm textsf textsc textup textmd textnormal mbox hbox vbox vtop fbox llap rlap clap \
        makebox:oo framebox:oo raisebox:moo parbox:ooom colorbox:om fcolorbox:omm",
    ),
    (Action::Space, "quad qquad enspace enskip hfill hfil hss tabto:sm newblock ; and"),
    (Action::Skip, "hspace:s mspace hskip mskip kern mkern"),
    (Action::Line, "newline linebreak:o break vspace:sm"),
    (Action::Row, "\\:sl tabularnewline:l cr"),
    (
        Action::Paragraph,
        "newpage clearpage cleardoublepage pagebreak:o columnbreak smallskip medskip bigskip \
        smallbreak medbreak bigbreak vfill vfil eject addvspace:m",
    ),
    (
        Action::Register,
        "vskip penalty raise lower moveleft moveright parindent parskip baselineskip lineskip \
        textwidth textheight linewidth columnwidth paperwidth paperheight hsize vsize hoffset \
        voffset topmargin oddsidemargin evensidemargin leftmargin rightmargin leftskip rightskip \
        headheight headsep footskip itemsep parsep topsep partopsep labelsep labelwidth itemindent \
        tabcolsep arraycolsep arrayrulewidth extrarowheight columnsep fboxsep fboxrule unitlength \
        abovedisplayskip belowdisplayskip abovedisplayshortskip belowdisplayshortskip jot \
        hangindent hangafter looseness tolerance hbadness vbadness hfuzz vfuzz emergencystretch \
        widowpenalty clubpenalty hyphenpenalty spacefactor smallskipamount medskipamount \
        bigskipamount fill dimen@ z@ p@ advance:m multiply:m divide:m",
    ),
    (Action::Rule, "hrule vrule"),
    (Action::Heading(0), "part"),
    (Action::Heading(1), "chapter:so addchap:so"),
    (Action::Heading(2), "section:so addsec:so"),
    (Action::Heading(3), "subsection:so frametitle"),
    (Action::Heading(4), "subsubsection:so"),
    (Action::Heading(5), "paragraph:so"),
    (Action::Heading(6), "subparagraph:so"),
    (Action::Item, "item:v bibitem:om"),
    (Action::Caption, "caption:so subcaption:so captionof:smo"),
    (
        Action::Footnote,
        "footnote:o footnotetext:o endnote:o sidenote:oo thanks marginpar:o marginnote marginline tablefootnote:o",
    ),
    (Action::Apart, "centerline leftline rightline title:o subtitle:o author:o date"),
    (Action::Strong, "textbf:v"),
    (Action::Emphasis, "emph:v textit:v textsl:v"),
    (STRONG, "bf bfseries"),
    (EMPHASIS, "em it sl itshape slshape"),
    (PLAIN, "rm normalfont upshape mdseries"),
    (
        Action::Code,
        "texttt url nolinkurl path lstinline:o mintinline:om lstinputlisting:o verbatiminput",
    ),
    (Action::Raised, "textsuperscript"),
    (Action::Lowered, "textsubscript"),
    (
        Action::Reference,
        "ref:sm eqref:m pageref:sm autoref:sm cref:sm Cref:sm cpageref:m vref:sm Vref:sm nameref:sm \
        subref:sm crefrange:mm cite:soom citep:soom citet:soom citealp:oom citeauthor:soom \
        citeyear:oom parencite:soom textcite:oom autocite:soom footcite:oom footfullcite:oom \
        fullcite:oom footref:m arabic:m roman:m Roman:m alph:m Alph:m the:m today thepage \
        thechapter thesection thesubsection theequation thefigure thetable theenumi \
        labelcref:m Crefrange:mm Autoref:sm Citet:soom \
        Citep:soom citealt:soom citeyearpar:oom citeurl:oom citetitle:soom Textcite:oom \
        Parencite:soom Autocite:soom smartcite:oom supercite:m",
    ),
    (Action::Picture, "includegraphics:vsoo includesvg:o includepdf:o"),
    (Action::Drawing, "tikz:o xymatrix"),
    (Action::Columns, "multicolumn"),
    (Action::Answer, "answer Answer"),
];

pub fn find(name: &str) -> Option<Command> {
    static COMMANDS: LazyLock<HashMap<&str, Command>> = LazyLock::new(|| {
        let entries = TABLE.iter().flat_map(|&(action, names)| {
            names.split(' ').map(move |entry| {
                let (name, arguments) = entry.split_once(':').unwrap_or((entry, ""));
                (name, Command { action, arguments })
            })
        });
        entries.collect()
    });
    COMMANDS.get(name).copied()
}

/// Whether a new definition could only change how a command looks, and not what it is.
pub fn is_structural(name: &str) -> bool {
    matches!(name, "begin" | "end" | "par" | "\\" | "item" | "caption" | "footnote" | "else" | "fi")
        || find(name).is_some_and(|known| matches!(known.action, Action::Heading(1..)))
}
