# The default briefing. `reporter init` writes settings of your own.
# With no `llm` section the edition is extracted from its sources; with no `smtp`, no mail is sent.

briefings:
  ai:
    title: {en: AI Daily, zh: AI 日报}
    topic: "The AI industry: models, agents, AI products, AI chips, funding, research and policy"
    keywords: [AI, LLM, agent, OpenAI, Anthropic, DeepSeek, Gemini, 人工智能, 大模型, 智能体]
    languages: [en, zh]
    schedule: "08:00"
    timezone: UTC
    feeds:
      # AI desks
      - {url: "https://techcrunch.com/category/artificial-intelligence/feed/", name: TechCrunch}
      - {url: "https://www.artificialintelligence-news.com/feed", name: AI News}
      - {url: "https://www.marktechpost.com/feed/", name: MarkTechPost, weight: 0.7}
      - {url: "https://simonwillison.net/atom/everything", name: Simon Willison}
      # The labs' own announcements
      - {url: "https://openai.com/news/rss.xml", name: OpenAI}
      - {url: "https://blog.google/technology/ai/rss/", name: Google}
      - {url: "https://huggingface.co/blog/feed.xml", name: Hugging Face}
      # Technology desks. What is off the topic is ranked out.
      - {url: "https://feeds.bloomberg.com/technology/news.rss", name: Bloomberg}
      - {url: "https://rss.nytimes.com/services/xml/rss/nyt/Technology.xml", name: The New York Times}
      - {url: "https://feeds.bbci.co.uk/news/technology/rss.xml", name: BBC}
      - {url: "https://www.theverge.com/rss/index.xml", name: The Verge}
      - {url: "https://www.wired.com/feed/rss", name: Wired}
      - {url: "https://feeds.arstechnica.com/arstechnica/index", name: Ars Technica}
      - {url: "https://www.engadget.com/rss.xml", name: Engadget}
      - {url: "https://www.zdnet.com/news/rss.xml", name: ZDNET}
      - {url: "https://www.computerworld.com/feed", name: Computerworld}
      - {url: "https://www.404media.co/rss", name: 404 Media}
      # In Chinese
      - {url: "https://www.tmtpost.com/rss.xml", name: 钛媒体}
      - {url: "https://www.qbitai.com/feed", name: 量子位}
      - {url: "https://www.solidot.org/index.rss", name: Solidot}
      - {url: "http://www.ftchinese.com/rss/news", name: FT中文网}
      # 36Kr's news flashes, through a public RSSHub mirror
      - {url: "https://rsshub.rssforever.com/36kr/newsflashes", name: 36氪}
    hacker_news: true
    github:
      queries: ["topic:ai-agents", "topic:llm"]
      trending: true
