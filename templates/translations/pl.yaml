# Polish. A language model translated this file, and no native speaker has checked it.
# What is left out here is taken from en.yaml.

report:
  top_stories: Najważniejsze wiadomości
  in_brief: W skrócie
  watchlist: Obserwowane
  watch_more: "Jeszcze {count}"
  projects: Projekty z GitHuba
  trends: Trendy
  upcoming: Co przed nami
  actions: Sugerowane działania
  why: 'Dlaczego to ważne:'
  note: 'Od redakcji:'
  on_github: 'Na GitHubie:'
  update: Aktualizacja
  update_lead: 'Aktualizacja: '
  correction: 'Sprostowanie:'
  changed: 'Zmiana:'
  changed_notice: To wydanie zmieniono po publikacji.
  correction_subject: 'Sprostowanie: {subject}'
  sample: 'Przykład:'
  sample_subject: '[Przykład] {subject}'
  sample_notice: Wszystkie firmy, media i wydarzenia są tu zmyślone, a linki nigdzie nie
    prowadzą.
  shortened: To wydanie nie mieści się w jednej wiadomości. Reszta jest w jej wersji tekstowej.
  cutoff: Stan na {time} ({zone})
  minutes:
    one: '{count} minuta czytania'
    few: '{count} minuty czytania'
    other: '{count} minut czytania'
  zones:
    UTC: UTC
  via: '{origin} (przedruk: {outlet})'
  languages:
    other: obcy
  links_in: 'Język {language}:'
  in_language: język {language}
  words_of: 'źródło: {outlet}'
  quoted: „{text}”
  own_words: tekst oryginalny
  stars:
    one: '{stars} gwiazdka'
    few: '{stars} gwiazdki'
    other: '{stars} gwiazdek'
  gain:
    day: +{gain} w ciągu dnia
    week: +{gain} w ciągu tygodnia
    days: +{gain} w ciągu {count} dni
  release: Wersja {tag}
  theme:
    count: 'Liczba wiadomości: {count}, a zwykle {usual}.'
    new: 'Liczba wiadomości: {count}, a zwykle nie ma żadnej.'
  earlier: "Pisaliśmy o tym:"
  weekly:
    title: "{title}: przegląd tygodnia"
    subject: "Tydzień: {subject}"
    span: "{first} – {last}"
    heading: "Najważniejsze w tym tygodniu"
    step_format: "EEE, d MMM"
    step: "{day}:"
    standing: "Stan sprawy ({day}):"
    told: "W naszych wydaniach:"
    footer: "Przegląd opiera się na naszych wydaniach z tego tygodnia wraz z poprawkami; każda data to data wydania."
  dive:
    label: Analiza
    subject: 'Analiza: {subject}'
    market: Rynek
    competitors: Konkurencja
    users: Użytkownicy
    untold: Zapisane wiadomości nic o tym nie mówią.
    sources: Źródła
  links:
    web: Czytaj w przeglądarce
    preferences: Ustawienia
    unsubscribe: Wypisz się
    story: Link do wiadomości
  footer:
    model: Tekst napisał model AI na podstawie podlinkowanych źródeł, z którymi został
      automatycznie porównany.
    extraction: Zestawiono automatycznie ze słów źródeł, w ich językach; tekstu nie pisał model
      AI.
    articles:
      one: W całości przeczytano jeden artykuł, a poza tym nagłówki i fragmenty.
      few: W całości przeczytano {count} artykuły, a poza tym nagłówki i fragmenty.
      other: W całości przeczytano {count} artykułów, a poza tym nagłówki i fragmenty.
    no_articles: Przeczytano tylko nagłówki i fragmenty, a nie całe artykuły.
    stand_ins: Model nie ukończył {steps}, więc użyto prostszej metody.
    steps:
      pick_news: wyboru wiadomości
      pick_projects: wyboru projektów
      analyse: szukania trendów
      write: pisania
      review: sprawdzania tekstu
    edited: To wydanie poprawiła redakcja.
    opinion: 'Nasza opinia, a nie fakty ze źródeł: {parts}.'
    parts:
      why: „Dlaczego to ważne”
      trend: trendy
      action: sugerowane działania
    missing: 'Źródła, których nie udało się odczytać:'
    more: i jeszcze {count}

  quotes: Co podają źródła
mail:
  preview_subject: '[Podgląd] {subject}'
  preview_banner: 'To wydanie nie zostało wysłane. Aby je wysłać, uruchom: reporter approve --briefing
    {briefing}. Aby je najpierw zmienić, użyj reporter edit lub reporter reject.'
  preview_weekly: "Przy przeglądzie tygodnia każde z tych poleceń wymaga --weekly."
  test_subject: Test z programu reporter
  test_text: "Ta wiadomość dotarła, więc ustawienia smtp działają.\n"

pages:
  language: Język
  home:
    heading: Biuletyny
    email: Adres e-mail
    subscribe: Zapisz się
    promise: Wyślemy Ci link do potwierdzenia. Niczego nie śledzimy, a wypisać się możesz w
      każdej chwili.
    archive: 'Poprzednie wydania: {title}'
    bad_address: To nie wygląda na adres e-mail. Sprawdź go i spróbuj ponownie.
    bad_domain: 'Zapisać można tylko adresy w domenach: {domains}.'
    no_briefing: Wybierz co najmniej jeden biuletyn.
    latest: Najnowsze wydanie
    only_in: 'Dostępne języki: tylko {languages}.'
    lacks_language: '{title} nie ukazuje się w wybranym języku. Język wysyłki: {language}.'
  check_inbox:
    heading: Sprawdź skrzynkę
    text: Aby dokończyć, otwórz link, który wysyłamy na adres {email}. Jeśli nic nie przyjdzie w
      ciągu kilku minut, zajrzyj do spamu. Na jeden adres wysyłamy najwyżej trzy takie
      wiadomości dziennie.
  letter:
    subject: 'Potwierdź subskrypcję: {title}'
    text: Ktoś (mamy nadzieję, że Ty) poprosił o wysyłanie biuletynu „{title}” na ten adres. Aby
      to potwierdzić, otwórz ten link.
    button: Potwierdź subskrypcję
    ignore: Link działa przez {days} dni. Jeśli to nie Twoja prośba, zignoruj tę wiadomość, a
      nic się nie zmieni.
  confirm:
    heading: Potwierdź subskrypcję
    text: Wysyłać biuletyn „{title}” na adres {email}?
    button: Tak, zapisz mnie
  confirmed:
    heading: Subskrypcja jest aktywna
    text: Następne wydanie biuletynu „{title}” trafi na adres {email}.
    preferences: Zmień ustawienia
  preferences:
    heading: Twoje ustawienia
    for: Dla adresu {email}
    receive: Wysyłaj mi każde wydanie
    pause: Wstrzymaj, aż włączę ponownie
    leave: Wypisz mnie
    join: Zapisz mnie po potwierdzeniu e-mailem
    stay_out: Brak subskrypcji
    save: Zapisz
    saved: Ustawienia zostały zapisane.
    confirm_first: Zapisano. Aby rozpocząć nową subskrypcję, otwórz link, który Ci wyślemy.
    nothing: Ten adres nie subskrybuje żadnego biuletynu.
    waiting: Czeka na potwierdzenie e-mailem
    send_again: Wyślij link ponownie
    confirm_later: Zapisano. Nasze e-maile są teraz opóźnione. Aby rozpocząć nową subskrypcję,
      otwórz link, gdy dotrze.
    partly_saved: 'Zapisano te zmiany:'
    changed:
      receives: "Otrzymasz wybrane wydania: {title}."
      language: '{title}: zmieniono język.'
      paused: '{title}: wysyłka wstrzymana.'
      resumed: '{title}: wysyłka wznowiona.'
      left: '{title}: subskrypcja zakończona.'
    client_limit: Nie wysłano potwierdzenia, bo z Twojej sieci przyszło zbyt wiele zapisów.
      Spróbuj ponownie za godzinę.
    address_limit: Nie wysłano potwierdzenia, bo jeden adres dostaje najwyżej trzy dziennie.
      Spróbuj ponownie jutro.
  unsubscribe:
    heading: Chcesz się wypisać?
    text: Przestać wysyłać biuletyn „{title}” na adres {email}?
    button: Wypisz mnie
    instead: Zamiast tego wstrzymaj wysyłkę lub zmień język
  unsubscribed:
    heading: Subskrypcja zakończona
    text: Biuletyn „{title}” nie trafia już na adres {email}.
    return: Zmieniasz zdanie? Zapisz się ponownie
    ask: Aby wrócić, poproś nadawcę o ponowne dodanie adresu.
    still: 'Nadal otrzymujesz: {title}.'
  archive:
    heading: Poprzednie wydania
    subscribe: Subskrybuj przez e-mail
    feed: Kanał Atom
    older: Starsze wydania
    empty: Nie ma tu jeszcze żadnych wydań.
    newer: Nowsze wydania
  closed:
    heading: Zapisy są zamknięte
    text: Jeśli już subskrybujesz, linki na końcu każdej wiadomości prowadzą do Twoich ustawień.
  expired:
    heading: Ten link wygasł
    text: Link potwierdzający jest ważny trzy dni.
    again: Poproś o nowy
  bad_link:
    heading: Ten link nie działa
    text: Może brakować jego części. Otwórz go ponownie ze stopki jednej z ostatnich wiadomości.
  not_subscribed:
    heading: Nie masz subskrypcji
    text: Subskrypcja, do której należał ten link, została usunięta.
  too_many:
    heading: Zbyt wiele żądań
    text: Z Twojej sieci przyszło zbyt wiele zgłoszeń. Spróbuj ponownie za godzinę.
  not_found:
    heading: Nie znaleziono strony
    text: Taka strona nie istnieje albo jest prywatna.
  unavailable:
    heading: Spróbuj ponownie
    text: Nie udało się z powodu błędu po naszej stronie. Spróbuj ponownie za kilka minut.
  edition:
    prev: Poprzednie
    next: Następne
  go_home: Przejdź na stronę główną
  receives:
    label: "Co wysyłać"
    daily: "Każde wydanie"
    weekly: "Tylko przegląd tygodnia"
    both: "Każde wydanie i przegląd tygodnia"
  schedule:
    daily: Wysyłka codziennie o {time} ({zone}).
    weekdays: Wysyłka od poniedziałku do piątku o {time} ({zone}).
    weekly: 'Wysyłka co tydzień: {days}, o {time} ({zone}).'
    review: "Przegląd tygodnia: {days}, o {time} ({zone})."
    some_days: Wysyłka w ustalone dni o {time} ({zone}).
    next: 'Następne wydanie: {day}.'
    latest: Przeczytaj najnowsze wydanie
  already:
    heading: Subskrypcja już istnieje
    text: '{email} już subskrybuje: {title}. Wybrane od tego czasu ustawienia pozostają bez zmian.'
  delayed:
    heading: Nasze e-maile są opóźnione
    text: Mamy Twoje zgłoszenie i wyślemy link na adres {email}, gdy tylko się da. Nie trzeba go
      ponawiać. Na jeden adres wysyłamy najwyżej trzy takie e-maile dziennie.
  left_since:
    heading: Ten link już nie działa
    text: Subskrypcję zakończono po wysłaniu tego linku.
  cut_link:
    heading: Ten link jest niepełny
    text: Brakuje jego części albo została zmieniona. Otwórz go ponownie z e-maila lub skopiuj w
      całości.
