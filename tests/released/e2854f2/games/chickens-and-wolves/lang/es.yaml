# Spanish. Machine-translated by a language model; no Spanish speaker has checked it.
format: 1
translator: Traducción automática (machine-translated), sin revisar por un hablante nativo.

title: Gallinas y lobos
tagline: Cuenta tus gallinas antes que el lobo.
credits:
  - La mecánica y los nombres de las variantes proceden de Fowl Play, publicado por Gamewright.
    Los textos y los dibujos son nuestros.

cards:
  tractor: {name: Tractor, flavor: "Lenta, ruidosa y siempre puntual."}
  motorcycle: {name: Moto, flavor: Nacida para ser campera.}
  skateboard: {name: Monopatín, flavor: "Mitad rampa, mitad ave."}
  chef: {name: Cocinera, flavor: Hoy el menú no lleva pollo.}
  pirate: {name: Pirata, flavor: El tesoro es un huevo.}
  astronaut: {name: Astronauta, flavor: ¿Que las gallinas no vuelan?}
  cowboy: {name: Vaquera, flavor: Este corral se queda pequeño.}
  wolf: {name: Lobo, flavor: La cena está servida.}

effects:
  points: {phrase: "Suma **{value}** a tu cuenta."}
  wing-it-points: {phrase: "{variants.wing_it.title} Vale **{value}**."}
  bust: {phrase: Tu turno acaba y pierdes tu cuenta.}

variants:
  wing-it: {title: ¡Al vuelo!, phrase: Unas gallinas valen más que otras.}
  before-they-hatch: {title: Antes de tiempo, phrase: Adivina la siguiente gallina y dobla tu cuenta.}
  two-in-the-hand: {title: Dos en mano, phrase: La misma gallina dos veces seguidas dobla tu cuenta.}
  wolf-blitz: {title: Lobo feroz, phrase: El lobo se lleva también lo que anotaste en tu turno anterior.}
  a-dozen-eggs:
    title: Una docena de huevos
    phrase: Saca {settings.dozen_cards.value} cartas sin lobo y gana {settings.dozen_bonus.value} puntos más.

settings:
  target: {phrase: La puntuación que gana.}
  points: {phrase: "El valor de cada gallina, en lugar del impreso para esta variante."}
  wrong-guess: {phrase: Si al fallar se anota la cuenta o se pierde.}
  dozen-cards: {phrase: Cuántas cartas dan el premio.}
  dozen-bonus: {phrase: El premio.}

words:
  Credits: Créditos
  Edition: Edición
  Made with cardwright.: Hecho con cardwright.
  Score sheet: Hoja de puntos
  Target score: Meta
  players: jugadores
  Name: Nombre

documents:
  rulebook: lang/es-rulebook.md
  score-sheet: score-sheet.md
