# The default back: a title on a pattern. It has no border, so a printer's shift does not show.
format: 1
scales-from: poker
font: title

values:
  tone: "{face.deck_color if face.deck else 'primary'}"
  motif: "M50 0 Q56 44 100 50 Q56 56 50 100 Q44 56 0 50 Q44 44 50 0Z"
  emblem: "" # a picture above the title
  heading: "{game.title if game.titled else ''}" # a bare list's file may be renamed between prints
  caption: "{face.deck}"

background: "{tone}"

styles:
  motif: {path: "{motif}", fill: "{mix(tone, 'white', 0.16)}", width: 6mm, aspect: 1}
  heading: {size: 19pt, min-size: 4pt, leading: 1.05, color: white, align: center}
  caption: {font: body, bold: true, caps: true, spacing: 0.12, size: 8pt, min-size: 4pt, color: accent, align: center}

parts:
  pattern:
    if: not low_ink
    group:
      - {style: motif, cx: 50%, cy: 50%, tile: 12.7mm 15mm}
      - {style: motif, cx: 50% + 6.35mm, cy: 50% + 7.5mm, tile: 12.7mm 15mm}
  plate:
    cx: 50%
    cy: 50%
    width: 74%
    max-height: 70%
    padding: 5mm 3mm
    gap: 1.5mm
    radius: 3mm
    fill: "{mix(tone, 'black', 0.35)}"
    stroke: accent
    stroke-width: 1.2pt
    stack:
      - {picture: "{emblem}", height: 22mm, fit: fit}
      - {text: "{heading}", style: heading}
      - {text: "{caption}", style: caption}

items:
  - part: pattern
  - {part: plate, if: heading or caption or emblem}
  - if: not (heading or caption or emblem)
    cx: 50%
    cy: 50%
    width: 30mm
    aspect: 1
    shape: ellipse
    fill: "{mix(tone, 'black', 0.35)}"
    stroke: accent
    stroke-width: 1.2pt
    group: [{path: "{motif}", inset: 4mm, fill: accent}]
