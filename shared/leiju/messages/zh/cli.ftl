cli-methods-needs = 需要 { SETTING($kind) }。
cli-word-list-help = 每行一个。
cli-named-lists-help = 每行形如“名称：词，词”。
cli-default-help = 默认：{ $value }。
cli-see-methods-help = 见 `leiju methods`。
cli-heading = { $text }：
cli-cluster-summary-help = 把文件中的文本归成带名称的类别。
cli-assign-summary-help = 把新文本归入已有结果的类别。
cli-edit-summary-help = 重命名、合并、拆分、移动、大模型命名或撤销。
cli-export-summary-help = 把结果导出为 Excel 工作簿。
cli-why-summary-help = 说明某一行为什么归入它的类别。
cli-evaluate-summary-help = 对照已知类别给结果打分。
cli-methods-summary-help = 列出聚类方法及其选项。
cli-serve-summary-help = 启动网页和 REST 接口。
cli-worker-summary-help = 为网关执行任务的各个阶段。
cli-app-help = 类聚（Leiju）给中文文本归类，并说明依据。
cli-out-help = 结果目录。
cli-server-help = 在这台服务器上运行。
cli-force-run-help = 覆盖已有的结果。
cli-cluster-help = 把 INPUT 中的文本归成带名称的类别。

    INPUT 可以是 txt、CSV、Excel、JSON、Parquet、Word、PDF 或 RIS 文件（可用 gzip 压缩），也可以是存放文档的文件夹；写 - 表示标准输入。
cli-text-help = 文本所在的列；多次指定则拼接。
cli-where-help = 只使用符合条件的行。
cli-sheet-help = 要读取的工作表；可多次指定。
cli-per-line-help = 读取文件夹时，每行还是每个文件算一条记录；默认自动判断。
cli-methods-json-help = 输出 JSON，含各方法选项的结构。
cli-methods-help = 列出已安装的聚类方法，以及各自可用 `--set` 设置的选项。
cli-clause-help = 分句的序号，用于 --unit clause 的结果。
cli-invalid-pair = { $value } 不是“名称=取值”的形式。
cli-standard-input = 标准输入
cli-evaluate-label-help = 已知类别所在的列。
cli-evaluate-level-help = 给类别树的这一层打分，而不是最细的一层。
cli-json-help = 输出 JSON。
cli-evaluate-help = 对照输入文件中的一列给 RUN 打分。除熵（entropy）外，各指标都是越接近 1 越好。
cli-evaluate-leaves = 以下是类别树最细一层的得分。要看第一层，请加 --level 1。
cli-export-out-help = 也可以是 FILE.html。
cli-export-share-help = 去掉其他列，并遮盖联系方式。
cli-export-column-help = 分享时也保留这一列。
cli-export-no-quotes-help = 不含原文，只保留至少五人写过的词语。
cli-force-file-help = 覆盖已有的文件。
cli-export-help = 把 RUN 导出为包含各类别和每一行的 Excel 工作簿，或导出为报告。

    指定 --column 或 --no-quotes 时自动启用 --share。
cli-exported-without-quotes = 其中不含原文，只有至少五人写过的词语。
cli-exported-masked = 联系方式已遮盖。文本中仍可能留有人名，请先通读再分享。
cli-exported = { $suffix ->
        [html] 报告
       *[other] 工作簿
    }：{ $path }
cli-why-help = 说明 RUN 中的某一行为什么归入它的类别。ROW 是它在 assignments.csv 中的行号。
cli-why-moved = 手动移入
cli-why-text = 文本
cli-why-cluster = 类别
cli-why-unassigned = 未分组
cli-why-score = 得分
cli-why-words = 起决定作用的词
cli-why-runner-up = 次选类别
cli-why-runner-up-words = 指向次选的词
cli-invalid-offer = { $value } 不是 KIND:NAME=LOCATION 的形式。
cli-serve-host-help = 监听本机以外的地址时，必须设置 LEIJU_API_KEY。
cli-serve-port-help = 写 0 则自动选择空闲端口。
cli-serve-store-help = 存储位置：目录或 s3:// 地址。
cli-serve-broker-help = 向工作进程分派任务所用的 Redis 地址。
cli-serve-offer-help = 登记一个可供任务选用的知识来源。
cli-serve-allow-host-help = 允许出现在 Host 请求头中的主机名。
cli-serve-concurrency-help = 不用 --broker 时，同时运行的任务数。
cli-serve-retention-help = 任务结束多少天后自动删除。
cli-serve-shard-help = 任务每个分片的字数。
cli-serve-max-upload-help = 单个请求的大小上限。
cli-serve-max-unpacked-help = 工作簿解压后的大小上限。
cli-serve-max-rows-help = 每个任务的记录数上限。
cli-serve-max-text-help = 每条文本的字数上限。
cli-serve-max-queue-help = 未完成任务数的上限。
cli-serve-help = 启动网页和 REST 接口。不指定 --broker 时，任务也由网关自己运行。
cli-lease-help = 工作进程多久没有心跳，就把它的任务改派给别的进程。
cli-worker-store-help = 网关所用的目录或 s3:// 地址。
cli-worker-broker-help = 网关所用的 Redis 地址。
cli-worker-stage-help = 要执行的阶段；可多次指定。默认全部执行。
cli-worker-concurrency-help = 进程数。默认每个 CPU 核心一个。
cli-worker-timeout-help = 单个子任务的超时时间。
cli-worker-alive-help = 连接正常时，每 5 秒更新一次这个文件的时间。
cli-worker-help = 为网关执行任务的各个阶段。多启动几个，可以提高吞吐量。
cli-invalid-server = { $url } 不是服务器地址，应写成 http://HOST:PORT。
cli-server-unreachable = 无法连接 { $host }（{ $reason }）。请检查地址，并确认那里正在运行 `leiju serve`。
cli-not-a-gateway = 服务器返回 { $status }。它是类聚的服务器吗？
cli-log-line = { $level ->
        [WARNING] 注意
        [ERROR] 错误
       *[other] { $level }
    }：{ $text }
cli-system-error = { $error ->
        [ENOSPC] 磁盘空间不足，请清理后重试
        [EACCES] 没有权限，请检查文件和目录的权限
        [EROFS] 目标位置是只读的，请换一个
        [ENAMETOOLONG] 文件名太长，请换一个
       *[other] 系统操作失败
    }（{ $reason }）。
