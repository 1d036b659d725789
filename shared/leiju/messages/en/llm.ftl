llm-source-help = An LLM that writes names and summaries{ $interface ->
        [page] { "" }
       *[other] , as openai:URL#MODEL
    }.
llm-openai-help = An OpenAI-compatible chat endpoint.
llm-invalid-location = An LLM is named as PROVIDER:LOCATION, such as openai:URL#MODEL, and is never a file. Installed providers: { $providers }.
llm-no-completion = The LLM endpoint sent no chat completion. Check its URL.
llm-not-sent = Only the { $count } largest clusters are sent.
llm-invalid-reply = The reply was empty or malformed.
llm-refused = { $cause }
llm-unavailable = { $cause }
llm-requests = Requests to the LLM: { $count }, one for each cluster, with masked examples. Cached: { $cached }.
llm-name-kept = LLM: { $ids }: name kept. { $reason }
llm-likely-duplicates = LLM: { $ids } are likely duplicates; consider merging.
