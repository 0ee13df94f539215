# What kind of piece a headline announces. These belong to no subject: a subject's own preferences
# are in presets.yaml. Each entry is a regular expression, matched whatever the case and, in a
# script with spaces, from edge to edge of whole words.
#
#   roundup      Several events in one item. It never joins a story.
#   promotion    Deals, puzzles and advertising.
#   review       Reviews, guides and lists.
#   commentary   Opinion and analysis: about the news, rather than news.
#   tick         A price that moved, as prices do every day.
#   release      A company's own announcement, on a wire that it pays for.
#   event        Something happened that changes things for many.

any:
  roundup: ['\d{1,2}/\d{1,2}/20\d\d$', '\w+ #\d{1,3}(?=$|:| -)']
  promotion: [wordle|sudoku|black friday|cyber monday|prime day]
  commentary: ['[?？]', podcast]
  tick: ['(EUR|USD|GBP|CHF|JPY)/[A-Z]{3}|(?-i:[A-Z]{3})/(EUR|USD|PLN|JPY)']

en:
  roundup:
    - round-?up(?=$|:| of| for| [-–—])|recap|newsletter|live ?blog|live (updates?|coverage)|[-–—] (\w+ ){0,3}live$|live(?=:)|as it happened
    - (week|month|year) in (review|\w+(?=:))|(this|last) week in|weekly (news|wrap|update|review|digest)|in case you missed|icymi
    - (morning|evening|daily|war|\w+day) (brief|briefing|wrap|digest|mail)|^the (download|morning after|papers)(?=:)|top stories|key events
    - everything (\w+ ){0,3}(announced|unveiled|revealed|saw|seen|we know)|all the (latest|news|biggest|announcements)
    - (biggest|best|coolest|weirdest|top|favorite|most \w+) (\S+ ){0,3}(announcements|gadgets|products|reveals|stories)
  promotion:
    - (\d+(%| percent)|[$£€]\d+|half) off(?! (its|their|the (peak|high|record)))|half[- ]price|(promo|discount|coupon) codes?
    - (best|top|early|today.s|great|tech) (\S+ ){0,4}deals|deal alert|daily deal|deal of the day|deals(?=:)|^deals$
    - (is|are|now|still) on sale|(lowest|best)[- ](ever )?price|(record|all-time)[- ]low price
    - (^|(?<=[-–—:,] )|you can |and )save (up to |over |nearly )?[$£€]?\d[\d.,]*(?![\d.,]* ?(m|b|tr)(illion|n)?\b)
    - for (just|only) [$£€]\d+(?![\d.,]* ?[mb]illion)|lifetime (subscription|license|access|plan)|gift guide
    - crossword|horoscopes?|hints?,? (\w+ ){0,2}answers?|answers? (and hints|for today)|codes for \w+ 20\d\d
    - ^\W?sponsored|advertorial|partner content|paid post|webinar|register now|early[- ]bird|get your (ebook|tickets?)
    - (how|where) to watch
  review:
    - reviews?(?=:| [|–—-])|^(\S+ ){0,5}(?<!under )(?<!for )reviews?$|hands[- ]on|i (tried|tested)|how to|tutorial|guide(?=:|$| to)
    - ^(the |these )?(top )?(\d{1,2}|three|four|five|six|seven|eight|nine|ten) (\S+ ){0,3}(things|ways|reasons|tips|tricks|takeaways|lessons|questions|trends|best|most|you)
    - ^(the )?(best|top \d+)(?! buy)|(ranked|tested and reviewed)$
  commentary:
    - ^(?-i:How|Why|What|Where|Who (is|are|was))|here.s (how|why|what)|what (to|we) know|^(show|ask|tell) hn|(19|20)\d\d(?=\)$)
    # The writer or the reader, outside a quotation.
    - ^[^"“‘'’:]*\b((?<!War )(?-i:I)|my|your?|we|our)(?![^"“‘]*[”"])
    - (opinion|op-ed|column|analysis|comment|editorial|interview|explainer)(?=:| [|–—-])
    - '[|:–—] (opinion|analysis|editorial|letters?)$|explained|predictions'
  tick:
    - (stocks?|shares|share price|futures) (\w+ )?(ris|rose|fall|fell|jump|slip|slid|soar|surg|sink|sank|climb|drop|gain|dip|rall|tumbl|plung|edg|pop)\w*
    - stock (price|market) today|price (target|prediction)|stocks? to (buy|watch)|(rates?|prices?) today
  event:
    - launch(es|ed|ing)?|unveil(s|ed)?|releas(es|ed)|announc(es|ed)|introduc(es|ed|ing)|debuts|roll(s|ed|ing) out
    - acquir(e|es|ed|ing)|acquisition|buys|to buy|merger?|rais(es|ed|ing)|invest(s|ed)|ipo
    - signs|inks|agrees?|deal with|lay(s|ing)? off|layoffs?|job cuts|resigns|steps down|appoints|ousted|sacked|elected
    - su(es|ed|ing)|lawsuit|judge|court|settle(s|ment)|fine[sd]|ban(s|ned)?|blocks|curbs|restricts|imposes|pauses|orders|approves|probes?|investigat\w+
    - breach(es|ed)?|outages?|recalls|exploited|shuts down|delays|halts|suspends|seiz(es|ed)|declares|discover(s|ed)
    - denies|confirms|completes|closes|cancels|withdraws|rejects|wins|loses|patches|arrest(s|ed)|dies|dead|kill(s|ed)

zh:
  roundup: ['早报|晚报|晨报|日报[】｜|：]|周报|周刊|早知道|要闻|盘点|汇总|[8八]点1氪|；.{6,60}；']
  promotion: ['优惠券|限时(优惠|特惠|折扣|免费)|秒杀|到手价|史低|好价|抽奖|报名|直播预告|确认出席|招聘启事|[【\[](广告|推广|赞助)']
  review: [教程|实测|评测|开箱|上手体验]
  commentary: ['如何|为何|为什么|怎么|一文|对话|专访|观察|评论|解读|背后|实践|启示|^从.{2,20}到|研报|证券：|机构：|！']
  tick: ['盘前|盘后|休盘|收盘|[恒沪]指|净买入|收涨|收跌|高开|低开|涨停|跌停|[涨跌]超\d|概念股']
  event: [发布|推出|上线|宣布|官宣|收购|并购|融资|投资|财报|裁员|离职|辞职|起诉|裁定|禁止|批准|签署|调查|处罚|召回|泄露|宕机|完成|否认|推迟|取消|去世]

de:
  roundup: [liveblog|(live|news)-?ticker|newsblog|der tag im überblick|das wichtigste]
  promotion: ['^anzeige|gutschein\w*|schnäppchen|(best|tiefst)preis|im angebot|horoskop']
  commentary: ['^(wie|warum|was|so)|(kommentar|meinung|analyse|interview)(?=:)']
  review: [im test|tipps|die besten]
  tick: ['aktie (steigt|fällt|legt zu|verliert)|kursziel']
  event: ['kündigt|übernimmt|kauft|beschließt|verbietet|verklagt|verurteilt|rücktritt|festgenommen|gestorben|tote|insolvenz']

es:
  roundup: [en directo|en vivo|última hora|resumen del día]
  promotion: ['chollos?|cupón|cupones|precio mínimo|horóscopo|patrocinado|dónde ver']
  commentary: ['^(cómo|por qué|qué|así)|(opinión|análisis|entrevista)(?=:)']
  review: ['(los|las) (\d+ )?mejores|trucos']
  tick: ['precio del (dólar|euro) hoy|cotización']
  event: ['anuncia|lanza|compra|aprueba|prohíbe|demanda a|condena|dimite|detenidos?|muere|muertos']

fr:
  roundup: ['en direct|^direct|récap\w*|l.essentiel']
  promotion: ['bons? plans?|code promo|prix cassé|horoscope|sponsorisé']
  commentary: ['^(comment|pourquoi|ce qu\w*)|(tribune|édito|analyse|entretien)(?= ?:)']
  review: ['^test|les meilleure?s|astuces']
  tick: ['objectif de cours|(ouvre|clôture) en (hausse|baisse)']
  event: ['annonce|lance|rachète|adopte|interdit|condamnée?s?|démissionne|arrêtée?s?|morte?s?']

ja:
  roundup: [まとめ|ダイジェスト|ランキング]
  promotion: ['セール|クーポン|[%％](オフ|OFF)|[【\[]PR|占い']
  commentary: ['コラム|社説|解説|インタビュー|なぜ|とは$']
  review: ['レビュー|\d選$']
  tick: [続伸|続落|反落|寄り付き|大引け]
  event: [発表|発売|買収|提携|合意|決定|可決|提訴|判決|逮捕|辞任|死去|死亡]

pl:
  roundup: [na żywo|relacja live|podsumowanie (dnia|tygodnia)|skrót dnia]
  promotion: ['promocj[aei]|kod rabatowy|horoskop|quiz|sponsorowany|gdzie oglądać']
  commentary: ['^(jak|dlaczego|co|czy)|opinia|felieton|wywiad']
  review: [recenzja|poradnik]
  tick: ['kursy? (walut|dolara|euro|franka|funta)|notowania']
  event: ['ogłosił\w*|ogłasza|przej(ął|ęła|muje|ęci\w+)|podpisał\w*|przyjął|zakaz\w*|wyrok|dymisj\w+|zatrzyman\w+|nie żyje|decyzj\w+']

# What the start of an item's text says of it.
openings:
  commentary: ["(in|on) (this|today['’]s)( week['’]s)? (episode|edition|issue)|^welcome (back )?to"]
  review: [in this (tutorial|guide)]
  release: [(pr ?|globe ?|access |cyber)newswire|business wire|美通社]

# Folders in a link, by which a site says the same of a piece.
sections:
  roundup: ['(?<!-)(live|live-news|liveblog|newsletter|newsletters)(?!-)']
  promotion: ['(?<!-)(deals|coupons|sponsored|partner-content|shopping)(?!-)']
  review: ['(?<!-)(review|reviews|how-to|guides|gallery)(?!-)']
  commentary: ['(?<!-)(opinion|opinions|commentisfree|columns|podcast|podcasts)(?!-)']
  release: ['(?<!-)(press-release|press-releases|news-releases)(?!-)']
