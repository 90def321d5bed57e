"""Users' own tables in; a CSV file and a report out.

`tables` reads the files. `anomalies`, `recommendations` and `segments` have the same modules:

    options   `Options`: the command's options
    read      `read(table, options)`: the data to analyse, with `notes` on how it was read
    analyse   fits the estimator and works out the findings
    trial     tests the method against a simple baseline, on held-out data
    plots     the figures, if there are any
    report    `report(data, options)`: the files named in `FILE_NAMES`, and a summary

Any other module in one of them is a part of one of these. The modules beside them are shared.
"""
