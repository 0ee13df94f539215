# English. docs/customising.md explains the keys.
stop_words: >
  a about above across after again against all almost along already also although always am amid
  among an and another any are aren around as at be because been before being below between both
  but by can cannot could couldn did didn do does doesn doing don down during each either else even
  ever every few for from further get gets getting got had hadn has hasn have haven having he her
  here hers herself him himself his how however i if in into is isn it its itself just let like ll
  many may me might more most much must my myself neither no nor not now of off on once only onto
  or other others our ours out over own per quite rather re really said same say saying says she
  should shouldn since so some still such than that the their theirs them themselves then there
  these they this those though through thus to too toward towards under until up upon us ve very
  via was wasn we were weren what when where whether which while who whom whose why will with
  within without would wouldn yet you your yours yourself
abbreviations: >
  mr mrs ms dr prof sen rep gov lt gen col sgt capt adm maj rev hon mt vs approx
closing_abbreviations: >
  inc corp co ltd bros jr sr st dept u.s u.k u.n e.u a.i a.m p.m

# Cleaning. Only the publisher's own voice is matched: a report on cookies or newsletters is news.
empty_labels: [exclusive, breaking, breaking news, just in]
headline_inserts:
  - '(?<=.{20})(?: [-–—]{1,2}|[.:,;]|—) ?(?i:(?:and )?here(?:[’'']s| is) (?:why|how|what (?:we|to|you need to) know))$'
inserts:
  - '(?:^|(?<=[.!?…\]”"] )|(?<=[.…]))(?:Read (?:the )?(?:[Ff]ull (?:[Ss]tory|[Aa]rticle)|[Mm]ore|rest of (?:the|this) \w{4,7})|Continue [Rr]eading)(?:\W{0,4}|(?::| at| on| of this| from| here| [A-Z]).{0,120})$'
openers:
  - '^(?i:tl;dr|summary|abstract)(?::| [-–—]) '
  - '^.{0,100}\bCopy link (?=[A-Z])'
  # Nothing shows where a page's navigation ends, so the sentence that it runs into goes with it.
  - '^(?:Breadcrumbs?|Skip to (?:main )?content|Back to (?:Articles|Blog|News)) (?:[A-Z&]\S{0,20} ){2}.*'
not_news:
  - '^(?:Please )?(?i:sign up|subscribe|check out|feel free|stay tuned|share this|listen to th|click here|follow us|join us|register (?:now|today|here)|(?:get|book) your tickets?|enable javascript)'
  - '(?i:\b(?:(?:to|for|in) our (?:\w{1,12} ){0,2}newsletter|check out our|follow us on)\b)'
  - '^(?:(?:Hello|Hi),? (?:and )?w|W)elcome (?:back )?to '
  - '^(?:In|On) (?:this|today[’'']s|this week[’'']s) (?:episode|video|podcast|issue)\b'
  - '^(?:We|This (?:web)?site|Our (?:web)?site) uses? cookies'
  - '(?i:\bwe (?:may |might |will )?earn an? (?:\w{1,10} )?commission)|^This \w{4,7} (?:contains|may contain) affiliate links'
  - '^(?:©|Copyright (?:©|\d))|^All [Rr]ights [Rr]eserved|^This (?:RSS )?feed is\b|^Do not (?:reproduce|republish)'
  - '^(?:This|A version of this) (?:story|article|post) (?:was )?(?:originally|first) (?:appeared|published)'
  - '^By [A-Z][\w.''-]{1,20}(?: (?:and |[A-Z])[\w.''-]{1,20}){1,4}(?:\.?$| ?[|·])'
  - '(?i:\b(?:image|photo) credits?:|^photo(?:graph)?(?: by|:)|/ ?getty images|via getty images\W{0,2}$)'
  - '^(?:Published|Posted|Updated):? [A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}\W{0,2}$|\d min(?:ute)? read\W{0,2}$'
  - '^We(?: will|[’'']ll) update (?:this|the) (?:story|post|article)'
  - '^\(?(?:Advertisement|Related|See also|Also read|Source|Posted) ?(?::|$)'
  - '^(?:Breadcrumb|Back to (?:Articles|Blog|News)|Skip to |Related (?:[Ss]tories|[Pp]osts))'

# Extraction. These only steer which of a source's sentences is quoted.
teasers:
  - '^(?:This|These|That|Here|It|Forget|Meet|Inside|Yes|No,|Watch out|How|Why|What)\b'
  - '(?i:\b(?:finally|just|actually|really|insane|huge|wild|stunning|game.?chang\w+|here[’'']s)\b)'
chatty:
  - '\b(?:I|[Mm]y|[Yy]ou|[Yy]our|[Ww]e|us|[Oo]ur|[Ll]et[’'']s|[Hh]ere(?:[’'']s| is| are))\b'
  - '^(?:Discover|Meet|Learn|Explore|Imagine|Stop|See|Read|Watch|Follow|Find out|If|Well|Yes|No,|Sure|Welcome)\b'
asides:
  - '^(?:Last (?:year|month)|Most|Many|Traditional|In recent|For years|For decades)\b'
  - '\brequests? for comment|\b(?:declined|refused) to comment\W{0,2}$|\breached (?:out to|for comment)'
  - '\b(?:reports|details|explains|has more)\b.{0,80} (?:for|on) [A-Z]{3}|^\w{2,9} News[’'']|\bwas first reported by\b'
connectives:
  - '^(?:But|And|Or|So|Yet|Still|Also|However|Instead|Meanwhile|Then|Now|Plus|Other|Another|Separately|Elsewhere|Besides|Nevertheless|Similar(?:ly)?|Likewise|Additionally|Moreover|Furthermore|Finally|Second(?:ly)?,)\b(?!-)'
  - '^(?:In (?:addition|other \w+|response|turn|contrast|the meantime)|At the same time|Even so|As a result|For (?:example|instance)|Closer to home|On (?:top of that|the other hand)|What[’'']s more)\b'
  - '^(?:(?:Un)?[Ff]ortunately|Luckily|Thankfully|Sadly|Notably|Specifically),|, (?:however|meanwhile|though),'
refers_back:
  - '^[^,]{1,60} (?:these|those) [a-z]'
  - '^["“]?(?:It|Its|He|His|She|Her|They|Their|This(?! (?:week|month|year))|That|These|Those|Such|Both|Each|There)\b'
  # "The company" was named earlier; "the European Commission" needs no help.
  - '^(?:[^,]{1,40}, t|T)he (?:\$?\d\S* )?[a-z]+\b(?! of [A-Z]| [A-Z])'
  - '^[^,]{1,40}, (?:it|he|she|they|this)\b|^(?:\S{1,30} ){1,4}also '

# A subject may end before one of these, unless the rest of the headline has a hedge.
clause_ends:
  - ',? (?i:after|amid|while|following|ahead of|as (?:it|they|another)|in (?:a )?(?:bid|push|move)|in (?:its |the )?latest) '
  - '(?:(?<=illion)|(?<=\d[BMm])|(?<=\dbn)) (?=to [a-z]+ |at (?:an? )?\$)'
dependent_clauses: ['^(?i:after|as|if|when|while|with|despite|amid)\b']
hedges:
  - '(?i:\b(?:report\w*|sa(?:ys?|id)|sources?|claim\w*|alleg\w+|rumou?r\w*|according|den(?:y|ie)\w*|but|not?|if|unless|hoax|fals\w+|fake\w*|satir\w+|jok\w+)\b)'
not_figures: real reals mark marks som sol soles dong colon dram drams kip ariary gold
hype: ['(?i:\b(?:game[ -]?chang(?:ers?|ing)|underscor(?:es|ed|ing)|remains to be seen)\b)']
hype_unless_literal: ['(?i:\b(?:landmark|revolutionary|underscore|highlights|landscape)\b)']
fillers: [not applicable, not available, unknown, empty, nothing, no text, placeholder, see above]
relative_dates:
  day: {'yesterday|last night': -1, 'tomorrow': 1}
  month: {'last month': -1, 'next month': 1}
  year: {'last year': -1, 'next year': 1}

# What writers are told.
style_notes: |
  - Sentence case. Write million and billion, but B and M are fine in a subject.
  - Banned: game-changer, landmark, revolutionary, underscores, highlights, landscape, "remains to be seen".
# These serve every language that gives none of its own.
lengths:
  {page: 620 words, subject: 50 characters, preheader: 90 characters, summary: 40 words, headline: ten words,
   body: 50 words, why: 22 words, brief: 22 words, project: 12 words, trend: 28 words,
   upcoming: 18 words, action: 25 words}

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues:
  - round-?up(?=$|:| of| for| [-–—])|recap|newsletter|live ?blog|live (updates?|coverage)|[-–—] (\w+ ){0,3}live$|live(?=:)|as it happened
  - (week|month|year) in (review|\w+(?=:))|(this|last) week in|weekly (news|wrap|update|review|digest)|in case you missed|icymi
  - (morning|evening|daily|war|\w+day) (brief|briefing|wrap|digest|mail)|^the (download|morning after|papers)(?=:)|top stories|key events
  - everything (\w+ ){0,3}(announced|unveiled|revealed|saw|seen|we know)|all the (latest|news|biggest|announcements)
  - (biggest|best|coolest|weirdest|top|favorite|most \w+) (\S+ ){0,3}(announcements|gadgets|products|reveals|stories)
promotion_cues:
  - (\d+(%| percent)|[$£€]\d+|half) off(?! (its|their|the (peak|high|record)))|half[- ]price|(promo|discount|coupon) codes?
  - (best|top|early|today.s|great|tech) (\S+ ){0,4}deals|deal alert|daily deal|deal of the day|deals(?=:)|^deals|^(discounts|bargains|coupons)$
  - (is|are|now|still) on sale|(lowest|best)[- ](ever )?price|(record|all-time)[- ]low price
  - (^|(?<=[-–—:,] )|you can |and )save (up to |over |nearly )?[$£€]?\d[\d.,]*(?![\d.,]* ?(m|b|tr)(illion|n)?\b)
  - for (just|only) [$£€]\d+(?![\d.,]* ?[mb]illion)|lifetime (subscription|license|access|plan)|gift guide
  - crossword|horoscopes?|hints?,? (\w+ ){0,2}answers?|answers? (and hints|for today)|codes for \w+ 20\d\d
  - ^\W?sponsored|advertorial|partner content|paid post|webinar|register now|early[- ]bird|get your (ebook|tickets?)
  - (how|where) to watch
review_cues:
  - reviews?(?=:| [|–—-])|^(\S+ ){0,5}(?<!under )(?<!for )reviews?$|hands[- ]on|i (tried|tested)|how to|tutorial|guide(?=:|$| to)
  - ^(the |these )?(top )?(\d{1,2}|three|four|five|six|seven|eight|nine|ten) (\S+ ){0,3}(things|ways|reasons|tips|tricks|takeaways|lessons|questions|trends|best|most|you)
  - ^(the )?(best|top \d+)(?! buy)|^every (\S+ ){1,5}(on|in|you|ranked)|(ranked|tested and reviewed)$
commentary_cues:
  - ^(?-i:How|Why|What|Where|Who (is|are|was))|here.s (how|why|what)|what (to|we) know|^(show|ask|tell) hn|(19|20)\d\d(?=\)$)
  # The writer or the reader, outside a quotation.
  - ^[^"“‘'’:]*\b((?<!War )(?-i:I)|my|your?|we|our)(?![^"“‘]*[”"])
  - (opinion|op-ed|column|analysis|comment|editorial|interview|explainer)(?=:| [|–—-])
  - '[|:–—] (opinion|analysis|editorial|letters?)$|explained|predictions'
tick_cues:
  - (stocks?|shares|share price|futures) (\w+ )?(ris|rose|fall|fell|jump|slip|slid|soar|surg|sink|sank|climb|drop|gain|dip|rall|tumbl|plung|edg|pop)\w*
  - stock (price|market) today|price (target|prediction)|stocks? to (buy|watch)|(drops?|down) to (just |only )?[$£€]\d[\d,]*\.\d\d|(rates?|prices?) today
event_cues:
  - launch(es|ed|ing)?|unveil(s|ed)?|releas(es|ed)|announc(es|ed)|introduc(es|ed|ing)|debuts|roll(s|ed|ing) out
  - acquir(e|es|ed|ing)|acquisition|buys|to buy|merger?|rais(es|ed|ing)|invest(s|ed)|ipo
  - signs|inks|agrees?|deal with|lay(s|ing)? off|layoffs?|job cuts|resigns|steps down|appoints|ousted|sacked|elected
  - su(es|ed|ing)|lawsuit|judge|court|settle(s|ment)|fine[sd]|ban(s|ned)?|blocks|curbs|restricts|imposes|pauses|orders|approves|probes?|investigat\w+
  - breach(es|ed)?|outages?|recalls|exploited|shuts down|delays|halts|suspends|seiz(es|ed)|declares|discover(s|ed)
  - denies|confirms|completes|closes|cancels|withdraws|rejects|wins|loses|patches|arrest(s|ed)|dies|dead|kill(s|ed)
# Words of a topic that say nothing of its subject.
topic_filler: >
  news latest daily weekly briefing industry sector developments updates trends day today everything
  happening new top important field stories headlines current affairs general breaking
