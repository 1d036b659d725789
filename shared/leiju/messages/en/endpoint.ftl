endpoint-embeddings = embeddings endpoint
endpoint-llm = LLM endpoint
endpoint-invalid-location = Name the { $label } as openai:URL#MODEL, with a URL that ends in /v1.
endpoint-invalid-key = { $variable } must hold an API key, with nothing else in it.
endpoint-unavailable = The { $label } is unavailable ({ $attempt }{ $reason }). { $has_responded ->
        [true] Try again later
       *[other] Check its URL, or try later
    }; what has been received is cached.
endpoint-refused = The { $label } refused the request (HTTP { $status }{ $reason }).{ $remedy ->
        [key] { " " }Check { $variable }.
        [url] { " " }Check its URL and the model's name.
       *[other] { "" }
    }
endpoint-cannot-connect = cannot connect: { $reason }
endpoint-invalid-proxy = HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY has an unsupported value. A proxy is http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT.
endpoint-last-attempt = attempt { $number } ended with { $reason }{ $pause ->
        [0] { "" }
       *[other] , and asks for a pause of { $pause } s
    }
