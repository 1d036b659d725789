gateway-refused =
    { $status ->
        [400] 请求的格式有误（{ $reason }）。
        [404] 这个地址不存在。
        [405] 这个地址不支持该请求方法。
       *[other] 请求被拒绝（{ $reason }）。
    }
gateway-incomplete-body = 请求的内容不完整，请重新发送。
gateway-disk-full = 服务器的磁盘已满。请删除一些任务，或联系管理员。
gateway-job-disk-full = 服务器的磁盘已满。请管理员清理空间后，再重新提交任务。
gateway-store-unreachable = 暂时无法访问存储，请重试。
gateway-internal-error = 服务器内部出错，详情见服务器日志。
gateway-body-too-large = 请求内容超过了 { $limit } MB 的上限。请拆分文件，或请管理员调高{ $interface ->
        [page] 上限
       *[other] { " " }--max-upload-mb
    }。
gateway-host-not-allowed = 不允许通过这个主机名访问。请管理员{ $interface ->
        [page] { "" }
       *[other] 用 --allow-host{ " " }
    }添加它。
gateway-cross-origin = 不允许跨域请求。
gateway-unauthorized = { $interface ->
        [page] 请输入 API 密钥。
       *[other] 请用 `Authorization: Bearer KEY` 发送 API 密钥，或设置 LEIJU_API_KEY。
    }
gateway-job-cancelled = 任务 { $id } 已取消。
