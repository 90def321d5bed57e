"""The program that runs a learner's code, in a process of its own.

It is started by path and imports nothing else from `course_lib`, so that its process never holds
a reference solution, an expected value or a mark.
"""
