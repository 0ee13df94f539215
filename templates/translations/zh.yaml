# What is left out here is taken from en.yaml.

report:
  top_stories: 今日要闻
  in_brief: 简讯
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

  dive:
    label: 深度解读
    subject: "深度解读：{subject}"
    market: 市场
    competitors: 竞争对手
    users: 用户
    untold: 已收录的新闻未涉及这一方面。
    sources: 来源

  links: {web: 网页版, preferences: 订阅设置, unsubscribe: 退订}
  footer:
    model: 本期由 AI 模型依据所附来源编写，并经自动核对。
    extraction: 本期自动摘编自各来源，保留原文和原语言，未经 AI 模型改写。
    articles: "已读 {count} 篇全文，其余依据标题和摘要。"
    no_articles: 仅依据标题和摘要，未读全文。
    stand_ins: "模型未能完成{steps}，已改用简易方法。"
    steps: {pick_news: 选稿, pick_projects: 项目筛选, analyse: 趋势分析, write: 撰稿, review: 审稿}
    edited: 本期经编辑修订。
    opinion: "{parts}为编辑观点。"
    parts: {why: 看点, trend: 趋势, action: 建议}
    missing: 未能读取的来源：
    more: "另有 {count} 个"

mail:
  preview_subject: "【预览】{subject}"
  preview_banner: 本期尚未发出。确认发送请运行 reporter approve --briefing {briefing}；如需修改，请先运行 reporter edit 或 reporter reject。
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
  check_inbox:
    heading: 请查收邮件
    text: "请打开发往 {email} 的邮件，点击其中的链接完成订阅。如几分钟后仍未收到，请查看垃圾邮件。同一邮箱每天最多收到三封确认邮件。"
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
    confirm_first: 已保存。请打开确认邮件中的链接，新的订阅才会生效。
    nothing: 此邮箱目前没有订阅任何简报。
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
  archive:
    heading: 往期内容
    subscribe: 邮件订阅
    feed: Atom 订阅源
    older: 更早的内容
    empty: 暂无往期内容。
  search:
    heading: 搜索
    label: 查找往期报道
    nothing: 没有找到同时包含这些词的报道。
    more: 以上是最新的结果。增加关键词可以找到更早的报道。
  closed:
    heading: 暂未开放订阅
    text: 如果您已订阅，可通过每封邮件底部的链接修改设置。
  expired:
    heading: 链接已失效
    text: 链接已过期，或复制得不完整。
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
  not_found:
    heading: 找不到页面
    text: 页面不存在，或未公开。
  unavailable:
    heading: 请稍后重试
    text: 服务暂时出现故障，操作未能完成，请几分钟后再试。
