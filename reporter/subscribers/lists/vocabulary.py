"""What lists call their columns and statuses, spelled as `plain` leaves them."""

import unicodedata
from typing import Literal

from reporter.store.subscribers import Receives, State

Role = (
    Literal["email", "briefing", "language", "paused", "receives"]
    | Literal["status", "subscribed", "unsubscribed", "bounced"]
)


def plain(text: str) -> str:
    """Letters and digits alone, so that `E-mail Address:` and `email_address` are one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


_COLUMNS: dict[Role, str] = {
    "email": """email emails emailaddress emailaddresses mail mailaddress subscriberemail
        primaryemail email1value 邮箱 邮箱地址 电子邮箱 电子邮件 电子邮件地址 邮件 邮件地址 电邮
        郵箱 電子郵件 電子郵箱 電郵 电子信箱 電子信箱""",
    "briefing": "briefing 简报",
    "language": "language lang locale preferredlanguage mclanguage 语言 语种 語言",
    "paused": "paused 暂停",
    "receives": "receives frequency emailfrequency 频率 頻率 接收频率",
    "status": """status state emailstatus subscriptionstatus subscriberstatus memberstatus
        emailmarketing emailmarketingstatus emailsubscriptionstatus 状态 订阅状态 狀態 訂閱狀態""",
    # Yes or no. Substack's active_subscription is not one of these: it means "pays".
    "subscribed": """subscribed issubscribed subscribedtoemails active isactive enabled optin
        optedin acceptsmarketing acceptsemailmarketing 订阅 是否订阅 已订阅""",
    # Yes, or the time at which it happened.
    "unsubscribed": """unsubscribed unsubscribe isunsubscribed unsubscribedat unsubscribedon
        unsubscribeddate unsubscribedate unsubtime optout optedout emailoptout donotemail
        emaildisabled 退订 已退订 是否退订 退订时间 退订日期 取消订阅""",
    "bounced": "bounced bouncedat cleantime 退信",
}
_STATES: dict[State, str] = {
    "active": """active subscribed enabled confirmed optedin
        订阅 已订阅 订阅中 正常 有效 启用 已启用 活跃 已确认 訂閱 已訂閱""",
    "pending": "pending unconfirmed 待确认 未确认 待確認",
    "unsubscribed": """unsubscribed unsubscribe unsub nonsubscribed notsubscribed transactional
        archived disabled blocklisted blacklisted blocked suppressed inactive cancelled canceled
        complained optout optedout removed deleted
        退订 已退订 取消订阅 已取消订阅 已取消 未订阅 停用 已停用 禁用 已禁用 黑名单
        退訂 已退訂 取消訂閱""",
    "bounced": "bounced bounce hardbounce hardbounced cleaned invalid 退信 无效 無效",
}
_RECEIVES: dict[Receives, str] = {
    "daily": "daily 每日 每天 日报 日報",
    "weekly": "weekly 每周 每週 周报 週報",
    "both": "both all dailyweekly dailyandweekly 两者 全部 日报和周报",
}
_ANSWERS = {
    True: "true yes y t 1 x 是 真",
    False: "false no n f 0 null none na 否 假 无",
}
_LANGUAGES = {
    "en": "english 英文 英语 英語",
    "zh": """chinese simplifiedchinese chinesesimplified traditionalchinese chinesetraditional
        mandarin cn 中文 汉语 简体中文 简体 繁體中文 繁体中文""",
}

COLUMNS = {name: role for role, names in _COLUMNS.items() for name in names.split()}
STATES = {word: state for state, words in _STATES.items() for word in words.split()}
RECEIVES = {word: choice for choice, words in _RECEIVES.items() for word in words.split()}
ANSWERS = {word: answer for answer, words in _ANSWERS.items() for word in words.split()}
LANGUAGES = {word: code for code, words in _LANGUAGES.items() for word in words.split()}
