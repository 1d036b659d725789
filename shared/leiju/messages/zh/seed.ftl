seed-unused = 预设类别{ $name }未被使用：没有文本属于它。
seed-missing-row = 预设类别{ $name }引用了第 { $row } 行，但该行不参与聚类。
seed-too-many = 有 { $seeds } 个预设类别，却只要求 { $clusters } 个类别。请增加类别数。
