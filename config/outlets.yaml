# What the outlets are called in links. A domain covers its subdomains; the longest match wins.
# A value is a name, or {en: name, zh: name, also: [other spellings in a reprint's credit]}.
# Domains with the same English name count as one publisher.
outlets:
  # News in English
  404media.co: 404 Media
  9to5google.com: 9to5Google
  9to5linux.com: 9to5Linux
  9to5mac.com: 9to5Mac
  afp.com: {en: AFP, zh: 法新社}
  aibusiness.com: AI Business
  aljazeera.com: Al Jazeera
  allafrica.com: AllAfrica
  analyticsindiamag.com: Analytics India Magazine
  androidauthority.com: Android Authority
  apnews.com: {en: AP, zh: 美联社, also: [Associated Press]}
  arstechnica.com: Ars Technica
  artificialintelligence-news.com: AI News
  axios.com: Axios
  bbc.co.uk: BBC
  bbc.com: BBC
  bgr.com: BGR
  biometricupdate.com: Biometric Update
  bleepingcomputer.com: BleepingComputer
  bloomberg.com: {en: Bloomberg, zh: 彭博社, also: [彭博]}
  businessinsider.com: Business Insider
  cbc.ca: CBC
  cleantechnica.com: CleanTechnica
  cnbc.com: CNBC
  cnet.com: CNET
  cnn.com: CNN
  computerworld.com: Computerworld
  daringfireball.net: Daring Fireball
  darkreading.com: Dark Reading
  dw.com: DW
  economist.com: {en: The Economist, zh: 经济学人}
  eetimes.com: EE Times
  electrek.co: Electrek
  elpais.com: El País
  engadget.com: Engadget
  eurogamer.net: Eurogamer
  forbes.com: {en: Forbes, zh: 福布斯}
  fortune.com: {en: Fortune, zh: 财富}
  fossforce.com: FOSS Force
  france24.com: France 24
  ft.com: {en: Financial Times, zh: 英国金融时报}
  gadgets360.com: Gadgets 360
  gamespot.com: GameSpot
  geekwire.com: GeekWire
  gizmodo.com: Gizmodo
  hackaday.com: Hackaday
  hackread.com: Hackread
  ign.com: IGN
  infoq.com: InfoQ
  infoworld.com: InfoWorld
  insideevs.com: InsideEVs
  itsfoss.com: It's FOSS
  kdnuggets.com: KDnuggets
  kotaku.com: Kotaku
  krebsonsecurity.com: Krebs on Security
  lastweekin.ai: Last Week in AI
  latent.space: Latent Space
  lemonde.fr: Le Monde
  linuxtoday.com: Linux Today
  lwn.net: LWN
  macrumors.com: MacRumors
  marktechpost.com: MarkTechPost
  nature.com: Nature
  nbcnews.com: NBC News
  neowin.net: Neowin
  news.sky.com: Sky News
  npr.org: NPR
  nytimes.com: {en: The New York Times, zh: 纽约时报}
  pcgamer.com: PC Gamer
  pcworld.com: PCWorld
  phoronix.com: Phoronix
  politico.com: Politico
  politico.eu: Politico
  polygon.com: Polygon
  quantamagazine.org: Quanta Magazine
  reuters.com: {en: Reuters, zh: 路透社, also: [路透]}
  roadtovr.com: Road to VR
  scmp.com: {en: South China Morning Post, zh: 南华早报}
  securityaffairs.com: Security Affairs
  securityweek.com: SecurityWeek
  semafor.com: Semafor
  simonwillison.net: Simon Willison
  spectrum.ieee.org: IEEE Spectrum
  techcrunch.com: TechCrunch
  techdirt.com: Techdirt
  technologyreview.com: {en: MIT Technology Review, zh: 麻省理工科技评论}
  techradar.com: TechRadar
  the-decoder.com: The Decoder
  theatlantic.com: The Atlantic
  theguardian.com: {en: The Guardian, zh: 卫报}
  thehackernews.com: The Hacker News
  theinformation.com: The Information
  themoscowtimes.com: The Moscow Times
  therecord.media: The Record
  theregister.com: The Register
  theverge.com: The Verge
  time.com: Time
  tomshardware.com: Tom's Hardware
  venturebeat.com: VentureBeat
  washingtonpost.com: {en: The Washington Post, zh: 华盛顿邮报}
  wired.com: Wired
  wsj.com: {en: The Wall Street Journal, zh: 华尔街日报}
  zdnet.com: ZDNET

  # News in Chinese
  21jingji.com: {en: 21st Century Business Herald, zh: 21世纪经济报道, also: [21财经]}
  36kr.com: {en: 36Kr, zh: 36氪}
  caixin.com: {en: Caixin, zh: 财新, also: [财新网]}
  cctv.com: {en: CCTV, zh: 央视网, also: [央视新闻, 央视财经, CCTV国际时讯]}
  cls.cn: {en: Cailian, zh: 财联社}
  cnstock.com: {en: Shanghai Securities News, zh: 上海证券报, also: [上证报]}
  cs.com.cn: {en: China Securities Journal, zh: 中国证券报, also: [中证报, 中证网]}
  ftchinese.com: {en: FT Chinese, zh: FT中文网}
  geekpark.net: {en: GeekPark, zh: 极客公园}
  huxiu.com: {en: Huxiu, zh: 虎嗅}
  ifanr.com: {en: ifanr, zh: 爱范儿}
  infoq.cn: InfoQ
  ithome.com: {en: IT Home, zh: IT之家}
  jiemian.com: {en: Jiemian, zh: 界面新闻, also: [界面]}
  jiqizhixin.com: {en: Synced, zh: 机器之心}
  latepost.com: {en: LatePost, zh: 晚点, also: [晚点LatePost]}
  leiphone.com: {en: Leiphone, zh: 雷峰网}
  nbd.com.cn: {en: National Business Daily, zh: 每日经济新闻, also: [每经网]}
  news.cn: {en: Xinhua, zh: 新华社}
  oschina.net: {en: OSChina, zh: 开源中国}
  people.com.cn: {en: People's Daily Online, zh: 人民网}
  qbitai.com: {en: QbitAI, zh: 量子位}
  finance.sina.com.cn: {en: Sina Finance, zh: 新浪财经}
  tech.sina.com.cn: {en: Sina Tech, zh: 新浪科技}
  solidot.org: Solidot
  sspai.com: {en: SSPAI, zh: 少数派}
  stcn.com: {en: Securities Times, zh: 证券时报}
  thepaper.cn: {en: The Paper, zh: 澎湃新闻, also: [澎湃]}
  tmtpost.com: {en: TMTPost, zh: 钛媒体}
  xinhuanet.com: {en: Xinhua, zh: 新华社, also: [新华网]}
  yicai.com: {en: Yicai, zh: 第一财经, also: [一财]}
  zqrb.cn: {en: Securities Daily, zh: 证券日报}

  # Primary sources
  anthropic.com: Anthropic
  apple.com: {en: Apple, zh: 苹果}
  arxiv.org: arXiv
  aws.amazon.com: AWS
  blog.google: {en: Google, zh: 谷歌}
  claude.com: Anthropic
  deepmind.google: Google DeepMind
  eff.org: EFF
  github.blog: GitHub Blog
  github.com: GitHub
  huggingface.co: Hugging Face
  meta.com: Meta
  microsoft.com: {en: Microsoft, zh: 微软}
  mistral.ai: Mistral AI
  nvidia.com: {en: Nvidia, zh: 英伟达}
  openai.com: OpenAI
  research.google: Google Research
  wikipedia.org: {en: Wikipedia, zh: 维基百科}

# Sites that retell or list the reporting of others. Their text is quoted last.
aggregators:
  hnrss.org: Hacker News
  lobste.rs: Lobsters
  news.google.com: Google News
  slashdot.org: Slashdot
  techmeme.com: Techmeme

# Sites where anyone can post. A story that rests on one is at most a brief.
social:
  bilibili.com: {en: Bilibili, zh: 哔哩哔哩}
  bsky.app: Bluesky
  facebook.com: Facebook
  instagram.com: Instagram
  linkedin.com: LinkedIn
  mastodon.social: Mastodon
  news.ycombinator.com: Hacker News
  reddit.com: Reddit
  t.me: Telegram
  threads.com: Threads
  threads.net: Threads
  tiktok.com: TikTok
  twitter.com: X
  v2ex.com: V2EX
  weibo.com: {en: Weibo, zh: 微博}
  x.com: X
  xcancel.com: X
  youtu.be: YouTube
  youtube.com: YouTube
  zhihu.com: {en: Zhihu, zh: 知乎}
