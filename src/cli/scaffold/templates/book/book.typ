#import "values.typ": *

#let book-title = "@TITLE@"
#let book-author = "Your Name"

#set document(title: book-title, author: book-author)
#set page(paper: "a5", margin: (x: 18mm, y: 22mm))
#set text(size: 11pt)
#set par(justify: true)
#set ref(supplement: none)
#show heading: set block(above: 1.8em, below: 1em)
#show heading.where(level: 1): set text(size: 22pt)
#show heading.where(level: 1): it => pagebreak(weak: true) + v(12mm) + it + v(4mm)
#show outline.entry.where(level: 1): set block(above: 1.2em)
#show outline.entry.where(level: 1): set text(weight: "bold")

#align(center + horizon)[
  #text(size: 28pt, weight: "bold", book-title)

  #text(size: 14pt, book-author)
]

#outline(target: heading.where(level: 1).or(heading.where(numbering: "1.1")))

#set page(numbering: "1")
#set heading(numbering: "1.1")

#include "chapters/welcome.typ"

#set heading(numbering: none)

#include "chapters/solutions.typ"

= Answers

// verify: table columns number, title, answer
// verify: end
