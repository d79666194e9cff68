"""`groundedcache warm` fills a running cache from a trace, an export or an FAQ.

A trace and an export say whose each answer is. An FAQ has only questions and answers, and an entry is found by the
whole request, so an FAQ borrows the rest from requests that the app has really sent. The whole file is read before
anything is stored, so a mistake in it changes nothing.
"""
