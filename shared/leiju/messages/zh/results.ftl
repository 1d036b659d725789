results-no-page-file = 网页没有文件 { $name }。
results-json-required = 请以 application/json 格式发送请求体。
results-no-tag = 此任务没有名为 { $name } 的标签。
results-no-row = 此任务没有第 { $row } 行。行号见 assignments.csv 的 row 列。
results-stale-revision = 此任务已是第 { $current } 版，而不是第 { $expected } 版。请重新读取；如仍需要，再做这项修改。
results-key-reused = 这个 Idempotency-Key 已用于另一项修改。请换一个。
results-no-match = 没有符合条件的行，未作移动。
results-input-is-batch = 此任务只保存了追加到任务 { $base } 的那一批数据。请重新运行那个任务，或上传全部数据。
