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



