// verify: table farm
#table(
  columns: (0.093fr, 0.219fr, 0.186fr, 0.155fr, 0.342fr,),
  align: (right, left, left, right, left,),
  stroke: none,
  table.header(table.hline(), strong("No."), strong("Puzzle"), strong("Answer"), strong("Carried"), strong("Confirmed by"), table.hline(stroke: 0.5pt)),
  table.cell(breakable: false, "17"), "The Farmer’s Field", "2916 square yards", "2916", "squaring; adding odd numbers",
  table.cell(breakable: false, ""), "Fair Shares", "7; 1; " + $frac(2, 3)$ + "; A", "", "stating it; not computed: a second method",
  table.cell(breakable: false, ""), "The Reckoning", "2917", "", "adding; not computed: a second method",
  table.hline(),
)
// verify: end

// verify: table farm/field: sides
#table(
  columns: 2,
  align: (right, right,),
  stroke: none,
  table.header(table.hline(), strong("Side"), strong("Area"), table.hline(stroke: 0.5pt)),
  "1", "1",
  "54", "2916",
  table.hline(),
)
// verify: end
