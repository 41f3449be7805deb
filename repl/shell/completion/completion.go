// Package completion embeds the bash, zsh and fish scripts, which offer the same candidates as Tab in the heist shell.
package completion

import (
	"context"
	"embed"
	"strings"

	"heist/domain"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

//go:embed heist.*
var scripts embed.FS

var shellNames = []string{"bash", "zsh", "fish"}

// NewCommands declares the command that prints a completion script.
func NewCommands(prompter shell.Prompter) []*shell.Command {
	prompt := shell.Prompt[string]{
		Text:     "Enter the shell",
		Complete: shell.NewListCompleter(shellNames),
		Parse:    func(answer string) (string, error) { return domain.ParseChoice("the shell", answer, shellNames) },
	}.WithValidationPreview()
	printScript := func(ctx context.Context, args lexer.Tokens) (output.Result, error) {
		name, err := prompt.ParseOrAsk(ctx, prompter, args)
		if err != nil {
			return output.Result{}, err
		}
		script, err := scripts.ReadFile("heist." + name)
		return output.Result{
			Data: map[string]string{"shell": name, "script": string(script)},
			Text: func(w *render.Writer) { w.WriteStrings(string(script)) },
		}, err
	}
	return []*shell.Command{{
		Name: "completion", Args: strings.Join(shellNames, "|"), Action: shell.NewAction(printScript),
		Complete: prompt.Complete, Preview: shell.NewPreview(prompt.Preview), NoDatabase: true,
		Summary: "Print a script that completes heist in your own shell",
		Detail: "In ~/.bashrc or ~/.zshrc, put `source <(heist completion bash)` or the same with zsh; " +
			"in config.fish, `heist completion fish | source`.",
		Examples: []string{"completion bash"},
	}}
}
