# One layout for both decks: dark for the night's cards, and lamplit for the watch's.
format: 1
color: ink

values:
  is_night: "{deck == 'night'}"
  sky: "{'#e0702e' if type == 'dawn' else '#27406e' if type == 'omen' else 'night' if is_night else '#e9a23b'}"
  glow: "{'#ffc46a' if type == 'dawn' else '#5a62a0' if is_night else '#fff6d6'}"
  portrait: "{art or ('art/' + slug(id) if exists('art/' + slug(id)) else '')}"
  mark: "{fears or kind}"

background: "{sky}"

parts:
  figure: # a number, with its name under it
    grow: 1
    stack:
      - {text: "{shown}", font: title, size: 16pt, leading: 1.05, color: "{tone}", align: center}
      - {text: "{label}", size: 8pt, bold: true, align: center}

items:
  - {if: not low_ink, y: 0, height: 66mm, fill: ["{glow}", "{sky} 72%"], gradient: radial 50% 52%}
  - {if: is_night and not low_ink, picture: art/stars, y: 12mm, height: 40mm, fit: fit}
  - {picture: art/village, y: 45mm, height: 16mm, fit: stretch, tint: "{'#0e0f24' if is_night else '#7a4420'}"}
  - {y: 60.5mm, fill: "{'#0e0f24' if is_night else '#7a4420'}"}
  - {picture: "{portrait}", fit: fit, cx: 50%, y: 14.5mm, width: 38mm, height: 38mm}
  - x: 4mm
    right: 4mm
    y: 4mm
    height: 9mm
    gap: 2mm
    valign: middle
    row:
      - {if: mark, text: "{icon(mark + '-mark')}", shape: ellipse, width: 9mm, height: 9mm, fill: "{mark}",
         stroke: paper, color: white, size: 13pt, align: center, valign: middle}
      - {text: "{name}", grow: 1, font: title, size: 18pt, lines: 1, color: "{'paper' if is_night else 'ink'}",
         align: "{'left' if mark else 'center'}"}
  - x: 4mm
    right: 4mm
    y: 60mm
    bottom: 4mm
    fill: paper
    radius: 2mm
    padding: 1.4mm 2mm
    gap: 1mm
    valign: middle
    stack:
      - if: type == "threat"
        row:
          - {part: figure, let: {shown: "{strength}", label: Strength, tone: night}}
          - {part: figure, let: {shown: "{harm}", label: Harm, tone: "#b3262e"}}
          - {part: figure, let: {shown: "{icon(fears + '-mark')}", label: "Fears {fears}", tone: "{fears}"}}
      - {text: "{rules}", size: "{8.5 if type == 'threat' else 10}pt", leading: 1.12, align: center}
      - {text: "{flavor}", if: not rules or (len(rules) < 60 and type != "threat"), size: 8pt, italic: true,
         color: "#6b6152", align: center}
