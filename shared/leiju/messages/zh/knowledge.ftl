knowledge-content-missing = 存储中已没有这份知识，请重新上传，或请管理员重新提供。
knowledge-content-damaged = 存储中的 { $name } 已损坏，请管理员恢复。
knowledge-invalid-name = { $name } 不能用作知识的名称。名称最多 100 个字符，只能包含文字、数字、点和短横线。
knowledge-name-offered = 管理员已提供名为 { $name } 的 { SETTING($kind) }，请换一个名称。
knowledge-is-offer = { $name } 由管理员提供，只有管理员可以撤下。
knowledge-unknown-upload = 没有名为 { $name } 的此类上传文件。
knowledge-in-use = 仍有任务的结果依赖 { $name }。请先删除这些任务：{ $jobs }。
knowledge-unknown-name = 服务器上没有名为 { $name } 的 { SETTING($kind) }。请上传文件，或{ $interface ->
        [page] 另选一个
       *[other] 从 GET /v1/knowledge 的结果中选择
    }。
knowledge-reserved-name = 名称 { $name } 表示不使用 { SETTING($kind) }，请换一个名称。
