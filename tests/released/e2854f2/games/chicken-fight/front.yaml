# One layout for every card. Its kind picks the colours, and the shapes of the picture and the title.
format: 1
color: ink

values:
  kind: >-
    {'location' if type == 'location' else 'fighter' if fighter else 'sidekick' if type == 'character'
    else 'item' if has('item') else 'exception' if has('attacks') or cant_attack else 'action'}
  looks:
    location: {label: Location, ground: "#e6d3a3", plate: "#1b1720", letters: white, emblem: locations}
    fighter: {label: Fighter, ground: "#3d2a6b", plate: accent, letters: ink, emblem: characters}
    sidekick: {label: Sidekick, ground: "#2f6fc4", plate: paper, letters: ink, emblem: characters}
    action: {label: Action, ground: accent, plate: primary, letters: white, emblem: actions}
    exception: {label: Action · Exception, ground: primary, plate: accent, letters: ink, emblem: actions}
    item: {label: Action · Item, ground: "#1f8a66", plate: "#dbe3ee", letters: ink, emblem: actions}
  look: "{looks[kind]}"
  outlines:
    location: {art: M0 0H100V100H0Z, plate: M0 50L6 0H94L100 50L94 100H6Z}
    character:
      art: M0 100V52C0 20 22 0 50 0S100 20 100 52V100Z
      plate: M0 0H100L95.5 50L100 100H0L4.5 50Z
    action: {art: M5 7L100 0L95 94L0 100Z, plate: M2.5 4L100 0L97.5 94L0 100Z}
    item: {art: M20 0H80L100 24V76L80 100H20L0 76V24Z, plate: M4 0H96L100 22V78L96 100H4L0 78V22Z}
  outline: "{outlines['item' if kind == 'item' else type]}"
  portrait: "{art or ('art/' + id if exists('art/' + id) else '')}"
  stats: [{name: atk, tone: "#c8281e"}, {name: def, tone: "#24488f"}, {name: hp, tone: "#24784a"}]
  has_stats: "{has('atk') or has('def') or has('hp')}"
  helped: "{unique(split(join(pluck(effects, 'who'))))}"

background: "{look.ground}"

styles:
  inked: {stroke: ink, stroke-width: 1.8pt}
  tag: {font: title, size: 8.5pt, leading: 1, width: auto, padding: 0.9mm 1.8mm, stroke: ink, stroke-width: 1.2pt}

parts:
  stat: # ATK, DEF and HP always lie in that order; one that the card lacks is greyed
    let: {lit: "{has(stat.name)}", tone: "{stat.tone if has(stat.name) else '#b3aa96'}"}
    grow: 1
    height: 7.8mm
    radius: 1.2mm
    fill: "{tone if lit else '#efe7d2'}"
    color: "{'white' if lit else tone}"
    gap: 1.1mm
    align: center
    valign: middle
    row:
      - {icon: "{effect_types[stat.name].icon}", size: 4.8mm, if: lit or not low_ink}
      - repeat: effects
        if: item.name == stat.name
        text: "{signed(item.value)}"
        font: title
        size: 18pt
        leading: 1

items:
  - if: not low_ink # halftone dots
    repeat: 36
    line: "{-9 + index % 2 * 1.5}mm {index * 3 - 8}mm, 75mm {index * 3 - 8}mm"
    stroke: "{mix(look.ground, 'ink', 0.14)}"
    stroke-width: "{0.5 + index * 0.04}mm"
    dash: 0 3mm
  - if: type != "location" # a keyline parts the picture from the ground
    path: "{outline.art}"
    x: 3.4mm
    right: 3.4mm
    y: 12.4mm
    height: 47mm
    stroke: paper
    stroke-width: 4.4pt
  - style: inked
    path: "{outline.art}"
    x: "{-11 if type == 'location' else 3.4}mm"
    right: "{-11 if type == 'location' else 3.4}mm"
    y: "{11 if type == 'location' else 12.4}mm"
    height: "{48.4 if type == 'location' else 47}mm"
    clip: true
    fill: paper
    group:
      - {picture: "{portrait}", if: type != "location"}
      - {picture: "{portrait}", if: type == "location", x: 11mm, right: 11mm, focus: 50% 0}
      - {picture: "art/back-{look.emblem}.svg", if: not portrait, fit: fit, inset: 5mm}
  - text: "{name}"
    style: inked
    path: "{outline.plate}"
    x: 3.4mm
    right: 3.4mm
    y: 3.4mm
    height: "{9.4 if type == 'location' else 10.6}mm"
    padding: 0.6mm 4mm
    fill: "{look.plate}"
    color: "{look.letters}"
    font: title
    size: 17pt
    min-size: 8pt
    leading: 0.98
    align: center
    valign: middle
  - style: inked
    x: 3.4mm
    right: 3.4mm
    y: 60.6mm
    bottom: 3.4mm
    radius: "{3 if type == 'character' else 0}mm"
    fill: paper
    padding: 3.2mm 1.6mm 0.8mm
    gap: 0.6mm
    stack:
      - grow: 1
        valign: middle
        stack:
          - {text: "{flavor}", font: title, size: 13pt, color: primary, align: center}
          - text: "{rules or t('No effect.')}"
            size: "{10 if has_stats and len(effects) > 1 else 11.5 if len(rules) < 45 else 10.5}pt"
            min-size: 8pt
            bold: "{has_stats}"
            leading: 1.12
            paragraph-gap: 0
            align: center
      - {if: has_stats, gap: 1mm, row: [{part: stat, repeat: stats, as: stat}]}
      - {if: designer, text: "{t('Designed by')} {designer}", size: 6pt, leading: 1.1, color: "#6b6458", align: center}
  - x: 5.4mm
    right: 5.4mm
    cy: 60.2mm
    align: "{'spread' if type == 'location' and helped else 'center'}"
    row:
      - {text: "{t(look.label)}", style: tag, fill: ink, color: white}
      - repeat: helped
        if: type == "location"
        text: "{t('Helps')} {find(item).name}"
        style: tag
        size: 10pt
        fill: "{'accent' if find(item).attacks_first else 'white'}"
    valign: middle
