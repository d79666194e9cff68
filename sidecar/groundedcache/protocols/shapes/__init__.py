"""Where RAG frameworks put the evidence and the question.

One rule makes guessing safe: whatever is not taken as a chunk or as the question stays in the rest, which must match
exactly. So a shape that is in doubt takes less, and the price is a miss.
"""
