<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
  <id>{{ identity("/archive/" ~ briefing ~ "/feed." ~ language ~ ".xml") }}</id>
  <title>{{ title_of(briefing) }}</title>
  <subtitle>{{ site.description(briefing) }}</subtitle>
  <author><name>{{ title_of(briefing) }}</name></author>
  <updated>{{ updated.isoformat(timespec="seconds") }}</updated>
  <link rel="self" type="application/atom+xml" href="{{ site.top }}/archive/{{ briefing }}/feed.{{ language }}.xml"/>
  <link rel="alternate" type="text/html" href="{{ site.top }}/archive/{{ briefing }}/?lang={{ language }}"/>
  {% for entry in entries %}
  <entry xml:lang="{{ entry.language }}">
    <id>{{ identity(path_of(entry)) }}</id>
    <title>{{ entry.title }}</title>
    <published>{{ entry.published.isoformat(timespec="seconds") }}</published>
    <updated>{{ entry.updated.isoformat(timespec="seconds") }}</updated>
    <link rel="alternate" type="text/html" href="{{ site.top }}{{ path_of(entry) }}"/>
    <summary>{{ entry.preheader }}</summary>
    <content type="html">{{ as_html(entry.markdown) }}</content>
  </entry>
  {% endfor %}
</feed>
