package team

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"heist/domain"
)

// TrialCount is a number of trials.
type TrialCount int64

// MaxTrials is the maximum number of trials in one simulation.
const MaxTrials TrialCount = 1e12

// ParseTrialCount parses a number of trials, from 1 to MaxTrials.
func ParseTrialCount(input string) (TrialCount, error) {
	return domain.Range[TrialCount]{Field: "trials", Min: 1, Max: MaxTrials}.Parse(input)
}

// A LuckHistogram counts trials by luck value. Index 0 is MinLuck.
type LuckHistogram [LuckValueCount]int64

// GenerateLuck yields the luck of the first n trials of seed, in order.
func (n TrialCount) GenerateLuck(seed domain.Seed) iter.Seq[Luck] {
	return func(yield func(Luck) bool) {
		yieldIndex := func(index uint8) bool { return yield(MinLuck + Luck(index)) }
		for blockIndex := range n.countBlocks() {
			if !generateLuckIndexes(newBlockGenerator(seed, blockIndex), n.countBlockTrials(blockIndex), yieldIndex) {
				return
			}
		}
	}
}

// ComputeHistogram counts, in parallel, the values that GenerateLuck yields. Calls to reportProgress are serialized.
func (n TrialCount) ComputeHistogram(
	ctx context.Context, seed domain.Seed, reportProgress domain.ProgressFunc,
) (LuckHistogram, error) {
	var (
		nextBlockIndex atomic.Int64
		workers        sync.WaitGroup
		mutex          sync.Mutex // guards total and completedCount
		total          LuckHistogram
		completedCount int64
	)
	for range min(int64(runtime.GOMAXPROCS(0)), n.countBlocks()) {
		workers.Go(func() {
			for ctx.Err() == nil {
				blockIndex := nextBlockIndex.Add(1) - 1
				if blockIndex >= n.countBlocks() {
					return
				}
				var histogram LuckHistogram
				countLuckIndexes(newBlockGenerator(seed, blockIndex), n.countBlockTrials(blockIndex), &histogram)
				mutex.Lock()
				for index, trialCount := range histogram {
					total[index] += trialCount
				}
				completedCount += n.countBlockTrials(blockIndex)
				reportProgress(completedCount, int64(n))
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	return total, ctx.Err()
}

func (n TrialCount) countBlocks() int64 { return (int64(n) + trialsPerBlock - 1) / trialsPerBlock }

func (n TrialCount) countBlockTrials(blockIndex int64) int64 {
	return min(trialsPerBlock, int64(n)-blockIndex*trialsPerBlock)
}
