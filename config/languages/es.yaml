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
