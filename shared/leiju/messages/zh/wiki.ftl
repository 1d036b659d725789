wiki-source-help =
    { $interface ->
        [page] 已导入的维基知识包。
       *[other] 由 `leiju wiki import` 生成的维基知识包。
    }
wiki-cli-summary-help = 把维基导入为知识包，或查看它如何解析一段文本。
wiki-cli-import-help = 把维基转储文件（可分多卷）转换为知识包。DUMP 是 MediaWiki XML 或每行一个页面的 JSON Lines，可用 bz2 或 gzip 压缩。
wiki-cli-explain-help = 显示 TEXT 中每个名称选定的义项，以及补充的词条。
wiki-cli-imported = { $path }：{ $articles } 个条目，{ $redirects } 个重定向，{ $disambiguation_pages } 个消歧义页，{ $categories } 个分类，{ $links } 条链接
wiki-cli-stage =
    { $stage ->
        [titles] 标题
        [senses] 义项
        [links] 链接
        [names] 名称
       *[read] 读取
    }
wiki-cli-out-help = 输出目录。
wiki-cli-workers-help = 进程数，默认每个处理器核心一个。
wiki-cli-partial-help = 允许缺少分卷。
wiki-cli-json-help = 输出 JSON。
wiki-cli-no-links = 没有任何链接指向此转储文件中的页面，因此无法选择义项。
wiki-cli-no-senses = 这段文本中没有名称被判定出义项。
wiki-output-exists = { $path } 已存在。请换一个路径，或先将其删除。
wiki-empty-file = 文件是空的。请重新下载或导出。
wiki-invalid-line = 第 { $line } 行不是有效的页面（{ $detail }）。请提供 MediaWiki XML，或每行一个对象，例如 { "{" }"title": "苹果", "links": ["水果"]{ "}" }。
wiki-truncated-xml = 转储文件不完整：结尾没有 </mediawiki>。请重新下载或导出。
wiki-not-mediawiki = 此 XML 不是 UTF-8 编码的 MediaWiki 导出文件。请提供维基媒体的当前页面导出文件，或 dumpBackup.php、Special:Export 的输出。
wiki-damaged-xml = XML 已损坏（{ $detail }）。请重新下载或以 UTF-8 导出，各分卷请作为单独的文件提供。
wiki-not-a-pack =
    { $path } 不是维基知识包：其中没有 { $name }。{ $interface ->
        [page] 请联系管理员。
       *[other] 请用 `leiju wiki import DUMP --out PACK` 生成。
    }
wiki-newer-format = 知识包 { $path } 的格式较新。请升级类聚后再使用。
wiki-damaged-pack = 知识包 { $path } 已损坏（{ $detail }）。请重新复制或导入。
wiki-no-articles = 转储文件中没有条目。请提供维基当前页面的导出文件。
wiki-cli-missing-parts = SHA256SUMS 列出了 { $count } 个分卷，现缺少 { $missing_count } 个，例如 { $name }。请提供全部分卷，或加上 --partial 只导入现有的分卷。
wiki-cli-missing-pages = { $name } 的分卷中缺少编号 { $first } 至 { $last } 的页面。请提供全部分卷，或加上 --partial 只导入现有的分卷。
wiki-unsupported-archive = 不支持这种压缩格式。请先解压，或提供 bz2、gz 文件。
wiki-truncated-archive = 压缩文件不完整。请重新下载，并与官方公布的校验和比对。
wiki-damaged-archive = 压缩文件已损坏。请重新下载，并与官方公布的校验和比对。
wiki-page-too-large = 有页面超过 { $megabytes } MB。请提供只含当前版本的转储文件，不要带编辑历史。
wiki-coverage = 维基为 { $share } 的记录判定了义项。
wiki-unused = 共同涉及同一维基条目的文本太少，因此只显示维基的义项，不把它们用作聚类特征。
