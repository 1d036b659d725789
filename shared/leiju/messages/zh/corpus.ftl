corpus-bibtex = 这是 BibTeX 文件。请把文献导出为 RIS、RefWorks 或 EndNote 格式。
corpus-read-references = 按 { $format } 格式读取了 { $count } 条文献。
corpus-read-chat = 读取了 { $count } 条聊天消息，时间和发送人各占一列。
corpus-skipped-preamble = 跳过了第一条消息之前的 { $count } 行。
corpus-skipped-stray-cell = 跳过了表格之外的单元格{ $cell }。
corpus-no-header = 没有找到表头，因此第一行{ $row }也算作一条记录。
corpus-skipped-title-rows = 跳过了表头上方的 { $count } 行，第一行是{ $row }。
corpus-guessed-header = 已把{ $row }当作表头。如果它其实是一条记录，请在文件里加上表头。
corpus-skipped-repeated-header = 跳过了 { $count } 行重复的表头。
corpus-skipped-units = 跳过了单位行{ $row }。
corpus-skipped-totals = 跳过了合计行{ $row }。
corpus-short-rows = 有 { $count } 条记录不足 { $width } 列（最早是第 { $first } 条），缺少的列已留空。如果文本中有换行，请给它加上引号。
corpus-damaged-gzip = gzip 文件已损坏或不完整，请重新下载。
corpus-tar-archive = 这是 tar 压缩包。请先解压，再选择其中的文件。
corpus-dates-not-selected = 没有显示日期。如需使用{ $columns }，请在 { SETTING("date") } 中指定。
corpus-ambiguous-date-column = 有多列包含日期：{ $columns }。请用 { SETTING("date") } 指定哪一列是记录的日期。
corpus-dates-not-shown = 没有显示日期。{ $cause }
corpus-date-column = 最早和最近的日期取自{ $column }列。
corpus-date-advice = 请把日期写成 2025-03-14 的形式。
corpus-ambiguous-dates = { $column }列中有{ $example }这样的日期，无法确定年、月、日。{ corpus-date-advice }
corpus-no-dates = { $column }列中没有日期。{ corpus-date-advice }
corpus-split-lines = 每一行已按 { $separator } 分列。
corpus-unclosed-quote = 第 { $line } 行（{ $text }）的引号没有闭合，无法确定记录在哪里结束。请补上引号；文本内的引号要写成 ""。
corpus-stray-quotes = 不成对的引号已按普通文字保留，每行仍是一条记录。行号：{ $lines }。
corpus-multiline-record = 第 { $first } 至 { $last } 行在同一对引号内，已读作一条记录。如果它们是不同的记录，请去掉引号。
corpus-no-documents = 文件夹中没有 .txt、.md、.docx 或 .pdf 文件{ $count ->
        [0] { "" }
       *[other] ，只有{ $names }
    }。要读取表格，请直接指定表格文件。
corpus-skipped-files = 跳过了不是文本的文件：{ $names }。
corpus-read-per-line = 每一行读作一条记录。{ $interface ->
        [cli] 如果要每个文件一条记录，请加 --per-file。
        [python] 如果要每个文件一条记录，请传入 `per_line=False`。
       *[other] { "" }
    }
corpus-read-per-file = 每个文件读作一条记录。{ $interface ->
        [cli] 如果要每一行一条记录，请加 --per-line。
        [python] 如果要每一行一条记录，请传入 `per_line=True`。
       *[other] { "" }
    }
corpus-skipped-unreadable = 跳过了无法读取的文件：{ $names }。{ $reason }
corpus-no-sheets = 这不是工作簿，没有工作表可选。请去掉 { SETTING("sheet") }。
corpus-empty-file = 文件里没有任何记录。请选择一个每行有一条文本的文件。
corpus-per-line-needs-directory = { $interface ->
        [cli] --per-line 和 --per-file
       *[other] `per_line`
    } 只适用于文件夹，请去掉。
corpus-needs-frame = `text_columns` 只适用于 DataFrame，但 `texts` 是 { $type }。
corpus-needs-values = `{ $argument }` 需要与文本一一对应的取值，例如 frame["date"]，不能是列名、字典或整张表。
corpus-value-count = `{ $argument }` 有 { $count } 个取值，但文本有 { $expected } 条。两者必须一一对应。
corpus-inline-labels = 每行附带的标签（如 { $example }）已移到“label”列。
corpus-invalid-json-line = 第 { $line } 行（{ $text }）既不是 JSON，也不是 Python 字面量（{ $reason }）。请用 `json.dumps` 写出记录。
corpus-read-json-documents = 读取了 { $count } 个相连的 JSON 文档中的记录。
corpus-invalid-json = 第 { $line } 行第 { $column } 列不是有效的 JSON（{ $reason }，在{ $text }附近）。请修正此处或稍前的内容，或重新导出文件。
corpus-deep-json = JSON 的嵌套层数太多。请改成一个由记录组成的列表。
corpus-ambiguous-json-list = JSON 中有多个列表：{ $keys }。请把包含文本的那个单独保存。
corpus-read-json-list = 读取了{ $key }下的列表。
corpus-yaml-alias = 不支持 YAML 别名（*name），请把内容直接写出来。
corpus-invalid-yaml = { $line ->
        [0] 文件
       *[other] 第 { $line } 行附近
    }不是有效的 JSON 或 YAML（{ $reason }）。
corpus-malformed-yaml = 格式有误，或嵌套层数太多
corpus-deep-lists = 列表的嵌套超过了 { $depth } 层。
corpus-markup = 无论扩展名是什么，这个文件实际是 HTML、XML 或 RTF，不是记录表格。请用 Excel 或 Word 打开，另存为 xlsx、CSV 或纯文本。
corpus-damaged-markup = HTML 或 XML 文件已损坏。请用 Excel 打开，另存为 xlsx。
corpus-list-format = 每行应先写名称，再写词语，例如“物流：快递，配送”。
corpus-list-without-name = { $word }前面缺少名称。{ corpus-list-format }
corpus-json-list-format = { corpus-list-format }如用 JSON，请写成 { "{" }"物流": ["快递", "配送"]{ "}" }。
corpus-undefined-category = { $word }所属的类别 { $number } 没有定义。
corpus-ambiguous-lists = 行内有空白单元格，无法判断是每行一组词还是每列一组词。请在每行先写名称、再连续写词语，或者加上“名称”和“关键词”两个表头。
corpus-index-mismatch = `{ $argument }` 的索引与文本的索引不能一一对应。请从同一个 DataFrame 中取这两列，或用 `.to_numpy()` 按位置对应。
corpus-parquet-missing = 读取 Parquet 需要安装扩展“parquet”：pip install ".[parquet]"
corpus-damaged-parquet = Parquet 文件已损坏或被加密，请重新导出。
corpus-scanned-pdf = 这个 PDF 没有文字层，可能是扫描件。请先做文字识别（OCR）。
corpus-read-paragraphs = 每个段落读作一条记录。{ $interface ->
        [page] { "" }
       *[other] 如果要每篇文档一条记录，请指定它们所在的文件夹。
    }
corpus-skipped-pages = 跳过了 { $count } 页没有文字层的页面。
corpus-encrypted-pdf = PDF 已加密，请另存一份没有密码的副本。
corpus-damaged-pdf = PDF 已损坏或过于复杂（{ $reason }），请另存为纯文本。
corpus-unnamed-columns = 表头只有 { $names } 个列名，但每条记录都有 { $width } 列。{ $count } 个没有名称的列已视为排在{ $index ->
        [0] 最前面
       *[other] { $column }之后
    }。
corpus-appended-export = 第 { $first }–{ $last } 条记录（开头是{ $text }）都有 { $count } 列，但表格只有 { $width } 列。如果它们来自另一份导出文件，请加上表头单独保存；否则请给含有 { $delimiter } 的文本加上引号。
corpus-long-row = 第 { $row } 条记录（{ $text }）有 { $count } 列，但表格只有 { $width } 列。{ $others ->
        [0] { "" }
       *[other] 后面还有 { $others } 条也是如此。
    }请给含有 { $delimiter } 的文本加上引号，或给每一列都写上列名。
corpus-extra-cells = 有 { $count } 条记录的列数多于表头（最早是第 { $first } 条），多出的内容已并入最后一列。
corpus-unknown-sheet = 没有名为{ $name }的工作表。可选的有：{ $names }。
corpus-largest-sheet = { $selection }如需读取其他工作表，请把它另存为单独的文件。
corpus-default-sheets = { $selection }如需改选，请使用 { SETTING("sheet") }。
corpus-read-sheets = { $count ->
        [1] 读取了文本最多的工作表{ $names }
       *[other] 读取了表头相同的工作表{ $names }
    }{ $skipped ->
        [0] { "" }
       *[other] ，没有读取{ $others }
    }。
corpus-unreadable-path = { $error ->
        [ENOENT] 找不到这个文件或文件夹
        [EACCES] 没有读取权限
        [EISDIR] 这是一个文件夹
       *[other] 无法读取（{ $reason }）
    }。请检查路径和权限。
corpus-not-text = 这不是 Unicode、GBK 或 Big5 编码的文本文件，也可能已损坏或混用了多种编码。压缩包请先解压；其他文件请另存为 xlsx，或 UTF-8 编码的 CSV、txt。
corpus-damaged-text = 文本在第 { $offset } 字节处损坏或中断。请用 UTF-8 编码重新保存。
corpus-no-text-column = 没有哪一列像是文本。{ corpus-choose-text-column }
corpus-ambiguous-text-column = { $first }和{ $second }两列都是文本。{ corpus-choose-text-column }
corpus-missing-text-column = 文件中没有原结果使用的文本列{ $missing }。{ corpus-choose-text-column }
corpus-choose-text-column = { $interface ->
        [page] 请勾选一列或多列文本列
       *[other] 请用 { SETTING("text") } 指定一列或多列
    }，可选的有：{ $columns }。
corpus-text-argument = { $interface ->
        [cli] 指定 { $flags }
        [python] 传入 text_columns={ $literal }
        [page] 勾选{ $names }
       *[other] 把 `text` 设为{ $names }
    }
corpus-joined-columns = 已把{ $columns }拼接为文本。如果只用一列，请{ $remedy }。
corpus-other-text-column = { $column }列也是文本。如需一起使用，请{ $remedy }。
corpus-not-a-list = 需要文本列表，但传入的是 { $type }。请传入字符串列表或表格的一列，例如 frame["text"]。
corpus-not-a-string = 第 { $row } 条文本是 { $type }，不是字符串。每条文本都应是一个字符串。
corpus-unknown-column = 没有名为{ $name }的列。可选的有：{ $columns }。
corpus-unknown-value = 没有哪条记录的{ $column }是{ $values }。可选的有：{ $choices }。
corpus-no-matching-record = 在符合前面条件的记录中，没有哪条的{ $column }是{ $values }。可选的有：{ $choices }。
corpus-read-word-tables = 只读取了 Word 文档中的表格，没有读取其他文字。
corpus-damaged-docx = 这不是 docx 文档，或者已损坏。请用 Word 打开，另存为 docx。
corpus-encrypted-workbook = 这个 Office 文件已加密、已损坏，或者不是工作簿。请用原来的软件打开，去掉密码后另存为 xlsx、docx 或 CSV。
corpus-damaged-workbook = 这不是 Excel 工作簿，或者已损坏。请用原来的软件打开，另存为 xlsx、CSV 或纯文本。
corpus-zip-archive = 这是 zip 压缩包，或者是 xlsx、docx 以外的文档。请先解压，或另存为 xlsx、CSV 或纯文本。
corpus-the-input = 输入
corpus-record-number = 第 { $row } 条记录
