// Package docs embeds the pages of the manual that the program uses.
package docs

import (
	_ "embed" // for the go:embed directives
	"strings"
)

// Rules is the Markdown source of `help rules`.
//
//go:embed rules.md
var Rules string

// Odds is the Markdown source of `help odds`.
//
//go:embed odds.md
var Odds string

//go:embed changelog.md
var changelog string

// GetReleaseVersion returns the version in the changelog's first release heading, which is its only definition.
func GetReleaseVersion() string {
	_, releases, _ := strings.Cut(changelog, "\n## ")
	heading, _, _ := strings.Cut(releases, "\n")
	return strings.TrimSpace(heading)
}
