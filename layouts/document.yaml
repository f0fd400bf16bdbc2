# How rulebooks and other documents look. Each Markdown block is drawn by the part of its name, which sees its
# `words`. In a block, `y` and `bottom` are the space above and below. `items` are on every page.
format: 1
color: ink
size: 9.2pt
leading: 1.27

values:
  pale: "{mix('primary', 'white', 0.91)}"
  warm: "{mix('accent', 'white', 0.8)}"
  symbols: {note: circle-info, tip: lightbulb, example: dice, important: star, warning: triangle-exclamation, caution: triangle-exclamation}
  tones: {tip: "#2e7d4f", warning: "#b3541e", caution: "#b3261e"}
  scale: 1
  narrow: "{face.width < 175}"
  players: >-
    {game.min_players}{'+' if not game.max_players
    else '' if game.max_players == game.min_players else '–' + str(game.max_players)}

styles:
  caption: {size: 8pt, min-size: 5pt, leading: 1.15, align: center}
  figure: {y: 1.5mm, bottom: 2.5mm, gap: 1mm, align: center}
  panel: {y: 1.5mm, bottom: 2.5mm, padding: 3mm, radius: 2.5mm, fill: "{pale}"}

parts:
  fact:
    padding: "{1.1 * scale}mm {2.6 * scale}mm"
    radius: 50%
    gap: "{1.4 * scale}mm"
    fill: primary
    color: "{ink_on('primary')}"
    valign: middle
    row:
      - {icon: "{symbol}", size: "{9 * scale}pt"}
      - {text: "{label}", bold: true, size: "{8.5 * scale}pt"}
  facts:
    wrap: true
    gap: 1.5mm
    row:
      - {part: fact, if: game.max_players or game.min_players > 1, let: {symbol: "fa:users", label: "{players}"}}
      - {part: fact, if: game.ages, let: {symbol: "fa:child", label: "{game.ages}"}}
      - {part: fact, if: game.minutes, let: {symbol: "fa:clock", label: "{game.minutes} min"}}
  # A `#` heading. The `first` is the document's title, and the others start chapters.
  title:
    let: {grand: "{rulebook and first}"}
    y: 3mm
    bottom: "{5 if first else 3}mm"
    radius: "{4 if first else 2.5}mm"
    padding: "{'4mm 6mm' if grand else '3mm 6mm' if first else '2mm 4mm'}"
    fill: [accent, "{mix('accent', 'white', 0.55)}"]
    gradient: 0
    stroke: ink
    stroke-width: "{1.6 if first else 1}pt"
    gap: 3mm
    valign: middle
    row:
      - grow: 1
        gap: 2mm
        stack:
          - {text: "{game.title}", if: first and (game.titled or not rulebook) and game.title not in words, bold: true}
          - {text: "{words}", font: title, size: "{36 if grand and not narrow else 25 if first else 19}pt", leading: 1}
          - {text: "{game.tagline}", if: grand, italic: true, size: 11pt}
          - {part: facts, if: grand}
      - picture: art/cover
        if: first and exists("art/cover")
        fit: fit
        width: "{42 if rulebook else 24}%"
        aspect: 2
  # The first page, with `cover` in the front matter. With no picture it shows a hand of the game's cards.
  cover:
    let:
      art: "{file or ('art/cover' if exists('art/cover') else '')}"
      hand: "{cards(40 <= decks[deck].width <= 130) or cards()}" # no tokens or boards, if there are cards
      count: "{0 if art else min(len(hand), 5)}"
      unit: "{face.width / 210}"
    height: 100%
    padding: "{22 * unit}mm {12 * unit}mm {16 * unit}mm"
    gap: "{5 * unit}mm"
    radius: 5mm
    fill: ["{mix('accent', 'white', 0.7)}", accent]
    gradient: radial
    stroke: ink
    stroke-width: 2pt
    stack:
      - {text: "{words}", font: title, size: "{64 * unit}pt", leading: 1, align: center, lines: 4}
      - {text: "{game.tagline}", italic: true, size: "{18 * unit}pt", align: center}
      - {picture: "{art}", fit: fit, grow: 1}
      - grow: 1
        group:
          - repeat: count
            let:
              shown: "{hand[index * len(hand) // count]}"
              turn: "{index - (count - 1) / 2}"
              tall: "{decks[shown.deck].height / decks[shown.deck].width}"
            card: "{shown.deck}/{shown.id}"
            cx: "50% + {turn * 22 * unit}mm"
            cy: "50% + {(turn * turn * 3.2 - 6) * unit}mm"
            width: "{min(56, 90 / tall) * unit}mm"
            rotate: "{turn * 11}"
      - {part: facts, align: center, let: {scale: "{1.7 * unit}"}}
  heading:
    y: 3mm
    bottom: 1.8mm
    gap: 0.5mm
    stack:
      - {text: "{words}", font: title, size: 15pt, leading: 1.15, color: primary}
      - {height: 0.7mm, radius: 50%, fill: accent}
  subheading: {text: "{words}", y: 1.4mm, bottom: 0.8mm, font: title, size: 12pt, leading: 1.15}
  paragraph: {text: "{words}", bottom: 1.8mm}
  marker:
    min-width: 5.5mm
    padding: 0 1mm 0 0
    stack: [{text: "{marker}", bold: true, color: primary}, {}]
  bullet:
    x: "{(depth - 1) * 5}mm"
    bottom: 1.2mm
    row: [{part: marker}, {text: "{words}", grow: 1}]
  # An item of a list that starts with a `picture`.
  component:
    part: bullet
    valign: middle
    row:
      - {part: marker, if: marker}
      - {width: 13.5mm, stack: [{picture: "{picture}", fit: fit, width: 11mm, max-height: 11mm}, {}]}
      - {text: "{words}", grow: 1}
  contents-line:
    x: "{depth * 5}mm"
    y: "{0 if depth else 0.8}mm"
    bottom: 0.6mm
    gap: 1.5mm
    bold: "{not depth}"
    valign: bottom
    row:
      - {text: "{words}"}
      - {grow: 1, height: 3mm, line: "0 70%, 100% 70%", stroke: "#8a8478", stroke-width: 0.8pt, dash: 0 3}
      - {text: "{page}", width: 6.5mm, align: right}
  # The box behind a call-out's blocks, which stand inside its padding. A plain quotation has no `kind`.
  callout:
    let: {tone: "{get(tones, kind, 'primary')}"}
    style: panel
    fill: "{mix(tone, 'white', 0.92) if kind else warm}"
    stroke: "{mix(tone, 'white', 0.35) if kind else ''}"
    stroke-width: 0.8pt
  callout-title:
    bottom: 1.2mm
    gap: 1.5mm
    color: "{get(tones, kind, 'primary')}"
    row:
      - {icon: "fa:{symbols[kind]}", size: 11pt}
      - {text: "{words}", grow: 1, font: title, size: 11pt, leading: 1.05}
  quote: {text: "{words}", style: panel, fill: "{warm}", size: 9pt}
  example: {text: "{words}", style: panel, size: 8.5pt, leading: 1.25, paragraph-gap: 0.1}
  rule: {y: 2mm, bottom: 3mm, height: 0.3mm, fill: "{pale}"}
  # A figure's `width` and `height`, in millimetres, are worked out for it.
  figure:
    style: figure
    stack:
      - {picture: "{file}", fit: fit, width: "{width}mm", height: "{height}mm"}
      - {text: "{words}", style: caption, italic: true}
  card-figure:
    style: figure
    stack:
      - {card: "{card}", side: "{side}", width: "{width}mm"}
      - {text: "{words}", style: caption, italic: true}
  table-row:
    y: "{0 if row else 1}mm"
    bottom: "{3 if last else 0}mm"
    padding: 0.7mm 1.8mm
    gap: 2.2mm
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
    valign: bottom
    size: 8pt
    color: "#6b6458"
    gap: 3mm
    row:
      - {text: "{words}", grow: 1}
      - {text: "{page} / {pages}", bold: true}
