thesaurus-format = Expected lines such as 汽车/车型: 森林人 傲虎.
thesaurus-empty = No line lists any word. { thesaurus-format }
thesaurus-too-many-concepts = It has { $count } concepts. The limit is { $limit }.
thesaurus-too-large = It exceeds the limit of { $limit } characters.
thesaurus-long-word = { $word } is longer than { $limit } characters. { thesaurus-format }
thesaurus-invalid-name = { $name } is not a name. { thesaurus-format }
