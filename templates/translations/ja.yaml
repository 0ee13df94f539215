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
  urgent: "速報：{subject}"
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
      other: '{count}本の記事は本文を、その他は見出しと抜粋を参照しました。'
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
  preview_invitation: 出典の確認、修正、承認はこちらから行えます：
  preview_open: 編集ページを開く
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
    no_weekly: "「{title}」に週間まとめはありません。"
    each_edition: 毎号をお届けします。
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
    unchanged: 変更はありませんでした。
    confirm_first: 新しい購読を始めるには、メールでお送りするリンクを開いてください。
    nothing: このアドレスで購読中のニュースレターはありません。
    waiting: メールでの確認待ち
    send_again: リンクを再送する
    confirm_later: 現在メールの送信が遅れています。届いたリンクを開くと新しい購読が始まります。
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
  search:
    heading: 検索
    label: 記事を探す
    nothing: すべての語を含む記事はありません。
    more: 新しい記事のみ表示しています。古い記事を探すには、語を追加してください。
  no_editing:
    heading: このリンクでは編集ページを開けません
    text: 有効期限が切れたか、一部が欠けているか、編集者の登録が解除されています。管理者は reporter edit --link で新しいリンクを発行できます。

# The editor's page.
editor:
  state:
    published: 公開済み
    awaiting_approval: 承認待ち
    held: 保留中
    making: 作成中
    expired: 期限切れ
    failed: 失敗
    empty: ニュースなし
  cause:
    nothing_new: 前回の実行では新しいニュースが見つかりませんでした。
    outage: どの情報源からも応答がありませんでした。
    run_failed: 前回の実行は失敗しました。
    model_failed: モデルが失敗したため、情報源の原文で代替しています。
    gate_cut: チェックにより文章の多くが削除されました。
    outdated: 内容が古くなったため、承認されない限り配信されません。
  stand_ins: モデルが完了できなかったため、一部は情報源の原文のままです。
  revision: 第{number}版
  signed_in: '{editor} 用のリンクです。リンクを知っている人は誰でもこの号を変更できます。'
  send_by: 操作がなければ、{time}に配信されます。
  leaves_at: 承認済みです。{time}に配信されます。
  sent: '{count}人に配信しました。'
  pending: 残り{count}件。
  rejected: '{count}件は宛先のメールサーバーに拒否されました。'
  corrections_sent: 訂正：{sent}件送信済み、残り{pending}件。
  readers: 読者{count}人
  refresh: 再読み込み
  live: ここで保存した内容は、変更の表示付きですぐにバックナンバーに反映されます。指示するまでメールは送信されません。
  redo: 配信済みの号の新しい版です。
  see_published: 公開済みの版を訂正する
  see_redo: 承認待ちの新しい版を見る
  back: この号に戻る
  as_sent: 読者向けの表示
  tap: 文をタップすると根拠が表示されます。
  check: 要確認
  no_sources: 出典なし
  stopped: チェックで{count}文が除外されました
  edit: 編集
  up: 上へ移動
  down: 下へ移動
  swap: 差し替え
  drop: 外す
  unsourced: 出典がこの内容を裏付けなくなったため、リンクを外す。
  undo: 元に戻す
  go_back: この版に戻す
  unsaved: 未保存
  discard: 入力を破棄
  in_full: 詳しく書く
  drop_it: すべての言語で外す
  save: 保存
  save_public: 保存して公開
  clear_to_delete: 欄を空にすると、その文は削除されます。
  kept: 入力した文章は下に残っています。
  now_reads: 現在の文章：
  history: 操作履歴
  role:
    step: 日付ごとの経過
    subject: 件名
    preheader: プレビュー文
    summary: 要約
    headline: 見出し
    body: 本文
    why: ポイント
    brief: 短信
    project: 説明
    upcoming: 今後の予定
    trend: トレンド
    action: おすすめの対応
    note: 編集部注
  by:
    model: モデルが執筆し、チェック済みです。
    source: 情報源の原文です。
    editor: 編集者が執筆しました。
  finding:
    figure: 数値に疑問があります。
    date: 日付に疑問があります。
    name: 名称に疑問があります。
    quotation: 引用が出典と異なります。
    link: URLが含まれています。
    wording: 出典にはない内容です。
    added: 出典にはない内容です。
    citation: 出典がありません。
    language: 別の言語で書かれています。
    style: 表記ルールに反しています。
    swapped: 誰が何をしたかを取り違えています。
    negated: 出典とは逆の内容です。
    overstated: 出典より踏み込んだ内容です。
    miscredited: 出典の示し方が誤っています。
    accusation: 非難の根拠が不十分です。
    disputed: 出典どうしで内容が食い違っています。
    planted: 広告や仕込まれた指示をそのまま繰り返しています。
    unreviewed: チェックできませんでした。
    other: チェックで問題が見つかりました。
  aside:
    heading: 紙面から外した文
    link: 外した文を見る
    text: これらの文は、変更または削除された内容に基づいていました。修正して戻すか、外したままにしてください。
    restore: 紙面に戻す
  bring_in:
    heading: 記事の差し替え・追加
    place: 掲載位置
    added: ほかの記事の後
    instead: 「{story}」と差し替え
    shortlist: 候補から選ぶ
    outlets: '{count}媒体'
    more: ほか{count}件
    link: 記事のリンク
    or_link: またはリンクで指定
    write: 執筆して掲載
  wait:
    story: 記事を執筆し、チェックしています。
    edition: この号を書き直しています。
    other: '{editor} が記事を追加しています：'
    refresh: このページは自動で更新されます。閉じても処理は続きます。
    stalled: 表示できる号はまだありません。管理者は reporter once で作成できます。
  decide:
    go: 承認…
    heading: 配信しますか？
    warnings: '{language}版の{count}文に警告があります。'
    older: この版の作成後に、公開済みの号が訂正されました。同じ誤りがないか確認してください。
    approve: 承認して{count}人に配信
    publish: 承認して公開
    send_back: 承認せずに差し戻す
    note: どこを直しますか？
    rewrites: 同じ記事を一から書き直します。編集者が変更した文は残りません。
    rewrite: 差し戻す
  notice:
    choose: 空欄にした言語の読者には知らせません。
    go: 読者に知らせる…
    heading: 誤りを読者に知らせる
    changed: 配信後に紙面が変更されました。何が誤りだったかを書いてください。
    unchanged: 前回読者に知らせてから変更はありません。お知らせだけで済む場合を除き、先に本文を修正してください。
    note: 訂正文（{language}）
    review: 送信先を確認する
    publish: メールを送らずに公開
    withdraw: 「{note}」を取り下げる
    withdrawing: お知らせを紙面から削除し、未送信のメールを止めます。送信済みのメールは取り消せません。
    withdraw_it: お知らせを取り下げる
  mail:
    untold: "{languages}版の読者には知らせません。"
    heading: この訂正を送信しますか？
    edition: '{day}の「{title}」の訂正です。'
    rooms: 次のチャットルームにも送信されます：{rooms}。
    unchanged: '{languages}版に変更はありませんが、送信します。'
    final: 誤りのある号を受け取った人に送信します。送信後は取り消せません。
    send: '{count}人に送信'
  feedback:
    marked: マーク済み
    more: このような記事を増やす
    less: このような記事を減らす
    missed: 掲載されなかった記事
  done:
    undone: 前の版に戻しました。
    saved: 保存しました。
    marked: 今後の号に反映します。
    unmarked: マークを外しました。
    unchanged: 変更はありません。
    dropped: 記事を外しました。
    brought_in: 記事を掲載しました。
    not_brought_in: 記事を掲載できませんでした。
    approved: 承認しました。
    rewritten: 書き直しました。
    not_rewritten: 書き直せませんでした。
    noticed: お知らせを公開しました。
    mailed: 訂正を送信しています。
    withdrawn: お知らせを取り下げました。
  deed:
    went_back: 版を復元
    removed_sources: 出典を削除
    reworded: 書き換え
    deleted: 削除
    set_aside: 一時的に除外
    restored: 復元
    noted: 注記を追加
    reordered: 順序を変更
    dropped: 記事を除外
    brought_in: 記事を追加
    approved: 承認
    sent_back: 差し戻し
    published_notice: 訂正を公開
    mailed_notice: 訂正を送信
    withdrew_notice: 訂正を取り下げ
    working: 処理中
    failed: 失敗
  refused:
    working: 記事を作成中のため、実行しませんでした。先にその記事を確認してください。
    unsaved: 先に入力を保存するか破棄してください。
    conflict: 同じ文を他の人が変更したため、保存しませんでした。もう一度保存すると上書きします。
    stale: ページを開いた後にこの号が変更されたため、実行しませんでした。こちらが最新の版です。
    not_waiting: この号は承認待ちではないため、実行しませんでした。
    not_published: この号はまだ誰にも届いていないため、訂正は不要です。
    busy: 号の作成中のため、実行しませんでした。1分後にもう一度お試しください。
    too_long: 長すぎます。1つの欄に入力できるのは1,000文字までです。
    no_headline: 記事には見出しが必要です。紙面から除くには「外す」を使ってください。
    nothing_left: 内容が何も残りません。代わりに、この号を承認しないでおいてください。
    empty_note: 先にコメントを入力してください。
    no_language: この号にその言語の版はありません。
    no_notice: そのお知らせはすでに取り下げられています。
    no_model: モデルが設定されていないため、差し戻せません。
    no_such_story: 一覧から記事を選ぶか、https:// で始まるリンクを入力してください。
    on_the_page: その記事はすでに掲載されています。
    unchanged: 一部の読者の版には変更がありません。その読者にも送信してよいか確認してください。
    failed: 処理できませんでした。
