encoder-source-help = { $interface ->
        [page] A model that the server offers, or your own vectors in an .npz file.
       *[other] A sentence-transformers name or directory, openai:URL#MODEL, or vectors in an .npz.
    }
encoder-openai-help = An OpenAI-compatible embeddings endpoint.
encoder-invalid-reply = The endpoint's reply does not hold one vector of numbers for each text. Check that the URL and the name are those of an embedding model, which does not return NaN.
encoder-vector-format = Save it with numpy.savez(file, texts=list_of_strings, vectors=array).
encoder-missing-extra = A model needs the extra "semantic": pip install ".[semantic]"
encoder-unreadable-vectors = It cannot be read as vectors ({ $reason }). { encoder-vector-format }
encoder-missing-arrays = Its arrays are { $names }. { encoder-vector-format }
encoder-invalid-texts = Its texts are not a flat list of strings. { encoder-vector-format }
encoder-cannot-load = The model { $location } cannot be loaded: { $reason } Give a sentence-transformers name or directory.
encoder-not-finite = The encoder returned NaN or infinity. Run it in float32, or use another model.
encoder-vector-count = Expected one vector for each of the { $count } texts, but got an array of shape { $shape }.
encoder-vectors-not-finite = The vectors contain NaN or infinity. Recompute those rows.
encoder-vector-missing = No vector was given for the text { $text }. Give one for every text.
encoder-invalid-vectors = The vectors must be dense rows of numbers, all of one length.
encoder-vectors-too-large = Vectors of shape { $shape } exceed the limit of { $dimensions } dimensions or { $elements } elements. Pass one row per text, with fewer dimensions.
encoder-wrong-dimensions = The vectors have { $actual } dimensions, expected { $expected }. Use the encoder that the run was fitted with.
encoder-sampled = A sample of { $count } of the { $total } distinct texts was encoded.
encoder-model-changed = The encoder's model has changed under its name since this run was made. Restore the earlier model, or cluster again.
