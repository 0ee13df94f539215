# Japanese. A language model translated this file, and no native speaker has checked it.
# What is left out here is taken from en.yaml.

report:
  top_stories: 主なニュース
  in_brief: 短信
  watchlist: ウォッチリスト
  watch_more: "ほか{count}件"
  projects: GitHubのプロジェクト
  trends: トレンド
  upcoming: 今後の予定
  actions: おすすめの対応
  why: ポイント：
  note: 編集部注：
  on_github: 関連プロジェクト：
  update: 続報
  update_lead: 続報：
  correction: 訂正：
  changed: 変更：
  changed_notice: この号は配信後に変更されました。
  correction_subject: 訂正：{subject}
  sample: サンプル：
  sample_subject: 【サンプル】{subject}
  sample_notice: この号の企業、媒体、出来事はすべて架空のもので、リンク先はありません。
  shortened: この号は1通のメールに収まりません。続きはテキスト版にあります。
  comma: 、
  stop: 。
  bar: ｜
  cutoff: '{time}時点（{zone}）'
  minutes:
    other: 約{count}分で読めます
  zones:
    UTC: UTC
  via: '{origin}（{outlet}経由）'
  languages:
    other: 他の言語
  links_in: '{language}：'
  in_language: '{language}'
  words_of: '{outlet}より'
  quoted: 「{text}」
  own_words: 原文
  mark: （{mark}）
  stars:
    other: スター{stars}
  gain:
    day: 1日で+{gain}
    week: 1週間で+{gain}
    days: '{count}日間で+{gain}'
  release: リリース {tag}
  theme:
    name: '{name}：'
    count: 今回は{count}件、通常は約{usual}件。
    new: 今回は{count}件、通常はなし。
  earlier: "これまでの記事："
  weekly:
    title: "{title}・今週のまとめ"
    subject: "今週のまとめ：{subject}"
    span: "{first}～{last}"
    heading: "今週の主なニュース"
    step_format: "M月d日（EEE）"
    step: "{day}："
    standing: "現状・{day}："
    told: "掲載号："
    footer: "今週の各号（訂正を含む）に基づいています。日付は掲載日です。"
  dive:
    label: 深掘り
    subject: 深掘り：{subject}
    market: 市場
    competitors: 競合
    users: ユーザー
    untold: 保存済みのニュースには情報がありません。
    sources: 出典
  links:
    web: ウェブで読む
    preferences: 配信設定
    unsubscribe: 配信停止
    story: この記事へのリンク
  footer:
    model: リンク先の情報源をもとにAIモデルが執筆し、自動で照合しました。
    extraction: 情報源の文章を原文のまま自動でまとめました。AIモデルは執筆していません。
    articles:
      other: '{count}本の記事は全文を、その他は見出しと抜粋を参照しました。'
    no_articles: 参照したのは見出しと抜粋のみで、記事の全文ではありません。
    stand_ins: モデルが{steps}を完了できなかったため、簡易な方法で代替しました。
    steps:
      pick_news: ニュースの選定
      pick_projects: プロジェクトの選定
      analyse: トレンドの分析
      write: 執筆
      review: 文章の確認
    edited: この号は編集者が修正しました。
    opinion: '{parts}は編集部の見解であり、報道された事実ではありません。'
    parts:
      why: 「ポイント」
      trend: 「トレンド」
      action: 「おすすめの対応」
    missing: 取得できなかった情報源：
    more: ほか{count}件

  quotes: 出典の原文を見る
mail:
  preview_subject: 【プレビュー】{subject}
  preview_banner: この号は未送信です。送信するには reporter approve --briefing {briefing} を実行してください。先に修正する場合は
    reporter edit または reporter reject を使います。
  preview_weekly: "週間まとめでは、どのコマンドにも --weekly を付けます。"
  test_subject: reporterのテストメール
  test_text: "このメールが届いたので、smtpの設定は正常です。\n"

pages:
  language: 言語
  list_separator: 、
  home:
    heading: ニュースレター
    email: メールアドレス
    subscribe: 購読する
    promise: 確認用のリンクをメールでお送りします。トラッキングは行わず、いつでも配信を停止できます。
    archive: 「{title}」のバックナンバーを読む
    bad_address: メールアドレスの形式が正しくありません。確認してもう一度お試しください。
    bad_domain: 購読できるのは {domains} のアドレスのみです。
    no_briefing: ニュースレターを1つ以上選んでください。
    latest: 最新号
    only_in: '{languages}版のみです。'
    lacks_language: 「{title}」には選択した言語の版がないため、{language}でお届けします。
  check_inbox:
    heading: メールをご確認ください
    text: '{email} にお送りするリンクを開くと登録が完了します。数分たっても届かない場合は、迷惑メールフォルダをご確認ください。確認メールは1つのアドレスにつき1日3通までです。'
  letter:
    subject: 「{title}」の購読確認
    text: このアドレスで「{title}」の購読が申し込まれました。ご本人の場合は、次のリンクを開いて確認してください。
    button: 購読を確認する
    ignore: リンクの有効期間は{days}日です。お心当たりがない場合は、このメールを無視してください。何も変更されません。
  confirm:
    heading: 購読の確認
    text: 「{title}」を {email} に配信しますか？
    button: はい、購読します
  confirmed:
    heading: 購読を開始しました
    text: 「{title}」の次号を {email} にお届けします。
    preferences: 配信設定を変更する
  preferences:
    heading: 配信設定
    for: 対象：{email}
    receive: 毎号受け取る
    pause: 再開するまで一時停止する
    leave: 配信を停止する
    join: メールで確認してから購読する
    stay_out: 購読していません
    save: 保存
    saved: 設定を保存しました。
    confirm_first: 保存しました。新しい購読を始めるには、メールでお送りするリンクを開いてください。
    nothing: このアドレスで購読中のニュースレターはありません。
    waiting: メールでの確認待ち
    send_again: リンクを再送する
    confirm_later: 保存しました。現在メールの送信が遅れています。届いたリンクを開くと新しい購読が始まります。
    partly_saved: 次の変更は保存されました：
    changed:
      receives: "{title}は選択した内容で届きます。"
      language: 「{title}」の言語を変更しました。
      paused: 「{title}」は一時停止中です。
      resumed: 「{title}」を再開しました。
      left: 「{title}」の購読を解除しました。
    client_limit: お使いのネットワークからの申し込みが多すぎるため、確認メールは送信されませんでした。1時間後にもう一度お申し込みください。
    address_limit: 確認メールは1つのアドレスにつき1日3通までのため、送信されませんでした。明日もう一度お申し込みください。
  unsubscribe:
    heading: 配信を停止しますか？
    text: '{email} への「{title}」の配信を停止しますか？'
    button: 配信を停止する
    instead: 代わりに一時停止する、または言語を変更する
  unsubscribed:
    heading: 配信を停止しました
    text: 今後「{title}」は {email} に配信されません。
    return: もう一度購読する
    ask: 再開するには、送信者に再登録を依頼してください。
    still: 「{title}」は引き続き届きます。
  archive:
    heading: バックナンバー
    subscribe: メールで購読する
    feed: Atomフィード
    older: さらに前の号
    empty: まだ号がありません。
    newer: 新しい号
  closed:
    heading: 新規登録は受け付けていません
    text: 購読中の方は、各メールの末尾のリンクから配信設定を開けます。
  expired:
    heading: リンクの有効期限が切れています
    text: 確認リンクの有効期間は3日間です。
    again: 新しいリンクを受け取る
  bad_link:
    heading: このリンクは無効です
    text: 一部が欠けている可能性があります。最近のメールの末尾から開き直してください。
  not_subscribed:
    heading: 購読していません
    text: このリンクに対応する購読は削除されました。
  too_many:
    heading: リクエストが多すぎます
    text: お使いのネットワークからの申し込みが多すぎます。1時間後にもう一度お試しください。
  not_found:
    heading: ページが見つかりません
    text: このページは存在しないか、非公開です。
  unavailable:
    heading: もう一度お試しください
    text: こちら側の障害により処理できませんでした。数分後にもう一度お試しください。
  edition:
    prev: 前の号
    next: 次の号
  go_home: ホームへ
  receives:
    label: "受け取る内容"
    daily: "毎号"
    weekly: "週間まとめのみ"
    both: "毎号と週間まとめ"
  schedule:
    daily: 毎日{time}（{zone}）に配信します。
    weekdays: 月曜から金曜の{time}（{zone}）に配信します。
    weekly: 毎週{days}の{time}（{zone}）に配信します。
    review: "週間まとめは毎週{days}の{time}（{zone}）に配信します。"
    some_days: 決まった日の{time}（{zone}）に配信します。
    next: 次号は{day}の予定です。
    latest: 最新号を読む
  already:
    heading: すでに購読中です
    text: '{email} はすでに「{title}」を購読しています。その後に変更した設定はそのままです。'
  delayed:
    heading: メールの送信が遅れています
    text: お申し込みを受け付けました。できるだけ早く {email} にリンクをお送りします。再度のお申し込みは不要です。このメールは1つのアドレスにつき1日3通までです。
  left_since:
    heading: このリンクは無効です
    text: このリンクの送信後に購読が解除されました。
  cut_link:
    heading: リンクが不完全です
    text: 一部が欠けているか、変更されています。メールからもう一度開くか、全体をコピーしてください。
