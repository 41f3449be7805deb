package spree

import "time"

const (
	// RecentDailyCount is how many of a player's latest on-time dailies determine their rank.
	RecentDailyCount = 30
	// MinDailyCount is how many on-time dailies a player needs for a rank that is not provisional.
	MinDailyCount = 3
)

// ComputeTimeRange returns the half-open range of instants at which the date is d in some time zone.
func (d Day) ComputeTimeRange() (start, end time.Time) {
	const maxUTCOffset, minUTCOffset = 14 * time.Hour, -12 * time.Hour
	return d.ToTime().Add(-maxUTCOffset), (d + 1).ToTime().Add(-minUTCOffset)
}

// ComputeStreakDeadline returns the end, in zone, of the day after d: the last moment to start the next daily.
func (d Day) ComputeStreakDeadline(zone *time.Location) time.Time {
	year, month, day := (d + 2).ToTime().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, zone)
}

// A Daily is a finished, on-time daily.
type Daily struct {
	Day       Day
	Grade     Grade
	StartTime time.Time // zero if it is unknown
	Deadline  time.Time // from ComputeStreakDeadline, in the time zone where it was started
}

// isFollowedBy reports whether next continues the streak of d. A change of time zone may skip a date, so it also
// returns true if next.StartTime is before d.Deadline.
func (d Daily) isFollowedBy(next Daily) bool {
	return next.Day <= d.Day+1 || !next.StartTime.IsZero() && next.StartTime.Before(d.Deadline)
}

// A DailyRecord aggregates one player's on-time dailies.
type DailyRecord struct {
	DailyCount  int    `json:"dailies"`
	DailyGrade  *Grade `json:"daily_grade"` // the mean of the latest RecentDailyCount; nil if there are none
	Provisional bool   `json:"provisional"`
}

// NewDailyRecord aggregates dailies, which must be ordered newest first.
func NewDailyRecord(dailies []Daily) DailyRecord {
	record := DailyRecord{DailyCount: len(dailies), Provisional: len(dailies) < MinDailyCount}
	if len(dailies) > 0 {
		var recentRecord PlayerRecord
		for _, daily := range dailies[:min(len(dailies), RecentDailyCount)] {
			recentRecord.AddResult(Result{Grade: daily.Grade})
		}
		record.DailyGrade = &recentRecord.Mean
	}
	return record
}

// CountStreak returns the number of days in the streak that ends with dailies[0]. dailies must be ordered newest first.
func CountStreak(dailies []Daily) int {
	dayCount := min(len(dailies), 1)
	for i := 1; i < len(dailies) && dailies[i].isFollowedBy(dailies[i-1]); i++ {
		if dailies[i].Day != dailies[i-1].Day { // a date can have a plain daily (version 0.2.0) and a variant daily
			dayCount++
		}
	}
	return dayCount
}
