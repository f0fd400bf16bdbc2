# Each deck has its own colour and emblem. The rays have no border, so a printer's shift does not show.
format: 1
font: title

values:
  tones: {locations: "#12666e", characters: "#3d2a6b", actions: "#c8281e"}
  tone: "{get(tones, deck, 'primary')}"

background: "{tone}"

styles:
  lettering: {x: 6mm, right: 6mm, outline: ink, outline-width: 2pt, leading: 0.92, align: center, valign: middle}

items:
  - if: not low_ink
    repeat: 12
    cx: 50%
    cy: 54%
    width: 18mm
    height: 150mm
    points: 0 0, 100% 0, 0 100%, 100% 100%
    rotate: "{15 * index * 2 % 180 + 15 * (index // 6)}"
    fill: "{mix(tone, 'white', 0.14) if index < 6 else mix(tone, 'black', 0.1)}"
  - {picture: "art/back-{deck}.svg", if: exists("art/back-" + deck), cx: 50%, cy: 55%, width: 45mm, aspect: 1}
  - {text: "{game.title}", style: lettering, y: 7mm, height: 20mm, padding: 0 5mm, size: 29pt, color: accent, rotate: -4}
  - {text: "{decks[deck].title}", style: lettering, bottom: 7mm, height: 10mm, size: 21pt, color: white}
