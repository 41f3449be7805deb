//go:build unix

package termtest

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"
)

// WaitTimeout bounds each wait, only so that a failing test does not hang.
const WaitTimeout = 30 * time.Second

// A Process is a running program whose standard output and standard error are recorded as one stream.
// It is killed when the test ends.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	input   *os.File
	exited  chan struct{} // closed after command.Wait
	drained chan struct{} // closed at the end of the output
	written chan struct{} // signalled after each write to output

	mu            sync.Mutex
	output        []byte
	matchedOffset int // ExpectOutput searches output from this offset

	terminal // zero for a process on pipes
}

// StartOnPipes starts command with a pipe for its input and another for its output.
func StartOnPipes(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	stdin, input, err := os.Pipe()
	requireSuccess(t, err)
	defer stdin.Close()
	output, stdout, err := os.Pipe()
	requireSuccess(t, err)
	defer stdout.Close()
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stdout
	return startProcess(t, command, input, output)
}

func requireSuccess(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startProcess(t testing.TB, command *exec.Cmd, input, output *os.File) *Process {
	t.Helper()
	p := &Process{
		t: t, command: command, input: input,
		exited: make(chan struct{}), drained: make(chan struct{}), written: make(chan struct{}, 1),
	}
	requireSuccess(t, command.Start())
	go func() {
		defer close(p.exited)
		_ = command.Wait() // the status is in command.ProcessState
	}()
	go func() {
		defer close(p.drained)
		defer output.Close()
		_, _ = io.Copy(p, output) // a pseudo-terminal ends with EIO
	}()
	t.Cleanup(func() {
		p.Kill()
		input.Close()
	})
	return p
}

// Write records output from the process.
func (p *Process) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = append(p.output, output...)
	select {
	case p.written <- struct{}{}:
	default:
	}
	return len(output), nil
}

// getRecordedBytes returns the output so far. Later writes only append, so the slice stays valid.
func (p *Process) getRecordedBytes() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output
}

// GetOutput returns all output so far, with its control sequences.
func (p *Process) GetOutput() string { return string(p.getRecordedBytes()) }

// waitUntil evaluates condition after each write, and reports whether it became true within WaitTimeout.
func (p *Process) waitUntil(condition func() bool) bool {
	for timeout := time.After(WaitTimeout); !condition(); {
		select {
		case <-p.written:
		case <-timeout:
			return false
		}
	}
	return true
}

// ReadUntil waits for text, and returns the output between the previous match and this one.
func (p *Process) ReadUntil(text string) string {
	p.t.Helper()
	startOffset := p.matchedOffset
	p.ExpectOutput(text)
	return string(p.getRecordedBytes()[startOffset : p.matchedOffset-len(text)])
}

// ExpectOutput waits for each of texts in order, after the previous match.
func (p *Process) ExpectOutput(texts ...string) *Process {
	p.t.Helper()
	for _, text := range texts {
		searchOffset := p.matchedOffset
		isFound := p.waitUntil(func() bool {
			output := p.getRecordedBytes()
			if index := bytes.Index(output[searchOffset:], []byte(text)); index >= 0 {
				p.matchedOffset = searchOffset + index + len(text)
				return true
			}
			searchOffset = max(searchOffset, len(output)-len(text))
			return false
		})
		if !isFound {
			unmatchedOutput := p.getRecordedBytes()[p.matchedOffset:]
			p.t.Fatalf("%v: expected %q in %q", p.command.Args, text,
				unmatchedOutput[max(0, len(unmatchedOutput)-3000):])
		}
	}
	return p
}

// SendInput writes input to the process, then waits for expectedTexts as ExpectOutput does.
func (p *Process) SendInput(input string, expectedTexts ...string) *Process {
	p.t.Helper()
	_, err := p.input.WriteString(input)
	requireSuccess(p.t, err)
	return p.ExpectOutput(expectedTexts...)
}

// AssertNotPrinted checks that the output so far does not contain text.
func (p *Process) AssertNotPrinted(text string) {
	p.t.Helper()
	if output := p.getRecordedBytes(); bytes.Contains(output, []byte(text)) {
		p.t.Errorf("unexpected %q in %.3000q", text, output)
	}
}

// SendSignal sends signal to the process.
func (p *Process) SendSignal(signal syscall.Signal) {
	p.t.Helper()
	requireSuccess(p.t, p.command.Process.Signal(signal))
}

// Kill terminates the process, if it is still running, and waits for it.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // fails only if it has exited
	<-p.exited
}

// HasExited reports whether the process has terminated.
func (p *Process) HasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// WaitForStatus waits for the process to exit, and kills it after WaitTimeout.
// It returns the exit status, or the negated number of the signal that terminated the process.
func (p *Process) WaitForStatus() int {
	select {
	case <-p.exited:
	case <-time.After(WaitTimeout):
		p.Kill()
	}
	if status := p.command.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return -int(status.Signal())
	}
	return p.command.ProcessState.ExitCode()
}

// WaitForExit closes the input of a process on pipes. It returns the unmatched output and WaitForStatus's result.
func (p *Process) WaitForExit() (remainingOutput string, status int) {
	p.input.Close()
	status = p.WaitForStatus()
	<-p.drained
	return string(p.getRecordedBytes()[p.matchedOffset:]), status
}
