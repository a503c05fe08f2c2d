"""Small GPT-2-shaped models of a language's words or tags, for the perplexities."""
