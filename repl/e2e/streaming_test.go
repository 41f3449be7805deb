//go:build linux

package e2e

import (
	"io"
	"testing"
)

// areTransactionsClosed waits until the WAL can be truncated, which any open transaction would prevent.
func (env testEnv) areTransactionsClosed() bool {
	return waitUntil(func() bool { return env.querySQL(`PRAGMA wal_checkpoint(truncate)`) == "0" })
}

func TestBlockedListingIsSnapshotWithoutOpenTransaction(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeOperatives("operatives.csv", "an operative with a long name", 5000)
	env.writeMembers("members.csv", "a member with a rather long name", 5000)
	env.runScript("rolodex import operatives.csv\nteam import members.csv")
	const changeScript = "dismiss 5000\nrecruit Late hacker 1 1\n" +
		"remove-member a member with a rather long name 4999\n" +
		"add-member Late 1 1"
	for _, command := range []string{
		"rolodex", "rolodex --json", "rolodex export", "rolodex --sort name --reverse", "team", "team --json",
		"team export --json",
	} {
		expected := env.runScript(command)
		listingProcess := env.newHeistCommand(command)
		output := requireValue(listingProcess.StdoutPipe())
		requireValue(0, listingProcess.Start())
		firstByte := make([]byte, 1)
		requireValue(output.Read(firstByte))
		env.runScript(changeScript)
		if !env.areTransactionsClosed() {
			t.Errorf("%s holds a transaction open", command)
		}
		actual := string(firstByte) + string(requireValue(io.ReadAll(output)))
		if listingProcess.Wait() != nil || actual != expected {
			t.Errorf("%s: %v, output ends in %q; expected status 0 and %q", command, listingProcess.ProcessState,
				actual[max(0, len(actual)-200):], expected[max(0, len(expected)-200):])
		}
		env.runScript("undo\nundo\nundo\nundo")
	}
}
