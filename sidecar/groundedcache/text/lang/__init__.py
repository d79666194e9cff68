"""All that the product knows about human languages is here, so that adding a language touches nothing else.

There are two analysers, because they change at different speeds. `words` is the live one, which any release may
improve. `frozen` decides what is added to a conversation's earlier turns, so it must never change.
"""
