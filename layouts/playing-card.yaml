# A traditional playing card, from `rank` (A, 2 to 10, J, Q, K) and `suit` (spades, hearts, diamonds, clubs).
# A court card shows its `art`, or art/jack, art/queen or art/king, twice; without one, its letter.
format: 1
scales-from: poker
background: paper

values:
  rank: "{upper(get(card, 'rank', get(card, 'Rank', name)))}"
  suit: "{lower(get(card, 'suit', get(card, 'Suit', 'star')))}"
  tone: "{'#c8282d' if suit in ['hearts', 'diamonds'] else '#1f2440'}"
  courts: {J: jack, Q: queen, K: king}
  portrait: "{art or (get(courts, rank) if exists(get(courts, rank)) else '')}"
  # Each pip's column, from -1 to 1, and its height in the field, from 0 to 100.
  corners: "-1 0, 1 0, -1 100, 1 100"
  sides: "{corners}, -1 33.3, 1 33.3, -1 66.7, 1 66.7"
  patterns:
    2: 0 0, 0 100
    3: 0 0, 0 50, 0 100
    4: "{corners}"
    5: "{corners}, 0 50"
    6: "{corners}, -1 50, 1 50"
    7: "{corners}, -1 50, 1 50, 0 25"
    8: "{corners}, -1 50, 1 50, 0 25, 0 75"
    9: "{sides}, 0 50"
    10: "{sides}, 0 16.7, 0 83.3"
  pips: "{get(patterns, rank)}"

color: "{tone}"

styles:
  index: {bold: true, size: 21pt, min-size: 6pt, leading: 1, spacing: -0.05, align: center, lines: 1}
  rules: {bold: true, size: 8pt, leading: 1.1, align: center, color: ink}

parts:
  half: # what is drawn once each way up
    group:
      - x: safe
        y: safe+0.6mm
        width: 8.6mm
        gap: 0.5mm
        align: center
        stack:
          - {text: "{rank}", style: index, if: len(rank) < 4}
          - {icon: "{suit}", size: 5.8mm}
      - {text: "{rules}", style: rules, x: 13mm, right: 13mm, y: safe+0.4mm, height: 8mm, valign: middle, fill: accent, radius: 2mm, padding: 0 1mm}
      - {picture: "{portrait}", x: 12.6mm, right: 12.6mm, y: 11.5mm, bottom: 50%}

items:
  - {if: not pips and rank != "A", inset: 10mm 12.6mm, radius: 1.5mm, fill: "{mix('accent', 'paper', 0.8)}"}
  - {part: half, repeat: [0, 180], rotate: "{item}"}
  - {if: not pips and rank != "A", inset: 10mm 12.6mm, radius: 1.5mm, stroke: "{tone}"}
  - {if: portrait, x: 12.6mm, right: 12.6mm, cy: 50%, height: 1.6mm, fill: accent, stroke: "{tone}"}
  - repeat: pips
    let:
      down: "{split(item, ' ')[1]}"
      field: "{48 if rules else 60}"
    icon: "{suit}"
    size: "{11.5 if rules else 12.5}mm"
    cx: "{50 + 19.5 * split(item, ' ')[0]}%"
    cy: "{50 + (down - 50) * (field + 6 * given(rules)) / 100}%"
    rotate: "{180 if down > 50 else 0}"
  - if: rank == "A" and not portrait
    group:
      - {shape: ellipse, cx: 50%, cy: 50%, width: 42mm, aspect: 1, stroke: accent, stroke-width: 1.2pt}
      - {shape: ellipse, cx: 50%, cy: 50%, width: 45mm, aspect: 1, stroke: accent, stroke-width: 1.6pt, dash: 0 4.006pt}
      - {icon: "{suit}", cx: 50%, cy: 50%, size: 27mm}
  - if: not pips and not portrait and rank != "A"
    inset: 12mm 14mm
    gap: 2mm
    align: center
    valign: middle
    stack:
      - {text: "{rank}", font: title, size: 64pt, leading: 1, align: center}
      - {icon: "{suit}", size: 17mm}
