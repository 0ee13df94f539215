# Japanese. docs/customising.md explains the keys.
borrows_from: en
full_width: true
counts_in_myriads: true
stop_words: >
  年 月 日 時 分 的 中 上 下 前 後 同 約 等 他 氏 人 方 見 行 言 出 入 受 向 対 関 今 何 私 今回 場合 一方
carries_on: ['[」』）](?:と|など|を|が|は|の|に)']
