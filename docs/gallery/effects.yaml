# Shadows, glows, masks, blends and patterns
background: paper
styles:
  tile: {width: 24mm, height: 24mm, radius: 2mm, font: title, size: 15pt, align: center, valign: middle}
items:
  - inset: 5mm
    wrap: true
    gap: 3mm
    align: center
    row:
      - {style: tile, text: Shadow, fill: white, shadow: "0.5mm 1mm 2mm #0008"}
      - {style: tile, fill: midnightblue, stack: [{text: Glow, align: center, color: white, glow: 1.5mm deepskyblue}]}
      - {style: tile, picture: art/hills.svg, mask: [black 30%, none], gradient: radial}
      - {style: tile, fill: art/hills.svg, group: [{inset: 4mm, shape: ellipse, fill: deepskyblue, blend: multiply}]}
      - {style: tile, fill: gold, pattern: stripes, pattern-rotate: 45, shadow: inset 0 1mm 2mm black}
      - {style: tile, fill: [crimson, purple], pattern: crown, pattern-gap: 2mm, pattern-color: "#fff8"}
