method-fusion = 融合聚类
method-ontology-layered = 本体分层聚类
method-metaphor-expansion = 多义词语义扩展
method-entry-discriminant = 百科词条术语聚类
method-same-issue = 同一事项归并
