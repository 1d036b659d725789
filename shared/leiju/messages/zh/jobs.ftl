jobs-unsafe-file-name = 服务器列出了结果目录之外的文件。
jobs-cli-upload-not-a-file = { $path } 不是文件，而只有文件可以上传。如果是目录，请让管理员使用 `leiju serve --offer { $kind }:NAME=DIRECTORY`，再提供该名称。
jobs-edited-while-reading = 读取记录期间任务被修改了。请重新读取。
jobs-invalid-setting-value = 某项设置含有无效的 Unicode 字符，或嵌套过深。
jobs-media-type = 请发送 application/json，或用 multipart/form-data 发送文件。
jobs-one-file = 请在 `file` 字段中发送一个文件。curl 的写法：-F file=@PATH。
jobs-texts-not-a-list = `texts` 必须是字符串列表：{ "{" }"texts": ["...", "..."]{ "}" }。
jobs-invalid-json = 请求体不是有效的 JSON：{ $cause }
jobs-body-not-an-object = 请求体必须是用花括号括起的 JSON 对象：{ "{" }"name": "value"{ "}" }。
jobs-invalid-condition = 筛选条件 { $value } 有误。请写成“列名=值”。
jobs-attempts-exhausted = 任务尝试 { $count } 次后仍然失败：每次都因工作进程退出、内存或时间不足，或连不上存储或知识源。请换用较小的输入，或请管理员在日志中查找此任务的编号。
jobs-outage = 任务尝试 { $count } 次后仍然失败。{ $cause }
jobs-internal-error = 任务遇到内部错误（{ $type }）。请管理员在日志中查找此任务的编号。
jobs-unknown-settings = 任务含有无法识别的设置 { $names }。请升级类聚。
jobs-not-found = 找不到任务 { $id }，它可能已被删除。
jobs-no-file = 任务没有这个文件。现有文件：{ $names }。
jobs-revision-expired = 第 { $revision } 版已不再保留。请获取当前版本。
jobs-no-revision = 任务没有第 { $revision } 版。
jobs-queue-full = 队列已满，还有 { $count } 个任务未完成。请稍后再试。
jobs-no-texts = 没有可以聚类的文本。
jobs-resubmit = 请重新提交。
jobs-wait = 请等待它完成。
jobs-no-result =
    任务{ $state ->
        [queued] 仍在排队
        [running] 仍在运行
        [failed] 已失败
       *[cancelled] 已取消
    }，没有结果。{ $advice }
jobs-already-ended =
    任务已经{ $state ->
        [failed] 失败
       *[succeeded] 完成
    }。如需移除，请删除它。
jobs-key-reused = 这个 Idempotency-Key 已用于另一个请求。请换一个。
jobs-key-deleted = 这个 Idempotency-Key 对应的任务已被删除。如需重新运行，请换一个。
