entries-method-summary-help = 按百科词条给术语分组，并生成本体草稿。
entries-source-needed = 方法 { METHOD($method) } 需要 { SETTING("entries") } 或 { SETTING("wiki") }，且不使用其他知识源。
entries-seeds-with-classes = 预设类别和已知类别列只能二选一。
entries-no-known-class = 列 { $column } 没有给任何有词条的术语指定类别。请填写一部分，或去掉该选项。
entries-too-many-classes = 列 { $column } 有 { $count } 个类别，但最多只能分 { $limit } 类。请增加类别数，或合并一些类别。
entries-conflicting-classes = { $terms } 被指定了多个类别，只保留了一个。
entries-unused-classes = 指定的类别 { $names } 中没有任何有词条的术语。
entries-variant-help = `published` 遵循论文；`improved` 效果更好。
entries-classes-help = 输入文件中的一列，其中给出了部分术语的类别。
entries-top-words-help = 每个词条取多少个词。
entries-min-entropy-help = 词的左、右熵须高于此值（单位为奈特）。
entries-shrinkage-help = 合并协方差相当于每个类别额外有这么多个术语。
entries-relations-help = 每个术语的候选关系数。
entries-output-files = draft.ttl 是本体草稿；relations.csv 有 { $relations } 条候选关系；between.csv 有 { $terms } 个介于两类之间的术语。
entries-none-found = 没有一条文本有对应的词条。每条文本都应是词条来源中收录的术语：请用 { SETTING("text") } 指定术语所在的列，或检查词条来源。
entries-missing = 有 { $count } 个术语没有词条：{ $terms }。
entries-senses-chosen = 已为 { $terms } 选定义项，见 entry_title 列。
entries-not-scraped = 类聚不会从网页抓取词条。请提供文件或目录，或在维基站点 api.php 的地址前加上 mediawiki:。
entries-source-help = 术语的百科词条：文件、目录、mediawiki:URL 或 baidu:。
entries-cli-baidu-address = baidu: 后面不要写任何内容。密钥请放在 LEIJU_BAIDU_KEY 中。
entries-cli-baidu-key = 请把 LEIJU_BAIDU_KEY 设为你的千帆 API 密钥，不要包含其他内容。
entries-check-baidu-key =
    { $interface ->
        [page] 请联系管理员检查这个词条来源。
       *[other] 请检查 LEIJU_BAIDU_KEY 和账户的配额。
    }
entries-empty-directory = 目录中没有 .txt、.md 或 .html 文件。要读取导出的数据，请直接指定那个文件。
entries-no-text = { $path }：其中的词条都没有正文。请填写正文列，或重新保存百科页面，确保保存的是正文而不是验证码页。
entries-entry-subject = 词条 { $title }
entries-unclear-columns = { $path }：无法判断 { $columns } 中哪一列是术语、哪一列是词条。请把它们命名为 term 和 text。
entries-invalid-address = 在线来源的地址应形如 https://HOST/PATH，不能带密码，也不能带问号及其后的内容。
entries-refused = { $host } 拒绝了请求（{ $reason }）。{ $remedy }
entries-check-address = 请检查地址。
entries-unknown-reply = 响应的结构无法识别
entries-unavailable = { $host } 暂时不可用（{ $reason }）。请稍后重新运行，已获取的内容会保留。
entries-invalid-rate =
    { $interface ->
        [page] 请联系管理员检查这个词条来源。
       *[other] LEIJU_ENTRIES_PER_MINUTE 应为请求次数，且不小于 1。
    }
entries-cli-contact-needed = 维基站点的运营者需要能联系到请求方。请把 LEIJU_CONTACT 设为你的电子邮箱，或以 https:// 开头的网址。
entries-endless-reply = 响应始终没有结束
entries-no-api-reply = HTTP { $status }，且不是 API 的响应
entries-check-wiki-address =
    { $interface ->
        [page] 请联系管理员检查这个词条来源。
       *[other] 请提供维基站点 api.php 的完整地址，并检查 LEIJU_CONTACT。
    }
entries-wiki-login = 该维基站点必须无需登录即可阅读。
entries-install-extracts =
    { $interface ->
        [page] 请联系管理员检查这个词条来源。
       *[other] 请为它安装 TextExtracts 扩展，或用 `leiju wiki` 导入转储文件。
    }
entries-no-plain-text = 它不提供纯文本
entries-cache-unwritable =
    { $interface ->
        [page] 请联系管理员检查这个词条来源。
       *[other] 在线来源需要写入 { $path }（{ $reason }）。请把 LEIJU_CACHE_DIR 设为可写的目录。
    }
