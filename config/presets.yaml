# What `reporter init` offers. The `ai` subject is the briefing in default.yaml.

subjects:
  agents:
    title: {en: Agents Daily, zh: 智能体日报}
    topic: "AI agents: frameworks, coding agents, protocols, products, funding and safety"
    keywords: [agent, agentic, MCP, Claude Code, Codex, Copilot, 智能体]
    feeds:
      - https://techcrunch.com/category/artificial-intelligence/feed/
      - https://www.theverge.com/rss/ai-artificial-intelligence/index.xml
      - https://simonwillison.net/atom/everything
      - https://www.latent.space/feed
      - https://openai.com/news/rss.xml
      - https://huggingface.co/blog/feed.xml
      - https://www.marktechpost.com/feed/
      - https://www.infoworld.com/feed/
      - https://www.qbitai.com/feed
      - https://www.tmtpost.com/rss.xml
    hacker_news: true
    github: {queries: ["topic:ai-agents"], trending: true, releases: [crewAIInc/crewAI]}
  security:
    title: {en: Security Daily, zh: 安全日报}
    topic: "Computer security: vulnerabilities, breaches, malware, attacks, defences and regulation"
    keywords: [security, vulnerability, CVE, breach, ransomware, malware, hacker, phishing, 漏洞, 黑客, 网络安全, 数据泄露]
    feeds:
      - https://feeds.feedburner.com/TheHackersNews
      - https://www.securityweek.com/feed
      - https://securityaffairs.com/feed
      - https://www.hackread.com/feed
      - https://krebsonsecurity.com/feed/
      - https://www.schneier.com/feed/atom/
      - https://feeds.arstechnica.com/arstechnica/index
      - https://www.404media.co/rss
      - https://www.freebuf.com/feed
      - https://www.solidot.org/index.rss
    hacker_news: true
    github: {queries: ["topic:security"], trending: true}
  devtools:
    title: {en: Developer Daily, zh: 开发者日报}
    topic: "Developer tools: languages, compilers, editors, databases, build systems and open source"
    keywords: [developer, programming, compiler, IDE, open source, database, Python, Rust, JavaScript, 开发者, 编程, 开源]
    feeds:
      - https://github.blog/feed/
      - https://blog.jetbrains.com/feed/
      - https://www.infoworld.com/feed/
      - https://www.phoronix.com/rss.php
      - https://rss.slashdot.org/Slashdot/slashdotMain
      - https://simonwillison.net/atom/everything
      - https://www.solidot.org/index.rss
      - http://www.ruanyifeng.com/blog/atom.xml
    hacker_news: true
    github: {queries: ["topic:developer-tools"], trending: true}

# What is known of common subjects. One applies to a briefing whose topic opens with one of its
# `names`, as "World affairs: wars and diplomacy" does and "World of Warcraft" does not.
#   related   Words that hint at the subject, by language, the most telling first.
#             English ones also find their Chinese in words/lexicon.yaml.
#   lower     Kinds of headline that the subject's readers want less of: regular expressions.
known_subjects:
  ai:
    names: AI, generative AI, AI agents, machine learning, LLMs, 大模型, KI, künstliche Intelligenz, IA, sztuczna inteligencja
    related:
      en: AI, LLM, OpenAI, Anthropic, ChatGPT, Gemini, Claude, DeepSeek, Grok, chatbot, agentic, inference, Nvidia
    lower: &gadgets
      # Every outlet covers one and its maker adds the buzzword of the day, so both coverage and
      # keywords overrate it. "Slim laptop gets an AI key" sinks; "Speaker backs AI bill" does not.
      a consumer gadget:
        - gadgets?|laptops?|notebooks?|(mini|gaming|desktop) pcs?|keyboards?|mouse|monitors|ssds?
        - tvs?|oled|projectors?|soundbars?|(smart|bluetooth|wireless) speakers?|headphones?|earbuds?|headsets?|wearables?
        - glasses|foldables?|smart ?(home|locks?|rings?|lights?|scales?|watch(es)?|displays?|phones?)|vacuums?|doorbells?|appliances?|fridges?|toys?
        - gaming|gamers?|handhelds?|consoles?|specs|specifications|tipped|pre-?orders?|concept|ces|mwc|ifa
        - 数码|消费电子|笔记本|电视|耳机|音箱|手表|眼镜|折叠屏|扫地机|家电|开售|售价
  chips:
    names: chips, computer chips, semiconductors, Halbleiter, 半導体
    related:
      en: chip, semiconductor, foundry, wafer, TSMC, ASML, GPU, DRAM, HBM, NAND, lithography, fab, processor, Intel, AMD, Hynix, Micron
      zh: 晶圆, 光刻, 制程, 封装, 集成电路
    lower: *gadgets
  security:
    names: security, cybersecurity, cyber security, computer security, information security, 网络安全, IT-Sicherheit, cyberbezpieczeństwo
    related:
      en: vulnerability, breach, ransomware, malware, hacker, phishing, CVE, exploit, cyberattack, cyber, botnet, backdoor, spyware, zero-day
  technology:
    names: technology, tech, 科技, technologia, technologie, Technik, tecnología, テクノロジー
    related:
      en: software, AI, chip, app, smartphone, computer, internet, robot, startup, Apple, Google, Microsoft, Samsung, Meta, Android, Windows, device, data
  games:
    names: games, gaming, video games, videogames, gry, Videospiele, jeux vidéo, videojuegos, ゲーム
    related:
      en: video game, PlayStation, Xbox, Nintendo, Steam, game, PS5, console, gameplay, RPG, DLC, multiplayer, esports, Ubisoft, Sega, Valve
  world:
    names: world, international, international relations, foreign, global, world politics, geopolitics, 国际, świat, Ausland, monde, internacional
    related:
      en: war, ceasefire, sanctions, election, president, prime minister, foreign minister, diplomat, military, troops, NATO, United Nations, EU, allies, talks, treaty, border, protest, regime, coup, missile, parliament, tariff, sovereignty, Kremlin, White House, Beijing
      de: Krieg, Waffenruhe, Sanktionen, Wahl, Präsident, Außenminister, Militär, Truppen, Gipfel, Proteste
      es: guerra, alto el fuego, sanciones, elecciones, presidente, canciller, ejército, OTAN, ONU, protestas
      fr: guerre, cessez-le-feu, sanctions, élection, président, diplomatie, armée, OTAN, ONU, sommet
      pl: wojna, rozejm, sankcje, wybory, prezydent, dyplomacja, wojsko, ONZ, szczyt, protesty
  politics:
    names: politics, polityka, Politik, politique, política, 政治
    related:
      en: election, parliament, senate, president, minister, government, lawmaker, vote, bill, party, coalition, opposition, campaign, governor, Democrats, Republicans
      de: Bundestag, Regierung, Kanzler, Minister, Koalition, Partei, Wahl, Gesetz, Opposition
      es: gobierno, congreso, presidente, ministro, partido, elecciones, ley, oposición, senado
      fr: gouvernement, Assemblée, président, ministre, parti, élection, loi, député, Sénat
      pl: rząd, Sejm, premier, prezydent, minister, koalicja, partia, wybory, ustawa, poseł
  economy:
    names: economy, economics, business, finance, markets, financial markets, 经济, 财经, gospodarka, biznes, finanse, Wirtschaft, économie, economía, 経済
    related:
      en: inflation, interest rates, central bank, GDP, earnings, merger, tariff, tax, bank, investor, stock, bond, profit, revenue, unemployment, trade, export, oil, IPO, bankruptcy, billion, price
      de: Inflation, Zinsen, EZB, Konjunktur, Unternehmen, Konzern, Börse, Aktie, Steuer, Zölle, Umsatz, Gewinn, Export, Insolvenz, Milliarden, Preise
      es: inflación, tipos de interés, PIB, empresa, bolsa, banco, impuesto, aranceles, beneficio, inversión, empleo, exportación, petróleo, precio
      fr: inflation, taux, PIB, entreprise, Bourse, banque, impôt, budget, bénéfice, investissement, chômage, exportation, pétrole, milliards, prix
      ja: 物価, 金利, 日銀, 株価, 決算, 企業, 関税, 為替, 投資, 輸出, 賃金
      pl: inflacja, stopy procentowe, PKB, spółka, giełda, bank, podatek, budżet, cła, zysk, inwestycje, inwestor, bezrobocie, eksport, handel, ropa, mld, ceny, przedsiębiorca, kredyt
  science:
    names: science, scientific research, 科学, nauka, Wissenschaft, sciences, ciencia
    related:
      en: scientist, researcher, study, discovery, physics, astronomer, species, fossil, genome, telescope, NASA, experiment, quantum, brain, cell, evolution, archaeologist, galaxy
  space:
    names: space, spaceflight, space exploration, astronomy, 航天, Raumfahrt, kosmos
    related:
      en: NASA, SpaceX, rocket, satellite, orbit, astronaut, spacecraft, telescope, lunar, moon, Mars, ESA, asteroid, galaxy, planet
  health:
    names: health, healthcare, health care, medicine, public health, 医疗, 健康, zdrowie, Gesundheit, santé, salud
    related:
      en: vaccine, drug, disease, FDA, hospital, patient, cancer, clinical trial, outbreak, CDC, doctor, virus, therapy, medical
  climate:
    names: climate, climate change, environment, 气候, klimat, Klima, climat, clima
    related:
      en: climate, emissions, carbon, warming, renewable, fossil fuel, solar, coal, pollution, drought, wildfire, biodiversity, EPA
  energy:
    names: energy, 能源, energia, Energie
    related:
      en: oil, gas, solar, nuclear, grid, electricity, renewable, wind farm, battery, coal, OPEC, pipeline, utility
  cars:
    names: cars, automotive, auto, 汽车, motoryzacja
    related:
      en: car, EV, Tesla, Toyota, Volkswagen, BYD, Ford, SUV, hybrid, sedan, truck, self-driving, dealer
  crypto:
    names: crypto, cryptocurrency, digital assets, 加密货币, kryptowaluty
    related:
      en: bitcoin, ethereum, stablecoin, blockchain, crypto, token, Coinbase, Binance, DeFi, wallet
  sport:
    names: sport, 体育, deportes, スポーツ
    related:
      en: football, league, cup, championship, coach, tournament, Olympic, tennis, cricket, NBA, NFL, transfer, match, season, player
      de: Fußball, Bundesliga, Trainer, Spiel, Sieg, Meister, Olympia, Turnier, Saison
      es: fútbol, liga, entrenador, partido, fichaje, campeón, torneo, temporada
      fr: football, ligue, entraîneur, victoire, championnat, tournoi, saison
      pl: mecz, liga, trener, piłkarz, turniej, puchar, mistrzostwa, sezon, zawodnik
  entertainment:
    names: entertainment, film, movies, cinema, television, TV, 影视
    related:
      en: film, movie, box office, Netflix, series, actor, director, Hollywood, Oscar, Disney, HBO, trailer, cast, streaming, sequel

# Providers retire model names; `reporter doctor` tells when one is gone.
providers:
  openai: {model: gpt-6-luna}  # With no base_url, so that OPENAI_BASE_URL counts.
  deepseek:
    model: deepseek-flash
    base_url: https://api.deepseek.com/v1
    extra_body: {thinking: {type: disabled}}
  # A DashScope key works only in its own region: Beijing, then Singapore.
  qwen: {model: qwen-plus, base_url: "https://dashscope.aliyuncs.com/compatible-mode/v1"}
  qwen-intl: {model: qwen-plus, base_url: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"}
  ollama:
    model: qwen2.5:14b
    base_url: http://localhost:11434/v1
    process: sequential
    context: 16000
    timeout: 600
  openrouter: {model: openai/gpt-6-luna, base_url: "https://openrouter.ai/api/v1"}
  anthropic: {model: claude-haiku-5-5, base_url: "https://api.anthropic.com/v1"}
  gemini:
    model: gemini-flash-latest
    base_url: https://generativelanguage.googleapis.com/v1beta/openai
