"""Calculate statistics as numbers, which `reports.views` then puts into words.

A dynasty's statistics are added up from a digest of each season.
"""
