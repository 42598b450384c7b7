// stepper COMMAND...: stops the command before each call that syncs, renames, links, removes, cuts or copies a file.
// It prints a line, with the path if the call is a sync, and goes on when it reads a byte. At the end of its input it
// kills the command. It exits with the command's status, or with 137 after a kill.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int is_step(long call) {
    switch (call) {
#ifdef SYS_rename
    case SYS_rename: case SYS_link: case SYS_unlink:
#endif
#ifdef SYS_renameat
    case SYS_renameat:
#endif
    case SYS_renameat2: case SYS_linkat: case SYS_unlinkat:
    case SYS_fsync: case SYS_fdatasync: case SYS_ftruncate: case SYS_copy_file_range:
        return 1;
    default:
        return 0;
    }
}

// Returns whether the thread may make the call at which it has stopped.
static int may_go_on(pid_t thread) {
    struct __ptrace_syscall_info info;
    if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof info, &info) <= 0) return 1;
    if (info.op != PTRACE_SYSCALL_INFO_ENTRY || !is_step(info.entry.nr)) return 1;
    char link[64], path[4096] = "";
    if (info.entry.nr == SYS_fsync || info.entry.nr == SYS_fdatasync) {
        snprintf(link, sizeof link, "/proc/%d/fd/%d", thread, (int)info.entry.args[0]);
        if (readlink(link, path, sizeof path - 1) < 0) path[0] = 0;
    }
    puts(path);
    fflush(stdout);
    return getchar() != EOF;
}

int main(int count, char **words) {
    if (count < 2) return 2;
    pid_t command = fork();
    if (command == 0) {
        if (ptrace(PTRACE_TRACEME, 0, 0, 0) == 0) execv(words[1], words + 1);
        perror("stepper");
        _exit(2);
    }
    int status;
    waitpid(command, &status, 0);
    if (!WIFSTOPPED(status)) return 2;
    ptrace(PTRACE_SETOPTIONS, command, 0, PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL);
    ptrace(PTRACE_SYSCALL, command, 0, 0);
    for (pid_t thread; (thread = waitpid(-1, &status, __WALL)) > 0;) {
        if (!WIFSTOPPED(status)) {
            if (thread == command) return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            continue;
        }
        int signal = WSTOPSIG(status), is_call = signal == (SIGTRAP | 0x80);
        if (is_call && !may_go_on(thread)) {
            kill(command, SIGKILL);
        } else {
            ptrace(PTRACE_SYSCALL, thread, 0, is_call || signal == SIGTRAP || signal == SIGSTOP ? 0 : signal);
        }
    }
    return 2;
}
