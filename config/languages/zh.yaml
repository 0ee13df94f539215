# Chinese, in both scripts. Words are listed in Simplified characters. docs/customising.md explains the keys.
borrows_from: en
full_width: true
spaces_around_latin: true
counts_in_myriads: true
stop_words: >
  的 地 得 了 着 过 是 在 和 与 及 或 而 但 并 且 也 都 还 又 再 就 才 只 很 更 最 太 将 已 曾 正 被 把
  让 给 对 向 从 到 于 以 为 因 由 其 该 此 这 那 之 等 个 有 无 不 没 未 会 能 可 要 我 你 他 她 它 谁
  吗 呢 吧 啊 上 下 中 内 前 后 时 来 去 说 称 据 至 所 则 即 却 各 每 某 一 多 年 月 日
  我们 你们 他们 她们 它们 自己 这个 那个 这些 那些 这样 那样 这种 这一 这是 这次 此次 本次 一个 一些 一种
  一项 一款 一家 一场 什么 怎么 怎样 如何 为何 为什么 哪些 是否 以及 或者 而且 并且 但是 不过 然而 因为 所以
  因此 由于 如果 虽然 尽管 对于 关于 根据 通过 随着 为了 作为 其中 其他 此外 同时 目前 已经 正在 将会 可以
  可能 能够 没有 不是 就是 还是 只是 还有 进行 表示 指出 认为 获悉 据悉 近日 日前 方面 相关 有关 之后 之前
  之间 以来 以上 以下 包括 成为 进一步
