thesaurus-format = 每行应形如“汽车/车型: 森林人 傲虎”。
thesaurus-empty = 没有哪一行列出了词语。{ thesaurus-format }
thesaurus-too-many-concepts = 词表有 { $count } 个概念，超过了 { $limit } 个的上限。
thesaurus-too-large = 词表超过了 { $limit } 字的上限。
thesaurus-long-word = { $word }超过了 { $limit } 个字。{ thesaurus-format }
thesaurus-invalid-name = { $name }不是有效的名称。{ thesaurus-format }
