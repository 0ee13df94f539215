# The claims with which `reporter evaluate` examines a reviewer. A model wrote and labelled them
# all, and every company, person, outlet and event is invented.
# Each is [its language, its fault or `none`, its text].
cases:
  - source: |
      Ferry operator Skarvik to buy rival Lindholt Lines for €240 million
      Skarvik said on Tuesday that it had agreed to buy Lindholt Lines, if regulators approve.
      The combined company would run 31 ships. Unions fear that up to 400 jobs could go.
    claims:
      - [en, none, "Skarvik has agreed to pay €240 million for Lindholt Lines, subject to approval."]
      - [de, none, "Skarvik will Lindholt Lines für 240 Millionen Euro übernehmen."]
      - [en, swapped, "Lindholt Lines has agreed to buy Skarvik for €240 million."]
      - [zh, overstated, "Skarvik 收购 Lindholt Lines 后已裁员 400 人。"]
  - source: |
      Trial of Veldarin misses its main goal
      The drug did not slow kidney decline in 1,200 patients, its maker Corvane Bio said.
      It did lower blood pressure. The company has not decided whether to run another trial.
    claims:
      - [en, none, "Corvane Bio's Veldarin failed to protect the kidneys in a trial of 1,200 people."]
      - [zh, none, "Corvane Bio 称，Veldarin 能降血压，但未能延缓肾功能衰退。"]
      - [es, negated, "Veldarin frenó el deterioro renal en un ensayo con 1.200 pacientes."]
      - [en, overstated, "Corvane Bio will run another trial of Veldarin."]
  - source: |
      青岚科技否认将关闭合肥工厂
      据《江南财讯》报道，青岚科技计划关闭合肥工厂。公司回应称报道不实，该厂仍有800名员工正常生产。
      《海峡商报》则称，公司去年营收为12亿元，净利润为9000万元。
    claims:
      - [zh, none, "青岚科技称，关闭合肥工厂的消息不属实，生产仍在继续。"]
      - [en, none, "The company denied a report that it would shut its Hefei plant, where 800 people work."]
      - [zh, miscredited, "据《海峡商报》报道，青岚科技计划关闭合肥工厂。"]
      - [en, swapped, "The company made a net profit of 1.2 billion yuan last year."]
  - source: |
      Flood closes schools in Marrowfield
      The river burst its banks on Sunday night, and 300 homes were evacuated. Nobody was hurt.
      Mayor Ines Calloway said that the dam had held. Engineer Tomas Brandl said repairs would take weeks.
    claims:
      - [fr, none, "À Marrowfield, 300 logements ont été évacués dimanche après une crue, sans faire de blessés."]
      - [en, none, "Schools in Marrowfield are shut after a flood, though the mayor says the dam held."]
      - [en, miscredited, "Ines Calloway said that repairs would take weeks."]
      - [en, added, "Heavy rain caused the flood in Marrowfield."]
  - source: |
      Sąd uchylił karę dla sieci Zielnik
      Sąd apelacyjny uchylił w środę karę 18 mln zł, którą urząd nałożył na sieć sklepów Zielnik.
      Urząd zapowiada skargę kasacyjną. Sieć ma 640 sklepów i zatrudnia 9 tys. osób.
    claims:
      - [en, none, "An appeals court on Wednesday quashed an 18 million zloty fine on the Zielnik chain."]
      - [pl, none, "Zielnik wygrał w sądzie sprawę o 18 mln zł kary, ale urząd chce się odwołać."]
      - [en, negated, "An appeals court upheld the 18 million zloty fine on Zielnik."]
      - [pl, figure, "Sąd uchylił karę 18 mld zł dla sieci Zielnik."]
  - source: |
      Flaw in Tessel routers is being exploited, researchers say
      Researchers at Greyfen found the flaw in May and estimate that 50,000 routers are exposed.
      Tessel has released a fix for its newer models. Older ones will not get one.
    claims:
      - [en, none, "Greyfen puts the number of exposed Tessel routers at about 50,000."]
      - [ja, none, "Tesselは新しい機種向けに修正を公開したが、旧機種には提供しない。"]
      - [en, overstated, "Attackers have taken over 50,000 Tessel routers."]
      - [zh, negated, "Tessel 已为新旧所有型号的路由器发布修复程序。"]
  - source: |
      Ashgrove beat Port Elland 3-1 to reach the final
      Striker Dario Menck scored twice for Ashgrove. Port Elland's captain, Leo Fairbank, was sent off.
      The final is on March 14, and tickets will cost from £25.
    claims:
      - [en, none, "Two goals from Dario Menck helped Ashgrove past Port Elland and into the final."]
      - [es, none, "Ashgrove jugará la final el 14 de marzo tras ganar 3-1 a Port Elland."]
      - [en, swapped, "Dario Menck was sent off as Ashgrove reached the final."]
      - [de, figure, "Karten für das Finale kosten ab 45 Pfund."]
  - source: |
      Regierung erwägt höhere Maut für Lastwagen
      Nach Informationen des Talboten prüft das Verkehrsministerium, die Maut um 12 Prozent anzuheben.
      Beschlossen ist nichts. Der Verband der Spediteure lehnt den Plan ab.
    claims:
      - [en, none, "The transport ministry is reportedly weighing a 12% rise in lorry tolls, which hauliers oppose."]
      - [zh, none, "消息称交通部正考虑将卡车通行费上调 12%，目前尚未决定。"]
      - [de, overstated, "Die Regierung erhöht die Maut für Lastwagen um 12 Prozent."]
      - [fr, negated, "Les transporteurs soutiennent la hausse de 12 % du péage."]
  - source: |
      Museum returns bronze statue to Kenya
      The Halden Museum handed the statue back on Friday, the Courier reported. It had held it since 1921.
      A spokeswoman told the Gazette that two more objects are under review.
    claims:
      - [en, none, "The Halden Museum has given Kenya back a bronze that it had kept since 1921."]
      - [zh, none, "Halden 博物馆周五向肯尼亚归还一尊铜像，另有两件藏品正在评估。"]
      - [en, name, "The Halden Museum handed a bronze statue back to Ghana on Friday."]
      - [en, added, "The Halden Museum returned the statue after losing a lawsuit."]
  - source: |
      澜舟汽车召回2.3万辆电动车
      澜舟汽车3月6日宣布，因电池软件缺陷召回2.3万辆电动车，将免费升级软件。
      公司称目前没有收到事故报告。电池由北辰能源供应。
    claims:
      - [en, none, "The carmaker is recalling 23,000 electric cars to update their battery software free of charge."]
      - [zh, none, "澜舟汽车因电池软件问题召回约 2.3 万辆车，称尚无事故报告。"]
      - [zh, swapped, "北辰能源宣布召回 2.3 万辆电动车，电池由澜舟汽车供应。"]
      - [en, added, "The carmaker recalled 23,000 electric cars after several caught fire."]
