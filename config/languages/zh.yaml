# Chinese, in both scripts. Words are listed in Simplified characters. docs/customising.md explains the keys.
borrows_from: en
full_width: true
spaces_around_latin: true
counts_in_myriads: true
stop_words: >
  的 地 得 了 着 过 是 在 和 与 及 或 而 但 并 且 也 都 还 又 再 就 才 只 很 更 最 太 将 已 曾 正 被 把
  让 给 对 向 从 到 于 以 为 因 由 其 该 此 这 那 之 等 个 有 无 不 没 未 会 能 可 要 我 你 他 她 它 谁
  吗 呢 吧 啊 上 下 中 内 前 后 时 来 去 说 称 据 至 所 则 即 却 各 每 某 一 多 年 月 日
  我们 你们 他们 她们 它们 自己 这个 那个 这些 那些 这样 那样 这种 这一 这是 这次 此次 本次 一个 一些 一种
  一项 一款 一家 一场 什么 怎么 怎样 如何 为何 为什么 哪些 是否 以及 或者 而且 并且 但是 不过 然而 因为 所以
  因此 由于 如果 虽然 尽管 对于 关于 根据 通过 随着 为了 作为 其中 其他 此外 同时 目前 已经 正在 将会 可以
  可能 能够 没有 不是 就是 还是 只是 还有 进行 表示 指出 认为 获悉 据悉 近日 日前 方面 相关 有关 之后 之前
  之间 以来 以上 以下 包括 成为 进一步

empty_labels: 独家 首发 快讯 突发 重磅 刚刚 獨家 快訊 突發
inserts:
  # The numbers of a list, which the splitter takes for the ends of sentences.
  - '(?<=[：；。]) ?\d{1,2}[.．、] ?(?!\d)'
  - '(?:点击)?(?:查看|阅读)(?:原文|全文)[>»]{0,2} ?$'
  - '[（(](?:总台|本报|[^\s（()）]{0,8})(?:记者|编辑|記者)[ ：:/][^（()）]{1,30}[）)]'
openers:
  # An outlet's "we have learnt", but not one that says from whom or when.
  - '^[^\s，。从据日]{2,8}获悉[，,：:] ?'
  - '^[\w ]{0,12}?(?:\d{1,2} ?月 ?\d{1,2} ?日 ?(?:消息|[电讯])|网消息|[网报社]讯)(?: ?[（(][^）)]{1,30}[）)][，：: ]?|[，,：: ]{1,2})'
  - '^(?:(?:作者|编译|整理|编辑|撰文|译者|策划|审校|来源|出品|文|图) ?[|｜丨/] ?\S{1,20}(?: |$)){1,6}'
  - '^[【〔（(][^】〕）)]{0,20}(?:报道|報導|[讯訊电電])[】〕）)] ?'
not_news:
  - '^(?:请|欢迎)?(?:扫码(?:添加|加入|关注|报名|获取)|点击(?:链接|下方|这里)|关注.{0,12}公众号|立即报名)|^欢迎(?:关注|报名|留言|投稿)|邀[你您]'
  - '未经(?:授权|许可)[，,]?(?:不得|禁止|请勿|严禁)转载|^(?:版权所有|免责声明)|^本文.{0,20}不构成.{0,4}投资建议|^[（(]?本文(?:来自|首发|转载|系)'
  - '(?:图片|图像|题图|头图)来源[：:]|^[（(]?(?:责任编辑|原标题|来源|作者|编辑|图源)[：:]'

teasers: ['重磅|炸裂|颠覆|引爆|刚刚|震惊|疯狂|杀疯|狂飙|来了|竟|神器|逆袭|背后|真相|[吗呢吧了](?:$|[，。])']
chatty: ['我(?!国)|你|咱|本文|笔者']
asides: ['^(?:去年|近年来|过去|长期以来|随着|众所周知)', '(?:拒绝|不予|未予)置评。|置评请求|截至发稿']
connectives:
  - '^(?:但|而|同时|另外|此外|不过|然而|因此|所以|随后|对此|为此|与此|其次|第[一二三四五]，|[一二三]是|首先|最后|例如|比如|同時|不過|隨後|對此)'
refers_back: ['^(?:[^，]{1,40}，)?(?:[该該这這那其他它她此但而]|本次|本轮|上述|双方|两家|公司|同时|不过)']

clause_ends: ['[，；]']
dependent_clauses: ['^(?:继|随着|因|为|虽)|[后时下称]$']
hedges: ['[称稱据據传傳谣謠否假不未没沒非无無但或疑若误誤]|回应|回應|澄清|撤']
after_a_number: {"万亿元": 兆元, "万亿美元": 兆美元, "TRY¤": 里拉, "MXN¤": 比索, "PLN¤": 兹罗提, "SEK¤": 克朗}
hype: [重磅|赋能|值得关注|标志着|拭目以待]
hype_unless_literal: [炸裂|颠覆|引爆]
fillers: [无, 暂无, 略, 空, 不适用, 待定, 同上]
relative_dates:
  day: {'昨': -1, '明天|明日': 1, '前天': -2}
  month: {'上月|上个月': -1, '下月|下个月': 1}
  year: {'去年': -1, '明年': 1, '前年': -2}

# What writers are told.
style_notes: |
  - 字数限制中，一个英文名称或数字算两个字，空格和标点不计。
  - 用简体中文和全角标点，中文与字母、数字之间留一个空格。用万和亿（$2 billion 即 20 亿美元）。产品名和没有通行译名的机构、人名保留原文，不要猜汉字。传闻写“消息称”，计划写“拟”或“将”。
  - 禁用：重磅、炸裂、颠覆、赋能、引爆、值得关注、标志着、拭目以待。
source_notes: 'In Chinese sources 万 is 10,000 and 亿 is 100 million (20亿 is 2 billion). Explain or avoid their nicknames.'
terms: {AI agent: 智能体}
lengths:
  {page: "1,080 characters", subject: 20 characters, preheader: 35 characters, summary: 60 characters, headline: 20 characters,
   body: 90 characters, why: 35 characters, brief: 42 characters, project: 18 characters,
   trend: 45 characters, upcoming: 25 characters, action: 38 characters}

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: ['早报|晚报|晨报|日报[】｜|：]|周报|周刊|早知道|要闻|盘点|汇总|[8八]点1氪|；.{6,60}；']
promotion_cues: ['优惠券|限时(优惠|特惠|折扣|免费)|秒杀|到手价|史低|好价|抽奖|报名|直播预告|确认出席|招聘启事|[【\[](广告|推广|赞助)']
review_cues: [教程|实测|评测|开箱|上手体验]
commentary_cues: ['如何|为何|为什么|怎么|一文|对话|专访|观察|评论|解读|背后|实践|启示|^从.{2,20}到|研报|证券：|机构：|！']
tick_cues: ['盘前|盘后|休盘|收盘|[恒沪]指|恒生指数|净买入|收涨|收跌|高开|低开|涨停|跌停|[涨跌]超\d|概念股']
event_cues: [发布|推出|上线|宣布|官宣|收购|并购|融资|投资|财报|裁员|离职|辞职|起诉|裁定|禁止|批准|签署|调查|处罚|召回|泄露|宕机|完成|否认|推迟|取消|去世]
# Words of a topic that say nothing of its subject.
topic_filler: >
  行业 产业 新闻 资讯 动态 领域 最新 每日 今日 要闻 的
