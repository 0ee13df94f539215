"""Finding the names in a text that no list has."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from reporter.checks.texts import Text
from reporter.language.capitals import HAN, capital_is_telling, is_common, listed, proper_names
from reporter.language.dictionary import (
    english_names,
    is_only_a_name,
    is_ordinary,
    well_known_names,
)
from reporter.language.respelling import looks_like_pinyin
from reporter.language.rules import rules
from reporter.language.words import stop_words, words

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
_NAME_TAGS = ("nr", "nrt", "nrfg", "ns", "nt", "nz")
_CAPITALISED = regex.compile(r"(?<![\p{L}\d])\p{Ll}?\p{Lu}[\p{Lu}\p{Ll}\d]+")
_PREDICATE = 3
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


def opening_word(text: Text, lost: Iterable[str], source: str) -> str:
    """The first word, if it is a well-known name or is said to do what a `lost` name does.

    Nothing else shows it to be a name: it has a capital anyway, or its script has none.
    """
    if not (first := _could_be_a_name(text)):
        return ""
    if len(first) > 5 and first not in source and first in well_known_names():
        return first
    said = words(text.text[len(first) :], text.language)[:_PREDICATE]
    # A name in another script may be this one, translated.
    for name in (name for name in lost if bool(HAN.match(name)) == bool(HAN.match(first))):
        for told in re.findall(rf"(?:^|\n|[.:,] |[。，]){re.escape(name)}(?=(.{{0,100}}))", source):
            its = words(told, text.language)
            if any(word in its[max(n - 1, 0) : n + 2] for n, word in enumerate(said)):
                return first
    return ""


def _could_be_a_name(text: Text) -> str:
    if text.language == "zh" and re.match(f"{HAN.pattern}{{2}}", text.text):
        import rjieba

        (word, tag), (_, following), *_ = rjieba.tag(text.text[:20] + "。")
        # An ordinary word may begin a firm's name, as in 南方航空.
        plain = is_ordinary(word) and not (english_names(word) or following[0] == "n")
        return "" if plain or tag[0] in "cdmprt" or word in stop_words("zh") else text.text[:2]
    first = _CAPITALISED.match(text.text)
    if not first or first[0].lower() in stop_words(text.language):
        return ""
    if text.language == "en":
        return "" if _is_ordinary(first[0]) or first[0].endswith("s") else first[0]
    return "" if rules(text.language).pattern("ordinary_nouns").match(text.text) else first[0]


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
    # Ordinary words have them too, as in 签证费提高.
    cut = ("_" if word[1:] and tag in ("n", "v") else word for word, tag in rjieba.tag(text, False))
    spelling = f"(?<=[·•]){used}{{2,}}|{used}{{{2 if loose else 3},}}"
    runs = re.findall(spelling, text if loose else "".join(cut))
    yield from runs
    for word, tag in rjieba.tag(text):
        name = word.rstrip("州市省岛山河湾")
        if not loose and tag in _NAME_TAGS and word[1:] and is_only_a_name(word):
            yield name if name[1:] and is_only_a_name(name) else word
        elif (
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


def chinese_names(text: str, source: str) -> Iterator[str]:
    """The segmenter's guesses are loose, so each needs a second sign.

    One is that the word has a neighbour of a name that the source has and this text lacks.
    """
    import rjieba

    given = rjieba.tag(source)
    firms = {one for (one, _), (two, _) in pairwise(given) if _FIRM.match(two)}
    lost = {w for w, tag in given if (tag in _NAME_TAGS or w in firms) and w not in text}
    beside = {
        (one if two in lost else "", two if one in lost else "")
        for (one, _), (two, _) in pairwise(given)
    }
    tagged: list[tuple[str, str]] = [("。", "x"), *rjieba.tag(text), ("。", "x")]
    for (before, _), (word, tag), (after, _) in zip(tagged, tagged[1:], tagged[2:], strict=False):
        if len(word) < 2 or not HAN.match(word):
            continue
        placed = before.endswith(("_", *_BEFORE_A_NAME)) or _FIRM.match(after)
        person = tag.startswith("nr") and word[0] in listed("surnames")
        other = tag in ("nz", "nt", "nrt") or (
            tag == "nr" and (_FIRM.match(after) or "_" in before)
        )
        place = tag == "ns" and word[-1] not in "市内外国西"  # 城市 and 海外 have that tag too.
        replaces = (before[1:] and (before, "") in beside) or (after[1:] and ("", after) in beside)
        if replaces and (tag in _NAME_TAGS or (tag[0] in "nv" and _FIRM.match(after))):
            yield word
        elif (placed and (person or other or place)) or (person and len(word) == 3):
            yield from [] if is_ordinary(word) else [word]
    for ending in _FIRM.finditer(text):
        # Two characters that make no word, and do no job of grammar, are a coinage.
        pair = rjieba.tag(text[max(ending.start() - 6, 0) : ending.start()], False)[-2:]
        if sum(bool(HAN.fullmatch(word)) and tag[0] not in "ucprdmqf" for word, tag in pair) == 2:
            yield pair[0][0] + pair[1][0]
