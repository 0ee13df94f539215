# Japanese. docs/customising.md explains the keys.
borrows_from: en
full_width: true
counts_in_myriads: true
stop_words: >
  年 月 日 時 分 的 中 上 下 前 後 同 約 等 他 氏 人 方 見 行 言 出 入 受 向 対 関 今 何 私 今回 場合 一方
carries_on: ['[」』）](?:と|など|を|が|は|の|に)']

empty_labels: 速報 独自 独占 スクープ
inserts: [' ?(?:続きを読む|全文を読む|もっと見る)\W{0,3}$']
not_news: ['^(?:当|本|この)(?:ウェブ)?サイト(?:では|は).{0,30}(?:Cookie|クッキー)', '無断(?:転載|複製).{0,6}禁', '^この記事は(?:有料|会員)']

teasers: ['(?:とは|の理由|のワケ)$']
chatty: ['私|あなた|皆さん|筆者|ご紹介']
connectives: ['^(?:また|さらに|しかし|一方|ただ|だが|そして|なお|このほか|加えて|そのため|ところが)']
refers_back: ['^(?:[こそ](?:の|れ|うした)|同[社氏国省])']
figure_words: {约: 約|およそ, 多: 超, 最多: 最大}
after_a_number: {"JPY¤": 円, "CNY¤": 人民元, 万亿: 兆, 亿: 億, 时: 時, 岁: 歳, month: カ月|ヶ月|ヵ月|か月, 成: 割, percentage points: ポイント}
fillers: [なし, 該当なし, 特になし]
relative_dates:
  day: {'昨日|昨夜': -1, '明日': 1}
  month: {'先月': -1, '来月': 1}
  year: {'昨年|去年|前年': -1, '来年': 1}

style_notes: |
  - 常体で書き、全角の句読点を使う。数は万と億で表す（$2 billion は 20億ドル）。人名の漢字を推測しない。
source_notes: 'In Japanese sources 万 is 10,000, 億 is 100 million and 兆 is a trillion.'
lengths:
  {page: "1,400 characters", subject: 26 characters, preheader: 45 characters, summary: 80 characters, headline: 28 characters,
   body: 130 characters, why: 40 characters, brief: 40 characters, project: 25 characters,
   trend: 60 characters, upcoming: 35 characters, action: 50 characters}

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: [まとめ|ダイジェスト|ランキング]
promotion_cues: ['セール(?!ス)|クーポン|[%％](オフ|OFF)|[【\[]PR|占い']
commentary_cues: ['コラム|社説|解説|インタビュー|なぜ|とは$']
review_cues: ['レビュー|\d選$']
tick_cues: [続伸|続落|反落|寄り付き|大引け]
event_cues: [発表|発売|買収|提携|合意|決定|可決|提訴|判決|逮捕|辞任|死去|死亡]
# Words of a topic that say nothing of its subject.
topic_filler: >
  ニュース 業界 最新 動向
