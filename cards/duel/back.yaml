# All cards share one back, so that any of them can go in any deck.
format: 1
background: ["#4a2f3c", "#1d1620"]

items:
  - {if: not low_ink, pattern: grid, pattern-size: 6mm, pattern-rotate: 45, pattern-color: "#f0b84018"}
  - cx: 50%
    cy: 42%
    width: 42mm
    aspect: 1
    shape: ellipse
    fill: [wild 50%, keep 50%]
    gradient: right
    stroke: accent
    stroke-width: 2.4pt
  - {picture: art/sword, cx: 50%, cy: 42%, width: 46mm, aspect: 1}
  - {picture: art/sword, cx: 50%, cy: 42%, width: 46mm, aspect: 1, rotate: -76}
  - {text: "{game.title}", x: 7mm, right: 7mm, y: 64mm, height: 14mm, font: title, size: 34pt, caps: true,
     spacing: 0.08, color: accent, align: center, valign: middle}
