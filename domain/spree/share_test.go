package spree

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"heist/domain"
)

var (
	sampleMoves = []Move{newMove(TargetA, 1, 5, 8), newMove(TargetB, 2, 3, 6, 9), {}, {}, newMove(TargetB, 1, 4, 7),
		{}, newMove(TargetB, 3, 6, 9)}
	sampleShare = Share{Player: "Ada", Code: "2027-01-02", Moves: sampleMoves}
)

// sampleLine is the pinned encoding of sampleShare. If it changes, lines from earlier releases no longer parse.
const sampleLine = "spree/Ada/2027-01-02/8pdcfx3m2be3mhmevvaft/ranked/hjxbvpe"

func isSameShare(a, b Share) bool {
	return computeShareKey(string(a.Player)) == computeShareKey(string(b.Player)) &&
		a.Code == b.Code && slices.Equal(a.Moves, b.Moves) &&
		a.IsPractice == b.IsPractice && a.IsOnTime == b.IsOnTime
}

func TestShareLinesMatchPinnedValues(t *testing.T) {
	for expected, share := range map[string]Share{
		sampleLine: sampleShare,
		"spree/Zoë+O=27Neil/a-=2db/v80cercezswkfzbsybfm2/practice/8nm1eq5": {
			Player: "Zoë O'Neil", Code: "a--b", Moves: sampleMoves, IsPractice: true,
		},
		"spree/Ada/2027-01-08+heat/4y9m1fvvdchnftjx74d7v/ontime/hjkmq2g": {
			Player: "Ada", Code: "2027-01-08+heat", Moves: sampleMoves, IsOnTime: true,
		},
	} {
		actual, err := ParseShare(expected)
		if share.String() != expected || err != nil || !reflect.DeepEqual(actual, share) {
			t.Errorf("%q encodes as %s, expected %s, which parses as %v, %v",
				share.Player, share, expected, actual, err)
		}
	}
}

// Release 0.2.0 printed these lines. A failure means that 0.2.0 and this build reject each other's lines.
func TestReleasedLinesWithUnicodeNamesAreUnchanged(t *testing.T) {
	moves := append([]Move{newMove(TargetA, 1, 5, 8)}, make([]Move, NightCount-1)...)
	assertLine := func(player domain.Name, escapedPlayer, encodedMoves, checksum string) {
		line := "spree/" + escapedPlayer + "/friday/" + encodedMoves + "/ranked/" + checksum
		expected := Share{Player: player, Code: "friday", Moves: moves}
		if actual, err := ParseShare(line); expected.String() != line || !reflect.DeepEqual(actual, expected) {
			t.Errorf("%q encodes as %s; %s parses as %#v, %v", player, expected, line, actual, err)
		}
	}
	assertLine("Zoë O’Neil", "Zoë+O=e2=80=99Neil", "dq1xk4vnf3m9e7gd1p0r9", "8ngdj36")
	assertLine("Zoe\u0308  “Z”", "Zoe\u0308++=e2=80=9cZ=e2=80=9d", "xpcxbw7s7zbgazw3estwb", "5ygdnfr")
	assertLine("STRAẞE ǅ", "STRAẞE+ǅ", "qj62kkbvx9x8gp1dtksae", "0bgdf91")
	assertLine("İpek ışık", "=c4=b0pek+=c4=b1ş=c4=b1k", "0pnhjvqtwrrwqj2b2nkfn", "5egd7s4")
	assertLine("ΟΔΥΣΣΕΥΣ ᾳ", "ΟΔΥΣΣΕΥΣ+ᾳ", "74ge22srrx90kpanmdjs4", "m2gdy51")
	assertLine("👩\u200d🚀 ❤\ufe0f", "=f0=9f=91=a9=e2=80=8d=f0=9f=9a=80+=e2=9d=a4=ef=b8=8f",
		"nd7xjzarbsz2whcr8tqmt", "fqgdbpw")
	assertLine("Łu\u00adkasz\u00a0Ｋ ﬁ", "Łu=c2=adkasz=c2=a0Ｋ+ﬁ", "jqgas9dn53bwprxa51vhq", "m9gdw8b")
	assertLine("李 한글 हिंदी", "李+한글+हिंदी", "nbxm8j2sr9exak0wf9thm", "pggdyvx")
	assertLine("a/b=c+d --ʼ", "a=2fb=3dc=2bd+-=2dʼ", "sx39qwrcs7g10m78amcbc", "qqgdhwr")
}

// The expected digest was computed with release 0.2.0's case folding. This test fails if a Unicode upgrade changes
// a key.
func TestShareKeyIsUnchangedForEveryCasedScript(t *testing.T) {
	const expected = "f5d380e87592b8964b7f0ef0a28049d147c92517bd1a6371343c0bed89474854"
	var characters strings.Builder
	for r := range rune(0x20000) { // the two planes that contain cased letters
		characters.WriteRune(r)
	}
	if actual := fmt.Sprintf("%x", sha256.Sum256([]byte(computeShareKey(characters.String())))); actual != expected {
		t.Errorf("the digest of the keys is %s, expected %s", actual, expected)
	}
}

func drawShare(t *rapid.T) Share {
	edgeCases := rapid.SampledFrom([]string{
		"spree", "/", " ", "-", "--", "+", "=", "=2d", "*", "İ", "ı", "ß", "ς", "ǅ", "e\u0301", "\u0301", "\u0345",
		"\u200d", "\u00a0",
		"’", "–", "🦊", "李", "हिंदी", "한", "www.x.com", "\ufffd",
	})
	input := rapid.Map(rapid.SliceOfN(rapid.OneOf(edgeCases, rapid.StringN(1, 3, -1)), 1, 6),
		func(segments []string) string { return strings.Join(segments, "") })
	share := Share{
		Player: requireValue(domain.ParseName(input.Filter(func(s string) bool {
			_, err := domain.ParseName(s)
			return err == nil
		}).Draw(t, "name"))),
		Code:       Code(rapid.StringMatching(`([a-z0-9-]|-|spree){1,8}`).Draw(t, "code")),
		IsPractice: rapid.Bool().Draw(t, "practice"),
	}
	if variant := rapid.SampledFrom(append(ListVariants(), "")).Draw(t, "variant"); variant != "" {
		share.Code = share.Code.AppendVariant(variant)
	}
	share.IsOnTime = !share.IsPractice && rapid.Bool().Draw(t, "on time")
	for range NightCount {
		share.Moves = append(share.Moves, decodeMove(rapid.IntRange(0, 1023).Draw(t, "move")))
	}
	return share
}

func TestShareLineIsSafeAndRoundTrips(t *testing.T) {
	safePattern := regexp.MustCompile(`^spree/[\pL\pM\p{Nd}/+=-]+[a-z0-9]$`)
	rapid.Check(t, func(t *rapid.T) {
		share := drawShare(t)
		line := share.String()
		if actual, err := ParseShare(line); err != nil || !reflect.DeepEqual(actual, share) {
			t.Fatalf("%s parses as %#v, %v; expected %#v", line, actual, err, share)
		}
		if !safePattern.MatchString(line) || strings.Contains(line, "--") || strings.Contains(line, "//") {
			t.Fatalf("got %s, expected a match for %s without -- or //", line, safePattern)
		}
	})
}

func TestParseShareToleratesChatFormatting(t *testing.T) {
	newLineSplitter := func(separator string) func(string) string {
		return func(line string) string {
			var segments []string
			for segment := range slices.Chunk([]rune(line), 7) {
				segments = append(segments, string(segment))
			}
			return strings.Join(segments, separator)
		}
	}
	transforms := []func(string) string{
		strings.ToUpper, strings.ToLower, norm.NFC.String, norm.NFD.String,
		newLineSplitter("\r\n> "), newLineSplitter(" "), newLineSplitter("\u200b"), newLineSplitter("\u00a0"),
		newLineSplitter("\u00ad"),
		strings.NewReplacer("-", "–").Replace, strings.NewReplacer("-", "\u2011").Replace,
		strings.NewReplacer("-", `\-`).Replace,
	}
	for _, template := range []string{
		"Bo: try this %s and weep", "“%s”", "'%s'.", "`%s`", "```\n%s\n```", "**%s**!", "_%s_", "(%s)?",
		"heist spree enter %s",
		"[1/2/27 9:41] my spree/heist: %s 10/10", "> %s\n%[1]s",
	} {
		transforms = append(transforms, func(line string) string { return fmt.Sprintf(template, line) })
	}
	rapid.Check(t, func(t *rapid.T) {
		share := drawShare(t)
		for _, transform := range transforms {
			if actual, err := ParseShare(transform(share.String())); err != nil || !isSameShare(actual, share) {
				t.Fatalf("%q parses as %#v, %v; expected %#v", transform(share.String()), actual, err, share)
			}
		}
	})
}

func TestParseShareLocatesEverySubstitution(t *testing.T) {
	index := len(linePrefix)
	for i, field := range strings.Split(sampleLine, "/")[1:] {
		for offset := range len(field) {
			expected := []string{"the player", "the code", fmt.Sprint("night ", 1+offset/3), "ranked or practice",
				"the checksum"}[i]
			for _, substituteSymbol := range alphabet {
				if strings.EqualFold(string(substituteSymbol), field[offset:offset+1]) {
					continue
				}
				line := sampleLine[:index+offset] + string(substituteSymbol) + sampleLine[index+offset+1:]
				_, err := ParseShare(line)
				assertValidationError(t, err, expected)
			}
		}
		index += len(field) + 1
	}
}

func TestParseShareDetectsEveryDeletion(t *testing.T) {
	for index := range len(sampleLine) {
		for _, line := range []string{sampleLine[:index], sampleLine[:index] + sampleLine[index+1:]} {
			_, err := ParseShare(line)
			assertValidationError(t, err, "share line")
		}
	}
}

func TestParseShareErrorsNameTheCause(t *testing.T) {
	practiceShare := sampleShare
	practiceShare.IsPractice = true
	for expected, message := range map[string]string{
		`no share line in "hello"`:  "hello",
		"it ends in the moves":      sampleLine[:30],
		"more than one":             sampleLine + "\n" + practiceShare.String(),
		"changed after it was made": strings.Replace(practiceShare.String(), "practice", "ranked", 1),
		"or was changed":            strings.Replace(sampleLine, "ranked", "ontime", 1),
		"at night 7":                "my spree/heist: " + strings.Replace(sampleLine, "/ranked", "0/ranked", 1),
	} {
		_, err := ParseShare(message)
		assertValidationError(t, err, expected)
	}
}

func TestShareIsIncompleteUntilItsLastSymbol(t *testing.T) {
	message := "my spree/heist: " + sampleLine
	for length := range len(message) {
		if !IsShareIncomplete(message[:length]) {
			t.Errorf("%q is complete, expected incomplete", message[:length])
		}
	}
	for _, completeMessage := range []string{message, strings.Replace(message, "ranked", "ronked", 1)} {
		if IsShareIncomplete(completeMessage) {
			t.Errorf("%q is incomplete, expected complete", completeMessage)
		}
	}
}

func TestShareLineMasksEqualMoves(t *testing.T) {
	encodedNights := map[string]bool{}
	for _, player := range []domain.Name{"Ada", "Bo"} {
		for night := range slices.Chunk([]byte(Share{Player: player, Code: "x",
			Moves: make([]Move, NightCount)}.encodeMoves()), symbolsPerNight) {
			encodedNights[string(night[:2])] = true
		}
	}
	if len(encodedNights) != 2*NightCount {
		t.Errorf("got %d distinct encodings of a wait, expected %d: %v", len(encodedNights), 2*NightCount,
			encodedNights)
	}
}

func FuzzParseShare(f *testing.F) {
	for _, seed := range []string{sampleLine, "Bo: **" + sampleLine + "**", sampleLine[:40], "spree/=/=f/", "spree/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		share, err := ParseShare(message)
		if err == nil {
			if reparsedShare, err := ParseShare(share.String()); err != nil ||
				!reflect.DeepEqual(reparsedShare, share) {
				t.Fatalf("the round trip returned %#v, %v; expected %#v", reparsedShare, err, share)
			}
			_, _, err = NewDeal(share.Code).PlayMoves(share.Moves)
		}
		if err != nil && !domain.IsValidationError(err) {
			t.Fatalf("got %v, expected a validation error", err)
		}
	})
}

func FuzzNamesRoundTrip(f *testing.F) {
	f.Add("Zoë O'Neil")
	f.Fuzz(func(t *testing.T, input string) {
		name, err := domain.ParseName(input)
		if err != nil {
			return
		}
		line := Share{Player: name, Code: "x", Moves: sampleMoves}.String()
		if actual, err := ParseShare(line); err != nil || actual.Player != name {
			t.Fatalf("%s parses with player %q, %v; expected %q", line, actual.Player, err, name)
		}
	})
}
