# A party card
values:
  tones: {Vote: ["#7b3ff2", "#3d1a9e"], Pitch: ["#ff7a3d", "#e0245e"], Mime: ["#12c2a9", "#0a6fa8"]}
  deep: "{mix(tones[type][1], 'black', 0.35)}"
background: "{tones[type]}"
color: white
items:
  - {pattern: dots, pattern-size: 3, pattern-rotate: 45, pattern-color: "#fff3", mask: [black, none 45% 60%, black]}
  - inset: 21 5.5 17
    radius: 4
    rotate: -2.5
    padding: 8 3.5 3.5
    gap: 2
    fill: "#fffdf7"
    shadow: 0.6 1.4 2.4 {fade(deep, 0.7)}
    stack:
      - {text: "{name}", grow: 1, font: title, size: 19, leading: 1.08, align: center, valign: middle, color: "{deep}", quotes: true}
      - {text: "{text}", size: 8.5, italic: true, align: center, color: "{tones[type][1]}"}
  - {text: "{type}", cx: 50%, cy: 21, width: 35, height: 35, arc: top, font: title, size: 17, caps: true, spacing: 0.14, shadow: "0 0.4 0.6 {deep}"}
  - {icon: "{icon}", cx: 50%, cy: 20, width: 18, height: 18, padding: 4.6, shape: burst, fill: ["#ffe45e", "#ffb627"], color: "{deep}", shadow: "0 0.6 1.2 #0006"}
  - {bottom: 8.6, gap: 1.2, align: center, row: [{repeat: points, icon: star, size: 5mm, color: "#ffe45e", glow: "1 #fff3"}]}
  - {text: "Say What?!", bottom: 3.8, font: title, size: 9, align: center, spacing: 0.05}
