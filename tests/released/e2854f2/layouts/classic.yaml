# The default front: a title, a cost, a picture, a type, rules, and any other columns as labelled values.
# What a card lacks takes no room. Lengths are for a poker card, and scale to any other.
format: 1
scales-from: poker
color: ink

values:
  tone: "{color_of(grouping)}"
  dark: "{mix(tone, 'black', 0.3)}"
  pale: "{mix(tone, 'paper', 0.86)}"
  letters: "{len(join(pluck(details, 'value')))}"
  words: "{len(rules) + len(flavor) + letters + 12 * len(details)}"
  # With little else to show, the name itself is the card.
  poster: "{not art and not rules and not flavor and letters < 140 and not (type and details)}"
  sparse: "{not poster and not rules and words < 60}"
  beside: "{art and face.landscape}"

background: "{tone}"

styles:
  title: {font: title, size: 15pt, min-size: 6pt, leading: 1.05, color: "{ink_on(tone)}"}
  poster: {font: title, size: "{24 if len(name) < 30 else 19}pt", min-size: 6pt, leading: 1.1, color: "{dark}"}
  cost: {font: title, size: "{15 if len(cost) < 4 else 8}pt", min-size: 6pt, fill: accent, stroke: "{dark}"}
  type: {bold: true, spacing: 0.03, size: 8pt, min-size: 5pt, color: "{ink_on(dark)}", fill: "{dark}"}
  rules:
    size: "{9.5 if art else 14 if words < 90 else 12}pt"
    min-size: 6pt
    align: "{'center' if len(rules) < 170 else 'left'}"
  flavor: {italic: true, size: "{8 if art else 10}pt", min-size: 6pt, color: "#55504a", align: center}
  # Other columns: a number is a figure, a word or two is a tag, and more is a note.
  figure: {font: title, size: "{22 if sparse else 11 if art else 16}pt", min-size: 7pt, leading: 1, color: "{dark}", align: center}
  label: {size: "{10 if sparse else 7}pt", min-size: 5pt, leading: 1.1, color: "{dark}", align: center}
  tag: {size: "{11 if sparse else 7.5}pt", min-size: 6pt, fill: "{pale}", radius: 1.2mm, padding: 0.5mm 1.3mm}
  note: {size: "{8 if art else 9}pt", min-size: 6pt, align: "{'center' if len(item.value) < 120 else 'left'}"}

parts:
  cost:
    if: given(cost)
    style: cost
    text: "{cost}"
    width: "{'auto' if len(cost) < 9 else '22mm'}"
    min-width: 9mm
    height: 9mm
    radius: 50%
    padding: 0 1.6mm
    leading: 1
    align: center
    valign: middle
  heading:
    if: given(cost) or not poster
    min-height: 9mm
    gap: 1.5mm
    valign: middle
    align: right
    row:
      - {text: "{name}", if: not poster, style: title, grow: 1, padding: 0 0.5mm, lines: "{2 + len(name) // 25}", size: "{15 if len(name) < 45 else 11}pt"}
      - part: cost
  art: {picture: "{art}", fill: white}
  type: {if: type, text: "{t(type)}", style: type, padding: 1mm 2mm, align: center}
  flourish:
    gap: 1.2mm
    align: center
    valign: middle
    row:
      - {width: 11mm, height: 0.3mm, fill: "{mix(tone, 'paper', 0.5)}"}
      - {shape: diamond, width: 2.4mm, aspect: 1, fill: "{tone}"}
      - {width: 11mm, height: 0.3mm, fill: "{mix(tone, 'paper', 0.5)}"}
  figures:
    if: details
    wrap: true
    gap: 1mm
    align: center
    row:
      - repeat: details
        if: item.figure
        min-width: 9mm
        padding: 0.7mm 1.3mm
        radius: 1.5mm
        fill: "{pale}"
        stack: [{text: "{item.label}", style: label}, {text: "{item.value}", style: figure}]
  tags:
    if: details
    wrap: true
    gap: 0.8mm
    align: center
    row:
      - repeat: details
        if: not item.figure and not item.note
        text: "{tint(item.label, dark)} **{item.value}**"
        style: tag
  body:
    padding: 2mm 2.4mm
    gap: "{1.5 if art or words > 220 else 2.8}mm"
    valign: middle
    stack:
      - {text: "{name}", if: poster, style: poster, align: center}
      - {part: flourish, if: not art and (poster or not flavor and not details and words < 260)}
      - part: figures
      - {text: "{rules}", style: rules}
      - {part: flourish, if: not art and not poster and words < 260}
      - {text: "{flavor}", style: flavor}
      - {repeat: details, if: item.note, text: "{bold(tint(item.label, dark))} {item.value}", style: note}
      - part: tags
  panel: {grow: 1, height: 0, radius: 2mm, clip: true, fill: paper, stroke: "{dark}"}

items:
  - inset: safe
    gap: 1.6mm
    stack:
      - part: heading
      - part: panel
        if: not beside
        stack:
          - {part: art, grow: 8, min-height: 24%}
          - part: type
          - {part: body, grow: 1, min-height: "{22 if words > 60 else 0}mm"}
      - part: panel
        if: beside
        valign: stretch
        row:
          - {part: art, grow: 1}
          - {grow: 1.2, stack: [{part: type}, {part: body, grow: 1}]}
