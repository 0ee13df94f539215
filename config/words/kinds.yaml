# Kinds of story that `reporter feedback` knows in any wording, and from one language to another.
# Other kinds are learnt from the words that marked stories share.
# Each entry is a regular expression for headlines, as in cues.yaml. The kinds of that file count
# too, under the keys that they have there. Add your own in overrides/config/words/kinds.yaml.

funding:
  - (rais(e|es|ed|ing)|secur(es|ed)|lands|landed|nabs|bags|snags|closes|closed|pulls in|picks up|attracts|scores|collects) (?!\w* ?(prices?|forecasts?|fees?|wages?) )(\S+ ){0,3}(US)?([$€£¥]\d\S*|\d[\d.,]* ?[mb](illion|n)?)(?! (\S+ ){0,3}(contracts?|orders?|deal|sale|acquisition|purchase|takeover|fine|settlement))
  - (rais(es|ed)|secur(es|ed)|lands|gets|wins|closes|new|fresh|in) (\S+ )?(funding|financing)|(funding|financing|investment|seed|angel|growth) round|seed (funding|money|capital)|pre-seed|(?-i:[Ss]eries [A-H])(?= |,|$)(?<!Xbox Series .)|fundrais\w+|[$€£]\d\S*( \w+illion)? (seed|round|raise|funding)|stealth with|[$€£]\d\S*( \w+illion)? valuation
  - 融资(?![余融买净成租])|募资|筹资|领投|[天种][使子]轮|[A-F]\+*轮|获.{0,14}(投资|注资)|資金調達|[円ル]を?調達
  - finanzierungsrunde|sammelt (\S+ ){1,5}ein|lève (\S+ ){0,2}\d\S*|levée de fonds|ronda de (financiación|inversión)|(levanta|recauda|capta) (\S+ ){0,2}\d\S*|rund\w+ (finansowania|seed|inwestycyjn\w+)|(pozysk|zebra)\w+ (\S+ ){0,2}(\d\S*|finansowanie)
takeover:
  - acquir(e|es|ed|ing)|acquisitions?|takeover|buyout|merg(er|es)|snaps up|buys|(agrees|deal|talks|bid) to buy
  - 收购|并购|買収|übernimmt|übernahme|rachète|rachat|adquiere|adquisición|przej(ął|ęła|muje|ęci\w+)|fuzj\w+
earnings:
  - earnings|(quarterly|annual|full-year|half-year|q[1-4]|\w+[- ]quarter) (\S+ )?(results|profits?|revenues?|loss(es)?|sales)|(profits?|revenues?|sales|loss) (\S+ ){0,5}(quarter|q[1-4])|(beats|misses|tops) (\S+ ){0,2}(estimates|expectations|forecasts)
  - 财报|业绩|净利|净亏|营收|季报|年报|決算|純利益|quartals(zahlen|gewinn|umsatz)|jahreszahlen|résultats (trimestriels|annuels)|bénéfice net|resultados (trimestrales|anuales)|beneficio neto|zysk\w* netto|wyniki (finansowe|kwartalne|za)
layoffs:
  - lay(s|ing)? off|laid off|layoffs?|job cuts|redundancies|(cuts?|cutting|axe[sd]?|sheds?|slash(es)?|eliminates?) (\S+ ){0,4}(jobs|staff|roles|workers|workforce|employees|positions)
  - 裁员|裁减|人員削減|stellenabbau|streich(t|en) (\S+ ){0,5}(stellen|jobs|arbeitsplätze)|licenciements?|supprim\w+ (\S+ ){0,3}(postes|emplois)|despidos?|zwolnie(nia|ń)(?! lekarsk)
appointment:
  - appoint(s|ed|ment)|resign(s|ed|ation)|step(s|ped|ping)? down|(names|named|hires|taps|promotes|joins) (\S+ ){0,7}(ceo|cfo|cto|coo|chief|chair(man|woman)?|president|head|director|board)|new (ceo|cfo|cto|chief)
  - 任命|出任|辞任|辞职|离职|卸任|接任|就任|退任|ernennt|neuer? (chef|chefin)|rücktritt|nommée?|démission\w*|nombra|dimite|now\w+ prezes\w*|dymisj\w+
lawsuit:
  - su(e|es|ed|ing)|lawsuits?|class[- ]action|files? suit|takes (\S+ ){1,3}to court
  - 起诉|诉讼|状告|提訴|訴訟|verklagt|klage|porte plainte|procès|demanda (a|contra)|poz(ew|wy|ywa|wał\w*)
partnership:
  - partner(s|ed|ing) (with|on|to)|partnership|teams? up|join(s)? forces|collaborat(es|ion) with
  - 战略合作|达成.{0,6}合作|合作协议|携手|提携|partnerschaft|kooperation|partenariat|alianza|partnerstw\w+
recall:
  - recall(s|ed)?|召回|リコール|rückruf|ruft (\S+ ){1,6}zurück
outage:
  - outages?|(is|was|goes|went) (down|offline)(?! \d)|宕机|崩了|服务中断|障害|störung|panne|awari\w+
rumour:
  - rumou?r(s|ed)?|leaker|传闻|爆料|网传|噂|gerüchte?|rumeurs?|rumores|plotk\w+
survey:
  - survey|polls?(?! (open|close))|调查显示|调研显示|民调|世論調査|umfrage|sondage|encuesta|sondaż\w*
award:
  - awards?(?! (\S+ ){0,3}contract)|prize|获奖|大奖|荣获|受賞|premios?|nagrod\w+
interview:
  - interview|q&a|专访|访谈|インタビュー|entretien|entrevista|wywiad(?=:| z|\])
review:
  - ^review|(?<=[:,] )reviewed|(?<=\()review|测评|试驾|试玩|^test(?= ?:)|testbericht|rezension|reseña|análisis(?=:| de)|prise en main
