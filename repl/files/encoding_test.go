package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heist/domain"
)

func decodeFile(t *testing.T, encodingName, rawContent string) (string, error) {
	encoding, err := ParseEncoding(encodingName)
	if err != nil {
		return "", err
	}
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(rawContent), PrivateMode); err != nil {
		t.Fatal(err)
	}
	source, err := OpenText(t.Context(), path, encoding)
	if err != nil {
		return "", err
	}
	defer source.Close()
	return source.ReadAll()
}

func TestByteOrderMarkOverridesNamedEncoding(t *testing.T) {
	for _, testCase := range []struct{ name, rawContent, expected string }{
		{"windows-1252", "Ren\xe9e \x80\r\n", "Renée €\n"},
		{"utf-8", "\ufffd\ra\r\n\ufeffb", "\ufffd\na\nb"},
		{"Latin1", "Ren\xe9e", "Renée"},
		{"shift_jis", "\x97\x9b", "李"},
		{"utf-16le", "\xe9\x00", "é"},
		{"windows-1252", "\ufeffRenée\ufffd", "Renée\ufffd"},
		{"windows-1252", "\xff\xfe\xe9\x00", "é"},
	} {
		if actual, err := decodeFile(t, testCase.name, testCase.rawContent); actual != testCase.expected || err != nil {
			t.Errorf("%q as %s: actual %q, %v; expected %q", testCase.rawContent, testCase.name, actual, err,
				testCase.expected)
		}
	}
	for _, name := range CommonEncodings {
		if _, err := ParseEncoding(name); err != nil {
			t.Error(err)
		}
	}
}

func TestInvalidEncodedTextIsRejected(t *testing.T) {
	for _, testCase := range []struct{ name, rawContent, expected string }{
		{"utf-8", "a\nRen\xe9e", "line 2 is not UTF-8; name its encoding, as in --encoding windows-1252"},
		{"utf-8", "a\x00b\x00", "line 1 has a NUL character, which is not text; remove it, add --encoding utf-16le"},
		{"utf-8", "a\nAda\x00 Stone", "line 2 has a NUL"},
		{"shift_jis", "a\n\x97", "line 2 is not valid in its encoding; retype it, name another --encoding"},
		{"windows-1252", "\ufeffRen\xe9e", "line 1 is not valid in its encoding; retype it"},
		{"utf-8", "\ufeffRen\xe9e", "name another --encoding if the file has no byte-order mark"},
		{"utf-8", "\xff\xfea\x00\n\x00\x3d\xd8b\x00", "line 2 is not valid in its encoding"},
		{"utf-8", "\xfe\xff\x00a\x00", "line 1 is not valid in its encoding"},
		{"utf-16le", "\x00\xdca\x00", "line 1 is not valid in its encoding"},
		{"klingon", "", `not "klingon"`},
		{"iso-2022-kr", "", `not "iso-2022-kr"`},
	} {
		_, err := decodeFile(t, testCase.name, testCase.rawContent)
		if !domain.IsValidationError(err) || !strings.Contains(err.Error(), testCase.expected) {
			t.Errorf("%q as %s: actual %v, expected %s", testCase.rawContent, testCase.name, err, testCase.expected)
		}
	}
}

func TestDecodingIsIndependentOfBufferBoundaries(t *testing.T) {
	for offset := range 8 {
		prefix := strings.Repeat("a", offset) + strings.Repeat("李", 40_000)
		actual, err := decodeFile(t, "utf-8", prefix+strings.Repeat("é\r\n\ufeff", 20_000))
		if expected := prefix + strings.Repeat("é\n", 20_000); actual != expected || err != nil {
			t.Errorf("offset %d: decoded %d bytes, %v; expected %d bytes", offset, len(actual), err, len(expected))
		}
	}
}

func TestDecodingAcceptsEveryLineLength(t *testing.T) {
	for length := range 20 {
		line := strings.Repeat("a", length)
		for _, encodingName := range []string{"utf-8", "windows-1252"} {
			actual, err := decodeFile(t, encodingName, strings.Repeat(line+"\n"+line+"\r\n", 10_000))
			if expected := strings.Repeat(line+"\n", 20_000); actual != expected || err != nil {
				t.Errorf("%s, length %d: decoded %d bytes, %v; expected %d bytes",
					encodingName, length, len(actual), err, len(expected))
			}
		}
	}
}
