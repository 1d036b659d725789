knowledge-content-missing = The store no longer has this knowledge. Upload or offer it again.
knowledge-content-damaged = { $name } is damaged in the store. Ask the operator to restore it.
knowledge-invalid-name = { $name } is not a valid knowledge name. Use up to 100 letters, digits, dots and dashes.
knowledge-name-offered = The operator offers { $kind } named { $name }. Choose another name.
knowledge-is-offer = { $name } is an offer. Only the operator can withdraw it.
knowledge-unknown-upload = There is no upload of that kind named { $name }.
knowledge-in-use = { $name } is used by jobs whose results derive from it. Delete these first: { $jobs }.
knowledge-unknown-name = The server has no { $kind } named { $name }. Upload the file, or choose { $interface ->
        [page] another
       *[other] from GET /v1/knowledge
    }.
knowledge-reserved-name = The name { $name } turns the { $kind } off. Choose another name.
