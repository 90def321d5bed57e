"""Reads what a learner handed in: zips, folders, files and their statements. It runs nothing."""
