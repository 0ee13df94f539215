# What a capital letter does not prove. Plurals count too.

# Written with a capital, but the name of nobody in particular.
common: >
  a an the i and of in on at for to mr mrs ms dr st jr dept inc corp co ltd llc plc group
  ai agi api app ar vr xr ceo cfo coo cto cio ciso vp cpu gpu npu tpu ev suv gdp ipo vc dm eps
  it ip id llm ml rag os pc pdf pr hr q1 q2 q3 q4 r d saas sdk cli ide tv ui ux url usb etf
  agent token web internet wi fi wifi ok am pm series phase
  usd rmb cny eur hk kw mw gw kwh mwh gwh kb mb gb tb
  president chief executive officer chairman minister secretary senator professor governor
  government gov sen rep gen prof mayor judge prime vice director general doctor sir
  monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec
  spring summer autumn fall winter north south east west coast western eastern

# The words of which translated names are made, such as "National Data Bureau".
translated: >
  academy act action agency air airline appliance art authority auto bank board bureau capital
  center centre chip city civil cloud college commerce committee company component composite congress
  consumer council court cup data day department digital district economy electric energy exchange
  expo fair festival finance financial five formula forum free fund future global grid health
  high holding index industry institute international lab law level market media medical ministry mobile
  model motor national network new news office one open park party people plan policy power press province
  public report research river road rule school science security semiconductor service show smart
  society space standard state stock summit system tech technology trade two university venture
  week work world year zone

# Words that open a sentence as a name would, and have no ending that gives them away.
opening: >
  ask capital cash code control cost credit data debt delivery demand earlier energy first gold here
  hype income instead interest last later memory money move next now oil output overall people plan
  police policy power prepare price privacy profit research revenue risk safety second speed staff
  still supply support switch talent talk there third time today trade trust try update upgrade use
  work yesterday yet compute content fraud spend traffic turnover margin value volume usage design
  access capacity budget rollout launch deal court board industry technology security software
  chipmaker startup user nobody none neither either both each this that what who which

# The commonest Chinese family names.
surnames: >
  王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 郭 何 林 罗 郑 梁 谢 宋 唐 许 韩 冯 邓 曹 彭 曾 肖 田 董
  袁 潘 蒋 蔡 余 杜 叶 程 苏 魏 吕 丁 沈 姚 卢 姜 崔 钟 谭 陆 汪 范 廖 贾 夏 韦 傅 邹 孟 熊 秦 邱 尹 薛
  闫 段 雷 侯 陶 贺 顾 郝 龚 邵 戴 莫 孔 汤
