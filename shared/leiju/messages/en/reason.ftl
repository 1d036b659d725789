reason-empty-text = empty text
reason-no-usable-words = no usable words
reason-fits-no-cluster = fits no cluster
reason-no-entry = no entry
reason-filler = filler
reason-not-repeated = not repeated
reason-non-answer = non-answer
reason-platform-noise = platform noise
