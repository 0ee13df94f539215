# Labels in a headline that change what it means. Under each kind is a regular expression for the
# label, and then one for the other words with which a line can keep its sense.
rumour:
  - rumou?rs?|unconfirmed|unverified|传闻|传言|网传|未经证实|噂|gerücht|rumeur|plotka
  - reported|alleged|said to|claim|leak|\b(may|might|could)\b|传|消息称|据称|据悉|据报|爆料|曝|或将|可能|\bsoll|podobno
denial:
  - debunked|hoax|fake|false|辟谣|谣言|不实|デマ|falschmeldung|intox|bulo|fałsz
  - den(y|ie|ial)|\b(not?|untrue)\b|debunk|rumou?r|否认|澄清|并未|没有|假|dement|zaprzecz
satire:
  - satire|parody|april fools'?|讽刺|恶搞|愚人节|sátira|satyra
  - satir|joke|spoof|玩笑|虚构
retraction:
  - retracted|withdrawn|撤稿|撤回|zurückgezogen|rétracté|retractado|wycofan[ye]
  - retract|withdr
