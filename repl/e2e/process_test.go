//go:build linux

package e2e

import (
	"os/exec"
	"time"

	"heist/repl/internal/termtest"
)

func (env testEnv) startOnPipes(process *exec.Cmd) *termtest.Process {
	return termtest.StartOnPipes(env.t, process)
}

// startAtTerminal runs process on a terminal without color that is wide enough for any message.
func (env testEnv) startAtTerminal(process *exec.Cmd) *termtest.Process {
	process.Env = append(process.Env, "TERM=xterm", "NO_COLOR=1")
	return termtest.StartOnTerminal(env.t, process, 200, 24)
}

// startHeistAtTerminal runs heist with arguments and extra environment variables, on an 80x24 color terminal.
func (env testEnv) startHeistAtTerminal(arguments string, variables ...string) *termtest.Process {
	process := env.newHeistCommand(arguments)
	process.Env = append(append(process.Env, "TERM=xterm"), variables...)
	return termtest.StartOnTerminal(env.t, process, 80, 24)
}

// waitUntil polls condition, and reports whether it returned true within termtest.WaitTimeout.
func waitUntil(condition func() bool) bool {
	for deadline := time.Now().Add(termtest.WaitTimeout); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
