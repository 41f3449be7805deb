//go:build linux

package e2e

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"heist/repl/internal/termtest"

	"golang.org/x/sys/unix"
)

func TestSignalRestoresTerminalOfBlockedEditor(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			env := newTestEnv(t)
			shell := env.startAtTerminal(env.newHeistCommand("")).ExpectOutput("> ").
				SendInput("add-member Ada 5 1\r", "Added Ada", "> ").SendInput("te", "te")
			deviceFD := int(shell.Device.Fd())
			// every write to the terminal now blocks
			requireValue(0, unix.IoctlSetInt(deviceFD, unix.TCXONC, unix.TCOOFF))
			shell.SendInput("am")
			if shell.IsModeRestored() {
				t.Fatal("the editor is not running")
			}
			shell.SendSignal(signal)
			shell.AssertExit(128 + int(signal))
			env.assertOutputContains(env.newHeistCommand("team"), "Ada")
		})
	}
}

func TestInterruptTerminatesBashLoop(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	for command, readyOutput := range map[string]string{"simulate 1e12 --show all": "Trial", "add-member Bo": "skill"} {
		env := newTestEnv(t)
		env.runScript("add-member Ada 100 1")
		loopProcess := env.startAtTerminal(env.newCommand("bash", "-c", "for each in 1 2; do heist "+command+"; done")).
			ExpectOutput(readyOutput)
		if command == "add-member Bo" && !waitUntil(func() bool { return !loopProcess.IsModeRestored() }) {
			t.Fatal("the editor is not running")
		}
		if status := loopProcess.SendInput(termtest.CtrlC).WaitForStatus(); status != -int(syscall.SIGINT) {
			t.Errorf("%s: bash exited with status %d, expected %d", command, status, -int(syscall.SIGINT))
		}
	}
}

func TestInheritedIgnoredInterruptStaysIgnored(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	process := env.startOnPipes(env.newShellCommand("trap '' INT; exec heist")).SendInput("add-member Ada\n", "skill")
	process.SendSignal(syscall.SIGINT)
	remainingOutput, status := process.SendInput("5\n", "courage").SendInput("1\n").WaitForExit()
	if status != 0 || !strings.Contains(remainingOutput, "Added Ada") {
		t.Errorf("status %d, output %q; expected 0 and %q", status, remainingOutput, "Added Ada")
	}
}

func TestLockWaitIsReportedAndInterruptible(t *testing.T) {
	t.Parallel()
	const waitNotice = "waiting for up to a minute"
	env := newTestEnv(t)
	env.runScript("team")
	releaseLock := env.holdConnection(`BEGIN IMMEDIATE`)
	waitingProcess, interruptedProcess := env.startOnPipes(env.newHeistCommand("add-member Ada 5 1")),
		env.startOnPipes(env.newHeistCommand("add-member Bo 5 1"))
	shell := env.startAtTerminal(env.newHeistCommand("")).ExpectOutput("> ").
		SendInput("add-member Cy 5 1\r", waitNotice)
	shell.SendInput("\x03", "Interrupted", "> ")
	interruptedProcess.ExpectOutput(waitNotice).SendSignal(syscall.SIGINT)
	if status := interruptedProcess.WaitForStatus(); status != -int(syscall.SIGINT) {
		t.Errorf("Ctrl-C during the wait: status %d, expected %d", status, -int(syscall.SIGINT))
	}
	waitingProcess.ExpectOutput(waitNotice)
	releaseLock()
	waitingProcess.ExpectOutput("Added Ada")
	shell.SendInput("team\r", "has 1 member")
}
