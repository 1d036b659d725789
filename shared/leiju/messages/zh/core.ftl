core-error = 发生错误。
core-invalid-input = 输入有误。
core-separator = 、
core-sentence-separator = { "" }
core-sentences = { $sentences }
core-quoted = “{ $text }”
core-list = { $items }
core-list-with-more = { $items }，另有 { $count } 个
core-none = 无
core-prefixed = { $name }：{ $cause }
core-setting =
    { $interface ->
        [cli] { $flag }
        [page] 「{ $label }」
       *[other] `{ $name }`
    }
core-option =
    { $interface ->
        [cli] --set { $name }
        [page] 「{ $label }」
       *[other] `options["{ $name }"]`
    }
core-method = { $interface ->
        [page] 「{ $label }」
       *[other] { $name }
    }
