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
