//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"testing"

	"heist/domain"
	"heist/domain/spree"
)

// BenchmarkSharingAgainstRolodex times each command for a player who has finished the same variant code as a friend.
func BenchmarkSharingAgainstRolodex(b *testing.B) {
	const code spree.Code = "friday+heat"
	const spreeScript = "spree new " + string(code) + "\nspree rob b 3 6 9\n" + endSpreeCommand + "\n"
	env := newTestEnv(b)
	env.runScript("player Ada\n" + spreeScript + "player Bo\n" + spreeScript)
	newEnterFactory := func(getCode func() spree.Code) commandFactory {
		return func() *exec.Cmd {
			signer := domain.Name(fmt.Sprint("friend", rand.Uint64()))
			return env.newHeistCommand("spree enter " + formatWaitOnlyShareLine(signer, getCode()))
		}
	}
	for name, newCommand := range map[string]commandFactory{
		"share":             env.newHeistFactory("spree share"),
		"compare":           env.newHeistFactory("spree compare Ada"),
		"stats":             env.newHeistFactory("stats"),
		"enter played code": newEnterFactory(func() spree.Code { return code }),
		"enter new code": newEnterFactory(func() spree.Code {
			return spree.Code(fmt.Sprint(rand.Uint32(), "+heat"))
		}),
	} {
		b.Run(name, func(b *testing.B) { compareProcesses(b, 31, newCommand, env.newHeistFactory("rolodex")) })
	}
}

func BenchmarkStatsOf2000SpreesAgainst30(b *testing.B) {
	newStatsFactory := func(spreeCount int) commandFactory {
		env := newTestEnv(b)
		env.runScript(formatNumberedLines("spree new c%d\nspree rob b 3 6 9\n"+endSpreeCommand, spreeCount))
		return env.newHeistFactory("stats")
	}
	compareProcesses(b, 101, newStatsFactory(2000), newStatsFactory(30))
}
