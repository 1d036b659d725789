gateway-refused = { $reason }
gateway-incomplete-body = The request body is incomplete. Send it again.
gateway-disk-full = The server's disk is full. Delete jobs, or ask the operator.
gateway-job-disk-full = The server's disk is full. Ask the operator to free space, then submit the job again.
gateway-store-unreachable = The store cannot be reached. Try again.
gateway-internal-error = An internal error occurred. See the server's log.
gateway-body-too-large = The request body exceeds the limit of { $limit } MB. Split it, or ask the operator to raise { $interface ->
        [page] the limit
       *[other] --max-upload-mb
    }.
gateway-host-not-allowed = The Host header is not allowed. The operator can add it{ $interface ->
        [page] { "" }
       *[other] { " " }with --allow-host
    }.
gateway-cross-origin = Cross-origin requests are not allowed.
gateway-unauthorized = { $interface ->
        [page] Enter the API key.
       *[other] Send the API key as `Authorization: Bearer KEY`, or set LEIJU_API_KEY.
    }
gateway-job-cancelled = The job { $id } was cancelled.
