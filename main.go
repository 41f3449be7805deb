// Heist is a shell that plays console games and remembers them in SQLite.
package main

import (
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"heist/docs"
	"heist/repl"
)

// packageVersion is set by .ci/package through the linker, and is empty in any other build.
var packageVersion string

func main() {
	time.Local = repl.LoadLocalZone()
	os.Exit(repl.Run(os.Args[1:], repl.Config{
		In:                  os.Stdin,
		Out:                 os.Stdout,
		Err:                 os.Stderr,
		Now:                 time.Now,
		DefaultDatabasePath: getDefaultDatabasePath(),
		Version:             getVersion(),
	}))
}

// getDefaultDatabasePath returns "" if there is no home directory, where xdg would use the root directory.
func getDefaultDatabasePath() string {
	if path := os.Getenv("HEIST_DB"); path != "" {
		return path
	}
	if _, err := os.UserHomeDir(); err != nil && !filepath.IsAbs(os.Getenv("XDG_DATA_HOME")) {
		return ""
	}
	return filepath.Join(xdg.DataHome, "heist", "heist.db")
}

func getVersion() string {
	if packageVersion != "" {
		return packageVersion
	}
	return docs.GetReleaseVersion() + "+source"
}
