# What publishers put around the news. What is particular to a language is in languages/CODE.yaml,
# under the same keys. Each entry is a regular expression; docs/extraction.md explains the keys.
# Keep every repeat bounded, so that no text can make matching slow.

# Left by publishing software, whatever the site and its language.
everyone:
  inserts:
    - '(?:Article|Comments) URL: ?\S{0,2000}'
    - '(?<!\S)(?:Points|# Comments): \d{1,6}$'
    - 'Points: \d{1,6} # Comments: \d{1,6}'
    - 'The (?:post|article) .{1,300}? (?:first appeared|appeared first) (?:on|at) .{0,300}'
    - 'submitted by\s{1,9}/u/\S{1,40}\s{1,9}\[link\]\s{1,9}\[comments\]'
    - '^arXiv:\S{1,30} Announce Type: \S{1,20}\s{1,3}(?:Abstract: )?'
    - '\[!--begin:.{0,200}?\[!--end:\w{1,30}--\]'
    - ' ?\(https?://[^\s)]{1,300}\)'
    - '(?<=[.,;。，；])\[\d{1,3}\]'
  openers:
    - '^[-*•] '
    # A dateline in capitals, or with an agency's name.
    - '^(?:[A-Z][A-Z /.]{2,40}(?:, \w{3,9}\.? \d{1,2})? )?\((?:Reuters|AP|AFP|Bloomberg|dpa|EFE|PAP)\) ?[-–—]{1,2} ?'
  headline_inserts:
    - '^(?:Show|Launch) HN: ?'
    - ' \(YC [A-Z]\d\d\)'
    - ' \[(?:pdf|video)\]$'

# A domain covers its subdomains.
allafrica.com:
  openers: ['^\[[^\]]{2,40}\] (?:[^.]{2,40}? -- )?']
gamingonlinux.com:
  inserts: ['\n\.$']
infoq.cn:
  not_news: ['QCon 全球软件开发大会', 'AICon 全球', '^从「AI For What」']
nytimes.com:
  # The feed gives a live report's photo caption as its text.
  not_news: [', (?:left|right|center|second from \w{4,5}),']
slashdot.org:
  openers:
    - '^(?:An anonymous reader|(?:Long-?time )?Slashdot reader \S{1,30}|\S{1,30}) (?:writes|(?:shares|shared|quotes) (?:a|an|this) [^:]{1,70}): ?'
techcrunch.com:
  not_news:
    - '^Register by |\d\+ (?:founders|attendees|speakers)\b'
    - '^Your next \w{1,20}(?: \w{1,20})?\.$|^Find (?:it|us) at |^Tech[Cc]runch event '
bloomberg.com:
  # Notes on a television clip.
  not_news:
    - '\b(?:discuss(?:es)?|joins|speaks|talks)\b.{0,150}\bon [“"][A-Z][\w :]{3,40}\.?[”"]\.?$'
    - '^Bloomberg[’'']s .{3,60} (?:reports|goes inside|has more|has the details)\b'
theguardian.com:
  inserts: [' ?Continue reading\.\.\.$']
  not_news: ['^Get our .{0,40}email']
