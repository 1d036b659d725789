llm-source-help = 用大模型撰写名称和摘要{ $interface ->
        [page] { "" }
       *[other] ，写成 openai:URL#MODEL
    }。
llm-openai-help = 兼容 OpenAI 的对话接口。
llm-invalid-location = 大模型应写成“提供方:地址”，例如 openai:URL#MODEL，不能是文件。已安装的提供方：{ $providers }。
llm-no-completion = 大模型接口没有返回对话结果，请检查地址。
llm-not-sent = 只发送最大的 { $count } 个类别。
llm-invalid-reply = 回复为空或格式不对。
llm-refused = 请求被拒绝。{ $cause }
llm-unavailable = 服务不可用。{ $cause }
llm-requests = 将向大模型发送 { $count } 个请求，每个类别一个，例句中的联系方式已遮盖。另有 { $cached } 个已缓存。
llm-name-kept = 大模型：{ $ids } 保留原名。{ $reason }
llm-likely-duplicates = 大模型：{ $ids } 可能重复，可考虑合并。
