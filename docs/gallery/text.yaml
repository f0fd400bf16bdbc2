# Text, with fields, icons and outlines
background: paper
items:
  - x: 14mm
    inset: 6mm
    gap: 3mm
    stack:
      - {text: "{name}", font: title, size: 34pt, color: accent, outline: ink, shadow: 0.7mm 0.7mm ink}
      - {text: "{text}", size: 13pt}
      - {text: "{tint('Żółw', 'crimson')}, Ωμέγα, Привет ♠ ♥ ★ ✓", size: 13pt}
  - {text: Sideways, cx: 7mm, cy: 50%, width: 50mm, rotate: -90, align: center, caps: true, spacing: 0.3}
