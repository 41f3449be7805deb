package db

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"heist/domain"
	"heist/domain/spree"
)

// A SharedSpree is a parsed share line, with its moves replayed and reviewed.
type SharedSpree struct {
	spree.Share
	Deal   spree.Deal
	Turns  []spree.Turn
	Review spree.Review
}

// IsCreditedToSigner reports whether s may be ranked for the player called name: s must be signed with name, or with
// DefaultPlayer, which identifies no specific player.
func (s SharedSpree) IsCreditedToSigner(name domain.Name) bool {
	return s.Player.ComputeKey() == name.ComputeKey() || s.Player.ComputeKey() == DefaultPlayer.ComputeKey()
}

// NewShare returns the share of s, which must be finished. IsOnTime is always false for a code without a variant, so
// that its share line is identical to the output of version 0.2.0.
func (s Spree) NewShare() spree.Share {
	return spree.Share{
		Player:     s.Run.Player,
		Code:       s.Run.Code,
		Moves:      s.ListMoves(),
		IsPractice: !s.Ranked,
		IsOnTime:   s.OnTime && s.Run.Code.GetVariant() != "",
	}
}

// formatShareKey returns the case-insensitive key under which the line of share is stored.
func formatShareKey(share spree.Share) string { return strings.ToLower(share.String()) }

// FindSharedSpree returns the stored spree that matches share: either a spree that was entered from the same share line
// for its signer, or the signer's own spree with the same code and moves.
func (r Sprees) FindSharedSpree(ctx context.Context, share spree.Share) (SpreeSummary, bool, error) {
	summary, err := r.store.readValue(ctx, func(tx *transaction) (SpreeSummary, error) {
		switch s, err := loadSpree(tx, `WHERE line = ? LIMIT 1`, formatShareKey(share)); {
		case err == nil:
			return s.Run.SpreeSummary, nil
		case !errors.Is(err, ErrNoSpree):
			return SpreeSummary{}, err
		}
		player, _, err := findPlayer(tx, share.Player)
		if err != nil {
			return SpreeSummary{}, err
		}
		return loadIdenticalSpree(tx, player, share)
	})
	return summary, err == nil, ignoreNoSpreeError(err)
}

// GetDeal returns the deal of code. It prefers a stored deal, because generating the deal of a variant is slow.
func (r Sprees) GetDeal(ctx context.Context, code spree.Code) (deal spree.Deal, err error) {
	var isStored bool
	err = r.store.runReadTransaction(ctx, func(tx *transaction) (err error) {
		if isStored, err = isDealStored(tx, code); isStored {
			deal, err = loadDeal(tx, code)
		}
		return err
	})
	if err == nil && !isStored {
		deal = spree.NewDeal(code)
	}
	return deal, err
}

// ReplayShare plays and reviews the moves of share, and saves nothing.
func (r Sprees) ReplayShare(ctx context.Context, share spree.Share) (sharedSpree SharedSpree, err error) {
	sharedSpree.Share = share
	if sharedSpree.Deal, err = r.GetDeal(ctx, share.Code); err != nil {
		return sharedSpree, err
	}
	if _, sharedSpree.Turns, err = sharedSpree.Deal.PlayMoves(share.Moves); err != nil {
		return sharedSpree, fmt.Errorf("the line has an illegal move on %w", err)
	}
	sharedSpree.Review, err = spree.NewSolver(sharedSpree.Deal.Week).ReviewTurns(sharedSpree.Turns)
	return sharedSpree, err
}

// AddSharedSpree saves sharedSpree as a run of the named player. If the player already has an identical spree, it
// returns that spree's summary, and isAdded is false.
func (r Sprees) AddSharedSpree(
	ctx context.Context, name domain.Name, sharedSpree SharedSpree, now time.Time,
) (summary SpreeSummary, isAdded bool, err error) {
	summary, err = r.store.writeValue(ctx, func(tx *transaction) (SpreeSummary, error) {
		player, err := findOrCreatePlayer(tx, name)
		if err != nil {
			return SpreeSummary{}, err
		}
		existingSummary, err := loadIdenticalSpree(tx, player, sharedSpree.Share)
		if isAdded = errors.Is(err, ErrNoSpree); !isAdded {
			return existingSummary, err
		}
		return insertSharedSpree(tx, player, sharedSpree, now)
	})
	return summary, isAdded, err
}

func insertSharedSpree(
	tx *transaction, player playerRow, sharedSpree SharedSpree, now time.Time,
) (SpreeSummary, error) {
	isRanked, err := isNewSpreeRanked(tx, player, sharedSpree.Code)
	if err != nil {
		return SpreeSummary{}, err
	}
	var shareKey *string // nil if player is not the signer, so that the line can still be entered for the signer
	if sharedSpree.IsCreditedToSigner(player.Name) {
		shareKey = new(formatShareKey(sharedSpree.Share))
	}
	isRanked = isRanked && !sharedSpree.IsPractice && sharedSpree.IsCreditedToSigner(player.Name)
	header, err := insertRun(tx, spree.Game, player, now, !isRanked)
	if err != nil {
		return SpreeSummary{}, err
	}
	id, err := insertSpree(tx, spreeInsert{
		player: player, deal: sharedSpree.Deal, turns: sharedSpree.Turns, isRanked: isRanked,
		shareKey: shareKey, runID: &header.ID,
	})
	if err != nil {
		return SpreeSummary{}, err
	}
	if err := saveStartDateIfSharedOnTime(tx, id, sharedSpree.Share, now); err != nil {
		return SpreeSummary{}, err
	}
	run := newSpreeRun(header, sharedSpree.Code, sharedSpree.Review)
	return run.SpreeSummary, finishSpree(tx, id, player, run)
}

// loadIdenticalSpree returns player's finished spree with the code and moves of share, or ErrNoSpree.
func loadIdenticalSpree(tx *transaction, player playerRow, share spree.Share) (SpreeSummary, error) {
	for previousID := SpreeID(0); ; {
		s, err := loadSpree(tx, `INDEXED BY sprees_by_player WHERE player_key = ? AND code = ? AND id > ?
			ORDER BY id LIMIT 1`, player.Key, share.Code, previousID)
		if err != nil {
			return SpreeSummary{}, err
		}
		if s.Run != nil && slices.Equal(s.ListMoves(), share.Moves) {
			return s.Run.SpreeSummary, nil
		}
		previousID = s.ID
	}
}
