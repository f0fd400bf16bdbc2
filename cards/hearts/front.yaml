# The usual playing card, with a small label on those that score.
format: 1
extends: playing-card

values:
  rules: ""

add:
  - repeat: [0, 180]
    rotate: "{item}"
    group:
      - {text: "{join(pluck(effects, 'text'), ', ')}", cx: 50%, y: 3.8mm, width: auto, padding: 0.8mm 3mm,
         radius: 2.5mm, fill: accent, color: ink, bold: true, size: 8.5pt, leading: 1.1}
