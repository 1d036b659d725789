encoder-source-help = { $interface ->
        [page] 服务器提供的模型，或自备的 .npz 向量文件。
       *[other] sentence-transformers 模型的名称或目录、openai:URL#MODEL，或 .npz 向量文件。
    }
encoder-openai-help = 兼容 OpenAI 的句向量接口。
encoder-invalid-reply = 接口没有为每条文本返回一个数值向量。请检查地址和名称是否属于句向量模型，以及模型是否返回了 NaN。
encoder-vector-format = 请用 numpy.savez(file, texts=字符串列表, vectors=数组) 保存。
encoder-missing-extra = 使用模型需要安装扩展“semantic”：pip install ".[semantic]"
encoder-unreadable-vectors = 无法读作向量（{ $reason }）。{ encoder-vector-format }
encoder-missing-arrays = 文件中的数组是：{ $names }。{ encoder-vector-format }
encoder-invalid-texts = 其中的 texts 不是一维的字符串列表。{ encoder-vector-format }
encoder-cannot-load = 无法加载模型 { $location }（{ $reason }）。请给出 sentence-transformers 模型的名称或目录。
encoder-not-finite = 句向量模型返回了 NaN 或无穷大。请改用 float32 运行，或换一个模型。
encoder-vector-count = { $count } 条文本应各有一个向量，但数组的形状是 { $shape }。
encoder-vectors-not-finite = 向量中有 NaN 或无穷大，请重新计算这些行。
encoder-vector-missing = 文本 { $text } 没有对应的向量。每条文本都需要一个。
encoder-invalid-vectors = 向量必须是等长的稠密数值行。
encoder-vectors-too-large = 形状为 { $shape } 的向量超过了 { $dimensions } 维或 { $elements } 个元素的上限。请每条文本一行，并降低维数。
encoder-wrong-dimensions = 向量是 { $actual } 维，应为 { $expected } 维。请使用聚类时所用的句向量模型。
encoder-sampled = 在 { $total } 条不重复的文本中，抽样 { $count } 条计算了句向量。
encoder-model-changed = 生成结果之后，同名的句向量模型已被更换。请恢复原来的模型，或重新聚类。
