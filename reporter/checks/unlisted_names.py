"""Finding the names in a text that no list has."""

import re
from collections.abc import Iterator

import regex

from reporter.checks.texts import Text
from reporter.language.capitals import HAN, capital_is_telling, is_common, listed, proper_names
from reporter.language.respelling import looks_like_pinyin
from reporter.language.rules import rules
from reporter.language.words import stop_words

# A sentence's first word has a capital anyway, so only what follows shows it to be a name.
_SUBJECT = re.compile(
    r"(?:^|(?<=[.:;] ))([A-Z][a-z]{2,20})(?=(?P<described>, (?:an?|which|whose) )|['’]s |, the |"
    r" (?:has|is|was|will|to|sa(?:id|ys)|(?:rais|acquir|releas|announc|introduc|su|hir|clos)e[sd]|"
    r"(?:launch|reach|unveil|sign|report|open|add|warn|land|post|expect|confirm|claim)e?[sd]|"
    r"(?:secur|complet|agre|fil|deni|nam)e[sd]|plans|buys|bought|wins|won|cuts|sold|built)\b)"
)
_FIRST_WORD = re.compile(r"([A-Z][a-z]{2,20}) ([A-Z][a-z]+)?")
_ADVERB = re.compile(r"\w+(?:ly|ing|ed|ever|over|more|fore|while|wise|less)")
_NOUN = re.compile(r"\w+(?:s|ion|ment|ity|[ae]nce|ship|ware|age|ure|th|one|body|ive|able|er|or)")
_FIRM = re.compile(r"资本|创投|基金|集团|证券|银行|大学|科技|股份|控股|电子|半导体|研究院")
_BEFORE_A_NAME = ("，", "。", "、", "；", "：", "和", "与", "为", "是", "由", "在", "据", "包括")
_CAPITALISED = regex.compile(r"(?<![\p{L}\d])\p{Ll}?\p{Lu}[\p{Lu}\p{Ll}\d]+")
_KATAKANA = re.compile("[ァ-ヺー]{2,}")
_UNCASED_WORD = regex.compile(r"[\p{Hangul}\p{Arabic}\p{Hebrew}\p{Devanagari}]{2,}")


def unlisted_names(text: Text, guess: bool = True) -> Iterator[str]:
    """`guess` takes weak signs too. It suits a retelling, whose every noun has words to back it."""
    own = rules(text.language)
    if own.get("borrows_from", text.language) == "en":
        yield from _english_names(text.text)
    else:
        nouns_too = own.get("capitalises_nouns") and not guess
        yield from (word for word in _capitalised(text) if not (nouns_too and word.istitle()))
    if text.language == "zh":
        yield from _transliterations(text.text, loose=False)
    if guess:
        guessed = own.pattern("names").findall(text.text)
        yield from (word for word in guessed if not own.pattern("ordinary_nouns").fullmatch(word))


def opening_word(text: Text) -> str:
    """The first word, if it could be a name."""
    first = _CAPITALISED.match(text.text)
    ordinary = rules(text.language).pattern("ordinary_nouns").match(text.text)
    if not first or ordinary or text.language == "en":  # `_english_names` knows better.
        return ""
    return "" if first[0].lower() in stop_words(text.language) else first[0]


def spelled_by_sound(text: Text) -> Iterator[str]:
    """Whatever may be a foreign name, in a script that has no capitals to show it."""
    if text.language == "zh":
        yield from _transliterations(text.text, loose=True)
    yield from _KATAKANA.findall(text.text)
    yield from _UNCASED_WORD.findall(text.text)


def _capitalised(text: Text) -> Iterator[str]:
    ordinary = rules(text.language).pattern("ordinary_nouns")
    nouns = {noun.end() for noun in ordinary.finditer(text.text)}
    end = -2
    for found in _CAPITALISED.finditer(text.text):
        word, follows_another = found[0], text.text[end : found.start()] == " "
        if is_common(word) or word.lower() in stop_words(text.language):
            continue
        telling = not word.istitle() or capital_is_telling(text.text, found.start())
        if follows_another or (telling and found.end() not in nouns):
            yield word
        end = found.end() if telling else end


def _transliterations(text: str, loose: bool) -> Iterator[str]:
    """Chinese spells foreign names with a small set of characters."""
    import rjieba

    used = f"[{''.join(sorted(rules('zh').words('name_characters')))}]"
    runs = re.findall(f"(?<=[·•]){used}{{2,}}|{used}{{{2 if loose else 3},}}", text)
    yield from runs
    for word, tag in rjieba.tag(text):
        name = word.rstrip("州市省岛山河湾")
        if (
            tag in ("nr", "nrt", "ns")
            and len(name) > (1 if loose else 2)
            and not any(name in run for run in runs)
        ):
            others = len(re.sub(used, "", name))
            if HAN.match(name) and others <= len(name) // (2 if loose else 3):
                yield name


def _english_names(text: str) -> Iterator[str]:
    for subject in _SUBJECT.finditer(text):
        word = subject[1].lower()
        if not _is_ordinary(word) and (subject["described"] or not _NOUN.fullmatch(word)):
            yield subject[1]
    if (opening := _FIRST_WORD.match(text)) and not _is_ordinary(opening[1]):
        plain = opening[1].lower() in stop_words("en") or is_common(opening[1], "translated")
        in_a_firms_name = not plain and opening[2] and is_common(opening[2], "translated")
        if in_a_firms_name or (len(opening[1]) > 5 and looks_like_pinyin(opening[1])):
            yield opening[1]
    yield from proper_names(text)


def _is_ordinary(word: str) -> bool:
    return any(is_common(word, kind) for kind in ("common", "opening")) or bool(
        _ADVERB.fullmatch(word)
    )


def chinese_names(text: str) -> Iterator[str]:
    """The segmenter's guesses are loose, so each needs a second sign."""
    import rjieba

    tagged: list[tuple[str, str]] = [("。", "x"), *rjieba.tag(text), ("。", "x")]
    for (before, _), (word, tag), (after, _) in zip(tagged, tagged[1:], tagged[2:], strict=False):
        if len(word) < 2 or not HAN.match(word):
            continue
        placed = before.endswith(_BEFORE_A_NAME) or _FIRM.match(after)
        person = tag.startswith("nr") and word[0] in listed("surnames")
        other = tag in ("nz", "nt", "nrt") or (tag == "nr" and _FIRM.match(after))
        place = tag == "ns" and word[-1] not in "市内外国西"  # 城市 and 海外 have that tag too.
        if (placed and (person or other or place)) or (person and len(word) == 3):
            yield word
    for ending in _FIRM.finditer(text):
        # Two characters that make no word, and do no job of grammar, are a coinage.
        pair = rjieba.tag(text[max(ending.start() - 6, 0) : ending.start()], False)[-2:]
        if sum(bool(HAN.fullmatch(word)) and tag[0] not in "ucprdmqf" for word, tag in pair) == 2:
            yield pair[0][0] + pair[1][0]
