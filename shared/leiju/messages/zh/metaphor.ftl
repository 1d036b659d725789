metaphor-variant-help = 严格按论文执行，或保留其思路并力求更好的聚类结果。
metaphor-expand-help = 关闭后可以看出扩展带来了多少提升。
metaphor-additions-help = 每个义项补充多少个相关的维基词条；论文版不用维基时，补充的是词表中的词。
metaphor-algorithm-help = 论文采用的二分 k-means，或论文用作对照的普通 k-means。
metaphor-summary-help = 借助内置词表或维基判断短文本中多义词的含义，并补充相关概念。
metaphor-no-source = metaphor-expansion 方法没有可用的义项来源。请不要关闭 { SETTING("thesaurus") }，或者提供 { SETTING("wiki") }。
