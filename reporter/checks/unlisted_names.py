"""Finding the names in a claim that the glossary does not list."""

import re
from collections.abc import Iterator

from reporter.language.capitals import HAN, is_common, listed, proper_names

# A sentence's first word has a capital anyway, so only what follows shows it to be a name.
_SUBJECT = re.compile(
    r"(?:^|(?<=[.:;] ))([A-Z][a-z]{2,20})(?=(?P<described>, (?:an?|which|whose) )|['’]s |, the |"
    r" (?:has|is|was|will|to|sa(?:id|ys)|(?:rais|acquir|releas|announc|introduc|su|hir|clos)e[sd]|"
    r"(?:launch|reach|unveil|sign|report|open|add|warn|land|post|expect|confirm|claim)e?[sd]|"
    r"(?:secur|complet|agre|fil|deni|nam)e[sd]|plans|buys|bought|wins|won|cuts|sold|built)\b)"
)
_ADVERB = re.compile(r"\w+(?:ly|ing|ed|ever|over|more|fore|while|wise|less)")
_NOUN = re.compile(r"\w+(?:s|ion|ment|ity|[ae]nce|ship|ware|age|ure|th|one|body|ive|able|er|or)")
_FIRM = re.compile(r"资本|创投|基金|集团|证券|银行|大学|科技|股份|控股|电子|半导体|研究院")
_BEFORE_A_NAME = ("，", "。", "、", "；", "：", "和", "与", "为", "是", "由", "在", "据", "包括")


def latin_names(text: str) -> Iterator[str]:
    for subject in _SUBJECT.finditer(text):
        word = subject[1].lower()
        ordinary = is_common(word) or is_common(word, "opening") or _ADVERB.fullmatch(word)
        if not ordinary and (subject["described"] or not _NOUN.fullmatch(word)):
            yield subject[1]
    yield from proper_names(text)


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
        if (placed and (person or other)) or (person and len(word) == 3):
            yield word
    for ending in _FIRM.finditer(text):
        # Two characters that make no word, and do no job of grammar, are a coinage.
        pair = rjieba.tag(text[max(ending.start() - 6, 0) : ending.start()], False)[-2:]
        if sum(bool(HAN.fullmatch(word)) and tag[0] not in "ucprdmqf" for word, tag in pair) == 2:
            yield pair[0][0] + pair[1][0]
