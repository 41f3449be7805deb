//go:build linux

package e2e

import "testing"

func TestHuntLeaderboardNamesCourseOfEachBestScore(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeFile("easy.dat", "Red:900:A pier\n")
	env.runScript("hunt easy.dat --player Dan --color red\nhunt --player Eve --color red")
	env.assertOutputContains(env.newHeistCommand("scores --game hunt"), "easy.dat", "built-in")
}

func TestMalformedUTF16IsRejected(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	const unpairedSurrogate = "\x3d\xd8"
	env.writeFile("course.dat", "\xff\xfer\x00e\x00d\x00:\x001\x00:\x00"+unpairedSurrogate+"a\x00")
	env.assertFails(env.newHeistCommand("hunt course.dat --player Dan --color red"), "line 1 is not valid")
}
