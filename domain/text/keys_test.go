package text

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"pgregory.net/rapid"
)

func TestSearchKeyIgnoresAccents(t *testing.T) {
	for name, expected := range map[string]string{
		"José Núñez": "jose nunez", "Łukasz": "lukasz", "Søren": "soren", "Đặng": "dang", "Straße": "strasse",
		"İpek Yıldız": "ipek yildiz", "Ægir Þór": "aegir thor", "Ἀθηνᾶ": "αθηνα", "Алёна": "алена",
		"Jose\u0301": "jose",
		"राहुल":      "राहुल", "がく": "がく", "한국": "한국",
	} {
		if actual := ComputeSearchKey(name); actual != expected {
			t.Errorf("ComputeSearchKey(%q) = %q, expected %q", name, actual, expected)
		}
	}
	if actual := ComputeSearchPrefix("José "); actual != "jose " {
		t.Errorf("ComputeSearchPrefix = %q, expected a trailing space", actual)
	}
}

func TestNamesSortInDictionaryOrder(t *testing.T) {
	expected := []string{
		"7 Bells", "12 Bells", "a0b", "a1b", "Agent 2", "agent 007", "Agent 10", "Agent 999999999", "Agent 1000000000",
		"Agents", "Ängel", "Émile", "Eve", "Luis", "Łukasz", "Lyn", "Rene", "René", "Renee", "Zed", "Ωμέγα", "Иван",
		"李",
	}
	actual := slices.Clone(expected)
	slices.Reverse(actual)
	if slices.SortFunc(actual, CompareNames); !slices.Equal(actual, expected) {
		t.Errorf("order is %q, expected %q", actual, expected)
	}
}

func TestCompactSortKeyPreservesCollationOrder(t *testing.T) {
	collator := collate.New(language.Und, collate.IgnoreCase)
	names := rapid.StringOfN(rapid.SampledFrom([]rune("aAáäåbeEéèłløoßszæþ -'.😀ωя李がか한")), 0, 4, -1)
	rapid.Check(t, func(t *rapid.T) {
		a := names.Draw(t, "a")
		for _, b := range []string{names.Draw(t, "b"), ComputeSearchKey(a), strings.Replace(a, "e", "é", 1)} {
			var buffer collate.Buffer
			expected := bytes.Compare(collator.KeyFromString(&buffer, Fold(a)),
				collator.KeyFromString(&buffer, Fold(b)))
			if actual := bytes.Compare(ComputeSortKey(a), ComputeSortKey(b)); actual != expected {
				t.Fatalf("comparing the sort keys of %q and %q returned %d, expected %d", a, b, actual, expected)
			}
		}
	})
}

func TestSortKeyFastPathMatchesCollator(t *testing.T) {
	names := rapid.StringOf(rapid.SampledFrom([]rune(commonCharacters)))
	rapid.Check(t, func(t *rapid.T) {
		name := names.Draw(t, "name")
		actual, expected := ComputeSortKey(name), computeCollatedKey(prefixNumberLengths(Fold(name)))
		if actual == nil || !bytes.Equal(actual, expected) {
			t.Fatalf("ComputeSortKey(%q) = %#v, expected %#v", name, actual, expected)
		}
	})
}

func TestNumbersSortByValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Uint64().Draw(t, "a"), rapid.Uint64().Draw(t, "b")
		actual := bytes.Compare(ComputeSortKey(fmt.Sprintf("é %03d b", a)), ComputeSortKey(fmt.Sprintf("é %d b", b)))
		if expected := cmp.Compare(a, b); actual != expected {
			t.Fatalf("comparing the sort keys of %d and %d returned %d, expected %d", a, b, actual, expected)
		}
	})
}

func BenchmarkSortKey(b *testing.B) {
	for b.Loop() {
		ComputeSortKey("Kalomi Renzé 123456")
	}
}

func TestFoldFastPathMatchesGeneralPath(t *testing.T) {
	for r := range rune(0x250) {
		name := "A" + string(r) + "b"
		if actual, expected := Fold(name), foldUnicode(name); actual != expected {
			t.Errorf("Fold(%q) = %q, expected %q", name, actual, expected)
		}
	}
}
