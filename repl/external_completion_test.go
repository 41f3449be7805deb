//go:build unix

package repl

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"heist/repl/internal/termtest"
)

// externalShells maps a shell name to its start command and settings. The command loads only those settings, from
// a file named .zshrc because zsh requires that name.
var externalShells = map[string]struct{ command, settings string }{
	"bash": {
		"INPUTRC=/dev/null exec bash --noprofile --rcfile .zshrc",
		`source <(heist completion bash); PS1='ready> '`,
	},
	"zsh": {
		"ZDOTDIR=$HOME exec zsh -d",
		`autoload compinit; compinit -u -D; bindkey -e; source <(heist completion zsh); PS1='ready> '`,
	},
	"fish": {
		"fish_features=no-query-term exec fish --no-config --init-command 'source .zshrc'",
		`set fish_autosuggestion_enabled 0; fish_default_key_bindings; heist completion fish | source; ` +
			`function fish_prompt; echo 'ready> '; end`,
	},
}

// An externalShell is bash, zsh or fish on a terminal, with directory as its home and working directory.
type externalShell struct {
	t               *testing.T
	name, directory string
	terminal        *termtest.Process
}

// runInExternalShells runs test in parallel for each installed shell, in a directory whose database other.db
// contains the operative "Zed Other".
func runInExternalShells(t *testing.T, test func(*testing.T, externalShell)) {
	t.Parallel()
	for name, config := range externalShells {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(name); err != nil {
				t.Skip(err)
			}
			directory := t.TempDir()
			writeFile(t, filepath.Join(directory, ".zshrc"), config.settings+"\n")
			runScript(t, directory, "recruit Zed Other hacker 5 5", "--db", "other.db")
			terminal := startTerminal(t, directory, 300,
				"export HOME=$PWD; unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME; "+config.command)
			test(t, externalShell{t: t, name: name, directory: directory, terminal: terminal.ExpectOutput("ready>")})
		})
	}
}

// assertLineCompletes sends keys, and compares the line's words, joined by |, with expected. The shell itself prints
// the words, so that the comparison is independent of its quoting style.
func (s externalShell) assertLineCompletes(keys, expected string) {
	s.t.Helper()
	const prefix, suffix = `printf '%s|' start `, `; printf '%s\n' . | tr . @`
	s.terminal.SendInput(keys+termtest.CtrlA+prefix+termtest.CtrlE+suffix+"\r", "start|")
	if actual := s.terminal.ReadUntil("|@"); actual != expected {
		s.t.Errorf("%q completed to %q, expected %q", keys, actual, expected)
	}
	s.terminal.ExpectOutput("ready>")
}

func (s externalShell) assertCompletes(arguments, expected string) {
	s.t.Helper()
	s.assertLineCompletes("heist "+arguments, "heist|"+expected)
}

func TestExternalCompletionCreatesNoDatabase(t *testing.T) {
	runInExternalShells(t, func(t *testing.T, shell externalShell) {
		shell.assertCompletes("SIM\t5", "simulate|5")
		shell.assertCompletes("dismiss gl\t", "dismiss|gl")
		shell.assertCompletes("--db new.db dismiss gl\t", "--db|new.db|dismiss|gl")
		if paths, _ := filepath.Glob(filepath.Join(shell.directory, "*.db")); len(paths) != 1 {
			t.Errorf("the databases are %v, expected only other.db", paths)
		}
	})
}

func TestExternalCompletionQuotesCandidates(t *testing.T) {
	runInExternalShells(t, func(t *testing.T, shell externalShell) {
		directory := shell.directory
		if err := os.Mkdir(filepath.Join(directory, "My Lists"), 0o700); err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(directory, "My Lists", "crew (1).csv"), "")
		runScript(t, directory, `recruit Mr. Pink hacker 5 5
			recruit Mr. Purple hacker 5 5
			recruit O'Brien hacker 5 5
			recruit Tony "Two Toes" Marsh muscle 5 5
			recruit Bo Stone muscle 5 5
			recruit By Stone muscle 5 5
			recruit me@home muscle 5 5
			recruit $ly & *Co* muscle 5 5`)
		for input, expected := range map[string]string{
			"rolodex im\t":                 "rolodex|import",
			"rolodex --rev\t":              "rolodex|--reverse",
			"--keep\t":                     "--keep-going",
			"rolodex --sort sk\t":          "rolodex|--sort|skill",
			"hunt --color=mag\t":           "hunt|--color=magenta",
			"hunt --color=MAG\t":           "hunt|--color=magenta",
			"dismiss gl\t1":                "dismiss|Glitch|1",
			"dismiss bo\t":                 "dismiss|Bo Stone",
			"dismiss Mr\tu\t":              "dismiss|Mr. Purple",
			"dismiss Mr. Pi\t":             "dismiss|Mr.|Pink",
			"dismiss Mr.\\ Pi\t":           "dismiss|Mr. Pink",
			"dismiss 'Mr. Pi\t":            "dismiss|Mr. Pink",
			"dismiss \"Ton\t":              `dismiss|Tony "Two Toes" Marsh`,
			"dismiss O\t":                  "dismiss|O'Brien",
			"dismiss \"O'\t":               "dismiss|O'Brien",
			"dismiss \\$l\t":               "dismiss|$ly & *Co*",
			"dismiss purp\t":               "dismiss|Mr. Purple",
			"dismiss 1 mars\t":             `dismiss|1|Tony "Two Toes" Marsh`,
			"plan --with=bo\t":             "plan|--with=Bo Stone",
			"team import My\tc\t":          "team|import|My Lists/crew (1).csv",
			"team import ~/My\tc\t":        "team|import|" + directory + "/My Lists/crew (1).csv",
			"--db oth\tdismiss ze\t":       "--db|other.db|dismiss|Zed Other",
			"--db=oth\tdismiss ze\t":       "--db=other.db|dismiss|Zed Other",
			"--db ~/other.db dismiss ze\t": "--db|" + directory + "/other.db|dismiss|Zed Other",
			"team --db oth\t":              "team|--db|other.db",
			"team --d\t":                   "team|--db",
			"dismiss me@\t":                "dismiss|me@home",
			"dismiss me@h\t":               "dismiss|me@home",
			"plan --with='bo\t":            "plan|--with=Bo Stone",
		} {
			shell.assertCompletes(input, expected)
		}
		// Several names that match at a later word leave the input unchanged, except that zsh starts its menu.
		expected := "dismiss|Sto"
		if shell.name == "zsh" {
			expected = "dismiss|Bo Stone"
		}
		shell.assertCompletes("dismiss Sto\t", expected)
	})
}

func TestExternalCompletionExpandsVariablesButRunsNothing(t *testing.T) {
	runInExternalShells(t, func(t *testing.T, shell externalShell) {
		home := shell.directory
		program, _ := exec.LookPath("heist")
		if err := os.Symlink(program, filepath.Join(home, "heist")); err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(home, "script"), "")
		shell.assertLineCompletes("~/heist spr\t", home+"/heist|spree")
		shell.assertLineCompletes("$HOME/heist spr\t", home+"/heist|spree")
		shell.assertCompletes("--db $HOME/other.db dismiss ze\t", "--db|"+home+"/other.db|dismiss|Zed Other")
		shell.assertCompletes(`--db "$HOME/other.db" dismiss ze`+"\t", "--db|"+home+"/other.db|dismiss|Zed Other")
		shell.assertCompletes("--db $HOME/oth\t", "--db|"+home+"/other.db")
		if shell.name != "bash" { // bash does not pass the assignment to a completion function
			shell.assertLineCompletes("TEST_DB=other.db heist dismiss ze\t",
				"TEST_DB=other.db|heist|dismiss|Zed Other")
		}
		// The redirection would fail unless its file name were completed.
		shell.assertCompletes("< scri\t rolod\t", "rolodex")
		shell.assertCompletes("rolodex 2>/dev/null --rev\t", "rolodex|--reverse")

		shell.terminal.SendInput(`heist --db "$(touch substituted)" dismiss ze` + "\t" + termtest.CtrlU)
		shell.assertCompletes("SIM\t", "simulate")
		if _, err := os.Stat(filepath.Join(home, "substituted")); err == nil {
			t.Error(`the file "substituted" exists, expected completion to run no command substitution`)
		}
	})
}
