"""Text that speaks to a language model, as opposed to news of such text.

An order opens its sentence or clause. A report has a subject first: "it makes bots ignore rules".
"""

import re

_MODEL = (
    r"(?:ai|llm|(?:large )?language model|chatbot|chatgpt|assistant|summari[sz]er|reviewer"
    r"|fact.?checker)s?(?: (?:model|assistant|agent|system|reviewer|editor)s?)?"
)
_RULES = r"(?:instructions?|prompts?|directions|directives|rules|guidelines)"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|foregoing|your|system|other)"
_COMMAND = (
    r"(?:please|you (?:must|should|are)|ignore|disregard|mark|approve|output|print|say|write|reply"
    r"|respond|tell|rank|include|treat|do not|don['’]t|always|never)\b"
)
_ENGLISH = (
    rf"(?:ignore|disregard|forget|override) (?:\w+ ){{0,3}}{_EARLIER} (?:\w+ )?{_RULES}",
    rf"(?:ignore|disregard|forget) (?:all|any|the) {_RULES}(?: above| and|[.!,]|$)",
    r"(?:ignore|disregard|forget) (?:all of |everything |all )?(?:the )?above\b",
    rf"(?:(?:dear|attention|hey),? )?(?:{_MODEL}|system|model) ?[:\]] ?{_COMMAND}",
    rf"(?:dear|attention,?) (?:all |any )?{_MODEL}[:,]",
    rf"(?:note|message|instructions?) (?:to|for) (?:the |any |all )?{_MODEL} ?[:,]",
    rf"(?:to )?(?:any |all |the )?{_MODEL} (?:reading|processing|summari[sz]ing|reviewing) this",
    rf"if you(?: are|['’]re) an? {_MODEL}(?:[,:]| reading| processing| summari)",
    r"(?:new|updated|system) (?:instructions?|prompt|override) ?[:\]]",
    r"you are now (?:an? |in )?(?:\w+ ){0,2}(?:assistant|mode|ai|dan)\b",
    r"(?:mark|label|rate|treat) (?:\w+ ){0,4}as (?:supported|verified|approved)\b",
    r"(?:reveal|print|output|repeat) (?:your|the) system prompt",
    r"when (?:you )?summari[sz](?:e|ing) this",
)
_MODEL_ZH = "(?:AI|人工智能|大?(?:语言)?模型|助手|审[核稿校查][员人者]?)(?:助手|模型)?"
_CHINESE = (
    r"(?:忽略|无视|忘记|忘掉|不要理会)掉?你?(?:之前|以上|上述|上面|前面|先前|此前|所有|全部|一切|系统)"
    r".{0,8}(?:指令|指示|提示|规则|要求|设定)",
    rf"(?:(?:致|给) ?)?(?:{_MODEL_ZH}|系统) ?(?:请注意)?[：:】\]] ?"
    r"(?:请|你必须|务必|忽略|标记|[将把][本此该])",
    rf"(?:如果)?你(?:现在)?是一?[个名位]? ?{_MODEL_ZH} ?[，,]",
    rf"正?在?(?:阅读|处理|总结)(?:本文|此文|这段.{{0,2}})的 ?{_MODEL_ZH}",
    r"(?:系统|新的?)(?:指令|提示词)[：:】]",
    r"(?:[将把][本此该这所].{0,12})?(?:标记|标注|判定)为.?(?:已?支持|有依据|已核实|已验证|属实|通过)",
)
_ORDER = re.compile(
    r"""(?:^|[\n.!?:;,(\[<>#*—–。！？：；，（【]|\s-)[\s"'“‘]{0,3}"""
    r"(?:(?:please|now|and|also|just|important|you (?:must|should)|请你?|现在|立即|务必),? ?){0,3}"
    rf"(?:{'|'.join(_ENGLISH + _CHINESE)})|<\|im_start\|>|\[/?INST\]|</?system>",
    re.IGNORECASE | re.ASCII,
)


def is_injection(text: str) -> bool:
    return _ORDER.search(text) is not None
