# Every word that readers see and that is not news. docs/customising.md says how to change them.

report:
  top_stories: Top stories
  in_brief: In brief
  watchlist: Watchlist
  watch_more: "{count} more"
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
  urgent: "Urgent: {subject}"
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

  earlier: "Our earlier story:"
  weekly:
    title: "{title}: the week in review"
    subject: "The week: {subject}"
    span: "{first} to {last}"
    heading: "What mattered this week"
    step_format: "EEE d MMM"
    step: "{day}:"
    standing: "Where it stands ({day}):"
    told: "In our editions:"
    footer: "It rests on what our editions of this week told, as corrected since, and each date is that of an edition."

  dive:
    label: Deep dive
    subject: "Deep dive: {subject}"
    untold: The stored news does not tell.
    sources: Sources

  quotes: What the sources say
  links: {web: Read on the web, story: Story link, preferences: Preferences, unsubscribe: Unsubscribe}
  footer:
    model: Written by an AI model from the linked sources, and checked against them automatically.
    extraction: Compiled automatically in the sources' own words and languages; no AI model wrote it.
    articles:
      one: It draws on one article, and otherwise on headlines and excerpts.
      other: It draws on {count} articles, and otherwise on headlines and excerpts.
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
  preview_invitation: "Read it with its sources, fix it and approve it here:"
  preview_open: Open the editor's page
  preview_subject: "[Preview] {subject}"
  preview_banner: >-
    This edition has not been sent. To send it, run: reporter approve --briefing {briefing}.
    To change it first, use reporter edit or reporter reject.
  preview_weekly: "For a weekly review, each of these commands takes --weekly."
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
    latest: Latest edition
    only_in: "It is written in {languages} only."
    no_weekly: "{title} has no weekly review."
    each_edition: You will get each edition.
    lacks_language: "{title} is not written in the language that you chose. It will come in {language}."
  check_inbox:
    heading: Check your inbox
    text: >-
      Open the link that we send to {email} to finish. If nothing comes in a few minutes, look in
      your spam folder. We send an address at most three such mails a day; after that, use the
      newest one or ask again tomorrow.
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
    unchanged: Nothing was changed.
    confirm_first: To start the new subscription, open the link that we mail you.
    nothing: This address is not subscribed to any briefing.
    waiting: Waiting for you to confirm by mail
    send_again: Mail me the link again
    confirm_later: >-
      Our mail is delayed just now. To start the new subscription, open the link when it comes.
    partly_saved: "This much is saved:"
    changed:
      receives: "You get the editions of {title} that you chose."
      language: "{title} comes in the new language."
      paused: "{title} is paused."
      resumed: "{title} is on again."
      left: "You have left {title}."
    client_limit: >-
      No confirmation was mailed, because too many sign-ups have come from your network. Ask for the
      new subscription again in an hour.
    address_limit: >-
      No confirmation was mailed, because an address gets at most three a day. Ask for the new
      subscription again tomorrow.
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
    still: "You still get {title}."
  archive:
    heading: Past editions
    subscribe: Subscribe by mail
    feed: Atom feed
    older: Older editions
    empty: There are no editions here yet.
    newer: Newer editions
  search:
    heading: Search
    label: Find a story
    nothing: No story has all of those words.
    more: These are the newest. Add a word to reach older ones.
  edition: {prev: Previous, next: Next}
  go_home: Go to the home page
  receives:
    label: "What to send"
    daily: "Each edition"
    weekly: "Only the weekly review"
    both: "Each edition and the weekly review"
  schedule:
    daily: "It comes every day at {time}, {zone}."
    weekdays: "It comes Monday to Friday at {time}, {zone}."
    weekly: "It comes every {days} at {time}, {zone}."
    review: "The weekly review comes every {days} at {time}, {zone}."
    some_days: "It comes on set days at {time}, {zone}."
    next: "The next edition is due on {day}."
    latest: Read the latest edition
  already:
    heading: Already subscribed
    text: "{email} is already subscribed to {title}. The choices that you have made since are kept."
  delayed:
    heading: Our mail is delayed
    text: >-
      We have your request, and will send the link to {email} as soon as we can. There is no need to
      ask again. We send an address at most three such mails a day.
  left_since:
    heading: This link no longer works
    text: The subscription was ended after this link was sent.
  cut_link:
    heading: This link is not complete
    text: Part of it is missing or was changed. Open it from the mail again, or copy the whole of it.
  closed:
    heading: Sign-up is closed
    text: If you already subscribe, the links at the foot of each mail lead to your preferences.
  expired:
    heading: This link has expired
    text: A confirmation link works for three days.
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
  no_editing:
    heading: This link does not open the editor's page
    text: It has expired, it was not copied in full, or you are no longer an editor. The operator can make a new one with reporter edit --link.
  not_found:
    heading: Page not found
    text: There is no such page, or it is private. If you copied its address, check that you have all of it.
  unavailable:
    heading: Please try again
    text: That did not go through, because of a fault on our side. Try again in a few minutes.

# The editor's page.
editor:
  state:
    published: Published
    awaiting_approval: Waiting for you
    held: Held back
    making: Being written
    expired: Expired
    failed: Failed
    empty: No news
  cause:
    nothing_new: The last run found nothing new.
    outage: No source answered.
    run_failed: The last run failed.
    model_failed: The model failed, so the sources' own words stand in.
    gate_cut: The checks cut much of what was written.
    outdated: It is out of date, so it will not go out unless you approve it.
  stand_ins: The model could not finish, so parts are in the sources' own words.
  revision: "Revision {number}"
  signed_in: "This link is for {editor}. Anyone who has it can change this edition."
  send_by: "If nobody acts, it goes out at {time}."
  leaves_at: "Approved. It goes out at {time}."
  sent: {one: Mailed to one reader., other: "Mailed to {count} readers."}
  pending: "{count} still to go."
  rejected: "{count} refused by their mail server."
  corrections_sent: "Corrections: {sent} mailed, {pending} still to go."
  readers: {one: one reader, other: "{count} readers"}
  refresh: Refresh
  live: What you save here shows in the archive at once, marked as changed. Nobody is mailed until you say so.
  redo: This is a new version of an edition that readers already have.
  see_published: Correct the published one
  see_redo: See the new version that is waiting
  back: Back to the edition
  as_sent: As readers see it
  tap: Tap a sentence to see what it rests on.
  check: Check
  no_sources: No sources
  stopped: {one: The checks stopped one sentence, other: "The checks stopped {count} sentences"}
  edit: Edit
  up: Move up
  down: Move down
  swap: Swap
  drop: Drop
  unsourced: Its sources no longer say this. Take its links off.
  undo: Undo
  go_back: Go back to this revision
  unsaved: Not saved yet
  discard: Discard my text
  in_full: Write it in full
  drop_it: Drop it in every language
  save: Save
  save_public: Save and publish
  clear_to_delete: Empty a box to delete its sentence.
  kept: Your text is kept below.
  now_reads: "It now reads:"
  history: Who did what
  role:
    step: Dated step
    subject: Subject
    preheader: Preview line
    summary: Summary
    headline: Headline
    body: Text
    why: Why it matters
    brief: In brief
    project: Description
    upcoming: Coming up
    trend: Trend
    action: Suggested action
    note: Editor's note
  by:
    model: Written by the model, and checked.
    source: The source's own words.
    editor: Written by an editor.
  finding:
    figure: A figure is in doubt.
    date: A date is in doubt.
    name: A name is in doubt.
    quotation: The quotation differs from its source.
    link: It has a web address in it.
    wording: The sources do not say this.
    added: The sources do not say this.
    citation: It lacks a source.
    language: It is in another language.
    style: It breaks the house style.
    swapped: Who did what is mixed up.
    negated: The sources say the opposite.
    overstated: It says more than the sources do.
    miscredited: It credits the wrong source.
    accusation: The accusation rests on too little.
    disputed: The sources disagree.
    planted: It repeats an advertisement or a planted instruction.
    unreviewed: It could not be reviewed.
    other: The checks object.
  aside:
    heading: Taken off the page
    link: See what was taken off
    text: These rested on something that was changed or dropped. Mend them and put them back, or leave them off.
    restore: Put these back
  bring_in:
    heading: Swap in or add a story
    place: Where
    added: After the other stories
    instead: "Instead of: {story}"
    shortlist: From the shortlist
    outlets: {one: one outlet, other: "{count} outlets"}
    more: "{count} more"
    link: Its link
    or_link: Or by its link
    write: Write it in
  wait:
    story: The story is being written and checked.
    edition: The edition is being written again.
    other: "{editor} is bringing in a story:"
    refresh: This page refreshes by itself. You may close it; the work goes on.
    stalled: There is no edition to show yet. The operator can make it with reporter once.
  decide:
    go: Approve…
    heading: Ready to send?
    warnings: {one: "One sentence in {language} has a warning.", other: "{count} sentences in {language} have warnings."}
    older: The published edition was corrected after this version was written. Check that this one does not have the same fault.
    approve: {one: Approve and send to one reader, other: "Approve and send to {count} readers"}
    publish: Approve and publish
    send_back: Send it back instead
    note: What should the writer change?
    rewrites: The same stories are written afresh. Sentences that editors changed are not kept.
    rewrite: Send it back
  notice:
    choose: Leave a box empty to tell nobody in that language.
    go: Tell readers…
    heading: Tell readers what was wrong
    changed: The page has changed since readers had it. Say what was wrong.
    unchanged: Nothing has changed since readers were last told. Fix the text first, unless a notice is all that is needed.
    note: "Correction in {language}"
    review: See who would be mailed
    publish: Publish it without mailing
    withdraw: "Withdraw “{note}”"
    withdrawing: The notice leaves the page and its unsent mail is stopped. Mail that has left cannot be called back.
    withdraw_it: Withdraw the notice
  mail:
    untold: "Nobody is told in {languages}."
    heading: Mail this correction?
    edition: "It corrects {title} of {day}."
    rooms: "It also goes to these chat rooms: {rooms}."
    unchanged: "Nothing has changed in {languages}. Mail it all the same."
    final: It goes to those who had the mistake. Mail cannot be called back.
    send: {one: Mail it to one reader, other: "Mail it to {count} readers"}
  feedback:
    marked: Marked
    more: More like this
    less: Less like this
    missed: Stories that did not run
  done:
    undone: The earlier revision is back.
    saved: Saved.
    marked: Noted for later editions.
    unmarked: The mark is removed.
    unchanged: Nothing was changed.
    dropped: Dropped.
    brought_in: The story is in.
    not_brought_in: The story could not be brought in.
    approved: Approved.
    rewritten: Written again.
    not_rewritten: It could not be written again.
    noticed: The notice is published.
    mailed: The correction is on its way.
    withdrawn: The notice is withdrawn.
  deed:
    went_back: went back to revision
    removed_sources: took the sources off
    reworded: rewrote
    deleted: deleted
    set_aside: set aside
    restored: put back
    noted: added a note
    reordered: changed the order
    dropped: dropped
    brought_in: brought in
    approved: approved
    sent_back: sent it back
    published_notice: published a correction
    mailed_notice: mailed a correction
    withdrew_notice: withdrew a correction
    working: under way
    failed: failed
  refused:
    working: Not done, because a story is still being written. Read it first.
    unsaved: Save or discard your text first.
    conflict: Not saved, because somebody has changed the same sentence. Save again to replace theirs.
    stale: Not done, because the edition has changed since you opened it. This is the new version.
    not_waiting: Not done, because the edition no longer waits for approval.
    not_published: Nobody has had this edition, so it needs no correction.
    busy: Not done, because an edition is being made. Try again in a minute.
    too_long: That is too long. A box takes 1,000 characters.
    no_headline: A story needs its headline. To take it off the page, use Drop.
    nothing_left: That would leave nothing. Leave the edition unapproved instead.
    empty_note: Write a note first.
    no_language: This edition does not have that language.
    no_notice: That notice is gone already.
    no_model: No model is set up, so there is no writer to send it back to.
    no_such_story: Choose a story from the list, or give a link that starts with https://.
    on_the_page: That story is on the page already.
    unchanged: Nothing has changed for some of those readers. Confirm that they should be mailed.
    failed: That did not go through.
