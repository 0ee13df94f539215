# Korean. docs/customising.md explains the keys.
endings: ['(?<=\w\w)(?:에서는|에서|에게|으로|까지|부터|했다|한다|된다|됐다|[은는이가을를의에와과도로])$']
after_a_number: {"KRW¤": 원, "JPY¤": 엔, "CNY¤": 위안, 月: 월, 日: 일, 年: 년, 岁: 세, 多: 여}
