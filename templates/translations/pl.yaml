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
  urgent: "Pilne: {subject}"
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
      one: Wykorzystano jeden artykuł, a poza tym nagłówki i fragmenty.
      few: Wykorzystano {count} artykuły, a poza tym nagłówki i fragmenty.
      other: Wykorzystano {count} artykułów, a poza tym nagłówki i fragmenty.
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
  preview_invitation: 'Tutaj przeczytasz wydanie wraz ze źródłami, poprawisz je i zatwierdzisz:'
  preview_open: Otwórz stronę redakcji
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
    no_weekly: "{title} nie ma przeglądu tygodnia."
    each_edition: Otrzymasz każde wydanie.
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
    unchanged: Nic nie zmieniono.
    confirm_first: Aby rozpocząć nową subskrypcję, otwórz link, który Ci wyślemy.
    nothing: Ten adres nie subskrybuje żadnego biuletynu.
    waiting: Czeka na potwierdzenie e-mailem
    send_again: Wyślij link ponownie
    confirm_later: Nasze e-maile są teraz opóźnione. Aby rozpocząć nową subskrypcję,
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
  search:
    heading: Szukaj
    label: Znajdź wiadomość
    nothing: Żadna wiadomość nie zawiera wszystkich tych słów.
    more: To najnowsze wyniki. Dodaj słowo, aby dotrzeć do starszych.
  no_editing:
    heading: Ten link nie otwiera strony redakcji
    text: Link wygasł, nie został skopiowany w całości albo nie należysz już do redakcji.
      Administrator może utworzyć nowy poleceniem reporter edit --link.

# The editor's page.
editor:
  state:
    published: Opublikowane
    awaiting_approval: Czeka na Ciebie
    held: Wstrzymane
    making: W przygotowaniu
    expired: Wygasło
    failed: Niepowodzenie
    empty: Brak wiadomości
  cause:
    nothing_new: Ostatnie uruchomienie nie znalazło nic nowego.
    outage: Żadne źródło nie odpowiedziało.
    run_failed: Ostatnie uruchomienie się nie powiodło.
    model_failed: Model zawiódł, więc użyto słów samych źródeł.
    gate_cut: Weryfikacja odrzuciła dużą część tekstu.
    outdated: Wydanie jest nieaktualne, więc nie zostanie wysłane bez zatwierdzenia.
  stand_ins: Model nie ukończył pracy, więc część tekstu to słowa samych źródeł.
  revision: Wersja {number}
  signed_in: 'To link dla: {editor}. Każdy, kto go ma, może zmienić to wydanie.'
  send_by: 'Automatyczna wysyłka, jeśli nikt nie zareaguje: {time}.'
  leaves_at: 'Zatwierdzone. Wysyłka: {time}.'
  sent:
    one: Wysłano do jednego czytelnika.
    other: Wysłano do {count} czytelników.
  pending: 'Do wysłania: {count}.'
  rejected: 'Odrzucone przez serwer odbiorcy: {count}.'
  corrections_sent: 'Sprostowania: wysłano {sent}, do wysłania {pending}.'
  readers:
    one: jeden czytelnik
    other: '{count} czytelników'
  refresh: Odśwież
  live: To, co tu zapiszesz, od razu pojawi się w archiwum z oznaczeniem zmiany. Bez Twojej
    decyzji nikt nie dostanie e-maila.
  redo: To nowa wersja wydania, które czytelnicy już mają.
  see_published: Popraw opublikowaną wersję
  see_redo: Zobacz nową, oczekującą wersję
  back: Wróć do wydania
  as_sent: Widok czytelnika
  tap: Dotknij zdania, aby zobaczyć, na czym się opiera.
  check: Sprawdź
  no_sources: Brak źródeł
  stopped:
    one: Weryfikacja zatrzymała jedno zdanie
    few: Weryfikacja zatrzymała {count} zdania
    other: Weryfikacja zatrzymała {count} zdań
  edit: Edytuj
  up: Przesuń wyżej
  down: Przesuń niżej
  swap: Zamień
  drop: Usuń
  unsourced: Źródła już tego nie potwierdzają. Usuń linki.
  undo: Cofnij
  go_back: Wróć do tej wersji
  unsaved: Jeszcze nie zapisano
  discard: Odrzuć mój tekst
  in_full: Napisz w pełni
  drop_it: Usuń we wszystkich językach
  save: Zapisz
  save_public: Zapisz i opublikuj
  clear_to_delete: Wyczyść pole, aby usunąć jego zdanie.
  kept: Twój tekst zachowano poniżej.
  now_reads: 'Obecne brzmienie:'
  history: Kto co zrobił
  role:
    step: Etap z datą
    subject: Temat
    preheader: Wiersz podglądu
    summary: Podsumowanie
    headline: Nagłówek
    body: Tekst
    why: Dlaczego to ważne
    brief: W skrócie
    project: Opis
    upcoming: Co przed nami
    trend: Trend
    action: Sugerowane działanie
    note: Od redakcji
  by:
    model: Tekst napisany przez model i zweryfikowany.
    source: Słowa samego źródła.
    editor: Tekst redakcji.
  finding:
    figure: Liczba budzi wątpliwości.
    date: Data budzi wątpliwości.
    name: Nazwa lub nazwisko budzi wątpliwości.
    quotation: Cytat różni się od źródła.
    link: Zawiera adres internetowy.
    wording: Źródła tego nie podają.
    added: Źródła tego nie podają.
    citation: Brakuje źródła.
    language: Zdanie jest w innym języku.
    style: Narusza zasady stylu redakcji.
    swapped: Pomylono, kto co zrobił.
    negated: Źródła podają coś przeciwnego.
    overstated: Mówi więcej niż źródła.
    miscredited: Wskazuje niewłaściwe źródło.
    accusation: Zarzut ma zbyt słabe podstawy.
    disputed: Źródła są ze sobą sprzeczne.
    planted: Powtarza reklamę lub podrzucone polecenie.
    unreviewed: Nie udało się tego zweryfikować.
    other: Weryfikacja zgłasza zastrzeżenia.
  aside:
    heading: Zdjęte ze strony
    link: Zobacz, co zdjęto
    text: Te zdania opierały się na czymś, co zmieniono lub usunięto. Popraw je i przywróć
      albo pomiń.
    restore: Przywróć je
  bring_in:
    heading: Zamień lub dodaj wiadomość
    place: Gdzie
    added: Po pozostałych wiadomościach
    instead: 'Zamiast: {story}'
    shortlist: Z listy kandydatów
    outlets:
      one: jedno źródło
      few: '{count} źródła'
      other: '{count} źródeł'
    more: Jeszcze {count}
    link: Link do wiadomości
    or_link: Albo podaj link
    write: Napisz i dodaj
  wait:
    story: Trwa pisanie i weryfikacja wiadomości.
    edition: Wydanie jest pisane od nowa.
    other: '{editor} dodaje wiadomość:'
    refresh: Ta strona odświeża się sama. Możesz ją zamknąć; praca będzie trwać dalej.
    stalled: Nie ma jeszcze wydania. Administrator może je utworzyć poleceniem reporter once.
  decide:
    go: Zatwierdź…
    heading: Gotowe do wysyłki?
    warnings:
      one: '{language}: jedno zdanie ma ostrzeżenie.'
      few: '{language}: {count} zdania mają ostrzeżenia.'
      other: '{language}: {count} zdań ma ostrzeżenia.'
    older: Opublikowane wydanie poprawiono już po napisaniu tej wersji. Sprawdź, czy nie ma
      w niej tego samego błędu.
    approve:
      one: Zatwierdź i wyślij do jednego czytelnika
      other: Zatwierdź i wyślij do {count} czytelników
    publish: Zatwierdź i opublikuj
    send_back: Zamiast tego odeślij do poprawy
    note: Co należy zmienić?
    rewrites: Te same wiadomości zostaną napisane od nowa. Zdania zmienione przez redakcję
      nie zostaną zachowane.
    rewrite: Odeślij do poprawy
  notice:
    choose: Zostaw puste pole, aby nie powiadamiać w tym języku.
    go: Powiadom czytelników…
    heading: Poinformuj czytelników o błędzie
    changed: Strona zmieniła się, odkąd dostali ją czytelnicy. Napisz, na czym polegał błąd.
    unchanged: Od ostatniej informacji dla czytelników nic się nie zmieniło. Najpierw popraw
      tekst, chyba że wystarczy samo sprostowanie.
    note: Sprostowanie ({language})
    review: Zobacz, kto dostałby e-mail
    publish: Opublikuj bez wysyłki
    withdraw: Wycofaj „{note}”
    withdrawing: Sprostowanie zniknie ze strony, a niewysłane e-maile zostaną zatrzymane.
      Wysłanych nie da się cofnąć.
    withdraw_it: Wycofaj sprostowanie
  mail:
    untold: "Bez powiadomienia: {languages}."
    heading: Wysłać to sprostowanie?
    edition: 'Dotyczy wydania: {title}, {day}.'
    rooms: 'Trafi też na te czaty: {rooms}.'
    unchanged: 'Bez zmian: {languages}. Wyślij mimo to.'
    final: Trafi do tych, którzy dostali wersję z błędem. E-maili nie da się cofnąć.
    send:
      one: Wyślij do jednego czytelnika
      other: Wyślij do {count} czytelników
  feedback:
    marked: Oznaczono
    more: Więcej takich
    less: Mniej takich
    missed: Wiadomości, które się nie ukazały
  done:
    undone: Przywrócono wcześniejszą wersję.
    saved: Zapisano.
    marked: Zapamiętano na kolejne wydania.
    unmarked: Oznaczenie usunięto.
    unchanged: Niczego nie zmieniono.
    dropped: Usunięto.
    brought_in: Wiadomość dodano.
    not_brought_in: Nie udało się dodać wiadomości.
    approved: Zatwierdzono.
    rewritten: Napisano od nowa.
    not_rewritten: Nie udało się napisać wydania od nowa.
    noticed: Sprostowanie opublikowano.
    mailed: Sprostowanie jest w drodze.
    withdrawn: Sprostowanie wycofano.
  deed:
    went_back: powrót do wersji
    removed_sources: usunięcie źródeł
    reworded: zmiana tekstu
    deleted: usunięcie zdania
    set_aside: odłożenie
    restored: przywrócenie
    noted: dodanie uwagi
    reordered: zmiana kolejności
    dropped: usunięcie wiadomości
    brought_in: dodanie wiadomości
    approved: zatwierdzenie
    sent_back: odesłanie do poprawy
    published_notice: publikacja sprostowania
    mailed_notice: wysyłka sprostowania
    withdrew_notice: wycofanie sprostowania
    working: w toku
    failed: niepowodzenie
  refused:
    working: Nie wykonano, bo wiadomość jest jeszcze pisana. Najpierw ją przeczytaj.
    unsaved: Najpierw zapisz lub odrzuć swój tekst.
    conflict: Nie zapisano, bo ktoś zmienił to samo zdanie. Zapisz ponownie, aby je zastąpić.
    stale: Nie wykonano, bo wydanie zmieniło się od chwili otwarcia. To jest nowa wersja.
    not_waiting: Nie wykonano, bo wydanie nie czeka już na zatwierdzenie.
    not_published: Nikt nie dostał tego wydania, więc sprostowanie nie jest potrzebne.
    busy: Nie wykonano, bo właśnie powstaje wydanie. Spróbuj ponownie za minutę.
    too_long: Tekst jest za długi. Pole mieści 1000 znaków.
    no_headline: Wiadomość musi mieć nagłówek. Aby zdjąć ją ze strony, wybierz „Usuń”.
    nothing_left: Nic by nie zostało. Zamiast tego po prostu nie zatwierdzaj wydania.
    empty_note: Najpierw wpisz treść.
    no_language: To wydanie nie ma takiej wersji językowej.
    no_notice: Tego sprostowania już nie ma.
    no_model: Nie skonfigurowano modelu, który mógłby napisać wydanie od nowa.
    no_such_story: Wybierz wiadomość z listy albo podaj link zaczynający się od https://.
    on_the_page: Ta wiadomość już jest na stronie.
    unchanged: Dla części tych czytelników nic się nie zmieniło. Potwierdź, że mają dostać
      e-mail.
    failed: Nie udało się.
