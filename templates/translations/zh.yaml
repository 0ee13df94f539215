# What is left out here is taken from en.yaml.

report:
  top_stories: 今日要闻
  in_brief: 简讯
  watchlist: 关注名单
  watch_more: "另有 {count} 条"
  projects: GitHub 项目
  trends: 趋势
  upcoming: 前瞻
  actions: 建议
  why: 看点：
  note: 编者按：
  on_github: 相关项目：
  update: 进展
  update_lead: 进展：
  correction: 更正：
  changed: 修订：
  changed_notice: 本期内容在发布后有改动。
  correction_subject: "更正：{subject}"
  urgent: "快讯：{subject}"
  sample: 样刊：
  sample_subject: "【样刊】{subject}"
  sample_notice: 本期的公司、媒体和事件均为虚构，链接无法打开。
  shortened: 本期内容超出单封邮件的篇幅，其余部分见纯文本版。

  comma: ，
  stop: 。
  bar: ｜
  date_format: y年M月d日 EEEE
  day_format: M月d日
  cutoff: "截至{zone} {time}"
  minutes: "约 {count} 分钟"
  zones: {Asia/Shanghai: 北京时间, UTC: UTC}
  # Names that keep Chinese and Latin characters together, besides those of the page's outlets.
  unspaced: 36氪 FT中文网 IT之家 B站

  via: "{outlet}转{origin}"
  languages: {en: 英文, zh: 中文, other: 外文}
  links_in: "{language}："
  in_language: "{language}"
  words_of: "摘自{outlet}"
  quoted: "“{text}”"
  own_words: 原文
  mark: "（{mark}）"

  stars: "{stars}星"
  gain: {day: "日增 {gain}", week: "周增 {gain}", days: "{count} 天增 {gain}"}
  release: "发布 {tag}"
  theme:
    name: "{name}："
    count: "本期 {count} 条，平日约 {usual} 条。"
    new: "本期 {count} 条，平日未见。"

  earlier: "此前报道："
  weekly:
    title: "{title} · 一周回顾"
    subject: "一周回顾：{subject}"
    span: "{first}至{last}"
    heading: "本周要闻"
    step_format: "M月d日 EEE"
    step: "{day}："
    standing: "最新进展（{day}）："
    told: "见往期："
    footer: "本文依据本周各期内容（含更正）整理，所标日期为刊出日期。"

  dive:
    label: 深度解读
    subject: "深度解读：{subject}"
    untold: 已收录的新闻未涉及这一方面。
    sources: 来源

  quotes: 查看来源原文
  links: {web: 网页版, story: 本条链接, preferences: 订阅设置, unsubscribe: 退订}
  footer:
    model: 本期由 AI 模型依据所附来源编写，并经自动核对。
    extraction: 本期自动摘编自各来源，保留原文和原语言，未经 AI 模型改写。
    articles: "参阅了 {count} 篇报道的正文，其余依据标题和摘要。"
    no_articles: 仅依据标题和摘要，未读全文。
    stand_ins: "模型未能完成{steps}，已改用简易方法。"
    steps: {pick_news: 选稿, pick_projects: 项目筛选, analyse: 趋势分析, write: 撰稿, review: 审稿}
    edited: 本期经编辑修订。
    opinion: "{parts}为编辑观点。"
    parts: {why: 看点, trend: 趋势, action: 建议}
    missing: 未能读取的来源：
    more: "另有 {count} 个"

mail:
  preview_invitation: "可在此对照来源审阅、修改并批准本期："
  preview_open: 打开编辑页面
  preview_subject: "【预览】{subject}"
  preview_banner: 本期尚未发出。确认发送请运行 reporter approve --briefing {briefing}；如需修改，请先运行 reporter edit 或 reporter reject。
  preview_weekly: "处理每周回顾时，这些命令都要加上 --weekly。"
  test_subject: reporter 测试邮件
  test_text: "收到这封邮件，说明 smtp 设置正确。\n"

pages:
  language: 语言
  list_separator: 、
  home:
    heading: 简报
    email: 邮箱地址
    subscribe: 订阅
    promise: 我们会发送一封确认邮件。邮件不含任何追踪，可随时退订。
    archive: "阅读「{title}」往期内容"
    bad_address: 邮箱地址格式有误，请检查后重试。
    bad_domain: "仅限 {domains} 的邮箱订阅。"
    no_briefing: 请至少选择一份简报。
    latest: 最新一期
    only_in: "仅提供{languages}版。"
    no_weekly: "「{title}」没有每周回顾。"
    each_edition: 您将收到每一期。
    lacks_language: "「{title}」没有您所选语言的版本，将以{language}发送。"
  check_inbox:
    heading: 请查收邮件
    text: "请打开发往 {email} 的邮件，点击其中的链接完成订阅。如几分钟后仍未收到，请查看垃圾邮件。同一邮箱每天最多收到三封确认邮件，超过后请使用最近的一封，或明天再试。"
  letter:
    subject: "请确认订阅：{title}"
    text: "有人申请用此邮箱订阅「{title}」。如果是您本人，请打开下方链接确认。"
    button: 前往确认
    ignore: "链接 {days} 天内有效。如非本人操作，忽略此邮件即可，不会产生任何变更。"
  confirm:
    heading: 确认订阅
    text: "要将「{title}」发送到 {email} 吗？"
    button: 确认订阅
  confirmed:
    heading: 订阅成功
    text: "下一期「{title}」将发送到 {email}。"
    preferences: 修改订阅设置
  preferences:
    heading: 订阅设置
    for: "邮箱：{email}"
    receive: 每期都接收
    pause: 暂停，直到我重新开启
    leave: 退订
    join: 订阅（需通过邮件确认）
    stay_out: 未订阅
    save: 保存
    saved: 设置已保存。
    unchanged: 没有任何更改。
    confirm_first: 请打开确认邮件中的链接，新的订阅才会生效。
    nothing: 此邮箱目前没有订阅任何简报。
    waiting: 等待您通过邮件确认
    send_again: 重新发送确认邮件
    confirm_later: 目前邮件发送有延迟，收到确认邮件后请打开其中的链接，新的订阅才会生效。
    partly_saved: 以下更改已保存：
    changed:
      receives: "{title}将按您的选择发送。"
      language: "「{title}」已更换语言。"
      paused: "「{title}」已暂停。"
      resumed: "「{title}」已恢复。"
      left: "「{title}」已退订。"
    client_limit: 来自您所在网络的订阅请求过多，确认邮件未发送。请一小时后再申请新的订阅。
    address_limit: 同一邮箱每天最多收到三封确认邮件，本次未再发送。请明天再申请新的订阅。
  unsubscribe:
    heading: 要退订吗？
    text: "退订后，{email} 将不再收到「{title}」。"
    button: 退订
    instead: 改为暂停或更换语言
  unsubscribed:
    heading: 已退订
    text: "{email} 不会再收到「{title}」。"
    return: 改变主意了？重新订阅
    ask: 如需恢复订阅，请联系发件人。
    still: "您仍会收到「{title}」。"
  archive:
    heading: 往期内容
    subscribe: 邮件订阅
    feed: Atom 订阅源
    older: 更早的内容
    empty: 暂无往期内容。
    newer: 较新的内容
  search:
    heading: 搜索
    label: 查找往期报道
    nothing: 没有找到同时包含这些词的报道。
    more: 以上是最新的结果。增加关键词可以找到更早的报道。
  edition: {prev: 上一期, next: 下一期}
  go_home: 返回首页
  receives:
    label: "接收内容"
    daily: "每期简报"
    weekly: "只要每周回顾"
    both: "每期简报和每周回顾"
  schedule:
    daily: "每天 {time}（{zone}）发送。"
    weekdays: "周一至周五 {time}（{zone}）发送。"
    weekly: "每逢{days} {time}（{zone}）发送。"
    review: "每周回顾于{days} {time}（{zone}）发送。"
    some_days: "在指定日期的 {time}（{zone}）发送。"
    next: "下一期：{day}。"
    latest: 阅读最新一期
  already:
    heading: 您已订阅
    text: "{email} 已订阅「{title}」，您此后所做的设置保持不变。"
  delayed:
    heading: 邮件发送有延迟
    text: "已收到您的申请，我们会尽快把确认链接发往 {email}，无需重复提交。同一邮箱每天最多收到三封确认邮件。"
  left_since:
    heading: 链接已失效
    text: 此链接发出后，该订阅已被取消。
  cut_link:
    heading: 链接不完整
    text: 链接有缺失或被改动。请从邮件中重新打开，或复制完整的链接。
  closed:
    heading: 暂未开放订阅
    text: 如果您已订阅，可通过每封邮件底部的链接修改设置。
  expired:
    heading: 链接已过期
    text: 确认链接的有效期为三天。
    again: 重新获取链接
  bad_link:
    heading: 链接无效
    text: 链接可能不完整，请从最近一封邮件的底部重新打开。
  not_subscribed:
    heading: 您未订阅
    text: 此链接对应的订阅已被删除。
  too_many:
    heading: 请求过于频繁
    text: 来自您所在网络的订阅请求过多，请一小时后再试。
  no_editing:
    heading: 此链接无法打开编辑页面
    text: 链接已过期、不完整，或您已不在编辑名单中。管理员可运行 reporter edit --link 生成新链接。
  not_found:
    heading: 找不到页面
    text: 页面不存在，或未公开。如果地址是复制来的，请检查是否完整。
  unavailable:
    heading: 请稍后重试
    text: 服务暂时出现故障，操作未能完成，请几分钟后再试。

editor:
  state:
    published: 已发布
    awaiting_approval: 待审核
    held: 已暂缓
    making: 撰写中
    expired: 已过期
    failed: 生成失败
    empty: 没有新消息
  cause:
    nothing_new: 上次运行没有发现新消息。
    outage: 所有来源都没有响应。
    run_failed: 上次运行失败。
    model_failed: 模型出错，已改用来源原文。
    gate_cut: 不少内容未通过核查，已被删去。
    outdated: 本期内容已过时，须经您批准才会发送。
  stand_ins: 模型未能完成全部工作，部分内容改用来源原文。
  revision: "第 {number} 版"
  signed_in: "此链接供 {editor} 使用。任何拿到链接的人都能修改本期内容。"
  send_by: "如无人处理，将于 {time} 自动发出。"
  leaves_at: "已批准，将于 {time} 发出。"
  sent: "已发给 {count} 位读者。"
  pending: "还有 {count} 封待发。"
  rejected: "{count} 封被对方服务器拒收。"
  corrections_sent: "更正邮件：已发 {sent} 封，待发 {pending} 封。"
  readers: "{count} 位读者"
  refresh: 刷新
  live: 在此保存的修改会立即显示在往期页面，并注明有改动。未经您确认，不会发出邮件。
  redo: 本期已经发给读者，这是重新生成的版本。
  see_published: 更正已发布的版本
  see_redo: 查看待审核的新版本
  back: 返回本期
  as_sent: 读者看到的样子
  tap: 点按任意一句，可查看其依据。
  check: 请核对
  no_sources: 没有来源
  stopped: "核查拦下了 {count} 句"
  edit: 修改
  up: 上移
  down: 下移
  swap: 替换
  drop: 撤下
  unsourced: 来源已不支持这些内容，移除链接。
  undo: 撤销
  go_back: 恢复到此版
  unsaved: 尚未保存
  discard: 放弃我的修改
  in_full: 写成完整报道
  drop_it: 在所有语言中撤下
  save: 保存
  save_public: 保存并发布
  clear_to_delete: 清空输入框即可删除该句。
  kept: 您输入的内容保留在下方。
  now_reads: 当前内容：
  history: 操作记录
  role:
    step: 进展
    subject: 邮件主题
    preheader: 预览文字
    summary: 导语
    headline: 标题
    body: 正文
    why: 看点
    brief: 简讯
    project: 项目简介
    upcoming: 前瞻
    trend: 趋势
    action: 建议
    note: 编者按
  by:
    model: 由模型撰写，已核查。
    source: 来源原文。
    editor: 由编辑撰写。
  finding:
    figure: 数字存疑。
    date: 日期存疑。
    name: 名称存疑。
    quotation: 引语与来源不符。
    link: 句中含有网址。
    wording: 来源没有这样说。
    added: 来源没有这样说。
    citation: 缺少来源。
    language: 语言不对。
    style: 不符合行文规范。
    swapped: 主体与事件对应有误。
    negated: 与来源的说法相反。
    overstated: 说法超出了来源。
    miscredited: 出处有误。
    accusation: 指控缺乏依据。
    disputed: 各来源说法不一。
    planted: 照搬了广告或植入的指令。
    unreviewed: 未能完成审校。
    other: 未通过核查。
  aside:
    heading: 已从版面移除
    link: 查看被移除的内容
    text: 以下内容所依据的新闻已被修改或撤下。您可以改好后放回，也可以不再使用。
    restore: 放回版面
  bring_in:
    heading: 替换或添加新闻
    place: 位置
    added: 排在其他新闻之后
    instead: "替换：{story}"
    shortlist: 从候选新闻中选择
    outlets: "{count} 家媒体"
    more: "另外 {count} 条"
    link: 新闻链接
    or_link: 或填写新闻链接
    write: 撰写并加入
  wait:
    story: 正在撰写并核查这条新闻。
    edition: 正在重写本期内容。
    other: "{editor} 正在加入一条新闻："
    refresh: 本页会自动刷新。关闭页面不影响处理。
    stalled: 暂时没有可显示的内容。管理员可运行 reporter once 生成。
  decide:
    go: 去批准…
    heading: 可以发出了吗？
    warnings: "{language}版有 {count} 句需要核对。"
    older: 此版本生成之后，已发布的版本做过更正。请确认此版本没有同样的错误。
    approve: "批准并发给 {count} 位读者"
    publish: 批准并发布
    send_back: 退回重写
    note: 需要怎样修改？
    rewrites: 新闻不变，文字全部重写。编辑改过的句子不会保留。
    rewrite: 确认退回
  notice:
    choose: 某种语言留空，则不告知该语言的读者。
    go: 告知读者…
    heading: 向读者说明错误
    changed: 读者收到之后，内容有过改动。请说明错在哪里。
    unchanged: 自上次告知读者以来，内容没有改动。如果不只是发布说明，请先修改正文。
    note: "更正说明（{language}）"
    review: 查看将发给哪些读者
    publish: 只发布，不发邮件
    withdraw: "撤回“{note}”"
    withdrawing: 说明将从页面移除，尚未发出的邮件不再发送。已发出的邮件无法收回。
    withdraw_it: 撤回说明
  mail:
    untold: "不会告知{languages}版的读者。"
    heading: 要发出这则更正吗？
    edition: "更正对象：{day}的「{title}」。"
    rooms: "同时发往这些群聊：{rooms}。"
    unchanged: "{languages}版没有任何改动，仍然发送。"
    final: 只发给收到过错误内容的读者。邮件发出后无法收回。
    send: "发给 {count} 位读者"
  feedback:
    marked: 已标记
    more: 多选这类
    less: 少选这类
    missed: 未入选的新闻
  done:
    undone: 已恢复到之前的版本。
    saved: 已保存。
    marked: 已记下，今后各期会参考。
    unmarked: 已取消标记。
    unchanged: 没有改动。
    dropped: 已撤下。
    brought_in: 新闻已加入。
    not_brought_in: 未能加入这条新闻。
    approved: 已批准。
    rewritten: 已重写。
    not_rewritten: 未能重写。
    noticed: 说明已发布。
    mailed: 更正邮件正在发出。
    withdrawn: 说明已撤回。
  deed:
    went_back: 恢复到版本
    removed_sources: 移除来源
    reworded: 改写
    deleted: 删除
    set_aside: 连带移除
    restored: 放回
    noted: 添加编者按
    reordered: 调整顺序
    dropped: 撤下
    brought_in: 加入
    approved: 批准
    sent_back: 退回
    published_notice: 发布更正
    mailed_notice: 发出更正邮件
    withdrew_notice: 撤回更正
    working: 进行中
    failed: 失败
  refused:
    working: 操作未执行：有一条新闻仍在撰写，请读过之后再决定。
    unsaved: 请先保存或放弃您的修改。
    conflict: 未保存：别人改了同一句。再次保存将覆盖对方的修改。
    stale: 操作未执行：您打开页面之后，本期内容有了改动。现在显示的是最新版本。
    not_waiting: 操作未执行：本期已不在待审核状态。
    not_published: 本期尚未发出，无需更正。
    busy: 操作未执行：系统正在生成内容，请稍后再试。
    too_long: 内容过长，每个输入框最多 1000 字。
    no_headline: 新闻必须有标题。如需删除整条新闻，请使用“撤下”。
    nothing_left: 这样本期就没有内容了。如不想发出，不批准即可。
    empty_note: 请先填写说明。
    no_language: 本期没有该语言的版本。
    no_notice: 该说明已不存在。
    no_model: 未配置模型，无法退回重写。
    no_such_story: 请从列表中选择一条新闻，或填写以 https:// 开头的链接。
    on_the_page: 这条新闻已在版面上。
    unchanged: 部分读者收到的内容没有改动，请确认是否仍要发送。
    failed: 操作未能完成。
