"""The words that people put in headers, in many languages. Letter case and accents do not count."""

USUAL = {
    "name": "title, card name, card title, card, names, nom, titre, nombre, titulo, nome, titel, naam, "
    "nazwa, namn, название, имя, 名前, 名称",
    "id": "card id, identifier",
    "count": "qty, quantity, copies, card count, copy count, number of copies, no of copies, of copies, num "
    "copies, number of cards, number in deck, qty in deck, copies in deck, quant, amount, anzahl, quantite, "
    "qte, exemplaires, cantidad, copias, quantita, quantidade, aantal, ilosc, количество, 枚数, 数量",
    "type": "card type, kind, category, typ, tipo, тип",
    "cost": "card cost, mana cost, casting cost, price, cout, kosten, coste, costo, custo, koszt",
    "art": "image, artwork, illustration, picture, img, pic, photo, card art, card image, art file, art "
    "path, image file, image path, image filename, picture file, bild, imagen, immagine, imagem",
    "text": "rules text, card text, rule text, game text, description, rules, effect text, ability text, "
    "effect, ability, desc, body, body text, texte, texto, testo, tekst, beschreibung, descripcion, текст",
    "flavor": "flavour, flavor text, flavour text, lore, quote, fluff",
    "front": "front image, front picture, front file, card front, face image",
    "back": "back image, back picture, back file, card back, back art",
    "effects": "",
    "aliases": "alias",
}
"""Whole headers that mean a field even in a strict reading. The likeliest come first."""

CARDS = (
    "card cards carte cartes carta cartas karte karten kaart kaarten karta karty kart karet kort kortti "
    "kortit kartya kartyak kartu kartlar tarjeta tarjetas cartao cartoes flashcards карта карты карт "
    "карточка карточки картка カード 卡牌 卡片 卡 牌 카드"
)
DECK = "deck decks mazo baraja baralho mazzo paquet pioche stapel talia talii колода колоде デッキ 덱"
FILLERS = (
    "d l s во in of the per to a de del della di da do du des la le el les en im der pro w na v в на no nel "
    "dans em each main full display displayed printed の"
)
LANGUAGES = (
    "en eng english fr french de german es spanish it pt br nl pl ru uk cs sv fi hu tr zh cn tw ja jp ko kr "
    "us"
)

ROLE_WORDS = {
    "name": "name title names titles heading headline header label caption nom noms titre intitule nombre "
    "titulo titol nome titolo titel bezeichnung uberschrift naam nazwa tytuł tytul imie namn navn rubrik "
    "nimi otsikko nev cim nazev jmeno nazov naziv ime naslov nume titlu isim ad adi adı baslik başlık nama "
    "judul ten название имя наименование заголовок назва име όνομα τίτλος שם اسم الاسم ชื่อ 名前 名称 名稱 "
    "名字 名 タイトル 标题 標題 이름 제목 명칭 카드명",
    "text": "text texts description descriptions desc descr rules rule effect ability abilities body "
    "content contents prompt question questions instruction instructions sentence statement message detail "
    "details definition oracle texte effet effets regle regles capacite pouvoir contenu consigne texto "
    "descripcion efecto efectos habilidad regla reglas pregunta contenido frase descripcio efecte descricao "
    "efeito efeitos habilidade pergunta testo descrizione effetto effetti abilita domanda beschreibung "
    "effekt effekte wirkung regel regeln fahigkeit inhalt frage aufgabe tekst beschrijving omschrijving "
    "vraag opis efekt tresc pytanie działanie zdolnosc beskrivning beskrivelse fraga teksti kuvaus kysymys "
    "leiras szoveg hatas kerdes popis otazka descriere efect metin aciklama açıklama etki soru teks "
    "deskripsi текст описание эффект способность свойство вопрос опис ефект κείμενο περιγραφή תיאור وصف "
    "テキスト 効果 説明 能力 本文 描述 效果 说明 說明 文本 内容 內容 问题 설명 효과 내용 능력",
    "flavor": "flavor flavour flavortext flavourtext lore quote fluff ambiance citation saveur cita sabor "
    "ambientacion citazione zitat stimmungstext cytat цитата флейвор フレーバー 风味 背景故事 플레이버",
    "type": "type types kind category typ tipo tipus categorie categoria kategorie kategoria kategori "
    "kartenart soort rodzaj tyyppi druh tip tur jenis тип вид категория τύπος 種類 種別 タイプ カテゴリ "
    "类型 類型 类别 類別 种类 종류 유형 타입",
    "cost": "cost costs price cout prix kosten preis coste costo precio custo preco prezzo koszt cena prijs "
    "kostnad pris hinta koltseg maliyet стоимость цена вартість コスト 费用 費用 消耗 비용 코스트",
    "art": "art image images img picture pic photo artwork illustration illus portrait avatar sprite "
    "graphic bild bilder grafik imagen ilustracion immagine illustrazione imagem ilustracao foto afbeelding "
    "obraz obrazek grafika kuva kep resim gambar картинка изображение рисунок 画像 イラスト 图片 圖片 图像 "
    "이미지 그림",
    "front": "front recto vorderseite anverso frente fronte awers voorkant 表面 正面 앞면",
    "back": "back verso dos ruckseite rueckseite reverso dorso retro rewers achterkant baksida рубашка "
    "оборот 裏面 背面 卡背 뒷면",
    "icon": "icon icons icone icono icona ikona ikon иконка アイコン 图标 아이콘",
}
COPIES = (
    "copies copy duplicates duplicate duplication duplications dupes dups multiples multiplicity repeat "
    "repeats repetitions occurrence occurrences stycken occurences instances exemplaires exemplaire copias "
    "copia copie ejemplares repeticiones exemplares kopien exemplare kopie kopii kopior kopier exemplaren "
    "egzemplarze sztuk szt kpl peldany копии копий экземпляров 枚数 张数 張數 份数 매수 장수 dup cpy "
    "coppies copys linkmulti kusu"
)
"""Words that can only count copies."""
QUANTITY = (
    "count counts cnt qty qnt qnty qtty quantity quantities quant qt qte qtt quantite qtd qtde qta "
    "quantidade quantita quantitat cantidad cant cantitate anzahl anz menge stuck stuckzahl aantal "
    "hoeveelheid ilosc liczba antal antall maara lukumaara lkm darab darabszam mennyiseg pocet mnozstvi "
    "kolicina adet miktar jumlah количество кол колво кількість брой ποσότητα כמות عدد จำนวน 数量 數量 個数 "
    "个数 수량 개수 갯수 quanity quantitiy quantiy quatity qauntity stk 数目 數目 個數"
)
"""Words that count copies, unless the header says what else they count."""
NUMBER = (
    "number num nb nbr nbre nr n nombre numero amount amt frequency freq many how print prints pcs pieces "
    "supply distribution haufigkeit frequence frecuencia frequencia frequenza unidades veces vezes volte "
    "fois iterations iteraciones reps stock ile db число шт штук 数 ammount ct combien cuantas cuantos "
    "quante quanti quantas wieviel wieviele hoeveel сколько ks pz uds unid 枚 张 張 重复 수"
)
"""Words that may count copies, or number the cards, or be a stat."""

MULTIPLES = "total times x multiplier mult q multi available included ex stack"
"""Words that count copies in a few lists."""
BOX = "game box spiel jeu juego jogo gioco grze игре"
PRINT_RUN = (
    "item tile component piece physical proto prototype pnp playtest test base default initial set pack "
    "pile pool cube library needed required wanted make imprimer imprimir drucken druk stampa печати"
)
"""Words beside a count that may leave it one of copies, as in "Item count" and "Qty needed"."""

THINGS = (
    "truth truths dare dares noun nouns verb verbs adjective adjectives item items word words term terms "
    "phrase character characters hero heroes monster monsters creature enemy spell spells weapon unit role "
    "event events action activity building location place object person animal country city recipe "
    "ingredient quest task challenge concept topic thing subject mot mots personnage objet evenement "
    "palabra palabras personaje objeto evento palavra parola wort begriff ereignis woord słowo hasło слово "
    "персонаж 単語 词语 单词 角色 단어"
)
"""What a card may be. Such a header names the cards if no other does."""
STATS = (
    "power attack atk att defense defence def health hp life damage dmg strength toughness speed armor "
    "armour range move movement level lvl tier rank value points point pts score vp victory gold coins "
    "rating difficulty priority initiative intelligence agility dexterity wisdom charisma stamina magic luck "
    "stars salary dano degats schaden danno tempo chapter act era day week month wave floor "
    "page height length width depth "
    "money mana energy dice die player players turn turns round rounds uses charges duration target targets "
    "hit hits draw resource resources token tokens slot slots word words char chars letter letters bonus "
    "reward answers antworten blanks pick weight size age year min max force valeur niveau attaque vie "
    "ataque defensa vida valor nivel puntos fuerza poder wert punkte starke angriff leben stufe siła punkty "
    "атака сила здоровье уровень 攻撃 攻击 体力 生命 レベル 等级 공격력 체력"
)
"""What a card may have a number of."""
OTHERS = (
    "rarity suit color colour faction class subtype subtitle element set expansion pack group tags tag "
    "keywords keyword traits answer answers option options choice choices hint solution condition "
    "requirement trigger phase stage difficulty theme symbol date attacks actions skills moves stats "
    "couleur rarete famille groupe reponse rareza clase respuesta resposta raridade cor colore risposta "
    "farbe seltenheit antwort kleur antwoord kolor odpowiedz редкость цвет ответ 属性 色 颜色 稀有度 答案 "
    "등급"
)
"""More words that show a row to be a header."""
STYLING = (
    "template layout style css font fontsize hex rgb offset scale zoom rotation align padding margin url "
    "uri link href file filename filepath path folder slug uuid guid json html svg png fichier archivo "
    "datei plik plantilla gabarit vorlage"
)
"""Words that make any header one for another tool."""
CREDITS = (
    "author artist illustrator designer creator credit credits license licence copyright version revision "
    "created updated modified timestamp changelog auteur autor kana 読み仮名 备注 備考 비고 примечание "
    "комментарий uwagi bemerkung bemerkungen anmerkung opmerking observaciones observacoes obs poznamka "
    "poznamky"
)
"""Headers that are about the making of a card."""
SERIALS = "id ids index idx indice lp serial order sort 順 番号 编号 編號 序号"
"""Words that make a column of numbers one of serial numbers."""
INDEX = (
    "id ids index idx indice no nr n num number numero numer nummer lp order sort row key ref code serial "
    "ordre orden номер 番号 順 编号 編號 序号 번호"
)
LOOKUPS = (
    "board map player overview intro rules rulebook brainstorm localization translations strings note notes "
    "readme about info help instructions legend glossary keywords lookup lookups lists listen settings "
    "general global setting config configuration options meta metadata defaults default template templates "
    "schema style styles layout layouts fonts colors colours icons types categories tags rarities sets "
    "packs factions definitions variables constants changelog history log todo ideas stats statistics "
    "summary totals analysis balance calc calculations playtest playtests pivot scratch credits authors "
    "players"
)
"""Names of tabs and keys that seldom hold cards."""
TOTALS = (
    "summa total totals totaux totale totales totaal totalt subtotal sum summe suma soma somme gesamt "
    "insgesamt razem celkem yhteensa osszesen toplam итого всего 合計 合计 总计 總計 합계"
)
