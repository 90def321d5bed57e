"""Runs a learner's functions, within limits: in a worker, a sandbox or a notebook."""
