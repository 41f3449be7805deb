package spree

import "testing"

func TestGradeBucketPreservesTitle(t *testing.T) {
	for grade := range PerfectGrade + 1 {
		bucket := NewGradeBucket("code", Review{Grade: grade})
		if actual, expected := bucket.MinGrade.GetTitle(), grade.GetTitle(); actual != expected {
			t.Fatalf("the bucket of grade %s has title %s, expected %s", grade, actual, expected)
		}
	}
}
