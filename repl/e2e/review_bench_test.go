//go:build linux

package e2e

import (
	"os/exec"
	"testing"

	"heist/domain/spree"
)

// BenchmarkSpreeReview times the commands that explain a finished spree, for each variant, against `rolodex`.
func BenchmarkSpreeReview(b *testing.B) {
	const roundCount = 21
	for _, variant := range spree.ListVariants() {
		b.Run(string(variant), func(b *testing.B) {
			env := newTestEnv(b)
			env.runScript("spree new " + string(spree.Code("review").AppendVariant(variant)) + "\n" + endSpreeCommand)
			baseline := env.newHeistFactory("rolodex")
			b.Run("review", func(b *testing.B) {
				compareProcesses(b, roundCount, env.newHeistFactory("spree review"), baseline)
			})
			b.Run("night", func(b *testing.B) {
				compareProcesses(b, roundCount, env.newHeistFactory("spree review --night 1"), baseline)
			})
			b.Run("retry", func(b *testing.B) {
				compareProcesses(b, roundCount, func() *exec.Cmd {
					runProcess(env.newHeistCommand(endSpreeCommand))
					return env.newHeistCommand("spree retry 4 1")
				}, baseline)
			})
		})
	}
}
