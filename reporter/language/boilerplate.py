"""What publishers put around the news. Every repeat is bounded, to keep matching linear."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.MULTILINE)


# Cut out wherever they stand.
INSERTS = _any(
    r"(?:Article|Comments) URL: ?\S{0,2000}",
    r"(?<!\S)(?:Points|# Comments): \d{1,6}",
    r"The (?:post|article) .{1,300}? (?:first appeared|appeared first) (?:on|at) .{0,300}",
    r"\b(?:Read (?:the )?(?:[Ff]ull (?:[Ss]tory|[Aa]rticle)|[Mm]ore|rest of)|Continue [Rr]eading)"
    r"\b.{0,120}$",
    r"\[!--begin:.{0,200}?\[!--end:\w{1,30}--\]",
    r"^arXiv:\S{1,30} Announce Type: \S{1,20}\s{1,3}(?:Abstract: )?",
    r" ?\(https?://[^\s)]{1,300}\)",
    r"\[\d{1,3}\]",
    # The numbers of a list, which the splitter takes for the ends of sentences.
    r"(?<=[：；。]) ?\d{1,2}[.．、] ?(?!\d)",
    r"(?:点击)?(?:查看|阅读)(?:原文|全文)[>»]{0,2} ?$",
    r"[（(](?:总台|本报|[^\s（()）]{0,8})(?:记者|编辑)[ ：:/][^（()）]{1,30}[）)]",
)

# Cut from the start of a sentence, which stands without them.
OPENERS = _any(
    # An outlet's "we have learnt", but not one that says from whom or when.
    r"^[^\s，。从据日]{2,8}获悉[，,：:] ?",
    r"^[\w ]{0,12}?(?:\d{1,2} ?月 ?\d{1,2} ?日 ?(?:消息|[电讯])|网消息|[网报社]讯)"
    r"(?: ?[（(][^）)]{1,30}[）)][，：: ]?|[，,：: ]{1,2})",
    r"^(?:(?:作者|编译|整理|编辑|撰文|译者|策划|审校|来源|出品|文|图)"
    r" ?[|｜丨/] ?\S{1,20}(?: |$)){1,6}",
    r"^【[^】]{1,20}】 ?",
    r"^(?:An anonymous reader|(?:Long-?time )?Slashdot reader \S{1,30}|\S{1,30}) "
    r"(?:writes|(?:shares|shared|quotes) (?:a|an|this) [^:]{1,70}): ?",
    r"^(?:[A-Z][A-Z /.]{2,40}(?:, \w{3,9}\.? \d{1,2})? )?"
    r"\((?:Reuters|AP|AFP|Bloomberg)\) ?[-–—]{1,2} ?",
    r"^(?i:exclusive|breaking|updated?|tl;dr|summary|abstract)(?::| [-–—]) ",
    r"^[-*•] ",
    r"^(?:Listen on (?:Apple Podcasts|Spotify) ){1,3}|^.{0,100}\bCopy link (?=[A-Z])",
)

# A sentence with one of these is about the page, the publisher or an advertiser.
NOT_NEWS = _any(
    # Appeals to the reader
    r"^(?:Please )?(?i:sign up|subscribe|check out|feel free|stay tuned|share this|listen to th)",
    r"\b(?:[Ff]ollow|[Jj]oin) us\b",
    r"(?i:\b(?:our newsletter|click here|check out our|register (?:now|today|here)))",
    r"扫码(?:添加|加入|关注|报名|获取)|点击(?:链接|下方|这里)|欢迎(?:关注|报名|留言|投稿)",
    r"关注.{0,12}公众号|立即报名|邀[你您]",
    # Events and programmes
    r"^(?:(?:Hello|Hi),? (?:and )?w|W)elcome (?:back )?to ",
    r"^Register by |(?i:\b(?:get|book) your tickets?)|\d\+ (?:founders|attendees|speakers)\b",
    r"^Your next \w{1,20}(?: \w{1,20})?\.$|^Find (?:it|us) at |^[A-Z]\w{1,20} event [A-Z]",
    r"\b(?:[Ii]n|[Oo]n) (?:this|today['’]s|this week['’]s) (?:episode|video|podcast|issue)\b",
    r"\b(?:discuss(?:es)?|joins|speaks|talks)\b.{0,150}\bon [“\"][A-Z][\w :]{3,40}\.?[”\"]\.?$",
    r"^[A-Z][\w'’]{1,20}(?: [A-Z]\w{1,20}){1,2} (?:goes inside|has more|has the details)\b",
    # Small print
    r"(?i:\b(?:all rights reserved|(?:we|site) uses? cookies|enable javascript|earn a commission))",
    r"(?i:\b(?:contains affiliate links|this (?:rss )?feed|do not (?:reproduce|republish)))",
    r"\b(?:story|article|post) (?:was )?(?:originally|first) (?:appeared|published)",
    r"未经(?:授权|许可).{0,8}转载|版权所有|免责声明|不构成.{0,4}投资建议|本文(?:来自|首发|转载|系)",
    # Bylines, credits and notes on the reporting
    r"^By [A-Z][\w.'-]{1,20}(?: (?:and |[A-Z])[\w.'-]{1,20}){1,4}(?:\.?$| ?[|·])",
    r"(?i:\b(?:image|photo) credits?:|\bphoto(?:graph)?(?: by|:)|(?:/ ?|via )getty images)",
    r"\b(?:Published|Posted|Updated):? [A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\d min(?:ute)? read\b",
    r"\brequests? for comment|\b(?:declined|refused) to comment\W{0,2}$|\breached for comment",
    r"\b(?:reached out to|contacted|asked) .{1,80} for (?:a |further |additional )?comment",
    r"^(?:\S{1,20} ){1,3}reached out to ",
    r"\b(?:will|['’]ll) update (?:this|the) (?:story|post|article)",
    r"^[^，]{0,20}(?:拒绝|不予|未予)置评。|置评请求|截至发稿.{0,20}(?:回应|回复)",
    r"(?:图片|图像|题图|头图)来源|责任编辑|^(?:原标题|来源|作者|编辑|图源)[：:]",
    # Navigation
    r"^\(?(?:Advertisement|Sponsored|Related|See also|Also read|Source|Posted) ?(?::|$)",
    r"^(?:Breadcrumb|Back to (?:Articles|Blog|News)|Skip to )|(?i:related (?:stories|posts))",
)

# Labels that an outlet hangs on its headlines.
HEADLINE_LABELS = _any(
    r"^(?:Show|Launch|Tell) HN: ?|^[A-Z]{2,5} 20\d\d: (?=[A-Z])",
    r"^(?i:exclusive|breaking(?: news)?|just in|watch|video|updated?): ",
    r"^(?:【[^】]{1,20}】|\[[^\]]{1,20}\]) ?",
    r"^(?:独家|首发|快讯|突发|重磅|刚刚|官宣)[！!，：:|｜丨 ]{1,3}",
    r"^[^|｜丨]{2,8}?(?<![a-z ]{2}) ?[|｜丨] ?(?=.{12})",
    r"(?<=.{10}) ?[|｜丨][^|｜丨]{1,30}$",
    r" (?i:\[(?:pdf|video|updated?)\]|\((?:video|updated?)\))$",
    r" \(YC [A-Z]\d\d\)",
    r"(?<=.{20})(?: [-–—]{1,2}|[.:,;]|—) ?(?:[Aa]nd )?[Hh]ere(?:['’]s| is| are) .{1,60}$",
)
