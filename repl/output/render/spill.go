package render

import (
	"slices"
	"strings"

	"heist/repl/files"
)

// A spillFile stores batches of a long table's cells on disk until the column widths are known.
type spillFile struct {
	file         *files.TempFile // nil until the first batch is written
	batchLengths []int
	endOffset    int64
	buffer       []byte
}

const cellTerminator = "\n" // no cell contains it

// writeBatch appends cells to the file, and reports whether it succeeded.
func (s *spillFile) writeBatch(cells []string) bool {
	if s.file == nil {
		if s.file, _ = files.NewTempFile(); s.file == nil {
			return false
		}
	}
	s.buffer = s.buffer[:0]
	for _, cell := range cells {
		s.buffer = append(append(s.buffer, cell...), cellTerminator...)
	}
	if _, err := s.file.WriteAt(s.buffer, s.endOffset); err != nil {
		return false
	}
	s.batchLengths = append(s.batchLengths, len(s.buffer))
	s.endOffset += int64(len(s.buffer))
	return true
}

// drainBatches calls visit for each batch in order, until visit returns false, and empties the file.
func (s *spillFile) drainBatches(visit func(cells []string) bool) error {
	var cells []string
	batchLengths, offset := s.batchLengths, int64(0)
	s.batchLengths, s.endOffset = nil, 0
	for _, batchLength := range batchLengths {
		batch := s.buffer[:batchLength] // the buffer has the capacity of the longest batch
		if _, err := s.file.ReadAt(batch, offset); err != nil {
			return err
		}
		offset += int64(batchLength)
		joinedCells := string(batch[:batchLength-len(cellTerminator)])
		if cells = slices.AppendSeq(cells[:0], strings.SplitSeq(joinedCells, cellTerminator)); !visit(cells) {
			break
		}
	}
	return nil
}

func (s *spillFile) close() {
	if s.file != nil {
		s.file.Discard()
	}
}
