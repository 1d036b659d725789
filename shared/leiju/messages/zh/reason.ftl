reason-empty-text = 文本为空
reason-no-usable-words = 没有可用的词
reason-fits-no-cluster = 不属于任何类别
reason-no-entry = 没有对应的百科词条
reason-filler = 只有泛泛的评价
reason-not-repeated = 没有重复
reason-non-answer = 未作答或默认评价
reason-platform-noise = 只有表情或平台提示
