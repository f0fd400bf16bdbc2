# The default front: a title, a cost, a picture, a type, and then the other columns in their order.
# What a card lacks takes no room. Lengths are for a poker card, and scale to any other.
format: 1
scales-from: poker
color: ink

values:
  tone: "{own_color() or color_of(grouping)}"
  dark: "{mix(tone, 'black', 0.3 if ink_on(tone) == 'white' else 0.6)}"
  pale: "{mix(tone, 'paper', 0.86)}"
  emblem: "{symbol()}"
  pictured: "{art and not emblem}"
  own_sections: "{sections()}"
  kinds: "{pluck(own_sections, 'kind')}"
  one_text: "{kinds == ['text']}"
  # How full the card is, in letters: those of its texts, and of all that it shows.
  letters: "{sum(pluck(own_sections, 'letters'))}"
  words: "{sum(pluck(own_sections, 'room'))}"
  # With little else to show, the name itself is the card. With no name, a text is.
  poster: "{name and not pictured and not letters and words < 150 and not (kinds and (type or face.has_texts))}"
  saying: "{not name and not pictured and letters < 260 and kinds[0] == 'text' and (letters == own_sections[0].letters or kinds == ['text', 'flavor'])}"
  lone: "{not name and not pictured and not emblem and kinds == ['figures'] and len(own_sections[0].values) == 1}"
  sparse: "{not poster and not pictured and not emblem and not letters and words < 190}"
  only_art: "{pictured and not kinds}"
  beside: "{pictured and face.landscape and kinds}"
  # The largest type at which that many letters fit, to the half point.
  points: "{round(2 * min(9.5 if pictured else 18 if one_text and letters < 22 else 14, max(7.5, ((11000 if pictured or emblem else 25000) / (words + 1)) ** 0.5))) / 2}"
  across: "{'center' if letters < 170 or saying else 'left'}"

background: "{tone}"

styles:
  title: {font: title, size: 15pt, min-size: 6pt, leading: 1.05, color: "{ink_on(tone)}"}
  poster: {font: title, size: "{24 if len(name) < 30 else 19}pt", min-size: 6pt, leading: 1.1, color: "{dark}"}
  cost: {font: title, size: "{15 if len(cost) < 4 else 8}pt", min-size: 6pt, fill: accent, stroke: "{dark}"}
  type: {bold: true, spacing: 0.03, size: 8pt, min-size: 5pt, color: "{ink_on(dark)}", fill: "{dark}"}
  rules: {size: "{points}pt", min-size: 6pt, align: "{across}"}
  saying: {bold: true, size: "{22 if letters < 25 else 17 if letters < 90 else 14}pt", leading: 1.15, color: "{dark}"}
  flavor: {italic: true, size: "{min(10, points * 0.88)}pt", min-size: 6pt, color: "#55504a", align: center}
  # Other columns: a number is a figure, a word or two is a tag, and more is a note.
  figure: {font: title, size: "{60 if lone else 22 if sparse else 11 if pictured or words > 450 else 16}pt", min-size: 7pt, leading: 1, color: "{dark}", align: center}
  label: {size: "{12 if lone else 7}pt", min-size: 5pt, leading: 1.1, color: "{dark}", align: center}
  tag: {size: "{11 if sparse else max(7, min(9, points * 0.8))}pt", min-size: 6pt, fill: "{pale}", radius: 1.2mm, padding: 0.5mm 1.3mm}
  note: {size: "{min(12, points)}pt", min-size: 6pt, align: "{across}"}
  caption: {bold: true, size: "{min(8, points)}pt", min-size: 5pt, color: "{dark}", align: "{across}"}

parts:
  cost:
    if: given(cost)
    style: cost
    text: "{cost}"
    width: "{'auto' if len(cost) < 9 else '22mm'}"
    min-width: 9mm
    min-height: 9mm
    radius: 4.5mm
    padding: 0.5mm 1.6mm
    leading: 1
    align: center
    valign: middle
  heading:
    if: given(cost) or (name and not poster)
    min-height: 9mm
    gap: 1.5mm
    valign: middle
    align: right
    row:
      - {text: "{name}", if: not poster, style: title, grow: 1, padding: 0 0.5mm, lines: "{2 + len(name) // 25}", size: "{15 if len(name) < 45 else 11}pt"}
      - part: cost
  art: {if: pictured, picture: "{art}", fill: white, fit: "{art_fit(face.width / face.height * (1 if only_art else 0.5 if beside else 1.7))}"}
  type: {if: type, text: "{t(type)}", style: type, padding: 1mm 2mm, align: center}
  flourish:
    gap: 1.2mm
    align: center
    valign: middle
    row:
      - {width: 11mm, height: 0.3mm, fill: "{mix(dark, 'paper', 0.6)}"}
      - {shape: diamond, width: 2.4mm, aspect: 1, fill: "{mix(tone, dark, 0.4)}"}
      - {width: 11mm, height: 0.3mm, fill: "{mix(dark, 'paper', 0.6)}"}
  figures:
    if: details
    wrap: true
    gap: 1mm
    align: center
    row:
      - repeat: details
        if: item.figure
        min-width: 9mm
        padding: 0.7mm 1.3mm
        radius: 1.5mm
        fill: "{pale}"
        stack: [{text: "{item.label}", style: label}, {text: "{item.value}", style: figure}]
  tags:
    if: details
    wrap: true
    gap: 0.8mm
    align: center
    row:
      - repeat: details
        if: not item.figure and not item.note
        text: "{tint(item.label, dark) + ' ' + bold(item.value) if given(item.value) else bold(tint(item.label, dark))}"
        style: tag
  section:
    gap: 0.3mm
    stack:
      - {if: section.kind == 'text' and not saying, text: "{section.value}", style: rules}
      - {if: section.kind == 'text' and saying, text: "{section.value}", style: rules saying}
      - {if: section.kind == 'flavor', text: "{section.value}", style: flavor}
      - {if: section.kind == 'note', text: "{section.label}", style: caption}
      - {if: section.kind == 'note', text: "{section.value}", style: note}
      - {if: section.kind == 'figures', part: figures, let: {details: "{section.values}"}}
      - {if: section.kind == 'tags', part: tags, let: {details: "{section.values}"}}
  body:
    if: not only_art
    padding: 2mm 2.4mm
    gap: "{1.5 if pictured or words > 400 else 2.2 if words > 220 else 3}mm"
    valign: middle
    stack:
      - {text: "{emblem}", size: "{64 if words < 120 else 40 if words < 320 else 20}pt", leading: 1, color: "{mix(tone, dark, 0.4)}", align: center}
      - {text: "{name}", if: poster, style: poster, align: center}
      - {part: flourish, if: not pictured and not emblem and (poster or one_text and words < 260)}
      - {if: one_text and not saying, text: "{own_sections[0].value}", style: rules}
      - {part: section, repeat: 0 if one_text and not saying else own_sections, as: section}
      - {part: flourish, if: not pictured and not emblem and one_text and words < 260}
  panel: {grow: 1, height: 0, radius: 2mm, clip: true, fill: paper, stroke: "{dark}"}

items:
  - inset: safe
    gap: 1.6mm
    stack:
      - part: heading
      - part: panel
        if: not beside
        stack:
          - {part: art, grow: 8, min-height: "{24 if words < 500 else 10}%"}
          - part: type
          - {part: body, grow: 1, min-height: "{22 if words > 60 else 0}mm"}
          - {if: not only_art, height: 0}
      - part: panel
        if: beside
        valign: stretch
        row:
          - {part: art, grow: 1}
          - {grow: 1.2, stack: [{part: type}, {part: body, grow: 1}]}
