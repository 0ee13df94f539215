# German. docs/customising.md explains the keys.
stop_words: >
  ab aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim bereits
  bin bis bisher da dabei dafür damit dann darauf das dass dazu dem den denn der deren des deshalb
  dessen die dies diese diesem diesen dieser dieses doch dort du durch ein eine einem einen einer
  eines er es etwa etwas für gab gegen gibt habe haben hat hatte hatten hier ich ihm ihn ihnen ihr
  ihre ihrem ihren ihrer im immer in ins ist jede jeder jedoch jetzt kann kein keine keinen können
  könnte laut man mehr mit muss müssen nach nicht noch nun nur ob oder ohne sagt sagte schon sehr
  sei sein seine seinem seinen seiner seit sich sie sind so soll sollen sowie über um und uns unter
  viel viele vom von vor während war waren warum was wegen weil welche wenn wer werde werden wie
  wieder will wir wird wo wollen worden wurde wurden zu zudem zum zur zwischen
ordinal_dots: true
abbreviations: >
  bzw ca dr prof nr st sog u.a z.b d.h z u ggf inkl vgl evtl bspw
closing_abbreviations: >
  mio mrd usw etc co inc jan feb aug sept okt nov dez

empty_labels: [exklusiv, eilmeldung, eil]
inserts:
  - 'Der (?:Beitrag|Artikel) .{1,300}? erschien zuerst auf .{0,300}'
  - '(?:^|(?<=[.!?…\]] ))(?:Weiterlesen|[Mm]ehr lesen)\W{0,4}$'
not_news:
  - '^(?:Wir (?:verwenden|nutzen)|Diese (?:Website|Webseite|Seite) (?:verwendet|nutzt)) Cookies'
  - '^(?:Abonnieren Sie|Folgen Sie uns|Lesen Sie auch|Alle Rechte vorbehalten|(?:Foto|Bild|Quelle):|Anzeige$)'

teasers: ['^(?:So|Das|Diese[rs]?|Darum|Warum|Was|Wie)\b']
chatty: ['\b(?:[Ii]ch|[Ww]ir|uns(?:er\w*)?|Unser\w*|[Dd]u|euch)\b|\w Sie\b']
connectives:
  - '^(?:Aber|Und|Oder|Doch|Denn|Auch|Außerdem|Zudem|Darüber hinaus|Dennoch|Trotzdem|Allerdings|Jedoch|Unterdessen|Derweil|Zugleich|Gleichzeitig|Ferner|Deshalb|Daher|Dabei|Damit|Dazu|Dafür|Demnach|Zuvor|Hinzu|Nun)\b'
refers_back: ['^(?:Er|Sie|Es|Sein\w*|Ihr\w*|Dies\w*|Beide|Solche|Dort|Das (?:ist|war|hat|geht|sagte|teilte))\b']
figure_words:
  more than: mehr als|über|gut|mindestens
  about: rund|etwa|ungefähr|circa|ca.|um die
  nearly: fast|knapp|beinahe|nahezu
  up to: bis zu|weniger als|höchstens|unter
  half of: die Hälfte
  half a: halbe
  doubled: verdoppelt|verdoppelte|verdoppeln
  tripled: verdreifacht|verdreifachte|verdreifachen
  dozens: Dutzende
  hundreds: Hunderte
  thousands: Tausende
after_a_number: {percentage points: Prozentpunkte|Prozentpunkten, billion: Mia.|Mia}
not_figures: mark real montage achte achten
# Every noun has a capital, so a capital marks no name.
capitalises_nouns: true
fillers: [keine, k. A., entfällt]
relative_dates:
  day: {'gestern': -1, 'morgen': 1}
  month: {'Vormonat|(letzten|vergangenen) Monat': -1, '(nächsten|kommenden) Monat': 1}
  year: {'Vorjahr|(letzte|vergangene). Jahr': -1, '(nächste|kommende). Jahr': 1}

style_notes: |
  - Zahlen mit Dezimalkomma. Englisch „billion“ ist Milliarde, „trillion“ ist Billion.
source_notes: In German sources Milliarde (Mrd.) is a billion and Billion is a trillion.

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: ['liveblog|(live|news)-?ticker|newsblog|der tag im überblick|das wichtigste']
promotion_cues: ['^anzeige|gutschein\w*|schnäppchen|(best|tiefst)preis|im angebot|horoskop']
commentary_cues: ['^(wie|warum|was|so)|(kommentar|meinung|analyse|interview)(?=:)']
review_cues: [im test|tipps|die besten]
tick_cues: ['aktie (steigt|fällt|legt zu|verliert)|kursziel']
event_cues: ['kündigt|übernimmt|kauft|beschließt|verbietet|verklagt|verurteilt|rücktritt|festgenommen|gestorben|tote|insolvenz']
# Words of a topic that say nothing of its subject.
topic_filler: >
  nachrichten aktuelles neuigkeiten branche wichtigsten tages
