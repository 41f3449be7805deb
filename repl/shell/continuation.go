package shell

import (
	"context"
	"errors"
	"fmt"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/shell/console"
	"heist/repl/shell/lexer"
)

// maxContinuationRows bounds the cost of parsing the text again after each row.
const maxContinuationRows = 1000

// continueCommand appends the tokens of subsequent input rows to line while its command's IsIncomplete returns true.
func (s *Shell) continueCommand(ctx context.Context, line lexer.Tokens) (lexer.Tokens, error) {
	if command, _ := s.commands.matchCommand(line); command == nil || command.IsIncomplete == nil {
		return line, nil
	}
	isIncomplete := func() bool {
		tokens, _, _ := removeUniversalFlags(line)
		command, argumentTokens := s.commands.matchCommand(tokens)
		args, _, err := s.parseArguments(command, argumentTokens)
		return err == nil && len(args) > 0 && command.IsIncomplete(args.String())
	}
	err := s.readContinuationRows(ctx, isIncomplete, func(row string) { line = append(line, lexer.Tokenize(row)...) })
	return line, err
}

// readContinuationRows calls appendRow with each subsequent row of pasted text, until isIncomplete returns false. It
// stops early at the end of input, at a blank row entered interactively, and at a command, which it stores in
// s.unreadLine. After the first continuation row, all pending input is appended too, so that a later prompt does not
// read it.
func (s *Shell) readContinuationRows(ctx context.Context, isIncomplete func() bool, appendRow func(string)) error {
	isPipedText := s.mode == oneShotMode && !s.IsInteractive()
	byteCount := 0
	for rowCount := range maxContinuationRows {
		hasTrailingRow := rowCount > 0 && (isPipedText || s.console.HasPendingInput())
		if !hasTrailingRow && !isIncomplete() {
			return nil
		}
		prompt := console.Prompt{Text: "The rest (blank to stop): "}
		if s.console.HasPendingInput() {
			prompt.Text = "... "
		}
		row, err := s.readAnswerLine(ctx, prompt)
		byteCount += len(row)
		switch {
		case errors.Is(err, ErrInputEnded):
			return nil
		case err != nil:
			return err
		case byteCount > domain.MaxLineBytes:
			return domain.ErrLineTooLong
		case s.IsInteractive() && isExitRequest(row):
			return ErrPromptExited
		case s.IsInteractive() && row == "" && !s.console.HasPendingInput():
			return nil
		case s.mode != oneShotMode && s.isCommandLine(row):
			s.unreadLine = &row
			return nil
		}
		appendRow(row)
	}
	return fmt.Errorf("the pasted text is over the limit of %s rows", text.FormatInteger(maxContinuationRows))
}
