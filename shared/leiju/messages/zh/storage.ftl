storage-later-format = 这个结果由更新的版本生成（格式 { $format }），当前版本最高支持格式 { $supported }。请先升级类聚。
