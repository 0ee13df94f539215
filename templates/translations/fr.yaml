# French. A language model translated this file, and no native speaker has checked it.
# What is left out here is taken from en.yaml.

report:
  top_stories: À la une
  in_brief: En bref
  watchlist: Sous surveillance
  watch_more: "{count} de plus"
  projects: Projets GitHub
  trends: Tendances
  upcoming: À suivre
  actions: Actions suggérées
  why: 'Pourquoi c’est important :'
  note: 'Note de la rédaction :'
  on_github: 'Sur GitHub :'
  update: Du nouveau
  update_lead: 'Du nouveau : '
  correction: 'Rectificatif :'
  changed: 'Modification :'
  changed_notice: Cette édition a été modifiée après sa parution.
  correction_subject: 'Rectificatif : {subject}'
  urgent: "Urgent : {subject}"
  sample: 'Exemple :'
  sample_subject: '[Exemple] {subject}'
  sample_notice: Les entreprises, médias et événements cités ici sont inventés, et les liens ne
    mènent nulle part.
  shortened: Cette édition est trop longue pour un seul e-mail. La suite figure dans sa version
    texte.
  cutoff: Informations arrêtées à {time} ({zone})
  minutes:
    one: '{count} minute de lecture'
    other: '{count} minutes de lecture'
  zones:
    UTC: UTC
  via: '{origin} via {outlet}'
  languages:
    other: langue étrangère
  links_in: 'En {language} :'
  in_language: en {language}
  words_of: 'texte : {outlet}'
  quoted: « {text} »
  own_words: texte d’origine
  stars:
    one: '{stars} étoile'
    other: '{stars} étoiles'
  gain:
    day: +{gain} en un jour
    week: +{gain} en une semaine
    days: +{gain} en {count} jours
  release: Version {tag}
  theme:
    name: '{name} :'
    count: '{count} sujets, contre {usual} un jour ordinaire.'
    new: '{count} sujets, contre aucun un jour ordinaire.'
  earlier: "Notre article précédent :"
  weekly:
    title: "{title} : la semaine en revue"
    subject: "La semaine : {subject}"
    span: "Du {first} au {last}"
    heading: "L’essentiel de la semaine"
    step_format: "EEE d MMM"
    step: "{day} :"
    standing: "Où en est-on ({day}) :"
    told: "Dans nos éditions :"
    footer: "Elle repose sur nos éditions de la semaine, corrections comprises ; chaque date est celle d’une édition."
  dive:
    label: Dossier
    subject: 'Dossier : {subject}'
    untold: Les articles enregistrés n’en disent rien.
    sources: Sources
  links:
    web: Lire en ligne
    preferences: Préférences
    unsubscribe: Se désabonner
    story: Lien vers ce sujet
  footer:
    model: Rédigé par un modèle d’IA à partir des sources en lien, puis confronté à celles-ci
      automatiquement.
    extraction: Compilé automatiquement dans les mots et la langue des sources ; aucun modèle
      d’IA ne l’a rédigé.
    articles:
      one: Un article a été consulté ; pour le reste, les titres et des extraits.
      other: '{count} articles ont été consultés ; pour le reste, les titres et des extraits.'
    no_articles: Seuls les titres et des extraits ont été lus, pas les articles entiers.
    stand_ins: Le modèle n’a pas pu terminer {steps} ; une méthode plus simple l’a remplacé.
    steps:
      pick_news: le choix des sujets
      pick_projects: le choix des projets
      analyse: la recherche de tendances
      write: la rédaction
      review: la vérification du texte
    edited: La rédaction a révisé cette édition.
    opinion: 'Relèvent de notre avis, et non des faits rapportés : {parts}.'
    parts:
      why: « Pourquoi c’est important »
      trend: les tendances
      action: les actions suggérées
    missing: 'Sources qui n’ont pas pu être lues :'
    more: '{count} de plus'
  quotes: Ce que disent les sources

mail:
  preview_invitation: 'Lisez-la avec ses sources, corrigez-la et validez-la ici :'
  preview_open: Ouvrir la page de la rédaction
  preview_subject: '[Aperçu] {subject}'
  preview_banner: 'Cette édition n’a pas été envoyée. Pour l’envoyer, lancez : reporter approve --briefing
    {briefing}. Pour la modifier d’abord, utilisez reporter edit ou reporter reject.'
  preview_weekly: "Pour la revue de la semaine, chaque commande prend --weekly."
  test_subject: Un test de reporter
  test_text: "Cet e-mail vous est parvenu : les réglages smtp fonctionnent.\n"

pages:
  language: Langue
  home:
    heading: Lettres d’information
    email: Adresse e-mail
    subscribe: S’abonner
    promise: Nous vous enverrons un lien de confirmation. Il n’y a aucun pistage, et vous pouvez
      vous désabonner à tout moment.
    archive: Lire les éditions précédentes de {title}
    bad_address: Cela ne ressemble pas à une adresse e-mail. Vérifiez-la et réessayez.
    bad_domain: Seules les adresses en {domains} peuvent s’abonner.
    no_briefing: Choisissez au moins une lettre.
    latest: Dernière édition
    only_in: Disponible uniquement en {languages}.
    no_weekly: "{title} n’a pas de revue de la semaine."
    each_edition: Vous recevrez chaque édition.
    lacks_language: '{title} n’existe pas dans la langue choisie et vous parviendra en {language}.'
  check_inbox:
    heading: Consultez votre boîte de réception
    text: Pour terminer, ouvrez le lien que nous envoyons à {email}. Si rien n’arrive d’ici
      quelques minutes, regardez dans vos indésirables. Nous envoyons au plus trois de ces
      e-mails par jour à une même adresse.
  letter:
    subject: Confirmez votre abonnement à {title}
    text: Quelqu’un, vous nous l’espérons, a demandé à recevoir {title} à cette adresse. Pour
      confirmer, ouvrez ce lien.
    button: Confirmer l’abonnement
    ignore: 'Le lien est valable {days} jours. Si vous n’avez rien demandé, ignorez cet e-mail : rien
      ne changera.'
  confirm:
    heading: Confirmez votre abonnement
    text: Envoyer {title} à {email} ?
    button: Oui, je m’abonne
  confirmed:
    heading: Votre abonnement est actif
    text: La prochaine édition de {title} sera envoyée à {email}.
    preferences: Modifier vos préférences
  preferences:
    heading: Vos préférences
    for: Pour {email}
    receive: Recevoir chaque édition
    pause: Suspendre jusqu’à ce que je la réactive
    leave: Me désabonner
    join: M’abonner, après confirmation par e-mail
    stay_out: Pas d’abonnement
    save: Enregistrer
    saved: Vos préférences sont enregistrées.
    unchanged: Rien n’a été modifié.
    confirm_first: Pour activer le nouvel abonnement, ouvrez le lien que nous vous
      envoyons.
    nothing: Cette adresse n’est abonnée à aucune lettre.
    waiting: En attente de votre confirmation par e-mail
    send_again: Me renvoyer le lien
    confirm_later: Nos e-mails ont du retard. Ouvrez le lien dès son arrivée pour
      activer le nouvel abonnement.
    partly_saved: 'Ceci est enregistré :'
    changed:
      receives: "Vous recevrez les éditions choisies de {title}."
      language: '{title} arrive dans la nouvelle langue.'
      paused: '{title} est en pause.'
      resumed: '{title} reprend.'
      left: Vous ne recevez plus {title}.
    client_limit: Aucune confirmation n’a été envoyée, car trop d’inscriptions viennent de votre
      réseau. Réessayez dans une heure.
    address_limit: Aucune confirmation n’a été envoyée, car une adresse en reçoit au plus trois
      par jour. Réessayez demain.
  unsubscribe:
    heading: Se désabonner ?
    text: Ne plus envoyer {title} à {email} ?
    button: Me désabonner
    instead: Plutôt suspendre l’envoi ou changer de langue
  unsubscribed:
    heading: Votre désabonnement est enregistré
    text: Nous n’envoyons plus {title} à {email}.
    return: Vous avez changé d’avis ? Réabonnez-vous
    ask: Pour revenir, demandez à l’expéditeur de vous réinscrire.
    still: Vous recevez toujours {title}.
  archive:
    heading: Éditions précédentes
    subscribe: S’abonner par e-mail
    feed: Flux Atom
    older: Éditions plus anciennes
    empty: Il n’y a pas encore d’édition ici.
    newer: Éditions plus récentes
  closed:
    heading: Les inscriptions sont fermées
    text: Si vous avez déjà un abonnement, les liens en bas de chaque e-mail mènent à vos
      préférences.
  expired:
    heading: Ce lien a expiré
    text: Un lien de confirmation est valable trois jours.
    again: En demander un nouveau
  bad_link:
    heading: Ce lien ne fonctionne pas
    text: Il est peut-être incomplet. Rouvrez-le depuis le bas d’un e-mail récent.
  not_subscribed:
    heading: Vous n’avez pas d’abonnement
    text: L’abonnement auquel ce lien correspondait a été supprimé.
  too_many:
    heading: Trop de demandes
    text: Trop d’inscriptions sont venues de votre réseau. Réessayez dans une heure.
  not_found:
    heading: Page introuvable
    text: Cette page n’existe pas, ou elle est privée.
  unavailable:
    heading: Veuillez réessayer
    text: L’opération a échoué à cause d’une panne de notre côté. Réessayez dans quelques
      minutes.
  edition:
    prev: Précédente
    next: Suivante
  go_home: Aller à l’accueil
  receives:
    label: "Ce que vous recevez"
    daily: "Chaque édition"
    weekly: "Seulement la revue de la semaine"
    both: "Chaque édition et la revue de la semaine"
  schedule:
    daily: Envoi tous les jours à {time} ({zone}).
    weekdays: Envoi du lundi au vendredi à {time} ({zone}).
    weekly: Envoi chaque {days} à {time} ({zone}).
    review: "La revue de la semaine part chaque {days} à {time} ({zone})."
    some_days: Envoi à dates fixes à {time} ({zone}).
    next: 'Prochaine édition : {day}.'
    latest: Lire la dernière édition
  already:
    heading: Abonnement déjà actif
    text: '{email} reçoit déjà {title}. Les choix que vous avez faits depuis sont conservés.'
  delayed:
    heading: Nos e-mails ont du retard
    text: Votre demande est enregistrée et nous enverrons le lien à {email} dès que possible.
      Inutile de la renouveler. Une adresse reçoit au plus trois de ces e-mails par jour.
  left_since:
    heading: Ce lien n’est plus valable
    text: L’abonnement a pris fin après l’envoi de ce lien.
  cut_link:
    heading: Ce lien est incomplet
    text: Une partie manque ou a été modifiée. Rouvrez-le depuis l’e-mail ou copiez-le en
      entier.
  search:
    heading: Recherche
    label: Rechercher un sujet
    nothing: Aucun sujet ne contient tous ces mots.
    more: Voici les plus récents. Ajoutez un mot pour en trouver de plus anciens.
  no_editing:
    heading: Ce lien n’ouvre pas la page de la rédaction
    text: Il a expiré, il est incomplet, ou vous ne faites plus partie de la rédaction. L’administrateur
      peut en créer un autre avec reporter edit --link.

# The editor's page.
editor:
  state:
    published: Publiée
    awaiting_approval: À valider
    held: Retenue
    making: En cours de rédaction
    expired: Expirée
    failed: Échec
    empty: Rien de nouveau
  cause:
    nothing_new: La dernière exécution n’a rien trouvé de nouveau.
    outage: Aucune source n’a répondu.
    run_failed: La dernière exécution a échoué.
    model_failed: Le modèle a échoué ; le texte des sources le remplace.
    gate_cut: Les vérifications ont écarté une grande partie du texte.
    outdated: L’édition n’est plus à jour ; elle ne partira pas sans approbation.
  stand_ins: Le modèle n’a pas pu terminer ; certains passages reprennent le texte des sources.
  revision: Version {number}
  signed_in: Ce lien est destiné à {editor}. Quiconque le possède peut modifier cette édition.
  send_by: 'Envoi automatique si personne n’intervient : {time}.'
  leaves_at: 'Validée. Envoi : {time}.'
  sent:
    one: Envoyée à {count} lecteur.
    other: Envoyée à {count} lecteurs.
  pending: 'En attente : {count}.'
  rejected: 'Refus du serveur destinataire : {count}.'
  corrections_sent: 'Rectificatifs envoyés : {sent} ; en attente : {pending}.'
  readers:
    one: '{count} lecteur'
    other: '{count} lecteurs'
  refresh: Actualiser
  live: Ce que vous enregistrez ici paraît aussitôt dans les archives, signalé comme modifié.
    Aucun e-mail ne part sans votre accord.
  redo: Ceci est une nouvelle version d’une édition que les lecteurs ont déjà.
  see_published: Corriger la version publiée
  see_redo: Voir la nouvelle version en attente
  back: Retour à l’édition
  as_sent: Aperçu côté lecteur
  tap: Touchez une phrase pour voir sur quoi elle repose.
  check: À vérifier
  no_sources: Aucune source
  stopped:
    one: Les vérifications ont bloqué {count} phrase
    other: Les vérifications ont bloqué {count} phrases
  edit: Modifier
  up: Monter
  down: Descendre
  swap: Remplacer
  drop: Retirer
  unsourced: Ses sources ne disent plus cela. Retirer ses liens.
  undo: Annuler
  go_back: Revenir à cette version
  unsaved: Pas encore enregistré
  discard: Abandonner mon texte
  in_full: Rédiger en entier
  drop_it: Retirer dans toutes les langues
  save: Enregistrer
  save_public: Enregistrer et publier
  clear_to_delete: Videz un champ pour supprimer sa phrase.
  kept: Votre texte est conservé ci-dessous.
  now_reads: 'Texte actuel :'
  history: Qui a fait quoi
  role:
    step: Étape datée
    subject: Objet
    preheader: Ligne d’aperçu
    summary: Résumé
    headline: Titre
    body: Texte
    why: Pourquoi c’est important
    brief: En bref
    project: Description
    upcoming: À suivre
    trend: Tendance
    action: Action suggérée
    note: Note de la rédaction
  by:
    model: Texte rédigé par le modèle, puis vérifié.
    source: Texte de la source.
    editor: Texte de la rédaction.
  finding:
    figure: Un chiffre est douteux.
    date: Une date est douteuse.
    name: Un nom est douteux.
    quotation: La citation diffère de sa source.
    link: La phrase contient une adresse web.
    wording: Les sources ne disent pas cela.
    added: Les sources ne disent pas cela.
    citation: Il manque une source.
    language: La phrase est dans une autre langue.
    style: La phrase enfreint la charte rédactionnelle.
    swapped: Les rôles sont inversés.
    negated: Les sources disent le contraire.
    overstated: La phrase en dit plus que les sources.
    miscredited: L’information est attribuée à la mauvaise source.
    accusation: L’accusation est trop peu étayée.
    disputed: Les sources se contredisent.
    planted: La phrase reprend une publicité ou une consigne glissée dans la source.
    unreviewed: La phrase n’a pas pu être relue.
    other: Les vérifications signalent un problème.
  aside:
    heading: Retiré de la page
    link: Voir ce qui a été retiré
    text: Ces phrases reposaient sur un élément modifié ou retiré. Corrigez-les et rétablissez-les,
      ou laissez-les de côté.
    restore: Les rétablir
  bring_in:
    heading: Remplacer ou ajouter un sujet
    place: Emplacement
    added: Après les autres sujets
    instead: 'À la place de : {story}'
    shortlist: Dans la présélection
    outlets:
      one: '{count} média'
      other: '{count} médias'
    more: '{count} de plus'
    link: Son lien
    or_link: Ou par son lien
    write: Rédiger et insérer
  wait:
    story: Le sujet est en cours de rédaction et de vérification.
    edition: L’édition est en cours de réécriture.
    other: '{editor} ajoute un sujet :'
    refresh: Cette page s’actualise toute seule. Vous pouvez la fermer ; le travail continue.
    stalled: Il n’y a pas encore d’édition à afficher. L’administrateur peut la créer avec
      reporter once.
  decide:
    go: Valider…
    heading: Tout est prêt pour l’envoi ?
    warnings:
      one: '{language} : {count} phrase est signalée.'
      other: '{language} : {count} phrases sont signalées.'
    older: L’édition publiée a été corrigée après la rédaction de cette version. Vérifiez
      que celle-ci ne contient pas la même erreur.
    approve:
      one: Valider et envoyer à {count} lecteur
      other: Valider et envoyer à {count} lecteurs
    publish: Valider et publier
    send_back: Demander plutôt une réécriture
    note: Que faut-il changer ?
    rewrites: Les mêmes sujets sont entièrement réécrits. Les phrases modifiées par la rédaction
      ne sont pas conservées.
    rewrite: Faire réécrire
  notice:
    choose: Laissez un champ vide pour ne prévenir personne dans cette langue.
    go: Informer les lecteurs…
    heading: Signaler l’erreur aux lecteurs
    changed: La page a changé depuis que les lecteurs l’ont reçue. Dites ce qui était faux.
    unchanged: Rien n’a changé depuis le dernier message aux lecteurs. Corrigez d’abord le
      texte, sauf si un rectificatif suffit.
    note: Rectificatif ({language})
    review: Voir qui recevrait l’e-mail
    publish: Publier sans envoyer d’e-mail
    withdraw: Retirer « {note} »
    withdrawing: Le rectificatif disparaît de la page et ses envois en attente sont annulés.
      Un e-mail parti ne peut pas être rappelé.
    withdraw_it: Retirer le rectificatif
  mail:
    untold: "Personne n’est prévenu en : {languages}."
    heading: Envoyer ce rectificatif ?
    edition: Il porte sur {title} du {day}.
    rooms: 'Il part aussi vers ces salons de discussion : {rooms}.'
    unchanged: 'Aucun changement pour : {languages}. Envoyer quand même.'
    final: Il est envoyé à ceux qui ont reçu l’erreur. Un e-mail ne peut pas être rappelé.
    send:
      one: Envoyer à {count} lecteur
      other: Envoyer à {count} lecteurs
  feedback:
    marked: Marqué
    more: Plus de sujets de ce genre
    less: Moins de sujets de ce genre
    missed: Sujets non retenus
  done:
    undone: La version précédente est rétablie.
    saved: Enregistré.
    marked: C’est noté pour les prochaines éditions.
    unmarked: La marque est retirée.
    unchanged: Rien n’a été modifié.
    dropped: Sujet retiré.
    brought_in: Le sujet est ajouté.
    not_brought_in: Le sujet n’a pas pu être ajouté.
    approved: Édition validée.
    rewritten: Édition réécrite.
    not_rewritten: L’édition n’a pas pu être réécrite.
    noticed: Le rectificatif est publié.
    mailed: Le rectificatif est en cours d’envoi.
    withdrawn: Le rectificatif est retiré.
  deed:
    went_back: a rétabli la version
    removed_sources: a retiré les sources
    reworded: a réécrit
    deleted: a supprimé
    set_aside: a mis de côté
    restored: a rétabli
    noted: a ajouté une note
    reordered: a changé l’ordre
    dropped: a retiré
    brought_in: a ajouté
    approved: a validé
    sent_back: a demandé une réécriture
    published_notice: a publié un rectificatif
    mailed_notice: a envoyé un rectificatif
    withdrew_notice: a retiré un rectificatif
    working: en cours
    failed: échec
  refused:
    working: Action refusée, car un sujet est encore en cours de rédaction. Lisez-le d’abord.
    unsaved: Enregistrez ou abandonnez d’abord votre texte.
    conflict: Non enregistré, car quelqu’un a modifié la même phrase. Enregistrez à nouveau pour la remplacer.
    stale: 'Action refusée : l’édition a changé depuis que vous l’avez ouverte. Voici la nouvelle
      version.'
    not_waiting: 'Action refusée : l’édition n’attend plus de validation.'
    not_published: Personne n’a reçu cette édition ; aucun rectificatif n’est nécessaire.
    busy: 'Action refusée : une édition est en préparation. Réessayez dans une minute.'
    too_long: C’est trop long. Un champ accepte 1 000 caractères.
    no_headline: Un sujet doit avoir un titre. Pour l’enlever de la page, choisissez « Retirer ».
    nothing_left: Il ne resterait rien. Laissez plutôt l’édition sans la valider.
    empty_note: Écrivez d’abord une note.
    no_language: Cette édition n’existe pas dans cette langue.
    no_notice: Ce rectificatif a déjà été retiré.
    no_model: Aucun modèle n’est configuré pour réécrire l’édition.
    no_such_story: Choisissez un sujet dans la liste, ou donnez un lien commençant par https://.
    on_the_page: Ce sujet figure déjà sur la page.
    unchanged: Rien n’a changé pour certains de ces lecteurs. Confirmez qu’ils doivent recevoir
      l’e-mail.
    failed: L’opération a échoué.
