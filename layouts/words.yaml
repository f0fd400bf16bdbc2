# The side of a card whose `back` or `front` column holds words. A first line in bold is its heading.
format: 1
scales-from: poker
color: ink

values:
  # Words that many cards share name a pile, and each pile gets a colour. Any other back tells nothing more.
  tone: "{color_of(side) if pile else 'primary'}"
  dark: "{mix(tone, 'black', 0.35)}"
  letters: "{len(words)}"
  title: "{not heading and letters < 32}"

background: "{tone}"

styles:
  heading: {font: title, size: 17pt, min-size: 6pt, leading: 1.05, color: "{dark}", align: center}
  words:
    size: "{16 if letters < 60 else 13 if letters < 120 else 10.5 if letters < 320 else 8.5}pt"
    min-size: 5pt
    align: "{'center' if letters < 200 else 'left'}"

items:
  - if: title
    cx: 50%
    cy: 50%
    width: 80%
    max-height: 80%
    padding: 6mm 3mm
    radius: 3mm
    fill: "{dark}"
    stroke: accent
    stroke-width: 1.2pt
    stack: [{text: "{words}", style: heading, size: 22pt, color: white}]
  - if: not title
    inset: safe+1.5mm
    padding: 3mm
    gap: 2.5mm
    valign: middle
    radius: 3mm
    fill: paper
    stroke: "{dark}"
    stack:
      - {text: "{heading}", style: heading}
      - {if: heading and words, height: 0.3mm, fill: "{mix(tone, 'paper', 0.5)}"}
      - {text: "{words}", style: words}
