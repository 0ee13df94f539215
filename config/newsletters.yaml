# How newsletters are read. Override either key from config/newsletters.yaml in your overrides folder.

# What a model is asked of each new issue, whose paragraphs follow. Code reads the JSON: keep its keys.
prompt: |
  Find the stories in this issue of a newsletter. Each line of the data is a numbered paragraph,
  cut short if it is long. "#" marks a heading, and {4: words, site} is link number 4.

  A story is one piece of news, one essay or one recommended article. An essay is one story however
  many subheadings it has, and a round-up gives one for each of its entries.
  Leave out adverts and sponsors' messages, job listings, the publisher's own offers, greetings,
  contents lists, captions, market tables, puzzles and the footer. Mail about the reader's account,
  such as a welcome, a code, a confirmation or a receipt, has no stories; nor has personal mail.

  For each story give:
  - "headline": the words that best state its news, copied exactly from one paragraph or from the
    subject. Never a section's name or a pun.
  - "paragraphs": the numbers of all its paragraphs.
  - "link": the number of the link to the article that it reports or recommends. Give 0 if it has
    none, or if its links are only background.

  Reply in JSON only: {"stories": [{"headline": "...", "paragraphs": [3, 4], "link": 0}]}

# A code in a link may be the reader's own, so such a link is shown only if it starts, after
# `https://` and any `www.`, with one of these: there the code names a page.
public_links:
  - 'bbc\.(com|co\.uk)/(\w+/)+(articles|videos|live)/'
  - 'ft\.com/content/'
  - 'mp\.weixin\.qq\.com/s'
  - '(youtube\.com/watch|youtu\.be/|bilibili\.com/video/)'
  - 'news\.ycombinator\.com/item'
  - '(x\.com|twitter\.com|bsky\.app/profile)/[\w.]+/(status|post)/'
  - 'reddit\.com/r/\w+/comments/'
  - '(github\.com|huggingface\.co|arxiv\.org|doi\.org|nature\.com/articles|\w+\.wikipedia\.org)/'
  - 'mailchi\.mp/\w+/[\w-]+$'
