# A divider for the box: its name on the tab, and its picture and rules below. The back has the same.
format: 1

values:
  tone: "{color_of('type') if type else color_of('name')}"
  symbol: "{get(card, 'icon') or get(card, 'Icon')}"
  from_left: "{0 if face.shape == 'tab-left' else 2 if face.shape == 'tab-right' else 1}"
  tab: "{2 - from_left if side == 'back' else from_left}"

background: "{tone}"
color: "{ink_on(tone)}"

items:
  - x: "{2.5 + 33 * tab}%"
    y: 1.5%
    width: 29%
    height: 10.5%
    text: "{name}"
    font: title
    size: 12pt
    min-size: 4pt
    leading: 1
    align: center
    valign: middle
  - inset: 12%+3mm 4mm 4mm
    padding: 3mm
    radius: 2mm
    gap: 2mm
    fill: paper
    color: ink
    align: center
    valign: middle
    stack:
      - {picture: "{art}", fit: fit, grow: 1, min-height: 30%}
      - {icon: "{symbol}", if: not art, height: 30%, color: "{tone}"}
      - {text: "{name}", font: title, size: 18pt, color: "{mix(tone, 'black', 0.2)}", align: center}
      - {text: "{rules}", align: center}
