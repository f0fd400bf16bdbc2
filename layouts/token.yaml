# A token or standee of any outline: its picture or `icon`, its `value` or cost, and its name.
format: 1
scales-from: 25mm
font: title

values:
  tone: "{color_of('type') if type else color_of('name')}"
  dark: "{mix(tone, 'black', 0.2)}"
  light: "{mix(tone, 'white', 0.55)}"
  symbol: "{get(card, 'icon') or get(card, 'Icon')}"
  figure: "{str(get(card, 'value', get(card, 'Value', cost)))}"

background: "{tone}"
color: "{ink_on(tone)}"

styles:
  figure: {size: 20pt, min-size: 5pt, leading: 0.95, align: center}
  name: {size: "{7 if art or symbol or given(figure) else 12}pt", min-size: 4pt, leading: 1, align: center}
  rules: {font: body, size: 5pt, min-size: 4pt, leading: 1.1, align: center}

parts:
  content:
    gap: 0.5mm
    align: center
    valign: middle
    stack:
      - {picture: "{art}", fit: fit, grow: 1, min-height: 30%}
      - {icon: "{symbol}", if: not art, height: "{40 if given(figure) or (rules and face.inside) else 60}%"}
      - {text: "{figure}", style: figure}
      - {text: "{name}", if: name != figure, style: name}
      - {text: "{rules}", style: rules}

items:
  - {if: not face.inside, shape: card, inset: 7%, fill: "{dark}", stroke: "{light}"}
  - {if: not face.inside, part: content, inset: 20%}
  # Any other outline gets its border from two wide lines along the cut.
  - if: face.inside
    group:
      - shape: card
        inset: 0.01mm # so that it has no bleed, which then stays plain
        fill: "{dark}"
        clip: true
        group:
          - {shape: card, stroke: "{'none' if low_ink else light}", stroke-width: 2.4mm}
          - {shape: card, stroke: "{'none' if low_ink else tone}", stroke-width: 2mm}
      - {if: not low_ink, shape: card, stroke: "{tone}", stroke-width: 0.5mm} # hides the seam at the cut
      - part: content
        x: "{face.inside.x}"
        y: "{face.inside.y}"
        width: "{face.inside.width}"
        height: "{face.inside.height}"
        gap: 2%
