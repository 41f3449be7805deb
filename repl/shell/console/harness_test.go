//go:build unix

package console

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"heist/repl/internal/termtest"
)

// childVariable makes the test binary run runEditorProcess.
const childVariable = "CONSOLE_TEST_CHILD"

// A lineRequest makes the editor process read one line.
type lineRequest struct {
	Output         string // printed before the prompt
	Prompt         string
	Header         []string
	History        []string
	IsHighlighted  bool // colors each "red"
	HasPreview     bool
	ReportsPending bool // appends HasPendingInput's result to the reply
}

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	runEditorProcess()
}

// runEditorProcess serves lineRequests from standard input on the terminal at file descriptor 3,
// and writes each line that it reads to standard output.
func runEditorProcess() {
	device := os.NewFile(3, "terminal")
	c := Open(device, device, device)
	terminationSignals := make(chan os.Signal, 1)
	signal.Notify(terminationSignals, syscall.SIGTERM)
	go func() {
		<-terminationSignals
		c.RestoreTerminal()
		c.RestoreTerminal()
		os.Exit(0)
	}()
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	// isPreviewRunning is deliberately unsynchronized: the console must order all uses of it.
	isPreviewRunning := false
	assertNoPreviewRunning := func() {
		if isPreviewRunning {
			panic("a call to Preview is still running")
		}
	}
	complete := func(prefix string) Completion {
		assertNoPreviewRunning()
		switch {
		case prefix == "hang":
			replies.Encode("hanging")
			time.Sleep(time.Hour)
		case strings.HasSuffix(prefix, "?"):
			return Completion{Prefix: prefix, Choices: []string{"yes", "no"}}
		}
		return Completion{Prefix: strings.Replace(prefix, "comp!", "completed", 1)}
	}
	preview := func(ctx context.Context, line string, width int) []string {
		assertNoPreviewRunning()
		isPreviewRunning = true
		defer func() { isPreviewRunning = false }()
		if strings.HasSuffix(line, "slow") {
			<-ctx.Done()
			time.Sleep(20 * time.Millisecond)
		}
		return formatTestPreview(line, width)
	}
	for request := (lineRequest{}); requests.Decode(&request) == nil; {
		io.WriteString(device, request.Output)
		prompt := Prompt{Text: request.Prompt, History: request.History, Complete: complete}
		if request.Header != nil {
			prompt.Header = func(width, _ int) []string {
				assertNoPreviewRunning()
				return formatTestHeader(request.Header, width)
			}
		}
		if request.IsHighlighted {
			prompt.Highlight = strings.NewReplacer("red", "\x1b[31mred\x1b[0m").Replace
		}
		if request.HasPreview {
			prompt.Preview = preview
		}
		line, err := c.ReadLine(context.Background(), prompt)
		assertNoPreviewRunning()
		if err != nil {
			line = fmt.Sprint("error: ", err)
		}
		if request.ReportsPending {
			line = fmt.Sprint(line, " ", c.HasPendingInput())
		}
		replies.Encode(line)
	}
}

// formatTestHeader returns rows with each "WIDTH" replaced by width.
func formatTestHeader(rows []string, width int) (formattedRows []string) {
	for _, row := range rows {
		formattedRows = append(formattedRows, strings.ReplaceAll(row, "WIDTH", fmt.Sprint(width)))
	}
	return formattedRows
}

// formatTestPreview returns a colored row of exactly width columns for each word of line.
func formatTestPreview(line string, width int) (rows []string) {
	for word := range strings.FieldsSeq(line) {
		row := fmt.Sprintf("[%d of %d]", len(word), len(line)) + strings.Repeat("-", width)
		rows = append(rows, "\x1b[32m"+row[:width]+"\x1b[0m")
	}
	return rows
}

// An editorProcess is a child process that runs runEditorProcess on a pseudo-terminal.
type editorProcess struct {
	*termtest.Process
	t        *testing.T
	requests *json.Encoder
	replies  chan string
}

func startEditor(t *testing.T, width, height int) editorProcess {
	t.Helper()
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), childVariable+"=1", "TERM=xterm", "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	command.Stderr = os.Stderr
	stdin, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	e := editorProcess{
		Process: termtest.StartOnTerminal(t, command, width, height),
		t:       t, requests: json.NewEncoder(stdin), replies: make(chan string, 1),
	}
	go func() {
		for decoder, reply := json.NewDecoder(stdout), ""; decoder.Decode(&reply) == nil; {
			e.replies <- reply
		}
	}()
	return e
}

// sendRequest sends request to the editor process, and waits until the editor starts reading the line.
func (e editorProcess) sendRequest(request lineRequest) {
	e.t.Helper()
	if err := e.requests.Encode(request); err != nil {
		e.t.Fatal(err)
	}
	e.ExpectOutput(termtest.BracketedPasteOn)
}

// openPrompt resets the screen and its scrollback, then sends request and waits for its prompt.
func (e editorProcess) openPrompt(request lineRequest) {
	e.t.Helper()
	screen := e.GetScreen()
	*screen = *termtest.NewScreen(screen.Width, screen.Height)
	e.sendRequest(request)
	header := strings.Join(append(formatTestHeader(request.Header, screen.Width), ""), "\n")
	e.ExpectSnapshot(request.Output + header + request.Prompt + termtest.CursorMark)
}

func (e editorProcess) assertResponse(expected string) {
	e.t.Helper()
	select {
	case actual := <-e.replies:
		if actual != expected {
			e.t.Fatalf("at width %d the reply is %.200q, expected %.200q", e.GetScreen().Width, actual, expected)
		}
	case <-time.After(termtest.WaitTimeout):
		e.t.Fatalf("no reply, expected %.200q", expected)
	}
}

// finishLine sends keys that end the line, and checks the reply and the terminal's mode.
func (e editorProcess) finishLine(keys, expectedReply string) {
	e.t.Helper()
	e.SendInput(keys, termtest.BracketedPasteOff)
	e.assertResponse(expectedReply)
	if !e.IsModeRestored() {
		e.t.Error("IsModeRestored() = false after the line ended, expected true")
	}
}
