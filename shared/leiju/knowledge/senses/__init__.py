"""Select the senses of words by their context, from a thesaurus or beside a wiki."""
