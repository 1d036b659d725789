ontology-layered-summary-help = 由粗到细逐层聚类，用你的本体或内置词表中的概念命名。
ontology-source-needed = 不使用词表时，方法 { METHOD($method) } 需要 { SETTING("ontology") }。
ontology-selection-unmatched = 没有文本提到所选概念或其下的任何词。请改选其他概念，或把文本中的用词加入本体。
ontology-variant-help = `published` 遵循论文，最多处理 12,000 条文本。
ontology-concepts-help = 第一层使用的高层概念；只填一个则按其子概念划分。默认取根概念的下一层。
ontology-alpha-help = 概念相对于其他词的权重：`published` 只用于第三层，`improved` 用于每一层。
ontology-too-many-texts = published 版本最多处理 { $limit } 条不同的文本，现有 { $count } 条。请改用 improved 版本，或抽样后再聚类。
ontology-too-many-concepts = published 版本最多处理文本中的 { $limit } 个概念，现有 { $count } 个。请改用 improved 版本，或抽样后再聚类。
ontology-too-few-children = { $name } 之下不足两个概念，无法据此划分文本。请选择更宽泛的概念，或选择多个。
ontology-source-help = OWL 或 SKOS 本体，或类目表格。
ontology-cli-summary-help = 查看、导出本体或内置词表，或比较其中两个概念。
ontology-cli-thesaurus-help = 把你自己的词加入内置词表。
ontology-cli-inspect-help = 显示 FILE 的统计信息和顶层概念；不指定则显示词表。
ontology-cli-depth-help = 显示的层数。
ontology-cli-under-help = 只显示该概念的子树及其实例。
ontology-cli-json-help = 输出 JSON。
ontology-cli-similarity-help = 显示 FILE（不指定则为词表）中两个概念的相似度，范围 0 到 1。可用名称、同义词、编号或路径。
ontology-cli-export-help = 把 FILE（不指定则为词表）导出为 Turtle 格式的 SKOS。
ontology-cli-out-help = 要写入的文件，默认为标准输出。
ontology-cli-force-help = 覆盖已有的文件。
ontology-cli-two-concepts = 请给出两个概念；如有本体文件，写在它们前面。
ontology-cli-output-exists = { $path } 已存在。请换一个 --out，或加上 --force。
ontology-cli-exported = 已将 { $count } 个概念写入 { $path }。
ontology-cli-one-source = 本体文件和 --thesaurus FILE 只能二选一；都不指定则使用内置词表。
ontology-cli-concept-count = { $count } 个概念
ontology-cli-individual-count = { $count } 个实例
ontology-cli-node = { $name }（{ $counts }）
ontology-cli-omitted = 另有 { $count } 个；用 --json 可全部列出
ontology-cli-statistic =
    { $name ->
        [format] 格式
        [concepts] 概念
        [individuals] 实例
        [properties] 属性
        [relations] 关系
        [terms] 词语
       *[depth] 层数
    }
ontology-cycles = 以下概念是自己的上级，循环已被断开：{ $names }。
ontology-untyped-individuals = 以下实例不属于任何类，不参与匹配：{ $names }。
ontology-too-deep = 层级超过了 { $limit } 层的上限。请检查上下级关系。
ontology-unnamed-category = 类目 { $category } 没有名称，请补上。
ontology-no-concepts = 文件的 { $count } 条陈述中没有 OWL、RDFS 类或 SKOS 概念。请在导出时带上 rdfs:subClassOf 或 skos:broader，或导出为“概念、上级”表格。
ontology-imports-skipped = 未读取它引用的其他本体：{ $imports }。
ontology-cyclic-list = 有一个 RDF 列表构成了循环。请重新导出文件。
ontology-sheet-empty = 文件是空的。请每个层级用一列（一级、二级、三级），或使用“概念”“上级”“同义词”三列。
ontology-sheet-no-column = 没有哪一列是类目名称。请每个层级用一列（一级、二级、三级），或使用“概念”“上级”“同义词”三列。
ontology-sheet-no-row = 没有哪一行含有类目。请每个层级用一列（一级、二级、三级），或使用“概念”“上级”“同义词”三列。
ontology-sheet-too-deep = 层级超过了 { $limit } 层的上限。请每个层级用一列（一级、二级、三级），或使用“概念”“上级”“同义词”三列。
ontology-repeated-rows = 有 { $count } 行与前面的行重复，只计一次。
ontology-unknown-parent-id = 没有哪一行的编号是上级编号 { $ids }，请补上。
ontology-missing-parents = 以下上级没有自己的行，已放在顶层：{ $names }。
ontology-unsupported-syntax = 不支持这种格式：{ $syntax }。请用 Protégé 打开，另存为 RDF/XML 或 Turtle。
ontology-invalid-syntax = 文件不是有效的 { $syntax }：{ $reason }。请修正或重新导出。
ontology-invalid-document = 文件不是有效的 { $syntax }：{ $reason }。请重新导出。
ontology-linked-context = JSON-LD 的上下文是一个链接（{ $link }），而类聚不会访问链接。请把上下文粘贴到文件里，或另存为 Turtle。
ontology-view-weight = 其概念的权重为 { $weight }（词语为 1）。
ontology-view-unrelated = 它似乎与这些文本无关，因此没有影响聚类结果。如果仍要按它聚类，请使用 ontology-layered 方法。
ontology-external-entity = XML 实体 { $name } 是外部实体或参数实体。请用 Protégé 打开，另存为 Turtle。
ontology-nested-entity = XML 实体 { $name } 嵌套了其他实体。请用 Protégé 打开，另存为 Turtle。
ontology-entity-expansion = XML 实体展开后会使文件增大很多倍。请用 Protégé 打开，另存为 Turtle。
ontology-unexpected-root = 根元素是 { $name }，不是 RDF/XML 或 OWL/XML 的根元素。如果是下载的，请下载原始文件；如果是表格，请另存为 xlsx 或 CSV。
ontology-no-rdf-root = 这个 RDF/XML 文件没有 rdf:RDF 根元素。请用 Protégé 打开，另存为 Turtle。
ontology-thesaurus-source-help = 你自己的词表，每行形如 `领域/概念: 词语`，会加入内置词表；填 none 则不使用词表。
ontology-unknown-concept =
    本体中没有名为 { $name } 的概念。{ $interface ->
        [page] 请检查写法。
       *[other] 用 `leiju ontology inspect` 可列出其中的概念。
    }
ontology-ambiguous-concept = { $name } 对应多个概念。请改用路径或编号：{ $paths }。
ontology-coverage = 本体匹配了 { $share } 的记录，共用到 { $count } 个名称。
ontology-unmatched = 没有文本提到本体中的任何词。请检查本体是否选对了。
ontology-candidates = 本体中缺少的高频名词：{ $words }。见 { $file }。
ontology-read = 本体（{ $format }）读入了 { $concepts } 个概念和 { $individuals } 个实例。
ontology-from-thesaurus = 本次以词表作为本体，共 { $concepts } 个概念。要使用自己的本体，请指定 { SETTING("ontology") }。
