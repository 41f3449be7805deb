//go:build unix

package signals

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// raiseInterrupt raises SIGINT. If wasReadAsKey is true, the line editor consumed Ctrl-C, so the signal is sent to the
// foreground process group, as the terminal would have sent it.
func raiseInterrupt(wasReadAsKey bool) {
	targetPID := os.Getpid()
	foregroundGroupID, err := unix.IoctlGetInt(syscall.Stdin, unix.TIOCGPGRP)
	if wasReadAsKey && err == nil && foregroundGroupID == syscall.Getpgrp() {
		targetPID = -foregroundGroupID
	}
	signal.Reset(syscall.SIGINT)
	if syscall.Kill(targetPID, syscall.SIGINT) == nil {
		time.Sleep(time.Second) // the signal may be delivered to another thread
	}
}
