package db

import (
	"slices"
	"sync"
	"sync/atomic"

	"heist/domain"
)

// withPrefetch reads later rows while visit processes earlier ones on another goroutine, so rows and visit must
// share no state. The first batch is visited directly, so that a short list starts no goroutine.
func withPrefetch[T any](rows domain.Rows[T]) domain.Rows[T] {
	const batchSize, queuedBatches = 512, 4
	return func(visit func(T) bool) error {
		var consumer sync.WaitGroup
		var isStopped atomic.Bool
		var batches chan []T
		var batch []T
		rowCount := 0
		err := rows(func(item T) bool {
			if rowCount++; rowCount <= batchSize {
				return visit(item)
			}
			if batches == nil {
				batches, batch = make(chan []T, queuedBatches), make([]T, 0, batchSize)
				consumer.Go(func() {
					for batch := range batches {
						if !isStopped.Load() && slices.ContainsFunc(batch, func(item T) bool { return !visit(item) }) {
							isStopped.Store(true)
						}
					}
				})
			}
			if batch = append(batch, item); len(batch) == batchSize {
				batches <- batch
				batch = make([]T, 0, batchSize)
			}
			return !isStopped.Load()
		})
		if batches != nil {
			batches <- batch
			close(batches)
			consumer.Wait()
		}
		return err
	}
}
