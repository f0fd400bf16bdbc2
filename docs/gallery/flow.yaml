# Rows that grow with their text, close up when empty, and repeat
background: primary
styles:
  band: {fill: paper, radius: 1.5mm, padding: 1.5mm 2mm}
items:
  - inset: safe
    gap: 1.5mm
    stack:
      - {text: "{name}", style: band, font: title, size: 13pt}
      - {text: "{text}", style: band}
      - {text: "{flavor}", style: band, italic: true}
      - gap: 1mm
        row: [{repeat: cost, icon: bolt, size: 6mm, color: accent}]
