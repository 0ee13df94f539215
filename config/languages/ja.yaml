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
