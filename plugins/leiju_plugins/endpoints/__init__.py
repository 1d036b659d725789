"""The client for OpenAI-compatible endpoints, shared by the encoder and the LLM."""
