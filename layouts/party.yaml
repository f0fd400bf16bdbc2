# Words alone, large: for prompts, answers, trivia and dares. Each type of card has its own colour.
format: 1
scales-from: poker

values:
  tone: "{color_of('type') if type else 'paper'}"
  letters: "{ink_on(tone)}"

background: "{tone}"
color: "{letters}"

styles:
  words: {bold: true, size: 19pt, min-size: 7pt, leading: 1.15}
  note: {size: 11pt, min-size: 6pt}
  foot: {font: title, size: 9pt, min-size: 5pt}

items:
  - inset: safe+2.5mm
    gap: 3mm
    stack:
      - {text: "{name or rules}", style: words}
      - {text: "{rules}", if: given(name), style: note}
      - {text: "{flavor}", style: note, italic: true}
      - grow: 1
      - {height: 0.5mm, fill: "{fade(letters, 0.35)}"}
      - gap: 2mm
        row:
          - {text: "{game.title}", style: foot, grow: 1}
          - {text: "{t(type)}", style: foot}
