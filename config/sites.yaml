# What is particular to the feeds of some sites. The first row whose `links` matches the start of
# an entry's link, after `https://`, applies to that entry.
#
#   target     The query parameter that holds the page which the link only redirects to.
#   coverage   The text is a list of reports on the story: a link, then its outlet in <font>.
#              The headline ends in " - Outlet".
#   article    The words of the link, in the entry's text, that leads to what was posted...
#   own        ...unless that link is to one of these, the site's own hosts.
#   footer     What the site adds to the end of every text.
#   failure    The headline of an entry that only reports the feed's own error.
#
# A group named `project` in `links` is the name of the project whose release the entry is.

google_news:
  links: 'news\.google\.com/(__i/)?(rss/)?(rd/)?(articles|read)/'
  coverage: true

google_alerts:
  links: '(www\.|news\.)?google\.[a-z.]{2,6}/(news/)?url\?'
  target: [url, q]

bing_news:
  links: '(www\.|cn\.)?bing\.com/news/apiclick\.aspx\?'
  target: [url]

reddit:
  links: '(\w+\.)?reddit\.com/'
  article: '[link]'
  own: '(.*\.)?(reddit\.com|redd\.it)'
  footer: '\s?submitted by /?u/[^\n]{1,80}\s\[link\] \[comments\]$'

rss_bridge:
  links: '[^?]*\?(.*&)?bridge='
  failure: 'Bridge returned error'

# By the path alone, since people host these themselves.
github_and_gitea:
  links: '[^/]+/[^/]+/(?P<project>[\w.-]+)/releases/tag/'

gitlab:
  links: '[^/]+/([^/]+/)+(?P<project>[\w.-]+)/-/(releases|tags)/'
