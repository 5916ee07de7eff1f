"""Signals, which coil does not offer. The numbers are Linux's."""

import _unoffered

_unoffered.declare_enum(globals(), "Signals", """SIGHUP=1 SIGINT=2 SIGQUIT=3 SIGILL=4 SIGTRAP=5 SIGABRT=6 SIGIOT=6
    SIGBUS=7 SIGFPE=8 SIGKILL=9 SIGUSR1=10 SIGSEGV=11 SIGUSR2=12 SIGPIPE=13 SIGALRM=14 SIGTERM=15 SIGCHLD=17 SIGCONT=18
    SIGSTOP=19 SIGTSTP=20 SIGTTIN=21 SIGTTOU=22 SIGURG=23 SIGXCPU=24 SIGXFSZ=25 SIGVTALRM=26 SIGPROF=27 SIGWINCH=28
    SIGIO=29 SIGPWR=30 SIGSYS=31""")
_unoffered.declare_enum(globals(), "Handlers", "SIG_DFL=0 SIG_IGN=1")
_unoffered.declare_enum(globals(), "Sigmasks", "SIG_BLOCK=0 SIG_UNBLOCK=1 SIG_SETMASK=2")
_unoffered.declare(
    globals(), "signals", errors="ItimerError:OSError",
    constants="NSIG=65 ITIMER_REAL=0 ITIMER_VIRTUAL=1 ITIMER_PROF=2",
    functions="""alarm default_int_handler getitimer getsignal pause pthread_kill pthread_sigmask raise_signal
        set_wakeup_fd setitimer siginterrupt signal sigpending sigwait strsignal valid_signals""",
)
