# Every word that readers see and that is not news. docs/customising.md says how to change them.

report:
  top_stories: Top stories
  in_brief: In brief
  projects: GitHub projects
  trends: Trends
  upcoming: What to watch
  actions: Suggested actions
  why: "Why it matters:"
  note: "Editor's note:"
  on_github: "On GitHub:"
  update: Update
  update_lead: "Update: "
  correction: "Correction:"
  changed: "Changed:"
  changed_notice: This edition was changed after it was published.
  correction_subject: "Correction: {subject}"
  sample: "Sample:"
  sample_subject: "[Sample] {subject}"
  sample_notice: Every company, outlet and event here is invented, and the links lead nowhere.
  shortened: This edition is too long for one mail. Its plain-text part has the rest.

  direction: ltr
  comma: ", "
  stop: ". "
  bar: " | "
  date_format: EEEE d MMMM y
  day_format: d MMMM
  cutoff: "News to {time} {zone}"
  minutes: "{count}-minute read"
  zones: {Asia/Shanghai: Beijing time, UTC: UTC}

  via: "{origin} via {outlet}"
  languages: {en: English, zh: Chinese, other: another language}
  links_in: "In {language}:"
  in_language: "in {language}"
  words_of: "from {outlet}"
  quoted: "“{text}”"
  own_words: in its own words
  mark: "({mark})"

  stars: {one: "{stars} star", other: "{stars} stars"}
  gain: {day: "+{gain} in a day", week: "+{gain} in a week", days: "+{gain} in {count} days"}
  release: "Release {tag}"
  theme:
    name: "{name}:"
    count: "{count} stories, against {usual} on a usual day."
    new: "{count} stories, against none on a usual day."

  dive:
    label: Deep dive
    subject: "Deep dive: {subject}"
    market: Market
    competitors: Competitors
    users: Users
    untold: The stored news does not tell.
    sources: Sources

  links: {web: Read on the web, preferences: Preferences, unsubscribe: Unsubscribe}
  footer:
    model: Written by an AI model from the linked sources, and checked against them automatically.
    extraction: Compiled automatically in the sources' own words and languages; no AI model wrote it.
    articles:
      one: One article was read in full, and otherwise headlines and excerpts.
      other: "{count} articles were read in full, and otherwise headlines and excerpts."
    no_articles: Only headlines and excerpts were read, not full articles.
    stand_ins: "The model could not finish {steps}, so a simpler method stood in."
    steps:
      pick_news: choosing the stories
      pick_projects: choosing the projects
      analyse: looking for trends
      write: writing
      review: checking the text
    edited: An editor revised this edition.
    opinion: "Our view, not reported fact: {parts}."
    parts: {why: “Why it matters”, trend: trends, action: suggested actions}
    missing: "Sources that could not be read:"
    more: "{count} more"

mail:
  preview_subject: "[Preview] {subject}"
  preview_banner: >-
    This edition has not been sent. To send it, run: reporter approve --briefing {briefing}.
    To change it first, use reporter edit or reporter reject.
  test_subject: A test from reporter
  test_text: "This mail reached you, so the smtp settings work.\n"

pages:
  language: Language
  list_separator: ", "
  home:
    heading: Briefings
    email: Email address
    subscribe: Subscribe
    promise: We will mail you a link to confirm. There is no tracking, and you can leave at any time.
    archive: "Read past editions of {title}"
    bad_address: That does not look like an email address. Check it and try again.
    bad_domain: "Only addresses at {domains} can subscribe."
    no_briefing: Choose at least one briefing.
  check_inbox:
    heading: Check your inbox
    text: >-
      Open the link that we send to {email} to finish. If nothing comes in a few minutes, look in
      your spam folder. We send an address at most three such mails a day.
  letter:
    subject: "Confirm your subscription to {title}"
    text: "Someone, we hope you, asked for {title} to be sent to this address. To confirm, open this link."
    button: Confirm subscription
    ignore: "The link works for {days} days. If you did not ask, ignore this mail and nothing will change."
  confirm:
    heading: Confirm your subscription
    text: "Send {title} to {email}?"
    button: Yes, subscribe me
  confirmed:
    heading: You are subscribed
    text: "The next edition of {title} will go to {email}."
    preferences: Change your preferences
  preferences:
    heading: Your preferences
    for: "For {email}"
    receive: Send me every edition
    pause: Pause until I turn it back on
    leave: Unsubscribe
    join: Subscribe, after I confirm by mail
    stay_out: Not subscribed
    save: Save
    saved: Your preferences are saved.
    confirm_first: Saved. To start the new subscription, open the link that we mail you.
    nothing: This address is not subscribed to any briefing.
  unsubscribe:
    heading: Unsubscribe?
    text: "Stop sending {title} to {email}?"
    button: Unsubscribe
    instead: Pause it or change its language instead
  unsubscribed:
    heading: You are unsubscribed
    text: "{title} no longer goes to {email}."
    return: Changed your mind? Subscribe again
    ask: To come back, ask the sender to add you again.
  archive:
    heading: Past editions
    subscribe: Subscribe by mail
    feed: Atom feed
    older: Older editions
    empty: There are no editions here yet.
  search:
    heading: Search
    label: Find a story
    nothing: No story has all of those words.
    more: These are the newest. Add a word to reach older ones.
  closed:
    heading: Sign-up is closed
    text: If you already subscribe, the links at the foot of each mail lead to your preferences.
  expired:
    heading: This link no longer works
    text: It has expired, or it was not copied in full.
    again: Ask for a new one
  bad_link:
    heading: This link does not work
    text: Part of it may be missing. Open it again from the foot of a recent mail.
  not_subscribed:
    heading: You are not subscribed
    text: The subscription that this link belonged to has been deleted.
  too_many:
    heading: Too many requests
    text: Too many sign-ups have come from your network. Try again in an hour.
  not_found:
    heading: Page not found
    text: There is no such page, or it is private.
  unavailable:
    heading: Please try again
    text: That did not go through, because of a fault on our side. Try again in a few minutes.
