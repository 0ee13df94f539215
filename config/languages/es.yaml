# Spanish. docs/customising.md explains the keys.
stop_words: >
  a además ahora al algo algunos ante antes aquí así aún aunque bajo cada como cómo con contra cual
  cuál cuando cuándo de del desde después dice dijo donde dónde durante e el él ella ellas ellos en
  entre era es esa ese eso esos esta está están estas este esto estos fue fueron ha había han hasta
  hay la las le les lo los más me mi mientras mucho muy ni no nos o otra otras otro otros para pero
  por porque puede que qué quien quién se según ser será si sí sido sin sobre son su sus también tan
  tiene tienen toda todas todo todos tras un una unas uno unos va y ya yo
abbreviations: >
  sr sra srta dr dra d dña ee av avda núm art aprox gral lic ing
closing_abbreviations: >
  uu ee.uu etc s.a cía ud uds

empty_labels: [exclusiva, exclusivo, última hora, urgente]
inserts:
  - 'La entrada .{1,300}? (?:se publicó|aparece) primero en .{0,300}'
  - '(?:^|(?<=[.!?…\]] ))(?:Leer más|Seguir leyendo|Leer)\W{0,4}$'
not_news:
  - '^(?:Utilizamos|Usamos|Este sitio (?:web )?(?:utiliza|usa)) cookies'
  - '^(?:Suscr[ií]b[ae][st]e|Síguenos|Te puede interesar|Lee también|Todos los derechos reservados|(?:Foto|Fuente):)'

teasers: ['^(?:Así|Est[aeo]s? (?:es|son)|Por qué|Cómo|Qué)\b']
chatty: ['\b(?:[Yy]o|[Nn]osotros|[Nn]uestr[oa]s?|[Tt][eu]|usted|Descubre|Sigue)\b']
connectives:
  - '^(?:Pero|Y|O|Además|También|Asimismo|Sin embargo|No obstante|Mientras tanto|Así|Por (?:otra parte|otro lado|su parte|ello|eso)|En cambio|Aun así|A su vez)\b'
refers_back: ['^(?:Él|Ell[ao]s?|Est[aeo]s?(?! (?:lunes|martes|miércoles|jueves|viernes|sábado|domingo|semana))|Es[aeo]s?|Sus?|Amb[oa]s|Dich[oa]s?|Se trata)\b']
figure_words:
  more than: más de|al menos|por lo menos
  about: unos|unas|alrededor de|en torno a|aproximadamente
  nearly: casi|cerca de
  up to: hasta|menos de
  half of: la mitad
  half a: medio
  doubled: duplicó|duplicado|duplicar
  tripled: triplicó|triplicado|triplicar
  dozens: decenas
  hundreds: cientos|centenares
  thousands: miles
after_a_number: {percent: por ciento, percentage points: puntos porcentuales, "PLN¤": zlotys}
not_figures: marco marcos cuarto cuartos octavos
fillers: [ninguno, no aplica]
relative_dates:
  day: {'ayer|anoche': -1, 'mañana': 1}
  month: {'mes pasado': -1, 'próximo mes': 1}
  year: {'año pasado': -1, 'próximo año|año que viene': 1}

style_notes: |
  - El inglés «billion» es mil millones, y «trillion» es billón.
source_notes: In Spanish sources mil millones is a billion and billón is a trillion.

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: [en directo|en vivo|última hora|resumen del día]
promotion_cues: ['chollos?|cupón|cupones|precio mínimo|horóscopo|patrocinado|dónde ver']
commentary_cues: ['^(cómo|por qué|qué|así)|(opinión|análisis|entrevista)(?=:)']
review_cues: ['(los|las) (\d+ )?mejores|trucos']
tick_cues: ['precio del (dólar|euro) hoy|cotización']
event_cues: ['anuncia|lanza|compra|aprueba|prohíbe|demanda a|condena|dimite|detenidos?|muere|muertos']
# Words of a topic that say nothing of its subject.
topic_filler: >
  noticias actualidad sector día
