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
