// The design of a Markdown book. It needs no package, and only the fonts that typst comes with.

#let accent = rgb("#7a2518")
#let quiet = luma(90)
#let at-back = state("at the back", false)

#let running-head = context {
  let chapters = query(heading.where(level: 1))
  if chapters.any(it => it.location().page() == here().page()) { return }
  let chapter = chapters.filter(it => it.location().page() < here().page()).at(-1, default: none)
  set text(9pt, fill: quiet, tracking: 0.04em)
  show footnote: none
  smallcaps[#document.title #h(1fr) #if chapter != none { chapter.body }]
}

#let book(title: [], subtitle: none, authors: (), credits: [], body) = {
  set document(title: title, author: authors)
  set page(width: 176mm, height: 250mm, margin: (x: 22mm, top: 24mm, bottom: 24mm))
  set text(font: "Libertinus Serif", size: 11pt)
  set par(justify: true, leading: 0.62em, spacing: 0.95em)
  show math.equation: set text(font: "New Computer Modern Math")
  // A formula that is too wide for the page is made smaller.
  show math.equation.where(block: true): it => layout(area => {
    let width = measure(it).width
    if width <= area.width { return align(center, it) }
    scale(area.width / width * 100%, reflow: true, box(width: width, it))
  })
  show raw: set text(font: "DejaVu Sans Mono")
  // A short listing may be a diagram, and so stays on one page.
  show raw.where(block: true): it => align(center, block(breakable: it.lines.len() > 20, it))
  show heading: set text(fill: accent, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(level: 1): it => {
    pagebreak(weak: true)
    block(inset: (top: 16mm), below: 9mm, {
      text(25pt, weight: "regular", it.body)
      v(4mm, weak: true)
      line(length: 100%, stroke: 0.6pt + accent)
    })
  }
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)
  show outline.entry.where(level: 1): set block(above: 1.5em, sticky: true)
  show outline.entry.where(level: 1): set text(weight: "bold", fill: accent)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  set outline.entry(fill: repeat(gap: 0.4em, text(quiet)[.]))

  page({
    set align(center)
    set par(justify: false)
    v(2fr)
    text(34pt, fill: accent, title)
    block(above: 9mm, below: 9mm, line(length: 30%, stroke: 0.6pt + accent))
    text(15pt, style: "italic", subtitle)
    v(18mm)
    text(14pt, smallcaps(authors.join(linebreak())))
    v(3fr)
    block(width: 88%, text(9.5pt, credits))
  })
  set page(header: running-head, numbering: "1")
  heading(outlined: false)[Contents]
  text(10pt, outline(title: none, depth: 2, indent: 1em))
  pagebreak(weak: true)
  body
}

// The solutions or the answers. The contents list only their chapters.
#let back(title, body) = {
  heading(title)
  set heading(outlined: false)
  body
}

#let group(title) = {
  show heading: it => block(above: 2em, below: 1em, sticky: true, width: 100%, {
    align(center, text(15pt, weight: "regular", smallcaps(it.body)))
  })
  heading(level: 2, outlined: true, title)
}

#let aside(body) = text(9.5pt, fill: quiet, style: "italic", weight: "regular", body)
#let page-of(place) = link(place)[page~#counter(page).at(place).first()]

// The mark of a question comes just before its title, and is kept on the same page.
#let question(id) = block(sticky: true, height: 0pt, above: 0pt, below: 0pt)[#metadata(id)#label("question " + id)]

// It has no height, so that it is never alone at the top of a page.
#let see-solution(id) = block(above: 0pt, below: 1.3em, height: 0pt, width: 100%, context {
  place(top + right, dy: 0.7em, aside[Solution on #page-of(locate(label("solution " + id)))])
})

#let solution(id, title) = block(sticky: true, above: 1.8em, below: 0.8em, width: 100%, {
  [#metadata(id)#label("solution " + id)]
  set par(justify: false)
  grid(
    columns: (1fr, auto),
    gutter: 1em,
    align: bottom,
    text(12pt, weight: "bold", fill: accent, title),
    context for question in query(label("question " + id)) {
      aside[Puzzle on #page-of(question.location())]
    },
  )
})

#let opening(title) = block(sticky: true, strong(title))
#let indented(depth, body) = pad(left: depth * 1.6em, body)
#let item(mark, body) = {
  let mark = if mark in ("-", "*", "+") { "•" } else { mark }
  grid(columns: (0pt, 1fr), place(right, dx: -0.5em, box(width: 4em, align(right, mark))), body)
}

#let caption(body) = align(center, text(9.5pt, style: "italic", {
  set par(justify: false)
  body
}))

// A picture is never enlarged, and takes no more than a part of the page.
#let picture(body) = context {
  let (width, height) = measure(body)
  let factor = calc.min(0.75, 125mm / width, 70mm / height)
  box(scale(factor * 100%, reflow: true, box(width: width, height: height, body)))
}

#let plate(body, words) = block(breakable: false, width: 100%, above: 1.2em, below: 1.2em, {
  align(center, body)
  if words != [] { block(above: 0.7em, width: 100%, caption(words)) }
})

#let cell = table.cell.with(breakable: false)

// If a table is too wide, its columns of prose share the room, and the wordiest gets most.
#let widths(rows, columns, room) = {
  if rows.any(row => row.len() != columns) { return columns }
  let widest = range(columns).map(i => calc.max(..rows.map(row => measure(row.at(i).at("body", default: [])).width)))
  if widest.sum() + columns * 1.1em.to-absolute() <= room { return columns }
  widest.map(width => if width < 20mm { auto } else { calc.pow(width.mm(), 0.4) * 1fr })
}

#let sheet(columns, has-heading, ..rows) = {
  let rows = rows.pos()
  set text(if columns > 4 { 9pt } else { 9.5pt }, hyphenate: false)
  set par(justify: false, leading: 0.5em)
  show table.cell.where(y: 0): set text(weight: if has-heading { "bold" } else { "regular" })
  let rule = table.hline(stroke: 0.7pt)
  let header = if has-heading { table.header(rule, ..rows.first(), table.hline(stroke: 0.4pt)) } else { rule }
  let set-in(room) = table(
    columns: widths(rows, columns, room),
    stroke: none,
    inset: (x: 0.55em, y: 0.42em),
    fill: (_, y) => if y > 0 and calc.even(y) { luma(246) },
    header,
    ..rows.slice(int(has-heading)).flatten(),
    rule,
  )
  // A short table is kept whole.
  layout(area => {
    let body = set-in(area.width)
    let is-long = measure(body, width: area.width).height > 60mm
    block(breakable: is-long, width: 100%, inset: (y: 0.3em), align(center, body))
  })
}
