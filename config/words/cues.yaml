# What kind of piece an item is, in any language. A language's own phrases are in its file under
# languages/, as `review_cues` and so on, and a subject's preferences are in presets.yaml.
# Each entry is a regular expression, matched whatever the case, and as whole words where a script
# has spaces.
#
#   roundup      Several events in one item. It never joins a story.
#   promotion    Deals, puzzles and advertising.
#   review       Reviews, guides and lists.
#   commentary   Opinion and analysis: about the news, rather than news.
#   tick         A price that moved, as prices do every day.
#   release      A company's own announcement, on a wire that it pays for.
#   event        Something happened that changes things for many.

headlines:
  roundup: ['\d{1,2}/\d{1,2}/20\d\d$', '\w+ #\d{1,3}(?=$|:| -)']
  promotion: [wordle|sudoku|black friday|cyber monday|prime day]
  commentary: ['[?？]', podcast]
  tick: ['(EUR|USD|GBP|CHF|JPY)/[A-Z]{3}|(?-i:[A-Z]{3})/(EUR|USD|PLN|JPY)']

# What the start of an item's text says of it.
openings:
  commentary: ["(in|on) (this|today['’]s)( week['’]s)? (episode|edition|issue)|^welcome (back )?to"]
  review: [in this (tutorial|guide)]
  release: ['(pr ?|globe ?|access |cyber)newswire|business wire|美通社']

# Folders in a link, by which a site says the same of a piece.
sections:
  roundup: ['(?<!-)(live|live-news|liveblog|newsletter|newsletters)(?!-)']
  promotion: ['(?<!-)(deals|coupons|sponsored|partner-content|shopping)(?!-)']
  review: ['(?<!-)(review|reviews|how-to|guides|gallery)(?!-)']
  commentary: ['(?<!-)(opinion|opinions|commentisfree|columns|podcast|podcasts)(?!-)']
  release: ['(?<!-)(press-release|press-releases|news-releases)(?!-)']
