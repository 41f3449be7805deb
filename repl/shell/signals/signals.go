// Package signals converts SIGINT and the termination signals into canceled contexts.
package signals

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// GetExitStatus returns the conventional exit status of a process that sig terminated.
func GetExitStatus(sig syscall.Signal) int { return 128 + int(sig) }

// A signalError is the cause of a context that a signal canceled.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return e.signal.String() }

// shutdownTimeout bounds the cleanup after a signal, which can block on a pipe that has no active reader.
const shutdownTimeout = 2 * time.Second

// A Handler receives the process's signals.
type Handler struct {
	ctx                  context.Context
	cancelCommand        atomic.Pointer[context.CancelFunc] // cancels the latest context from NewCommandContext
	isIgnoringInterrupts atomic.Bool
	hasIgnoredInterrupt  atomic.Bool
}

// Start returns a context that a termination signal cancels. If isInteractive, SIGINT cancels only the latest
// command context. If the process has not exited after shutdownTimeout, Start calls beforeForcedExit and exits.
func Start(isInteractive bool, beforeForcedExit func()) (context.Context, *Handler) {
	ctx, cancel := context.WithCancelCause(context.Background())
	h, receivedSignals := &Handler{ctx: ctx}, make(chan os.Signal, 4)
	// With SIGPIPE caught, the write returns an error and the database is still closed.
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGHUP, syscall.SIGPIPE} {
		if !signal.Ignored(sig) { // a signal is ignored under nohup, or in a script's background job
			signal.Notify(receivedSignals, sig)
		}
	}
	go func() {
		for sig := range receivedSignals {
			switch cancelCommand := h.cancelCommand.Load(); {
			case sig == syscall.SIGPIPE:
			case sig == syscall.SIGINT && h.isIgnoringInterrupts.Load():
				h.hasIgnoredInterrupt.Store(true)
			case sig != syscall.SIGINT || !isInteractive:
				cancel(signalError{sig.(syscall.Signal)})
				time.Sleep(shutdownTimeout)
				beforeForcedExit()
				os.Exit(h.ResolveExitStatus(0))
			case cancelCommand != nil:
				(*cancelCommand)()
			}
		}
	}()
	return ctx, h
}

// NewCommandContext returns a context that the next SIGINT cancels.
func (h *Handler) NewCommandContext() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(h.ctx)
	h.cancelCommand.Store(&cancel)
	return ctx, cancel
}

// IgnoreInterrupts ignores SIGINT until resume is called. resume reports whether a SIGINT was received.
func (h *Handler) IgnoreInterrupts() (resume func() (wasInterrupted bool)) {
	h.isIgnoringInterrupts.Store(true)
	return func() bool {
		h.isIgnoringInterrupts.Store(false)
		return h.hasIgnoredInterrupt.Swap(false)
	}
}

// ResolveExitStatus returns the exit status for the termination signal if one was received, and otherwise status. It is
// called after cleanup. After Ctrl-C it raises SIGINT instead, because a calling shell stops a loop only if its child
// is terminated by that signal.
func (h *Handler) ResolveExitStatus(status int) int {
	cause, wasSignaled := errors.AsType[signalError](context.Cause(h.ctx))
	if wasSignaled {
		status = GetExitStatus(cause.signal)
	}
	if status == GetExitStatus(syscall.SIGINT) && !signal.Ignored(syscall.SIGINT) {
		raiseInterrupt(!wasSignaled)
	}
	return status
}
