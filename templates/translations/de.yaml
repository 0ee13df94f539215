# German. A language model translated this file, and no native speaker has checked it.
# What is left out here is taken from en.yaml.

report:
  top_stories: Das Wichtigste
  in_brief: Kurz gemeldet
  watchlist: Beobachtungsliste
  watch_more: "{count} weitere"
  projects: GitHub-Projekte
  trends: Trends
  upcoming: Was ansteht
  actions: Empfehlungen
  why: 'Warum das wichtig ist:'
  note: 'Anmerkung der Redaktion:'
  on_github: 'Auf GitHub:'
  update: Update
  update_lead: 'Update: '
  correction: 'Korrektur:'
  changed: 'Geändert:'
  changed_notice: Diese Ausgabe wurde nach dem Erscheinen geändert.
  correction_subject: 'Korrektur: {subject}'
  sample: 'Beispiel:'
  sample_subject: '[Beispiel] {subject}'
  sample_notice: Alle Unternehmen, Medien und Ereignisse hier sind erfunden, und die Links
    führen ins Leere.
  shortened: Diese Ausgabe ist zu lang für eine E-Mail. Der Rest steht in ihrer Textfassung.
  cutoff: 'Stand: {time} Uhr ({zone})'
  minutes:
    one: '{count} Minute Lesezeit'
    other: '{count} Minuten Lesezeit'
  zones:
    UTC: UTC
  via: '{origin} via {outlet}'
  languages:
    other: Fremdsprache
  links_in: '{language}:'
  in_language: '{language}'
  words_of: 'Wortlaut: {outlet}'
  quoted: „{text}“
  own_words: im Original
  stars:
    one: '{stars} Stern'
    other: '{stars} Sterne'
  gain:
    day: +{gain} an einem Tag
    week: +{gain} in einer Woche
    days: +{gain} in {count} Tagen
  release: Version {tag}
  theme:
    count: '{count} Meldungen, gegenüber {usual} an einem gewöhnlichen Tag.'
    new: '{count} Meldungen, an einem gewöhnlichen Tag keine.'
  earlier: "Zuvor berichtet:"
  weekly:
    title: "{title}: Wochenrückblick"
    subject: "Die Woche: {subject}"
    span: "{first} bis {last}"
    heading: "Das Wichtigste der Woche"
    step_format: "EEE, d. MMM"
    step: "{day}:"
    standing: "Stand ({day}):"
    told: "In unseren Ausgaben:"
    footer: "Grundlage sind unsere Ausgaben dieser Woche samt Korrekturen; jedes Datum ist das einer Ausgabe."
  dive:
    label: Hintergrund
    subject: 'Hintergrund: {subject}'
    market: Markt
    competitors: Wettbewerber
    users: Nutzer
    untold: Die gespeicherten Meldungen sagen dazu nichts.
    sources: Quellen
  links:
    web: Im Web lesen
    preferences: Einstellungen
    unsubscribe: Abbestellen
    story: Link zur Meldung
  footer:
    model: Von einem KI-Modell anhand der verlinkten Quellen geschrieben und automatisch mit
      ihnen abgeglichen.
    extraction: Automatisch im Wortlaut und in der Sprache der Quellen zusammengestellt; kein
      KI-Modell hat daran geschrieben.
    articles:
      one: Ein Artikel wurde ganz gelesen, sonst Überschriften und Auszüge.
      other: '{count} Artikel wurden ganz gelesen, sonst Überschriften und Auszüge.'
    no_articles: Gelesen wurden nur Überschriften und Auszüge, keine ganzen Artikel.
    stand_ins: Das Modell konnte {steps} nicht abschließen, daher kam ein einfacheres Verfahren
      zum Einsatz.
    steps:
      pick_news: die Auswahl der Meldungen
      pick_projects: die Auswahl der Projekte
      analyse: die Suche nach Trends
      write: das Schreiben
      review: die Prüfung des Textes
    edited: Die Redaktion hat diese Ausgabe überarbeitet.
    opinion: 'Unsere Einschätzung, keine berichtete Tatsache: {parts}.'
    parts:
      why: „Warum das wichtig ist“
      trend: Trends
      action: Empfehlungen
    missing: 'Quellen, die nicht gelesen werden konnten:'
    more: '{count} weitere'

  quotes: Was die Quellen sagen
mail:
  preview_subject: '[Vorschau] {subject}'
  preview_banner: 'Diese Ausgabe wurde noch nicht verschickt. Zum Senden: reporter approve --briefing
    {briefing}. Um sie vorher zu ändern, nutzen Sie reporter edit oder reporter reject.'
  preview_weekly: "Beim Wochenrückblick braucht jeder dieser Befehle --weekly."
  test_subject: Ein Test von reporter
  test_text: "Diese E-Mail ist angekommen, die smtp-Einstellungen stimmen also.\n"

pages:
  language: Sprache
  home:
    heading: Briefings
    email: E-Mail-Adresse
    subscribe: Abonnieren
    promise: Wir schicken Ihnen einen Link zur Bestätigung. Es gibt kein Tracking, und Sie
      können jederzeit abbestellen.
    archive: Frühere Ausgaben von {title} lesen
    bad_address: Das sieht nicht nach einer E-Mail-Adresse aus. Bitte prüfen Sie die Eingabe.
    bad_domain: Nur Adressen bei {domains} können abonnieren.
    no_briefing: Wählen Sie mindestens ein Briefing.
    latest: Neueste Ausgabe
    only_in: Erscheint nur auf {languages}.
    lacks_language: '{title} erscheint nicht in der gewählten Sprache und kommt auf {language}.'
  check_inbox:
    heading: Sehen Sie in Ihr Postfach
    text: Öffnen Sie zum Abschluss den Link, den wir an {email} schicken. Kommt in einigen
      Minuten nichts an, sehen Sie im Spam-Ordner nach. An eine Adresse schicken wir höchstens
      drei solche E-Mails am Tag.
  letter:
    subject: Bestätigen Sie Ihr Abonnement von {title}
    text: Jemand, hoffentlich Sie, möchte {title} an diese Adresse erhalten. Öffnen Sie zur
      Bestätigung diesen Link.
    button: Abonnement bestätigen
    ignore: Der Link gilt {days} Tage. Wenn Sie nichts angefordert haben, ignorieren Sie diese
      E-Mail; es ändert sich nichts.
  confirm:
    heading: Bestätigen Sie Ihr Abonnement
    text: '{title} an {email} schicken?'
    button: Ja, abonnieren
  confirmed:
    heading: Ihr Abonnement ist aktiv
    text: Die nächste Ausgabe von {title} geht an {email}.
    preferences: Einstellungen ändern
  preferences:
    heading: Ihre Einstellungen
    for: Für {email}
    receive: Jede Ausgabe erhalten
    pause: Pausieren, bis ich es wieder einschalte
    leave: Abbestellen
    join: Abonnieren, nach Bestätigung per E-Mail
    stay_out: Nicht abonniert
    save: Speichern
    saved: Ihre Einstellungen sind gespeichert.
    confirm_first: Gespeichert. Um das neue Abonnement zu starten, öffnen Sie den Link, den wir
      Ihnen schicken.
    nothing: Diese Adresse hat kein Briefing abonniert.
    waiting: Wartet auf Ihre Bestätigung per E-Mail
    send_again: Link noch einmal schicken
    confirm_later: Gespeichert. Unsere E-Mails verzögern sich gerade. Öffnen Sie den Link,
      sobald er ankommt, um das neue Abonnement zu starten.
    partly_saved: 'Gespeichert wurde:'
    changed:
      receives: "Sie erhalten die gewählten Ausgaben von {title}."
      language: '{title} kommt in der neuen Sprache.'
      paused: '{title} ist pausiert.'
      resumed: '{title} kommt wieder.'
      left: Sie haben {title} abbestellt.
    client_limit: Es wurde keine Bestätigung verschickt, weil aus Ihrem Netz zu viele
      Anmeldungen kamen. Versuchen Sie es in einer Stunde erneut.
    address_limit: Es wurde keine Bestätigung verschickt, weil eine Adresse höchstens drei am
      Tag erhält. Versuchen Sie es morgen erneut.
  unsubscribe:
    heading: Abbestellen?
    text: '{title} nicht mehr an {email} schicken?'
    button: Abbestellen
    instead: Stattdessen pausieren oder die Sprache ändern
  unsubscribed:
    heading: Sie haben abbestellt
    text: '{title} geht nicht mehr an {email}.'
    return: Anders überlegt? Wieder abonnieren
    ask: Bitten Sie den Absender, Sie wieder einzutragen, wenn Sie zurückkommen möchten.
    still: '{title} erhalten Sie weiterhin.'
  archive:
    heading: Frühere Ausgaben
    subscribe: Per E-Mail abonnieren
    feed: Atom-Feed
    older: Ältere Ausgaben
    empty: Hier gibt es noch keine Ausgaben.
    newer: Neuere Ausgaben
  closed:
    heading: Die Anmeldung ist geschlossen
    text: Wenn Sie bereits abonniert haben, führen die Links am Ende jeder E-Mail zu Ihren
      Einstellungen.
  expired:
    heading: Dieser Link ist abgelaufen
    text: Ein Bestätigungslink gilt drei Tage.
    again: Neuen Link anfordern
  bad_link:
    heading: Dieser Link funktioniert nicht
    text: Vielleicht fehlt ein Teil. Öffnen Sie ihn erneut am Ende einer aktuellen E-Mail.
  not_subscribed:
    heading: Sie haben kein Abonnement
    text: Das Abonnement, zu dem dieser Link gehörte, wurde gelöscht.
  too_many:
    heading: Zu viele Anfragen
    text: Aus Ihrem Netzwerk kamen zu viele Anmeldungen. Versuchen Sie es in einer Stunde
      erneut.
  not_found:
    heading: Seite nicht gefunden
    text: Diese Seite gibt es nicht, oder sie ist privat.
  unavailable:
    heading: Bitte versuchen Sie es erneut
    text: Das hat wegen eines Fehlers bei uns nicht geklappt. Versuchen Sie es in einigen
      Minuten erneut.
  edition:
    prev: Vorherige
    next: Nächste
  go_home: Zur Startseite
  receives:
    label: "Was Sie erhalten"
    daily: "Jede Ausgabe"
    weekly: "Nur den Wochenrückblick"
    both: "Jede Ausgabe und den Wochenrückblick"
  schedule:
    daily: Erscheint täglich um {time} Uhr ({zone}).
    weekdays: Erscheint montags bis freitags um {time} Uhr ({zone}).
    weekly: Erscheint jeden {days} um {time} Uhr ({zone}).
    review: "Der Wochenrückblick erscheint jeden {days} um {time} Uhr ({zone})."
    some_days: Erscheint an festen Tagen um {time} Uhr ({zone}).
    next: 'Nächste Ausgabe: {day}.'
    latest: Neueste Ausgabe lesen
  already:
    heading: Bereits abonniert
    text: '{email} hat {title} bereits abonniert. Ihre seither gewählten Einstellungen bleiben erhalten.'
  delayed:
    heading: Unsere E-Mails verzögern sich
    text: Ihre Anfrage ist da, und wir schicken den Link so bald wie möglich an {email}. Sie
      müssen nicht erneut anfragen. An eine Adresse schicken wir höchstens drei solche E-Mails
      am Tag.
  left_since:
    heading: Dieser Link gilt nicht mehr
    text: Das Abonnement wurde beendet, nachdem dieser Link verschickt wurde.
  cut_link:
    heading: Dieser Link ist unvollständig
    text: Ein Teil fehlt oder wurde verändert. Öffnen Sie ihn erneut aus der E-Mail oder
      kopieren Sie ihn ganz.
