fusion-summary-help = 综合词、字和所给的知识，由数据决定权重。默认方法。
