"""The system calls that a worker may make: enough to compute, and to use its own files.

No socket, new process, signal, or change of permissions or limits is among them. That closes what
Landlock leaves open on older kernels, and leaves no child process to clean up.
"""

import errno
import os
from functools import cache

import pyseccomp
from pyseccomp import ALLOW, EQ, LE, MASKED_EQ, Arg

_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents64 getcwd chdir fchdir umask ftruncate fsync fdatasync
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise mbind get_mempolicy membarrier
    futex set_tid_address set_robust_list rseq arch_prctl sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1
    getpid getppid gettid getuid geteuid getgid getegid getrlimit uname sysinfo getrandom
    execve exit exit_group
"""
_CLONE_THREAD = 0x10000
_LAST_PLAIN_FCNTL, _F_DUPFD_CLOEXEC = 7, 1030
_TCGETS, _FIONBIO, _FIONCLEX, _FIOCLEX = 0x5401, 0x5421, 0x5450, 0x5451


@cache
def worker_filter() -> pyseccomp.SyscallFilter:
    # "Not implemented" makes the C library fall back from a newer call to one that is listed.
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.ENOSYS))
    for name in _ALWAYS.split():
        rules.add_rule(ALLOW, name)
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))
    rules.add_rule(ALLOW, "fcntl", Arg(1, LE, _LAST_PLAIN_FCNTL))
    rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, _F_DUPFD_CLOEXEC))
    for request in (_TCGETS, _FIONBIO, _FIONCLEX, _FIOCLEX):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    return rules
