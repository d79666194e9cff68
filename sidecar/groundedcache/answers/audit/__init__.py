"""The audit measures on live traffic how often hits are wrong.

A model often disagrees with itself, so one differing answer is a sample and no verdict. `auditor` takes the samples,
while `estimate` and `tuning` only add up counts, so that the operator can do the same for all replicas together.
"""
