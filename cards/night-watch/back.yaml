# The night's cards show the moon, and the watch's a lamp.
format: 1
values:
  is_night: "{deck == 'night'}"
  ground: "{'#0e0f24' if is_night else '#3c2012'}"
background: "{'night' if is_night else '#a8552e'}"

items:
  - {if: not low_ink, fill: ["{'#5a62a0' if is_night else '#ffd070'}", "{'night' if is_night else '#a8552e'} 62%"],
     gradient: radial 50% 36%}
  - {if: is_night and not low_ink, picture: art/stars, y: 6mm, height: 44mm, fit: fit}
  - {picture: "art/{'moonlight' if is_night else 'lamp'}", cx: 50%, y: 13mm, width: 34mm, aspect: 1}
  - {picture: art/village, y: 50mm, height: 16mm, fit: stretch, tint: "{ground}"}
  - {y: 65.5mm, fill: "{ground}"}
  - {text: "{game.title}", x: 6mm, right: 6mm, y: 68mm, height: 12mm, font: title, size: 22pt, color: accent,
     align: center, valign: middle}
