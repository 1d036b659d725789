assign-no-probabilities = 方法 { METHOD($method) } 没有概率模型。请使用得分，或改用方法 fusion。
assign-cli-assigned = 共 { $count } 条记录，文本来自 { $columns }。{ $novel } 条与各类别都不太相符，{ $unassigned } 条未分组。
assign-cli-command-help = 把 INPUT 的文本归入 RUN 的类别，并标出与各类别都不相符的文本。请提供原结果所用的知识或句向量模型。
assign-cli-out-help = 要写入的文件。
assign-cli-force-help = 覆盖已有的文件。
