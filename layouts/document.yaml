# How rulebooks and other documents look. Each Markdown block is drawn by the part of its name, which sees its
# `words`. In a block, `y` and `bottom` are the space above and below. `items` are on every page.
format: 1
color: ink
size: 9.2pt
leading: 1.27

values:
  pale: "{mix('primary', 'white', 0.91)}"
  warm: "{mix('accent', 'white', 0.8)}"
  narrow: "{face.width < 175}"
  players: >-
    {game.min_players}{'+' if not game.max_players
    else '' if game.max_players == game.min_players else '–' + str(game.max_players)}

styles:
  caption: {size: 8pt, min-size: 5pt, leading: 1.15, align: center}
  panel: {y: 1.5mm, bottom: 2.5mm, padding: 3mm, radius: 2.5mm, fill: "{pale}"}

parts:
  fact:
    padding: 1.1mm 2.6mm
    radius: 50%
    gap: 1.4mm
    fill: primary
    color: "{ink_on('primary')}"
    valign: middle
    row:
      - {icon: "{symbol}", size: 9pt}
      - {text: "{label}", bold: true, size: 8.5pt}
  title:
    bottom: 5mm
    radius: 4mm
    padding: "{'4mm 6mm' if rulebook else '3mm 6mm'}"
    fill: [accent, "{mix('accent', 'white', 0.55)}"]
    gradient: 0
    stroke: ink
    stroke-width: 1.6pt
    gap: 3mm
    valign: middle
    row:
      - grow: 1
        gap: 2mm
        stack:
          - {text: "{game.title}", if: not rulebook and words != game.title, bold: true, color: ink}
          - {text: "{words}", font: title, size: "{36 if rulebook and not narrow else 25}pt", leading: 1}
          - {text: "{game.tagline}", if: rulebook, italic: true, size: 11pt}
          - if: rulebook
            wrap: true
            gap: 1.5mm
            row:
              - {part: fact, if: game.max_players or game.min_players > 1, let: {symbol: "fa:users", label: "{players}"}}
              - {part: fact, if: game.ages, let: {symbol: "fa:child", label: "{game.ages}"}}
              - {part: fact, if: game.minutes, let: {symbol: "fa:clock", label: "{game.minutes} min"}}
      - picture: art/cover
        if: exists("art/cover")
        fit: fit
        width: "{42 if rulebook else 24}%"
        aspect: 2
  heading:
    y: 3mm
    bottom: 1.8mm
    gap: 0.5mm
    stack:
      - {text: "{words}", font: title, size: 15pt, leading: 1.15, color: primary}
      - {height: 0.7mm, radius: 50%, fill: accent}
  subheading: {text: "{words}", y: 1.4mm, bottom: 0.8mm, font: title, size: 12pt, leading: 1.15}
  paragraph: {text: "{words}", bottom: 1.8mm}
  bullet:
    x: "{(depth - 1) * 5}mm"
    bottom: 1.2mm
    row:
      - {width: 5.5mm, stack: [{text: "{marker}", bold: true, color: primary}, {}]}
      - {text: "{words}", grow: 1}
  quote: {text: "{words}", style: panel, fill: "{warm}", size: 9pt}
  example: {text: "{words}", style: panel, size: 8.5pt, leading: 1.25, paragraph-gap: 0.1}
  rule: {y: 2mm, bottom: 3mm, height: 0.3mm, fill: "{pale}"}
  figure:
    y: 1.5mm
    bottom: 2.5mm
    gap: 1mm
    stack:
      - {picture: "{file}", fit: fit, max-height: "{face.height * 0.35}mm"}
      - {text: "{words}", style: caption, italic: true}
  table-row:
    y: "{0 if row else 1}mm"
    bottom: "{3 if last else 0}mm"
    padding: 0.7mm 1.8mm
    gap: 1.8mm
    radius: 1mm
    fill: "{'primary' if not row else pale if row % 2 == 0 else ''}"
    color: "{'ink' if row else ink_on('primary')}"
    size: 8.2pt
    leading: 1.16
    paragraph-gap: 0
    valign: middle
    row:
      - {if: pictured, width: 5.6mm, stack: [{card: "{shown}"}, {}]}
      - repeat: cells
        grow: "{item.share}"
        stack: [{text: "{item.words}", bold: "{not row}", align: "{item.side}"}, {}]
  # For `layout` blocks: real cards, in rows that may part between pages. `of` is a list of cards or ids.
  cards:
    let: {of: "{cards()}", across: 4, side: front, counts: true, labels: []}
    repeat: ceil(len(of) / across)
    as: line
    y: "{1.5 if line == 1 else 0}mm"
    bottom: "{2 if line * across < len(of) else 4}mm"
    gap: 2mm
    align: center
    row:
      - repeat: of[(line - 1) * across:line * across]
        let: {shown: "{find(item)}"}
        width: "{100 / across}% - {2 * (across - 1) / across + 0.01}mm"
        gap: 0.8mm
        align: center
        stack:
          - {card: "{shown.deck}/{shown.id}", side: "{side}", width: "{min(100, decks[shown.deck].width / 0.63)}%"}
          - text: "{labels[(line - 1) * across + index] or ((str(shown.count) + ' × ' if counts else '') + shown.name)}"
            style: caption
  credits:
    y: 4mm
    gap: 1mm
    size: 8pt
    color: "#55504a"
    stack:
      - {height: 0.3mm, fill: "#c9c4ba"}
      - {text: "{t('Credits')}", font: title, size: 12pt, color: primary}
      - {text: "{join(game.credits, ' ') if game.credits != str(game.credits) else game.credits}"}
      - {text: "{game.translator}"}
      - {text: "{words}"}
      - {text: "{t('Edition')} {game.edition}. {t('Made with cardwright.')}"}

items:
  - x: "{margin}mm"
    right: "{margin}mm"
    bottom: "{margin - 3}mm"
    size: 8pt
    color: "#6b6458"
    gap: 3mm
    row:
      - {text: "{words}", grow: 1}
      - {text: "{page} / {pages}", bold: true}
