core-error = An error occurred.
core-invalid-input = The input is invalid.
core-separator = { ", " }
core-sentence-separator = { " " }
core-sentences = { $sentences }
core-quoted = '{ $text }'
core-list = { $items }
core-list-with-more = { $items } and { $count } more
core-none = none
core-prefixed = { $name }: { $cause }
core-setting =
    { $interface ->
        [cli] { $flag }
        [page] “{ $label }”
       *[other] `{ $name }`
    }
core-option =
    { $interface ->
        [cli] --set { $name }
        [page] “{ $label }”
       *[other] `options["{ $name }"]`
    }
core-method = { $interface ->
        [page] “{ $label }”
       *[other] { $name }
    }
