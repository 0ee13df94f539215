# Spanish. A language model translated this file, and no native speaker has checked it.
# What is left out here is taken from en.yaml.

report:
  top_stories: Lo más importante
  in_brief: En breve
  watchlist: En seguimiento
  watch_more: "{count} más"
  projects: Proyectos de GitHub
  trends: Tendencias
  upcoming: Próximas citas
  actions: Acciones sugeridas
  why: 'Por qué importa:'
  note: 'Nota de la redacción:'
  on_github: 'En GitHub:'
  update: Novedad
  update_lead: 'Novedad: '
  correction: 'Corrección:'
  changed: 'Cambio:'
  changed_notice: Esta edición se modificó después de publicarse.
  correction_subject: 'Corrección: {subject}'
  urgent: "Urgente: {subject}"
  sample: 'Muestra:'
  sample_subject: '[Muestra] {subject}'
  sample_notice: Todas las empresas, medios y sucesos son inventados, y los enlaces no llevan a
    ninguna parte.
  shortened: Esta edición es demasiado larga para un correo. El resto está en su versión de
    texto.
  cutoff: 'Cierre: {time} ({zone})'
  minutes:
    one: '{count} minuto de lectura'
    other: '{count} minutos de lectura'
  zones:
    UTC: UTC
  via: '{origin} vía {outlet}'
  languages:
    other: otro idioma
  links_in: 'En {language}:'
  in_language: en {language}
  words_of: texto de {outlet}
  quoted: «{text}»
  own_words: texto original
  stars:
    one: '{stars} estrella'
    other: '{stars} estrellas'
  gain:
    day: +{gain} en un día
    week: +{gain} en una semana
    days: +{gain} en {count} días
  release: Versión {tag}
  theme:
    count: '{count} noticias, frente a {usual} en un día normal.'
    new: '{count} noticias, frente a ninguna en un día normal.'
  earlier: "Lo contamos el"
  weekly:
    title: "{title}: resumen de la semana"
    subject: "La semana: {subject}"
    span: "Del {first} al {last}"
    heading: "Lo más importante de la semana"
    step_format: "EEE d MMM"
    step: "{day}:"
    standing: "Cómo está ({day}):"
    told: "En nuestras ediciones:"
    footer: "Se basa en nuestras ediciones de esta semana, con sus correcciones; cada fecha es la de una edición."
  dive:
    label: A fondo
    subject: 'A fondo: {subject}'
    untold: Las noticias guardadas no lo dicen.
    sources: Fuentes
  links:
    web: Leer en la web
    preferences: Preferencias
    unsubscribe: Darse de baja
    story: Enlace a la noticia
  footer:
    model: Escrito por un modelo de IA a partir de las fuentes enlazadas y cotejado con ellas
      automáticamente.
    extraction: Recopilado automáticamente con las palabras y en el idioma de las fuentes; no lo
      escribió ningún modelo de IA.
    articles:
      one: Se consultó un artículo y, del resto, titulares y extractos.
      other: Se consultaron {count} artículos y, del resto, titulares y extractos.
    no_articles: Solo se leyeron titulares y extractos, no artículos completos.
    stand_ins: El modelo no pudo terminar {steps}, así que se usó un método más sencillo.
    steps:
      pick_news: la selección de noticias
      pick_projects: la selección de proyectos
      analyse: la búsqueda de tendencias
      write: la redacción
      review: la revisión del texto
    edited: La redacción revisó esta edición.
    opinion: 'Opinión nuestra, no hechos publicados: {parts}.'
    parts:
      why: «Por qué importa»
      trend: las tendencias
      action: las acciones sugeridas
    missing: 'Fuentes que no se pudieron leer:'
    more: '{count} más'
  quotes: Lo que dicen las fuentes

mail:
  preview_invitation: 'Léala con sus fuentes, corríjala y apruébela aquí:'
  preview_open: Abrir la página de la redacción
  preview_subject: '[Vista previa] {subject}'
  preview_banner: 'Esta edición no se ha enviado. Para enviarla, ejecute: reporter approve --briefing
    {briefing}. Para cambiarla antes, use reporter edit o reporter reject.'
  preview_weekly: "Para el resumen semanal, cada orden lleva --weekly."
  test_subject: Una prueba de reporter
  test_text: "Este correo ha llegado, así que los ajustes de smtp funcionan.\n"

pages:
  language: Idioma
  home:
    heading: Boletines
    email: Correo electrónico
    subscribe: Suscribirse
    promise: Le enviaremos un enlace de confirmación. No hay seguimiento y puede darse de baja
      cuando quiera.
    archive: Leer ediciones anteriores de {title}
    bad_address: No parece una dirección de correo. Revísela e inténtelo de nuevo.
    bad_domain: Solo pueden suscribirse direcciones de {domains}.
    no_briefing: Elija al menos un boletín.
    latest: Última edición
    only_in: Solo se publica en {languages}.
    no_weekly: "{title} no tiene resumen semanal."
    each_edition: Recibirá cada edición.
    lacks_language: '{title} no se publica en el idioma elegido y llegará en {language}.'
  check_inbox:
    heading: Revise su bandeja de entrada
    text: Para terminar, abra el enlace que enviamos a {email}. Si no llega en unos minutos,
      mire en la carpeta de spam. Enviamos como máximo tres de estos correos al día a cada
      dirección.
  letter:
    subject: Confirme su suscripción a {title}
    text: Alguien, esperamos que usted, pidió recibir {title} en esta dirección. Para
      confirmarlo, abra este enlace.
    button: Confirmar la suscripción
    ignore: El enlace vale {days} días. Si no lo pidió, ignore este correo y nada cambiará.
  confirm:
    heading: Confirme su suscripción
    text: ¿Enviar {title} a {email}?
    button: Sí, suscribirme
  confirmed:
    heading: Su suscripción está activa
    text: La próxima edición de {title} llegará a {email}.
    preferences: Cambiar sus preferencias
  preferences:
    heading: Sus preferencias
    for: Para {email}
    receive: Recibir todas las ediciones
    pause: Pausar hasta que lo reactive
    leave: Darme de baja
    join: Suscribirme, tras confirmar por correo
    stay_out: Sin suscripción
    save: Guardar
    saved: Sus preferencias se han guardado.
    unchanged: No se ha cambiado nada.
    confirm_first: Para iniciar la nueva suscripción, abra el enlace que le enviamos.
    nothing: Esta dirección no está suscrita a ningún boletín.
    waiting: Pendiente de confirmación por correo
    send_again: Enviarme el enlace de nuevo
    confirm_later: Nuestro correo lleva retraso. La nueva suscripción empieza al abrir
      el enlace, cuando llegue.
    partly_saved: 'Se ha guardado esto:'
    changed:
      receives: "Recibirá las ediciones de {title} que ha elegido."
      language: '{title} llega en el nuevo idioma.'
      paused: '{title} está en pausa.'
      resumed: '{title} vuelve a enviarse.'
      left: '{title} ya no se envía.'
    client_limit: No se envió la confirmación porque han llegado demasiadas altas desde esta
      red. Se puede pedir de nuevo en una hora.
    address_limit: No se envió la confirmación porque una dirección recibe como máximo tres al
      día. Se puede pedir de nuevo mañana.
  unsubscribe:
    heading: ¿Darse de baja?
    text: ¿Dejar de enviar {title} a {email}?
    button: Darme de baja
    instead: Mejor pausarlo o cambiar su idioma
  unsubscribed:
    heading: Se ha dado de baja
    text: '{title} ya no se envía a {email}.'
    return: ¿Ha cambiado de idea? Vuelva a suscribirse
    ask: Para volver, pida al remitente que le añada de nuevo.
    still: '{title} sigue llegando.'
  archive:
    heading: Ediciones anteriores
    subscribe: Suscribirse por correo
    feed: Canal Atom
    older: Ediciones más antiguas
    empty: Todavía no hay ediciones.
    newer: Ediciones más recientes
  closed:
    heading: Las suscripciones están cerradas
    text: Si ya tiene una suscripción, los enlaces al pie de cada correo llevan a sus
      preferencias.
  expired:
    heading: Este enlace ha caducado
    text: Un enlace de confirmación vale tres días.
    again: Pedir uno nuevo
  bad_link:
    heading: Este enlace no funciona
    text: Puede que esté incompleto. Ábralo de nuevo desde el pie de un correo reciente.
  not_subscribed:
    heading: No tiene ninguna suscripción
    text: La suscripción a la que pertenecía este enlace se ha eliminado.
  too_many:
    heading: Demasiadas solicitudes
    text: Han llegado demasiadas altas desde su red. Inténtelo de nuevo en una hora.
  not_found:
    heading: Página no encontrada
    text: Esta página no existe o es privada.
  unavailable:
    heading: Inténtelo de nuevo
    text: No se pudo completar por un fallo nuestro. Inténtelo de nuevo en unos minutos.
  edition:
    prev: Anterior
    next: Siguiente
  go_home: Ir al inicio
  receives:
    label: "Qué recibir"
    daily: "Cada edición"
    weekly: "Solo el resumen semanal"
    both: "Cada edición y el resumen semanal"
  schedule:
    daily: Se envía todos los días a las {time} ({zone}).
    weekdays: Se envía de lunes a viernes a las {time} ({zone}).
    weekly: Se envía cada {days} a las {time} ({zone}).
    review: "El resumen semanal se envía cada {days} a las {time} ({zone})."
    some_days: Se envía en días fijos a las {time} ({zone}).
    next: 'Próxima edición: {day}.'
    latest: Leer la última edición
  already:
    heading: La suscripción ya existe
    text: '{email} ya tiene una suscripción a {title}. Se conservan las preferencias elegidas desde
      entonces.'
  delayed:
    heading: Nuestro correo lleva retraso
    text: Tenemos la solicitud y enviaremos el enlace a {email} en cuanto podamos. No hace falta
      repetirla. Una dirección recibe como máximo tres de estos correos al día.
  left_since:
    heading: Este enlace ya no funciona
    text: La suscripción se canceló después de enviarse este enlace.
  cut_link:
    heading: Este enlace está incompleto
    text: Falta una parte o se ha modificado. Hay que abrirlo de nuevo desde el correo o
      copiarlo entero.
  search:
    heading: Buscar
    label: Buscar una noticia
    nothing: Ninguna noticia contiene todas esas palabras.
    more: Estas son las más recientes. Añada una palabra para encontrar otras más antiguas.
  no_editing:
    heading: Este enlace no abre la página de la redacción
    text: Ha caducado, no se copió entero o usted ya no forma parte de la redacción. El administrador
      puede crear otro con reporter edit --link.

# The editor's page.
editor:
  state:
    published: Publicada
    awaiting_approval: Pendiente de aprobación
    held: Retenida
    making: En redacción
    expired: Caducada
    failed: Fallida
    empty: Sin noticias
  cause:
    nothing_new: La última ejecución no encontró nada nuevo.
    outage: Ninguna fuente respondió.
    run_failed: La última ejecución falló.
    model_failed: El modelo falló, así que se usa el texto de las fuentes.
    gate_cut: Las comprobaciones eliminaron buena parte del texto.
    outdated: La edición está desactualizada, así que no se enviará sin aprobación.
  stand_ins: El modelo no pudo terminar, así que algunas partes usan el texto de las fuentes.
  revision: Versión {number}
  signed_in: Este enlace es para {editor}. Cualquiera que lo tenga puede cambiar esta edición.
  send_by: 'Envío automático si nadie interviene: {time}.'
  leaves_at: 'Aprobada. Envío: {time}.'
  sent:
    one: Enviada a un lector.
    other: Enviada a {count} lectores.
  pending: 'Por enviar: {count}.'
  rejected: 'Rechazos del servidor de destino: {count}.'
  corrections_sent: 'Correcciones enviadas: {sent}; por enviar: {pending}.'
  readers:
    one: un lector
    other: '{count} lectores'
  refresh: Actualizar
  live: Lo que guarde aquí aparece de inmediato en el archivo, marcado como modificado. No
    se envía ningún correo hasta que usted lo indique.
  redo: Esta es una nueva versión de una edición que los lectores ya tienen.
  see_published: Corregir la versión publicada
  see_redo: Ver la nueva versión pendiente
  back: Volver a la edición
  as_sent: Vista del lector
  tap: Toque una frase para ver en qué se basa.
  check: Revisar
  no_sources: Sin fuentes
  stopped:
    one: Las comprobaciones bloquearon una frase
    other: Las comprobaciones bloquearon {count} frases
  edit: Editar
  up: Subir
  down: Bajar
  swap: Sustituir
  drop: Quitar
  unsourced: Sus fuentes ya no dicen esto. Quitar los enlaces.
  undo: Deshacer
  go_back: Volver a esta versión
  unsaved: Aún sin guardar
  discard: Descartar mi texto
  in_full: Redactar completa
  drop_it: Quitar en todos los idiomas
  save: Guardar
  save_public: Guardar y publicar
  clear_to_delete: Vacíe un campo para borrar su frase.
  kept: Su texto se conserva más abajo.
  now_reads: 'Ahora dice:'
  history: Quién hizo qué
  role:
    step: Paso con fecha
    subject: Asunto
    preheader: Línea de vista previa
    summary: Resumen
    headline: Titular
    body: Texto
    why: Por qué importa
    brief: En breve
    project: Descripción
    upcoming: Próxima cita
    trend: Tendencia
    action: Acción sugerida
    note: Nota de la redacción
  by:
    model: Texto escrito por el modelo y comprobado.
    source: Texto de la fuente.
    editor: Texto de la redacción.
  finding:
    figure: Hay una cifra dudosa.
    date: Hay una fecha dudosa.
    name: Hay un nombre dudoso.
    quotation: La cita no coincide con su fuente.
    link: Contiene una dirección web.
    wording: Las fuentes no dicen esto.
    added: Las fuentes no dicen esto.
    citation: Falta una fuente.
    language: Está en otro idioma.
    style: Incumple el libro de estilo.
    swapped: Confunde quién hizo qué.
    negated: Las fuentes dicen lo contrario.
    overstated: Dice más que las fuentes.
    miscredited: Lo atribuye a una fuente equivocada.
    accusation: La acusación tiene poco fundamento.
    disputed: Las fuentes discrepan.
    planted: Repite un anuncio o una instrucción infiltrada.
    unreviewed: No se pudo revisar.
    other: Las comprobaciones señalan un problema.
  aside:
    heading: Retirado de la página
    link: Ver lo que se retiró
    text: Estas frases se basaban en algo que se cambió o se quitó. Corríjalas y repóngalas,
      o déjelas fuera.
    restore: Reponerlas
  bring_in:
    heading: Sustituir o añadir una noticia
    place: Dónde
    added: Tras las demás noticias
    instead: 'En lugar de: {story}'
    shortlist: De la preselección
    outlets:
      one: un medio
      other: '{count} medios'
    more: '{count} más'
    link: Su enlace
    or_link: O por su enlace
    write: Redactar e incluir
  wait:
    story: La noticia se está redactando y comprobando.
    edition: La edición se está redactando de nuevo.
    other: '{editor} está añadiendo una noticia:'
    refresh: Esta página se actualiza sola. Puede cerrarla; el trabajo continúa.
    stalled: Todavía no hay edición que mostrar. El administrador puede crearla con reporter
      once.
  decide:
    go: Aprobar…
    heading: ¿Todo listo para enviar?
    warnings:
      one: '{language}: una frase tiene un aviso.'
      other: '{language}: {count} frases tienen avisos.'
    older: La edición publicada se corrigió después de redactarse esta versión. Compruebe
      que esta no tenga el mismo error.
    approve:
      one: Aprobar y enviar a un lector
      other: Aprobar y enviar a {count} lectores
    publish: Aprobar y publicar
    send_back: Mejor devolverla
    note: ¿Qué hay que cambiar?
    rewrites: Las mismas noticias se redactan de nuevo. No se conservan las frases que cambió
      la redacción.
    rewrite: Devolverla
  notice:
    choose: Deje un campo vacío para no avisar en ese idioma.
    go: Avisar a los lectores…
    heading: Explicar el error a los lectores
    changed: La página ha cambiado desde que los lectores la recibieron. Explique cuál era
      el error.
    unchanged: Nada ha cambiado desde el último aviso a los lectores. Corrija antes el texto,
      salvo que baste con un aviso.
    note: Corrección ({language})
    review: Ver quién recibiría el correo
    publish: Publicar sin enviar correo
    withdraw: Retirar «{note}»
    withdrawing: El aviso desaparece de la página y se cancelan sus correos pendientes. Los
      ya enviados no se pueden recuperar.
    withdraw_it: Retirar el aviso
  mail:
    untold: "No se avisa a nadie en: {languages}."
    heading: ¿Enviar esta corrección?
    edition: Corrige {title} del {day}.
    rooms: 'También se envía a estas salas de chat: {rooms}.'
    unchanged: 'Sin cambios en: {languages}. Enviar de todos modos.'
    final: Se envía a quienes recibieron el error. Un correo enviado no se puede recuperar.
    send:
      one: Enviar a un lector
      other: Enviar a {count} lectores
  feedback:
    marked: Marcada
    more: Más como esta
    less: Menos como esta
    missed: Noticias que no salieron
  done:
    undone: Se ha recuperado la versión anterior.
    saved: Guardado.
    marked: Anotado para próximas ediciones.
    unmarked: Se ha quitado la marca.
    unchanged: No se ha cambiado nada.
    dropped: Noticia quitada.
    brought_in: La noticia ya está incluida.
    not_brought_in: No se pudo incluir la noticia.
    approved: Edición aprobada.
    rewritten: Redactada de nuevo.
    not_rewritten: No se pudo redactar de nuevo.
    noticed: El aviso está publicado.
    mailed: La corrección está en camino.
    withdrawn: El aviso se ha retirado.
  deed:
    went_back: volvió a la versión
    removed_sources: quitó las fuentes
    reworded: reescribió
    deleted: borró
    set_aside: apartó
    restored: repuso
    noted: añadió una nota
    reordered: cambió el orden
    dropped: quitó
    brought_in: incluyó
    approved: aprobó
    sent_back: la devolvió
    published_notice: publicó una corrección
    mailed_notice: envió una corrección
    withdrew_notice: retiró una corrección
    working: en curso
    failed: falló
  refused:
    working: No se hizo porque aún se está redactando una noticia. Léala antes.
    unsaved: Guarde o descarte antes su texto.
    conflict: No se guardó porque alguien cambió la misma frase. Guarde de nuevo para sustituirla.
    stale: No se hizo porque la edición ha cambiado desde que la abrió. Esta es la nueva versión.
    not_waiting: No se hizo porque la edición ya no espera aprobación.
    not_published: Nadie ha recibido esta edición, así que no necesita corrección.
    busy: No se hizo porque se está preparando una edición. Inténtelo de nuevo en un minuto.
    too_long: Es demasiado largo. Un campo admite 1000 caracteres.
    no_headline: Una noticia necesita su titular. Para sacarla de la página, use «Quitar».
    nothing_left: No quedaría nada. Es mejor dejar la edición sin aprobar.
    empty_note: Escriba antes una nota.
    no_language: Esta edición no existe en ese idioma.
    no_notice: Ese aviso ya se ha retirado.
    no_model: No hay ningún modelo configurado que pueda redactarla de nuevo.
    no_such_story: Elija una noticia de la lista o indique un enlace que empiece por https://.
    on_the_page: Esa noticia ya está en la página.
    unchanged: Nada ha cambiado para algunos de esos lectores. Confirme que deben recibir
      el correo.
    failed: No se pudo completar.
