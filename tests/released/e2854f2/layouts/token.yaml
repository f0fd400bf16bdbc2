# A round, hexagonal or square token: its picture or `icon`, its `value` or cost, and its name.
format: 1
scales-from: 25mm
font: title

values:
  tone: "{color_of('type') if type else color_of('name')}"
  symbol: "{get(card, 'icon') or get(card, 'Icon')}"
  figure: "{str(get(card, 'value', get(card, 'Value', cost)))}"

background: "{tone}"
color: "{ink_on(tone)}"

styles:
  figure: {size: 20pt, min-size: 5pt, leading: 0.95, align: center}
  name: {size: "{7 if art or symbol or given(figure) else 12}pt", min-size: 4pt, leading: 1, align: center}
  rules: {font: body, size: 5pt, min-size: 4pt, leading: 1.1, align: center}

items:
  - {shape: card, inset: 7%, fill: "{mix(tone, 'black', 0.2)}", stroke: "{mix(tone, 'white', 0.55)}"}
  - inset: 20%
    gap: 0.5mm
    align: center
    valign: middle
    stack:
      - {picture: "{art}", fit: fit, grow: 1, min-height: 30%}
      - {icon: "{symbol}", if: not art, height: "{40 if given(figure) else 60}%"}
      - {text: "{figure}", style: figure}
      - {text: "{name}", if: name != figure, style: name}
      - {text: "{rules}", style: rules}
