# English. docs/customising.md explains the keys.
stop_words: >
  a about above across after again against all almost along already also although always am amid
  among an and another any are aren around as at be because been before being below between both
  but by can cannot could couldn did didn do does doesn doing don down during each either else even
  ever every few for from further get gets getting got had hadn has hasn have haven having he her
  here hers herself him himself his how however i if in into is isn it its itself just let like ll
  many may me might more most much must my myself neither no nor not now of off on once only onto
  or other others our ours out over own per quite rather re really said same say saying says she
  should shouldn since so some still such than that the their theirs them themselves then there
  these they this those though through thus to too toward towards under until up upon us ve very
  via was wasn we were weren what when where whether which while who whom whose why will with
  within without would wouldn yet you your yours yourself
abbreviations: >
  mr mrs ms dr prof sen rep gov lt gen col sgt capt adm maj rev hon mt vs approx
closing_abbreviations: >
  inc corp co ltd bros jr sr st dept u.s u.k u.n e.u a.i a.m p.m
