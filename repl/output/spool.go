package output

import (
	"io"
	"math"
	"os"

	"heist/repl/files"
)

// A spoolWriter accepts output without blocking, stores it in a temporary file, and copies it to destination
// in the background. A slow reader therefore never holds a transaction open.
type spoolWriter struct {
	destination io.Writer
	file        *files.TempFile // nil before the first write, and if the file cannot be created or written
	fileGrew    chan struct{}   // wakes copyToDestination; nil before the first write
	copyDone    chan struct{}
	copyErr     error // valid once copyDone is closed
}

// canBlock reports whether a write to destination may wait for a reader.
func canBlock(destination io.Writer) bool {
	file, isFile := destination.(*os.File)
	if !isFile {
		return true
	}
	info, err := file.Stat()
	if err != nil {
		return true
	}
	nullInfo, _ := os.Stat(os.DevNull)
	return !info.Mode().IsRegular() && !os.SameFile(info, nullInfo)
}

// Write appends p to the temporary file, or writes it directly to the destination if the temporary file is unavailable.
func (w *spoolWriter) Write(p []byte) (int, error) {
	if w.fileGrew == nil {
		w.fileGrew, w.copyDone = make(chan struct{}, 1), make(chan struct{})
		if w.file, _ = files.NewTempFile(); w.file != nil {
			go w.copyToDestination()
		}
	}
	if w.file == nil {
		return w.destination.Write(p)
	}
	spooledCount, err := w.file.Write(p)
	select {
	case <-w.copyDone:
		return 0, w.copyErr
	case w.fileGrew <- struct{}{}:
	default: // a wakeup is already pending
	}
	if err == nil {
		return len(p), nil
	}
	if err = w.Close(); err == nil {
		_, err = w.destination.Write(p[spooledCount:])
	}
	return len(p), err
}

func (w *spoolWriter) copyToDestination() {
	defer close(w.copyDone)
	reader, buffer := io.NewSectionReader(w.file, 0, math.MaxInt64), make([]byte, 64<<10)
	for range w.fileGrew {
		if _, w.copyErr = io.CopyBuffer(w.destination, reader, buffer); w.copyErr != nil {
			return
		}
	}
}

// Close waits until all output is copied, and removes the temporary file.
func (w *spoolWriter) Close() error {
	if w.file != nil {
		close(w.fileGrew)
		<-w.copyDone
		w.file.Discard()
		w.file = nil
	}
	return w.copyErr
}
