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
  urgent: "Eilmeldung: {subject}"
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
      one: Grundlage sind ein Artikel sowie Überschriften und Auszüge.
      other: Grundlage sind {count} Artikel sowie Überschriften und Auszüge.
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
  preview_invitation: 'Hier können Sie die Ausgabe samt Quellen lesen, korrigieren und freigeben:'
  preview_open: Redaktionsseite öffnen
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
    no_weekly: "{title} hat keinen Wochenrückblick."
    each_edition: Sie erhalten jede Ausgabe.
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
    unchanged: Es wurde nichts geändert.
    confirm_first: Um das neue Abonnement zu starten, öffnen Sie den Link, den wir
      Ihnen schicken.
    nothing: Diese Adresse hat kein Briefing abonniert.
    waiting: Wartet auf Ihre Bestätigung per E-Mail
    send_again: Link noch einmal schicken
    confirm_later: Unsere E-Mails verzögern sich gerade. Öffnen Sie den Link,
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
  search:
    heading: Suche
    label: Meldung suchen
    nothing: Keine Meldung enthält alle diese Wörter.
    more: Das sind die neuesten Treffer. Mit einem weiteren Wort finden Sie auch ältere.
  no_editing:
    heading: Dieser Link öffnet die Redaktionsseite nicht
    text: Er ist abgelaufen oder unvollständig, oder Sie gehören nicht mehr zur Redaktion.
      Der Betreiber kann mit reporter edit --link einen neuen erstellen.

# The editor's page.
editor:
  state:
    published: Veröffentlicht
    awaiting_approval: Wartet auf Sie
    held: Zurückgehalten
    making: Wird geschrieben
    expired: Verfallen
    failed: Fehlgeschlagen
    empty: Nichts Neues
  cause:
    nothing_new: Der letzte Lauf hat nichts Neues gefunden.
    outage: Keine Quelle hat geantwortet.
    run_failed: Der letzte Lauf ist fehlgeschlagen.
    model_failed: Das Modell ist ausgefallen, daher steht hier der Wortlaut der Quellen.
    gate_cut: Die Prüfung hat einen großen Teil des Textes gestrichen.
    outdated: Die Ausgabe ist nicht mehr aktuell und wird nur nach Freigabe versendet.
  stand_ins: Das Modell wurde nicht fertig, daher stehen Teile im Wortlaut der Quellen.
  revision: Fassung {number}
  signed_in: Dieser Link ist für {editor}. Wer ihn hat, kann diese Ausgabe ändern.
  send_by: 'Automatischer Versand, falls niemand eingreift: {time}.'
  leaves_at: 'Freigegeben. Versand: {time}.'
  sent:
    one: An eine Person verschickt.
    other: An {count} Personen verschickt.
  pending: 'Noch ausstehend: {count}.'
  rejected: 'Vom Mailserver der Empfänger abgelehnt: {count}.'
  corrections_sent: 'Korrekturen: {sent} verschickt, {pending} ausstehend.'
  readers:
    one: eine Person
    other: '{count} Personen'
  refresh: Aktualisieren
  live: Was Sie hier speichern, erscheint sofort im Archiv und ist als geändert markiert.
    E-Mails gehen erst hinaus, wenn Sie es veranlassen.
  redo: Dies ist eine neue Fassung einer bereits veröffentlichten Ausgabe.
  see_published: Die veröffentlichte Fassung korrigieren
  see_redo: Die wartende neue Fassung ansehen
  back: Zurück zur Ausgabe
  as_sent: Leseransicht
  tap: Tippen Sie auf einen Satz, um seine Belege zu sehen.
  check: Prüfen
  no_sources: Keine Quellen
  stopped:
    one: Die Prüfung hat einen Satz gestoppt
    other: Die Prüfung hat {count} Sätze gestoppt
  edit: Bearbeiten
  up: Nach oben
  down: Nach unten
  swap: Tauschen
  drop: Streichen
  unsourced: Die Quellen sagen das nicht mehr. Links entfernen.
  undo: Rückgängig
  go_back: Zu dieser Fassung zurückkehren
  unsaved: Noch nicht gespeichert
  discard: Meinen Text verwerfen
  in_full: Ausführlich schreiben
  drop_it: In allen Sprachen streichen
  save: Speichern
  save_public: Speichern und veröffentlichen
  clear_to_delete: Leeren Sie ein Feld, um seinen Satz zu löschen.
  kept: Ihr Text bleibt unten erhalten.
  now_reads: 'Jetzt steht dort:'
  history: Wer was getan hat
  role:
    step: Datierter Schritt
    subject: Betreff
    preheader: Vorschauzeile
    summary: Zusammenfassung
    headline: Überschrift
    body: Text
    why: Warum das wichtig ist
    brief: Kurz gemeldet
    project: Beschreibung
    upcoming: Was ansteht
    trend: Trend
    action: Empfehlung
    note: Anmerkung der Redaktion
  by:
    model: Vom Modell geschrieben und geprüft.
    source: Wortlaut der Quelle.
    editor: Von der Redaktion geschrieben.
  finding:
    figure: Eine Zahl ist fraglich.
    date: Ein Datum ist fraglich.
    name: Ein Name ist fraglich.
    quotation: Das Zitat weicht von der Quelle ab.
    link: Der Satz enthält eine Webadresse.
    wording: Das steht nicht in den Quellen.
    added: Das steht nicht in den Quellen.
    citation: Es fehlt eine Quelle.
    language: Der Satz ist in einer anderen Sprache.
    style: Der Satz verstößt gegen die Stilregeln.
    swapped: Es ist vertauscht, wer was getan hat.
    negated: Die Quellen sagen das Gegenteil.
    overstated: Der Satz sagt mehr als die Quellen.
    miscredited: Der Satz nennt die falsche Quelle.
    accusation: Der Vorwurf ist zu schwach belegt.
    disputed: Die Quellen widersprechen sich.
    planted: Der Satz gibt Werbung oder eine eingeschleuste Anweisung wieder.
    unreviewed: Der Satz konnte nicht geprüft werden.
    other: Die Prüfung hat Einwände.
  aside:
    heading: Von der Seite genommen
    link: Ansehen, was entfernt wurde
    text: Diese Sätze beruhten auf etwas, das geändert oder gestrichen wurde. Korrigieren
      Sie sie und setzen Sie sie wieder ein, oder lassen Sie sie weg.
    restore: Wieder einsetzen
  bring_in:
    heading: Meldung tauschen oder hinzufügen
    place: Wo
    added: Nach den anderen Meldungen
    instead: 'Anstelle von: {story}'
    shortlist: Aus der Vorauswahl
    outlets:
      one: ein Medium
      other: '{count} Medien'
    more: '{count} weitere'
    link: Link zur Meldung
    or_link: Oder per Link
    write: Schreiben und aufnehmen
  wait:
    story: Die Meldung wird geschrieben und geprüft.
    edition: Die Ausgabe wird neu geschrieben.
    other: '{editor} nimmt gerade eine Meldung auf:'
    refresh: Diese Seite aktualisiert sich von selbst. Sie können sie schließen; die Arbeit
      läuft weiter.
    stalled: Es gibt noch keine Ausgabe. Der Betreiber kann sie mit reporter once erstellen.
  decide:
    go: Freigeben …
    heading: Bereit zum Versand?
    warnings:
      one: '{language}: Ein Satz hat eine Warnung.'
      other: '{language}: {count} Sätze haben Warnungen.'
    older: Die veröffentlichte Ausgabe wurde korrigiert, nachdem diese Fassung entstand. Prüfen
      Sie, ob sie denselben Fehler enthält.
    approve:
      one: Freigeben und an eine Person senden
      other: Freigeben und an {count} Personen senden
    publish: Freigeben und veröffentlichen
    send_back: Stattdessen zurückgeben
    note: Was soll anders geschrieben werden?
    rewrites: Dieselben Meldungen werden neu geschrieben. Sätze, die die Redaktion geändert
      hat, bleiben nicht erhalten.
    rewrite: Zurückgeben
  notice:
    choose: Bleibt ein Feld leer, wird in dieser Sprache niemand benachrichtigt.
    go: Leser informieren …
    heading: Den Lesern sagen, was falsch war
    changed: Die Seite wurde seit dem Erscheinen geändert. Schreiben Sie, was falsch war.
    unchanged: Seit der letzten Mitteilung an die Leser hat sich nichts geändert. Korrigieren
      Sie zuerst den Text, sofern ein Hinweis allein nicht genügt.
    note: Korrektur ({language})
    review: Ansehen, wer eine E-Mail bekäme
    publish: Ohne E-Mail veröffentlichen
    withdraw: „{note}“ zurückziehen
    withdrawing: Der Hinweis verschwindet von der Seite, und noch nicht verschickte E-Mails
      werden gestoppt. Verschickte lassen sich nicht zurückholen.
    withdraw_it: Hinweis zurückziehen
  mail:
    untold: "Niemand wird benachrichtigt in: {languages}."
    heading: Diese Korrektur verschicken?
    edition: Sie betrifft {title} ({day}).
    rooms: 'Sie geht auch an diese Chaträume: {rooms}.'
    unchanged: 'Unverändert: {languages}. Trotzdem verschicken.'
    final: Sie geht an alle, die den Fehler erhalten haben. E-Mails lassen sich nicht zurückholen.
    send:
      one: An eine Person verschicken
      other: An {count} Personen verschicken
  feedback:
    marked: Markiert
    more: Mehr davon
    less: Weniger davon
    missed: Nicht erschienene Meldungen
  done:
    undone: Die frühere Fassung ist zurück.
    saved: Gespeichert.
    marked: Für künftige Ausgaben vermerkt.
    unmarked: Die Markierung ist entfernt.
    unchanged: Es wurde nichts geändert.
    dropped: Gestrichen.
    brought_in: Die Meldung ist aufgenommen.
    not_brought_in: Die Meldung konnte nicht aufgenommen werden.
    approved: Freigegeben.
    rewritten: Neu geschrieben.
    not_rewritten: Die Ausgabe konnte nicht neu geschrieben werden.
    noticed: Der Hinweis ist veröffentlicht.
    mailed: Die Korrektur ist unterwegs.
    withdrawn: Der Hinweis ist zurückgezogen.
  deed:
    went_back: kehrte zurück zu Fassung
    removed_sources: entfernte die Quellen
    reworded: umformuliert
    deleted: gelöscht
    set_aside: zurückgestellt
    restored: wieder eingesetzt
    noted: Anmerkung hinzugefügt
    reordered: Reihenfolge geändert
    dropped: gestrichen
    brought_in: aufgenommen
    approved: freigegeben
    sent_back: zurückgegeben
    published_notice: Korrektur veröffentlicht
    mailed_notice: Korrektur verschickt
    withdrew_notice: Korrektur zurückgezogen
    working: läuft
    failed: fehlgeschlagen
  refused:
    working: Nicht ausgeführt, weil noch eine Meldung geschrieben wird. Lesen Sie sie zuerst.
    unsaved: Speichern oder verwerfen Sie zuerst Ihren Text.
    conflict: Nicht gespeichert, weil jemand denselben Satz geändert hat. Erneutes Speichern ersetzt diese Änderung.
    stale: Nicht ausgeführt, weil die Ausgabe inzwischen geändert wurde. Dies ist die neue
      Fassung.
    not_waiting: Nicht ausgeführt, weil die Ausgabe nicht mehr auf Freigabe wartet.
    not_published: Niemand hat diese Ausgabe erhalten, daher braucht sie keine Korrektur.
    busy: Nicht ausgeführt, weil gerade eine Ausgabe entsteht. Versuchen Sie es in einer Minute
      erneut.
    too_long: Das ist zu lang. Ein Feld fasst 1.000 Zeichen.
    no_headline: Eine Meldung braucht ihre Überschrift. Um sie von der Seite zu nehmen, wählen
      Sie „Streichen“.
    nothing_left: Dann bliebe nichts übrig. Geben Sie die Ausgabe stattdessen einfach nicht
      frei.
    empty_note: Schreiben Sie zuerst eine Anmerkung.
    no_language: Diese Ausgabe gibt es nicht in dieser Sprache.
    no_notice: Dieser Hinweis ist schon entfernt.
    no_model: Es ist kein Modell eingerichtet, das die Ausgabe neu schreiben könnte.
    no_such_story: Wählen Sie eine Meldung aus der Liste oder geben Sie einen Link an, der
      mit https:// beginnt.
    on_the_page: Diese Meldung steht schon auf der Seite.
    unchanged: Für einige dieser Leser hat sich nichts geändert. Bestätigen Sie, dass sie
      eine E-Mail bekommen sollen.
    failed: Das hat nicht geklappt.
