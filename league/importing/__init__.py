"""Read users' files into plain records.

`source` turns bytes into grids of text, `headers` finds the columns of a `layout` in them, and `table` yields the rows
under the header. A reader, such as `teams_file`, makes a record from each row. vocabulary.toml lists every accepted
spelling of a header or keyword.
"""
