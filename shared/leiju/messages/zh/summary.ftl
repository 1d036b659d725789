summary-id = 编号
summary-name = 名称
summary-weight = 权重
summary-senders = 人数
summary-mentions = 提及
summary-rows = 条数
summary-share = 占比
summary-complaints = 抱怨
summary-praise = 称赞
summary-unjudged = 未判定
summary-first = 最早
summary-last = 最近
summary-keywords = 关键词
summary-cli-report = 报告：{ $path }
summary-cli-records = 共 { $count } 条记录，文本来自 { $columns }。
summary-cli-clauses = 共 { $count } 个分句。一条记录在它提及的每个主题下各计一次。
summary-cli-omitted = 另有 { $count } 个类别，见 clusters.json。
summary-cli-unassigned = { $count } 条未分组：{ $reason }。
summary-cli-tag = 标签「{ $name }」：{ $total } 条中有 { $count } 条，见 tags.csv。
summary-cli-batches = 第 { $batch } 批（{ $count } 条）与第 { $baseline } 批（{ $total } 条）相比：
summary-cli-change =
    { $trend ->
        [new] 新出现
        [increasing] 上升
       *[decreasing] 下降
    }：{ $cluster }，{ $before } → { $after }（本批 { $count } 条）
summary-cli-no-change = 没有哪一类的占比明显变化。
