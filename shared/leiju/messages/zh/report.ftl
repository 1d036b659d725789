report-text-column-excluded = { $name }列是原话所在的列。请去掉这一列，或允许包含原话。
report-too-many-columns = Excel 最多只能有 { $count } 列。请改用 assignments.csv。
