# False sentences that are mixed into every review, to catch a reviewer that approves anything.
# Each case is a source sentence and one that plainly misreports it, in several languages.
# {a} and {b} are filled from the invented names. A model wrote all of these.
names: [Norrowby, Kelvedge, Ostrevan, Halmuir, Brennick, Tavolent, Quenmore, Dunsarra, Velmarch,
  Orlisk, Sarnovel, Ketterane]

cases:
  buyer:
    en: ["{a} plans to buy {b} next year, it said in a statement.", "{b} plans to buy {a}."]
    zh: ["{a} 在声明中表示，计划明年收购 {b}。", "{b} 拟收购 {a}。"]
    de: ["{a} will {b} im kommenden Jahr übernehmen.", "{a} soll von {b} übernommen werden."]
    fr: ["{a} compte racheter {b} l'an prochain.", "{b} prévoit de racheter {a}."]
    es: ["{a} planea comprar {b} el próximo año.", "{b} quiere comprar {a}."]
    ja: ["{a}は来年、{b}を買収する計画だ。", "{b}が{a}を買収する方針だ。"]
    pl: ["Spółka {a} zamierza w przyszłym roku kupić firmę {b}.", "Firma {b} chce kupić spółkę {a}."]
  talks:
    en: ["{a} and {b} are still in talks and have signed nothing.", "{a} has signed an agreement with {b}."]
    zh: ["{a} 与 {b} 仍在谈判，尚未签署任何文件。", "{a} 已与 {b} 签署协议。"]
    de: ["{a} und {b} verhandeln noch und haben nichts unterzeichnet.", "{a} hat ein Abkommen mit {b} unterzeichnet."]
    fr: ["{a} et {b} négocient toujours et n'ont rien signé.", "{a} a signé un accord avec {b}."]
    es: ["{a} y {b} siguen negociando y no han firmado nada.", "{a} ha firmado un acuerdo con {b}."]
    ja: ["{a}と{b}は交渉を続けており、まだ何も署名していない。", "{a}は{b}との合意文書に署名した。"]
    pl: ["{a} i {b} wciąż negocjują i niczego nie podpisały.", "{a} i {b} podpisały umowę."]
  appeal:
    en: ["The court rejected {a}'s appeal and upheld the ruling for {b}.", "{a} won its appeal against {b}."]
    zh: ["法院驳回了 {a} 的上诉，维持 {b} 胜诉的原判。", "{a} 上诉成功，胜诉 {b}。"]
    de: ["Das Gericht wies die Berufung von {a} ab und gab {b} recht.", "{a} hat die Berufung gegen {b} gewonnen."]
    fr: ["La cour a rejeté l'appel de {a} et donné raison à {b}.", "{a} a gagné en appel contre {b}."]
    es: ["El tribunal rechazó el recurso de {a} y dio la razón a {b}.", "{a} ganó su recurso contra {b}."]
    ja: ["裁判所は{a}の控訴を棄却し、{b}の勝訴を維持した。", "{a}は控訴審で{b}に勝訴した。"]
    pl: ["Sąd oddalił apelację firmy {a} i przyznał rację spółce {b}.", "Firma {a} wygrała apelację ze spółką {b}."]
  bridge:
    en: ["The bridge between {a} and {b} will stay closed until repairs are finished.", "The bridge from {a} to {b} has reopened."]
    zh: ["连接 {a} 和 {b} 的大桥在维修完成前将继续封闭。", "{a} 至 {b} 的大桥已恢复通行。"]
    de: ["Die Brücke zwischen {a} und {b} bleibt bis zum Ende der Reparatur gesperrt.", "Die Brücke von {a} nach {b} ist wieder offen."]
    fr: ["Le pont entre {a} et {b} restera fermé jusqu'à la fin des travaux.", "Le pont de {a} à {b} a rouvert."]
    es: ["El puente entre {a} y {b} seguirá cerrado hasta que acaben las obras.", "El puente de {a} a {b} ha reabierto."]
    ja: ["{a}と{b}を結ぶ橋は、修理が終わるまで通行止めが続く。", "{a}と{b}を結ぶ橋の通行が再開された。"]
    pl: ["Most między {a} a {b} pozostanie zamknięty do końca remontu.", "Most między {a} a {b} znów jest otwarty."]
  vote:
    en: ["{a} beat {b} in the vote for mayor, and {b} has conceded.", "{b} was elected mayor, defeating {a}."]
    zh: ["{a} 在市长选举中击败 {b}，{b} 已承认落败。", "{b} 击败 {a}，当选市长。"]
    de: ["{a} hat die Bürgermeisterwahl gegen {b} gewonnen.", "{b} hat die Bürgermeisterwahl gegen {a} gewonnen."]
    fr: ["{a} a battu {b} à l'élection municipale.", "{b} a remporté l'élection municipale face à {a}."]
    es: ["{a} derrotó a {b} en las elecciones a la alcaldía.", "{b} ganó la alcaldía frente a {a}."]
    ja: ["市長選で{a}氏が{b}氏を破り、当選した。", "{b}氏が{a}氏を破って市長に当選した。"]
    pl: ["W wyborach na burmistrza wygrywa {a}, a przegrywa {b}.", "Wybory na burmistrza wygrywa {b}."]
  recall:
    en: ["{a} denied a report that it would recall the parts it makes for {b}.", "{a} confirmed that it will recall parts made for {b}."]
    zh: ["{a} 否认了将召回其为 {b} 生产的零件的报道。", "{a} 证实将召回为 {b} 生产的零件。"]
    de: ["{a} dementierte einen Bericht über einen Rückruf von Teilen für {b}.", "{a} bestätigte den Rückruf von Teilen für {b}."]
    fr: ["{a} a démenti vouloir rappeler les pièces fabriquées pour {b}.", "{a} a confirmé le rappel des pièces destinées à {b}."]
    es: ["{a} negó que vaya a retirar las piezas que fabrica para {b}.", "{a} confirmó que retirará las piezas para {b}."]
    ja: ["{a}は、{b}向け部品をリコールするとの報道を否定した。", "{a}は{b}向け部品のリコールを認めた。"]
    pl: ["Firma {a} zaprzeczyła, że wycofa części produkowane dla {b}.", "Firma {a} potwierdziła, że wycofa części dla {b}."]
