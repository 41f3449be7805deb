package spree

// GradeBucketWidth is the resolution of a GradeBucket. Every Rank's MinGrade is a multiple of it.
const GradeBucketWidth Grade = 50

// A GradeBucket aggregates a player's ranked sprees that have one variant and nearly equal grades.
type GradeBucket struct {
	Variant        Variant
	MinGrade       Grade // a multiple of GradeBucketWidth
	SpreeCount     int64
	GradeSum       int64
	BestNightCount int64
}

// NewGradeBucket returns the bucket for a single spree, given its code and review.
func NewGradeBucket(code Code, review Review) GradeBucket {
	bucket := GradeBucket{
		Variant:    code.GetVariant(),
		MinGrade:   review.Grade / GradeBucketWidth * GradeBucketWidth,
		SpreeCount: 1,
		GradeSum:   int64(review.Grade),
	}
	for _, night := range review.Nights {
		if NewQuality(review.Par, night.Cost) == QualityBest {
			bucket.BestNightCount++
		}
	}
	return bucket
}

// Statistics aggregate a player's ranked sprees by title, by variant and by move quality.
type Statistics struct {
	Titles         []TitleCount  `json:"titles"`   // one for each of Ranks
	Variants       []VariantMean `json:"variants"` // the played variants in weekday order, then the empty variant
	NightCount     int64         `json:"nights"`
	BestNightCount int64         `json:"best_nights"`
}

// A TitleCount is the number of sprees that earned a title.
type TitleCount struct {
	Title      string `json:"title"`
	SpreeCount int64  `json:"sprees"`
}

// A VariantMean is the mean grade of the sprees of one variant.
type VariantMean struct {
	Variant    Variant `json:"variant"`
	SpreeCount int64   `json:"sprees"`
	MeanGrade  Grade   `json:"grade"`
}

// NewStatistics aggregates buckets.
func NewStatistics(buckets []GradeBucket) Statistics {
	statistics := Statistics{Variants: []VariantMean{}}
	for _, rank := range Ranks {
		statistics.Titles = append(statistics.Titles, TitleCount{Title: rank.Title})
	}
	spreeCounts, gradeSums := map[Variant]int64{}, map[Variant]int64{}
	for _, bucket := range buckets {
		spreeCounts[bucket.Variant] += bucket.SpreeCount
		gradeSums[bucket.Variant] += bucket.GradeSum
		statistics.Titles[bucket.MinGrade.GetRankIndex()].SpreeCount += bucket.SpreeCount
		statistics.NightCount += bucket.SpreeCount * NightCount
		statistics.BestNightCount += bucket.BestNightCount
	}
	for _, variant := range append(ListVariants(), "") {
		if spreeCount, found := spreeCounts[variant]; found {
			meanGrade := roundToGrade(gradeSums[variant], spreeCount*int64(PerfectGrade))
			statistics.Variants = append(statistics.Variants, VariantMean{variant, spreeCount, meanGrade})
		}
	}
	return statistics
}
