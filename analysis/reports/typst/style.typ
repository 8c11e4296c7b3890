// The site's colours. Blue and orange carry the meaning, and stay apart for the colour-blind.
#let ink = rgb("#1b2533")
#let muted = rgb("#586475")
#let rule = rgb("#dfe4ea")
#let ground = rgb("#f4f6f9")
#let brand = rgb("#16375f")
#let tones = (
  positive: rgb("#2a6fb5"),
  mild-positive: rgb("#8db8e2"),
  negative: rgb("#d9661f"),
  mild-negative: rgb("#f0b48a"),
  mixed: rgb("#e6b84a"),
  neutral: rgb("#b4bcc7"),
  suggestion: rgb("#8a63b8"),
  plain: rgb("#586475"),
)

#let small(body) = text(size: 7.3pt, fill: muted, body)
