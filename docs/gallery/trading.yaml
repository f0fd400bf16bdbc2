# A trading card
values:
  tone: "{elements[element].color}"
  dark: "{mix(tone, 'black', 0.72)}"
  foil: ["#fff3c4", "#d9a93f 40%", "#8a5a1c 75%", "#e8c56a"]
background: "#12100f"
color: white
styles:
  gem: {shape: ellipse, width: 9.5, height: 9.5, padding: 0.55, fill: "{foil}", shadow: 0 0.4 0.9 black}
  number: {shape: ellipse, height: 100%, font: title, size: 14, align: center, valign: middle, gradient: radial 35% 25%}
parts:
  stat:
    style: gem
    bottom: 3.4
    push-text: 0.5
    group:
      - {style: number, fill: "{colors}"}
      - {icon: "{sign}", cx: 50%, cy: 52%, height: 6.2, color: "#0005"}
      - {style: number, text: "{amount}"}
items:
  - {inset: 2.4, radius: 2.4, fill: "{foil}", gradient: 60}
  - inset: 2.9
    radius: 2
    clip: true
    fill: ["{tone} 50%", "{dark}"]
    pattern: stripes
    pattern-size: 0.9
    pattern-rotate: 45
    pattern-color: "#0002"
    group:
      - {picture: "{art}", height: 56, mask: [black 86%, none]}
      - {height: 15, fill: ["#000a", none]}
  - {text: "{name}", x: 5.4, y: 4.6, right: 15, height: 8, valign: middle, font: title, size: 14, lines: 1, shadow: 0 0.3 0.8 black}
  - {style: gem, right: 4.2, y: 4, group: [{style: number, text: "{cost}", fill: ["{mix(tone, 'white', 0.3)}", "{dark}"]}]}
  - inset: 54.5 4.8 8
    radius: 1.4
    padding: 3.4 2.6 3.6
    gap: 1.3
    valign: middle
    fill: ["#fbf3de", "#e9d8ae"]
    shadow: "inset 0 0 2 #8a5a1c99, 0 0.4 1.2 black"
    color: "#241a10"
    stack:
      - {text: "{rules}", size: 8.3, align: center, quotes: true}
      - {text: "{flavor}", size: 7, italic: true, quotes: true, color: "#6b5230", align: center}
  - {text: "{icon(elements[element].sign)}  {type}", cx: 50%, y: 52, width: auto, padding: 0.7 4.5, size: 8, bold: true, small-caps: true, spacing: 0.08,
     points: "0 50%, 2 0, 100%-2 0, 100% 50%, 100%-2 100%, 2 100%", fill: ["{tone}", "{dark}"], stroke: "#e8c56a", stroke-width: 0.7, shadow: "0 0.3 0.7 #000a"}
  - {part: stat, x: 3.4, let: {amount: "{power}", sign: bolt, colors: ["#f0664a", "#6c1212"]}}
  - {part: stat, right: 3.4, let: {amount: "{guard}", sign: shield, colors: ["#8fb0cf", "#22344d"]}}
  - {text: "Far Reaches · {number} of 120", bottom: 4.1, size: 5.5, align: center, caps: true, spacing: 0.14, color: "#e8c56a"}
