# French. docs/customising.md explains the keys.
stop_words: >
  a à afin ai ainsi alors après au aucun aussi autre autres aux avaient avait avant avec avoir c car
  ce cela celle celui ces cet cette ceux chez comme comment contre d dans de déjà depuis des dès dit
  doit donc dont du elle elles en encore entre est et étaient était été être eux fait il ils j je
  jusqu l la là le les leur leurs lors lui m mais me même mes moins mon n ne ni nos notre nous on
  ont ou où par pas pendant peu peut plus pour pourquoi qu quand que quel quelle qui s sa sans se
  selon sera ses si son sont sous sur t tous tout toute toutes très un une va vers vos votre vous y
abbreviations: >
  m mm mme mlle dr pr me st ste av apr cf env
closing_abbreviations: >
  etc janv févr avr juil sept oct nov déc inc

empty_labels: [exclusif, exclusivité, urgent, dernière minute]
inserts:
  - 'L[’'']article .{1,300}? est apparu en premier sur .{0,300}'
  - '(?:^|(?<=[.!?…\]] ))Lire (?:la suite|l[’'']article)\W{0,4}$'
not_news:
  - '^(?:Nous utilisons|Ce site utilise) des cookies'
  - '^(?:Abonnez-vous|Inscrivez-vous|Suivez-nous|(?:À lire|Lire) aussi|Tous droits réservés|(?:Photo|Crédit|Source) ?:)'

teasers: ['^(?:Voici|Pourquoi|Comment|Ce qu)']
chatty: ['\b(?:[Jj]e|[Nn]ous|[Vv]ous|[Nn]otre|[Vv]otre|[Vv]oici|Découvrez|Suivez)\b']
connectives:
  - '^(?:Mais|Et|Ou|Or|Car|Aussi|Ainsi|Cependant|Pourtant|Toutefois|Néanmoins|Ensuite|Enfin|En (?:outre|revanche|effet|parallèle)|Par ailleurs|De (?:plus|son côté|même)|Dans le même temps)\b'
refers_back: ['^(?:Ils?|Elles?|Ce(?! \w+di\b)|Cet|Cette|Ces|Cela|Celui|Celle|Son|Sa|Ses|Leurs?|C[’'']est)\b']
figure_words:
  more than: plus de|plus d'|plus d’|au moins
  about: environ|quelque|autour de
  nearly: près de|près d'|près d’|presque
  up to: jusqu'à|jusqu’à|moins de
  half of: la moitié
  doubled: doublé|doubler
  tripled: triplé|tripler
  dozens: dizaines
  hundreds: centaines
after_a_number: {percent: pour cent, billion: Mds|Mrd, hundred: cent|cents, percentage points: points de pourcentage}
not_figures: neuf mark
fillers: [aucun, néant, sans objet]
relative_dates:
  day: {'\bhier\b': -1, 'demain': 1}
  month: {'mois dernier': -1, 'mois prochain': 1}
  year: {'an dernier|année dernière': -1, 'an prochain|année prochaine': 1}

style_notes: |
  - Virgule décimale. L’anglais « billion » se dit milliard.
source_notes: In French sources milliard is a billion and billion is a trillion.

# What kind of piece a headline announces; words/cues.yaml explains the kinds.
roundup_cues: ['en direct|^direct|récap\w*|l.essentiel']
promotion_cues: ['bons? plans?|code promo|prix cassé|horoscope|sponsorisé']
commentary_cues: ['^(comment|pourquoi|ce qu\w*)|(tribune|édito|analyse|entretien)(?= ?:)']
review_cues: ['^test|les meilleure?s|astuces']
tick_cues: ['objectif de cours|(ouvre|clôture) en (hausse|baisse)']
event_cues: ['annonce|lance|rachète|adopte|interdit|condamnée?s?|démissionne|arrêtée?s?|morte?s?']
# Words of a topic that say nothing of its subject.
topic_filler: >
  actualités actualité nouvelles secteur jour
