# Polish. docs/customising.md explains the keys.
stop_words: >
  a aby albo ale ani aż bardzo bez będą będzie bo by był była było były być choć ci co czy czyli dla
  dlaczego do gdy gdzie go i ich ile im in ja jak jaka jaki jakie jako je jednak jego jej jest
  jeszcze jeśli już kiedy kto która które którego której który których którym którzy lub m ma mają
  mi mimo między mogą może można my na nad nam nas natomiast nawet nich nie niż o od on ona one oni
  oraz po pod podczas ponad poza przed przez przy r również są się sobie swoje ta tak takie także
  tam te tego tej temu ten teraz też to tu tych tylko tym u w we według więc wobec wszystko wśród z
  za ze został została zostały zostało że żeby
ordinal_dots: true
abbreviations: >
  m.in np tzw tj tzn ok prof dr hab inż mgr ul al pl im św ks gen płk ds ws art ust nr godz woj pow
  wg zob por red dot ang b
closing_abbreviations: >
  proc pkt p.p pp r br ub tys mln mld bln zł gr dol itd itp s.a o.o sp kw mkw w min

empty_labels: [pilne, tylko u nas]
inserts:
  - 'Artykuł .{1,300}? pochodzi z serwisu .{0,300}'
  - '(?:^|(?<=[.!?…\]] ))Czytaj (?:więcej|dalej)\W{0,4}$'
not_news:
  - '^(?:Używamy|Korzystamy z|(?:Ta s|S)trona (?:używa|korzysta z)) (?:plików )?(?:cookie|ciasteczek)'
  - '^(?:Zapisz się|Obserwuj nas|(?:Czytaj|Zobacz) (?:też|także|również)|Wszelkie prawa zastrzeżone|Fot\. |Źródło:|Reklama$)'

teasers: ['(?:^|\. )(?:Oto|To|Te[n ]|Ta|Tak|Tyle|Takie?|Jak|Co|Dlaczego|Sprawdź|Wiemy|Znamy|Jest|Są)\b']
chatty: ['\b(?:[Ss]prawdź|[Zz]obacz|[Pp]oznaj|Oto|Ci|[Tt]w[oó]j\w*|\w{3,}(?:amy|emy|imy|iśmy))\b']
connectives:
  - '^(?:Ale|A|I|Jednak|Ponadto|Poza tym|Dodatkowo|Również|Także|Tymczasem|Natomiast|Z kolei|Jednocześnie|Dlatego|Mimo to|Co więcej|Oprócz tego|Teraz|Jak doda\w+|Doda\w+)\b'
refers_back: ['^(?:On[aeio]?|Jego|Jej|Ich|To|Ten|Ta|Te|Tak\w*|Chodzi|Ob[ae]|Wśród nich|W ten sposób)\b']
figure_words:
  more than: ponad|przeszło|więcej niż|co najmniej|powyżej
  about: około|ok.
  nearly: prawie|niemal|blisko|niespełna|niecałe
  up to: mniej niż|poniżej|maksymalnie
  half of: połowa|połowę
  half a: pół
  "0.25": ćwierć
  "1.5": półtora|półtorej
  doubled: podwoił|podwoiła|podwoiły|dwukrotnie
  dozens: dziesiątki|kilkadziesiąt
  hundreds: setki|kilkaset
  in February: lutym
after_a_number:
  percent: proc.|proc
  percentage points: pkt proc.|p.p.|pp.|punktu procentowego|punkty procentowe|punktów procentowych
  basis points: pb.|pb|punktów bazowych
  "USD¤": dol.|dol
  year: latach|lecie
not_figures: mają marka marki marek
fillers: [brak, nie dotyczy]
relative_dates:
  day: {'wczoraj': -1, 'jutr': 1}
  month: {'(zeszłym|ubiegłym) miesiącu': -1, 'przyszłym miesiącu': 1}
  year: {'(zeszł|ubiegł)\w+ ?ro[kc]': -1, 'przyszł\w+ ?ro[kc]': 1}

style_notes: |
  - Przecinek dziesiętny oraz skróty tys., mln i mld. Angielskie „billion” to miliard, a „trillion” to bilion.
source_notes: In Polish sources tys. is a thousand, mld a billion and bln a trillion.

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: [na żywo|relacja live|podsumowanie (dnia|tygodnia)|skrót dnia]
promotion_cues: ['promocj[aei]|kod rabatowy|horoskop|quiz|sponsorowany|gdzie oglądać']
commentary_cues: ['^(jak|dlaczego|co|czy)|opinia|felieton|wywiad']
review_cues: [recenzja|poradnik]
tick_cues: ['kursy? (walut|dolara|euro|franka|funta)|notowania']
event_cues: ['ogłosił\w*|ogłasza|przej(ął|ęła|muje|ęci\w+)|podpisał\w*|przyjął|zakaz\w*|wyrok|dymisj\w+|zatrzyman\w+|nie żyje|decyzj\w+']
# Words of a topic that say nothing of its subject.
topic_filler: >
  wiadomości aktualności branża najważniejsze dnia
