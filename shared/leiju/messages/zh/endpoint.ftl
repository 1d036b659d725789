endpoint-embeddings = 句向量接口
endpoint-llm = 大模型接口
endpoint-invalid-location = { $label }应写成 openai:URL#MODEL，其中 URL 以 /v1 结尾。
endpoint-invalid-key = { $variable } 只能包含 API 密钥，不能有其他内容。
endpoint-unavailable = { $label }暂不可用（{ $attempt }{ $reason }）。{ $has_responded ->
        [true] 请稍后重试
       *[other] 请检查地址，或稍后重试
    }；已收到的内容已缓存。
endpoint-refused = { $label }拒绝了请求（HTTP { $status }{ $reason }）。{ $remedy ->
        [key] 请检查 { $variable }。
        [url] 请检查地址和模型名称。
       *[other] { "" }
    }
endpoint-cannot-connect = 无法连接：{ $reason }
endpoint-invalid-proxy = HTTP_PROXY、HTTPS_PROXY、ALL_PROXY 或 NO_PROXY 的取值不受支持。代理应写成 http://HOST:PORT、https://HOST:PORT 或 socks5://HOST:PORT。
endpoint-last-attempt = 第 { $number } 次尝试的结果是 { $reason }{ $pause ->
        [0] { "" }
       *[other] ，对方要求等待 { $pause } 秒
    }
