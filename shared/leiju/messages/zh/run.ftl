run-unknown-row = 没有第 { $row } 行。{ $interface ->
        [page] { "" }
       *[other] 行号见 assignments.csv 的 `row` 列。
    }
run-choose-clause = 请{ $interface ->
        [page] { "" }
       *[other] 用 { SETTING("clause") }{ " " }
    }指定第 { $row } 行的一个分句：{ $clauses }。
run-unknown-cluster = 没有类别 { $id }。现有的类别：{ $ids }。
run-knowledge-missing = 方法 { METHOD($method) } 需要 { SETTING($kind) }，请提供。
run-knowledge-unused = 方法 { METHOD($method) } 不使用 { SETTING($kind) }，请去掉。
run-not-installed = 没有名为 { $name } 的{ $kind ->
        [method] 聚类方法
        [segmenter] 分词器
       *[other] 知识种类
    }。已安装的有：{ $names }。
run-plugin-failed = 插件 { $name } 加载失败：{ $reason }
run-setting-unused = 方法 { METHOD($method) } 会自己确定分组，请去掉 { SETTING($name) }。
run-nothing-repeated = 没有重复反映的事项。
run-unknown-argument = 没有可以接受 { $type } 的参数 { $name }。
run-view-missing = 这个结果用到了特征视图 { $name }，请安装提供它的插件。
run-read-list = { $label }（共 { $count } 个）：{ $entries }。
run-knowledge-required = 这个结果用到了 { SETTING($kind) }，请再次提供同一份。
run-knowledge-extra = 这个结果没有用到 { SETTING($kind) }，请去掉。
run-knowledge-differs = { SETTING($kind) } 与生成结果时的不同：指纹是 { $actual }，应为 { $expected }。请提供当时用的那一份。
run-unknown-column = 没有名为 { $name } 的列。现有的列：{ $columns }。
run-no-texts = 没有可以聚类的文本。
run-only-filler = 所有{ $unit ->
        [clause] 分句
       *[other] 记录
    }都只是泛泛的评价，没有具体内容。请检查文本列，或{ $interface ->
        [page] 把 { SETTING("unit") } 改为“整行”
        [cli] 改用 --unit row
       *[other] 改用 `unit="row"`
    }。
run-only-noise = 没有可以聚类的记录：文本都是“无”之类的未作答，或平台自动生成的文字。请检查文本列。
run-only-unusable = 没有可以聚类的记录：每一条都{ $reason }。请检查文本列。
run-too-many-clusters = 要求分成 { $count } 类，但不重复的可用文本只有 { $available } 条。请调小 { SETTING("clusters") }，或留空自动确定。
run-unknown-label-column = 结果中没有名为 { $name } 的列。现有的列：{ $columns }。
run-empty-label-column = { $name } 列是空的。请指定标有已知类别的列。
