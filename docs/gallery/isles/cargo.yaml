background: "{type}"
items:
  - inset: safe
    stack:
      - {picture: "{art}", fit: fit, grow: 1, padding: 2mm, radius: 2mm, fill: [white, "{mix(type, 'white', 0.55)}"]}
      - {text: "{name}", font: title, size: 18pt, color: white, align: center, padding: 2mm 0 0}
      - {text: "{text}", italic: true, color: white, align: center}
