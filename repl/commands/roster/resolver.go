package roster

import (
	"context"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/listing"
	"heist/repl/shell/lexer"
)

// ResolveEntries parses tokens as a sequence of entries of the current list, optionally separated by commas. A name may
// span tokens; it selects the longest matches that together consume every token.
func (r *Roster[E]) ResolveEntries(ctx context.Context, tokens lexer.Tokens) ([]E, error) {
	var unmatchedText string
	for _, tokens := range []lexer.Tokens{tokens, splitAtCommas(tokens)} {
		matches := make([][]entryMatch[E], len(tokens))
		for start := range tokens {
			var err error
			if matches[start], err = r.findMatchesFrom(ctx, tokens, start); err != nil {
				return nil, err
			}
		}
		if entries := chainMatches(matches); entries != nil {
			return entries, nil
		}
		if len(tokens) > 0 {
			unmatchedText = findFirstUnmatchedText(tokens, matches)
		}
	}
	return nil, r.newUnknownEntryError(ctx, unmatchedText)
}

// An entryMatch is an entry and the index after the last token of its reference.
type entryMatch[E any] struct {
	entry E
	end   int
}

// findMatchesFrom returns the matches that begin at tokens[start], shortest first.
func (r *Roster[E]) findMatchesFrom(ctx context.Context, tokens lexer.Tokens, start int) ([]entryMatch[E], error) {
	var matches []entryMatch[E]
	prefix := ""
	for end := start + 1; ; end++ {
		candidate := tokens[start:end].String()
		entry, found, err := r.findEntry(ctx, candidate)
		if name, hasComma := strings.CutSuffix(candidate, ","); hasComma && !found && err == nil {
			entry, found, err = r.findEntry(ctx, name)
		}
		if found {
			matches = append(matches, entryMatch[E]{entry, end})
		}
		if err != nil || end == len(tokens) {
			return matches, err
		}
		prefix += tokens[end-1].Raw + " "
		if hasLongerName, err := r.Repository.HasNamePrefix(ctx, r.GetCurrentID(), prefix); !hasLongerName {
			return matches, err
		}
	}
}

// chainMatches returns the entries of a sequence of matches that covers every token, or nil if there is none.
func chainMatches[E any](matches [][]entryMatch[E]) (entries []E) {
	bestMatches := make([]entryMatch[E], len(matches)) // end is 0 if no sequence reaches the last token.
	for start := range slices.Backward(matches) {
		for _, match := range matches[start] {
			if match.end == len(matches) || bestMatches[match.end].end > 0 {
				bestMatches[start] = match
			}
		}
	}
	for start := 0; start < len(bestMatches) && bestMatches[start].end > 0; start = bestMatches[start].end {
		entries = append(entries, bestMatches[start].entry)
	}
	return entries
}

// findFirstUnmatchedText skips the longest consecutive matches from tokens[0], and returns the unmatched text after
// them.
func findFirstUnmatchedText[E any](tokens lexer.Tokens, matches [][]entryMatch[E]) string {
	start := 0
	for len(matches[start]) > 0 {
		start = matches[start][len(matches[start])-1].end
	}
	end := start + 1
	for end < len(tokens) && len(matches[end]) == 0 && !strings.HasSuffix(tokens[end-1].Raw, ",") &&
		!domain.ResemblesNumber(tokens[start].Text) && !(tokens[start].Quoted && tokens[end].Quoted) {
		end++
	}
	return strings.TrimSuffix(tokens[start:end].String(), ",")
}

// splitAtCommas splits tokens after each unquoted comma, so that 1,2 becomes "1," and "2".
func splitAtCommas(tokens lexer.Tokens) (splitTokens lexer.Tokens) {
	for _, token := range tokens {
		if token.Quoted {
			splitTokens = append(splitTokens, token)
			continue
		}
		for part := range strings.SplitAfterSeq(token.Text, ",") {
			if part = strings.TrimSpace(part); part != "" && part != "," {
				splitTokens = append(splitTokens, lexer.NewLiteralTokens(part)...)
			}
		}
	}
	return splitTokens
}

// findEntry returns the entry of the current list whose name or index is reference. An index in canonical form (7, but
// not 007) takes precedence over an equal name.
func (r *Roster[E]) findEntry(ctx context.Context, reference string) (E, bool, error) {
	namedEntry, found, err := r.Repository.FindByName(ctx, r.GetCurrentID(), domain.Name(reference))
	position, isIndex := r.parseIndex(reference)
	if err != nil || !isIndex || found && reference != listing.FormatInteger(position) {
		return namedEntry, found, err
	}
	if entry, found, err := r.Repository.FindByPosition(ctx, r.GetCurrentID(), position); found || err != nil {
		return entry, found, err
	}
	return namedEntry, found, nil
}

// newUnknownEntryError returns the error for a reference that findEntry does not find.
func (r *Roster[E]) newUnknownEntryError(ctx context.Context, reference string) error {
	switch {
	case reference == "" && r.HasIndexes:
		return domain.NewValidationError("an index or a name is needed")
	case reference == "":
		return domain.NewValidationError("a name is needed")
	case !r.HasIndexes || !domain.ResemblesNumber(reference):
		return r.Repository.NewUnknownNameError(ctx, r.GetCurrentID(), domain.Name(reference))
	}
	list, err := r.LoadCurrentList(ctx)
	if err != nil {
		return err
	}
	return domain.NewValidationError("%s %s has no %s with index %s; `%[1]s` lists the indexes",
		r.ListNoun, text.QuoteInput(list.Name), r.EntryNoun, text.TruncateInput(reference))
}

// parseIndex parses reference as an entry's index, and reports whether it is valid. It rejects commas and spaces,
// because they separate entries.
func (r *Roster[E]) parseIndex(reference string) (int64, bool) {
	if !r.HasIndexes || !domain.ResemblesNumber(reference) || strings.ContainsAny(reference, ", ") {
		return 0, false
	}
	position, err := domain.Range[int64]{Max: 1 << 53}.Parse(reference)
	return position, err == nil
}

func (r *Roster[E]) resolveEntry(ctx context.Context, reference string) (E, error) {
	entry, found, err := r.findEntry(ctx, reference)
	if err == nil && !found {
		err = r.newUnknownEntryError(ctx, reference)
	}
	return entry, err
}

func (r *Roster[E]) formatEntryHelp() string {
	if r.HasIndexes {
		return "Give a name or an index from the " + r.ListNoun + "."
	}
	return "Give a name from the " + r.ListNoun + "."
}
