# Values from the card: a map, a table in game.yaml, arithmetic and a condition
values:
  tones: {fire: "#b8352b", water: "#1d6a9c"}
background: "{tones[type]}"
color: white
items:
  - inset: safe
    gap: 2mm
    align: center
    valign: middle
    stack:
      - {icon: "{elements[type].sign}", size: "{12 + 3 * cost}mm"}
      - {text: "{name}", font: title, size: 18pt, align: center}
      - {text: "{elements[type].motto}", italic: true, align: center}
      - {text: Rare, if: cost >= 3, width: auto, padding: 0.5mm 3mm, radius: 50%, fill: accent, color: ink}
