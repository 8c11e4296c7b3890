// Sets the blocks that blocks.py describes. All words come as JSON strings, which are never markup.
#import "style.typ": *
#import "charts.typ"

#let report = json(bytes(sys.inputs.report))
#let margin = 17mm

#set document(title: report.subject + " " + report.title)
#set text(font: "Noto Sans CJK SC", size: 8.8pt, fill: ink, lang: report.language)
#set par(leading: 0.62em, spacing: 0.7em)
#set block(spacing: 8pt)
#set page(
  paper: "a4",
  margin: (x: margin, top: 17mm, bottom: 19mm),
  background: place(top, rect(width: 100%, height: 4mm, fill: brand)),
  footer: small(grid(
    columns: (1fr, auto), column-gutter: 12pt,
    report.footer, context counter(page).display("1 / 1", both: true),
  )),
)
#show heading.where(level: 1): set text(size: 14pt, fill: brand)
#show heading.where(level: 2): set text(size: 11pt, fill: brand)
#show heading: set block(above: 17pt, below: 7pt)

#let cell(value) = if type(value) == str { value } else if value.kind == "noted" {
  value.text + linebreak() + small(value.note)
} else if value.kind == "quiet" {
  small(value.text)
} else if value.kind == "labelled" {
  grid(columns: (auto, 1fr), column-gutter: 6pt, row-gutter: 6pt, align: top + left, ..value.entries.map(((label, words)) => (
    text(size: 8pt, weight: "bold", fill: tones.negative.darken(25%), label), text(size: 8pt, words),
  )).flatten())
} else if value.kind == "toned" {
  text(fill: tones.at(value.tone).darken(25%), weight: "bold", value.text)
} else if value.kind == "heat" {
  let tone = if value.depth < 0 { tones.negative } else { tones.positive }
  table.cell(fill: tone.lighten(100% - calc.abs(value.depth) * 55%), value.text)
} else {
  (stacked: charts.stacked, dots: charts.dots, axis: charts.axis).at(value.kind)(value)
}

// The widths suit Chinese headings. A column grows where an English word would not fit.
#let column-widths(columns) = columns.map(column => {
  let share = (page.width - 2 * margin) * column.width / columns.map(each => each.width).sum()
  let words = if type(column.title) == str { column.title.matches(regex("[A-Za-z]+")) } else { () }
  let least = calc.max(0pt, ..words.map(word => measure(small(word.text)).width + 9.5pt))
  if least > share * 0.9 { calc.max(least, share) } else { column.width * 1fr }
})

#let figures-table(part) = context table(
  columns: column-widths(part.columns),
  align: part.columns.map(column => horizon + (left: left, right: right, center: center).at(column.align)),
  inset: (x: 4.5pt, y: 4.8pt),
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt + muted } else { 0.4pt + rule }),
  table.header(..part.columns.map(column => small(text(hyphenate: true, cell(column.title))))),
  ..part.rows.flatten().map(cell),
)
#set table.cell(breakable: false)

#let stats(part) = grid(
  columns: (1fr,) * part.stats.len(), column-gutter: 7pt, fill: ground, inset: 9pt,
  ..part.stats.map(stat => stack(
    spacing: 7pt, small(stat.label), text(size: 18pt, weight: "bold", fill: brand, stat.value), small(stat.note),
  )),
)

#let points(part) = {
  let tone = tones.at(part.tone)
  block(
    width: 100%, inset: (x: 7pt, y: 6pt), fill: tone.lighten(86%), sticky: true,
    text(weight: "bold", size: 9.5pt, fill: tone.darken(25%), part.title),
  )
  for point in part.points {
    block(breakable: false, above: 10pt, inset: (x: 2pt), {
      grid(columns: (1fr, auto), column-gutter: 4pt, strong(point.title), text(fill: tone.darken(25%), point.count))
      block(above: 5pt, below: 5pt, small(point.share))
      for words in point.quotes {
        block(spacing: 5pt, inset: (left: 5pt, y: 1pt), stroke: (left: 1.2pt + tone.lighten(55%)), text(size: 8pt, words))
      }
    })
  }
  if part.points == () { block(inset: 2pt, small(part.empty)) }
}

#let set-block(part) = if part.kind == "section" {
  block(breakable: not part.whole, above: 17pt, width: 100%, {
    heading(level: 2, part.title)
    if part.hint != "" { block(sticky: true, small(part.hint)) }
    part.blocks.map(set-block).join()
  })
} else if part.kind == "beside" {
  block(above: part.space * 1pt, grid(
    columns: (1fr,) * part.blocks.len(), column-gutter: part.gutter * 1pt, ..part.blocks.map(set-block),
  ))
} else {
  (
    chapter: part => pagebreak(weak: true) + heading(part.title) + block(below: 12pt, small(part.hint)),
    words: part => block(if part.quiet { small(part.text) } else { part.text }),
    legend: part => block(sticky: true, charts.legend(part.entries)),
    stats: stats,
    points: points,
    table: figures-table,
    bars: charts.bars,
    lines: charts.lines,
  ).at(part.kind)(part)
}

#block(below: 14pt, stack(
  spacing: 10pt,
  text(size: 10.5pt, weight: "bold", fill: tones.positive, tracking: 0.5pt, report.title),
  text(size: 22pt, fill: brand, report.subject),
  text(fill: muted, report.subtitle),
))
#if report.warning != "" {
  block(width: 100%, inset: 7pt, fill: tones.mixed.lighten(75%), stroke: (left: 3pt + tones.mixed), report.warning)
}
#report.blocks.map(set-block).join()
