// Every position comes as a fraction of the chart, worked out in charts.py.
#import "style.typ": *

#let centred(x, y, body) = place(
  dx: x - 30pt, dy: y - 6pt, box(width: 60pt, height: 12pt, align(center + horizon, body)),
)

// Each series has its own shape, so that a grey print can be read.
#let marker(series) = (
  circle(radius: 3pt, fill: tones.positive, stroke: 0.5pt + white),
  polygon(fill: tones.negative, (0pt, 5.5pt), (3pt, 0pt), (6pt, 5.5pt)),
  square(size: 4.4pt, fill: white, stroke: 0.9pt + muted),
).at(series)

#let legend(entries) = small(entries.map(entry => box({
  let key = if "series" in entry { marker(entry.series) } else {
    square(size: 6pt, fill: tones.at(entry.tone))
  }
  box(key) + h(3pt) + entry.name
})).join(h(9pt)))

#let stacked(chart) = box(width: 100%, height: 10pt, fill: ground, align(left, stack(
  dir: ltr,
  ..chart.parts.map(part => box(
    width: part.size * 100%, height: 10pt, fill: tones.at(part.tone), stroke: (right: 0.6pt + white),
    align(center + horizon, text(
      size: 6.5pt,
      fill: if part.tone in ("positive", "negative", "suggestion") { white } else { ink },
      part.label,
    )),
  )),
)))

#let dots(chart) = box(width: 100%, height: 10pt, {
  place(dy: 5pt, line(length: 100%, stroke: 0.6pt + rule))
  if chart.interval != none {
    let (low, high) = chart.interval
    place(dx: low * 100%, dy: 5pt, line(length: (high - low) * 100%, stroke: 2.5pt + tones.mild-positive))
  }
  for (series, x) in chart.at.enumerate().rev() {
    if x != none { centred(x * 100%, 5pt, marker(series)) }
  }
})

#let axis(chart) = box(width: 100%, height: 8pt, {
  for (x, label) in chart.ticks { centred(x * 100%, 4pt, small(label)) }
})

#let plot-height = 76pt

#let bars(chart) = pad(top: 10pt, bottom: 14pt, box(
  width: 100%, height: plot-height, stroke: (bottom: 0.6pt + muted),
  {
    let slot = 100% / chart.bars.len()
    for (index, bar) in chart.bars.enumerate() {
      let top = (1 - bar.size) * plot-height
      place(dx: slot * (index + 0.17), dy: top, rect(width: slot * 0.66, height: plot-height - top, fill: tones.positive))
      centred(slot * (index + 0.5), top - 6pt, text(size: 7.3pt, bar.count))
      centred(slot * (index + 0.5), plot-height + 8pt, small(bar.label))
    }
  },
))

#let lines(chart) = pad(left: 18pt, top: 8pt, bottom: 22pt, box(width: 100%, height: plot-height, {
  let slot = 100% / chart.labels.len()
  let point(index, y) = (slot * (index + 0.5), (1 - y) * plot-height)
  for (y, label) in chart.ticks {
    place(dy: (1 - y) * plot-height, line(length: 100%, stroke: 0.5pt + rule))
    centred(-10pt, (1 - y) * plot-height, small(label))
  }
  for (index, (label, score)) in chart.labels.enumerate() {
    centred(slot * (index + 0.5), plot-height + 8pt, small(label))
    centred(slot * (index + 0.5), plot-height + 18pt, text(size: 7.8pt, weight: "bold", fill: tones.positive, score))
  }
  for (series, values) in chart.series.enumerate().rev() {
    let points = values.enumerate().filter(((_, y)) => y != none).map(pair => point(..pair))
    let pen = (1.6pt + tones.positive, 0.8pt + tones.negative, 0.8pt + muted).at(series)
    for (start, end) in points.windows(2) { place(line(start: start, end: end, stroke: pen)) }
    for (x, y) in points { centred(x, y, marker(series)) }
  }
}))
