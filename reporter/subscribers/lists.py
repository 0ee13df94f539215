"""The subscriber list as a file. A row in doubt is reported, and subscribes nobody."""

import csv
import io
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import TextIO

from reporter.errors import UsageError
from reporter.settings import Settings
from reporter.settings.fields import language_code, normalised
from reporter.store.subscribers import Receives, State, Subscriber

LARGEST = 100_000_000
_LONGEST_ADDRESS = 1000
_TALLEST_ROW = 100
_MOST_STATES = 8
_LISTMONK = (
    "A listmonk export does not say who left a single list. First export the list's unsubscribed "
    "members, and import that file with --unsubscribed."
)

# What a column means, by the first pattern that fits the letters and digits of its header.
_HEADERS = {
    "email": "(subscriber|primary)?(e?mails?|e?mailaddress(es)?)|subscriber|email1value"
    "|(电子|電子)?(邮箱|邮件|郵箱|郵件|信箱|电邮|電郵)(地址)?",
    "briefing": "briefing|简报",
    "language": "(preferred|mc)?language|lang|locale|语言|语种|語言",
    "paused": "paused|暂停",
    "receives": "receives|(email)?frequency|(接收)?频率|頻率",
    "place": "city|country|zip(code)?|post(al)?code",
    "other": ".*(reason|campaign|url|link|token|sms|marital|payment|billing).*"
    "|activesubscription|complimentaryplan",
    # These three hold yes or no, or the time at which it happened.
    "subscribed": "(is)?(subscribed|active)|subscribedtoemails|enabled|opt(ed)?in"
    "|accepts(email)?marketing|(是否|已)?订阅",
    "unsubscribed": ".*(unsub|opt(ed)?out|donot(e?mail|contact)|disabled|complain|suppress"
    "|bl[oa]cklist|退订|退訂|取消订阅).*",
    "bounced": "(is|hard)?bounced(at|on)?|cleantime|退信",
    "status": ".*(statu[st]|estado|consent|状态|狀態)|(subscri|email|member).*state|subscribertype"
    "|emailmarketing|(is)?(confirmed|verified)",
    "state": "state",
    "perhaps email": ".*(email|邮箱|郵箱).*",
    # What is known to say nothing of who gets mail. Any other column may.
    "remark": ".*(name|nom|nombre|note|notiz|comment|remark|company|organi[sz]ation|department|team"
    "|title|role|phone|address|location|region|timezone|source|referr|utm|label|birth|gender"
    "|rating|open|click|creat|updat|join|signup|signedup|added|since|plan|tier|stripe"
    "|名|备注|備註|公司|单位|部门|职位|电话|手机|来源|标签|注册|加入).*|(.*customer|uu|[el]e?u?)?id"
    "|(optin|confirm)(time|ip)|lastchanged|(lat|long)itude|(gmt|dst)off|cc|ip|sent|first|last|no"
    "|attributes|metadata|manager|tags?|expiry|序号|编号",
}
# In order of caution: where cells or rows disagree, the later state wins.
_STATE_WORDS: dict[State, str] = {
    "active": """active subscribed enabled confirmed optedin yes true regular premium gifted cold
        订阅 已订阅 订阅中 正常 有效 启用 已启用 活跃 已确认 訂閱 已訂閱""",
    "pending": "pending unconfirmed unactivated 待确认 未确认 待確認",
    "bounced": """bounced bounce hardbounce hardbounced cleaned invalid undeliverable
        退信 无效 無效""",
    "unsubscribed": """unsubscribed unsubscribe unsub nonsubscribed notsubscribed transactional
        archived disabled blocklisted blacklisted blocked suppressed inactive cancelled canceled
        complained junk optout optedout removed deleted 退订 已退订 取消订阅 已取消订阅 已取消
        未订阅 停用 已停用 禁用 已禁用 黑名单 退訂 已退訂 取消訂閱""",
}
_RECEIVES_WORDS: dict[Receives, str] = {
    "daily": "daily 每日 每天 日报 日報",
    "weekly": "weekly 每周 每週 周报 週報",
    "both": "both all dailyweekly dailyandweekly 两者 全部 日报和周报",
}
_STATES = {word: state for state, words in _STATE_WORDS.items() for word in words.split()}
_RECEIVES = {word: choice for choice, words in _RECEIVES_WORDS.items() for word in words.split()}
_DATE = re.compile(r".*(\d{4}|\d[-/.]\w+[-/.]\d).*")
_YES = re.compile(rf"true|yes|[ytx是真✓✔√☑✅]|1(\.0+)?|{_DATE.pattern}")
_NO = re.compile(r"false|no|null|none|n/?a|[nf否假无]|0(\.0+)?|0000-00-00.*")
# Mailchimp writes a file for each status, and not all of them say so inside.
_MAILCHIMP_FILE = re.compile(r"(unsubscribed|nonsubscribed|cleaned)_\w*export", re.IGNORECASE)
# What a Chinese keyboard types for ASCII, and the invisible marks that copying picks up.
_AS_MEANT = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | {ord("。"): ord("."), ord("、"): ord(",")}
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\ufe0f"))
)

Cells = list[tuple[str, str, str]]
"""What a row says of one person: each cell's meaning, header and text."""


@dataclass
class Reading:
    people: dict[tuple[str, str], Subscriber] = field(default_factory=dict)
    """By folded address and briefing."""
    repeats: int = 0
    bad_rows: list[tuple[int, str]] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    """In order, each once."""
    doubts: list[str] = field(default_factory=list)
    """Why some of the active may have left. The operator must answer before any is imported."""


def read_list(
    path: Path,
    settings: Settings,
    *,
    briefing: str | None = None,
    encoding: str = "utf-8",
    unsubscribed: bool = False,
) -> Reading:
    """`briefing` takes precedence over a column of that name."""
    named = _MAILCHIMP_FILE.match(path.name)
    state = "unsubscribed" if unsubscribed else _STATES[named[1].lower()] if named else "active"
    lines, reading = _lines(path, encoding), Reading()
    start, delimiter, header = _header(lines)
    if briefing or "briefing" not in map(_meaning, header):
        briefing = settings.briefing_named(briefing)
    if state == "active" and {"uuid", "attributes"} <= set(map(_plain, header)):
        reading.doubts.append(_LISTMONK)
    columns: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    above = (number for number, line in enumerate(lines[:start], 1) if "@" in line)
    reading.bad_rows += [(number, "This is above the header.") for number in above]
    rows = _table(lines, start, delimiter) if header[1:] else _loose(lines, start + len(header))
    for number, cells in rows:
        try:
            if isinstance(cells, str):
                raise UsageError(cells)
            person = _person([*cells, ("status", "", state)], settings, briefing, reading)
            _add(reading, person)
            for role, name, text in cells if person.state == "active" else ():
                if role in ("", "perhaps email", "remark"):
                    columns[role, name].add(text[:40])
        except UsageError as error:
            reading.bad_rows.append((number, str(error)))
    reading.doubts += [
        f"The column {name!r} holds {', '.join(map(repr, sorted(found)[:_MOST_STATES]))}. If it "
        "says who gets mail, head it `status` and write active or unsubscribed in it."
        for (role, name), values in columns.items()
        if (found := _like_states(role, values))
    ]
    return reading


def address_in(text: str) -> str:
    """Takes `Name <address>` and `mailto:` too."""
    if len(text) > _LONGEST_ADDRESS:
        raise UsageError(f"{text[:40]!r}... is too long for an address.")
    bare = text.translate(_AS_MEANT).strip()
    named = re.fullmatch(r"[^<>]*<([^<>]*)>[^<>@]*", bare)
    bare = named[1] if named else re.sub(r"\([^()@]*\)$", "", bare)
    bare = bare.strip().rstrip(",;.'\"”’").lstrip('"“‘')
    # A spreadsheet, like our export, marks a cell as text with one leading apostrophe.
    bare = re.sub(r"(?i)^(mailto:|')", "", bare)
    try:
        return normalised(bare)
    except ValueError as error:
        raise UsageError(f"{text.strip()!r} is not an address. {error}") from None


def write_csv(people: Iterable[Subscriber], file: TextIO) -> None:
    """An import reads this back as it was."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(Subscriber._fields)
    for email, briefing, language, state, paused, receives in people:
        # An address may start with = or +, which a spreadsheet would run as a formula.
        text = email if email[0].isalnum() else f"'{email}"
        writer.writerow([text, briefing, language, state, "yes" if paused else "no", receives])


def write_json(people: Iterable[Subscriber], file: TextIO) -> None:
    file.write("[")
    for number, person in enumerate(people):
        file.write(f"{',' if number else ''}\n{json.dumps(person._asdict())}")
    file.write("\n]\n")


def _like_states(role: str, values: set[str]) -> set[str]:
    """A status sorts people into a few groups, or is a date that only some of them have."""
    if role != "remark":
        groups = {"a date" if _DATE.fullmatch(one) else one for one in values if "@" not in one}
        if len(groups) <= _MOST_STATES and groups != {"a date"} and any(map(_plain, groups)):
            return values
    return {one for one in values if _has_left(one) or one.lower() in ("no", "false")}


def _has_left(text: str) -> bool:
    return _STATES.get(_plain(text[:40]), "active") != "active"


def _lines(path: Path, encoding: str) -> list[str]:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise UsageError(f"{path} is over {LARGEST // 10**6} MB. Import it in parts.")
        if "\0" in (text := content.decode(encoding)):
            raise UnicodeError
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    except LookupError:
        raise UsageError(f"--encoding: {encoding!r} is unknown. Try gb18030 or cp1252.") from None
    except UnicodeError:
        raise UsageError(
            f"{path} is not {encoding.upper()} text. Name its encoding with --encoding, such as "
            "gb18030, cp1252 or utf-16. Unpack a zip file first, and save a workbook as CSV."
        ) from None
    return io.StringIO(text.removeprefix("\ufeff").replace("＠", "@"), newline=None).readlines()


def _plain(text: str) -> str:
    """Letters and digits alone, so that `E-mail Address:` and `email_address` are one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def _meaning(header: str) -> str:
    name = _plain(re.sub(r"[(（][^()（）]*[)）]", "", header[:100]))
    return next((role for role, names in _HEADERS.items() if re.fullmatch(names, name)), "")


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its place, delimiter and cells. A title may name a column too, so the best line wins."""
    best: tuple[tuple[int, ...], str, list[str]] = (0, 0, 0), ",", []
    below_an_address = False
    for index, line in enumerate(lines[:100]):
        if "@" in line and best[2]:
            break
        if best[2] and "\n" in "".join(best[2]) and line.count('"') % 2:
            continue  # The second line of a header's cell.
        below_an_address |= "@" in line
        for delimiter in () if "@" in line else ",;\t|，；":
            cells = next(_rows(lines, index, delimiter))[1] or []
            roles = [role for role in map(_meaning, cells) if role not in ("", "remark")]
            if "email" in roles or (roles and any(cells[1:]) and not below_an_address):
                best = max(best, ((len(roles), len(cells), index), delimiter, cells))
    return best[0][2], best[1], best[2]


def _rows(lines: Sequence[str], done: int, mark: str) -> Iterator[tuple[int, list[str] | None]]:
    """A stray quotation mark spoils its own line, and not those that follow."""
    while done < len(lines):
        line, height = lines[done], 1
        reach = lines[done : done + _TALLEST_ROW] if '"' in line else [line]
        reader = csv.reader(reach, delimiter=mark, strict=True, skipinitialspace=True)
        try:
            cells: list[str] | None = next(reader)
            height = reader.line_num
        except csv.Error:
            spoilt = line.count('"') % 2 or len(line) > csv.field_size_limit()
            cells = None if spoilt else next(csv.reader([line], delimiter=mark))
        yield done + 1, cells and [cell.strip() for cell in cells]
        done += height


def _table(lines: Sequence[str], start: int, mark: str) -> Iterator[tuple[int, Cells | str]]:
    """Each row's number, with its cells or what is wrong with it."""
    header: list[str] = []
    for number, cells in _rows(lines, start, mark):
        if cells is None:
            yield number, "A quotation mark is not closed, or a cell is too long."
        elif not header or _is_later_header(cells, header):
            header, roles = cells, _roles(cells, _rows(lines, number, mark))
        elif any(cells[len(header) :]) and set(roles) - {"", "email", "remark"}:
            yield number, "There are more cells than columns. Quote a cell that holds a delimiter."
        elif any(map(_plain, cells)):
            row = list(zip(roles, header, cells + [""] * len(header), strict=False))
            found = [] if "email" in roles else [("email", "", c) for c in cells if "@" in c]
            several = "There are several addresses. Head the right column `email`."
            yield number, several if found[1:] else row + found


def _is_later_header(cells: list[str], header: list[str]) -> bool:
    """Files are pasted together."""
    return (
        "@" not in "".join(cells) and len({*map(_plain, cells)} & {*map(_plain, header)} - {""}) > 1
    )


def _roles(header: list[str], rows: Iterable[tuple[int, list[str] | None]]) -> list[str]:
    roles = list(map(_meaning, header))
    if "email" not in roles and roles.count("perhaps email") == 1:
        roles[roles.index("perhaps email")] = "email"
    if "state" in roles:
        index = roles.index("state")
        own = takewhile(lambda row: not _is_later_header(row, header), (c or [] for _, c in rows))
        values = {text for cells in own for text in cells[index : index + 1] if text}
        # Beside a city or as a short code, "State" is part of a postal address.
        is_postal = "place" in roles or all(re.fullmatch("[A-Z]{2,3}", text) for text in values)
        if not is_postal or any(map(_has_left, values)):
            roles[index] = "status"
        elif any(_plain(text) in _STATES or (text.islower() and text[2:]) for text in values):
            roles[index] = ""
    return roles


def _loose(lines: Sequence[str], start: int) -> Iterator[tuple[int, Cells | str]]:
    """With no columns: one address among other words, or several as a mail program lists them."""
    heading, started = "", False
    for number, line in enumerate(lines[start:], start + 1):
        line = line.translate(_AS_MEANT).strip()
        cells = [c.strip() for c in re.findall(r'(?:"[^"@]*"|[^,;|\t])+', line) if c.strip()]
        found = [part for cell in cells if "@" in cell for part in _apart(cell)]
        words = [_plain(cell) for cell in cells if "@" not in cell]
        if not found and _plain(line) in _STATES:
            heading = line
        elif line.startswith("#") or not _plain(line) or not (started or found):
            continue
        elif found[1:] and words and not all("<" in cell for cell in found):
            yield number, "There are several addresses. Add a header that names one column `email`."
        else:
            started = True
            languages = [("language", "", w) for w in words if language_code(w) in ("en", "zh")]
            for cell in found or [line[:80]]:
                said = [heading, *words, re.split(r"[>(]", cell)[-1]]
                states = [("status", "", word) for word in said if _plain(word) in _STATES]
                yield number, [("email", "", cell), *states, *languages]


def _apart(cell: str) -> list[str]:
    words = cell.split()
    return words if "<" not in cell and all("@" in word for word in words) else [cell]


def _person(cells: Cells, settings: Settings, briefing: str | None, reading: Reading) -> Subscriber:
    # Where two columns have one meaning, the first that is filled in counts.
    given = {role: text for role, _, text in reversed(cells) if text}
    if "email" not in given:
        raise UsageError("There is no address.")
    email = address_in(given["email"])
    briefing = briefing or settings.briefing_named(given.get("briefing"))
    state = _most_cautious(_state(*cell) for cell in cells)
    paused = "paused" in given and _is_yes("paused", given["paused"])
    language, receives = language_code(given.get("language", "")), given.get("receives", "")
    if language and language not in settings.briefings[briefing].languages:
        note = f"{briefing} is not written in {language[:40]!r}; those readers get its default."
        reading.notes[note], language = None, ""
    if receives and _plain(receives) not in _RECEIVES:
        note = f"{receives[:40]!r} is not daily, weekly or both; those readers get the daily."
        reading.notes[note] = None
    wanted = _RECEIVES.get(_plain(receives))
    return Subscriber(email, briefing, language or None, state, paused, wanted)


def _add(reading: Reading, person: Subscriber) -> None:
    key = person.email.lower(), person.briefing
    if earlier := reading.people.get(key):
        reading.repeats += 1
        person = earlier._replace(
            state=_most_cautious([earlier.state, person.state]),
            language=earlier.language or person.language,
            paused=earlier.paused or person.paused,
            receives=earlier.receives or person.receives,
        )
    reading.people[key] = person


def _state(role: str, header: str, text: str) -> State:
    if role not in ("status", "subscribed", "unsubscribed", "bounced"):
        return "active"
    word = _plain(text)
    if word in _STATES and (role == "status" or word not in ("yes", "true")):
        return _STATES[word]
    if role == "subscribed":
        return "active" if _is_yes(header, text) else "unsubscribed"
    if role == "status" and word:
        advice = f"Write active or unsubscribed, or delete the column {header!r}."
        raise UsageError(f"The status {text[:40]!r} is unknown. {advice}")
    if role != "status" and text.strip("-–—") and _is_yes(header, text):
        return "bounced" if role == "bounced" else "unsubscribed"
    return "active"


def _is_yes(header: str, text: str) -> bool:
    word = text[:40].translate(_AS_MEANT).lower()
    if not (_NO.fullmatch(word) or _YES.fullmatch(word)):
        raise UsageError(f"{text[:40]!r} under {header!r} is neither yes, no nor a date.")
    return not _NO.fullmatch(word)


def _most_cautious(states: Iterable[State]) -> State:
    return max(states, key=list(_STATE_WORDS).index)
