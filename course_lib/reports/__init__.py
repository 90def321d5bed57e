"""Users' own tables in; a CSV file and a report out.

`tables` reads a file, and its `Roles` decides which column is what. If anything is in doubt, it
raises one `QuestionError` for the whole file. `purchases` reads a shop's log or matrix.

`anomalies`, `recommendations` and `segments` each export:

    Options                 the command's options
    read(table, options)    the data to analyse, with a one-sentence `reading` and longer `notes`
    report(data, options)   the files named in `FILE_NAMES`, and a summary of the finding
"""
